//! A puzzle and what the player has written on it.

use super::deal::Dealer;
use super::digits::{Digits, bit};
use super::layout::POSITIONS;
use super::solver::Solver;
use super::{Level, Rule, Size};
use crate::Direction;

/// All that is known of a cell: the pencil marks for 1 to 8, then a byte of these bits.
pub(super) type Cell = [u8; 2];

pub(super) const DIGIT: u8 = 0xF0;
pub(super) const GIVEN: u8 = 0x08;
/// The digit also stands in the cell's row, column or box.
pub(super) const REPEAT: u8 = 0x04;
/// A hint wrote the pencil marks, so they are all the digits left and later hints build on them.
pub(super) const NARROWED: u8 = 0x02;
pub(super) const NINE_MARK: u8 = 0x01;
/// A position that the size leaves out is a given with no digit.
pub(super) const UNUSED: u8 = GIVEN;

/// A puzzle of any size, and the player's progress on it.
///
/// Cells are numbered in reading order, so a row has [`Size::side`] of them.
#[derive(Clone, Debug)]
#[repr(C)] // The chip reaches only the first 64 bytes of a struct in one instruction.
pub struct Board {
    pub(super) size: Size,
    pub(super) level: Level,
    pub(super) dealer: Dealer,
    pub(super) solver: Solver,
    /// By position.
    pub(super) cells: [Cell; POSITIONS as usize],
}

/// The digit in a cell.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Contents {
    pub digit: u8,
    pub is_given: bool,
    pub is_repeat: bool,
}

impl Board {
    /// No puzzle yet: [`deal`](Self::deal), [`load`](Self::load) or resume one before anything else.
    pub const NEW: Self = Self {
        size: Size::Four,
        level: Level::Easy,
        dealer: Dealer::NEW,
        solver: Solver::NEW,
        cells: [[0; 2]; POSITIONS as usize],
    };

    /// Starts the puzzle `givens`, in which anything but a digit of this size is a blank.
    ///
    /// Gives the level whose rules finish it, which proves that it has one solution. If they do
    /// not, hints go as far as they can.
    pub fn load(&mut self, size: Size, givens: &[u8]) -> Option<Level> {
        self.size = size;
        self.erase_all();
        self.solver = Solver::NEW;
        for (cell, &digit) in (0..size.cells()).zip(givens) {
            if (1..=size.side()).contains(&digit) {
                self.give(size.position(cell), digit);
            }
        }
        let is_solved = self.solve_givens();
        self.level = self.dealer.needed;
        is_solved.then_some(self.level)
    }

    /// The puzzle's size.
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The puzzle's level.
    #[must_use]
    pub fn level(&self) -> Level {
        self.level
    }

    /// What the three methods below give, for the time that one of them takes.
    #[must_use]
    #[inline(always)]
    pub fn contents(&self, cell: u8) -> Contents {
        let bits = self.bits(cell);
        Contents {
            digit: bits >> 4,
            is_given: bits & GIVEN != 0,
            is_repeat: bits & REPEAT != 0,
        }
    }

    /// The digit in `cell`, or 0.
    #[must_use]
    #[inline(always)]
    pub fn digit(&self, cell: u8) -> u8 {
        self.contents(cell).digit
    }

    /// Whether the digit in `cell` came with the puzzle.
    #[must_use]
    #[inline(always)]
    pub fn is_given(&self, cell: u8) -> bool {
        self.contents(cell).is_given
    }

    /// Whether the digit in `cell` also stands in its row, column or box.
    #[must_use]
    #[inline(always)]
    pub fn is_repeat(&self, cell: u8) -> bool {
        self.contents(cell).is_repeat
    }

    /// The pencil marks that show in `cell`. One that holds a digit has none.
    ///
    /// A mark that a digit rules out is kept, and shows again once that digit is erased.
    #[must_use]
    #[inline(never)]
    pub fn marks(&self, cell: u8) -> Digits {
        Digits(self.kept_marks(cell) & self.solver.candidates.at(self.position(cell)))
    }

    #[inline(always)]
    pub(super) fn kept_marks(&self, cell: u8) -> u16 {
        let [low, bits] = self.cell(cell);
        u16::from_le_bytes([low, bits & NINE_MARK])
    }

