//! Text in the encodings that editors save, and text quoted in messages.

use std::borrow::Cow;
use std::fmt::Display;

use crate::Error;

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, and anything else as Latin-1.
/// Lines that end in a lone carriage return get a line feed instead.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => return decode_bytewise(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=127, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, 0, _, ..] => utf16(bytes, u16::from_be_bytes),
        _ => return decode_bytewise(bytes),
    };
    tidied(text.into())
}

fn decode_bytewise(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let latin1 = |_| bytes.iter().copied().map(char::from).collect();
    tidied(str::from_utf8(bytes).map_or_else(latin1, Cow::Borrowed))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn tidied(text: Cow<'_, str>) -> Result<Cow<'_, str>, Error> {
    if text.starts_with("PK\x03\x04") {
        Err(Error::invalid("this is a zip archive or a workbook: unpack it, or save it as CSV"))
    } else if text.contains('\0') {
        Err(Error::invalid("this is not text in UTF-8 or UTF-16"))
    } else if text.trim().is_empty() {
        Err(Error::invalid("the file is empty"))
    } else if text.contains('\r') && !text.trim_end().contains('\n') {
        Ok(text.replace('\r', "\n").into())
    } else {
        Ok(text)
    }
}

/// The lines that are not blank, trimmed, with their numbers.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// A file's own words for a message: in quotes, escaped, and cut short if long.
pub(crate) fn quoted(words: &str) -> String {
    match words.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}…", &words[..end]),
        None => format!("{words:?}"),
    }
}

/// The items with commas between, cut short if there are many.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(24).map(|item| item.to_string()).collect();
    match items.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Reads a number that can serve as a coordinate or a length.
pub(crate) fn coordinate(word: &str) -> Result<f64, Error> {
    const LIMIT: f64 = navcircle::limits::MAX_COORDINATE;
    let number = word.trim().parse().ok().filter(|number: &f64| number.abs() <= LIMIT);
    number.ok_or_else(|| {
        Error::invalid(format!("{} is not a number within ±{LIMIT:e}", quoted(word)))
    })
}

/// Such as `1 tile` or `2 tiles`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
