//! The file that stands for a console's EEPROM.

mod lock;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use gridcade_circuit::{Board, Saves};
use gridcade_formats::eeprom::{self, Kind};
use gridcade_formats::hex::ERASED;
use gridcade_formats::{limits::EEPROM_FILE, text};

use crate::failure::{Failure, name_of};
use crate::files;
use lock::{Lock, Taken};

/// An open save file.
pub(crate) struct Save {
    path: PathBuf,
    saves: Saves,
    /// It bears the name of a handheld that somebody is writing, so all in it is that one's.
    is_authors: bool,
    /// What the file held when it was last read or written.
    bytes: Vec<u8>,
    access: Access,
}

enum Access {
    Write {
        _lock: Option<Lock>,
    },
    /// Intel HEX, or something other than a plain file.
    Read,
    /// It is what this says, and not the console's save, so it is only read.
    Foreign(String),
    /// Another copy of Gridcade had it open when we last looked.
    Busy,
    /// It holds something that would be lost if our contents took its place.
    Conflicting,
}

/// Where `play` keeps a console's save unless it is told otherwise. Makes the folder.
pub(crate) fn default_path(console: &str) -> Result<PathBuf, Failure> {
    let folders = etcetera::choose_base_strategy().map_err(|_| {
        Failure::Input("there is no home folder to save in; name a file with --eeprom".into())
    })?;
    let folder = folders.data_dir().join("gridcade");
    fs::create_dir_all(&folder).map_err(|error| {
        let cause = format_args!("cannot make this folder ({error}); name a save with --eeprom");
        Failure::file(&folder, cause)
    })?;
    Ok(folder.join(format!("{console}.bin")))
}

impl Save {
    /// Reads the file, and makes a blank one if there is none. `is_native` is false for a
    /// firmware file, which may keep anything in its EEPROM.
    pub(crate) fn open(path: &Path, board: &Board, is_native: bool) -> Result<Self, Failure> {
        if files::is_standard_stream(path) {
            return Err(Failure::Input("--eeprom takes a file, not -".into()));
        }
        // The lock comes first, so that nobody saves between our reading and our locking.
        let lock = Lock::take(path);
        let (size, saves) = (board.chip().eeprom.bytes, board.saves());
        let is_missing = matches!(path.try_exists(), Ok(false));
        if is_missing && !files::has_hex_name(path) && lock.is_ok() {
            files::write(path, &vec![ERASED; size])?;
        }
        let image = match lock {
            Err(Taken) if is_missing => vec![ERASED; size],
            _ => files::read(path, EEPROM_FILE.bytes)?,
        };
        let image = eeprom::decode(&image, size).map_err(|error| Failure::file(path, error))?;
        // Its list of puzzles and their names change from one build to the next.
        let is_authors =
            saves.has_authors_puzzle() && path.file_stem() == Some(board.name.as_ref());
        let access = match lock {
            _ if image.kind == Kind::Hex || !(is_missing || path.is_file()) => Access::Read,
            _ if !is_authors && let Some(owner) = saves.foreign_save(&image.bytes) => {
                Access::Foreign(format!("a save of {}, not of {}", owner.name, board.name))
            }
            _ if is_native && !is_authors && saves.is_strangers_save(&image.bytes) => {
                Access::Foreign(format!("a save of another console than {}", board.name))
            }
            _ if is_native && is_text(&image.bytes) => Access::Foreign("text, not a save".into()),
            _ if has_text_name(path) && is_text(&image.bytes) => {
                Access::Foreign("text; end its name in .bin if it is a save".into())
            }
            Ok(lock) => Access::Write { _lock: lock },
            Err(Taken) => Access::Busy,
        };
        if let Access::Write { .. } | Access::Busy = access
            && let Some((record, version)) = saves.newer_record(&image.bytes)
        {
            let cause = format!(
                "a newer Gridcade saved this ({record} in format {version}); update Gridcade, or \
                 name another file with --eeprom"
            );
            return Err(Failure::file(path, cause));
        }
        Ok(Self {
            path: path.to_owned(),
            saves,
            is_authors,
            bytes: image.bytes,
            access,
        })
    }

