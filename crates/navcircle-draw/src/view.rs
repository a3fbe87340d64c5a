//! From a level's coordinates to pixels.

use navcircle::limits::MIN_EXTENT;
use navcircle::{Bounds, Circle, Point};

/// The border round what is seen, as a share of the picture's longer side.
const BORDER: f64 = 0.025;

/// What part of a level a picture shows, how large, and which way up.
///
/// ```
/// use navcircle::Bounds;
/// use navcircle_draw::View;
///
/// let room = Bounds::around([[0.0, 0.0].into(), [20.0, 10.0].into()]);
/// let chart = View::new(room).with_size(600).with_y_up(true);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    bounds: Bounds,
    size: u32,
    y_up: bool,
}

impl View {
    /// The fewest pixels along a picture's longer side.
    pub const MIN_SIZE: u32 = 64;
    /// The most pixels along a picture's longer side.
    pub const MAX_SIZE: u32 = 8000;

    /// Shows `bounds` with a small border, 1,200 pixels along the longer side, and y down.
    pub fn new(bounds: Bounds) -> Self {
        let is_usable = [bounds.size().x, bounds.size().y].iter().all(|side| side.is_finite());
        let corners = if is_usable { [bounds.min, bounds.max] } else { [Point::ZERO; 2] };
        Self { bounds: Bounds::around(corners), size: 1200, y_up: false }
    }

    /// Sets the pixels along the longer side, held between [`Self::MIN_SIZE`] and
    /// [`Self::MAX_SIZE`].
    #[must_use]
    pub fn with_size(self, pixels: u32) -> Self {
        Self { size: pixels.clamp(Self::MIN_SIZE, Self::MAX_SIZE), ..self }
    }

    /// Sets whether y grows toward the top, as on a chart, and not toward the bottom.
    #[must_use]
    pub fn with_y_up(self, y_up: bool) -> Self {
        Self { y_up, ..self }
    }

    /// Pixels to one unit of the level.
    pub(crate) fn scale(&self) -> f64 {
        let extent = self.bounds.size();
        f64::from(self.size) * (1.0 - 2.0 * BORDER) / extent.x.max(extent.y).max(MIN_EXTENT)
    }

    /// The picture's width and height, in whole pixels.
    pub(crate) fn pixels(&self) -> Point {
        let (inner, border) = (self.bounds.size() * self.scale(), BORDER * f64::from(self.size));
        Point::new((inner.x + 2.0 * border).round(), (inner.y + 2.0 * border).round())
    }

    pub(crate) fn point(&self, point: Point) -> Point {
        let Point { x, y } = (point - self.bounds.center()) * self.scale();
        Point::new(x, if self.y_up { -y } else { y }) + self.pixels() * 0.5
    }

    pub(crate) fn points(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        points.into_iter().map(|point| self.point(point)).collect()
    }

    pub(crate) fn circle(&self, circle: Circle) -> Circle {
        Circle::new(self.point(circle.center), circle.radius * self.scale())
    }
}
