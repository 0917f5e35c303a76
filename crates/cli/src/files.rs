//! Reading files within their size limits, and writing them so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use gridcade_formats::limits::FILE_BYTES;

use crate::failure::Failure;

/// Whether a file argument is `-`, which stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether a file's name says that it is Intel HEX.
pub(crate) fn has_hex_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("hex") || extension.eq_ignore_ascii_case("eep")
}

/// The file that `other` means by `name`. It is never `-`, even if it has that name.
pub(crate) fn beside(other: &Path, name: impl AsRef<Path>) -> PathBuf {
    let path = Path::new(".").join(other).with_file_name("").join(name);
    path.components().collect()
}

/// Whether two names lead to one file, which need not exist yet.
pub(crate) fn are_the_same(one: &Path, other: &Path) -> bool {
    !is_standard_stream(one)
        && resolve(one).is_ok_and(|one| resolve(other).is_ok_and(|other| one == other))
}

/// A whole file, or all of standard input for `-`. Of a larger one than `limit` it gives one byte
/// more, which is enough for its decoder to refuse it.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    let (mut bytes, most) = (Vec::new(), limit as u64 + 1);
    let outcome = if is_standard_stream(path) {
        io::stdin().take(most).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
    };
    outcome.map_err(|error| Failure::file(path, error))?;
    Ok(bytes)
}

/// What an output file holds now. It is empty if there is nothing to lose,
/// as with a missing file or a device.
pub(crate) fn contents_at_stake(path: &Path) -> Result<Vec<u8>, Failure> {
    if path.is_file() && !is_standard_stream(path) {
        read(path, FILE_BYTES)
    } else {
        Ok(Vec::new())
    }
}

/// Refuses to let output of this `kind` take the place of a file that holds anything else.
pub(crate) fn check_replaceable(
    path: &Path,
    kind: &str,
    is_of_kind: impl FnOnce(&[u8]) -> bool,
) -> Result<(), Failure> {
    let contents = contents_at_stake(path)?;
    if contents.is_empty() || is_of_kind(&contents) {
        return Ok(());
    }
    let cause = format_args!("this is not {kind}, so it is left alone; --force replaces it");
    Err(Failure::file(path, cause))
}

/// Writes to standard output. Gives `false` if its reader has left, as `head` does. That is no
/// failure, but nor is it a success: the command still owes its verdict.
pub(crate) fn print(bytes: impl AsRef<[u8]>) -> Result<bool, Failure> {
    print_all([bytes])
}

/// Prints many pieces in few writes, and asks for no more of them once the reader has left.
pub(crate) fn print_all(
    pieces: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Result<bool, Failure> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    let written = (pieces.into_iter()).try_for_each(|piece| output.write_all(piece.as_ref()));
    match written.and_then(|()| output.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Failure::Input(format!("cannot write the output: {error}"))),
    }
}

/// Writes a file as [`replace`] does, and names it if that fails. For `-` it prints.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if is_standard_stream(path) {
        return print(bytes).map(drop);
    }
    replace(path, bytes).map_err(|error| Failure::unwritable(path, error))
}

/// Gives a file new contents in one step, so that a kill or a full disk leaves the old ones whole.
///
/// The bytes go to a new file beside it, which takes its place once they are on the disk. Symbolic
/// links and permissions stay as they were.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A device or a pipe has nothing to lose, and must not be swapped for a plain file.
        Some(existing) if !existing.is_file() => return fs::write(path, bytes),
        // Renaming needs no permission on the file itself, so the owner's wish is checked here.
        Some(existing) if existing.permissions().readonly() => {
            let kind = io::ErrorKind::PermissionDenied;
            return Err(io::Error::new(kind, "the file is read-only"));
        }
        _ => {}
    }
    let target = resolve(path)?;
    let folder = target.parent().unwrap_or(&target);
    let mut draft = tempfile::Builder::new()
        .prefix(".gridcade-")
        .make_in(folder, |path| File::create_new(path))?;
    let file = draft.as_file_mut();
    if let Some(existing) = existing {
        keep_access(file, &existing)?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    draft.persist(&target)?;
    // Makes the renaming itself last through a power cut, on the systems that can.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

fn keep_access(file: &File, existing: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only a privileged user may give a file away; for others the new file stays their own.
        let _ = fchown(file, Some(existing.uid()), Some(existing.gid()));
    }
    file.set_permissions(existing.permissions())
}

/// The file that `path` leads to, with no link or `..` left in its name. Unlike with
/// `fs::canonicalize`, only its folder has to exist.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return fs::canonicalize(&path).or_else(|error| {
                let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
                Ok(fs::canonicalize(folder)?.join(name))
            });
        };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}
