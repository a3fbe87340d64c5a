//! A picture, and the plain shapes that can be added to it.

use navcircle::{Circle, Point, Shape};

use crate::mark::{Figure, Label, Mark, Paint};
use crate::{Color, View};

/// A drawing on a floor-colored ground. Each thing that is added covers those before it.
///
/// Places, radii and half-widths are in the level's units; the widths of [`Ink`] are in pixels.
/// The [crate's page](crate) has an example.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) view: View,
    pub(crate) marks: Vec<Mark>,
    pub(crate) labels: Vec<Label>,
}

/// How a plain shape is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ink {
    /// Its inside is filled.
    Fill(Color),
    /// Its edge is a line of so many pixels.
    Line(Color, f64),
    /// Its edge is a dashed line of so many pixels.
    Dashed(Color, f64),
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        match ink {
            Ink::Fill(color) => Self::Fill(color),
            Ink::Line(color, width) => Self::stroke(color, width),
            Ink::Dashed(color, width) => Self::dashes(color, width, 3.0 * width, 4.0 * width),
        }
    }
}

impl Picture {
    /// An empty picture.
    pub fn new(view: View) -> Self {
        Self { view, marks: Vec::new(), labels: Vec::new() }
    }

    /// Adds straight lines through these points.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = impl Into<Point>>, ink: Ink) {
        let points = self.view.points(points.into_iter().map(Into::into));
        self.mark([Figure::Line(points)], [ink.into()]);
    }

    /// Adds a shape, such as what is in reach or in sight. Its holes are left unfilled.
    pub fn shape(&mut self, shape: &Shape, ink: Ink) {
        let paint = if let Ink::Fill(color) = ink { Paint::FillEvenOdd(color) } else { ink.into() };
        self.mark(self.rings_of(shape), [paint]);
    }

    pub(crate) fn rings_of(&self, shape: &Shape) -> Vec<Figure> {
        let rings = shape.rings().filter(|ring| !ring.is_empty());
        rings.map(|ring| Figure::Ring(self.view.points(ring.iter().copied()))).collect()
    }

    /// Adds a circle.
    pub fn circle(&mut self, circle: Circle, ink: Ink) {
        self.mark([Figure::Circle(self.view.circle(circle))], [ink.into()]);
    }

    /// Adds a small dot that marks a place.
    pub fn dot(&mut self, at: impl Into<Point>, color: Color) {
        let dot = Figure::Line(self.view.points([at.into()]));
        self.mark([dot], [Paint::stroke(Color::WHITE, 13.0), Paint::stroke(color, 9.0)]);
    }

    /// Adds text, centered on a point and above all else. Only SVG shows it: PNG has no fonts.
    pub fn label(&mut self, at: impl Into<Point>, text: &str, color: Color) {
        self.labels.push(Label { at: self.view.point(at.into()), text: text.to_owned(), color });
    }

    pub(crate) fn mark(
        &mut self,
        figures: impl IntoIterator<Item = Figure>,
        paints: impl IntoIterator<Item = Paint>,
    ) {
        let (figures, paints) = (Vec::from_iter(figures), Vec::from_iter(paints));
        if !figures.is_empty() {
            self.marks.push(Mark { figures, paints, motion: None });
        }
    }
}
