//! Image masks and ROS maps.

use png::{BitDepth, ColorType};

use crate::reading::{Files, file, is_floor, resaved};

pub fn png(size: [u32; 2], colour: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn jpeg([width, height]: [u32; 2], greys: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 100);
    encoder.encode(greys, width, height, image::ExtendedColorType::L8).unwrap();
    bytes
}

/// A bitmap three pixels wide. `tables` are its masks or its palette.
fn bmp(height: i32, bits: u32, compression: u32, tables: &[u32], data: &[u8]) -> Vec<u8> {
    let header = if compression == 3 { 56 } else { 40 };
    let colours = if bits <= 8 { tables.len() as u32 } else { 0 };
    let start = 54 + 4 * tables.len() as u32;
    let fields =
        [0, 0, start, header, 3, height as u32, bits << 16 | 1, compression, 0, 0, 0, colours, 0];
    let fields = fields.iter().chain(tables).flat_map(|field| field.to_le_bytes());
    b"BM".iter().copied().chain(fields).chain(data.iter().copied()).collect()
}

pub fn ros_yaml(more: &str) -> String {
    format!(
        "image: scan.pgm\nresolution: 0.5\norigin: [0.0, 0.0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n{more}"
    )
}

/// The same three by two pixels in every kind of file.
pub fn masks() -> Vec<Vec<u8>> {
    let grey = [255, 0, 255, 0, 255, 255];
    let widened = |times| grey.iter().flat_map(|&shade| vec![shade; times]).collect::<Vec<u8>>();
    let on_glass: Vec<u8> = grey.iter().flat_map(|&shade| [0, 0, 0, !shade]).collect();
    vec![
        png([3, 2], ColorType::Grayscale, BitDepth::Eight, &grey),
        png([3, 2], ColorType::Grayscale, BitDepth::One, &[0b1010_0000, 0b0110_0000]),
        png([3, 2], ColorType::Indexed, BitDepth::Eight, &[0, 1, 0, 1, 0, 0]),
        png([3, 2], ColorType::Rgb, BitDepth::Sixteen, &widened(6)),
        png([3, 2], ColorType::Rgba, BitDepth::Eight, &on_glass),
        b"P1\n3 2\n010100".into(),
        b"P2 # plain\n3 2\n1000\n1000 0 990\n10 1000 1000\n".into(),
        b"P4 3 2\n\x40\x80".into(),
        [b"P5\r\n# raw\r\n3 2\r\n255\r\n", &grey[..]].concat(),
        [b"P5 3 2 65535\n", &widened(2)[..]].concat(),
        [b"P6 3 2 255\n", &widened(3)[..]].concat(),
        jpeg([3, 2], &grey),
        bmp(2, 1, 0, &[0, 0xffffff], &[0b0110_0000, 0, 0, 0, 0b1010_0000, 0, 0, 0]),
        bmp(2, 4, 0, &[0, 0, 0xffffff], &[0x02, 0x20, 0, 0, 0x21, 0x20, 0, 0]),
        bmp(2, 8, 1, &[0, 0xffffff], &[0, 2, 1, 0, 3, 1, 0, 0, 0, 3, 1, 0, 1, 0, 0, 1]),
        bmp(-2, 24, 0, &[], &[&widened(3)[..9], &[0; 3], &widened(3)[9..], &[0; 3]].concat()),
        bmp(-2, 32, 3, &[0xff << 16, 0xff << 8, 0xff, 0xff << 24], &on_glass),
    ]
}

#[test]
fn light_is_floor_in_every_kind_of_image() {
    for bytes in masks() {
        file("MASK.PNG", bytes).looks_like(1.0, &[".#.", "#.."]);
    }
}

#[test]
fn an_interlaced_png_is_put_in_order() {
    let mut info = png::Info::with_size(3, 2);
    info.interlaced = true;
    // Adam7's passes 1, 4, 6 and 7, each row after its filter byte.
    let passes = [0, 255, 0, 255, 0, 0, 0, 0, 255, 255];
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &crate::tiled::zlib(&passes)).unwrap();
    drop(writer);
    file("mask.png", bytes).looks_like(1.0, &[".#.", "#.."]);
}

#[test]
fn colours_can_be_chosen() {
    let image = file("a.ppm", "P3 4 1 255  255 255 255  0 0 0  255 0 0  200 200 200");
    image.looks_like(1.0, &[".##."]);
    image.warns(&["2 pixels are neither"]);
    image.with("--blocked", "200").looks_like(1.0, &[".###"]);
    image.with("--floor", "#F00").with("--floor", "black").looks_like(1.0, &["#..#"]);
    image.with("--blocked", "white").looks_like(1.0, &["#..#"]);
    image.with("--floor", "00ff00").is_refused(&["matches nothing", "#ff0000"]);
    file("a.pgm", "P2 1 1 255 255").is_refused(&["--blocked", "#ffffff"]);
    file("a.pgm", "P2 1 1 255 0").is_refused(&["--floor", "#000000"]);
}

#[test]
fn huge_and_cut_off_images_are_refused() {
    file("a.pgm", "P5 60000 60000 255\n").is_refused(&["60000 × 60000", "too many pixels"]);
    file("a.pgm", "P5 8000 8000 255\nabc").is_refused(&["cut off"]);
    let mut huge = Vec::new();
    let mut writer = png::Encoder::new(&mut huge, 2_000_000_000, 1).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    file("a.png", huge).is_refused(&["too many pixels"]);
    let whole = jpeg([64, 64], &Vec::from_iter((0..4096).map(|at| (at * 37) as u8)));
    file("a.jpg", &whole[..whole.len() / 2]).is_refused(&["a.jpg", "cut off"]);
    file("a.png", &masks()[0][..50]).is_refused(&["a.png", "cut off"]);
}

