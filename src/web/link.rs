//! A whole puzzle as the text of a link: JSON, compressed with zlib, in base 64 for URLs.
//! This is version 1 of links. Zlib's checksum is what shows that one was damaged.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::host::{Reply, argument, reply};
use super::project::{MOST_BYTES, Project};
use crate::diagnostic::grouped;

const MOST_CHARACTERS: usize = 500_000;
const BEST_COMPRESSION: u8 = 9;
const DAMAGED: &str = "This link is damaged: a part of it is missing or changed. Ask for it again, and copy all of it.";

#[wasm_bindgen]
pub fn pack(project: &Ts<Project>) -> Result<String, String> {
    packed(&argument(project)?)
}

#[wasm_bindgen]
pub fn unpack(text: &str) -> Reply<Project> {
    reply(unpacked(text)?)
}

fn packed(project: &Project) -> Result<String, String> {
    let json = serde_json::to_vec(project).map_err(|error| error.to_string())?;
    let text = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, BEST_COMPRESSION));
    let fits = json.len() <= MOST_BYTES && text.len() <= MOST_CHARACTERS;
    fits.then_some(text)
        .ok_or("This puzzle is too large for a link. Send it as a file or a page.".into())
}

fn unpacked(text: &str) -> Result<Project, String> {
    if text.len() > MOST_CHARACTERS {
        return Err(format!(
            "This link is too long: it may have {} characters.",
            grouped(MOST_CHARACTERS)
        ));
    }
    let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| DAMAGED)?;
    let json =
        decompress_to_vec_zlib_with_limit(&bytes, MOST_BYTES).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => {
                    format!("This link holds too much: a puzzle may have {} MiB.", MOST_BYTES >> 20)
                }
                _ => DAMAGED.into(),
            }
        })?;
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
        let (whole, link) = (project("piece p\n"), packed(&project("piece p\n")).unwrap());
        assert_eq!(unpacked(&link).as_ref(), Ok(&whole));
        for at in 0..link.len() {
            assert_eq!(unpacked(&link[..at]), Err(DAMAGED.into()));
            let slipped = format!("{}x{}", &link[..at], &link[at + 1..]);
            assert!(unpacked(&slipped).map_or_else(|why| why == DAMAGED, |read| read == whole));
        }
    }

    #[test]
    fn sizes_are_bounded_both_ways() {
        let bomb = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&vec![b' '; MOST_BYTES + 1], 1));
        assert!(unpacked(&bomb).unwrap_err().contains("too much"));
        assert!(unpacked(&"A".repeat(MOST_CHARACTERS + 1)).unwrap_err().contains("too long"));
        assert!(packed(&project(&" ".repeat(MOST_BYTES))).is_err());
    }
}
