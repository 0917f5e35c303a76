//! Deals graded puzzles, a slice at a time.
//!
//! It *fills* a grid at random, *gives* cells of it until naked singles finish it, and then *digs*:
//! it takes each given away, and puts it back unless the level's rules find it again. It stops as
//! soon as the puzzle is of the level, and gives afresh if it never is.

use super::board::GIVEN;
use super::digits::bit;
use super::layout::POSITIONS;
use super::{Board, Level, Rule, Size};
use crate::Rng;

/// Shares no factor with 81, so steps of this many positions visit them all, well scattered.
const DIGGING_STRIDE: u8 = 13;
/// Filling takes time, but some small grids have no puzzle of a level.
const TRIES_FOR_A_GRID: u8 = 8;
/// Every other try at a hard 9x9 fails, so a run of bad luck has no end. A hurried deal ends it after this many.
const TRIES_BEFORE_A_QUICK_SEED: u8 = 5;
/// Seeds whose first try gives a hard 9x9, and soon. A test finds them anew if the dealer changes.
#[rustfmt::skip]
static QUICK_SEEDS: [u8; 32] = [
    1, 2, 8, 12, 19, 27, 32, 37, 40, 43, 52, 65, 99, 103, 108, 116,
    117, 153, 154, 171, 173, 190, 198, 210, 219, 229, 231, 232, 234, 235, 251, 253,
];
/// Where singles stall with fewer blanks, the harder rules hardly ever help, so digging spares them.
const FEWEST_BLANKS_FOR_STRIKES: u8 = 26;
/// Where strikes help but leave no more blanks than this, one more given often does the rest.
const MOST_BLANKS_FOR_SPARES: u8 = 34;
const SPARES: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Done = 0,
    Filling,
    Giving,
    Digging,
}

#[derive(Clone, Debug)]
pub(super) struct Dealer {
    phase: Phase,
    /// The next sweep to make.
    rule: Rule,
    /// The hardest rules that the solver may use, has tried, and has had to try to place a digit.
    allowed: Level,
    tried: Level,
    pub(super) needed: Level,
    /// Whether nothing has come of the last round of strikes.
    is_stalled: bool,
    /// The hardest rules that the puzzle needs so far.
    grade: Level,
    givens: u8,
    /// The position last looked at, and how many are still to be looked at while digging.
    position: u8,
    positions_left: u8,
    /// Positions to try as a given in place of the one taken away. The last that is left is in.
    spares: [u8; SPARES as usize],
    spares_left: u8,
    tries: u8,
    is_hurried: bool,
    /// Renames the digits of a grid, so that a quick seed has nine puzzles.
    digit_shift: u8,
    /// Its own, so that nothing the console does between slices changes the puzzle.
    rng: Rng,
}

impl Dealer {
    pub(super) const NEW: Self = Self {
        phase: Phase::Done,
        rule: Rule::NakedSingle,
        allowed: Level::Easy,
        tried: Level::Easy,
        needed: Level::Easy,
        is_stalled: false,
        grade: Level::Easy,
        givens: 0,
        position: 0,
        positions_left: 0,
        spares: [0; SPARES as usize],
        spares_left: 0,
        tries: 0,
        is_hurried: false,
        digit_shift: 0,
        rng: Rng::NEW,
    };

    pub(super) fn start_solving(&mut self) {
        (self.rule, self.is_stalled) = (Rule::NakedSingle, false);
        (self.tried, self.needed) = (Level::Easy, Level::Easy);
    }
}

impl Board {
    /// Deals a puzzle in one go.
    pub fn deal(&mut self, size: Size, level: Level, rng: &mut Rng) {
        self.start_deal(size, level, rng);
        while !self.deal_slice() {}
    }

    /// Starts to deal a puzzle. Call [`deal_slice`](Self::deal_slice) until it is done.
    pub fn start_deal(&mut self, size: Size, level: Level, rng: &mut Rng) {
        (self.size, self.level) = (size, level);
        (
            self.dealer.tries,
            self.dealer.is_hurried,
            self.dealer.digit_shift,
        ) = (0, false, 0);
        self.dealer.rng = rng.clone();
        // Or the next deal would go over the same numbers.
        rng.stir(1);
        self.start(Phase::Filling);
    }

    /// Lets the deal that was started fall back on one of 288 hard 9x9s after a run of bad luck, for a player who is waiting.
    pub fn hurry_deal(&mut self) {
        self.dealer.is_hurried = true;
    }

