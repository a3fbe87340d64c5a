//! Checked reading and writing of what C points to.
//!
//! The macros name the argument in the error. A function takes its outputs before it changes
//! anything, and locks a map after other handles and a path last of all, so that threads cannot
//! wait for each other in a ring.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use navcircle::Status;

use crate::outcome::{Failure, Outcome};

/// The content of a handle, to look at.
macro_rules! read {
    ($handle:ident) => {
        $crate::arguments::given($handle, stringify!($handle))?.0.read()?
    };
}

/// The content of a handle, to change.
macro_rules! change {
    ($handle:ident) => {
        $crate::arguments::given($handle, stringify!($handle))?.0.change()?
    };
}

/// The place for a result.
macro_rules! out {
    ($pointer:ident) => {
        $crate::arguments::out($pointer, stringify!($pointer))?
    };
}

/// Works out a result, once it is known that there is a place for it.
macro_rules! give {
    ($pointer:ident, $result:expr) => {{
        let place = out!($pointer);
        place.write($result);
        Ok(())
    }};
}

/// The same for a new handle, which is null if its content fails.
macro_rules! make {
    ($pointer:ident, $handle:ident, $content:expr) => {{
        let place = out!($pointer).write(std::ptr::null_mut());
        *place = Box::into_raw(Box::new($handle($crate::arguments::Guarded::new($content))));
        Ok(())
    }};
}

macro_rules! array {
    ($pointer:expr, $count:expr) => {
        $crate::arguments::array($pointer, $count, stringify!($pointer))?
    };
}

macro_rules! text {
    ($pointer:expr) => {
        $crate::arguments::text($pointer, stringify!($pointer))?
    };
}

macro_rules! options {
    ($pointer:expr) => {
        $crate::arguments::options($pointer, stringify!($pointer))?
    };
}

/// What a handle holds.
pub struct Guarded<T>(RwLock<T>);

impl<T> Guarded<T> {
    pub fn new(content: T) -> Self {
        Self(RwLock::new(content))
    }

    pub fn read(&self) -> Outcome<RwLockReadGuard<'_, T>> {
        self.0.read().map_err(retired)
    }

    pub fn change(&self) -> Outcome<RwLockWriteGuard<'_, T>> {
        self.0.write().map_err(retired)
    }
}

fn retired<T>(_: T) -> Failure {
    Failure::new(Status::Unsound, "an earlier fault in navcircle has left this handle unusable")
}

pub fn given<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| Failure::invalid(name, "it is null"))
}

pub unsafe fn out<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut MaybeUninit<T>> {
    given(pointer.cast::<MaybeUninit<T>>().as_mut(), name)
}

fn check_array<T>(pointer: *const T, count: usize, name: &str) -> Outcome {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::invalid(name, format_args!("no memory holds {count} items")));
    }
    given((!pointer.is_null()).then_some(()), name)
}

pub unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(pointer, count, name)?;
    Ok(std::slice::from_raw_parts(pointer, count))
}

pub unsafe fn out_array<'a, T>(
    pointer: *mut T,
    count: usize,
    name: &str,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(pointer, count, name)?;
    Ok(std::slice::from_raw_parts_mut(pointer.cast(), count))
}

/// Hands back as much of a list as there is room for, and its whole length.
pub unsafe fn list<T>(
    all: impl IntoIterator<Item = impl Into<T>>,
    items: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let (room, count) = (out_array(items, capacity, "items")?, out!(count));
    let mut all = all.into_iter();
    let written = room.iter_mut().zip(&mut all).map(|(slot, item)| _ = slot.write(item.into()));
    count.write(written.count() + all.count());
    Ok(())
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    given(optional_text(pointer, name)?, name)
}

pub unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Outcome<Option<&'a str>> {
    let text = (!pointer.is_null()).then(|| CStr::from_ptr(pointer).to_str());
    text.transpose().map_err(|_| Failure::invalid(name, "it is not UTF-8"))
}

/// Copies a struct of options from an earlier or a later version of the header.
///
/// `T` begins with its size as a `usize`, and is valid when all zero. A field that is added must
/// begin at or after the old size, since the old padding holds anything.
pub unsafe fn options<T>(pointer: *const T, name: &str) -> Outcome<T> {
    const LARGEST: usize = 4096;
    let size = *given(pointer.cast::<usize>().as_ref(), name)?;
    if !(1..=LARGEST).contains(&size) || !size.is_multiple_of(size_of::<usize>()) {
        return Err(Failure::invalid(name, format_args!("its size is {size}: set it by sizeof")));
    }
    let known = size.min(size_of::<T>());
    if array(pointer.cast::<u8>().add(known), size - known, name)?.iter().any(|&byte| byte != 0) {
        let message = format_args!("{name}: it sets an option of a later version of navcircle");
        return Err(Failure::new(Status::Unsupported, message));
    }
    let mut copy = MaybeUninit::<T>::zeroed();
    copy.as_mut_ptr().cast::<u8>().copy_from(pointer.cast(), known);
    Ok(copy.assume_init())
}

/// The same where null stands for all the defaults.
pub unsafe fn optional<T>(pointer: *const T, name: &str) -> Outcome<T> {
    if pointer.is_null() { Ok(std::mem::zeroed()) } else { options(pointer, name) }
}

/// An option, unless it was left at zero.
pub fn set<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

/// The variant with this number, among those given in order from 0.
pub fn variant<T, const N: usize>(number: i32, all: [T; N], name: &str) -> Outcome<T> {
    let found = usize::try_from(number).ok().and_then(|index| all.into_iter().nth(index));
    found.ok_or_else(|| Failure::invalid(name, format_args!("{number} is none of its kinds")))
}

/// An item of one of a map's or a level's lists.
pub fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Outcome<&'a T> {
    let cause = || format!("there are {}", items.len());
    items.get(index).ok_or_else(|| Failure::invalid(&format!("{what} {index}"), cause()))
}
