//! The tilesets and templates that a map uses, each fetched once, when it is first needed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::classes::Classes;
use super::figure::Figure;
use super::node::{Node, with_root};
use super::tileset::Tileset;
use crate::import::Draft;
use crate::source::{Source, resolve};
use crate::text::quoted;
use crate::{Error, text};

/// A tile as it is placed.
#[derive(Clone, Copy)]
pub(super) struct TileRef {
    /// Which of the library's tilesets it is from.
    pub set: usize,
    pub id: u32,
    /// Horizontal, vertical, diagonal (60° on a hexagonal map), and 120°.
    pub flips: [bool; 4],
}

/// How one file numbers its tiles: the first global id of each tileset, and that set, in order.
#[derive(Default)]
pub(super) struct Numbering(Vec<(u32, usize)>);

/// The bits of a global tile id below the flips.
pub(super) const ID_BITS: u32 = u32::MAX >> 4;

impl Numbering {
    pub fn tile(&self, gid: u32) -> TileRef {
        let id = gid & ID_BITS;
        let before = &self.0[..self.0.partition_point(|&(first, _)| first <= id)];
        let (first, set) = before.last().copied().unwrap_or((0, BLANK_SET));
        TileRef { set, id: id - first, flips: [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1) }
    }
}

/// Stands in for a tileset that is not given, or is built into the editor.
const BLANK_SET: usize = 0;

pub(super) struct Library<'a, 's> {
    pub source: &'a mut Source<'s>,
    pub classes: &'a Classes,
    /// The map being read, which its references start from.
    pub map_file: PathBuf,
    sets: Vec<Slot>,
    set_by_path: BTreeMap<PathBuf, usize>,
    templates: BTreeMap<PathBuf, Figure>,
}

#[derive(Clone)]
enum Slot {
    Unread(PathBuf),
    Read(Rc<Tileset>),
}

impl<'a, 's> Library<'a, 's> {
    pub fn new(source: &'a mut Source<'s>, classes: &'a Classes) -> Self {
        let map_file = source.name.to_owned();
        let sets = vec![Slot::Read(Rc::default())];
        Self {
            source,
            classes,
            map_file,
            sets,
            set_by_path: BTreeMap::new(),
            templates: BTreeMap::new(),
        }
    }

    pub fn numbering(&mut self, map: Node, draft: &mut Draft) -> Result<Numbering, Error> {
        let file = &self.map_file.clone();
        let mut firsts = Vec::new();
        for node in map.children(&["tileset"], "tilesets") {
            let mut add = || {
                let set = match node.text("source") {
                    Some(reference) => self.external_set(file, reference),
                    None => {
                        let set = self.read_set(node, file, draft)?;
                        self.sets.push(Slot::Read(set));
                        self.sets.len() - 1
                    }
                };
                Ok((node.required("firstgid")?, set))
            };
            let name = quoted(node.text("name").or(node.text("source")).unwrap_or_default());
            firsts.push(add().map_err(|error: Error| error.at(format_args!("tileset {name}")))?);
        }
        firsts.sort_unstable();
        Ok(Numbering(firsts))
    }

    pub fn tileset(&mut self, tile: TileRef, draft: &mut Draft) -> Result<Rc<Tileset>, Error> {
        match self.sets[tile.set].clone() {
            Slot::Read(set) => Ok(set),
            Slot::Unread(path) => {
                let set = self.read_file(&path, "tileset", |library, root| {
                    library.read_set(root, &path, draft)
                })?;
                self.sets[tile.set] = Slot::Read(Rc::clone(&set));
                Ok(set)
            }
        }
    }

    /// Reads an object of the map, over its template if it has one.
    pub fn object(
        &mut self,
        node: Node,
        numbering: &Numbering,
        draft: &mut Draft,
    ) -> Result<Figure, Error> {
        let mut figure = self.figure(node, &self.map_file.clone(), draft)?;
        figure.tile = tile_of(node, numbering)?.or(figure.tile);
        Ok(figure)
    }

    fn figure(&mut self, node: Node, file: &Path, draft: &mut Draft) -> Result<Figure, Error> {
        let Some(reference) = node.text("template") else {
            return Figure::default().overridden(node, self.classes);
        };
        let path = resolve(file, reference);
        if !self.templates.contains_key(&path) {
            let template = self
                .read_file(&path, "template", |library, root| library.read_template(root, &path))?;
            self.templates.insert(path.clone(), template);
        }
        draft.unfold(self.templates[&path].bytes())?;
        self.templates[&path].clone().overridden(node, self.classes)
    }

    fn read_template(&mut self, root: Node, file: &Path) -> Result<Figure, Error> {
        let object =
            root.child("object").ok_or_else(|| Error::invalid("the template has no object"))?;
        let mut numbering = Numbering::default();
        if let Some(set) = root.child("tileset")
            && let Some(reference) = set.text("source")
        {
            numbering.0.push((set.required("firstgid")?, self.external_set(file, reference)));
        }
        Ok(Figure {
            tile: tile_of(object, &numbering)?,
            ..Figure::default().overridden(object, self.classes)?
        })
    }

    fn read_set(
        &mut self,
        node: Node,
        file: &Path,
        draft: &mut Draft,
    ) -> Result<Rc<Tileset>, Error> {
        let classes = self.classes;
        let shape = |node: Node| {
            let mut shape = self.figure(node, file, draft)?;
            classes.inherit(&shape.class, "", &mut shape.properties)?;
            Ok(shape)
        };
        Tileset::read(node, classes, shape).map(Rc::new)
    }

    fn external_set(&mut self, referrer: &Path, reference: &str) -> usize {
        if reference.starts_with(":/") || reference.starts_with("qrc:") {
            return BLANK_SET;
        }
        *self.set_by_path.entry(resolve(referrer, reference)).or_insert_with_key(|path| {
            self.sets.push(Slot::Unread(path.clone()));
            self.sets.len() - 1
        })
    }

    fn read_file<T>(
        &mut self,
        path: &Path,
        kind: &str,
        read: impl FnOnce(&mut Self, Node) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let bytes = self.source.fetch(path)?;
        let result = text::decode(&bytes)
            .and_then(|text| with_root(&text, |root| read(self, root.of_kind(kind)?)));
        result.map_err(|error| error.in_file(path))
    }
}

fn tile_of(object: Node, numbering: &Numbering) -> Result<Option<TileRef>, Error> {
    Ok(object.integer("gid")?.filter(|&gid| gid != 0).map(|gid| numbering.tile(gid)))
}
