//! The checks of whole consoles: play tests, the soak, measurements and second opinions.
//!
//! They run on the native engine, and on the firmware in `target/firmware`.

pub mod agreement;
pub mod arduino_server;
pub mod benchmarks;
pub mod images;
pub mod manual;
pub mod players;
pub mod random;
pub mod record;
pub mod recorded;
pub mod routines;
pub mod screens;
pub mod soak;

use gridcade_circuit::{Bench, Console, Options};

/// A bench for each engine, the native one first.
pub fn benches(console: Console, options: Options) -> Vec<Bench> {
    vec![
        Bench::new(console, options.clone()),
        gridcade_bench_avr::bench(console, options, &firmware_file(console))
            .expect("the firmware loads"),
    ]
}

/// Where `cargo xtask firmware` puts a console's ELF file.
pub fn firmware_path(console: Console) -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    format!("{folder}/../../../target/firmware/{console:?}.elf")
}

/// The ELF file that `cargo xtask firmware` wrote for a console.
pub fn firmware_file(console: Console) -> Vec<u8> {
    let path = firmware_path(console);
    std::fs::read(&path)
        .unwrap_or_else(|error| panic!("{path}: {error}; run `cargo xtask firmware`"))
}

/// Runs `test` on a fresh bench for each engine. A fault from any part fails it.
pub fn on_both_engines(console: &str, options: Options, mut test: impl FnMut(&mut Bench)) {
    let console: Console = console.parse().expect("a console's name");
    for (mut bench, engine) in benches(console, options)
        .into_iter()
        .zip(["native", "simavr"])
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
