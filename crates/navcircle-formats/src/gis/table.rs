//! Well-known text alone, or as a column of a table from QGIS, GDAL or `psql`.

use csv::StringRecord;

use super::wkt::{parse, starts_geometry};
use super::{Feature, finish};
use crate::import::{Draft, Properties};
use crate::records::records;
use crate::{Error, Format, Opened, Options};

/// Commas come last, since they stand unquoted in the geometries of the other kinds.
const DELIMITERS: [u8; 4] = *b"\t|;,";

pub(crate) fn read_wkt(text: &str, options: &Options) -> Result<Opened, Error> {
    let mut draft = Draft::new(options);
    let mut add = |line, text: &str, properties| {
        if text.is_empty() {
            draft.warn("rows that have no geometry are left out".to_owned());
        }
        let feature = Feature::new(String::new(), properties, &mut draft);
        parse(text, line, &mut |geometry| feature.add(geometry, &mut draft))
    };
    let Some((delimiter, column)) = layout(text)? else {
        add(1, text, Properties::new())?;
        return finish(draft, Format::Wkt);
    };
    let (mut headings, mut in_body, mut has_doubtful_header) = (StringRecord::new(), false, false);
    for (line, cells) in records(text, delimiter).filter(|(_, cells)| !is_trimming(cells)) {
        let text = cells.get(column).filter(|&cell| cell != "NULL").unwrap_or_default();
        in_body |= has_positions(text) || starts_geometry(text);
        // Titles may stand above the headings, and joined tables repeat them.
        let filled = |row: &StringRecord| row.iter().filter(|cell| !cell.is_empty()).count();
        if !in_body && !text.is_empty() && filled(&cells) > filled(&headings) || cells == headings {
            has_doubtful_header = cells[0].parse::<f64>().is_ok();
            headings = cells;
            continue;
        }
        let heading = |at: usize| headings.get(at).map_or_else(|| (at + 1).to_string(), Into::into);
        let others = cells.iter().enumerate().filter(|&(at, _)| at != column);
        if in_body || !headings.is_empty() {
            add(line, text, others.map(|(at, value)| (heading(at), value.into())).collect())?;
        }
    }
    if has_doubtful_header {
        draft.warn("the first row has no geometry, and is taken for the headings".to_owned());
    }
    finish(draft, Format::Wkt)
}

/// A table's delimiter and the column of its geometries, or none if the text is only geometry.
fn layout(text: &str) -> Result<Option<(u8, usize)>, Error> {
    if starts_geometry(text) {
        let has_attribute = |cells: StringRecord| {
            let other = cells.iter().find(|cell| !cell.is_empty() && !is_geometry(cell));
            other.is_some_and(|cell| !starts_geometry(cell))
        };
        let parts_rows = |&delimiter: &u8| {
            let rows = records(text, delimiter).map(|(_, cells)| cells);
            rows.take_while(|cells| is_geometry(&cells[0])).any(has_attribute)
        };
        return Ok(DELIMITERS.into_iter().find(parts_rows).map(|delimiter| (delimiter, 0)));
    }
    let found = DELIMITERS.into_iter().filter_map(|delimiter| {
        records(text, delimiter).find_map(|(line, cells)| {
            Some((line, (delimiter, cells.iter().position(is_geometry)?)))
        })
    });
    match found.min_by_key(|&(line, _)| line) {
        Some((_, layout)) => Ok(Some(layout)),
        // The parser will name the slip.
        None if has_positions(text) => Ok(None),
        None => Err(Error::invalid(
            "no column holds well-known text: export with ST_AsText or GEOMETRY=AS_WKT",
        )),
    }
}

/// Whether a cell is one geometry, whose first bracket closes at its end.
fn is_geometry(cell: &str) -> bool {
    let mut depth = 0;
    let closes = |letter| {
        depth += i64::from(letter == '(') - i64::from(letter == ')');
        letter == ')' && depth == 0
    };
    starts_geometry(cell) && has_positions(cell) && cell.find(closes) == Some(cell.len() - 1)
}

/// Whether a bracket in this text opens on a pair of numbers.
fn has_positions(text: &str) -> bool {
    text.split('(').skip(1).any(|inside| {
        let words = inside.split([',', ')']).next().unwrap_or_default().split_whitespace();
        words.take(2).filter(|word| word.parse::<f64>().is_ok()).count() == 2
    })
}

/// `psql` rules off its headings, and ends with `(3 rows)`.
fn is_trimming(cells: &StringRecord) -> bool {
    let only = &cells[0];
    let is_count = only.starts_with('(') && !has_positions(only);
    cells.len() == 1 && (is_count || only.trim_matches(['-', '+']).is_empty())
}
