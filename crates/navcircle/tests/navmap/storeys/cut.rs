//! A level that is cut into storeys gives the flat level's answers.

use fastrand::Rng;
use navcircle::{
    Agent, Bounds, Costs, Door, Error, Level, NavMap, ObstacleId, Path, Piece, Place, Point, Shape,
};

use crate::case::Case;
use crate::judge::Judge;
use crate::levels::{between, pick};
use crate::property::{Verdict, for_levels};
use crate::tactics::is_inside;

/// A level in up to six cells, each a storey, beneath a last one that is joined to none.
struct Cut {
    flat: Case,
    map: NavMap,
    /// Each runs counter-clockwise.
    cells: Vec<[Point; 4]>,
    /// A join that meets no floor has to be left out, and digging cannot open it.
    has_all_joins: bool,
}

impl Cut {
    fn new(level: &Level, flat: Case, rng: &mut Rng) -> Result<Self, String> {
        let bounds = Bounds::around(level.floors.iter().flat_map(Shape::rings).flatten().copied());
        let (columns, rows, is_upright) = (rng.usize(2..=3), rng.usize(1..=2), rng.bool());
        // Upright cuts fall on the corners and walls of the rooms, which are divided in 4, 6 or 8.
        let mut share = |index: usize, count: usize| match index {
            0 => -0.05,
            _ if index == count => 1.05,
            _ if is_upright => index as f64 / count as f64,
            _ => (index as f64 + between(rng, -0.3, 0.3)) / count as f64,
        };
        let mut knots = Vec::new();
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |it| (row, it))) {
            let (x, y) = (share(column, columns), share(row, rows));
            knots.push(bounds.min + Point::new(x * bounds.size().x, y * bounds.size().y));
        }
        let cell = |at: usize| {
            let first = at + at / columns;
            [first, first + 1, first + columns + 2, first + columns + 1].map(|knot| knots[knot])
        };
        let cells = Vec::from_iter((0..rows * columns).map(cell));

        let (mut cut, all) =
            (Level::new(), bounds.grown(0.1 * bounds.size().x.max(bounds.size().y)));
        for (index, cell) in cells.iter().enumerate() {
            let rest = Shape::rectangle(all.min, all.max).hole(*cell);
            cut = cut.storey(index.to_string(), level.clone().obstacle(rest));
            let mut join = |other: usize, from: Point, to: Point| {
                cut = cut.clone().join([&index.to_string(), &other.to_string()], from, to);
            };
            (index % columns > 0).then(|| join(index - 1, cell[0], cell[3]));
            (index >= columns).then(|| join(index - columns, cell[0], cell[1]));
        }
        let mut roof = level.clone();
        let turn = |point: &mut Point| *point = bounds.max + bounds.min - *point;
        roof.obstacles.iter_mut().flat_map(|it| &mut it.outer).for_each(turn);
        cut = cut.storey("roof", roof);
        let joins = cut.joins.len();
        loop {
            match NavMap::bake(&cut) {
                Ok(map) => {
                    return Ok(Self { flat, map, cells, has_all_joins: cut.joins.len() == joins });
                }
                Err(Error::Invalid { place, cause, .. })
                    if cause.contains("does not have the floor") =>
                {
                    cut.joins.remove(place["joins[".len()..place.len() - 1].parse().unwrap());
                }
                Err(error) => return Err(format!("the cut level failed to bake: {error}")),
            }
        }
    }

    /// How far a point is inside a cell.
    fn depth(&self, cell: usize, point: Point) -> f64 {
        let Some(cell) = self.cells.get(cell) else { return f64::NEG_INFINITY };
        let height = |at: usize| (cell[(at + 1) % 4] - cell[at]).unit().cross(point - cell[at]);
        (0..4).map(height).fold(f64::INFINITY, f64::min)
    }

    fn place(&self, point: Point) -> Place {
        let cells =
            (0..self.cells.len()).filter(|&cell| self.depth(cell, point) > -self.map.tolerance());
        // On a cut that runs along a wall, only one of the cells has floor.
        let has_floor = |&cell: &usize| self.map.connects(point.on(cell), point.on(cell), 0.0);
        point.on(cells.clone().find(has_floor).or(cells.last()).unwrap_or(0))
    }

    fn keeps_to_its_storeys(&self, path: &Path) -> Verdict {
        for (index, piece) in path.pieces().iter().enumerate() {
            let depth = |end| self.depth(path.storey_of(index), end);
            let depth = depth(Piece::from(piece)).min(depth(piece.to()));
            ensure!(
                depth > -3.0 * self.map.tolerance(),
                "piece {index} is off its storey: {path:?}"
            );
        }
        Ok(())
    }

    fn agrees(&self, radius: f64, count: usize, rng: &mut Rng) -> Verdict {
        let (judge, Self { flat, map, .. }) = (Judge::new(&self.flat, radius), self);
        (0..count).try_for_each(|_| {
            let (from, to) = flat.ends(rng, radius);
            let answer = map.path(self.place(from), self.place(to), radius);
            judge.answer(from, to, &answer)?;
            if let Ok(path) = &answer {
                self.keeps_to_its_storeys(path)?;
                ensure!(map.is_clear(path, radius), "its own path is not clear: {path:?}");
            }
            let (from, to) = (flat.roomy_point(rng, radius), flat.anywhere(rng));
            let same = |what: &str, cut: f64, flat: f64| {
                let is_same = cut == flat || (cut - flat).abs() < 1e3 * map.tolerance();
                ensure!(is_same, "the {what} from {from} to {to} at {radius} is {cut}, not {flat}");
                Ok(())
            };
            same("clearance", map.clearance(self.place(from)), flat.map.clearance(from))?;
            let hits = [map.sweep(self.place(from), to, radius), flat.map.sweep(from, to, radius)];
            let [cut, whole] = hits.map(|hit| hit.map_or(f64::INFINITY, |hit| hit.distance));
            same("sweep", cut, whole)
        })
    }
}

