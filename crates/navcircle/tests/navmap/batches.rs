//! A batch gives the bits of single queries, on any number of threads.

use navcircle::Query;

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
