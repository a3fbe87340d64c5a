//! navcircle for C and C++, and the ground that the C# package stands on.
//!
//! The comments of the exported items become those of `include/navcircle.h`.
//!
//! # Safety
//!
//! Every function here has one contract, which the head of that file states: a pointer is null or
//! points to as many live values as its count says, and text ends with a zero. Raw pointers are
//! checked in `arguments`. Handles come as references, and change under a lock.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

#[macro_use]
mod arguments;

mod agent;
mod body;
mod chain;
mod circles;
mod crowd;
mod edits;
mod goal;
mod level;
mod map;
mod member;
mod outcome;
mod passages;
mod path;
mod queries;
mod questions;
mod search;
mod shape;
mod storeys;
mod terrain;
mod walker;
