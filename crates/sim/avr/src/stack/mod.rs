//! The stack: a guard on it while a program runs, and a bound on it that holds for every run.

mod bound;
#[cfg(test)]
mod bound_tests;
mod guard;
mod walk;

pub use bound::{Bound, Frame, Unbounded};
pub(crate) use guard::Guard;
pub use guard::RamUse;
