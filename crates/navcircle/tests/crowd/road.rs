//! The rules that bodies are held to in every step, and the bodies that tests use.

use std::f64::consts::PI;

use navcircle::{Member, MemberId, MemberOptions, Point};

use crate::game::{FRAME, Game};
use crate::judge::{Walls, gap, spines, worst_overlap};

pub fn jointed(half_width: f64, speed: f64, links: &[f64]) -> MemberOptions {
    let mut options = MemberOptions::new(half_width, speed);
    options.links = links.to_vec();
    options
}

pub fn vehicle(half_width: f64, turning_radius: f64, links: &[f64]) -> MemberOptions {
    let mut options = jointed(half_width, 3.0, links);
    (options.turning_radius, options.reverse_cost) = (Some(turning_radius), Some(1.5));
    options
}

pub fn facing(mut options: MemberOptions, heading: [f64; 2]) -> MemberOptions {
    options.heading = Some(heading.into());
    options
}

impl Game {
    /// Plays under the rules until `is_done` or for `seconds`, and returns how long that took.
    pub fn drive_until(
        &mut self,
        seconds: f64,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Option<f64> {
        let walls = Walls::of(&self.map);
        for frame in 1..=(seconds / FRAME).round() as u32 {
            let before: Vec<_> =
                self.crowd.members().map(|it| (it.joints().to_vec(), it.heading())).collect();
            self.crowd.step(&self.map, FRAME).unwrap();
            for (member, (joints, heading)) in
                self.crowd.members().zip(before).filter(|(it, was)| it.joints() != was.0)
            {
                walls.assert_clear(member.joints(), member.radius());
                assert_smooth(member, &joints, heading);
            }
            let overlap = worst_overlap(&self.crowd);
            assert!(overlap < 0.041, "an overlap of {overlap} in frame {frame}");
            if is_done(self) {
                return Some(f64::from(frame) * FRAME);
            }
        }
        None
    }

    pub fn drive(&mut self, seconds: f64) {
        self.drive_until(seconds, |_| false);
    }

    /// Plays until each is at its point, which must be within `seconds`.
    #[track_caller]
    pub fn assert_all_get_there(&mut self, trips: &[(MemberId, [f64; 2])], seconds: f64) -> f64 {
        let is_there = |game: &Self, &(id, to): &(MemberId, [f64; 2])| {
            game[id].position().distance(to.into()) < 0.1
        };
        let took = self.drive_until(seconds, |game| trips.iter().all(|trip| is_there(game, trip)));
        let late = trips
            .iter()
            .filter(|trip| !is_there(self, trip))
            .map(|it| (self[it.0].state(), self[it.0].joints()));
        took.unwrap_or_else(|| panic!("late: {:.1?}", late.collect::<Vec<_>>()))
    }
}

fn assert_smooth(member: &Member, before: &[Point], faced: Point) {
    let (options, joints) = (member.options(), member.joints());
    for (index, (old, new)) in before.iter().zip(joints).enumerate() {
        let strides = old.distance(*new) / (options.speed * FRAME);
        assert!(strides <= 1.11, "joint {index} of {:?} moves {strides} strides", member.id());
    }
    let links: Vec<_> = spines(joints).collect();
    for (index, (link, length)) in links.iter().zip(&options.links).enumerate() {
        assert!((link[0].distance(link[1]) - length).abs() < 1e-6, "link {index} is stretched");
        let mut between = 0.0;
        for (other, length) in links.iter().zip(&options.links).skip(index + 1) {
            assert!(
                between <= PI * options.radius || gap(*link, *other) > options.radius,
                "{:?} runs into itself",
                member.id()
            );
            between += length;
        }
    }
    for hinge in joints.windows(3).filter(|hinge| hinge[0] != hinge[1]) {
        let cosine = (hinge[0] - hinge[1]).unit().dot((hinge[1] - hinge[2]).unit());
        assert!(
            options.hinge_limit.is_none_or(|limit| cosine >= Point::from_angle(limit).x),
            "a hinge is overbent"
        );
    }
    if let Some(turning_radius) = options.turning_radius {
        let axle = usize::from(joints.len() > 1);
        let moved = joints[axle] - before[axle];
        assert!(
            faced.distance(member.heading()) <= 1.01 * moved.length() / turning_radius + 1e-3,
            "it turns too tightly"
        );
        assert!(
            moved.cross((faced + member.heading()).unit()).abs() <= 0.02 * moved.length() + 1e-9,
            "it slides"
        );
    }
}
