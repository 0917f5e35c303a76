//! The launcher, the menus and the settings.

use std::collections::BTreeSet;

use gridcade_checks::{players::handheld::*, random};
use gridcade_circuit::Bench;

use super::{clock, cut, on_both};
use crate::support::*;

/// The lines from the highlighted one down, until they wrap.
fn lines(bench: &mut Bench) -> Vec<String> {
    let mut lines = vec![selected(bench)];
    loop {
        bench.tap("down");
        match selected(bench) {
            line if line == lines[0] => return lines,
            line => lines.push(line),
        }
    }
}

#[test]
fn every_menu_has_its_lines_and_wraps() {
    on_both(seeded(1), |bench| {
        assert_eq!(
            lines(bench),
            ["MINES", "2048", "SUDOKU", "TIC-TAC-TOE", "SETTINGS"]
        );
        bench.tap("up");
        assert_eq!(bench.show().selected.unwrap(), "SETTINGS");
        for (game, options) in [
            ("MINES", &["LEVEL EASY"][..]),
            ("2048", &["PENALTY OFF"]),
            ("SUDOKU", &["SIZE 4X4", "LEVEL EASY"]),
            ("TIC-TAC-TOE", &["VERSUS FRIEND"]),
        ] {
            choose(bench, game);
            assert_eq!(
                lines(bench),
                [&["NEW GAME"], options, &["SCORES", "HELP"]].concat()
            );
            new_game(bench);
            assert_eq!(bench.show().selected, None);
            bench.tap("stick");
            let mut paused = vec!["CONTINUE", "HINT", "UNDO", "QUIT"];
            paused.retain(|&line| line != "HINT" || game != "2048");
            assert_eq!(
                (lines(bench), bench.read().grid),
                (paused.iter().map(|&line| line.into()).collect(), None)
            );
            choose(bench, "QUIT");
            assert_eq!(selected(bench), "RESUME");
            bench.tap("red");
            assert_eq!(selected(bench), game);
        }
    });
}

#[test]
fn options_step_both_ways_and_are_remembered() {
    on_both(seeded(1), |bench| {
        choose(bench, "TIC-TAC-TOE");
        bench.tap("down");
        let steps = ["right", "right", "right", "right", "left"].map(|way| {
            bench.tap(way);
            selected(bench).replace("VERSUS ", "")
        });
        assert_eq!(steps, ["RANDOM", "CLEVER", "PERFECT", "FRIEND", "PERFECT"]);
        cut(bench);
        choose(bench, "TIC-TAC-TOE");
        bench.expect("VERSUS PERFECT");
    });
}

#[test]
fn a_new_game_over_an_unfinished_one_asks_first() {
    on_both(seeded(1), |bench| {
        start(bench, "2048", &[]);
        bench.tap("left down right");
        bench.wait(200);
        let tiles = bench.cells();
        bench.tap("stick up blue");
        for refusal in ["blue", "red"] {
            choose(bench, "NEW GAME");
            assert_eq!(lines(bench), ["NO", "YES"]);
            bench.tap(refusal);
        }
        choose(bench, "RESUME");
        assert_eq!(bench.cells(), tiles);
        bench.tap("stick up blue");
        new_game(bench);
        bench.expect("SCORE 0");
    });
}

#[test]
fn the_pause_menu_holds_the_clock() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &[]);
        bench.wait(61_000);
        bench.settle();
        let before = clock(bench);
        bench.tap("stick");
        bench.wait(30_000);
        bench.tap("blue");
        assert!((61..=62).contains(&before) && clock(bench) - before <= 1);
    });
}

#[test]
fn a_result_ignores_its_first_half_second_and_then_stays_until_a_press() {
    on_both(seeded(1), |bench| {
        start(bench, "TIC-TAC-TOE", &[]);
        bench.tap(&format!("{TOP_ROW} blue red"));
        bench.wait(10_000);
        bench.expect("X WINS");
        bench.tap("blue");
        assert_eq!(selected(bench), "NEW GAME");
    });
}

#[test]
fn settings_act_at_once_and_are_kept() {
    on_both(seeded(1), |bench| {
        choose(bench, "SETTINGS");
        for switch in ["MUTE ON", "ROTATE ON", "INVERT Y ON"] {
            set(bench, switch);
        }
        bench.tones();
        for _ in 0..2 {
            assert!(bench.screen().unwrap().is_upside_down);
            cut(bench);
            bench.tap("up");
            assert_eq!((&*selected(bench), bench.tones()), ("2048", vec![]));
        }
    });
}

#[test]
fn red_gives_a_long_deal_up_and_keeps_the_saved_game() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &[]);
        let puzzle = bench.cells();
        bench.tap("stick up blue");
        set(bench, "SIZE 9X9");
        set(bench, "LEVEL HARD");
        choose(bench, "NEW GAME");
        bench.tap("up");
        bench.press("blue").unwrap();
        bench.tap("red");
        choose(bench, "RESUME");
        assert_eq!(bench.cells(), puzzle);
    });
}

#[test]
fn no_legend_runs_into_the_words_before_it() {
    for console in BOTH {
        let mut bench = Bench::new(console.parse().unwrap(), seeded(1));
        let (mut rng, mut legends) = (random::seeded(1), BTreeSet::new());
        bench.boot();
        for game in ["MINES", "2048", "SUDOKU", "TIC-TAC-TOE"] {
            start(&mut bench, game, &[]);
            for _ in 0..120 {
                bench.tap(
                    [
                        "left", "right", "up", "down", "blue", "blue", "red", "stick",
                    ][usize::from(rng.below(8))],
                );
                for span in bench.read().spans {
                    for button in ["BLUE:", "RED:", "STICK:"] {
                        if let Some((before, _)) = span.text.split_once(button) {
                            assert!(
                                ["", "PRESS "].contains(&before) || before.ends_with("  "),
                                "{}",
                                span.text
                            );
                            legends.insert(span.text.clone());
                        }
                    }
                }
            }
            cut(&mut bench);
        }
        assert!(legends.len() > 12, "{legends:?}");
    }
}
