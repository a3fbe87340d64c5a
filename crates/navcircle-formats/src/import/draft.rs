//! A level while it is being read: its geometry so far, within the limits, and the account of it.

use std::collections::{BTreeMap, BTreeSet};

use navcircle::limits::MAX_POINTS;
use navcircle::{Door, Obstacle, Point, Shape};

use super::storeys::Stack;
use super::{Choices, Properties, Role};
use crate::limits::{MAX_ITEMS, MAX_UNFOLDED_BYTES};
use crate::text::{counted, quoted};
use crate::{Content, Error, Format, Geometry, LayerReport, Object, Opened, Options};

pub(crate) struct Draft {
    pub choices: Choices,
    pub tolerance: Option<f64>,
    /// Whether some layer is meant for collision, even if it is empty.
    pub has_collision_layer: bool,
    stack: Stack,
    objects: Vec<Object>,
    warnings: BTreeSet<String>,
    layers: Vec<Tally>,
    layer_by_name: BTreeMap<String, usize>,
    layer: usize,
    points: usize,
    unfolded_bytes: usize,
}

/// What one layer has added.
#[derive(Default)]
struct Tally {
    name: String,
    /// Why it was passed over, if it was.
    remark: Option<&'static str>,
    /// Counts by verb and noun.
    counts: BTreeMap<(&'static str, &'static str), usize>,
}

impl Draft {
    pub fn new(options: &Options) -> Self {
        Self {
            choices: Choices::new(options),
            tolerance: options.tolerance,
            has_collision_layer: !options.terrain.is_empty(),
            stack: Stack::default(),
            objects: Vec::new(),
            warnings: BTreeSet::new(),
            layers: Vec::new(),
            layer_by_name: BTreeMap::new(),
            layer: 0,
            points: 0,
            unfolded_bytes: 0,
        }
    }

    /// Has `fill` make the draft, and make it again if some choice may be met by a
    /// [last resort](Choices::last_resort).
    pub fn filled<T>(
        options: &Options,
        mut fill: impl FnMut(Self) -> Result<(Self, T), Error>,
    ) -> Result<(Self, T), Error> {
        let first = fill(Self::new(options))?;
        let Some(choices) = first.0.choices.for_second_reading() else { return Ok(first) };
        drop(first);
        fill(Self { choices, ..Self::new(options) })
    }

    /// Credits what follows to the layer of this name.
    pub fn enter_layer(&mut self, name: &str) {
        self.layer = self.layer_by_name.get(name).copied().unwrap_or_else(|| {
            self.layer_by_name.insert(name.to_owned(), self.layers.len());
            self.layers.push(Tally { name: name.to_owned(), ..Tally::default() });
            self.layers.len() - 1
        });
    }

    /// Puts what follows on the storey of this name.
    pub fn enter_storey(&mut self, name: &str) -> Result<(), Error> {
        self.stack.enter(name)
    }

    /// Joins the storey that was last entered to another, along a line.
    pub fn add_join(&mut self, other: &str, line: &[Point]) -> Result<(), Error> {
        self.spend_points(line.len())?;
        self.count("made", "join", 1);
        self.stack.join(other, line);
        Ok(())
    }

    pub fn layer_name(&self) -> &str {
        &self.layers[self.layer].name
    }

    /// Says why the current layer adds nothing.
    pub fn pass_over(&mut self, reason: &'static str) {
        self.layers[self.layer].remark = Some(reason);
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.insert(warning);
    }

    /// Warns of a layer that has no role, but looks as if it should block.
    pub fn doubt(&mut self, layer: &str) {
        if !self.choices.narrows(layer) {
            let name = quoted(layer);
            self.warn(format!("{name} may be meant to block, but does only with --blocked {name}"));
        }
    }

    /// Adds a part as floor, obstacle, wall or door. A point is none of these.
    pub fn add(&mut self, role: Role, part: Geometry) -> Result<(), Error> {
        match (role, part) {
            (Role::Ignored, _) => Ok(()),
            (Role::Door, part) => self.add_door(part, "", &Properties::new()),
            (_, Geometry::Area(shape)) => self.add_area(role, shape, 1, "shape"),
            (Role::Floor, _) | (_, Geometry::Point(_)) => {
                self.count("left out", "flat shape", 1);
                Ok(())
            }
            (_, Geometry::Line(line)) => {
                self.spend_points(line.len())?;
                self.count("blocked", "thin wall", 1);
                self.stack.level().walls.push(line);
                Ok(())
            }
        }
    }

    /// Adds a shape that stands for `count` tiles, cells or the like.
    pub fn add_area(
        &mut self,
        role: Role,
        shape: Shape,
        count: usize,
        noun: &'static str,
    ) -> Result<(), Error> {
        self.spend_points(shape.rings().map(<[Point]>::len).sum())?;
        let level = self.stack.level();
        let (verb, shapes) = match role {
            Role::Floor => ("laid floor on", &mut level.floors),
            _ => ("blocked", &mut level.obstacles),
        };
        shapes.push(shape);
        self.count(verb, noun, count);
        Ok(())
    }

    /// Adds an object in its role. One that is neither floor nor obstacle is handed back.
    pub fn place(&mut self, role: Option<Role>, object: Object) -> Result<(), Error> {
        match (role, &object.geometry) {
            (Some(Role::Ignored), _) => Ok(()),
            (None, _) | (Some(Role::Floor | Role::Blocked), Geometry::Point(_)) => {
                self.add_object(object)
            }
            (Some(Role::Door), geometry) => {
                self.add_door(geometry.clone(), &object.name, &object.properties)?;
                self.add_object(object)
            }
            (Some(role), _) => self.add(role, object.geometry),
        }
    }

