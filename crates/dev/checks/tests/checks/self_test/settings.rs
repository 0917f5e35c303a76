//! Each setting takes effect, and is kept over a power cycle.

use std::collections::BTreeSet;

use super::*;

#[test]
fn mute_silences_the_game_until_it_is_switched_off_again() {
    for console in with_buzzer() {
        in_self_test(console, |bench| {
            for (page, is_silent) in [("MUTE OFF", true), ("MUTE ON", false)] {
                change(bench, page);
                bench.wait(1500);
                bench.tones();
                restart(bench);
                bench.tap(&short_game(bench.console()).join(" "));
                assert_eq!(bench.tones().is_empty(), is_silent, "{console}");
                enter(bench);
            }
        });
    }
}

#[test]
fn the_sticks_axes_can_be_swapped_and_inverted() {
    let cases: [(&[&str], _); 4] = [
        (&["SWAP X Y"], [[1, 0], [1, 1]]),
        (&["INVERT X"], [[0, 15], [1, 15]]),
        (&["INVERT Y"], [[0, 1], [7, 1]]),
        (&["SWAP X Y", "INVERT X"], [[1, 0], [1, 15]]),
    ];
    for (settings, expected) in cases {
        in_self_test("mines", |bench| {
            settings.iter().for_each(|setting| change(bench, setting));
            restart(bench);
            let places = ["right", "down"].map(|push| {
                bench.tap(push);
                bench.cursor()
            });
            assert_eq!(places, expected, "{settings:?}");
        });
    }
}

#[test]
fn a_turned_stick_shows_at_once_in_the_self_test_and_holds_in_2048() {
    in_self_test("2048", |bench| {
        change(bench, "SWAP X Y");
        change(bench, "INVERT Y");
        bench.hold("left").unwrap();
        expect_soon(bench, "KEY DOWN");
        bench.release("left").unwrap();
        restart_holding(bench, "pause");
        bench.tap("continue down");
        assert_eq!(bench.cells()[3], "2048");
    });
}

#[test]
fn rotation_turns_the_whole_picture_over() {
    booted("mines", seeded(1), |bench| {
        let mut turned = bench.screen().unwrap().picture;
        turned.pixels.reverse();
        enter(bench);
        change(bench, "ROTATE OFF");
        bench.expect("ROTATE ON");
        restart(bench);
        assert!(bench.screen().unwrap().picture == turned);
    });
}

#[test]
fn slow_spi_draws_the_same_picture_at_1_mhz() {
    booted("mines", seeded(1), |bench| {
        let picture = bench.screen();
        assert_eq!(bench.spi_kilohertz(), Some(8000));
        enter(bench);
        change(bench, "SLOW SPI OFF");
        assert_eq!(bench.spi_kilohertz(), Some(1000));
        restart(bench);
        assert_eq!(bench.spi_kilohertz(), Some(1000));
        assert!(bench.screen() == picture);
    });
}

fn contrast_and_bias(bench: &Bench) -> [u8; 2] {
    bench.screen().unwrap().contrast_and_bias.unwrap()
}

#[test]
fn contrast_and_bias_act_at_once_and_are_kept() {
    for console in with_panel(Panel::Nokia) {
        in_self_test(console, |bench| {
            assert_eq!(contrast_and_bias(bench), [56, 4]);
            change(bench, "CONTRAST 56");
            bench.tap("up up down");
            bench.expect("CONTRAST 60");
            change(bench, "BIAS 4");
            bench.tap("down down");
            bench.expect("BIAS 3");
            assert_eq!(contrast_and_bias(bench), [60, 3]);
            restart(bench);
            assert_eq!(contrast_and_bias(bench), [60, 3]);
        });
    }
}

#[test]
fn one_button_sweeps_every_contrast_and_bias_on_an_unreadable_screen() {
    in_self_test("sudoku-nokia", |bench| {
        let [contrasts, biases] = [0, 1].map(|setting| {
            bench.tap("select");
            let mut seen = BTreeSet::new();
            while seen.insert(contrast_and_bias(bench)[setting]) {
                bench.tap("reset");
            }
            seen
        });
        assert!(
            contrasts.iter().copied().eq((30..=90).step_by(2)),
            "{contrasts:?}"
        );
        assert!(biases.into_iter().eq(0..8));
        assert_eq!(contrast_and_bias(bench), [56, 4]);
    });
}
