//! Floors that lie over one another.

use navcircle::{Level, NavMap, Point, Shape};

use crate::mark::{Figure, Paint};
use crate::{Color, Ink, Picture};

impl Picture {
    /// Adds one storey, with its terrain, doors, jumps and joins. The first brings the rock round it, and
    /// what is beneath the others shows dimly through them. So add who is on each before the next.
    pub fn storey(&mut self, map: &NavMap, storey: usize) {
        if storey == 0 {
            self.veil(Color::WALL);
        }
        let rings = map.outline_on(storey).into_iter().map(|ring| self.view.points(ring));
        let rings: Vec<Vec<Point>> = rings.collect();
        let fill = if storey == 0 { Color::FLOOR } else { Color::DECK };
        let paints = [Paint::FillEvenOdd(fill), Paint::stroke(Color::WALL, 2.0)];
        self.mark(rings.into_iter().map(Figure::Ring), paints);
        for (index, kind) in map.kinds().iter().enumerate().skip(1) {
            if let Some(shape) = floor_of_kind(map, storey, kind) {
                self.shape(&shape, Ink::Fill(Color::of_kind(kind, index)));
            }
        }

        let joins = map.joins().filter(|(_, storeys)| storeys.contains(&storey));
        let joins: Vec<_> = joins.map(|(edge, _)| Figure::Line(self.view.points(edge))).collect();
        self.mark(
            joins,
            [Paint::stroke(Color::FLOOR, 3.0), Paint::dashes(Color::CIRCLE, 1.5, 4.0, 5.0)],
        );
        self.see_through(map, storey);
        map.doors().iter().filter(|door| door.storey == storey).for_each(|door| self.door(door));
        for jump in map.jumps() {
            let ends = [jump.from, jump.to].into_iter().zip(jump.storeys);
            if ends
                .filter_map(|(end, given)| given.or(map.place(end).storey))
                .any(|it| it == storey)
            {
                self.jump(jump);
            }
        }
    }

    /// Adds a [`storey`](Self::storey) over those before it, which are dimmed.
    pub fn one_storey(&mut self, map: &NavMap, storey: usize) {
        (0..storey.min(map.storeys().len())).for_each(|beneath| self.storey(map, beneath));
        self.veil(Color::WALL.with_opacity(0.6));
        self.storey(map, storey);
    }

    fn veil(&mut self, color: Color) {
        let Point { x, y } = self.view.pixels();
        let corners = [[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]].map(Point::from);
        self.mark([Figure::Ring(corners.into())], [Paint::Fill(color)]);
    }
}

/// Terrain goes on beyond a storey's floor, where it would hide what is beneath.
fn floor_of_kind(map: &NavMap, storey: usize, kind: &str) -> Option<Shape> {
    let rings = |holes| Shape { outer: Vec::new(), holes };
    let terrain = Some(map.terrain_on(storey, kind)).filter(|it| !it.outer.is_empty())?;
    let all = map.bounds().grown(map.bounds().size().length() / 8.0);
    let rest = Shape {
        holes: terrain.rings().map(Vec::from).collect(),
        ..Shape::rectangle(all.min, all.max)
    };
    let level = Level::new().floor(rings(map.outline_on(storey))).obstacle(rest);
    Some(rings(NavMap::bake(&level).ok()?.outline()))
}
