//! One push of the stick is one move, on a chip and a stick that behave as real ones do.

use gridcade_checks::players::twenty48;
use gridcade_circuit::Bench;

use crate::support::*;

/// Puts the stick at each place for that many milliseconds, lets go, and waits.
fn swing(bench: &mut Bench, path: &[([u16; 2], u64)]) {
    for &([x, y], ms) in path.iter().chain(&[([512, 512], 200)]) {
        bench.set("x", x).unwrap();
        bench.set("y", y).unwrap();
        bench.wait(ms);
    }
}

#[test]
fn a_push_in_2048_adds_one_tile() {
    booted("2048", seeded(1), |bench| {
        let sum = |bench: &Bench| twenty48::tiles(bench).concat().iter().sum::<u32>();
        bench.tap("continue");
        for push in ["left", "down", "right", "up"].repeat(12) {
            let before = sum(bench);
            bench.tones();
            hold_for(bench, push, 250);
            let moves = bench.tones().len();
            assert!(moves <= 1 && sum(bench) <= before + 4, "{moves} moves");
        }
    });
}

#[test]
fn a_held_push_moves_the_cursor_one_cell_while_the_clock_is_redrawn() {
    booted("mines", seeded(1), |bench| {
        bench.tap("blue");
        for push in 1..=200 {
            hold_for(bench, "right", 200 + push as u64 % 7);
            assert_eq!(bench.cursor(), [0, push % 16]);
        }
    });
}

#[test]
fn a_released_stick_that_swings_past_the_centre_makes_no_second_move() {
    booted("mines", seeded(1), |bench| {
        // How far and how long it swings over, and then how long it swings back.
        let swings = [(800, 5, 0), (1023, 4, 0), (1023, 18, 0), (600, 9, 6)];
        for (pushes, (overshoot, ms, back_ms)) in (1..).zip(swings) {
            swing(
                bench,
                &[
                    ([0, 512], 100),
                    ([overshoot, 512], ms),
                    ([200, 512], back_ms),
                ],
            );
            assert_eq!(bench.cursor(), [0, 16 - pushes]);
        }
    });
}

#[test]
fn a_slanted_push_is_one_move_whichever_axis_comes_home_first() {
    booted("mines", seeded(1), |bench| {
        let lags = [1, 2, 3, 8, 20].into_iter();
        let ways = lags.flat_map(|ms| [([512, 900], ms), ([1023, 512], ms)]);
        for (pushes, lagging) in (1..).zip(ways) {
            swing(bench, &[([1023, 900], 100), lagging]);
            assert_eq!(bench.cursor(), [0, pushes]);
        }
    });
}

#[test]
fn a_stick_thrown_straight_to_another_side_moves_twice_and_repeats_on_time() {
    booted("mines", seeded(1), |bench| {
        swing(bench, &[([1023, 512], 60), ([512, 1023], 60)]);
        assert_eq!(bench.cursor(), [1, 1]);
        swing(bench, &[([0, 512], 60), ([1023, 512], 345)]);
        assert_eq!(bench.cursor(), [1, 1]);
        swing(bench, &[([0, 512], 60), ([1023, 512], 358)]);
        assert_eq!(bench.cursor(), [1, 2]);
    });
}
