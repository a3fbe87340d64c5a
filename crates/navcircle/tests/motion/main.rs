//! Paths, walkers, chains and drawn maps, against plain references.

mod chains;
mod changing_maps;
mod drawn_maps;
mod on_baked_maps;
mod plane;
mod shortest_style;
mod sketches;
mod vehicles;
mod walkers;
