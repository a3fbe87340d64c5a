//! Grids of the Moving AI Lab's benchmarks: a header, then a character for each cell.

use navcircle::limits::MAX_GRID_CELLS;
use navcircle::{Grid, Level};

use crate::import::{Choices, Role, Sort, simplified};
use crate::text::{filled_lines, quoted};
use crate::{Content, Error, Format, Opened, Options};

const FLOOR: &[u8] = b".GS";
const BLOCKED: &[u8] = b"@OTW";

pub(crate) fn read(text: &str, options: &Options) -> Result<Opened, Error> {
    let mut lines = filled_lines(text);
    let (width, height) = read_header(&mut lines)?;
    let rows = read_rows(lines, width, height)?;
    let mut present = [false; 256];
    rows.iter().copied().flatten().for_each(|&cell| present[usize::from(cell)] = true);

    let (mut choices, mut is_floor, mut warnings) =
        (Choices::new(options), [false; 256], Vec::new());
    for cell in (0..=u8::MAX).filter(|&cell| present[usize::from(cell)]) {
        let (letter, kind) = (char::from(cell), cell.to_ascii_uppercase());
        let role = choices.offer(Sort::Values, &letter.to_string());
        is_floor[usize::from(cell)] =
            role.map_or(FLOOR.contains(&kind), |role| matches!(role, Role::Floor | Role::Ignored));
        if role.is_none() && !FLOOR.contains(&kind) && !BLOCKED.contains(&kind) {
            warnings.push(format!(
                "'{letter}' is not a known kind of cell, and is blocked: --floor opens it"
            ));
        }
    }
    choices.check_all_met()?;

    let floor =
        Grid::from_fn(width, height, |column, row| is_floor[usize::from(rows[row][column])])?
            .to_shape();
    let mut level = Level::new().floor(simplified(floor, options.simplify));
    for cell in (0..=u8::MAX).filter(|&cell| cell != b'.' && is_floor[usize::from(cell)]) {
        let cells = Grid::from_fn(width, height, |column, row| rows[row][column] == cell)?;
        level = level.terrain(char::from(cell), cells.to_shape());
    }
    let grid_size = Some([width, height]);
    Ok(Opened { warnings, grid_size, ..Opened::new(Format::MovingAi, Content::Level(level)) })
}

/// Reads up to the line `map`, for the width and the height.
fn read_header<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, usize), Error> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let fault =
            |cause: &str| Error::invalid(format!("{} {cause}", quoted(line))).at_line(number);
        let count = || value.trim().parse::<u64>().map_err(|_| fault("needs a whole number"));
        match key.to_lowercase().as_str() {
            "width" => width = Some(count()?),
            "height" => height = Some(count()?),
            "map" => {
                let size = width.zip(height);
                let (width, height) =
                    size.ok_or_else(|| fault("needs a width and a height above it"))?;
                if width.max(1).saturating_mul(height.max(1)) > MAX_GRID_CELLS as u64 {
                    return Err(
                        Error::too_large("cells", MAX_GRID_CELLS).at(format!("{width} × {height}"))
                    );
                }
                return Ok((width as usize, height as usize));
            }
            // The type says how a grid search moves, and anything else is a title.
            _ => {}
        }
    }
    Err(Error::invalid("the header must have the lines \"height N\", \"width N\" and \"map\""))
}

fn read_rows<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    width: usize,
    height: usize,
) -> Result<Vec<&'a [u8]>, Error> {
    let mut rows = Vec::new();
    for (number, line) in lines {
        let cause = if rows.len() == height {
            format!("there are more rows than the height of {height}")
        } else if let Some(letter) = line.chars().find(|letter| !letter.is_ascii()) {
            format!("'{letter}' is not a kind of cell")
        } else if line.len() != width {
            format!("the row has {} cells, but the width is {width}", line.len())
        } else {
            rows.push(line.as_bytes());
            continue;
        };
        return Err(Error::invalid(cause).at_line(number));
    }
    if rows.len() < height {
        return Err(Error::invalid(format!("the file ends after {} of {height} rows", rows.len())));
    }
    Ok(rows)
}
