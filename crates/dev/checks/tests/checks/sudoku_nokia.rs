//! `sudoku-nokia`, as its player sees it.

use std::collections::BTreeSet;

use gridcade_checks::{
    images,
    players::{
        sudoku::{self, blanks, digits, givens, parse},
        sudoku_nokia::{dial, enter, turn_knob, win},
    },
};
use gridcade_circuit::Bench;
use gridcade_games::sudoku::pack;
use gridcade_rules::{
    Rng,
    sudoku::{Game, Grid},
};

use crate::support::*;

/// `2x2:a1d2b3d3a`, whose solution is 2143 3421 4312 1234.
const PUZZLE: &str = ".1....2..3....3.";

fn with_the_puzzle(test: impl Fn(&mut Bench)) {
    booted("sudoku-nokia", stored(images::with_pack(&[PUZZLE])), test);
}

/// The puzzle on the display and those that `reset` deals after it.
fn deals(bench: &mut Bench, count: usize) -> Vec<Grid> {
    let next = |_| {
        let puzzle = givens(bench);
        bench.tap("reset");
        puzzle
    };
    (0..count).map(next).collect()
}

fn different_puzzles(count: usize) -> BTreeSet<Grid> {
    let (mut rng, mut game, mut puzzles) = (Rng::NEW, Game::NEW, BTreeSet::new());
    while puzzles.len() < count {
        game.deal(&mut rng, 9);
        puzzles.insert(*game.cells());
    }
    puzzles
}

