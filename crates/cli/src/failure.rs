//! Why a command ends early, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use gridcade_formats::text::escape;

/// The end of a command that did not run to completion.
#[derive(Debug)]
pub(crate) enum Failure {
    /// An `expect` failed, a part reported a fault, or a puzzle is beyond the rules.
    Check(String),
    /// An argument or a file is wrong, or a file could not be written.
    Input(String),
    /// Whoever read our output has seen enough, as `head` does. That is not an error.
    ClosedPipe,
}

impl Failure {
    /// Something is wrong with the file at `path`.
    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", name_of(path)))
    }

    /// Standard output could not be written.
    pub(crate) fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Input(format!("cannot write the output: {error}")),
        }
    }

    /// What to tell the user.
    pub(crate) fn message(&self) -> &str {
        match self {
            Self::Check(message) | Self::Input(message) => message,
            Self::ClosedPipe => "",
        }
    }

    /// Prints the message, and gives the exit status.
    pub(crate) fn report(&self) -> ExitCode {
        let status = match self {
            Self::ClosedPipe => return ExitCode::SUCCESS,
            Self::Check(_) => 1,
            Self::Input(_) => 2,
        };
        tell(self.message());
        ExitCode::from(status)
    }
}

/// Prints on standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub(crate) fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "gridcade: {message}");
}

/// A file argument, safe to print.
pub(crate) fn name_of(path: &Path) -> String {
    if crate::files::is_standard_input(path) {
        return "standard input".to_owned();
    }
    escape(&path.to_string_lossy())
}
