//! Floors that lie over one another: against their flat selves, and against closed forms.

mod bridges;
mod cut;
mod found;
