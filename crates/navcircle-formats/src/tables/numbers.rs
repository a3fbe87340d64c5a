//! Numbers with decimal points or commas, and marks between their thousands.

use crate::Error;
use crate::text::{coordinate, quoted};

/// How a table writes its numbers. `1,234` alone could be either of two; its neighbours tell which.
pub(super) struct Notation {
    /// The decimal marks in use.
    point: bool,
    comma: bool,
    /// Whether some number surely has marks between its thousands.
    groups: bool,
}

impl Notation {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>, delimiter: u8) -> Self {
        let mut notation = Self { point: false, comma: false, groups: false };
        let mut any_comma = false;
        for cell in cells {
            any_comma |= cell.contains(',');
            let Some(last) = cell.rfind(['.', ',']) else { continue };
            notation.groups |= cell[..last].contains(['.', ',']);
            if !is_grouped(cell, &cell[last..=last]) {
                notation.point |= &cell[last..=last] == ".";
                notation.comma |= &cell[last..=last] == ",";
            }
        }
        if !notation.point && !notation.comma {
            // Spreadsheets part cells with semicolons where the comma is the decimal mark.
            notation.comma = any_comma && delimiter == b';';
            notation.point = !notation.comma;
        }
        notation
    }

    pub fn number(&self, cell: &str) -> Result<f64, Error> {
        if self.point
            && !self.comma
            && let Ok(number) = coordinate(cell)
        {
            return Ok(number);
        }
        let mut plain = cell.replace('−', "-").replace(['\u{a0}', '\u{202f}', '\'', '’'], " ");
        for (mark, is_decimal) in [(" ", false), (".", self.point), (",", self.comma)] {
            let decimal_marks = |letter: char| ".,".contains(letter) && !mark.contains(letter);
            let whole = plain.split(decimal_marks).next().unwrap_or_default();
            if !is_grouped(whole, mark) {
                continue;
            }
            let sure = mark == " " || whole != plain || whole.matches(mark).count() > 1;
            if sure || self.groups && !is_decimal {
                plain = plain.replacen(mark, "", whole.matches(mark).count());
            } else if !is_decimal {
                let (small, large) = (plain.replace(',', "."), plain.replace(mark, ""));
                let cause = format!("{} could be {small} or {large}", quoted(cell));
                return Err(Error::invalid(format!(
                    "{cause}: use one decimal mark throughout, and nothing between thousands"
                )));
            }
        }
        coordinate(&plain.replace(',', ".")).or_else(|_| coordinate(cell))
    }
}

/// Whether a cell could be a number in some notation.
pub(super) fn looks_numeric(cell: &str) -> bool {
    let is_thousands = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    cell.contains(|letter: char| letter.is_ascii_digit())
        && cell.split(' ').skip(1).all(is_thousands)
        && cell
            .chars()
            .all(|letter| letter.is_ascii_digit() || "+-−.,eE \u{a0}\u{202f}'’".contains(letter))
}

/// Whether this is a whole number with `mark` between its thousands.
fn is_grouped(number: &str, mark: &str) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    number.trim_start_matches(['-', '+', '−']).split_once(mark).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && digits(first)
            && !first.starts_with('0')
            && rest.split(mark).all(|group| group.len() == 3 && digits(group))
    })
}
