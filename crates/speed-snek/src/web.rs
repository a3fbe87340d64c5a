//! The game as the page sees it. Points go both ways as x, y, x, y...

use navcircle::{Circle, CircleMap, Point};
use wasm_bindgen::prelude::*;

use crate::{Ending, Game, Phase, rules};

/// One game of Speed Snek.
#[wasm_bindgen]
pub struct Snek(Game);

/// All that a frame shows.
#[wasm_bindgen(getter_with_clone)]
pub struct Frame {
    pub phase: String,
    pub countdown: f64,
    pub score: u32,
    pub speed: f64,
    #[wasm_bindgen(js_name = minimumSpeed)]
    pub minimum_speed: f64,
    pub danger: f64,
    pub snake: Vec<f64>,
    #[wasm_bindgen(js_name = halfWidth)]
    pub half_width: f64,
    /// Its x, y and radius.
    pub pellet: Vec<f64>,
    /// Its x, y and radius.
    pub ring: Vec<f64>,
}

#[wasm_bindgen]
impl Snek {
    /// Takes the x, y and radius of each circle, and the two indices of each link.
    #[wasm_bindgen(constructor)]
    pub fn new(
        circles: &[f64],
        links: &[usize],
        rivals: usize,
        seed: u32,
    ) -> Result<Self, JsError> {
        let circles = circles.as_chunks().0.iter().map(|&[x, y, r]| Circle::new([x, y], r));
        let drawing = CircleMap::new(circles, links.as_chunks::<2>().0.iter().copied())?;
        let too_narrow = || JsError::new("its largest circle is less than 7% of its size across");
        Game::new(&drawing, rivals, seed)?.map(Self).ok_or_else(too_narrow)
    }

    /// The pointer was here at this time.
    pub fn point(&mut self, seconds: f64, x: f64, y: f64) -> Result<(), JsError> {
        Ok(self.0.point(seconds, Point::new(x, y))?)
    }

    /// Whether no pointer has taken hold of the snake.
    #[wasm_bindgen(getter = isWaiting)]
    pub fn is_waiting(&self) -> bool {
        self.0.phase() == Phase::Waiting
    }

    /// Stops the game until a pointer has waited out another countdown.
    pub fn pause(&mut self) {
        self.0.pause();
    }

    /// Lets time pass, and tells how things then stand.
    pub fn advance(&mut self, seconds: f64) -> Result<Frame, JsError> {
        self.0.advance(seconds)?;
        let game = &self.0;
        Ok(Frame {
            phase: phase_name(game.phase()).into(),
            countdown: game.countdown(),
            score: game.score(),
            speed: game.speed(),
            minimum_speed: rules::minimum_speed(game.score()),
            danger: game.danger(),
            snake: flat(game.snake().joints()),
            half_width: rules::HALF_WIDTH,
            pellet: vec![game.pellet().x, game.pellet().y, rules::PELLET_RADIUS],
            ring: vec![game.ring().center.x, game.ring().center.y, game.ring().radius],
        })
    }

    /// The joints of each rival.
    #[wasm_bindgen(unchecked_return_type = "Float64Array[]")]
    pub fn rivals(&self) -> Vec<JsValue> {
        self.0.rivals().map(|rival| flat(rival.joints()).into()).collect()
    }

    /// The arena's walls, as rings to fill even-odd.
    #[wasm_bindgen(unchecked_return_type = "Float64Array[]")]
    pub fn outline(&self) -> Vec<JsValue> {
        self.0.map().outline().iter().map(|ring| flat(ring).into()).collect()
    }

    /// The arena's least x and y, then its greatest.
    pub fn bounds(&self) -> Vec<f64> {
        let bounds = self.0.map().bounds();
        flat(&[bounds.min, bounds.max])
    }
}

fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Waiting => "waiting",
        Phase::Countdown => "countdown",
        Phase::Playing => "playing",
        Phase::Over(Ending::TooSlow) => "too-slow",
        Phase::Over(Ending::HitItself) => "hit-itself",
        Phase::Over(Ending::HitWall) => "hit-wall",
    }
}

fn flat(points: &[Point]) -> Vec<f64> {
    points.iter().flat_map(|point| [point.x, point.y]).collect()
}
