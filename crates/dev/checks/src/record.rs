//! Prints a recording for `tests/samples/games`.
//!
//! Record a console anew only when what its player sees is meant to change.

use crate::{
    agreement,
    players::{self, Player},
    random, recorded,
    routines::action_buttons,
};
use gridcade_circuit::{Bench, Console, Options};

/// The chip has caught up with the native engine by then.
const CATCH_UP_MS: u64 = 1100;

fn checkpoint(bench: &mut Bench, witness: &mut recorded::Witness) {
    bench.settle();
    bench.wait(CATCH_UP_MS);
    agreement::settle(std::slice::from_mut(bench));
    print!("{}", bench.take_recording());
    println!("show");
    for line in witness.describe(bench) {
        println!("{}{line}", recorded::MARK);
    }
}

/// Plays it from a fixed seed, and prints the recording.
pub fn run(console: Console) {
    let options = Options {
        seed: 11,
        ..Options::default()
    };
    let mut bench = Bench::new(console, options);
    let (controls, mut rng) = (bench.controls().to_vec(), random::seeded(11));
    let mut witness = recorded::Witness::default();
    bench.start_recording();
    let held = action_buttons(bench.console()).into_iter().map(Some);
    // Some buttons start the self-test or a demo, and each round keeps the last one's saves.
    for held in [None].into_iter().chain(held) {
        if let Some(control) = held {
            bench.power_cycle();
            bench.hold(control).unwrap();
            bench.wait(600);
            bench.release(control).unwrap();
        }
        checkpoint(&mut bench, &mut witness);
        if Player::of(bench.console()).is_some_and(|player| player.shortcut == held) {
            players::win(&mut bench);
            checkpoint(&mut bench, &mut witness);
        }
        for _ in 0..24 {
            for command in (0..3).flat_map(|_| random::step(&controls, &mut rng)) {
                bench.run(&command).unwrap();
            }
            checkpoint(&mut bench, &mut witness);
        }
    }
}
