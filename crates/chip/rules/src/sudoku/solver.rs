//! The six rules.
//!
//! A sweep tries a rule on the whole grid, and stops at each finding. Solving applies it and sweeps on;
//! a hint describes it. So the generator's check and the hints cannot disagree.

use super::Rule;
use super::candidates::Candidates;
use super::digits::{highest, lowest, without_lowest};
use super::layout::{House, POSITIONS};

#[derive(Clone, Debug)]
#[repr(C)] // The chip reaches only the first 64 bytes of a struct in one instruction.
pub(super) struct Solver {
    /// How many cells have no digit yet.
    pub(super) blanks: u8,
    /// Whether a sweep for one kind of strike passes over the other three.
    pub(super) is_one_rule_at_a_time: bool,
    /// The rule of the sweep, and how far it has got: a position, or the house that starts there.
    sweeping: Rule,
    position: u8,
    pub(super) house: House,
    /// The digits with three places or more in that house, while looking for pairs.
    thrice: u16,
    pub(super) finding: Finding,
    pub(super) candidates: Candidates,
}

/// A deduction, in short.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) rule: Rule,
    /// The positions of a crossing, of a pair with the second repeated, or first of all of a single.
    pub(super) pattern: [u8; 3],
    /// A crossing may confine several digits.
    pub(super) digits: u16,
}

impl Solver {
    pub(super) const NEW: Self = Self {
        blanks: 0,
        is_one_rule_at_a_time: false,
        sweeping: Rule::NakedSingle,
        position: 0,
        house: House::Box,
        thrice: 0,
        finding: Finding {
            rule: Rule::NakedSingle,
            pattern: [0; 3],
            digits: 0,
        },
        candidates: Candidates::NEW,
    };

    /// Fills `position` and strikes the digit from its houses. A digit that does not fit leaves the
    /// cell blank for good, so a grid with no blanks is always a solution.
    pub(super) fn place(&mut self, position: u8, digit_bit: u16) {
        if self.candidates.take(position) & digit_bit != 0 {
            self.blanks -= 1;
            self.candidates.strike(position, digit_bit);
        }
    }

    /// Places a digit, and notes it as the solution's.
    pub(super) fn decide(&mut self, position: u8, digit_bit: u16) {
        self.place(position, digit_bit);
        self.candidates.set_solution(position, highest(digit_bit));
    }

    /// Applies all that one sweep finds. True if there was anything.
    pub(super) fn sweep(&mut self, rule: Rule) -> bool {
        self.start(rule);
        let mut progress = false;
        while self.find() {
            self.apply();
            progress = true;
        }
        progress
    }

    #[inline(never)]
    pub(super) fn start(&mut self, rule: Rule) {
        (self.sweeping, self.position, self.house) = (rule, 0, House::Box);
    }

    /// Sweeps on to the next finding, if there is one.
    pub(super) fn find(&mut self) -> bool {
        if self.sweeping == Rule::NakedSingle {
            self.position = self.candidates.next_single(self.position);
            return self.position != POSITIONS && self.found_single(self.position, u16::MAX);
        }
        loop {
            let is_found = if self.sweeping == Rule::HiddenSingle {
                let singles = self.singles();
                singles != 0 && self.find_hidden_single(singles)
            } else {
                let spread = self.candidates.read(self.house, self.position, self.house);
                self.find_pair() || self.house != House::Box && self.find_crossing(spread)
            };
            if is_found || !self.next_house() {
                return is_found;
            }
        }
    }

    pub(super) fn singles(&self) -> u16 {
        self.candidates.singles(self.house, self.position)
    }

    /// Position number `place` of the house that the sweep is at.
    pub(super) fn member(&self, place: u8) -> u8 {
        self.house.member(self.position, place)
    }

    /// Moves the sweep on: through the boxes, the rows and the columns. False after the last.
    pub(super) fn next_house(&mut self) -> bool {
        match (self.house, self.position) {
            (House::Box, 60) => (self.house, self.position) = (House::Row, 0),
            (House::Box, 6 | 33) => self.position += 27 - 6,
            (House::Box, _) => self.position += 3,
            (House::Row, 72) => (self.house, self.position) = (House::Column, 0),
            (House::Row, _) => self.position += 9,
            (House::Column, 8) => return false,
            (House::Column, _) => self.position += 1,
        }
        true
    }

