//! `wokwi.toml`, which names a project's firmware.

use serde::Deserialize;

use crate::{PlacedError, limits::PROJECT_FILE, place::read_text};

/// What to say of a file that it names, and that is missing.
pub const NOT_BUILT: &str =
    "wokwi.toml names this file, but it is not there; build the sketch first";

/// A project's firmware. Paths start from the project's folder.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Project {
    /// The HEX or ELF file.
    pub firmware: String,
    /// The same program with its symbols.
    pub elf: Option<String>,
}

#[derive(Deserialize)]
struct File {
    wokwi: Project,
}

/// Reads a `wokwi.toml`.
pub fn decode(bytes: &[u8]) -> Result<Project, PlacedError> {
    let text = read_text(bytes, PROJECT_FILE)?;
    let File { wokwi } = toml::from_str(&text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        PlacedError::after(before.unwrap_or_default(), error.message())
    })?;
    if wokwi.firmware.trim().is_empty() {
        return Err(PlacedError::new(
            "`firmware` is empty; name the HEX or ELF file",
        ));
    }
    // A project that was made on Windows is often tested on Linux.
    let portable = |path: String| path.replace('\\', "/");
    Ok(Project {
        firmware: portable(wokwi.firmware),
        elf: wokwi.elf.filter(|elf| !elf.trim().is_empty()).map(portable),
    })
}
