//! The rules, played by a script.

use navcircle::{Circle, CircleLink, CircleMap, Point};
use speed_snek::rules::{COUNTDOWN, FIRST_LINKS, GRACE, HALF_WIDTH, minimum_speed};
use speed_snek::{Ending, Game, Phase};

const START: f64 = COUNTDOWN + 0.01;

/// One circle, which becomes an arena of radius 50 round (50, 50).
fn round(radius: f64) -> CircleMap {
    CircleMap::new([Circle::new([7.0, -3.0], radius)], [[0, 0]; 0]).unwrap()
}

/// Two rooms side by side, joined by a detour.
fn horseshoe() -> CircleMap {
    let circles = [([20.0, 20.0], 20.0), ([50.0, 80.0], 10.0), ([81.0, 20.0], 19.0)];
    let links = [[0, 1], [1, 2]].map(CircleLink::from);
    CircleMap::new(circles.map(|(center, radius)| Circle::new(center, radius)), links).unwrap()
}

fn started(drawing: &CircleMap, rivals: usize, seed: u32) -> Game {
    let mut game = Game::new(drawing, rivals, seed).unwrap().unwrap();
    game.point(0.0, game.ring().center).unwrap();
    game.advance(START).unwrap();
    assert_eq!(game.phase(), Phase::Playing);
    game
}

fn head(game: &Game) -> Point {
    game.snake().joints()[0]
}

fn heading(game: &Game) -> Point {
    (head(game) - game.snake().joints()[1]).unit()
}

/// Goes round a circle of radius 9 for ten seconds, with `rate` pointer events a second.
fn circle(game: &mut Game, speed: f64, rate: u32, frame_rate: u32) {
    let spoke = heading(game).perp() * 9.0;
    let center = head(game) - spoke;
    let mut frames = (0..).map(|frame| f64::from(frame) / f64::from(frame_rate)).peekable();
    for time in (0..10 * rate).map(|event| f64::from(event) / f64::from(rate)) {
        while let Some(frame) = frames.next_if(|&frame| frame < time) {
            game.advance(START + frame).unwrap();
        }
        game.point(START + time, center + spoke.rotated(-speed * time / 9.0)).unwrap();
    }
}

#[test]
fn leaving_the_ring_starts_the_countdown_over() {
    let mut game = Game::new(&round(1.0), 0, 1).unwrap().unwrap();
    let center = game.ring().center;
    game.point(0.0, center).unwrap();
    game.point(2.0, center + Point::new(20.0, 0.0)).unwrap();
    game.advance(60.0).unwrap();
    assert_eq!(game.phase(), Phase::Waiting);
    game.point(60.0, center).unwrap();
    game.advance(62.9).unwrap();
    assert_eq!(game.phase(), Phase::Countdown);
}

#[test]
fn a_flick_through_the_pellet_adds_a_point_and_a_link() {
    for seed in 0..20 {
        let mut game = started(&round(1.0), 0, seed);
        let pellet = game.pellet();
        game.point(START, pellet + (pellet - head(&game)) * 50.0).unwrap();
        assert!(game.score() >= 1 && game.pellet() != pellet);
        assert_eq!(game.snake().links().len(), FIRST_LINKS + game.score() as usize);
    }
    assert!(minimum_speed(1) > minimum_speed(0));
}

#[test]
fn a_flick_into_the_next_room_stops_at_the_wall() {
    let beyond = Point::new(81.0, 20.0);
    let faces_it = |game: &Game| heading(game).x > 0.0;
    let mut game = (0..).map(|seed| started(&horseshoe(), 0, seed)).find(faces_it).unwrap();
    assert!(game.map().clearance(beyond) > 10.0);
    game.point(START, beyond).unwrap();
    assert_eq!(game.phase(), Phase::Over(Ending::HitWall));
    assert!(head(&game).x < 50.0);
    assert!((game.map().clearance(head(&game)) - HALF_WIDTH).abs() < 1e-3);
}

#[test]
fn a_flick_across_the_body_stops_on_it() {
    let mut game = started(&round(1.0), 0, 1);
    let (start, ahead) = (head(&game), heading(&game));
    let at = |along: f64, aside: f64| start + ahead * along + ahead.perp() * aside;
    for corner in [at(0.0, 3.0), at(-4.0, 3.0)] {
        game.point(START, corner).unwrap();
        assert_eq!(game.phase(), Phase::Playing);
    }
    game.point(START, at(-4.0, -30.0)).unwrap();
    assert_eq!(game.phase(), Phase::Over(Ending::HitItself));
    assert!(head(&game).distance(at(-4.0, 0.0)) < 3.0);
}

