//! How fast an Arduino sketch that never sleeps runs on a board file.

use std::path::Path;

use anyhow::Result;
use gridcade_circuit::{Bench, Board, Options};
use gridcade_formats::firmware;
use gridcade_toolchain::{
    setup::{self, Need},
    shell,
    sketch::Core,
};

use super::{Finding, host::cost_of};
use crate::benchmarks::{
    rig,
    rows::{Figure, Row, Unit},
};

const SIMULATED_MS: u64 = 10_000;
const TARGET: f64 = 5.0;
/// The letter that sets the sketch to each kind of work.
const WORK: [(u8, &str); 4] = [
    (b'b', "blinking and printing"),
    (b'p', "toggling an LED flat out"),
    (b's', "8 MHz SPI flat out"),
    (b'i', "400 kHz I2C flat out"),
];

pub fn speeds() -> Result<Finding> {
    setup::require(&[Need::AvrGcc, Need::ArduinoCore])?;
    let (source, built) = (
        Path::new("crates/dev/checks/sketch"),
        Path::new("target/sketch"),
    );
    Core::build(built)?.build_sketch(&source.join("busy.ino"), &built.join("busy.elf"))?;
    let firmware = firmware::decode(&shell::read(&built.join("busy.elf"))?)?;
    let diagram = shell::read(&source.join("diagram.json"))?;
    let measure = |(letter, work): (u8, &str)| {
        let mut bench = Bench::with_firmware(
            Board::of_diagram("a sketch", &diagram)?,
            Options::default(),
            &firmware,
        );
        bench.send(&[letter])?;
        let cost = cost_of(|| {
            bench.wait(SIMULATED_MS);
            rig::check(&mut bench)
        })?;
        let row = Row {
            name: format!("a sketch, {work}"),
            unit: Unit::TimesRealTime,
            budget: Some(TARGET),
            peer: None,
            limit: None,
        };
        Ok(Figure {
            row,
            value: SIMULATED_MS as f64 / cost,
        })
    };
    Ok(Finding::plain(
        WORK.into_iter().map(measure).collect::<Result<Vec<_>>>()?,
    ))
}
