//! Detour, on a mesh that Recast builds just finely enough to keep the level's walls.

use std::ptr::null_mut;

use navcircle::{Agent, NavMap, Point};
use recastnavigation_sys::*;

use super::raster::Raster;
use super::recast::{Owned, Settings, build_tile};
use crate::Outcome;
use crate::contender::{Contender, DETOUR, Finder, USUAL_DETOUR};
use crate::levels::Scene;
use crate::timing::timed;

/// The most that Detour allows. With fewer it gives up on long paths.
const SEARCH_NODES: i32 = 65_535;

const MOST_PATH_POLYGONS: usize = 16_384;

/// A level that needs more vertices than one tile can hold is cut into squares of this side.
const TILE_SIDE: f64 = 128.0;
const MOST_VERTICES_IN_A_TILE: usize = 65_535;

/// A reference to a polygon has this many bits for its tile and its place in that.
const REFERENCE_BITS: u32 = 22;

struct Detour {
    query: Owned<dtNavMeshQuery>,
    _mesh: Owned<dtNavMesh>,
    filter: dtQueryFilter,
    /// How far from a point its polygon is looked for.
    reach: [f32; 3],
    corridor: Vec<dtPolyRef>,
    turns: Vec<[f32; 3]>,
    turn_count: i32,
}

/// The side of a tile in cells, where tiles are rebuilt for obstacles.
const REBUILT_TILE: i32 = 64;

/// The cells' size, and how many of them a simplified wall may stray.
fn fineness(is_grid: bool, radius: f64) -> (f64, f32) {
    match (is_grid, radius > 0.0) {
        (true, false) => (0.5, 0.0),
        (true, true) => (0.2, 0.0),
        (false, _) => (0.25, 1.3),
    }
}

pub fn contender(scene: &Scene, radius: f64) -> Outcome<Contender> {
    on_mesh(DETOUR, scene, radius, fineness(scene.source.is_grid, radius))
}

/// With cells as large as the radius, or half a tile, and Recast's default simplification.
pub fn usual_contender(scene: &Scene, radius: f64) -> Outcome<Contender> {
    on_mesh(USUAL_DETOUR, scene, radius, (if radius > 0.0 { radius } else { 0.5 }, 1.3))
}

/// How long Recast takes to build the one tile under each place.
pub fn tile_rebuild_times(scene: &Scene, radius: f64, places: &[Point]) -> Outcome<Vec<f64>> {
    let (cell, wall_error) = fineness(scene.source.is_grid, radius);
    let (raster, radius_in_cells) = (Raster::new(scene, cell), (radius / cell).ceil() as i32);
    let (tile_size, border) = ([REBUILT_TILE; 2], radius_in_cells + 3);
    let settings = Settings { radius_in_cells, wall_error, tile_size, border };
    let rebuild = |&place: &Point| {
        let tile =
            <[f64; 2]>::from((place - raster.origin) / cell).map(|at| at as i32 / REBUILT_TILE);
        let (built, seconds) = timed(|| build_tile(&raster, &settings, tile));
        // SAFETY: the data is Detour's own allocation, and no mesh has taken it over.
        built?.inspect(|&(data, _)| unsafe { dtFree(data.cast()) });
        Ok(seconds)
    };
    places.iter().map(rebuild).collect()
}

fn on_mesh(
    name: &'static str,
    scene: &Scene,
    radius: f64,
    (cell, wall_error): (f64, f32),
) -> Outcome<Contender> {
    let raster = Raster::new(scene, cell);
    let radius_in_cells = (radius / cell).ceil() as i32;
    // A radius turns each corner into a few steps.
    let vertices = scene.walls() * if radius > 0.0 { 3 } else { 1 };
    let (tile_size, border) = if vertices > MOST_VERTICES_IN_A_TILE {
        ([(TILE_SIDE / cell).round() as i32; 2], radius_in_cells + 3)
    } else {
        ([raster.columns, raster.rows], 0)
    };
    let settings = Settings { radius_in_cells, wall_error, tile_size, border };
    let (built, build_time) = timed(|| build_mesh(&raster, &settings));
    let (mesh, bytes) = built?;
    let finder = Box::new(Detour::new(mesh, cell as f32)?);
    Ok(Contender { name, build_time, bytes, finder })
}

