//! Levels: built by calls, or opened from files.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use navcircle::{Grid, Obstacle, Place, Point, Shape};
use navcircle_formats::{Content, Geometry, Opened, Options};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::circles::CircleMap;
use crate::errors::{Outcome, Raised};
use crate::input::{Given, tiling};
use crate::keywords::{self, Dict, Keywords};
use crate::map::NavMap;
use crate::output::{Object, pair, value};
use crate::shared::Shared;

/// Floors, obstacles, doors, jumps and terrain, to be baked into a map. Calls that add to it
/// return it, so that they can be chained.
#[pyclass(module = "navcircle")]
pub struct Level(Opened);

type Building<'py> = PyRefMut<'py, Level>;

#[derive(FromPyObject)]
enum Names {
    One(String),
    Many(Vec<String>),
}

fn reading(more: Option<&Dict>) -> Outcome<Options> {
    Keywords::read(more, |keywords| {
        let mut options = Options::default();
        for (name, list) in [
            ("blocked", &mut options.blocked),
            ("floor", &mut options.floor),
            ("ignore", &mut options.ignore),
            ("doors", &mut options.doors),
            ("terrain", &mut options.terrain),
        ] {
            *list = match keywords.take(name)? {
                Some(Names::One(name)) => vec![name],
                Some(Names::Many(names)) => names,
                None => Vec::new(),
            };
        }
        keywords.update("tolerance", &mut options.tolerance)?;
        keywords.update("simplify", &mut options.simplify)?;
        keywords.update("level", &mut options.level)?;
        keywords.update("depth", &mut options.depth)?;
        keywords.update("project", &mut options.project)?;
        Ok(options)
    })
}

/// Opens a file of any format: Tiled, LDtk, SVG, an image, JSON, a baked `.navc` and others.
#[pyfunction]
#[pyo3(signature = (file, **options))]
pub fn open(py: Python<'_>, file: PathBuf, options: Option<&Dict>) -> Outcome<Level> {
    let options = reading(options)?;
    Ok(Level(py.detach(|| navcircle_formats::open(file, &options))?))
}

/// Reads a level from memory. `files` has those that it refers to, such as tilesets, by name.
#[pyfunction]
#[pyo3(signature = (name, data, files=None, **options))]
pub fn read(
    py: Python<'_>,
    name: PathBuf,
    data: PyBackedBytes,
    files: Option<Object<'_>>,
    options: Option<&Dict>,
) -> Outcome<Level> {
    let files = files.map(|files| py.get_type::<PyDict>().call1((files,))?.extract());
    let files: BTreeMap<PathBuf, Vec<u8>> = files.transpose()?.unwrap_or_default();
    let fetch = |name: &std::path::Path| {
        files.get(name).cloned().ok_or_else(|| io::Error::other("it was not given"))
    };
    let options = reading(options)?;
    Ok(Level(py.detach(|| navcircle_formats::read(name, &data, &options, fetch))?))
}

fn describe<'py>(py: Python<'py>, object: &navcircle_formats::Object) -> PyResult<Object<'py>> {
    let navcircle_formats::Object { name, class, layer, id, geometry, properties, .. } = object;
    let center = pair(geometry.center());
    let points = match geometry {
        Geometry::Line(points) | Geometry::Area(Shape { outer: points, .. }) => {
            points.iter().copied().map(pair).collect()
        }
        _ => vec![center],
    };
    value(py, "LevelObject", (name, class, layer, id, center, points, properties))
}

#[pymethods]
impl Level {
    #[new]
    fn new() -> Self {
        Self(navcircle::Level::new().into())
    }

