//! Any bytes, read as a board file, a `wokwi.toml` and a scenario.

#![no_main]

use gridcade_circuit::Board;
use gridcade_formats::{project, scenario};
use gridcade_fuzz::check_error;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Board::of_diagram("board", bytes) {
        Ok(board) => board
            .controls()
            .iter()
            .for_each(|control| check_error(control.name)),
        Err(error) => check_error(error),
    }
    project::decode(bytes)
        .err()
        .into_iter()
        .for_each(check_error);
    scenario::decode(bytes)
        .err()
        .into_iter()
        .for_each(check_error);
});
