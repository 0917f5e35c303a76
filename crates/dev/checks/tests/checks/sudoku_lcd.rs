//! `sudoku-lcd`, as its player sees it.

use gridcade_checks::players::{
    self,
    sudoku::{self, blanks, digits, givens, place},
    sudoku_lcd::{LEVELS, enter, start},
};
use gridcade_circuit::Bench;

use crate::support::*;

const TICK: &str = "C7";
const WARNING: &str = "F#4";
const ERROR: &str = "D3";
const GOOD: &str = "E6";
const BUTTONS: [&str; 7] = ["left", "down", "up", "right", "clear", "toggle", "check"];

fn on_console(test: impl Fn(&mut Bench)) {
    booted("sudoku-lcd", seeded(1), test);
}

fn in_game(level: &str, test: impl Fn(&mut Bench)) {
    on_console(|bench| {
        start(bench, level);
        test(bench);
    });
}

/// Presses a button, and checks the message, the sound and the LED that answer it.
#[track_caller]
fn assert_answer(bench: &mut Bench, button: &str, text: &str, note: &str, led: [u8; 3]) {
    assert_eq!(notes_of(bench, button), note);
    bench.expect(text);
    assert_eq!(bench.led("status"), led);
}

#[test]
fn the_intro_plays_a_tune_and_ends_by_itself_within_8_s() {
    on_console(|bench| {
        bench.expect("SUDOKU");
        wait_until(bench, 8000);
        bench.expect("> EASY");
        assert!(bench.tones().len() > 8);
        assert_eq!(bench.tone(), None);
    });
}

#[test]
fn any_button_skips_the_intro_and_its_tune() {
    on_console(|bench| {
        for button in BUTTONS {
            assert!(!bench.shows("EASY"));
            bench.tap(button);
            bench.expect("> EASY");
            assert_eq!(bench.tone(), None);
            restart(bench);
        }
    });
}

#[test]
fn up_and_down_choose_the_level_and_wrap() {
    on_console(|bench| {
        bench.tap("toggle");
        let presses = "down down down up left right toggle clear up".split(' ');
        let levels = "MEDIUM HARD EASY HARD HARD HARD HARD HARD MEDIUM".split(' ');
        for (button, level) in presses.zip(levels) {
            bench.tap(button);
            bench.expect(&format!("> {level}"));
        }
    });
}

#[test]
fn each_level_deals_its_blanks_and_can_be_won() {
    on_console(|bench| {
        for (level, count) in LEVELS {
            start(bench, level);
            assert_eq!(blanks(&givens(bench)).len(), count);
            assert_eq!((digits(bench), bench.cursor()), (givens(bench), [0, 0]));
            players::sudoku_lcd::win(bench);
            assert_eq!(bench.led("status"), GREEN);
            assert_ends_with_tune(bench, "G5 D6 B5 E6 C6 F#6 D6 A6 G6");
        }
    });
}

#[test]
fn arrows_tick_and_wrap_and_the_side_tells_the_place_and_its_digit() {
    in_game("MEDIUM", |bench| {
        let arrows = "left up right down right down down left".split(' ');
        let places = [
            [0, 3],
            [3, 3],
            [3, 0],
            [0, 0],
            [0, 1],
            [1, 1],
            [2, 1],
            [2, 0],
        ];
        for (arrow, [row, column]) in arrows.zip(places) {
            let under = &bench.cells()[row * 4 + column];
            let status = format!("R{} C{} ={under}", row + 1, column + 1);
            assert_answer(bench, arrow, &status, TICK, OFF);
            assert_eq!(bench.cursor(), [row, column]);
        }
    });
}