    /// Whether the grid is full, with no repeat.
    #[must_use]
    pub fn is_solved(&self) -> bool {
        let is_right = |&[_, bits]: &Cell| bits & (DIGIT | GIVEN) != 0 && bits & REPEAT == 0;
        self.cells.iter().all(is_right)
    }

    /// The cell next to `cell`, wrapping within its row or column.
    #[must_use]
    pub fn neighbour(&self, cell: u8, direction: Direction) -> u8 {
        let side = self.side();
        let (stride, span) = if direction.is_vertical() {
            (side, side * side)
        } else {
            (1, side)
        };
        let offset = cell % span;
        let ahead = if direction.is_forward() {
            stride
        } else {
            span - stride
        };
        cell - offset + (offset + ahead) % span
    }

    #[inline(never)]
    pub(super) fn side(&self) -> u8 {
        self.size.side()
    }

    pub(super) fn cell_count(&self) -> u8 {
        self.side() * self.side()
    }

    pub(super) fn position(&self, cell: u8) -> u8 {
        self.size.position(cell)
    }

    #[inline(never)]
    fn cell(&self, cell: u8) -> Cell {
        self.cells[usize::from(self.position(cell))]
    }

    #[inline(never)]
    pub(super) fn bits(&self, cell: u8) -> u8 {
        self.cell(cell)[1]
    }

    #[inline(never)]
    pub(super) fn at(&mut self, position: u8) -> &mut Cell {
        &mut self.cells[usize::from(position)]
    }

    pub(super) fn give(&mut self, position: u8, digit: u8) {
        self.at(position)[1] = digit << 4 | GIVEN;
    }

    pub(super) fn erase_all(&mut self) {
        self.cells = [[0, UNUSED]; POSITIONS as usize];
        for cell in 0..self.cell_count() {
            self.at(self.position(cell))[1] = 0;
        }
    }

    /// Hands the solver the givens to solve or, for a hint, all that the player can see.
    pub(super) fn show_solver(&mut self, is_for_hint: bool) {
        self.dealer.start_solving();
        self.solver.is_one_rule_at_a_time = is_for_hint;
        self.solver.blanks = POSITIONS;
        self.allow_every_digit();
        let wanted = if is_for_hint {
            GIVEN | DIGIT | NARROWED
        } else {
            GIVEN
        };
        for position in 0..POSITIONS {
            let [low, bits] = self.cells[usize::from(position)];
            if bits & wanted != 0 {
                self.show_cell(position, low, bits);
            }
        }
    }

    #[inline(never)]
    pub(super) fn every_digit(&self) -> u16 {
        bit(self.side() + 1) - 1
    }

    fn allow_every_digit(&mut self) {
        let every_digit = self.every_digit().to_le_bytes();
        self.solver.candidates.all_mut().fill(every_digit);
    }

    #[inline(never)]
    fn show_cell(&mut self, position: u8, low_marks: u8, bits: u8) {
        if bits & DIGIT != 0 {
            return self.solver.place(position, bit(bits >> 4));
        }
        let mut marks = u16::from_le_bytes([low_marks, bits & NINE_MARK]);
        if bits & UNUSED != 0 {
            self.solver.blanks -= 1;
            marks = 0;
        }
        self.solver.candidates.keep(position, marks);
    }

    /// Notes the repeats after each change, and what the digits rule out, so that drawing those costs nothing.
    pub(super) fn review(&mut self) {
        for ([_, bits], digits) in self.cells.iter_mut().zip(self.solver.candidates.all_mut()) {
            *bits &= !REPEAT;
            *digits = bit(*bits >> 4).to_le_bytes();
        }
        self.solver.start(Rule::HiddenSingle);
        loop {
            let singles = self.solver.singles();
            for place in 0..9u8 {
                let member = self.solver.member(place);
                if self.solver.candidates.at(member) & !singles != 0 {
                    self.at(member)[1] |= REPEAT;
                }
            }
            if !self.solver.next_house() {
                break;
            }
        }
        self.allow_every_digit();
        for position in 0..POSITIONS {
            let digit_bit = bit(self.at(position)[1] >> 4);
            self.solver.candidates.strike(position, digit_bit);
        }
    }
}
