//! The steps that take long, in slices, so that Ctrl-C can end them.

use std::time::Duration;

use gridcade_circuit::{Bench, CYCLES_PER_MS};

use super::probes::refusal;
use crate::{failure::Failure, interrupt};

const SLICE_MS: u64 = 100;
/// Slices grow with the time that has passed, or a year of sleep would take millions.
const SLICE_SHARE: u64 = 1 << 14;

pub(super) fn wait(bench: &mut Bench, duration: Duration) -> Result<(), Failure> {
    let cycles = duration.as_nanos() * u128::from(CYCLES_PER_MS) / 1_000_000;
    let end = bench.cycles() + cycles as u64;
    loop {
        let slice = SLICE_MS.max(bench.time_ms() / SLICE_SHARE) * CYCLES_PER_MS;
        bench.wait_cycles(slice.min(end - bench.cycles()));
        if bench.cycles() == end {
            return Ok(());
        }
        interrupt::check()?;
    }
}

pub(super) fn press(bench: &mut Bench, name: &str, times: u32) -> Result<(), Failure> {
    (0..times)
        .try_for_each(|_| interrupt::check().and_then(|()| bench.press(name).map_err(refusal)))
}
