//! Tables with a column of well-known text, as QGIS, GDAL and `psql` write them.

use csv::StringRecord;

use super::syntax::has_positions;
use crate::Error;
use crate::import::Properties;
use crate::text::filled_lines;

/// A row of a table, or all of a file that is none.
pub(super) struct Feature<'a> {
    pub line: usize,
    pub text: &'a str,
    pub properties: Properties,
}

/// Hands each feature to `add`. A text is a table if it starts with headings.
pub(super) fn for_each_feature(
    text: &str,
    mut add: impl FnMut(Feature) -> Result<(), Error>,
) -> Result<(), Error> {
    let Some(header) = header(text) else {
        return add(Feature { line: 1, text, properties: Properties::new() });
    };
    // Commas come last, since they stand unquoted in the geometries of the other kinds.
    let delimiter = b"\t|;,".iter().find(|byte| header.as_bytes().contains(byte));
    let rows = || crate::records::records(text, *delimiter.unwrap_or(&b'\t'));
    let headings = rows().next().map(|(_, cells)| cells).unwrap_or_default();
    let column =
        rows().find_map(|(_, cells)| cells.iter().position(is_geometry)).ok_or_else(|| {
            Error::invalid(
                "no column holds well-known text: export with ST_AsText or GEOMETRY=AS_WKT",
            )
        })?;
    for (line, cells) in rows().skip(1).filter(|(_, cells)| !is_trimming(cells)) {
        let others = headings.iter().zip(&cells).enumerate().filter(|&(at, _)| at != column);
        let properties = others.map(|(_, (name, value))| (name.into(), value.into())).collect();
        let text = cells.get(column).filter(|&cell| cell != "NULL").unwrap_or_default();
        add(Feature { line, text, properties })?;
    }
    Ok(())
}

/// The first line, unless a geometry starts there.
fn header(text: &str) -> Option<&str> {
    let mut lines = filled_lines(text).map(|(_, line)| line);
    let first = lines.next()?;
    let is_geometry = has_positions(first)
        || first.ends_with('(')
        || first.to_uppercase().ends_with(" EMPTY")
        || lines.next().is_none_or(|second| second.starts_with('('));
    (!is_geometry).then_some(first)
}

fn is_geometry(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic) && has_positions(cell)
}

/// `psql` rules off its headings, and ends with `(3 rows)`.
fn is_trimming(cells: &StringRecord) -> bool {
    let only = &cells[0];
    let is_count = only.starts_with('(') && !has_positions(only);
    cells.len() == 1 && (is_count || only.trim_matches(['-', '+']).is_empty())
}
