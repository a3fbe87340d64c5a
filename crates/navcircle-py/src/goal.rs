//! Reading what the members of a crowd are told to do.

use navcircle::{Formation, Goal, MemberId, Point, Pose, Shape, Target};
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

impl Read for Target {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        let member = MemberId::read(object).map(Self::Member);
        let point = member.or_else(|_| Point::read(object).map(Self::Point));
        point.or_else(|_| Shape::read(object).map(Self::Shape))
    }
}

impl Read for Goal {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        Ok(if let Ok(path) = object.cast::<Path>() {
            Self::Path(path.get().0.clone())
        } else if is(object, "InRange")? {
            Self::InRange {
                target: field(object, "target")?,
                distance: object.getattr("distance")?.extract()?,
                needs_sight: object.getattr("needs_sight")?.extract()?,
            }
        } else if is(object, "Flee")? {
            Self::Flee {
                threat: field(object, "threat")?,
                distance: object.getattr("distance")?.extract()?,
            }
        } else if is(object, "Velocity")? {
            Self::Velocity(field(object, "velocity")?)
        } else if is(object, "Hold")? {
            Self::Hold
        } else if is(object, "Pose")? {
            Pose::read(object)?.into()
        } else {
            Point::read(object)?.into()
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
