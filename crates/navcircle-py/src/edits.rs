//! Obstacles, digging, doors, jumps and terrain on a baked map.

use navcircle::{Change, Jump, Obstacle, ObstacleId, Place, Point, Shape};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Outcome;
use crate::input::{Given, checked_radius, tiling};
use crate::keywords::{self, Dict};
use crate::map::NavMap;
use crate::output::{Object, Rows, extent, triple, value};

#[pymethods]
impl NavMap {
    /// Puts an obstacle on the map without baking it again, and returns its id.
    #[pyo3(signature = (shape, *, storey=0))]
    fn add_obstacle(&self, py: Python<'_>, shape: Given<Obstacle>, storey: usize) -> Outcome<u64> {
        Ok(self.0.change(py, |map| map.add_obstacle_on(storey, shape.0))?.to_bits())
    }

    /// Moves or reshapes an obstacle.
    fn replace_obstacle(&self, py: Python<'_>, id: u64, shape: Given<Obstacle>) -> Outcome {
        Ok(self.0.change(py, |map| map.replace_obstacle(ObstacleId::from_bits(id), shape.0))?)
    }

    /// Takes an obstacle away.
    fn remove_obstacle(&self, py: Python<'_>, id: u64) -> Outcome {
        Ok(self.0.change(py, |map| map.remove_obstacle(ObstacleId::from_bits(id)).map(drop))?)
    }

    /// Whether an obstacle would cut the agent off from its goal. The map stays as it is.
    #[pyo3(signature = (shape, start, goal, radius=0.0, *, storey=0, **agent))]
    fn would_block(
        &self,
        py: Python<'_>,
        shape: Given<Obstacle>,
        start: Given<Place>,
        goal: Given<Place>,
        radius: f64,
        storey: usize,
        agent: Option<&Dict>,
    ) -> Outcome<bool> {
        let agent = self.agent(radius, agent)?;
        Ok(self.0.change(py, |map| map.would_block_on(storey, shape.0, start.0, goal.0, agent))?)
    }

    /// Makes floor of a shape, also outside the map's bounds.
    #[pyo3(signature = (shape, *, storey=0))]
    fn dig(&self, py: Python<'_>, shape: Given<Shape>, storey: usize) -> Outcome {
        Ok(self.0.change(py, |map| map.dig_on(storey, shape.0))?)
    }

    /// Takes away the floor within a shape, until it is dug again.
    #[pyo3(signature = (shape, *, storey=0))]
    fn fill(&self, py: Python<'_>, shape: Given<Shape>, storey: usize) -> Outcome {
        Ok(self.0.change(py, |map| map.fill_on(storey, shape.0))?)
    }

    /// Digs and fills cells of a tile map, as one change: `{(column, row): is_floor}`.
    #[pyo3(signature = (cells, cell_size=None, origin=None, *, storey=0))]
    fn set_cells(
        &self,
        cells: Object<'_>,
        cell_size: Option<Object<'_>>,
        origin: Option<Given<Point>>,
        storey: usize,
    ) -> Outcome {
        let (py, [size, origin]) = (cells.py(), tiling(cell_size.as_ref(), origin)?);
        let cells = py.get_type::<PyDict>().call1((cells,))?;
        let cells = cells.call_method0("items")?.try_iter()?.map(|cell| {
            let (cell, is_floor): ([i32; 2], Object) = cell?.extract()?;
            Ok((cell, is_floor.is_truthy()?))
        });
        let cells = cells.collect::<PyResult<Vec<([i32; 2], bool)>>>()?;
        Ok(self.0.change(py, |map| map.set_cells_on(storey, origin, size, cells))?)
    }

