//! Lays a HARD board, and finishes it by hints.

use gridcade_rules::Rng;
use gridcade_rules::mines::{CELLS, Field, History, Level, Phase, Step};

use crate::stopwatch::{Lap, time};

#[inline(never)]
pub fn begin(field: &mut Field, history: &mut History, rng: &mut Rng) {
    let first = rng.below(CELLS);
    field.lay(first, Level::Hard, rng);
    field.play_reveal(first, history);
    crate::store_and_resume(field);
}

/// A lucky player guesses between hints, and so scatters open cells and unproved flags.
#[inline(never)]
pub fn play(
    field: &mut Field,
    history: &mut History,
    step: &mut Step,
    is_lucky: bool,
    rng: &mut Rng,
) {
    while time(Lap::Hint, || field.hint(step)) {
        time(Lap::Move, || field.follow(step, history));
        for _ in 0..if is_lucky { 8u8 } else { 0 } {
            let cell = rng.below(CELLS);
            field.play_reveal(cell, history);
            if field.phase() == Phase::Lost
                && let Some(latest) = history.pop()
            {
                time(Lap::Move, || field.take_back(latest));
                field.play_flag(cell, history);
            }
        }
    }
    assert!(field.phase() == Phase::Won);
}
