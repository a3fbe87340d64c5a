//! DetourCrowd, with the settings that Recast's own demo begins with.

use navcircle::Point;
use recastnavigation_sys::*;

use super::detour::build_mesh;
use super::raster::Raster;
use super::recast::{Owned, Settings};
use crate::Outcome;
use crate::armies::{FRAME, Mover, SPEED, Unit};
use crate::levels::Scene;

/// A crowd has one mesh. This one is for the smallest units, so the larger may overlap walls.
const CELL: f64 = 0.5;
const RADIUS_IN_CELLS: i32 = 2;

/// Anticipate turns, avoid obstacles, and optimise the path by sight and by topology.
const STEERING: u8 = 1 | 2 | 8 | 16;

struct DetourCrowd {
    crowd: Owned<dtCrowd>,
    _mesh: Owned<dtNavMesh>,
    count: i32,
}

pub fn crowd_of(scene: &Scene, units: &[Unit]) -> Outcome<Option<Box<dyn Mover>>> {
    let raster = Raster::new(scene, CELL);
    let tile_size = [raster.columns, raster.rows];
    let settings =
        Settings { radius_in_cells: RADIUS_IN_CELLS, wall_error: 1.3, tile_size, border: 0 };
    let (mesh, count) = (build_mesh(&raster, &settings)?.0, units.len() as i32);
    let largest = units.iter().map(|unit| unit.radius).fold(0.0, f64::max) as f32;
    let in_space = |point: Point| [point.x as f32, 0.2, point.y as f32];
    // SAFETY: the crowd is set up before it is used, is kept with its mesh, and is dropped first.
    // Each point is three floats.
    unsafe {
        let owned = Owned(dtAllocCrowd(), dtFreeCrowd);
        let crowd = &mut *owned.0;
        if !crowd.init(count, largest, mesh.0) {
            return Err("DetourCrowd could not start".into());
        }
        let avoidance = dtObstacleAvoidanceParams {
            velBias: 0.5,
            adaptiveDivs: 7,
            adaptiveRings: 3,
            adaptiveDepth: 3,
            ..*crowd.getObstacleAvoidanceParams(0)
        };
        crowd.setObstacleAvoidanceParams(0, &avoidance);
        for unit in units {
            let radius = unit.radius as f32;
            let parameters = dtCrowdAgentParams {
                radius,
                height: 2.0,
                // As quick off the mark as navcircle's members.
                maxAcceleration: (2.0 * SPEED * SPEED / unit.radius) as f32,
                maxSpeed: SPEED as f32,
                collisionQueryRange: 12.0 * radius,
                pathOptimizationRange: 30.0 * radius,
                updateFlags: STEERING,
                ..std::mem::zeroed()
            };
            let agent = crowd.addAgent(in_space(unit.from).as_ptr(), &parameters);
            let (mut polygon, mut goal) = (0, [0.0; 3]);
            let (reach, filter) =
                (crowd.m_agentPlacementHalfExtents.as_ptr(), crowd.m_filters.as_ptr());
            (*crowd.m_navquery).findNearestPoly(
                in_space(unit.to).as_ptr(),
                reach,
                filter,
                &mut polygon,
                goal.as_mut_ptr(),
            );
            if !crowd.requestMoveTarget(agent, polygon, goal.as_ptr()) {
                return Err("DetourCrowd refused a goal".into());
            }
        }
        Ok(Some(Box::new(DetourCrowd { crowd: owned, _mesh: mesh, count })))
    }
}

impl Mover for DetourCrowd {
    fn step(&mut self) {
        // SAFETY: the crowd is alive, and needs no record for debugging.
        unsafe { (*self.crowd.0).update(FRAME as f32, std::ptr::null_mut()) }
    }

    fn positions(&self) -> Vec<Point> {
        // SAFETY: each index is that of an agent that was added.
        let position = |agent| unsafe { (*(*self.crowd.0).getAgent(agent)).npos };
        (0..self.count).map(position).map(|[x, _, y]| Point::new(x.into(), y.into())).collect()
    }
}