#[test]
fn paths_sweeps_and_clearances_are_those_of_the_flat_level() {
    for_levels(120, |level, rng| {
        let mut cut = Cut::new(level, case!(level), rng)?;
        cut.map.check().map_err(|error| error.to_string())?;
        let radii = cut.flat.radii(rng);
        radii.into_iter().try_for_each(|radius| cut.agrees(radius, 6, rng))?;
        let radius = pick(rng, &radii);
        cut.map.prepare(radius).unwrap();
        cut.map = NavMap::from_bytes(&cut.map.to_bytes()).map_err(|error| error.to_string())?;
        cut.agrees(radius, 6, rng)
    });
}

impl Cut {
    /// Makes a change of any kind on the flat map, and the same on each cell's storey.
    fn edit(
        &mut self,
        added: &mut Vec<(ObstacleId, Vec<ObstacleId>)>,
        rng: &mut Rng,
    ) -> Result<(), Error> {
        let obstacle = self.flat.obstacle(rng);
        let corner = |rng: &mut Rng| {
            let [first, last] = [self.cells[0][0], self.cells[self.cells.len() - 1][2]];
            let size = last - first;
            first + Point::new(size.x * between(rng, 0.1, 0.9), size.y * between(rng, 0.1, 0.9))
        };
        let at = corner(rng);
        let shape = Shape::rectangle(at, at.lerp(corner(rng), 0.5));
        let (flat, map, storeys) = (&mut self.flat.map, &mut self.map, 0..self.cells.len());
        match rng.u8(..9) {
            0 | 1 if !added.is_empty() => {
                let (own, theirs) = added.swap_remove(rng.usize(..added.len()));
                flat.remove_obstacle(own)?;
                theirs.into_iter().try_for_each(|id| map.remove_obstacle(id).map(drop))
            }
            2 if !added.is_empty() => {
                let (own, theirs) = &added[rng.usize(..added.len())];
                flat.replace_obstacle(*own, &obstacle)?;
                theirs.iter().try_for_each(|&id| map.replace_obstacle(id, &obstacle))
            }
            3 | 4 if !flat.doors().is_empty() => {
                let open = !flat.doors()[0].open;
                flat.set_door_open(0, open)?;
                storeys.into_iter().try_for_each(|door| map.set_door_open(door, open))
            }
            3 | 4 => {
                let mut door = Door::new(obstacle);
                door.keys = 1;
                flat.add_door(door.clone())?;
                storeys.into_iter().try_for_each(|storey| {
                    door.storey = storey;
                    map.add_door(door.clone()).map(drop)
                })
            }
            5 => {
                flat.fill(shape.clone())?;
                storeys.into_iter().try_for_each(|storey| map.fill_on(storey, shape.clone()))
            }
            6 | 7 if self.has_all_joins => {
                flat.dig(shape.clone())?;
                let all = map.bounds().grown(map.bounds().size().length());
                storeys.into_iter().try_for_each(|storey| {
                    map.dig_on(storey, shape.clone())?;
                    map.fill_on(storey, Shape::rectangle(all.min, all.max).hole(self.cells[storey]))
                })
            }
            _ => {
                let own = flat.add_obstacle(&obstacle)?;
                let theirs = storeys.map(|storey| map.add_obstacle_on(storey, &obstacle));
                added.push((own, theirs.collect::<Result<_, _>>()?));
                Ok(())
            }
        }
    }
}

