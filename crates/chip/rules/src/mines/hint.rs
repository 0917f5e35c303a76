//! The simplest next deduction, by the rules that the generator holds a board to.
//!
//! A flag may be a lucky guess, so it counts only once the numbers have proved it.

use super::area::{Area, touch};
use super::cells::{Cells, MINE};
use super::deduction::{
    CLUE, KNOWN, NOWHERE, SPENT, UNKNOWN_MINE, UNKNOWN_SAFE, is_anywhere, is_beside, pair_decides,
};
use super::{CELLS, COLUMNS, FLAG, Field, OPEN, Phase};
use crate::CellSet;

/// Why a step holds, simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Rule {
    /// This flag is on no mine. It is the one rule that looks at the hidden board.
    WrongFlag = 0,
    /// The number has all its mines, so its other neighbours are safe.
    HasAllMines = 1,
    /// The number needs all its covered neighbours, so they are mines.
    NeedsAllNeighbours = 2,
    /// The cells that the number shares with another cannot hold all its mines, so its own are mines.
    PairMines = 3,
    /// The cells that the number shares with another hold all its mines, so its own are safe.
    PairSafe = 4,
    /// Every mine is flagged, so all other cells are safe.
    AllMinesFlagged = 5,
}

impl Rule {
    /// Whether the step reveals its targets. Otherwise it flags them, or removes a wrong flag.
    #[must_use]
    pub fn reveals(self) -> bool {
        self == Self::HasAllMines || self >= Self::PairSafe
    }
}

/// A deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(C)]
pub struct Step {
    /// Why it holds.
    pub rule: Rule,
    /// One of the targets, for the cursor.
    pub cell: u8,
    /// The cell of the number that the rule speaks of, if it speaks of one.
    pub clue: u8,
    /// The cell of the other number, if the rule speaks of two.
    pub other_clue: u8,
    /// The flags around that other number.
    pub other_flags: u8,
    /// The cells that it decides.
    pub targets: CellSet,
    /// The undecided cells that touch both numbers.
    pub shared: CellSet,
}

impl Step {
    /// Room for [`Field::hint`] to write in.
    pub const NEW: Self = Self {
        rule: Rule::WrongFlag,
        cell: 0,
        clue: 0,
        other_clue: 0,
        other_flags: 0,
        targets: CellSet::EMPTY,
        shared: CellSet::EMPTY,
    };

    fn target(&mut self, cell: u8) {
        self.cell = cell;
        self.targets.insert(cell);
    }
}

impl Field {
    /// Writes a wrong flag to `step`, or else the simplest deduction from what the player sees.
    ///
    /// There is always one from the reveal of the first cell until the game ends. False otherwise.
    pub fn hint(&self, step: &mut Step) -> bool {
        self.hint_with(step, &mut { Search::NEW })
    }

    /// As [`hint`](Self::hint), for a chip whose stack has no room for the search.
    #[inline(always)]
    pub fn hint_with(&self, step: &mut Step, search: &mut Search) -> bool {
        self.phase == Phase::Playing && search.run(&self.cells, step)
    }
}

/// What a hint is worked out in.
#[repr(C)] // The chip reaches only the first 64 bytes of a struct in one instruction.
pub struct Search {
    rule: Rule,
    clue: u8,
    other_clue: u8,
    /// Whether it is still proving the player's flags, and not yet looking for a step.
    only_flags: bool,
    flags: CellSet,
    known: Cells,
}

impl Search {
    /// Room for a search.
    pub const NEW: Self = Self {
        rule: Rule::WrongFlag,
        clue: 0,
        other_clue: 0,
        only_flags: false,
        flags: CellSet::EMPTY,
        known: Cells::NEW,
    };

