//! Builds an Arduino sketch for an Uno, against the Arduino core and its `SPI` and `Wire`.

mod library;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::shell;
pub use library::Library;

const DEBIAN_CORE: &str = "/usr/share/arduino/hardware/arduino/avr";
const SOURCE_FOLDERS: [&str; 5] = [
    "cores/arduino",
    "variants/standard",
    "libraries/SPI/src",
    "libraries/Wire/src",
    "libraries/Wire/src/utility",
];
/// The IDE's, less those for optimising. Debian's `float.h` lacks `DECIMAL_DIG`.
const FLAGS: &str = "-mmcu=atmega328p -DF_CPU=16000000L -DARDUINO=10807 -DARDUINO_ARCH_AVR \
    -DDECIMAL_DIG=__DECIMAL_DIG__ -gdwarf-2 -ffunction-sections -fdata-sections";
const CPP_FLAGS: &str = "-std=gnu++11 -fno-exceptions -fno-threadsafe-statics";

/// Where the Arduino AVR core is.
pub(crate) fn core_folder() -> PathBuf {
    env::var_os("ARDUINO_CORE").map_or(DEBIAN_CORE.into(), PathBuf::from)
}

/// The core, compiled once for any number of sketches.
pub struct Core {
    library: PathBuf,
    optimisation: &'static [&'static str],
}

impl Core {
    /// Compiles it into `folder`, unless it is there already. It leaves out the IDE's link-time
    /// optimisation, which takes most of a build's time.
    pub fn build(folder: &Path) -> Result<Self> {
        Self::build_with(folder, &["-Os"])
    }

    /// The same with other flags for optimising, which its sketches get too.
    pub fn build_with(folder: &Path, optimisation: &'static [&'static str]) -> Result<Self> {
        let library = folder.join(format!("core{}.a", optimisation.concat()));
        let core = Self {
            library,
            optimisation,
        };
        if core.library.exists() {
            return Ok(core);
        }
        // Several tests may be at it at once.
        let own = folder.join(std::process::id().to_string());
        let sources = SOURCE_FOLDERS.map(|name| core_folder().join(name));
        let objects = core.compile(&sources, &own)?;
        let mut archive = Command::new("avr-gcc-ar");
        shell::output(archive.arg("rcs").arg(own.join("core.a")).args(objects))?;
        fs::rename(own.join("core.a"), &core.library)?;
        fs::remove_dir_all(own)?;
        Ok(core)
    }

    /// Builds `sketch` into `elf`, and into a HEX file beside that. A warning is an error, unless it
    /// may come from a library.
    pub fn build_sketch(&self, sketch: &Path, libraries: &[Library], elf: &Path) -> Result<()> {
        let sources = Vec::from_iter(libraries.iter().map(|library| library.sources.clone()));
        let objects = self.compile(&sources, &elf.with_extension("objects"))?;
        let mut gcc = self.compiler("avr-g++", &sources);
        gcc.args(CPP_FLAGS.split(' '))
            .args(["-Wall", "-Wextra", "-Wl,--gc-sections"])
            .args(libraries.is_empty().then_some("-Werror"));
        gcc.args(["-include", "Arduino.h", "-x", "c++"])
            .arg(sketch)
            .args(["-x", "none"]);
        shell::output(gcc.args(objects).arg(&self.library).arg("-o").arg(elf))?;
        let mut objcopy = Command::new("avr-objcopy");
        objcopy
            .args(["-O", "ihex", "-R", ".eeprom"])
            .arg(elf)
            .arg(elf.with_extension("hex"));
        shell::output(&mut objcopy).map(drop)
    }

    /// Compiles every source file in `folders`, and gives the objects.
    fn compile(&self, folders: &[PathBuf], into: &Path) -> Result<Vec<PathBuf>> {
        let mut objects = Vec::new();
        for folder in folders {
            fs::create_dir_all(into)?;
            for entry in (folder.read_dir()).with_context(|| folder.display().to_string())? {
                let (entry, mut gcc) = (entry?, self.compiler("avr-gcc", folders));
                let source = entry.path();
                match source.extension().and_then(|it| it.to_str()) {
                    Some("cpp") => gcc.args(CPP_FLAGS.split(' ')),
                    Some("c" | "S") => &mut gcc,
                    _ => continue,
                };
                let object = into.join(entry.file_name()).with_added_extension("o");
                shell::output(gcc.arg("-c").arg(source).arg("-o").arg(&object))?;
                objects.push(object);
            }
        }
        // The order of linking can move a cycle count.
        objects.sort();
        Ok(objects)
    }

    fn compiler(&self, program: &str, libraries: &[PathBuf]) -> Command {
        let mut command = Command::new(program);
        command.args(FLAGS.split_whitespace());
        command.args(self.optimisation);
        for folder in SOURCE_FOLDERS {
            command.arg("-I").arg(core_folder().join(folder));
        }
        for folder in libraries {
            command.arg("-I").arg(folder);
        }
        command
    }
}
