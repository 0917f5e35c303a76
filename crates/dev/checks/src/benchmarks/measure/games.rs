//! The slowest step of 2048, Sudoku and tic-tac-toe, as shipped.

use crate::players::{self, sudoku, tictactoe};
use anyhow::{Result, ensure};
use gridcade_circuit::{CYCLES_PER_MS, Cycles, Options};

use super::Finding;
use crate::benchmarks::{
    profile::Samples,
    rig::{Program, Rig, milliseconds},
    rows::Work,
};

const SUDOKUS: u64 = 200;
/// A frame is 504 bytes of pixels. More than this means that a periodic refresh joined in.
const MOST_BYTES_IN_ONE_FRAME: u64 = 1000;

/// The worst move of a game that reaches 2048.
pub fn move_2048() -> Result<Finding> {
    let (program, mut samples) = (Program::shipped("2048")?, Samples::default());
    let (mut rig, mut worst) = (program.switch_on(0)?, 0);
    rig.boot();
    for control in players::winning_presses(program.console, Options::default()) {
        let spell = rig.answer(&control, &mut samples)?;
        if spell.bytes <= MOST_BYTES_IN_ONE_FRAME {
            worst = worst.max(spell.cycles);
        }
    }
    ensure!(
        rig.shows("YOU WIN"),
        "the firmware did not play the native engine's game"
    );
    let figure = Work::Move2048.took(milliseconds(worst));
    Ok(Finding::timed(program, samples, [figure]))
}

/// Dealing is the longest silence on the wire after `check`.
pub fn hard_sudoku() -> Result<Finding> {
    let (program, mut samples) = (Program::shipped("sudoku-lcd")?, Samples::default());
    let mut worst = 0;
    for seed in 0..SUDOKUS {
        let mut rig = program.switch_on(seed)?;
        rig.boot();
        rig.tap("check up");
        worst = worst.max(rig.answer("check", &mut samples)?.longest_silence);
        let blanks = sudoku::blanks(&sudoku::digits(&rig)).len();
        ensure!(blanks == 12, "seed {seed} dealt {blanks} blanks");
    }
    let figure = Work::HardSudoku.took(milliseconds(worst));
    Ok(Finding::timed(program, samples, [figure]))
}

/// The worst move in games that between them have every first and second move of the player's.
pub fn perfect_bot() -> Result<Finding> {
    let (program, mut samples) = (Program::shipped("tictactoe")?, Samples::default());
    let mut worst = 0;
    for (first, second) in (0..9).flat_map(|first| (0..7).map(move |second| (first, second))) {
        let mut rig = program.switch_on(0)?;
        rig.boot();
        rig.tap("right centre");
        for steps in [first, second, 0, 0] {
            rig.tap(&"right ".repeat(steps));
            worst = worst.max(bots_reply(&mut rig, &mut samples)?);
            if tictactoe::is_over(&tictactoe::look(&mut rig)) {
                break;
            }
        }
    }
    let figure = Work::PerfectBot.took(milliseconds(worst));
    Ok(Finding::timed(program, samples, [figure]))
}

/// Places a mark, and gives the longest spell awake until the bot has answered.
fn bots_reply(rig: &mut Rig, samples: &mut Samples) -> Result<Cycles> {
    let greens = |rig: &Rig| rig.matrix().iter().filter(|colour| colour[1] > 0).count();
    let (before, mut longest) = (greens(rig), 0);
    rig.press("centre")?;
    rig.wait(170);
    let end = rig.cycles() + 30 * CYCLES_PER_MS;
    while rig.cycles() < end {
        longest = longest.max(rig.spell(samples, |spell| spell.cycles > 0)?.cycles);
    }
    rig.wait(5);
    ensure!(
        greens(rig) == before + 1,
        "the bot did not move while it was timed"
    );
    Ok(longest)
}
