//! Jumps that come and go on a baked map.

use super::history::Subject;
use super::{Change, NavMap};
use crate::limits::MAX_JUMPS;
use crate::saved::Saved;
use crate::{Bounds, Error, Jump};

impl NavMap {
    /// The level's jumps in its order, and then those that were added.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// Adds a jump, and returns its index in [`jumps`](Self::jumps). The map stays fresh.
    ///
    /// # Errors
    ///
    /// If the jump is not valid, or the map has [`MAX_JUMPS`] already.
    pub fn add_jump(&mut self, jump: Jump) -> Result<usize, Error> {
        jump.check("the jump")?;
        if self.jumps.len() == MAX_JUMPS {
            return Err(Error::TooLarge { what: "jumps", limit: MAX_JUMPS });
        }
        self.jumps.push(jump);
        self.record_jump(self.jumps.len() - 1, true);
        Ok(self.jumps.len() - 1)
    }

    /// Takes a jump away. Those after it move up by one, as in a `Vec`.
    ///
    /// # Errors
    ///
    /// If there is no such jump.
    pub fn remove_jump(&mut self, jump: usize) -> Result<Jump, Error> {
        Error::unless_among(jump, self.jumps.len(), "jump")?;
        self.record_jump(jump, false);
        Ok(self.jumps.remove(jump))
    }

    fn record_jump(&mut self, index: usize, opens: bool) {
        let (jump, mut given) = (self.jumps[index], vec![u8::from(opens)]);
        index.save(&mut given);
        jump.save(&mut given);
        let change = Change { bounds: Bounds::around([jump.from, jump.to]), opens };
        self.record(&given, [(Subject::Other, change)], |_| false);
    }
}
