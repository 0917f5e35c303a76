//! Tic-tac-toe on the table. The player is X, and a friend or a bot is O.

use gridcade_rules::tictactoe::{Bot, Game, History, Player};
use gridcade_runtime::{Context, Event, table};

use super::{Action, Play, Rules, Verdict, step_on_grid};
use crate::handheld::play::BOT_DELAY_MS;

/// Why a hint's move is best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Reason {
    Best,
    Blocks,
    Wins,
}

/// Nine cells.
#[repr(C)]
pub struct TicTacToe {
    /// The two marks in line with the hint's cell, or 9 if it neither completes nor blocks a line.
    pub basis: [u8; 2],
    /// Why the hint is what it is.
    pub reason: Reason,
    /// The marks.
    pub board: Game,
    history: History,
}

impl TicTacToe {
    /// Whether a player of the rules, where red always starts, is O.
    pub fn is_o(play: &Play, player: Player) -> bool {
        (player == Player::Red) == play.o_started()
    }

    /// Whether it is O's turn.
    #[inline(never)]
    pub fn is_os_turn(&self, play: &Play) -> bool {
        Self::is_o(play, self.board.mover())
    }

    fn is_bots_turn(&self, play: &Play) -> bool {
        play.option() != 0 && self.is_os_turn(play)
    }

    #[inline(never)]
    fn choose(&mut self, context: impl Context, bot: Bot) -> u8 {
        context.with_rng(|rng| self.board.choose(bot, rng))
    }

    #[inline(never)]
    fn place(&mut self, context: impl Context, cell: u8) -> bool {
        context.start_timer(BOT_DELAY_MS);
        self.board.play(cell, &mut self.history)
    }
}

impl Rules for TicTacToe {
    const NEW: Self = Self {
        basis: [0; 2],
        reason: Reason::Best,
        board: Game::NEW,
        history: History::NEW,
    };

    fn begin(&mut self, _: impl Context) {
        self.board = Game::NEW;
        self.history.clear();
    }

    #[inline(always)]
    fn act(&mut self, context: impl Context, play: &mut Play, event: Event<Action>) -> bool {
        let mut has_moved = false;
        if let Some(way) = event.direction() {
            play.progress.cursor = step_on_grid(play.cursor(), 3, 3, way);
        } else if self.is_bots_turn(play) {
            // A press hurries the bot, so that the press is not lost.
            let bot = match play.option() {
                1 => Bot::Random,
                2 => Bot::Thumb,
                _ => Bot::Perfect,
            };
            let cell = self.choose(context, bot);
            has_moved = self.place(context, cell);
        }
        if event == Event::Pressed(Action::Act) {
            has_moved |= self.place(context, play.cursor());
        }
        has_moved
    }

    fn hint(&mut self, context: impl Context, play: &mut Play) -> bool {
        if self.is_bots_turn(play) {
            return false;
        }
        let cell = self.choose(context, Bot::Perfect);
        (play.progress.cursor, self.basis, self.reason) = (cell, [9; 2], Reason::Best);
        // Two marks and the hint's cell make a line if their squares of a magic square add up.
        let square = |cell: u8| table!([2u8, 7, 6, 9, 5, 1, 4, 3, 8]).get(cell.into());
        for first in 0..9 {
            for second in 0..first {
                let mark = self.board.mark(first);
                if square(cell) + square(first) + square(second) == 15
                    && mark == self.board.mark(second)
                    && mark.is_some()
                    && self.reason != Reason::Wins
                {
                    self.basis = [first, second];
                    self.reason = if mark == Some(self.board.mover()) {
                        Reason::Wins
                    } else {
                        Reason::Blocks
                    };
                }
            }
        }
        true
    }

    fn follow(&mut self, context: impl Context, play: &mut Play) {
        self.place(context, play.cursor());
    }

    /// The bot's answer goes back with the move.
    fn undo(&mut self, play: &mut Play) -> bool {
        let mut has_undone = false;
        while let Some(latest) = self.history.pop() {
            self.board.take_back(latest);
            has_undone = true;
            if !self.is_bots_turn(play) {
                break;
            }
        }
        has_undone
    }

    fn verdict(&mut self, play: &Play) -> Option<Verdict> {
        if !self.board.is_over() {
            None
        } else if !self.board.is_won() {
            Some(Verdict::Draw)
        } else if self.is_os_turn(play) {
            Some(Verdict::XWins)
        } else {
            Some(Verdict::OWins)
        }
    }
}
