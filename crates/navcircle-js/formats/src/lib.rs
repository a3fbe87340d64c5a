//! The level readers, as a module that loads separately. `js/formats.d.ts` has its types.

use std::io;
use std::path::Path;

use js_sys::{Array, Function, JSON, Object as JsObject, Reflect};
use navcircle::Level;
use navcircle_formats::{Content, Geometry, Object, Opened, Options, circles_json, level_json};
use navcircle_js_values::{Bakeable, Bytes, Fault, Fields, FromJs, Record, flat, list, pair, read};
use wasm_bindgen::prelude::*;

/// Reads a level file, or an object that was parsed from one.
#[wasm_bindgen(js_name = readLevel)]
pub fn read_level(name: &JsValue, file: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    let name: String = read("name", name)?;
    let Import { options, files } = read::<Option<_>>("options", options)?.unwrap_or_default();
    let fetch = |path: &Path| {
        let files =
            files.as_ref().ok_or_else(|| io::Error::other("the `files` option is not set"))?;
        let file = files.call1(&JsValue::UNDEFINED, &path.to_string_lossy().as_ref().into());
        match file.map_err(as_io_error)? {
            file if file.is_null_or_undefined() => Err(io::Error::other("it was not found")),
            file => bytes_of(&file).map_err(as_io_error),
        }
    };
    let opened = navcircle_formats::read(name, &bytes_of(file)?, &options, fetch);
    describe(opened.map_err(|error| JsError::new(&reworded(&format!("{error:#}"))))?)
}

/// A script has no flags.
fn reworded(message: &str) -> String {
    Options::reworded(message, "options.")
}

/// A level thinned to a circle map. It is an editor's tool, so it stays out of the core module.
#[wasm_bindgen]
pub fn sketch(level: &JsValue) -> Result<JsValue, JsValue> {
    let sketch = read::<Bakeable>("level", level)?.bake().and_then(|map| map.sketch());
    JSON::parse(&circles_json(&sketch.map_err(JsError::from)?))
}

#[derive(Default)]
struct Import {
    options: Options,
    files: Option<Function>,
}

const KEYS: [&str; 11] = [
    "blocked",
    "floor",
    "ignore",
    "doors",
    "terrain",
    "tolerance",
    "simplify",
    "level",
    "depth",
    "project",
    "files",
];

impl FromJs for Import {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &KEYS)?;
        let mut options = Options::default();
        fields.update("blocked", &mut options.blocked)?;
        fields.update("floor", &mut options.floor)?;
        fields.update("ignore", &mut options.ignore)?;
        fields.update("doors", &mut options.doors)?;
        fields.update("terrain", &mut options.terrain)?;
        options.tolerance = fields.get("tolerance")?;
        options.simplify = fields.get("simplify")?;
        options.level = fields.get("level")?;
        options.depth = fields.get("depth")?;
        options.project = fields.get::<Option<String>>("project")?.map(Into::into);
        Ok(Self { options, files: fields.get("files")? })
    }
}

fn bytes_of(file: &JsValue) -> Result<Vec<u8>, JsValue> {
    if file.is_instance_of::<js_sys::Promise>() {
        return Err(JsError::new("file: expected its content, found a promise").into());
    }
    match Bytes::from_js(file) {
        Ok(Bytes(bytes)) => Ok(bytes),
        Err(_) if file.is_object() => bytes_of(&JSON::stringify(file)?.into()),
        Err(_) => Err(JsError::new("file: expected bytes, text or a parsed object").into()),
    }
}

fn as_io_error(thrown: JsValue) -> io::Error {
    let message = thrown.dyn_ref::<js_sys::Error>().and_then(|error| error.message().as_string());
    io::Error::other(message.unwrap_or_else(|| "the `files` option threw".into()))
}

fn describe(opened: Opened) -> Result<JsValue, JsValue> {
    let content = match &opened.content {
        Content::Level(level) => level_object(level)?,
        Content::Circles(circles) => JSON::parse(&circles_json(circles))?,
        Content::Baked(map) => map.to_bytes().into(),
        _ => return Err(JsError::new("this package cannot hand over such content").into()),
    };
    let layers = (opened.layers.into_iter())
        .map(|layer| Record::default().with("name", layer.name).with("effect", layer.effect));
    let objects: Result<Vec<_>, _> = opened.objects.into_iter().map(object).collect();
    let record = Record::default()
        .with("content", content)
        .with("format", opened.format.to_string())
        .with("yUp", opened.y_up)
        .with("layers", list(layers))
        .with("unusedProperties", list(opened.unused_properties))
        .with("warnings", list(opened.warnings.iter().map(|warning| reworded(warning))))
        .with("objects", list(objects?));
    Ok(record.into())
}

/// JavaScript's numbers hold 53 bits, so keys and tags that are longer are put back as bigints.
fn level_object(level: &Level) -> Result<JsValue, JsValue> {
    let parsed = JSON::parse(&level_json(level))?;
    complete(&parsed, level)?;
    for (index, (_, storey)) in (0..).zip(&level.storeys) {
        complete(&Reflect::get_u32(&Reflect::get(&parsed, &"storeys".into())?, index)?, storey)?;
    }
    Ok(parsed)
}

/// Puts in what JSON has left out or rounded.
fn complete(parsed: &JsValue, level: &Level) -> Result<(), JsValue> {
    if level.floors.is_empty() {
        Reflect::set(parsed, &"floors".into(), &Array::new())?;
    }
    let doors = (0..).zip(&level.doors).map(|(index, door)| ("doors", index, "keys", door.keys));
    let jumps = (0..).zip(&level.jumps).flat_map(|(index, jump)| {
        [("jumps", index, "keys", jump.keys), ("jumps", index, "tag", jump.tag)]
    });
    for (list, index, key, bits) in doors.chain(jumps).filter(|&(.., bits)| bits >> 53 != 0) {
        let item = Reflect::get_u32(&Reflect::get(parsed, &list.into())?, index)?;
        Reflect::set(&item, &key.into(), &bits.into())?;
    }
    Ok(())
}

fn object(object: Object) -> Result<Record, JsValue> {
    // `fromEntries` keeps even a property called `__proto__` as data.
    let entries: Array =
        object.properties.into_iter().map(|(key, text)| list([key, text])).collect();
    let record = Record::default()
        .with("id", object.id)
        .with("name", object.name)
        .with("class", object.class)
        .with("layer", object.layer)
        .with("properties", JsObject::from_entries(&entries)?);
    Ok(match object.geometry {
        Geometry::Point(point) => record.with("point", pair(point)),
        Geometry::Line(line) => record.with("line", flat(line)),
        Geometry::Area(shape) => {
            let holes = list(shape.holes.into_iter().map(flat));
            record.with(
                "area",
                Record::default().with("outer", flat(shape.outer)).with("holes", holes),
            )
        }
        _ => record,
    })
}
