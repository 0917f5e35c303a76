//! Minesweeper's tunes.

pub(crate) use gridcade_handheld::sounds::{DEFEAT, VICTORY};
use gridcade_runtime::{Tune, tune};

/// Also tells a builder with a blank display that the chip is alive.
pub(crate) const NEW_GAME: Tune = tune!("A5:60");
pub(crate) const REVEAL: Tune = tune!("E6:20");
pub(crate) const FLAG: Tune = tune!("B5:30");
pub(crate) const LEVEL: Tune = tune!("D6:30");