    /// The EEPROM's contents.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Fails if another copy has the file open.
    pub(crate) fn check_is_free(&self) -> Result<(), Failure> {
        match self.access {
            Access::Busy => Err(self.not_saved("it is in use by another gridcade")),
            _ => Ok(()),
        }
    }

    /// What to tell the user if the file is not this console's to write.
    pub(crate) fn notice(&self) -> Option<String> {
        let Access::Foreign(what) = &self.access else {
            return None;
        };
        let name = name_of(&self.path);
        Some(format!(
            "nothing will be saved, because {name} is {what}; --eeprom names another file"
        ))
    }

    /// Brings the file up to date. It costs only a comparison if nothing has changed.
    ///
    /// After a failure the earlier save is whole, and a later call tries again.
    pub(crate) fn update(&mut self, eeprom: &[u8]) -> Result<(), Failure> {
        match self.access {
            Access::Read | Access::Foreign(_) => return Ok(()),
            Access::Write { .. } if self.bytes == eeprom => return Ok(()),
            Access::Write { .. } => {}
            Access::Busy | Access::Conflicting => {
                self.access =
                    Lock::take(&self.path).map_or(Access::Busy, |_lock| Access::Write { _lock });
                self.check_is_free()?;
            }
        }
        // The lock binds only other games. Anything else, `puzzles pack` too, may have written.
        if files::read(&self.path, self.bytes.len()).is_ok_and(|current| current != self.bytes) {
            self.access = Access::Conflicting;
            return Err(self.not_saved("another program has changed the file"));
        }
        if !self.is_authors
            && let Some((owner, record)) = self.saves.erased_record(&self.bytes, eeprom)
        {
            self.access = Access::Conflicting;
            return Err(self.not_saved(format_args!(
                "it would erase the {record} of {}",
                owner.name
            )));
        }
        if self.bytes != eeprom {
            files::replace(&self.path, eeprom).map_err(|error| self.not_saved(error))?;
            eeprom.clone_into(&mut self.bytes);
        }
        Ok(())
    }

    /// The last update. If the file may not be replaced, what was played goes beside it.
    pub(crate) fn close(mut self, eeprom: &[u8]) -> Result<(), Failure> {
        if self.bytes == eeprom {
            return Ok(());
        }
        let outcome = self.update(eeprom);
        if let (Err(failure), Access::Busy | Access::Conflicting) = (&outcome, &self.access)
            && let Ok(copy) = write_beside(&self.path, eeprom)
        {
            let (cause, copy) = (failure.message(), name_of(&copy));
            return Err(Failure::Input(format!(
                "{cause}; this game's save is in {copy}"
            )));
        }
        outcome
    }

    fn not_saved(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::file(&self.path, format_args!("not saved: {cause}"))
    }
}

/// Writes `mines.2.bin` beside `mines.bin`, or the first higher number that is free.
fn write_beside(save: &Path, eeprom: &[u8]) -> io::Result<PathBuf> {
    let mut names = (2..).map(|number| save.with_extension(format!("{number}.bin")));
    let path = names
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default();
    File::create_new(&path)?.write_all(eeprom)?;
    Ok(path)
}

/// The kinds of text that lie in a project's folder.
fn has_text_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let mut kinds = "txt md csv json toml yaml yml ino c cpp h rs".split(' ');
    kinds.any(|kind| extension.eq_ignore_ascii_case(kind))
}

/// What is read from a real chip has control characters, or is largely erased.
fn is_text(bytes: &[u8]) -> bool {
    let erased = bytes.iter().filter(|&&byte| byte == ERASED).count();
    erased < bytes.len() / 8
        && text::decode(bytes).is_ok_and(|text| {
            text.contains(|c: char| c.is_alphanumeric() || c == ' ')
                && text.chars().all(|c| c.is_whitespace() || !c.is_control())
        })
}
