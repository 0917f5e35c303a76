//! Builds an Arduino sketch for an Uno, against the Arduino core and its `SPI` and `Wire`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use anyhow::{Context, Result, anyhow};

use crate::{
    setup::{self, Need},
    shell,
};

const DEBIAN_CORE: &str = "/usr/share/arduino/hardware/arduino/avr";
const SOURCE_FOLDERS: [&str; 5] = [
    "cores/arduino",
    "variants/standard",
    "libraries/SPI/src",
    "libraries/Wire/src",
    "libraries/Wire/src/utility",
];
/// The IDE's, less link-time optimisation, which takes most of a build's time.
/// Debian's `float.h` lacks `DECIMAL_DIG`.
const FLAGS: &str = "-Os -mmcu=atmega328p -DF_CPU=16000000L -DARDUINO=10807 -DARDUINO_ARCH_AVR \
    -DDECIMAL_DIG=__DECIMAL_DIG__ -gdwarf-2 -ffunction-sections -fdata-sections";
const CPP_FLAGS: &str = "-std=gnu++11 -fno-exceptions -fno-threadsafe-statics";

/// Where the Arduino AVR core is.
pub(crate) fn core_folder() -> PathBuf {
    env::var_os("ARDUINO_CORE").map_or(DEBIAN_CORE.into(), PathBuf::from)
}

/// The core, compiled into `target/arduino` unless it is there already.
fn core_library() -> Result<PathBuf> {
    setup::require(&[Need::AvrGcc, Need::ArduinoCore])?;
    let folder = shell::root().join("target/arduino");
    let library = folder.join("core.a");
    if library.exists() {
        return Ok(library);
    }
    // Several processes may be at it at once.
    let own = folder.join(std::process::id().to_string());
    fs::create_dir_all(&own)?;
    let mut objects = Vec::new();
    for folder in SOURCE_FOLDERS.map(|name| core_folder().join(name)) {
        for entry in folder
            .read_dir()
            .with_context(|| folder.display().to_string())?
        {
            let (entry, mut gcc) = (entry?, compiler());
            match entry.path().extension().and_then(|it| it.to_str()) {
                Some("cpp") => gcc.args(CPP_FLAGS.split(' ')),
                Some("c" | "S") => &mut gcc,
                _ => continue,
            };
            let object = objects.push_mut(own.join(entry.file_name()).with_added_extension("o"));
            shell::output(gcc.arg("-c").arg(entry.path()).arg("-o").arg(object))?;
        }
    }
    // The order of linking can move a cycle count.
    objects.sort();
    shell::output(
        Command::new("avr-gcc-ar")
            .arg("rcs")
            .arg(own.join("core.a"))
            .args(objects),
    )?;
    fs::rename(own.join("core.a"), &library)?;
    fs::remove_dir_all(own)?;
    Ok(library)
}

/// Builds `sketch` into `elf`, and into a HEX file beside that. A warning is an error.
pub fn build(sketch: &Path, elf: &Path) -> Result<()> {
    static CORE: LazyLock<Result<PathBuf>> = LazyLock::new(core_library);
    let core = CORE.as_ref().map_err(|error| anyhow!("{error:#}"))?;
    let mut gcc = compiler();
    gcc.args(CPP_FLAGS.split(' '))
        .args(["-Wall", "-Wextra", "-Werror", "-Wl,--gc-sections"]);
    gcc.args(["-include", "Arduino.h", "-x", "c++"])
        .arg(sketch)
        .args(["-x", "none"]);
    shell::output(gcc.arg(core).arg("-o").arg(elf))?;
    let mut objcopy = Command::new("avr-objcopy");
    objcopy
        .args(["-O", "ihex", "-R", ".eeprom"])
        .arg(elf)
        .arg(elf.with_extension("hex"));
    shell::output(&mut objcopy).map(drop)
}

fn compiler() -> Command {
    let mut command = Command::new("avr-gcc");
    command.args(FLAGS.split_whitespace());
    for folder in SOURCE_FOLDERS {
        command.arg("-I").arg(core_folder().join(folder));
    }
    command
}
