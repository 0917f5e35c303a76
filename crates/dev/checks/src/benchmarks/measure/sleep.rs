//! The share of cycles that a console sleeps while it waits for the player.

use crate::routines::{action_buttons, short_game};
use anyhow::Result;
use gridcade_circuit::{CYCLES_PER_MS, Console};

use super::Finding;
use crate::benchmarks::{profile::Samples, rig::Program, rows::Each};

/// Every periodic job, up to 2048's three-second clock, comes round a whole number of times.
const WATCH: u64 = 6000 * CYCLES_PER_MS;

/// The presses that lead from each screen that waits to the next: the first screen and what it
/// turns into, the tour, and a short game up to each press of a button.
fn screens(console: Console) -> Vec<String> {
    let buttons = action_buttons(console);
    let is_button = |word: &&str| buttons.iter().any(|button| word.starts_with(button));
    let game = short_game(console);
    let stages = game.split_inclusive(is_button).map(|words| words.join(" "));
    let stops = ["", ""].iter().chain(console.routines().tour);
    stops.map(|stop| stop.to_string()).chain(stages).collect()
}

/// The figure is that of the busiest screen.
pub fn measure(console: Console) -> Result<Finding> {
    let (program, mut samples) = (Program::shipped(console.name)?, Samples::default());
    let (mut rig, mut most_awake) = (program.switch_on(0)?, 0);
    rig.boot();
    for presses in screens(console) {
        rig.tap(&presses);
        let (end, before) = (rig.cycles() + WATCH, rig.cycles_awake());
        while rig.cycles() < end {
            rig.step(&mut samples);
        }
        most_awake = most_awake.max(rig.cycles_awake() - before);
    }
    rig.check()?;
    let figure = Each::Asleep.of(console, 100.0 - 100.0 * most_awake as f64 / WATCH as f64);
    Ok(Finding::timed(program, samples, [figure]))
}