/// The flat map is the model.
#[test]
fn they_still_are_after_any_sequence_of_changes() {
    for_levels(40, |level, rng| {
        let mut cut = Cut::new(level, case!(level), rng)?;
        let (radius, mut added) = (cut.flat.radii(rng)[2], Vec::new());
        let holder = Agent::new(cut.flat.floor.size.length() * 0.0123).with_keys(1);
        cut.map.prepare(radius).unwrap();
        for _ in 0..8 {
            match cut.edit(&mut added, rng) {
                Err(Error::NoFloor) => break,
                edited => edited.and(cut.map.check()).map_err(|error| error.to_string())?,
            }
            cut.flat.read_floor();
            match rng.u8(..3) {
                0 => cut.map = NavMap::from_bytes(&cut.map.to_bytes()).unwrap(),
                1 => cut.map.refresh(),
                _ => {}
            }
            cut.agrees(radius, 4, rng)?;
            let [from, to] = [(); 2].map(|()| cut.flat.roomy_point(rng, holder.radius));
            let paths = [
                cut.map.path(cut.place(from), cut.place(to), holder),
                cut.flat.map.path(from, to, holder),
            ];
            let [ours, theirs] = paths.each_ref().map(|it| it.as_ref().map_or(0.0, Path::length));
            ensure!((ours - theirs).abs() < 1e3 * cut.map.tolerance(), "with a key: {paths:?}");
        }
        Ok(())
    });
}

