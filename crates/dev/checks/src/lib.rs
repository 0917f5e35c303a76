//! The checks of whole consoles: play tests, the soak, measurements and second opinions.
//!
//! They run on the native engine, and on the firmware in `target/firmware`.

pub mod agreement;
pub mod arduino_server;
pub mod benchmarks;
pub mod images;
pub mod manual;
pub mod oracles;
pub mod players;
pub mod random;
pub mod record;
pub mod recorded;
pub mod routines;
#[expect(missing_docs, reason = "it is a program for the chip")]
#[path = "../../../../firmware/examples/probe/rover.rs"]
pub mod rover;
pub mod screens;
pub mod sketches;
pub mod soak;

use std::{collections::HashMap, sync::LazyLock};

use gridcade_avr::Emulator;
use gridcade_circuit::{Bench, Console, Emulated, Options};
use gridcade_formats::firmware::{self, Firmware};

/// A bench for each engine, the native one first.
pub fn benches(console: Console, options: Options) -> Vec<Bench> {
    vec![
        Bench::new(console, options.clone()),
        Bench::with_firmware(console, options, firmware(console)),
    ]
}

/// Where `cargo xtask firmware` puts a console's ELF file.
pub fn firmware_path(console: Console) -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    format!("{folder}/../../../target/firmware/{console:?}.elf")
}

/// The program in that file. All are read once, so that a build in the middle of a long run does not change them.
pub fn firmware(console: Console) -> &'static Firmware {
    static ALL: LazyLock<HashMap<&str, Firmware>> = LazyLock::new(|| {
        let read = |console: Console| {
            let path = firmware_path(console);
            let file = std::fs::read(&path)
                .unwrap_or_else(|error| panic!("{path}: {error}; run `cargo xtask firmware`"));
            (
                console.name,
                firmware::decode(&file).expect("the firmware loads"),
            )
        };
        Console::all().into_iter().map(read).collect()
    });
    &ALL[console.name]
}

/// The chip of a bench that runs firmware.
pub fn emulator(bench: &mut Bench) -> Option<&mut Emulator> {
    Some(&mut bench.engine::<Emulated>()?.emulator)
}

/// Runs `test` on a fresh bench for each engine. A fault from any part fails it.
pub fn on_both_engines(console: &str, options: Options, mut test: impl FnMut(&mut Bench)) {
    let console: Console = console.parse().expect("a console's name");
    for (mut bench, engine) in benches(console, options)
        .into_iter()
        .zip(["native", "emulated"])
    {
        println!("{console:?} on the {engine} engine");
        test(&mut bench);
        assert!(
            !bench.has_faulted(),
            "a part objected: {:?}",
            bench.take_faults()
        );
    }
}
