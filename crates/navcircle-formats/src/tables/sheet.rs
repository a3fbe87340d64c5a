//! Finding the table in a sheet: its delimiter, its header if it has one, and its rows.

use std::fmt::Display;

use navcircle::Point;

use super::header::Columns;
use super::numbers::{Notation, looks_numeric};
use crate::Error;

/// Commas come late, since between the others they may be decimal marks.
const DELIMITERS: [u8; 5] = *b"\t;|, ";

/// How far down the header or the first numbers may stand.
const TITLE_ROWS: usize = 100;

/// A row of the table, whose cells are asked for by their column's index in [`Columns`].
pub(super) struct Row<'a> {
    record: &'a Record,
    layout: &'a Layout,
    notation: &'a Notation,
    columns: Columns,
}

/// A row of the sheet.
struct Record {
    line: usize,
    cells: csv::StringRecord,
}

struct Layout {
    delimiter: u8,
    /// How many records stand above the first row of numbers.
    skipped: usize,
    positions: Vec<Option<usize>>,
    width: usize,
}

pub(super) fn read<T>(
    text: &str,
    columns: Columns,
    convert: impl Fn(&Row) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let layout = &match by_header(text, columns) {
        Some(layout) => layout?,
        None => by_position(text, columns)?,
    };
    let mut all: Vec<Record> = records(text, layout.delimiter).collect();
    let above: Vec<Record> = all.drain(..layout.skipped).collect();
    // Tables that were joined repeat their header.
    all.retain(|record| above.last().is_none_or(|header| header.cells != record.cells));
    let numeric =
        || layout.positions.iter().zip(columns.names).filter(|it| !it.1.ends_with("storey"));
    let wanted = all.iter().flat_map(|record| numeric().map(|(&at, _)| record.cell(at)));
    let notation = &Notation::of(wanted, layout.delimiter);
    let row = |record: &Record| {
        if record.width() > layout.width {
            let cause = format!(
                "the row has {} cells, but the table has {} columns",
                record.width(),
                layout.width
            );
            return Err(Error::invalid(cause).at_line(record.line));
        }
        convert(&Row { record, layout, notation, columns })
    };
    all.iter().map(row).collect()
}

/// Takes for the header the row that names the most columns, if any names one.
fn by_header(text: &str, columns: Columns) -> Option<Result<Layout, Error>> {
    let named =
        |record: &Record| record.cells.iter().filter_map(|cell| columns.named(cell)).count();
    let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
        let titles = records(text, delimiter).take(TITLE_ROWS);
        let titles = titles.take_while(|record| !record.is_numbers(columns.required));
        titles.enumerate().map(move |(index, record)| (delimiter, index, record))
    });
    let (delimiter, index, header) = candidates
        .filter(|(_, _, record)| named(record) > 0)
        .min_by_key(|(_, _, record)| std::cmp::Reverse(named(record)))?;
    let headings: Vec<&str> = header.cells.iter().collect();
    let positions = columns.positions(&headings).map_err(|error| error.at_line(header.line));
    Some(positions.map(|positions| Layout {
        delimiter,
        skipped: index + 1,
        positions,
        width: headings.len(),
    }))
}

/// Without a header, the columns stand in their usual order from the first row of numbers on.
fn by_position(text: &str, columns: Columns) -> Result<Layout, Error> {
    let found = DELIMITERS.into_iter().filter_map(|delimiter| {
        let mut top = records(text, delimiter).take(TITLE_ROWS).enumerate();
        let (skipped, first) = top.find(|(_, record)| record.is_numbers(columns.required))?;
        Some((delimiter, skipped, first))
    });
    let fault = |cause: &str| Error::invalid(format!("{cause}: {}", columns.wanted()));
    let (delimiter, skipped, first) = found
        .min_by_key(|(_, _, first)| first.line)
        .ok_or_else(|| fault("there is no header, and no full row of numbers"))?;
    // A title is one cell of words. Anything else above is a row that must not be lost.
    let is_title = |record: &Record| record.width() == 1 && !looks_numeric(&record.cells[0]);
    if let Some(stray) = records(text, delimiter).take(skipped).find(|record| !is_title(record)) {
        return Err(
            fault("this is neither a known header nor a full row of numbers").at_line(stray.line)
        );
    }
    let width = columns.names.len();
    if first.width() > width {
        let cause = format!("{} columns need a header to tell them apart", first.width());
        return Err(fault(&cause).at_line(first.line));
    }
    Ok(Layout { delimiter, skipped, positions: (0..width).map(Some).collect(), width })
}

/// The rows that are neither blank nor comments.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let records = crate::records::records(text, delimiter).map(move |(line, mut cells)| {
        if delimiter == b' ' {
            cells = cells.iter().filter(|cell| !cell.is_empty()).collect();
        }
        Record { line, cells }
    });
    records.filter(|record| !record.is_comment())
}

impl Record {
    /// How many cells there are up to the last that is filled.
    fn width(&self) -> usize {
        self.cells.len() - self.cells.iter().rev().take_while(|cell| cell.is_empty()).count()
    }

    fn cell(&self, position: Option<usize>) -> &str {
        position.and_then(|position| self.cells.get(position)).unwrap_or_default()
    }

    /// Markdown's fences count as comments. Spreadsheets' `#N/A` and `#DIV/0!` are faults, and a
    /// heading may be `#`.
    fn is_comment(&self) -> bool {
        self.cells[0].starts_with("# ")
            || self.width() == 1 && self.cells[0].starts_with(['#', '`'])
    }

    fn is_numbers(&self, least: usize) -> bool {
        let mut filled = self.cells.iter().filter(|cell| !cell.is_empty());
        filled.clone().count() >= least && filled.all(looks_numeric)
    }
}

impl Row<'_> {
    /// The point in this column and the next.
    pub fn point(&self, column: usize) -> Result<Point, Error> {
        let needed = |column| self.number(column)?.ok_or_else(|| self.missing(column));
        Ok(Point::new(needed(column)?, needed(column + 1)?))
    }

    /// A number that may be left out, but not be negative.
    pub fn size(&self, column: usize) -> Result<Option<f64>, Error> {
        match self.number(column)? {
            Some(size) if size < 0.0 => Err(self.fault(column, format!("{size} is negative"))),
            size => Ok(size),
        }
    }

    /// The indices of the storeys named in this column and the next, if the table has those.
    pub fn storeys(&self, column: usize, names: &[String]) -> Result<[Option<usize>; 2], Error> {
        let storey = |column: usize| match self
            .record
            .cell(self.layout.positions.get(column).copied().flatten())
        {
            "" => Ok(None),
            name => crate::text::storey_named(names, name)
                .map(Some)
                .map_err(|cause| self.fault(column, cause)),
        };
        Ok([storey(column)?, storey(column + 1)?])
    }

    pub fn missing(&self, column: usize) -> Error {
        self.fault(column, "the value is missing")
    }

    pub fn fault(&self, column: usize, cause: impl Display) -> Error {
        Error::invalid(cause).at(self.columns.names[column]).at_line(self.record.line)
    }

    fn number(&self, column: usize) -> Result<Option<f64>, Error> {
        match self.record.cell(self.layout.positions[column]) {
            "" => Ok(None),
            cell => self.notation.number(cell).map(Some).map_err(|cause| self.fault(column, cause)),
        }
    }
}
