//! Matching `--blocked`, `--floor`, `--ignore` and `--door` against what a file contains.

use std::collections::{BTreeMap, BTreeSet};

use crate::text::{listed, quoted};
use crate::{Error, Options};

pub(crate) type Properties = BTreeMap<String, String>;

/// What a part of a file is chosen to be. Of two choices for one part, the greater holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Floor,
    Blocked,
    Door,
    Ignored,
}

impl Role {
    /// A part's own role goes before its layer's, unless the layer is ignored.
    pub fn within(own: Option<Self>, layer: Option<Self>) -> Option<Self> {
        if layer == Some(Self::Ignored) { layer } else { own.or(layer) }
    }

    fn flag(self) -> &'static str {
        match self {
            Self::Floor => "--floor",
            Self::Blocked => "--blocked",
            Self::Door => "--door",
            Self::Ignored => "--ignore",
        }
    }
}

/// The sorts of label that a part can be chosen by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sort {
    Layers,
    Classes,
    Tags,
    Properties,
    Colours,
    Values,
    Names,
}

/// Whether a layer of this name is blocked by default.
pub(crate) fn is_collision_name(name: &str) -> bool {
    const NAMES: [&str; 5] = ["collision", "collisions", "walls", "obstacles", "solid"];
    NAMES.iter().any(|known| name.trim().eq_ignore_ascii_case(known))
}

/// Whether a name such as `Collision Layer` or `Walls 2` suggests that its layer should block.
pub(crate) fn hints_at_collision(name: &str) -> bool {
    let name = key(name);
    let stem = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let stem = stem.trim_end_matches("copy").trim_end_matches([' ', '_']);
    is_collision_name(stem)
        || ["collision", "collider", "obstacle"].iter().any(|word| name.contains(word))
}

/// The user's choices, and the labels that the file has offered them so far.
pub(crate) struct Choices {
    wanted: Vec<Choice>,
    offered: BTreeMap<Sort, BTreeSet<String>>,
    /// See [`Options::is_for_terrain`].
    pub is_for_terrain: bool,
}

#[derive(Clone)]
struct Choice {
    role: Role,
    typed: String,
    /// Trimmed, and in lower case.
    key: String,
    met: bool,
    /// Whether a first reading of the file found nothing for it.
    is_spare: bool,
}

impl Choice {
    fn meet(&mut self) -> Role {
        self.met = true;
        self.role
    }
}

impl Choices {
    pub fn new(options: &Options) -> Self {
        let lists = [
            (Role::Floor, &options.floor),
            (Role::Blocked, &options.blocked),
            (Role::Door, &options.doors),
            (Role::Ignored, &options.ignore),
        ];
        let wanted = lists.into_iter().flat_map(|(role, list)| {
            list.iter().map(move |typed| Choice {
                role,
                typed: typed.clone(),
                key: key(typed),
                met: false,
                is_spare: false,
            })
        });
        Self {
            wanted: wanted.collect(),
            offered: BTreeMap::new(),
            is_for_terrain: options.is_for_terrain,
        }
    }

    /// The choices for a second reading, if some matched nothing in this one. Only those can be
    /// met by a [last resort](Self::last_resort).
    pub fn for_second_reading(&self) -> Option<Self> {
        let again = |old: &Choice| Choice { met: false, is_spare: !old.met, ..old.clone() };
        let wanted = Vec::from_iter(self.wanted.iter().map(again));
        wanted.iter().any(|choice| choice.is_spare).then(|| Self {
            wanted,
            offered: BTreeMap::new(),
            ..*self
        })
    }

    /// A label that counts only for choices that mean nothing else in the file, alone or as
    /// `kind=label`. `--ignore 2` must not take object 2 along with tile 2.
    pub fn last_resort(&mut self, kind: &str, label: &str) -> Option<Role> {
        let spare = self.wanted.iter_mut().filter(|choice| choice.is_spare && !label.is_empty());
        let matches = spare
            .filter(|choice| [key(label), format!("{kind}={}", key(label))].contains(&choice.key));
        matches.map(Choice::meet).max()
    }

    /// The role, if any, of a part with this label.
    pub fn offer(&mut self, sort: Sort, label: &str) -> Option<Role> {
        self.list(sort, label);
        self.named(label)
    }

