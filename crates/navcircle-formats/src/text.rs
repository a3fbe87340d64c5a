//! Text in the encodings that editors save, and text quoted in messages.

use std::borrow::Cow;
use std::fmt::Display;

use crate::Error;

/// What to do about U+FFFD, which stands for bytes that could not be decoded.
pub(crate) const NOT_UTF8: &str =
    "some letters are not UTF-8, and read as \u{fffd}: save it as UTF-8";

/// Decodes UTF-8, or the UTF-16 that a byte order mark announces. Lines that end in a lone carriage
/// return get a line feed instead.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.starts_with("PK\x03\x04") {
        Err(Error::invalid("this is a zip archive or a workbook: unpack it, or save it as CSV"))
    } else if text.contains('\0') {
        Err(Error::invalid("this is not text in UTF-8, or in UTF-16 with a byte order mark"))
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

/// A file's own words for a message: in quotes, on one line, and cut short if long.
pub(crate) fn quoted(words: &str) -> String {
    let end = words.char_indices().nth(60).map_or(words.len(), |(end, _)| end);
    let more = if end < words.len() { "…" } else { "" };
    format!("\"{}\"{more}", words[..end].replace(char::is_control, " "))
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

/// The index of a storey, or the cause why there is none.
pub(crate) fn storey_named(names: &[String], name: &str) -> Result<usize, String> {
    names.iter().position(|it| it == name).ok_or_else(|| {
        format!(
            "there is no storey {}, only {}",
            quoted(name),
            listed(names.iter().map(|it| quoted(it)))
        )
    })
}
