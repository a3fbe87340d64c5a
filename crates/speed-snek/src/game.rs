//! One game, from the countdown to its end.

use navcircle::{Chain, Circle, CircleMap, Error, NavMap, Point};

use crate::arena::Arena;
use crate::rival::Rival;
use crate::rules::{self, COUNTDOWN, GRACE, HALF_WIDTH, LINK_LENGTH, PELLET_RADIUS, TICK};
use crate::speedometer::Speedometer;

/// A move is checked in steps no longer than this, so that a flick skips nothing.
const STEP: f64 = HALF_WIDTH / 4.0;

/// A new pellet or rival keeps this far from the snake's head, where there is room.
const HEAD_START: f64 = 25.0;

/// The radius of the ring in which a paused game is taken up.
const PAUSE_RING: f64 = 4.0;

/// How far a game has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The pointer is not in the starting ring.
    Waiting,
    /// The pointer is in the ring, and has to stay there.
    Countdown,
    /// The snake is loose.
    Playing,
    /// It has ended.
    Over(Ending),
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The snake stayed below the minimum speed.
    TooSlow,
    /// Its head ran into its body.
    HitItself,
    /// Its head ran into a wall.
    HitWall,
}

/// One game of Speed Snek. Times are seconds on any one clock.
pub struct Game {
    arena: Arena,
    snake: Chain,
    rivals: Vec<Rival>,
    /// From the pointer to the head, once the game has been paused.
    grip: Option<Point>,
    pellet: Point,
    speedometer: Speedometer,
    phase: Phase,
    score: u32,
    /// When the countdown began, and the ticks since.
    began: f64,
    ticks: u32,
    slow_for: f64,
}

impl Game {
    /// A game on the floor of a drawing. None if that is too narrow for a snake.
    pub fn new(drawing: &CircleMap, rivals: usize, seed: u32) -> Result<Option<Self>, Error> {
        let Some(mut arena) = Arena::new(drawing, seed)? else { return Ok(None) };
        let head = arena.ring.center;
        let rival = |_| {
            let den = arena.random_place(|place| place.distance(head) / HEAD_START);
            Rival::new(&arena, den)
        };
        let mut game = Self {
            rivals: (0..rivals.min(rules::MAX_RIVALS)).map(rival).collect::<Result<_, _>>()?,
            snake: arena.hatch(head, Point::ZERO)?,
            arena,
            grip: None,
            pellet: head,
            speedometer: Speedometer::new(head),
            phase: Phase::Waiting,
            score: 0,
            began: 0.0,
            ticks: 0,
            slow_for: 0.0,
        };
        game.serve_pellet();
        game.line_up(head)?;
        Ok(Some(game))
    }

    /// The pointer was at `to` at this time. Give every position, in order.
    pub fn point(&mut self, time: f64, to: Point) -> Result<(), Error> {
        self.advance(time)?;
        let Circle { center, radius } = self.ring();
        match self.phase {
            Phase::Playing => self.slither(to + self.grip.unwrap_or_default())?,
            Phase::Waiting | Phase::Countdown if to.distance(center) <= radius => {
                if self.phase == Phase::Waiting {
                    (self.phase, self.began, self.ticks) = (Phase::Countdown, time, 0);
                }
                self.line_up(to)?;
            }
            Phase::Waiting | Phase::Countdown => self.phase = Phase::Waiting,
            Phase::Over(_) => {}
        }
        Ok(())
    }

    /// Lets time pass up to `time`.
    pub fn advance(&mut self, time: f64) -> Result<(), Error> {
        while matches!(self.phase, Phase::Countdown | Phase::Playing)
            && self.began + f64::from(self.ticks + 1) * TICK <= time
        {
            self.ticks += 1;
            if self.countdown() == 0.0 {
                self.phase = Phase::Playing;
                self.keep_pace();
                self.move_rivals()?;
            }
        }
        Ok(())
    }

    /// Stops a game in play, with a ring round the head in which to take it up again.
    pub fn pause(&mut self) {
        if self.phase == Phase::Playing {
            (self.grip, self.slow_for) = (Some(Point::ZERO), 0.0);
        }
        if matches!(self.phase, Phase::Countdown | Phase::Playing) {
            self.phase = Phase::Waiting;
        }
    }

