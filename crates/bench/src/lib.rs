//! The virtual boards of Gridcade's consoles. This crate only joins the consoles to
//! [`gridcade_bench_core`], which has the parts, the clock and the native engine.

mod console;
mod flashing;
mod saves;

pub use console::{Console, UnknownConsole};
pub use gridcade_bench_core::*;
pub use gridcade_runtime::{Routines, Section};

/// A console on its virtual board.
pub type Bench = gridcade_bench_core::Bench<Console>;
