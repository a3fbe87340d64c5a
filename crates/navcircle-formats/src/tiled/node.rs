//! One view of Tiled's two forms, XML and JSON, which mostly use the same names.

use navcircle::Point;
use serde_json::Value;

use super::classes::Classes;
use crate::import::Properties;
use crate::text::coordinate;
use crate::{Error, json, xml};

/// An XML element or a JSON object.
#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(&'a Value),
}

/// Parses either form, and hands its root to `read`.
pub(super) fn with_root<T>(
    text: &str,
    read: impl FnOnce(Node) -> Result<T, Error>,
) -> Result<T, Error> {
    if text.trim_start().starts_with('<') {
        read(Node::Xml(xml::parse(text)?.root_element()))
    } else {
        read(Node::Json(&json::parse(text)?))
    }
}

impl<'a> Node<'a> {
    /// The element's tag, or the object's `type`.
    pub fn kind(self) -> &'a str {
        match self {
            Self::Xml(element) => element.tag_name().name(),
            Self::Json(_) => self.text("type").unwrap_or_default(),
        }
    }

    /// Early JSON files do not say what they are.
    pub fn of_kind(self, wanted: &str) -> Result<Self, Error> {
        match self.kind() {
            kind if kind.is_empty() || kind == wanted => Ok(self),
            kind => Err(Error::unsupported(format!(
                "expected a Tiled {wanted}, not {}",
                crate::text::quoted(kind)
            ))),
        }
    }

    pub fn text(self, key: &str) -> Option<&'a str> {
        match self {
            Self::Xml(element) => element.attribute(key),
            Self::Json(object) => object[key].as_str(),
        }
    }

    /// Tiled 1.9 said `class` where the versions before and after say `type`.
    pub fn class(self) -> Option<&'a str> {
        ["class", "type"]
            .into_iter()
            .filter_map(|key| self.text(key))
            .find(|class| !class.is_empty())
    }

    pub fn number(self, key: &str) -> Result<Option<f64>, Error> {
        let number = match self {
            Self::Xml(element) => element.attribute(key).map(coordinate),
            Self::Json(object) => match &object[key] {
                Value::Null => None,
                Value::String(text) => Some(coordinate(text)),
                other => Some(other.as_f64().map_or_else(|| coordinate(&other.to_string()), Ok)),
            },
        };
        number.transpose().map_err(|error| error.at(key))
    }

    /// A whole number that fits `T`.
    pub fn integer<T: TryFrom<i64>>(self, key: &str) -> Result<Option<T>, Error> {
        let Some(number) = self.number(key)? else { return Ok(None) };
        let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        whole.map(Some).ok_or_else(|| {
            Error::invalid(format!("{number} is not a whole number in range")).at(key)
        })
    }

    pub fn required<T: TryFrom<i64>>(self, key: &str) -> Result<T, Error> {
        self.integer(key)?.ok_or_else(|| Error::invalid(format!("\"{key}\" is missing")))
    }

    /// Two numbers, each of which may be left to its default.
    pub fn point(self, [x, y]: [&str; 2], default: Point) -> Result<Point, Error> {
        Ok(Point::new(self.number(x)?.unwrap_or(default.x), self.number(y)?.unwrap_or(default.y)))
    }

    pub fn flag(self, key: &str) -> Option<bool> {
        match self {
            Self::Json(object) if object[key].is_boolean() => object[key].as_bool(),
            Self::Json(object) if object[key].is_number() => Some(object[key] != 0),
            _ => self.text(key).map(|text| text != "0" && !text.eq_ignore_ascii_case("false")),
        }
    }

    pub fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Xml(element) => {
                element.children().find(|child| child.has_tag_name(name)).map(Self::Xml)
            }
            Self::Json(object) => {
                object.get(name).filter(|&child| !child.is_null() && child != false).map(Self::Json)
            }
        }
    }

    /// The child elements with one of these tags, or the items of the list under `key`.
    pub fn children(self, tags: &[&str], key: &str) -> Vec<Self> {
        match self {
            Self::Xml(element) => {
                let wanted =
                    element.children().filter(|child| tags.contains(&child.tag_name().name()));
                wanted.map(Self::Xml).collect()
            }
            Self::Json(object) => {
                object[key].as_array().into_iter().flatten().map(Self::Json).collect()
            }
        }
    }

    /// The members of a JSON object, as early versions kept tiles.
    pub fn members(self, key: &str) -> impl Iterator<Item = (&'a String, &'a Value)> {
        let members = match self {
            Self::Xml(_) => None,
            Self::Json(object) => object[key].as_object(),
        };
        members.into_iter().flatten()
    }

    /// Its own properties. Those whose values are of a class have that class's defaults too.
    pub fn properties(self, classes: &Classes) -> Result<Properties, Error> {
        let mut properties = Properties::new();
        for (name, value) in self.members("properties") {
            json::flatten_into(&mut properties, name, value);
        }
        for (name, property) in self.parts("") {
            property.add_value(&name, &mut properties);
            let class = property.text("propertytype").unwrap_or_default();
            classes.inherit(class, &format!("{name}."), &mut properties)?;
        }
        Ok(properties)
    }

    /// Adds a property's value as text: a class's members as `name.member`, and a list's items as
    /// `name.0` and so on.
    pub fn add_value(self, name: &str, properties: &mut Properties) {
        match self {
            Self::Json(property) => add_json_value(&property["value"], name, properties),
            Self::Xml(element) if element.first_element_child().is_some() => {
                for (name, part) in self.parts(&format!("{name}.")) {
                    part.add_value(&name, properties);
                }
            }
            Self::Xml(element) => {
                let value = element.attribute("value").or(element.text()).unwrap_or_default();
                properties.insert(name.to_owned(), value.to_owned());
            }
        }
    }

    /// The properties or items within, each with `prefix` before its name or number.
    fn parts(self, prefix: &str) -> impl Iterator<Item = (String, Self)> {
        let list = match self {
            Self::Xml(_) => self.child("properties").unwrap_or(self),
            Self::Json(_) => self,
        };
        let parts = list.children(&["property", "item"], "properties").into_iter().enumerate();
        parts.map(move |(index, part)| match part.text("name") {
            Some(name) => ([prefix, name].concat(), part),
            None => (format!("{prefix}{index}"), part),
        })
    }
}

/// Each item of a list is wrapped in an object that says its type.
fn add_json_value(value: &Value, name: &str, properties: &mut Properties) {
    match value {
        // As in XML, a list or a class with nothing in it is an empty text.
        Value::Array(items) if items.is_empty() => {
            _ = properties.insert(name.to_owned(), String::new())
        }
        Value::Object(members) if members.is_empty() => {
            _ = properties.insert(name.to_owned(), String::new())
        }
        Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| {
            add_json_value(
                item.get("value").unwrap_or(item),
                &format!("{name}.{index}"),
                properties,
            );
        }),
        Value::Object(members) => members.iter().for_each(|(key, member)| {
            add_json_value(member, &format!("{name}.{key}"), properties);
        }),
        _ => json::flatten_into(properties, name, value),
    }
}
