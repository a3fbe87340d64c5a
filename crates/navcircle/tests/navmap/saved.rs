//! Maps as bytes: the same each time, whole when loaded, and harmless when damaged.

use fastrand::Rng;
use navcircle::{Error, NavMap};

use crate::case::Case;
use crate::levels::{generate, pick};
use crate::property::for_levels;

/// Where the format's version stands, after `NAVC`.
const VERSION: std::ops::Range<usize> = 4..8;

fn sample() -> Vec<u8> {
    let mut map = NavMap::bake(&generate(1).1).unwrap();
    map.prepare(0.25).unwrap();
    map.to_bytes()
}

fn repair_checksum(bytes: &mut [u8]) {
    let (body, checksum) = bytes.split_at_mut(bytes.len() - 4);
    checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
}

#[test]
fn a_second_bake_has_the_same_bytes() {
    for_levels(280, |level, _| {
        let bytes = || NavMap::bake(level).map(|map| map.to_bytes());
        ensure!(bytes() == bytes(), "the bytes differ");
        Ok(())
    });
}

#[test]
fn a_second_preparing_has_the_same_bytes() {
    for_levels(140, |level, rng| {
        let (mut first, mut second) = (case!(level), case!(level));
        let radius = first.radii(rng)[rng.usize(..3)];
        for case in [&mut first, &mut second] {
            case.map.prepare(radius).map_err(|error| error.to_string())?;
        }
        ensure!(first.map.to_bytes() == second.map.to_bytes(), "the bytes differ");
        Ok(())
    });
}

#[test]
fn a_loaded_map_gives_the_same_answers() {
    for_levels(140, |level, rng| {
        let mut case = case!(level);
        let radii = case.radii(rng);
        for &radius in &radii[..rng.usize(..3)] {
            case.map.prepare(radius).map_err(|error| error.to_string())?;
        }
        let bytes = case.map.to_bytes();
        let loaded = NavMap::from_bytes(&bytes).map_err(|error| error.to_string())?;
        loaded.check().map_err(|error| error.to_string())?;
        ensure!(loaded.to_bytes() == bytes, "saved again, it has other bytes");
        ensure!(loaded.prepared_radii().eq(case.map.prepared_radii()), "other prepared radii");
        ensure!(loaded.outline() == case.map.outline(), "another outline");
        for radius in radii.repeat(5) {
            let (from, to) = case.ends(rng, radius);
            let same = loaded.path(from, to, radius) == case.map.path(from, to, radius);
            ensure!(same, "another path from {from} to {to} at radius {radius}");
        }
        Ok(())
    });
}

