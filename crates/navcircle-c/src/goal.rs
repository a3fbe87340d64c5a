//! What the members of a crowd are told to do.

use navcircle::{Formation, Goal, MemberId, Order, Pose, Target};

use crate::arguments::{optional, set, variant};
use crate::outcome::Outcome;
use crate::path::NavcPath;
use crate::shape::{NavcPlace, NavcPoint, NavcShape, area, points_of};

/// What a member is to do.
#[repr(i32)]
pub enum NavcGoalKind {
    /// Stand, and step aside for those who want to pass.
    Stay,
    /// Go to `place`. Those who are sent to the same one gather round it. A vehicle ends up facing
    /// along `direction`, unless that is zero.
    Go,
    /// Get within `distance` of the target, and surround it if there are many.
    InRange,
    /// Go to the start of `path`, and follow it.
    Path,
    /// Move at the velocity `direction`, as a player does, sliding along walls.
    Velocity,
    /// Stand, and give way to nobody.
    Hold,
    /// Run while the target is nearer than `distance`.
    Flee,
}

/// Which field of a goal holds its target.
#[repr(i32)]
pub enum NavcTargetKind {
    /// `place`, which may be inside an obstacle. Set the goal again whenever it moves.
    Place,
    /// `member`.
    Member,
    /// `shape`, such as a building's, on the storey of `place`.
    Shape,
}

/// What a member is to do. Its kind tells which fields count.
#[repr(C)]
pub struct NavcGoal {
    pub size: usize,
    /// A `NavcGoalKind`.
    pub kind: i32,
    /// A `NavcTargetKind`.
    pub target: i32,
    pub place: NavcPlace,
    pub direction: NavcPoint,
    pub member: u64,
    pub shape: NavcShape,
    pub path: *const NavcPath,
    /// From the member's rim to the target's.
    pub distance: f64,
    /// Whether it is in range even with a wall between.
    pub through_walls: bool,
}

/// How members stand, on the way and on arrival.
#[repr(i32)]
pub enum NavcFormation {
    /// As they come.
    Loose,
    /// As they stand now, with their middle on the goal.
    Keep,
    /// Side by side.
    Line,
    /// In about as many ranks as files.
    Box,
    /// On the order's `places`.
    Places,
}

/// How many members carry out one goal. Any formation but the first needs `NAVC_GOAL_KIND_GO`.
#[repr(C)]
pub struct NavcOrder {
    pub size: usize,
    /// A `NavcFormation`.
    pub formation: i32,
    /// One for each member, measured from the goal: x is the way they face.
    pub places: *const NavcPoint,
    pub place_count: usize,
    /// The way they face on arrival. By default, that from where they stand to the goal.
    pub facing: NavcPoint,
    /// Whether they go at the pace of the slowest, and wait for those who fall behind.
    pub together: bool,
}

impl NavcGoal {
    unsafe fn target(&self) -> Outcome<Target> {
        use NavcTargetKind::{Member, Place, Shape};
        Ok(match variant(self.target, [Place, Member, Shape], "goal.target")? {
            Place => Target::Point(self.place.checked()?.point),
            Member => Target::Member(MemberId::from_bits(self.member)),
            Shape => Target::Shape(area(Some(&self.shape))?),
        })
    }
}

pub unsafe fn goal_of(goal: *const NavcGoal) -> Outcome<Goal> {
    use NavcGoalKind::{Flee, Go, Hold, InRange, Path, Stay, Velocity};
    let goal = optional(goal, "goal")?;
    let (path, distance) = (goal.path.as_ref(), goal.distance);
    let place = goal.place.checked()?;
    // A member is wherever it is.
    let storey = place.storey.filter(|_| goal.target != NavcTargetKind::Member as i32);
    let there = |goal| storey.into_iter().fold(goal, Goal::on);
    Ok(match variant(goal.kind, [Stay, Go, InRange, Path, Velocity, Hold, Flee], "goal.kind")? {
        Stay => Goal::Stay,
        Go => match set(goal.direction) {
            Some(heading) => Pose::new(place, heading).into(),
            None => place.into(),
        },
        InRange => there(Goal::InRange {
            target: goal.target()?,
            distance,
            needs_sight: !goal.through_walls,
        }),
        Path => Goal::Path(read!(path).clone()),
        Velocity => Goal::Velocity(goal.direction.into()),
        Hold => Goal::Hold,
        Flee => there(Goal::Flee { threat: goal.target()?, distance }),
    })
}

pub unsafe fn order_of(goal: Goal, order: *const NavcOrder) -> Outcome<Order> {
    use NavcFormation::{Box, Keep, Line, Loose, Places};
    let (given, mut order) = (optional(order, "order")?, Order::new(goal));
    order.formation =
        match variant(given.formation, [Loose, Keep, Line, Box, Places], "order.formation")? {
            Loose => Formation::Loose,
            Keep => Formation::Keep,
            Line => Formation::Line,
            Box => Formation::Box,
            Places => Formation::Places(points_of(array!(given.places, given.place_count))),
        };
    (order.facing, order.together) = (set(given.facing).map(Into::into), given.together);
    Ok(order)
}
