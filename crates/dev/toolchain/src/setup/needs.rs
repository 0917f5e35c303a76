//! What the tasks need, and how to tell that it is there.

use std::{path::Path, process::Command};

use super::rust;
use crate::{bootloader, shell, sketch};

const MAC_CHROME: &str = "/Applications/Google Chrome.app";
const MAC_FIREFOX: &str = "/Applications/Firefox.app";

/// Something that a task cannot do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// The linker and start-up code for the chips.
    AvrGcc,
    /// The pinned compiler, with the sources of its standard library.
    RustSources,
    /// The pinned compiler's clippy and rustfmt.
    Linters,
    /// The linter of the one C program.
    Cppcheck,
    /// The library of one of the oracles.
    Simavr,
    /// The uploader.
    Avrdude,
    /// The Arduino core, which the tests' sketches are built against, and its bootloaders.
    ArduinoCore,
    /// A reader of VCD traces that is not ours.
    Sigrok,
    /// The debugger.
    AvrGdb,
    /// Simon Tatham's Solo, a source of puzzles that is not ours.
    Solo,
    /// A solver and grader of 9x9 Sudokus that is not ours.
    Qqwing,
    /// The circuit simulator that checks the resistors.
    Ngspice,
    /// A browser for the page's tests.
    Chromium,
    /// The other one.
    Firefox,
    /// Node.js and npm.
    Node,
}

use Need::*;

impl Need {
    /// Everything that `cargo xtask test` needs.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        AvrGcc, RustSources, Linters, Cppcheck, Simavr, Avrdude, ArduinoCore, Sigrok, AvrGdb, Solo,
        Qqwing, Ngspice, Chromium, Firefox, Node,
    ];

    /// Debian's names for it. Those that rustup installs have none.
    pub(super) fn packages(self) -> &'static str {
        match self {
            AvrGcc => "gcc-avr avr-libc",
            RustSources | Linters => "",
            Cppcheck => "cppcheck",
            Simavr => "libsimavr-dev",
            Avrdude => "avrdude",
            ArduinoCore => "arduino-core-avr",
            Sigrok => "sigrok-cli",
            AvrGdb => "gdb-avr",
            Solo => "sgt-puzzles",
            Qqwing => "qqwing",
            Ngspice => "ngspice",
            Chromium => "chromium",
            Firefox => "firefox-esr",
            Node => "nodejs npm",
        }
    }

    pub(super) fn is_met(self) -> bool {
        let has = |program: &str| shell::find(program).is_some();
        let exists = |path: &str| Path::new(path).exists();
        match self {
            AvrGcc => has_avr_libc(),
            RustSources => rust::has_sources(),
            Linters => rust::has_linters(),
            Simavr => {
                shell::output(Command::new("cc").args("-E -include simavr/sim_avr.h -".split(' ')))
                    .is_ok()
            }
            ArduinoCore => {
                sketch::core_folder().join("cores").exists() && bootloader::folder().exists()
            }
            AvrGdb => has("avr-gdb"),
            Solo => has("sgt-solo") || exists("/usr/games/sgt-solo"),
            Chromium => {
                ["chromium", "chromium-browser", "google-chrome"]
                    .into_iter()
                    .any(has)
                    || exists(MAC_CHROME)
            }
            Firefox => has("firefox-esr") || has("firefox") || exists(MAC_FIREFOX),
            Node => has("node") && has("npm"),
            Cppcheck | Avrdude | Sigrok | Qqwing | Ngspice => has(self.packages()),
        }
    }
}

/// The linker answers with a full path only for a file that it has.
fn has_avr_libc() -> bool {
    let question = ["-mmcu=atmega328p", "-print-file-name=libc.a"];
    shell::output(Command::new("avr-gcc").args(question))
        .is_ok_and(|path| Path::new(&path).is_absolute())
}
