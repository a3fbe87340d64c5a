//! Resolving several storeys at once, and opening the joins between them.
//!
//! Each storey is resolved by itself, except that strokes by a join are cut together, so that both
//! sides agree on its pieces. A piece with floor on both hands becomes a *seam*. Where a storey's
//! floor goes on behind a seam, as beneath a ramp, it ends there in a wall.
//!
//! The end of a seam can have more than a full turn of floor round it, and no corner can turn
//! that far. A post is put there, whose corners share the turn.

use std::collections::{BTreeMap, BTreeSet};

use super::posts::Posts;
use super::rings::overwound;
use super::strokes::Stroke;
use super::{Role, Strokes, WholeLevel, cover, merge_straight_runs, snap};
use crate::Error;
use crate::frame::grid_key;
use crate::geometry::{BoxTree, Segment, Storey};
use crate::tolerance::SNAP_REACH;

/// A wall, with the floor of its storey on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub segment: Segment,
    pub storey: Storey,
}

/// A line with the floor of one storey on its left, and that of another on its right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seam {
    pub segment: Segment,
    pub storey: Storey,
    pub beyond: Storey,
}

/// What is baked, dug and filled.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    /// The rings of each storey, as if nothing were joined.
    pub walls: Vec<Vec<Segment>>,
    /// Where there is a seam whenever there is floor for one.
    pub joins: Vec<Seam>,
}

/// What bounds the floor once the joins are open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub walls: Vec<Edge>,
    /// Each from both sides.
    pub seams: Vec<Seam>,
}

