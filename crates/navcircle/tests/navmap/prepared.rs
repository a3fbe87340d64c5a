//! A prepared radius changes no answer.

use navcircle::{Grid, NavMap, Path, Point, Search, Shape};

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

#[test]
fn routes_of_equal_length_are_chosen_alike_by_every_search() {
    let pillars = Grid::from_fn(25, 25, |column, row| column % 4 % 3 == 0 || row % 4 % 3 == 0);
    let level = pillars.unwrap().to_level().wall([[3.5, 12.0], [4.5, 12.0]]);
    let plain = NavMap::bake(&level).unwrap();
    let crossings =
        (0..36).map(|index| Point::new((index % 6 + 1).into(), (index / 6 + 1).into()) * 4.0);
    let crossings: Vec<Point> = crossings.collect();
    for radius in [0.0, 0.4, 1.0] {
        let mut prepared = plain.clone();
        prepared.prepare(radius).unwrap();
        // An opening all over the map, which leaves the tangents to answer.
        let mut changed = prepared.clone();
        let cover = changed.add_obstacle(Shape::rectangle([1.0, 1.0], [24.0, 24.0])).unwrap();
        changed.remove_obstacle(cover).unwrap();
        for &to in &crossings {
            for (&from, shared) in crossings.iter().zip(plain.paths_to(&crossings, to, radius)) {
                for map in [&plain, &prepared, &changed] {
                    assert_eq!(map.path(from, to, radius), shared, "{from} to {to} at {radius}");
                }
            }
        }
    }
}
