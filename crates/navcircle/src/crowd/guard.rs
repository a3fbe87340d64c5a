//! Why two members never run into each other.
//!
//! In one step a member closes at most half of the gap to each neighbor, so two cannot meet
//! whatever the other does. This is the buffered Voronoi cell of Zhou, Wang, Bandyopadhyay and
//! Schwager (2017). Standing still always keeps to it.

/// The share of the smaller radius by which two members may overlap. It lets two abreast through a
/// passage that is exactly two wide.
pub(super) const GIVE: f64 = 0.04;

/// How far a member may move toward one whose rim is `gap` away, where the smaller of the two has
/// this radius. `None` if they were put on top of each other, and must be free to find a way out.
#[inline]
pub(super) fn allowance(gap: f64, smaller: f64) -> Option<f64> {
    let give = GIVE * smaller;
    (gap > -2.0 * give).then(|| 0.5 * (gap + give).max(0.0))
}
