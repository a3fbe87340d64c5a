//! Serving the discs' requests for routes, as far as a step's budget goes.

use super::company::Company;
use super::finder::{Finder, Ground};
use super::routes::{plan_detour, plan_to_place};
use crate::crowd::state::{Request, Roster, Task};
use crate::crowd::tuning::{BUDGET, BUDGET_EACH, BUDGET_SHARES, DELAYED};
use crate::random::Random;
use crate::{CrowdOptions, Member};

/// What is left to spend on each kind of request. A search is never cut short, so this may be a
/// debt, which the next steps pay off.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    pub credit: [f64; 4],
}

impl Budget {
    /// The units of one step.
    pub fn allowance(options: &CrowdOptions, members: usize) -> f64 {
        options.planning * (BUDGET + BUDGET_EACH * members as f64)
    }

    pub fn top_up(&mut self, allowance: f64) {
        for (credit, share) in self.credit.iter_mut().zip(BUDGET_SHARES) {
            *credit = credit.min(0.0) + share * allowance;
        }
    }

    /// Gives up the next step's share, for other work that has taken its time.
    pub fn forgo(&mut self, allowance: f64) {
        for (credit, share) in self.credit.iter_mut().zip(BUDGET_SHARES).skip(1) {
            *credit = credit.min(-share * allowance);
        }
    }

    /// The credit that the member's request is paid from, if that is for a disc's route.
    fn credit_for(&mut self, member: &Member) -> Option<&mut f64> {
        let [short, routes, refreshes, jams] = &mut self.credit;
        match member.request {
            _ if member.train.is_some() => None,
            Request::Detour => Some(short),
            Request::Route if member.errand.is_closing => Some(short),
            Request::Route => Some(routes),
            Request::Due if member.progress.delay >= DELAYED => Some(jams),
            Request::Due => Some(refreshes),
            Request::None | Request::Refresh | Request::Jump => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Planner {
    finder: Finder,
    company: Company,
}

impl Planner {
    /// Serves some of the `askers`. Each `step` begins somewhere else, so that nobody waits for ever.
    pub fn serve(
        &mut self,
        ground: Ground,
        roster: &mut Roster,
        askers: &[u32],
        budget: &mut Budget,
        step: u64,
    ) {
        self.finder.warm_up();
        let first = Random::new(step).bits().checked_rem(askers.len() as u64).unwrap_or(0);
        let (last, first) = askers.split_at(first as usize);
        // Each kind may overdraw, but not all of them in one step.
        let mut left: f64 = budget.credit.iter().map(|credit| credit.max(0.0)).sum();
        for index in first.iter().chain(last).map(|&index| index as usize) {
            let credit = budget.credit_for(&roster.members[index]);
            let Some(credit) = credit.filter(|credit| **credit > 0.0) else { continue };
            self.plan(ground, roster, index, *credit);
            let spent = std::mem::take(&mut self.finder.spent);
            (*credit, left) = (*credit - spent, left - spent);
            if left <= 0.0 {
                break;
            }
        }
    }

    fn plan(&mut self, ground: Ground, roster: &mut Roster, index: usize, credit: f64) {
        let member = &roster.members[index];
        let errand = &member.errand;
        if member.request == Request::Detour || errand.task == Task::Follow {
            if roster.edit(index, |member| plan_detour(&mut self.finder, ground.map, member)) {
                return;
            }
        } else if errand.shortfall.is_some() && member.request == Request::Due {
            // The goal itself may have come within reach, so its place has to wait.
            return self.company.plan(&mut self.finder, ground, roster, index, credit);
        }
        if !plan_to_place(&mut self.finder, ground, roster, index) {
            self.company.plan(&mut self.finder, ground, roster, index, credit);
        }
    }
}

/// Lets the routes that have waited for this round fall due.
pub(crate) fn call_round(roster: &mut Roster, askers: &[u32]) {
    for &index in askers {
        roster.edit(index as usize, |member| {
            if member.request == Request::Refresh && member.train.is_none() {
                member.request = Request::Due;
            }
        });
    }
}
