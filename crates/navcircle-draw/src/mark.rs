//! The one description of a picture that SVG and PNG are both made from. All of it is in pixels.

use navcircle::{Circle, Point};

use crate::Color;

/// The widest stroke. Only a view from very near asks for more.
pub(crate) const MAX_WIDTH: f64 = 20_000.0;

/// A part of a mark's geometry.
#[derive(Clone, Debug)]
pub(crate) enum Figure {
    /// An open polyline. With one point it is a dot.
    Line(Vec<Point>),
    Ring(Vec<Point>),
    Circle(Circle),
}

impl Figure {
    pub(crate) fn arrowhead(tip: Point, direction: Point) -> Self {
        let back = direction.unit() * -8.0;
        Self::Line(vec![tip + back + back.perp() * 0.6, tip, tip + back - back.perp() * 0.6])
    }
}

/// One coat of paint.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Paint {
    /// Fills the union of figures that wind the same way.
    Fill(Color),
    FillEvenOdd(Color),
    /// With round ends and joins.
    Stroke {
        color: Color,
        width: f64,
        dash: Option<Dash>,
    },
}

impl Paint {
    pub(crate) fn stroke(color: Color, width: f64) -> Self {
        Self::Stroke { color, width: width.min(MAX_WIDTH), dash: None }
    }

    pub(crate) fn dashes(color: Color, width: f64, on: f64, off: f64) -> Self {
        Self::Stroke { color, width, dash: Some(Dash { start: 0.0, on, off }) }
    }
}

/// A repeating pattern whose first dash begins at `start`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dash {
    pub start: f64,
    pub on: f64,
    pub off: f64,
}

/// Some geometry, painted once or several times over.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    /// What is seen where nothing can move.
    pub figures: Vec<Figure>,
    pub paints: Vec<Paint>,
    pub motion: Option<Motion>,
}

/// Geometry at even steps of time. All frames have the same figures, with as many points.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    pub frames: Vec<Vec<Figure>>,
    pub seconds: f64,
}

/// Lettering, centered on a point.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub at: Point,
    pub text: String,
    pub color: Color,
}
