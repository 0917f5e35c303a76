//! Arduino projects for the page's tests and its benchmark to open, a folder each.

use std::{fs, path::Path};

use anyhow::Result;
use gridcade_formats::firmware;
use gridcade_toolchain::sketch;

use crate::shell;

pub(super) fn write_for_tests(folder: &Path) -> Result<()> {
    write(&shell::root().join("crates/web/browser/desk"), folder)
}

pub(super) fn write_for_benchmark(folder: &Path) -> Result<()> {
    write(&shell::root().join("crates/dev/checks/sketches"), folder)
}

/// One for each sketch in `source`, with the diagram that is there.
fn write(source: &Path, folder: &Path) -> Result<()> {
    for entry in source.read_dir()? {
        let path = entry?.path();
        let Some(name) = path
            .file_stem()
            .filter(|_| path.extension() == Some("ino".as_ref()))
        else {
            continue;
        };
        let project = folder.join(name);
        fs::create_dir_all(project.join("build"))?;
        let elf = project.join("build/sketch.ino.elf");
        sketch::build(&path, &elf)?;
        fs::copy(source.join("diagram.json"), project.join("diagram.json"))?;
        let names = "[wokwi]\nfirmware = 'build/sketch.ino.hex'\nelf = 'build/sketch.ino.elf'\n";
        shell::write(&project.join("wokwi.toml"), names)?;
        // For avr8js, which reads neither format.
        shell::write(
            &project.join("flash.bin"),
            firmware::decode(&shell::read(&elf)?)?.flash,
        )?;
    }
    Ok(())
}
