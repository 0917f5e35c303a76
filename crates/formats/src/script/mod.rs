//! The script language: one command a line, after the optional headers of a recording.
//!
//! ```
//! use gridcade_formats::script::{Command, Line, parse_line};
//!
//! let line = parse_line("Wait 1.5 s  # for the tune")?;
//! assert_eq!(line, Some(Line::Command(Command::Wait { ms: 1500 })));
//! # Ok::<(), gridcade_formats::script::ScriptError>(())
//! ```

pub(crate) mod duration;
mod parse;
mod quoting;
mod step;

use std::fmt;

pub use parse::parse_line;
pub use step::{Statement, Step, parse_statement};

/// The version that new recordings state. It rises when a seed starts to deal different games.
pub const VERSION: u32 = 1;

/// Something that the player does, or asks of the board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Command {
    /// Press and release a control.
    Press {
        /// The control, in lower case.
        name: String,
        /// How often. It may be 0, which spares a program that writes scripts a special case.
        times: u32,
    },
    /// Push a control and keep it down.
    Hold(String),
    /// Let a control go.
    Release(String),
    /// Turn a potentiometer, or move one axis of the stick.
    Set {
        /// The control, in lower case.
        name: String,
        /// From 0 to 1023.
        value: u16,
    },
    /// Let time pass.
    Wait {
        /// How long, in milliseconds.
        ms: u64,
    },
    /// Cut the power and restore it.
    PowerCycle,
    /// Print what the player sees.
    Show,
    /// Fail unless this text is on the display.
    Expect(String),
    /// Write the display to this PNG file.
    Screenshot(String),
}

/// A line that says how a recording starts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Header {
    /// The [`VERSION`] that made the recording.
    Version(u32),
    /// The seed of the noise on the floating pin.
    Seed(u64),
    /// The contents of the EEPROM at power-on.
    Eeprom(Vec<u8>),
    /// The buttons chatter, as with `--bounce`.
    Bounce,
}

/// A line that is neither blank nor only a comment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Line {
    /// Belongs before the first command.
    Header(Header),
    /// Is carried out in its turn.
    Command(Command),
}

/// What is wrong with a line, and what would be right. The caller adds the line number.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ScriptError(String);

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Press { name, times: 1 } => write!(f, "press {name}"),
            Self::Press { name, times } => write!(f, "press {name} x{times}"),
            Self::Hold(name) => write!(f, "hold {name}"),
            Self::Release(name) => write!(f, "release {name}"),
            Self::Set { name, value } => write!(f, "set {name} {value}"),
            Self::Wait { ms } => write!(f, "wait {ms}ms"),
            Self::PowerCycle => f.write_str("power-cycle"),
            Self::Show => f.write_str("show"),
            Self::Expect(text) => write!(f, "expect {}", quoting::write(text)),
            Self::Screenshot(file) => write!(f, "screenshot {}", quoting::write(file)),
        }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(version) => write!(f, "version {version}"),
            Self::Seed(seed) => write!(f, "seed {seed}"),
            Self::Bounce => f.write_str("bounce"),
            Self::Eeprom(bytes) => {
                f.write_str("eeprom ")?;
                bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
            }
        }
    }
}
