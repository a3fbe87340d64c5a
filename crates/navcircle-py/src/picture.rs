//! Maps as pictures, for notebooks and files.

use navcircle_draw::{Color, Picture, View};
use pyo3::prelude::*;

use crate::crowd::Crowd;
use crate::errors::Outcome;
use crate::input::checked_radius;
use crate::map::NavMap;
use crate::output::{Object, value};
use crate::path::Path;

#[pymethods]
impl NavMap {
    /// The map as SVG, as an agent of this radius sees it, with any paths and a crowd on it.
    #[pyo3(signature = (*paths, radius=0.0, crowd=None, size=640))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        paths: Vec<Py<Path>>,
        radius: f64,
        crowd: Option<&Crowd>,
        size: u32,
    ) -> Outcome<Object<'py>> {
        let radius = checked_radius(radius)?;
        let mut picture = self.0.read(py, |map| {
            let view = View::new(map.bounds()).with_size(size).with_y_up(map.y_up());
            let mut picture = Picture::new(view);
            picture.floor(map, radius);
            picture
        });
        for (index, path) in paths.iter().enumerate() {
            picture.path(&path.get().0, radius, Color::series(index));
        }
        if let Some(crowd) = crowd {
            crowd.0.read(py, |crowd| {
                for (index, member) in crowd.members().enumerate() {
                    picture.body(member.joints(), member.radius(), Color::series(index));
                }
            });
        }
        Ok(value(py, "Picture", (picture.to_svg(),))?)
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> Outcome<Object<'py>> {
        Ok(self.picture(py, Vec::new(), 0.0, None, 640)?.call_method0("_repr_svg_")?)
    }
}
