//! A changed map is the map of the changed level.

use fastrand::Rng;
use navcircle::{Circle, Error, Level, NavMap, NoPath, Obstacle, ObstacleId, Point, Shape};

use crate::bake::{is_consistent, outline_matches};
use crate::case::Case;
use crate::judge::Judge;
use crate::levels::{between, with_obstacle};
use crate::paths::are_shortest;
use crate::property::{Verdict, for_levels};

/// A map, and a plain list of what should be on it.
struct Game {
    case: Case,
    placed: Vec<(ObstacleId, Obstacle)>,
}

impl Game {
    fn level(&self, base: &Level) -> Level {
        self.placed.iter().map(|(_, obstacle)| obstacle).fold(base.clone(), with_obstacle)
    }

    /// Adds, moves or removes something. A change that would leave no floor must do nothing.
    fn change(&mut self, base: &Level, rng: &mut Rng) -> Verdict {
        let obstacle = self.case.obstacle(rng);
        let (before, listed) = (self.case.map.revision(), self.placed.clone());
        let (map, placed) = (&mut self.case.map, &mut self.placed);
        let chosen = (!placed.is_empty() && rng.u8(..5) < 3).then(|| rng.usize(..placed.len()));
        let outcome = match chosen.map(|index| placed.swap_remove(index)) {
            None => {
                map.add_obstacle(obstacle.clone()).map(|id| placed.push((id, obstacle.clone())))
            }
            Some((id, _)) if rng.bool() => map
                .replace_obstacle(id, obstacle.clone())
                .map(|()| placed.push((id, obstacle.clone()))),
            Some((id, expected)) => {
                map.remove_obstacle(id).map(|removed| assert_eq!(removed, expected))
            }
        };
        match outcome {
            Ok(()) => {}
            Err(Error::NoFloor) => {
                let covered = Case::bake(&with_obstacle(self.level(base), &obstacle))?.is_none();
                ensure!(covered, "{obstacle:?} is refused, though it leaves some floor");
                ensure!(self.case.map.revision() == before, "a refusal changed the map");
                self.placed = listed;
            }
            Err(error) => return Err(format!("{obstacle:?}: {error}")),
        }
        self.case.read_floor();
        Ok(())
    }

    fn is_right(&self, base: &Level, rng: &mut Rng) -> Verdict {
        let (case, level) = (&self.case, self.level(base));
        let is_listed =
            |(id, obstacle): (_, &Obstacle)| self.placed.contains(&(id, obstacle.clone()));
        let listed = case.map.obstacles().filter(|&entry| is_listed(entry)).count();
        ensure!(
            [listed, case.map.obstacles().count()] == [self.placed.len(); 2],
            "other obstacles"
        );
        is_consistent(case)?;
        outline_matches(&level, case, rng)?;
        let fresh = Case::bake(&level)?.ok_or("a fresh bake has no floor")?;
        gives_the_answers_of(case, &fresh, rng)?;
        let radius = case.radii(rng)[rng.usize(..3)];
        are_shortest(case, radius, 4, rng)
    }

    /// Makes `steps` changes, and holds the map to `property` after each.
    fn play(
        &mut self,
        base: &Level,
        steps: usize,
        rng: &mut Rng,
        mut property: impl FnMut(&mut Self, &mut Rng) -> Verdict,
    ) -> Verdict {
        for step in 0..steps {
            let verdict = self.change(base, rng).and_then(|()| property(self, rng));
            verdict.map_err(|fault| format!("step {step}: {fault}; with {:?}", self.placed))?;
        }
        Ok(())
    }
}

