//! Parsing XML within the limits on nesting and on what entities unfold into.

use roxmltree::{Document, Node, ParsingOptions};

use crate::Error;
use crate::limits::{MAX_NESTING, MAX_UNFOLDED_BYTES};

pub(crate) fn parse(text: &str) -> Result<Document<'_>, Error> {
    check_entities(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let text = if text.trim_start().starts_with("<?xml") { text.trim_start() } else { text };
    let document = Document::parse_with_options(text, options)
        .map_err(|cause| Error::invalid(format_args!("the XML is damaged or cut off: {cause}")))?;
    if document
        .descendants()
        .any(|node| node.is_element() && node.ancestors().nth(MAX_NESTING).is_some())
    {
        return Err(Error::too_large("elements inside one another", MAX_NESTING));
    }
    Ok(document)
}

/// The line on which an element starts. This reads the text up to there, so it is for errors only.
pub(crate) fn line_of(node: Node) -> usize {
    node.document().text_pos_at(node.range().start).row as usize
}

/// Some editors name long strings with entities. Those that hold markup could multiply.
fn check_entities(text: &str) -> Result<(), Error> {
    let mut longest = 0;
    for (at, _) in text.match_indices("<!ENTITY") {
        let quoted = text[at..].trim_start_matches(|letter| letter != '"' && letter != '\'');
        let Some(quote) = quoted.chars().next() else { break };
        let value = quoted[1..].split(quote).next().unwrap_or_default();
        if value.contains(['<', '&']) {
            return Err(Error::invalid("XML entities may hold plain text only"));
        }
        longest = value.len().max(longest);
    }
    if longest > 0 && text.matches('&').count() > MAX_UNFOLDED_BYTES / longest {
        return Err(Error::too_large("bytes from XML entities", MAX_UNFOLDED_BYTES));
    }
    Ok(())
}
