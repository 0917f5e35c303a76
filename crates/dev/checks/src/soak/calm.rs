//! The same presses made slowly and cleanly on a good board, as the measure of what should happen.

use fastrand::Rng;
use gridcade_circuit::{Bench, Grid, Routines};

use crate::soak::moves::{assert_no_faults, look, pick};

/// Too few to reach an ending, where timers would make the pace of the presses matter.
const ROUND: usize = 24;

/// A round of random presses, from a game that has just begun.
pub(crate) fn round(
    routines: &Routines,
    rng: &mut Rng,
    names: &[&'static str],
) -> Vec<&'static str> {
    let mut presses: Vec<_> = (0..ROUND).map(|_| pick(rng, names)).collect();
    // A wipe of the board takes with it the trace of any press before them.
    let mut index = 0;
    presses.retain(|name| {
        index += 1;
        index < ROUND / 3 || !routines.wipes.contains(name)
    });
    cut_short(routines, presses)
}

/// Drops the first press that may end the game, and all that follow.
pub(crate) fn cut_short(routines: &Routines, mut presses: Vec<&'static str>) -> Vec<&'static str> {
    if let Some((button, safe)) = routines.safe_presses {
        let mut places = (0..presses.len()).filter(|&index| presses[index] == button);
        presses.truncate(places.nth(safe).unwrap_or(presses.len()));
    }
    presses
}

/// Makes each press only when the console has finished with the last.
pub(crate) fn press_calmly(bench: &mut Bench, presses: &[&str]) {
    for name in presses {
        bench.tap(name);
    }
}

/// Asserts that `bench` has come to the same state of play as `calm`.
#[track_caller]
pub(crate) fn assert_same_play(bench: &mut Bench, calm: &mut Bench, presses: &[&str]) {
    let [seen, wanted] = [&mut *bench, &mut *calm].map(state_of_play);
    assert!(
        seen == wanted,
        "after {presses:?}:\n{}instead of\n{}",
        bench.read(),
        calm.read()
    );
    assert_no_faults(bench);
}

/// The board and the text, but for clocks and scores, which depend on the pace.
fn state_of_play(bench: &mut Bench) -> (Option<Grid>, Vec<String>) {
    // Long enough to tell a blinking LED from a steady one.
    bench.wait(700);
    let mut reading = look(bench);
    reading.text.retain(|line| !line.contains("SCORE "));
    let is_clock = |word: &str| {
        word.split_once(':')
            .is_some_and(|(_, seconds)| seconds.parse::<u8>().is_ok())
    };
    let words = reading
        .text
        .iter()
        .map(|line| line.split(' ').filter(|word| !is_clock(word)));
    let text = words.map(|words| Vec::from_iter(words).join(" ")).collect();
    (reading.grid, text)
}
