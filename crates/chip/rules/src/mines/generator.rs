//! Lays boards that can be finished without a guess.
//!
//! It scatters mines and plays the board by logic. Where it gets stuck, it moves a mine and plays
//! on. A board is accepted only once it has been played from the first cell with no such repair.

use super::CELLS;
use super::area::{Area, touch};
use super::cells::{Cells, MINE};
use super::deduction::{
    CLUE, KNOWN, NOWHERE, SPENT, UNKNOWN_MINE, UNKNOWN_SAFE, is_anywhere, is_beside, pair_decides,
};
use crate::Rng;

/// Leaves [`MINE`] set in `mines` cells, none touching `first`, and every other bit clear.
pub(super) fn lay(cells: &mut Cells, first: u8, mines: u8, rng: &mut Rng) {
    let mut outcome = Outcome::WalledIn;
    while outcome != Outcome::Solved {
        if outcome == Outcome::WalledIn {
            cells.keep_only(0);
            for _ in 0..mines {
                add_mine(cells, first, rng);
            }
        }
        outcome = play(cells, first, rng);
        cells.keep_only(MINE);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// Finished by logic alone.
    Solved,
    /// Finished, but mines were moved, which may have spoilt earlier steps.
    Repaired,
    /// Known mines hide the rest of the board.
    WalledIn,
}

fn play(cells: &mut Cells, first: u8, rng: &mut Rng) -> Outcome {
    let mut outcome = Outcome::Solved;
    cells[first] |= KNOWN;
    let mut mirror = 0;
    loop {
        // A sweep carries what it learns only ahead of itself, so every other one runs backwards.
        mirror ^= CELLS - 1;
        if sweep(cells, mirror, false) || sweep(cells, mirror, true) {
            continue;
        }
        if mine_count_decides_the_rest(cells) {
            return outcome;
        }
        if !is_anywhere(cells, CLUE) {
            return Outcome::WalledIn;
        }
        repair(cells, first, rng);
        outcome = Outcome::Repaired;
    }
}

/// Tries each clue alone, and then if `in_pairs` with its neighbours. True if anything was learnt.
/// The order is free: what is known once no rule applies is always the same.
#[inline(never)]
fn sweep(cells: &mut Cells, mirror: u8, in_pairs: bool) -> bool {
    let mut progress = false;
    for index in 0..CELLS {
        let high = index ^ mirror;
        if cells[high] != CLUE {
            continue;
        }
        // A number that needs no more mines, or needs all its unknown neighbours, decides them.
        // That is so exactly when they are all alike.
        let unknown = unknown_around(cells, high);
        if unknown != SOME_SAFE | SOME_MINE {
            cells[high] = CLUE | SPENT;
            if unknown != 0 {
                progress = learn_beside(cells, high, NOWHERE);
            }
        } else if in_pairs {
            for low in Area::within_two_of(high) {
                if cells[low] == CLUE && low != high && pair_decides(cells, high, low) {
                    progress |= learn_beside(cells, high, low) | learn_beside(cells, low, high);
                }
            }
        }
    }
    progress
}

const SOME_SAFE: u8 = 1;
const SOME_MINE: u8 = 2;

/// Which kinds of unknown cell touch `clue`.
#[inline(never)]
fn unknown_around(cells: &Cells, clue: u8) -> u8 {
    let mut kinds = 0;
    for near in Area::around(clue) {
        match cells[near] {
            UNKNOWN_SAFE => kinds |= SOME_SAFE,
            UNKNOWN_MINE => kinds |= SOME_MINE,
            _ => {}
        }
    }
    kinds
}

/// Whether no mine is left to find, or no safe cell. The player can tell by counting.
fn mine_count_decides_the_rest(cells: &Cells) -> bool {
    !is_anywhere(cells, UNKNOWN_MINE) || !is_anywhere(cells, UNKNOWN_SAFE)
}

/// Moves an unknown mine from beside a number to anywhere. When stuck, every clue has one.
fn repair(cells: &mut Cells, first: u8, rng: &mut Rng) {
    loop {
        let cell = rng.below(CELLS);
        if cells[cell] == UNKNOWN_MINE && is_beside(cells, CLUE, cell, NOWHERE) {
            add_mine(cells, first, rng);
            cells[cell] = UNKNOWN_SAFE;
            return;
        }
    }
}

fn add_mine(cells: &mut Cells, first: u8, rng: &mut Rng) {
    loop {
        let cell = rng.below(CELLS);
        if !cells.has(cell, MINE) && !touch(cell, first) {
            cells[cell] |= MINE;
            return;
        }
    }
}

/// Makes known the cells that touch `clue` but not `except`. True if any was not.
fn learn_beside(cells: &mut Cells, clue: u8, except: u8) -> bool {
    let mut learnt = false;
    for near in Area::around(clue) {
        if !cells.has(near, KNOWN) && !touch(near, except) {
            cells[near] |= KNOWN;
            learnt = true;
        }
    }
    learnt
}
