use super::{LEVELS, laid, mines_of, neighbours, showing, solver};
use crate::digest;
use gridcade_rules::mines::{CELLS, Level, Phase, Tile};
use std::collections::HashSet;

#[test]
fn logic_alone_finishes_1000_boards_of_each_level() {
    for level in LEVELS {
        for seed in 0..1000 {
            let first = (seed % 128) as u8;
            let mut field = laid(first, level, seed);
            field.reveal(first);
            assert!(
                solver::finish(&mut field, level.mines()),
                "{level:?} {seed}"
            );
        }
    }
}

/// The promise holds only from the first cell, so other starts give boards that need a guess.
#[test]
fn the_solver_gives_up_on_a_board_that_needs_a_guess() {
    let mut field = laid(0, Level::Hard, 0);
    let mines = mines_of(&field);
    let is_lone_one = |cell: &u8| {
        let near = neighbours(*cell);
        !mines.contains(cell) && near.iter().filter(|c| mines.contains(c)).count() == 1
    };
    field.reveal((0..CELLS).find(is_lone_one).unwrap());
    assert!(!solver::finish(&mut field, Level::Hard.mines()));
    assert_eq!(field.phase(), Phase::Playing);
}

#[test]
fn the_first_reveal_on_any_cell_is_safe_and_opens_a_region() {
    for (level, mines) in LEVELS.into_iter().zip([15, 20, 26]) {
        for first in 0..CELLS {
            let mut field = laid(first, level, first.into());
            assert_eq!(mines_of(&field).len(), mines);
            assert_eq!(showing(&field, Tile::COVERED).len(), 128);
            assert!(field.reveal(first));
            assert_eq!(field.tile(first), Tile(0));
            assert!(neighbours(first).iter().all(|&c| field.tile(c).0 <= 8));
        }
    }
}

/// Even among all boards that need no guess, mines are not spread quite evenly. This is to catch
/// repairs that pile them up or drain a part of the board.
#[test]
fn boards_differ_and_their_mines_favour_no_part_of_the_board() {
    let boards: HashSet<_> = (0..3000)
        .map(|seed| mines_of(&laid(0, Level::Hard, seed)))
        .collect();
    assert_eq!(boards.len(), 3000);
    let mean = 3000.0 * 26.0 / 124.0;
    for cell in (1..CELLS).filter(|cell| !neighbours(0).contains(cell)) {
        let count = boards.iter().filter(|mines| mines.contains(&cell)).count();
        let share = count as f64 / mean;
        assert!((0.7..1.3).contains(&share), "{share} in cell {cell}");
    }
}

#[test]
fn each_seed_lays_the_board_that_it_always_has() {
    let field = |seed| laid((seed * 37 % 128) as u8, LEVELS[seed as usize % 3], seed);
    let mines = (0..600).flat_map(|seed| mines_of(&field(seed)));
    assert_eq!(digest(mines), 627_637_381);
}
