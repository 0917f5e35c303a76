//! Pushes, new tiles and the cost of time.

use std::collections::BTreeSet;

use gridcade_checks::players::twenty48::{PUSHES, Tiles, score, slide, tiles};

use super::{from_game, top_row};
use crate::support::*;

/// Checks that `after` is `slid` with a 2 or a 4 on one of its empty cells.
#[track_caller]
fn assert_one_new_tile(slid: Tiles, after: Tiles) {
    let cells = slid.concat().into_iter().zip(after.concat());
    let changes: Vec<_> = cells.filter(|(old, new)| old != new).collect();
    assert!(matches!(changes[..], [(0, 2 | 4)]), "{slid:?}, {after:?}");
}

#[test]
fn a_game_starts_with_two_small_tiles_and_no_score() {
    booted("2048", seeded(1), |bench| {
        for _ in 0..8 {
            bench.tap("continue");
            let mut numbers = tiles(bench).concat();
            numbers.retain(|&number| number != 0);
            assert!(matches!(numbers[..], [2 | 4, 2 | 4]), "{numbers:?}");
            assert_eq!(score(bench), 0);
            bench.tap("left up right quit");
        }
    });
}

#[test]
fn tiles_merge_once_a_move_starting_from_the_side_pushed_towards() {
    let cases = [
        ([2, 2, 4, 0], [0, 0, 4, 4], 4),
        ([2, 2, 2, 2], [0, 0, 4, 4], 8),
        ([0, 4, 4, 4], [0, 0, 4, 8], 8),
    ];
    for (before, after, points) in cases {
        from_game(top_row(before), 0, |bench| {
            bench.tap("right");
            assert_one_new_tile(top_row(after), tiles(bench));
            assert_eq!(score(bench), points);
        });
    }
}

#[test]
fn every_push_of_a_run_slides_scores_and_adds_a_tile() {
    from_game(top_row([2, 2, 4, 8]), 0, |bench| {
        // Twenty pushes are over before time first costs points.
        for push in ["left", "down", "right", "up"].repeat(5) {
            let (before, old_score) = (tiles(bench), score(bench));
            let (slid, points) = slide(before, push);
            bench.tap(push);
            if slid == before {
                assert_eq!(tiles(bench), before);
            } else {
                assert_one_new_tile(slid, tiles(bench));
            }
            assert_eq!(score(bench), old_score + points);
        }
    });
}

#[test]
fn a_push_that_moves_nothing_adds_no_tile_sound_or_colour() {
    let board = top_row([2, 4, 8, 16]);
    from_game(board, 0, |bench| {
        assert_eq!(notes_of(bench, "left right up"), "");
        assert_eq!((tiles(bench), bench.led("status")), (board, OFF));
    });
}

#[test]
fn each_direction_has_its_own_sound_and_colour() {
    let board = [[0; 4], [0, 64, 0, 0], [0; 4], [0; 4]];
    from_game(board, 0, |bench| {
        let answers = PUSHES.map(|push| (notes_of(bench, push), bench.led("status")));
        let expected = [("E5", GREEN), ("G5", YELLOW), ("C6", BLUE), ("C5", MAGENTA)];
        assert_eq!(answers, expected.map(|(note, led)| (note.into(), led)));
    });
}

#[test]
fn a_held_stick_is_one_move() {
    let board = top_row([2, 2, 4, 8]);
    from_game(board, 0, |bench| {
        hold_for(bench, "left", 1000);
        assert_one_new_tile(top_row([4, 4, 8, 0]), tiles(bench));
    });
}

#[test]
fn a_full_board_with_two_equal_neighbours_plays_on() {
    // Whichever tile fills the corner, the two 16s on the left can still merge.
    let board = [
        [0, 8, 32, 64],
        [16, 64, 8, 32],
        [16, 32, 64, 8],
        [2, 8, 2, 4],
    ];
    from_game(board, 0, |bench| {
        bench.tap("left");
        assert!(!tiles(bench).concat().contains(&0));
        bench.tap("up");
        assert_eq!(score(bench), 32);
    });
}

#[test]
fn time_costs_10_points_every_3_s_and_never_goes_below_zero() {
    from_game(top_row([2, 4, 0, 0]), 24, |bench| {
        let resumed_at = bench.time_ms() - 120;
        for (beat, [before, after]) in (1..).zip([[24, 14], [14, 4], [4, 0], [0, 0]]) {
            wait_until(bench, resumed_at + beat * 3000 - 20);
            assert_eq!(score(bench), before);
            bench.wait(60);
            assert_eq!(score(bench), after);
        }
    });
}

#[test]
fn the_score_passes_65_535_and_is_saved() {
    from_game(top_row([2, 2, 0, 0]), 65_532, |bench| {
        bench.tap("left");
        bench.expect("SCORE 65536");
        bench.tap("pause");
        restart(bench);
        bench.tap("up continue");
        bench.expect("SCORE 65536");
    });
}

#[test]
fn every_tile_up_to_131_072_is_legible() {
    let board: Tiles = std::array::from_fn(|row| std::array::from_fn(|at| 4 << (row * 4 + at)));
    from_game(board, 3_932_100, |bench| {
        assert_eq!((tiles(bench), score(bench)), (board, 3_932_100));
    });
}

#[test]
fn the_knobs_set_the_backlight_and_the_volume() {
    booted("2048", seeded(1), |bench| {
        let (mut lights, mut volumes) = (BTreeSet::new(), Vec::new());
        for position in [0, 500, 1023] {
            bench.set("brightness", position).unwrap();
            bench.set("volume", position).unwrap();
            lights.insert(bench.screen().unwrap().backlight);
            volumes.push((bench.volume() * 100.0).round());
        }
        assert_eq!(
            (lights, volumes),
            ([0, 124, 255].into(), vec![0.0, 49.0, 100.0])
        );
    });
}
