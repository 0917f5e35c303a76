//! Writing down a game as a script.

use std::fmt::{Display, Write};

use gridcade_formats::script::{Command, Header};

pub(crate) struct Recording {
    lines: String,
    /// Waits are merged until something else happens.
    waited_ms: u64,
}

impl Recording {
    pub(crate) fn new(version: u32, console: &str, seed: u64, bounce: bool, eeprom: &[u8]) -> Self {
        let mut recording = Self {
            lines: String::new(),
            waited_ms: 0,
        };
        recording.write(Header::Version(version));
        recording.write(Header::Seed(seed));
        if eeprom.iter().any(|&byte| byte != 0xFF) {
            recording.write(Header::Eeprom(eeprom.to_vec()));
        }
        if bounce {
            recording.write(Header::Bounce);
        }
        recording.write(format_args!(
            "# Replay with: gridcade run {} THIS-FILE",
            console
        ));
        recording
    }

    pub(crate) fn wait(&mut self, ms: u64) {
        self.waited_ms += ms;
    }

    pub(crate) fn add(&mut self, command: impl Display) {
        self.write_wait();
        self.write(command);
    }

    pub(crate) fn take(&mut self) -> String {
        self.write_wait();
        std::mem::take(&mut self.lines)
    }

    fn write_wait(&mut self) {
        if let ms @ 1.. = std::mem::take(&mut self.waited_ms) {
            self.write(Command::Wait { ms });
        }
    }

    fn write(&mut self, line: impl Display) {
        writeln!(self.lines, "{line}").expect("a string takes any text");
    }
}
