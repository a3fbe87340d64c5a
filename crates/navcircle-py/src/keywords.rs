//! Options that are given as keyword arguments.

use std::collections::BTreeMap;

use navcircle::{Agent, Costs, Door, Jump, MemberOptions, Obstacle, Place, Point};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Outcome;
use crate::input::{Given, checked_radius};
use crate::map::NavMap;

/// A call's `**keywords`.
pub type Dict<'py> = Bound<'py, PyDict>;

/// Keywords that are taken one by one, so that a misspelled one is left over.
pub struct Keywords<'a, 'py> {
    given: Option<&'a Dict<'py>>,
    known: Vec<&'static str>,
}

impl<'a, 'py> Keywords<'a, 'py> {
    pub fn read<T>(
        given: Option<&'a Dict<'py>>,
        read: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut keywords = Self { given, known: Vec::new() };
        let result = read(&mut keywords)?;
        for name in given.iter().flat_map(|given| given.keys()).map(|name| name.to_string()) {
            if !keywords.known.contains(&name.as_str()) {
                let message = format!("{name:?} is none of {}", keywords.known.join(", "));
                return Err(PyTypeError::new_err(message).into());
            }
        }
        Ok(result)
    }

    pub fn take<T: FromPyObjectOwned<'py>>(&mut self, name: &'static str) -> PyResult<Option<T>> {
        let Some(given) = self.given else { return Ok(None) };
        self.known.push(name);
        let value = given.get_item(name)?.map(|value| value.extract().map_err(Into::into));
        value.transpose().map_err(|cause: PyErr| {
            let py = given.py();
            PyErr::from_type(cause.get_type(py), format!("{name}: {}", cause.value(py)))
        })
    }

    pub fn need<T: FromPyObjectOwned<'py>>(&mut self, name: &'static str) -> PyResult<T> {
        self.take(name)?.ok_or_else(|| PyTypeError::new_err(format!("{name} must be given")))
    }

    pub fn update<T: FromPyObjectOwned<'py>>(
        &mut self,
        name: &'static str,
        value: &mut T,
    ) -> PyResult<()> {
        self.take(name).map(|given| given.into_iter().for_each(|given| *value = given))
    }

    fn update_costs(&mut self, map: &NavMap, costs: &mut Costs) -> Outcome {
        if let Some(mapping) = self.take::<Bound<PyAny>>("costs")? {
            if mapping.is_none() {
                *costs = Costs::default();
                return Ok(());
            }
            let py = mapping.py();
            let factors: BTreeMap<String, f64> =
                py.get_type::<PyDict>().call1((mapping,))?.extract()?;
            *costs = map.0.read(py, |map| map.costs(factors))?;
        }
        Ok(())
    }

    /// All but the radius and the speed, which a new member needs.
    pub fn update_member(&mut self, map: &NavMap, options: &mut MemberOptions) -> Outcome {
        self.update("acceleration", &mut options.acceleration)?;
        self.update("turn_rate", &mut options.turn_rate)?;
        self.update("priority", &mut options.priority)?;
        self.update("keys", &mut options.keys)?;
        self.update_costs(map, &mut options.costs)?;
        self.update("groups", &mut options.groups)?;
        self.update("avoids", &mut options.avoids)?;
        self.update("links", &mut options.links)?;
        self.update("hinge_limit", &mut options.hinge_limit)?;
        self.update("turning_radius", &mut options.turning_radius)?;
        self.update("reverse_cost", &mut options.reverse_cost)?;
        self.update("own_physics", &mut options.own_physics)?;
        self.update("manual_jumps", &mut options.manual_jumps)?;
        if let Some(heading) = self.take::<Option<Given<Point>>>("heading")? {
            options.heading = heading.map(|heading| heading.0);
        }
        Ok(())
    }
}

impl NavMap {
    pub(crate) fn agent(&self, radius: f64, more: Option<&Dict>) -> Outcome<Agent> {
        Keywords::read(more, |keywords| {
            let mut agent = Agent::new(checked_radius(radius)?);
            keywords.update("keys", &mut agent.keys)?;
            keywords.update("jumps", &mut agent.jumps)?;
            keywords.update_costs(self, &mut agent.costs)?;
            Ok(agent)
        })
    }
}

pub fn door(obstacle: Obstacle, more: Option<&Dict>) -> Outcome<Door> {
    Keywords::read(more, |keywords| {
        let mut door = Door::new(obstacle);
        keywords.update("name", &mut door.name)?;
        keywords.update("keys", &mut door.keys)?;
        keywords.update("is_open", &mut door.open)?;
        keywords.update("storey", &mut door.storey)?;
        Ok(door)
    })
}

pub fn jump(from: Place, to: Place, more: Option<&Dict>) -> Outcome<Jump> {
    Keywords::read(more, |keywords| {
        let spans = keywords.take::<[Given<Point>; 2]>("spans")?;
        let mut jump = Jump::new(from, to)
            .with_spans(spans.map_or([Point::ZERO; 2], |it| it.map(|span| span.0)));
        keywords.update("cost", &mut jump.cost)?;
        keywords.update("two_way", &mut jump.two_way)?;
        keywords.update("max_radius", &mut jump.max_radius)?;
        keywords.update("keys", &mut jump.keys)?;
        keywords.update("tag", &mut jump.tag)?;
        Ok(jump)
    })
}
