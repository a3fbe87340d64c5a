//! Levels from the tile maps that engines hold.

use js_sys::Function;
use navcircle::Grid;
use navcircle_js_values::{Fault, Fields, FromJs, Record, flat, list, read};
use wasm_bindgen::prelude::*;

use crate::digging::Layout;

/// The level of a grid whose cells are floor where `isFloor` says so. By default the cells are
/// unit squares, and the first has its corner at the origin.
#[wasm_bindgen(js_name = gridLevel, unchecked_return_type = "Level")]
pub fn grid_level(
    #[wasm_bindgen(unchecked_param_type = "Grid")] grid: &JsValue,
) -> Result<JsValue, JsValue> {
    let Layout { origin, cell_size } = read("grid", grid)?;
    let Tiles { columns, rows, is_floor } = read("grid", grid)?;
    let mut thrown = None;
    let grid = Grid::from_fn(columns, rows, |column, row| {
        thrown.is_none() && {
            let answer = is_floor.call2(&JsValue::UNDEFINED, &column.into(), &row.into());
            answer.map_err(|error| thrown = Some(error)).is_ok_and(|answer| answer.is_truthy())
        }
    });
    if let Some(error) = thrown {
        return Err(error);
    }
    let shape =
        grid.map_err(JsError::from)?.with_cell_size(cell_size).with_origin(origin).to_shape();
    let holes = list(shape.holes.into_iter().map(flat));
    let floor = Record::default().with("outer", flat(shape.outer)).with("holes", holes);
    Ok(Record::default().with("floors", list([floor])).into())
}

struct Tiles {
    columns: usize,
    rows: usize,
    is_floor: Function,
}

impl FromJs for Tiles {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::loose(value, "an object")?;
        Ok(Self {
            columns: fields.get("columns")?,
            rows: fields.get("rows")?,
            is_floor: fields.get("isFloor")?,
        })
    }
}
