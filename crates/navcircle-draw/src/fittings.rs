//! Doors, jumps and see-through obstacles.

use navcircle::{Door, Jump, NavMap, Obstacle, Point};

use crate::mark::{Figure, Paint};
use crate::{Color, Picture};

impl Picture {
    /// Its figures, and whether they have an inside.
    fn figures_of(&self, obstacle: &Obstacle) -> (Vec<Figure>, bool) {
        match obstacle.solid() {
            Obstacle::Shape(shape) => (self.rings_of(shape), true),
            Obstacle::Disc(disc) => (vec![Figure::Circle(self.view.circle(*disc))], true),
            Obstacle::Wall(wall) => (vec![Figure::Line(self.view.points(wall.clone()))], false),
            _ => (Vec::new(), false),
        }
    }

    /// Those of one storey, lighter than its walls.
    pub(crate) fn see_through(&mut self, map: &NavMap, storey: usize) {
        for (id, obstacle) in map.obstacles() {
            if matches!(obstacle, Obstacle::SeeThrough(_)) && map.storey_of(id) == Some(storey) {
                let (figures, fill) = self.figures_of(obstacle);
                let fill = fill.then_some(Paint::FillEvenOdd(Color::SEE_THROUGH));
                self.mark(
                    figures,
                    fill.into_iter().chain([Paint::stroke(Color::SEE_THROUGH, 3.0)]),
                );
            }
        }
    }

    /// A shut door is solid, and an open one is dashed.
    pub(crate) fn door(&mut self, door: &Door) {
        let (figures, fill) = self.figures_of(&door.obstacle);
        if door.open {
            self.mark(figures, [Paint::dashes(Color::DOOR, 2.0, 4.0, 6.0)]);
        } else {
            let fill = fill.then_some(Paint::FillEvenOdd(Color::DOOR));
            self.mark(figures, fill.into_iter().chain([Paint::stroke(Color::DOOR, 4.0)]));
        }
    }

    /// A dotted line, with an arrow at each end that can be arrived at, between the edges of a wide one.
    pub(crate) fn jump(&mut self, jump: &Jump) {
        let edges = [[jump.from, jump.spans[0]], [jump.to, jump.spans[1]]];
        let [from, to] = edges.map(|[start, span]| self.view.point(start + span * 0.5));
        for [start, span] in edges.into_iter().filter(|edge| edge[1] != Point::ZERO) {
            let edge = Figure::Line(self.view.points([start, start + span]));
            self.mark([edge], [Paint::stroke(Color::JUMP, 2.5)]);
        }
        self.mark([Figure::Line(vec![from, to])], [Paint::dashes(Color::JUMP, 2.5, 0.01, 7.0)]);
        let back = jump.two_way.then(|| Figure::arrowhead(from, from - to));
        let arrows = back.into_iter().chain([Figure::arrowhead(to, to - from)]);
        self.mark(arrows, [Paint::stroke(Color::JUMP, 2.5)]);
    }
}
