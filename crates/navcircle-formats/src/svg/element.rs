//! One element's geometry: its lengths, its transform, and its shape or its viewport.

use std::str::FromStr;

use navcircle::{Bounds, Point};
use roxmltree::Node;
use svgtypes::{
    Align, AspectRatio, Length, LengthUnit, PointsParser, TransformListParser, TransformListToken,
    ViewBox,
};

use super::path;
use crate::Error;
use crate::import::{Affine, Contour};
use crate::text::quoted;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub node: Node<'a, 'a>,
    /// The size that percentages are of.
    pub viewport: Point,
    /// The length of an `em`.
    pub font_size: f64,
}

impl Element<'_> {
    /// The contours of a shape, or none if it is something else.
    pub fn contours(self) -> Result<Vec<Contour>, Error> {
        let ellipse = |radii: Point| {
            let center = self.point(["cx", "cy"])?;
            Ok::<_, Error>(boxed(center - radii, radii * 2.0, radii))
        };
        let points = || {
            PointsParser::from(self.node.attribute("points").unwrap_or_default()).map(Point::from)
        };
        Ok(match self.node.tag_name().name() {
            "rect" => {
                boxed(self.point(["x", "y"])?, self.point(["width", "height"])?, self.radii()?)
            }
            "circle" => ellipse(self.point(["r", "r"])?)?,
            "ellipse" => ellipse(self.radii()?)?,
            "line" => {
                vec![Contour::through([self.point(["x1", "y1"])?, self.point(["x2", "y2"])?])]
            }
            "polyline" => vec![Contour::through(points())],
            "polygon" => vec![Contour::through(points().chain(points().next()))],
            "path" => path::contours(self.node.attribute("d").unwrap_or_default())
                .map_err(|error| error.at("d"))?,
            _ => Vec::new(),
        })
    }

    pub fn transform(self) -> Result<Affine, Error> {
        let slope = |degrees: f64| Point::from_angle(degrees.to_radians());
        let mut tokens = TransformListParser::from(
            self.node.attribute("transform").filter(|&list| list != "none").unwrap_or_default(),
        );
        tokens.try_fold(Affine::IDENTITY, |outer, token| {
            let inner = match token.map_err(|cause| Error::invalid(cause).at("transform"))? {
                TransformListToken::Matrix { a, b, c, d, e, f } => {
                    Affine::linear(Point::new(a, b), Point::new(c, d)).moved(Point::new(e, f))
                }
                TransformListToken::Translate { tx, ty } => Affine::shift(Point::new(tx, ty)),
                TransformListToken::Scale { sx, sy } => Affine::scale(sx, sy),
                TransformListToken::Rotate { angle } => Affine::rotation(angle),
                TransformListToken::SkewX { angle } => Affine {
                    y_axis: Point::new(slope(angle).y / slope(angle).x, 1.0),
                    ..Affine::IDENTITY
                },
                TransformListToken::SkewY { angle } => {
                    Affine { x_axis: slope(angle) / slope(angle).x, ..Affine::IDENTITY }
                }
            };
            Ok(inner.then(outer))
        })
    }

    pub fn view_box(self) -> Result<Option<Bounds>, Error> {
        let bounds = |ViewBox { x, y, w, h }| Bounds {
            min: Point::new(x, y),
            max: Point::new(x + w, y + h),
        };
        Ok(self.parsed("viewBox")?.map(bounds))
    }

    /// What takes a `view_box` into a viewport of this `size`.
    pub fn fitting(self, view_box: Bounds, size: Point) -> Result<Affine, Error> {
        let AspectRatio { align, slice, .. } =
            self.parsed("preserveAspectRatio")?.unwrap_or_default();
        let (x, y) = (size.x / view_box.size().x, size.y / view_box.size().y);
        let even = if slice { x.max(y) } else { x.min(y) };
        let scale =
            if align == Align::None { Affine::scale(x, y) } else { Affine::scale(even, even) };
        let share = match align {
            Align::None | Align::XMinYMin => (0.0, 0.0),
            Align::XMidYMin => (0.5, 0.0),
            Align::XMaxYMin => (1.0, 0.0),
            Align::XMinYMid => (0.0, 0.5),
            Align::XMidYMid => (0.5, 0.5),
            Align::XMaxYMid => (1.0, 0.5),
            Align::XMinYMax => (0.0, 1.0),
            Align::XMidYMax => (0.5, 1.0),
            Align::XMaxYMax => (1.0, 1.0),
        };
        let slack = size - scale.point(view_box.size());
        Ok(Affine::shift(-view_box.min)
            .then(scale)
            .moved(Affine::scale(share.0, share.1).point(slack)))
    }

    /// The width and the height, each of which may be left to its default.
    pub fn size_or(self, default: Point) -> Result<Point, Error> {
        Ok(Point::new(
            self.length("width")?.unwrap_or(default.x),
            self.length("height")?.unwrap_or(default.y),
        ))
    }

    pub fn point(self, [x, y]: [&str; 2]) -> Result<Point, Error> {
        Ok(Point::new(self.length(x)?.unwrap_or(0.0), self.length(y)?.unwrap_or(0.0)))
    }

    /// Either radius stands in for the other.
    fn radii(self) -> Result<Point, Error> {
        let (x, y) = (self.length("rx")?, self.length("ry")?);
        Ok(Point::new(x.or(y).unwrap_or(0.0), y.or(x).unwrap_or(0.0)))
    }

    fn length(self, name: &str) -> Result<Option<f64>, Error> {
        Ok(self.parsed(name)?.map(|length| self.units(length, name)))
    }

    /// The length of this `name` in user units, at CSS's 96 to the inch.
    pub fn units(self, Length { number, unit }: Length, name: &str) -> f64 {
        let unit = match unit {
            LengthUnit::None | LengthUnit::Px => 1.0,
            LengthUnit::Em => self.font_size,
            LengthUnit::Ex => self.font_size / 2.0,
            LengthUnit::In => 96.0,
            LengthUnit::Cm => 96.0 / 2.54,
            LengthUnit::Mm => 96.0 / 25.4,
            LengthUnit::Pt => 96.0 / 72.0,
            LengthUnit::Pc => 16.0,
            LengthUnit::Percent if name == "font-size" => self.font_size / 100.0,
            LengthUnit::Percent if matches!(name, "r" | "stroke-width") => {
                self.viewport.length() / 2_f64.sqrt() / 100.0
            }
            LengthUnit::Percent if name == "width" || name.contains('x') => self.viewport.x / 100.0,
            LengthUnit::Percent => self.viewport.y / 100.0,
        };
        number * unit
    }

    fn parsed<T: FromStr>(self, name: &str) -> Result<Option<T>, Error> {
        let text =
            self.node.attribute(name).map(str::trim).filter(|text| !["", "auto"].contains(text));
        let parse = |text: &str| {
            text.parse()
                .map_err(|_| Error::invalid(format!("{} makes no sense", quoted(text))).at(name))
        };
        text.map(parse).transpose()
    }
}

/// A box of no size is not drawn.
fn boxed(least: Point, size: Point, radii: Point) -> Vec<Contour> {
    let radii = Point::new(radii.x.max(0.0).min(size.x / 2.0), radii.y.max(0.0).min(size.y / 2.0));
    let radii = if radii.x * radii.y > 0.0 { radii } else { Point::ZERO };
    Vec::from_iter((size.x > 0.0 && size.y > 0.0).then(|| Contour::rounded_box(least, size, radii)))
}
