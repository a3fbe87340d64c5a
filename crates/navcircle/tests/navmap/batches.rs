//! Many paths at once are those of single queries.

use navcircle::{Point, Query};

use crate::judge::Judge;
use crate::property::for_levels;

#[test]
fn threads_change_no_bit() {
    for_levels(28, |level, rng| {
        let mut case = case!(level);
        let radii = case.radii(rng);
        case.map.prepare(radii[2]).map_err(|error| error.to_string())?;
        let (mut queries, mut singly) = (Vec::new(), Vec::new());
        for _ in 0..rng.usize(..300) {
            let radius = if rng.u8(..50) == 0 { -1.0 } else { radii[rng.usize(..3)] };
            let (from, to) = case.ends(rng, radius);
            queries.push(Query::new(from, to, radius));
            singly.push(case.map.path(from, to, radius));
        }
        // Unlike `==`, the text tells 0 from −0.
        let singly = format!("{singly:?}");
        for threads in [0, 1, 2, 3, 16] {
            let batch = format!("{:?}", case.map.paths(&queries, threads));
            ensure!(batch == singly, "the answers differ on {threads} threads");
        }
        Ok(())
    });
}

#[test]
fn one_search_gives_every_start_its_shortest_path() {
    for_levels(140, |level, rng| {
        let case = case!(level);
        case.radii(rng).into_iter().try_for_each(|radius| {
            let (judge, goal) = (Judge::new(&case, radius), case.end(rng, radius));
            let starts: Vec<Point> = (0..12).map(|_| case.end(rng, radius)).chain([goal]).collect();
            let answers = case.map.paths_to(&starts, goal, radius);
            ensure!(answers.len() == starts.len(), "{} answers", answers.len());
            starts.iter().zip(&answers).try_for_each(|(&from, path)| judge.answer(from, goal, path))
        })
    });
}
