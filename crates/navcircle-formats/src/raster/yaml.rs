//! The little of YAML that ROS maps use: one mapping, of scalars and lists of scalars.

use crate::Error;
use crate::text::{filled_lines, quoted};

/// A key and its value.
pub(super) struct Entry<'a> {
    pub line: usize,
    pub key: String,
    pub items: Vec<&'a str>,
}

pub(super) fn entries(text: &str) -> Result<Vec<Entry<'_>>, Error> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut in_brackets = false;
    for (line, content) in filled_lines(text) {
        let content = without_comment(content);
        if ["", "---", "..."].contains(&content) || content.starts_with('%') {
            continue;
        } else if content.starts_with('{') {
            let cause = "settings in braces are not read: put each \"key: value\" on its own line";
            return Err(Error::invalid(cause).at_line(line));
        }
        let value = match content.split_once(':') {
            _ if in_brackets || content.starts_with('[') => content,
            _ if content.starts_with("- ") => content[2..].trim(),
            Some((key, value)) => {
                entries.push(Entry { line, key: unquoted(key).to_lowercase(), items: Vec::new() });
                value.trim()
            }
            None => content,
        };
        let stray = || {
            Error::invalid(format!("expected \"key: value\", not {}", quoted(content)))
                .at_line(line)
        };
        let items = &mut entries.last_mut().ok_or_else(stray)?.items;
        if in_brackets || value.starts_with('[') {
            in_brackets = !value.ends_with(']');
            items.extend(
                value
                    .trim_matches(['[', ']'])
                    .split(',')
                    .map(unquoted)
                    .filter(|item| !item.is_empty()),
            );
        } else if !value.is_empty() {
            items.push(unquoted(value));
        }
    }
    match entries.last() {
        Some(last) if in_brackets => {
            Err(Error::invalid("the list has no closing ]").at_line(last.line))
        }
        _ => Ok(entries),
    }
}

fn without_comment(line: &str) -> &str {
    let (mut quote, mut after_blank) = (None, true);
    let comment = line.find(|letter: char| {
        let starts_comment = letter == '#' && after_blank && quote.is_none();
        quote = match quote {
            None if after_blank && "\"'".contains(letter) => Some(letter),
            open => open.filter(|&open| open != letter),
        };
        after_blank = letter.is_whitespace();
        starts_comment
    });
    line[..comment.unwrap_or(line.len())].trim_end()
}

fn unquoted(word: &str) -> &str {
    let word = word.trim();
    ['"', '\'']
        .into_iter()
        .find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(word)
}
