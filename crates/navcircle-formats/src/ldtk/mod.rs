//! LDtk projects, in pixels: picks the levels, and lays them out.

mod layers;
mod schema;

use std::collections::BTreeSet;

use navcircle::{Bounds, Point, Shape};

use crate::import::{Draft, GROUND, Role, is_join};
use crate::source::{Source, resolve};
use crate::text::{decode, listed, quoted};
use crate::{Error, Format, Opened, Options, json};
use layers::Reader;
use schema::{Arrangement, Level, World};

pub(crate) fn read(text: &str, source: &mut Source) -> Result<Opened, Error> {
    let mut project: World = json::parse(text)?;
    if project.px_wid.is_some() {
        project.levels.push(json::parse(text)?);
    }
    let mut warnings = Vec::new();
    let has_joins = project.defs.entities.iter().any(|entity| is_join(&entity.identifier));
    let levels = chosen_levels(&project, source.options, has_joins, &mut warnings)?;
    let has_storeys = levels.iter().any(|(level, _)| level.world_depth != levels[0].0.world_depth);
    let (mut draft, ()) = Draft::filled(source.options, |draft| {
        Ok((add_levels(&levels, Reader::new(&project.defs, draft, has_storeys), source)?, ()))
    })?;
    warnings.into_iter().for_each(|warning| draft.warn(warning));
    let floor = |(_, bounds): &(&Level, Bounds)| Shape::rectangle(bounds.min, bounds.max);
    let (upper, ground): (Vec<&(&Level, Bounds)>, Vec<_>) =
        levels.iter().partition(|it| has_storeys && it.0.world_depth != 0);
    let is_chosen = draft.choices.any(Role::Floor);
    for level in upper.into_iter().filter(|_| !is_chosen) {
        draft.enter_storey(&storey_at(level.0.world_depth))?;
        draft.enter_layer(&level.0.identifier);
        draft.add_area(Role::Floor, floor(level), 1, "level")?;
    }
    draft.finish(Format::Ldtk, || Ok(ground.into_iter().map(floor).collect()))
}

fn storey_at(depth: i32) -> String {
    if depth == 0 { GROUND.to_owned() } else { format!("depth {depth}") }
}

fn add_levels(
    levels: &[(&Level, Bounds)],
    mut reader: Reader,
    source: &mut Source,
) -> Result<Draft, Error> {
    let mut files = BTreeSet::new();
    for &(level, bounds) in levels {
        match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(reference)) => {
                let path = resolve(source.name, reference);
                let is_repeat = !files.insert(path.clone());
                source.follow(&path, |bytes| {
                    reader.draft.unfold(if is_repeat { bytes.len() } else { 0 })?;
                    reader.add_level(&json::parse(&decode(bytes)?)?, bounds)
                })?;
            }
            _ => reader.add_level(level, bounds)?,
        }
    }
    Ok(reader.into_draft())
}

/// The levels to read, each with its place. One that is chosen alone lies at the origin.
fn chosen_levels<'p>(
    project: &'p World,
    options: &Options,
    has_joins: bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<(&'p Level<'p>, Bounds)>, Error> {
    let mut worlds: Vec<&World> = project.worlds.iter().chain([project]).collect();
    worlds.retain(|world| !world.levels.is_empty());
    let levels = || worlds.iter().flat_map(|world| &world.levels);
    let ask = |problem: String| {
        let worlds = worlds.iter().map(|world| &world.identifier).filter(|name| !name.is_empty());
        let names =
            listed(worlds.chain(levels().map(|level| &level.identifier)).map(|name| quoted(name)));
        Err(Error::needs_choice(format!("{problem}. The project has {names}")))
    };
    let Some(wanted) = &options.level else {
        return match worlds[..] {
            [] => Err(Error::invalid("this is not an LDtk project with levels")),
            [level_file] if level_file.px_wid.is_some() => {
                Ok(vec![placed(&level_file.levels[0], Point::ZERO)])
            }
            [world] => laid_out(world, options.depth, has_joins, warnings),
            _ => ask("there are several worlds: choose one, or a level, with --level".to_owned()),
        };
    };
    let is_wanted = |name: &str| name.eq_ignore_ascii_case(wanted.trim());
    let matches: Vec<_> =
        levels().filter(|level| is_wanted(&level.identifier) || is_wanted(&level.iid)).collect();
    match (&matches[..], worlds.iter().find(|world| is_wanted(&world.identifier))) {
        ([level], _) => Ok(vec![placed(level, Point::ZERO)]),
        (_, Some(world)) => laid_out(world, options.depth, has_joins, warnings),
        ([], None) => ask(format!("--level {} matches nothing", quoted(wanted))),
        _ => ask(format!("several levels are called {}: give --level an iid", quoted(wanted))),
    }
}

fn laid_out<'p>(
    world: &'p World,
    chosen: Option<i32>,
    has_joins: bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<(&'p Level<'p>, Bounds)>, Error> {
    let (depth, reads_all) = (chosen.unwrap_or(0), has_joins && chosen.is_none());
    let mut levels: Vec<(&Level, Bounds)> = Vec::new();
    for level in world.levels.iter().filter(|level| reads_all || level.world_depth == depth) {
        // In a linear layout, every level says that it is at (-1, -1).
        let last_end = levels.last().map_or(Point::ZERO, |(_, bounds)| bounds.max);
        let corner = match world.world_layout {
            Some(Arrangement::LinearHorizontal) => Point::new(last_end.x, 0.0),
            Some(Arrangement::LinearVertical) => Point::new(0.0, last_end.y),
            _ => Point::new(level.world_x.into(), level.world_y.into()),
        };
        levels.push(placed(level, corner));
    }
    levels.sort_by_key(|(level, _)| level.world_depth);
    let others = world.levels.iter().filter(|level| !reads_all && level.world_depth != depth);
    let depths: BTreeSet<i32> = others.clone().map(|level| level.world_depth).collect();
    if levels.is_empty() {
        return Err(Error::needs_choice(format!(
            "no level is at depth {depth}: --depth can be {}",
            listed(depths)
        )));
    } else if chosen.is_none() && !depths.is_empty() {
        warnings.push(format!(
            "only depth 0 is read, and the levels at other depths are left out ({}): --depth can be {}",
            listed(others.map(|level| quoted(&level.identifier))),
            listed(depths)
        ));
    }
    Ok(levels)
}

fn placed<'p>(level: &'p Level, corner: Point) -> (&'p Level<'p>, Bounds) {
    (
        level,
        Bounds { min: corner, max: corner + Point::new(level.px_wid.into(), level.px_hei.into()) },
    )
}