    /// Where the map has changed since it had a `revision`, the oldest first. None if that was
    /// another map's, or too long ago: then anything may have changed.
    fn changes_since<'py>(
        &self,
        py: Python<'py>,
        revision: u64,
    ) -> PyResult<Option<Vec<Object<'py>>>> {
        let told = |change: Change| value(py, "Change", (extent(change.bounds), change.opens));
        let changes = self.0.read(py, |map| map.changes_since(revision).map(Vec::from_iter));
        changes.map(|changes| changes.into_iter().map(told).collect()).transpose()
    }

    /// The level's doors in its order, and then those that were added.
    #[getter]
    fn doors<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let doors = self.0.read(py, |map| map.doors().to_vec()).into_iter();
        doors
            .map(|door| value(py, "Door", (door.name, door.open, door.keys, door.storey)))
            .collect()
    }

    /// Adds a door, and returns its index.
    #[pyo3(signature = (shape, **options))]
    fn add_door(
        &self,
        py: Python<'_>,
        shape: Given<Obstacle>,
        options: Option<&Dict>,
    ) -> Outcome<usize> {
        let door = keywords::door(shape.0, options)?;
        Ok(self.0.change(py, |map| map.add_door(door))?)
    }

    /// Opens or shuts a door for everyone.
    fn set_door_open(&self, py: Python<'_>, door: usize, is_open: bool) -> Outcome {
        Ok(self.0.change(py, |map| map.set_door_open(door, is_open))?)
    }

    /// Takes a door away. Those after it move up by one.
    fn remove_door(&self, py: Python<'_>, door: usize) -> Outcome {
        Ok(self.0.change(py, |map| map.remove_door(door).map(drop))?)
    }

    /// The level's jumps in its order, and then those that were added.
    #[getter]
    fn jumps<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let jumps = self.0.read(py, |map| {
            let end = |point, storey| triple(map.place(Place { point, storey }));
            let told = |&Jump { from, to, storeys, cost, tag, .. }| {
                (end(from, storeys[0]), end(to, storeys[1]), cost, tag)
            };
            Vec::from_iter(map.jumps().iter().map(told))
        });
        jumps.into_iter().map(|fields| value(py, "Jump", fields)).collect()
    }

    /// A line for each jump that is meant for this radius, but has an end where that does not fit.
    #[pyo3(signature = (radius=0.0))]
    fn jump_warnings(&self, py: Python<'_>, radius: f64) -> Outcome<Vec<String>> {
        let radius = checked_radius(radius)?;
        Ok(self.0.read(py, |map| map.jump_warnings(radius)))
    }

    /// Adds a jump, and returns its index.
    #[pyo3(signature = (start, end, **options))]
    fn add_jump(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        end: Given<Place>,
        options: Option<&Dict>,
    ) -> Outcome<usize> {
        let jump = keywords::jump(start.0, end.0, options)?;
        Ok(self.0.change(py, |map| map.add_jump(jump))?)
    }

    /// Takes a jump away. Those after it move up by one.
    fn remove_jump(&self, py: Python<'_>, jump: usize) -> Outcome {
        Ok(self.0.change(py, |map| map.remove_jump(jump).map(drop))?)
    }

    /// `ground`, and each kind of terrain that the map has ever had.
    #[getter]
    fn kinds(&self, py: Python<'_>) -> Vec<String> {
        self.0.read(py, |map| map.kinds().to_vec())
    }

    /// The kind of terrain at a point, whether there is floor or not.
    fn kind_at(&self, py: Python<'_>, point: Given<Place>) -> Outcome<String> {
        self.read_on(py, point.0.storey, |map| map.kind_at(point.0).into())
    }

    /// All that is of one kind, also beneath the walls, as closed rings to fill even-odd.
    #[pyo3(signature = (kind, *, storey=0))]
    fn terrain(&self, py: Python<'_>, kind: &str, storey: usize) -> Outcome<Vec<Rows>> {
        let shape = self.read_on(py, Some(storey), |map| map.terrain_on(storey, kind))?;
        let rings = shape.rings().filter(|ring| !ring.is_empty());
        Ok(rings.map(|ring| Rows::of(ring.iter().copied())).collect())
    }

    /// Covers the terrain within a shape with a kind, which may be new. Painting `ground` erases.
    #[pyo3(signature = (kind, shape, *, storey=0))]
    fn paint(&self, py: Python<'_>, kind: &str, shape: Given<Shape>, storey: usize) -> Outcome {
        Ok(self.0.change(py, |map| map.paint_on(storey, kind, shape.0))?)
    }
}