    fn run(&mut self, board: &Cells, step: &mut Step) -> bool {
        self.only_flags = true;
        self.flags.clear();
        step.targets.clear();
        step.shared.clear();
        step.other_flags = 0;
        for cell in 0..CELLS {
            let bits = board[cell];
            if bits & (FLAG | MINE) == FLAG {
                step.rule = Rule::WrongFlag;
                step.target(cell);
                return true;
            }
            if bits & FLAG != 0 {
                self.flags.insert(cell);
            }
            self.known[cell] = if bits & OPEN != 0 { CLUE } else { bits & MINE };
        }
        while self.sweep(Rule::NeedsAllNeighbours) || self.sweep(Rule::PairMines) {}
        self.only_flags = false;
        let is_found = self.sweep(Rule::HasAllMines)
            || self.sweep(Rule::NeedsAllNeighbours)
            || self.sweep(Rule::PairMines)
            || self.sweep(Rule::PairSafe);
        if !is_found {
            // No mine is unknown exactly when the proved flags number as many as the mines.
            if is_anywhere(&self.known, UNKNOWN_MINE) {
                return false;
            }
            (self.rule, self.clue, self.other_clue) = (Rule::AllMinesFlagged, NOWHERE, NOWHERE);
        }
        (step.rule, step.clue, step.other_clue) = (self.rule, self.clue, self.other_clue);
        for cell in 0..CELLS {
            self.describe(cell, step);
        }
        true
    }

    /// Tries `rule` on every number. True if it proved a flag, or has stopped at a step.
    fn sweep(&mut self, rule: Rule) -> bool {
        self.rule = rule;
        let mut progress = false;
        self.clue = 0;
        while self.clue < CELLS {
            if self.known[self.clue] == CLUE && self.try_clue() {
                progress = true;
                if !self.only_flags {
                    break;
                }
            }
            self.clue += 1;
        }
        progress
    }

    #[inline(never)]
    fn try_clue(&mut self) -> bool {
        if self.rule >= Rule::PairMines {
            return self.try_pairs();
        }
        // A number has all its mines, or needs all its unknown neighbours, exactly when they are alike.
        self.other_clue = NOWHERE;
        let has_safe = self.has_beside(UNKNOWN_SAFE);
        if has_safe == self.has_beside(UNKNOWN_MINE) {
            if !has_safe {
                self.known[self.clue] = CLUE | SPENT;
            }
            return false;
        }
        has_safe == (self.rule == Rule::HasAllMines) && self.decide()
    }

    fn has_beside(&self, bits: u8) -> bool {
        is_beside(&self.known, bits, self.clue, NOWHERE)
    }

    fn try_pairs(&mut self) -> bool {
        self.other_clue = self.clue.wrapping_sub(2 * COLUMNS + 2);
        for _ in 0..5u8 {
            for _ in 0..5u8 {
                if self.try_pair() {
                    return true;
                }
                self.other_clue = self.other_clue.wrapping_add(1);
            }
            self.other_clue = self.other_clue.wrapping_add(COLUMNS - 5);
        }
        false
    }

    /// Past a side of the board the other clue is a far one, with which the rule is still true.
    #[inline(never)]
    fn try_pair(&mut self) -> bool {
        let (mut high, mut low) = (self.clue, self.other_clue);
        if low >= CELLS || self.known[low] != CLUE || low == high {
            return false;
        }
        if self.rule == Rule::PairSafe {
            (high, low) = (low, high);
        }
        pair_decides(&self.known, high, low) && self.decide()
    }

    /// Whether the clue has unknown neighbours of its own. While proving flags only those count, and
    /// they become known.
    fn decide(&mut self) -> bool {
        let mut progress = false;
        for near in Area::around(self.clue) {
            progress |= self.decide_cell(near);
        }
        progress
    }

    #[inline(never)]
    fn decide_cell(&mut self, cell: u8) -> bool {
        if self.known.has(cell, KNOWN) || self.only_flags && !self.flags.contains(cell) {
            return false;
        }
        let is_own = !touch(cell, self.other_clue);
        if is_own && self.only_flags {
            self.known[cell] = KNOWN | MINE;
        }
        is_own
    }

    #[inline(never)]
    fn describe(&self, cell: u8, step: &mut Step) {
        let bits = self.known[cell];
        let is_near = self.clue == NOWHERE || touch(cell, self.clue);
        let is_near_other = touch(cell, self.other_clue);
        if bits & KNOWN == 0 {
            match (is_near, is_near_other) {
                (true, false) => step.target(cell),
                (true, true) => step.shared.insert(cell),
                _ => {}
            }
        } else if bits & MINE != 0 && is_near_other {
            step.other_flags += 1;
        }
    }
}
