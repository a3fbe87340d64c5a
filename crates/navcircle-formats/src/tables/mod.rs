//! Queries, trails and agents, as spreadsheets save them.

mod header;
mod numbers;
mod scenario;
mod sheet;

use std::path::Path;

use navcircle::{Place, Point};

use crate::{Error, disk};
use header::Columns;
use sheet::Row;

/// A path to find.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryRow {
    /// The start.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// The agent's radius, if the row gives one.
    pub radius: Option<f64>,
    /// The columns and rows of the grid that a `.scen` was made for. Compare it with the level's
    /// [`grid_size`](crate::Opened::grid_size).
    pub grid_size: Option<[usize; 2]>,
    /// The storeys of the start and the goal, where [`open_queries_on`] finds them.
    pub storeys: [Option<usize>; 2],
}

/// An agent to put in a crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentRow {
    /// The start.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// Its radius, or its body's half-width.
    pub radius: f64,
    /// Its top speed.
    pub speed: f64,
    /// How many links its body has: 0 for a plain disc.
    pub links: usize,
    /// The length of each link.
    pub link_length: f64,
    /// The storeys of the start and the goal, where [`open_agents_on`] finds them.
    pub storeys: [Option<usize>; 2],
}

/// Opens a table with the columns `from_x, from_y, to_x, to_y` and perhaps `radius`, or a
/// Moving AI `.scen`, whose cells stand for their centers unless its map is a mesh.
///
/// ```no_run
/// for query in navcircle_formats::open_queries("patrols.csv")? {
///     println!("from {} to {}", query.from, query.to);
/// }
/// # Ok::<(), navcircle_formats::Error>(())
/// ```
pub fn open_queries(path: impl AsRef<Path>) -> Result<Vec<QueryRow>, Error> {
    open_queries_on(path, &[])
}

/// [`open_queries`] for a map with these [storeys](navcircle::NavMap::storeys), which the columns
/// `from_storey` and `to_storey` may name.
pub fn open_queries_on(path: impl AsRef<Path>, storeys: &[String]) -> Result<Vec<QueryRow>, Error> {
    const NAMES: &[&str] =
        &["from_x", "from_y", "to_x", "to_y", "radius", "from_storey", "to_storey"];
    let query = |row: &Row| {
        Ok(QueryRow {
            from: row.point(0)?,
            to: row.point(2)?,
            radius: row.size(4)?,
            grid_size: None,
            storeys: row.storeys(5, storeys)?,
        })
    };
    disk::with_text(path.as_ref(), |text| {
        if scenario::is_one(path.as_ref(), text) {
            scenario::read(text)
        } else {
            sheet::read(text, columns_on(storeys, NAMES, 4), query)
        }
    })
}

/// Opens a table with the columns `x, y` and, on a map with these storeys, perhaps `storey`.
pub fn open_places(path: impl AsRef<Path>, storeys: &[String]) -> Result<Vec<Place>, Error> {
    const NAMES: &[&str] = &["x", "y", "storey"];
    let columns = Columns { names: &NAMES[..if storeys.len() > 1 { 3 } else { 2 }], required: 2 };
    let place = |row: &Row| Ok(Place { point: row.point(0)?, storey: row.storeys(2, storeys)?[0] });
    disk::with_text(path.as_ref(), |text| sheet::read(text, columns, place))
}

/// Opens a table with the columns `x, y`, oldest point first.
pub fn open_trail(path: impl AsRef<Path>) -> Result<Vec<Point>, Error> {
    const COLUMNS: Columns = Columns { names: &["x", "y"], required: 2 };
    disk::with_text(path.as_ref(), |text| sheet::read(text, COLUMNS, |row| row.point(0)))
}

/// Opens a table with the columns `from_x, from_y, to_x, to_y, radius, speed`, and perhaps
/// `links, link_length`.
pub fn open_agents(path: impl AsRef<Path>) -> Result<Vec<AgentRow>, Error> {
    open_agents_on(path, &[])
}

/// [`open_agents`] for a map with these [storeys](navcircle::NavMap::storeys), which the columns
/// `from_storey` and `to_storey` may name.
pub fn open_agents_on(path: impl AsRef<Path>, storeys: &[String]) -> Result<Vec<AgentRow>, Error> {
    const NAMES: &[&str] = &[
        "from_x",
        "from_y",
        "to_x",
        "to_y",
        "radius",
        "speed",
        "links",
        "link_length",
        "from_storey",
        "to_storey",
    ];
    let columns = columns_on(storeys, NAMES, 6);
    disk::with_text(path.as_ref(), |text| sheet::read(text, columns, |row| agent(row, storeys)))
}

/// The last two names are those of the storeys, which a flat map has no use for.
fn columns_on(storeys: &[String], names: &'static [&'static str], required: usize) -> Columns {
    Columns { names: &names[..names.len() - if storeys.len() > 1 { 0 } else { 2 }], required }
}

fn agent(row: &Row, storeys: &[String]) -> Result<AgentRow, Error> {
    let (links, link_length) = (row.size(6)?.unwrap_or(0.0), row.size(7)?.unwrap_or(0.0));
    if links.fract() != 0.0 {
        return Err(row.fault(6, format!("{links} is not a whole number")));
    }
    if links > 0.0 && link_length == 0.0 {
        return Err(row.fault(7, "a body with links needs a length above 0"));
    }
    let needed = |column| row.size(column)?.ok_or_else(|| row.missing(column));
    let (from, to) = (row.point(0)?, row.point(2)?);
    Ok(AgentRow {
        from,
        to,
        radius: needed(4)?,
        speed: needed(5)?,
        links: links as usize,
        link_length,
        storeys: row.storeys(8, storeys)?,
    })
}
