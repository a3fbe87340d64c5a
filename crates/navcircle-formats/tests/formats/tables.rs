//! Queries, trails and agents from spreadsheets.

use navcircle::Point;
use navcircle_formats::{open_agents, open_queries, open_trail};

use crate::reading::{on_disk, resaved, says};

pub const QUERIES: &str = "from_x,from_y,to_x,to_y,radius\n1.5,-2,3,4.25,0.5\n1200.5,6,7.125,8,\n";

fn queries(name: &str, bytes: impl AsRef<[u8]>) -> Vec<([f64; 4], Option<f64>)> {
    let rows = on_disk(name, bytes, open_queries).unwrap();
    rows.iter().map(|row| ([row.from.x, row.from.y, row.to.x, row.to.y], row.radius)).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_queries() {
    let headless = QUERIES.split_once('\n').unwrap().1;
    let continental = |text: &str| text.replace(',', ";").replace('.', ",");
    let retyped = [
        QUERIES.to_owned(),
        headless.to_owned(),
        continental(QUERIES),
        continental(headless),
        continental(QUERIES).replace(';', "\t"),
        continental(QUERIES).replace("1200", "1.200").replace('-', "−"),
        continental(QUERIES).replace("1200", "1\u{a0}200"),
        QUERIES.replace("1200.5", "\"1,200.5\""),
        QUERIES.replace(',', "  "),
        format!("sep=;\nPatrols, 2nd floor;;;\n;;;;\n{}", continental(QUERIES)),
        format!("Patrols\n\n# by hand\n{headless}"),
        QUERIES.replace("1200", "from_x,from_y,to_x,to_y,radius\n1200"),
        "#,Radius (m),Goal Y,Goal X,FROM-Y,FromX,note\n1,0.5,4.25,3,-2,1.5,\"a, b\"\n2,,8,7.125,6,1200.5".to_owned(),
    ];
    for bytes in resaved(QUERIES).into_iter().chain(retyped.map(Vec::from)) {
        let expected = [([1.5, -2.0, 3.0, 4.25], Some(0.5)), ([1200.5, 6.0, 7.125, 8.0], None)];
        assert_eq!(queries("Q.CSV", &bytes), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn faults_and_doubts_are_named() {
    for (text, words) in [
        (QUERIES.replace("radius", "raduis"), ["line 1", "raduis"]),
        (QUERIES.replace("to_y", "to_z"), ["to_y", "to_z"]),
        (QUERIES.replace("radius", "to_x"), ["two columns", "to_x"]),
        (QUERIES.replace("\n1200.5", "\r\n\r\n\r\nNaN"), ["line 5", "from_x"]),
        (QUERIES.replace("1200.5", "#N/A"), ["line 3", "#N/A"]),
        (QUERIES.replace(",0.5", ",-0.5"), ["radius", "negative"]),
        (QUERIES.replace("1.5", "1,5"), ["line 2", "6 cells"]),
        (QUERIES.replace("1200.5", "\"1,200\""), ["line 3", "1.200 or 1200"]),
        ("1;2,5;3;4\n1.200;2;3;4".to_owned(), ["line 2", "1.200 or 1200"]),
        ("1,2,x,4\n1,2,3,4".to_owned(), ["line 1", "neither"]),
        ("1,2,3,4,5,6".to_owned(), ["6 columns", "header"]),
    ] {
        says(&on_disk("q.csv", text, open_queries).unwrap_err().to_string(), &words);
    }
}

#[test]
fn a_scenario_means_cell_centers_on_grids_only() {
    let scenario = |map| format!("version 1\n0\t{map}\t9\t9\t1\t2\t3\t4\t2.8\n");
    assert_eq!(queries("a.SCEN", scenario("my maps/a.map")), [([1.5, 2.5, 3.5, 4.5], None)]);
    assert_eq!(queries("a.txt", scenario("a.mesh")), [([1.0, 2.0, 3.0, 4.0], None)]);
    says(
        &on_disk("a.scen", "version 1\n0 a.map 9", open_queries).unwrap_err().to_string(),
        &["line 2"],
    );
}

#[test]
fn a_trail_may_have_decimal_commas_and_no_header() {
    for text in ["1,5;2,5\n3;4", "1,5 2,5\n3 4", "1.5, 2.5\n3, 4", "time,y,x\n0,2.5,1.5\n1,4,3"] {
        assert_eq!(
            on_disk("t.csv", text, open_trail).unwrap(),
            [Point::new(1.5, 2.5), Point::new(3.0, 4.0)]
        );
    }
}

#[test]
fn agents_may_have_links() {
    let table = "from_x,from_y,to_x,to_y,radius,speed,links,link_length\n0,0,5,5,0.5,2,8,0.75\n1,1,4,4,0.25,3,,";
    let agents = on_disk("a.csv", table, open_agents).unwrap();
    let bodies: Vec<_> =
        agents.iter().map(|row| (row.radius, row.speed, row.links, row.link_length)).collect();
    assert_eq!(bodies, [(0.5, 2.0, 8, 0.75), (0.25, 3.0, 0, 0.0)]);
    for (right, wrong, column) in
        [(",8,", ",8.5,", "links"), ("0.75", "", "link_length"), (",3,", ",,", "speed")]
    {
        says(
            &on_disk("a.csv", table.replace(right, wrong), open_agents).unwrap_err().to_string(),
            &[column],
        );
    }
}
