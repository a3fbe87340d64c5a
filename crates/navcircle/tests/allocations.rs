//! Once warm, queries and chain updates allocate nothing. This has a test binary to itself because
//! it replaces the allocator.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use navcircle::{Chain, Crowd, Grid, MemberOptions, NavMap, Path, Point, Search};

thread_local! {
    /// For each thread, because tests run side by side.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counter;

#[global_allocator]
static COUNTER: Counter = Counter;

// SAFETY: every call goes on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

fn map_and_queries() -> (NavMap, Vec<[Point; 2]>) {
    let mut rng = fastrand::Rng::with_seed(1);
    let level = Grid::from_fn(30, 30, |_, _| rng.f64() > 0.2).unwrap().to_level();
    let mut cell = || Point::new(f64::from(rng.u8(..30)) + 0.5, f64::from(rng.u8(..30)) + 0.5);
    (NavMap::bake(&level).unwrap(), (0..200).map(|_| [cell(), cell()]).collect())
}

#[test]
fn a_warm_search_allocates_nothing() {
    let (mut map, queries) = map_and_queries();
    map.prepare(0.4).unwrap();
    let (mut search, mut path) = (Search::new(), Path::default());
    let mut ask = || {
        for radius in [0.0, 0.3, 0.4] {
            let found = queries
                .iter()
                .filter(|&&[from, to]| search.path(&map, from, to, radius, &mut path).is_ok());
            assert!(found.count() > 50);
        }
    };
    assert!(allocations(&mut ask) > 0);
    assert_eq!(allocations(ask), 0);
}

#[test]
fn questions_about_a_place_allocate_nothing_once_warm() {
    let (map, queries) = map_and_queries();
    let ask = || {
        for &[from, to] in &queries {
            black_box((
                map.clearance(from),
                map.nearest_point(from, 0.4),
                map.sweep(from, to, 0.4),
            ));
            black_box((map.connects(from, to, 0.4), map.widest(from, to)));
        }
    };
    ask();
    assert_eq!(allocations(ask), 0);
}

#[test]
fn a_warm_chain_allocates_nothing() {
    let mut chain = Chain::new(Point::ZERO, [1.0, 0.0], [1.0; 12], 0.2).unwrap();
    let mut slither = |steps: std::ops::Range<u32>| {
        for along in steps.map(|step| f64::from(step) * 0.1) {
            chain.move_to([along, Point::from_angle(along).y]).unwrap();
        }
    };
    slither(0..5_000);
    assert_eq!(allocations(|| slither(5_000..100_000)), 0);
}

#[test]
fn a_warm_crowd_allocates_nothing() {
    let level =
        Grid::from_fn(60, 60, |column, row| column % 10 > 1 || row % 10 > 1).unwrap().to_level();
    let (map, mut crowd) = (NavMap::bake(&level).unwrap(), Crowd::new());
    let mut snake = MemberOptions::new(0.2, 0.5);
    snake.links = vec![0.5; 6];
    crowd.add(&map, [8.0, 56.0], &snake, [55.0, 56.0]).unwrap();
    for index in 0..400 {
        let from =
            Point::new(f64::from(index % 20), f64::from(index / 20)) * 2.5 + Point::new(3.0, 3.0);
        crowd
            .add(&map, from, &MemberOptions::new(0.4, 1.5), Point::new(55.0, 55.0) - from)
            .unwrap();
    }
    let mut play = || (0..300).for_each(|_| crowd.step(&map, 1.0 / 60.0).unwrap());
    assert!(allocations(&mut play) > 0);
    assert_eq!(allocations(play), 0);
}
