//! What elements are called in each editor, and what those names mean.

use roxmltree::Node;

use crate::import::{Role, is_collision_name};

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
const AFFINITY: &str = "http://www.serif.com/";

pub(super) const GROUPS: [&str; 4] = ["g", "a", "switch", "svg"];
pub(super) const SHAPES: [&str; 7] =
    ["rect", "circle", "ellipse", "line", "polyline", "polygon", "path"];

/// The name that an editor shows for an element, which may be empty. Ids are unique, so editors
/// keep it elsewhere, or end the id with a count as older Illustrators do: `Walls_1_`.
pub(super) fn name<'a>(node: Node<'a, '_>) -> &'a str {
    let id = node.attribute("id").unwrap_or_default();
    let counted = id.strip_suffix('_').and_then(|rest| rest.rsplit_once('_'));
    let stem = counted.filter(|(stem, count)| !stem.is_empty() && count.parse::<u32>().is_ok());
    (node.attribute((INKSCAPE, "label")))
        .or(node.attribute((AFFINITY, "id")))
        .or(node.attribute("data-name"))
        .unwrap_or(stem.map_or(id, |(stem, _)| stem))
}

/// Whether a person gave this name. Editors give everything an id such as `path12-3`.
pub(super) fn is_given(name: &str) -> bool {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
    !name.is_empty()
        && (stem == name || !SHAPES.iter().chain(&GROUPS).chain(&["use"]).any(|&tag| tag == stem))
}

pub(super) fn is_layer(node: Node) -> bool {
    node.attribute((INKSCAPE, "groupmode")) == Some("layer")
}

pub(super) fn default_role(name: &str) -> Option<Role> {
    let is_floor =
        ["floor", "floors", "walkable"].iter().any(|known| name.trim().eq_ignore_ascii_case(known));
    is_floor.then_some(Role::Floor).or(is_collision_name(name).then_some(Role::Blocked))
}
