//! The arguments of `wait` and `delay`. `fundu` works in whole numbers, so `1.1s` is exactly 1100 ms.

use std::{sync::LazyLock, time::Duration};

use fundu::{CustomDurationParser, CustomTimeUnit, TimeUnit};

use super::ScriptError;
use crate::{limits::WAIT_DAYS, text::quote};

/// A lone `m` is left out: it could be meant as `ms` or as `min`.
static PARSER: LazyLock<CustomDurationParser> = LazyLock::new(|| {
    let unit = CustomTimeUnit::with_default;
    let units = [
        unit(TimeUnit::NanoSecond, &["ns"]),
        unit(TimeUnit::MicroSecond, &["us", "\u{B5}s", "\u{3BC}s"]),
        unit(
            TimeUnit::MilliSecond,
            &["ms", "msec", "millisecond", "milliseconds"],
        ),
        unit(TimeUnit::Second, &["s", "sec", "secs", "second", "seconds"]),
        unit(TimeUnit::Minute, &["min", "mins", "minute", "minutes"]),
        unit(TimeUnit::Hour, &["h", "hour", "hours"]),
        unit(TimeUnit::Day, &["d", "day", "days"]),
    ];
    let parser = CustomDurationParser::builder().time_units(&units);
    parser
        .allow_time_unit_delimiter()
        .disable_exponent()
        .disable_infinity()
        .build()
});

/// From lower-case text such as `250ms` or `1.5 s`. Only zero needs no unit.
pub(crate) fn parse(text: &str) -> Result<Duration, ScriptError> {
    let has_unit = text.ends_with(char::is_alphabetic);
    let parsed = PARSER.parse(text).ok();
    let parsed = parsed.and_then(|duration| Duration::try_from(duration).ok());
    let fault = match parsed.filter(|duration| has_unit || duration.is_zero()) {
        None => "is not a number and a unit (ms, s, min, h or d), as in 1.5s".into(),
        Some(duration) if duration > Duration::from_hours(24 * WAIT_DAYS) => {
            format!("is longer than the limit of {WAIT_DAYS} days for one wait")
        }
        Some(duration) => return Ok(duration),
    };
    Err(ScriptError(format!("{} {fault}", quote(text))))
}

/// The same, in the whole milliseconds that a script counts in.
pub(crate) fn parse_ms(text: &str) -> Result<u64, ScriptError> {
    let duration = parse(text)?;
    if duration.subsec_nanos().is_multiple_of(1_000_000) {
        return Ok(duration.as_millis() as u64);
    }
    let fault = "is not a whole number of milliseconds";
    Err(ScriptError(format!("{} {fault}", quote(text))))
}