    /// Deals for a few milliseconds of the chip's time. True once the puzzle is ready.
    pub fn deal_slice(&mut self) -> bool {
        let phase = self.dealer.phase;
        if phase == Phase::Digging && self.solver.candidates.at(self.dealer.position) == 0 {
            // The rules have found the given again, and are known to finish from there.
            if self.dealer.spares_left == 0 || self.dealer.needed == Level::Hard {
                self.dealer.grade = self.dealer.grade.max(self.dealer.needed);
                self.dig();
            } else {
                self.make_up();
            }
        } else if phase != Phase::Done && !self.sweep() {
            if phase == Phase::Filling {
                self.fill();
            } else if phase == Phase::Giving {
                self.give_at_random();
            } else {
                self.make_up();
            }
        }
        self.dealer.phase == Phase::Done
    }

    /// How many times this deal has started over, wrapping. How many it will take is down to chance.
    #[must_use]
    pub fn grids_tried(&self) -> u8 {
        self.dealer.tries
    }

    /// Whether the rules finish the puzzle.
    pub(super) fn solve_givens(&mut self) -> bool {
        self.dealer.phase = Phase::Done;
        self.dealer.allowed = Level::Hard;
        self.show_solver(false);
        while self.sweep() {}
        self.review();
        self.solver.blanks == 0
    }

    /// Makes the next sweep: singles for as long as they last, then one for all kinds of strike.
    /// False if no allowed rule will get further.
    fn sweep(&mut self) -> bool {
        let dealer = &mut self.dealer;
        let (rule, is_digging) = (dealer.rule, dealer.phase == Phase::Digging);
        let level = Level::from_number(rule as u8);
        if level > dealer.allowed {
            return false;
        }
        if rule == Rule::Pointing {
            let is_late = dealer.tried != level && self.solver.blanks < FEWEST_BLANKS_FOR_STRIKES;
            if dealer.is_stalled || is_digging && is_late {
                return false;
            }
        }
        dealer.tried = dealer.tried.max(level);
        if self.solver.sweep(rule) {
            dealer.rule = Rule::NakedSingle;
            if rule.places() {
                dealer.needed = dealer.tried;
            }
            // Strikes that place nothing seldom lead to more, so digging does not wait for that.
            dealer.is_stalled = is_digging && !rule.places();
        } else if rule.places() {
            dealer.rule = rule.next();
        } else {
            return false;
        }
        true
    }

    /// Starts on an empty board.
    fn start(&mut self, phase: Phase) {
        let dealer = &mut self.dealer;
        (dealer.phase, dealer.allowed, dealer.grade) = (phase, Level::Easy, Level::Easy);
        (dealer.givens, dealer.position) = (0, 0);
        self.erase_all();
        self.show_solver(false);
    }

    /// Puts a random digit that fits in the next blank cell. Going in order seldom leads to a cell
    /// where none fits.
    fn fill(&mut self) {
        while self.dealer.position < POSITIONS {
            let candidates = self.solver.candidates.at(self.dealer.position);
            if candidates != 0 {
                let drawn = self.dealer.rng.below(9) + self.dealer.digit_shift;
                let digit_bit = bit(if drawn < 9 { drawn + 1 } else { drawn - 8 }) & candidates;
                if digit_bit != 0 {
                    return self.decide(digit_bit);
                }
            } else {
                self.dealer.position += 1;
            }
        }
        self.start(if self.solver.blanks == 0 {
            Phase::Giving
        } else {
            Phase::Filling
        });
    }

    /// Tries a random cell. It becomes a given if it is still blank, or if there are too few.
    fn give_at_random(&mut self) {
        let position = self.dealer.rng.below(POSITIONS);
        self.dealer.position = position;
        if self.solver.blanks != 0 {
            if self.solver.candidates.at(position) != 0 {
                let digit = self.give_solution(position);
                self.decide(bit(digit));
            }
        } else if self.dealer.givens < self.wanted_givens() {
            if self.at(position)[1] == 0 {
                self.give_solution(position);
            }
        } else {
            self.dealer.phase = Phase::Digging;
            // 4x4 goes by naked singles and 6x6 by singles, whatever the level.
            self.dealer.allowed = self.level.min(Level::from_number(self.size as u8));
            self.dealer.positions_left = POSITIONS;
            self.dig();
        }
    }

