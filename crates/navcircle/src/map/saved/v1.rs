//! The reader of version 1, which is frozen.
//!
//! Its caches are skipped and built again. They break ties otherwise than today's searches, and
//! some were saved for links that had been renumbered since.

use super::super::history::History;
use super::super::prepare::Entry;
use super::Essentials;
use crate::axis::Axis;
use crate::frame::Frame;
use crate::limits::MAX_PREPARED;
use crate::resolve::Ground;
use crate::saved::Saved;
use crate::{Agent, Error, NavMap};

pub(super) fn read(mut bytes: &[u8]) -> Result<NavMap, Error> {
    let damaged = |part: &str| Error::Corrupt(format!("its {part} are damaged"));
    let mut map =
        essentials(&mut bytes).ok_or_else(|| damaged("walls or obstacles"))?.into_map()?;
    let agents = prepared_agents(&mut bytes).filter(|_| bytes.is_empty());
    let agents = agents.ok_or_else(|| damaged("prepared radii"))?;
    map.prepared = agents.into_iter().map(|agent| Entry { agent, made: None }).collect();
    map.refresh();
    Ok(map)
}

fn essentials(bytes: &mut &[u8]) -> Option<Essentials> {
    Some(Essentials {
        frame: Frame::load(bytes).filter(Frame::is_valid)?,
        history: History::new(Saved::load(bytes)?),
        doors: Saved::load(bytes)?,
        jumps: Saved::load(bytes)?,
        handles: Saved::load(bytes)?,
        hidden: Ground::flat(Saved::load(bytes)?).0,
        storeys: Vec::new(),
        axis: Axis::load(bytes, &[], Default::default())?,
    })
}

fn prepared_agents(bytes: &mut &[u8]) -> Option<Vec<Agent>> {
    const DEAD_ENDS: usize = 8;
    const MERGE_TREE: [usize; 2] = [4, 8];
    const TANGENTS: [usize; 2] = [4, 20];
    const LABELS: [usize; 2] = [4, 16];
    if bool::load(bytes)? {
        skip_lists(bytes, &[DEAD_ENDS])?;
        skip_lists(bytes, &MERGE_TREE)?;
    }
    let count = usize::load(bytes).filter(|&count| count <= MAX_PREPARED)?;
    let agent = |_| {
        let agent = Agent::load(bytes).filter(|agent| agent.is_valid())?;
        if bool::load(bytes)? {
            skip_lists(bytes, &[DEAD_ENDS])?;
            let lists =
                [&[][..], &TANGENTS, &LABELS].get(usize::from(u8::load(bytes)?)).copied()?;
            skip_lists(bytes, lists)?;
        }
        Some(agent)
    };
    (0..count).map(agent).collect()
}

/// Skips lists whose items have these sizes.
fn skip_lists(bytes: &mut &[u8], sizes: &[usize]) -> Option<()> {
    sizes.iter().try_for_each(|&size| {
        let length = usize::load(bytes)?.checked_mul(size)?;
        bytes.split_off(..length).map(drop)
    })
}