    fn add_door(
        &mut self,
        geometry: Geometry,
        name: &str,
        properties: &Properties,
    ) -> Result<(), Error> {
        self.spend_points(geometry.point_count())?;
        let mut door = Door::new(match geometry {
            Geometry::Area(shape) => Obstacle::Shape(shape),
            Geometry::Line(line) => Obstacle::Wall(line),
            Geometry::Point(at) => {
                self.warn(format!("{} at {at} is only a point, and makes no door", quoted(name)));
                return Ok(());
            }
        });
        door.name = name.to_owned();
        for (key, value) in properties.iter().filter(|(_, value)| !value.is_empty()) {
            match (&*key.to_lowercase(), value.to_lowercase().parse(), value.parse()) {
                ("open", Ok(open), _) => door.open = open,
                ("keys", _, Ok(mask)) => door.keys = mask,
                ("open" | "keys", ..) => self.warn(format!(
                    "door {}: {key} = {} is not used, since open is true or false, \
                     and keys a mask such as 5",
                    quoted(name),
                    quoted(value)
                )),
                _ => {}
            }
        }
        self.count("made", "door", 1);
        self.stack.level().doors.push(door);
        Ok(())
    }

    fn add_object(&mut self, mut object: Object) -> Result<(), Error> {
        if self.stack.name() != super::GROUND {
            object.properties.entry("storey".into()).or_insert_with(|| self.stack.name().into());
        }
        if self.objects.len() == MAX_ITEMS {
            return Err(Error::too_large("objects", MAX_ITEMS));
        }
        self.spend_points(object.geometry.point_count())?;
        let properties = object.properties.iter().map(|(name, value)| name.len() + value.len());
        self.unfold(
            object.layer.len() + object.name.len() + object.id.len() + properties.sum::<usize>(),
        )?;
        self.count("listed", "object", 1);
        self.objects.push(object);
        Ok(())
    }

    /// Counts bytes that the file holds once and uses again.
    pub fn unfold(&mut self, bytes: usize) -> Result<(), Error> {
        self.unfolded_bytes += bytes;
        if self.unfolded_bytes > MAX_UNFOLDED_BYTES {
            return Err(Error::too_large(
                "bytes in objects, templates and clones",
                MAX_UNFOLDED_BYTES,
            ));
        }
        Ok(())
    }

    /// If nothing was made floor, all of the `whole` map is.
    pub fn finish(
        mut self,
        format: Format,
        whole: impl FnOnce() -> Result<Vec<Shape>, Error>,
    ) -> Result<Opened, Error> {
        self.choices.check_all_met()?;
        let (storeys, is_for_terrain) = (&self.stack.whole.storeys, self.choices.is_for_terrain);
        let is_all_above = is_for_terrain && storeys.iter().any(|it| !it.1.floors.is_empty());
        if !is_for_terrain {
            self.stack.check_floors()?;
        }
        if self.stack.whole.floors.is_empty() && !is_all_above {
            if is_for_terrain || self.stack.whole.storeys.is_empty() {
                self.check_marked()?;
            }
            self.stack.whole.floors = whole()?;
        }
        let mut opened = Opened::new(format, Content::Level(self.stack.whole));
        opened.layers = self.layers.into_iter().map(Tally::report).collect();
        opened.warnings = self.warnings.into_iter().collect();
        opened.objects = self.objects;
        Ok(opened)
    }

    /// Refuses to make a map that is open all over, unless the file says so.
    fn check_marked(&mut self) -> Result<(), Error> {
        if let Some(key) = self.choices.keys(Role::Floor).next() {
            let (flag, key) = (self.choices.flag(Role::Floor), quoted(key));
            return Err(self.choices.ask(&format!("{flag} {key} leaves no area to walk on")));
        }
        if self.stack.whole.obstacles.is_empty() && self.stack.whole.walls.is_empty() {
            if !self.has_collision_layer {
                return Err(self.choices.ask(
                    "nothing is marked as blocked: choose the obstacles with --blocked, or the \
                     floor with --floor",
                ));
            }
            self.warn("the collision layers block nothing, so the whole map is open".to_owned());
        }
        Ok(())
    }

    fn count(&mut self, verb: &'static str, noun: &'static str, count: usize) {
        *self.layers[self.layer].counts.entry((verb, noun)).or_default() += count;
    }

    pub fn spend_points(&mut self, count: usize) -> Result<(), Error> {
        self.check_room(count)?;
        self.points += count;
        Ok(())
    }

    /// Refuses if this many more points would be too many.
    pub fn check_room(&self, count: usize) -> Result<(), Error> {
        if self.points + count > MAX_POINTS {
            return Err(Error::too_large("points in the level", MAX_POINTS));
        }
        Ok(())
    }
}

impl Tally {
    fn report(self) -> LayerReport {
        let counts: Vec<_> = self.counts.into_iter().collect();
        let by_verb = counts.chunk_by(|a, b| a.0.0 == b.0.0).map(|same| {
            let things: Vec<_> =
                same.iter().map(|&((_, noun), count)| counted(count, noun)).collect();
            format!("{} {}", same[0].0.0, things.join(" and "))
        });
        let effects: Vec<_> = by_verb.collect();
        let effect = if effects.is_empty() {
            self.remark.unwrap_or("blocked nothing").to_owned()
        } else {
            effects.join(", ")
        };
        LayerReport { name: self.name, effect }
    }
}
