//! Files of Sudokus of any size, as people type or export them. `docs/puzzle-files.md` has the rule.
//!
//! `line` says what each line is by itself, `sheet` finds the grid among a spreadsheet's columns,
//! `rows` joins rows into puzzles, and `solve` judges them.
//!
//! ```
//! use gridcade_formats::puzzles;
//!
//! let found = puzzles::read(b"Puzzle 1\n2x2:a1d2b3d3a\n")?;
//! assert_eq!(found[0].line, 2);
//! assert_eq!(puzzles::to_line(&found[0].grid), ".1....2..3....3.");
//! # Ok::<(), puzzles::PuzzleError>(())
//! ```

mod cells;
mod line;
mod rows;
mod sheet;
mod solve;
mod title;

use gridcade_rules::sudoku::Size;
use line::{Kind, Line};
pub use solve::solutions;

use crate::limits::{self, Limit};
use crate::text::{self, TextError};

const SIZES: [Size; 3] = [Size::Four, Size::Six, Size::Nine];

/// A puzzle of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its size.
    pub size: Size,
    /// Its cells in reading order, with 0 for a blank.
    pub grid: Vec<u8>,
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
    /// What is wrong on this line, or with the puzzle that starts there.
    #[error("line {0}: {1}")]
    Line(usize, String),
    /// There is nothing but titles, comments and rules.
    #[error("there is no puzzle; write 16, 36 or 81 cells on a line, or each row on its own")]
    Empty,
}

/// Every puzzle in a file, in order. There is at least one, and each has exactly one solution.
pub fn read(bytes: &[u8]) -> Result<Vec<Puzzle>, PuzzleError> {
    let puzzles = read_unchecked(bytes)?;
    puzzles.iter().try_for_each(Puzzle::check)?;
    Ok(puzzles)
}

pub(crate) fn read_unchecked(bytes: &[u8]) -> Result<Vec<Puzzle>, PuzzleError> {
    limits::PUZZLE_FILE.check(bytes)?;
    let mut lines = Vec::new();
    for line in text::lines(bytes)? {
        let (number, typed) = line?;
        let text = cells::plain(&typed);
        let kind = Kind::of(&typed, &text).unwrap_or_else(Kind::Refused);
        lines.push(Line { number, text, kind });
    }
    // Taken now, since reading a sheet clears the text of its empty rows.
    let unwrapped = rows::unwrapped(&lines);
    let puzzles = sheet::resolve(&mut lines).and_then(|()| rows::join(lines));
    let mut puzzles = match (puzzles, unwrapped) {
        (Err(_), Some(only)) if only.check().is_ok() => vec![only],
        (puzzles, _) => puzzles?,
    };
    // Of a puzzle and its solution, in either order, the puzzle stays.
    puzzles.dedup_by(|next, kept| {
        if kept.solves(next) {
            std::mem::swap(kept, next);
        }
        next.solves(kept)
    });
    if let Some([_, second]) = puzzles.array_windows().find(|[a, b]| a.line == b.line) {
        let reason = "give each puzzle a line; only its own solution may stand beside it";
        return Err(PuzzleError::Line(second.line, reason.into()));
    }
    Ok(puzzles)
}

/// A grid as one line, with `.` for a blank.
pub fn to_line(grid: &[u8]) -> String {
    let character = |&cell: &u8| match cell {
        0 => '.',
        digit => char::from_digit(digit.into(), 10).unwrap_or('?'),
    };
    grid.iter().map(character).collect()
}

/// The size of a grid with this many cells.
fn size_of_grid(cells: usize) -> Option<Size> {
    SIZES
        .into_iter()
        .find(|size| cells == usize::from(size.cells()))
}
