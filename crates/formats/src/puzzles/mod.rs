//! Files of 4x4 Sudoku puzzles, as people type or export them.
//!
//! The reader is generous about layout, but it never guesses and never drops a puzzle. It works in
//! three steps: `line` says what each line is by itself, `sheet` finds the grid's columns in a padded
//! spreadsheet, and `assemble` joins rows into puzzles and checks them.
//!
//! ```
//! use gridcade_formats::puzzles;
//!
//! let found = puzzles::read(b"Puzzle 1\n2x2:a1d2b3d3a\n")?;
//! assert_eq!(found[0].line, 2);
//! assert_eq!(puzzles::to_line(&found[0].grid), ".1....2..3....3.");
//! # Ok::<(), puzzles::PuzzleError>(())
//! ```

mod assemble;
mod cells;
mod line;
mod sheet;
mod solo;
mod title;

use gridcade_rules::sudoku::{self, Grid, Solutions};

use crate::limits::{self, Limit};
use crate::text::{self, TextError};

/// Cells in a row, and rows in a puzzle.
const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;

/// A puzzle with exactly one solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Puzzle {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its cells in reading order, with 0 for a blank.
    pub grid: Grid,
}

/// Why a file is refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The file is larger than any file of puzzles.
    #[error(transparent)]
    OverLimit(#[from] Limit),
    /// The file could not be read as text.
    #[error(transparent)]
    Text(#[from] TextError),
    /// A puzzle is mistyped, incomplete, against the rules, or lacks a single solution.
    #[error("line {line}: {reason}")]
    Line {
        /// Where the fault is, or where the faulty puzzle starts.
        line: usize,
        /// What is wrong.
        reason: String,
    },
    /// There is nothing but titles, comments and rules.
    #[error("there is no puzzle in this file; write 16 cells on a line, or four lines of four")]
    Empty,
}

impl PuzzleError {
    fn at(line: usize, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self::Line { line, reason }
    }
}

/// Every puzzle in a file, in order. There is at least one.
pub fn read(bytes: &[u8]) -> Result<Vec<Puzzle>, PuzzleError> {
    limits::PUZZLE_FILE.check(bytes)?;
    let mut items = Vec::new();
    for line in text::lines(bytes)? {
        let (number, text) = line?;
        let item = line::classify(&text).map_err(|reason| PuzzleError::at(number, reason))?;
        items.extend(item.map(|item| (number, item)));
    }
    sheet::resolve(&mut items)?;
    let puzzles = assemble::puzzles(items)?;
    if puzzles.is_empty() {
        return Err(PuzzleError::Empty);
    }
    Ok(puzzles)
}

/// A grid as 16 characters, with `.` for a blank.
pub fn to_line(grid: &[u8]) -> String {
    let character = |&cell: &u8| match cell {
        0 => '.',
        digit => char::from_digit(digit.into(), 10).unwrap_or('?'),
    };
    grid.iter().map(character).collect()
}

impl Puzzle {
    fn checked(line: usize, grid: Grid) -> Result<Self, PuzzleError> {
        let fault = if sudoku::has_repeat(&grid) {
            "breaks the rules: a digit repeats in a row, column or box"
        } else {
            match sudoku::solve(&grid) {
                Solutions::One(_) => return Ok(Self { line, grid }),
                Solutions::None => "has no solution",
                Solutions::Several => "has more than one solution",
            }
        };
        let reason = format!("the puzzle {} {fault}", to_line(&grid));
        Err(PuzzleError::at(line, reason))
    }
}
