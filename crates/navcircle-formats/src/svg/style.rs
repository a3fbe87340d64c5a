//! The style that bears on a level, from attributes, style sheets and `style`.

use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, StyleSheet};
use svgtypes::{Color, Length, Paint};

use crate::Error;
use crate::import::Fill;

/// How many steps through the document matching the style sheets may take.
const MAX_MATCHING_STEPS: usize = 20_000_000;

#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    fill: &'a str,
    fill_rule: &'a str,
    color: &'a str,
    stroke: &'a str,
    stroke_width: &'a str,
    /// A property that changes the shape, but is not applied.
    pub unapplied: Option<&'a str>,
}

pub(super) struct Sheets<'a> {
    rules: StyleSheet<'a>,
    steps: std::cell::Cell<usize>,
}

impl Style<'_> {
    pub const INITIAL: Self = Self {
        fill: "black",
        fill_rule: "nonzero",
        color: "black",
        stroke: "none",
        stroke_width: "1",
        unapplied: None,
    };

    pub fn is_filled(self) -> bool {
        self.fill != "none"
    }

    pub fn unfilled(self) -> Self {
        Self { fill: "none", ..self }
    }

    /// The width of the stroke, if there is one.
    pub fn stroke_width(self) -> Option<Length> {
        self.stroke_width.parse().ok().filter(|_| self.stroke != "none")
    }

    pub fn rule(self) -> Fill {
        if self.fill_rule == "evenodd" { Fill::EvenOdd } else { Fill::NonZero }
    }

    /// The colour of the fill, or of the stroke if there is no fill.
    pub fn colour(self) -> Option<String> {
        match Paint::from_str(if self.is_filled() { self.fill } else { self.stroke }) {
            Ok(Paint::Color(colour)) => Some(hexadecimal(colour)),
            Ok(Paint::CurrentColor) => self.color.parse().ok().map(hexadecimal),
            _ => None,
        }
    }
}

/// The colour that a choice names, in any of CSS's ways, or without the `#` that shells dislike.
pub(super) fn colour_named(key: &str) -> Option<String> {
    key.parse().or_else(|_| format!("#{key}").parse()).ok().map(hexadecimal)
}

fn hexadecimal(Color { red, green, blue, .. }: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl<'a> Sheets<'a> {
    pub fn of(document: &'a Document) -> Self {
        let mut rules = StyleSheet::new();
        for sheet in document.descendants().filter(|node| node.has_tag_name("style")) {
            sheet.children().filter_map(|text| text.text()).for_each(|text| rules.parse_more(text));
        }
        Self { rules, steps: 0.into() }
    }

    /// An element's style, given what it inherits.
    pub fn style(&self, node: Node<'a, 'a>, inherited: Style<'a>) -> Result<Style<'a>, Error> {
        // The `transform` attribute is applied, unlike the property of that name.
        let attributes = node.attributes().filter(|attribute| attribute.name() != "transform");
        let attributes = attributes.map(|attribute| Declaration {
            name: attribute.name(),
            value: attribute.value(),
            important: false,
        });
        let subject = Subject { node, sheets: self };
        let matching =
            self.rules.rules.iter().filter(|rule| self.step() && rule.selector.matches(&subject));
        let mut declarations: Vec<Declaration> = attributes
            .chain(
                matching
                    .flat_map(|rule| rule.declarations.iter().copied().take_while(|_| self.step())),
            )
            .chain(DeclarationTokenizer::from(node.attribute("style").unwrap_or_default()))
            .collect();
        if !self.step() {
            return Err(Error::too_large("steps in matching the style sheet", MAX_MATCHING_STEPS));
        }
        declarations.sort_by_key(|declaration| declaration.important);
        let mut style = inherited;
        for Declaration { name, value, .. } in declarations {
            match (name, value.trim()) {
                (_, "inherit") => {}
                ("fill", value) => style.fill = value,
                ("fill-rule", value) => style.fill_rule = value,
                ("color", value) => style.color = value,
                ("stroke", value) => style.stroke = value,
                ("stroke-width", value) => style.stroke_width = value,
                ("clip-path" | "mask" | "transform" | "transform-origin", value)
                    if value != "none" =>
                {
                    style.unapplied = Some(name)
                }
                _ => {}
            }
        }
        Ok(style)
    }

    /// Counts a step, and says whether it is within the limit: selectors can backtrack for ever.
    fn step(&self) -> bool {
        self.steps.replace(self.steps.get() + 1) < MAX_MATCHING_STEPS
    }
}

/// An element as a selector sees it.
struct Subject<'a, 's> {
    node: Node<'a, 'a>,
    sheets: &'s Sheets<'a>,
}

impl simplecss::Element for Subject<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        let node = self.node.parent_element().filter(|_| self.sheets.step())?;
        Some(Self { node, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let node = self.node.prev_sibling_element().filter(|_| self.sheets.step())?;
        Some(Self { node, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.node.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.node.prev_sibling_element().is_none()
    }
}
