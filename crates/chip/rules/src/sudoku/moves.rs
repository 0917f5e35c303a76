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
        self.find_repeats();
        true
    }

    /// Adds or removes a pencil mark. False, and no move, if the cell holds a digit or there is no
    /// such digit.
    pub fn toggle_mark(&mut self, cell: u8, digit: u8, history: &mut History) -> bool {
        if self.bits(cell) & DIGIT != 0 || digit.wrapping_sub(1) >= self.side() {
            return false;
        }
        self.record(cell, House::Box, history);
        let marks = self.marks(cell).0 ^ bit(digit);
        self.set_marks(cell, marks, self.bits(cell));
        true
    }

    /// Carries out `step`, which must be the hint for the board as it stands, as one move.
    ///
    /// A step that only strikes is remembered as pencil marks: each target gets the digits it has left.
    pub fn follow(&mut self, step: &Step, history: &mut History) {
        if step.rule.places() || step.rule == Rule::WrongDigit {
            let digit = if step.rule.places() { step.digit } else { 0 };
            self.write(step.cell, digit, history);
            return;
        }
        self.record(step.cell, step.target_house, history);
        self.show_solver(true);
        let kept = if step.rule.is_mistake() {
            0
        } else {
            !step.struck().0
        };
        for cell in 0..self.cell_count() {
            if step.targets.contains(cell) {
                let candidates = self.solver.candidates.at(self.position(cell));
                self.set_marks(cell, candidates & kept, NARROWED);
            }
        }
    }

    /// Takes back `latest`, which must be the last move made.
    pub fn take_back(&mut self, latest: &Move) {
        for (place, before) in (0..).zip(&latest.before) {
            *self.member(latest.house, latest.cell, place) = *before;
        }
        self.find_repeats();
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
