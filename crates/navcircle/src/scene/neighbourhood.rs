//! The walls of the ground and the obstacles that an edit has to resolve.

use std::collections::{BTreeMap, BTreeSet};

use super::difference::{Key, key};
use super::{Placed, Scene};
use crate::axis::Walls;
use crate::geometry::{BoxTree, Segment, Storey};
use crate::resolve::{Role, Surroundings, passes_left_of, shadowed};
use crate::tolerance::{GRID_REACH, SNAP_REACH};
use crate::{Bounds, Point};

/// With each obstacle, it holds all the ground that this may cross, and with each side of a thin
/// wall, the other. So it resolves as the map would if there were no other obstacles.
pub(super) struct Neighbourhood<'a> {
    scene: &'a Scene,
    walls: &'a Walls,
    storey: Storey,
    ground: BTreeMap<Key, Segment>,
    slots: BTreeSet<u32>,
}

impl<'a> Neighbourhood<'a> {
    pub fn new(scene: &'a Scene, walls: &'a Walls, storey: Storey) -> Self {
        Self { scene, walls, storey, ground: BTreeMap::new(), slots: BTreeSet::new() }
    }

    pub fn len(&self) -> usize {
        self.ground.len() + self.slots.len()
    }

    pub fn ground(&self) -> Vec<Segment> {
        self.ground.values().copied().collect()
    }

    pub fn obstacles(&self) -> impl Iterator<Item = (u32, &'a Placed)> {
        self.slots.iter().filter_map(|&slot| Some((slot, self.scene.placed(slot)?)))
    }

    /// Takes in all that reaches into a rectangle.
    pub fn add_area(&mut self, area: Bounds) {
        self.add_ground(|bounds| bounds.overlaps(&area), |wall| wall.meets(&area));
        self.add_obstacles(
            |bounds| bounds.overlaps(&area),
            |edge| edge.meets(&area.grown(SNAP_REACH)),
        );
    }

    /// Takes in all that snapping could bring to meet a line.
    pub fn add_line(&mut self, line: Segment) {
        self.add_ground_by(line);
        self.add_obstacles(|bounds| line.meets(bounds), |edge| edge.gap(line) <= SNAP_REACH);
    }

    /// Takes in all that touches what it has.
    pub fn widen(&mut self) {
        let edges = self.obstacles().flat_map(|(_, placed)| placed.segments.iter().copied());
        let lines: Vec<Segment> = edges.chain(self.ground()).collect();
        lines.into_iter().for_each(|line| self.add_line(line));
    }

    /// A thin wall counts only if a piece of it `is_near`. A shape may also cover what is asked for.
    fn add_obstacles(
        &mut self,
        may_hold: impl Fn(&Bounds) -> bool,
        is_near: impl Fn(Segment) -> bool,
    ) {
        let Self { scene, storey, .. } = *self;
        scene.obstacle_tree.matching(may_hold, |slot| {
            let counts = |placed: &&Placed| {
                placed.storey == storey
                    && (placed.role != Role::Wall
                        || placed.segments.iter().any(|&edge| is_near(edge)))
            };
            if let Some(placed) =
                scene.placed(slot).filter(counts).filter(|_| self.slots.insert(slot))
            {
                placed.segments.iter().for_each(|&edge| self.add_ground_by(edge));
            }
        });
    }

    fn add_ground_by(&mut self, line: Segment) {
        let may_hold = |bounds: &Bounds| line.meets(&bounds.grown(SNAP_REACH));
        self.add_ground(may_hold, |wall| wall.gap(line) <= SNAP_REACH);
    }

    fn add_ground(
        &mut self,
        may_hold: impl Fn(&Bounds) -> bool,
        is_near: impl Fn(Segment) -> bool,
    ) {
        let mut waiting = Vec::new();
        self.scene.ground_matching(self.walls, self.storey, may_hold, |wall| {
            waiting.extend(is_near(wall).then_some(wall))
        });
        while let Some(wall) = waiting.pop() {
            if self.ground.insert(key(wall), wall).is_none() {
                self.scene.ground_within(self.walls, self.storey, wall.bounds(), |other| {
                    waiting.extend(are_back_to_back(wall, other).then_some(other));
                });
            }
        }
    }

    /// Follows a ray toward −x in longer and longer stretches. The first whose walls do not cancel
    /// out tells, by the way that they face.
    fn is_on_ground(&self, point: Point) -> bool {
        let (mut near, mut stretch) = (point, GRID_REACH / 1024.0);
        while near.x >= -GRID_REACH {
            let far = Point::new((near.x - stretch).max(-GRID_REACH - 1.0), near.y);
            let mut facing = 0;
            self.scene.ground_within(
                self.walls,
                self.storey,
                Bounds::around([far, near]),
                |wall| {
                    if passes_left_of(wall, near) && !passes_left_of(wall, far) {
                        facing += if wall.span().y < 0.0 { 1 } else { -1 };
                    }
                },
            );
            if facing != 0 {
                return facing > 0;
            }
            (near, stretch) = (far, stretch * 2.0);
        }
        false
    }
}

fn are_back_to_back(a: Segment, b: Segment) -> bool {
    let [from, to] = [b.from, b.to].map(|end| a.span().dot(end - a.from));
    to < from
        && from > 0.0
        && to < a.span().length_squared()
        && a.side(b.from) == 0.0
        && a.side(b.to) == 0.0
}

impl Surroundings for Neighbourhood<'_> {
    fn touches(&self, point: Point) -> bool {
        let mut touches = false;
        self.scene.ground_within(self.walls, self.storey, Bounds::around([point]), |wall| {
            touches |= wall.side(point) == 0.0 && !self.ground.contains_key(&key(wall));
        });
        touches
    }

    fn odd_left_of(&self, points: &[Point], tree: &BoxTree) -> Vec<bool> {
        let mut odd: Vec<bool> = points.iter().map(|&point| self.is_on_ground(point)).collect();
        for &own in self.ground.values() {
            shadowed(own, f64::INFINITY, points, tree, |index| odd[index] ^= true);
        }
        odd
    }
}
