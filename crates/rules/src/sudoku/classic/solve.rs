//! A plain search, for judging puzzles that come from outside.

use super::{CELLS, DIGITS, Grid, has_repeat, index, repeats};

/// How many ways there are to finish a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// It cannot be finished.
    None,
    /// It is a proper puzzle, and this is its solution.
    One(Grid),
    /// It is ambiguous.
    Several,
}

/// Tries every way to fill the blanks. A grid with a number above 4 has no solution.
#[must_use]
pub fn solve(givens: &Grid) -> Solutions {
    let mut found = Solutions::None;
    if has_repeat(givens) || givens.iter().any(|&digit| digit > DIGITS) {
        return found;
    }
    let is_blank = |cell: &u8| givens[index(*cell)] == 0;
    let mut grid = *givens;
    let mut next = (0..CELLS).find(is_blank);
    loop {
        let exhausted = match next {
            Some(cell) if advance(&mut grid, cell) => {
                next = (cell + 1..CELLS).find(is_blank);
                continue;
            }
            Some(cell) => cell,
            None if found == Solutions::None => {
                found = Solutions::One(grid);
                CELLS
            }
            None => return Solutions::Several,
        };
        next = (0..exhausted).rfind(is_blank);
        if next.is_none() {
            return found;
        }
    }
}

/// Raises `cell` to the next digit that does not repeat. If there is none, blanks it and says so.
fn advance(grid: &mut Grid, cell: u8) -> bool {
    while grid[index(cell)] < DIGITS {
        grid[index(cell)] += 1;
        if !repeats(grid, cell) {
            return true;
        }
    }
    grid[index(cell)] = 0;
    false
}
