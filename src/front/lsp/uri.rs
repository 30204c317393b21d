//! URIs to the paths of files, and back.
//!
//! Editors differ in what they escape, and `lsp_types::Uri` refuses some of it, such as `[`. So a
//! URI is kept as the editor wrote it.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde::{Deserialize, Serialize};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Uri(String);

impl Uri {
    /// The path must be absolute.
    pub fn of(path: &Path) -> Self {
        let bytes = if cfg!(windows) {
            let path = path.to_string_lossy();
            format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/")).into_bytes()
        } else {
            path.as_os_str().as_encoded_bytes().into()
        };
        Self(format!("file://{}", percent_encode(&bytes, RESERVED)))
    }

    /// False for an unsaved text, or for a version from `git:`.
    pub fn is_file(&self) -> bool {
        self.0.starts_with("file:")
    }

    /// For another scheme than `file:`, that of the file which it is a version of, if any.
    pub fn path(&self) -> PathBuf {
        let rest = self.0.split_once(':').map_or("", |(_, rest)| rest);
        let after_host = |host: &'_ str| host.find('/').map_or(0, |slash| slash + "//".len());
        let rest = &rest[rest.strip_prefix("//").map_or(0, after_host)..];
        let path = percent_decode_str(rest.split(['?', '#']).next().unwrap_or(rest));
        #[cfg(unix)]
        return <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(path.collect())
            .into();
        #[cfg(not(unix))]
        path.decode_utf8_lossy().trim_start_matches('/').into()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn any_path_has_a_uri_that_leads_back_to_it() {
        let path = Path::new("/a/[old]/x|y é #1%.maze");
        assert_eq!(Uri::of(path).path(), path);
    }

    #[test]
    fn a_path_is_found_however_it_is_written() {
        for uri in ["file:///a/[b]", "file:/a/%5Bb%5d", "file://localhost/a/[b]", "git:/a/[b]?{}"] {
            assert_eq!(Uri(uri.into()).path(), Path::new("/a/[b]"));
        }
    }
}
