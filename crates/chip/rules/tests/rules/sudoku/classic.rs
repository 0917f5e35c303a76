use crate::seeded;
use gridcade_formats::puzzles::solutions;
use gridcade_rules::sudoku::{Game, Grid, has_repeat};
use std::collections::HashSet;

fn grid(text: &str) -> Grid {
    let digits = text.chars().filter(|&c| c != ' ');
    let digits: Vec<u8> = digits.map(|c| c.to_digit(10).unwrap_or(0) as u8).collect();
    digits.try_into().unwrap()
}

fn loaded(givens: &Grid) -> Game {
    let mut game = Game::NEW;
    game.load(givens);
    game
}

/// Every grid whose rows are permutations and that has no repeat.
fn solved_grids() -> Vec<Grid> {
    let rows: Vec<[u8; 4]> = (0..=255u8)
        .map(|n| [0, 2, 4, 6].map(|shift| (n >> shift & 3) + 1))
        .filter(|row| (1..=4).all(|digit| row.contains(&digit)))
        .collect();
    (0..24 * 24 * 24 * 24)
        .map(|n| std::array::from_fn(|cell| rows[n / 24usize.pow(cell as u32 / 4) % 24][cell % 4]))
        .filter(|grid| !has_repeat(grid))
        .collect()
}

/// Each puzzle, with its solution and whether that is the only one, for one in every 24 ways to
/// name the digits. Uniqueness comes from the list of all grids, and not from a solver.
fn puzzles_up_to_naming() -> impl Iterator<Item = (Grid, Grid, bool)> {
    let grids = solved_grids();
    let named_in_order = |grid: &Grid| grid[..4] == [1, 2, 3, 4];
    let solutions = grids.clone().into_iter().filter(named_in_order);
    solutions.flat_map(move |solution| {
        let agreement = |other: &Grid| {
            (0..16).fold(0, |cells, c| {
                cells | u16::from(other[c] == solution[c]) << c
            })
        };
        let others = grids.iter().filter(|&other| *other != solution);
        let agreements: Vec<u16> = others.map(agreement).collect();
        (0..=u16::MAX).map(move |kept| {
            let givens = std::array::from_fn(|c| solution[c] * (kept >> c & 1) as u8);
            let unique = agreements.iter().all(|same| kept & !same != 0);
            (givens, solution, unique)
        })
    })
}

#[test]
fn there_are_288_solved_grids() {
    assert_eq!(solved_grids().len(), 288);
}

#[test]
fn the_solver_judges_every_puzzle_and_finds_the_known_counts() {
    let mut proper = [0; 17];
    for (givens, solution, unique) in puzzles_up_to_naming() {
        if unique {
            assert_eq!(solutions(&givens), [solution]);
            proper[givens.iter().filter(|&&digit| digit == 0).count()] += 24;
        } else {
            assert_eq!(solutions(&givens).len(), 2);
        }
    }
    let counts = [6, 9, 12, 13].map(|blanks| proper[blanks]);
    assert_eq!(counts, [2_204_928, 2_141_184, 25_728, 0]);
}

/// The generator keeps just the puzzles whose pencil marks decide every cell, and dead ends come
/// from the same marks. So this shows that it can keep every proper puzzle, and keeps no other.
#[test]
fn pencil_marks_decide_exactly_the_puzzles_with_one_solution() {
    for (givens, solution, unique) in puzzles_up_to_naming() {
        let mut game = loaded(&givens);
        let decided = (0..16).filter(|&c| givens[usize::from(c)] == 0).all(|c| {
            (1..=4).all(|digit| {
                game.set(c, digit);
                let dead_end = game.is_dead_end();
                game.set(c, 0);
                dead_end == (digit != solution[usize::from(c)])
            })
        });
        assert_eq!(decided, unique, "{givens:?}");
    }
}

#[test]
fn a_deal_has_the_blanks_asked_for_and_one_solution() {
    let mut game = Game::NEW;
    for seed in 0..3000 {
        let blanks = (seed % 15) as u8;
        game.deal(&mut seeded(seed), blanks);
        assert_eq!(game.blanks_left(), blanks.min(12));
        assert!((0..16).all(|cell| game.is_given(cell) == (game.digit(cell) != 0)));
        let Ok([solution]) = <[_; 1]>::try_from(solutions(game.cells())) else {
            panic!("{game:?} is not a proper puzzle");
        };
        for (cell, digit) in (0..).zip(solution) {
            assert_eq!(game.is_solved(), game.blanks_left() == 0);
            game.set(cell, digit);
            assert!(!game.is_dead_end() && !game.has_repeat());
        }
        assert!(game.is_solved());
    }
}

#[test]
fn every_puzzle_with_12_blanks_comes_up() {
    let (mut game, mut rng) = (Game::NEW, seeded(0));
    let mut seen = HashSet::new();
    for _ in 0..1_000_000 {
        game.deal(&mut rng, 12);
        if seen.insert(*game.cells()) {
            assert_eq!(solutions(game.cells()).len(), 1);
        }
        if seen.len() == 25_728 {
            return;
        }
    }
    panic!("only {} puzzles came up", seen.len());
}

#[test]
fn a_puzzle_with_two_solutions_is_refused() {
    // 2x2:e1b1a4_3a3_1a
    assert_eq!(solutions(&grid(".... .1.. 1.43 .31.")).len(), 2);
}

#[test]
fn impossible_puzzles_have_no_solution() {
    for text in [
        "1..1 .... .... ....",
        "12.. ..3. .... ....",
        "5... .... .... ....",
        "1234 3412 2143 4322",
    ] {
        assert_eq!(solutions(&grid(text)).len(), 0, "{text}");
    }
}

#[test]
fn a_wrong_digit_that_repeats_nothing_is_a_dead_end() {
    // 2x2:a1d2b3d3a
    let givens = grid(".1.. ..2. .3.. ..3.");
    assert_eq!(solutions(&givens), [grid("2143 3421 4312 1234")]);
    let mut game = loaded(&givens);
    game.set(0, 3);
    assert!(!game.has_repeat() && game.is_dead_end());
    game.set(0, 2);
    assert!(!game.is_dead_end());
}

#[test]
fn a_repeat_is_two_equal_digits_in_a_row_column_or_box() {
    for a in 0..16 {
        for b in 0..a {
            let mut cells = [0; 16];
            (cells[a], cells[b]) = (3, 3);
            let same_box = a / 8 == b / 8 && a % 4 / 2 == b % 4 / 2;
            let expected = a / 4 == b / 4 || a % 4 == b % 4 || same_box;
            assert_eq!(has_repeat(&cells), expected, "cells {a} and {b}");
        }
    }
}

#[test]
fn a_full_grid_with_a_repeat_is_not_solved() {
    let mut game = loaded(&grid(".143 3421 4312 1234"));
    game.set(0, 1);
    assert!(game.has_repeat() && !game.is_solved());
}

#[test]
fn givens_are_locked_and_numbers_above_4_are_ignored() {
    let mut game = loaded(&grid("91.. ..2. .3.. ..3."));
    for (cell, digit) in [(1, 0), (1, 4), (2, 5)] {
        game.set(cell, digit);
    }
    assert_eq!(*game.cells(), grid(".1.. ..2. .3.. ..3."));
    assert!(!game.is_given(0));
}

#[test]
fn an_impossible_puzzle_still_loads_with_its_givens_locked() {
    let givens = grid("11.. 22.. ..33 4..4");
    let game = loaded(&givens);
    assert_eq!(*game.cells(), givens);
    assert!((0..16).all(|cell| game.is_given(cell) == (game.digit(cell) != 0)));
}
