//! Playing `sudoku-lcd`.

use gridcade_circuit::Bench;

use super::sudoku;

/// The levels, and the blanks that each has.
pub const LEVELS: [(&str, usize); 3] = [("EASY", 6), ("MEDIUM", 9), ("HARD", 12)];

/// From the intro, the menu or the end of a game, starts a puzzle of one of the [`LEVELS`].
pub fn start(bench: &mut Bench, level: &str) {
    if !bench.shows("MEDIUM") {
        bench.tap("check");
    }
    let steps = LEVELS.iter().position(|known| known.0 == level);
    bench.tap(&"down ".repeat(steps.expect("no such level")));
    bench.tap("check");
    bench.expect("LIVES 3");
}

/// Puts a digit from 1 to 4 in a cell.
pub fn enter(bench: &mut Bench, (cell, digit): (usize, u8)) {
    bench.go_to(sudoku::place(cell));
    if sudoku::digits(bench)[cell] != 0 {
        bench.tap("clear");
    }
    bench.tap(&"toggle ".repeat(digit.into()));
}

/// Solves the puzzle on the display, and checks it.
pub fn win(bench: &mut Bench) {
    for entry in sudoku::moves_to_win(bench) {
        enter(bench, entry);
    }
    bench.tap("check");
    bench.expect("YOU WIN");
}

/// Spends all three lives of a new puzzle on one repeated digit.
pub fn lose(bench: &mut Bench) {
    enter(bench, sudoku::repeating_move(bench));
    bench.tap("check check check");
    bench.expect("GAME OVER");
}
