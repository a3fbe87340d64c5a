//! The rows of delimited text.

use csv::{ReaderBuilder, StringRecord, Trim};

/// The rows that are not blank, each with the line that it starts on. Cells are trimmed.
pub(crate) fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // Rows of any length, from text in memory, cannot fail.
    let rows = builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    rows.filter(|cells| !cells.as_slice().is_empty()).map(|cells| {
        // The reader's position is that of the blank lines before the row.
        let (byte, line) =
            cells.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let blanks = text.as_bytes()[byte..].iter().take_while(|byte| b"\r\n".contains(byte));
        (line + blanks.filter(|&&byte| byte == b'\n').count(), cells)
    })
}
