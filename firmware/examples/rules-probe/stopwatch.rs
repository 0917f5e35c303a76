//! Marks the work to be timed in three spare registers, which the benchmark watches.

use avr_device::atmega328p::Peripherals;

/// A kind of work. `crates/dev/checks/src/benchmarks/measure/rules.rs` has the same numbers.
#[derive(Clone, Copy)]
pub enum Lap {
    Untimed = 0,
    Slice = 1,
    Hint = 2,
    Move = 3,
    Resume = 4,
    Waiting = 5,
}

#[inline(always)]
pub fn time<T>(lap: Lap, work: impl FnOnce() -> T) -> T {
    start(lap);
    let result = work();
    start(Lap::Untimed);
    result
}

/// The count tells two laps of one kind apart.
#[inline(never)]
fn start(lap: Lap) {
    // SAFETY: nothing else uses these registers, and they take any value.
    unsafe {
        let cpu = Peripherals::steal().CPU;
        cpu.gpior0().write(|w| w.bits(lap as u8));
        cpu.gpior1().modify(|r, w| w.bits(r.bits().wrapping_add(1)));
    }
}

/// Leaves a result for the benchmark to read.
#[inline(never)]
pub fn show(byte: u8) {
    // SAFETY: nothing else uses this register, and it takes any value.
    unsafe { Peripherals::steal().CPU.gpior2().write(|w| w.bits(byte)) };
}