    /// A property is chosen by `name=value`, or by its name if it is not false, 0 or empty.
    pub fn offer_property(&mut self, name: &str, value: &str) -> Option<Role> {
        let is_set = !["", "0", "false"].iter().any(|unset| value.eq_ignore_ascii_case(unset));
        let by_name = if is_set { self.offer(Sort::Properties, name) } else { None };
        // So that a choice which cannot match it is told why.
        if value.contains(char::REPLACEMENT_CHARACTER) {
            self.list(Sort::Values, value);
        }
        by_name.max(self.paired(name, value))
    }

    /// The role of a part with this name, class and properties.
    pub fn offer_part(&mut self, name: &str, class: &str, properties: &Properties) -> Option<Role> {
        let role = self.offer(Sort::Names, name).max(self.offer(Sort::Classes, class));
        properties
            .iter()
            .fold(role, |role, (name, value)| role.max(self.offer_property(name, value)))
    }

    /// A cell's value is chosen alone, or as `layer=value`.
    pub fn offer_value(&mut self, layer: &str, value: &str) -> Option<Role> {
        self.offer(Sort::Values, value).max(self.paired(layer, value))
    }

    /// The role of a part that `is_named` by some choice's key.
    pub fn matching(&mut self, is_named: impl Fn(&str) -> bool) -> Option<Role> {
        let matches = self.wanted.iter_mut().filter(|choice| is_named(&choice.key));
        matches.map(Choice::meet).max()
    }

    /// Notes a label for the inventory.
    pub fn list(&mut self, sort: Sort, label: &str) {
        let labels = self.offered.entry(sort).or_default();
        if !label.is_empty() && !labels.contains(label) {
            labels.insert(label.to_owned());
        }
    }

    /// The keys of the choices for a role.
    pub fn keys(&self, role: Role) -> impl Iterator<Item = &str> {
        self.wanted.iter().filter(move |choice| choice.role == role).map(|choice| &*choice.key)
    }

    /// Whether `--blocked` names single values of this layer.
    pub fn narrows(&self, layer: &str) -> bool {
        let is_layer = |(name, _): (&str, &str)| name == key(layer);
        self.keys(Role::Blocked).filter_map(|key| key.rsplit_once('=')).any(is_layer)
    }

    pub fn flag(&self, role: Role) -> &'static str {
        if self.is_for_terrain && role == Role::Floor { "--terrain" } else { role.flag() }
    }

    pub fn any(&self, role: Role) -> bool {
        self.keys(role).next().is_some()
    }

    /// Refuses a choice that matched nothing, which is most likely misspelt.
    pub fn check_all_met(&self) -> Result<(), Error> {
        self.wanted.iter().find(|choice| !choice.met).map_or(Ok(()), |choice| {
            Err(self.ask(&format!(
                "{} {} matches nothing",
                self.flag(choice.role),
                quoted(&choice.typed)
            )))
        })
    }

    /// An error that goes on to say what there is to choose from.
    pub fn ask(&self, problem: &str) -> Error {
        let sorts = self.offered.iter().filter(|(_, labels)| !labels.is_empty());
        let inventory: String = sorts
            .map(|(sort, labels)| {
                let mut labels: Vec<&String> = labels.iter().collect();
                labels.sort_by_key(|label| label.parse::<i64>().ok());
                let sort = format!("{sort:?}").to_lowercase();
                format!("\n  {sort}: {}", listed(labels.into_iter().map(|label| quoted(label))))
            })
            .collect();
        let lead = if inventory.is_empty() { " no named parts to choose from" } else { "" };
        Error::needs_choice(format!("{problem}. The file has{lead}{inventory}"))
    }

    /// As [`offer`](Self::offer), but keeps the label out of the inventory.
    pub fn named(&mut self, label: &str) -> Option<Role> {
        if self.wanted.is_empty() || label.is_empty() {
            return None;
        }
        let label = key(label);
        self.matching(|key| key == label)
    }

    fn paired(&mut self, name: &str, value: &str) -> Option<Role> {
        if self.wanted.is_empty() { None } else { self.named(&format!("{}={value}", name.trim())) }
    }
}

fn key(label: &str) -> String {
    label.trim().to_lowercase()
}
