//! Cutting shapes down to the viewports that they are drawn in.

use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::{clip::FloatClip, single::SingleFloatOverlay};
use i_overlay::string::clip::ClipRule;
use navcircle::{Point, Shape};

use super::nonzero::crossings;
use crate::import::Affine;
use crate::{Error, Geometry};

/// What is left of a part in the viewport that `window` takes the unit square to.
pub(super) fn clipped(part: Geometry, window: Affine) -> Result<Vec<Geometry>, Error> {
    let to_unit = window.inverse();
    let is_inside = |&at: &Point| {
        let Point { x, y } = to_unit.point(at);
        (x - 0.5).abs().max((y - 0.5).abs()) <= 0.5 + 1e-9
    };
    let pairs = |points: &[Point]| Vec::from_iter(points.iter().map(|&at| <[f64; 2]>::from(at)));
    let points = |pairs: Vec<[f64; 2]>| Vec::from_iter(pairs.into_iter().map(Point::from));
    let frame = pairs(&window.shape(Shape::rectangle([0.0, 0.0], [1.0, 1.0])).outer);
    Ok(match &part {
        _ if !frame
            .iter()
            .flatten()
            .all(|number| number.abs() <= navcircle::limits::MAX_COORDINATE) =>
        {
            vec![part]
        }
        Geometry::Point(at) if !is_inside(at) => Vec::new(),
        Geometry::Line(line) if !line.iter().all(is_inside) => {
            crossings(&line.clone().into())?;
            let rule = ClipRule { invert: false, boundary_included: true };
            let pieces = pairs(line).clip_by(&frame, FillRule::EvenOdd, rule);
            pieces.into_iter().map(points).map(Geometry::Line).collect()
        }
        Geometry::Area(shape) if !shape.rings().flatten().all(is_inside) => {
            crossings(shape)?;
            let rings = Vec::from_iter(shape.rings().map(pairs));
            let pieces = rings.overlay(&frame, OverlayRule::Intersect, FillRule::EvenOdd);
            let mut rings = pieces.into_iter().flatten().map(points);
            Vec::from_iter(
                rings.next().map(|outer| Geometry::Area(Shape { outer, holes: rings.collect() })),
            )
        }
        _ => vec![part],
    })
}
