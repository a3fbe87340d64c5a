//! Records moving bodies, as a trace and as a picture.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use navcircle::Point;
use navcircle_draw::{Color, Picture};
use navcircle_formats::AtomicFile;

use crate::values::{self, PictureFile};
use crate::{destination, framing};

/// The most rows in a trace: about a gigabyte.
const MAX_TRACE_ROWS: f64 = 20e6;

/// The most frames in a moving picture.
pub const MAX_FRAMES: f64 = 1000.0;

/// The most joints in all frames of a moving picture together: about ten megabytes.
const MAX_ANIMATED_JOINTS: f64 = 1e6;

/// A viewer blends from frame to frame, so more would only make the file larger.
const FRAMES_A_SECOND: f64 = 30.0;

/// What to record.
#[derive(clap::Args)]
pub struct Filming {
    /// Draw the end of the walk: .svg or .png
    #[arg(long, value_name = "PICTURE", value_parser = values::picture)]
    pub draw: Option<PictureFile>,

    /// Make the picture a moving SVG of the whole walk
    #[arg(long, requires = "draw")]
    animate: bool,

    /// Save every joint at every step, as time,agent,joint,x,y
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,

    /// The time from one step to the next [default: 1/60]
    #[arg(long, value_name = "SECONDS", value_parser = values::positive)]
    #[arg(default_value_t = 1.0 / 60.0, hide_default_value = true)]
    pub step: f64,
}

/// A recording that is under way. If it is dropped, no file is written.
pub struct Film<'a> {
    filming: &'a Filming,
    trace: Option<(AtomicFile, &'a Path)>,
    /// For each agent, the poses that the picture will show.
    poses: Vec<Vec<Vec<Point>>>,
    frame_time: f64,
    /// When the newest pose was seen, and whether it stays or gives way to the next.
    newest: (f64, bool),
    next_frame: f64,
}

impl Filming {
    pub fn check<'a>(&'a self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Vec<PathBuf>> {
        let is_png = self.draw.as_ref().is_some_and(|file| file.is_png);
        ensure!(!(self.animate && is_png), "--animate: a PNG cannot move: draw to an .svg file");
        let outputs = [self.draw.as_ref().map(|file| &*file.path), self.trace.as_deref()];
        destination::check(outputs.into_iter().flatten(), inputs)
    }

    /// Begins to record so many joints in all, every `step`, for at most so many seconds.
    pub fn start(&self, joints: usize, step: f64, seconds: f64) -> Result<Film<'_>> {
        let trace = self.trace.as_deref().map(|path| -> Result<_> {
            let rows = ((seconds / step).ceil() + 1.0) * joints as f64;
            ensure!(
                rows <= MAX_TRACE_ROWS,
                "--trace: {rows:.1e} rows are past the limit of {MAX_TRACE_ROWS:e}: \
                 record a shorter time, or take a longer --step"
            );
            let mut file = AtomicFile::create(path)?;
            writeln!(file, "time,agent,joint,x,y")?;
            Ok((file, path))
        });
        let frames = MAX_FRAMES.min(MAX_ANIMATED_JOINTS / joints as f64);
        let least_time = (seconds / frames).max(1.0 / FRAMES_A_SECOND);
        Ok(Film {
            filming: self,
            trace: trace.transpose()?,
            poses: Vec::new(),
            frame_time: (least_time / step).round().max(1.0) * step,
            newest: (0.0, true),
            next_frame: -step / 2.0,
        })
    }
}

impl Film<'_> {
    /// Records the joints of each agent, head first.
    pub fn record<'p>(
        &mut self,
        time: f64,
        agents: impl Iterator<Item = &'p [Point]>,
    ) -> Result<()> {
        for (agent, joints) in agents.enumerate() {
            if let Some((file, path)) = &mut self.trace {
                for (joint, Point { x, y }) in joints.iter().enumerate() {
                    writeln!(file, "{time},{agent},{joint},{x},{y}")
                        .with_context(|| path.display().to_string())?;
                }
            }
            if self.filming.draw.is_some() {
                self.poses.resize_with(self.poses.len().max(agent + 1), Vec::new);
                match self.poses[agent].last_mut() {
                    Some(newest) if !self.newest.1 => newest.copy_from_slice(joints),
                    _ => self.poses[agent].push(joints.to_vec()),
                }
            }
        }
        let is_frame = self.filming.animate && time >= self.next_frame;
        if is_frame {
            self.next_frame += self.frame_time;
        }
        self.newest = (time, is_frame);
        Ok(())
    }

    /// Writes the files. The agents are drawn over `background`, each with its radius and color.
    pub fn finish(
        self,
        background: impl FnOnce() -> Picture,
        looks: impl IntoIterator<Item = (f64, Color)>,
    ) -> Result<()> {
        if let Some(file) = &self.filming.draw {
            let mut picture = background();
            for (poses, (radius, color)) in self.poses.iter().zip(looks) {
                picture.moving_body(poses, radius, color, self.newest.0);
            }
            framing::save(&picture, file)?;
        }
        Ok(self.trace.map_or(Ok(()), |(file, _)| destination::uninterrupted(|| file.commit()))?)
    }
}
