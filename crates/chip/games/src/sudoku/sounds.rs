//! The tunes of Sudoku with three lives.

use gridcade_runtime::{Tune, tune};

pub(super) const INTRO: Tune = tune!(
    "E5:150 G5:150 D5:150 A5:300 -:50 G5:150 B5:150 F#5:150 C6:300 -:50
     B5:150 D6:150 A5:150 E6:150 D6:150 F#5:150 G5:500"
);
pub(super) const TICK: Tune = tune!("C7:10");
pub(super) const WARNING: Tune = tune!("F#4:180");
pub(super) const ERROR: Tune = tune!("D3:350");
pub(super) const GOOD: Tune = tune!("E6:150");
pub(super) const VICTORY: Tune =
    tune!("G5:110 D6:110 B5:110 E6:110 C6:110 F#6:110 D6:110 A6:110 G6:450");
pub(super) const DEFEAT: Tune = tune!("D5:200 G#4:200 A4:200 D#4:200 E4:200 -:60 A3:600");
