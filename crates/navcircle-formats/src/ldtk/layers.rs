//! What an LDtk level's layers block, and its entities.

use std::collections::{BTreeMap, BTreeSet};

use navcircle::{Bounds, Grid, Point, Shape};

use super::schema::{Definitions, Entity, Layer, LayerKind, Level, Tile};
use super::storey_at;
use crate::import::{
    Choices, Draft, Properties, Role, Sort, hints_at_collision, is_collision_name, is_join,
};
use crate::limits::{MAX_LAYER_CELLS, MAX_MAP_CELLS};
use crate::text::{listed, quoted};
use crate::{Error, Geometry, Object, json};

pub(super) struct Reader {
    pub draft: Draft,
    /// By layer, what is known of each IntGrid value.
    values: BTreeMap<String, BTreeMap<u32, Meaning>>,
    /// The roles that tiles are chosen for by their enum tags, by tileset and tile.
    tagged: BTreeMap<(i64, i64), Role>,
    cells: usize,
    has_storeys: bool,
    /// The depth of the level that is being read.
    depth: i32,
}

#[derive(Default)]
struct Meaning {
    name: String,
    chosen: Option<Role>,
    /// Whether it was found in a collision layer, and if so whether it blocks.
    blocks: Option<bool>,
}

impl Reader {
    pub fn new(definitions: &Definitions, mut draft: Draft, has_storeys: bool) -> Self {
        let mut values = BTreeMap::new();
        for layer in &definitions.layers {
            let meanings: &mut BTreeMap<_, _> = values.entry(layer.identifier.clone()).or_default();
            for (position, value) in (1..).zip(&layer.int_grid_values) {
                let group = layer
                    .int_grid_values_groups
                    .iter()
                    .find(|group| Some(group.uid) == value.group_uid);
                let (number, name) =
                    (value.value.unwrap_or(position), value.identifier.clone().unwrap_or_default());
                let digits = number.to_string();
                let labels = [&digits, &name]
                    .into_iter()
                    .chain(group.and_then(|group| group.identifier.as_ref()));
                let chosen = labels
                    .filter_map(|label| draft.choices.offer_value(&layer.identifier, label))
                    .max();
                meanings.insert(number, Meaning { name, chosen, blocks: None });
            }
        }
        let tagged = tagged_tiles(definitions, &mut draft.choices);
        Self { draft, values, tagged, cells: 0, has_storeys, depth: 0 }
    }

    pub fn add_level(&mut self, level: &Level, bounds: Bounds) -> Result<(), Error> {
        let place = format!("level {}", quoted(&level.identifier));
        let layers = level
            .layer_instances
            .as_ref()
            .ok_or_else(|| Error::invalid("it has no layers").at(&place))?;
        if self.has_storeys {
            self.depth = level.world_depth;
            self.draft.enter_storey(&storey_at(self.depth))?;
        }
        let grids = layers.iter().filter(|layer| layer.kind == LayerKind::IntGrid).count();
        for layer in layers {
            // Beside an IntGrid, tiles called `Walls` are often only its picture.
            let by_default = match layer.kind {
                LayerKind::IntGrid => grids == 1 || is_collision_name(&layer.name),
                _ => grids == 0 && is_collision_name(&layer.name),
            };
            let role = self
                .draft
                .choices
                .offer(Sort::Layers, &layer.name)
                .or(by_default.then_some(Role::Blocked));
            let added = self.add_layer(layer, role, bounds);
            added.map_err(|error| {
                error.at(format_args!("{place}, layer {}", quoted(&layer.name)))
            })?;
        }
        Ok(())
    }

    pub fn into_draft(mut self) -> Draft {
        for (layer, meanings) in &self.values {
            let found = |blocks| {
                let found =
                    meanings.iter().filter(move |(_, meaning)| meaning.blocks == Some(blocks));
                found.map(|(value, meaning)| {
                    format!("{value} {}", meaning.name).trim_end().to_owned()
                })
            };
            if found(true).chain(found(false)).count() > 1 {
                self.draft.warn(format!(
                    "layer {} mixes several values (blocked: {}; not blocked: {}): choose \
                     with --blocked or --ignore",
                    quoted(layer),
                    listed(found(true)),
                    listed(found(false)),
                ));
            }
        }
        self.draft
    }

