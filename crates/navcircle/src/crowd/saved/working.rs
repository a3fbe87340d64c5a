//! All else that members hold, with which a loaded crowd goes on bit for bit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sound::{are_modest, is_sound};
use crate::crowd::planning::Budget;
use crate::crowd::state::{
    Claim, Course, Errand, Gate, Manner, March, Progress, Request, Route, Stage, Standing, Trade,
    Waypoint,
};
use crate::saved::{Saved, save_all, saved_fields, saved_variants};
use crate::{Crowd, Member, MemberState, NoPath};

saved_fields!(Errand {
    task,
    target,
    quarry,
    target_radius,
    outline,
    distance,
    needs_sight,
    squad,
    seen_at,
    target_velocity,
    planned_for,
    end,
    shortfall,
    place,
    is_closing,
    refusals,
    spot,
    stage,
    returns, is_away; storey, end_storey });
saved_fields!(Progress {
    remaining,
    is_current,
    behind,
    stalled,
    to_recover,
    delay,
    anchor,
    still
});
saved_fields!(Manner {
    intent,
    course,
    hindrance,
    insistence,
    borrowed,
    cornered,
    level,
    confined,
    overlaps,
    trade,
    place_in_queue,
    side,
    wary,
    out_of_queue
});
saved_fields!(Claim { priority, level, standing, nearness, owner, hops });
saved_fields!(Trade { partner, direction, left });
saved_fields!(Waypoint { at, after, outward, landing, kept; storey });
saved_fields!(Course { gates, width });
saved_fields!(Gate { at, forward, after, edges; storey });
saved_fields!(Budget { credit });
saved_variants!(Stage { Going, Returning, Arrived, Gathered });
saved_variants!(Standing { Resting, Returning, Going, Confined, Firm });
saved_variants!(Request { None, Refresh, Due, Detour, Jump, Route });

macro_rules! save_each {
    ($bytes:ident: $($value:expr),*) => {{ $($value.save($bytes);)* }};
}

macro_rules! load_each {
    ($bytes:ident: $($place:expr),*) => {{ $($place = Saved::load($bytes)?;)* }};
}

pub(super) fn save(crowd: &Crowd, bytes: &mut Vec<u8>) {
    save_each!(bytes: crowd.revision, crowd.clock, crowd.steps, crowd.budget);
    let mut numbers = BTreeMap::new();
    for member in &crowd.roster.members {
        // Naming every field makes a new one fail to compile until it is saved, here or in a record.
        let Member {
            id: _,
            options: _,
            position: _,
            storey: _,
            velocity: _,
            facing: _,
            train: _,
            crossing: _,
            sight,
            errand,
            party,
            request,
            route,
            progress,
            manner,
            pace,
            walls,
            reported,
            has_changed,
        } = member;
        let Route { waypoints, march, barrier, aim, after, look_in, veer } = route;
        save_each!(bytes: sight, errand, party, request, progress, manner, pace, walls, reported, has_changed);
        save_all(barrier.as_deref().unwrap_or_default().iter().copied(), bytes);
        save_each!(bytes: waypoints, aim, after, look_in, veer, march.is_some());
        // A course is saved once, with the first who marches along it.
        if let Some(March { course, next, lane }) = march {
            let count = numbers.len();
            let number = *numbers.entry(Arc::as_ptr(course)).or_insert(count);
            save_each!(bytes: next, lane, number);
            if number == count {
                course.save(bytes);
            }
        }
    }
}

pub(super) fn load(crowd: &mut Crowd, bytes: &mut &[u8]) -> Option<()> {
    load_each!(bytes: crowd.revision, crowd.clock, crowd.steps, crowd.budget);
    let mut courses: Vec<Arc<Course>> = Vec::new();
    for (it, presence) in crowd.roster.members.iter_mut().zip(&mut crowd.roster.presences) {
        load_each!(bytes: it.sight, it.errand, it.party, it.request, it.progress, it.manner);
        load_each!(bytes: it.pace, it.walls, it.reported, it.has_changed);
        let route = &mut it.route;
        route.barrier = Some(Vec::load(bytes)?).filter(|lines| !lines.is_empty()).map(Arc::from);
        load_each!(bytes: route.waypoints, route.aim, route.after, route.look_in, route.veer);
        if bool::load(bytes)? {
            let (next, lane, number) =
                (usize::load(bytes)?, f64::load(bytes)?, usize::load(bytes)?);
            if number == courses.len() {
                courses.push(Arc::new(Course::load(bytes)?));
            }
            route.march = Some(March { course: Arc::clone(courses.get(number)?), next, lane });
        }
        *presence = is_sound(it).then(|| it.presence())?;
    }
    are_modest([crowd.clock]).then_some(())
}

impl Saved for MemberState {
    fn save(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Moving => bytes.push(0),
            Self::Arrived => bytes.push(1),
            Self::Stuck => bytes.push(2),
            Self::NoPath(reason) => save_each!(bytes: 3u8, reason),
        }
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        match u8::load(bytes)? {
            3 => NoPath::load(bytes).map(Self::NoPath),
            kind => [Self::Moving, Self::Arrived, Self::Stuck].get(usize::from(kind)).copied(),
        }
    }
}