#[test]
fn toggle_steps_through_the_digits_and_clear_blanks() {
    in_game("EASY", |bench| {
        let puzzle = givens(bench);
        let cell = blanks(&puzzle)[0];
        bench.go_to(place(cell));
        for digit in [1, 2, 3, 4, 1] {
            assert_answer(bench, "toggle", &format!("={digit}"), TICK, OFF);
            assert_eq!(digits(bench)[cell], digit);
            assert_eq!(givens(bench), puzzle, "an entry looks like a given");
        }
        assert_answer(bench, "clear", "=.", TICK, OFF);
        assert_eq!(digits(bench), puzzle);
    });
}

#[test]
fn a_given_is_locked_and_the_next_press_clears_the_message_and_acts() {
    in_game("EASY", |bench| {
        let puzzle = givens(bench);
        let [row, column] = place(puzzle.iter().position(|&digit| digit != 0).unwrap());
        for button in ["toggle", "clear"] {
            bench.go_to([row, column]);
            assert_answer(bench, button, "LOCKED", WARNING, MAGENTA);
            assert_eq!(digits(bench), puzzle);
            bench.wait(3000);
            bench.expect("LOCKED");
            assert_answer(bench, "right", "LIVES 3", TICK, OFF);
            assert!(!bench.shows("LOCKED"));
            assert_eq!(bench.cursor(), [row, (column + 1) % 4]);
        }
    });
}

#[test]
fn each_check_of_a_repeat_costs_a_life_and_is_a_brighter_red() {
    in_game("EASY", |bench| {
        enter(bench, sudoku::repeating_move(bench));
        assert_answer(bench, "check", "LIVES 2", ERROR, [40, 0, 0]);
        bench.wait(400);
        assert_answer(bench, "check", "LIVES 1", ERROR, [120, 0, 0]);
        bench.tap("check");
        bench.expect("GAME OVER");
        bench.expect("LIVES 0");
        assert_eq!(bench.led("status"), RED);
        assert_ends_with_tune(bench, "D5 G#4 A4 D#4 E4 A3");
    });
}

#[test]
fn a_good_check_is_blue_until_half_the_blanks_are_filled_and_then_turquoise() {
    for (level, count, first_turquoise) in [("EASY", 6, 3), ("MEDIUM", 9, 5)] {
        in_game(level, |bench| {
            bench.wait(200);
            for (filled, entry) in sudoku::moves_to_win(bench).into_iter().enumerate() {
                let led = [BLUE, TURQUOISE][usize::from(filled >= first_turquoise)];
                let left = format!("{} LEFT", count - filled);
                assert_answer(bench, "check", &left, GOOD, led);
                bench.expect("KEEP ON");
                bench.expect("LIVES 3");
                enter(bench, entry);
            }
        });
    }
}

#[test]
fn a_wrong_digit_that_repeats_nothing_is_a_dead_end_and_costs_no_life() {
    in_game("HARD", |bench| {
        enter(bench, sudoku::dead_end_move(bench).unwrap());
        assert_answer(bench, "check", "DEAD END", WARNING, YELLOW);
        bench.expect("11 LEFT");
        bench.expect("LIVES 3");
        players::sudoku_lcd::win(bench);
    });
}

#[test]
fn after_the_end_any_button_returns_to_the_choice_of_level() {
    on_console(|bench| {
        for (round, button) in BUTTONS.into_iter().enumerate() {
            start(bench, "MEDIUM");
            if round == 0 {
                players::sudoku_lcd::win(bench);
            } else {
                players::sudoku_lcd::lose(bench);
            }
            bench.tap(button);
            bench.expect("> EASY");
            assert_eq!(bench.led("status"), OFF);
        }
    });
}

#[test]
fn pitch_and_dimmed_colour_do_not_disturb_each_other() {
    in_game("EASY", |bench| {
        enter(bench, sudoku::repeating_move(bench));
        // The second check changes the colour while the first one's long note still sounds.
        for red in [40, 120] {
            bench.press("check").unwrap();
            for _ in 0..10 {
                assert_eq!(
                    (bench.tone(), bench.led("status")),
                    (Some(147), [red, 0, 0])
                );
                bench.wait(7);
            }
        }
    });
}
