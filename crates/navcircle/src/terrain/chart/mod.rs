//! Walls and borders as one agent sees them, in a quadtree that grows as searches come by.
//!
//! ```text
//! ┌─o───o───o─┬──o──┐    A leaf is a `Patch`: the few walls and borders in one square.
//! o     ·~·   o     o    Its `posts` stand on its sides (o), and on its borders and
//! │  ██  ~~·  ├──o──┤    corners (·). Its `Table` has the cheapest way between any two.
//! o  ██· ·~·  o     o    Neighbours share the posts of the side between them, a gate.
//! └─o───o───o─┴──o──┘
//! ```
//!
//! A table depends only on what is in its square. After any change the tree grows anew, which is
//! quick, and finds the tables of unchanged squares among the [`Tables`] that were kept.

mod landmarks;
mod patch;
mod posts;
mod seams;
mod square;
mod table;

use landmarks::Landmarks;
pub(super) use landmarks::{Bound, Marks};
pub(super) use patch::{Corner, Patch, TOUCH};
pub(super) use posts::{Post, too_near};
pub(super) use square::{Square, clipped};
pub(super) use table::{Table, straight};

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::border::Ray;
use super::{Costs, Terrain};
use crate::axis::{Walls, search_radius};
use crate::frame::Frame;
use crate::geometry::{BoxTree, Segment, Storey};
use crate::pace::Pace;
use crate::tolerance::END_MARGIN;
use crate::{Bounds, Point};

/// A square with more walls and borders than this is split.
const MOST_LINES: usize = 64;

/// The search takes no factor for more than this many times the least, so that its sums are exact.
const MOST_WEIGHT: f64 = 1e6;

/// Bends keep at least this far from a wall. Walls are snapped to the grid and borders are not, so
/// right beside a wall there may be a sliver of whatever lies beneath it.
const LEAST_REACH: f64 = 2.0;

#[derive(Debug)]
pub(crate) struct Chart {
    pub(super) walls: Walls,
    pub(super) terrain: Terrain,
    pub(super) frame: Frame,
    pub(super) factors: Vec<f64>,
    least: f64,
    /// For each kind, its factor over the least.
    weights: Vec<f64>,
    /// The clearance that a line needs.
    pub(super) keep: f64,
    /// The clearance that a bend is given.
    pub(super) reach: f64,
    /// One for each storey.
    roots: Vec<Cell>,
    tables: Arc<Tables>,
    pub(super) landmarks: OnceLock<Landmarks>,
}

/// The last table that was made for each square.
#[derive(Debug, Default)]
pub(crate) struct Tables(Mutex<BTreeMap<Square, Arc<Table>>>);

type Cell = OnceLock<Content>;

#[derive(Debug)]
enum Content {
    Quarters(Box<[Cell; 4]>),
    Leaf(OnceLock<Box<Leaf>>),
}

#[derive(Debug)]
struct Leaf {
    patch: Patch,
    table: OnceLock<Arc<Table>>,
}

impl Chart {
    /// The radius is in the level's units.
    pub fn new(
        walls: Walls,
        terrain: Terrain,
        frame: Frame,
        costs: Costs,
        radius: f64,
        tables: Arc<Tables>,
    ) -> Self {
        let factors = costs.on(&terrain);
        let least = factors.iter().copied().fold(f64::MAX, f64::min);
        let weights = factors.iter().map(|factor| (factor / least).min(MOST_WEIGHT)).collect();
        let keep = search_radius(radius / frame.step);
        let reach = (keep + END_MARGIN).max(LEAST_REACH);
        let roots = Vec::from_iter((0..walls.seams.storeys()).map(|_| Cell::new()));
        Self {
            walls,
            terrain,
            frame,
            factors,
            least,
            weights,
            keep,
            reach,
            roots,
            tables,
            landmarks: OnceLock::new(),
        }
    }

    pub fn least_factor(&self) -> f64 {
        self.least
    }

    /// Whether all that the agent may enter costs the same, so that the shortest path is the cheapest.
    pub fn is_uniform(&self) -> bool {
        self.factors.iter().all(|&factor| factor == self.least || factor == Costs::NEVER)
    }

    /// Makes every table, and the landmarks.
    pub async fn prepare(&self, pace: &Pace) {
        if self.landmarks.get().is_none() {
            let landmarks = Landmarks::new(self, pace).await;
            self.landmarks.get_or_init(|| landmarks);
        }
    }

    #[inline]
    pub(super) fn weight(&self, kind: super::Kind) -> f64 {
        self.weights[usize::from(kind)]
    }

    pub fn memory(&self) -> usize {
        fn within(cell: &Cell) -> usize {
            size_of::<Cell>()
                + match cell.get() {
                    Some(Content::Quarters(cells)) => cells.iter().map(within).sum(),
                    Some(Content::Leaf(leaf)) => leaf.get().map_or(0, |leaf| leaf.patch.memory()),
                    None => 0,
                }
        }
        self.roots.iter().map(within).sum::<usize>()
            + self.landmarks.get().map_or(0, Landmarks::memory)
    }
}

