//! Piles of discs on pegs.

use foldhash::HashMap;

use super::canvas::{GREY, centred, ink_on, text_width};
use super::gauge_layout::{BAR_HEIGHT, GaugeLayout, STACK_WIDTH};
use super::point::{Point, Size};
use super::stamp::{Art, Stamp};
use crate::language::model::Colour;
use crate::present::scene::{Gauge, GaugeForm, Stacks};

/// Every disc is wider than its peg by so much, and so has room for its number.
const LEAST_WIDTH: i64 = 24;
const MOST_THICKNESS: i64 = 34;
/// The tip of a peg stands clear of the highest disc.
const TIP: i64 = 20;
/// The number of a thinner disc could not be read.
const LEAST_NUMBERED_THICKNESS: i64 = 14;

/// How thick each disc is, if a pile may have so many.
fn thickness(tallest: usize) -> i64 {
    ((BAR_HEIGHT - TIP) / tallest.max(1) as i64).clamp(1, MOST_THICKNESS)
}

pub fn stamps(
    layout: &GaugeLayout,
    gauge: usize,
    stacks: &Stacks,
    piles: &[Vec<i64>],
    colour: Colour,
) -> Vec<Stamp> {
    let height = thickness(piles.iter().map(Vec::len).fold(stacks.tallest, usize::max));
    let width_of = stacks.widths(piles, STACK_WIDTH - LEAST_WIDTH - 12);

    // A disc is known by its number, and by how many of that number come before it. So it keeps its
    // key from state to state, and is seen to move.
    let mut numbers = piles.concat();
    numbers.sort_unstable();
    let mut met: HashMap<i64, usize> = HashMap::default();
    let mut stamps = Vec::new();
    for (place, discs) in piles.iter().enumerate() {
        let foot = layout.foot(gauge, place);
        stamps.push(Stamp::new(place, Art::Peg { gauge, place, discs: discs.clone() }, foot));
        for (&number, below) in discs.iter().zip(0..) {
            let earlier = met.entry(number).or_default();
            let key = piles.len() + numbers.partition_point(|&other| other < number) + *earlier;
            *earlier += 1;
            let size = Size { width: LEAST_WIDTH + width_of(number), height };
            let at = foot - Point::new(0, below * height + height / 2);
            stamps.push(Stamp::new(key, Art::Disc { number, size, colour }, at));
        }
    }
    stamps
}

/// A peg on its base, with its foot on the origin and its name under it.
pub fn peg(gauge: &Gauge, place: usize) -> String {
    let GaugeForm::Stacks(stacks) = &gauge.form else { return String::new() };
    let height = thickness(stacks.tallest) * stacks.tallest as i64 + TIP;
    let half = STACK_WIDTH / 2;
    let caption = gauge.name_of_place(place);
    let font = (22 * STACK_WIDTH / text_width(&caption, 22).max(1)).min(22);
    format!(
        "<path d=\"M0 4V-{height}M-{half} 4H{half}\" stroke=\"#8c959f\" stroke-width=\"8\" \
         stroke-linecap=\"round\"/>{}",
        centred(&caption, Point::new(0, 32), font, GREY)
    )
}

/// A disc from the side, centred on the origin.
pub fn disc(number: i64, size: Size, colour: Colour) -> String {
    let Size { width, height } = size;
    let mut markup = format!(
        "<rect x=\"-{}\" y=\"-{}\" width=\"{width}\" height=\"{height}\" rx=\"{}\" fill=\"{colour}\" \
         stroke=\"{}\" stroke-width=\"{}\"/>",
        width / 2,
        height / 2,
        height / 3,
        colour.darker(),
        if height < LEAST_NUMBERED_THICKNESS { 1 } else { 2 },
    );
    if height >= LEAST_NUMBERED_THICKNESS {
        markup += &centred(&number.to_string(), Point::ORIGIN, height * 3 / 5, ink_on(colour));
    }
    markup
}
