//! Moving AI scenarios: a line for each query, after one with the version.

use std::path::Path;

use navcircle::Point;

use super::QueryRow;
use crate::Error;
use crate::text::{coordinate, filled_lines};

pub(super) fn is_one(name: &Path, text: &str) -> bool {
    name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen"))
        || filled_lines(text).next().is_some_and(|(_, line)| is_version(line))
            && filled_lines(text).nth(1).is_some_and(|(_, line)| query(line).is_ok())
}

pub(super) fn read(text: &str) -> Result<Vec<QueryRow>, Error> {
    let lines = filled_lines(text).filter(|(_, line)| !is_version(line));
    lines.map(|(number, line)| query(line).map_err(|error| error.at_line(number))).collect()
}

fn is_version(line: &str) -> bool {
    line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"))
}

fn query(line: &str) -> Result<QueryRow, Error> {
    // Counted from the end, since the map's name may hold spaces.
    let words: Vec<&str> = line.split_whitespace().collect();
    let [_bucket, .., map, width, height, from_x, from_y, to_x, to_y, _cost] = words[..] else {
        let cause = "expected bucket, map, width, height, start x and y, goal x and y, and cost";
        return Err(Error::invalid(cause));
    };
    let [width, height, from_x, from_y, to_x, to_y] =
        [width, height, from_x, from_y, to_x, to_y].map(coordinate);
    let size = [width?, height?].map(|cells| cells as usize);
    let (from, to) = (Point::new(from_x?, from_y?), Point::new(to_x?, to_y?));
    let whole = [from.x, from.y, to.x, to.y].iter().all(|number| number.fract() == 0.0);
    let on_grid = whole && !map.to_lowercase().ends_with(".mesh");
    let to_center = if on_grid { Point::new(0.5, 0.5) } else { Point::ZERO };
    Ok(QueryRow {
        storeys: [None; 2],
        from: from + to_center,
        to: to + to_center,
        radius: None,
        grid_size: on_grid.then_some(size),
    })
}
