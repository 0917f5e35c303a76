//! How fast Arduino sketches that never sleep run: on the bench, in avr8js and in simavr.

use anyhow::Result;
use gridcade_circuit::{Bench, Options};

use super::host::cost_of;
use crate::{
    benchmarks::{rig, table},
    oracles::{Oracle, replay::Replay},
    sketches,
};

const SIMULATED_MS: u64 = 10_000;
/// The three take turns, and the median of each counts.
const ROUNDS: usize = 5;

/// Each sketch, its work, and how many times as fast as avr8js the bench aims to be.
const SKETCHES: [(&str, &str, Option<f64>); 5] = [
    ("arithmetic", "sorting, a sieve and floats", Some(12.0)),
    ("blink", "blinking, printing and `delay(500)`", Some(12.0)),
    ("toggle", "toggling an LED flat out", None),
    ("spi", "8 MHz SPI flat out", None),
    ("wire", "400 kHz I2C flat out", None),
];

/// The table.
pub fn compare() -> Result<String> {
    let mut rows = Vec::new();
    for (name, work, target) in SKETCHES {
        let firmware = sketches::build(name)?;
        let replay = Replay::record(sketches::board(), &firmware, |bench| {
            bench.wait(SIMULATED_MS)
        });
        // No slave is on simavr's bus, and it takes 100 µs over any SPI byte, so there it would do other work.
        let has_simavr = !["spi", "wire"].contains(&name);
        let mut costs = [const { Vec::new() }; 3];
        for _ in 0..ROUNDS {
            let mut bench = Bench::with_firmware(sketches::board(), Options::default(), &firmware);
            costs[0].push(cost_of(|| {
                bench.wait(SIMULATED_MS);
                rig::check(&mut bench)
            })?);
            costs[1].push(replay.milliseconds_in(Oracle::Avr8js)?);
            costs[2].extend(
                has_simavr
                    .then(|| replay.milliseconds_in(Oracle::Simavr))
                    .transpose()?,
            );
        }
        let speeds = costs.map(|mut costs| {
            costs.sort_by(f64::total_cmp);
            costs.get(ROUNDS / 2).map(|cost| SIMULATED_MS as f64 / cost)
        });
        let ratio = speeds[0].zip(speeds[1]).map(|(ours, theirs)| ours / theirs);
        let mut row = vec![work.to_owned()];
        row.extend(
            speeds
                .into_iter()
                .chain([ratio, target])
                .map(|figure| figure.map_or(String::new(), |it| format!("{it:.1}"))),
        );
        if ratio < target {
            row[4] += " MISSED";
        }
        rows.push(row);
    }
    Ok(table::lay_out(
        &[
            "Sketch",
            "Gridcade",
            "avr8js",
            "simavr",
            "Times avr8js",
            "Target",
        ],
        &rows,
    ))
}
