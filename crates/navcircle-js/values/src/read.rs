//! Reading a value, and saying where it went wrong.

use std::fmt::Display;

use js_sys::Array;
use wasm_bindgen::{JsCast, JsError, JsValue};

/// What can be read from a JavaScript value.
pub trait FromJs: Sized {
    /// Reads the value, or says what it should have been.
    fn from_js(value: &JsValue) -> Result<Self, Fault>;
}

/// Reads the argument called `name`.
pub fn read<T: FromJs>(name: &str, value: &JsValue) -> Result<T, JsError> {
    blame(name, T::from_js(value))
}

/// Blames the argument called `name` for a fault.
pub fn blame<T>(name: &str, read: Result<T, Fault>) -> Result<T, JsError> {
    read.map_err(|Fault { place, cause }| JsError::new(&format!("{name}{place}: {cause}")))
}

/// What is wrong with a value, and where in it.
#[derive(Debug)]
pub struct Fault {
    place: String,
    cause: String,
}

impl Fault {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { place: String::new(), cause: cause.to_string() }
    }

    pub(crate) fn expected(what: &str, found: &JsValue) -> Self {
        let found = match found.as_f64() {
            Some(number) => format!("{number:?}").trim_end_matches(".0").into(),
            None if found.is_null() => "null".into(),
            None if Array::is_array(found) => {
                format!("an array of {}", found.unchecked_ref::<Array>().length())
            }
            None => found.js_typeof().as_string().unwrap_or_default(),
        };
        Self::new(format_args!("expected {what}, found {found}"))
    }

    /// The same fault, seen from the array or object that holds the value.
    pub(crate) fn under(mut self, step: impl Display) -> Self {
        self.place = format!("{step}{}", self.place);
        self
    }
}

impl From<navcircle::Error> for Fault {
    fn from(error: navcircle::Error) -> Self {
        Self::new(error)
    }
}
