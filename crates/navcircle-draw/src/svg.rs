//! Writes a picture as SVG.

use std::fmt::{self, Display, Formatter};

use navcircle::Point;

use crate::mark::{Dash, Figure, Label, Mark, Motion, Paint};
use crate::{Color, Picture};

/// The file's units to a pixel. Whole numbers of them are short, and fine enough to zoom into.
const UNITS: f64 = 10.0;

/// How long a moving picture holds its last frame, as a share of its running time.
const HOLD: f64 = 0.08;

impl Picture {
    /// The picture as an SVG document. It needs no scripts or other files, even if it moves.
    pub fn to_svg(&self) -> String {
        fmt_with(|f| write_picture(f, self)).to_string()
    }
}

fn fmt_with(write: impl Fn(&mut Formatter<'_>) -> fmt::Result) -> impl Display {
    struct With<F>(F);
    impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for With<F> {
        fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }
    With(write)
}

/// Rounded to 32 bits, so that differences cannot overflow.
fn units(pixels: f64) -> i64 {
    i64::from((pixels * UNITS).round() as i32)
}

fn write_picture(f: &mut Formatter<'_>, picture: &Picture) -> fmt::Result {
    let Point { x: width, y: height } = picture.view.pixels();
    let (across, down) = (units(width), units(height));
    write!(
        f,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#
    )?;
    write!(f, r#" width="{width}" height="{height}" viewBox="0 0 {across} {down}""#)?;
    writeln!(f, r#" fill="none" stroke-linecap="round" stroke-linejoin="round">"#)?;
    writeln!(f, r#"<rect width="{across}" height="{down}"{}/>"#, colored("fill", Color::FLOOR))?;
    for (id, mark) in picture.marks.iter().enumerate() {
        write_mark(f, id, mark)?;
    }
    for label in &picture.labels {
        write_label(f, label)?;
    }
    writeln!(f, "</svg>")
}

fn write_mark(f: &mut Formatter<'_>, id: usize, mark: &Mark) -> fmt::Result {
    let data = path_data(&mark.figures);
    if let ([paint], None) = (&mark.paints[..], &mark.motion) {
        return writeln!(f, r#"<path{} d="{data}"/>"#, attributes(*paint));
    }
    write!(f, r#"<defs><path id="m{id}" d="{data}">"#)?;
    if let Some(motion) = &mark.motion {
        write_motion(f, motion)?;
    }
    writeln!(f, "</path></defs>")?;
    mark.paints
        .iter()
        .try_for_each(|&paint| writeln!(f, r##"<use xlink:href="#m{id}"{}/>"##, attributes(paint)))
}

fn write_motion(f: &mut Formatter<'_>, Motion { frames, seconds }: &Motion) -> fmt::Result {
    let steps = (frames.len() - 1) as f64;
    let held = (steps * HOLD).ceil();
    let seconds = seconds * (steps + held) / steps;
    write!(
        f,
        r#"<animate attributeName="d" dur="{seconds:.3}s" repeatCount="indefinite" values=""#
    )?;
    let held = frames.last().into_iter().cycle().take(held as usize);
    for (index, frame) in frames.iter().chain(held).enumerate() {
        write!(f, "{}{}", if index > 0 { ";" } else { "" }, path_data(frame))?;
    }
    write!(f, r#""/>"#)
}

fn path_data(figures: &[Figure]) -> impl Display {
    fmt_with(move |f| {
        figures.iter().try_for_each(|figure| match figure {
            Figure::Line(points) => write_polyline(f, points, ""),
            Figure::Ring(points) => write_polyline(f, points, "z"),
            Figure::Circle(circle) => {
                let [x, y, r] = [circle.center.x, circle.center.y, circle.radius].map(units);
                let across = 2 * r;
                write!(f, "M{} {y}a{r} {r} 0 1 1 {across} 0a{r} {r} 0 1 1 {} 0z", x - r, -across)
            }
        })
    })
}

fn write_polyline(f: &mut Formatter<'_>, points: &[Point], end: &str) -> fmt::Result {
    let mut points = points.iter().map(|point| (units(point.x), units(point.y)));
    let Some((mut x, mut y)) = points.next() else { return Ok(()) };
    write!(f, "M{x} {y}l")?;
    if points.len() == 0 {
        f.write_str("0 0")?;
    }
    for (index, next) in points.enumerate() {
        for (step, is_first) in [(next.0 - x, index == 0), (next.1 - y, false)] {
            write!(f, "{}{step}", if is_first || step < 0 { "" } else { " " })?;
        }
        (x, y) = next;
    }
    f.write_str(end)
}

fn attributes(paint: Paint) -> impl Display {
    fmt_with(move |f| match paint {
        Paint::Fill(color) => colored("fill", color).fmt(f),
        Paint::FillEvenOdd(color) => write!(f, r#"{} fill-rule="evenodd""#, colored("fill", color)),
        Paint::Stroke { color, width, dash } => {
            write!(f, r#"{} stroke-width="{}""#, colored("stroke", color), units(width).max(1))?;
            let Some(Dash { start, on, off }) = dash else { return Ok(()) };
            // Not rounded to whole units: the error would add up from dash to dash.
            write!(f, r#" stroke-dasharray="{:.2} {:.2}""#, on * UNITS, off * UNITS)?;
            if start > 0.0 {
                write!(f, r#" stroke-dashoffset="{}""#, units(on + off - start))?;
            }
            Ok(())
        }
    })
}

fn colored(property: &str, Color { rgb: [red, green, blue], alpha }: Color) -> impl Display {
    fmt_with(move |f| {
        write!(f, r##" {property}="#{red:02x}{green:02x}{blue:02x}""##)?;
        if alpha < u8::MAX {
            write!(f, r#" {property}-opacity="{:.2}""#, f64::from(alpha) / 255.0)?;
        }
        Ok(())
    })
}

fn write_label(f: &mut Formatter<'_>, Label { at, text, color }: &Label) -> fmt::Result {
    const SIZE: f64 = 17.0;
    let (x, baseline, size) = (units(at.x), units(at.y + 0.35 * SIZE), units(SIZE));
    write!(f, r#"<text x="{x}" y="{baseline}" font-size="{size}" font-family="sans-serif""#)?;
    write!(f, r#" font-weight="600" text-anchor="middle"{}>"#, colored("fill", *color))?;
    for letter in text.chars() {
        match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write most of these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => f.write_str(" "),
            _ => letter.fmt(f),
        }?;
    }
    writeln!(f, "</text>")
}