    /// How far the game has got.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The seconds of the countdown that are left.
    pub fn countdown(&self) -> f64 {
        (COUNTDOWN - f64::from(self.ticks) * TICK).max(0.0)
    }

    /// The pellets that the player has eaten.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The head's speed over the last half second.
    pub fn speed(&self) -> f64 {
        self.speedometer.speed()
    }

    /// How near the snake is to dying of slowness, from 0 to 1.
    pub fn danger(&self) -> f64 {
        (self.slow_for / GRACE).min(1.0)
    }

    /// The player's snake.
    pub fn snake(&self) -> &Chain {
        &self.snake
    }

    /// The other snakes. They steal pellets, but cannot be run into.
    pub fn rivals(&self) -> impl Iterator<Item = &Chain> {
        self.rivals.iter().map(|rival| &rival.chain)
    }

    /// Where the pellet lies.
    pub fn pellet(&self) -> Point {
        self.pellet
    }

    /// Where the pointer waits out the countdown.
    pub fn ring(&self) -> Circle {
        self.grip.map_or(self.arena.ring, |_| Circle::new(self.head(), PAUSE_RING))
    }

    /// The arena's floor.
    pub fn map(&self) -> &NavMap {
        &self.arena.map
    }

    fn head(&self) -> Point {
        self.snake.joints()[0]
    }

    /// Lays the snake out afresh, facing the pellet, so that it cannot start in a knot. After a
    /// pause it stays as it lies.
    fn line_up(&mut self, pointer: Point) -> Result<(), Error> {
        if self.grip.is_some() {
            self.grip = Some(self.head() - pointer);
        } else {
            self.snake = self.arena.hatch(pointer, self.pellet - self.arena.ring.center)?;
        }
        self.speedometer = Speedometer::new(self.head());
        Ok(())
    }

    fn slither(&mut self, to: Point) -> Result<(), Error> {
        let from = self.head();
        let wall = self.arena.map.sweep(from, to, HALF_WIDTH);
        let end = wall.map_or(to, |hit| hit.position);
        let steps = (from.distance(end) / STEP).ceil() as u32;
        for step in 1..=steps {
            self.snake.move_to(from.lerp(end, f64::from(step) / f64::from(steps)))?;
            self.speedometer.follow(self.head());
            if matches!(self.snake.hits_itself(), Some([0, _])) {
                self.phase = Phase::Over(Ending::HitItself);
                return Ok(());
            }
            if self.touches_pellet(self.head()) {
                self.score += 1;
                self.snake.grow(LINK_LENGTH)?;
                self.serve_pellet();
            }
        }
        if wall.is_some() {
            self.phase = Phase::Over(Ending::HitWall);
        }
        Ok(())
    }

    fn keep_pace(&mut self) {
        self.speedometer.tick(self.head());
        let is_slow = self.speed() < rules::minimum_speed(self.score);
        self.slow_for = (self.slow_for + if is_slow { TICK } else { -TICK }).max(0.0);
        if self.slow_for >= GRACE {
            self.phase = Phase::Over(Ending::TooSlow);
        }
    }

    fn move_rivals(&mut self) -> Result<(), Error> {
        for index in 0..self.rivals.len() {
            // Each has its own pace, or they would end up in one track.
            let speed = rules::minimum_speed(self.score) * (1.5 - 0.25 * index as f64);
            self.rivals[index].hunt(&self.arena.map, self.pellet, speed)?;
            if self.touches_pellet(self.rivals[index].head()) {
                self.rivals[index].chain.grow(LINK_LENGTH)?;
                self.serve_pellet();
            }
            self.rivals[index].moult(&self.arena.map);
        }
        Ok(())
    }

    fn touches_pellet(&self, head: Point) -> bool {
        head.distance(self.pellet) <= HALF_WIDTH + PELLET_RADIUS
    }

    /// Puts the pellet off the snake's body, and far from every head.
    fn serve_pellet(&mut self) {
        let heads: Vec<_> = self.rivals.iter().map(Rival::head).chain([self.head()]).collect();
        self.pellet = self.arena.random_place(|place| {
            let is_covered = self.snake.hits_circle(Circle::new(place, PELLET_RADIUS)).is_some();
            let nearest = heads.iter().map(|head| head.distance(place)).fold(f64::MAX, f64::min);
            if is_covered { 0.0 } else { nearest / HEAD_START }
        });
    }
}
