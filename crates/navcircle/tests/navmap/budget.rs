//! A search in instalments gives the result of a search in one go.

use navcircle::{Grid, NavMap, NoPath, Path, Search, Shape};

use crate::jumps::random_jump;
use crate::levels::pick;
use crate::property::for_levels;

/// The answer, and the number of instalments that it took.
fn finish(search: &mut Search, map: &NavMap, steps: usize) -> (Result<Path, NoPath>, usize) {
    let mut path = Path::default();
    let (outcome, calls) =
        (1..).find_map(|calls| Some((search.resume(map, steps, &mut path)?, calls))).unwrap();
    (outcome.map(|()| path), calls)
}

#[test]
fn any_budget_gives_the_same_path() {
    for_levels(140, |level, rng| {
        let case = case!(level);
        let radii = case.radii(rng);
        let jumps = (0..pick(rng, &[0, 0, 3])).map(|_| random_jump(&case, radii[2], rng));
        let mut map = case!(&jumps.fold(level.clone(), navcircle::Level::jump)).map;
        map.prepare(radii[rng.usize(..3)]).map_err(|error| error.to_string())?;
        let mut search = Search::new();
        for radius in radii.repeat(4) {
            let (from, to) = case.ends(rng, radius);
            search.begin(&map, from, to, radius);
            let (answer, _) = finish(&mut search, &map, pick(rng, &[1, 2, 7, usize::MAX]));
            let whole = map.path(from, to, radius);
            ensure!(answer == whole, "from {from} to {to} at {radius}: {answer:?}, not {whole:?}");
        }
        Ok(())
    });
}

fn pillars() -> NavMap {
    let grid = Grid::from_fn(61, 61, |column, row| column % 3 != 1 || row % 3 != 1).unwrap();
    NavMap::bake(&grid.to_level()).unwrap()
}

#[test]
fn a_long_search_is_spread_over_many_calls() {
    let (map, mut search) = (pillars(), Search::new());
    search.begin(&map, [0.5, 0.5], [60.5, 45.5], 0.4);
    let (answer, calls) = finish(&mut search, &map, 10);
    assert!(answer.is_ok() && calls > 5, "{calls} calls");
}

#[test]
fn a_search_starts_over_when_a_change_is_in_its_way() {
    let (mut map, mut search) = (pillars(), Search::new());
    search.begin(&map, [0.5, 0.5], [60.5, 45.5], 0.4);
    assert_eq!(search.resume(&map, 10, &mut Path::default()), None);
    map.add_obstacle(Shape::rectangle([2.0, -1.0], [3.0, 50.0])).unwrap();
    assert_eq!(finish(&mut search, &map, 10).0, map.path([0.5, 0.5], [60.5, 45.5], 0.4));
}

#[test]
fn a_search_outlasts_a_change_elsewhere_before_each_instalment() {
    let (mut map, mut search, mut path) = (pillars(), Search::new(), Path::default());
    let (from, to) = ([0.5, 0.5], [30.5, 21.5]);
    search.begin(&map, from, to, 0.4);
    let (undisturbed, calls) = finish(&mut search.clone(), &map, 10);
    let block = |x: f64| Shape::rectangle([x, 55.0], [x + 2.0, 57.0]);
    let id = map.add_obstacle(block(50.0)).unwrap();
    for call in 1..=calls {
        map.replace_obstacle(id, block(50.0 + (call % 5) as f64)).unwrap();
        assert_eq!(search.resume(&map, 10, &mut path).is_some(), call == calls);
    }
    assert!(calls > 5);
    assert_eq!(Ok(path), undisturbed);
}

#[test]
fn a_search_ends_although_a_far_place_keeps_opening_and_the_map_has_a_jump() {
    let mut map = pillars();
    map.add_jump(navcircle::Jump::new([60.5, 0.5], [60.5, 9.5])).unwrap();
    map.fill(Shape::rectangle([-1.0, 50.0], [62.0, 51.0])).unwrap();
    let block = |x: usize| Shape::rectangle([50.0 + x as f64, 55.0], [52.0 + x as f64, 57.0]);
    let id = map.add_obstacle(block(0)).unwrap();
    for (to, expected) in [([21.5, 15.5], Ok(())), ([3.5, 60.5], Err(NoPath::Unreachable))] {
        let (mut search, mut path) = (Search::new(), Path::default());
        search.begin(&map, [0.5, 0.5], to, 0.4);
        let outcome = (1..2000).find_map(|frame| {
            map.replace_obstacle(id, block(frame % 5)).unwrap();
            search.resume(&map, if expected.is_ok() { 10 } else { 1000 }, &mut path)
        });
        assert_eq!(outcome, Some(expected));
    }
}