    fn find_hidden_single(&mut self, singles: u16) -> bool {
        let mut place = 0;
        while self.candidates.at(self.member(place)) & singles == 0 {
            place += 1;
        }
        self.found_single(self.member(place), singles)
    }

    fn found_single(&mut self, position: u8, among: u16) -> bool {
        self.finding.rule = self.sweeping;
        self.finding.pattern[0] = position;
        self.finding.digits = lowest(self.candidates.at(position) & among);
        true
    }

    /// Looks where the line crosses each of its boxes.
    fn find_crossing(&mut self, in_line: u16) -> bool {
        self.try_crossing(0, in_line)
            || self.try_crossing(3, in_line)
            || self.try_crossing(6, in_line)
    }

    /// Looks for a digit that is in a run of the line, and in the rest of just the line or the box.
    fn try_crossing(&mut self, place: u8, in_line: u16) -> bool {
        let (first, step) = (self.member(place), self.house.step());
        self.finding.pattern = [first, first + step, first + 2 * step];
        let [a, b, c] = self.finding.pattern;
        let at = |position| self.candidates.at(position);
        let (a, b, c) = (at(a), at(b), at(c));
        // A digit confined to one cell would be a hidden single.
        let mut digits = a & b | (a | b) & c;
        if digits == 0 {
            return false;
        }
        digits &= in_line
            ^ self
                .candidates
                .read(House::Box, House::Box.first(first), self.house);
        self.found(Rule::Pointing, digits & in_line) || self.found(Rule::BoxLine, digits & !in_line)
    }

    fn find_pair(&mut self) -> bool {
        self.thrice = self.candidates.thrice();
        for place in 0..9u8 {
            let digits = self.candidates.in_place(place);
            // Two digits that have no third place leave nothing to strike from this cell or by it.
            let may_pair = if is_pair(digits) {
                digits & self.thrice != 0
            } else {
                without_lowest(digits & !self.thrice) != 0
            };
            if may_pair && self.find_partner(place, digits) {
                return true;
            }
        }
        false
    }

    fn find_partner(&mut self, place: u8, digits: u16) -> bool {
        for other in 0..9u8 {
            let others = self.candidates.in_place(other);
            let (rule, pair) = if others == digits && is_pair(digits) {
                (Rule::NakedPair, digits)
            } else {
                (Rule::HiddenPair, digits & others & !self.thrice)
            };
            if other != place && pair != 0 && is_pair(pair) && self.found(rule, pair) {
                let partner = self.member(other);
                self.finding.pattern = [self.member(place), partner, partner];
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn found(&mut self, rule: Rule, digits: u16) -> bool {
        (self.finding.rule, self.finding.digits) = (rule, digits);
        digits != 0 && (rule == self.sweeping || !self.is_one_rule_at_a_time)
    }

    fn apply(&mut self) {
        let first = self.finding.pattern[0];
        if self.finding.rule.places() {
            return self.decide(first, self.finding.digits);
        }
        let house = self.target_house();
        for place in 0..9u8 {
            let member = house.member(house.first(first), place);
            self.candidates.keep(member, !self.struck_from(member));
        }
    }

    /// The house in which the finding strikes.
    pub(super) fn target_house(&self) -> House {
        if self.finding.rule == Rule::BoxLine {
            House::Box
        } else {
            self.house
        }
    }

    pub(super) fn is_in_pattern(&self, position: u8) -> bool {
        let [a, b, c] = self.finding.pattern;
        position == a || position == b || position == c
    }

    /// The digits that the finding rules out at `position`, of the target house.
    pub(super) fn struck_from(&self, position: u8) -> u16 {
        match (
            self.finding.rule == Rule::HiddenPair,
            self.is_in_pattern(position),
        ) {
            (true, true) => !self.finding.digits,
            (false, false) => self.finding.digits,
            _ => 0,
        }
    }
}

#[inline(never)]
fn is_pair(digits: u16) -> bool {
    let rest = without_lowest(digits);
    rest != 0 && without_lowest(rest) == 0
}
