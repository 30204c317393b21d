//! PNG images.

use png::{BitDepth, ColorType, Encoder};

use super::*;

/// Two rows of two pixels.
fn image(colours: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(colours);
    encoder.set_depth(depth);
    if colours == ColorType::Indexed {
        // Black that is transparent, and black.
        encoder.set_palette(vec![0; 6]);
        encoder.set_trns(vec![0, 255]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn rgb(pixels: [u32; 4]) -> Vec<u8> {
    let samples = pixels.map(|code| crate::language::model::Colour::hex(code).0);
    image(ColorType::Rgb, BitDepth::Eight, samples.as_flattened())
}

#[test]
fn dark_is_the_first_wall_in_every_colour_type_and_depth() {
    let kinds: [(ColorType, BitDepth, &[u8]); 6] = [
        (ColorType::Grayscale, BitDepth::One, &[0b1000_0000, 0b1100_0000]),
        (ColorType::Grayscale, BitDepth::Eight, &[200, 90, 200, 200]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[255, 0, 0, 255, 255, 0, 255, 0]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 0, 0, 255, 9, 0, 255, 0]),
        (ColorType::Indexed, BitDepth::Two, &[0b0001_0000, 0]),
        (ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 9, 0, 0, 99, 255, 0, 0, 0, 9, 0, 0, 0, 9]),
    ];
    for (colours, depth, samples) in kinds {
        read(DOTS, "<stdin>", image(colours, depth, samples)).is(&[".#/.."]);
    }
}

#[test]
fn a_looks_colour_is_its_symbol() {
    let tiles = "piece you\ntile 'S' holds you\ntile '.'\ntile '#', '1' wall\ntile 'X' is home\n\
                 look you color \"red\"\nlook home color \"gold\"\nlook '#', '1' color \"#eee\"";
    read(tiles, "a.png", rgb([0xff0000, 0xeeeeee, 0xffffff, 0xffd700])).is(&["S#/.X"]);

    let holes = format!("{DOTS}\ntile 'O' is hole\nlook hole color \"black\"");
    read(&holes, "a.png", rgb([0, 0xffffff, 0xffffff, 0])).is(&["#./.#"]);
    read(BLANKS, "a.png", rgb([0, 0xffffff, 0xffffff, 0xffffff])).is(&["# /  "]);
}

#[test]
fn a_colour_that_is_lost_or_ambiguous_is_named() {
    let marked = rgb([0xffffff, 0, 0xffffff, 0xff0000]);
    read(DOTS, "a.png", &marked)
        .says("2:2 warning", "#ff0000")
        .keeps(&[".#/.#"]);
    read(DIGITS, "a.png", &marked).says("1:1 error", "row 1, column 2 is #000000");
    let keys = format!("{DOTS}\ntile 'a', 'b' is key\nlook key color \"red\"");
    read(&keys, "a.png", &marked).says("1:1 error", "`a` or `b`");
}

#[test]
fn a_damaged_or_huge_image_is_refused() {
    let whole = rgb([0; 4]);
    let end_of_pixels = whole.len() - 24;
    for length in 8..end_of_pixels {
        read(DOTS, "a.png", &whole[..length]).says("1:1 error", "cannot be read");
    }

    // It has no pixels at all, so only its header can have been looked at.
    let mut huge = Vec::new();
    drop(Encoder::new(&mut huge, 100_000, 100_000).write_header().unwrap());
    read(DOTS, "a.png", huge).says("1:1 error", "100000 x 100000 cells is too large");
}
