//! Winning, losing, name entry and the top five.

use std::collections::BTreeSet;

use gridcade_checks::{
    images,
    players::twenty48::{Tiles, lose, resume, score, spell, tiles, win},
};
use gridcade_circuit::Bench;

use super::{from_game, top_row};
use crate::support::*;

/// A push to the left leaves no move, whichever tile it adds.
const DOOMED: Tiles = [
    [0, 8, 16, 32],
    [16, 32, 64, 128],
    [2, 4, 2, 4],
    [4, 2, 4, 2],
];

fn at_name_entry(test: impl Fn(&mut Bench)) {
    from_game(top_row([1024, 1024, 0, 0]), 100, |bench| {
        bench.tap("left continue");
        bench.expect("NAME AAA");
        test(bench);
    });
}

/// From the menu, reads the five lines of the table and returns.
fn table(bench: &mut Bench) -> Vec<String> {
    bench.tap("down continue");
    let lines = bench.read().text.split_off(1);
    bench.tap("quit");
    lines
}

/// Ends a game of `score` as `name`, and checks the table after a power cycle.
fn assert_records(old: &[(&str, u32)], (name, score): (&str, u32), expected: &[&str]) {
    let mut board = DOOMED;
    board[3][0] = 2048;
    let (game, top_five) = (
        images::paused_game(board, score, 3000),
        images::top_five(old),
    );
    let image = images::with_records("2048", &[("paused game", &game), ("top five", &top_five)]);
    booted("2048", stored(image), |bench| {
        resume(bench);
        bench.tap("left continue");
        if expected.concat().contains(name) {
            spell(bench, name);
        } else {
            bench.expect("NOT IN TOP 5");
            assert!(!bench.shows("NAME"));
        }
        bench.tap("continue");
        restart(bench);
        assert_eq!(table(bench)[..expected.len()], *expected);
    });
}

#[test]
fn a_whole_game_is_won_named_and_in_the_table_after_a_power_cycle() {
    booted("2048", seeded(1), |bench| {
        win(bench);
        assert!(tiles(bench).concat().contains(&2048));
        bench.wait(4000);
        let points = score(bench);
        assert!(points > 18_000, "{points}");
        spell(bench, "ZOE");
        bench.tap("continue");
        bench.expect("> START GAME");
        restart(bench);
        let first = format!("1. ZOE - {points}");
        assert_eq!(table(bench)[..2], [&first, "2. --- - 0"]);
    });
}

#[test]
fn a_whole_game_is_lost() {
    booted("2048", seeded(1), |bench| {
        lose(bench);
        assert!(!tiles(bench).concat().contains(&0));
    });
}

#[test]
fn a_loss_is_red_with_a_tune_and_leads_to_the_menu_with_no_highscore() {
    from_game(DOOMED, 500, |bench| {
        bench.tap("left");
        bench.expect("GAME OVER");
        assert_ends_with_tune(bench, "C5 G4 G#4 D#4 E4 B3 C3");
        bench.expect("SCORE 500");
        assert_eq!(bench.led("status"), RED);
        bench.wait(2000);
        bench.expect("> START GAME");
        assert_eq!(table(bench)[0], "1. --- - 0");
    });
}

#[test]
fn a_win_has_a_tune_and_changing_colours_and_name_entry_follows_within_4_s() {
    from_game(top_row([1024, 1024, 0, 0]), 100, |bench| {
        let won_at = bench.time_ms();
        bench.tap("left");
        let mut colours = BTreeSet::new();
        for _ in 0..4 {
            bench.expect("YOU WIN");
            colours.insert(bench.led("status"));
            bench.wait(250);
        }
        assert_eq!(colours.len(), 4);
        assert_ends_with_tune(bench, "F5 A#5 G5 C6 A5 D6 A#5 F6 D#6 G6 F6 A#6");
        wait_until(bench, won_at + 4000);
        for text in [
            "SCORE 2148",
            "AAA",
            "CONTINUE:SAVE",
            "QUIT:DISCARD",
            "PAUSE:PLAY ON",
        ] {
            bench.expect(text);
        }
    });
}

#[test]
fn the_stick_picks_a_place_and_a_letter_and_both_wrap() {
    at_name_entry(|bench| {
        let steps = [
            ("up", "BAA"),
            ("right down", "BZA"),
            ("up", "BAA"),
            ("right right up", "CAA"),
            ("left up up", "CAC"),
        ];
        for (pushes, name) in steps {
            bench.tap(pushes);
            bench.expect(&format!("NAME {name}"));
        }
        hold_for(bench, "up", 500);
        bench.expect("NAME CAF");
    });
}

#[test]
fn time_is_free_at_name_entry_and_quit_discards_the_score() {
    at_name_entry(|bench| {
        bench.wait(7000);
        assert_eq!(score(bench), 2148);
        bench.tap("quit");
        assert_eq!(table(bench)[0], "1. --- - 0");
    });
}

#[test]
fn pause_plays_on_past_2048_and_name_entry_returns_after_the_loss() {
    at_name_entry(|bench| {
        bench.tap("pause");
        assert_eq!(tiles(bench)[0][0], 2048);
        // A save in between must not forget the win, or celebrate it again.
        bench.tap("pause");
        restart(bench);
        resume(bench);
        lose(bench);
        bench.wait(4000);
        bench.tap("pause");
        bench.expect("NAME AAA");
        assert!(!bench.shows("PLAY ON"));
        let points = score(bench);
        bench.tap("continue");
        assert_eq!(table(bench)[0], format!("1. AAA - {points}"));
    });
}

#[test]
fn quitting_past_2048_offers_name_entry_and_only_a_name_ends_the_saved_game() {
    at_name_entry(|bench| {
        bench.tap("pause pause quit");
        bench.expect("NAME AAA");
        bench.tap("quit");
        resume(bench);
        bench.tap("quit");
        spell(bench, "ABC");
        bench.tap("continue");
        assert!(!bench.shows("RESUME"));
        assert_eq!(table(bench)[0], "1. ABC - 2148");
    });
}

#[test]
fn a_better_score_goes_above_and_both_stay_intact() {
    let expected = ["1. BBB - 200", "2. AAA - 100", "3. --- - 0"];
    assert_records(&[("AAA", 100)], ("BBB", 200), &expected);
}

#[test]
fn an_equal_score_goes_below_the_older_one() {
    let expected = ["1. OLD - 65536", "2. ABC - 65536"];
    assert_records(&[("OLD", 65_536)], ("ABC", 65_536), &expected);
}

#[test]
fn a_full_table_drops_its_last_for_a_better_score_and_no_other() {
    let old = [
        ("AAA", 3_932_100),
        ("BBB", 400),
        ("CCC", 300),
        ("DDD", 200),
        ("EEE", 100),
    ];
    let top = ["1.AAA-3932100", "2. BBB - 400", "3. CCC - 300"];
    let with = |rest: [&'static str; 2]| [&top[..], &rest].concat();
    assert_records(&old, ("ZAB", 250), &with(["4. ZAB - 250", "5. DDD - 200"]));
    assert_records(&old, ("ZAB", 100), &with(["4. DDD - 200", "5. EEE - 100"]));
}
