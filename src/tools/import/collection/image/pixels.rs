//! Decodes a PNG of any colour type and depth.

use std::fmt;
use std::io::Cursor;

use png::{BitDepth, Decoder, DecodingError, Transformations};

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::too_large;
use crate::language::model::{Board, Colour};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const OPAQUE: u16 = u16::MAX;
/// From 8 bits to 16: 0xff times this is 0xffff.
const WIDENING: u16 = 0x101;

/// Whether a file starts as a PNG does.
pub fn opens(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// A decoded image. Its samples are grey, or red, green and blue, perhaps with alpha, row after
/// row.
pub struct Image {
    pub height: usize,
    samples: Vec<u8>,
    channels: usize,
    bytes_per_sample: usize,
    bytes_per_row: usize,
}

/// A pixel with 16 bits for each part, so that no two colours of an image become one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pixel {
    rgb: [u16; 3],
    alpha: u16,
}

impl Image {
    pub fn decode(bytes: &[u8], whole_file: Span) -> Result<Self, Box<Diagnostic>> {
        let refuse = |message: String, help: &str| {
            Box::new(Diagnostic::error(Code::BadGrid, whole_file, message).help(help))
        };
        let damaged = |error: DecodingError| {
            refuse(format!("this PNG cannot be read: {error}"), "save the image again")
        };
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);

        // A tiny file can declare a huge image, so its size is checked before any room is made.
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        let oversized = || Box::new(too_large(&[height, width], whole_file));
        if u64::from(width) * u64::from(height) > Board::MAX_CELLS as u64 {
            return Err(oversized());
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        if let Some(animation) = reader.info().animation_control
            && animation.num_frames > 1
        {
            let help = "save each frame as an image of its own";
            return Err(refuse("this PNG is an animation, and not one board".into(), help));
        }
        let mut samples = vec![0; reader.output_buffer_size().ok_or_else(oversized)?];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        Ok(Self {
            height: frame.height as usize,
            samples,
            channels: frame.color_type.samples(),
            bytes_per_sample: if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 },
            bytes_per_row: frame.line_size,
        })
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = Pixel> {
        let bytes = &self.samples[row * self.bytes_per_row..][..self.bytes_per_row];
        bytes
            .chunks_exact(self.channels * self.bytes_per_sample)
            .map(|bytes| self.pixel(bytes))
    }

    fn pixel(&self, bytes: &[u8]) -> Pixel {
        let sample = |channel: usize| match self.bytes_per_sample {
            1 => u16::from(bytes[channel]) * WIDENING,
            _ => u16::from_be_bytes([bytes[2 * channel], bytes[2 * channel + 1]]),
        };
        // The channels are grey, grey and alpha, RGB, or RGB and alpha.
        let has_alpha = self.channels.is_multiple_of(2);
        let alpha = if has_alpha { sample(self.channels - 1) } else { OPAQUE };
        let rgb = match self.channels {
            // Editors leave any colour under a transparent pixel.
            _ if alpha == 0 => [0; 3],
            1 | 2 => [sample(0); 3],
            _ => [sample(0), sample(1), sample(2)],
        };
        Pixel { rgb, alpha }
    }
}

impl Pixel {
    /// Its colour as it shows on white paper.
    pub fn colour(self) -> Colour {
        let on_white = |part: u16| {
            let ink = u32::from(u16::MAX - part) * u32::from(self.alpha) / u32::from(OPAQUE);
            let [high_byte, _] = (u16::MAX - ink as u16).to_be_bytes();
            high_byte
        };
        Colour(self.rgb.map(on_white))
    }
}

impl fmt::Display for Pixel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.alpha {
            0 => f.write_str("transparent"),
            _ => self.colour().fmt(f),
        }
    }
}
