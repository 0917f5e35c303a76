//! Any firmware on a board file, where it need not keep a console's rules.

use anyhow::{Result, ensure};
use gridcade_bench_avr::WholeChip;
use gridcade_circuit::{Bench, Breadboard, Console, Options};
use gridcade_formats::{board, firmware::Firmware};

/// With a `console`, its game can be read off the display.
pub fn switch_on(diagram: &[u8], console: Option<Console>, firmware: &Firmware) -> Result<Bench> {
    let breadboard = Breadboard::new(Box::leak(Box::new(board::decode(diagram)?)));
    let profile = breadboard.profile("a board file", console.as_deref());
    let console = Console::standing_in(Box::leak(Box::new(profile)), None);
    let engine = Box::new(WholeChip::new(breadboard.mcu(), firmware));
    let options = Options::default();
    Ok(Bench::on_breadboard(console, options, engine, breadboard))
}

/// A figure counts only if no part objected.
pub fn check(bench: &mut Bench) -> Result<()> {
    let faults = bench.take_faults().join("; ");
    ensure!(!bench.has_faulted(), "a part objected: {faults}");
    Ok(())
}
