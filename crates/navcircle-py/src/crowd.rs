//! Many agents that avoid each other.

use navcircle::{
    CrowdOptions, Error, Formation, Goal, Member, MemberId, MemberOptions, MemberState, Order,
    Place, Point, RegionId, Shape,
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::Outcome;
use crate::input::{Given, Read};
use crate::keywords::{Dict, Keywords};
use crate::map::NavMap;
use crate::output::{Object, Rows, pair, value};
use crate::shared::Shared;

/// Discs, long bodies and vehicles that go to their goals and avoid each other.
///
/// A goal is a point, a `Pose`, a `Path`, `InRange`, `Flee`, `Velocity`, `Hold`, or `None` to stay.
#[pyclass(module = "navcircle", frozen)]
pub struct Crowd(pub Shared<navcircle::Crowd>);

type Id = Given<MemberId>;

fn or_stay(goal: Option<Given<Goal>>) -> Goal {
    goal.map_or(Goal::Stay, |goal| goal.0)
}

fn ids_of<'a>(members: impl Iterator<Item = &'a Member>) -> Vec<u64> {
    members.map(|member| member.id().to_bits()).collect()
}

impl Crowd {
    fn look<R: Send>(&self, py: Python<'_>, id: MemberId, look: fn(&Member) -> R) -> Outcome<R> {
        Ok(self.0.read(py, |crowd| crowd.member(id).map(look)).ok_or(Error::StaleHandle)?)
    }
}

#[pymethods]
impl Crowd {
    #[new]
    #[pyo3(signature = (**options))]
    fn new(options: Option<&Dict>) -> Outcome<Self> {
        Keywords::read(options, |keywords| {
            let mut options = CrowdOptions::default();
            keywords.update("neighbors", &mut options.neighbors)?;
            keywords.update("horizon", &mut options.horizon)?;
            keywords.update("planning", &mut options.planning)?;
            Ok(Self(Shared::new(navcircle::Crowd::with_options(&options)?)))
        })
    }

