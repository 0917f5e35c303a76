//! The player's moves, and taking them back.

use super::board::{Cell, DIGIT, GIVEN, NARROWED, NINE_MARK};
use super::digits::bit;
use super::{Board, House, Rule, Step};

/// A move, as what it takes to undo it. No move changes more than one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Move {
    cell: u8,
    house: House,
    before: [Cell; 9],
}

impl Move {
    /// A cell that it changed, for the cursor.
    #[must_use]
    pub fn cell(&self) -> u8 {
        self.cell
    }
}

/// The latest moves of a game.
pub type History = crate::History<Move>;

impl History {
    /// No moves.
    pub const NEW: Self = Self::filled_with(Move {
        cell: 0,
        house: House::Box,
        before: [[0; 2]; 9],
    });
}

impl Board {
    /// Writes a digit in place of any pencil marks, or erases one with 0. False, and no move, if
    /// that changes nothing, the cell is a given or the digit is too large.
    #[inline(never)]
    pub fn write(&mut self, cell: u8, digit: u8, history: &mut History) -> bool {
        let bits = self.bits(cell);
        if bits & GIVEN != 0 || bits >> 4 == digit || digit > self.side() {
            return false;
        }
        self.record(cell, House::Box, history);
        *self.at(self.position(cell)) = [0, digit << 4];
        self.review();
        true
    }

    /// Adds or removes a pencil mark. False, and no move, if the cell holds a digit or the mark would not show.
    pub fn toggle_mark(&mut self, cell: u8, digit: u8, history: &mut History) -> bool {
        // A hint leaves the solver with less than the digits alone allow.
        self.review();
        let fitting = self.solver.candidates.at(self.position(cell));
        if self.bits(cell) & DIGIT != 0 || fitting & bit(digit) == 0 {
            return false;
        }
        self.record(cell, House::Box, history);
        self.set_marks(cell, self.kept_marks(cell) ^ bit(digit), self.bits(cell));
        true
    }

    /// Carries out `step`, which must be the latest hint and for the board as it stands, as one move.
    ///
    /// A step that only strikes is remembered as pencil marks: each target gets the digits it has left.
    pub fn follow(&mut self, step: &Step, history: &mut History) {
        if step.rule.places() || step.rule == Rule::WrongDigit {
            let digit = if step.rule.places() { step.digit } else { 0 };
            self.write(step.cell, digit, history);
            return;
        }
        self.record(step.cell, step.target_house, history);
        if step.rule == Rule::WrongMarks {
            return self.set_marks(step.cell, 0, 0);
        }
        self.show_solver(true);
        for cell in 0..self.cell_count() {
            if self.role(cell) == step.target_role() {
                let candidates = self.solver.candidates.at(self.position(cell));
                self.set_marks(cell, candidates & !step.struck().0, NARROWED);
            }
        }
    }

    /// Takes back `latest`, which must be the last move made.
    pub fn take_back(&mut self, latest: &Move) {
        for (place, before) in (0..).zip(&latest.before) {
            *self.member(latest.house, latest.cell, place) = *before;
        }
        self.review();
    }

    /// Notes a house as it is before a move.
    fn record(&mut self, cell: u8, house: House, history: &mut History) {
        let draft = history.draft();
        (draft.cell, draft.house) = (cell, house);
        for (place, before) in (0..).zip(&mut draft.before) {
            *before = *self.member(house, cell, place);
        }
        history.commit();
    }

    fn member(&mut self, house: House, cell: u8, place: u8) -> &mut Cell {
        self.at(house.member(house.first(self.position(cell)), place))
    }

    /// Sets the marks of a blank cell. With none left, it is as if no hint had narrowed it.
    fn set_marks(&mut self, cell: u8, marks: u16, bits: u8) {
        let [low, high] = marks.to_le_bytes();
        let narrowed = if marks == 0 { 0 } else { bits & NARROWED };
        *self.at(self.position(cell)) = [low, high & NINE_MARK | narrowed];
    }
}
