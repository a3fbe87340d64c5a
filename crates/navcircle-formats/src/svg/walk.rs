//! Going through a drawing's groups and clones, hidden ones too, to each shape with its role.

use std::collections::BTreeMap;
use std::rc::Rc;

use navcircle::Point;
use roxmltree::Node;

use super::element::Element;
use super::names::{GROUPS, SHAPES, default_role, is_given, is_layer, name};
use super::style::{Sheets, Style, colour_named};
use crate::import::{Affine, Choices, Draft, Fill, Outline, Role, Sort, hints_at_collision};
use crate::limits::{MAX_ITEMS, MAX_NESTING};
use crate::text::quoted;
use crate::{Error, xml};

const XLINK: &str = "http://www.w3.org/1999/xlink";

/// What the report calls the shapes that are in no layer.
pub(super) const NO_LAYER: &str = "drawing";

/// What is seen, but has no outline to read.
const UNREAD: [&str; 3] = ["text", "flowRoot", "image"];

/// A stroke no wider than this share of the page's longer side only marks an edge.
const HAIRLINE: f64 = 0.002;

/// A shape, in the drawing's coordinates.
pub(super) struct Drawn<'a> {
    pub node: Node<'a, 'a>,
    pub layer: &'a str,
    pub role: Option<Role>,
    pub outline: Outline,
    /// The viewports that clip it, each as what the unit square is taken to.
    pub windows: Rc<[Affine]>,
}

/// What an element inherits.
#[derive(Clone, Copy)]
struct Context<'a> {
    transform: Affine,
    viewport: Point,
    style: Style<'a>,
    layer: &'a str,
    role: Option<Role>,
    depth: usize,
    /// The `use` that it is drawn for, if it is a clone.
    clone: Option<Node<'a, 'a>>,
}

struct Walk<'a, 'd> {
    draft: &'d mut Draft,
    sheets: Sheets<'a>,
    by_id: BTreeMap<&'a str, Node<'a, 'a>>,
    shapes: Vec<Drawn<'a>>,
    /// The viewports that clip the element being read.
    windows: Rc<[Affine]>,
    visited: usize,
    /// The widest stroke that is passed over without a warning.
    hairline: f64,
    /// The element being read, for errors.
    current: Node<'a, 'a>,
}

pub(super) fn shapes<'a>(
    root: Node<'a, 'a>,
    sheets: Sheets<'a>,
    viewport: Point,
    transform: Affine,
    draft: &mut Draft,
) -> Result<Vec<Drawn<'a>>, Error> {
    let by_id =
        root.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut walk = Walk {
        draft,
        sheets,
        by_id,
        shapes: Vec::new(),
        windows: Rc::default(),
        visited: 0,
        hairline: HAIRLINE * viewport.x.max(viewport.y),
        current: root,
    };
    let context = Context {
        transform: Affine::IDENTITY,
        viewport,
        style: Style::INITIAL,
        layer: NO_LAYER,
        role: None,
        depth: 0,
        clone: None,
    };
    let context = Context { transform, ..walk.entered(root, context, true)? };
    walk.children(root, context).map_err(|error| placed(error, walk.current))?;
    Ok(walk.shapes)
}

/// Adds to an error which element it is about.
pub(super) fn placed(error: Error, node: Node) -> Error {
    error.at(format_args!("<{}>", node.tag_name().name())).at_line(xml::line_of(node))
}

