//! Puts a failure of the grammar into the user's words.
//!
//! Each recogniser looks at the tokens around the failure, and gives an error if it knows the
//! mistake. If none does, `mismatch` says what the grammar expected.

mod binder;
mod character;
mod condition;
mod expectation;
mod guess;
mod mismatch;
mod operator;
mod placement;
mod several;
mod site;
mod variable;
mod word;

pub use word::spelt_out;

use super::grammar::Rule;
use super::limits::{MAX_DEPTH, MAX_ITEM_BYTES};
use super::lines::skip_blanks;
use super::loose;
use super::window::{Cause, Failure};
use crate::base::diagnostic::{Code, Diagnostic, FileId, Span};
use site::FailureSite;

/// The mistakes that have a message of their own. The first that fits is reported.
const RECOGNISERS: &[fn(&FailureSite) -> Option<Diagnostic>] = &[
    character::odd_character,
    guess::of_a_board,
    variable::map_domain,
    variable::map_start,
    variable::piece_block,
    variable::start_values,
    binder::several_names,
    binder::region,
    several::pushed,
    several::statement,
    condition::misplaced,
    expectation::claim,
    guess::of_a_feature,
    guess::of_a_declaration,
    guess::of_a_comprehension,
    placement::misplaced,
    placement::call,
    character::quoting,
    character::false_letter,
    operator::foreign,
    operator::misused,
    word::rotation,
    word::direction,
    word::reserved_word,
    word::lone_word,
    placement::layout,
    mismatch::unclosed_bracket,
];

/// The error for a refused item. `end` is where that item seems to end.
pub fn describe(text: &str, file: FileId, failure: &Failure, end: usize) -> Diagnostic {
    let head = Span::new(file, failure.start..loose::at(text, failure.start).end());
    let (at, expected) = match &failure.cause {
        Cause::Mismatch { at, expected } => (skip_blanks(text, *at), expected),
        Cause::TooDeep => {
            let message = format!("this is nested more than {MAX_DEPTH} deep");
            return Diagnostic::error(Code::TooDeep, head, message)
                .help("name a part of it with `def`");
        }
        Cause::TooLong => {
            let message = format!("this goes on for more than {} KiB", MAX_ITEM_BYTES >> 10);
            return Diagnostic::error(Code::TooLarge, head, message)
                .help("split it into several declarations or statements");
        }
    };
    let tokens: Vec<_> = loose::scan(&text[..end.max(failure.start)], failure.start)
        .filter(|token| token.rule != Rule::line_end)
        .collect();
    let rest = &text[at..];
    let site = FailureSite {
        file,
        item: failure.item,
        tokens: &tokens,
        index: tokens.partition_point(|token| token.end() <= at),
        on_line_end: rest.is_empty() || rest.starts_with('\n') || rest.starts_with("//"),
        expected,
    };
    RECOGNISERS
        .iter()
        .find_map(|recognise| recognise(&site))
        .unwrap_or_else(|| mismatch::mismatch(&site))
}
