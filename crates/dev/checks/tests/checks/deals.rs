//! Chance: what a seed deals, and that every power-on deals something else.

use std::collections::BTreeSet;

use gridcade_checks::{
    images, on_both_engines,
    players::{mines, sudoku_lcd, tictactoe},
};
use gridcade_circuit::Bench;

use crate::support::*;

/// The consoles with a floating pin, and presses that deal a first game and then a second.
const DEALS: [(&str, [&str; 2]); 4] = [
    ("sudoku-lcd", ["up up check", ""]),
    ("sudoku-nokia", ["", "right reset"]),
    (
        "2048",
        ["continue left up right", "quit continue down left"],
    ),
    ("mines", ["down right blue", "stick up blue"]),
];

/// The boards that two lists of presses lead to, with a pause before each press.
fn boards(bench: &mut Bench, lists: [&str; 2], pause_ms: u64) -> [String; 2] {
    lists.map(|presses| {
        for press in presses.split_whitespace() {
            bench.wait(pause_ms);
            bench.tap(press);
        }
        bench.cells().concat()
    })
}

#[test]
fn a_seed_deals_the_same_games_however_fast_one_plays() {
    for (console, presses) in DEALS {
        let mut dealt = BTreeSet::new();
        for pause_ms in [0, 333] {
            on_both_engines(console, seeded(5), |bench| {
                bench.boot();
                dealt.insert(boards(bench, presses, pause_ms));
            });
        }
        assert_eq!(dealt.len(), 1, "{console}: {dealt:?}");
    }
}

#[test]
fn every_power_on_deals_different_games() {
    for (console, presses) in DEALS {
        booted(console, seeded(5), |bench| {
            let mut dealt = BTreeSet::new();
            for _ in 0..4 {
                assert!(dealt.insert(boards(bench, presses, 0)), "{console}");
                restart(bench);
            }
        });
    }
}

#[test]
fn with_constant_readings_the_timing_of_presses_makes_the_games_differ() {
    for (console, presses) in DEALS {
        on_both_engines(console, seeded(5), |bench| {
            bench.set_conditions(|board| board.constant_noise = Some(337));
            let [first, again, slower, slowest] = [0, 0, 1, 90].map(|pause_ms| {
                bench.power_cycle();
                bench.wait(1000);
                let [_, second] = boards(bench, presses, pause_ms);
                second
            });
            assert_eq!(first, again, "{console} has some other source of chance");
            assert_eq!(
                BTreeSet::from([first, slower, slowest]).len(),
                3,
                "{console}"
            );
        });
    }
}

/// Recordings rely on all that follows. A change to it needs a new script version.
mod version_1 {
    use super::*;

    fn assert_deals(console: &str, presses: [&str; 2], expected: [&str; 2]) {
        booted(console, seeded(2048), |bench| {
            assert_eq!(boards(bench, presses, 0), expected);
        });
    }

    #[test]
    fn deals_these_sudokus_at_each_level() {
        booted("sudoku-lcd", seeded(2048), |bench| {
            let puzzles = sudoku_lcd::LEVELS.map(|(level, _)| {
                sudoku_lcd::start(bench, level);
                let puzzle = bench.cells().concat();
                sudoku_lcd::lose(bench);
                puzzle
            });
            let expected = [".4.1124.4.122..4", ".4.21...2...41.3", "..3..2....1..3.."];
            assert_eq!(puzzles, expected);
        });
    }

    #[test]
    fn deals_these_sudokus_with_no_pack() {
        let puzzles = ["4..32..112.43..2", "....4...31.4241."];
        assert_deals("sudoku-nokia", ["", "reset"], puzzles);
    }

    #[test]
    fn deals_a_pack_in_this_order() {
        let pack = [
            ".143342143121234",
            "2.43342143121234",
            "21.3342143121234",
            "214.342143121234",
        ];
        booted("sudoku-nokia", stored(images::with_pack(&pack)), |bench| {
            let order = [(); 8].map(|()| {
                let blank = bench.cells().concat().find('.').unwrap();
                bench.tap("reset");
                blank
            });
            assert_eq!(order, [2, 3, 0, 1, 2, 3, 1, 0]);
        });
    }

    #[test]
    fn deals_these_tiles() {
        let pushes = "left down right down ".repeat(8);
        assert_deals(
            "2048",
            ["continue", &pushes],
            [".2..........2...", "...2..4..222832168"],
        );
    }

    #[test]
    fn lays_these_mines() {
        booted("mines", seeded(2048), |bench| {
            let layouts = ["", "stick red", "stick red"].map(|presses| {
                bench.tap(presses);
                mines::lose(bench);
                let tiles = bench.cells().concat();
                let mines = tiles.match_indices(['*', 'X']).map(|mine| 1 << mine.0);
                format!("{:032x}", mines.sum::<u128>())
            });
            let expected = [
                "80a08000000208118022012000002020",
                "0081025010025821040e320000080000",
                "0e98004001003059002028402204450c",
            ];
            assert_eq!(layouts, expected);
        });
    }

    #[test]
    fn has_the_bots_answer_these_presses_so() {
        booted("tictactoe", seeded(2048), |bench| {
            let ends = ["up", "down", "right"].map(|mode| {
                let end = tictactoe::play(bench, mode, tictactoe::Aim::Win);
                bench.power_cycle();
                bench.boot();
                end
            });
            assert_eq!(ends, ["GG.rrr.GR", "G.Grrr.GR", "rgrrgggrr"]);
        });
    }
}
