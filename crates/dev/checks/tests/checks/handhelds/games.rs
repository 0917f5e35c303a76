//! Each game played by hand, its records, and undo.

use gridcade_checks::{
    images,
    players::{handheld::*, mines, sudoku},
};
use gridcade_circuit::Bench;

use super::{board_pixels, clock, cut, go_to_first, on_both};
use crate::support::*;

/// Picks a digit on the pad of a Sudoku whose boxes are `width` wide and `height` high.
fn pick(digit: usize, [width, height]: [usize; 2]) -> String {
    let way = |steps, size, forwards, backwards| match steps {
        0 => "",
        _ if steps == size - 1 => backwards,
        _ => forwards,
    };
    let (column, row) = ((digit - 1) % width, (digit - 1) / width);
    [
        way(column, width, "right ", "left "),
        way(row, height, "down ", "up "),
    ]
    .concat()
}

#[test]
fn any_digit_takes_at_most_four_presses_and_picking_it_again_erases_it() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &["SIZE 9X9"]);
        let cell = go_to_first(bench, ".");
        for digit in 1..=9 {
            let presses = format!("blue {}blue", pick(digit, [3, 3]));
            assert!(presses.split(' ').count() <= 4);
            bench.tap(&presses);
            assert_eq!(bench.cells()[cell], digit.to_string());
            bench.tap("blue blue");
            assert_eq!(bench.cells()[cell], ".");
        }
    });
}

#[test]
fn a_sudoku_solved_without_help_sets_a_record() {
    on_both(seeded(1), |bench| {
        start(bench, "SUDOKU", &[]);
        let givens = sudoku::givens(bench);
        for (cell, digit) in sudoku::solution(bench).into_iter().enumerate() {
            if givens[cell] == 0 {
                bench.go_to([cell / 4, cell % 4]);
                bench.tap(&format!("blue {}blue", pick(digit.into(), [2, 2])));
            }
        }
        bench.expect("SOLVED");
        bench.expect("NEW RECORD");
        let seconds = clock(bench);
        cut(bench);
        choose(bench, "SUDOKU");
        choose(bench, "SCORES");
        bench.expect(&format!("EASY 0:{seconds:02}"));
    });
}

#[test]
fn undo_takes_a_fatal_reveal_back_and_that_game_sets_no_record() {
    on_both(seeded(1), |bench| {
        start(bench, "MINES", &[]);
        let mine = mines::find_a_mine(bench);
        bench.go_to(mines::place(mine));
        let before = board_pixels(bench);
        bench.tap("blue");
        bench.expect("STICK:UNDO");
        assert!(!bench.cells().contains(&"*".into()), "{}", bench.read());
        bench.wait(500);
        bench.tap("stick");
        assert!(board_pixels(bench) == before);
        mines::win(bench);
        bench.expect("NO RECORD");
        close_result(bench);
        choose(bench, "SCORES");
        bench.expect("EASY -:--");
        bench.tap("red");
        new_game(bench);
        mines::win(bench);
        bench.expect("NEW RECORD");
        let seconds = clock(bench);
        close_result(bench);
        choose(bench, "SCORES");
        bench.expect(&format!("EASY {}:{:02}", seconds / 60, seconds % 60));
    });
}

#[test]
fn a_loss_crosses_wrong_flags_out_and_shows_its_mines_only_past_undoing() {
    on_both(seeded(1), |bench| {
        start(bench, "MINES", &[]);
        let mine = mines::find_a_mine(bench);
        let safe = mines::Deductions::of(bench).safe[0];
        mines::press_at(bench, safe, "red");
        mines::press_at(bench, mine, "blue");
        assert_eq!(
            [safe, mine].map(|cell| bench.cells()[cell].clone()),
            ["!", "X"]
        );
        close_result(bench);
        let lost = bench.cells();
        assert_eq!(lost.concat().matches('*').count(), 14);
        bench.wait(500);
        undo(bench);
        assert_eq!(bench.cells(), lost);
        close_result(bench);
        assert_eq!(selected(bench), "NEW GAME");
    });
}

