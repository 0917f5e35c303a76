//! Faults and long runs, against every console on either engine.
//!
//! Each [`Check`] takes a size and a seed. This package's tests run them small, and
//! `cargo xtask soak` runs them large. `docs/reliability.md` says what they show.

mod calm;
mod checks;
pub mod command;
mod moves;
pub mod report;
mod rig;
mod saves;

pub use checks::{CHECKS, Check, Length};
pub use rig::{Engine, Rig};
