//! Paths and their pieces.

use std::ffi::c_char;

use navcircle::{Path, Piece, Status};

use crate::arguments::{Guarded, given, list};
use crate::outcome::{Failure, Outcome, call, lend};
use crate::shape::{NavcPlace, NavcPoint, points_of};

/// Lines, arcs and jumps, joined end to end. Make one, and let any number of queries fill it.
/// A query that finds no way leaves it empty.
pub struct NavcPath(pub(crate) Guarded<Path>);

/// A path's measures.
#[repr(C)]
pub struct NavcPathInfo {
    /// The length of all pieces. A jump counts as its cost.
    pub length: f64,
    /// Its length in each kind of terrain times the agent's factor for that, and its jumps.
    pub cost: f64,
    pub start: NavcPlace,
    pub end: NavcPlace,
    pub piece_count: usize,
    /// Whether it ends short of a goal that is blocked or cut off.
    pub is_partial: bool,
}

/// What a piece of a path is.
#[repr(i32)]
pub enum NavcPieceKind {
    /// A straight line.
    Line,
    /// A turn round a corner.
    Arc,
    /// A teleporter, a ladder or a drop.
    Jump,
}

/// A line, an arc or a jump.
#[repr(C)]
pub struct NavcPiece {
    pub from: NavcPoint,
    pub to: NavcPoint,
    /// Its length, or a jump's cost.
    pub length: f64,
    /// Of an arc.
    pub center: NavcPoint,
    /// Of an arc.
    pub radius: f64,
    /// An arc's turn.
    pub sweep: f64,
    /// Of a jump.
    pub tag: u64,
    pub kind: NavcPieceKind,
    pub storey: i32,
    /// Whether a vehicle drives it backward.
    pub is_reversed: bool,
}

fn piece(path: &Path, index: usize) -> NavcPiece {
    let piece = path.pieces()[index];
    let line = NavcPiece {
        from: piece.from().into(),
        to: piece.to().into(),
        length: piece.length(),
        center: NavcPoint::default(),
        radius: 0.0,
        sweep: 0.0,
        tag: 0,
        kind: NavcPieceKind::Line,
        storey: path.storey_of(index) as i32,
        is_reversed: path.is_reversed(index),
    };
    match piece {
        Piece::Arc { center, radius, sweep, .. } => {
            NavcPiece { kind: NavcPieceKind::Arc, center: center.into(), radius, sweep, ..line }
        }
        Piece::Jump { tag, .. } => NavcPiece { kind: NavcPieceKind::Jump, tag, ..line },
        _ => line,
    }
}

/// Puts what a search finds into the caller's path, which is locked only after the search.
pub fn fill(path: Option<&NavcPath>, search: impl FnOnce() -> Outcome<Path>) -> Status {
    call(|| {
        let (path, found) = (given(path, "path")?, search());
        let mut path = path.0.change()?;
        *path = Path::default();
        found.map(|found| *path = found)
    })
}

/// An empty path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_path_new(path: *mut *mut NavcPath) -> Status {
    call(|| make!(path, NavcPath, Path::default()))
}

/// Frees a path.
#[unsafe(no_mangle)]
pub extern "C" fn navc_path_free(path: Option<Box<NavcPath>>) {
    drop(path);
}

/// Fills a path with straight lines through points of your own. Nothing checks them against walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_path_through(
    points: *const NavcPoint,
    count: usize,
    path: Option<&NavcPath>,
) -> Status {
    fill(path, || Ok(Path::through(points_of(array!(points, count)))?))
}

/// Measures a path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_path_info(
    path: Option<&NavcPath>,
    info: *mut NavcPathInfo,
) -> Status {
    call(|| {
        let path = read!(path);
        give!(
            info,
            NavcPathInfo {
                length: path.length(),
                cost: path.cost(),
                start: path.start().on(path.storey_of(0)).into(),
                end: path.end().on(path.storey_of(path.pieces().len())).into(),
                piece_count: path.pieces().len(),
                is_partial: path.is_partial(),
            }
        )
    })
}

/// The pieces, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_path_pieces(
    path: Option<&NavcPath>,
    items: *mut NavcPiece,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        let path = read!(path);
        list((0..path.pieces().len()).map(|index| piece(&path, index)), items, capacity, count)
    })
}

/// Points whose straight joins stay within `max_error` of the path, and cut no wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_path_polyline(
    path: Option<&NavcPath>,
    max_error: f64,
    items: *mut NavcPoint,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(path).polyline(max_error)?, items, capacity, count))
}

/// The place at `distance` along the path, or the nearer end if that is off it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_path_place_at(
    path: Option<&NavcPath>,
    distance: f64,
    place: *mut NavcPlace,
) -> Status {
    call(|| give!(place, read!(path).place_at(distance).into()))
}

/// The direction of travel at `distance`, as a unit vector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_path_heading_at(
    path: Option<&NavcPath>,
    distance: f64,
    heading: *mut NavcPoint,
) -> Status {
    call(|| give!(heading, read!(path).heading_at(distance).into()))
}

/// The kind of terrain at `distance`, or `NAVC_STATUS_NOT_FOUND` if the agent had no costs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_path_kind_at(
    path: Option<&NavcPath>,
    distance: f64,
    kind: *mut *const c_char,
) -> Status {
    let unknown = || Failure::not_found("the path was found without costs");
    call(|| give!(kind, lend(read!(path).kind_at(distance).ok_or_else(unknown)?)))
}
