//! Any bytes, read as a firmware file and as machine code: what is accepted fits its chip.

#![no_main]

use gridcade_formats::firmware::decode;
use gridcade_fuzz::{as_hex, check_error};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    const START_UP_BYTES: usize = 256;
    check(bytes);
    check(&as_hex(0, &bytes[..bytes.len().min(START_UP_BYTES)]));
});

fn check(file: &[u8]) {
    match decode(file) {
        Ok(firmware) => {
            assert!((1..=firmware.chip.flash_bytes).contains(&firmware.flash.len()));
            std::hint::black_box(firmware.symbol("main"));
        }
        Err(error) => check_error(error),
    }
}
