//! A crowd on a map, for tests that give orders as they go.

use navcircle::{Crowd, Goal, Level, Member, MemberId, MemberOptions, MemberState, NavMap, Point};

use crate::judge::{Walls, whole_spines, worst_overlap};
use crate::stage::rooms;

pub struct Game {
    pub map: NavMap,
    pub crowd: Crowd,
}

pub const FRAME: f64 = 1.0 / 30.0;

pub fn person() -> MemberOptions {
    MemberOptions::new(0.5, 2.0)
}

pub fn field() -> Level {
    rooms(&[[-40.0, -30.0, 40.0, 30.0]])
}

pub fn long_body(links: &[f64]) -> MemberOptions {
    let mut options = person();
    options.links = links.to_vec();
    options
}

impl Game {
    pub fn on(level: &Level) -> Self {
        Self { map: NavMap::bake(level).unwrap(), crowd: Crowd::new() }
    }

    pub fn in_hall() -> Self {
        Self::on(&rooms(&[[-20.0, -10.0, 20.0, 10.0]]))
    }

    pub fn add(
        &mut self,
        at: impl Into<Point>,
        options: &MemberOptions,
        goal: impl Into<Goal>,
    ) -> MemberId {
        self.crowd.add(&self.map, at, options, goal).unwrap()
    }

    /// Adds people in ranks of four, going back from `x`.
    pub fn add_ranks(
        &mut self,
        count: u32,
        x: f64,
        goal: impl Into<Goal> + Clone,
    ) -> Vec<MemberId> {
        let place =
            |number: u32| [x - f64::from(number / 4) * 1.3, (f64::from(number % 4) - 1.5) * 1.3];
        (0..count).map(|number| self.add(place(number), &person(), goal.clone())).collect()
    }

    pub fn positions(&self, ids: &[MemberId]) -> Vec<Point> {
        ids.iter().map(|&id| self[id].position()).collect()
    }

    #[track_caller]
    pub fn assert_all_arrived(&self) {
        let late = self.crowd.members().find(|member| member.state() != MemberState::Arrived);
        assert!(late.is_none(), "{late:?}");
    }

    /// Plays for `seconds`, keeping everyone to the walls and showing each step to `watch`.
    pub fn watch(&mut self, seconds: f64, mut watch: impl FnMut(&mut Crowd)) {
        let walls = Walls::of(&self.map);
        for _ in 0..(seconds / FRAME).round() as u32 {
            self.crowd.step(&self.map, FRAME).unwrap();
            for member in self.crowd.members() {
                whole_spines(member).for_each(|spine| walls.assert_clear(&spine, member.radius()));
            }
            watch(&mut self.crowd);
        }
        Crowd::from_bytes(&self.crowd.to_bytes()).expect("whatever play leads to can be loaded");
    }

    /// Plays for `seconds`, in which nobody may overlap.
    pub fn run(&mut self, seconds: f64) {
        self.watch(seconds, |crowd| assert!(worst_overlap(crowd) < 0.041));
    }

    #[track_caller]
    pub fn assert_arrived(&self, id: MemberId, at: impl Into<Point>) {
        let member = &self[id];
        assert!(member.position().distance(at.into()) < 0.5 * member.radius(), "{member:?}");
        assert_eq!(member.state(), MemberState::Arrived);
    }
}

impl std::ops::Index<MemberId> for Game {
    type Output = Member;

    fn index(&self, id: MemberId) -> &Self::Output {
        self.crowd.member(id).unwrap()
    }
}
