//! URIs to the paths of files, and back.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use url::Url;

/// The name of a document, exactly as the editor wrote it.
///
/// Editors differ in what they escape, and know a document only by their own spelling. A `Url`
/// would change that spelling, and `lsp_types::Uri` refuses some of it, such as `[`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Uri(String);

impl Uri {
    /// The URI of a file, whose path should be absolute.
    pub fn from_path(path: &Path) -> Self {
        match Url::from_file_path(path) {
            Ok(url) => Self(url.into()),
            Err(()) => Self(path.to_string_lossy().into_owned()),
        }
    }

    /// This is false for an unsaved text, or for a version from `git:`.
    pub fn is_file(&self) -> bool {
        self.0.starts_with("file:")
    }

    /// The path of the file, or of the file that this document is a version of. A document that
    /// has no path on this computer gets its URI for one, which leads to nothing on disk.
    pub fn path(&self) -> PathBuf {
        let url = Url::parse(&self.0).ok();
        let path = url.and_then(|url| url.to_file_path().ok());
        path.unwrap_or_else(|| PathBuf::from(&self.0))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn any_path_has_a_uri_that_leads_back_to_it() {
        let path = Path::new("/a/[old]/x|y é #1%41\\?.maze");
        assert_eq!(Uri::from_path(path).path(), path);
    }

    #[test]
    fn a_path_is_found_however_it_is_written() {
        for uri in ["file:///a/[b]", "file:/a/%5Bb%5d", "file://localhost/a/[b]", "git:/a/[b]?{}"] {
            assert_eq!(Uri(uri.into()).path(), Path::new("/a/[b]"));
        }
    }

    #[test]
    fn a_file_on_another_computer_is_not_taken_for_a_local_one() {
        assert_ne!(Uri("file://server/a/b".into()).path(), Path::new("/a/b"));
    }
}