impl Tables {
    pub fn memory(&self) -> usize {
        self.lock().values().map(|table| table.memory()).sum()
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, BTreeMap<Square, Arc<Table>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Chart {
    pub(super) fn patch_at(&self, point: Point, storey: Storey) -> &Patch {
        &self.leaf_at(point, storey).patch
    }

    /// The table of the leaf that holds `point`.
    pub(super) fn table_at(&self, point: Point, storey: Storey) -> &Arc<Table> {
        let Leaf { patch, table } = self.leaf_at(point, storey);
        table.get_or_init(|| {
            let gates = posts::gates(self, patch);
            let digest = patch.digest(self, &gates);
            let kept = self.tables.lock().get(&patch.square).cloned();
            kept.filter(|table| table.digest == digest && patch.seams.is_empty()).unwrap_or_else(
                || {
                    let table = Arc::new(Table::new(self, patch, gates, digest));
                    self.tables.lock().insert(patch.square, Arc::clone(&table));
                    table
                },
            )
        })
    }

    /// Visits the leaves within `margin` of a ray in order, each with its part of the ray, until a
    /// visit returns false. Returns whether none did. It keeps to one storey.
    #[inline]
    pub(super) fn along_on(
        &self,
        storey: Storey,
        ray: &Ray,
        margin: f64,
        visit: &mut impl FnMut(&Patch, &Ray) -> bool,
    ) -> bool {
        let area = Bounds::around(ray.range.map(|end| ray.at(end))).grown(margin);
        let (mut cell, mut square) = self.root(storey);
        while let Content::Quarters(cells) = self.content(cell, square) {
            let quarter = square.quarter_at(area.min);
            if quarter != square.quarter_at(area.max) {
                break;
            }
            (cell, square) = (&cells[quarter], square.quarter(quarter));
        }
        self.descend(cell, square, ray, margin, visit)
    }

    fn descend(
        &self,
        cell: &Cell,
        square: Square,
        ray: &Ray,
        margin: f64,
        visit: &mut impl FnMut(&Patch, &Ray) -> bool,
    ) -> bool {
        let Some(part) = clipped(ray, square.bounds().grown(margin)) else { return true };
        match self.content(cell, square) {
            Content::Leaf(leaf) => visit(&self.grown(leaf, square).patch, &part),
            Content::Quarters(cells) => {
                let first =
                    usize::from(ray.direction.x < 0.0) + 2 * usize::from(ray.direction.y < 0.0);
                let area = Bounds::around(part.range.map(|end| ray.at(end))).grown(margin);
                let [low, high] = [area.min, area.max].map(|corner| square.quarter_at(corner));
                let quarters = (0..4).map(|it| it ^ first);
                quarters
                    .filter(|it| it & low == low && it | high == high)
                    .all(|it| self.descend(&cells[it], square.quarter(it), &part, margin, visit))
            }
        }
    }

    /// Visits the squares of the leaves that overlap `area`.
    fn squares_within(&self, area: Bounds, storey: Storey, visit: &mut dyn FnMut(Square)) {
        let mut waiting = vec![self.root(storey)];
        while let Some((cell, square)) = waiting.pop() {
            match square.bounds().overlaps(&area).then(|| self.content(cell, square)) {
                Some(Content::Quarters(cells)) => {
                    waiting.extend((0..4).map(|it| (&cells[it], square.quarter(it))));
                }
                Some(Content::Leaf(_)) => visit(square),
                None => {}
            }
        }
    }

    #[inline]
    fn root(&self, storey: Storey) -> (&Cell, Square) {
        (&self.roots[usize::from(storey)], Square::root(storey))
    }

    fn leaf_at(&self, point: Point, storey: Storey) -> &Leaf {
        let (mut cell, mut square) = self.root(storey);
        loop {
            match self.content(cell, square) {
                Content::Leaf(leaf) => return self.grown(leaf, square),
                Content::Quarters(cells) => {
                    let quarter = square.quarter_at(point);
                    (cell, square) = (&cells[quarter], square.quarter(quarter));
                }
            }
        }
    }

    #[inline]
    fn grown<'a>(&self, leaf: &'a OnceLock<Box<Leaf>>, square: Square) -> &'a Leaf {
        leaf.get_or_init(|| {
            Box::new(Leaf { patch: Patch::new(self, square), table: OnceLock::new() })
        })
    }

    #[inline]
    fn content<'a>(&self, cell: &'a Cell, square: Square) -> &'a Content {
        cell.get_or_init(|| match self.is_crowded(square) {
            true => Content::Quarters(Box::default()),
            false => Content::Leaf(OnceLock::new()),
        })
    }

    /// The surroundings count too, so that a large leaf does not get a row of tiny neighbours.
    fn is_crowded(&self, square: Square) -> bool {
        let holds_more = |area: Bounds, most: usize| {
            let count = |tree: &BoxTree, area: Bounds, line: &dyn Fn(u32) -> Option<Segment>| {
                let mut count = 0;
                let is_far = |bounds: &Bounds| f64::from(u8::from(!bounds.overlaps(&area)));
                tree.best_first(0.0, is_far, |id| {
                    count += usize::from(
                        line(id).and_then(|it| clipped(&Ray::along(it), area)).is_some(),
                    );
                    if count > most { -1.0 } else { 0.0 }
                });
                count
            };
            let Terrain { tree, borders, .. } = self.terrain.on(square.storey.into());
            let wall = |id| Some(&self.walls.list[id]).filter(|it| it.storey == square.storey);
            count(&self.walls.tree, area, &|id| wall(id).map(|it| it.segment))
                + count(tree, self.frame.bounds_to_level(area), &|id| Some(borders[id].line))
                > most
        };
        let (size, area) = (square.size(), square.bounds());
        size > Square::LARGEST_LEAF
            || (size > Square::SMALLEST_LEAF
                && (holds_more(area, MOST_LINES)
                    || holds_more(area.grown(size / 2.0), 6 * MOST_LINES)))
    }

    pub(super) fn is_on_floor(&self, point: Point, storey: Storey) -> bool {
        self.walls.nearest(point, storey, f64::INFINITY).is_some_and(|nearest| nearest.on_floor)
    }
}
