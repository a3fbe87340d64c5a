//! Members that keep away from something. Each is sent to a point, and then to another as need be.

use crate::crowd::state::{Errand, Roster};
use crate::crowd::tuning::{LEAST_RUN, RETHINK_FLIGHT, THREAT_MOVED};
use crate::geometry::Storey;
use crate::saved::{Saved, save_all, saved_fields};
use crate::{Goal, MemberId, NavMap, Place, Point, Shape};

#[derive(Clone, Debug, Default)]
pub(crate) struct Flights(Vec<Flight>);

#[derive(Clone, Debug)]
struct Flight {
    member: MemberId,
    /// The threat, as for a pursuit of it.
    target: Point,
    storey: Option<Storey>,
    quarry: Option<MemberId>,
    outline: Option<Box<Shape>>,
    distance: f64,
    /// The last choice of a place to run to.
    choice: Option<Choice>,
}

#[derive(Clone, Copy, Debug)]
struct Choice {
    clock: f64,
    threat: Point,
    revision: u64,
    /// Whether it found nowhere better to go.
    is_cornered: bool,
}

saved_fields!(Flight { member, target, quarry, outline, distance, choice; storey });
saved_fields!(Choice { clock, threat, revision, is_cornered });

impl Saved for Flights {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.0.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let flights = Vec::<Flight>::load(bytes)?;
        let is_sound = |it: &Flight| {
            let outline = it.outline.iter().flat_map(|shape| &shape.outer);
            it.distance >= 0.0 && outline.chain([&it.target]).all(|point| point.is_valid())
        };
        (flights.iter().all(is_sound) && flights.is_sorted_by(|a, b| a.member < b.member))
            .then_some(Self(flights))
    }
}

impl Flights {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn save_storeys(&self, bytes: &mut Vec<u8>) {
        save_all(self.0.iter().map(|flight| flight.storey), bytes);
    }

    pub fn load_storeys(&mut self, bytes: &mut &[u8]) -> Option<()> {
        self.0.iter_mut().zip(Vec::load(bytes)?).for_each(|(flight, on)| flight.storey = on);
        Some(())
    }

    /// Notes a member's goal, with the errand that was made of it. Returns the errand to begin, unless
    /// the member was fleeing and goes on doing so.
    pub fn note(&mut self, member: MemberId, goal: &Goal, errand: Errand) -> Option<Errand> {
        let place = self.0.binary_search_by_key(&member, |flight| flight.member);
        let Goal::Flee { .. } = goal.plain() else {
            place.into_iter().for_each(|index| drop(self.0.remove(index)));
            return Some(errand);
        };
        let Errand { target, storey, quarry, outline, distance, .. } = errand;
        let flight = Flight { member, target, storey, quarry, outline, distance, choice: None };
        match place {
            Ok(index) => self.0[index] = Flight { choice: self.0[index].choice, ..flight },
            Err(index) => self.0.insert(index, flight),
        }
        place.is_err().then(Errand::default)
    }

    /// Finds new places for up to `most` members, those first who have had theirs longest.
    pub fn review(&mut self, map: &NavMap, roster: &mut Roster, clock: f64, most: usize) {
        self.0.retain(|flight| roster.directory.index(flight.member).is_some());
        let mut due = Vec::new();
        for (number, flight) in self.0.iter_mut().enumerate() {
            if let Some((threat, run)) = flight.due(roster, clock, map.revision()) {
                due.push((flight.choice.map_or(-1.0, |choice| choice.clock), number, threat, run));
            }
        }
        crate::compact::sort_by(&mut due, |a, b| a.0.total_cmp(&b.0));
        for &(_, number, threat, run) in due.iter().take(most) {
            let flight = &mut self.0[number];
            let Some(index) = roster.directory.index(flight.member) else { continue };
            let member = &roster.members[index];
            let threats = [Place::new(threat, flight.storey)];
            let away = map.path_away(member.place(), &threats, run, member.options.agent());
            let away = away.ok().filter(|path| path.length() > member.radius());
            let (revision, is_cornered) = (map.revision(), away.is_none());
            flight.choice = Some(Choice { clock, threat, revision, is_cornered });
            if let Some(Ok(errand)) = away.map(|path| {
                Errand::new(&if map.is_flat() {
                    path.end().into()
                } else {
                    path.end_place().into()
                })
            }) {
                roster.edit(index, |member| member.begin(errand, None));
            }
        }
    }
}

impl Flight {
    /// Where the threat is and how far to run, if it is time to choose a place.
    fn due(&mut self, roster: &Roster, clock: f64, revision: u64) -> Option<(Point, f64)> {
        let member_of = |id: MemberId| Some(&roster.members[roster.directory.index(id)?]);
        let member = member_of(self.member)?;
        let mut range = self.distance + member.radius();
        if let Some(quarry) = self.quarry {
            let quarry = member_of(quarry)?;
            (self.target, range) = (quarry.position, range + quarry.radius());
            self.storey = Some(quarry.storey);
        }
        let threat = Errand::nearest_on(self.outline.as_deref(), self.target, member.position);
        let gap = threat.distance(member.position);
        let is_stale = |choice: Choice| {
            let is_ending = member.errand.is_resting()
                || member.progress.remaining < member.options.speed * RETHINK_FLIGHT;
            let has_changed =
                choice.revision != revision || choice.threat.distance(threat) > THREAT_MOVED * gap;
            clock >= choice.clock + RETHINK_FLIGHT
                && (has_changed || is_ending && !choice.is_cornered)
        };
        let is_due = gap < range && member.jump().is_none() && self.choice.is_none_or(is_stale);
        is_due.then(|| (threat, (range - gap).max(LEAST_RUN * range) + 2.0 * member.radius()))
    }
}
