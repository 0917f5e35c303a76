//! The new file that is written beside an old one, and then takes its place.
//!
//! Its writer holds a lock on it. So a draft that can be locked was left by a run that was killed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::NamedTempFile;

const PREFIX: &str = ".gridcade-";
const RANDOM_CHARACTERS: usize = 6;

/// A plain word, as in `.gridcade-backup`, is more likely a file of the user's.
fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.strip_prefix(PREFIX).is_some_and(|rest| {
        rest.len() == RANDOM_CHARACTERS
            && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !rest.bytes().all(|byte| byte.is_ascii_lowercase())
    })
}

pub(super) fn create(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS);
    builder.make_in(folder, |path| {
        let try_another_name = || io::Error::from(io::ErrorKind::AlreadyExists);
        if !is_draft(path) {
            return Err(try_another_name());
        }
        let file = File::create_new(path)?;
        // Where there are no locks, nobody can take it for abandoned either.
        let _ = file.lock();
        // Another run may have removed it just before it was locked.
        path.exists().then_some(file).ok_or_else(try_another_name)
    })
}

/// Tidies the folder of `file`, once in a run. What cannot be removed does no harm.
pub(crate) fn remove_abandoned_drafts(file: &Path) {
    static TIDIED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let Ok(mut folder) = super::resolve(file) else {
        return;
    };
    folder.pop();
    if !TIDIED
        .lock()
        .is_ok_and(|mut tidied| tidied.insert(folder.clone()))
    {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if is_draft(&path)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(&path)
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(path);
        }
    }
}
