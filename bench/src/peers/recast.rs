//! Recast's usual steps, from cells to one tile of a Detour mesh.

use recastnavigation_sys::*;

use super::raster::Raster;
use crate::Outcome;

const CELL_HEIGHT: f32 = 0.2;
const AGENT_HEIGHT_IN_CELLS: i32 = 10;
const CORNERS_PER_POLYGON: i32 = 6;
const MERGE_REGIONS_UNDER_CELLS: i32 = 400;

pub struct Settings {
    pub radius_in_cells: i32,
    /// How far a simplified wall may stray, in cells.
    pub wall_error: f32,
    /// Columns and rows of cells.
    pub tile_size: [i32; 2],
    /// The cells round a tile that are built with it.
    pub border: i32,
}

/// An object of Recast's or Detour's, and the function that frees it.
pub struct Owned<T>(pub *mut T, pub unsafe extern "C" fn(*mut T));

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: each is made from a fresh object and the matching function.
        unsafe { self.1(self.0) }
    }
}

fn step(name: &str, succeeded: bool) -> Outcome {
    if succeeded { Ok(()) } else { Err(format!("Recast could not build its {name}").into()) }
}

/// The data of one tile and their size, for a Detour mesh to own. `None` if it has no floor.
pub fn build_tile(
    raster: &Raster,
    settings: &Settings,
    tile: [i32; 2],
) -> Outcome<Option<(*mut u8, i32)>> {
    // SAFETY: every object outlives the calls that use it, and they come in Recast's own order.
    unsafe {
        let context = Owned(CreateContext(false), DeleteContext);
        let cells = compact_cells(context.0, raster, settings, tile)?;
        if settings.radius_in_cells > 0 {
            step("margin", rcErodeWalkableArea(context.0, settings.radius_in_cells, cells.0))?;
        }
        step("distances", rcBuildDistanceField(context.0, cells.0))?;
        step(
            "regions",
            rcBuildRegions(context.0, cells.0, settings.border, 0, MERGE_REGIONS_UNDER_CELLS),
        )?;
        let contours = Owned(rcAllocContourSet(), rcFreeContourSet);
        step(
            "contours",
            rcBuildContours(context.0, cells.0, settings.wall_error, 0, contours.0, 0),
        )?;
        let mesh = Owned(rcAllocPolyMesh(), rcFreePolyMesh);
        step("polygons", rcBuildPolyMesh(context.0, contours.0, CORNERS_PER_POLYGON, mesh.0))?;
        if (*mesh.0).npolys == 0 { Ok(None) } else { tile_data(&*mesh.0, tile).map(Some) }
    }
}

/// # Safety
/// `context` must be alive.
unsafe fn compact_cells(
    context: *mut rcContext,
    raster: &Raster,
    settings: &Settings,
    tile: [i32; 2],
) -> Outcome<Owned<rcCompactHeightfield>> {
    let first = [0, 1].map(|axis| tile[axis] * settings.tile_size[axis] - settings.border);
    let [columns, rows] = settings.tile_size.map(|size| size + 2 * settings.border);
    let (min, max) =
        (raster.corner(first, 0.0), raster.corner([first[0] + columns, first[1] + rows], 1.0));
    // SAFETY: spans are added only within the size that the field was made with.
    unsafe {
        let field = Owned(rcAllocHeightfield(), rcFreeHeightField);
        step(
            "field",
            rcCreateHeightfield(
                context,
                field.0,
                columns,
                rows,
                min.as_ptr(),
                max.as_ptr(),
                raster.cell as f32,
                CELL_HEIGHT,
            ),
        )?;
        for row in 0..rows {
            let areas = (0..columns).map(|it| (it, raster.area(first[0] + it, first[1] + row)));
            for (column, area) in areas.filter(|it| it.1 != 0) {
                step("spans", rcAddSpan(context, field.0, column, row, 0, 1, area, 1))?;
            }
        }
        let cells = Owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        step(
            "cells",
            rcBuildCompactHeightfield(context, AGENT_HEIGHT_IN_CELLS, 1, field.0, cells.0),
        )?;
        Ok(cells)
    }
}

/// The floor is flat, so it needs no detail mesh.
fn tile_data(mesh: &rcPolyMesh, [column, row]: [i32; 2]) -> Outcome<(*mut u8, i32)> {
    let flags = vec![1; mesh.npolys as usize];
    let mut parameters = dtNavMeshCreateParams {
        verts: mesh.verts,
        vertCount: mesh.nverts,
        polys: mesh.polys,
        polyFlags: flags.as_ptr(),
        polyAreas: mesh.areas,
        polyCount: mesh.npolys,
        nvp: mesh.nvp,
        tileX: column,
        tileY: row,
        bmin: mesh.bmin,
        bmax: mesh.bmax,
        walkableHeight: AGENT_HEIGHT_IN_CELLS as f32 * CELL_HEIGHT,
        walkableClimb: CELL_HEIGHT,
        cs: mesh.cs,
        ch: mesh.ch,
        buildBvTree: true,
        // SAFETY: the rest are counts and pointers, for which zero means "none".
        ..unsafe { std::mem::zeroed() }
    };
    let (mut data, mut size) = (std::ptr::null_mut(), 0);
    // SAFETY: the parameters point into `mesh` and `flags`, which are still alive.
    step("tile", unsafe { dtCreateNavMeshData(&mut parameters, &mut data, &mut size) })?;
    Ok((data, size))
}
