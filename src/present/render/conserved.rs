//! The invariants by which a level is unsolvable, in words and marked boards.

use super::passage::Passage;
use crate::solve::{Conserved, ConservedQuantity, Counted, Marks};

/// More invariants than this are too many to read.
const MOST_SHOWN: usize = 4;

/// Each invariant, under its boards, and what follows from them.
pub fn passages(invariants: &[Conserved]) -> Vec<Passage<'_>> {
    let mut passages = Vec::new();
    for conserved in invariants.iter().take(MOST_SHOWN) {
        if let ConservedQuantity::Marked { marks, .. } = &conserved.quantity {
            for Marks { weight, cells } in marks {
                let meaning = if is_plain_count(marks) {
                    "marked".into()
                } else {
                    format!("marked {weight}")
                };
                passages.push(Passage::Marks { cells, meaning });
            }
        }
        passages.push(Passage::Paragraph(sentence(conserved)));
    }
    passages.push(Passage::Paragraph(match invariants.len() {
        0 => return passages,
        1 => "Every state that meets the goal breaks this.".into(),
        2..=MOST_SHOWN => "Every state that meets the goal breaks one of these.".into(),
        all => format!("Every state that meets the goal breaks one of {all} such rules."),
    }));
    passages
}

/// Whether the explanation opens with a picture of the start.
pub fn opens_with_picture(invariants: &[Conserved]) -> bool {
    matches!(invariants.first(), Some(Conserved { quantity: ConservedQuantity::Marked { .. }, .. }))
}

fn is_plain_count(marks: &[Marks]) -> bool {
    matches!(marks, [Marks { weight: 1, .. }])
}

/// What stays the same, and what it is at the start.
pub fn sentence(conserved: &Conserved) -> String {
    let subject = match &conserved.quantity {
        ConservedQuantity::Order { of, is_tied } => return order(&of.join(" and "), *is_tied),
        ConservedQuantity::Marked { counted, marks } => marked(counted, is_plain_count(marks)),
        ConservedQuantity::Numbers(numbers) => formula(numbers),
        ConservedQuantity::Weighted { of } => {
            format!("A certain weighted sum over {}", of.join(" and "))
        }
    };
    let value = match (conserved.modulus, conserved.at_start) {
        (0, value) => format!("is {value}"),
        (2, 0) => "is even".into(),
        (2, _) => "is odd".into(),
        (modulus, 0) => format!("is a multiple of {modulus}"),
        (modulus, rest) => format!("is {rest} more than a multiple of {modulus}"),
    };
    let when = if conserved.is_after_leaving { "after the first step" } else { "at the start" };
    format!("{subject} {value} {when}, and stays so after every move.")
}

fn order(of: &str, is_tied: bool) -> String {
    if !is_tied {
        return format!("Every move rearranges {of} by an even number of exchanges.");
    }
    format!(
        "Exchanging two of {of} takes their order from even to odd, or back. A move does that just \
         when it also changes a second parity, as a slide takes the gap to the other colour of a \
         chessboard. So neither parity can change alone."
    )
}

fn marked(counted: &Counted, is_plain_count: bool) -> String {
    match (counted, is_plain_count) {
        (Counted::Symbol(symbol), true) => format!("The number of marked cells that show {symbol}"),
        (Counted::Symbol(symbol), false) => format!("The sum of the marks where {symbol} shows"),
        (Counted::MemberOf(set), true) => format!("The number of marked cells in {set}"),
        (Counted::MemberOf(set), false) => format!("The sum of the marks of the cells in {set}"),
        (Counted::Standing(name), true) => format!("The count of {name} on marked cells"),
        (Counted::Standing(name), false) => format!("The sum of the marks under {name}"),
    }
}

fn formula(numbers: &[(String, i128)]) -> String {
    let mut text = String::new();
    let (added, taken): (Vec<_>, Vec<_>) = numbers.iter().partition(|(_, factor)| *factor > 0);
    for (name, factor) in added.into_iter().chain(taken) {
        text += match (text.is_empty(), *factor < 0) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        if factor.abs() != 1 {
            text += &format!("{} * ", factor.abs());
        }
        text += name;
    }
    format!("`{text}`")
}