#[test]
fn standing_or_trembling_is_too_slow() {
    for tremble in [0.0, 1.0] {
        let mut game = started(&round(1.0), 0, 1);
        let (spot, aside) = (head(&game), heading(&game).perp() * tremble);
        for event in 0..400 {
            let time = f64::from(event) / 200.0;
            game.point(START + time, spot + aside * f64::from(event % 2)).unwrap();
            assert!(time > GRACE - 0.05 || game.phase() == Phase::Playing);
        }
        assert_eq!(game.phase(), Phase::Over(Ending::TooSlow));
    }
}

#[test]
fn the_same_speed_is_needed_at_any_event_rate_and_size() {
    for (rate, size) in [(30, 1.0), (60, 1e-3), (1000, 1e4)] {
        for (share, phase) in [(0.85, Phase::Over(Ending::TooSlow)), (1.15, Phase::Playing)] {
            let mut game = started(&round(size), 0, 1);
            circle(&mut game, share * minimum_speed(0), rate, 60);
            assert_eq!((game.phase(), game.score()), (phase, 0), "{rate} events a second");
        }
    }
}

#[test]
fn the_frame_rate_changes_nothing() {
    let play = |frame_rate| {
        let mut game = started(&round(1.0), 2, 5);
        circle(&mut game, 30.0, 125, frame_rate);
        let rivals: Vec<_> = game.rivals().cloned().collect();
        (game.phase(), game.speed(), game.pellet(), game.snake().clone(), rivals)
    };
    assert_eq!(play(7), play(240));
}

#[test]
fn rivals_eat_pellets_and_keep_off_the_walls() {
    for seed in 0..5 {
        let mut game = started(&horseshoe(), 3, seed);
        circle(&mut game, 25.0, 60, 60);
        assert!(game.rivals().any(|rival| rival.links().len() > FIRST_LINKS), "seed {seed}");
        let mut joints = game.rivals().flat_map(|rival| rival.joints());
        assert!(joints.all(|&joint| game.map().clearance(joint) >= HALF_WIDTH), "seed {seed}");
    }
}

#[test]
fn a_map_without_room_for_a_snake_is_refused() {
    let circles = [Circle::new([0.0, 0.0], 1.0), Circle::new([100.0, 0.0], 1.0)];
    assert!(Game::new(&CircleMap::new(circles, [[0, 1]]).unwrap(), 0, 1).unwrap().is_none());
}

#[test]
fn every_drawing_with_a_circle_of_7_percent_is_played_within_its_walls() {
    for (radius, seed) in [3.5, 3.6, 4.0, 5.0].into_iter().flat_map(|r| (0..4).map(move |s| (r, s)))
    {
        let circles = [Circle::new([radius, 0.0], radius), Circle::new([99.0, 0.0], 1.0)];
        let drawing = CircleMap::new(circles, vec![[0, 1]; seed as usize % 2]).unwrap();
        let mut game = started(&drawing, 3, seed);
        assert!(game.snake().hits_itself().is_none());
        for tick in 0..140 {
            game.advance(START + f64::from(tick) / 100.0).unwrap();
            for link in game.rivals().chain([game.snake()]).flat_map(|snake| snake.links()) {
                let wall = game.map().sweep(link.front, link.back, HALF_WIDTH);
                assert!(wall.is_none(), "radius {radius}, seed {seed}");
            }
        }
    }
}

#[test]
fn a_paused_game_goes_on_where_it_was() {
    let mut game = started(&round(1.0), 1, 1);
    game.point(START, game.pellet()).unwrap();
    let (score, snake) = (game.score(), game.snake().clone());
    game.pause();
    game.point(50.0, Point::new(500.0, 500.0)).unwrap();
    assert_eq!(game.phase(), Phase::Waiting);
    let (finger, step) = (head(&game) - heading(&game) * 3.0, heading(&game) * 0.1);
    game.point(60.0, finger).unwrap();
    game.advance(60.0 + START).unwrap();
    assert_eq!((game.phase(), game.score(), game.snake()), (Phase::Playing, score, &snake));
    game.point(60.0 + START, finger + step).unwrap();
    assert!(head(&game).distance(snake.joints()[0] + step) < 1e-9);
}
