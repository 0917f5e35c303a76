//! Moves that can be taken back.

use super::{CELLS, FLAG, Field, OPEN, Step};
use crate::CellSet;

/// A reveal or a change of flags, as what it takes to undo it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Move {
    /// [`OPEN`] or [`FLAG`]. No move changes both.
    bit: u8,
    /// The cells that had that bit before.
    before: CellSet,
}

/// The latest moves of a game.
pub type History = crate::History<Move>;

impl History {
    /// No moves.
    pub const NEW: Self = Self::filled_with(Move {
        bit: 0,
        before: CellSet::EMPTY,
    });
}

impl Field {
    /// As [`reveal`](Self::reveal), as a move that can be taken back.
    pub fn play_reveal(&mut self, cell: u8, history: &mut History) -> bool {
        self.play(OPEN, cell, history)
    }

    /// As [`toggle_flag`](Self::toggle_flag), as a move that can be taken back.
    pub fn play_flag(&mut self, cell: u8, history: &mut History) -> bool {
        self.play(FLAG, cell, history)
    }

    /// Carries out `step`, which must be the hint for the board as it stands, as one move.
    pub fn follow(&mut self, step: &Step, history: &mut History) {
        let bit = if step.rule.reveals() { OPEN } else { FLAG };
        self.play(bit, step.cell, history);
        for cell in 0..CELLS {
            // Revealing a cell that a region has opened meanwhile would be a chord.
            if step.targets.contains(cell) && !self.cells.has(cell, OPEN) && cell != step.cell {
                self.change(bit, cell);
            }
        }
    }

    /// Takes back `latest`, which must be the last move made, even if it ended the game.
    ///
    /// Taking back the first reveal lifts the mines too, since they were laid for that cell.
    pub fn take_back(&mut self, latest: &Move) {
        for cell in 0..CELLS {
            if !latest.before.contains(cell) {
                self.cells[cell] &= !latest.bit;
            } else {
                self.cells[cell] |= latest.bit;
            }
        }
        self.recount();
    }

    fn play(&mut self, bit: u8, cell: u8, history: &mut History) -> bool {
        let draft = history.draft();
        draft.bit = bit;
        self.collect(bit, &mut draft.before);
        let has_changed = self.change(bit, cell);
        if has_changed {
            history.commit();
        }
        has_changed
    }

    fn change(&mut self, bit: u8, cell: u8) -> bool {
        if bit == OPEN {
            self.reveal(cell)
        } else {
            self.toggle_flag(cell)
        }
    }

    /// Makes `set` the cells that have `bit`.
    fn collect(&self, bit: u8, set: &mut CellSet) {
        set.clear();
        for cell in 0..CELLS {
            if self.cells.has(cell, bit) {
                set.insert(cell);
            }
        }
    }
}