    /// Adds a floor. Floors may overlap.
    fn floor(mut this: PyRefMut<'_, Self>, shape: Given<Shape>) -> Outcome<Building<'_>> {
        this.0.level_mut()?.floors.push(shape.0);
        Ok(this)
    }

    /// Adds an obstacle or a thin wall.
    fn obstacle(mut this: PyRefMut<'_, Self>, shape: Given<Obstacle>) -> Outcome<Building<'_>> {
        let level = this.0.level_mut()?;
        match shape.0 {
            Obstacle::Wall(points) => level.walls.push(points),
            clear @ Obstacle::SeeThrough(_) => level.see_through.push(clear),
            solid => level.obstacles.push(solid.try_into()?),
        }
        Ok(this)
    }

    /// Covers a shape with a kind of terrain. Later ones cover earlier ones, and none makes floor.
    fn terrain(
        mut this: PyRefMut<'_, Self>,
        kind: String,
        shape: Given<Shape>,
    ) -> Outcome<Building<'_>> {
        this.0.level_mut()?.terrain.push((kind, shape.0));
        Ok(this)
    }

    /// Adds the cells that are true in `cells[row, column]`, as floor or as a kind of terrain.
    #[pyo3(signature = (cells, cell_size=None, origin=None, *, terrain=None))]
    fn grid<'py>(
        this: PyRefMut<'py, Self>,
        cells: Object<'py>,
        cell_size: Option<Object<'py>>,
        origin: Option<Given<Point>>,
        terrain: Option<String>,
    ) -> Outcome<Building<'py>> {
        let [size, origin] = tiling(cell_size.as_ref(), origin)?;
        let cells = cells.py().import("numpy")?.call_method1("asarray", (cells,))?;
        // Any text would count as true.
        let is_numeric =
            "biuf".contains(cells.getattr("dtype")?.getattr("kind")?.extract::<char>()?);
        let cells = cells.call_method1("astype", ("bool",))?;
        let cells = cells.extract::<PyReadonlyArray2<bool>>().ok().filter(|_| is_numeric);
        let cells =
            cells.ok_or_else(|| Raised::invalid("cells: expected rows of truths or numbers"))?;
        let cells = cells.as_array();
        let grid = Grid::from_fn(cells.ncols(), cells.nrows(), |x, y| cells[[y, x]])?;
        let shape = Given(grid.with_cell_size(size).with_origin(origin).to_shape());
        match terrain {
            Some(kind) => Self::terrain(this, kind, shape),
            None => Self::floor(this, shape),
        }
    }

    /// Adds an obstacle that opens and shuts, and lets through those who hold one of its keys.
    #[pyo3(signature = (shape, **options))]
    fn door<'py>(
        mut this: PyRefMut<'py, Self>,
        shape: Given<Obstacle>,
        options: Option<&Dict>,
    ) -> Outcome<Building<'py>> {
        this.0.level_mut()?.doors.push(keywords::door(shape.0, options)?);
        Ok(this)
    }

    /// Adds a teleporter, a ladder or a drop.
    #[pyo3(signature = (start, end, **options))]
    fn jump<'py>(
        mut this: PyRefMut<'py, Self>,
        start: Given<Place>,
        end: Given<Place>,
        options: Option<&Dict>,
    ) -> Outcome<Building<'py>> {
        this.0.level_mut()?.jumps.push(keywords::jump(start.0, end.0, options)?);
        Ok(this)
    }

    /// Adds a copy of another level as a storey. This one's own floors are the first, `ground`.
    fn storey<'py>(
        this: &Bound<'py, Self>,
        name: String,
        level: &Bound<'py, Self>,
    ) -> Outcome<Building<'py>> {
        let storey = level.try_borrow_mut().map_err(PyErr::from)?.0.level_mut()?.clone();
        let mut this = this.try_borrow_mut().map_err(PyErr::from)?;
        this.0.level_mut()?.storeys.push((name, storey));
        Ok(this)
    }

    /// Lets agents walk between two storeys, across the line from one point to another.
    fn join<'py>(
        mut this: PyRefMut<'py, Self>,
        storey: &str,
        other: &str,
        start: Given<Point>,
        end: Given<Point>,
    ) -> Outcome<Building<'py>> {
        let level = this.0.level_mut()?;
        *level = std::mem::take(level).join([storey, other], start.0, end.0);
        Ok(this)
    }

    /// The map, which serves agents of every size.
    fn bake(&self, py: Python<'_>) -> Outcome<NavMap> {
        Ok(NavMap(Shared::new(py.detach(|| self.0.bake())?)))
    }

    /// A copy of the drawn map that its file holds, if it is one.
    fn circle_map(&self) -> Option<CircleMap> {
        let Content::Circles(drawing) = &self.0.content else { return None };
        Some(CircleMap(Shared::new(drawing.clone())))
    }

    /// The first object with this name, or else of this class, or else with this id.
    fn object<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Object<'py>>> {
        self.0.object(name).map(|object| describe(py, object)).transpose()
    }

    /// The spawn points and other things in its file.
    #[getter]
    fn objects<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.0.objects.iter().map(|object| describe(py, object)).collect()
    }

    /// What was read, but may not be what its author meant.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings.iter().map(|warning| Options::reworded(warning, "")).collect()
    }
}
