//! What the tasks need, and how to tell that it is there.

use std::{env, fmt, path::Path, process::Command};

use super::rust;
use crate::shell;

const DEBIAN_BOOTLOADERS: &str = "/usr/share/arduino/hardware/arduino/avr/bootloaders";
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
    /// The C compilers and libraries that simavr is built with.
    Simavr,
    /// The uploader.
    Avrdude,
    /// The Uno's bootloader.
    Optiboot,
    /// The Arduino core, which the tests' sketches are built against.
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

impl Need {
    /// Everything that `cargo xtask test` needs.
    pub const ALL: &[Self] = &[
        Self::AvrGcc,
        Self::RustSources,
        Self::Linters,
        Self::Simavr,
        Self::Avrdude,
        Self::Optiboot,
        Self::ArduinoCore,
        Self::Sigrok,
        Self::AvrGdb,
        Self::Solo,
        Self::Qqwing,
        Self::Ngspice,
        Self::Chromium,
        Self::Firefox,
        Self::Node,
    ];

    pub(super) fn is_met(self) -> bool {
        let has = |program: &str| shell::find(program).is_some();
        let exists = |path: &str| Path::new(path).exists();
        let is_set = |variable: &str| env::var_os(variable).is_some();
        match self {
            Self::AvrGcc => has_avr_libc(),
            Self::RustSources => rust::has_sources(),
            Self::Linters => rust::has_linters(),
            Self::Simavr => ["make", "c++"].into_iter().all(has) && has_simavr_libraries(),
            Self::Avrdude => has("avrdude"),
            Self::Optiboot => is_set("ARDUINO_BOOTLOADERS") || exists(DEBIAN_BOOTLOADERS),
            Self::ArduinoCore => crate::sketch::core_folder().join("cores").exists(),
            Self::Sigrok => has("sigrok-cli"),
            Self::AvrGdb => has("avr-gdb"),
            Self::Solo => has("sgt-solo") || exists("/usr/games/sgt-solo"),
            Self::Qqwing => has("qqwing"),
            Self::Ngspice => has("ngspice"),
            Self::Chromium => {
                let names = ["chromium", "chromium-browser", "google-chrome"];
                names.into_iter().any(has) || exists(MAC_CHROME)
            }
            Self::Firefox => has("firefox-esr") || has("firefox") || exists(MAC_FIREFOX),
            Self::Node => has("node") && has("npm"),
        }
    }
}

impl fmt::Display for Need {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::AvrGcc => "the AVR linker",
            Self::RustSources => "rust-src",
            Self::Linters => "clippy and rustfmt",
            Self::Simavr => "simavr's build tools",
            Self::Avrdude => "avrdude",
            Self::Optiboot => "Optiboot",
            Self::ArduinoCore => "the Arduino AVR core",
            Self::Sigrok => "sigrok-cli",
            Self::AvrGdb => "avr-gdb",
            Self::Solo => "sgt-solo",
            Self::Qqwing => "qqwing",
            Self::Ngspice => "ngspice",
            Self::Chromium => "Chromium",
            Self::Firefox => "Firefox",
            Self::Node => "Node.js and npm",
        })
    }
}

/// The linker answers with a full path only for a file that it has.
fn has_avr_libc() -> bool {
    let question = ["-mmcu=atmega328p", "-print-file-name=libc.a"];
    shell::output(Command::new("avr-gcc").args(question))
        .is_ok_and(|path| Path::new(&path).is_absolute())
}

fn has_simavr_libraries() -> bool {
    let question = ["--exists", "libelf", "libzstd", "zlib"];
    shell::output(Command::new("pkg-config").args(question)).is_ok() && has_libclang()
}

/// Looks where bindgen does. Apple's developer tools always include it.
fn has_libclang() -> bool {
    let entries = |folder: &Path| folder.read_dir().into_iter().flatten().flatten();
    let holds_it = |folder: &Path| {
        entries(folder).any(|entry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            name.starts_with("libclang.so") || name.starts_with("libclang-1")
        })
    };
    let system = ["/usr/lib", "/usr/lib64", "/usr/local/lib"].map(Path::new);
    let mut versioned = entries(system[0]).map(|entry| entry.path().join("lib"));
    !cfg!(target_os = "linux")
        || env::var_os("LIBCLANG_PATH").is_some()
        || system.into_iter().any(holds_it)
        || versioned.any(|folder| holds_it(&folder))
}