/// At a radius and at points that are in no special place, where the tolerance decides nothing.
fn gives_the_answers_of(case: &Case, fresh: &Case, rng: &mut Rng) -> Verdict {
    let (map, fresh, tolerance) = (&case.map, &fresh.map, case.map.tolerance());
    let walls: f64 = case.floor.walls.iter().map(|wall| wall.0.distance(wall.1)).sum();
    let area = fresh.floor_area();
    ensure!((map.floor_area() - area).abs() <= walls * tolerance, "the area should be {area}");
    let radius = case.floor.size.length() * between(rng, 0.001, 0.03);
    for _ in 0..10 {
        let (from, to) = (case.anywhere(rng), case.anywhere(rng));
        let answers = [map, fresh].map(|map| {
            let length = map.path(from, to, radius).map_or(-1.0, |path| path.length() / 8.0);
            let widest = map.widest(from, to).unwrap_or(0.0);
            let nearest =
                map.nearest_point(to, radius).map_or(-1.0, |near| near.distance(to) / 8.0);
            [length, widest, nearest, map.clearance(from)]
        });
        let agree = std::iter::zip(answers[0], answers[1]).all(|(a, b)| (a - b).abs() <= tolerance);
        ensure!(agree, "from {from} to {to} at {radius}, changed and fresh: {answers:?}");
    }
    Ok(())
}

#[test]
fn every_step_matches_a_fresh_bake() {
    for_levels(84, |level, rng| {
        let mut game = Game { case: case!(level), placed: Vec::new() };
        game.play(level, 10, rng, |game, rng| game.is_right(level, rng))
    });
}

#[test]
fn a_prepared_radius_is_never_stale() {
    for_levels(56, |level, rng| {
        let mut game = Game { case: case!(level), placed: Vec::new() };
        let radius = game.case.radii(rng)[rng.usize(..3)];
        game.case.map.prepare(radius).map_err(|error| error.to_string())?;
        game.play(level, 4, rng, |Game { case, .. }, rng| {
            are_shortest(case, radius, 4, rng)?;
            if rng.bool() {
                case.map.refresh();
                ensure!(case.map.is_fresh(), "not fresh after a refresh");
                ensure!(case.map.prepared_radii().eq([radius]), "the radius is forgotten");
                are_shortest(case, radius, 4, rng)?;
            }
            Ok(())
        })
    });
}

#[test]
fn a_changed_map_is_saved_whole_with_its_handles() {
    for_levels(42, |level, rng| {
        let mut game = Game { case: case!(level), placed: Vec::new() };
        game.play(level, 6, rng, |game, rng| {
            let bytes = game.case.map.to_bytes();
            let loaded = NavMap::from_bytes(&bytes).map_err(|error| error.to_string())?;
            ensure!(loaded.revision() == game.case.map.revision(), "another revision");
            ensure!(loaded.to_bytes() == bytes, "saved again, it has other bytes");
            game.case = Case::new(loaded);
            game.is_right(level, rng)
        })
    });
}

#[test]
fn a_path_is_clear_until_something_lands_on_it() {
    for_levels(140, |level, rng| {
        let mut game = Game { case: case!(level), placed: Vec::new() };
        let radius = game.case.radii(rng)[rng.usize(..3)];
        let ends = (0..10).map(|_| game.case.ends(rng, radius));
        let paths: Vec<_> =
            ends.filter_map(|(from, to)| game.case.map.path(from, to, radius).ok()).collect();
        for path in &paths {
            ensure!(
                game.case.map.is_clear(path, radius),
                "at {radius}, blocked from birth: {path:?}"
            );
        }
        game.play(level, 3, rng, |Game { case, .. }, _| {
            let (judge, wider) = (Judge::new(case, radius), radius + 3.0 * case.map.tolerance());
            for path in &paths {
                let (is_clear, verdict) = (case.map.is_clear(path, radius), judge.walkable(path));
                ensure!(
                    !is_clear || verdict.is_ok(),
                    "at {radius}, clear but {verdict:?}: {path:?}"
                );
                let has_room =
                    Judge::new(case, wider).walkable(path).is_ok() && judge.must_fit(path.start());
                ensure!(is_clear || !has_room, "at {radius}, blocked by nothing: {path:?}");
            }
            Ok(())
        })
    });
}