    /// Loads a saved crowd. Given the same map, it goes on with the same bits, and the same ids.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: PyBackedBytes) -> Outcome<Self> {
        Ok(Self(Shared::new(py.detach(|| navcircle::Crowd::from_bytes(&data))?)))
    }

    /// Everything about the crowd but its threads.
    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        self.0.read(py, |crowd| crowd.to_bytes())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Vec<u8>,))> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(py),)))
    }

    /// Shares each step among this many threads, or with 0 among one for each core.
    fn set_threads(&self, py: Python<'_>, count: usize) {
        self.0.change(py, |crowd| crowd.set_threads(count));
    }

    /// Adds a member at the nearest place where it fits, and returns its id. It needs a `radius`
    /// and a `speed`.
    #[pyo3(signature = (map, position, goal=None, **options))]
    fn add(
        &self,
        py: Python<'_>,
        map: &NavMap,
        position: Given<Place>,
        goal: Option<Given<Goal>>,
        options: Option<&Dict>,
    ) -> Outcome<u64> {
        let options = Keywords::read(options, |keywords| {
            let mut options = MemberOptions::new(keywords.need("radius")?, keywords.need("speed")?);
            keywords.update_member(map, &mut options).map(|()| options)
        })?;
        Ok(self
            .0
            .change(py, |crowd| crowd.add(&map.0.lock(), position.0, &options, or_stay(goal)))?
            .to_bits())
    }

    /// Takes a member out.
    fn remove(&self, py: Python<'_>, id: Id) -> Outcome {
        Ok(self.0.change(py, |crowd| crowd.remove(id.0))?)
    }

    /// Gives a member something else to do.
    fn set_goal(&self, py: Python<'_>, id: Id, goal: Option<Given<Goal>>) -> Outcome {
        Ok(self.0.change(py, |crowd| crowd.set_goal(id.0, or_stay(goal)))?)
    }

    /// Gives many members one goal. They share a search, and in a formation keep `together`.
    #[pyo3(signature = (ids, goal, *, formation=None, facing=None, together=None))]
    fn order(
        &self,
        py: Python<'_>,
        ids: Object<'_>,
        goal: Option<Given<Goal>>,
        formation: Option<Given<Formation>>,
        facing: Option<Given<Point>>,
        together: Option<bool>,
    ) -> Outcome {
        let ids = ids.try_iter()?.map(|id| MemberId::read(&id?)).collect::<Outcome<Vec<_>>>()?;
        let mut order = Order::new(or_stay(goal));
        order.formation = formation.map(|formation| formation.0).unwrap_or_default();
        order.facing = facing.map(|facing| facing.0);
        order.together = together.unwrap_or(order.formation != Formation::Loose);
        Ok(self.0.change(py, |crowd| crowd.order(&ids, &order))?)
    }

    /// Changes those of a member's options that are given.
    #[pyo3(signature = (map, id, **options))]
    fn set_options(&self, py: Python<'_>, map: &NavMap, id: Id, options: Option<&Dict>) -> Outcome {
        let mut changed = self.look(py, id.0, |member| member.options().clone())?;
        Keywords::read(options, |keywords| {
            keywords.update("radius", &mut changed.radius)?;
            keywords.update("speed", &mut changed.speed)?;
            keywords.update_member(map, &mut changed)
        })?;
        Ok(self.0.change(py, |crowd| crowd.set_options(&map.0.lock(), id.0, &changed))?)
    }

    /// Puts a member somewhere else, or as near as it fits. It keeps its goal.
    fn place(&self, py: Python<'_>, map: &NavMap, id: Id, position: Given<Place>) -> Outcome {
        Ok(self.0.change(py, |crowd| crowd.place(&map.0.lock(), id.0, position.0))?)
    }

    /// Ends the jump of a member with `manual_jumps`. It lands as soon as the exit has room.
    fn end_jump(&self, py: Python<'_>, id: Id) -> Outcome {
        Ok(self.0.change(py, |crowd| crowd.end_jump(id.0))?)
    }

    /// Marks a region in which members have only `factor` of their speed, and returns its id.
    fn add_region(&self, py: Python<'_>, shape: Given<Shape>, factor: f64) -> Outcome<u64> {
        Ok(self.0.change(py, |crowd| crowd.add_region(shape.0, factor))?.to_bits())
    }

    /// Takes a region away.
    fn remove_region(&self, py: Python<'_>, id: u64) -> Outcome {
        Ok(self.0.change(py, |crowd| crowd.remove_region(RegionId::from_bits(id)))?)
    }

    /// Moves everyone on, by at most one second. The map may have changed since the last step.
    fn step(&self, py: Python<'_>, map: &NavMap, seconds: f64) -> Outcome {
        Ok(self.0.change(py, |crowd| crowd.step(&map.0.lock(), seconds))?)
    }

    /// How one member stands.
    fn member<'py>(&self, py: Python<'py>, id: Id) -> Outcome<Object<'py>> {
        let fields = self.look(py, id.0, |it| {
            let reason = match it.state() {
                MemberState::NoPath(reason) => Some(reason.status().name()),
                _ => None,
            };
            let [position, velocity, heading] =
                [it.position(), it.velocity(), it.heading()].map(pair);
            let (joints, waypoints) =
                (Rows::of(it.joints().iter().copied()), Rows::of(it.waypoints()));
            (
                it.state().name(),
                reason,
                position,
                velocity,
                heading,
                it.radius(),
                joints,
                waypoints,
                it.jump(),
                Vec::from_iter(it.storeys()),
                it.storey(),
            )
        })?;
        Ok(value(py, "Member", fields)?)
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.0.read(py, |crowd| crowd.len())
    }

    fn __contains__(&self, py: Python<'_>, id: Object<'_>) -> bool {
        id.extract::<Id>().is_ok_and(|id| self.0.read(py, |crowd| crowd.member(id.0).is_some()))
    }

    /// The members in the order they were added, except that one takes a removed member's place.
    #[getter]
    fn ids<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u64>> {
        self.0.read(py, |crowd| ids_of(crowd.members())).into_pyarray(py)
    }

    /// The ids of those whose state the last step changed.
    #[getter]
    fn changed<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u64>> {
        self.0.read(py, |crowd| ids_of(crowd.changed())).into_pyarray(py)
    }

    /// The state of each, in the order of `ids`.
    #[getter]
    fn states(&self, py: Python<'_>) -> Vec<&'static str> {
        self.0.read(py, |crowd| crowd.members().map(|member| member.state().name()).collect())
    }

    /// The storey of each, in the order of `ids`.
    #[getter]
    fn storeys<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let storey = |member: &Member| member.storey() as i64;
        self.0.read(py, |crowd| Vec::from_iter(crowd.members().map(storey))).into_pyarray(py)
    }

    /// A row for each, in the order of `ids`.
    #[getter]
    fn positions(&self, py: Python<'_>) -> Rows {
        self.0.read(py, |crowd| Rows::of(crowd.members().map(Member::position)))
    }

    /// A row for each, in the order of `ids`.
    #[getter]
    fn velocities(&self, py: Python<'_>) -> Rows {
        self.0.read(py, |crowd| Rows::of(crowd.members().map(Member::velocity)))
    }

    /// The way each faces, as a unit vector, in the order of `ids`.
    #[getter]
    fn headings(&self, py: Python<'_>) -> Rows {
        self.0.read(py, |crowd| Rows::of(crowd.members().map(Member::heading)))
    }
}
