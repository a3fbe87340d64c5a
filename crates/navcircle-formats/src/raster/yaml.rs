//! The keys of a YAML mapping, each with the scalars under it.

use std::collections::BTreeMap;
use std::ops::Range;

use yaml_rust2::parser::{Event, Parser};

use crate::Error;
use crate::limits::MAX_ITEMS;

pub(super) struct Mapping {
    pub entries: Vec<Entry>,
    /// An alias is a range of these too, so nothing unfolds.
    pub scalars: Vec<String>,
}

pub(super) struct Entry {
    pub line: usize,
    pub key: String,
    pub items: Range<usize>,
}

pub(super) fn mapping(text: &str) -> Result<Mapping, Error> {
    // OpenCV writes this line, and Nav2 passes over it.
    let text = text.trim_start_matches("%YAML:1.0");
    // YAML allows a tab here, and the parser does not.
    let text = text.replace(":\t", ": ");
    let mut parser = Parser::new_from_str(&text);
    let (mut scalars, mut anchors) = (Vec::new(), BTreeMap::new());
    let (mut open, mut outermost) = (Vec::new(), Vec::new());
    loop {
        if scalars.len() + outermost.len() + open.len() > MAX_ITEMS {
            return Err(Error::too_large("values", MAX_ITEMS));
        }
        let (event, place) = parser.next_token().map_err(|cause| {
            Error::invalid(format!("this is not valid YAML: {}", cause.info()))
                .at_line(cause.marker().line())
        })?;
        let (anchor, items) = match event {
            Event::Scalar(scalar, _, anchor, _) => {
                scalars.push(scalar);
                (anchor, scalars.len() - 1..scalars.len())
            }
            Event::Alias(anchor) => (anchor, anchors.get(&anchor).cloned().unwrap_or_default()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, scalars.len()));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let (anchor, start) = open.pop().unwrap_or_default();
                (anchor, start..scalars.len())
            }
            Event::DocumentEnd | Event::StreamEnd => break,
            _ => continue,
        };
        anchors.insert(anchor, items.clone());
        outermost.extend((open.len() == 1).then_some((place.line(), items)));
    }
    let entries = outermost.as_chunks().0.iter().map(|[(line, key), (_, items)]| {
        let key = scalars[key.clone()].iter().flat_map(|key| key.chars()).take(64);
        Entry { line: *line, key: String::from_iter(key).to_lowercase(), items: items.clone() }
    });
    Ok(Mapping { entries: entries.collect(), scalars })
}
