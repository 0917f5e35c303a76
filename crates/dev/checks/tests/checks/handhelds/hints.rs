//! Hints.

use gridcade_checks::players::{handheld::*, mines, sudoku};

use super::{cut, go_to_first, on_both};
use crate::support::*;

/// The handhelds take turns, since each hint redraws the whole screen twice.
#[test]
fn hints_alone_finish_a_sudoku_of_every_size_and_level() {
    let sizes = ["SIZE 4X4", "SIZE 6X6", "SIZE 9X9"];
    let levels = ["LEVEL EASY", "LEVEL MEDIUM", "LEVEL HARD"];
    let cases = sizes
        .iter()
        .flat_map(|&size| levels.map(|level| [size, level]));
    for (options, console) in cases.zip(BOTH.into_iter().rev().cycle()) {
        booted(console, seeded(1), |bench| {
            start(bench, "SUDOKU", &options);
            let hints = finish_by_hints(bench, "SOLVED").concat();
            bench.expect("NO RECORD");
            assert!(
                hints.contains("SINGLE") && !hints.contains("WRONG"),
                "{hints}"
            );
            assert_eq!(
                hints.contains("BLUE:MARK"),
                options == ["SIZE 9X9", "LEVEL HARD"],
                "{hints}"
            );
        });
    }
}

#[test]
fn hints_alone_finish_a_minefield_of_every_level() {
    for (level, console) in ["LEVEL EASY", "LEVEL NORMAL", "LEVEL HARD"]
        .into_iter()
        .zip(["arcade", "pocket", "pocket"])
    {
        booted(console, seeded(1), |bench| {
            start(bench, "MINES", &[level]);
            let hints = finish_by_hints(bench, "CLEARED IN");
            assert!(
                hints[0].contains("ANY START IS SAFE") && hints.concat().contains("HAS ITS MINES"),
                "{hints:?}"
            );
        });
    }
}

#[test]
fn hints_hold_the_perfect_bot_to_a_draw() {
    on_both(seeded(1), |bench| {
        start(bench, "TIC-TAC-TOE", &["VERSUS PERFECT"]);
        for _ in 0..5 {
            hint(bench);
            bench.tap("blue");
            bench.wait(400);
        }
        bench.expect("DRAW");
    });
}

#[test]
fn red_or_a_push_dismisses_a_hint_and_does_nothing_else() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &[]);
        let cells = bench.cells();
        for control in ["red", "stick red", "left"] {
            hint(bench);
            bench.expect("BLUE:WRITE");
            let cursor = bench.cursor();
            bench.tap(control);
            bench.expect("BLUE:DIGIT");
            assert_eq!((bench.cursor(), &bench.cells()), (cursor, &cells));
        }
    });
}

#[test]
fn a_wrong_digit_is_pointed_out_first() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &[]);
        let solution = sudoku::solution(bench);
        let cell = go_to_first(bench, ".");
        bench.tap(if solution[cell] == 1 {
            "blue right blue down"
        } else {
            "blue blue down"
        });
        hint(bench);
        bench.expect("WRONG");
        assert_eq!(bench.cursor(), [cell / 4, cell % 4]);
        bench.tap("blue");
        assert_eq!(bench.cells()[cell], ".");
    });
}

#[test]
fn a_wrong_flag_is_pointed_out_first() {
    on_both(seeded(1), |bench| {
        start(bench, "MINES", &[]);
        bench.tap("blue");
        let safe = mines::Deductions::of(bench).safe[0];
        mines::press_at(bench, safe, "red down");
        hint(bench);
        bench.expect("THIS FLAG IS WRONG");
        assert_eq!(bench.cursor(), mines::place(safe));
        bench.tap("blue");
        assert_eq!(bench.cells()[safe], "#");
    });
}

#[test]
fn a_step_that_only_strikes_is_remembered_through_a_power_cut() {
    booted("pocket", seeded(1), |bench| {
        start(bench, "SUDOKU", &["SIZE 9X9", "LEVEL HARD"]);
        hint(bench);
        while !bench.shows("BLUE:MARK") {
            bench.tap("blue");
            hint(bench);
        }
        bench.tap("blue");
        hint(bench);
        let next = super::board_pixels(bench);
        cut(bench);
        choose(bench, "SUDOKU");
        choose(bench, "RESUME");
        hint(bench);
        assert!(super::board_pixels(bench) == next);
    });
}

#[test]
fn hints_that_come_faster_than_the_display_leave_the_right_picture() {
    let mut bench = gridcade_circuit::Bench::new("arcade".parse().unwrap(), seeded(0));
    bench.boot();
    start(&mut bench, "SUDOKU", &["SIZE 9X9"]);
    bench.tap(&format!("stick down blue{}", " blue stick blue".repeat(3)));
    // The clock goes on meanwhile.
    let look = |bench: &gridcade_circuit::Bench| {
        let words = bench
            .read()
            .text
            .into_iter()
            .filter(|line| line.contains(' '));
        (Vec::from_iter(words), super::board_pixels(bench))
    };
    let drawn = look(&bench);
    assert!(bench.request_redraw());
    bench.wait(1);
    bench.settle();
    assert!(look(&bench) == drawn, "{:?}", drawn.0);
}
