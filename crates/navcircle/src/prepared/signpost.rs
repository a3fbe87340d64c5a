//! Lower bounds for the walks between many points, from the hub labels.

use super::Atlas;
use crate::Point;
use crate::axis::Spot;
use crate::geometry::{Segment, Storey};
use crate::search::{Beam, Space, untolled};

/// What a point's walks to the hubs cost: its tangents' labels, merged into one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Signpost {
    at: Point,
    storey: Storey,
    hubs: Vec<(u32, f32)>,
}

/// The memory to make and compare signposts in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surveyor {
    stack: Vec<Beam>,
    /// By hub. All infinite between calls.
    through: Vec<f32>,
}

impl Signpost {
    pub fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.hubs)
    }
}

impl Surveyor {
    pub fn put_up(&mut self, atlas: &Atlas, spot: &Spot, post: &mut Signpost) {
        let Self { stack, through } = self.fit(atlas);
        (post.at, post.storey) = (spot.point, spot.storey);
        post.hubs.clear();
        let space = Space { axis: &atlas.axis, radius: atlas.regions.radius, toward: None };
        space.scan_from(spot, stack, |touch| {
            let end = atlas.arcs.end_of(&touch);
            for entry in atlas.labels.of(&end).1 {
                let least = &mut through[entry.hub as usize];
                if *least == f32::INFINITY {
                    post.hubs.push((entry.hub, 0.0));
                }
                *least = least.min((end.cost + entry.cost) as f32);
            }
        });
        for (hub, cost) in &mut post.hubs {
            *cost = std::mem::replace(&mut through[*hub as usize], f32::INFINITY);
        }
    }

    /// Tells, for each of `others`, a length in steps that the walk to it is just longer than.
    pub fn measure<'a>(
        &mut self,
        atlas: &Atlas,
        from: &Signpost,
        others: impl Iterator<Item = &'a Signpost>,
        mut tell: impl FnMut(f64),
    ) {
        let (through, radius) = (&mut self.fit(atlas).through, atlas.regions.radius);
        from.hubs.iter().for_each(|&(hub, cost)| through[hub as usize ^ 1] = cost);
        for to in others {
            let straight = Segment::new(from.at, to.at);
            let length = if atlas.axis.walls.leads(straight, [from.storey, to.storey], radius) {
                straight.span().length()
            } else {
                let costs = to.hubs.iter().map(|&(hub, cost)| through[hub as usize] + cost);
                costs
                    .fold(f32::INFINITY, |least, cost| if cost < least { cost } else { least })
                    .into()
            };
            // Should the labels miss a way, the straight line is still a bound.
            let length = if length.is_finite() { length } else { straight.span().length() };
            tell(untolled(length, radius));
        }
        from.hubs.iter().for_each(|&(hub, _)| through[hub as usize ^ 1] = f32::INFINITY);
    }

    fn fit(&mut self, atlas: &Atlas) -> &mut Self {
        self.through.resize(self.through.len().max(atlas.labels.starts.len()), f32::INFINITY);
        self
    }
}
