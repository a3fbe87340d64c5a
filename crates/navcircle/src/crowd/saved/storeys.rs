//! The storeys of all that members hold. A crowd on a flat map saves none.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Member;
use crate::crowd::bodies::TrainStoreys;
use crate::crowd::state::Roster;
use crate::geometry::Storey;
use crate::limits::MAX_STOREYS;
use crate::saved::saved_fields;

pub(super) struct Storeys {
    own: Storey,
    target: Option<Storey>,
    end: Option<Storey>,
    landing: Option<Storey>,
    waypoints: Vec<Option<Storey>>,
    gates: Vec<Option<Storey>>,
    train: Option<TrainStoreys>,
}

saved_fields!(Storeys { own, target, end, landing, waypoints, gates, train });

impl Storeys {
    pub fn of(member: &Member) -> Self {
        let gates = member.route.march.iter().flat_map(|march| &march.course.gates);
        Self {
            own: member.storey,
            target: member.errand.storey,
            end: member.errand.end_storey,
            landing: member.crossing.and_then(|crossing| crossing.storey),
            waypoints: member.route.waypoints.iter().map(|waypoint| waypoint.storey).collect(),
            gates: gates.map(|gate| gate.storey).collect(),
            train: member.train.as_deref().map(TrainStoreys::of),
        }
    }

    /// None if they make no sense.
    pub fn restore(all: Vec<Self>, roster: &mut Roster) -> Option<()> {
        // Those who shared a course go on sharing one. The old ones stay, to keep their addresses.
        let mut courses = BTreeMap::new();
        (all.len() == roster.members.len()).then_some(())?;
        all.into_iter().enumerate().try_for_each(|(index, saved)| {
            roster.edit(index, |member| {
                let Self { own, target, end, landing, waypoints, gates, train } = saved;
                (member.storey, member.errand.storey, member.errand.end_storey) =
                    (own, target, end);

                member.crossing.iter_mut().for_each(|crossing| crossing.storey = landing);
                if waypoints.len() == member.route.waypoints.len() {
                    member
                        .route
                        .waypoints
                        .iter_mut()
                        .zip(waypoints)
                        .for_each(|(it, on)| it.storey = on);
                }
                if let Some(march) = &mut member.route.march {
                    let (_, course) =
                        courses.entry(Arc::as_ptr(&march.course)).or_insert_with(|| {
                            let mut course = (*march.course).clone();
                            course
                                .gates
                                .iter_mut()
                                .zip(gates)
                                .for_each(|(gate, on)| gate.storey = on);
                            (Arc::clone(&march.course), Arc::new(course))
                        });
                    march.course = Arc::clone(course);
                }
                member
                    .train
                    .as_deref_mut()
                    .zip(train)
                    .map_or(Some(()), |(it, saved)| saved.restore(it))?;
                (usize::from(own) < MAX_STOREYS).then_some(())
            })
        })
    }
}
