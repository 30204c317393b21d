//! Piles of discs as text.

use unicode_width::UnicodeWidthStr;

use super::block::{TextBlock, side_by_side};
use crate::present::render::style::{Ink, Style, clean};
use crate::present::scene::Stacks;

/// A disc reaches a character further to each side for each unit up to this many, and beyond that
/// is drawn to scale.
const MOST_REACH: i64 = 9;
const GAP: usize = 2;

/// The piles side by side, each on its peg and over its name.
pub fn draw(name: &str, stacks: &Stacks, piles: &[Vec<i64>], ink: Ink, style: Style) -> TextBlock {
    let discs = || piles.iter().flatten().copied();
    let reach = discs().fold(stacks.widest, i64::max).min(MOST_REACH);
    let reach_of = stacks.widths(piles, reach);
    let digits = discs().map(|disc| disc.to_string().len()).fold(1, usize::max);
    let height = piles.iter().map(Vec::len).fold(stacks.tallest, usize::max);

    let mut blocks = Vec::new();
    for (place, pile) in piles.iter().enumerate() {
        let caption = clean(&stacks.caption(name, place)).into_owned();
        let width = caption.width().max(2 * reach as usize + digits);
        let mut block = TextBlock::default();
        let mut push_centred = |text: &str, ink| {
            let spare = width - text.width();
            let line =
                " ".repeat(spare / 2) + &style.paint(ink, text) + &" ".repeat(spare - spare / 2);
            block.push(line, width);
        };
        for row in (0..height).rev() {
            match pile.get(row) {
                Some(&disc) => {
                    let wing = "■".repeat(reach_of(disc) as usize);
                    push_centred(&format!("{wing}{disc:digits$}{wing}"), ink);
                }
                None => push_centred("│", Ink::Faint),
            }
        }
        push_centred(&"─".repeat(width), Ink::Faint);
        push_centred(&caption, Ink::Plain);
        blocks.push(block);
    }
    side_by_side(&blocks, GAP)
}
