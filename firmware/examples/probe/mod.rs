//! What the benchmark programs share: the shipped tick, and a wait for the next job.
//!
//! Each does one job for each press of any button and sleeps in between, so `cargo xtask bench`
//! times a job as it times a console's answer to a press.

use gridcade_devices::chip::Chip;
use gridcade_firmware::Avr;

use crate::Board;

gridcade_firmware::vectors!(Board);

/// Sleeps until a button is pressed.
pub fn wait_for_press(chip: Avr<Board>) {
    while chip.with_ticker(|ticker| ticker.oldest_event().is_none()) {
        avr_device::asm::sleep();
    }
    chip.with_ticker(|ticker| ticker.drop_oldest_event());
}
