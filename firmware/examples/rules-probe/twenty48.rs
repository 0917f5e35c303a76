//! Makes a move of 2048 and takes it back.

use core::hint::black_box;

use gridcade_rules::twenty48::{Game, History, Slide};
use gridcade_rules::{Direction, Rng};

#[inline(never)]
pub fn play(game: &mut Game, history: &mut History, slide: &mut Slide, rng: &mut Rng) {
    game.start(rng);
    game.play(black_box(Direction::Left), rng, black_box(slide), history);
    if let Some(latest) = history.pop() {
        game.take_back(latest);
    }
    crate::store_and_resume(game);
    assert!(game.can_move() && !game.has_won());
}
