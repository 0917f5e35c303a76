//! 2048's tunes.

use gridcade_rules::Direction;
use gridcade_runtime::{Tune, tune};

pub(super) const SELECT: Tune = tune!("A6:20");
pub(super) const ENTER: Tune = tune!("D6:60");
pub(super) const BACK: Tune = tune!("D5:60");
pub(super) const VICTORY: Tune = tune!(
    "F5:120 A#5:120 G5:120 C6:120 A5:120 D6:120 A#5:120 F6:240 -:60 D#6:120 G6:120 F6:120 A#6:500"
);
pub(super) const DEFEAT: Tune = tune!("C5:180 G4:180 G#4:180 D#4:180 E4:180 B3:180 -:60 C3:600");

pub(super) fn slide(direction: Direction) -> Tune {
    match direction {
        Direction::Left => tune!("E5:40"),
        Direction::Right => tune!("G5:40"),
        Direction::Up => tune!("C6:40"),
        Direction::Down => tune!("C5:40"),
    }
}
