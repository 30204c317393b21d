//! A whole puzzle as the text of a link: JSON, compressed with zlib, in base 64 for URLs.
//! Zlib's checksum is what shows that one was damaged.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{MOST_BYTES, Project};
use crate::base::diagnostic::grouped;

/// A link's fragment starts with this. `web/src/keep/links.ts` reads it.
pub const VERSION: u32 = 1;
/// Browsers differ in how long an address may be. This also bounds the work on a link from anyone.
pub const MOST_CHARACTERS: usize = 500_000;
/// Discord takes no longer message, and many mail programs break a longer link.
pub const MOST_IN_A_CHAT: usize = 2_000;
const BEST_COMPRESSION: u8 = 9;
/// Markdown and chat programs take these for punctuation at the end of a link, and cut them off.
const FRAGILE_ENDINGS: [char; 2] = ['_', '-'];
/// The most of those that are looked for. One link in 100,000 ends in three.
const MOST_LOST: usize = 3;
const DAMAGED: &str = "This link is damaged: a part of it is missing or changed. Ask for it again, and copy all of it.";

/// It gives `None` if the puzzle is too large for a link.
pub fn packed(project: &Project) -> Option<String> {
    let json = serde_json::to_vec(project)
        .ok()
        .filter(|json| json.len() <= MOST_BYTES)?;
    let mut bytes = compress_to_vec_zlib(&json, BEST_COMPRESSION);
    let mut text = URL_SAFE_NO_PAD.encode(&bytes);
    if text.ends_with(FRAGILE_ENDINGS) {
        // Zlib reads nothing after its checksum, and a zero byte is written `AA`.
        bytes.push(0);
        text = URL_SAFE_NO_PAD.encode(&bytes);
    }
    (text.len() <= MOST_CHARACTERS).then_some(text)
}

/// Opens a link, even one that has lost a fragile ending on its way.
pub fn unpacked(text: &str) -> Result<Project, String> {
    if text.len() > MOST_CHARACTERS {
        return Err(format!(
            "This link is too long: it may have {} characters.",
            grouped(MOST_CHARACTERS)
        ));
    }
    let mut candidates = vec![text.to_owned()];
    for _ in 0..=MOST_LOST {
        // The checksum tells which ending, if any, was cut off.
        for candidate in &candidates {
            match decoded(candidate) {
                Err(why) if why == DAMAGED => {}
                outcome => return outcome,
            }
        }
        let longer = |start: &String| FRAGILE_ENDINGS.map(|ending| format!("{start}{ending}"));
        candidates = candidates.iter().flat_map(longer).collect();
    }
    Err(DAMAGED.into())
}

/// Opens a link exactly as it is.
fn decoded(text: &str) -> Result<Project, String> {
    let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| DAMAGED)?;
    let json = match decompress_to_vec_zlib_with_limit(&bytes, MOST_BYTES) {
        Ok(json) => json,
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            let most = MOST_BYTES >> 20;
            return Err(format!("This link holds too much: a puzzle may have {most} MiB."));
        }
        Err(_) => return Err(DAMAGED.into()),
    };
    serde_json::from_slice(&json).map_err(|_| DAMAGED.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project(text: &str) -> Project {
        Project {
            name: "a.maze".into(),
            text: text.into(),
            files: [("b.maze".into(), "tile '🙂'".into())].into(),
        }
    }

    #[test]
    fn a_link_of_version_1_opens() {
        assert_eq!(
            unpacked(
                "eJyrVspLzE1VslJK1MtNrEpV0lEqSa0oAfJLi1MVYpSSwKIxSjF5QJm0zJzUYiWraqgoUFEJUERB_cP8mU3qSrW1AKK4GTU"
            ),
            Ok(project("use \"b.maze\"\n"))
        );
    }

    #[test]
    fn no_cut_and_no_slip_gives_another_puzzle() {
        let whole = project("piece p\n");
        let link = packed(&project("piece p\n")).unwrap();
        assert_eq!(unpacked(&link).as_ref(), Ok(&whole));
        for at in 0..link.len() {
            let is_harmless = |read| read == whole && at + MOST_LOST >= link.len();
            assert!(unpacked(&link[..at]).map_or_else(|why| why == DAMAGED, is_harmless));
            let slipped = format!("{}x{}", &link[..at], &link[at + 1..]);
            assert!(unpacked(&slipped).map_or_else(|why| why == DAMAGED, |read| read == whole));
        }
    }

    #[test]
    fn no_new_link_has_a_fragile_ending_and_old_ones_open_without_theirs() {
        let mut fragile = 0;
        for number in 0..1000 {
            let whole = project(&format!("// {}", number * 7919));
            let link = packed(&whole).unwrap();
            assert!(link.ends_with(|last: char| last.is_ascii_alphanumeric()), "{link}");
            assert_eq!(decoded(&link).as_ref(), Ok(&whole));

            let json = serde_json::to_vec(&whole).unwrap();
            let old = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, BEST_COMPRESSION));
            fragile += usize::from(old.ends_with(FRAGILE_ENDINGS));
            assert_eq!(unpacked(&old).as_ref(), Ok(&whole));
            assert_eq!(unpacked(old.trim_end_matches(FRAGILE_ENDINGS)).as_ref(), Ok(&whole));
        }
        assert!(fragile > 0);
    }

    #[test]
    fn sizes_are_bounded_both_ways() {
        let bomb = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&vec![b' '; MOST_BYTES + 1], 1));
        assert!(unpacked(&bomb).unwrap_err().contains("too much"));
        assert!(
            unpacked(&"A".repeat(MOST_CHARACTERS + 1))
                .unwrap_err()
                .contains("too long")
        );
        assert!(packed(&project(&" ".repeat(MOST_BYTES))).is_none());
    }
}
