//! The menu, pausing, and the saved game.

use gridcade_checks::players::twenty48::{lose, resume, score, tiles};

use super::{from_game, top_row};
use crate::support::*;

#[test]
fn the_stick_selects_in_the_menu_with_a_sound_and_a_change_of_colour() {
    booted("2048", seeded(1), |bench| {
        bench.expect("> START GAME");
        assert_eq!((bench.led("status"), bench.shows("RESUME")), (WHITE, false));
        let steps = [
            ("down", "> HIGHSCORES", TURQUOISE),
            ("down", "> START GAME", WHITE),
            ("up", "> HIGHSCORES", TURQUOISE),
        ];
        for (push, entry, colour) in steps {
            assert_eq!(notes_of(bench, push), "A6");
            bench.expect(entry);
            assert_eq!(bench.led("status"), colour);
        }
        bench.tap("continue");
        bench.expect("5. --- - 0");
    });
}

#[test]
fn quit_returns_to_the_menu_from_every_screen_and_keeps_a_save_whose_game_has_not_ended() {
    let ways = [
        ("", "SCORE", true),
        ("pause", "GAME PAUSED", true),
        ("left", "YOU WIN", false),
        ("left continue", "AAA", false),
        ("quit down continue", "1. ---", true),
    ];
    for (presses, screen, is_kept) in ways {
        from_game(top_row([1024, 1024, 0, 0]), 0, |bench| {
            bench.tap(presses);
            bench.expect(screen);
            bench.tap("quit");
            bench.wait(3500);
            bench.expect("> START GAME");
            assert_eq!(
                (bench.led("status"), bench.shows("RESUME")),
                (WHITE, is_kept)
            );
            restart(bench);
            assert_eq!(bench.shows("RESUME"), is_kept);
        });
    }
}

#[test]
fn a_pause_hides_the_board_and_ignores_the_stick() {
    let board = top_row([2, 2, 0, 0]);
    from_game(board, 0, |bench| {
        bench.tap("pause left down pause");
        bench.expect("GAME PAUSED");
        assert_eq!(bench.read().grid, None);
        bench.tap("continue");
        assert_eq!(tiles(bench), board);
    });
}

#[test]
fn a_pause_holds_the_clock_where_it_was_even_over_a_power_cut() {
    for cuts_power in [false, true] {
        from_game(top_row([2, 4, 0, 0]), 100, |bench| {
            bench.wait(2000 - 120);
            bench.tap("pause");
            bench.wait(4321);
            if cuts_power {
                restart(bench);
                bench.tap("up");
            }
            let resumed_at = bench.time_ms();
            bench.tap("continue");
            wait_until(bench, resumed_at + 970);
            assert_eq!(score(bench), 100);
            bench.wait(70);
            assert_eq!(score(bench), 90);
        });
    }
}

#[test]
fn pausing_again_and_again_saves_no_points() {
    from_game(top_row([2, 4, 0, 0]), 100, |bench| {
        // Each round is 120 ms of play, so these make a little over 3 s.
        bench.tap(&"pause continue ".repeat(26));
        assert_eq!(score(bench), 90);
    });
}

#[test]
fn after_a_power_cut_in_a_pause_the_last_entry_resumes_the_game_each_time() {
    booted("2048", seeded(1), |bench| {
        bench.tap("continue left down right down left down");
        let game = (tiles(bench), score(bench));
        bench.tap("pause");
        restart(bench);
        bench.expect("> START GAME");
        assert!(bench.read().text.last().unwrap().contains("RESUME"));
        resume(bench);
        assert_eq!((tiles(bench), score(bench)), game);
        bench.tap("up left");
        restart(bench);
        resume(bench);
        assert_eq!((tiles(bench), score(bench)), game);
    });
}

#[test]
fn a_save_outlives_other_games_and_goes_with_its_own_end_or_a_later_pause() {
    let board = top_row([2, 4, 8, 16]);
    from_game(board, 0, |bench| {
        bench.tap("quit continue left quit");
        lose(bench);
        restart(bench);
        resume(bench);
        assert_eq!(tiles(bench), board);

        bench.tap("quit continue");
        let later = tiles(bench);
        bench.tap("pause continue quit");
        resume(bench);
        assert_eq!(tiles(bench), later);
        lose(bench);
        restart(bench);
        assert!(!bench.shows("RESUME"));
    });
}

#[test]
fn with_pause_held_at_power_on_only_the_first_game_is_the_demo() {
    booted("2048", seeded(1), |bench| {
        restart_holding(bench, "pause");
        bench.tap("continue");
        assert_eq!(tiles(bench), top_row([1024, 1024, 0, 0]));
        bench.tap("quit continue");
        assert!(tiles(bench).concat().iter().all(|&number| number <= 4));
    });
}
