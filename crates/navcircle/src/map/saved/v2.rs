//! Version 2: tagged sections.

use std::sync::Arc;

use super::super::jumps::save_spans;
use super::super::layer::Built;
use super::super::network::Network;
use super::super::prepare::{Entry, Made};
use super::Essentials;
use super::storeys::Storeys;
use crate::axis::Axis;
use crate::frame::Frame;
use crate::limits::MAX_PREPARED;
use crate::pace::{Pace, in_one_go};
use crate::prepared::Prepared;
use crate::resolve::Ground;
use crate::saved::{Saved, Section, Sections, save_all, saved_fields};
use crate::{Agent, Costs, Error, Jump, NavMap, Point};

const GRID: Section = Section { tag: *b"GRID", what: "grid's measures" };
const HISTORY: Section = Section { tag: *b"HIST", what: "latest changes" };
const DOORS: Section = Section { tag: *b"DOOR", what: "doors" };
const JUMPS: Section = Section { tag: *b"JUMP", what: "jumps" };
const SPANS: Section = Section { tag: *b"SPAN", what: "wide jumps" };
const OBSTACLES: Section = Section { tag: *b"OBST", what: "obstacles" };
const HIDDEN: Section = Section { tag: *b"HIDN", what: "hidden walls" };
const AXIS: Section = Section { tag: *b"AXIS", what: "walls and links" };
const STOREYS: Section = Section { tag: *b"STRY", what: "storeys" };
const RADII: Section = Section { tag: *b"PREP", what: "prepared radii" };
const TERRAIN: Section = Section { tag: *b"TERR", what: "borders of terrain" };
const TERRAIN_ABOVE: Section = Section { tag: *b"TERS", what: "borders of terrain" };
const COSTS: Section = Section { tag: *b"COST", what: "prepared costs" };
const Y_UP: Section = Section { tag: *b"y_up", what: "directions" };
const FRESH: Section = Section { tag: *b"frsh", what: "caches" };
const CHARTS: Section = Section { tag: *b"chrt", what: "prepared costs" };
const HUBS: Section = Section { tag: *b"hubs", what: "prepared radii" };

const KNOWN: &[Section] = &[
    GRID,
    HISTORY,
    DOORS,
    JUMPS,
    SPANS,
    OBSTACLES,
    HIDDEN,
    AXIS,
    STOREYS,
    RADII,
    TERRAIN,
    TERRAIN_ABOVE,
    COSTS,
];

struct Radius {
    agent: Agent,
    has_tangents: bool,
}

saved_fields!(Radius { agent, has_tangents });

pub(super) fn write(map: &NavMap, bytes: &mut Vec<u8>) {
    GRID.write(bytes, |bytes| map.frame.save(bytes));
    HISTORY.write(bytes, |bytes| map.history.save(bytes));
    DOORS.write(bytes, |bytes| map.doors.save(bytes));
    JUMPS.write(bytes, |bytes| map.jumps.save(bytes));
    if map.jumps.iter().any(Jump::is_wide) {
        SPANS.write(bytes, |bytes| save_spans(&map.jumps, bytes));
    }
    OBSTACLES.write(bytes, |bytes| map.handles.save(bytes));
    HIDDEN.write(bytes, |bytes| save_all(map.layer.scene.hidden(0), bytes));
    AXIS.write(bytes, |bytes| map.layer.axis.save(bytes));
    if let Some(storeys) = Storeys::of(map) {
        STOREYS.write(bytes, |bytes| storeys.save(bytes));
    }
    let prepared = |entry: &Entry| map.layer.prepared(entry.agent.radius / map.frame.step);
    let radii = map.prepared.iter().map(|entry| Radius {
        agent: entry.agent,
        has_tangents: prepared(entry).is_some_and(Prepared::has_tangents),
    });
    RADII.write(bytes, |bytes| save_all(radii, bytes));
    if map.terrain.is_painted() {
        TERRAIN.write(bytes, |bytes| map.terrain.save(bytes));
    }
    if map.terrain.is_painted_above() {
        TERRAIN_ABOVE.write(bytes, |bytes| map.terrain.save_above(bytes));
    }
    if map.prepared.iter().any(|entry| !entry.agent.costs.is_none()) {
        COSTS.write(bytes, |bytes| save_all(map.prepared.iter().map(|it| it.agent.costs), bytes));
    }
    for (section, holds) in [(Y_UP, map.y_up), (FRESH, map.layer.is_fresh())] {
        holds.then(|| section.write(bytes, |_| {}));
    }
    for (index, entry) in map.prepared.iter().enumerate() {
        let made = entry.made.as_ref().filter(|_| entry.is_fresh_at(map.revision()));
        if made.is_some_and(|made| made.chart.is_some()) {
            CHARTS.write(bytes, |bytes| index.save(bytes));
        }
        let (made, layer) = (made.filter(|made| made.chart.is_none()), map.layer_for(entry.agent));
        if let Some((made, prepared)) =
            made.zip(layer.prepared(entry.agent.radius / map.frame.step))
        {
            HUBS.write(bytes, |bytes| {
                index.save(bytes);
                prepared.save(&layer.axis, made.atlas.as_deref(), bytes);
            });
        }
    }
}