pub fn scan(yaml: impl AsRef<[u8]>) -> Files {
    file("maps/a.yaml", yaml).and("maps/scan.pgm", "P2 3 2 255  254 205 0  100 254 50")
}

#[test]
fn a_ros_map_has_y_up_and_blocks_the_unknown() {
    let listed = ros_yaml("")
        .replace("[0.0, 0.0, 0]", "\n  - 0 # x\n  - 0\n  - 0")
        .replace("scan.pgm", "'./scan.pgm'");
    for bytes in resaved(&ros_yaml("")).into_iter().chain([format!("---\n{listed}").into()]) {
        scan(bytes).looks_like(0.5, &["#.#", ".##"]);
    }
    scan(ros_yaml("")).with("--floor", "unknown").looks_like(0.5, &["..#", "..#"]);
}

#[test]
fn modes_and_negate_follow_nav2() {
    scan(ros_yaml("").replace("negate: 0", "negate: true")).looks_like(0.5, &["###", "##."]);
    scan(ros_yaml("mode: scale")).looks_like(0.5, &["..#", "..#"]);
    scan(ros_yaml("mode: scale")).with("--blocked", "partial").looks_like(0.5, &["#.#", ".##"]);
    scan(ros_yaml("mode: raw")).looks_like(0.5, &["##.", "##."]);
    let veiled = png([2, 1], ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 255, 255, 254]);
    file("a.yaml", ros_yaml("mode: scale")).and("scan.pgm", veiled).looks_like(0.5, &[".#"]);
}

#[test]
fn the_origin_moves_and_turns_the_map() {
    let level = scan(ros_yaml("").replace("0.0, 0.0, 0", "10, -5, 1.5707963")).level();
    assert!(is_floor(&level, [9.25, -4.75]) && is_floor(&level, [9.75, -4.25]));
    assert!(!is_floor(&level, [9.75, -4.75]));
}

#[test]
fn bad_ros_settings_are_refused() {
    scan(ros_yaml("mdoe: raw")).is_refused(&["line 7", "mdoe"]);
    scan(ros_yaml("").replace("0.5", "0,5")).is_refused(&["line 2", "resolution"]);
    scan(ros_yaml("").replace(", 0]", "]")).is_refused(&["origin", "3 values"]);
    scan(ros_yaml("mode: [raw")).is_refused(&["not valid YAML", "line"]);
    scan(ros_yaml("negate: 1")).is_refused(&["line 7", "twice"]);
    scan(ros_yaml("").replace("free_", "free")).is_refused(&["free_thresh"]);
    scan(ros_yaml("").replace("scan", "gone")).is_refused(&["gone.pgm", "a.yaml"]);
}

#[test]
fn an_image_that_was_saved_elsewhere_is_found_beside_its_map() {
    let copied = scan(ros_yaml("").replace("scan.pgm", "/home/robot/scan.pgm"));
    copied.looks_like(0.5, &["#.#", ".##"]);
    copied.warns(&["robot", "stands in"]);
    assert_eq!(copied.open().files, [std::path::Path::new("maps/scan.pgm")]);
}

#[test]
fn a_threshold_that_frees_unknown_space_is_warned_of() {
    assert!(scan(ros_yaml("")).open().warnings.is_empty());
    scan(ros_yaml("").replace("0.196", "0.25")).warns(&["unknown space", "0.25"]);
}

#[test]
fn thresholds_are_inclusive() {
    let speed_mask = ros_yaml("mode: scale").replace("0.65", "1.0").replace("0.196", "0.0");
    let mask = file("a.yaml", speed_mask).and("scan.pgm", "P2 3 1 255 255 1 0");
    mask.looks_like(0.5, &["..#"]);
    mask.with("--blocked", "partial").looks_like(0.5, &[".##"]);
    file("a.yaml", ros_yaml("").replace("0.196", "0.2"))
        .and("scan.pgm", "P2 2 1 255 204 203")
        .looks_like(0.5, &[".#"]);
}

#[test]
fn a_shade_is_the_luma_and_any_transparency_is_unknown() {
    let pixels =
        [[205, 205, 205, 255], [255, 255, 255, 254], [255, 255, 0, 255], [255, 160, 255, 255]];
    let image = png([4, 1], ColorType::Rgba, BitDepth::Eight, pixels.as_flattened());
    file("a.yaml", ros_yaml("")).and("scan.pgm", image).looks_like(0.5, &["##.#"]);
}

#[test]
fn any_yaml_and_a_jpeg_open() {
    for yaml in [
        ros_yaml("notes:\n  origin: lab survey\n  rooms:\n    - {mode: raw, size: [1, 2]}"),
        format!("{{{}}}", ros_yaml("").replace('\n', ", ")),
        format!("%YAML:1.0\n{}", ros_yaml("")),
        format!("home: &home [0, 0, 0]\n{}", ros_yaml("").replace("[0.0, 0.0, 0]", "*home")),
        ros_yaml("").replace("scan.pgm", ">-\n  scan.pgm"),
    ] {
        scan(yaml).looks_like(0.5, &["#.#", ".##"]);
    }
    let yaml = ros_yaml("").replace(".pgm", ".jpg");
    file("a.yaml", yaml)
        .and("scan.jpg", jpeg([4, 1], &[255, 255, 0, 0]))
        .looks_like(0.5, &["..##"]);
}

#[test]
fn tabs_in_yaml_and_comments_among_written_pixels_are_passed_over() {
    let yaml = "image: m.pgm\nresolution:\t1\norigin: [0,0,0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2";
    file("m.yaml", yaml)
        .and("m.pgm", "P2\n3 2\n255\n# first\n255 255 0 # 7\n0 0 255\n")
        .has_area(3.0);
}
