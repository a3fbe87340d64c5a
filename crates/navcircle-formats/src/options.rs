//! How to read a level.

use std::path::PathBuf;

use crate::{Error, Format};

/// Each of the program's flags, with its field.
const FIELDS: [(&str, &str); 10] = [
    ("--blocked", "blocked"),
    ("--floor", "floor"),
    ("--ignore", "ignore"),
    ("--door", "doors"),
    ("--terrain", "terrain"),
    ("--tolerance", "tolerance"),
    ("--simplify", "simplify"),
    ("--level", "level"),
    ("--depth", "depth"),
    ("--project", "project"),
];

const WORD_ENDS: [char; 5] = [' ', ',', '.', ':', '\n'];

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
    /// `--terrain`: `KIND=NAME` covers what has that name with a kind of terrain, and a bare name
    /// is its own kind. Later ones cover earlier ones.
    pub terrain: Vec<String>,
    /// `--tolerance`: how far a flattened curve may reach into the floor. By default, a thousandth
    /// of the curve's size.
    pub tolerance: Option<f64>,
    /// `--simplify`: how far the walls of an image or a grid may grow to smooth their staircases.
    pub simplify: Option<f64>,
    /// `--level`: the one level, or world, to read from an LDtk project.
    pub level: Option<String>,
    /// `--depth`: the `worldDepth` to read from an LDtk project, if not 0.
    pub depth: Option<i32>,
    /// `--project`: the `.tiled-project` whose classes give default properties.
    /// [`open`](crate::open) finds one by itself, in the map's folder or the nearest above it.
    pub project: Option<PathBuf>,
    /// Whether `floor` stands for one entry of `terrain`, so that nothing else counts as floor.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) is_for_terrain: bool,
}

impl Options {
    /// A warning or an error for someone who has no flags, and writes `prefix` before a field.
    ///
    /// ```
    /// use navcircle_formats::Options;
    ///
    /// assert_eq!(Options::reworded("use --door", "options."), "use options.doors");
    /// ```
    pub fn reworded(message: &str, prefix: &str) -> String {
        let words = message.split_inclusive(WORD_ENDS).map(|piece| {
            let (word, end) = piece.split_at(piece.trim_end_matches(WORD_ENDS).len());
            let field = FIELDS.iter().find(|&&(flag, _)| flag == word);
            field.map_or_else(|| piece.to_owned(), |(_, field)| format!("{prefix}{field}{end}"))
        });
        words.collect()
    }

    /// The flags that a message names, each with its field.
    pub(crate) fn named_in(message: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        let words = message.split(WORD_ENDS);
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
        let options: [(&str, bool, &[Format]); 5] = [
            ("--terrain", !self.terrain.is_empty(), crate::terrain::NAMED),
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