fn image_of(puzzles: &BTreeSet<Grid>) -> Vec<u8> {
    let spell = |grid: &Grid| grid.map(|digit| digit.to_string()).concat();
    let texts: Vec<_> = puzzles.iter().map(spell).collect();
    images::with_pack(&texts.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn with_no_pack_it_generates_proper_puzzles_of_varying_difficulty() {
    booted("sudoku-nokia", seeded(1), |bench| {
        let mut counts = BTreeSet::new();
        for _ in 0..20 {
            sudoku::solution(bench);
            counts.insert(blanks(&givens(bench)).len());
            bench.tap("reset");
        }
        assert!(counts.len() >= 5, "only {counts:?} blanks");
    });
}

#[test]
fn a_solved_grid_shows_for_2_s_and_then_another_is_dealt() {
    booted("sudoku-nokia", seeded(2), |bench| {
        let (puzzle, solution) = (givens(bench), sudoku::solution(bench));
        win(bench);
        let solved_at = bench.time_ms() - 120;
        bench.tap("select right select");
        wait_until(bench, solved_at + 1980);
        bench.expect("SOLVED");
        assert_eq!((digits(bench), bench.led("error")), (solution, OFF));
        bench.wait(60);
        bench.settle();
        assert!(!bench.shows("SOLVED"));
        assert_ne!(givens(bench), puzzle);
        assert_eq!((digits(bench), bench.cursor()), (givens(bench), [0, 0]));
    });
}

#[test]
fn only_an_edited_cell_follows_the_knob_and_select_keeps_its_digit() {
    with_the_puzzle(|bench| {
        dial(bench, 4);
        assert_eq!(digits(bench)[0], 0);
        bench.tap("select");
        assert_eq!(digits(bench)[0], 4);
        dial(bench, 2);
        bench.tap("select");
        dial(bench, 3);
        assert_eq!(digits(bench), parse("21....2..3....3."));
        assert_eq!(givens(bench), parse(PUZZLE), "an entry looks like a given");
        bench.expect("11");
        enter(bench, (0, 0));
        assert_eq!(digits(bench), parse(PUZZLE));
    });
}

#[test]
fn an_arrow_cancels_the_edit() {
    with_the_puzzle(|bench| {
        for arrow in ["left", "up", "right", "down"] {
            enter(bench, (0, 2));
            bench.tap("select");
            dial(bench, 4);
            bench.tap(arrow);
            dial(bench, 3);
            assert_eq!(digits(bench), parse("21....2..3....3."));
        }
    });
}

#[test]
fn the_knob_has_five_equal_zones_with_hysteresis() {
    with_the_puzzle(|bench| {
        bench.tap("select");
        let mut digit_at = |position| {
            turn_knob(bench, position);
            digits(bench)[0]
        };
        for digit in 1..=4 {
            let edge = u16::from(digit) * 1024 / 5;
            let positions = [edge - 25, edge + 8, edge + 25, edge - 8, edge - 25];
            let (below, above) = (digit - 1, digit);
            let expected = [below, below, above, above, below];
            assert_eq!(positions.map(&mut digit_at), expected);
        }
        assert_eq!([1023, 0].map(digit_at), [4, 0]);
    });
}

#[test]
fn select_on_a_given_changes_nothing_and_lights_the_led_for_a_second() {
    with_the_puzzle(|bench| {
        bench.tap("right");
        let pressed_at = bench.time_ms();
        bench.tap("select");
        assert_eq!(bench.led("error"), RED);
        dial(bench, 4);
        wait_until(bench, pressed_at + 990);
        assert_eq!((digits(bench), bench.led("error")), (parse(PUZZLE), RED));
        bench.wait(50);
        assert_eq!(bench.led("error"), OFF);
    });
}

#[test]
fn the_led_is_lit_while_a_digit_repeats_in_a_row_column_or_box() {
    with_the_puzzle(|bench| {
        for (cell, digit) in [(3, 1), (13, 1), (4, 1)] {
            enter(bench, (cell, digit));
            bench.wait(1500);
            assert_eq!(bench.led("error"), RED);
            enter(bench, (cell, 0));
            assert_eq!(bench.led("error"), OFF);
        }
    });
}

#[test]
fn a_dead_end_is_no_repeat_and_can_be_put_right() {
    with_the_puzzle(|bench| {
        enter(bench, (0, 3));
        assert_eq!((digits(bench)[0], bench.led("error")), (3, OFF));
        win(bench);
        assert_eq!(digits(bench), parse("2143342143121234"));
    });
}

#[test]
fn a_full_grid_with_a_repeat_is_not_solved() {
    let image = images::with_pack(&[".143342143121234"]);
    booted("sudoku-nokia", stored(image), |bench| {
        enter(bench, (0, 1));
        assert_eq!((bench.shows("SOLVED"), bench.led("error")), (false, RED));
        win(bench);
    });
}

#[test]
fn reset_gives_up_even_in_the_middle_of_an_edit() {
    with_the_puzzle(|bench| {
        enter(bench, (3, 1));
        bench.tap("down select reset");
        dial(bench, 4);
        assert_eq!((digits(bench), bench.cursor()), (parse(PUZZLE), [0, 0]));
        assert_eq!(bench.led("error"), OFF);
    });
}

#[test]
fn a_full_pack_is_dealt_without_a_repeat_and_never_written_to() {
    let puzzles = different_puzzles(pack::CAPACITY.into());
    assert!(puzzles.len() >= 50);
    booted("sudoku-nokia", stored(image_of(&puzzles)), |bench| {
        let dealt = deals(bench, puzzles.len());
        assert!(!dealt.is_sorted(), "the pack was not shuffled");
        assert_eq!(BTreeSet::from_iter(dealt), puzzles);
        assert_eq!(bench.eeprom_writes(), 0);
    });
}

#[test]
fn every_round_of_a_pack_deals_all_of_it_and_no_puzzle_comes_twice_running() {
    let puzzles = different_puzzles(3);
    booted("sudoku-nokia", stored(image_of(&puzzles)), |bench| {
        let dealt = deals(bench, 24);
        for round in dealt.chunks(3) {
            assert_eq!(BTreeSet::from_iter(round.iter().copied()), puzzles);
        }
        assert!(dealt.windows(2).all(|pair| pair[0] != pair[1]));
    });
}

#[test]
fn a_damaged_pack_gives_way_to_generated_puzzles() {
    let mut image = images::with_pack(&[PUZZLE]);
    image[47] ^= 0x10;
    booted("sudoku-nokia", stored(image), |bench| {
        sudoku::solution(bench);
        assert_eq!(BTreeSet::from_iter(deals(bench, 4)).len(), 4);
    });
}
