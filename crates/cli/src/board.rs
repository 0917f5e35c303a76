//! What `play` and `run` are given: a console's name, a board file, or a project's folder.

use std::path::{Path, PathBuf};

use gridcade_circuit::schematic::board_file;
use gridcade_circuit::{Breadboard, Console};
use gridcade_formats::limits::{BOARD_FILE, PROJECT_FILE};
use gridcade_formats::project::{self, Project};
use gridcade_formats::{board, text::quote};

use crate::failure::{Failure, name_of};
use crate::files;

pub(crate) fn print_diagram(console: Console) -> Result<(), Failure> {
    files::print(board_file(console.name, console.wiring)).map(drop)
}

/// A board to run on.
#[derive(Clone)]
pub(crate) struct Board {
    /// For a board file, this only stands in for a console.
    pub(crate) console: Console,
    /// The console itself, or the one that the board file was written for.
    pub(crate) original: Option<Console>,
    /// The board file's circuit, and the folder that it is in.
    file: Option<(&'static board::Board, PathBuf)>,
}

impl From<Console> for Board {
    fn from(console: Console) -> Self {
        Self {
            console,
            original: Some(console),
            file: None,
        }
    }
}

impl Board {
    /// A console's name wins over a folder of the same name, which `./NAME` reaches.
    pub(crate) fn open(name: &Path) -> Result<Self, Failure> {
        if let Ok(console) = name.to_string_lossy().parse::<Console>() {
            return Ok(console.into());
        }
        if !name.exists() {
            let names: Vec<_> = Console::all().iter().map(|console| console.name).collect();
            return Err(Failure::Input(format!(
                "{} is no console, board file or folder; the consoles are {}",
                quote(&name.to_string_lossy()),
                names.join(", ")
            )));
        }
        let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
        if name.is_file() && ["hex", "elf", "ino"].iter().any(|it| extension == *it) {
            let cause = "this is a program, not a board file; give its folder or its diagram.json, \
                         and the HEX or ELF file after --firmware";
            return Err(Failure::file(name, cause));
        }
        let path = if name.is_dir() {
            &name.join("diagram.json")
        } else {
            name
        };
        let circuit = board::decode(&files::read(path, BOARD_FILE.bytes)?);
        let circuit = &*Box::leak(Box::new(
            circuit.map_err(|error| Failure::file(path, error))?,
        ));
        let written_for = (circuit.console.as_ref()).and_then(|name| name.parse::<Console>().ok());
        let profile =
            Breadboard::new(circuit).profile(name_of(name).leak(), written_for.as_deref());
        Ok(Self {
            console: Console::standing_in(Box::leak(Box::new(profile)), written_for),
            original: written_for,
            file: Some((circuit, path.parent().unwrap_or(path).into())),
        })
    }

    pub(crate) fn is_file(&self) -> bool {
        self.file.is_some()
    }

    /// A board file's parts, wired up.
    pub(crate) fn breadboard(&self) -> Option<Breadboard> {
        self.file
            .as_ref()
            .map(|(circuit, _)| Breadboard::new(circuit))
    }

    /// A console's own circuit as nets, which is how its edges can be traced.
    pub(crate) fn console_as_breadboard(&self) -> Breadboard {
        let circuit = board::decode(board_file(self.console.name, self.console.wiring).as_bytes());
        Breadboard::new(Box::leak(Box::new(
            circuit.expect("a console's diagram is sound"),
        )))
    }

    /// The firmware that the `wokwi.toml` beside a board file names, and then its ELF file.
    pub(crate) fn project_firmware(&self) -> Result<(PathBuf, Option<PathBuf>), Failure> {
        let folder = self.file.as_ref().map(|(_, folder)| folder);
        let Some(folder) = folder.filter(|folder| folder.join("wokwi.toml").exists()) else {
            return Err(Failure::Input(format!(
                "{} has no firmware; give --firmware, or name it in a wokwi.toml beside the board file",
                self.console.name
            )));
        };
        let path = folder.join("wokwi.toml");
        let project = project::decode(&files::read(&path, PROJECT_FILE.bytes)?);
        let Project { firmware, elf, .. } = project.map_err(|error| Failure::file(&path, error))?;
        let locate = |file: String| {
            let file = files::beside(&path, file);
            let cause = "wokwi.toml names this file, but it is not there; build the sketch first";
            if file.exists() {
                Ok(file)
            } else {
                Err(Failure::file(&file, cause))
            }
        };
        Ok((locate(firmware)?, elf.map(locate).transpose()?))
    }
}
