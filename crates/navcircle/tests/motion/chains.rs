use std::f64::consts::PI;

use fastrand::Rng;
use navcircle::{Chain, Circle, Point};

use crate::plane::*;

/// Lays the links by bisection, on a whole trail that is long enough.
fn reference_joints(trail: &[Point], lengths: &[f64]) -> Vec<Point> {
    let mut rest = trail.to_vec();
    let mut joints = vec![rest.pop().unwrap()];
    for &length in lengths {
        let start = joints[joints.len() - 1];
        let mut inside = start;
        while rest.last().unwrap().distance(start) <= length {
            inside = rest.pop().unwrap();
        }
        let mut outside = *rest.last().unwrap();
        for _ in 0..80 {
            let middle = inside.lerp(outside, 0.5);
            if middle.distance(start) <= length { inside = middle } else { outside = middle }
        }
        joints.push(inside);
    }
    joints
}

fn assert_near(joints: &[Point], expected: &[Point], tolerance: f64) {
    assert_eq!(joints.len(), expected.len());
    for (joint, expected) in joints.iter().zip(expected) {
        assert!(joint.distance(*expected) <= tolerance, "{joint} is not {expected}");
    }
}

fn assert_links_keep_their_lengths(chain: &Chain) {
    for (link, length) in chain.links().zip(chain.link_lengths()) {
        assert!((link.front.distance(link.back) - length).abs() < 1e-9);
    }
}

fn random_lengths(rng: &mut Rng) -> Vec<f64> {
    (0..rng.usize(1..14)).map(|_| 0.3 + rng.f64() * 2.0).collect()
}

/// Starts far off, then has long strokes, crawls, pauses and sharp turns.
fn scribble(rng: &mut Rng, points: usize) -> Vec<Point> {
    let mut trail = vec![Point::new(-100.0, 0.0), Point::ZERO];
    for _ in 0..points {
        let stride = [0.0, 0.05, 0.5, 1.0, 9.0][rng.usize(..5)];
        trail.push(trail[trail.len() - 1] + random_direction(rng) * stride);
    }
    trail
}

#[test]
fn joints_match_bisection_on_the_whole_trail_at_every_step() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..40 {
        let (trail, lengths) = (scribble(&mut rng, 400), random_lengths(&mut rng));
        let mut chain = Chain::new([0.0, 0.0], [1.0, 0.0], lengths.clone(), 0.1).unwrap();
        for head in 2..trail.len() {
            chain.move_to(trail[head]).unwrap();
            assert_links_keep_their_lengths(&chain);
            assert_near(chain.joints(), &reference_joints(&trail[..=head], &lengths), 1e-7);
        }
        assert_near(Chain::along(trail, lengths, 0.1).unwrap().joints(), chain.joints(), 1e-7);
    }
}

#[test]
fn a_stroke_that_carries_several_joints_gives_the_root_where_it_leaves() {
    let trail = [[0.0, 0.0], [400.0, 0.0], [400.0, 0.0], [400.0, 30.0], [290.0, 30.0]];
    let expected = [[290.0, 30.0], [340.0, 30.0], [390.0, 30.0], [350.0, 0.0], [300.0, 0.0]];
    let chain = Chain::along(trail, [50.0; 4], 0.0).unwrap();
    assert_near(chain.joints(), &expected.map(Point::from), 1e-12);
}

#[test]
fn a_short_trail_goes_on_straight_behind() {
    let chain = Chain::along([[0.0, 0.0], [0.0, 0.0], [0.0, 1.0]], [2.0; 2], 0.0).unwrap();
    assert_eq!(chain.joints(), [[0.0, 1.0], [0.0, -1.0], [0.0, -3.0]].map(Point::from));
    let link = chain.links().next().unwrap();
    assert_eq!((link.center(), link.angle()), (Point::ZERO, PI / 2.0));
    assert_links_keep_their_lengths(&Chain::along([[3.0, 3.0]], [2.0; 2], 0.0).unwrap());
}

#[test]
fn thinning_a_crowded_trail_moves_no_joint() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..20 {
        let mut trail = vec![Point::new(-100.0, 0.0), Point::ZERO];
        for _ in 0..30_000 {
            trail.push(trail[trail.len() - 1] + random_direction(&mut rng) * 0.03);
        }
        let lengths = random_lengths(&mut rng);
        let chain = Chain::along(trail.clone(), lengths.clone(), 0.0).unwrap();
        assert!(chain.trail().len() < 1500);
        assert_near(chain.joints(), &reference_joints(&trail, &lengths), 1e-9);
    }
}

#[test]
fn a_crawling_head_keeps_its_body_on_the_curve_in_the_same_memory() {
    let on_circle = |step: u32| Point::from_angle(f64::from(step) * 1e-4) * 3.0;
    let mut chain = Chain::along((0..30_000).map(on_circle), [1.0; 6], 0.0).unwrap();
    chain.move_to(on_circle(30_000)).unwrap();
    let memory = chain.trail().as_ptr();
    for step in 30_001..130_000 {
        chain.move_to(on_circle(step)).unwrap();
        assert!(chain.trail().len() < 1000 && chain.trail().as_ptr() == memory);
        assert!(chain.joints().iter().all(|joint| (joint.length() - 3.0).abs() < 1e-3));
    }
}

