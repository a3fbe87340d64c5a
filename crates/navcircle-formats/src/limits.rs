//! The largest files that are read, beyond [`navcircle::limits`]. Anything larger is refused at
//! once.

/// The most bytes in one file.
pub const MAX_FILE_BYTES: usize = 1 << 30;

/// The most cells in one layer of a Tiled or LDtk map.
pub const MAX_LAYER_CELLS: usize = 1 << 24;

/// The most cells in all such layers together.
pub const MAX_MAP_CELLS: usize = 1 << 26;

/// The most pixels along one side of an image.
pub const MAX_IMAGE_SIDE: usize = 1 << 16;

/// The most objects in a map, kinds of tile in a layer, maps in a world, values in YAML, or elements
/// in a drawing, counting every copy.
pub const MAX_ITEMS: usize = 250_000;

/// The most points in one drawn shape, once its curves are flattened.
pub const MAX_SHAPE_POINTS: usize = 500_000;

/// The most bytes that objects, templates, clones and XML entities may unfold into.
pub const MAX_UNFOLDED_BYTES: usize = 1 << 25;

/// The deepest nesting of elements or geometries.
pub const MAX_NESTING: usize = 64;
