//! Places in a text: the core counts bytes, and JavaScript counts units of UTF-16.

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};

const UTF_16: WideEncoding = WideEncoding::Utf16;

/// Converts the offsets of one text, both ways.
pub struct Offsets {
    index: LineIndex,
    /// Where each line starts, in units. The index converts only within a line.
    line_starts: Vec<u32>,
    /// Where the text ends, in units.
    end: u32,
}

impl Offsets {
    /// `decoded` lacks any byte order marks that `shown` begins with.
    pub fn new(shown: &str, decoded: &str) -> Self {
        let mut end = shown.chars().take_while(|&char| char == '\u{feff}').count() as u32;
        let mut line_starts = vec![end];
        for line in decoded.split_inclusive('\n') {
            end += UTF_16.measure(line) as u32;
            if line.ends_with('\n') {
                line_starts.push(end);
            }
        }
        Self { index: LineIndex::new(decoded), line_starts, end }
    }

    /// An offset that is no place in the text is taken to its end.
    pub fn in_units(&self, bytes: u32) -> u32 {
        let place = self.index.try_line_col(TextSize::new(bytes));
        match place.and_then(|place| self.index.to_wide(UTF_16, place)) {
            Some(WideLineCol { line, col }) => self.line_starts[line as usize] + col,
            None => self.end,
        }
    }

    /// A place outside the text is taken to its nearer end.
    pub fn in_bytes(&self, units: u32) -> usize {
        let units = units.clamp(self.line_starts[0], self.end);
        let line = self.line_starts.partition_point(|&start| start <= units) - 1;
        let wide = WideLineCol { line: line as u32, col: units - self.line_starts[line] };
        let place = self.index.to_utf8(UTF_16, wide);
        let offset = place.and_then(|place| self.index.offset(place));
        offset.unwrap_or(self.index.len()).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_goes_there_and_back() {
        for text in ["a─b🙂é\nz", "é\n\n🙂\n", ""] {
            let offsets = Offsets::new(&format!("\u{feff}{text}"), text);
            for bytes in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
                let units = 1 + text[..bytes].encode_utf16().count() as u32;
                assert_eq!(offsets.in_units(bytes as u32), units);
                assert_eq!(offsets.in_bytes(units), bytes);
            }
            assert_eq!(offsets.in_bytes(0), 0);
            assert_eq!(offsets.in_bytes(99), text.len());
        }
    }
}
