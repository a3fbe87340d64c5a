//! Figures of baked maps.

use navcircle::{Circle, Level, NavMap, Piece, Point, Shape};
use navcircle_draw::{Color, Ink, Picture};

use crate::{Result, figure};

fn courtyard() -> Result<(NavMap, Picture)> {
    let level = Level::new()
        .floor([
            [0., 0.],
            [36., 0.],
            [40., 6.],
            [40., 18.],
            [22., 18.],
            [19., 14.],
            [14., 18.],
            [0., 18.],
        ])
        .obstacle([[6., 5.5], [13., 4.5], [9., 11.5]])
        .obstacle(Shape::rectangle([24.0, 1.8], [31.0, 11.0]));
    Ok((NavMap::bake(&level)?, figure([0.0, 0.0], [40.0, 18.0])))
}

/// Where a circle touches the walls, in order round it.
fn contacts(map: &NavMap, circle: Circle) -> Vec<Point> {
    let mut contacts = Vec::new();
    for ring in map.outline() {
        for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let along = (circle.center - from).dot(to - from) / (to - from).dot(to - from);
            let nearest = from.lerp(to, along.clamp(0.0, 1.0));
            if nearest.distance(circle.center) < circle.radius + 1e-4 {
                contacts.push(nearest);
            }
        }
    }
    contacts.sort_by(|&a, &b| (a - circle.center).angle().total_cmp(&(b - circle.center).angle()));
    contacts.dedup_by(|a, b| a.distance(*b) < 1e-4);
    contacts
}

fn add_links(picture: &mut Picture, map: &NavMap, ink: Ink) {
    let circles: Vec<Circle> = map.circles().collect();
    for link in map.links() {
        picture.polyline(link.map(|end| circles[end].center), ink);
    }
}

/// All of a map's circles and links, and the contacts of the largest.
pub fn circles() -> Result<Picture> {
    let (map, mut picture) = courtyard()?;
    picture.floor(&map, 0.0);
    for circle in map.circles() {
        picture.circle(circle, Ink::Fill(Color::series(1).with_opacity(0.03)));
        picture.circle(circle, Ink::Line(Color::CIRCLE.with_opacity(0.35), 1.0));
    }
    add_links(&mut picture, &map, Ink::Line(Color::CIRCLE, 2.0));

    let largest = map.circles().max_by(|a, b| a.radius.total_cmp(&b.radius)).ok_or("no circles")?;
    picture.circle(largest, Ink::Line(Color::series(0), 2.5));
    for contact in contacts(&map, largest) {
        picture.polyline([largest.center, contact], Ink::Dashed(Color::series(0), 1.5));
        picture.dot(contact, Color::series(0));
    }
    Ok(picture)
}

/// The cells for one radius: the chords between each circle's contacts, moved in by that radius.
pub fn cells() -> Result<Picture> {
    const RADIUS: f64 = 1.2;
    let (map, mut picture) = courtyard()?;
    picture.floor(&map, RADIUS);
    for circle in map.circles().filter(|circle| circle.radius > RADIUS) {
        let moved = |contact: Point| contact + (circle.center - contact).unit() * RADIUS;
        let mut corners: Vec<Point> = contacts(&map, circle).into_iter().map(moved).collect();
        corners.push(corners[0]);
        picture.polyline(corners.iter().copied(), Ink::Fill(Color::CIRCLE.with_opacity(0.25)));
        picture.polyline(corners, Ink::Line(Color::CIRCLE, 1.3));
    }
    picture.path(&map.path([3.0, 3.0], [35.0, 4.0], RADIUS)?, 0.0, Color::series(0));
    Ok(picture)
}

/// A beam from the start, and the one from the corner that it touches.
pub fn beams() -> Result<Picture> {
    const RADIUS: f64 = 1.2;
    const RAYS: u32 = 12;
    let (map, mut picture) = courtyard()?;
    picture.floor(&map, RADIUS);
    let path = map.path([3.0, 14.0], [21.0, 3.0], RADIUS)?;
    let [Piece::Line { from: start, to: touch }, Piece::Arc { center, sweep, .. }, ..] =
        *path.pieces()
    else {
        return Err("the path rounds no corner".into());
    };
    for ray in 0..=RAYS {
        let (share, heading) = (f64::from(ray) / f64::from(RAYS), (touch - start).unit());
        let (away, round) = (-0.3 * sweep.signum() * share, 1.15 * sweep * share);
        let on_the_disc = center + (touch - center).rotated(round);
        for (color, root, turn) in [(1, start, away), (2, on_the_disc, round)] {
            let far = root + heading.rotated(turn) * 50.0;
            let reach = map.sweep(root, far, RADIUS).map_or(50.0, |hit| hit.distance);
            let ink = Ink::Line(Color::series(color).with_opacity(0.6), 1.2);
            picture.polyline([root, root.lerp(far, reach / 50.0)], ink);
        }
    }
    picture.circle(Circle::new(center, RADIUS), Ink::Line(Color::series(2), 2.0));
    picture.path(&path, 0.0, Color::series(0));
    Ok(picture)
}

/// Paths for three radii, from one bake.
pub fn radii(temple: &NavMap) -> Result<Picture> {
    let mut picture = figure(temple.bounds().min, temple.bounds().max);
    picture.floor(temple, 0.0);
    for (color, radius, caption) in
        [(0, 2.2, [21.0, 4.2]), (1, 1.0, [102.0, 55.5]), (2, 0.4, [22.0, 55.0])]
    {
        let path = temple.path([14.0, 52.0], [102.0, 30.0], radius)?;
        picture.path(&path, radius, Color::series(color));
        picture.label(caption, &format!("r = {radius}"), Color::series(color));
    }
    Ok(picture)
}
