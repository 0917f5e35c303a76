//! The steps that look inside, and fail with what they saw.

use std::path::Path;

use gridcade_bench::{Bench, Photo};
use gridcade_formats::limits::FILE_BYTES;
use gridcade_formats::text::{escape, quote};

use crate::failure::{Failure, name_of};
use crate::files;

const SERIAL_WAIT_S: u64 = 30;

pub(super) fn refusal(cause: impl ToString) -> Failure {
    Failure::Input(cause.to_string())
}

pub(super) fn expect_serial(bench: &mut Bench, text: &str) -> Result<(), Failure> {
    const SHOWN_CHARACTERS: usize = 200;
    bench
        .wait_for_serial(text, 1000 * SERIAL_WAIT_S)
        .map_err(|came| {
            let came = match came.char_indices().nth_back(SHOWN_CHARACTERS) {
                _ if came.is_empty() => "nothing".into(),
                Some((start, _)) => format!("\"...{}\"", escape(&came[start..])),
                None => format!("\"{}\"", escape(&came)),
            };
            let text = quote(text);
            Failure::Check(format!(
                "expected {text} on the serial line within {SERIAL_WAIT_S} s, but {came} came"
            ))
        })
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

pub(super) fn write_picture(path: &Path, photo: &Photo, force: bool) -> Result<(), Failure> {
    if !force {
        files::check_replaceable(path, "a PNG picture", |old| old.starts_with(b"\x89PNG"))?;
    }
    files::write(path, &photo.to_png())
}

pub(super) fn expect_picture(path: &Path, photo: &Photo, force: bool) -> Result<(), Failure> {
    if !path.exists() {
        return Err(Failure::file(
            path,
            "there is no such picture; make it with `screenshot`",
        ));
    }
    let expected = Photo::from_png(&files::read(path, FILE_BYTES)?).map_err(|error| {
        Failure::file(
            path,
            format_args!("this PNG picture cannot be read: {error}"),
        )
    })?;
    let (count, difference) = photo.difference(&expected);
    if count == 0 {
        return Ok(());
    }
    let beside = path.with_extension("diff.png");
    write_picture(&beside, &difference, force)?;
    let [found, wanted] = [photo, &expected].map(|it| format!("{}x{}", it.width, it.height));
    let how = if found == wanted {
        format!("in {count} pixels")
    } else {
        format!("in size: {found}, not {wanted}")
    };
    Err(Failure::Check(format!(
        "the display differs from {} {how}; see {}",
        name_of(path),
        name_of(&beside)
    )))
}
