//! Orders for many members at once, and the formations that they take.

use super::matching::pair_up;
use crate::crowd::state::{Ranks, Roster};
use crate::crowd::tuning::{DRESS_BEATS, DRESS_SECONDS, PITCH, SLOWEST_PACE};
use crate::{Error, Goal, Member, Point};

/// What many members are to do together. [`Crowd::order`](crate::Crowd::order) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// The goal of each.
    pub goal: Goal,
    /// How they stand, on the way and on arrival. Any but the default needs a [`Goal::Point`].
    pub formation: Formation,
    /// The direction in which they face on arrival. By default a formation faces the way from
    /// where it stands now to its goal.
    pub facing: Option<Point>,
    /// Whether they go at the pace of the slowest, and wait for those who fall behind their rank.
    pub together: bool,
}

/// How the members of an [`Order`] stand. Where walls leave less room they close up, and one whose
/// place is in or behind a wall takes a free one near the goal.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Formation {
    /// As they come.
    #[default]
    Loose,
    /// As they stand now, with their middle on the goal.
    Keep,
    /// Side by side.
    Line,
    /// In about as many ranks as files.
    Box,
    /// The first member on the first of these places, and so on. Each is measured from the goal:
    /// x is the way they face, and y a quarter turn from that, as the map's y is from its x.
    Places(Vec<Point>),
}

impl Order {
    /// A loose order, in which each goes at its own speed.
    pub fn new(goal: impl Into<Goal>) -> Self {
        Self { goal: goal.into(), formation: Formation::Loose, facing: None, together: false }
    }

    /// An order to march to a point in formation, together.
    pub fn in_formation(point: impl Into<crate::Place>, formation: Formation) -> Self {
        Self { formation, together: true, ..Self::new(point.into()) }
    }
}

/// Where the members of an order are to stand.
pub(crate) struct Layout {
    pub ranks: Ranks,
    pub facing: Option<Point>,
    /// One for each member, from the goal. None if they are loose.
    pub places: Vec<Point>,
}

pub(crate) fn lay_out(order: &Order, members: &[&Member]) -> Result<Layout, Error> {
    let facing =
        order.facing.map(|facing| facing.checked("facing").map(Point::unit)).transpose()?;
    if facing == Some(Point::ZERO) {
        return Err(Error::invalid("facing", "zero is not a direction"));
    }
    let goal = match *order.goal.plain() {
        _ if order.formation == Formation::Loose => {
            return Ok(Layout { ranks: Ranks::Loose, facing, places: Vec::new() });
        }
        Goal::Point(goal) => goal,
        _ => return Err(Error::invalid("formation", "only an order to a point can have one")),
    };
    let positions: Vec<Point> = members.iter().map(|member| member.position).collect();
    let middle = mean(&positions);
    let onward = Some((goal - middle).unit()).filter(|&way| way.length() > 0.5);
    let forward = facing.or(onward).unwrap_or(Point::new(1.0, 0.0));
    let turned = |place: Point| forward * place.x + forward.perp() * place.y;
    let in_files = |files: usize| {
        let pitch = PITCH * members.iter().map(|member| member.radius()).fold(0.0, f64::max);
        let mut places: Vec<Point> =
            ranks_of(members.len(), files).map(|place| turned(place * pitch)).collect();
        pair_up(&positions, &mut places);
        (Ranks::Open, places)
    };
    let (ranks, places) = match &order.formation {
        Formation::Loose | Formation::Keep => {
            (Ranks::Fixed, positions.iter().map(|&at| at - middle).collect())
        }
        Formation::Line => in_files(members.len()),
        Formation::Box => in_files((members.len() as f64).sqrt().ceil() as usize),
        Formation::Places(places) if places.len() < members.len() => {
            let cause =
                format!("{} places are too few for {} members", places.len(), members.len());
            return Err(Error::invalid("formation", cause));
        }
        Formation::Places(places) => {
            let checked = places.iter().map(|place| place.checked("formation").map(turned));
            (Ranks::Fixed, checked.collect::<Result<_, _>>()?)
        }
    };
    Ok(Layout { ranks, facing: Some(forward), places })
}

fn mean(points: &[Point]) -> Point {
    points.iter().fold(Point::ZERO, |sum, &point| sum + point) / points.len().max(1) as f64
}

/// Places one apart round zero, facing along x. The last rank may be short, and is centered.
fn ranks_of(count: usize, files: usize) -> impl Iterator<Item = Point> {
    (0..count).map(move |number| {
        let (rank, ranks) = (number / files, count.div_ceil(files));
        let beside = files.min(count - rank * files);
        Point::new(
            0.5 * (ranks - 1) as f64 - rank as f64,
            (number % files) as f64 - 0.5 * (beside - 1) as f64,
        )
    })
}

/// Slows those of one squad who are ahead of their rank. The others cannot hurry: some of them are
/// at their top speed already.
pub(super) fn dress_ranks(roster: &mut Roster, squad: impl Iterator<Item = usize> + Clone) {
    let to_go = |member: &Member| {
        let forward =
            member.route.march.as_ref().map_or(Point::ZERO, |march| march.ahead()[0].forward);
        member.progress.remaining + forward.dot(member.errand.place.unwrap_or_default())
    };
    let keeps_up = |member: &&Member| !member.progress.is_stuck(member.options.beat());
    let last = squad
        .clone()
        .map(|index| &roster.members[index])
        .filter(keeps_up)
        .map(to_go)
        .fold(0.0, f64::max);
    for index in squad {
        let member = &mut roster.members[index];
        let (lead, radius) = (last - to_go(member) - member.radius(), member.radius());
        let Some(squad) = &mut member.errand.squad else { continue };
        let Some(pace) = squad.pace else { continue };
        let seconds = (DRESS_BEATS * radius / pace).max(DRESS_SECONDS);
        // Waiting in a narrow place would hold up the very ones that it waits for.
        let is_squeezed = member
            .route
            .march
            .as_ref()
            .is_some_and(|march| march.ahead()[0].width() < 0.9 * march.course.width);
        squad.speed = if is_squeezed {
            pace
        } else {
            (pace - lead / seconds).clamp(SLOWEST_PACE * pace, pace)
        };
    }
}
