//! navcircle for JavaScript. The doc comments here become those of the TypeScript declarations.

mod body;
mod chain;
mod changes;
mod circles;
mod crowd;
mod digging;
mod grid;
mod map;
mod path;
mod queries;
mod questions;
mod search;
mod storeys;
mod terrain;
mod vehicle;
mod walker;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// An `Err` is thrown as an `Error`.
type Thrown<T> = Result<T, JsError>;
