//! Tables and targets, for the terminal and for the docs.

use std::fmt;
use std::path::Path;

use navcircle_formats::write_atomically;

use crate::Outcome;

#[derive(Default)]
pub struct Report {
    /// Markdown tables by name.
    tables: Vec<(String, String)>,
    targets: Vec<Target>,
    /// How many targets belong to sections that have ended.
    settled: usize,
    pub chart: Option<String>,
}

struct Target {
    name: String,
    goal: Goal,
    /// `None` in a run without the peer or the level that it needs.
    figure: Option<Figure>,
}

/// A limit and its unit.
#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64, &'static str),
    AtMost(f64, &'static str),
}

/// A value, and the measurements behind it.
pub struct Figure {
    pub value: f64,
    pub behind: String,
}

impl Figure {
    pub fn new(value: f64, behind: impl Into<String>) -> Self {
        Self { value, behind: behind.into() }
    }

    pub fn time_ratio(above: f64, below: f64) -> Self {
        Self::new(above / below, format!("{} ÷ {}", time(above), time(below)))
    }

    pub fn size_ratio(above: f64, below: f64) -> Self {
        Self::new(above / below, format!("{} ÷ {}", size(above), size(below)))
    }

    /// Says where it was measured.
    pub fn on(self, place: impl fmt::Display) -> Self {
        Self::new(self.value, format!("{place}: {}", self.behind))
    }
}

impl Goal {
    /// Negative if `value` misses.
    fn margin(self, value: f64) -> f64 {
        match self {
            Self::AtLeast(limit, _) => value - limit,
            Self::AtMost(limit, _) => limit - value,
        }
    }
}

impl Target {
    fn is_missed(&self) -> bool {
        let is_met = |figure: &Figure| self.goal.margin(figure.value) >= 0.0;
        !self.figure.as_ref().is_none_or(is_met)
    }

    fn row(&self) -> [String; 5] {
        let (goal, unit) = match self.goal {
            Goal::AtLeast(limit, unit) => (format!("≥ {limit}{unit}"), unit),
            Goal::AtMost(limit, unit) => (format!("≤ {limit}{unit}"), unit),
        };
        let Some(Figure { value, behind }) = &self.figure else {
            return [self.name.clone(), goal, "–".into(), "not run".into(), String::new()];
        };
        let verdict = if self.is_missed() { "MISSED" } else { "met" };
        [self.name.clone(), goal, digits(*value) + unit, verdict.into(), behind.clone()]
    }
}

impl Report {
    /// Prints a table, and keeps it for the block of the docs that has its name.
    pub fn table(&mut self, name: &str, header: &[&str], rows: &[Vec<String>]) {
        let table = markdown(header, rows);
        println!("{table}");
        self.tables.push((name.into(), table));
    }

    pub fn target(
        &mut self,
        name: impl Into<String>,
        goal: Goal,
        figure: impl Into<Option<Figure>>,
    ) {
        self.targets.push(Target { name: name.into(), goal, figure: figure.into() });
    }

    /// A target that several figures must meet. It lists each that misses, or else the worst.
    pub fn target_for_each(
        &mut self,
        name: &str,
        goal: Goal,
        figures: impl IntoIterator<Item = Figure>,
    ) {
        let mut figures: Vec<Figure> = figures.into_iter().collect();
        figures.sort_by(|a, b| goal.margin(a.value).total_cmp(&goal.margin(b.value)));
        let mut figures = figures.into_iter();
        self.target(name, goal, figures.next());
        for figure in
            figures.filter(|figure| goal.margin(figure.value) < 0.0 || figure.value.is_nan())
        {
            self.target(name, goal, figure);
        }
    }

    pub fn end_section(&mut self, name: &str) {
        // The manual gives what was measured, and leaves goals and verdicts to `check`.
        let measured = |target: &Target| {
            let [name, _, figure, _, behind] = target.row();
            vec![name, figure, behind]
        };
        let rows = Vec::from_iter(self.targets[self.settled..].iter().map(measured));
        self.tables.push((format!("{name} targets"), markdown(&["", "Figure", "From"], &rows)));
        self.settled = self.targets.len();
    }

    /// Prints the targets, and says whether none was missed.
    pub fn check(&self) -> bool {
        println!("{}", targets_table(&self.targets));
        let missed = self.targets.iter().filter(|target| target.is_missed()).count();
        let not_run = self.targets.iter().filter(|target| target.figure.is_none()).count();
        println!(
            "{} met, {missed} missed, {not_run} not run",
            self.targets.len() - missed - not_run
        );
        missed == 0
    }

    /// Replaces what stands between `<!-- NAME -->` and `<!-- end -->` with each table.
    pub fn write_docs(&self, docs: &Path) -> Outcome {
        let page = docs.join("performance.md");
        let mut text = std::fs::read_to_string(&page)
            .map_err(|error| format!("{}: {error}", page.display()))?;
        for (name, table) in &self.tables {
            let opening = format!("<!-- {name} -->\n");
            let missing = || format!("{} has no block {}", page.display(), opening.trim());
            let start = text.find(&opening).ok_or_else(missing)? + opening.len();
            let end = start + text[start..].find("<!-- end -->").ok_or_else(missing)?;
            text.replace_range(start..end, &format!("\n{table}\n"));
        }
        if let Some(chart) = &self.chart {
            write_atomically(docs.join("performance.svg"), chart.as_bytes())?;
        }
        Ok(write_atomically(page, text.as_bytes())?)
    }
}

fn targets_table(targets: &[Target]) -> String {
    let rows: Vec<_> = targets.iter().map(|target| target.row().into()).collect();
    markdown(&["Target", "Goal", "Figure", "Result", "From"], &rows)
}

/// Padded, so that it reads as well in a terminal.
fn markdown(header: &[&str], rows: &[Vec<String>]) -> String {
    let header: Vec<String> = header.iter().map(|&title| title.into()).collect();
    let width =
        |column: usize| rows.iter().chain([&header]).map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..header.len()).filter_map(width).collect();
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|\n"
    };
    [&header, &rule].into_iter().chain(rows).map(line).collect()
}

/// About three significant digits.
pub fn digits(value: f64) -> String {
    let decimals = match value.abs() {
        0.0 | 100.0.. => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$}")
}

pub fn time(seconds: f64) -> String {
    match seconds {
        1.0.. => digits(seconds) + " s",
        1e-3.. => digits(seconds * 1e3) + " ms",
        1e-6.. => digits(seconds * 1e6) + " µs",
        _ => digits(seconds * 1e9) + " ns",
    }
}

pub fn size(bytes: f64) -> String {
    if bytes < 1e6 { digits(bytes / 1e3) + " kB" } else { digits(bytes / 1e6) + " MB" }
}
