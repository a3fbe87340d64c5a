//! Bringing a changed map back to full speed.

use std::sync::Arc;

use super::layer::{Built, Overview, overview};
use super::network::Network;
use super::prepare::Made;
use super::{Agent, NavMap};
use crate::Jump;
use crate::axis::Axis;
use crate::frame::Frame;
use crate::pace::{Pace, in_one_go};
use crate::prepared::{Atlas, Prepared};
use crate::terrain::Chart;

/// The work of [`NavMap::refresh`], to be [run](Self::run) on any thread.
#[derive(Debug)]
pub struct Refresh {
    begun: Begun,
    /// The map's own, unless its caches for any radius are fresh.
    axis: Option<Axis>,
    radii: Vec<Task>,
    charts: Vec<(Agent, Arc<Chart>)>,
}

/// What [`NavMap::finish_refresh`] takes.
#[derive(Debug)]
pub struct Refreshed {
    begun: Begun,
    overview: Option<Built<Overview>>,
    radii: Vec<Done>,
    charts: Vec<(Agent, Arc<Chart>)>,
}

/// How the map stood when a refresh began.
#[derive(Clone, Debug)]
struct Begun {
    revision: u64,
    frame: Frame,
    has_changed: bool,
    jumps: Vec<Jump>,
}

#[derive(Debug)]
struct Task {
    agent: Agent,
    radius: f64,
    /// As the agent sees it.
    axis: Axis,
    is_keyed: bool,
}

#[derive(Debug)]
struct Done {
    task: Task,
    has_tangents: bool,
    prepared: Built<Prepared>,
    atlas: Option<Arc<Atlas>>,
    network: Option<Arc<Network>>,
}

impl Refresh {
    /// Does the work, on all cores.
    pub fn run(self) -> Refreshed {
        in_one_go(self.at(Pace::default()))
    }

    pub(super) async fn at(self, pace: Pace) -> Refreshed {
        for (_, chart) in &self.charts {
            chart.prepare(&pace).await;
        }
        let mut refreshed =
            Refreshed { begun: self.begun, overview: None, radii: Vec::new(), charts: self.charts };
        if let Some(axis) = &self.axis {
            refreshed.overview = Some(Built::on(axis, overview(axis, &pace).await));
        }
        for task in self.radii {
            let (mut prepared, atlas) = Prepared::make(&task.axis, task.radius, &pace).await;
            // Beside an atlas, the tangents serve only after a change, and most maps see none.
            if atlas.is_some() && !refreshed.begun.has_changed {
                prepared = prepared.fork();
            }
            let (has_tangents, prepared) =
                (prepared.has_tangents(), Built::on(&task.axis, prepared));
            let (atlas, Begun { frame, jumps, .. }) = (atlas.map(Arc::new), &refreshed.begun);
            let network =
                Network::prepare(atlas.as_ref(), *frame, jumps, task.agent.radius, &pace).await;
            refreshed.radii.push(Done { task, has_tangents, prepared, atlas, network });
        }
        refreshed
    }
}

impl NavMap {
    /// Builds again what changes have outdated, the prepared radii above all. That changes no
    /// answer, only its speed. A [`Refresher`](super::Refresher) does it without holding up a game.
    pub fn refresh(&mut self) {
        self.finish_refresh(self.start_refresh().run());
    }

    /// Notes what there is to refresh, so that it can be done elsewhere while the game goes on.
    ///
    /// ```
    /// # use navcircle::{Level, NavMap, Shape};
    /// # let mut map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [9.0, 9.0])))?;
    /// map.add_obstacle(Shape::rectangle([4.0, 4.0], [5.0, 5.0]))?;
    /// let job = map.start_refresh();
    /// let thread = std::thread::spawn(move || job.run());
    /// assert!(map.path([1.0, 1.0], [8.0, 8.0], 0.5).is_ok());
    /// assert!(map.finish_refresh(thread.join().unwrap()));
    /// # Ok::<(), navcircle::Error>(())
    /// ```
    pub fn start_refresh(&self) -> Refresh {
        let (revision, frame) = (self.revision(), self.frame);
        let outdated = self.prepared.iter().filter(|entry| !entry.is_fresh_at(revision));
        let weighs =
            |agent: Agent| Some((agent, self.chart_for(agent).filter(|it| !it.is_uniform())?));
        let charts = outdated.clone().filter_map(|entry| weighs(entry.agent)).collect();
        let radii = outdated.filter(|entry| weighs(entry.agent).is_none()).map(|entry| Task {
            agent: entry.agent,
            radius: entry.radius_on(frame),
            axis: self.layer_for(entry.agent).axis.clone(),
            is_keyed: self.fork_key(entry.agent.into()) != (0, 0),
        });
        Refresh {
            begun: Begun {
                revision,
                frame,
                has_changed: !self.history.is_empty(),
                jumps: self.jumps.clone(),
            },
            axis: (!self.layer.is_fresh()).then(|| self.layer.axis.clone()),
            radii: radii.collect(),
            charts,
        }
    }

    /// Takes over a finished refresh. Returns false if the map has changed since that began. It
    /// still helps then, unless [`changes_since`](Self::changes_since) no longer knows its revision:
    /// only queries near those later changes stay slower.
    pub fn finish_refresh(
        &mut self,
        Refreshed { begun, overview, radii, charts }: Refreshed,
    ) -> bool {
        let (revision, frame) = (begun.revision, self.frame);
        let Some(changes) = self.history.walls_since(revision).filter(|_| begun.frame == frame)
        else {
            return false;
        };
        let areas: Vec<_> = changes.map(|change| frame.bounds_to_grid(change.bounds)).collect();
        if let Some(overview) = overview {
            self.layer_mut().take_overview(overview);
        }
        let has_same_jumps = begun.jumps == self.jumps;
        let age = |revision| self.history.since(revision).map_or(usize::MAX, |since| since.len());
        for Done { task, has_tangents, prepared, atlas, network } in radii {
            let entry = self.prepared.iter_mut().find(|entry| entry.agent == task.agent);
            let is_newer = |made: &Made| age(revision) < age(made.revision);
            let Some(entry) = entry.filter(|it| it.made.as_ref().is_none_or(is_newer)) else {
                continue;
            };
            let is_unaffected = areas.is_empty() && has_same_jumps && task.agent.costs.is_none();
            let revision = if is_unaffected { self.history.revision() } else { revision };
            let network = network.filter(|_| has_same_jumps);
            entry.made = Some(Made { revision, atlas, network, chart: None });
            let layer = Arc::make_mut(&mut self.layer);
            if task.is_keyed {
                layer.keep_prepared(task.radius, has_tangents);
                self.keyed = Default::default();
            } else {
                layer.take_prepared(prepared, &areas);
            }
        }
        for (agent, chart) in charts.into_iter().filter(|_| revision == self.history.revision()) {
            let entry = self.prepared.iter_mut().find(|entry| entry.agent == agent);
            entry.into_iter().for_each(|entry| {
                entry.made = Some(Made::of_chart(revision, Arc::clone(&chart)));
            });
        }
        revision == self.revision()
    }
}
