//! Where the stack may go, and what to say when it goes further.

use gridcade_devices::wiring::Mcu;
use gridcade_formats::firmware::Firmware;

use crate::{registers::Registers, simulator::Simulator};

/// Has the chip stop as soon as its stack reaches the variables or the heap.
pub(crate) fn guard(simulator: &mut Simulator, mcu: Mcu, firmware: &Firmware) {
    let used = firmware.ram_use();
    let variables_end = used.variables_end.unwrap_or(Registers::of(mcu).ram_start);
    let heap_end = used.heap_end_pointer;
    simulator.guard_stack(variables_end, heap_end);
}

/// The part and the objection, for a chip that has stopped.
pub(crate) fn why_it_stopped(simulator: &Simulator) -> (&'static str, String) {
    let Some(floor) = simulator.stack_overflow() else {
        let at = simulator.core.program_counter();
        return (
            "firmware",
            format!("it crashed or halted at address {at:#06X}"),
        );
    };
    let objection = format!(
        "stack overflow: it has grown into the data that ends at {floor:#06X}, so the run stops \
         here; look for endless recursion, large local arrays or a heap that only grows, and keep \
         constant text in flash"
    );
    ("stack", objection)
}
