//! What the options of a `board` line add up to.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::model::{Lattice, Pattern, Wrap};
use crate::language::syntax::ast::{BoardOption, Decl, DeclKind, Spanned};

/// The shape of a board. The default is that of a level with no `board` line.
#[derive(Default)]
pub struct BoardLine {
    pub lattice: Lattice,
    pub wrap: Wrap,
    /// Whether the line is `board none`.
    pub is_boardless: bool,
    /// The error, if two options do not go together. The later of them, and all after it, are left
    /// out.
    pub conflict: Option<Diagnostic>,
}

impl BoardLine {
    pub fn of(decl: Option<&Decl>) -> Self {
        let mut line = Self::default();
        let Some(Decl { kind: DeclKind::Board(options), .. }) = decl else { return line };
        for (index, option) in options.iter().enumerate() {
            line.conflict = options[..index].iter().find_map(|earlier| conflict(earlier, option));
            if line.conflict.is_some() {
                break;
            }
            match option.value {
                BoardOption::Pattern(pattern) => line.lattice.pattern = pattern,
                BoardOption::Floors => line.lattice.has_floors = true,
                BoardOption::Wrap(wrap) => line.wrap = wrap,
                BoardOption::None => line.is_boardless = true,
            }
        }
        line
    }
}

/// The error for two options that do not go together.
fn conflict(first: &Spanned<BoardOption>, second: &Spanned<BoardOption>) -> Option<Diagnostic> {
    let twice = |message: &str| Diagnostic::clash(message.into(), first.span, second.span);
    let at_odds = |message| Diagnostic::error(Code::BadBoard, first.span.to(second.span), message);
    Some(match (first.value, second.value) {
        (BoardOption::None, _) | (_, BoardOption::None) => {
            at_odds("`none` takes no other option").help("write `board none`")
        }
        (BoardOption::Pattern(_), BoardOption::Pattern(_)) => twice("a board has one kind of cell")
            .help("choose one of `square`, `diagonal` and `hex`"),
        (BoardOption::Floors, BoardOption::Floors) => {
            twice("`floors` is named twice").help("name it once")
        }
        (BoardOption::Wrap(_), BoardOption::Wrap(_)) => {
            twice("`wrap` is named twice").help("`wrap` alone joins all four edges")
        }
        (BoardOption::Pattern(Pattern::Hex), BoardOption::Wrap(_))
        | (BoardOption::Wrap(_), BoardOption::Pattern(Pattern::Hex)) => {
            at_odds("a hex board cannot wrap")
                .help("take `wrap` out; join single cells with `link`")
        }
        _ => return None,
    })
}
