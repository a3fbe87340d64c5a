//! A `.navc` of each released version, which every later version must open. Never rewrite one.

use navcircle::{Agent, Circle, Door, Jump, Level, NavMap, Obstacle, ObstacleId, Shape};

const VERSION_1: &[u8] = include_bytes!("../fixtures/version-1.navc");

/// What the file was saved from: a map with something in each of its parts.
fn yard() -> (NavMap, ObstacleId) {
    let mut gate = Door::new(Obstacle::wall([[12.0, 0.0], [12.0, 4.0]]));
    (gate.name, gate.keys) = ("Gate".into(), 0b10);
    let mut ladder = Jump::new([10.0, 11.0], [14.0, 11.0]);
    (ladder.max_radius, ladder.tag) = (0.5, 7);
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [24.0, 12.0]))
        .obstacle(Shape::polygon([[4.0, 4.0], [8.0, 5.0], [5.0, 9.0]]))
        .wall([[12.0, 4.0], [12.0, 12.0]])
        .door(gate)
        .jump(ladder);
    let mut map = NavMap::bake(&level).unwrap();
    let gone = map.add_obstacle(Circle::new([18.0, 6.0], 1.0)).unwrap();
    map.remove_obstacle(gone).unwrap();
    let shed = map.add_obstacle(Shape::rectangle([16.0, -1.0], [19.0, 7.0])).unwrap();
    map.prepare(0.5).unwrap();
    map.prepare(Agent::new(1.0).with_keys(0b10)).unwrap();
    map.refresh();
    (map, shed)
}

fn assert_same_answers(loaded: &NavMap, fresh: &NavMap) {
    loaded.check().unwrap();
    assert!((loaded.floor_area() - fresh.floor_area()).abs() < 1e-6);
    let mut found = 0;
    for agent in [0.0, 0.5, 1.0].map(Agent::new).into_iter().flat_map(|it| [it, it.with_keys(0b10)])
    {
        for (from, to) in [([2.0, 2.0], [22.0, 2.0]), ([2.0, 10.0], [10.0, 2.0])] {
            let [old, new] =
                [loaded, fresh].map(|map| map.path(from, to, agent).map(|path| path.length()));
            match (old, new) {
                (Ok(old), Ok(new)) if (old - new).abs() < 1e-6 => found += 1,
                _ => assert_eq!(old, new, "{agent:?} from {from:?}"),
            }
        }
    }
    assert!(found >= 11);
}

#[test]
fn version_2_opens_whole() {
    let (mut fresh, shed) = yard();
    let seen = fresh.revision();
    fresh.dig(Shape::rectangle([24.0, 2.0], [90.0, 4.0])).unwrap();
    let mut loaded = NavMap::from_bytes(include_bytes!("../fixtures/version-2.navc")).unwrap();
    assert_eq!((loaded.doors(), loaded.jumps()), (fresh.doors(), fresh.jumps()));
    assert!(loaded.obstacles().eq(fresh.obstacles()) && loaded.y_up());
    let changes = Vec::from_iter(loaded.changes_since(seen).unwrap());
    assert!(changes.iter().any(|change| change.opens && change.bounds.max.x >= 90.0));
    assert!(
        changes.iter().all(|&change| fresh.changes_since(seen).unwrap().any(|it| it == change))
    );
    assert_eq!(loaded.prepared_radii().collect::<Vec<_>>(), [0.5, 1.0]);
    assert_same_answers(&loaded, &fresh);
    for map in [&mut loaded, &mut fresh] {
        map.remove_obstacle(shed).unwrap();
    }
    assert_same_answers(&loaded, &fresh);
}

#[test]
fn version_1_opens_whole() {
    let (mut fresh, shed) = yard();
    let mut loaded = NavMap::from_bytes(VERSION_1).unwrap();
    assert_eq!(loaded.doors(), fresh.doors());
    assert_eq!(loaded.jumps(), fresh.jumps());
    let old_shed = ObstacleId::from_bits(1 << 32);
    assert!(loaded.obstacles().eq(fresh.obstacles().map(|(_, obstacle)| (old_shed, obstacle))));
    assert!(loaded.is_fresh());
    assert_eq!(loaded.prepared_radii().collect::<Vec<_>>(), [0.5, 1.0]);
    assert_same_answers(&loaded, &fresh);

    // The wall that the shed hid comes back.
    for (map, shed) in [(&mut loaded, old_shed), (&mut fresh, shed)] {
        map.remove_obstacle(shed).unwrap();
        map.set_door_open(0, true).unwrap();
    }
    assert_same_answers(&loaded, &fresh);
}

/// Version 1 could save a merge tree for links that it had renumbered, and then refuse the file.
#[test]
fn version_1_with_stale_caches_opens_whole() {
    let map = NavMap::from_bytes(include_bytes!("../fixtures/stale-caches.navc")).unwrap();
    assert_eq!((map.floor_area(), map.obstacles().count()), (396.0, 1));
    assert!((map.path([1.0, 1.0], [18.0, 18.0], 0.5).unwrap().length() - 24.405439).abs() < 1e-6);
}
