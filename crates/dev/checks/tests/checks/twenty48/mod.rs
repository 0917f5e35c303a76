//! `2048`, as its player sees it.

mod endings;
mod menu_and_pause;
mod moves;

use gridcade_checks::{
    images,
    players::twenty48::{Tiles, resume},
};
use gridcade_circuit::Bench;

use crate::support::{booted, stored};

/// A board that is empty but for its top row.
fn top_row(row: [u32; 4]) -> Tiles {
    [row, [0; 4], [0; 4], [0; 4]]
}

/// Runs a test from the moment that a saved game is resumed: 120 ms ago, with 3 s on its clock.
fn from_game(tiles: Tiles, score: u32, test: impl Fn(&mut Bench)) {
    let image = images::with_paused_game(tiles, score);
    booted("2048", stored(image), |bench| {
        resume(bench);
        test(bench);
    });
}
