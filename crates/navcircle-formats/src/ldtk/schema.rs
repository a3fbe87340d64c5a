//! The parts of LDtk's JSON that bear on where one can walk.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// A project, one of its worlds, or a level in a file of its own.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct World<'a> {
    #[serde(default)]
    pub identifier: String,
    pub world_layout: Option<Arrangement>,
    #[serde(default, borrow)]
    pub levels: Vec<Level<'a>>,
    #[serde(default, borrow)]
    pub worlds: Vec<World<'a>>,
    #[serde(default)]
    pub defs: Definitions,
    /// Only a level has this.
    pub px_wid: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Arrangement {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Definitions {
    #[serde(default)]
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub tilesets: Vec<TilesetDefinition>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct EntityDefinition {
    #[serde(default)]
    pub identifier: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<ValueDefinition>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<GroupDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct ValueDefinition {
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct GroupDefinition {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct Level<'a> {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    pub external_rel_path: Option<String>,
    #[serde(borrow)]
    pub layer_instances: Option<Vec<Layer<'a>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct Layer<'a> {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub columns: usize,
    #[serde(rename = "__cHei")]
    pub rows: usize,
    #[serde(rename = "__gridSize")]
    pub cell_size: u32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub int_grid_csv: Option<Vec<u32>>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
    /// Most of a project's bytes are tiles, so they are parsed only if their layer is chosen.
    #[serde(borrow)]
    pub grid_tiles: Option<&'a RawValue>,
    #[serde(borrow)]
    pub auto_layer_tiles: Option<&'a RawValue>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Tile {
    pub px: [f64; 2],
    #[serde(rename = "t")]
    pub id: Option<i64>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub class: String,
    #[serde(default)]
    pub iid: String,
    /// Where its pivot is.
    pub px: [f64; 2],
    #[serde(rename = "__pivot", default)]
    pub pivot: [f64; 2],
    pub width: f64,
    pub height: f64,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "fieldInstances", default)]
    pub fields: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
