//! Matching a table's headings to the columns that are wanted.

use crate::Error;
use crate::text::{listed, quoted};

/// The columns of one kind of table, in the order that a file without a header has them.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub names: &'static [&'static str],
    /// How many of the first must be there.
    pub required: usize,
}

impl Columns {
    /// The column that a heading names.
    pub fn named(self, heading: &str) -> Option<usize> {
        let heading = essence(heading);
        self.names.iter().position(|name| essence(name) == heading)
    }

    /// Where each column stands among these headings. Other headings are passed over, unless they
    /// look like a slip for a column that is not there.
    pub fn positions(self, headings: &[&str]) -> Result<Vec<Option<usize>>, Error> {
        let mut positions = vec![None; self.names.len()];
        for (position, heading) in headings.iter().enumerate() {
            if let Some(column) = self.named(heading)
                && positions[column].replace(position).is_some()
            {
                return Err(Error::invalid(format!(
                    "two columns are called {}",
                    self.names[column]
                )));
            }
        }
        for (column, name) in self.names.iter().enumerate() {
            if positions[column].is_some() {
                continue;
            }
            if column < self.required {
                let found = listed(headings.iter().map(|heading| quoted(heading)));
                let cause =
                    format!("no column is called {name}: found {found}, but {}", self.wanted());
                return Err(Error::invalid(cause));
            }
            let mut others = headings.iter().filter(|heading| self.named(heading).is_none());
            if let Some(slip) = others.find(|heading| resembles(&essence(heading), &essence(name)))
            {
                return Err(Error::invalid(format!(
                    "unknown column {}: is it {name}?",
                    quoted(slip)
                )));
            }
        }
        Ok(positions)
    }

    pub fn wanted(self) -> String {
        match self.names.split_at(self.required) {
            (required, []) => format!("the columns are {}", listed(required)),
            (required, rest) => {
                format!("the columns are {} and optionally {}", listed(required), listed(rest))
            }
        }
    }
}

/// A heading less its letter case, spacing and unit, and with the usual synonyms made one.
fn essence(heading: &str) -> String {
    let name = heading.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    let name: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    if name == "r" {
        "radius".to_owned()
    } else {
        name.replace("start", "from").replace("goal", "to")
    }
}

/// Whether `heading` holds `name`, shortens it, or differs from it only in two letters in a row.
fn resembles(heading: &str, name: &str) -> bool {
    let (typed, meant) = (heading.as_bytes(), name.as_bytes());
    let same = |(a, b): &(&u8, &u8)| a == b;
    let start = typed.iter().zip(meant).take_while(same).count();
    let end = typed[start..].iter().rev().zip(meant[start..].iter().rev()).take_while(same).count();
    heading.contains(name)
        || (start >= 3 && start == typed.len())
        || typed.len().max(meant.len()) - start - end <= 2
}
