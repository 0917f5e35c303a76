//! Deals a Sudoku, and finishes it by hints after a few moves of its own.

use core::hint::black_box;

use gridcade_rules::sudoku::{Board, History, Level, Size, Step};
use gridcade_rules::{Direction, Rng};

use crate::stopwatch::{Lap, time};

#[inline(never)]
pub fn deal(board: &mut Board, size: u8, level: u8, rng: &mut Rng) {
    board.start_deal(Size::from_number(size), Level::from_number(level), rng);
    let mut tries = 0;
    while !time(Lap::Slice, || board.deal_slice()) {
        // The bench takes a chip that never sleeps to have hung.
        if board.grids_tried() != tries {
            tries = board.grids_tried();
            avr_device::asm::sleep();
        }
    }
}

#[inline(never)]
pub fn play(board: &mut Board, history: &mut History, step: &mut Step, rng: &mut Rng) {
    let cell = board.neighbour(rng.below(16), black_box(Direction::Left));
    board.toggle_mark(cell, rng.below(10), history);
    if let Some(latest) = history.pop() {
        time(Lap::Move, || board.take_back(latest));
    }
    crate::store_and_resume(board);
    time(Lap::Move, || board.write(cell, rng.below(10), history));
    while time(Lap::Hint, || board.hint(step)) {
        time(Lap::Move, || board.follow(step, history));
    }
    assert!(board.is_solved());
}
