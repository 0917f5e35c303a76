//! The handhelds' tunes.

use gridcade_runtime::{Tune, tune};

/// A win.
pub const VICTORY: Tune =
    tune!("D5:100 A5:100 F#5:100 D6:100 B5:100 E6:100 C#6:100 F#6:200 -:40 A6:400");
/// A loss.
pub const DEFEAT: Tune = tune!("F3:60 C#3:60 E3:60 C3:200 -:100 A#4:160 F#4:160 F4:160 A#3:500");

/// Also tells a builder with a blank display that the chip is alive.
pub(crate) const WELCOME: Tune = tune!("E5:60 B5:60 G#6:90");
pub(crate) const STEP: Tune = tune!("A6:10");
pub(crate) const ENTER: Tune = tune!("D6:40");
pub(crate) const BACK: Tune = tune!("D5:40");
/// There is no hint, or nothing to undo.
pub(crate) const REFUSAL: Tune = tune!("C4:150");
pub(crate) const MOVE: Tune = tune!("E6:20");
/// A chip that powers down in mid-note would leave the buzzer's coil on.
pub(crate) const SILENCE: Tune = tune!("-:10");
