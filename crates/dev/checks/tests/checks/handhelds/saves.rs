//! Games that outlast the power, and what is taken over from `mines` and `2048`.
//!
//! The soak cuts the power at every write of these saves.

use gridcade_checks::{
    images,
    players::{handheld::*, mines},
};
use gridcade_circuit::{Bench, Options};
use gridcade_rules::{
    Stored,
    sudoku::{Level, Size},
};

use super::{clock, cut, go_to_first, on_both};
use crate::{stored_formats::sample, support::*};

const GAMES: [(&str, &[&str]); 4] = [
    ("MINES", &["LEVEL HARD"]),
    ("2048", &["PENALTY OFF"]),
    ("SUDOKU", &["SIZE 9X9", "LEVEL MEDIUM"]),
    ("TIC-TAC-TOE", &["VERSUS FRIEND"]),
];

fn resume(bench: &mut Bench, game: &str) {
    choose(bench, game);
    choose(bench, "RESUME");
}

#[test]
fn all_four_games_are_kept_at_once() {
    on_both(seeded(1), |bench| {
        let boards = GAMES.map(|(game, options)| {
            start(bench, game, options);
            bench.tap("blue down blue left red blue up blue right red");
            let board = bench.grid().rows;
            leave(bench);
            board
        });
        cut(bench);
        for ((game, options), board) in GAMES.into_iter().zip(boards) {
            choose(bench, game);
            options.iter().for_each(|option| bench.expect(option));
            choose(bench, "RESUME");
            assert_eq!(bench.grid().rows, board);
            leave(bench);
        }
    });
}

#[test]
fn a_cut_in_play_loses_at_most_twenty_seconds() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &["SIZE 9X9"]);
        let cell = go_to_first(bench, ".");
        bench.tap("blue blue");
        for wait_ms in [20_000, 17_300, 37_900] {
            bench.wait(wait_ms);
            let before = clock(bench);
            cut(bench);
            resume(bench, "SUDOKU");
            assert!(before - clock(bench) < 20 && bench.cells()[cell] == "1");
        }
    });
}

#[test]
fn a_game_that_is_left_alone_pauses_and_writes_no_more() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &[]);
        bench.wait(245_000);
        let writes = bench.eeprom_writes();
        bench.wait(120_000);
        assert_eq!(bench.eeprom_writes(), writes);
        bench.tap(if bench.is_powered_down() { "blue" } else { "" });
        assert_eq!(selected(bench), "CONTINUE");
    });
}

#[test]
fn what_is_stored_already_is_not_written_again() {
    // A Sudoku whose clock has stopped at 99:59.
    let mut board = gridcade_rules::sudoku::Board::NEW;
    board.deal(Size::Four, Level::Easy, &mut { gridcade_rules::Rng::NEW });
    let mut payload = [&[0, 0, 0x44, 0, 59, 99][..], &[0; 18]].concat();
    payload.extend((0..124).map(|index| board.stored_byte(index)));
    on_both(
        stored(images::with_records("arcade", &[("sudoku", &payload)])),
        |bench| {
            resume(bench, "SUDOKU");
            for presses in ["right left", "stick blue", "blue red"] {
                bench.tap(presses);
                bench.wait(21_000);
            }
            bench.expect("99:59");
            assert_eq!(bench.eeprom_writes(), 0);
            bench.tap("right stick");
            assert_ne!(bench.eeprom_writes(), 0);
        },
    );
}

#[test]
fn junk_and_damage_give_the_defaults() {
    let mut rng = gridcade_rules::Rng::NEW;
    let junk = (0..1024).map(|_| rng.below(255)).collect();
    let mut damaged = sample("arcade");
    damaged
        .iter_mut()
        .skip(6)
        .step_by(8)
        .for_each(|byte| *byte ^= 0x10);
    for image in [junk, damaged, sample("sudoku-lcd")] {
        on_both(stored(image), |bench| {
            for (game, _) in GAMES {
                choose(bench, game);
                assert_eq!(selected(bench), "NEW GAME");
                bench.tap("red");
            }
            assert_eq!(bench.eeprom_writes(), 0);
        });
    }
}

/// Runs `check` after a first start over an older console's sample, and after a cut at each write of it.
fn after_takeover(old: &str, check: impl Fn(&mut Bench)) {
    on_both(stored(sample(old)), |bench| {
        cut(bench);
        check(bench);
    });
    for writes in 1.. {
        let options = Options {
            seed: writes,
            ..stored(sample(old))
        };
        let mut bench = Bench::new("pocket".parse().unwrap(), options);
        while bench.eeprom_writes() < writes && bench.time_ms() < 1000 {
            bench.wait(1);
        }
        if bench.eeprom_writes() < writes {
            return assert!(writes > 10, "nothing was written");
        }
        cut(&mut bench);
        check(&mut bench);
    }
}

#[test]
fn the_best_times_level_and_stick_of_mines_are_taken_over() {
    after_takeover("mines", |bench| {
        assert_eq!(
            bench.screen().unwrap().is_upside_down,
            bench.console().name == "arcade"
        );
        choose(bench, "SETTINGS");
        bench.expect("INVERT X ON");
        bench.tap("red");
        choose(bench, "MINES");
        bench.expect("LEVEL NORMAL");
        choose(bench, "SCORES");
        assert_eq!(
            bench.read().text[1..4],
            ["EASY  0:09", "NORMAL  0:12", "HARD  -:--"]
        );
    });
}

#[test]
fn the_top_five_of_2048_is_taken_over() {
    after_takeover("2048", |bench| {
        choose(bench, "2048");
        choose(bench, "SCORES");
        assert_eq!(
            bench.read().text[1..4],
            ["1. XYZ - 19936", "2. ABC - 2048", "3. ---"]
        );
    });
}

#[test]
fn each_opens_the_version_1_sample() {
    on_both(stored(sample("arcade")), |bench| {
        let mut seen = Vec::new();
        for (game, _) in GAMES {
            choose(bench, game);
            choose(bench, "SCORES");
            seen.push(bench.read().text[1].clone());
            bench.tap("red");
            choose(bench, "RESUME");
            seen.push(bench.cells().concat().chars().take(32).collect());
            leave(bench);
        }
        assert_eq!(
            seen,
            [
                "EASY  0:09",
                "0000001########F1111111#########",
                "1. BZA - 1424",
                "48...........2..",
                "EASY  -:--",
                "...5.4.3..3596.17.....31..6.2.48",
                "X WINS  1",
                "OX......."
            ]
        );
    });
}

#[test]
fn a_cut_after_an_undo_keeps_the_game_and_that_it_had_help() {
    on_both(seeded(1), |bench| {
        lose(bench);
        bench.wait(500);
        bench.tap("stick");
        cut(bench);
        resume(bench, "MINES");
        mines::win(bench);
        bench.expect("NO RECORD");
    });
}
