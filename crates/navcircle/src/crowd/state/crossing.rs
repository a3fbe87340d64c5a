//! A member's passage over a jump.

use super::Member;
use crate::geometry::Storey;
use crate::saved::{saved_fields, saved_variants};
use crate::{NavMap, Place, Point};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    /// Its index in the map.
    jump: u32,
    pub exit: Point,
    pub storey: Option<Storey>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// The game has it in hand.
    Held,
    /// The game has ended it, and it lands as soon as there is room.
    Ended,
    /// The crowd has it in hand in this step.
    Passing,
    /// It had in the last step, which is told until the next one ends.
    Passed,
}

saved_fields!(Crossing { jump, exit, phase; storey });
saved_variants!(Phase { Held, Ended, Passing, Passed });

impl Crossing {
    pub fn landing(&self) -> Place {
        Place::new(self.exit, self.storey)
    }
}

impl Member {
    /// The index in [`NavMap::jumps`] of the jump that it is on, or took in the last step.
    pub fn jump(&self) -> Option<usize> {
        self.crossing.map(|crossing| crossing.jump as usize)
    }

    /// Notes that it stands at a jump between these points, unless it is on one already.
    pub(crate) fn board(&mut self, map: &NavMap, ends: [Place; 2]) {
        if !self.is_in_the_games_hands() {
            let phase = if self.options.manual_jumps { Phase::Held } else { Phase::Passing };
            let jump = map.jump_between(ends, self.options.agent());
            self.crossing = jump.map(|jump| Crossing {
                jump: jump as u32,
                exit: ends[1].point,
                storey: ends[1].short(),
                phase,
            });
        }
    }

    /// From boarding a jump with `manual_jumps` until it has landed, it stands still.
    #[inline]
    pub(crate) fn is_in_the_games_hands(&self) -> bool {
        self.crossing.is_some_and(|it| matches!(it.phase, Phase::Held | Phase::Ended))
    }

    pub(crate) fn may_land(&self) -> bool {
        self.crossing.is_none_or(|it| it.phase != Phase::Held)
    }

    /// Returns whether it was on a jump for the game to end.
    pub(crate) fn end_jump(&mut self) -> bool {
        let is_on = self.is_in_the_games_hands();
        self.crossing.iter_mut().filter(|_| is_on).for_each(|it| it.phase = Phase::Ended);
        is_on
    }

    /// The game that ended a jump has no need to hear of it again.
    pub(crate) fn leave_jump(&mut self) {
        self.crossing = self.crossing.filter(|it| it.phase == Phase::Passing);
    }

    /// At the end of each step.
    #[inline]
    pub(super) fn age_crossing(&mut self) {
        match &mut self.crossing {
            Some(Crossing { phase: phase @ Phase::Passing, .. }) => *phase = Phase::Passed,
            crossing @ Some(Crossing { phase: Phase::Passed, .. }) => *crossing = None,
            _ => {}
        }
    }
}