    fn add_layer(
        &mut self,
        layer: &Layer,
        role: Option<Role>,
        bounds: Bounds,
    ) -> Result<(), Error> {
        self.draft.enter_layer(&layer.name);
        self.draft.has_collision_layer |= role == Some(Role::Blocked);
        let origin = bounds.min + Point::new(layer.offset_x, layer.offset_y);
        if role.is_none() && hints_at_collision(&layer.name) {
            self.draft.doubt(&layer.name);
        }
        match (layer.kind, role) {
            (_, Some(Role::Ignored)) => self.draft.pass_over("ignored"),
            (LayerKind::Entities, _) => {
                for entity in &layer.entity_instances {
                    self.add_entity(entity, &layer.name, role, origin, bounds)?;
                }
            }
            (LayerKind::IntGrid, _) => {
                let roles = self.value_roles(layer, role)?;
                self.add_cells(layer, &roles, origin, bounds)?;
                self.add_tiles(layer, None, origin, bounds)?;
            }
            _ => self.add_tiles(layer, role, origin, bounds)?,
        }
        Ok(())
    }

    /// The role of each cell of an IntGrid layer.
    fn value_roles(
        &mut self,
        layer: &Layer,
        shared: Option<Role>,
    ) -> Result<Vec<Option<Role>>, Error> {
        let cells = layer.int_grid_csv.as_ref();
        let cells = cells.ok_or_else(|| {
            Error::invalid("it has no intGridCsv: save it with LDtk 0.8 or later")
        })?;
        if cells.len() != self.spend_cells(layer)? {
            let Layer { columns, rows, .. } = layer;
            return Err(Error::invalid(format!(
                "it is {columns} × {rows}, but has {} cells",
                cells.len()
            )));
        }
        let meanings = self.values.entry(layer.name.clone()).or_default();
        let present: BTreeSet<u32> = cells.chunk_by(|a, b| a == b).map(|run| run[0]).collect();
        for &value in &present {
            let chosen = self.draft.choices.offer_value(&layer.name, &value.to_string());
            meanings.entry(value).or_insert(Meaning { chosen, ..Meaning::default() });
        }
        // Naming some of a layer's values as blocked leaves its others out.
        let narrowed = meanings.values().any(|meaning| meaning.chosen == Some(Role::Blocked));
        let inherited = shared.filter(|&role| role != Role::Blocked || !narrowed);
        let role_of =
            |value: u32, meaning: &Meaning| meaning.chosen.or(inherited.filter(|_| value != 0));
        for (&value, meaning) in
            meanings.range_mut(1..).filter(|(value, _)| present.contains(value))
        {
            let blocks = role_of(value, meaning) == Some(Role::Blocked);
            meaning.blocks = (shared == Some(Role::Blocked)).then_some(blocks);
        }
        let roles: Vec<_> = cells.iter().map(|value| role_of(*value, &meanings[value])).collect();
        let empty_left_out = meanings.get(&0).is_some_and(|empty| empty.chosen.is_none());
        if shared == Some(Role::Blocked) && empty_left_out && roles.contains(&Some(Role::Floor)) {
            self.draft.warn(format!(
                "the empty cells of layer {} are not floor: --floor 0 adds them",
                quoted(&layer.name)
            ));
        }
        Ok(roles)
    }

    /// Adds each cell that has a tile, in the role of the tile's tags or else the `shared` one.
    fn add_tiles(
        &mut self,
        layer: &Layer,
        shared: Option<Role>,
        origin: Point,
        bounds: Bounds,
    ) -> Result<(), Error> {
        if shared.is_none() && (self.tagged.is_empty() || layer.tileset.is_none()) {
            return Ok(());
        }
        let mut roles = vec![None; self.spend_cells(layer)?];
        for list in [layer.grid_tiles, layer.auto_layer_tiles].into_iter().flatten() {
            for tile in json::parse::<Vec<Tile>>(list.get())? {
                let [column, row] =
                    tile.px.map(|pixel| (pixel / f64::from(layer.cell_size)).round() as usize);
                let own = layer.tileset.zip(tile.id).and_then(|id| self.tagged.get(&id).copied());
                if column < layer.columns && row < layer.rows {
                    let cell = &mut roles[row * layer.columns + column];
                    *cell = own.or(shared).filter(|&role| role != Role::Ignored).max(*cell);
                }
            }
        }
        self.add_cells(layer, &roles, origin, bounds)
    }

