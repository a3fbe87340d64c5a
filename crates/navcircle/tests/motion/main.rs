//! Paths, walkers, chains and drawn maps, against plain references.

mod chains;
mod drawn_maps;
mod plane;
mod walkers;
