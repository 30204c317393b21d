//! The one call that composes accents. In the playground the browser makes it, which spares a
//! visitor the tables.

/// The text in Unicode's form NFC, in which names and symbols are compared.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { nfc(text) }
}

#[cfg(not(all(feature = "web", target_family = "wasm")))]
fn nfc(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

#[cfg(all(feature = "web", target_family = "wasm"))]
#[wasm_bindgen::prelude::wasm_bindgen(inline_js = "export const nfc = (text) => text.normalize();")]
extern "C" {
    fn nfc(text: &str) -> String;
}
