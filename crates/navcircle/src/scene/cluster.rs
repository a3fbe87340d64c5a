//! The baked walls and obstacles that have to be resolved together.

use std::collections::BTreeMap;

use super::{REACH, Scene, Source};
use crate::axis::{NONE, Walls};
use crate::geometry::Segment;
use crate::resolve::{Surroundings, passes_left_of};
use crate::{Bounds, Point};

pub(super) struct Cluster<'a> {
    scene: &'a Scene,
    walls: &'a Walls,
    pub members: BTreeMap<Source, Member>,
}

#[derive(Clone, Copy)]
pub(super) enum Member {
    Wall(Segment),
    Obstacle(Bounds),
}

impl Member {
    pub fn bounds(self) -> Bounds {
        match self {
            Self::Wall(wall) => wall.bounds().grown(REACH),
            Self::Obstacle(bounds) => bounds,
        }
    }

    /// Baked walls count only where they lie back to back: elsewhere they meet at their ends.
    fn touches(self, other: Self) -> bool {
        match (self, other) {
            (Self::Obstacle(a), Self::Obstacle(b)) => a.overlaps(&b),
            (Self::Wall(wall), Self::Obstacle(area)) | (Self::Obstacle(area), Self::Wall(wall)) => {
                let (span, half) = (wall.span(), area.size() * 0.5);
                let reach = span.x.abs() * half.y + span.y.abs() * half.x;
                wall.bounds().overlaps(&area) && wall.side(area.center()).abs() <= reach
            }
            (Self::Wall(a), Self::Wall(b)) => {
                let [from, to] = [b.from, b.to].map(|end| a.span().dot(end - a.from));
                let overlaps = from.max(to) > 0.0 && from.min(to) < a.span().length_squared();
                overlaps && a.side(b.from) == 0.0 && a.side(b.to) == 0.0
            }
        }
    }
}

impl<'a> Cluster<'a> {
    /// All that touches an obstacle within one of these bounds, all that touches that, and so on.
    pub fn around(
        scene: &'a Scene,
        walls: &'a Walls,
        areas: impl IntoIterator<Item = Bounds>,
    ) -> Self {
        let mut cluster = Self { scene, walls, members: BTreeMap::new() };
        let mut members = BTreeMap::new();
        let mut waiting: Vec<Member> = areas.into_iter().map(Member::Obstacle).collect();
        while let Some(member) = waiting.pop() {
            cluster.overlapping(member.bounds(), |source, other| {
                if member.touches(other) && members.insert(source, other).is_none() {
                    waiting.push(other);
                }
            });
        }
        cluster.members = members;
        cluster
    }

    /// The walls of the axis that come from its members.
    pub fn made(&self) -> Vec<u32> {
        let mut made = Vec::new();
        for (&source, member) in &self.members {
            self.walls.tree.overlapping(member.bounds(), |wall| {
                made.extend(
                    (Source::of(wall, self.walls.list[wall].source) == source).then_some(wall),
                );
            });
        }
        made.sort_unstable();
        made
    }

    /// Visits the baked walls and the obstacles, members or not.
    fn overlapping(&self, area: Bounds, mut visit: impl FnMut(Source, Member)) {
        self.walls.tree.overlapping(area, |id| {
            let wall = &self.walls.list[id];
            if wall.source == NONE {
                visit(Source::Intact(id), Member::Wall(wall.segment));
            }
        });
        self.scene.tree.overlapping(area, |stored| match Source::of(NONE, stored) {
            source @ Source::Hidden(slot) => visit(source, Member::Wall(self.scene.hidden[slot])),
            source => {
                let placed = self.scene.placed(stored / 2);
                placed
                    .into_iter()
                    .for_each(|placed| visit(source, Member::Obstacle(placed.bounds)));
            }
        });
    }

    fn count_other_walls(&self, area: Bounds, counts: impl Fn(Segment) -> bool) -> usize {
        let mut count = 0;
        self.overlapping(area, |source, member| {
            let is_counted = matches!(member, Member::Wall(wall) if counts(wall));
            count += usize::from(is_counted && !self.members.contains_key(&source));
        });
        count
    }
}

impl Surroundings for Cluster<'_> {
    fn touches(&self, point: Point) -> bool {
        self.count_other_walls(Bounds::around([point]), |wall| wall.side(point) == 0.0) > 0
    }

    fn odd_left_of(&self, point: Point) -> bool {
        let ray = Bounds::around([Point::new(f64::MIN, point.y), point]);
        self.count_other_walls(ray, |wall| passes_left_of(wall, point)) % 2 == 1
    }
}
