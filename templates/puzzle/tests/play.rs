//! Tests that play as a person does: with the controls, seeing only the display.

use gridcade_kit::bench::{Bench, Console, Options};

/// Time passes only when a test says so, and a seed always deals the same game.
fn new_game(seed: u64) -> Bench {
    let options = Options {
        seed,
        ..Options::default()
    };
    let mut bench = Bench::new(Console::of::<game::MyHandheld>(), options);
    bench.boot();
    bench.tap("blue blue");
    bench
}

#[test]
fn a_press_in_a_corner_switches_three_lights() {
    let mut bench = new_game(0);
    let before = bench.cells();
    bench.go_to([4, 4]);
    bench.tap("blue");
    let after = bench.cells();
    let switched = (0..25).filter(|&cell| after[cell] != before[cell]);
    assert_eq!(Vec::from_iter(switched), [19, 23, 24]);
}

#[test]
fn three_hints_solve_an_easy_game() {
    for seed in 0..5 {
        let mut bench = new_game(seed);
        // After a hint, the pause menu opens on HINT.
        bench.tap("stick down blue blue");
        bench.tap(&"stick blue blue ".repeat(2));
        bench.expect("SOLVED");
    }
}
