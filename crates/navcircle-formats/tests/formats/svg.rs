//! SVG drawings.

use std::f64::consts::TAU;

use navcircle::{Circle, Point};

use crate::json::circle_map;
use crate::reading::{Files, distance_to_edge, file, holds};

pub fn drawing(content: &str) -> Files {
    let spaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:i="http://www.inkscape.org/namespaces/inkscape""#;
    file(
        "plan.svg",
        format!(
            "<svg {spaces} width=\"40mm\" height=\"30mm\" viewBox=\"0 0 40 30\">\n{content}</svg>"
        ),
    )
}

fn obstacles(content: &str) -> Files {
    drawing(&format!(r#"<g id="obstacles">{content}</g>"#))
}

pub const PLAN: &str = r##"<style>.pool { fill: #00f }</style>
<defs><symbol id="crate" viewBox="0 0 1 1"><rect width="1" height="1"/></symbol></defs>
<g i:groupmode="layer" i:label="Floor"><path d="M0 0h40v20H0z" fill="none"/></g>
<g i:groupmode="layer" i:label="Walls" style="display:none" transform="translate(10)">
  <rect width="5" height="5" transform="rotate(90) scale(2)"/>
  <use href="#crate" x="10" y="10" width="10" height="10"/>
  <path id="rail" d="M0 12Q4 14 0 18" fill="none" stroke="red"/>
</g>
<rect class="pool" fill="red" x="75%" width="10" height="10"/>
<circle i:label="Spawn" data-team="red" cx="15" cy="5" r="1" style="fill:lime"/>"##;

#[test]
fn parts_are_chosen_by_label_id_class_or_colour() {
    let plan = drawing(PLAN);
    plan.looks_like(10.0, &["#...", "..#.", "####"]);
    for pool in ["pool", "blue", "#0000FF", "0000ff"] {
        plan.with("--blocked", pool).looks_like(10.0, &["#..#", "..#."]);
    }
    plan.with("--ignore", "walls").has_area(800.0);
    plan.with("--ignore", "floor").has_area(1000.0);
    assert_eq!(plan.level().walls.len(), 1);
    assert!(plan.with("--ignore", "rail").level().walls.is_empty());
    assert!(plan.with("--ignore", "stroke=red").level().walls.is_empty());
    plan.with("--ignore", "red").is_refused(&["stroke=#ff0000"]);
    let objects = drawing(&format!(r#"{PLAN}<circle id="path12-3" r="1"/>"#)).open().objects;
    let [pool, spawn] = &objects[..] else { panic!("{objects:?}") };
    assert_eq!(pool.class, "pool");
    assert_eq!((&*spawn.name, &*spawn.properties["team"]), ("Spawn", "red"));
}

#[test]
fn an_unmarked_drawing_lists_its_colours() {
    drawing(r#"<rect width="9" height="9" fill="teal"/>"#).is_refused(&[
        "--blocked",
        "--floor",
        "#008080",
    ]);
}

#[test]
fn both_fill_rules_are_kept() {
    let overlapping = "M0 0H20V10H0Z M10 0H30V10H10Z";
    obstacles(&format!(r#"<path d="{overlapping}"/>"#)).looks_like(10.0, &["###."]);
    obstacles(&format!(r#"<path d="{overlapping}" fill-rule="evenodd"/>"#))
        .looks_like(10.0, &["#.#."]);
    obstacles(r#"<path d="M0 0H30V30H0Z M10 10V20H20V10Z"/>"#).looks_like(10.0, &["###.", "#.#."]);
    obstacles(r#"<path d="M0 0H20V20H10V10H30V30H0Z M0 0"/>"#)
        .looks_like(10.0, &["##..", "###.", "###."]);
    obstacles(r#"<polygon points="20,0 29,28 5,10 35,10 11,28"/>"#)
        .looks_like(10.0, &["....", ".##."]);
}

#[test]
fn transforms_and_viewports_nest() {
    obstacles(r#"<rect width="9" height="9" clip-path="url(#a)"/>"#)
        .warns(&["clip-path", "not applied"]);
    obstacles(r#"<rect width="10" height="20" transform="skewX(45)"/>"#).has_area(1000.0);
    obstacles(r#"<rect width="10" height="10" transform="rotate(180 20 10)"/>"#)
        .looks_like(10.0, &["....", "...#"]);
    obstacles(r#"<svg y="10" width="30" height="10" viewBox="5 5 2 2"><rect x="5" y="5" width="2" height="2"/></svg>"#)
        .looks_like(10.0, &["....", ".#.."]);
}

/// Every point of the curve must be off the floor, and near the flattened edge.
#[track_caller]
fn assert_safely_flattened(element: &str, curve: impl Fn(f64) -> Point) {
    for (flag, tolerance) in
        [("--blocked", 0.3), ("--floor", 0.3), ("--blocked", 0.002), ("--floor", 0.002)]
    {
        let files = drawing(&format!(r#"<g id="it">{element}</g>"#)).with(flag, "it");
        let level = files.with("--tolerance", &tolerance.to_string()).level();
        let shape = if flag == "--floor" { &level.floors[0] } else { &level.obstacles[0] };
        for point in (0..400).map(|step| curve(f64::from(step) / 400.0)) {
            let gap = distance_to_edge(shape, point);
            assert!(gap <= tolerance, "{flag} {element}: {gap} at {point}");
            assert!(
                gap < 1e-6 || holds(shape, point) == (flag == "--blocked"),
                "{flag} {element}: {point}"
            );
        }
    }
}

#[test]
fn ellipses_and_arcs_are_flattened_on_the_safe_side() {
    let ellipse = |turns: f64| {
        Point::new(8.0 * Point::from_angle(turns * TAU).x, 3.0 * Point::from_angle(turns * TAU).y)
    };
    assert_safely_flattened(r#"<ellipse rx="8" ry="3" transform="scale(-1 1)"/>"#, ellipse);
    assert_safely_flattened(r#"<path d="M8 0A8 3 0 1 1 0 -3z"/>"#, |share| ellipse(share * 0.75));
    assert_safely_flattened(r#"<path d="M0 3A8 3 0 0 0 8 0L9 9z"/>"#, |share| {
        ellipse(share * 0.25)
    });
    assert_safely_flattened(
        r#"<path d="M-9-9H9V9H-9Z M8 0a.3 .8 90 0 0-16 0a.3 .8 90 0 0 16 0"/>"#,
        ellipse,
    );
}

#[test]
fn bezier_curves_are_flattened_on_the_safe_side() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20 {
        let [b, c] = [(); 2].map(|()| Point::new(30.0 * random.f64(), 30.0 * random.f64() - 15.0));
        let end = Point::new(30.0, 0.0);
        let path = format!(r#"<path d="M0 0C{} {} {} {} 30 0v20h-30z"/>"#, b.x, b.y, c.x, c.y);
        assert_safely_flattened(&path, |t| {
            (b * (1.0 - t) + c * t) * (3.0 * t * (1.0 - t)) + end * (t * t * t)
        });
    }
    let wave = |t: f64| Point::new(10.0 + 10.0 * t, -16.0 * t * (1.0 - t));
    assert_safely_flattened(r#"<path d="M0 0q5 8 10 0t10 0v9H0z"/>"#, wave);
}

pub const ROOMS: &str = r#"<circle cx="5" cy="5" r="3"/><ellipse cx="10" cy="2.5" rx="2" ry="2" transform="scale(2)"/>
<path d="M25 20a5 5 0 0 1-10 0a5 5 0 0 1 10 0z"/><text>Hall</text>
<line x1="5" y1="5" x2="19" y2="6"/><polyline points="5,5 20,5 30,12 20,20"/>"#;

#[test]
fn circles_joined_by_lines_are_a_circle_map() {
    let layered = format!(r#"<rect width="40" height="30"/><g i:label="floor">{ROOMS}</g>"#);
    for files in [drawing(ROOMS), drawing(&layered)] {
        let map = circle_map(&files);
        let circles = [([5.0, 5.0], 3.0), ([20.0, 5.0], 4.0), ([20.0, 20.0], 5.0)]
            .map(|(at, r)| Circle::new(at, r));
        let near = |(a, b): (&Circle, Circle)| {
            a.center.distance(b.center) + (a.radius - b.radius).abs() < 1e-9
        };
        assert!(map.circles().len() == 3 && map.circles().iter().zip(circles).all(near));
        assert_eq!(map.links(), [[0, 1].into(), [1, 2].into()]);
    }
    drawing(&ROOMS.replace("x2=\"19\"", "x2=\"12\"")).is_refused(&[
        "line 4",
        "(12, 6)",
        "no circle",
    ]);
}

#[test]
fn a_connector_may_stop_just_short_of_the_rim() {
    let rooms = r#"<circle cx="5" cy="5" r="3"/><circle cx="20" cy="5" r="4"/>"#;
    let map = circle_map(&drawing(&format!(r#"{rooms}<path d="M8.13 5H15.87"/>"#)));
    assert_eq!((map.links(), map.circles()[1].radius), (&[[0, 1].into()][..], 4.0));
}

#[test]
fn an_oval_among_linked_circles_is_named() {
    drawing(&ROOMS.replace("ry=\"2\"", "ry=\"2.1\"")).is_refused(&["<ellipse>", "not round"]);
}

#[test]
fn bad_drawings_are_refused() {
    obstacles(r#"<path d="M0 0L5 x"/>"#).is_refused(&["line 2", "<path>"]);
    obstacles(r#"<rect width="wide" height="1"/>"#).is_refused(&["width", "wide"]);
    obstacles(r##"<use href="#gone"/>"##).is_refused(&["refers to nothing"]);
    obstacles(r##"<g id="a"><use href="#a"/></g>"##).is_refused(&["inside one another"]);
    obstacles(r#"<circle r="9" transform="scale(1e308)"/>"#).is_refused(&["<circle>", "beyond"]);
    obstacles(&format!(r#"<path d="M0 0{}"/>"#, "a9 9 0 1 1 1 1".repeat(200)))
        .with("--tolerance", "1e-30")
        .is_refused(&["too many points"]);
    file("a.svg", "<svg>".repeat(5000) + &"</svg>".repeat(5000))
        .is_refused(&["inside one another"]);
}

#[test]
fn what_multiplies_is_refused() {
    let double = |n| format!(r##"<g id="g{}"><use href="#g{n}"/><use href="#g{n}"/></g>"##, n + 1);
    let clones: String = (0..25).map(double).collect();
    obstacles(&format!(r#"<g id="g0"/>{clones}"#)).is_refused(&["counting clones"]);
    let entity = |value: &str| {
        format!("<!DOCTYPE svg [<!ENTITY a '{value}'>]><svg>{}</svg>", "&a;".repeat(9000))
    };
    file("a.svg", entity(&"x".repeat(9000))).is_refused(&["entities"]);
    file("a.svg", entity("&b;&b;")).is_refused(&["entities"]);
    let mut random = fastrand::Rng::with_seed(3);
    let scribble: String = (0..8000).map(|_| format!("{} ", random.u16(..))).collect();
    obstacles(&format!(r#"<polygon points="{scribble}"/>"#)).is_refused(&["crossings"]);
}

#[test]
fn other_editors_names_are_understood() {
    let block = r#"<rect width="10" height="10"/>"#;
    for name in [
        r#"id="Walls_1_""#,
        r#"id="Walls-2" data-name="Walls""#,
        r#"id="Walls1" xmlns:serif="http://www.serif.com/" serif:id="Walls""#,
    ] {
        drawing(&format!("<switch><foreignObject/><g {name}>{block}</g></switch>"))
            .has_area(1100.0);
    }
    for name in ["Walls_2", "Walls copy 1", "Collision layer"] {
        let files = drawing(&format!(r#"<g id="walls">{block}</g><g i:label="{name}"/>"#));
        files.warns(&[name, "--blocked"]);
        assert!(files.with("--blocked", name).open().warnings.is_empty());
    }
}

#[test]
fn a_line_goes_by_its_stroke() {
    let files = drawing(r#"<rect width="9" height="9"/><line x2="40" y2="9" stroke="red"/>"#);
    assert!(files.with("--blocked", "black").level().walls.is_empty());
    assert_eq!(files.with("--blocked", "stroke=red").level().walls.len(), 1);
}

#[test]
fn what_blocks_less_than_it_shows_is_warned_of() {
    let wall = |style: &str| obstacles(&format!(r#"<path d="M0 9H4" fill="none" {style}/>"#));
    wall(r#"style="stroke:#000;stroke-width:1mm""#).warns(&["\"obstacles\"", "wide strokes"]);
    wall(r#"stroke="red" stroke-width=".05" transform="scale(2)""#).warns(&["wide strokes"]);
    for hairline in [r#"stroke="red" stroke-width=".05""#, r#"stroke-width="5""#] {
        assert!(wall(hairline).open().warnings.is_empty());
    }
    obstacles("<text>Keep out</text>").warns(&["<text>", "blocks nothing"]);
}

/// The area that walls with this content block, on a page of 100 by 100 with these attributes.
#[track_caller]
fn blocks(root: &str, content: &str, area: f64) {
    let text = format!("<svg viewBox='0 0 100 100' {root}><g id='walls'>{content}</g></svg>");
    file("a.svg", text).has_area(10_000.0 - area);
}

#[test]
fn the_root_has_a_name_and_a_transform() {
    let square = "<rect x='10' y='10' width='20' height='20'/>";
    file("a.svg", format!("<svg viewBox='0 0 100 100' id='Walls'>{square}</svg>")).has_area(9600.0);
    file("a.svg", format!("<svg class='rock' width='100' height='100'>{square}</svg>"))
        .with("--blocked", "rock")
        .has_area(9600.0);
    blocks("transform='scale(2)'", square, 1600.0);
    // The move is in the pixels of the page, which are half the drawing's units.
    blocks("width='200' height='200' transform='translate(-40)'", square, 200.0);
}

#[test]
fn a_fill_that_is_not_painted_is_no_fill() {
    for paint in [
        "fill-opacity='0'",
        "style='fill-opacity:0%'",
        "fill='transparent'",
        "fill='rgba(9,9,9,0)'",
    ] {
        let frame =
            format!("<g {paint}><rect x='10' y='10' width='20' height='20' stroke='red'/></g>");
        blocks("", &frame, 0.0);
        assert_eq!(obstacles(&frame).level().walls.len(), 1);
    }
    blocks("", "<rect width='20' height='20' fill-opacity='0.1'/>", 400.0);
    let zone =
        drawing("<g id='walls'/><rect id='Zone' width='5' height='5' fill-opacity='0'/>").open();
    assert!(matches!(zone.objects[0].geometry, navcircle_formats::Geometry::Area(_)));
}

#[test]
fn a_switch_draws_its_first_child_that_applies() {
    let [small, large] =
        ["<rect width='20' height='20'/>", "<rect x='50' width='30' height='30'/>"];
    blocks("", &format!("<switch><title/>{small}{large}</switch>"), 400.0);
    blocks(
        "",
        &format!(
            "<switch><foreignObject requiredExtensions='ai'/><g systemLanguage='fr'>{small}</g>{large}</switch>"
        ),
        900.0,
    );
}

#[test]
fn a_viewport_clips_unless_it_overflows() {
    let inner = |attributes: &str, content: &str| {
        format!("<svg x='10' y='10' width='20' height='20' {attributes}>{content}</svg>")
    };
    let large = "<rect width='50' height='50'/>";
    blocks("", &inner("", large), 400.0);
    blocks("", &inner("overflow='visible'", large), 2500.0);
    blocks("", &inner("", &inner("", large)), 100.0);
    blocks("", &format!("<g transform='translate(50) rotate(30)'>{}</g>", inner("", large)), 400.0);
    blocks(
        "",
        &format!(
            "<symbol id='s' viewBox='0 0 10 10'>{large}</symbol><use href='#s' width='30' height='30'/>"
        ),
        900.0,
    );
    let walls = obstacles(&inner("", "<line y1='5' x2='50' y2='5'/>")).level().walls;
    assert_eq!(walls, [[Point::new(10.0, 15.0), Point::new(30.0, 15.0)]]);
}

#[test]
fn an_em_is_the_size_of_the_font() {
    let square = |font: &str| format!("<rect {font} width='2em' height='2em'/>");
    blocks("", &square(""), 1024.0);
    blocks("", &square("font-size='10'"), 400.0);
    blocks("font-size='20px'", &square("style='font-size: 50%'"), 400.0);
    blocks("style='font: 700 5px/2 serif'", &square("font-size='2em'"), 400.0);
}

fn page_with(attributes: &str, more: &str) -> crate::reading::Files {
    let walls = r#"<g id="walls"><rect x="10" y="10" width="2em" height="2em"/></g>"#;
    let root = format!(r#"<svg viewBox="0 0 100 100" style="font-size:0.625rem" {attributes}>"#);
    file("page.svg", format!("{root}{walls}{more}</svg>"))
}

#[test]
fn the_name_of_a_root_with_named_parts_is_only_a_title() {
    for name in ["Floor", "Walls"] {
        page_with(&format!(r#"id="{name}""#), r#"<circle cx="70" cy="70" r="3"/>"#)
            .has_area(9600.0);
    }
}

#[test]
fn a_flipped_or_turned_root_keeps_its_walls_on_the_page() {
    for transform in ["scale(1,-1)", "rotate(90)", "translate(0,100) scale(1,-1)"] {
        page_with(&format!(r#"transform="{transform}""#), "").has_area(9600.0);
    }
}

#[test]
fn a_viewport_without_size_shows_nothing() {
    let hidden =
        r#"<svg id="solid" x="50" width="0" height="0"><rect width="9" height="9"/></svg>"#;
    page_with("", hidden).has_area(9600.0);
}
