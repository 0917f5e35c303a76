//! Errors that say where in a file they are.

use std::{fmt::Display, io::Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{limits::Limit, text::escape};

/// What is wrong with a board file, a `wokwi.toml` or a scenario, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PlacedError(String);

impl PlacedError {
    /// A parser's message may quote any amount of the file.
    pub fn new(cause: impl Display) -> Self {
        const MOST_CHARACTERS: usize = 240;
        let cause = escape(&cause.to_string());
        Self(match cause.char_indices().nth(MOST_CHARACTERS) {
            Some((cut, _)) => format!("{}...", &cause[..cut]),
            None => cause,
        })
    }

    /// The mistake is there.
    pub fn at(line: impl Display, column: impl Display, cause: impl Display) -> Self {
        Self::new(format_args!("line {line}, column {column}: {cause}"))
    }

    /// The mistake is right after `before`, which is the file from its start.
    pub fn after(before: &str, cause: impl Display) -> Self {
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        Self::at(line, last_line.chars().count() + 1, cause)
    }
}

/// A whole file as text. Unlike a script, it may be all on one long line.
pub fn read_text(bytes: &[u8], limit: Limit) -> Result<String, PlacedError> {
    limit.check(bytes).map_err(PlacedError::new)?;
    let mut text = Vec::new();
    let mut reader = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    reader.read_to_end(&mut text).map_err(PlacedError::new)?;
    let text = String::from_utf8_lossy(&text);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
