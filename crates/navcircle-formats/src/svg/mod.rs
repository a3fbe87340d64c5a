//! SVG drawings, in the units of their `viewBox`.
//!
//! `walk` finds the shapes and their roles. They become a circle map if `circles` sees one in
//! them, and a level otherwise.

mod circles;
mod element;
mod names;
mod nonzero;
mod path;
mod style;
mod walk;

use navcircle::{Bounds, Point, Shape};

use crate::import::{Draft, Fill, Role};
use crate::{Content, Error, Format, Geometry, Object, Opened, Options, xml};
use element::Element;
use names::is_given;
use walk::{Drawn, NO_LAYER, placed};

pub(crate) fn read(text: &str, options: &Options) -> Result<Opened, Error> {
    let document = xml::parse(text)?;
    let root = document.root_element();
    if !root.has_tag_name("svg") {
        return Err(Error::invalid("the outermost element is not <svg>"));
    }
    let page =
        page(Element { node: root, viewport: Point::ZERO }).map_err(|error| placed(error, root))?;
    let mut draft = Draft::new(options);
    let shapes = walk::shapes(&document, page.size(), &mut draft)?;
    draft.choices.check_all_met()?;
    if let Some(map) = circles::circle_map(&shapes)? {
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

fn page(root: Element) -> Result<Bounds, Error> {
    root.view_box()?
        .map_or_else(|| Ok(Bounds { min: Point::ZERO, max: root.size_or(Point::ZERO)? }), Ok)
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
            for mut geometry in shape.outline.flattened(role, draft.tolerance)? {
                if let (Geometry::Area(area), Fill::NonZero) = (&mut geometry, shape.outline.fill) {
                    *area = nonzero::as_even_odd(std::mem::take(area))?;
                }
                match role {
                    Some(role @ (Role::Floor | Role::Blocked)) => draft.add(role, geometry)?,
                    _ => draft.place(role, object(shape, name, geometry))?,
                }
            }
        }
    }
    Ok(())
}

/// Its `data-` attributes are its properties.
fn object(shape: &Drawn, name: &str, geometry: Geometry) -> Object {
    let data = shape.node.attributes().filter_map(|attribute| {
        Some((attribute.name().strip_prefix("data-")?.to_owned(), attribute.value().to_owned()))
    });
    let class = shape.node.attribute("class").unwrap_or_default().to_owned();
    Object {
        name: name.to_owned(),
        class,
        layer: shape.layer.to_owned(),
        geometry,
        properties: data.collect(),
    }
}
