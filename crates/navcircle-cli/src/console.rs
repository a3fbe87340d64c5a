//! Results on standard output, and notes on standard error.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anyhow::{Result, anyhow};
use serde::Serialize;

/// Prints each result as text or as JSON.
pub struct Console {
    json: bool,
}

/// Whoever read the output has gone, as `head` does. That is no failure.
#[derive(Debug)]
pub struct Closed;

impl Display for Closed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the output was closed")
    }
}

impl Console {
    pub fn new(json: bool) -> Self {
        Self { json }
    }

    pub fn report(&self, result: impl Serialize + Display) -> Result<()> {
        self.report_all([result])
    }

    /// One line for each result, if it is JSON.
    pub fn report_all(&self, results: impl IntoIterator<Item: Serialize + Display>) -> Result<()> {
        let mut bytes = Vec::new();
        for result in results {
            if self.json {
                serde_json::to_writer(&mut bytes, &result)?;
            } else {
                write!(bytes, "{}", printable(result))?;
            }
            bytes.push(b'\n');
        }
        print(&bytes)
    }
}

pub fn print(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => anyhow!(Closed),
        _ => anyhow!(error).context("standard output"),
    })
}

/// Writes a warning or an error.
pub fn note(kind: &str, message: impl Display) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(message));
}

/// Names in a level file must not be able to steer the terminal.
fn printable(text: impl Display) -> String {
    text.to_string().replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
}

/// A user's own words, in quotes. `{:?}` would spell the vowels of many scripts as Rust's escapes.
pub fn quoted(words: &str) -> impl Display {
    serde_json::Value::from(words)
}

/// A number for people to read: three decimals, or more if it is small, and no trailing zeros.
pub fn rounded(number: f64) -> String {
    let decimals = (3.0 - number.abs().log10().floor()).clamp(3.0, 12.0) as usize;
    let text = format!("{number:.decimals$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        text => text.to_owned(),
    }
}

/// A point as the options take it.
pub fn place([x, y]: [f64; 2]) -> String {
    format!("{},{}", rounded(x), rounded(y))
}

/// Such as "1 link" and "2 links".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::rounded;

    #[test]
    fn numbers_keep_what_matters() {
        let shown = [0.0, -1e-20, 100.0, 12.34567, 0.000_123_456, -2.5].map(rounded);
        assert_eq!(shown, ["0", "0", "100", "12.346", "0.0001235", "-2.5"]);
    }
}
