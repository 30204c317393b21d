//! Reading files from the operating system, for front ends to hand to the core.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::check::{Files, Opened};
use crate::syntax::MAX_FILE_BYTES;

/// Used files, as they are on disk.
pub struct Disk;

impl Files for Disk {
    fn open(&mut self, from: &str, path: &str) -> Result<Opened, String> {
        let path = beside(from, path);
        // A device or a pipe may never end, or never begin.
        let bytes = match fs::metadata(&path) {
            Ok(found) if !found.is_file() && !found.is_dir() => {
                return Err("it is not an ordinary file".into());
            }
            _ => read(&path).map_err(|error| cause(&error))?,
        };
        let name = path.to_string_lossy().into_owned();
        Ok(Opened { identity: self.identity(&name), name, bytes })
    }

    fn identity(&self, name: &str) -> String {
        Self::identity_of(name)
    }
}

impl Disk {
    /// The same for any two paths to one file.
    pub fn identity_of(name: &str) -> String {
        fs::canonicalize(name)
            .map_or_else(|_| name.into(), |path| path.to_string_lossy().into_owned())
    }
}

/// Where a path leads that is written in the file named `from`.
pub fn beside(from: &str, path: &str) -> PathBuf {
    Path::new(from).parent().unwrap_or(Path::new("")).join(path)
}

/// Stops one byte past the limit on a file's size, which is enough for `decode` to refuse it.
pub fn read_all(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let most = MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(expected.min(most) as usize);
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Refuses a file that is too large without reading it.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    match file.metadata()?.len() {
        size if size > MAX_FILE_BYTES as u64 => Err(io::ErrorKind::FileTooLarge.into()),
        size => read_all(&file, size),
    }
}

/// Why a file could not be read or written, as a clause for the user.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::FileTooLarge => format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string().to_lowercase(),
    }
}