#[test]
fn cut_off_lengthened_and_changed_bytes_are_refused() {
    let bytes = sample();
    let is_corrupt = |bytes: &[u8]| matches!(NavMap::from_bytes(bytes), Err(Error::Corrupt(_)));
    assert!(is_corrupt(&[&bytes[..], &[0]].concat()));
    assert!(is_corrupt(br#"{"floors": [[[0, 0], [1, 0], [0, 1]]]}"#));
    for index in (0..64).chain((64..bytes.len()).rev().step_by(37)) {
        let mut cut = bytes[..index].to_vec();
        assert!(is_corrupt(&cut), "cut to {index} bytes");
        if index >= VERSION.end + 4 {
            repair_checksum(&mut cut);
            assert!(is_corrupt(&cut), "cut to {index} bytes, with a fitting checksum");
        }
        let mut changed = bytes.clone();
        changed[index] ^= 1 << (index % 8);
        assert!(NavMap::from_bytes(&changed).is_err(), "a bit of byte {index} changed");
    }
}

#[test]
fn a_newer_format_is_named() {
    let mut bytes = sample();
    assert!(bytes.starts_with(b"NAVC"));
    bytes[VERSION].copy_from_slice(&900u32.to_le_bytes());
    repair_checksum(&mut bytes);
    assert!(matches!(NavMap::from_bytes(&bytes), Err(Error::NewerFormat { found: 900, .. })));
}

fn mutate(bytes: &mut [u8], rng: &mut Rng) {
    let end = if rng.u8(..8) == 0 { 128.min(bytes.len() - 8) } else { bytes.len() - 8 };
    let at = rng.usize(VERSION.end..end) & !pick(rng, &[0, 3, 3]);
    match rng.u8(..6) {
        0 => bytes[at] ^= 1 << rng.u8(..8),
        1 => bytes[at] = bytes[at].wrapping_add_signed(pick(rng, &[-2, -1, 1, 2])),
        2 => {
            let number = pick(rng, &[0, 1, 7, u32::MAX, u32::MAX - 1, 1 << 31, f32::NAN.to_bits()]);
            bytes[at..at + 4].copy_from_slice(&number.to_le_bytes());
        }
        3 => {
            let number = pick(rng, &[0.0, -1.0, 1e300, 1e-300, f64::NAN, f64::INFINITY]);
            bytes[at..at + 8].copy_from_slice(&number.to_le_bytes());
        }
        _ => {
            let source = at.saturating_sub(4 * rng.usize(1..16));
            bytes.copy_within(source..source + 4, at);
        }
    }
}

/// The answers of a forged map may be wrong, but they must come.
fn ask_everything(map: &mut NavMap, case: &Case, radii: [f64; 3], rng: &mut Rng) {
    for radius in radii {
        let (from, to) = case.ends(rng, radius);
        let _ = (map.path(from, to, radius), map.path_toward(from, case.anywhere(rng), radius));
        let _ = (map.clearance(to), map.nearest_point(case.anywhere(rng), radius));
        let _ = (map.sweep(from, to, radius), map.connects(from, to, radius));
        let _ = (map.widest(from, to), map.random_point(from, radius, 1));
    }
    let _ = (map.check(), map.outline(), map.circles().count(), map.links().count());
    let _ = (map.prepare(radii[0]), map.to_bytes());
    if let Ok(id) = map.add_obstacle(case.obstacle(rng)) {
        let (from, to) = case.ends(rng, radii[2]);
        let _ = (map.path(from, to, radii[2]), map.remove_obstacle(id));
    }
}

#[test]
fn forged_bytes_cause_no_panic_and_no_hang() {
    for_levels(56, |level, rng| {
        let mut case = case!(level);
        let radii = case.radii(rng);
        case.map.prepare(radii[2]).map_err(|error| error.to_string())?;
        let bytes = case.map.to_bytes();
        for _ in 0..30 {
            let mut forged = bytes.clone();
            (0..rng.u8(1..4)).for_each(|_| mutate(&mut forged, rng));
            repair_checksum(&mut forged);
            match NavMap::from_bytes(&forged) {
                Ok(mut map) => ask_everything(&mut map, &case, radii, rng),
                Err(Error::Corrupt(_)) => {}
                Err(other) => return Err(format!("refused as {other:?}, not as corrupt")),
            }
        }
        Ok(())
    });
}

#[test]
fn a_section_from_a_later_version_is_skipped_or_named() {
    let with = |tag: &[u8; 4]| {
        let bytes = sample();
        let mut bytes = [&bytes[..bytes.len() - 4], tag, &1u64.to_le_bytes(), &[7; 5]].concat();
        repair_checksum(&mut bytes);
        NavMap::from_bytes(&bytes)
    };
    assert!(with(b"newc").unwrap().is_fresh());
    assert!(with(b"NEWS").unwrap_err().to_string().contains("section NEWS needs a later version"));
}

#[test]
fn a_cache_that_does_not_fit_is_built_again() {
    let mut bytes = sample();
    let fingerprint = bytes.windows(4).rposition(|tag| tag == b"hubs").unwrap() + 20;
    bytes[fingerprint] ^= 1;
    repair_checksum(&mut bytes);
    let mut map = NavMap::from_bytes(&bytes).unwrap();
    assert!(!map.is_fresh());
    map.refresh();
    assert!(map.to_bytes() == sample());
}
