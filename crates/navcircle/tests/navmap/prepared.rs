//! A prepared radius changes no answer.

use navcircle::{Path, Search};

use crate::paths::are_shortest;
use crate::property::for_levels;

#[test]
fn lengths_equal_the_reference() {
    for_levels(280, |level, rng| {
        let mut case = case!(level);
        let radii = case.radii(rng);
        for radius in radii {
            case.map.prepare(radius).map_err(|error| format!("preparing {radius}: {error}"))?;
            ensure!(case.map.prepared_radii().any(|other| other == radius), "{radius} not listed");
        }
        radii.into_iter().try_for_each(|radius| are_shortest(&case, radius, 10, rng))
    });
}

#[test]
fn a_search_keeps_nothing_from_other_maps_and_radii() {
    for_levels(56, |level, rng| {
        let mut cases = [case!(level), case!(&crate::levels::generate(rng.u64(..1000)).1)];
        let radii = [cases[0].radii(rng), cases[1].radii(rng)];
        for (case, radii) in cases.iter_mut().zip(radii) {
            case.map.prepare(radii[1]).map_err(|error| error.to_string())?;
        }
        let (mut search, mut path) = (Search::new(), Path::default());
        for _ in 0..40 {
            let which = rng.usize(..2);
            let (case, radius) = (&cases[which], radii[which][rng.usize(..3)]);
            let (from, to) = case.ends(rng, radius);
            let reused = search.path(&case.map, from, to, radius, &mut path).map(|()| path.clone());
            let fresh = case.map.path(from, to, radius);
            ensure!(reused == fresh, "from {from} to {to} at {radius}: {reused:?}, not {fresh:?}");
        }
        Ok(())
    });
}
