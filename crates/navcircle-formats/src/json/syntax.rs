//! JSON as people type it, and errors that say where in it they stand.

use serde::de::DeserializeOwned;

use crate::Error;

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|cause| {
        let error = if cause.is_eof() {
            Error::invalid(format_args!("the file is cut off: {cause}"))
        } else {
            Error::invalid(cause)
        };
        // Tracking the path is slow, so it is left to a second pass.
        let mut again = serde_json::Deserializer::from_str(text);
        match serde_path_to_error::deserialize::<_, T>(&mut again) {
            Err(tracked) if !matches!(&*tracked.path().to_string(), "." | "?") => {
                error.at(tracked.path())
            }
            _ => error,
        }
    })
}

/// Blanks out comments and trailing commas, and puts keys in lower case. Nothing moves, so errors
/// keep their line and column.
pub(super) fn standardized(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    // The latest two tokens: the start of each, and the end of the last.
    let (mut before_last, mut last) = (0, 0..0);
    let mut at = 0;
    while at < bytes.len() {
        let end_of =
            |close: &str| text[at + 2..].find(close).map(|found| at + 2 + found + close.len());
        let comment_end = match bytes[at..] {
            [b'/', b'/', ..] => end_of("\n").or(Some(bytes.len())),
            [b'/', b'*', ..] => end_of("*/"),
            _ => None,
        };
        if let Some(end) = comment_end {
            bytes[at..end].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        let token = at..if bytes[at] == b'"' { string_end(&bytes, at) } else { at + 1 };
        match (bytes[before_last], bytes[last.start], bytes[at]) {
            (_, b'"', b':') => bytes[last.clone()].make_ascii_lowercase(),
            (value, b',', b']' | b'}') if !b"[{,".contains(&value) => bytes[last.start] = b' ',
            _ => {}
        }
        at = token.end;
        if !bytes[token.start].is_ascii_whitespace() {
            (before_last, last) = (last.start, token);
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}
