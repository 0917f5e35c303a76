//! Minesweeper's tunes.

use gridcade_runtime::{Tune, tune};

/// Also tells a builder with a blank display that the chip is alive.
pub(crate) const NEW_GAME: Tune = tune!("A5:60");
pub(crate) const REVEAL: Tune = tune!("E6:20");
pub(crate) const FLAG: Tune = tune!("B5:30");
pub(crate) const LEVEL: Tune = tune!("D6:30");
pub(crate) const VICTORY: Tune =
    tune!("D5:100 A5:100 F#5:100 D6:100 B5:100 E6:100 C#6:100 F#6:200 -:40 A6:400");
pub(crate) const DEFEAT: Tune =
    tune!("F3:60 C#3:60 E3:60 C3:200 -:100 A#4:160 F#4:160 F4:160 A#3:500");
