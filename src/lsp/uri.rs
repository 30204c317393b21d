//! `file:` URIs to the names of files, and back.
//!
//! The `url` crate would leave `[` and `|` in a path as they are, and `Uri` refuses those.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A document that is no file is named by its URI.
pub fn name_of(uri: &Uri) -> String {
    if !uri.as_str().starts_with("file:") {
        return uri.as_str().into();
    }
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    if cfg!(windows) { path.trim_start_matches('/').into() } else { path.into() }
}

pub fn uri_of(name: &str) -> Option<Uri> {
    let path = if cfg!(windows) {
        format!("/{}", name.trim_start_matches(r"\\?\").replace('\\', "/"))
    } else {
        name.into()
    };
    format!("file://{}", utf8_percent_encode(&path, RESERVED)).parse().ok()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn any_name_has_a_uri_that_leads_back_to_it() {
        let name = "/a/[old]/x|y é #1%.maze";
        assert_eq!(name_of(&uri_of(name).unwrap()), name);
    }
}