    fn add_cells(
        &mut self,
        layer: &Layer,
        roles: &[Option<Role>],
        origin: Point,
        bounds: Bounds,
    ) -> Result<(), Error> {
        if roles.contains(&Some(Role::Door)) {
            return Err(Error::needs_choice("--door chooses entities, not the cells of a layer"));
        }
        for role in [Role::Floor, Role::Blocked] {
            let count = roles.iter().filter(|&&cell| cell == Some(role)).count();
            if count == 0 {
                continue;
            }
            let holds = |column, row| roles[row * layer.columns + column] == Some(role);
            let grid = Grid::from_fn(layer.columns, layer.rows, holds)?;
            self.draft.check_room(grid.point_count())?;
            let mut shape =
                grid.with_cell_size([f64::from(layer.cell_size); 2]).with_origin(origin).to_shape();
            // Cells that overhang their level must not reach into the next.
            for Point { x, y } in shape.outer.iter_mut().chain(shape.holes.iter_mut().flatten()) {
                (*x, *y) =
                    (x.clamp(bounds.min.x, bounds.max.x), y.clamp(bounds.min.y, bounds.max.y));
            }
            self.draft.add_area(role, shape, count, "cell")?;
        }
        Ok(())
    }

    fn add_entity(
        &mut self,
        entity: &Entity,
        layer: &str,
        shared: Option<Role>,
        origin: Point,
        level: Bounds,
    ) -> Result<(), Error> {
        let mut properties = Properties::new();
        for field in &entity.fields {
            json::flatten_into(&mut properties, &field.name, &field.value);
        }
        let choices = &mut self.draft.choices;
        let by_tag = entity.tags.iter().filter_map(|tag| choices.offer(Sort::Classes, tag)).max();
        let by_iid = choices.named(&entity.iid);
        let own = choices.offer_part("", &entity.class, &properties).max(by_tag).max(by_iid);
        let size = Point::new(entity.width, entity.height);
        let corner = origin + entity.px.into()
            - Point::new(entity.pivot[0] * size.x, entity.pivot[1] * size.y);
        if self.has_storeys && is_join(&entity.class) && own != Some(Role::Ignored) {
            return self.add_join(Bounds { min: corner, max: corner + size }, level, &properties);
        }
        let geometry = Geometry::Area(Shape::rectangle(corner, corner + size));
        let (name, class) = (entity.iid.clone(), entity.class.clone());
        self.draft.place(
            own.or(shared),
            Object { id: name.clone(), name, class, layer: layer.to_owned(), geometry, properties },
        )
    }

    /// Along the longest side of an entity that lies on the rim of its level.
    fn add_join(
        &mut self,
        Bounds { min, max }: Bounds,
        level: Bounds,
        fields: &Properties,
    ) -> Result<(), Error> {
        let sides = [
            (min.x == level.min.x, [min, Point::new(min.x, max.y)]),
            (max.x == level.max.x, [Point::new(max.x, min.y), max]),
            (min.y == level.min.y, [min, Point::new(max.x, min.y)]),
            (max.y == level.max.y, [Point::new(min.x, max.y), max]),
        ];
        let on_rim = sides.into_iter().filter_map(|(is_on_rim, side)| is_on_rim.then_some(side));
        let length = |side: &[Point; 2]| side[0].distance(side[1]);
        let side = on_rim.max_by(|a, b| length(a).total_cmp(&length(b)));
        let side = side.ok_or_else(|| {
            Error::invalid(format!("the join at {min} has no side on the rim of its level"))
        })?;
        let given = fields
            .iter()
            .find(|(name, value)| name.eq_ignore_ascii_case("to") && !value.is_empty());
        let to = given.map_or(Ok(self.depth - self.depth.signum()), |(_, depth)| {
            depth.parse().map_err(|_| {
                Error::invalid(format!(
                    "the join at {min} leads to {}, which is no depth",
                    quoted(depth)
                ))
            })
        })?;
        self.draft.add_join(&storey_at(to), &side)
    }

    fn spend_cells(&mut self, layer: &Layer) -> Result<usize, Error> {
        let cells = layer.columns.saturating_mul(layer.rows);
        if cells > MAX_LAYER_CELLS {
            return Err(Error::too_large("cells", MAX_LAYER_CELLS));
        }
        self.cells += cells;
        if self.cells > MAX_MAP_CELLS {
            return Err(Error::too_large("cells in all layers", MAX_MAP_CELLS));
        }
        Ok(cells)
    }
}

fn tagged_tiles(definitions: &Definitions, choices: &mut Choices) -> BTreeMap<(i64, i64), Role> {
    let mut tagged = BTreeMap::new();
    for tileset in &definitions.tilesets {
        for tag in tileset.enum_tags.iter().filter(|tag| !tag.tile_ids.is_empty()) {
            choices.list(Sort::Tags, &tag.enum_value_id);
            let Some(role) = choices.last_resort("tag", &tag.enum_value_id) else { continue };
            for &tile in &tag.tile_ids {
                let known = tagged.entry((tileset.uid, tile)).or_insert(role);
                *known = role.max(*known);
            }
        }
    }
    tagged
}
