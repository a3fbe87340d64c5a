//! Lower bounds for the walks between many points, from the hub labels.

use super::Atlas;
use crate::Point;
use crate::axis::{Lane, Spot};
use crate::geometry::{Segment, Storey};
use crate::search::{Beam, Marks, Space, untolled};

/// What a point's walks to the hubs cost: its tangents' labels, merged into one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Signpost {
    at: Point,
    storey: Storey,
    hubs: Vec<(u32, f32)>,
    /// The links round its cell, and then the others that it sees into.
    links: Vec<u32>,
    beside: usize,
}

/// The memory to make and compare signposts in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surveyor {
    stack: Vec<Beam>,
    /// By hub. All infinite between calls.
    through: Vec<f32>,
    /// The links that a post sees into.
    seen: Marks<u32>,
}

impl Signpost {
    pub fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.hubs) + size_of_val(&*self.links)
    }
}

impl Surveyor {
    pub fn put_up(&mut self, atlas: &Atlas, spot: &Spot, post: &mut Signpost) {
        let Self { stack, through, .. } = self.fit(atlas);
        (post.at, post.storey) = (spot.point, spot.storey);
        post.hubs.clear();
        post.links.clear();
        post.links.extend(atlas.axis.arriving_with(spot.lane).map(Lane::link));
        post.beside = post.links.len();
        let space = Space { axis: &atlas.axis, radius: atlas.regions.radius, toward: None };
        let found = |touch| {
            let end = atlas.arcs.end_of(&touch);
            for entry in atlas.labels.of(&end).1 {
                let least = &mut through[entry.hub as usize];
                if *least == f32::INFINITY {
                    post.hubs.push((entry.hub, 0.0));
                }
                *least = least.min((end.cost + entry.cost) as f32);
            }
        };
        space.scan_lanes_from(spot, stack, found, |lane| post.links.push(lane.link()));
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
        let (Self { through, seen, .. }, radius) = (self.fit(atlas), atlas.regions.radius);
        seen.reset(atlas.axis.lane_count());
        from.links.iter().for_each(|&link| seen.set(link as usize, 0));
        from.hubs.iter().for_each(|&(hub, cost)| through[hub as usize ^ 1] = cost);
        for to in others {
            let straight = Segment::new(from.at, to.at);
            let may_see = to.links[..to.beside].iter().any(|&it| seen.get(it as usize).is_some());
            let length =
                if may_see && atlas.axis.walls.leads(straight, [from.storey, to.storey], radius) {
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
