//! The steps that look inside, and fail with what they saw.

use gridcade_circuit::Bench;
use gridcade_formats::text::{escape, quote};

use crate::{failure::Failure, interrupt};

const SERIAL_WAIT_S: u64 = 30;

pub(super) fn refusal(cause: impl ToString) -> Failure {
    Failure::Input(cause.to_string())
}

pub(super) fn expect_text(bench: &Bench, text: &str) -> Result<(), Failure> {
    let (display, quoted) = (bench.read(), quote(text));
    match display.contains(text) {
        true => Ok(()),
        false => Err(Failure::Check(format!(
            "expected {quoted}, but the display shows\n{display}"
        ))),
    }
}

pub(super) fn expect_serial(bench: &mut Bench, text: &str) -> Result<(), Failure> {
    const SHOWN_CHARACTERS: usize = 200;
    let is_interrupted = || interrupt::check().is_err();
    let Err(came) = bench.wait_for_serial(text, 1000 * SERIAL_WAIT_S, is_interrupted) else {
        return Ok(());
    };
    interrupt::check()?;
    let came = match came.char_indices().nth_back(SHOWN_CHARACTERS) {
        _ if came.is_empty() => "nothing".into(),
        Some((start, _)) => format!("\"...{}\"", escape(&came[start..])),
        None => format!("\"{}\"", escape(&came)),
    };
    let text = quote(text);
    Err(Failure::Check(format!(
        "expected {text} on the serial line within {SERIAL_WAIT_S} s, but {came} came"
    )))
}

pub(super) fn expect_pin(
    bench: &Bench,
    part: Option<&str>,
    pin: &str,
    is_high: bool,
) -> Result<(), Failure> {
    let word = |is_high| if is_high { "high" } else { "low" };
    match bench.pin_level(part, pin).map_err(refusal)? {
        Some(level) if level == is_high => Ok(()),
        level => Err(Failure::Check(format!(
            "expected pin {} to be {}, but it is {}",
            quote(pin),
            word(is_high),
            level.map_or("floating", word)
        ))),
    }
}
