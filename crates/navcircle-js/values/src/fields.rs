//! Reading an object's properties.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};

use crate::{Fault, FromJs};

/// An object that is being read.
pub struct Fields<'a>(&'a JsValue);

impl<'a> Fields<'a> {
    /// An object that may hold anything besides, as a game's sprites and vectors do.
    pub fn loose(value: &'a JsValue, what: &str) -> Result<Self, Fault> {
        let is_object = value.is_object() && !Array::is_array(value);
        is_object.then_some(Self(value)).ok_or_else(|| Fault::expected(what, value))
    }

    /// An object with no keys but these, so that a misspelled option is not passed over.
    pub fn only(value: &'a JsValue, known: &[&str]) -> Result<Self, Fault> {
        let fields = Self::loose(value, "an object")?;
        let keys = Object::keys(value.unchecked_ref::<Object>());
        match keys.iter().filter_map(|key| key.as_string()).find(|key| !known.contains(&&**key)) {
            Some(key) => Err(Fault::new(format_args!("\"{key}\" is none of {}", known.join(", ")))),
            None => Ok(fields),
        }
    }

    /// Whether the property is set.
    pub fn has(&self, key: &str) -> bool {
        Reflect::get(self.0, &key.into()).is_ok_and(|value| !value.is_undefined())
    }

    /// Reads a property. Ask for an `Option` if it may be missing.
    pub fn get<T: FromJs>(&self, key: &str) -> Result<T, Fault> {
        let value = Reflect::get(self.0, &key.into()).map_err(|_| Fault::new("its getter threw"));
        let read = value.and_then(|value| T::from_js(&value));
        read.map_err(|fault| fault.under(format_args!(".{key}")))
    }

    /// Reads each item of a list, if there is one.
    pub(crate) fn each<T>(
        &self,
        key: &str,
        read: impl Fn(&JsValue) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let items = self.get::<Option<Vec<JsValue>>>(key)?.into_iter().flatten().enumerate();
        items
            .map(|(index, it)| read(&it).map_err(|it| it.under(format_args!(".{key}[{index}]"))))
            .collect()
    }

    /// Reads a property over its default, if it is set.
    pub fn update<T: FromJs>(&self, key: &str, setting: &mut T) -> Result<(), Fault> {
        if let Some(value) = self.get(key)? {
            *setting = value;
        }
        Ok(())
    }
}
