//! Each storey has borders of its own, and all share one list of kinds.

use std::sync::LazyLock;

use super::{KindSet, Terrain};
use crate::geometry::Storey;
use crate::saved::Saved;
use crate::{Error, Shape};

static BARE: LazyLock<Terrain> = LazyLock::new(Terrain::default);

impl Terrain {
    #[inline]
    pub fn on(&self, storey: usize) -> &Self {
        storey.checked_sub(1).map_or(self, |index| self.above.get(index).unwrap_or_else(|| &BARE))
    }

    /// As [`paint`](Self::paint).
    pub fn paint_on(
        &mut self,
        storey: Storey,
        name: &str,
        shape: &Shape,
        step: f64,
    ) -> Result<Option<KindSet>, Error> {
        let Some(index) = usize::from(storey).checked_sub(1) else {
            return self.paint(name, shape, step);
        };
        let mut own = Self { names: self.names.clone(), ..self.on(storey.into()).clone() };
        let touched = own.paint(name, shape, step)?;
        if touched.is_some() {
            self.paint(name, &Shape::default(), step)?;
            self.above.resize_with(self.above.len().max(index + 1), Self::default);
            self.above[index] = own;
        }
        Ok(touched)
    }

    pub fn is_painted_above(&self) -> bool {
        !self.above.is_empty()
    }

    pub fn save_above(&self, bytes: &mut Vec<u8>) {
        self.above.save(bytes);
    }

    pub fn load_above(&mut self, bytes: &mut &[u8]) -> Option<()> {
        self.above = Saved::load(bytes)?;
        self.above.iter().all(|it| self.names.starts_with(&it.names)).then_some(())
    }
}
