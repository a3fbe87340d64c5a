//! SVG drawings, in the units of their `viewBox`.
//!
//! `walk` finds the shapes and their roles. They become a circle map if `circles` sees one in
//! them, and a level otherwise.
//!
//! `usvg` would not do: it drops hidden layers, editors' labels and classes, and rounds to `f32`.

mod circles;
mod clip;
mod element;
mod names;
mod nonzero;
mod path;
mod style;
mod walk;

use navcircle::{Bounds, Point, Shape};

use crate::import::{Affine, Draft, Fill, Role};
use crate::{Content, Error, Format, Geometry, Object, Opened, Options, xml};
use element::Element;
use names::is_given;
use style::{Sheets, Style};
use walk::{Drawn, NO_LAYER, placed};

pub(crate) fn read(text: &str, options: &Options) -> Result<Opened, Error> {
    let document = xml::parse(text)?;
    let root = document.root_element();
    if !root.has_tag_name("svg") {
        return Err(Error::unsupported("the outermost element is not <svg>"));
    }
    let sheets = Sheets::of(&document);
    let font_size = sheets.style(root, Style::INITIAL)?.font_size;
    let (page, transform) = page(Element { node: root, viewport: Point::ZERO, font_size })
        .map_err(|error| placed(error, root))?;
    let mut draft = Draft::new(options);
    let shapes = walk::shapes(root, sheets, page.size(), transform, &mut draft)?;
    draft.choices.check_all_met()?;
    if options.terrain.is_empty()
        && let Some(map) = circles::circle_map(&shapes)?
    {
        return Ok(Opened::new(Format::Svg, Content::Circles(map)));
    }
    for shape in &shapes {
        add(shape, &mut draft).map_err(|error| placed(error, shape.node))?;
    }
    draft.finish(Format::Svg, || {
        if page.size().x > 0.0 && page.size().y > 0.0 {
            return Ok(vec![Shape::rectangle(page.min, page.max)]);
        }
        Err(Error::needs_choice(
            "the drawing has no viewBox and no size: name its floor with --floor",
        ))
    })
}

/// The page, and how the root's transform moves the drawing on it. That transform acts outside the
/// `viewBox`, on the page as it is shown.
fn page(root: Element) -> Result<(Bounds, Affine), Error> {
    let Some(view_box) = root.view_box()? else {
        let size = root.size_or(Point::ZERO)?;
        return Ok((Bounds { min: Point::ZERO, max: size }, kept_in_view(root.transform()?, size)));
    };
    if root.transform()? == Affine::IDENTITY {
        return Ok((view_box, Affine::IDENTITY));
    }
    let size = Element { viewport: view_box.size(), ..root }.size_or(view_box.size())?;
    let shown = root.fitting(view_box, size)?;
    Ok((view_box, shown.then(kept_in_view(root.transform()?, size)).then(shown.inverse())))
}

/// A flip or a turn about the page's corner would leave nothing on it, so it is about its middle.
fn kept_in_view(transform: Affine, size: Point) -> Affine {
    let moved = transform.shape(Shape::rectangle(Point::ZERO, size));
    let Bounds { min, max } = Bounds::around(moved.outer);
    let is_in_view = (max.x.min(size.x) - min.x.max(0.0)).min(max.y.min(size.y) - min.y.max(0.0))
        > 1e-9 * size.length();
    match is_in_view {
        true => transform,
        false => Affine::shift(size * -0.5).then(transform).then(Affine::shift(size * 0.5)),
    }
}

fn add(shape: &Drawn, draft: &mut Draft) -> Result<(), Error> {
    draft.enter_layer(shape.layer);
    let name = names::name(shape.node);
    match shape.role {
        Some(Role::Ignored) => draft.pass_over("ignored"),
        // Nothing would tell a game what this is.
        None if !is_given(name)
            && shape.layer == NO_LAYER
            && !shape.node.has_attribute("class") => {}
        role => {
            for geometry in parts(shape, draft.tolerance)? {
                match role {
                    Some(role @ (Role::Floor | Role::Blocked)) => draft.add(role, geometry)?,
                    _ => draft.place(role, object(shape, name, geometry))?,
                }
            }
        }
    }
    Ok(())
}

/// A shape as it is seen: flattened, filled by its rule, and within its viewports.
fn parts(shape: &Drawn, tolerance: Option<f64>) -> Result<Vec<Geometry>, Error> {
    let mut parts = shape.outline.flattened(shape.role, tolerance)?;
    for part in &mut parts {
        if let (Geometry::Area(area), Fill::NonZero) = (part, shape.outline.fill) {
            *area = nonzero::as_even_odd(std::mem::take(area))?;
        }
    }
    for &window in shape.windows.iter() {
        let clipped = parts.into_iter().map(|part| clip::clipped(part, window));
        parts = clipped.collect::<Result<Vec<_>, _>>()?.concat();
    }
    Ok(parts)
}

/// Its `data-` attributes are its properties.
fn object(shape: &Drawn, name: &str, geometry: Geometry) -> Object {
    let data = shape.node.attributes().filter_map(|attribute| {
        Some((attribute.name().strip_prefix("data-")?.to_owned(), attribute.value().to_owned()))
    });
    let class = shape.node.attribute("class").unwrap_or_default().to_owned();
    Object {
        id: shape.node.attribute("id").unwrap_or_default().to_owned(),
        name: name.to_owned(),
        class,
        layer: shape.layer.to_owned(),
        geometry,
        properties: data.collect(),
    }
}
