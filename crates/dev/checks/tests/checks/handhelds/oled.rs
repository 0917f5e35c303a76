//! `pocket`'s display as people really get it, and its sleep.

use gridcade_checks::{firmware, on_both_engines, players::handheld::*};
use gridcade_circuit::{Bench, Quirk};

use super::{clock, cut};
use crate::support::*;

fn is_dark(bench: &Bench) -> bool {
    let pixels = bench.screen().unwrap().picture.pixels;
    pixels.iter().all(|&pixel| pixel == pixels[0])
}

#[test]
fn either_controller_at_either_address_shows_the_same_picture() {
    let mut pictures = Vec::new();
    for quirks in [&[][..], &[Quirk::Sh1106]] {
        for address in [0x3C, 0x3D] {
            on_both_engines("pocket", seeded(1), |bench| {
                bench.fit_display(quirks);
                bench.set_conditions(|board| board.i2c_address = Some(address));
                bench.boot();
                start(bench, "2048", &[]);
                bench.wait(1000);
                bench.expect("SCORE 0");
                pictures.push(bench.screen().unwrap().picture);
            });
        }
    }
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
}

#[test]
fn the_picture_comes_back_after_a_loose_wire_and_play_went_on() {
    booted("pocket", seeded(1), |bench| {
        start(bench, "TIC-TAC-TOE", &[]);
        // The second is over before any exchange can fail.
        for (presses, cells) in [("blue right", "X........"), ("", "X........")] {
            bench.set_conditions(|board| board.is_display_plugged = false);
            bench.tap(presses);
            bench.set_conditions(|board| board.is_display_plugged = true);
            assert!(is_dark(bench));
            bench.wait(400);
            assert_eq!((&*bench.cells().concat(), bench.cursor()), (cells, [0, 1]));
        }
    });
}

#[test]
fn the_first_picture_outlasts_a_blink_of_the_supply_in_any_millisecond() {
    let pocket = "pocket".parse().unwrap();
    let switch_on = || Bench::with_firmware(pocket, seeded(1), firmware(pocket));
    let mut good = switch_on();
    good.wait(700);
    for ms in 45..95 {
        let mut bench = switch_on();
        bench.wait(ms);
        for is_plugged in [false, true] {
            bench.set_conditions(|board| board.is_display_plugged = is_plugged);
            bench.wait_cycles(100);
        }
        bench.wait(700 - ms);
        assert!(bench.screen() == good.screen(), "a blink at {ms} ms");
    }
}

#[test]
fn after_two_minutes_it_saves_and_powers_down_and_a_button_only_wakes_it() {
    booted("pocket", seeded(1), |bench| {
        start(bench, "SUDOKU", &[]);
        for button in ["blue", "red", "stick"] {
            bench.wait(118_000);
            assert!(!is_dark(bench) && !bench.is_powered_down());
            bench.wait(4000);
            assert!(is_dark(bench) && bench.is_powered_down());
            bench.wait(600_000);
            bench.tap(button);
            assert_eq!(selected(bench), "CONTINUE");
        }
        bench.tap("blue");
        assert!((119..=121).contains(&clock(bench)));
        bench.wait(122_000);
        cut(bench);
        choose(bench, "SUDOKU");
        choose(bench, "RESUME");
        assert!((238..=242).contains(&clock(bench)));
    });
}
