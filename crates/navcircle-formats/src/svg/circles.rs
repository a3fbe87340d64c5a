//! Circles joined by lines, as a circle map.

use std::collections::BTreeSet;

use navcircle::{Circle, CircleMap, Point};
use roxmltree::Node;

use super::walk::{Drawn, placed};
use crate::Error;
use crate::import::{Contour, Role};

/// How far from round a circle may be, as a share of its radius. Editors turn circles into curves.
const ROUNDNESS: f64 = 5e-3;

/// How far from a circle's center a line may end, in radii. Connectors stop at the rim's stroke.
const REACH: f64 = 1.1;

/// The circle map that the floor is drawn as, or the whole drawing if nothing is marked as floor.
/// There is none if anything is blocked, or the shapes are not just circles and lines.
pub(super) fn circle_map(shapes: &[Drawn]) -> Result<Option<CircleMap>, Error> {
    if shapes.iter().any(|shape| matches!(shape.role, Some(Role::Blocked | Role::Door))) {
        return Ok(None);
    }
    let role =
        shapes.iter().map(|shape| shape.role).find(|&role| role == Some(Role::Floor)).flatten();
    let (mut circles, mut lines, mut ovals) = (Vec::new(), Vec::new(), Vec::new());
    for shape in shapes.iter().filter(|shape| shape.role == role) {
        for contour in &shape.outline.contours {
            match as_circle(contour) {
                Some(circle) => circles.push(circle),
                None if contour.joints().next() != Some(contour.end()) => {
                    lines.push((shape.node, contour))
                }
                None if role.is_none() && shape.node.has_tag_name("ellipse") => {
                    ovals.push(shape.node)
                }
                None => return Ok(None),
            }
        }
    }
    if circles.len() + ovals.len() < 2 || lines.is_empty() {
        return Ok(None);
    } else if let Some(&oval) = ovals.first() {
        return Err(refusal("it is not round", oval));
    }
    let reaches = circles.iter().map(|circle| Circle::new(circle.center, circle.radius * REACH));
    let reaches = CircleMap::new(reaches, [[0; 2]; 0])?;
    let holder = |point| reaches.nearest_circle(point, 0.0);
    let (mut links, mut known) = (Vec::new(), BTreeSet::new());
    for (node, line) in lines {
        let mut ends = line.joints().take(1).chain([line.end()]);
        if let Some(loose) = ends.find(|&end| holder(end).is_none()) {
            if role.is_some() {
                return Ok(None);
            }
            return Err(refusal(&format!("the line's end at {loose} is in no circle"), node));
        }
        let stops: Vec<usize> = line.joints().filter_map(holder).collect();
        let pairs = stops.iter().zip(&stops[1..]).map(|(&a, &b)| [a.min(b), a.max(b)]);
        links.extend(pairs.filter(|&[a, b]| a != b && known.insert([a, b])));
    }
    Ok(Some(CircleMap::new(circles, links)?))
}

fn refusal(flaw: &str, node: Node) -> Error {
    let cause = format!("{flaw}: for a level that is not a circle map, use --floor or --blocked");
    placed(Error::needs_choice(cause), node)
}

fn as_circle(contour: &Contour) -> Option<Circle> {
    let mut joints: Vec<Point> = contour.joints().collect();
    let (start, size) =
        (joints[0], navcircle::Bounds::around(joints.iter().copied()).size().length());
    // Rounded coordinates leave stubs where a path closes.
    joints.dedup_by(|a, b| a.distance(*b) <= size * ROUNDNESS);
    let joints = &joints[1..];
    let center = joints.iter().fold(Point::ZERO, |sum, &joint| sum + joint) / joints.len() as f64;
    let radius = center.distance(start);
    let on_rim = |point: Point| (center.distance(point) - radius).abs() <= radius * ROUNDNESS;
    let closed = start.distance(contour.end()) <= radius * ROUNDNESS;
    let follows_rim = || {
        contour
            .chords(None)
            .windows(2)
            .all(|ends| on_rim(ends[1]) && on_rim(ends[0].lerp(ends[1], 0.5)))
    };
    (closed && follows_rim()).then(|| Circle::new(center, radius))
}
