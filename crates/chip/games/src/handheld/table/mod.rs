//! The one game that is in RAM, and what the handheld asks of it.

mod mines;
mod sudoku;
mod tictactoe;
mod twenty48;

use gridcade_rules::Stored;
use gridcade_runtime::{Context, Direction, Event, cycle};
pub use twenty48::SLIDE_FRAMES;

use super::{Action, Play, Verdict, save::Progress};

/// What each game has on the table.
pub mod tables {
    pub use super::{
        mines::Mines,
        sudoku::Sudoku,
        tictactoe::{Reason, TicTacToe},
        twenty48::Twenty48,
    };
}

/// The games, in the launcher's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Kind {
    Mines,
    Twenty48,
    Sudoku,
    TicTacToe,
}

impl Kind {
    pub(super) fn from_number(number: u8) -> Self {
        match number {
            0 => Self::Mines,
            1 => Self::Twenty48,
            2 => Self::Sudoku,
            _ => Self::TicTacToe,
        }
    }
}

/// A game's board, its latest hint and the moves that can be taken back.
#[repr(u8)]
#[allow(missing_docs)]
#[expect(clippy::large_enum_variant, reason = "there is one, and no heap")]
pub enum Table {
    Mines(mines::Mines),
    Twenty48(twenty48::Twenty48),
    Sudoku(sudoku::Sudoku),
    TicTacToe(tictactoe::TicTacToe),
}

/// Evaluates `$body` for whichever game is on the table.
macro_rules! each {
    ($table:expr, $game:ident => $body:expr) => {
        match $table {
            Table::Mines($game) => $body,
            Table::Twenty48($game) => $body,
            Table::Sudoku($game) => $body,
            Table::TicTacToe($game) => $body,
        }
    };
}
pub(super) use each;

impl Table {
    pub(super) const NEW: Self = Self::Mines(mines::Mines::NEW);

    /// Which game it is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Mines(_) => Kind::Mines,
            Self::Twenty48(_) => Kind::Twenty48,
            Self::Sudoku(_) => Kind::Sudoku,
            Self::TicTacToe(_) => Kind::TicTacToe,
        }
    }

    /// A byte of what is saved of its board.
    #[inline(never)]
    pub(super) fn stored_byte(&self, index: u8) -> u8 {
        each!(self, table => table.board.stored_byte(index))
    }

    /// Gives whether the bytes are a game's.
    #[inline(always)]
    pub(super) fn restore(&mut self, bytes: &[u8]) -> bool {
        for (&byte, index) in bytes.iter().zip(0..) {
            self.restore_byte(index, byte);
        }
        each!(self, table => table.board.resume())
    }

    #[inline(never)]
    fn restore_byte(&mut self, index: u8, byte: u8) {
        each!(self, table => table.board.restore_byte(index, byte));
    }

    #[inline(always)]
    pub(super) fn lay_out(&mut self, kind: Kind) {
        match kind {
            Kind::Mines => *self = Self::Mines(mines::Mines::NEW),
            Kind::Twenty48 => *self = Self::Twenty48(twenty48::Twenty48::NEW),
            Kind::Sudoku => *self = Self::Sudoku(sudoku::Sudoku::NEW),
            Kind::TicTacToe => *self = Self::TicTacToe(tictactoe::TicTacToe::NEW),
        }
    }
}

/// What differs from game to game.
pub(super) trait Rules {
    /// All zero.
    const NEW: Self;

    /// Starts a new game.
    fn begin(&mut self, context: impl Context);

    /// Reacts to a control or the timer. Gives whether that made a move.
    fn act(&mut self, context: impl Context, play: &mut Play, event: Event<Action>) -> bool;

    /// A second of play has passed. Gives whether that changed anything.
    fn beat(&mut self, _progress: &mut Progress) -> bool {
        false
    }

    /// Works out the next step, and puts the cursor on it. Gives whether there is one.
    fn hint(&mut self, _context: impl Context, _play: &mut Play) -> bool {
        false
    }

    /// Carries that step out.
    fn follow(&mut self, _context: impl Context, _play: &mut Play) {}

    /// Takes the player's last move back. Gives whether there was one.
    fn undo(&mut self, play: &mut Play) -> bool;

    /// The result, if the last move brought one.
    fn verdict(&mut self, play: &Play) -> Option<Verdict>;
}

/// The cell next to `cell` on a grid of any size, wrapping within its row or column.
#[inline(never)]
fn step_on_grid(cell: u8, columns: u8, rows: u8, way: Direction) -> u8 {
    let (mut row, mut column) = (0, cell);
    while column >= columns {
        (row, column) = (row + 1, column - columns);
    }
    let forwards = matches!(way, Direction::Right | Direction::Down);
    if matches!(way, Direction::Left | Direction::Right) {
        column = cycle(column, columns, forwards);
    } else {
        row = cycle(row, rows, forwards);
    }
    row * columns + column
}
