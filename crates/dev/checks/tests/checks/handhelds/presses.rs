//! What takes few presses, and what is said before a press costs a record.

use gridcade_checks::players::{handheld::*, sudoku};

use super::{board_pixels, cut, go_to_first, on_both};
use crate::support::*;

#[test]
fn red_undoes_in_2048_and_its_legend_warns_until_it_has() {
    on_both(seeded(2), |bench| {
        start(bench, "2048", &[]);
        bench.tap("red");
        let mut seen = Vec::new();
        for way in ["left", "down", "right"] {
            seen.push(board_pixels(bench));
            bench.tap(way);
            bench.wait(200);
            bench.settle();
        }
        bench.expect("RED:UNDO (NO RECORD)");
        for pixels in seen.iter().rev() {
            assert!(board_pixels(bench) != *pixels);
            bench.tap("red");
            assert!(board_pixels(bench) == *pixels, "{}", bench.read());
            bench.expect("RED:UNDO  STICK:MENU");
        }
    });
}

#[test]
fn in_a_run_a_hint_or_an_undo_takes_two_presses_and_a_move_ends_the_run() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &[]);
        let mut seen = vec![bench.cells()];
        hint(bench);
        for _ in 0..3 {
            bench.tap("blue");
            seen.push(bench.cells());
            bench.tap("stick blue");
            bench.expect("BLUE:WRITE");
        }
        undo(bench);
        for cells in seen[..3].iter().rev() {
            assert_eq!(bench.cells(), *cells);
            bench.tap("stick blue");
        }
        bench.tap("right stick");
        assert_eq!(selected(bench), "CONTINUE");
    });
}

#[test]
fn the_pause_menu_warns_while_there_is_a_record_to_lose() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &[]);
        bench.tap("stick");
        bench.expect("NO RECORD");
        bench.tap("down blue stick");
        assert!(bench.shows("PAUSED") && !bench.shows("NO RECORD"));
    });
}

#[test]
fn the_launcher_opens_on_the_unfinished_game_that_was_played_last() {
    on_both(seeded(1), |bench| {
        for game in ["SUDOKU", "MINES", "TIC-TAC-TOE", "2048", "SUDOKU"] {
            start(bench, game, &[]);
            bench.tap("blue");
            leave(bench);
            cut(bench);
            assert_eq!(selected(bench), game);
        }
        bench.tap("red");
        assert_eq!(selected(bench), "MINES");
    });
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &[]);
        leave(bench);
        start(bench, "TIC-TAC-TOE", &[]);
        bench.tap(&format!("stick blue {TOP_ROW}"));
        bench.expect("X WINS");
        cut(bench);
        assert_eq!(selected(bench), "SUDOKU");
    });
}

#[test]
fn a_pencil_mark_goes_with_the_digit_that_rules_it_out_and_comes_back_with_an_undo() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &["LEVEL HARD"]);
        let (digits, solution) = (sudoku::digits(bench), sudoku::solution(bench));
        let cell = go_to_first(bench, ".");
        let peer = (cell + 1..cell / 4 * 4 + 4)
            .find(|&peer| digits[peer] == 0)
            .unwrap();
        let key = ["", "right", "down", "right down"][usize::from(solution[cell]) - 1];
        let own_pixels = |bench: &gridcade_circuit::Bench| {
            let ([columns, rows], picture) = (bench.grid().spans, bench.screen().unwrap().picture);
            let row = |y| columns[cell % 4].clone().map(move |x| (x, y));
            Vec::from_iter(
                rows[cell / 4]
                    .clone()
                    .flat_map(row)
                    .map(|(x, y)| picture.get(x, y)),
            )
        };
        let look_from_peer = |bench: &mut gridcade_circuit::Bench| {
            bench.go_to(sudoku::place(peer));
            own_pixels(bench)
        };
        let blank = look_from_peer(bench);
        bench.go_to(sudoku::place(cell));
        bench.tap(&format!("red {key} blue red"));
        let marked = look_from_peer(bench);
        bench.tap(&format!("blue {key} blue"));
        assert!(marked != blank && own_pixels(bench) == blank);
        undo(bench);
        assert!(own_pixels(bench) == marked);
    });
}
