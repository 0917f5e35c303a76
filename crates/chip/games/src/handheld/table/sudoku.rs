//! Sudoku on the table. Digits and pencil marks are picked on a pad in the shape of a box.

use gridcade_rules::sudoku::{Board, History, Level, Size, Step};
use gridcade_runtime::{Context, Event};

use super::{Action, Play, Progress, Rules, Verdict, step_on_grid};
use crate::handheld::Mode;

/// A puzzle.
#[repr(C)]
pub struct Sudoku {
    /// The latest hint.
    pub step: Step,
    /// The puzzle and what is written on it.
    pub board: Board,
    history: History,
}

impl Sudoku {
    pub(in crate::handheld) fn start_deal(
        &mut self,
        context: impl Context,
        [level, size]: [u8; 2],
    ) {
        context.with_rng(|rng| {
            self.board
                .start_deal(Size::from_number(size), Level::from_number(level), rng)
        });
    }

    /// Deals about as many slices as the chip gets through in 20 ms. Gives whether that was all.
    #[inline(always)]
    pub(in crate::handheld) fn deal_on(&mut self) -> bool {
        let slices: u8 = match (self.board.level(), self.board.size()) {
            (Level::Hard, Size::Nine) => 30,
            (Level::Hard, _) => 80,
            _ => 120,
        };
        (0..slices).any(|_| self.board.deal_slice())
    }
}

impl Rules for Sudoku {
    const NEW: Self = Self {
        step: Step::NEW,
        board: Board::NEW,
        history: History::NEW,
    };

    fn begin(&mut self, _: impl Context) {
        self.history.clear();
    }

    #[inline(always)]
    fn act(&mut self, _: impl Context, play: &mut Play, event: Event<Action>) -> bool {
        let (cell, size) = (play.cursor(), self.board.size());
        let digit = self.board.digit(cell);
        match (play.mode, event) {
            (Mode::Moving, Event::Pushed(way) | Event::Repeated(way)) => {
                play.progress.cursor = step_on_grid(cell, size.side(), size.side(), way)
            }
            (_, Event::Pushed(way) | Event::Repeated(way)) => {
                play.key = step_on_grid(play.key, size.box_width(), size.box_height(), way)
            }
            (Mode::Moving, Event::Pressed(Action::Act)) if !self.board.is_given(cell) => {
                (play.mode, play.key) = (Mode::Digits, digit.saturating_sub(1));
            }
            (Mode::Moving, Event::Pressed(Action::Back)) if digit == 0 => {
                (play.mode, play.key) = (Mode::Marks, 0)
            }
            (Mode::Digits, Event::Pressed(Action::Act)) => {
                play.mode = Mode::Moving;
                // Picking the digit that is there erases it.
                let picked = if play.key + 1 == digit {
                    0
                } else {
                    play.key + 1
                };
                return self.board.write(cell, picked, &mut self.history);
            }
            (Mode::Marks, Event::Pressed(Action::Act)) => {
                return self
                    .board
                    .toggle_mark(cell, play.key + 1, &mut self.history);
            }
            (_, Event::Pressed(_)) => play.mode = Mode::Moving,
            _ => {}
        }
        false
    }

    fn beat(&mut self, progress: &mut Progress) -> bool {
        progress.count_second();
        true
    }

    fn hint(&mut self, _: impl Context, play: &mut Play) -> bool {
        let has_step = self.board.hint(&mut self.step);
        if has_step {
            play.progress.cursor = self.step.cell;
        }
        has_step
    }

    fn follow(&mut self, _: impl Context, _: &mut Play) {
        self.board.follow(&self.step, &mut self.history);
    }

    fn undo(&mut self, play: &mut Play) -> bool {
        let Some(latest) = self.history.pop() else {
            return false;
        };
        play.progress.cursor = latest.cell();
        self.board.take_back(latest);
        true
    }

    fn verdict(&mut self, _: &Play) -> Option<Verdict> {
        self.board.is_solved().then_some(Verdict::Solved)
    }
}
