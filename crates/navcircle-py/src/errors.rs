//! The library's errors as exceptions.

use std::fmt::Display;

use navcircle::{Error, NoPath, Status};
use navcircle_formats::Options;
use pyo3::prelude::*;

use crate::output::value;

/// Anything that can be raised.
pub struct Raised(PyErr);

pub type Outcome<T = ()> = Result<T, Raised>;

impl Raised {
    fn new(status: Status, message: impl Display) -> Self {
        let class = if status == Status::Io { "FileError" } else { "Error" };
        Self(Python::attach(|py| {
            let error = value(py, class, (message.to_string(),));
            let error = error.and_then(|it| it.setattr("code", status.name()).map(|()| it));
            error.map_or_else(|fault| fault, PyErr::from_value)
        }))
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(Status::Invalid, message)
    }
}

/// What was found, if anything. A question that makes no sense raises.
pub fn found<T>(answer: Result<T, NoPath>) -> Outcome<Option<T>> {
    match answer {
        Err(reason) if reason.status().is_error() => Err(reason.into()),
        answer => Ok(answer.ok()),
    }
}

/// `ok`, or the name of the reason why nothing was found.
pub fn status<T>(answer: Result<T, NoPath>) -> Outcome<&'static str> {
    let status = answer.as_ref().map_or_else(|reason| reason.status(), |_| Status::Ok);
    found(answer).map(|_| status.name())
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self::new(error.status(), error)
    }
}

impl From<NoPath> for Raised {
    fn from(reason: NoPath) -> Self {
        Self::new(reason.status(), reason)
    }
}

impl From<navcircle_formats::Error> for Raised {
    fn from(error: navcircle_formats::Error) -> Self {
        Self::new(error.status(), Options::reworded(&format!("{error:#}"), ""))
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}
