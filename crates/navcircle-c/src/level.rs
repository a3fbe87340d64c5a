//! Levels: built by calls, or opened from files.

use std::ffi::c_char;
use std::io;
use std::path::Path;

use navcircle::{Grid, Level, Obstacle, Shape, Status};
use navcircle_formats::{Geometry, Opened, Options};

use crate::arguments::{Guarded, item, list, optional, optional_text, set, variant};
use crate::outcome::{Failure, Outcome, call, lend};
use crate::passages::{NavcDoor, NavcJump};
use crate::shape::{NavcPoint, NavcShape, area, obstacle};

/// Floors, obstacles, doors, jumps and terrain, to be baked into a map.
pub struct NavcLevel(pub(crate) Guarded<Opened>);

/// Some names.
#[repr(C)]
pub struct NavcNames {
    pub names: *const *const c_char,
    pub count: usize,
}

/// How to read a level's file, where the defaults do not suit. Names are those of layers, classes,
/// properties or colors, as in the manual's page on levels.
#[repr(C)]
pub struct NavcOpenOptions {
    pub size: usize,
    /// What cannot be walked on.
    pub blocked: NavcNames,
    /// What can be walked on, in place of the whole map.
    pub floor: NavcNames,
    /// What to leave out.
    pub ignore: NavcNames,
    /// The objects that are doors.
    pub doors: NavcNames,
    /// `KIND=NAME` covers what has that name with a kind of terrain. A bare name is its own kind.
    pub terrain: NavcNames,
    /// How far a flattened curve may reach into the floor.
    pub tolerance: f64,
    /// How far the walls of an image or a grid may grow to smooth their staircases.
    pub simplify: f64,
    /// The one level to read from an LDtk project, or NULL.
    pub level: *const c_char,
    /// The `.tiled-project` whose classes give default properties, or NULL.
    pub project: *const c_char,
    /// The `worldDepth` to read from an LDtk project.
    pub depth: i32,
}

/// A file in memory.
#[repr(C)]
pub struct NavcFile {
    pub name: *const c_char,
    pub bytes: *const u8,
    pub byte_count: usize,
}

/// A tile map.
#[repr(C)]
pub struct NavcGrid {
    pub size: usize,
    /// A byte for each cell, row by row. Any but 0 is floor.
    pub cells: *const u8,
    pub columns: usize,
    pub rows: usize,
    /// By default 1 by 1. With a negative height, rows run toward -y.
    pub cell_size: NavcPoint,
    /// Where the first cell's corner lies.
    pub origin: NavcPoint,
    /// NULL, or the kind of terrain that the cells are, in place of floor.
    pub terrain: *const c_char,
}

/// What a level's file holds besides its floor.
#[repr(C)]
pub struct NavcLevelInfo {
    pub object_count: usize,
    pub warning_count: usize,
}

/// What can be asked of an object by its index.
#[repr(i32)]
pub enum NavcLabel {
    /// Its own name, which may be empty.
    Name,
    /// What sort of thing it is.
    Class,
    /// The layer that holds it.
    Layer,
    /// What its editor tells it from all others by.
    Id,
}

unsafe fn open_options(options: *const NavcOpenOptions) -> Outcome<Options> {
    let names = |list: NavcNames| -> Outcome<Vec<String>> {
        array!(list.names, list.count).iter().map(|&name| Ok(text!(name).into())).collect()
    };
    let (given, mut options) = (optional(options, "options")?, Options::default());
    options.blocked = names(given.blocked)?;
    options.floor = names(given.floor)?;
    options.ignore = names(given.ignore)?;
    options.doors = names(given.doors)?;
    options.terrain = names(given.terrain)?;
    options.tolerance = set(given.tolerance);
    options.simplify = set(given.simplify);
    options.level = optional_text(given.level, "options.level")?.map(Into::into);
    options.project = optional_text(given.project, "options.project")?.map(Into::into);
    options.depth = set(given.depth);
    Ok(options)
}