#[test]
fn a_head_that_circles_on_one_spot_neither_fills_the_trail_nor_loses_the_body() {
    let mut chain = Chain::new([0.0, 0.0], [0.0, 1.0], [1.0; 5], 0.0).unwrap();
    for step in 0..50_000 {
        chain.move_to(Point::from_angle(f64::from(step) * 0.3) * 0.2).unwrap();
        assert!(chain.trail().len() < 1000);
        assert!(chain.joints()[1..].iter().all(|joint| joint.x.abs() < 1e-9 && joint.y < 0.0));
        assert_links_keep_their_lengths(&chain);
    }
}

#[test]
fn a_body_grows_into_where_it_has_been_and_shrinks_to_its_head() {
    let on_circle = |step: u32| Point::from_angle(f64::from(step) * 0.01) * 5.0;
    let mut chain = Chain::new(on_circle(0), [0.0, 1.0], [1.0; 2], 0.0).unwrap();
    for step in 1..3000 {
        chain.move_to(on_circle(step)).unwrap();
        if step > 200 && step % 100 == 0 {
            (0..3).for_each(|_| chain.grow(0.25).unwrap());
            assert!(chain.joints().iter().all(|joint| (joint.length() - 5.0).abs() < 1e-3));
            assert_links_keep_their_lengths(&chain);
        }
    }
    assert_eq!(std::iter::from_fn(|| chain.shrink()).sum::<f64>(), 2.0 + 27.0 * 0.75);
    assert_eq!(chain.joints(), [on_circle(2999)]);
    assert_eq!(chain.hits_circle(Circle::new(on_circle(2999), 0.1)), Some(0));
}

#[test]
fn hit_tests_find_the_first_pair_that_trying_all_finds() {
    let mut rng = Rng::with_seed(4);
    let mut hits = [0; 3];
    for _ in 0..300 {
        let [a, b] = [(); 2].map(|()| {
            let (trail, lengths) = (scribble(&mut rng, 12), random_lengths(&mut rng));
            Chain::along(trail, lengths, 0.01 + rng.f64() * 0.6).unwrap()
        });
        let line = |chain: &Chain, link: usize| [chain.joints()[link], chain.joints()[link + 1]];
        let touching = |a: &Chain, b: &Chain| -> Vec<[usize; 2]> {
            let reach = a.half_width() + b.half_width();
            let pairs =
                (0..a.links().len()).flat_map(|i| (0..b.links().len()).map(move |j| [i, j]));
            pairs
                .filter(|&[i, j]| distance_between_lines(line(a, i), line(b, j)) <= reach)
                .collect()
        };
        assert_eq!(a.hits_chain(&b), touching(&a, &b).first().copied());

        let are_apart = |&[i, j]: &[usize; 2]| {
            i < j && a.link_lengths()[i + 1..j].iter().sum::<f64>() > PI * a.half_width()
        };
        assert_eq!(a.hits_itself(), touching(&a, &a).into_iter().find(are_apart));

        let disc = Circle::new(b.joints()[0], rng.f64() * 4.0);
        let touches = |link: navcircle::ChainLink| {
            distance_to_line(disc.center, link.front, link.back) <= disc.radius + a.half_width()
        };
        assert_eq!(a.hits_circle(disc), a.links().position(touches));

        hits[0] += usize::from(a.hits_chain(&b).is_some());
        hits[1] += usize::from(a.hits_itself().is_some());
        hits[2] += usize::from(a.hits_circle(disc).is_some());
    }
    assert!(hits.iter().all(|count| (15..285).contains(count)), "{hits:?}");
}

#[test]
fn a_fat_straight_body_does_not_hit_itself() {
    assert_eq!(Chain::new([0.0, 0.0], [1.0, 0.0], [0.1; 99], 2.0).unwrap().hits_itself(), None);
}

#[test]
fn bad_bodies_and_moves_are_refused() {
    let body = |lengths: &[f64], width| Chain::new([0.0; 2], [1.0, 0.0], lengths.to_vec(), width);
    for length in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(body(&[1.0, length], 0.0).unwrap_err().to_string().contains("link 1"));
    }
    assert!(body(&[1.0], -0.1).is_err());
    assert!(Chain::along([[0.0; 2]], std::iter::repeat(1.0), 0.0).is_err());
    assert!(Chain::along([Point::ZERO; 0], [1.0], 0.0).is_err());

    let mut chain = body(&[1.0], 0.0).unwrap();
    assert!(chain.move_to([f64::NAN, 0.0]).is_err() && chain.grow(0.0).is_err());
    assert_eq!(Ok(chain), body(&[1.0], 0.0));
}

#[test]
fn it_reverses_without_moving_a_joint() {
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let lengths: Vec<f64> = (0..rng.usize(..8)).map(|_| 0.5 + 2.0 * rng.f64()).collect();
        let mut chain = Chain::new([0.0, 0.0], [1.0, 0.0], lengths, 0.2).unwrap();
        let (mut way, sharpest) = (Point::new(0.2, 0.0), [0.1, 3.0][seed as usize % 2]);
        for _ in 0..60 {
            way = way.rotated(sharpest * (2.0 * rng.f64() - 1.0));
            chain.move_to(chain.joints()[0] + way).unwrap();
        }
        let before = chain.joints().to_vec();
        chain.reverse();
        assert!(
            chain.joints().iter().rev().zip(&before).all(|(new, old)| new.distance(*old) < 1e-5)
        );
        if let (0.1, [tail, next, ..]) = (sharpest, chain.joints()) {
            chain.move_to(*tail + (*tail - *next).unit() * 0.01).unwrap();
            chain.reverse();
            assert!(chain.joints().iter().zip(&before).all(|(new, old)| new.distance(*old) < 0.02));
        }
    }
}