pub(super) fn read(content: &[u8]) -> Result<NavMap, Error> {
    let sections = Sections::split(content, KNOWN)?;
    let mut jumps: Vec<Jump> = sections.required(JUMPS, Saved::load)?;
    let spans: Vec<[Point; 2]> = sections.optional(SPANS, Saved::load)?.unwrap_or_default();
    jumps.iter_mut().zip(spans).for_each(|(jump, spans)| jump.spans = spans);
    let storeys = sections.optional(STOREYS, Storeys::load_checked)?.unwrap_or_default();
    let mut essentials = Essentials {
        frame: sections.required(GRID, |bytes| Frame::load(bytes).filter(Frame::is_valid))?,
        history: sections.required(HISTORY, Saved::load)?,
        doors: sections.required(DOORS, Saved::load)?,
        jumps,
        handles: sections.required(OBSTACLES, Saved::load)?,
        hidden: Ground::flat(sections.required(HIDDEN, Saved::load)?).0,
        storeys: Vec::new(),
        axis: sections
            .required(AXIS, |bytes| Axis::load(bytes, &storeys.of_walls, storeys.seams()))?,
    };
    storeys.add_to(&mut essentials);
    let radii = sections.required(RADII, |bytes| {
        let radii: Vec<Radius> = Saved::load(bytes)?;
        (radii.len() <= MAX_PREPARED && radii.iter().all(|it| it.agent.is_valid())).then_some(radii)
    })?;
    let mut map = essentials.into_map()?;
    map.y_up = sections.all(Y_UP).next().is_some();
    if sections.all(FRESH).next().is_some() {
        map.layer_mut().freshen();
    }
    map.prepared = radii.iter().map(|radius| Entry { agent: radius.agent, made: None }).collect();
    map.terrain = sections.optional(TERRAIN, Saved::load)?.unwrap_or_default();
    sections.optional(TERRAIN_ABOVE, |bytes| map.terrain.load_above(bytes))?;
    let costs: Vec<Costs> = sections.optional(COSTS, Saved::load)?.unwrap_or_default();
    map.prepared.iter_mut().zip(costs).for_each(|(entry, costs)| entry.agent.costs = costs);
    for bytes in sections.all(HUBS) {
        read_hubs(&mut map, bytes);
    }
    for (index, radius) in radii.iter().enumerate() {
        let steps = map.prepared[index].radius_on(map.frame);
        map.layer_mut().keep_prepared(steps, radius.has_tangents);
    }
    map.keyed = Default::default();
    for mut bytes in sections.all(CHARTS) {
        make_chart(&mut map, &mut bytes).ok_or(CHARTS.damaged())?;
    }
    Ok(map)
}

/// A chart is many times the size of its map, so it is made again.
fn make_chart(map: &mut NavMap, bytes: &mut &[u8]) -> Option<()> {
    let index = usize::load(bytes)?;
    let chart = map.chart_for(map.prepared.get(index)?.agent)?;
    in_one_go(chart.prepare(&Pace::default()));
    map.prepared[index].made = Some(Made::of_chart(map.revision(), chart));
    Some(())
}

/// A cache that does not fit is left out, for the next refresh to build.
fn read_hubs(map: &mut NavMap, mut bytes: &[u8]) -> Option<()> {
    let index = usize::load(&mut bytes)?;
    let entry = map.prepared.get(index)?;
    let (agent, axis) = (entry.agent, map.layer_for(entry.agent).axis.clone());
    let (prepared, atlas) = Prepared::load(bytes, &axis, entry.radius_on(map.frame))?;
    let (atlas, pace) = (atlas.map(Arc::new), Pace::default());
    let network =
        in_one_go(Network::prepare(atlas.as_ref(), map.frame, &map.jumps, agent.radius, &pace));
    map.prepared[index].made = Some(Made { revision: map.revision(), atlas, network, chart: None });
    if map.fork_key(agent.into()) == (0, 0) {
        map.layer_mut().take_prepared(Built::on(&axis, prepared), &[]);
    }
    Some(())
}
