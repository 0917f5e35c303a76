//! What `play` and `run` are given: a console's name, a board file, or a project's folder.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use gridcade_circuit::{Board, Console, board_file};
use gridcade_formats::limits::{BOARD_FILE, PROJECT_FILE};
use gridcade_formats::project::{self, Project};
use gridcade_formats::text::quote;

use crate::failure::{Failure, name_of};
use crate::files;

pub(crate) fn print_diagram(console: Console) -> Result<(), Failure> {
    files::print(board_file(console.name, console.wiring)).map(drop)
}

/// A board to run on.
#[derive(Clone)]
pub(crate) struct Target {
    board: Board,
    /// The folder of its board file.
    folder: Option<PathBuf>,
}

impl From<Console> for Target {
    fn from(console: Console) -> Self {
        Self {
            board: console.into(),
            folder: None,
        }
    }
}

impl Deref for Target {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}

impl Target {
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
        let board = Board::of_diagram(&name_of(name), &files::read(path, BOARD_FILE.bytes)?);
        Ok(Self {
            board: board.map_err(|error| Failure::file(path, error))?,
            folder: Some(path.parent().unwrap_or(path).into()),
        })
    }

    /// The firmware that the `wokwi.toml` beside a board file names, and then its ELF file.
    pub(crate) fn project_firmware(&self) -> Result<(PathBuf, Option<PathBuf>), Failure> {
        let Some(folder) = self
            .folder
            .as_ref()
            .filter(|folder| folder.join("wokwi.toml").exists())
        else {
            return Err(Failure::Input(format!(
                "{} has no firmware; give --firmware, or name it in a wokwi.toml beside the board file",
                self.name
            )));
        };
        let path = folder.join("wokwi.toml");
        let project = project::decode(&files::read(&path, PROJECT_FILE.bytes)?);
        let Project { firmware, elf, .. } = project.map_err(|error| Failure::file(&path, error))?;
        let locate = |file: String| {
            let file = files::beside(&path, file);
            if file.exists() {
                Ok(file)
            } else {
                Err(Failure::file(&file, project::NOT_BUILT))
            }
        };
        Ok((locate(firmware)?, elf.map(locate).transpose()?))
    }
}