/// Makes 16 moves, and takes them all back. `make` must leave the cursor where undo does.
fn undo_sixteen(bench: &mut Bench, make: impl Fn(&mut Bench, usize) -> Vec<Option<u16>>) {
    let before: Vec<_> = (0..16).map(|count| make(bench, count)).collect();
    for (count, pixels) in before.iter().enumerate().rev() {
        undo(bench);
        assert!(
            board_pixels(bench) == *pixels,
            "move {count}:\n{}",
            bench.read()
        );
    }
}

#[test]
fn undo_restores_sixteen_sudoku_moves_pixel_for_pixel() {
    on_both(seeded(2), |bench| {
        start(bench, "SUDOKU", &["SIZE 9X9"]);
        undo_sixteen(bench, |bench, count| {
            // A mark has to be one that no digit rules out.
            let cells = bench.cells();
            let houses = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
            let fits = |&(cell, digit): &(usize, usize)| {
                let mut holders = (0..81).filter(|&other| cells[other] == digit.to_string());
                cells[cell] == "."
                    && !holders
                        .any(|other| houses(other).iter().any(|it| houses(cell).contains(it)))
            };
            let mut moves = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
            let (cell, digit) = moves.find(fits).unwrap();
            bench.go_to([cell / 9, cell % 9]);
            let (before, key) = (board_pixels(bench), pick(digit, [3, 3]));
            bench.tap(&if count % 3 == 0 {
                format!("blue {key}blue")
            } else {
                format!("red {key}blue red")
            });
            assert!(board_pixels(bench) != before || count % 3 == 2);
            before
        });
    });
}

#[test]
fn undo_restores_sixteen_pushes_pixel_for_pixel() {
    on_both(seeded(2), |bench| {
        start(bench, "2048", &[]);
        let mut seen = vec![board_pixels(bench)];
        for way in ["left", "down", "right", "up"].iter().cycle() {
            bench.tap(way);
            bench.wait(100);
            bench.settle();
            seen.push(board_pixels(bench));
            seen.dedup();
            if seen.len() > 16 {
                break;
            }
        }
        for pixels in seen[..16].iter().rev() {
            undo(bench);
            assert!(board_pixels(bench) == *pixels, "{}", bench.read());
        }
    });
}

#[test]
fn a_push_during_a_slide_ends_it_and_acts() {
    for console in BOTH {
        let [slow, quick] = [300, 60].map(|apart_ms| {
            let seen = std::cell::RefCell::new(Vec::new());
            booted(console, seeded(3), |bench| {
                start(bench, "2048", &[]);
                for way in ["left", "down", "right", "up"].repeat(3) {
                    bench.hold(way).unwrap();
                    bench.wait(20);
                    bench.release(way).unwrap();
                    bench.wait(apart_ms - 20);
                }
                bench.wait(500);
                seen.borrow_mut().push(bench.screen());
            });
            seen.into_inner()
        });
        assert!(slow == quick, "{console}");
    }
}

/// An EEPROM with this game of 2048 to resume, as `docs/eeprom.md` lays it out.
fn with_tiles(exponents: [u8; 16], score: u32, has_penalty: bool) -> Vec<u8> {
    let progress = [has_penalty.into(), 0, 0x04 | u8::from(has_penalty), 0, 0, 0];
    let payload = [
        &progress[..],
        &images::top_five(&[("TOP", 90_000)]),
        &exponents,
        &score.to_le_bytes(),
    ]
    .concat();
    images::with_records("arcade", &[("2048", &payload)])
}

#[test]
fn a_tile_is_seen_on_its_way() {
    let mut tiles = [0; 16];
    tiles[0] = 7;
    on_both(stored(with_tiles(tiles, 0, false)), |bench| {
        choose(bench, "2048");
        bench.tap("blue");
        bench.hold("right").unwrap();
        let mut places = Vec::new();
        for _ in 0..40 {
            bench.wait(5);
            let spans = bench.read().spans.into_iter();
            places.extend(
                spans
                    .filter(|span| span.text == "128")
                    .map(|span| span.area.x)
                    .max(),
            );
        }
        places.dedup();
        assert!(places.len() >= 2 && places.is_sorted(), "{places:?}");
        assert_eq!(bench.cells()[3], "128");
    });
}

