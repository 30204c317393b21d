//! Places in a text: the core counts bytes, and JavaScript counts units of UTF-16.

/// Pairs of offsets, in bytes and in units: at the start, and after each character that is not ASCII.
pub struct Offsets(Vec<(u32, u32)>);

impl Offsets {
    /// `decoded` lacks any byte order marks that `shown` begins with.
    pub fn new(shown: &str, decoded: &str) -> Self {
        let mut units = shown.chars().take_while(|&char| char == '\u{feff}').count() as u32;
        let mut pairs = vec![(0, units)];
        for (at, char) in decoded.char_indices() {
            units += char.len_utf16() as u32;
            pairs.extend((!char.is_ascii()).then_some(((at + char.len_utf8()) as u32, units)));
        }
        pairs.push((decoded.len() as u32, units));
        Self(pairs)
    }

    pub fn in_units(&self, offset: u32) -> u32 {
        let (bytes, units) = self.0[self.0.partition_point(|pair| pair.0 <= offset) - 1];
        units + (offset - bytes)
    }

    /// A place outside the text is taken to its nearer end.
    pub fn in_bytes(&self, offset: u32) -> usize {
        let offset = offset.clamp(self.0[0].1, self.0[self.0.len() - 1].1);
        let (bytes, units) = self.0[self.0.partition_point(|pair| pair.1 <= offset) - 1];
        (bytes + (offset - units)) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_goes_there_and_back() {
        let text = "a─b🙂é\nz";
        let offsets = Offsets::new(&format!("\u{feff}{text}"), text);
        for at in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
            let units = 1 + text[..at].encode_utf16().count() as u32;
            assert_eq!((offsets.in_units(at as u32), offsets.in_bytes(units)), (units, at));
        }
        assert_eq!([0, 99].map(|units| offsets.in_bytes(units)), [0, text.len()]);
    }
}
