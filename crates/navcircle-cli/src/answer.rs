//! What `path` and `walk` print.

use std::fmt::{self, Display};

use anyhow::{Result, bail};
use navcircle::{NavMap, NoPath, Path, Piece};
use serde::Serialize;

use crate::console::{counted, place, rounded};

/// A path, or why there is none.
#[derive(Serialize)]
pub struct Answer {
    status: &'static str,
    /// Which of several it leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<usize>,
    #[serde(flatten)]
    way: Option<Way>,
    #[serde(skip)]
    refusal: Option<NoPath>,
}

#[derive(Serialize)]
struct Way {
    length: f64,
    cost: f64,
    end: [f64; 2],
    pieces: Vec<GearedPart>,
    #[serde(skip)]
    is_partial: bool,
}

#[derive(Serialize)]
struct GearedPart {
    #[serde(flatten)]
    part: Part,
    #[serde(skip_serializing_if = "Option::is_none")]
    storey: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reverse: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Part {
    Line { from: [f64; 2], to: [f64; 2] },
    Arc { from: [f64; 2], to: [f64; 2], center: [f64; 2], radius: f64, sweep: f64 },
    Jump { from: [f64; 2], to: [f64; 2], cost: f64, tag: u64 },
}

impl Answer {
    /// Fails if the question itself was at fault.
    pub fn new(found: Result<&Path, &NoPath>, map: &NavMap) -> Result<Self> {
        let status = match found {
            Ok(path) if path.is_partial() => "partial",
            Ok(_) => "found",
            Err(fault) if fault.status().is_error() => bail!(*fault),
            Err(reason) => reason.status().name(),
        };
        let way = found.ok().map(|path| Way {
            length: path.length(),
            cost: path.cost(),
            end: path.end().into(),
            pieces: (path.pieces().iter().enumerate())
                .map(|(index, piece)| GearedPart {
                    part: piece.into(),
                    storey: (map.storeys().len() > 1)
                        .then(|| map.storeys()[path.storey_of(index)].clone()),
                    reverse: path.is_reversed(index),
                })
                .collect(),
            is_partial: path.is_partial(),
        });
        Ok(Self { status, goal: None, way, refusal: found.err().copied() })
    }
}

impl From<&Piece> for Part {
    fn from(piece: &Piece) -> Self {
        let (from, to) = (piece.from().into(), piece.to().into());
        match *piece {
            Piece::Arc { center, radius, sweep, .. } => {
                Self::Arc { from, to, center: center.into(), radius, sweep }
            }
            Piece::Jump { cost, tag, .. } => Self::Jump { from, to, cost, tag },
            _ => Self::Line { from, to },
        }
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.status.replace('_', " "))?;
        if let Some(Way { length, cost, end, pieces, is_partial }) = &self.way {
            self.goal.iter().try_for_each(|goal| write!(f, "goal {goal}, "))?;
            write!(f, "length {} in {}", rounded(*length), counted(pieces.len(), "piece"))?;
            if rounded(*cost) != rounded(*length) {
                write!(f, ", cost {}", rounded(*cost))?;
            }
            let reversed = pieces.iter().filter(|piece| piece.reverse).count();
            if reversed > 0 {
                write!(f, ", {reversed} in reverse")?;
            }
            let mut storeys: Vec<&str> =
                pieces.iter().filter_map(|it| it.storey.as_deref()).collect();
            storeys.dedup();
            if !storeys.is_empty() {
                write!(f, ", on {}", storeys.join(", then "))?;
            }
            if *is_partial {
                write!(f, ", as far as {}", place(*end))?;
            }
        }
        self.refusal.map_or(Ok(()), |refusal| refusal.fmt(f))
    }
}
