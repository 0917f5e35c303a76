//! Tests that play as a person does: through the stick, the display and the buzzer.
//!
//! Time on a bench passes only when a test says so, and a seed always deals the same game.

use dodger::Dodger;
use gridcade_kit::bench::{Bench, Console, Options};

fn switched_on(seed: u64) -> Bench {
    let options = Options {
        seed,
        ..Options::default()
    };
    let mut bench = Bench::new(Console::of::<Dodger>(), options);
    bench.wait(300);
    bench
}

/// The display's two rows. A part that was driven wrongly fails the test here.
fn rows(bench: &mut Bench) -> Vec<String> {
    assert!(bench.settle_within(100));
    assert_eq!(bench.take_faults(), [""; 0]);
    bench.read().text
}

/// The score and the best score.
fn scores(bench: &mut Bench) -> [u16; 2] {
    let rows = rows(bench);
    [0, 1].map(|y| rows[y][13..].parse().unwrap())
}

/// Changes lane whenever a rock is close ahead.
fn dodge_for(bench: &mut Bench, ms: u64) {
    let end = bench.time_ms() + ms;
    while bench.time_ms() < end {
        let rows = rows(bench);
        let lane = rows
            .iter()
            .position(|row| row.contains('>'))
            .expect("the ship is flying");
        if rows[lane][2..4].contains('#') && !rows[1 - lane][1..].starts_with('#') {
            bench.press(["down", "up"][lane]).unwrap();
        }
        bench.wait(10);
    }
}

#[test]
fn a_press_starts_the_game_with_a_tune() {
    let mut bench = switched_on(0);
    assert_eq!(rows(&mut bench), ["DODGER      |0", "PRESS STICK |0"]);
    bench.press("stick").unwrap();
    assert_eq!(rows(&mut bench), [" >          |0", "            |0"]);
    bench.wait(1000);
    assert_eq!(bench.show().tones.len(), 6);
}

#[test]
fn the_ship_goes_where_the_stick_points() {
    let mut bench = switched_on(0);
    for control in ["stick", "down", "right", "right", "left"] {
        bench.press(control).unwrap();
    }
    assert_eq!(rows(&mut bench)[1].find('>'), Some(2));
}

#[test]
fn there_is_always_a_way_through_even_at_full_speed() {
    for seed in 0..5 {
        let mut bench = switched_on(seed);
        bench.press("stick").unwrap();
        dodge_for(&mut bench, 150_000);
        assert!(scores(&mut bench)[0] > 180);
    }
}

#[test]
fn the_best_score_outlasts_a_power_cut_and_a_worse_game() {
    let mut bench = switched_on(0);
    bench.press("stick").unwrap();
    dodge_for(&mut bench, 30_000);
    bench.wait(30_000);
    let [score, best] = scores(&mut bench);
    assert!(bench.read().contains("NEW BEST") && score == best && best > 0);

    bench.power_cycle();
    bench.wait(300);
    bench.press("stick").unwrap();
    bench.wait(30_000);
    assert!(bench.read().contains("GAME OVER"));
    assert_eq!(scores(&mut bench)[1], best);
}

#[test]
fn the_self_test_names_the_control_that_is_held() {
    let mut bench = switched_on(0);
    bench.hold("stick").unwrap();
    bench.power_cycle();
    bench.wait(300);
    bench.release("stick").unwrap();
    bench.hold("up").unwrap();
    bench.wait(300);
    assert_eq!(rows(&mut bench), ["TEST KEY UP", "STICK:SET"]);
}
