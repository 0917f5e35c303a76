//! Sudoku: each digit once in every row, column and box.
//!
//! [`Board`] deals, explains and plays 4x4, 6x6 and 9x9. [`Game`] is the plain 4x4 of the single
//! consoles.

mod board;
mod candidates;
mod classic;
mod deal;
mod digits;
mod hint;
mod layout;
mod moves;
mod solver;
mod stored;

pub use board::{Board, Contents};
pub use classic::{Game, Grid, has_repeat};
pub use digits::Digits;
pub use hint::{Role, Step};
pub use layout::{House, Size};
pub use moves::{History, Move};

/// What it takes to solve a puzzle.
///
/// Naked singles finish every 4x4, and singles nearly every 6x6, so the harder levels of those sizes
/// go by blanks: a 4x4 has 6, 9 or 12, and a 6x6 has 21, 24 or 27.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Level {
    /// Naked singles.
    Easy = 0,
    /// Hidden singles too.
    Medium = 1,
    /// Pairs, pointing or box-line reduction too.
    Hard = 2,
}

impl Level {
    /// The level that is `number` as a `u8`, or else the hardest.
    #[must_use]
    pub const fn from_number(number: u8) -> Self {
        match number {
            0 => Self::Easy,
            1 => Self::Medium,
            _ => Self::Hard,
        }
    }
}

/// Why a step holds, simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Rule {
    /// The cell has one digit left.
    NakedSingle = 0,
    /// The digit has one place left in the house.
    HiddenSingle = 1,
    /// In a box the digit lies on one line, so it is struck from the rest of that line.
    Pointing = 2,
    /// On a line the digit lies in one box, so it is struck from the rest of that box.
    BoxLine = 3,
    /// Two cells have the same two digits left, which are struck from the rest of their house.
    NakedPair = 4,
    /// Two digits have the same two places left in a house, from which all others are struck.
    HiddenPair = 5,
    /// A mistake: the digit is not the solution's.
    WrongDigit = 6,
    /// A mistake: of the pencil marks that a hint wrote here, the player has removed the right one.
    WrongMarks = 7,
}

impl Rule {
    /// Whether the step writes a digit.
    #[must_use]
    pub fn places(self) -> bool {
        self <= Self::HiddenSingle
    }

    /// Whether the step removes a mistake. Only these look at the solution, and they come first.
    #[must_use]
    pub fn is_mistake(self) -> bool {
        self >= Self::WrongDigit
    }

    /// The next harder rule, and after the hardest a mistake.
    fn next(self) -> Self {
        match self {
            Self::NakedSingle => Self::HiddenSingle,
            Self::HiddenSingle => Self::Pointing,
            Self::Pointing => Self::BoxLine,
            Self::BoxLine => Self::NakedPair,
            Self::NakedPair => Self::HiddenPair,
            Self::HiddenPair => Self::WrongDigit,
            Self::WrongDigit | Self::WrongMarks => Self::WrongMarks,
        }
    }
}
