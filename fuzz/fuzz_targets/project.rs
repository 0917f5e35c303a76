//! Any bytes, read as a board file, a `wokwi.toml` and a scenario.

#![no_main]

use gridcade_formats::{board, project, scenario};
use gridcade_fuzz::check_error;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match board::decode(bytes) {
        Ok(board) => {
            for part in &board.parts {
                check_error(&part.id);
                let has_net = |pin| part.net(pin).is_some_and(|net| net < board.nets);
                assert!(part.kind.pins().all(has_net));
            }
        }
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