#[test]
fn would_block_foretells_a_placement_and_changes_nothing() {
    for_levels(140, |level, rng| {
        let mut case = case!(level);
        let radius = case.floor.size.length() * between(rng, 0.001, 0.05);
        case.map.prepare(radius).map_err(|error| error.to_string())?;
        let bytes = case.map.to_bytes();
        for _ in 0..4 {
            let (obstacle, from, to) = (case.obstacle(rng), case.anywhere(rng), case.anywhere(rng));
            if !case.map.connects(from, to, radius) {
                continue;
            }
            let after = Case::bake(&with_obstacle(level.clone(), &obstacle))?;
            let blocks = !after.is_some_and(|after| after.map.connects(from, to, radius));
            let told = case.map.would_block(obstacle.clone(), from, to, radius);
            ensure!(told == Ok(blocks), "{obstacle:?} from {from} to {to} at {radius}: {told:?}");
            ensure!(case.map.to_bytes() == bytes, "asking about {obstacle:?} changed the map");
        }
        Ok(())
    });
}

fn room() -> NavMap {
    NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [10.0, 10.0]))).unwrap()
}

fn bar() -> Shape {
    Shape::rectangle([4.0, -1.0], [6.0, 11.0])
}

#[test]
fn a_refresh_from_another_thread_makes_the_map_fresh_only_if_nothing_changed_meanwhile() {
    let mut map = room();
    map.prepare(0.5).unwrap();
    map.add_obstacle(Circle::new([2.0, 2.0], 1.0)).unwrap();
    let [early, late] =
        [map.start_refresh(), map.start_refresh()].map(|job| std::thread::spawn(|| job.run()));
    assert!(map.finish_refresh(early.join().unwrap()) && map.is_fresh());

    map.add_obstacle(bar()).unwrap();
    assert!(!map.finish_refresh(late.join().unwrap()));
    assert_eq!(map.path([2.0, 8.0], [8.0, 8.0], 0.5), Err(NoPath::Unreachable));
}

#[test]
fn a_stale_handle_changes_nothing() {
    let mut map = room();
    let stale = map.add_obstacle(bar()).unwrap();
    map.remove_obstacle(stale).unwrap();
    assert_ne!(map.add_obstacle(bar()).unwrap(), stale);
    let bytes = map.to_bytes();
    for mut map in [NavMap::from_bytes(&bytes).unwrap(), map] {
        assert_eq!(map.remove_obstacle(stale), Err(Error::StaleHandle));
        assert_eq!(map.replace_obstacle(stale, bar()), Err(Error::StaleHandle));
        assert!(map.to_bytes() == bytes);
    }
    assert_eq!(room().remove_obstacle(stale), Err(Error::StaleHandle));
}

#[test]
fn a_handle_from_another_bake_is_stale() {
    let id = room().add_obstacle(bar()).unwrap();
    let hall = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0])));
    for (mut map, obstacle) in
        [(hall.unwrap(), bar()), (room(), Circle::new([2.0, 2.0], 1.0).into())]
    {
        map.add_obstacle(obstacle).unwrap();
        assert_eq!(map.remove_obstacle(id), Err(Error::StaleHandle));
    }
}

#[test]
fn a_bad_obstacle_changes_nothing() {
    let mut map = room();
    let id = map.add_obstacle(bar()).unwrap();
    let bytes = map.to_bytes();
    for bad in [
        Obstacle::from(Shape::rectangle([1.0, 1.0], [2.0, f64::NAN])),
        Obstacle::from(Circle::new([1.0, 1.0], -1.0)),
        Obstacle::from(Circle::new([1.0, 1.0], f64::INFINITY)),
        Obstacle::Wall(vec![Point::ZERO, Point::new(1e300, 0.0)]),
    ] {
        assert!(matches!(map.add_obstacle(bad.clone()), Err(Error::Invalid { .. })), "{bad:?}");
        assert!(
            matches!(map.replace_obstacle(id, bad.clone()), Err(Error::Invalid { .. })),
            "{bad:?}"
        );
        assert!(map.would_block(bad.clone(), [1.0, 1.0], [2.0, 2.0], 0.0).is_err(), "{bad:?}");
        assert!(map.to_bytes() == bytes, "{bad:?}");
    }
}
