//! The one call that turns bytes into text. In the playground the browser makes it, since the tables
//! of encoding_rs would be a twentieth of all that a visitor loads.

use std::borrow::Cow;

use encoding_rs::Encoding;

/// Some bytes as text, without their byte order mark.
pub struct DecodedText<'b> {
    /// It is borrowed only if the bytes are valid UTF-8 as they are.
    pub text: Cow<'b, str>,
    pub encoding: &'static Encoding,
    /// Whether U+FFFD stands for something that could not be read.
    pub is_damaged: bool,
}

/// A byte order mark overrules the encoding.
#[cfg(not(all(feature = "web", target_family = "wasm")))]
pub fn decoded<'b>(bytes: &'b [u8], encoding: &'static Encoding) -> DecodedText<'b> {
    let (text, encoding, is_damaged) = encoding.decode(bytes);
    DecodedText { text, encoding, is_damaged }
}

#[cfg(all(feature = "web", target_family = "wasm"))]
pub use browser::decoded;

#[cfg(all(feature = "web", target_family = "wasm"))]
mod browser {
    use wasm_bindgen::prelude::*;

    use super::{DecodedText, Encoding};

    #[wasm_bindgen(inline_js = "export function decode(bytes, label, fatal) {
        return new TextDecoder(label, { fatal }).decode(bytes);
    }")]
    extern "C" {
        #[wasm_bindgen(catch)]
        fn decode(bytes: &[u8], label: &str, fatal: bool) -> Result<String, JsValue>;
    }

    /// A byte order mark overrules the encoding. Both decoders follow the Encoding Standard.
    pub fn decoded<'b>(bytes: &'b [u8], encoding: &'static Encoding) -> DecodedText<'b> {
        let encoding = Encoding::for_bom(bytes).map_or(encoding, |(marked, _)| marked);
        let strict = decode(bytes, encoding.name(), true);
        let is_damaged = strict.is_err();
        let text = strict.or_else(|_| decode(bytes, encoding.name(), false));
        DecodedText { text: text.unwrap_or_default().into(), encoding, is_damaged }
    }
}
