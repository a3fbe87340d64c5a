//! Tilesets, and where a tile's image and collision shapes land when it is drawn.

use std::collections::BTreeMap;

use navcircle::Point;

use super::classes::Classes;
use super::figure::{Figure, Form};
use super::layout::{Layout, Orientation};
use super::library::TileRef;
use super::node::Node;
use crate::import::{Affine, Properties};
use crate::text::quoted;
use crate::{Error, json};

#[derive(Default)]
pub(super) struct Tileset {
    tile_size: Point,
    offset: Point,
    /// Where a tile object's position lies in its box, in shares of the box.
    alignment: Option<Point>,
    /// Whether tiles on a layer are drawn at the size of its cells.
    fits_grid: bool,
    keeps_aspect: bool,
    /// The cell of the isometric grid that the collision shapes are drawn on, if they are.
    isometric_grid: Option<Point>,
    tiles: BTreeMap<u32, Tile>,
    plain_tile: Tile,
}

#[derive(Default)]
pub(super) struct Tile {
    pub class: String,
    pub properties: Properties,
    shapes: Vec<Figure>,
    /// Zero unless it has an image of its own.
    size: Point,
}

/// The ways in which one placed tile's coordinates go to the map's.
pub(super) struct Placement {
    /// From pixels of its image.
    pub image: Affine,
    pub image_size: Point,
    /// From where its collision shapes are saved to pixels of its image.
    pub projection: Affine,
}

impl Tileset {
    pub fn read(
        node: Node,
        classes: &Classes,
        mut read_figure: impl FnMut(Node) -> Result<Figure, Error>,
    ) -> Result<Self, Error> {
        let grid = node.child("grid").filter(|grid| grid.text("orientation") == Some("isometric"));
        let tile_size = node.point(["tilewidth", "tileheight"], Point::ZERO)?;
        let mut tileset = Self {
            tile_size,
            offset: node
                .child("tileoffset")
                .map_or(Ok(Point::ZERO), |at| at.point(["x", "y"], Point::ZERO))?,
            alignment: alignment(node.text("objectalignment").unwrap_or("unspecified"))?,
            fits_grid: node.text("tilerendersize") == Some("grid"),
            keeps_aspect: node.text("fillmode") == Some("preserve-aspect-fit"),
            isometric_grid: grid
                .map(|grid| grid.point(["width", "height"], tile_size))
                .transpose()?,
            ..Self::default()
        };
        let keyed = |key: &str| {
            key.parse().map_err(|_| Error::invalid(format!("{} is not a tile's id", quoted(key))))
        };
        let listed =
            node.children(&["tile"], "tiles").into_iter().map(|tile| (tile.required("id"), tile));
        for (id, tile) in
            listed.chain(node.members("tiles").map(|(id, tile)| (keyed(id), Node::Json(tile))))
        {
            let id = id?;
            let tile = Tile::read(tile, classes, &mut read_figure)
                .map_err(|error| error.at(format_args!("tile {id}")))?;
            tileset.tiles.insert(id, tile);
        }
        for (id, properties) in node.members("tileproperties") {
            let tile = tileset.tiles.entry(keyed(id)?).or_default();
            for (name, value) in properties.as_object().into_iter().flatten() {
                json::flatten_into(&mut tile.properties, name, value);
            }
        }
        Ok(tileset)
    }

