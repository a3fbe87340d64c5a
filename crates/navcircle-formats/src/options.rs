//! How to read a level.

use crate::{Error, Format};

/// Each of the program's flags, with its field.
const FIELDS: [(&str, &str); 8] = [
    ("--blocked", "blocked"),
    ("--floor", "floor"),
    ("--ignore", "ignore"),
    ("--door", "doors"),
    ("--tolerance", "tolerance"),
    ("--simplify", "simplify"),
    ("--level", "level"),
    ("--depth", "depth"),
];

/// How to read a level. The defaults suit most files; messages name each option by its flag.
///
/// The lists choose parts of a level by a layer's name, a class, an object's name, a property
/// that is set (`water`), a property's value (`terrain=lava`), a cell's value (`2`, or
/// `Collisions=2` in one layer) or a colour (`#ff0000`), in any letter case. A choice that matches
/// nothing is an error.
///
/// ```
/// let mut options = navcircle_formats::Options::default();
/// options.blocked.push("Water".into());
/// options.ignore.push("Above Player".into());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Options {
    /// `--blocked`: what cannot be walked on.
    pub blocked: Vec<String>,
    /// `--floor`: what can be walked on, in place of the whole map.
    pub floor: Vec<String>,
    /// `--ignore`: what to leave out, whatever else is said of it.
    pub ignore: Vec<String>,
    /// `--door`: the objects that are doors. Their properties `open` and `keys` are followed.
    pub doors: Vec<String>,
    /// `--tolerance`: how far a flattened curve may reach into the floor. By default, a thousandth
    /// of the curve's size.
    pub tolerance: Option<f64>,
    /// `--simplify`: how far the walls of an image or a grid may grow to smooth their staircases.
    pub simplify: Option<f64>,
    /// `--level`: the one level, or world, to read from an LDtk project.
    pub level: Option<String>,
    /// `--depth`: the `worldDepth` to read from an LDtk project, if not 0.
    pub depth: Option<i32>,
}

impl Options {
    /// The flags that a message names, each with its field.
    pub(crate) fn named_in(message: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        let words = message.split([' ', ',', '.', ':']);
        FIELDS.into_iter().filter(move |&(flag, _)| words.clone().any(|word| word == flag))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let refuse =
            |flag, least| Err(Error::invalid(format!("{flag} must be a distance {least}")));
        if self.tolerance.is_some_and(|distance| !(distance > 0.0 && distance.is_finite())) {
            return refuse("--tolerance", "above 0");
        }
        if self.simplify.is_some_and(|distance| !(distance >= 0.0 && distance.is_finite())) {
            return refuse("--simplify", "of 0 or more");
        }
        Ok(())
    }

    /// A warning for each option that is set, but means nothing to this format.
    pub(crate) fn without_effect(&self, format: Format) -> impl Iterator<Item = String> {
        use Format::{Image, Ldtk, MovingAi, Ros, Svg, Tiled};
        let options: [(&str, bool, &[Format]); 4] = [
            ("--tolerance", self.tolerance.is_some(), &[Tiled, Svg]),
            ("--simplify", self.simplify.is_some(), &[Image, Ros, MovingAi]),
            ("--level", self.level.is_some(), &[Ldtk]),
            ("--depth", self.depth.is_some(), &[Ldtk]),
        ];
        let idle =
            options.into_iter().filter(move |(_, set, formats)| *set && !formats.contains(&format));
        idle.map(move |(flag, ..)| format!("{flag} has no effect on this {format}"))
    }
}
