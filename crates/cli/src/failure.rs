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
}

impl Failure {
    /// Something is wrong with the file at `path`.
    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", name_of(path)))
    }

    /// The file at `path` could not be written.
    pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::file(path, format_args!("cannot be written: {cause}"))
    }

    /// What to tell the user.
    pub(crate) fn message(&self) -> &str {
        let (Self::Check(message) | Self::Input(message)) = self;
        message
    }

    /// Prints the message, and gives the exit status unless a signal is waiting to end the program.
    pub(crate) fn report(&self) -> ExitCode {
        let status = match self {
            Self::Check(_) => 1,
            Self::Input(_) => 2,
        };
        tell(self.message());
        crate::interrupt::pass_on();
        ExitCode::from(status)
    }
}

/// Prints on standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub(crate) fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "gridcade: {message}");
}

/// Prints the parts' warnings on standard error.
pub(crate) fn warn(warnings: &[String]) {
    for warning in warnings {
        tell(&format!("warning: {warning}"));
    }
}

/// A file argument, safe to print.
pub(crate) fn name_of(path: &Path) -> String {
    if crate::files::is_standard_stream(path) {
        return "standard input".to_owned();
    }
    escape(&path.to_string_lossy())
}
