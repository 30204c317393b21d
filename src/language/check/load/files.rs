//! How the checker, which does no I/O, is given the files that a program uses.

/// Where used files come from.
pub trait Files {
    /// Opens `path`, as written in the file named `from`. The error is a clause for the user.
    fn open(&mut self, from: &str, path: &str) -> Result<Opened, String>;

    /// What `Opened::identity` would be for the file of this name.
    fn identity(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// A used file, not yet decoded.
pub struct Opened {
    /// What diagnostics call the file.
    pub name: String,
    /// It is equal for any two paths to one file.
    pub identity: String,
    pub bytes: Vec<u8>,
}

/// Refuses every `use`. It is for text that is in no folder.
pub struct NoFiles;

impl Files for NoFiles {
    fn open(&mut self, _: &str, _: &str) -> Result<Opened, String> {
        Err("this text is not in a folder".into())
    }
}
