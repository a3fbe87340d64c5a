//! The shortest style: a search over the baked outline.

use super::walk::Walk;
use super::{CircleLink, CircleMap, Style};
use crate::geometry::Segment;
use crate::path::Flattened;
use crate::{Error, NavMap, NoPath, Path, Point};

/// The turn at each corner of the lines that stand in for an arc while its links are looked up.
const LOOKUP_TURN: f64 = 0.5;

/// Flattening leaves room for the agent in any circle that is this many times as large.
const TIGHT: f64 = 1.021;

impl CircleMap {
    /// The bake of the [outline](Self::outline), which [`Style::Shortest`] searches.
    ///
    /// It is made on first use, and again after a link opens or closes. Call this while loading to
    /// keep that work out of a frame.
    ///
    /// # Errors
    /// If the outline cannot be baked, such as past the [`limits`](crate::limits).
    pub fn baked(&self) -> Result<&NavMap, Error> {
        self.baked.get_or_init(|| NavMap::bake(&self.outline())).as_ref().map_err(Error::clone)
    }
}

impl Walk<'_> {
    pub fn shortest(&self) -> Result<Path, NoPath> {
        let holds_both = |part: &CircleLink| self.floor.holds(part, self.to) && part.is_plain();
        if self.floor.parts_at(self.from).iter().any(holds_both) {
            return Path::through([self.from, self.to]).map_err(|_| NoPath::InvalidPoint);
        }
        let searched = self.over_outline();
        // An agent about as large as a circle fits the drawing, but not the flattened rim.
        let tight = self.floor.radius..self.floor.radius * TIGHT;
        let is_tight = self.floor.map.circles.iter().any(|circle| tight.contains(&circle.radius));
        match searched {
            Err(NoPath::LinkNotHonored | NoPath::BakeFailed) => searched,
            Ok(_) if !is_tight => searched,
            _ => {
                let styles = Style::ALL.iter().filter(|&&style| style != Style::Shortest);
                let routed = styles.filter_map(|&style| self.in_style(style).ok());
                let paths = searched.clone().into_iter().chain(routed);
                paths.min_by(|a, b| a.length().total_cmp(&b.length())).map_or(searched, Ok)
            }
        }
    }

    fn over_outline(&self) -> Result<Path, NoPath> {
        let baked = self.floor.map.baked().map_err(|_| NoPath::BakeFailed)?;
        let [from, to] = [self.from, self.to].map(|end| self.on_outline(baked, end));
        let found = baked.path(from, to, self.floor.radius)?;
        if !self.honors_links(&found, baked.tolerance()) {
            return Err(NoPath::LinkNotHonored);
        }
        let mut path = Path::default();
        path.restart(self.from);
        path.append(&found);
        path.line_to(self.to);
        Ok(path)
    }

    /// `end`, or the way in from it if it lies between a rim and its flattened outline.
    fn on_outline(&self, baked: &NavMap, end: Point) -> Point {
        let Some(part) = self.floor.parts_at(end).into_iter().next() else { return end };
        let is_next_to_it = |&inside: &Point| {
            self.floor.holds(&part, inside)
                || self.floor.allows(Segment::new(end, inside), |_| true)
        };
        if baked.clearance(end) > self.floor.radius {
            return end;
        }
        baked.nearest_point(end, self.floor.radius).filter(is_next_to_it).unwrap_or(end)
    }

    /// The outline has lost the links' signs. A path that needs no costly link and breaks no rule
    /// is still the cheapest, since costs only add.
    fn honors_links(&self, path: &Path, tolerance: f64) -> bool {
        if self.floor.map.links.iter().all(CircleLink::is_plain) {
            return true;
        }
        let floor = self.floor.for_point_within(tolerance);
        path.pieces().iter().all(|&piece| {
            let mut at = piece.from();
            let corners = Flattened::new(piece, LOOKUP_TURN).corners_between(0.0, 1.0);
            corners.chain([piece.to()]).all(|next| {
                let leg = Segment::new(std::mem::replace(&mut at, next), next);
                floor.allows(leg, |link| !link.is_costly())
            })
        })
    }
}
