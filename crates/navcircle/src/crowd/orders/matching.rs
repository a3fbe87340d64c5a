//! Who takes which place.
//!
//! The pairing with the least sum of squared distances has no two ways that cross at one time, and
//! does not change when all the places are moved alike (Turpin, Michael and Kumar, 2014). So those
//! in front take the far places, and those on the left the left ones.

use crate::crowd::space::sorted_by_measure;
use crate::{Bounds, Point};

/// The most for which all pairs are compared, and how often.
const FEW: usize = 256;
const PASSES: usize = 4;

/// By how much the sum falls if those at `a` and `b` swap their places.
#[inline]
pub(super) fn gain_of_swap([a, b]: [Point; 2], [for_a, for_b]: [Point; 2]) -> f64 {
    -2.0 * (a - b).dot(for_a - for_b)
}

/// Orders the places so that each is a good one for the position with its index.
pub(super) fn pair_up(positions: &[Point], places: &mut [Point]) {
    let (mut order, mut sorted): (Vec<usize>, _) =
        ((0..positions.len()).collect(), places.to_vec());
    halve(positions, &mut order, &mut sorted);
    order.into_iter().zip(sorted).for_each(|(index, place)| places[index] = place);
    for _ in 0..if places.len() <= FEW { PASSES } else { 0 } {
        for (a, b) in (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if gain_of_swap([positions[a], positions[b]], [places[a], places[b]]) > 0.0 {
                places.swap(a, b);
            }
        }
    }
}

/// Splits both sets in halves across the places' longer side, again and again.
fn halve(positions: &[Point], order: &mut [usize], places: &mut [Point]) {
    if order.len() < 2 {
        return;
    }
    let size = Bounds::around(places.iter().copied()).size();
    let along = |point: Point| if size.x > size.y { point.x } else { point.y };
    order.copy_from_slice(&sorted_by_measure(order.iter().map(|&it| (along(positions[it]), it))));
    places.copy_from_slice(&sorted_by_measure(places.iter().map(|&it| (along(it), it))));
    let half = order.len() / 2;
    halve(positions, &mut order[..half], &mut places[..half]);
    halve(positions, &mut order[half..], &mut places[half..]);
}
