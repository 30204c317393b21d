//! Reading files from the operating system, for front ends to hand to the core.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::language::check::{Files, Opened};
use crate::language::syntax::MAX_FILE_BYTES;
use crate::tools::import::{nearest_example, used_example, used_name};

/// Used files, as they are on disk. Where there is none, a bundled example of that name serves.
///
/// The core knows a file by its name, which is text. A path need not be, so this keeps them all.
pub struct Disk {
    /// Each file that has been opened, the first being the one that uses the others.
    pub paths: Vec<PathBuf>,
}

impl Files for Disk {
    fn open(&mut self, from: &str, path: &str) -> Result<Opened, String> {
        let located = self.locate(from, path);
        let is_missing = fs::symlink_metadata(&located).is_err();
        if let Some(example) = used_example(path)
            && (is_missing || self.is_namesake(from, path))
        {
            return Ok(example.opened());
        }
        // A device or a pipe may never end, or never begin.
        if fs::metadata(&located).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Err("it is not an ordinary file".into());
        }
        let error = match read(&located) {
            Ok(bytes) => return Ok(self.opened(located, bytes)),
            Err(error) => cause(&error),
        };
        match example_meant_by(path).filter(|_| is_missing) {
            Some(name) => Err(format!("{error}; for the bundled example, write `{name}.maze`")),
            None => Err(error),
        }
    }

    fn identity(&self, name: &str) -> String {
        real_path(self.path_of(name)).to_string_lossy().into_owned()
    }
}

impl Disk {
    pub fn new(root: &Path) -> Self {
        Self { paths: vec![root.into()] }
    }

    /// The path of the file that the core knows by this name.
    pub fn path_of<'a>(&'a self, name: &'a str) -> &'a Path {
        let known = self.paths.iter().find(|path| path.to_string_lossy() == name);
        known.map_or(Path::new(name), PathBuf::as_path)
    }

    /// Whether a file uses the example that it is named after, which is then no use of itself.
    pub fn is_namesake(&self, from: &str, path: &str) -> bool {
        used_example(path).is_some()
            && real_path(&self.locate(from, path)) == real_path(self.path_of(from))
    }

    /// The file that a `use` in the file named `from` looks for.
    pub fn locate(&self, from: &str, path: &str) -> PathBuf {
        let as_written = self.resolve(from, path);
        if as_written.is_file() { as_written } else { self.resolve(from, &used_name(path)) }
    }

    /// Where a path leads that is written in the file named `from`. If that is a symbolic link, it
    /// counts from the link's folder, or else from its target's.
    fn resolve(&self, from: &str, path: &str) -> PathBuf {
        let from = self.path_of(from);
        let beside = |file: &Path| file.with_file_name("").join(path);
        let by_name = beside(from);
        if by_name.exists() {
            return by_name;
        }
        let by_target = beside(&real_path(from));
        if by_target.exists() { by_target } else { by_name }
    }

    /// Notes a file's path, for the files that it uses in turn.
    pub fn opened(&mut self, path: PathBuf, bytes: Vec<u8>) -> Opened {
        let name = path.to_string_lossy().into_owned();
        self.paths.push(path);
        Opened { identity: self.identity(&name), name, bytes }
    }
}

/// The example that a path to no file may be meant for. It is only suggested, since a slip in a
/// folder's name must not bring in other rules.
fn example_meant_by(path: &str) -> Option<&'static str> {
    let name = Path::new(path).file_name()?.to_str()?;
    let exact = used_example(name).map(|example| example.name);
    exact.or_else(|| nearest_example(name))
}

/// The same for any two paths to one file, or to where it would be saved.
pub fn real_path(path: &Path) -> PathBuf {
    let unsaved = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(path)
        .ok()
        .or_else(unsaved)
        .unwrap_or_else(|| path.into())
}

/// Stops one byte past the limit on a file's size, which is enough for `decode` to refuse it.
/// `expected` is the number of bytes to make room for at first.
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

/// Why a file could not be read, as a clause for the user.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::FileTooLarge => format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string().to_lowercase(),
    }
}