    pub fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain_tile)
    }

    /// A tile on a layer, measured from its cell's anchor.
    pub fn on_layer(&self, tile: TileRef, layout: &Layout) -> Placement {
        let size = if self.fits_grid { layout.cell_size } else { self.image_size(tile, layout) };
        self.drawn(tile, Point::new(0.0, -size.y), size, layout)
    }

    /// A tile as an object, measured from the object's position before it is rotated.
    pub fn as_object(&self, tile: TileRef, size: Point, layout: &Layout) -> Placement {
        let size = or_else(size, self.image_size(tile, layout));
        let isometric = matches!(layout.orientation, Orientation::Isometric(_));
        let share = self.alignment.unwrap_or(Point::new(if isometric { 0.5 } else { 0.0 }, 1.0));
        self.drawn(tile, -Point::new(size.x * share.x, size.y * share.y), size, layout)
    }

    fn image_size(&self, tile: TileRef, layout: &Layout) -> Point {
        or_else(self.tile(tile.id).size, or_else(self.tile_size, layout.cell_size))
    }

    /// The image is scaled into the box at `corner`, and flipped and turned about its middle.
    fn drawn(&self, tile: TileRef, corner: Point, size: Point, layout: &Layout) -> Placement {
        let image_size = self.image_size(tile, layout);
        let mut scale = Point::new(size.x / image_size.x, size.y / image_size.y);
        if self.keeps_aspect {
            scale = Point::new(1.0, 1.0) * scale.x.min(scale.y);
        }
        let scale = Affine::scale(scale.x, scale.y);
        let [horizontal, vertical, diagonal, third] = tile.flips;
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let mirror = Affine::scale(sign(horizontal), sign(vertical));
        let flip = if matches!(layout.orientation, Orientation::Hexagonal(_)) {
            mirror
                .then(Affine::rotation(60.0 * f64::from(u8::from(diagonal) + 2 * u8::from(third))))
        } else if diagonal {
            // Width and height trade places, and the bottom left corner stays.
            let transpose = Affine::linear(Point::new(0.0, 1.0), Point::new(1.0, 0.0));
            transpose.then(mirror).moved(Point::new(1.0, 1.0) * ((size.y - size.x) / 2.0))
        } else {
            mirror
        };
        let middle = corner + size / 2.0 + scale.point(self.offset);
        let projection = self.isometric_grid.map_or(Affine::IDENTITY, |cell| {
            Layout::isometric(cell, 1.0).projection.moved(Point::new(0.0, image_size.y - cell.y))
        });
        let image = Affine::shift(image_size / -2.0).then(scale).then(flip).moved(middle);
        Placement { image, image_size, projection }
    }
}

impl Tile {
    /// Whether it has collision shapes other than one box round all of its image.
    pub fn has_finer_shapes(&self, image_size: Point) -> bool {
        let is_all = |it: &Figure| {
            it.form == Form::Rectangle && it.position == Point::ZERO && it.size == image_size
        };
        self.solid_shapes().next().is_some() && !self.solid_shapes().any(is_all)
    }

    pub fn solid_shapes(&self) -> impl Iterator<Item = &Figure> {
        self.shapes.iter().filter(|shape| !matches!(shape.form, Form::Point | Form::Text))
    }

    fn read(
        node: Node,
        classes: &Classes,
        read_figure: impl FnMut(Node) -> Result<Figure, Error>,
    ) -> Result<Self, Error> {
        let image_size = match (node, node.child("image")) {
            (Node::Xml(_), Some(image)) => image.point(["width", "height"], Point::ZERO)?,
            _ => node.point(["imagewidth", "imageheight"], Point::ZERO)?,
        };
        let shapes = node.child("objectgroup").map(|group| group.children(&["object"], "objects"));
        Ok(Self {
            class: node.class().unwrap_or_default().to_owned(),
            properties: node.properties(classes)?,
            shapes: shapes.into_iter().flatten().map(read_figure).collect::<Result<_, _>>()?,
            size: node.point(["width", "height"], image_size)?,
        })
    }
}

/// A size, unless it was left out.
fn or_else(size: Point, default: Point) -> Point {
    if size.x * size.y == 0.0 { default } else { size }
}

fn alignment(name: &str) -> Result<Option<Point>, Error> {
    const NAMES: [&str; 9] = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    match NAMES.iter().position(|&known| known == name) {
        Some(index) => Ok(Some(Point::new((index % 3) as f64, (index / 3) as f64) / 2.0)),
        None if name == "unspecified" => Ok(None),
        None => Err(Error::invalid(format!("unknown objectalignment {}", quoted(name)))),
    }
}
