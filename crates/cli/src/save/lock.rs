//! Keeping two running copies from writing one save.
//!
//! Each save replaces the file, so the lock is on an empty file beside it. The operating system
//! holds the lock, which therefore ends with the process however that ends.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::files;

/// Another process has the lock.
pub(super) struct Taken;

pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Gives `None` where no lock can be had, as in a read-only folder. Reading must still work there.
    pub(super) fn take(save: &Path) -> Result<Option<Self>, Taken> {
        let Some(path) = lock_path(save) else {
            return Ok(None);
        };
        let Ok(file) = File::options().append(true).create(true).open(&path) else {
            return Ok(None);
        };
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { path, _file: file })),
            Err(TryLockError::WouldBlock) => Err(Taken),
            Err(TryLockError::Error(_)) => Ok(None),
        }
    }
}

/// Links are followed, so that two names for one save share a lock.
fn lock_path(save: &Path) -> Option<PathBuf> {
    let save = files::resolve(save).ok()?;
    let mut name = OsString::from(".");
    name.push(save.file_name()?);
    name.push(".lock");
    Some(save.with_file_name(name))
}

impl Drop for Lock {
    /// A copy that opened the file just before this could lock it while a third locks a new one.
    /// The comparison before each save stops the later of those two from writing.
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
