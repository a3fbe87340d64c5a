//! Who gives way to whom.
//!
//! Members share the work of avoiding each other until one is held up. That one then *insists*:
//! it stops steering round those whom it precedes, and they get out of its way. One who is pushed
//! borrows the pusher's claim, so it can push those behind it in turn, and a whole file backs out
//! of a corridor. One who is pushed but cannot move is *cornered*, and raises its own claim above
//! the pusher's. This is priority inheritance with backtracking (Okumura, Machida, Défago and
//! Tamura, 2019), carried from graphs to the plane.
//!
//! Between equals, the one with less far to go wins. Winning shortens its way and losing lengthens
//! the other's, so the outcome does not flip back and forth.

use crate::crowd::state::Presence;

/// Whether `b` gives way to `a`. Of two members, exactly one precedes the other.
#[inline]
pub(crate) fn precedes(a: &Presence, b: &Presence) -> bool {
    let (ours, theirs) = (&a.claim, &b.claim);
    if ours.owner == theirs.owner {
        return (ours.hops, a.slot) < (theirs.hops, b.slot);
    }
    if (ours.priority, ours.level) == (theirs.priority, theirs.level)
        && a.course.dot(b.course) > 0.2
    {
        // Those who go the same way queue: nobody pushes the one ahead, unless pushed into it.
        let lead = (a.position - b.position).dot(a.course + b.course);
        match (ours.is_borrowed(), theirs.is_borrowed()) {
            (false, false) if lead != 0.0 => return lead > 0.0,
            (pushed, other) if pushed != other => return pushed,
            _ => {}
        }
    }
    ours > theirs
}
