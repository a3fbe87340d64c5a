//! Terrain as saved data: the grain, the names, and the borders.

use super::border::{Border, by_ends};
use super::{GROUND, Terrain};
use crate::geometry::Segment;
use crate::limits::MAX_KINDS;
use crate::saved::Saved;

impl Saved for Border {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.line.save(bytes);
        self.kinds.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let line =
            Segment::load(bytes).filter(|line| line.from.is_valid() && line.to.is_valid())?;
        Some(Self::new(line, Saved::load(bytes)?)).filter(|border| border.length > 0.0)
    }
}

impl Saved for Terrain {
    fn save(&self, bytes: &mut Vec<u8>) {
        let mut borders: Vec<Border> = self.borders.iter().map(|(_, border)| *border).collect();
        crate::compact::sort_by(&mut borders, |a, b| by_ends(a.line, b.line));
        self.grain.save(bytes);
        self.names.to_vec().save(bytes);
        borders.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let (grain, names) = (f64::load(bytes)?, Vec::<String>::load(bytes)?);
        let borders = Vec::<Border>::load(bytes)?;
        let is_known = |border: &Border| border.kinds.iter().all(|&it| names.len() > it.into());
        let is_sound = grain >= 0.0
            && (GROUND.into()..MAX_KINDS).contains(&names.len().checked_sub(1)?)
            && borders.iter().all(is_known);
        is_sound.then(|| Self::new(names.into(), borders, grain))
    }
}
