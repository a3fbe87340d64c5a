//! The style that bears on a level, from attributes, style sheets and `style`.

use navcircle::Point;
use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, StyleSheet};
use svgtypes::{Color, Length, LengthUnit, Paint};

use super::element::Element;
use crate::Error;
use crate::import::Fill;

/// How many steps through the document matching the style sheets may take.
const MAX_MATCHING_STEPS: usize = 20_000_000;

#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    fill: &'a str,
    fill_opacity: &'a str,
    fill_rule: &'a str,
    color: &'a str,
    stroke: &'a str,
    stroke_width: &'a str,
    pub font_size: f64,
    /// Whether a viewport shows what lies outside it. This is not inherited.
    pub overflows: bool,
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
        fill_opacity: "1",
        fill_rule: "nonzero",
        color: "black",
        stroke: "none",
        stroke_width: "1",
        font_size: 16.0,
        overflows: false,
        unapplied: None,
    };

    /// Whether it has an inside, painted or not.
    pub fn has_fill(self) -> bool {
        !self.fill.eq_ignore_ascii_case("none")
    }

    /// Whether its inside can be seen.
    pub fn is_filled(self) -> bool {
        let opacity = self.fill_opacity.trim_end_matches('%').parse().unwrap_or(1.0);
        self.has_fill() && opacity > 0.0 && self.paint(self.fill).is_none_or(|it| it.alpha > 0)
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
        self.paint(if self.is_filled() { self.fill } else { self.stroke }).map(hexadecimal)
    }

    fn paint(self, paint: &str) -> Option<Color> {
        match Paint::from_str(paint) {
            Ok(Paint::Color(colour)) => Some(colour),
            Ok(Paint::CurrentColor) => self.color.parse().ok(),
            _ => None,
        }
    }
}

/// The colour that a choice names, in any of CSS's ways, or without the `#` that shells dislike.
pub(super) fn colour_named(key: &str) -> Option<String> {
    key.parse().or_else(|_| format!("#{key}").parse()).ok().map(hexadecimal)
}

/// The size in a `font-size`, or in a `font`, where a bare number is a weight.
fn font_size(property: &str, value: &str) -> Option<Length> {
    const NAMED: [(&str, &str); 9] = [
        ("xx-small", "9px"),
        ("x-small", "10px"),
        ("small", "13px"),
        ("medium", "16px"),
        ("large", "18px"),
        ("x-large", "24px"),
        ("xx-large", "32px"),
        ("larger", "120%"),
        ("smaller", "83.33%"),
    ];
    let words = value
        .split([' ', '/'])
        .map(|word| NAMED.iter().find(|it| it.0 == word).map_or(word, |it| it.1));
    let mut lengths = words.filter_map(|word| match word.strip_suffix("rem") {
        Some(times) => Some(Length::new(16.0 * times.parse::<f64>().ok()?, LengthUnit::Px)),
        None => word.parse::<Length>().ok(),
    });
    lengths.find(|length| property == "font-size" || length.unit != LengthUnit::None)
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
        let mut style = Style { overflows: false, ..inherited };
        for Declaration { name, value, .. } in declarations {
            match (name, value.trim()) {
                (_, "inherit") => {}
                ("fill", value) => style.fill = value,
                ("fill-opacity", value) => style.fill_opacity = value,
                ("overflow", value) => style.overflows = ["visible", "auto"].contains(&value),
                ("font" | "font-size", value) => {
                    let parent =
                        Element { node, viewport: Point::ZERO, font_size: inherited.font_size };
                    let size = font_size(name, value).map(|size| parent.units(size, "font-size"));
                    style.font_size = size.unwrap_or(style.font_size);
                }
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
