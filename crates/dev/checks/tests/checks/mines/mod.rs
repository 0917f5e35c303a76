//! `mines`, as its player sees it.

mod reveals;

use std::collections::{BTreeMap, BTreeSet};

use gridcade_checks::{
    images,
    players::mines::{find_a_mine, lose, neighbours, press_at, win},
};
use gridcade_circuit::Bench;

use crate::support::*;

const VICTORY: &str = "D5 A5 F#5 D6 B5 E6 C#6 F#6 A6";
const DEFEAT: &str = "F3 C#3 E3 C3 A#4 F#4 F4 A#3";

fn on_console(test: impl Fn(&mut Bench)) {
    booted("mines", seeded(1), test);
}

fn tiles(bench: &Bench) -> String {
    bench.cells().concat()
}

/// The seconds on the clock, which is the only text that is just a time.
fn clock(bench: &Bench) -> u64 {
    let seconds = |text: &str| {
        let (minutes, seconds) = text.split_once(':')?;
        Some(minutes.parse::<u64>().ok()? * 60 + seconds.parse::<u64>().ok()?)
    };
    let spans = bench.read().spans;
    spans.iter().find_map(|span| seconds(&span.text)).unwrap()
}

fn best_of(seconds_left: u64) -> String {
    let taken = 300 - seconds_left;
    format!("BEST {}:{:02}", taken / 60, taken % 60)
}

#[track_caller]
fn assert_new_game(bench: &Bench, level: &str, mines: u8) {
    assert_eq!((tiles(bench), clock(bench)), ("#".repeat(128), 300));
    bench.expect(level);
    bench.expect(&format!("MINES {mines}"));
}

/// Only `stick` does anything now, however long one waits.
fn assert_only_stick_responds(bench: &mut Bench) {
    let end = bench.read();
    assert_eq!(notes_of(bench, "left up blue red right down down blue"), "");
    bench.wait(1500);
    assert_eq!(bench.read(), end);
    bench.tap("stick");
    assert_new_game(bench, "EASY", 15);
    assert!(!bench.shows("GAME OVER") && !bench.shows("CONGRATULATIONS"));
}

#[test]
fn power_on_shows_a_new_easy_game_of_16_by_8_tiles_under_the_header() {
    on_console(|bench| {
        assert_new_game(bench, "EASY", 15);
        bench.expect("BEST -:--");
        let grid = bench.grid();
        assert_eq!((grid.rows.len(), grid.cursor), (8, Some([0, 0])));
        assert_eq!(
            (grid.area.y, grid.area.width, grid.area.height),
            (80, 320, 160)
        );
    });
}

#[test]
fn red_steps_the_level_until_the_first_reveal_and_the_level_is_kept() {
    on_console(|bench| {
        for (level, mines) in [("NORMAL", 20), ("HARD", 26), ("EASY", 15), ("NORMAL", 20)] {
            bench.tap("red");
            assert_new_game(bench, level, mines);
        }
        bench.tap("blue red");
        bench.expect("NORMAL");
        restart(bench);
        assert_new_game(bench, "NORMAL", 20);
    });
}

#[test]
fn a_win_congratulates_with_a_tune_and_leaves_the_board_in_view() {
    on_console(|bench| {
        win(bench);
        assert_eq!(tiles(bench).matches(['#', 'F']).count(), 15);
        assert_ends_with_tune(bench, VICTORY);
        assert_only_stick_responds(bench);
    });
}

#[test]
fn the_harder_levels_are_won_by_logic_and_each_keeps_its_own_best_time() {
    on_console(|bench| {
        let mut bests = Vec::new();
        for mines in [20, 26] {
            bench.tap("stick red");
            bench.expect("BEST -:--");
            win(bench);
            assert_eq!(tiles(bench).matches(['#', 'F']).count(), mines);
            bests.push(best_of(clock(bench)));
        }
        restart(bench);
        for best in [&bests[1], "BEST -:--", &bests[0]] {
            bench.expect(best);
            bench.tap("red");
        }
    });
}

#[test]
fn only_a_faster_win_replaces_the_best_time() {
    for (seconds_left, is_beaten) in [(299_u16, false), (1, true)] {
        let record = [&[0][..], &seconds_left.to_le_bytes(), &[0; 4]].concat();
        let records = [("level and best times", &record[..])];
        let image = images::with_records("mines", &records);
        booted("mines", stored(image), |bench| {
            let old = best_of(seconds_left.into());
            bench.expect(&old);
            win(bench);
            bench.expect(&if is_beaten {
                best_of(clock(bench))
            } else {
                old
            });
        });
    }
}

#[test]
fn a_mine_ends_the_game_and_shows_all_mines_which_the_numbers_counted() {
    on_console(|bench| {
        lose(bench);
        let (tiles, [row, column]) = (tiles(bench), bench.cursor());
        assert_eq!(tiles.find('X'), Some(row * 16 + column));
        assert_eq!(tiles.matches('*').count(), 14);
        for (cell, tile) in tiles.char_indices().filter(|tile| tile.1.is_numeric()) {
            let mines = neighbours(cell).filter(|&other| b"*X".contains(&tiles.as_bytes()[other]));
            assert_eq!(tile.to_string(), mines.count().to_string());
        }
        assert_ends_with_tune(bench, DEFEAT);
        assert_only_stick_responds(bench);
    });
}

#[test]
fn the_clock_starts_at_the_first_reveal_and_loses_the_game_at_zero() {
    on_console(|bench| {
        bench.wait(2500);
        assert_eq!(clock(bench), 300);
        let started_at = bench.time_ms();
        bench.tap("blue");
        for second in [1, 2, 60, 61, 66, 299] {
            wait_until(bench, started_at + second * 1000 - 20);
            assert_eq!(clock(bench), 301 - second);
            bench.wait(80);
            assert_eq!(clock(bench), 300 - second);
        }
        assert!(!bench.shows("GAME OVER"));
        wait_until(bench, started_at + 300_200);
        bench.expect("GAME OVER");
        assert_eq!((clock(bench), tiles(bench).matches('*').count()), (0, 15));
        assert_ends_with_tune(bench, DEFEAT);
        assert_only_stick_responds(bench);
    });
}

#[test]
fn stick_starts_a_new_game_in_the_middle_of_one_and_stops_the_clock() {
    on_console(|bench| {
        let mine = find_a_mine(bench);
        press_at(bench, mine, "red");
        bench.wait(2000);
        bench.tap("stick");
        bench.wait(2000);
        assert_new_game(bench, "EASY", 15);
    });
}

#[test]
fn each_number_has_a_colour_of_its_own() {
    booted("mines", seeded(3), |bench| {
        bench.tap("red red");
        win(bench);
        let cells = bench.grid().rows.concat().into_iter();
        let numbers = cells.filter(|cell| ("1".."9").contains(&&*cell.text));
        let inks: BTreeMap<_, _> = numbers.map(|cell| (cell.text, cell.colours)).collect();
        assert!(inks.len() >= 4, "{inks:?}");
        assert_eq!(BTreeSet::from_iter(inks.values()).len(), inks.len());
    });
}

#[test]
fn the_end_of_a_game_says_how_to_start_another() {
    use gridcade_checks::players::mines::{lose, win};
    booted("mines", seeded(1), |bench| {
        for end in [win, lose] {
            assert!(!bench.shows("NEW GAME"));
            end(bench);
            bench.expect("STICK:NEW GAME");
            bench.tap("stick");
        }
    });
}
