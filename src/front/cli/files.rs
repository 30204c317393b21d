//! Finding files and replacing them, which only commands do.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};
use walkdir::WalkDir;

use super::ending::uninterrupted;
use crate::front::disk;

/// Adds the `.maze` files in a folder and below it, in order. What is hidden is passed over, and so
/// are links to folders.
pub fn find_mazes(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !entry.is_hidden()) {
        let entry = entry?;
        let ending = entry.path().extension().unwrap_or_default();
        if ending.eq_ignore_ascii_case("maze") && !entry.file_type().is_dir() {
            found.push(entry.into_path());
        }
    }
    Ok(())
}

/// Whether two paths lead to one ordinary file, through any kind of link.
pub fn are_one(first: &Path, second: &Path) -> bool {
    first.is_file() && second.is_file() && same_file::is_same_file(first, second).unwrap_or(false)
}

/// Why a file could not be written, as a clause for the user.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::FileTooLarge => "the system allows no file of that size".into(),
        _ => disk::cause(error),
    }
}

/// Writes a whole file or nothing, as the same file: with its owner, permissions and links.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Otherwise `ulimit -f` ends the process in the middle of a write.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    let links = follow_links(path);
    // A stream or a device cannot be replaced, only written to.
    let is_special = path.exists() && !path.is_file();
    if is_special || links.iter().any(|link| is_descriptor(link)) {
        return File::options().append(true).open(path)?.write_all(bytes);
    }
    let target = &links[links.len() - 1];
    uninterrupted(|| match prepare(target, bytes)? {
        Replacement::Rename(new) => new.persist(target).map_err(|failure| failure.error),
        // While the file is overwritten, the copy keeps the new text safe from a power cut.
        Replacement::Overwrite { mut old, copy: _copy } => overwrite(&mut old, bytes),
    })
}

/// The last step in replacing a file.
enum Replacement {
    /// Neither file is open, since Windows refuses to rename over one that is.
    Rename(TempPath),
    /// A new file could not pass for the old one. There is a copy if the folder allows one.
    Overwrite { old: File, copy: Option<NamedTempFile> },
}

/// Writes the new bytes beside the target, and chooses how they are to take its place.
fn prepare(target: &Path, bytes: &[u8]) -> io::Result<Replacement> {
    // Renaming would ask only for the right to change the folder.
    let old = match File::options().read(true).write(true).open(target) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(Replacement::Rename(written_beside(target, bytes)?.into_temp_path()));
        }
        opened => opened?,
    };
    if old.metadata()?.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    match written_beside(target, bytes) {
        Ok(new) if can_pass_for(new.as_file(), &old)? => {
            Ok(Replacement::Rename(new.into_temp_path()))
        }
        Err(error) if error.kind() != io::ErrorKind::PermissionDenied => Err(error),
        copy => Ok(Replacement::Overwrite { old, copy: copy.ok() }),
    }
}

/// Each path on the way through symbolic links, from `path` itself to one that need not exist.
fn follow_links(path: &Path) -> Vec<PathBuf> {
    /// Links may go round in a circle. Linux gives up at this number too.
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), next)
        .take(MOST_LINKS)
        .collect()
}

/// Whether a path names a stream that this process was given, as `/dev/stdout` does. Whoever
/// opened that has chosen whether it is emptied.
fn is_descriptor(path: &Path) -> bool {
    path.parent()
        .is_some_and(|folder| same_file::is_same_file(folder, "/dev/fd").unwrap_or(false))
}

/// A temporary file with these bytes. It is in the target's folder, as a rename cannot change disks.
fn written_beside(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = target
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    // Made as any new file is, so with the usual permissions.
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    Ok(new)
}

/// Gives a new file the old one's owner and permissions. False if it would still not be the same.
fn can_pass_for(new: &File, old: &File) -> io::Result<bool> {
    let old = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Other hard links would stay with the old text.
        if old.nlink() > 1 || fchown(new, Some(old.uid()), Some(old.gid())).is_err() {
            return Ok(false);
        }
    }
    new.set_permissions(old.permissions())?;
    Ok(true)
}

/// If the new bytes cannot be written, the old ones are put back.
fn overwrite(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    let mut write = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    let written = write(bytes);
    if written.is_err() {
        _ = write(&old);
    }
    written
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn no_file_is_open_when_one_is_renamed_over_another() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path().canonicalize().unwrap();
        let target = folder.join("a.maze");
        fs::write(&target, "old").unwrap();

        let replacement = prepare(&target, b"new").unwrap();

        assert!(matches!(replacement, Replacement::Rename(_)));
        for handle in fs::read_dir("/proc/self/fd").unwrap().flatten() {
            let file = fs::read_link(handle.path()).unwrap_or_default();
            assert!(!file.starts_with(&folder), "{file:?} is open");
        }
    }
}