#[test]
fn a_push_that_moves_nothing_ends_a_slide_cleanly() {
    let mut tiles = [0; 16];
    tiles[..3].copy_from_slice(&[3, 4, 5]);
    on_both(stored(with_tiles(tiles, 0, false)), |bench| {
        choose(bench, "2048");
        bench.tap("blue");
        for way in ["right", "left"].repeat(4) {
            // The second push comes in mid-slide, and often has nothing to move.
            for _ in 0..2 {
                bench.hold(way).unwrap();
                bench.wait(10);
                bench.release(way).unwrap();
                bench.wait(40);
            }
            bench.wait(400);
            let drawn = bench.screen();
            bench.tap("stick blue");
            assert!(bench.screen() == drawn, "{}", bench.read());
        }
    });
}

#[test]
fn play_goes_on_after_2048() {
    let mut tiles = [0; 16];
    (tiles[0], tiles[1]) = (10, 10);
    on_both(stored(with_tiles(tiles, 0, false)), |bench| {
        choose(bench, "2048");
        bench.tap("blue left");
        bench.expect("YOU WIN");
        close_result(bench);
        bench.tap("right");
        bench.wait(200);
        assert!(!bench.shows("YOU WIN") && bench.shows("SCORE 2048"));
    });
}

#[test]
fn a_lost_2048_enters_the_top_five_under_a_name() {
    let tiles = [0, 17, 16, 15, 11, 12, 13, 14, 10, 9, 8, 7, 3, 4, 5, 6];
    on_both(stored(with_tiles(tiles, 70_000, false)), |bench| {
        choose(bench, "2048");
        bench.tap("blue left");
        bench.expect("GAME OVER");
        assert_eq!(bench.cells()[..3], ["131072", "65536", "32768"]);
        bench.wait(500);
        bench.tap("stick up red right stick down");
        bench.expect("UP, DOWN:LETTER");
        bench.tap("blue");
        cut(bench);
        choose(bench, "2048");
        assert_eq!(selected(bench), "NEW GAME");
        choose(bench, "SCORES");
        assert_eq!(
            bench.read().text[1..4],
            ["1. TOP - 90000", "2. BZA - 70000", "3. ---"]
        );
    });
}

#[test]
fn a_won_2048_that_is_given_up_enters_the_top_five_unless_it_had_help() {
    let mut tiles = [0; 16];
    (tiles[0], tiles[1]) = (10, 10);
    for (presses, second) in [("", "2. BAA - 22048"), ("right red", "2. ---")] {
        on_both(stored(with_tiles(tiles, 20_000, false)), |bench| {
            choose(bench, "2048");
            bench.tap("blue");
            bench.expect(if bench.console().name == "arcade" {
                "BEST 90000"
            } else {
                "HI 90000"
            });
            bench.tap("left");
            close_result(bench);
            bench.tap(presses);
            leave(bench);
            cut(bench);
            for line in ["2048", "NEW GAME", "YES"] {
                choose(bench, line);
            }
            bench.tap(if presses.is_empty() {
                "up blue"
            } else {
                "stick"
            });
            cut(bench);
            choose(bench, "2048");
            choose(bench, "SCORES");
            assert_eq!(bench.read().text[2], second);
        });
    }
}

#[test]
fn a_long_score_and_the_best_stay_apart() {
    for score in [99_999, 123_456, 3_932_100] {
        on_both(stored(with_tiles([1; 16], score, false)), |bench| {
            choose(bench, "2048");
            bench.tap("blue");
            let header = bench.read().text[0].clone();
            assert!(
                header.contains(&format!("{score} ")) && header.ends_with(" 90000"),
                "{header}"
            );
        });
    }
}

