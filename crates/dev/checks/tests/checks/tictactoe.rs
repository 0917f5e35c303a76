//! `tictactoe`, as its player sees it.

use std::collections::BTreeSet;

use gridcade_checks::players::{
    self,
    tictactoe::{Aim, look, mark, play, start},
};
use gridcade_circuit::{Bench, Options};

use crate::support::*;

const AMBER: [u8; 3] = [128, 128, 0];

fn on_console(test: impl Fn(&mut Bench)) {
    booted("tictactoe", Options::default(), test);
}

/// Starts a game in the mode of a button, and marks these cells. Gives the board afterwards.
fn game(bench: &mut Bench, mode: &str, cells: &[usize]) -> String {
    let board = start(bench, mode);
    let step = |board: String, &cell: &usize| mark(bench, &board, cell);
    cells.iter().fold(board, step)
}

#[test]
fn each_button_lights_its_mode_and_two_players_is_the_default() {
    on_console(|bench| {
        let modes = [
            ("", OFF, true),
            ("up", RED, false),
            ("down", AMBER, false),
            ("right", GREEN, false),
            ("left", OFF, true),
        ];
        for (button, colour, is_for_two) in modes {
            bench.tap(button);
            let seen = bench.led("mode");
            // The two halves of amber differ by the few cycles that a frame takes.
            let is_close = (0..3).all(|channel| seen[channel].abs_diff(colour[channel]) <= 2);
            assert!(is_close, "{button:?} lights {seen:?}");
            assert_eq!(bench.led("two-player") != OFF, is_for_two);
            assert_eq!(look(bench), ".........");
        }
    });
}

#[test]
fn red_moves_first_and_the_cursor_blinks_in_the_movers_colour() {
    on_console(|bench| {
        let board = start(bench, "left");
        assert_eq!(board, "r........");
        let board = mark(bench, &board, 4);
        assert_eq!(board, "....Rg...");
        assert_eq!(mark(bench, &board, 8), "r...R...G");
    });
}

#[test]
fn the_cursor_blinks_with_a_period_of_at_most_500_ms() {
    on_console(|bench| {
        start(bench, "left");
        let glance = |_| {
            bench.wait(25);
            bench.matrix()[0][0] > 127
        };
        let glances: Vec<_> = (0..80).map(glance).collect();
        let longest = glances.chunk_by(|a, b| a == b).map(<[_]>::len).max();
        assert!(longest <= Some(250 / 25), "{glances:?}");
    });
}

#[test]
fn arrows_step_through_the_free_cells_in_reading_or_column_order() {
    on_console(|bench| {
        assert_eq!(game(bench, "left", &[4, 8]), "r...R...G");
        let tours = [
            ("right", [1, 2, 3, 5, 6, 7, 0]),
            ("left", [7, 6, 5, 3, 2, 1, 0]),
            ("down", [3, 6, 1, 7, 2, 5, 0]),
            ("up", [5, 2, 7, 1, 6, 3, 0]),
        ];
        for (arrow, cells) in tours {
            for cell in cells {
                bench.tap(arrow);
                let lit = |other: &usize| bench.matrix()[*other] != OFF;
                let cursors: Vec<_> = [0, 1, 2, 3, 5, 6, 7].into_iter().filter(lit).collect();
                assert_eq!(cursors, [cell], "after {arrow}");
            }
        }
    });
}

#[test]
fn a_win_blinks_its_lines_a_draw_all_nine_and_any_button_then_returns_to_the_modes() {
    on_console(|bench| {
        let games: [(&[usize], &str, &str); 5] = [
            (&[0, 3, 1, 4, 2], "rrrGG....", "centre"),
            (&[0, 2, 1, 4, 8, 6], "RRg.g.g.R", "up"),
            (&[1, 4, 2, 5, 3, 7, 6, 8, 0], "rrrrGGrGG", "down"),
            (&[0, 1, 2, 4, 3, 5, 7, 6, 8], "rgrrgggrr", "right"),
            (&[0, 1, 3, 4, 6], "rG.rG.r..", "left"),
        ];
        for (cells, end, button) in games {
            assert_eq!(game(bench, "left", cells), end);
            bench.tap(button);
            assert_eq!(look(bench), ".........");
            assert_ne!(bench.led("two-player"), OFF, "{button} chose a mode too");
        }
    });
}

#[test]
fn a_bots_move_appears_after_about_300_ms() {
    for mode in ["up", "down", "right"] {
        on_console(|bench| {
            start(bench, mode);
            let greens = |bench: &Bench| bench.matrix().iter().filter(|led| led[1] > 0).count();
            let pressed_at = bench.time_ms();
            bench.tap("centre");
            wait_until(bench, pressed_at + 250);
            assert_eq!((bench.matrix()[0], greens(bench)), (RED, 0));
            wait_until(bench, pressed_at + 400);
            assert_eq!(greens(bench), 1, "mode {mode}");
        });
    }
}

#[test]
fn a_press_while_the_bot_waits_is_not_lost() {
    on_console(|bench| {
        start(bench, "right");
        bench.tap("centre centre");
        assert_eq!(look(bench), "RRGrG....");
    });
}

#[test]
fn the_random_bot_answers_one_opening_in_many_ways() {
    on_console(|bench| {
        let mut answers = BTreeSet::new();
        for round in 0..12 {
            bench.wait(round * 7);
            bench.tap("up centre centre");
            bench.wait(250);
            answers.extend(bench.matrix().iter().position(|led| led[1] > 0));
            restart(bench);
        }
        assert!(answers.len() >= 5 && !answers.contains(&0), "{answers:?}");
    });
}

#[test]
fn the_rule_of_thumb_bot_blocks_but_prefers_to_win() {
    on_console(|bench| {
        let end = play(bench, "down", Aim::Lose);
        assert!(end.contains('g') && !end.contains('r'), "{end}");
        bench.tap("centre");
        let board = game(bench, "down", &[4]);
        let is_free = |cell: usize| board.as_bytes()[cell] != b'G';
        let threat = (0..4)
            .find(|&cell| is_free(cell) && is_free(8 - cell))
            .unwrap();
        assert_eq!(mark(bench, &board, threat).as_bytes()[8 - threat], b'G');
    });
}

#[test]
fn a_fork_beats_the_rule_of_thumb_bot() {
    on_console(players::tictactoe::win);
}

#[test]
fn the_perfect_bot_draws_with_best_play_and_punishes_bad_play() {
    on_console(|bench| {
        let end = play(bench, "right", Aim::Win);
        assert_eq!(end.matches(['r', 'g']).count(), 9, "{end} is no draw");
        bench.tap("centre");
        players::tictactoe::lose(bench);
    });
}

#[test]
fn the_perfect_bot_answers_opposite_corners_with_an_edge() {
    on_console(|bench| {
        for corner in [0, 2] {
            let board = game(bench, "right", &[corner, 8 - corner]);
            let greens: Vec<_> = board.match_indices('G').map(|green| green.0).collect();
            assert!(matches!(greens[..], [1 | 3, 4] | [4, 5 | 7]), "{board}");
            restart(bench);
        }
    });
}
