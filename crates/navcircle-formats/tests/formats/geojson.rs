//! GeoJSON.

use navcircle_formats::Format;

use crate::reading::file;

pub const YARD: &str = r#"{"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": null, "geometry": {"type": "MultiPolygon", "coordinates":
  [[[[0, 0, 5], [10, 0, 5], [10, 10, 5], [0, 10, 5], [0, 0, 5]], [[5, 5], [6, 5], [6, 6], [5, 6], [5, 5]]]]}},
{"type": "Feature", "properties": {"kind": "building"}, "geometry":
  {"type": "Polygon", "coordinates": [[[1, 1], [3, 1], [3, 3], [1, 3], [1, 1]]]}},
{"type": "Feature", "id": 7, "properties": {"Name": "Well"}, "geometry": {"type": "GeometryCollection", "geometries":
  [{"type": "Point", "coordinates": [8, 8]}, {"type": "LineString", "coordinates": [[7, 7], [9, 7]]}]}}
]}"#;

#[test]
fn features_are_floor_walls_and_objects() {
    for name in ["yard.geojson", "yard.json"] {
        let yard = file(name, YARD);
        yard.has_area(99.0);
        yard.with("--blocked", "kind=building").has_area(95.0);
        assert_eq!(yard.level().walls.len(), 1);
        let opened = yard.open();
        assert_eq!((opened.format, opened.y_up), (Format::GeoJson, true));
        assert_eq!((&*opened.object("well").unwrap().id, opened.warnings.len()), ("7", 0));
    }
}

#[test]
fn slips_and_degrees_are_named() {
    file("a.geojson", YARD.replace("[3, 3]", "[3]")).is_refused(&["features[1]", "a position"]);
    file("a.geojson", YARD.replace("LineS", "Lines")).is_refused(&["geometries[1]", "Linestring"]);
    let park = r#"{"type": "Polygon", "coordinates": [[[4.9, 52.3], [4.91, 52.3], [4.9, 52.31]]]}"#;
    file("a.geojson", park).warns(&["longitude"]);
}

#[test]
fn an_empty_point_is_passed_over() {
    let square =
        r#"{"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [9, 9], [0, 9], [0, 0]]]}"#;
    let point = r#"{"type": "Point", "coordinates": []}"#;
    let both = format!(r#"{{"type": "GeometryCollection", "geometries": [{square}, {point}]}}"#);
    file("a.geojson", both).has_area(81.0);
}
