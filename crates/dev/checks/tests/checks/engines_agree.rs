//! The same seeded random script on both engines. This is what catches a miscompiled firmware.

use gridcade_checks::{agreement::assert_agree, benches, random};
use gridcade_circuit::{Bench, Console, Options};

const SEEDS: u64 = 3;
const ROUNDS: usize = 40;
const STEPS_A_ROUND: usize = 6;

fn engines_agree_on(console: Console) {
    for seed in 0..SEEDS {
        let mut benches = benches(
            console,
            Options {
                seed,
                bounce: seed % 2 == 1,
                eeprom: None,
            },
        );
        let mut rng = random::seeded(seed);
        for round in 0..ROUNDS {
            for _ in 0..STEPS_A_ROUND {
                for command in random::step(benches[0].controls(), &mut rng) {
                    benches
                        .iter_mut()
                        .for_each(|bench| bench.run(&command).unwrap());
                }
            }
            assert_agree(
                &mut benches,
                &format!("{console:?}, seed {seed}, round {round}"),
            );
            if round == ROUNDS / 2 {
                benches.iter_mut().for_each(Bench::power_cycle);
            }
        }
    }
}

#[test]
fn every_console_plays_the_same_on_both_engines() {
    Console::all().into_iter().for_each(engines_agree_on);
}
