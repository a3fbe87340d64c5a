//! Well-known text.

use navcircle_formats::Geometry;

use crate::reading::file;

pub const PLOTS: &str =
    "SRID=28992;POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (1 1, 3 1, 3 3, 1 3, 1 1))
geometrycollection (MULTIPOLYGON Z (((10 0 7, 12 0 7, 12 5 7, 10 5 7, 10 0 7)), EMPTY),
  MULTILINESTRINGM((5 0 1, 5 8 2), (6 6 0, 7 7 0)), MULTIPOINT ((4 4), 8 9), POINT EMPTY)";

#[test]
fn polygons_are_floor_and_lines_are_walls() {
    let plots = file("plots.WKT", PLOTS);
    plots.has_area(106.0);
    assert_eq!(plots.level().walls.len(), 2);
    assert_eq!(plots.open().objects[1].geometry, Geometry::Point([8.0, 9.0].into()));
}

#[test]
fn bad_text_is_refused_by_line() {
    file("a.wkt", PLOTS.replace("5 8 2", "5 x")).is_refused(&["line 3", "\"x\""]);
    file("a.wkt", PLOTS.replace("geometryc", "curvec")).is_refused(&["line 2", "curvec"]);
    file("a.wkt", &PLOTS[..40]).is_refused(&["line 1"]);
    file("a.wkt", "LINESTRING (0 0, 1 1)").is_refused(&["no POLYGON"]);
    file("a.wkt", "GEOMETRYCOLLECTION(".repeat(100_000)).is_refused(&["inside one another"]);
}
