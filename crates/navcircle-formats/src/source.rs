//! Opening any level: picks the reader, and fetches the files that it asks for.

use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path, PathBuf};

use navcircle::NavMap;

use crate::import::Choices;
use crate::{Content, Error, Format, Opened, Options, disk, text};

/// Opens a level file of any format, with the files that it refers to.
///
/// ```no_run
/// use navcircle_formats::{Options, open};
///
/// let town = open("maps/town.tmx", &Options::default())?;
/// for warning in &town.warnings {
///     eprintln!("{warning}");
/// }
/// # Ok::<(), navcircle_formats::Error>(())
/// ```
///
/// # Errors
///
/// If a file is missing, damaged or past a [limit](crate::limits), or if the level marks no
/// collision and the options choose none. [`Error::kind`] tells which.
pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Opened, Error> {
    let name = path.as_ref();
    let source =
        Source { name, options, fetch: &mut disk::fetch, on_disk: true, fetched: Vec::new() };
    source.open(&disk::load(name)?)
}

/// Reads a level file from memory, and never touches the disk.
///
/// `fetch` supplies the tilesets, templates, levels and images that the file refers to. Their
/// paths come joined to the folder of `name`, with `..` resolved. A level can name any path, so
/// `fetch` is also the place to confine one that is not trusted. No folder can be searched, so a
/// Tiled project must be named in [`Options::project`].
///
/// ```
/// use navcircle_formats::{Options, read};
///
/// let room = b"POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))";
/// let no_other_files = |_: &_| Err(std::io::ErrorKind::NotFound.into());
/// let opened = read("room.wkt", room, &Options::default(), no_other_files)?;
/// assert!(opened.y_up);
/// # Ok::<(), navcircle_formats::Error>(())
/// ```
pub fn read(
    name: impl AsRef<Path>,
    bytes: &[u8],
    options: &Options,
    mut fetch: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Opened, Error> {
    let name = name.as_ref();
    Source { name, options, fetch: &mut fetch, on_disk: false, fetched: Vec::new() }.open(bytes)
}

/// The file being read, how to read it, and the way to those that it refers to.
pub(crate) struct Source<'a> {
    pub name: &'a Path,
    pub options: &'a Options,
    /// Whether folders may be searched for the files that belong with it.
    pub on_disk: bool,
    fetch: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    fetched: Vec<PathBuf>,
}

impl Source<'_> {
    fn open(mut self, bytes: &[u8]) -> Result<Opened, Error> {
        let Self { name, options, .. } = self;
        let opened = options.check().and_then(|()| self.read(Format::detect(name, bytes)?, bytes));
        let mut opened = opened.map_err(|error| error.in_file(name))?;
        opened.warnings.extend(options.without_effect(opened.format));
        if opened.has_garbled_names() {
            opened.warnings.push(text::NOT_UTF8.to_owned());
        }
        let mut seen = BTreeSet::new();
        self.fetched.retain(|file| seen.insert(file.clone()));
        (opened.file, opened.files) = (name.to_owned(), self.fetched);
        Ok(opened)
    }

    /// Fetches another file and hands it to `read`, whose errors then name that file.
    pub fn follow<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&[u8]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        read(&self.fetch(path)?).map_err(|error| error.in_file(path))
    }

    pub fn fetch(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = (self.fetch)(path).map_err(|cause| {
            let level = self.name.display();
            Error::io(path, format_args!("{level} needs this file, but it cannot be read: {cause}"))
        })?;
        self.fetched.push(path.to_owned());
        Ok(bytes)
    }

    fn read(&mut self, format: Format, bytes: &[u8]) -> Result<Opened, Error> {
        crate::terrain::with_terrain(format, self.options, |options| {
            let Self { name, on_disk, .. } = *self;
            let mut source =
                Source { name, options, on_disk, fetch: self.fetch, fetched: Vec::new() };
            let opened = source.read_once(format, bytes);
            self.fetched.append(&mut source.fetched);
            opened
        })
    }

    fn read_once(&mut self, format: Format, bytes: &[u8]) -> Result<Opened, Error> {
        if matches!(format, Format::Baked | Format::Mesh) {
            Choices::new(self.options).check_all_met()?;
        }
        let text = || text::decode(bytes);
        match format {
            Format::Baked => Ok(Opened::new(format, Content::Baked(NavMap::from_bytes(bytes)?))),
            #[cfg(feature = "json")]
            Format::Level | Format::Circles => match crate::json::read(&text()?, self.options)? {
                crate::json::Reading::Own(opened) => Ok(*opened),
                crate::json::Reading::Foreign(format) => self.read(format, bytes),
            },
            #[cfg(feature = "moving-ai")]
            Format::MovingAi => crate::moving_ai::read(&text()?, self.options),
            #[cfg(feature = "mesh")]
            Format::Mesh => crate::mesh::read(&text()?),
            #[cfg(feature = "tiled")]
            Format::Tiled => crate::tiled::read(&text()?, self),
            #[cfg(feature = "ldtk")]
            Format::Ldtk => crate::ldtk::read(&text()?, self),
            #[cfg(feature = "image")]
            Format::Image => crate::raster::read_mask(bytes, self.options),
            #[cfg(feature = "ros")]
            Format::Ros => crate::raster::read_ros(&text()?, self),
            #[cfg(feature = "svg")]
            Format::Svg => crate::svg::read(&text()?, self.options),
            #[cfg(feature = "wkt")]
            Format::Wkt => crate::gis::read_wkt(&text()?, self.options),
            #[cfg(feature = "geojson")]
            Format::GeoJson => crate::gis::read_geojson(&text()?, self.options),
            #[allow(unreachable_patterns, reason = "it is reached when a feature is off")]
            _ => Err(Error::unsupported(format!("this build reads no {format}"))),
        }
    }
}

/// The file that `referrer` calls `reference`, which may have been saved on Windows.
pub(crate) fn resolve(referrer: &Path, reference: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in referrer.with_file_name(reference.replace('\\', "/")).components() {
        match (part, path.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = path.pop(),
            _ => path.push(part),
        }
    }
    path
}