#[test]
fn the_questions_of_a_game_have_the_answers_of_the_flat_level() {
    for_levels(100, |level, rng| {
        let cut = Cut::new(level, case!(level), rng)?;
        let (Cut { flat, map, .. }, size) = (&cut, cut.flat.floor.size.length());
        let (radius, distance) = (size * between(rng, 0.001, 0.03), size * between(rng, 0.1, 0.6));
        let [from, other, third] = [(); 3].map(|()| flat.roomy_point(rng, radius));
        let Ok(whole) = flat.map.field_from(from, distance, radius) else { return Ok(()) };
        if flat.floor.clearance(other).min(flat.floor.clearance(third)) <= radius {
            return Ok(());
        }
        let answers = |map: &NavMap, [from, other, third]: [Place; 3]| {
            [
                map.path_to_nearest(from, &[other, third], radius).map(|found| found.1),
                map.field_to(&[other, third], f64::INFINITY, radius).and_then(|it| it.path(from)),
                map.path_into_range(from, other, distance, true, radius),
                map.path_into_hiding(from, &[other, third], radius),
            ]
        };
        let places = [from, other, third].map(|point| cut.place(point));
        let flat_answers = answers(&flat.map, [from, other, third].map(Place::from));
        for (index, (ours, theirs)) in answers(map, places).iter().zip(&flat_answers).enumerate() {
            let [a, b] = [ours, theirs].map(|it| it.as_ref().map_or(-size, Path::length));
            ensure!((a - b).abs() < size * 1e-4, "question {index}: {ours:?}, not {theirs:?}");
            ours.iter().try_for_each(|path| cut.keeps_to_its_storeys(path))?;
        }
        cut.keeps_to_its_storeys(
            &map.path_away(places[0], &places[1..], distance, radius).unwrap(),
        )?;

        let (field, error) = (map.field_from(places[0], distance, radius).unwrap(), size * 1e-5);
        let on = |storey| field.shapes_on(storey, error).unwrap();
        let storeys = Vec::from_iter((0..map.storeys().len()).map(on));
        let shapes = [&field, &whole].map(|field| field.shapes(error).unwrap());
        let sights = [(map, places[0]), (&flat.map, from.into())]
            .map(|(map, eye)| [map.sight(eye, Default::default(), error).unwrap()]);
        for point in (0..50).map(|_| flat.anywhere(rng)) {
            let (place, is_reached) = (cut.place(point), is_inside(&shapes[1], point));
            ensure!(is_inside(&shapes[0], point) == is_reached, "{point} from above");
            for (storey, shapes) in storeys.iter().enumerate() {
                let is_there = is_reached && place.storey == Some(storey);
                ensure!(is_inside(shapes, point) == is_there, "{point} on storey {storey}");
            }
            let is_seen = is_inside(&sights[1], point);
            ensure!(is_inside(&sights[0], point) == is_seen, "{point} is in sight: {is_seen}");
            ensure!(map.sees(places[0], place) == is_seen, "{point} is seen: {is_seen}");
            ensure!(!map.sees(places[0], point.on(cut.cells.len())), "{point} is seen on the roof");
        }
        Ok(())
    });
}

#[test]
fn paths_over_terrain_cost_what_they_do_on_the_flat_level() {
    for_levels(60, |level, rng| {
        let mut cut = Cut::new(level, case!(level), rng)?;
        let Cut { flat, map, cells, .. } = &mut cut;
        for kind in ["road", "swamp", "road", "swamp", "lake"] {
            let shape = Shape::polygon([(); 3].map(|()| flat.anywhere(rng)));
            flat.map.paint(kind, shape.clone()).unwrap();
            (0..cells.len()).for_each(|on| map.paint_on(on, kind, shape.clone()).unwrap());
        }
        let all = map.bounds();
        map.paint_on(cells.len(), "road", Shape::rectangle(all.min, all.max)).unwrap();
        let lake = if rng.bool() { Costs::NEVER } else { 2.0 };
        let costs = map.costs([("road", 0.4), ("swamp", 3.0), ("lake", lake)]).unwrap();
        let radius = flat.floor.size.length() * pick(rng, &[0.0001, 0.0031, 0.0123]);
        let agent = Agent::new(radius).with_costs(costs);
        if rng.bool() {
            map.prepare(agent).unwrap();
            *map = NavMap::from_bytes(&map.to_bytes()).unwrap();
        }
        (0..6).try_for_each(|_| {
            let [from, to] = [(); 2].map(|()| cut.flat.roomy_point(rng, radius));
            let ours = cut.map.path(cut.place(from), cut.place(to), agent);
            let theirs = cut.flat.map.path(from, to, agent);
            let [a, b] = [&ours, &theirs].map(|it| it.as_ref().map_or(0.0, Path::cost));

            ensure!((a - b).abs() <= 0.05 * b, "it costs {a}, not {b}: {ours:?}, {theirs:?}");
            ours.iter().try_for_each(|path| {
                ensure!(cut.map.is_clear(path, agent), "its own path is not clear: {path:?}");
                cut.keeps_to_its_storeys(path)
            })
        })
    });
}
