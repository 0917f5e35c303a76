//! Lets a bot make a move of tic-tac-toe, and takes it back.

use core::hint::black_box;

use gridcade_rules::Rng;
use gridcade_rules::tictactoe::{Bot, Game, History};

#[inline(never)]
pub fn play(game: &mut Game, history: &mut History, rng: &mut Rng) {
    let cell = game.choose(black_box(Bot::Perfect), rng);
    game.play(cell, history);
    if let Some(latest) = history.pop() {
        game.take_back(latest);
    }
    crate::store_and_resume(game);
}
