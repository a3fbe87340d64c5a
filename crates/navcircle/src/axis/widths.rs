//! The widest way between any two links.

use super::{Axis, Lane, NONE};
use crate::pace::Pace;

/// A group is at least twice as large as any under it.
const MOST_STEPS: usize = 32;

/// A merge tree: links are united from the widest circle down (Kruskal), the smaller group under
/// the larger, so every link is a few steps from its root.
#[derive(Clone, Debug)]
pub(crate) struct Widths {
    parents: Vec<u32>,
    /// The radius at which each link's group joined its parent's.
    joined: Vec<f64>,
}

impl Widths {
    pub async fn new(axis: &Axis, pace: &Pace) -> Self {
        let links = axis.links.all().len();
        let mut widths = Self { parents: vec![NONE; links], joined: vec![-1.0; links] };
        let mut sizes = vec![1u32; links];
        let circles = axis.circles().filter(|&lane| axis.side(lane).radius > 0.0);
        let mut circles: Vec<(u64, Lane)> =
            circles.map(|lane| (!axis.side(lane).radius.to_bits(), lane)).collect();
        pace.spend(links).await;
        circles.sort_unstable_by_key(|circle| circle.0);
        for (_, lane) in circles {
            pace.spend(3).await;
            for other in axis.onward(lane) {
                let mut roots = [lane, other].map(|lane| widths.root(lane.link(), 0.0) as usize);
                crate::compact::sort_by(&mut roots, |&a, &b| sizes[a].cmp(&sizes[b]));
                let [smaller, larger] = roots;
                if smaller != larger {
                    sizes[larger] += sizes[smaller];
                    widths.parents[smaller] = larger as u32;
                    widths.joined[smaller] = axis.side(lane).radius;
                }
            }
        }
        widths
    }

    /// The largest radius that gets from the wide end of one link to that of the other.
    #[inline]
    pub fn between(&self, a: u32, b: u32) -> Option<f64> {
        let climb = |link: u32| {
            std::iter::successors(Some((link, f64::INFINITY)), |&(link, _)| {
                let parent = self.parents[link as usize];
                (parent != NONE).then(|| (parent, self.joined[link as usize]))
            })
            .take(MOST_STEPS)
        };
        climb(a).find_map(|(shared, from_a)| {
            climb(b).find(|step| step.0 == shared).map(|(_, from_b)| from_a.min(from_b))
        })
    }

    /// The same for all links that an agent of this radius can get between.
    #[inline]
    pub fn root(&self, mut link: u32, radius: f64) -> u32 {
        for _ in 0..MOST_STEPS {
            if self.joined[link as usize] < radius {
                break;
            }
            link = self.parents[link as usize];
        }
        link
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.parents) + size_of_val(&*self.joined)
    }
}
