//! Finding files and replacing them, which only commands do.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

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

/// Writes a whole file or nothing. Keeps its permissions, and follows a symbolic link.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some(old) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else {
        return fs::write(path, bytes);
    };
    if old.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let target = fs::canonicalize(path)?;
    let mut new = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    new.write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only root needs to.
        _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
    }
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(target).map(drop).map_err(|failure| failure.error)
}
