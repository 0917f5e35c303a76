//! Reading and thinking about either Sudoku. Cells are numbered in reading order.

use gridcade_circuit::Bench;
use gridcade_formats::puzzles::solutions;
use gridcade_rules::sudoku::{Grid, has_repeat};

use super::Place;

/// The row and column of a cell.
pub fn place(cell: usize) -> Place {
    [cell / 4, cell % 4]
}

/// A grid from sixteen characters, with `.` for a blank.
pub fn parse(text: &str) -> Grid {
    assert_eq!(text.len(), 16, "{text:?} is not a grid");
    std::array::from_fn(|cell| text[cell..=cell].parse().unwrap_or(0))
}

/// Every digit on the display, with 0 for a blank.
pub fn digits(bench: &Bench) -> Grid {
    parse(&bench.cells().concat())
}

/// The digits that are drawn as givens.
pub fn givens(bench: &Bench) -> Grid {
    let cells = bench.grid().rows.concat();
    std::array::from_fn(|cell| match &cells[cell] {
        cell if cell.is_given => cell.text.parse().expect("a given is a digit"),
        _ => 0,
    })
}

/// The cells that are blank.
pub fn blanks(grid: &Grid) -> Vec<usize> {
    (0..16).filter(|&cell| grid[cell] == 0).collect()
}

/// The solution of the puzzle on the display, which must have exactly one.
pub fn solution(bench: &Bench) -> Grid {
    match &solutions(&givens(bench))[..] {
        [solution] => std::array::from_fn(|cell| solution[cell]),
        other => panic!("solutions: {other:?}\n{}", bench.read()),
    }
}

/// Each cell that is not right yet, and the digit that it needs.
pub fn moves_to_win(bench: &Bench) -> Vec<(usize, u8)> {
    let digits = digits(bench);
    let moves = solution(bench).into_iter().enumerate();
    moves
        .filter(|&(cell, digit)| digits[cell] != digit)
        .collect()
}

/// A blank cell and a digit that would repeat there.
pub fn repeating_move(bench: &Bench) -> (usize, u8) {
    wrong_move(bench, true).expect("some blank has a digit beside it")
}

/// A blank cell and a wrong digit that would repeat nothing, if there is one.
pub fn dead_end_move(bench: &Bench) -> Option<(usize, u8)> {
    wrong_move(bench, false)
}

fn wrong_move(bench: &Bench, repeats: bool) -> Option<(usize, u8)> {
    let (digits, solution) = (digits(bench), solution(bench));
    let cells = blanks(&digits).into_iter();
    let mut moves = cells.flat_map(|cell| (1..=4).map(move |digit| (cell, digit)));
    moves.find(|&(cell, digit)| {
        let mut tried = digits;
        tried[cell] = digit;
        digit != solution[cell] && has_repeat(&tried) == repeats
    })
}
