//! JSON as people type it, and errors that say where in it they stand.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::Error;
use crate::import::Properties;

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|cause| {
        let error = if cause.is_eof() {
            Error::invalid(format_args!("the file is cut off: {cause}"))
        } else if cause.is_syntax() {
            Error::invalid(format_args!("this is not valid JSON: {cause}"))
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

/// Blanks out comments, Markdown's fences and trailing commas, and puts keys in lower case. Nothing
/// moves, so errors keep their line and column.
pub(super) fn standardized(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    // The latest two tokens: the start of each, and the end of the last.
    let (mut before_last, mut last) = (0, 0..0);
    let mut at = 0;
    while at < bytes.len() {
        let end_of =
            |close: &str| text[at + 2..].find(close).map(|found| at + 2 + found + close.len());
        let comment_end = match bytes[at..] {
            [b'`', b'`', b'`', ..] | [b'/', b'/', ..] => end_of("\n").or(Some(bytes.len())),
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
    String::from_utf8(bytes).expect("only whole characters were replaced")
}

fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

/// Adds a value as text, and the members of a nested one as `name.member`.
pub(crate) fn flatten_into(properties: &mut Properties, name: &str, value: &Value) {
    let mut add_member = |key: &dyn fmt::Display, member| {
        flatten_into(properties, &format!("{name}.{key}"), member);
    };
    match value {
        Value::Object(members) => members.iter().for_each(|(key, member)| add_member(key, member)),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(key, item)| add_member(&key, item))
        }
        Value::Null => _ = properties.insert(name.to_owned(), String::new()),
        Value::String(text) => _ = properties.insert(name.to_owned(), text.clone()),
        _ => _ = properties.insert(name.to_owned(), value.to_string()),
    }
}

/// A list of exactly two numbers.
pub(super) struct Pair<T>(pub [T; 2]);

/// A value with a short form and a long one. Unlike an untagged enum, it keeps each form's errors.
pub(super) enum Either<L, O> {
    List(L),
    Object(O),
}

/// A coordinate or a length, which may stand in quotes.
#[derive(Clone, Copy)]
pub(super) struct Number(pub f64);

/// An index, a mask or a tag, which may be written `3.0` or stand in quotes.
#[derive(serde::Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Whole(pub u64);

impl TryFrom<Value> for Whole {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        // From 2^53 on, a number with a point may already have been rounded.
        let exact =
            |number: &f64| number.fract() == 0.0 && (0.0..(1_u64 << 53) as f64).contains(number);
        let with_point = || value.as_f64().filter(exact).map(|number| number as u64);
        let in_quotes = || value.as_str()?.trim().parse().ok();
        value
            .as_u64()
            .or_else(with_point)
            .or_else(in_quotes)
            .map(Self)
            .ok_or("expected a whole number, 0 or more")
    }
}

struct VisitorOf<T>(PhantomData<T>);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(VisitorOf::<Self>(PhantomData))
    }
}

impl Visitor<'_> for VisitorOf<Number> {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Number, E> {
        Ok(Number(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Number, E> {
        Ok(Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Number, E> {
        Ok(Number(number as f64))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
        crate::text::coordinate(text).map(Number).map_err(E::custom)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pair<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(VisitorOf::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for VisitorOf<Pair<T>> {
    type Value = Pair<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("two numbers in brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        match (items.next_element()?, items.next_element()?) {
            (Some(a), Some(b)) if items.next_element::<IgnoredAny>()?.is_none() => Ok(Pair([a, b])),
            _ => Err(de::Error::custom("expected exactly two numbers")),
        }
    }
}

impl<'de, L: Deserialize<'de>, O: Deserialize<'de>> Deserialize<'de> for Either<L, O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(VisitorOf::<Self>(PhantomData))
    }
}

impl<'de, L: Deserialize<'de>, O: Deserialize<'de>> Visitor<'de> for VisitorOf<Either<L, O>> {
    type Value = Either<L, O>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        L::deserialize(SeqAccessDeserializer::new(items)).map(Either::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        O::deserialize(MapAccessDeserializer::new(entries)).map(Either::Object)
    }
}
