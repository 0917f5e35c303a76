//! The handhelds' tunes.

use gridcade_runtime::{Tune, tune};

pub(super) use crate::mines::sounds::{DEFEAT, VICTORY};

/// Also tells a builder with a blank display that the chip is alive.
pub(super) const WELCOME: Tune = tune!("E5:60 B5:60 G#6:90");
pub(super) const STEP: Tune = tune!("A6:10");
pub(super) const ENTER: Tune = tune!("D6:40");
pub(super) const BACK: Tune = tune!("D5:40");
/// There is no hint, or nothing to undo.
pub(super) const REFUSAL: Tune = tune!("C4:150");
pub(super) const MOVE: Tune = tune!("E6:20");
/// A chip that powers down in mid-note would leave the buzzer's coil on.
pub(super) const SILENCE: Tune = tune!("-:10");
