//! What `docs/levels.md` shows and states.

use navcircle::Agent;
use navcircle_formats::Content;

use crate::reading::file;

fn page() -> String {
    std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/levels.md")).unwrap()
}

#[test]
fn its_json_opens_and_bakes() {
    let page = page();
    let blocks = page.split("```").skip(1).step_by(2);
    let snippets = blocks.filter_map(|block| block.strip_prefix("json"));
    let opened = Vec::from_iter(snippets.map(|snippet| file("snippet.json", snippet).open()));
    let [level, gated, drawn] = &opened[..] else { panic!("{} snippets", opened.len()) };

    assert_eq!(level.bake().unwrap().floor_area(), 200.0 - 2.0 - 10.0);

    let gated = gated.bake().unwrap();
    let across = |agent: Agent| gated.path([1.0, 9.0], [19.0, 9.0], agent).unwrap().length();
    assert_eq!(across(Agent::new(0.0).with_keys(2)), 18.0);
    assert_eq!(across(Agent::new(0.0)), 8.0 + 25.0 + 8.0);

    let Content::Circles(circles) = &drawn.content else { panic!("not a circle map") };
    assert!(circles.links()[1].one_way);
    assert!(drawn.bake().unwrap().path([0.0, 0.0], [9.0, 8.0], 0.5).is_ok());
}

#[test]
fn its_limits_are_the_constants() {
    use navcircle::limits::*;
    use navcircle_formats::limits::*;

    let page = page().replace(',', "");
    for (row, limit) in [
        ("Points in a level", MAX_POINTS),
        ("Pairs of a level's edges", MAX_CLOSE_PAIRS),
        ("Doors", MAX_DOORS),
        ("Jumps", MAX_JUMPS),
        ("Cells in a grid", MAX_GRID_CELLS),
        ("Circles in", MAX_CIRCLES),
        ("Links in a circle map", MAX_CIRCLE_LINKS),
        ("Prepared radii", MAX_PREPARED),
        ("Links in a chain", MAX_CHAIN_LINKS),
        ("Members of a crowd", MAX_MEMBERS),
        ("Neighbors", MAX_NEIGHBORS),
        ("MiB in a file", MAX_FILE_BYTES >> 20),
        ("Pixels along", MAX_IMAGE_SIDE),
        ("Cells in a Tiled", MAX_LAYER_CELLS),
        ("Cells in all", MAX_MAP_CELLS),
        ("Objects", MAX_ITEMS),
        ("Points in one", MAX_SHAPE_POINTS),
        ("MiB that", MAX_UNFOLDED_BYTES >> 20),
        ("Depth of", MAX_NESTING),
    ] {
        let line = page.lines().find(|line| line.starts_with(&format!("| {row}"))).expect(row);
        assert!(line.ends_with(&format!("| {limit} |")), "{line} should say {limit}");
    }
}