    /// The rules cannot do without the given that was taken away. If strikes came near, tries a few
    /// spares in its stead. Then puts it back.
    fn make_up(&mut self) {
        if self.dealer.spares_left != 0 {
            self.take_away(self.spare());
            self.dealer.spares_left -= 1;
        } else if self.dealer.needed == Level::Hard && self.solver.blanks <= MOST_BLANKS_FOR_SPARES
        {
            while self.dealer.spares_left < SPARES {
                let position = self.dealer.rng.below(POSITIONS);
                if self.solver.candidates.at(position) != 0 && position != self.dealer.position {
                    self.dealer.spares_left += 1;
                    self.dealer.spares[usize::from(self.dealer.spares_left % SPARES)] = position;
                }
            }
        }
        if self.dealer.spares_left != 0 {
            self.give_solution(self.spare());
            self.show_solver(false);
        } else {
            self.give_solution(self.dealer.position);
            self.dig();
        }
    }

    fn spare(&self) -> u8 {
        self.dealer.spares[usize::from(self.dealer.spares_left % SPARES)]
    }

    /// Ends the deal if the puzzle will do, or else takes the next given away.
    fn dig(&mut self) {
        self.dealer.spares_left = 0;
        let has_wanted_givens = self.dealer.givens == self.wanted_givens();
        if has_wanted_givens {
            self.dealer.positions_left = 0;
        }
        if self.dealer.grade == self.dealer.allowed
            && (has_wanted_givens || self.size == Size::Nine)
        {
            self.dealer.phase = Phase::Done;
            return self.review();
        }
        while self.dealer.positions_left != 0 {
            let dealer = &mut self.dealer;
            dealer.positions_left -= 1;
            dealer.position += DIGGING_STRIDE;
            if dealer.position >= POSITIONS {
                dealer.position -= POSITIONS;
            }
            if self.at(self.dealer.position)[1] > GIVEN {
                self.take_away(self.dealer.position);
                return self.show_solver(false);
            }
        }
        let dealer = &mut self.dealer;
        dealer.tries = dealer.tries.wrapping_add(1);
        let is_late = dealer.is_hurried
            && dealer.allowed == Level::Hard
            && dealer.tries == TRIES_BEFORE_A_QUICK_SEED;
        if is_late {
            let seed = QUICK_SEEDS[usize::from(dealer.rng.below(32) % 32)];
            dealer.digit_shift = dealer.rng.below(9);
            dealer.rng = Rng::NEW;
            dealer.rng.stir(seed);
        }
        self.start(
            if is_late || self.dealer.tries.is_multiple_of(TRIES_FOR_A_GRID) {
                Phase::Filling
            } else {
                Phase::Giving
            },
        );
    }

    /// How many givens a small puzzle has. A 9x9 has as many as it comes to.
    #[inline(never)]
    fn wanted_givens(&self) -> u8 {
        let easiest = match self.size {
            Size::Four => 10,
            Size::Six => 15,
            Size::Nine => return 0,
        };
        easiest - 3 * self.level as u8
    }

    fn decide(&mut self, digit_bit: u16) {
        self.dealer.rule = Rule::NakedSingle;
        self.solver.decide(self.dealer.position, digit_bit);
    }

    /// Makes `position` a given, and says of which digit.
    fn give_solution(&mut self, position: u8) -> u8 {
        let digit = self.solver.candidates.solution(position);
        self.dealer.givens += 1;
        self.give(position, digit);
        digit
    }

    fn take_away(&mut self, position: u8) {
        self.dealer.givens -= 1;
        self.at(position)[1] = 0;
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;

    #[test]
    fn the_quick_seeds_are_the_quickest_of_all() {
        let slices = |&seed: &u8| {
            let (mut board, mut rng) = (Board::NEW, Rng::NEW);
            rng.stir(seed);
            board.start_deal(Size::Nine, Level::Hard, &mut rng);
            let slices = (0..1000).position(|_| board.deal_slice());
            slices.filter(|_| board.grids_tried() == 0).unwrap_or(1000)
        };
        let mut seeds = Vec::from_iter(0..=u8::MAX);
        seeds.sort_by_cached_key(slices);
        seeds.truncate(QUICK_SEEDS.len());
        assert!(seeds.iter().all(|seed| slices(seed) < 600));
        seeds.sort_unstable();
        assert_eq!(seeds, QUICK_SEEDS);
    }
}
