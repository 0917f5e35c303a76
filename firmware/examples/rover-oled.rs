//! The action game of the play tests, on one of its displays.

#![no_std]
#![no_main]

#[expect(dead_code, reason = "it has a board for each display")]
#[path = "probe/rover.rs"]
mod rover;

gridcade_firmware::run!(gridcade_runtime::Shell<rover::OnOled>);
