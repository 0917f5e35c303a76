//! The simplest next deduction, as a value that can be drawn and put in words.

use super::board::{DIGIT, GIVEN, NARROWED};
use super::digits::{Digits, bit, highest, lowest};
use super::{Board, House, Rule};
use crate::CellSet;

/// A deduction, or a mistake to remove.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(C)]
pub struct Step {
    /// Why it holds.
    pub rule: Rule,
    /// One of the targets, for the cursor.
    pub cell: u8,
    /// The digit that is placed, confined or wrong, or the lower of a pair.
    pub digit: u8,
    /// The higher digit of a pair, and otherwise the same as `digit`.
    pub other_digit: u8,
    /// The house that the reason is about, which holds the basis. A naked single and a mistake have
    /// no such house.
    pub house: House,
    /// The house that holds the targets. It is another only for pointing and box-line reduction.
    pub target_house: House,
    /// The cells that it rests on: a naked single's filled peers, the rest of a hidden single's
    /// house, a pair, or the places to which a digit is confined.
    pub basis: CellSet,
    /// The cells that it fills, strikes from or corrects.
    pub targets: CellSet,
}

impl Step {
    /// Room for [`Board::hint`] to write in.
    pub const NEW: Self = Self {
        rule: Rule::NakedSingle,
        cell: 0,
        digit: 0,
        other_digit: 0,
        house: House::Box,
        target_house: House::Box,
        basis: CellSet::EMPTY,
        targets: CellSet::EMPTY,
    };

    /// The digits that a step which only strikes rules out in its targets.
    #[must_use]
    pub fn struck(&self) -> Digits {
        let digits = bit(self.digit) | bit(self.other_digit);
        Digits(if self.rule == Rule::HiddenPair {
            !digits
        } else {
            digits
        })
    }

    fn target(&mut self, cell: u8) {
        self.cell = cell;
        self.targets.insert(cell);
    }
}

impl Board {
    /// Writes a mistake to `step`, or else the simplest deduction from the digits on the board and
    /// the strikes of earlier hints. The player's own pencil marks are not trusted.
    ///
    /// On a dealt puzzle there is always one until it is solved. False otherwise.
    pub fn hint(&mut self, step: &mut Step) -> bool {
        step.basis.clear();
        step.targets.clear();
        if self.find_mistake(step) {
            return true;
        }
        self.show_solver(true);
        let mut rule = Rule::NakedSingle;
        loop {
            self.solver.start(rule);
            if self.solver.find() {
                break;
            }
            rule = rule.next();
            if rule.is_mistake() {
                return false;
            }
        }
        self.describe(step);
        true
    }

    /// The digits that hints take to be still possible in `cell`, and none if it is filled.
    pub fn candidates(&mut self, cell: u8) -> Digits {
        self.show_solver(true);
        Digits(self.solver.candidates.at(self.position(cell)))
    }

    fn find_mistake(&self, step: &mut Step) -> bool {
        for cell in 0..self.cell_count() {
            if self.is_mistake(cell) {
                let digit = self.digit(cell);
                (step.digit, step.other_digit) = (digit, digit);
                step.rule = if digit != 0 {
                    Rule::WrongDigit
                } else {
                    Rule::WrongMarks
                };
                step.target(cell);
                return true;
            }
        }
        false
    }

    fn is_mistake(&self, cell: u8) -> bool {
        // The solution has gaps only in a loaded puzzle that is beyond the rules.
        let right = self.solver.candidates.solution(self.position(cell));
        let bits = self.bits(cell);
        if right == 0 || bits & GIVEN != 0 {
            false
        } else if bits & DIGIT != 0 {
            bits >> 4 != right
        } else {
            bits & NARROWED != 0 && !self.marks(cell).contains(right)
        }
    }

    fn describe(&mut self, step: &mut Step) {
        let finding = &mut self.solver.finding;
        if finding.rule < Rule::NakedPair {
            finding.digits = lowest(finding.digits);
        }
        let finding = &self.solver.finding;
        step.rule = finding.rule;
        step.digit = highest(lowest(finding.digits));
        step.other_digit = highest(finding.digits);
        step.target_house = self.solver.target_house();
        step.house = if finding.rule == Rule::Pointing {
            House::Box
        } else {
            self.solver.house
        };
        for cell in 0..self.cell_count() {
            if self.is_target(self.position(cell)) {
                step.target(cell);
            }
            if self.is_basis(self.position(cell)) {
                step.basis.insert(cell);
            }
        }
    }

    fn is_target(&self, position: u8) -> bool {
        let solver = &self.solver;
        if solver.finding.rule.places() {
            return position == solver.finding.pattern[0];
        }
        self.shares(solver.target_house(), position)
            && solver.candidates.at(position) & solver.struck_from(position) != 0
    }

    fn is_basis(&self, position: u8) -> bool {
        let solver = &self.solver;
        let candidates = solver.candidates.at(position);
        match solver.finding.rule {
            Rule::NakedSingle => {
                candidates == 0
                    && (self.shares(House::Box, position)
                        || self.shares(House::Row, position)
                        || self.shares(House::Column, position))
            }
            Rule::HiddenSingle => {
                position != solver.finding.pattern[0] && self.shares(solver.house, position)
            }
            _ => candidates & solver.finding.digits != 0 && solver.is_in_pattern(position),
        }
    }

    /// Whether `position` is in the finding's house of this kind.
    fn shares(&self, house: House, position: u8) -> bool {
        house.first(position) == house.first(self.solver.finding.pattern[0])
    }
}
