//! The mean time of a query, as a dot for each contender on a logarithmic axis.

use crate::contender::{DETOUR, POLYANYA, PREPARED, UNPREPARED, USUAL_DETOUR};
use crate::queries::Race;

const WIDTH: f64 = 800.0;
const LEFT: f64 = 190.0;
const RIGHT: f64 = 760.0;
const TOP: f64 = 76.0;
const ROW: f64 = 26.0;

/// Shapes as well as colours tell the contenders apart.
const MARKS: [(&str, &str); 4] = [
    (PREPARED, r##"<circle r="6" fill="#0b6bcb"/>"##),
    (UNPREPARED, r##"<circle r="5" fill="#fff" stroke="#0b6bcb" stroke-width="2"/>"##),
    (DETOUR, r##"<path d="M-5-5h10v10h-10z" fill="#d9730d"/>"##),
    (POLYANYA, r##"<path d="M0-6l6 11h-12z" fill="#5f6b76"/>"##),
];

pub fn draw(races: &[Race]) -> String {
    let powers = races
        .iter()
        .flat_map(|race| &race.scores)
        .filter(|score| score.name != USUAL_DETOUR)
        .map(|score| score.mean.log10());
    let least = powers.clone().fold(f64::INFINITY, f64::min).floor();
    let most = powers.fold(f64::NEG_INFINITY, f64::max).ceil();
    let x = |power: f64| LEFT + (RIGHT - LEFT) * (power - least) / (most - least);
    let bottom = TOP + ROW * races.len() as f64;

    let mut parts =
        vec![text(16.0, 26.0, r#"font-weight="600""#, "Mean time of a query (left is faster)")];
    for ((name, _), left) in MARKS.iter().zip([LEFT, LEFT + 160.0, LEFT + 335.0, LEFT + 420.0]) {
        parts.extend([mark(name, left, 54.0), text(left + 12.0, 54.0, "", name)]);
    }
    for power in least as i32..=most as i32 {
        let x = x(power.into());
        parts.push(format!(r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#d5dae0"/>"##));
        parts.push(text(x, bottom + 16.0, r#"text-anchor="middle""#, &tick(power)));
    }
    for (row, race) in races.iter().enumerate() {
        let y = TOP + ROW * (row as f64 + 0.5);
        parts.push(format!(r##"<path d="M{LEFT} {y}H{RIGHT}" stroke="#eef0f3"/>"##));
        let title = format!("{}, r = {}", race.level, race.radius);
        parts.push(text(16.0, y, "", &title));
        parts.extend(
            race.scores
                .iter()
                .rev()
                .filter(|score| score.name != USUAL_DETOUR)
                .map(|score| mark(score.name, x(score.mean.log10()), y)),
        );
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {}" font-family="sans-serif" font-size="13" fill="#20262d">
<rect width="100%" height="100%" fill="#fff"/>
{}
</svg>
"##,
        bottom + 36.0,
        parts.join("\n")
    )
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" dy="0.35em" {attributes}>{words}</text>"#)
}

fn mark(contender: &str, x: f64, y: f64) -> String {
    let shape = MARKS.iter().find(|(name, _)| *name == contender).map_or("", |(_, shape)| shape);
    format!(r#"<g transform="translate({x:.1} {y:.1})">{shape}</g>"#)
}

/// The label for 10 to this power of seconds.
fn tick(power: i32) -> String {
    let (unit, base) = match power {
        0.. => ("s", 0),
        -3.. => ("ms", -3),
        _ => ("µs", -6),
    };
    format!("{} {unit}", 10f64.powi(power - base))
}
