//! Numbers, text, bytes, lists and points.

use js_sys::{Array, ArrayBuffer, DataView, Function, Reflect, Uint8Array};
use navcircle::Point;
use navcircle::limits::{MAX_COORDINATE, MAX_POINTS};
use wasm_bindgen::{JsCast, JsValue};

use crate::{Fault, Fields, FromJs};

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

impl FromJs for JsValue {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        Ok(value.clone())
    }
}

impl FromJs for f64 {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let number = value.as_f64().filter(|number| !number.is_nan());
        number.ok_or_else(|| Fault::expected("a number", value))
    }
}

impl FromJs for bool {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        value.as_bool().ok_or_else(|| Fault::expected("true or false", value))
    }
}

impl FromJs for String {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        value.as_string().ok_or_else(|| Fault::expected("a string", value))
    }
}

impl FromJs for Function {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        value.dyn_ref().cloned().ok_or_else(|| Fault::expected("a function", value))
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl FromJs for $type {
            fn from_js(value: &JsValue) -> Result<Self, Fault> {
                whole(value).and_then(|whole| whole.try_into().ok()).ok_or_else(|| {
                    let range = format!("a whole number from {} to {}", Self::MIN, Self::MAX);
                    Fault::expected(&range, value)
                })
            }
        }
    )*};
}

whole_numbers!(i32, u32, usize);

/// Also from its digits, which is how a bigint goes through JSON.
impl FromJs for u64 {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let bits = match value.as_string() {
            Some(digits) => digits.parse().ok(),
            None => whole(value).and_then(|whole| whole.try_into().ok()),
        };
        bits.ok_or_else(|| Fault::expected("a whole number from 0 to 18446744073709551615", value))
    }
}

/// A bigint, or a number that holds an integer exactly.
fn whole(value: &JsValue) -> Option<i128> {
    let Some(number) = value.as_f64() else {
        return u64::try_from(value.clone()).ok().map(i128::from);
    };
    (number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER).then_some((number as i64).into())
}

impl<T: FromJs> FromJs for Option<T> {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if value.is_null_or_undefined() { Ok(None) } else { T::from_js(value).map(Some) }
    }
}

/// From an array or a typed array.
impl<T: FromJs> FromJs for Vec<T> {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let length = length_of(value).ok_or_else(|| Fault::expected("an array", value))?;
        if length as usize > 2 * MAX_POINTS {
            return Err(Fault::new(format_args!("too long: the limit is {}", 2 * MAX_POINTS)));
        }
        (0..length).map(|index| item(value, index)).collect()
    }
}

pub(crate) fn length_of(value: &JsValue) -> Option<u32> {
    let is_typed = || ArrayBuffer::is_view(value) && !value.is_instance_of::<DataView>();
    (Array::is_array(value) || is_typed()).then(|| value.unchecked_ref::<Array>().length())
}

pub(crate) fn item<T: FromJs>(list: &JsValue, index: u32) -> Result<T, Fault> {
    let value = Reflect::get_u32(list, index).unwrap_or_default();
    T::from_js(&value).map_err(|fault| fault.under(format_args!("[{index}]")))
}

impl FromJs for Point {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        const FORMS: &str = "[x, y] or { x, y }";
        let [Coordinate(x), Coordinate(y)] = match length_of(value) {
            Some(2) => [item(value, 0)?, item(value, 1)?],
            Some(_) => return Err(Fault::expected(FORMS, value)),
            None => {
                let fields = Fields::loose(value, FORMS)?;
                [fields.get("x")?, fields.get("y")?]
            }
        };
        Ok(Self::new(x, y))
    }
}

/// Checked here because some of the library's questions answer "no" to a point past the limits.
struct Coordinate(f64);

impl FromJs for Coordinate {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let number = f64::from_js(value)?;
        if number.abs() <= MAX_COORDINATE {
            return Ok(Self(number));
        }
        Err(Fault::expected(&format!("a number within ±{MAX_COORDINATE}"), value))
    }
}

/// The content of a `Uint8Array` or an `ArrayBuffer`, or a string in UTF-8.
pub struct Bytes(pub Vec<u8>);

impl FromJs for Bytes {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if value.is_instance_of::<Uint8Array>() || value.is_instance_of::<ArrayBuffer>() {
            return Ok(Self(Uint8Array::new(value).to_vec()));
        }
        let text = value.as_string().map(|text| Self(text.into_bytes()));
        text.ok_or_else(|| Fault::expected("a Uint8Array or an ArrayBuffer", value))
    }
}
