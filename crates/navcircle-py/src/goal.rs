//! Reading what the members of a crowd are told to do.

use navcircle::{Formation, Goal, MemberId, Place, Pose, Shape, Target};
use pyo3::prelude::*;

use crate::errors::{Outcome, Raised};
use crate::input::{Read, field, is};
use crate::output::Object;
use crate::path::Path;

impl Read for MemberId {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        Ok(Self::from_bits(object.extract()?))
    }
}

/// A goal that keeps a distance to the target in one of its fields.
fn ranged(object: &Object<'_>, name: &str, goal: impl Fn(Target, f64) -> Goal) -> Outcome<Goal> {
    let (given, mut storey) =
        (object.getattr(name)?, object.getattr("storey")?.extract::<Option<usize>>()?);
    let target = if let Ok(member) = MemberId::read(&given) {
        Target::Member(member)
    } else if let Ok(place) = Place::read(&given) {
        storey = storey.or(place.storey);
        Target::Point(place.point)
    } else {
        Target::Shape(Shape::read(&given)?)
    };
    Ok(storey.into_iter().fold(goal(target, object.getattr("distance")?.extract()?), Goal::on))
}

impl Read for Goal {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        Ok(if let Ok(path) = object.cast::<Path>() {
            Self::Path(path.get().0.clone())
        } else if is(object, "InRange")? {
            let needs_sight = object.getattr("needs_sight")?.extract()?;
            ranged(object, "target", |target, distance| Self::InRange {
                target,
                distance,
                needs_sight,
            })?
        } else if is(object, "Flee")? {
            ranged(object, "threat", |threat, distance| Self::Flee { threat, distance })?
        } else if is(object, "Velocity")? {
            Self::Velocity(field(object, "velocity")?)
        } else if is(object, "Hold")? {
            Self::Hold
        } else if is(object, "Pose")? {
            Pose::read(object)?.into()
        } else {
            Place::read(object)?.into()
        })
    }
}

impl Read for Formation {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        match object.extract::<String>().as_deref() {
            Ok("loose") => Ok(Self::Loose),
            Ok("keep") => Ok(Self::Keep),
            Ok("line") => Ok(Self::Line),
            Ok("box") => Ok(Self::Box),
            Ok(name) => {
                Err(Raised::invalid(format_args!("{name:?} is none of loose, keep, line, box")))
            }
            Err(_) => Read::read(object).map(Self::Places),
        }
    }
}
