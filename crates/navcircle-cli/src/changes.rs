//! Changes to a map after it is baked: doors, digging and placed obstacles.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use navcircle::{Level, NavMap, Obstacle};
use navcircle_formats::{FloorChange, open_changes, open_obstacles};

use crate::{console, progress};

/// Opens or shuts every door of this name, or else the door of this number.
pub fn set_door(map: &mut NavMap, name: &str, open: bool) -> Result<()> {
    let doors = map.doors();
    let mut chosen: Vec<usize> = (0..doors.len()).filter(|&it| doors[it].name == name).collect();
    if chosen.is_empty() {
        chosen.extend(name.parse().ok().filter(|&number: &usize| number < doors.len()));
    }
    ensure!(
        !chosen.is_empty(),
        "there is no door {}: `navcircle info` lists the doors",
        console::quoted(name)
    );
    Ok(chosen.into_iter().try_for_each(|door| map.set_door_open(door, open))?)
}

/// Digs and fills a file's shapes, in its order.
pub fn reshape(map: &mut NavMap, file: &Path) -> Result<()> {
    let (steps, name) = (open_changes(file)?, file.display());
    let bar = progress::bar("Digging", steps.len());
    for (index, step) in steps.into_iter().enumerate() {
        let (storey, step) = match step {
            FloorChange::On(storey, step) => {
                (map.storey(&storey).with_context(|| format!("{name}: [{index}]"))?, *step)
            }
            step => (0, step),
        };
        let outcome = match step {
            FloorChange::Dig(shape) => map.dig_on(storey, shape),
            FloorChange::Fill(shape) => map.fill_on(storey, shape),
            _ => bail!("{name}: [{index}]: this program cannot make that change"),
        };
        outcome.with_context(|| format!("{name}: [{index}]"))?;
        bar.inc(1);
    }
    Ok(())
}

/// Adds a file's obstacles and walls, one at a time.
pub fn place(map: &mut NavMap, file: &Path) -> Result<()> {
    let (mut level, name) = (open_obstacles(file)?, file.display().to_string());
    for (index, (storey, level)) in std::mem::take(&mut level.storeys).into_iter().enumerate() {
        let name = format!("{name}: storeys[{index}]");
        place_on(map.storey(&storey).context(name.clone())?, map, level, &name)?;
    }
    place_on(0, map, level, &name)
}

fn place_on(storey: usize, map: &mut NavMap, level: Level, name: &str) -> Result<()> {
    if !level.floors.is_empty() {
        console::note("warning", format_args!("{name}: its floors are not placed"));
    }
    for (index, (kind, shape)) in level.terrain.into_iter().enumerate() {
        map.paint_on(storey, &kind, shape).with_context(|| format!("{name}: terrain[{index}]"))?;
    }
    let bar = progress::bar(
        "Placing",
        level.obstacles.len() + level.walls.len() + level.see_through.len(),
    );
    let obstacles: Vec<_> = level.obstacles.into_iter().map(Obstacle::Shape).collect();
    let walls = level.walls.into_iter().map(Obstacle::Wall).collect();
    let clear = level.see_through.into_iter().map(Obstacle::see_through).collect();
    for (list, items) in [("obstacles", obstacles), ("walls", walls), ("see_through", clear)] {
        for (index, item) in items.into_iter().enumerate() {
            map.add_obstacle_on(storey, item)
                .with_context(|| format!("{name}: {list}[{index}]"))?;
            bar.inc(1);
        }
    }
    Ok(())
}
