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
            Error::invalid(in_plain_words(cause.to_string()))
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

/// Serde says what it expected by the names of Rust's types.
fn in_plain_words(cause: String) -> String {
    let (count, whole) = ("a whole number, 0 or more", "a whole number");
    let types = [("u32", count), ("usize", count), ("i32", whole), ("i64", whole)];
    let others = [("f64", "a number"), ("a sequence", "a list"), ("a map", "an object")];
    types.into_iter().chain(others).fold(cause, |cause, (name, words)| {
        cause.replace(&format!("expected {name} "), &format!("expected {words} "))
    })
}

/// Blanks out comments, Markdown's fences and trailing commas. Errors keep their line and column.
pub(crate) fn uncommented(text: &str) -> String {
    let unfenced = |line| if str::trim_start(line).starts_with("```") { "\n" } else { line };
    let typed: String = text.split_inclusive('\n').map(unfenced).collect();
    let mut text = typed.clone();
    // The parser will say where a stray slash is.
    let Ok(()) = json_strip_comments::strip(&mut text) else { return typed };
    typed.match_indices('\n').for_each(|(at, line_end)| text.replace_range(at..=at, line_end));
    text
}

/// The same, with its keys in lower case.
pub(super) fn standardized(text: &str) -> String {
    let mut text = uncommented(text);
    for colon in Vec::from_iter(text.match_indices(':').map(|(at, _)| at)) {
        let key = text[..colon].trim_end().strip_suffix('"').unwrap_or_default();
        let word =
            key.trim_end_matches(|it: char| it.is_alphabetic() || it == '_').len()..key.len();
        text[word].make_ascii_lowercase();
    }
    text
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
