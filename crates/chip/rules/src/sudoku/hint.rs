//! The simplest next deduction, and the part that each cell plays in it.

use super::board::{DIGIT, GIVEN, NARROWED};
use super::digits::{Digits, bit, highest, lowest};
use super::layout::POSITIONS;
use super::{Board, House, Rule};

/// A deduction, or a mistake to remove. [`Board::role`] gives its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(C)]
pub struct Step {
    /// Why it holds.
    pub rule: Rule,
    /// A cell that it fills, strikes from or corrects, for the cursor.
    pub cell: u8,
    /// The digit that is placed, confined or wrong, or the lower of a pair.
    pub digit: u8,
    /// The higher digit of a pair, and otherwise the same as `digit`.
    pub other_digit: u8,
    /// The house that the reason is about. A naked single and a mistake have no such house.
    pub house: House,
    /// The house that it strikes in. It is another only for pointing and box-line reduction.
    pub target_house: House,
    /// Besides digits, it takes the pencil marks that an earlier hint left in one of its cells.
    pub rests_on_marks: bool,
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
        rests_on_marks: false,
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

    /// The role of the cells that it changes.
    #[must_use]
    #[inline(never)]
    pub fn target_role(&self) -> Role {
        match self.rule {
            Rule::Pointing | Rule::BoxLine | Rule::NakedPair => Role::Struck,
            _ => Role::Pattern,
        }
    }
}

/// The part that a cell plays in a deduction. The cells that play one prove it by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Role {
    /// None.
    Outside = 0,
    /// It is in the house that the reason is about.
    House = 1,
    /// Its digit is thereby ruled out in a cell that is blocked or in the pattern.
    Blocker = 2,
    /// A blank of that house, which sees each of the step's digits.
    Blocked = 3,
    /// The step's digits go here: it is a single, one of a pair, or a place to which a digit is confined.
    Pattern = 4,
    /// The pattern leaves no room for them here.
    Struck = 5,
}

impl Board {
    /// Writes a mistake to `step`, or else the simplest deduction from the digits on the board and
    /// the strikes of earlier hints. The player's own pencil marks are not trusted.
    ///
    /// On a dealt puzzle there is always one until it is solved. False otherwise.
    pub fn hint(&mut self, step: &mut Step) -> bool {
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

    /// The part that `cell` plays in the latest hint, if that was a deduction.
    #[must_use]
    #[inline(never)]
    pub fn role(&self, cell: u8) -> Role {
        self.solver.candidates.role(self.position(cell))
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
                step.cell = cell;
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
            bits & NARROWED != 0 && self.kept_marks(cell) & bit(right) == 0
        }
    }

    fn describe(&mut self, step: &mut Step) {
        let finding = &mut self.solver.finding;
        if finding.rule < Rule::NakedPair {
            finding.digits = lowest(finding.digits);
        }
        if finding.rule.places() {
            finding.pattern = [finding.pattern[0]; 3];
        }
        let (rule, digits) = (finding.rule, finding.digits);
        step.rule = rule;
        step.digit = highest(lowest(digits));
        step.other_digit = highest(digits);
        step.target_house = self.solver.target_house();
        step.house = if rule == Rule::Pointing {
            House::Box
        } else {
            self.solver.house
        };
        step.rests_on_marks = false;
        for position in 0..POSITIONS {
            let role = self.find_role(step.house, position);
            self.solver.candidates.set_role(position, role);
        }
        let is_naked = matches!(rule, Rule::NakedSingle | Rule::NakedPair);
        for cell in 0..self.cell_count() {
            let (position, role) = (self.position(cell), self.role(cell));
            if role == step.target_role() {
                step.cell = cell;
            }
            if is_naked {
                if role == Role::Pattern {
                    step.rests_on_marks |= !self.block(position, self.every_digit() ^ digits);
                }
            } else if role == Role::House && self.digit(cell) == 0 {
                if self.block(position, digits) {
                    self.solver.candidates.set_role(position, Role::Blocked);
                } else {
                    step.rests_on_marks = true;
                }
            }
        }
    }

    /// Before any blockers are known.
    #[inline(never)]
    fn find_role(&self, house: House, position: u8) -> Role {
        let (solver, finding) = (&self.solver, &self.solver.finding);
        let candidates = solver.candidates.at(position);
        if candidates & finding.digits != 0 && solver.is_in_pattern(position) {
            Role::Pattern
        } else if !finding.rule.places()
            && candidates & solver.struck_from(position) != 0
            && solver.target_house().holds(position, finding.pattern[0])
        {
            Role::Struck
        } else if finding.rule != Rule::NakedSingle && house.holds(position, finding.pattern[0]) {
            Role::House
        } else {
            Role::Outside
        }
    }

    /// Picks a blocker for each of `digits` that `position` sees, and gives whether it sees them all.
    #[inline(never)]
    fn block(&mut self, position: u8, mut digits: u16) -> bool {
        for other in 0..POSITIONS {
            let digit = bit(self.at(other)[1] >> 4);
            if digits & digit != 0
                && (House::Box.holds(position, other)
                    || House::Row.holds(position, other)
                    || House::Column.holds(position, other))
            {
                digits ^= digit;
                self.solver.candidates.set_role(other, Role::Blocker);
            }
        }
        digits == 0
    }
}