/// The joins to resolve, by where they come from.
#[derive(Clone, Copy)]
pub(crate) enum Joins<'a> {
    /// A level's: each has yet to be turned so that its storeys are on the right hands.
    Given(&'a [Seam]),
    /// Those of a [`Ground`], whose ends stay where they are.
    Baked(&'a [Seam]),
}

/// Orders edges by their storey, then their ends.
pub(crate) type EdgeKey = (Storey, u64, u64);

impl Edge {
    pub fn key(self) -> EdgeKey {
        (self.storey, grid_key(self.segment.from), grid_key(self.segment.to))
    }
}

impl Seam {
    pub fn edge(&self) -> Edge {
        Edge { segment: self.segment, storey: self.storey }
    }

    /// As the storey beyond has it.
    pub fn twin(&self) -> Self {
        Self { segment: self.segment.reversed(), storey: self.beyond, beyond: self.storey }
    }
}

impl Ground {
    pub fn strokes(&self) -> Strokes {
        let mut strokes = Strokes::default();
        for (storey, walls) in (0..).zip(&self.walls) {
            strokes.add_on(storey, Role::Baked, walls.iter().copied());
        }
        strokes
    }

    /// The walls, in pieces that end where those of the joins do. So they stay on them on any grid.
    pub fn walls_in_pieces(&self) -> Result<Vec<Vec<Segment>>, Error> {
        let mut strokes = self.strokes();
        self.joins.iter().for_each(|join| strokes.add_on(join.storey, Role::Join, [join.segment]));
        share_by_joins(&mut strokes.list, &self.joins);
        let mut walls = vec![Vec::new(); self.walls.len()];
        for stroke in snap::cut_at_joints(&strokes.list)? {
            if strokes.role(&stroke) == Role::Baked {
                walls[usize::from(stroke.storey)].push(stroke.segment);
            }
        }
        Ok(walls)
    }

    /// That of a single storey, with its outline.
    pub fn flat(walls: Vec<Segment>) -> (Self, Outline) {
        let edges = walls.iter().map(|&segment| Edge { segment, storey: 0 }).collect();
        (
            Self { walls: vec![walls], joins: Vec::new() },
            Outline { walls: edges, seams: Vec::new() },
        )
    }
}

/// How often the storeys are resolved, with more or larger posts each time.
const ROUNDS: u32 = 20;

pub(crate) fn resolve_storeys(
    strokes: Strokes,
    count: usize,
    joins: Joins,
) -> Result<(Ground, Outline), Error> {
    if count == 1 {
        return Ok(Ground::flat(super::resolve(strokes, &WholeLevel)?));
    }
    // The posts are no part of the ground, so that they go when their corners do.
    let (ground, mut outline) = Pieces::cut(strokes, count, joins)?.opened(joins)?;
    let mut posts = Posts::default();
    for _ in 0..ROUNDS {
        let ends = overwound(&outline.walls, &outline.seams);
        if ends.is_empty() {
            return Ok((ground, outline));
        }
        posts.cover(&ends);
        let (mut strokes, joins) = (ground.strokes(), Joins::Baked(&ground.joins));
        posts.add_to(&mut strokes);
        outline = Pieces::cut(strokes, count, joins)?.opened(joins)?.1;
    }
    Err(Error::Unsound("the floor winds more than once round the end of a join".into()))
}

/// Walls and joins that meet only at their ends.
struct Pieces {
    /// By storey, and not yet merged.
    rims: Vec<Vec<Segment>>,
    /// By join.
    joins: Vec<Vec<Seam>>,
    /// The sides of the joins that have floor, and whether a thin wall lies on each.
    floor: BTreeMap<EdgeKey, bool>,
}

impl Pieces {
    fn cut(mut strokes: Strokes, count: usize, joins: Joins) -> Result<Self, Error> {
        let (role, joins) = match joins {
            Joins::Given(joins) => (Role::Join, joins),
            Joins::Baked(joins) => (Role::Baked, joins),
        };
        let first_join = strokes.roles.len();
        joins.iter().for_each(|join| strokes.add_on(join.storey, role, [join.segment]));
        share_by_joins(&mut strokes.list, joins);
        strokes.list = snap::cut_at_joints(&strokes.list)?;
        let mut strokes = snap::cut_at_meetings(strokes)?;
        strokes.roles[first_join..].fill(Role::Join);

        let mut lists = vec![Vec::new(); count];
        let (rims, floor) = Default::default();
        let mut pieces = Self { rims, joins: vec![Vec::new(); joins.len()], floor };
        for stroke in std::mem::take(&mut strokes.list) {
            lists[usize::from(stroke.storey)].push(stroke);
            if let Some(join) = (stroke.shape as usize).checked_sub(first_join) {
                lists[usize::from(joins[join].beyond)].push(stroke);
                pieces.joins[join].push(Seam { segment: stroke.segment, ..joins[join] });
            }
        }
        for (storey, list) in (0..).zip(lists) {
            strokes.list = list;
            pieces.rims.push(cover::floor_edges(&strokes, &WholeLevel, |segment, is_walled| {
                pieces.floor.insert(Edge { segment, storey }.key(), is_walled);
            }));
        }
        Ok(pieces)
    }

    fn opened(mut self, origin: Joins) -> Result<(Ground, Outline), Error> {
        if let Joins::Given(_) = origin {
            (0..self.joins.len()).try_for_each(|join| self.orient(join))?;
        }
        let (mut joins, mut seams) = (Vec::new(), BTreeMap::new());
        for (index, piece) in self
            .joins
            .iter()
            .enumerate()
            .flat_map(|(index, pieces)| pieces.iter().map(move |&it| (index, it)))
        {
            let sides = [piece, piece.twin()];
            let is_taken = |side: &Seam| seams.get(&side.edge().key()).is_some_and(|it| it != side);
            match self.is_walled(piece) {
                // A wall of the level is part of the ground, which could not tell it from the rim.
                Some(true) => continue,
                Some(false) if !sides.iter().any(is_taken) => {
                    seams.extend(sides.map(|side| (side.edge().key(), side)));
                }
                Some(false) if matches!(origin, Joins::Given(_)) => {
                    let cause = "an earlier join leads from the same edge to another storey";
                    return Err(Error::invalid(format_args!("joins[{index}]"), cause));
                }
                _ => {}
            }
            joins.push(piece);
        }
        let walls = self.rims.iter().map(|rim| merge_straight_runs(rim, |_| true)).collect();
        let outline =
            Outline { walls: self.walls_beside(&seams), seams: seams.into_values().collect() };
        Ok((Ground { walls, joins }, outline))
    }

    /// None unless there is floor on both hands.
    fn is_walled(&self, piece: Seam) -> Option<bool> {
        let [near, far] = [piece, piece.twin()].map(|side| self.floor.get(&side.edge().key()));
        Some(near? | far?)
    }

    /// Turns a join so that its first storey is on its left.
    fn orient(&mut self, join: usize) -> Result<(), Error> {
        let turned = |piece: Seam| Seam { segment: piece.segment.reversed(), ..piece };
        // The lengths that can be joined as they are, only when turned, and either way.
        let mut lengths = [0.0; 3];
        for &piece in &self.joins[join] {
            match [piece, turned(piece)].map(|piece| self.is_walled(piece).is_some()) {
                [false, false] => {}
                [as_is, when_turned] => {
                    lengths[usize::from(when_turned) << usize::from(as_is)] +=
                        piece.segment.span().length();
                }
            }
        }
        let cause = match lengths.map(|length| length > SNAP_REACH) {
            [true, false, _] => return Ok(()),
            [false, true, _] => {
                self.joins[join].iter_mut().for_each(|piece| *piece = turned(*piece));
                return Ok(());
            }
            [true, true, _] => "its storeys change sides along it: make it two joins",
            [false, false, true] => {
                "both storeys have floor on both sides of it, and one has to end there"
            }
            [false, false, false] => {
                "it does not have the floor of one storey on one side, and of the other on the other"
            }
        };
        Err(Error::invalid(format_args!("joins[{join}]"), cause))
    }

    fn walls_beside(&self, seams: &BTreeMap<EdgeKey, Seam>) -> Vec<Edge> {
        let mut walls = Vec::new();
        for (storey, rim) in (0..).zip(&self.rims) {
            let own = seams.range((storey, 0, 0)..(storey + 1, 0, 0));
            let ends = own.clone().flat_map(|(key, _)| [key.1, key.2]);
            let ends: BTreeSet<u64> = ends.collect();
            let key = |segment| Edge { segment, storey }.key();
            let backs = own.map(|(_, seam)| seam.segment.reversed());
            let backs = backs.filter(|&back| self.floor.contains_key(&key(back)));
            let closed = rim.iter().copied().chain(backs);
            let closed: Vec<Segment> = closed.filter(|&it| !seams.contains_key(&key(it))).collect();
            let merged = merge_straight_runs(&closed, |joint| !ends.contains(&grid_key(joint)));
            walls.extend(merged.into_iter().map(|segment| Edge { segment, storey }));
        }
        walls
    }
}

fn share_by_joins(strokes: &mut [Stroke], joins: &[Seam]) {
    let reach = joins.iter().map(|join| join.segment.bounds().grown(SNAP_REACH));
    let tree = BoxTree::new((0..).zip(reach));
    for stroke in strokes {
        tree.overlapping(stroke.segment.bounds(), |join| {
            let Seam { segment, storey, beyond } = joins[join as usize];
            stroke.is_shared |= [storey, beyond].contains(&stroke.storey)
                && segment.gap(stroke.segment) <= SNAP_REACH;
        });
    }
}
