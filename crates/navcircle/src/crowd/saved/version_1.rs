//! The reader of version 1, which was an image of the structs of the first release.
//!
//! This is frozen: it names the old layout itself, and leans on no type that may change.

use super::Contents;
use super::record::{Record, Stop, Told};
use crate::crowd::bodies::Train;
use crate::crowd::state::Task;
use crate::saved::Saved;
use crate::{CrowdOptions, MemberId, MemberOptions, Point};

type Bytes<'a, 'b> = &'a mut &'b [u8];

pub(super) fn load(mut content: &[u8]) -> Option<Contents> {
    let bytes = &mut content;
    let (neighbors, horizon) = (read(bytes)?, read(bytes)?);
    let options = CrowdOptions { neighbors, horizon, ..CrowdOptions::default() };
    // The directory and the regions have the same layout in version 2, where it is frozen too.
    let (directory, records, regions) = (read(bytes)?, list(bytes, member)?, read(bytes)?);
    // The map's revision, then the clock and the count of steps.
    skip_optional(bytes, 8)?;
    skip(bytes, 16)?;
    bytes.is_empty().then_some(Contents { options, regions, directory, records, orders: 0 })
}

fn member(bytes: Bytes) -> Option<Record> {
    let (id, options) = (id(bytes)?, options(bytes)?);
    let [position, velocity, facing] = read(bytes)?;
    // Its sight.
    skip(bytes, 8)?;
    let mut order = errand(bytes)?;
    // Its request.
    skip(bytes, 1)?;
    let waypoints = list(bytes, waypoint)?.into_iter().enumerate();
    let given = waypoints
        .filter(|(at, (_, is_given))| order.task == Task::Follow && (*is_given || *at == 0));
    order.path = given.map(|(_, (stop, _))| stop).collect();
    // The rest of its route, its progress, and its manner: motion, a claim, flags, a trade, timers.
    skip(bytes, 40 + 48 + 48)?;
    skip_optional(bytes, 16)?;
    skip(bytes, 12)?;
    skip_optional(bytes, 28)?;
    // Then its pace in the regions.
    skip(bytes, 25 + 32)?;
    let train = if read(bytes)? { Some(Box::new(train(bytes)?)) } else { None };
    // The walls that it remembered.
    skip(bytes, 89)?;
    Some(Record { id, options, position, velocity, facing, train, order })
}

fn id(bytes: Bytes) -> Option<MemberId> {
    read(bytes).map(MemberId::from_bits)
}

fn options(bytes: Bytes) -> Option<MemberOptions> {
    let mut it = MemberOptions::new(read(bytes)?, read(bytes)?);
    (it.acceleration, it.turn_rate, it.priority) = (read(bytes)?, read(bytes)?, read(bytes)?);
    (it.keys, it.groups, it.avoids) = (read(bytes)?, read(bytes)?, read(bytes)?);
    (it.links, it.heading, it.own_physics) = (read(bytes)?, read(bytes)?, read(bytes)?);
    Some(it)
}

fn errand(bytes: Bytes) -> Option<Told> {
    let tasks = [Task::Stay, Task::Reach, Task::Pursue, Task::Follow, Task::Steer];
    let (task, target) = (*tasks.get(usize::from(read::<u8>(bytes)?))?, read(bytes)?);
    let quarry = if read(bytes)? { Some(id(bytes)?) } else { None };
    let [_quarrys_radius, distance]: [f64; 2] = read(bytes)?;
    // Where it had planned for, and to.
    skip(bytes, 32)?;
    let (shortfall, stage): (Option<u8>, u8) = (read(bytes)?, read(bytes)?);
    // Its part in a gathering.
    skip(bytes, 10)?;
    // The stages were going, returning, arrived and gathered.
    let is_done = shortfall.is_none() && stage >= 2;
    Some(Told { task, target, quarry, distance, needs_sight: true, is_done, ..Told::default() })
}

/// With whether the game gave it.
fn waypoint(bytes: Bytes) -> Option<(Stop, bool)> {
    let at = read(bytes)?;
    skip(bytes, 24)?;
    Some((Stop { at, landing: read(bytes)? }, read(bytes)?))
}

fn train(bytes: Bytes) -> Option<Train> {
    let (rail, [mut head_at, _speed]): (Vec<Point>, [f64; 2]) = (read(bytes)?, read(bytes)?);
    let joints: Vec<Point> = read(bytes)?;
    // Whom it waited for, three timers and a flag.
    skip_optional(bytes, 4)?;
    skip(bytes, 25)?;
    let behind = rail.windows(2).take_while(|ends| {
        head_at -= ends[0].distance(ends[1]);
        head_at > 0.0
    });
    let mut trail = rail.get(..=behind.count())?.to_vec();
    trail.push(*joints.first()?);
    trail.iter().all(|point| point.is_valid()).then(|| Train::resume(trail, joints))
}

fn read<T: Saved>(bytes: Bytes) -> Option<T> {
    T::load(bytes)
}

fn list<T>(bytes: Bytes, item: fn(Bytes) -> Option<T>) -> Option<Vec<T>> {
    (0..read::<u64>(bytes)?).map(|_| item(bytes)).collect()
}

fn skip(bytes: Bytes, count: usize) -> Option<()> {
    bytes.split_off(..count).map(drop)
}

fn skip_optional(bytes: Bytes, count: usize) -> Option<()> {
    if read(bytes)? { skip(bytes, count) } else { Some(()) }
}
