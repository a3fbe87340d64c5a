//! What the readers of other programs' files share: choosing parts, flattening curves, and
//! gathering the result.

mod affine;
mod choices;
mod curve;
mod draft;
mod outline;
mod simplify;
mod storeys;

pub(crate) use affine::Affine;
pub(crate) use choices::{Choices, Properties, Role, Sort, hints_at_collision, is_collision_name};
pub(crate) use draft::Draft;
pub(crate) use outline::{Contour, Fill, Outline};
pub(crate) use simplify::simplified;
pub(crate) use storeys::{GROUND, is_join};
