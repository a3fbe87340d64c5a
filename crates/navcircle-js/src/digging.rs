//! Changing a baked map's floor, and keeping up with changes.

use navcircle::{Change, Point, Shape};
use navcircle_js_values::{Fault, Fields, FromJs, Record, flat, list, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;
use crate::storeys::or_first;

#[wasm_bindgen]
impl NavMap {
    /// Makes floor of a shape, also far outside the map's bounds.
    pub fn dig(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Area")] shape: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] storey: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.dig_on(or_first(storey)?, read::<Shape>("shape", shape)?)?)
    }

    /// Takes away the floor within a shape.
    pub fn fill(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Area")] shape: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] storey: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.fill_on(or_first(storey)?, read::<Shape>("shape", shape)?)?)
    }

    /// Digs and fills cells of a tile map, as one change. `grid` says where they lie, and may be
    /// the object that `gridLevel` was given.
    #[wasm_bindgen(js_name = setCells)]
    pub fn set_cells(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<Grid>")] grid: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "readonly Cell[]")] cells: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] storey: &JsValue,
    ) -> Thrown<()> {
        let (Layout { origin, cell_size }, cells) =
            (read("grid", grid)?, read::<Vec<Cell>>("cells", cells)?);
        Ok(self.0.set_cells_on(
            or_first(storey)?,
            origin,
            cell_size,
            cells.into_iter().map(|cell| cell.0),
        )?)
    }

    /// Where the map has changed since it had this `revision`. Nothing if that was too long ago,
    /// or another map's: then anything may have changed.
    #[wasm_bindgen(js_name = changesSince, unchecked_return_type = "Change[] | undefined")]
    pub fn changes_since(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Id")] revision: &JsValue,
    ) -> Thrown<JsValue> {
        let told = |Change { bounds, opens, .. }| {
            Record::default().with("bounds", flat([bounds.min, bounds.max])).with("opens", opens)
        };
        let changes = self.0.changes_since(read("revision", revision)?);
        Ok(changes.map_or(JsValue::UNDEFINED, |changes| list(changes.map(told))))
    }
}

/// Keeps a map that changes near full speed, by refreshing it a little in each frame.
#[wasm_bindgen]
pub struct Refresher(navcircle::Refresher);

#[wasm_bindgen]
impl Refresher {
    /// One that works for about this many steps in each update. The default, 20,000, takes a
    /// millisecond or two.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "number")] steps: &JsValue,
    ) -> Thrown<Self> {
        let steps: Option<usize> = read("steps", steps)?;
        Ok(Self(steps.map_or_else(navcircle::Refresher::new, navcircle::Refresher::in_slices)))
    }

    /// Call it once a frame.
    pub fn update(&mut self, map: &mut NavMap) {
        self.0.update(&mut map.0);
    }
}

/// Where the cells of a grid lie.
pub(crate) struct Layout {
    pub origin: Point,
    pub cell_size: Point,
}

impl FromJs for Layout {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &["columns", "rows", "cellSize", "origin", "isFloor"])?;
        Ok(Self {
            origin: fields.get::<Option<_>>("origin")?.unwrap_or_default(),
            cell_size: fields.get::<Option<_>>("cellSize")?.unwrap_or(Point::new(1.0, 1.0)),
        })
    }
}

struct Cell(([i32; 2], bool));

impl FromJs for Cell {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &["column", "row", "floor"])?;
        Ok(Self(([fields.get("column")?, fields.get("row")?], fields.get("floor")?)))
    }
}
