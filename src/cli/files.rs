//! Finding files and replacing them, which only commands do.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::disk;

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
    let (links, target) = follow(path);
    if links.iter().any(|link| is_descriptor(link)) || path.exists() && !path.is_file() {
        return File::options().append(true).open(path)?.write_all(bytes);
    } else if !path.exists() {
        return persist(written_beside(&target, bytes)?, &target);
    }
    // Renaming would ask only for the right to change the folder.
    let mut old = File::options().read(true).write(true).open(path)?;
    if old.metadata()?.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    match written_beside(&target, bytes) {
        Ok(new) if can_pass_for(new.as_file(), &old)? => persist(new, &target),
        Err(error) if error.kind() != io::ErrorKind::PermissionDenied => Err(error),
        // While it is overwritten, any copy that could be made keeps the new text safe.
        _copy => overwrite(&mut old, bytes),
    }
}

/// Each path on the way through symbolic links, and the last of them, which need not exist.
fn follow(path: &Path) -> (Vec<PathBuf>, PathBuf) {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let links: Vec<_> = std::iter::successors(Some(path.into()), next).take(MOST_LINKS).collect();
    let target = links[links.len() - 1].clone();
    (links, target)
}

/// Whether a path names a stream that this process was given, as `/dev/stdout` does. Whoever
/// opened that has chosen whether it is emptied.
fn is_descriptor(path: &Path) -> bool {
    path.parent().is_some_and(|folder| same_file::is_same_file(folder, "/dev/fd").unwrap_or(false))
}

fn written_beside(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder =
        target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Made as any new file is, so with the usual permissions.
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    Ok(new)
}

fn persist(new: NamedTempFile, target: &Path) -> io::Result<()> {
    new.persist(target).map(drop).map_err(|failure| failure.error)
}

/// Gives a new file the old one's owner and permissions. False if it would still not be the same.
fn can_pass_for(new: &File, old: &File) -> io::Result<bool> {
    let old = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() > 1 || fchown(new, Some(old.uid()), Some(old.gid())).is_err() {
            return Ok(false);
        }
    }
    new.set_permissions(old.permissions()).map(|()| true)
}

/// If the new bytes cannot be written, the old ones are put back.
fn overwrite(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    let old = disk::read_all(&*file, 0)?;
    let mut write = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    write(bytes).inspect_err(|_| _ = write(&old))
}
