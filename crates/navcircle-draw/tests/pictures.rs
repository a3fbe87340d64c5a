//! Checks pictures by their pixels and their text.

use navcircle::{Bounds, Level, NavMap, Point, Shape};
use navcircle_draw::{Color, Picture, View};
use tiny_skia::Pixmap;

/// Ten pixels to the unit, inside a border of ten.
fn view() -> View {
    View::new(Bounds::around([Point::ZERO, Point::new(38.0, 18.0)])).with_size(400)
}

/// A block hangs from the side where y is 0.
fn room() -> NavMap {
    let floor = Shape::rectangle([0.0, 0.0], [38.0, 18.0]);
    let level = Level::new().floor(floor).obstacle(Shape::rectangle([16.0, 0.0], [22.0, 8.0]));
    NavMap::bake(&level.wall([[30.0, 5.0], [30.0, 12.0]])).unwrap()
}

fn color_at(picture: &Picture, x: u32, y: u32) -> Color {
    let pixel = Pixmap::decode_png(&picture.to_png()).unwrap().pixel(x, y).unwrap();
    Color::hex(u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()]))
}

#[test]
fn walls_are_where_the_level_has_them_either_way_up() {
    for (y_up, block, gap) in [(false, 50, 150), (true, 150, 50)] {
        let mut picture = Picture::new(view().with_y_up(y_up));
        picture.floor(&room(), 0.0);
        assert_eq!(color_at(&picture, 200, block), Color::WALL);
        assert_eq!(color_at(&picture, 200, gap), Color::FLOOR);
        assert_eq!(color_at(&picture, 310, 100), Color::WALL, "the thin wall");
        assert_eq!(color_at(&picture, 0, 0), Color::WALL, "outside");
    }
}

#[test]
fn the_margin_is_as_wide_as_the_radius() {
    let mut picture = Picture::new(view());
    picture.floor(&room(), 2.0);
    assert_ne!(color_at(&picture, 28, 100), Color::FLOOR);
    assert_eq!(color_at(&picture, 31, 100), Color::FLOOR);
}

#[test]
fn a_view_from_within_the_floor_shows_floor() {
    for reach in [1.0, 1e-3, 1e-8] {
        let inside = Bounds::around([Point::new(4.0, 4.0)]).grown(reach);
        let mut picture = Picture::new(View::new(inside).with_size(64));
        picture.floor(&room(), 0.0);
        assert_eq!([0, 32, 63].map(|at| color_at(&picture, at, at)), [Color::FLOOR; 3]);
    }
}

#[test]
fn a_still_picture_shows_a_disc_in_its_last_pose() {
    let mut picture = Picture::new(view());
    let poses = [[Point::new(4.0, 9.0)], [Point::new(29.0, 9.0)]];
    picture.moving_body(&poses, 2.0, Color::series(1), 1.0);
    assert_eq!([50, 322].map(|x| color_at(&picture, x, 100)), [Color::FLOOR; 2]);
    assert_eq!([300, 316].map(|x| color_at(&picture, x, 100)), [Color::series(1); 2]);
    assert!(picture.to_svg().contains(r#"values="M500 1000l0 0;M3000 1000l0 0;"#));
}

#[test]
fn a_label_stays_text() {
    let mut picture = Picture::new(view());
    picture.label([1.0, 1.0], "</text><script>a & b\0", Color::WALL);
    assert!(picture.to_svg().contains(">&lt;/text&gt;&lt;script&gt;a &amp; b </text>"));
}

#[test]
fn nonsense_is_drawn_as_something() {
    let nowhere = Point::new(f64::NAN, f64::INFINITY);
    for bounds in [Bounds::around([]), Bounds::around([Point::ZERO]), Bounds::around([nowhere])] {
        let mut picture = Picture::new(View::new(bounds).with_size(0));
        picture.floor(&room(), f64::NAN);
        picture.baked_circles(&room(), -1.0);
        picture.body(&[nowhere, Point::ZERO], f64::INFINITY, Color::WALL);
        picture.body(&[], 1.0, Color::WALL);
        assert!(Pixmap::decode_png(&picture.to_png()).is_ok());
        assert!(!picture.to_svg().contains("NaN"));
    }
}
