//! The layouts that both versions share. They are frozen: a new field goes in a new section.

use crate::frame::Frame;
use crate::resolve::Seam;
use crate::saved::{Saved, saved_fields};
use crate::{Agent, Circle, Door, Jump, Obstacle};

saved_fields!(Frame { origin, step });
saved_fields!(Seam { segment, storey, beyond });
saved_fields!(Circle { center, radius });
saved_fields!(Agent { radius, keys, jumps; costs });
saved_fields!(Door { obstacle, keys, open, name; storey });
saved_fields!(Jump { from, to, cost, two_way, max_radius, keys, tag; spans, storeys });

impl Saved for Obstacle {
    fn save(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Shape(shape) => [0u8.save(bytes), shape.save(bytes)],
            Self::Disc(disc) => [1u8.save(bytes), disc.save(bytes)],
            Self::Wall(points) => [2u8.save(bytes), points.save(bytes)],
            Self::SeeThrough(_) => [3u8.save(bytes), self.solid().save(bytes)],
        };
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let obstacle = match u8::load(bytes)? {
            0 => Self::Shape(Saved::load(bytes)?),
            1 => Self::Disc(Saved::load(bytes)?),
            2 => Self::Wall(Saved::load(bytes)?),
            3 if bytes.first() != Some(&3) => Self::see_through(Self::load(bytes)?),
            _ => return None,
        };
        obstacle.check("").is_ok().then_some(obstacle)
    }
}
