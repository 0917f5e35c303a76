//! The argument of `wait`. `fundu` works in whole numbers, so `1.1s` is exactly 1100 ms.

use std::{sync::LazyLock, time::Duration};

use fundu::{CustomDurationParser, CustomTimeUnit, TimeUnit};

use super::ScriptError;
use crate::{limits::WAIT_DAYS, text::quote};

/// A lone `m` is left out: it could be meant as `ms` or as `min`.
static PARSER: LazyLock<CustomDurationParser> = LazyLock::new(|| {
    let unit = CustomTimeUnit::with_default;
    let units = [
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

/// Milliseconds, from lower-case text such as `250ms` or `1.5 s`.
pub(crate) fn parse(text: &str) -> Result<u64, ScriptError> {
    let has_unit = text.ends_with(char::is_alphabetic);
    let parsed = PARSER.parse(text).ok().filter(|_| has_unit);
    let fault = match parsed.and_then(|duration| Duration::try_from(duration).ok()) {
        None => "is not a number and a unit (ms, s, min, h or d), as in \"wait 1.5s\"".into(),
        Some(duration) if duration > Duration::from_hours(24 * WAIT_DAYS) => {
            format!("is longer than the limit of {WAIT_DAYS} days for one wait")
        }
        Some(duration) if !duration.subsec_nanos().is_multiple_of(1_000_000) => {
            "is not a whole number of milliseconds".into()
        }
        Some(duration) => return Ok(duration.as_millis() as u64),
    };
    Err(ScriptError(format!("{} {fault}", quote(text))))
}