fn add(level: Option<&NavcLevel>, put: impl FnOnce(&mut Level) -> Outcome) -> Status {
    call(|| put(change!(level).level_mut()?))
}

/// A level with nothing in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_new(level: *mut *mut NavcLevel) -> Status {
    call(|| make!(level, NavcLevel, Level::new().into()))
}

/// Opens a file of any format: Tiled, LDtk, SVG, an image, JSON, a baked `.navc` and others.
/// `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_open(
    file: *const c_char,
    options: *const NavcOpenOptions,
    level: *mut *mut NavcLevel,
) -> Status {
    call(|| make!(level, NavcLevel, navcircle_formats::open(text!(file), &open_options(options)?)?))
}

/// The same from memory. The first file is the level, and the others are those that it refers to,
/// such as tilesets, named as they would be on a disk. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_read(
    files: *const NavcFile,
    count: usize,
    options: *const NavcOpenOptions,
    level: *mut *mut NavcLevel,
) -> Status {
    call(|| {
        make!(level, NavcLevel, {
            let files = array!(files, count)
                .iter()
                .map(|file| Ok((Path::new(text!(file.name)), array!(file.bytes, file.byte_count))));
            let files = files.collect::<Outcome<Vec<_>>>()?;
            let fetch = |name: &Path| {
                let found = files.iter().find(|file| file.0 == name);
                found
                    .map(|file| file.1.to_vec())
                    .ok_or_else(|| io::Error::other("it was not given"))
            };
            let &(name, bytes) = item(&files, 0, "file")?;
            navcircle_formats::read(name, bytes, &open_options(options)?, fetch)?
        })
    })
}

/// Frees a level. The maps that were baked from it stay.
#[unsafe(no_mangle)]
pub extern "C" fn navc_level_free(level: Option<Box<NavcLevel>>) {
    drop(level);
}

/// Adds a floor. Floors may overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_add_floor(
    level: Option<&NavcLevel>,
    shape: Option<&NavcShape>,
) -> Status {
    add(level, |level| area(shape).map(|shape| level.floors.push(shape)))
}

/// Adds an obstacle or a thin wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_add_obstacle(
    level: Option<&NavcLevel>,
    shape: Option<&NavcShape>,
) -> Status {
    add(level, |level| {
        match obstacle(shape)? {
            Obstacle::Wall(points) => level.walls.push(points),
            clear @ Obstacle::SeeThrough(_) => level.see_through.push(clear),
            solid => level.obstacles.push(solid.try_into()?),
        }
        Ok(())
    })
}

/// Covers a shape with a kind of terrain. Later ones cover earlier ones, and none makes floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_add_terrain(
    level: Option<&NavcLevel>,
    kind: *const c_char,
    shape: Option<&NavcShape>,
) -> Status {
    add(level, |level| {
        level.terrain.push((text!(kind).into(), area(shape)?));
        Ok(())
    })
}

/// Adds the cells of a tile map, as floor or as terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_add_grid(
    level: Option<&NavcLevel>,
    grid: *const NavcGrid,
) -> Status {
    add(level, |level| {
        let grid = options!(grid);
        let cells = array!(grid.cells, grid.columns.saturating_mul(grid.rows));
        let shape =
            Grid::from_fn(grid.columns, grid.rows, |x, y| cells[y * grid.columns + x] != 0)?
                .with_cell_size(set(grid.cell_size).unwrap_or(NavcPoint { x: 1.0, y: 1.0 }))
                .with_origin(grid.origin)
                .to_shape();
        match optional_text(grid.terrain, "grid.terrain")? {
            Some(kind) => level.terrain.push((kind.into(), shape)),
            None => level.floors.push(shape),
        }
        Ok(())
    })
}

/// Adds a door.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_add_door(
    level: Option<&NavcLevel>,
    door: *const NavcDoor,
) -> Status {
    add(level, |level| options!(door).checked().map(|door| level.doors.push(door)))
}

/// Adds a teleporter, a ladder or a drop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_add_jump(
    level: Option<&NavcLevel>,
    jump: *const NavcJump,
) -> Status {
    add(level, |level| options!(jump).checked().map(|jump| level.jumps.push(jump)))
}

