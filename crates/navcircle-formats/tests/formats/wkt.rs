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

/// A yard of 100 with a shed of 4 in it, and a well, as QGIS copies them.
pub const YARD: &str = "wkt_geom\tName\tkind
MultiPolygon (((0 0, 10 0, 10 10, 0 10, 0 0)))\tYard (1)\tgrass
Polygon ((1 1, 3 1, 3 3, 1 3, 1 1))\tShed\tbuilding
PointZ (5 5 0)\tWell\twater
";

#[test]
fn a_tables_rows_are_chosen_by_their_attributes() {
    let rows = || YARD.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let written = |row: fn(&[&str]) -> String| rows().map(|it| row(&it)).collect::<String>();
    let gdal = written(|row| format!("\"{}\",{},{}\r\n", row[0], row[1], row[2]));
    let continental = written(|row| format!("{};{};\"{}\"\n", row[1], row[2], row[0]));
    let psql = written(|row| format!(" {} | {} | {}\n", row[2], row[0], row[1]));
    let psql = psql.replacen('\n', "\n------+------+----\n", 1) + "(3 rows)\n\n";
    for table in [YARD, &gdal, &continental, &psql] {
        let yard = file("yard.csv", table);
        yard.has_area(100.0);
        yard.with("--blocked", "kind=building").has_area(96.0);
        yard.with("--floor", "shed").has_area(4.0);
        let [well] = &yard.open().objects[..] else { panic!("{table}") };
        assert_eq!((&*well.name, &*well.properties["kind"]), ("Well", "water"));
    }
    file("a.wkt", format!("{YARD}NULL\tLost\t")).warns(&["no geometry"]);
    file("a.wkt", YARD.replace("Polygon ((1", "Polgon ((1")).is_refused(&["line 3", "Polgon"]);
    file("a.wkt", "geom\n0103000020").is_refused(&["ST_AsText"]);
}

#[test]
fn a_geometry_may_be_spread_over_lines_or_stand_under_one_heading() {
    let ring = "(0 0, 4 0, 4 2, 0 2, 0 0)";
    for start in ["POLYGON\n(", "POLYGON (\n", "POINT EMPTY\nPOLYGON(", "st_astext\n--\n POLYGON("]
    {
        file("a.txt", format!("{start}{ring})")).has_area(8.0);
    }
    file("a.wkt", format!("CurvePolygon ({ring})")).is_refused(&["ST_CurveToLine"]);
}

#[test]
fn a_table_needs_no_header_and_may_have_anything_before_its_geometry() {
    let [west, east] = [
        "\"POLYGON ((0 0,10 0,10 10,0 10,0 0))\"",
        "\"SRID=1;POLYGON ((10 0,20 0,20 10,10 10,10 0))\"",
    ];
    let wide = "note,".repeat(1000);
    for table in [
        format!("1,{west}\n2,{east}"),
        format!("{west},hall\n{east},yard"),
        format!("{west}\t1\n{east}\t2"),
        format!("{west},\n{east}"),
        format!("name,geom\n\"Hall (2 3)\",{west}\nYard (4 5),{east}"),
        format!("Rooms\nsize (1 2),Polygon (WKT)\n1,{west}\nsize (1 2),Polygon (WKT)\n2,{east}"),
        format!("polygon\n{west}\n{east}"),
        format!("a|b;c,geom\nx;y,{west}\nx|y,{east}"),
        format!("{wide}geom\n{wide}{west}\n{wide}{east}"),
    ] {
        file("a.csv", &table).has_area(200.0);
        file("a.txt", &table).has_area(200.0);
    }
    file("a.csv", format!("hall,{west}\nyard,{east}")).with("--blocked", "1=yard").has_area(100.0);
    file("a.csv", format!("{}\n{east}", west.replace("GON", "GN")))
        .is_refused(&["line 1", "POLYGN"]);
    file("a.csv", format!("1,lost\n2,{east}")).warns(&["taken for the headings"]);
    file("a.csv", "x,y\n1,2").is_refused(&["no column holds"]);
}

#[test]
fn heights_need_no_mark_and_surfaces_are_polygons() {
    file("a.wkt", "SRID=1;POLYGON((0 0 5,4 0 5,4 2 5,0 0 5))").has_area(4.0);
    file("a.wkt", "TIN Z (((0 0 1, 4 0 1, 4 2 1, 0 0 1))) TRIANGLE ((0 0, 4 2, 0 2, 0 0))")
        .has_area(8.0);
    file("a.wkt", "POLYGON ((0 0, 4 0, 4 2)))").is_refused(&["line 1"]);
    file("a.wkt", "POLYGON ((0 0, 4 0, 4 2, 1))").is_refused(&["line 1"]);
}

#[test]
fn a_table_loses_no_row_and_is_not_misled_by_its_other_cells() {
    let square = "\"POLYGON ((0 0,10 0,10 10,0 10,0 0))\"";
    file("a.csv", format!("name,wkt\nshed,NA\nhall,{square}")).is_refused(&["line 2", "\"NA\""]);
    for table in [
        format!("name;wkt\nPolygon (1);{square}"),
        format!("{square},,a"),
        format!("{square},\n{square},b"),
        format!("{square},\"POINT (5 5)\",a"),
    ] {
        file("a.csv", table).has_area(100.0);
    }
}

#[test]
fn a_slip_within_balanced_brackets_is_named() {
    file("a.wkt", "POLYGON ((0 0,10,10 10,0 0))").is_refused(&["needs x and y"]);
    file("a.wkt", "POLYGON (0 0,10 0,10 10,0 0)").is_refused(&["too few or too many brackets"]);
}