impl<'a> Walk<'a, '_> {
    fn children(&mut self, parent: Node<'a, 'a>, context: Context<'a>) -> Result<(), Error> {
        let mut children = parent.children().filter(|child| child.is_element() && applies(*child));
        if parent.has_tag_name("switch") {
            let chosen = children.find(|child| is_drawn(child.tag_name().name()));
            return chosen.map_or(Ok(()), |child| self.visit(child, context));
        }
        children.try_for_each(|child| self.visit(child, context))
    }

    /// Reads a nested `svg` or a `symbol`, which its `user` may resize.
    fn viewport(
        &mut self,
        element: Element<'a>,
        user: Option<Node<'a, 'a>>,
        mut context: Context<'a>,
    ) -> Result<(), Error> {
        let size = element.size_or(context.viewport)?;
        let size = user.map_or(Ok(size), |node| Element { node, ..element }.size_or(size))?;
        if size.x * size.y == 0.0 && context.viewport.x * context.viewport.y > 0.0 {
            return Ok(());
        }
        context.transform = Affine::shift(element.point(["x", "y"])?).then(context.transform);
        let outer_windows = Rc::clone(&self.windows);
        // A drawing that has no size leaves none for the viewports that would take theirs from it.
        if !context.style.overflows && size.x * size.y > 0.0 {
            let window = Affine::scale(size.x, size.y).then(context.transform);
            self.windows = outer_windows.iter().copied().chain([window]).collect();
            self.draft.unfold(size_of_val(&*outer_windows))?;
        }
        context.viewport = size;
        if let Some(view_box) = element.view_box()? {
            context.transform = element.fitting(view_box, size)?.then(context.transform);
            context.viewport = view_box.size();
        }
        self.children(element.node, context)?;
        self.windows = outer_windows;
        Ok(())
    }

    fn visit(&mut self, node: Node<'a, 'a>, outer: Context<'a>) -> Result<(), Error> {
        (self.current, self.visited) = (node, self.visited + 1);
        if self.visited > MAX_ITEMS {
            return Err(Error::too_large("elements, counting clones", MAX_ITEMS));
        } else if outer.depth > MAX_NESTING {
            return Err(Error::too_large("groups and clones inside one another", MAX_NESTING));
        }
        let tag = node.tag_name().name();
        let user = outer.clone.filter(|&user| self.original(user) == Some(node));
        let is_group = GROUPS.contains(&tag) || tag == "symbol" && user.is_some();
        if !is_group && tag != "use" && !SHAPES.contains(&tag) {
            if UNREAD.contains(&tag) && outer.role == Some(Role::Blocked) {
                let layer = quoted(outer.layer);
                self.draft.warn(format!("<{tag}> in {layer} blocks nothing: turn it into paths"));
            }
            return Ok(());
        }
        if outer.clone.is_some() {
            // Path data takes several times its length once it is parsed.
            self.draft.unfold(
                8 * node.attributes().map(|attribute| attribute.value().len()).sum::<usize>(),
            )?;
        }
        let mut context = self.entered(node, outer, is_group)?;
        let element =
            Element { node, viewport: outer.viewport, font_size: context.style.font_size };
        match tag {
            "svg" | "symbol" => self.viewport(element, user, context),
            _ if is_group => self.children(node, context),
            "use" => {
                let original = self
                    .original(node)
                    .ok_or_else(|| Error::invalid("it refers to nothing in this file"));
                context.transform =
                    Affine::shift(element.point(["x", "y"])?).then(context.transform);
                match original {
                    Ok(original) => self.visit(original, Context { clone: Some(node), ..context }),
                    Err(error) if context.role.is_some_and(|role| role != Role::Ignored) => {
                        Err(error)
                    }
                    Err(_) => Ok(()),
                }
            }
            _ => self.add_shape(element, context),
        }
    }

    /// The context within an element.
    fn entered(
        &mut self,
        node: Node<'a, 'a>,
        outer: Context<'a>,
        is_group: bool,
    ) -> Result<Context<'a>, Error> {
        let choices = &mut self.draft.choices;
        let is_layer = is_layer(node);
        let shown = name(node);
        let names = [shown, node.attribute("id").unwrap_or_default()];
        if is_layer || is_given(shown) {
            choices.list(if is_layer { Sort::Layers } else { Sort::Names }, shown);
        }
        let classes = node.attribute("class").unwrap_or_default().split_whitespace();
        let by_class = classes.filter_map(|class| choices.offer(Sort::Classes, class)).max();
        let own = names.iter().map(|name| choices.named(name)).fold(by_class, Option::max);
        let is_title = outer.depth == 0 && has_other_roles(node, choices);
        let by_default = names.into_iter().find_map(default_role);
        let by_default = by_default.filter(|_| !is_title && !choices.is_for_terrain);
        self.draft.has_collision_layer |= by_default == Some(Role::Blocked) && own.is_none();
        let names_a_layer = is_layer || is_group && own.or(by_default).is_some();
        let role = Role::within(own.or(by_default), outer.role);
        if is_group && role.is_none() && hints_at_collision(shown) {
            self.draft.doubt(shown);
        }
        let style = self.sheets.style(node, outer.style)?;
        let element = Element { node, viewport: outer.viewport, font_size: style.font_size };
        Ok(Context {
            transform: element.transform()?.then(outer.transform),
            style,
            layer: if names_a_layer && !shown.is_empty() { shown } else { outer.layer },
            role,
            depth: outer.depth + 1,
            ..outer
        })
    }

    fn add_shape(&mut self, element: Element<'a>, mut context: Context<'a>) -> Result<(), Error> {
        // A line has no inside, whatever fill it inherits.
        let is_line = element.node.has_tag_name("line");
        let style = if is_line { context.style.unfilled() } else { context.style };
        if let Some(colour) = style.colour() {
            // Black walls must not bring every black line along.
            let prefix = if style.is_filled() { "" } else { "stroke=" };
            self.draft.choices.list(Sort::Colours, &format!("{prefix}{colour}"));
            let by_colour = self.draft.choices.matching(|key| {
                key.strip_prefix(prefix).and_then(colour_named).as_ref() == Some(&colour)
            });
            context.role = Role::within(by_colour, context.role);
        }
        let role = context.role;
        self.warn_of_style(element, context);
        // A fill that cannot be seen is how a drawing marks a zone, but it blocks nothing.
        let has_inside = match role {
            Some(Role::Floor) => true,
            Some(Role::Blocked) => style.is_filled(),
            _ => style.has_fill(),
        };
        let fill = if has_inside { style.rule() } else { Fill::Unfilled };
        let outline =
            Outline { contours: element.contours()?, fill }.transformed(context.transform);
        if !outline.contours.is_empty() {
            let (node, windows) = (element.node, Rc::clone(&self.windows));
            self.shapes.push(Drawn { node, layer: context.layer, role, outline, windows });
        }
        Ok(())
    }

    /// Says where a floor or an obstacle is not read as it looks.
    fn warn_of_style(&mut self, element: Element, context: Context) {
        let Context { style, transform, role, layer, .. } = context;
        if let Some(property) = style.unapplied
            && role.is_some_and(|role| role != Role::Ignored)
        {
            let layer = quoted(layer);
            self.draft.warn(format!(
                "{layer} has shapes whose style sets {property}, which is not applied"
            ));
        }
        let scale = transform.x_axis.cross(transform.y_axis).abs().sqrt();
        let width = style.stroke_width().map(|width| scale * element.units(width, "stroke-width"));
        if role == Some(Role::Blocked) && width.is_some_and(|width| width > self.hairline) {
            self.draft.warn(format!(
                "{} has wide strokes, which block only as far as their middles: \
                 turn them into paths to keep their width",
                quoted(layer)
            ));
        }
    }

    fn original(&self, clone: Node) -> Option<Node<'a, 'a>> {
        let reference = clone.attribute("href").or(clone.attribute((XLINK, "href")))?;
        self.by_id.get(reference.trim().strip_prefix('#')?).copied()
    }
}

/// Whether anything within the root is given a role. The root's own name is then only a title.
fn has_other_roles<'a>(root: Node<'a, 'a>, choices: &Choices) -> bool {
    let names = |node: Node<'a, 'a>| [name(node), node.attribute("id").unwrap_or_default()];
    choices.any(Role::Floor)
        || choices.any(Role::Blocked)
        || root.descendants().skip(1).flat_map(names).any(|name| default_role(name).is_some())
}

/// Whether an element's conditions hold for a reader that knows English and no extensions.
fn applies(node: Node) -> bool {
    let has_english =
        |all: &str| all.split(',').any(|it| it.trim().split('-').next() == Some("en"));
    !node.has_attribute("requiredExtensions")
        && node.attribute("systemLanguage").is_none_or(has_english)
}

/// Whether a `switch` can choose an element with this tag. A `foreignObject` gives way to its fallback.
fn is_drawn(tag: &str) -> bool {
    [&GROUPS[..], &SHAPES, &UNREAD, &["use"]].iter().any(|tags| tags.contains(&tag))
}