/// Adds a copy of another level as a storey. The level's own floors, if it has any, are the first
/// storey, which is named `ground`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_add_storey(
    level: Option<&NavcLevel>,
    name: *const c_char,
    storey: Option<&NavcLevel>,
) -> Status {
    call(|| {
        let storey = change!(storey).level_mut()?.clone();
        change!(level).level_mut()?.storeys.push((text!(name).into(), storey));
        Ok(())
    })
}

/// Lets agents walk between two storeys, across the line from one point to another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_add_join(
    level: Option<&NavcLevel>,
    storey: *const c_char,
    other: *const c_char,
    from: NavcPoint,
    to: NavcPoint,
) -> Status {
    add(level, |level| {
        let storeys = [text!(storey), text!(other)];
        *level = std::mem::take(level).join(storeys, from, to);
        Ok(())
    })
}

/// Counts the objects and the warnings of a level's file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_info(
    level: Option<&NavcLevel>,
    info: *mut NavcLevelInfo,
) -> Status {
    call(|| {
        let level = read!(level);
        give!(
            info,
            NavcLevelInfo {
                object_count: level.objects.len(),
                warning_count: level.warnings.len()
            }
        )
    })
}

/// Something that was read, but may not be what its author meant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_warning(
    level: Option<&NavcLevel>,
    index: usize,
    warning: *mut *const c_char,
) -> Status {
    call(|| {
        give!(
            warning,
            lend(&Options::reworded(item(&read!(level).warnings, index, "warning")?, "options."))
        )
    })
}

/// The index of the first spawn point or other object with this name, or else of this class, or
/// else with this id, in any letter case. Otherwise `NAVC_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_find_object(
    level: Option<&NavcLevel>,
    name: *const c_char,
    index: *mut usize,
) -> Status {
    call(|| {
        let (level, name) = (read!(level), text!(name));
        let found = level
            .object(name)
            .and_then(|found| level.objects.iter().position(|object| std::ptr::eq(object, found)));
        give!(
            index,
            found
                .ok_or_else(|| Failure::not_found(format_args!("no object is called {name:?}")))?
        )
    })
}

/// The middle of an object: where to spawn, however the spot was drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_object_center(
    level: Option<&NavcLevel>,
    index: usize,
    center: *mut NavcPoint,
) -> Status {
    call(|| give!(center, item(&read!(level).objects, index, "object")?.geometry.center().into()))
}

/// The points of an object that is a line, such as a patrol's, or the outer corners of an area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_object_points(
    level: Option<&NavcLevel>,
    index: usize,
    items: *mut NavcPoint,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        let level = read!(level);
        let points = match &item(&level.objects, index, "object")?.geometry {
            Geometry::Line(points) | Geometry::Area(Shape { outer: points, .. }) => points.clone(),
            spot => vec![spot.center()],
        };
        list(points, items, capacity, count)
    })
}

/// The name or another `NavcLabel` of an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_object_label(
    level: Option<&NavcLevel>,
    index: usize,
    label: i32,
    text: *mut *const c_char,
) -> Status {
    use NavcLabel::{Class, Id, Layer, Name};
    call(|| {
        let level = read!(level);
        let object = item(&level.objects, index, "object")?;
        give!(
            text,
            lend(match variant(label, [Name, Class, Layer, Id], "label")? {
                Name => &object.name,
                Class => &object.class,
                Layer => &object.layer,
                Id => &object.id,
            })
        )
    })
}

/// A property of an object, as text, or `NAVC_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_object_property(
    level: Option<&NavcLevel>,
    index: usize,
    name: *const c_char,
    value: *mut *const c_char,
) -> Status {
    call(|| {
        let (level, name) = (read!(level), text!(name));
        let found = item(&level.objects, index, "object")?.properties.get(name);
        give!(
            value,
            lend(
                found.ok_or_else(|| Failure::not_found(format_args!(
                    "the object has no {name:?}"
                )))?
            )
        )
    })
}
