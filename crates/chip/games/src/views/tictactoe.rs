//! Tic-tac-toe on nine red and green LEDs. The bench reads those by itself.

use crate::tictactoe::{Action, Opponent, State, TicTacToe};
use gridcade_devices::chip::Chip;
use gridcade_rules::tictactoe::Player;
use gridcade_runtime::{
    Event, View,
    display::{Lamp, Matrix},
};

/// Half a blink.
const BEAT_FRAMES: u8 = 40;

/// The marks in red and green, with a cursor that blinks.
pub struct InLeds {
    frame: u8,
    /// Half blinks since the last event.
    beat: u8,
    are_cells_current: bool,
}

impl View for InLeds {
    const NEW: Self = Self {
        frame: 0,
        beat: 0,
        are_cells_current: false,
    };
    type Game = TicTacToe;
    type Display = Matrix;

    /// The cursor shows at once wherever it lands. Amber keeps its step.
    #[inline(always)]
    fn foresee(&mut self, _: impl Chip, _: &mut Matrix, _: &TicTacToe, _: Event<Action>) {
        (self.beat, self.frame, self.are_cells_current) = (0, self.frame % 2, false);
    }

    #[inline(always)]
    fn next_frame(&mut self) {
        self.frame += 1;
        if self.frame == BEAT_FRAMES {
            (self.frame, self.beat, self.are_cells_current) = (0, self.beat.wrapping_add(1), false);
        }
    }

    #[inline(always)]
    fn draw(&mut self, chip: impl Chip, matrix: &mut Matrix, game: &TicTacToe) {
        if !core::mem::replace(&mut self.are_cells_current, true) {
            matrix.paint(chip, |cell| {
                let is_lit = self.beat.is_multiple_of(2);
                let player = match game.state {
                    State::Moving if cell == game.cursor && is_lit => game.board.mover(),
                    State::Over if !is_lit && game.board.is_highlighted(cell) => return None,
                    _ => game.board.mark(cell)?,
                };
                Some(if player == Player::Red {
                    Lamp::Red
                } else {
                    Lamp::Green
                })
            });
        }
        let mode = match game.opponent {
            Opponent::Friend => None,
            Opponent::RandomBot => Some(Lamp::Red),
            // Amber is red and green in turn, too fast to see.
            Opponent::CleverBot => Some(Lamp::alternating(self.frame)),
            Opponent::PerfectBot => Some(Lamp::Green),
        };
        matrix.light_beside(chip, mode);
    }
}