/// Detour with an area for each kind of terrain, at the agent's costs. A forbidden kind is left out
/// of the floor, so that the radius is kept from it.
pub fn weighing(map: &NavMap, agent: Agent, is_grid: bool) -> Outcome<Option<Box<dyn Finder>>> {
    let (cell, wall_error) = fineness(is_grid, agent.radius);
    let raster = Raster::of_terrain(map, agent.costs, cell);
    let (radius_in_cells, tile_size) =
        ((agent.radius / cell).ceil() as i32, [raster.columns, raster.rows]);
    let settings = Settings { radius_in_cells, wall_error, tile_size, border: 0 };
    let mut detour = Detour::new(build_mesh(&raster, &settings)?.0, cell as f32)?;
    // Its search needs every cost to be 1 or more.
    let factors = map.kinds().iter().map(|kind| agent.costs.factor(kind));
    let least = factors.clone().fold(f64::INFINITY, f64::min);
    for (cost, factor) in detour.filter.m_areaCost[1..].iter_mut().zip(factors) {
        *cost = (factor / least) as f32;
    }
    Ok(Some(Box::new(detour)))
}

fn step(name: &str, status: dtStatus) -> Outcome {
    if status == DT_SUCCESS {
        Ok(())
    } else {
        Err(format!("Detour could not {name}: status {status:#x}").into())
    }
}

/// The mesh, and the bytes in its tiles.
pub fn build_mesh(raster: &Raster, settings: &Settings) -> Outcome<(Owned<dtNavMesh>, f64)> {
    let [width, height] = settings.tile_size;
    let (across, down) = ((raster.columns - 1) / width + 1, (raster.rows - 1) / height + 1);
    let tiles = ((across * down) as u32).next_power_of_two();
    let parameters = dtNavMeshParams {
        orig: raster.corner([0, 0], 0.0),
        tileWidth: (f64::from(width) * raster.cell) as f32,
        tileHeight: (f64::from(height) * raster.cell) as f32,
        maxTiles: tiles as i32,
        maxPolys: 1 << (REFERENCE_BITS - tiles.ilog2()),
    };
    // SAFETY: the mesh is set up before it is used, and takes over each tile's data.
    unsafe {
        let mesh = Owned(dtAllocNavMesh(), dtFreeNavMesh);
        step("start a mesh", (*mesh.0).init(&parameters))?;
        let mut bytes = 0.0;
        for tile in (0..across * down).map(|index| [index % across, index / across]) {
            if let Some((data, size)) = build_tile(raster, settings, tile)? {
                let flags = dtTileFlags_DT_TILE_FREE_DATA as i32;
                step("add a tile", (*mesh.0).addTile(data, size, flags, 0, null_mut()))?;
                bytes += f64::from(size);
            }
        }
        Ok((mesh, bytes))
    }
}

impl Detour {
    fn new(mesh: Owned<dtNavMesh>, cell: f32) -> Outcome<Self> {
        // SAFETY: the query is kept with its mesh, and is dropped first.
        let query = unsafe {
            let query = Owned(dtAllocNavMeshQuery(), dtFreeNavMeshQuery);
            step("start a query", (*query.0).init(mesh.0, SEARCH_NODES))?;
            query
        };
        Ok(Self {
            query,
            _mesh: mesh,
            filter: dtQueryFilter { m_areaCost: [1.0; 64], m_includeFlags: 1, m_excludeFlags: 0 },
            reach: [cell, 1.0, cell],
            corridor: vec![0; MOST_PATH_POLYGONS],
            turns: vec![[0.0; 3]; MOST_PATH_POLYGONS],
            turn_count: 0,
        })
    }

    fn locate(&self, point: Point) -> (dtPolyRef, [f32; 3]) {
        let point = [point.x as f32, 0.2, point.y as f32];
        let (mut polygon, mut nearest) = (0, point);
        // SAFETY: each pointer is to three floats, as Detour expects.
        unsafe {
            (*self.query.0).findNearestPoly(
                point.as_ptr(),
                self.reach.as_ptr(),
                &self.filter,
                &mut polygon,
                nearest.as_mut_ptr(),
            );
        }
        (polygon, nearest)
    }
}

impl Finder for Detour {
    fn find(&mut self, from: Point, to: Point) -> bool {
        let ((first, from), (last, to)) = (self.locate(from), self.locate(to));
        let (from, to) = (from.as_ptr(), to.as_ptr());
        let (corridor, turns) = (self.corridor.as_mut_ptr(), self.turns.as_mut_ptr().cast());
        let (mut polygons, room) = (0, MOST_PATH_POLYGONS as i32);
        // SAFETY: both buffers have the room that Detour is told of.
        unsafe {
            let query = &*self.query.0;
            // Any further bit in the status means that the path is partial.
            query.findPath(first, last, from, to, &self.filter, corridor, &mut polygons, room)
                == DT_SUCCESS
                && query.findStraightPath(
                    from,
                    to,
                    corridor,
                    polygons,
                    turns,
                    null_mut(),
                    null_mut(),
                    &mut self.turn_count,
                    room,
                    0,
                ) == DT_SUCCESS
        }
    }

    fn polyline(&self) -> Vec<Point> {
        let turns = &self.turns[..self.turn_count as usize];
        turns.iter().map(|&[x, _, y]| Point::new(x.into(), y.into())).collect()
    }
}
