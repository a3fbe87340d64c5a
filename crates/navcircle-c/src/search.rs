//! Spreading one query over several frames.

use navcircle::{Path, Search, Status};

use crate::agent::NavcAgent;
use crate::arguments::{Guarded, out};
use crate::map::NavcMap;
use crate::outcome::{Failure, call};
use crate::path::{NavcPath, fill};
use crate::shape::NavcPlace;

/// A query that is worked on a little at a time. One serves for any number, in turn.
pub struct NavcSearch(Guarded<Option<Search>>);

/// A search with no query yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_search_new(search: *mut *mut NavcSearch) -> Status {
    call(|| make!(search, NavcSearch, None))
}

/// Frees a search.
#[unsafe(no_mangle)]
pub extern "C" fn navc_search_free(search: Option<Box<NavcSearch>>) {
    drop(search);
}

/// Begins a query, in place of any earlier one.
#[unsafe(no_mangle)]
pub extern "C" fn navc_search_begin(
    search: Option<&NavcSearch>,
    map: Option<&NavcMap>,
    from: NavcPlace,
    to: NavcPlace,
    agent: NavcAgent,
) -> Status {
    call(|| {
        let (from, to, agent) = (from.checked()?, to.checked()?, agent.checked()?);
        let (mut search, map) = (change!(search), read!(map));
        search.get_or_insert_default().begin(&map, from, to, agent);
        Ok(())
    })
}

/// Goes on for about this many steps, of some tens of nanoseconds each. Once `is_done`, which an
/// error is too, the status and the path are those of `navc_map_path`. The map may change
/// meanwhile: the search begins again only if that could alter its answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_search_resume(
    search: Option<&NavcSearch>,
    map: Option<&NavcMap>,
    steps: usize,
    path: Option<&NavcPath>,
    is_done: *mut bool,
) -> Status {
    // Written first, so that no error keeps a loop going.
    let is_done = out(is_done, "is_done").map(|place| place.write(true));
    fill(path, || {
        let (is_done, mut search, mut found) = (is_done?, change!(search), Path::default());
        let search =
            search.as_mut().ok_or_else(|| Failure::invalid("search", "it has not begun"))?;
        let outcome = search.resume(&*read!(map), steps, &mut found);
        *is_done = outcome.is_some();
        Ok(outcome.transpose()?.map(|()| found).unwrap_or_default())
    })
}
