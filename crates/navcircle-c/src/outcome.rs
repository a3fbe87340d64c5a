//! Statuses and messages, and the fence that no panic passes.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use navcircle::{Error, NoPath, Status};
use navcircle_formats::Options;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
    static TEXT: RefCell<CString> = RefCell::default();
}

/// Any outcome but success.
pub struct Failure(Status, String);

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Self {
        Self(status, message.to_string())
    }

    pub fn invalid(place: &str, cause: impl Display) -> Self {
        Self(Status::Invalid, format!("{place}: {cause}"))
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(Status::NotFound, message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(error.status(), error)
    }
}

impl From<NoPath> for Failure {
    fn from(reason: NoPath) -> Self {
        Self::new(reason.status(), reason)
    }
}

impl From<navcircle_formats::Error> for Failure {
    fn from(error: navcircle_formats::Error) -> Self {
        Self(error.status(), Options::reworded(&format!("{error:#}"), "options."))
    }
}

/// Does the work of an exported function.
pub fn call(work: impl FnOnce() -> Outcome) -> Status {
    // What a panic leaves half changed is behind a poisoned lock, and is never seen again.
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
        Err(Failure(Status::Unsound, format!("a fault in navcircle: {cause}")))
    });
    let Err(Failure(status, message)) = outcome else { return Status::Ok };
    // A thread that is ending has nowhere to keep it.
    _ = MESSAGE.try_with(|last| last.replace(terminated(&message)));
    status
}

/// A copy for C, which lasts until the thread's next.
pub fn lend(text: &str) -> *const c_char {
    let lent = TEXT.try_with(|last| {
        last.replace(terminated(text));
        last.borrow().as_ptr()
    });
    lent.unwrap_or(c"".as_ptr())
}

fn terminated(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Why this thread's last call that did not return `NAVC_STATUS_OK` ended as it did. It lasts
/// until the next such call.
#[unsafe(no_mangle)]
pub extern "C" fn navc_last_message() -> *const c_char {
    MESSAGE.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The name of a `NavcStatus`, such as `start_blocked`, which is the same in every language.
#[unsafe(no_mangle)]
pub extern "C" fn navc_status_name(status: i32) -> *const c_char {
    lend(Status::from_number(status).map_or("unknown", Status::name))
}

/// The library's version, such as `0.1.0`.
#[unsafe(no_mangle)]
pub extern "C" fn navc_version() -> *const c_char {
    lend(env!("CARGO_PKG_VERSION"))
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::arguments::Guarded;

    #[test]
    fn a_panic_is_a_status_and_retires_what_it_was_changing() {
        let guarded = Guarded::new(0);
        let status = call(|| {
            let _held = guarded.change()?;
            panic!("on purpose")
        });
        // SAFETY: the message ends with a zero, and no call replaces it meanwhile.
        let message = unsafe { CStr::from_ptr(navc_last_message()) };
        assert_eq!((status, message), (Status::Unsound, c"a fault in navcircle: on purpose"));
        assert_eq!(call(|| guarded.read().map(drop)), Status::Unsound);
    }
}