#[test]
fn every_digit_is_marked_and_can_still_be_read_where_it_repeats() {
    for (size, boxes) in [
        ("SIZE 4X4", [2, 2]),
        ("SIZE 6X6", [3, 2]),
        ("SIZE 9X9", [3, 3]),
    ] {
        on_both(seeded(1), |bench| {
            start(bench, "SUDOKU", &[size]);
            let (side, mut cells) = (boxes[0] * boxes[1], bench.cells());
            // In the last row, which on the OLED ends at the edge.
            let last = cells.iter().rposition(|cell| cell == ".").unwrap();
            for digit in 1..=side {
                bench.go_to([last / side, last % side]);
                bench.tap(&format!("blue {}blue", pick(digit, boxes)));
                cells[last] = digit.to_string();
                assert_eq!(bench.cells(), cells);
                go_to_first(bench, ".");
                let houses = |cell: usize| {
                    [
                        (cell / side, side),
                        (side, cell % side),
                        (cell / side / boxes[1], cell % side / boxes[0]),
                    ]
                };
                let repeats = |cell: usize| {
                    let is_peer = |other| {
                        other != cell
                            && houses(cell).iter().zip(houses(other)).any(|(a, b)| *a == b)
                    };
                    cells[cell] != "."
                        && (0..cells.len())
                            .any(|other| is_peer(other) && cells[other] == cells[cell])
                };
                let marked = bench
                    .grid()
                    .rows
                    .concat()
                    .into_iter()
                    .map(|cell| cell.is_marked);
                assert!(
                    bench.cells() == cells && marked.eq((0..cells.len()).map(repeats)),
                    "{}",
                    bench.read()
                );
                bench.go_to([last / side, last % side]);
                bench.tap("blue blue");
            }
        });
    }
}

#[test]
fn a_name_is_still_asked_for_after_a_long_wait() {
    let tiles = [0, 17, 16, 15, 11, 12, 13, 14, 10, 9, 8, 7, 3, 4, 5, 6];
    on_both(stored(with_tiles(tiles, 70_000, false)), |bench| {
        let wait_and_wake = |bench: &mut Bench| {
            bench.wait(245_000);
            bench.tap(if bench.is_powered_down() { "blue" } else { "" });
        };
        choose(bench, "2048");
        bench.tap("blue left");
        wait_and_wake(bench);
        bench.expect("NEW RECORD");
        bench.tap("blue up");
        wait_and_wake(bench);
        bench.tap("up blue");
        bench.expect("2. CAA - 70000");
    });
}

#[test]
fn the_penalty_costs_ten_points_every_three_seconds() {
    for (has_penalty, score) in [(false, "SCORE 100"), (true, "SCORE 70")] {
        on_both(stored(with_tiles([1; 16], 100, has_penalty)), |bench| {
            choose(bench, "2048");
            bench.tap("blue");
            bench.wait(10_000);
            bench.expect(score);
        });
    }
}

#[test]
fn friends_take_turns_to_start_and_a_tally_is_kept() {
    on_both(seeded(1), |bench| {
        choose(bench, "TIC-TAC-TOE");
        for (winner, cells) in [("X", "XXXOO...."), ("O", "OOOXX...."), ("X", "XXXOO....")] {
            new_game(bench);
            bench.expect(&format!("{winner} TO MOVE"));
            bench.tap(TOP_ROW);
            bench.expect(&format!("{winner} WINS"));
            assert_eq!(bench.cells().concat(), cells);
            close_result(bench);
        }
        choose(bench, "SCORES");
        assert_eq!(
            bench.read().text[1..4],
            ["X WINS  2", "O WINS  1", "DRAWS  0"]
        );
    });
}

#[test]
fn undo_takes_the_bots_answer_back_too() {
    on_both(seeded(1), |bench| {
        start(bench, "TIC-TAC-TOE", &["VERSUS PERFECT"]);
        let before = bench.screen();
        bench.tap("blue");
        bench.wait(400);
        assert_eq!(bench.cells().concat(), "X...O....");
        undo(bench);
        assert!(bench.screen() == before);
    });
}
