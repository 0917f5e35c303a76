//! Playing `sudoku-nokia`.

use gridcade_circuit::Bench;

use super::sudoku;

/// Turns the knob to a position from 0 to 1023, and waits for the picture.
pub fn turn_knob(bench: &mut Bench, position: u16) {
    bench.set("number", position).expect("there is a knob");
    bench.wait(30);
    bench.settle();
}

/// Turns the knob to the middle of a digit's zone. 0 is the blank.
pub fn dial(bench: &mut Bench, digit: u8) {
    turn_knob(bench, (2 * u16::from(digit) + 1) * 1024 / 10);
}

/// Puts a digit in a cell, or blanks it with 0.
pub fn enter(bench: &mut Bench, (cell, digit): (usize, u8)) {
    bench.go_to(sudoku::place(cell));
    bench.tap("select");
    dial(bench, digit);
    bench.tap("select");
}

/// Solves the puzzle on the display.
pub fn win(bench: &mut Bench) {
    for entry in sudoku::moves_to_win(bench) {
        enter(bench, entry);
    }
    bench.expect("SOLVED");
}
