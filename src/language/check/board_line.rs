//! What the options of a `board` line add up to.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::model::{Lattice, Pattern, Wrap};
use crate::language::syntax::ast::{BoardOption, Decl, DeclKind, Spanned};

#[derive(Default)]
pub struct BoardLine {
    pub lattice: Lattice,
    pub wrap: Wrap,
    pub is_none: bool,
}

impl BoardLine {
    /// With an error if two options do not go together. The later is then left out.
    pub fn of(decl: Option<&Decl>) -> (Self, Option<Diagnostic>) {
        let mut line = Self::default();
        let mut error = None;
        let Some(DeclKind::Board(options)) = decl.map(|decl| &decl.kind) else {
            return (line, error);
        };
        for (index, option) in options.iter().enumerate() {
            if let Some(found) = options[..index].iter().find_map(|first| conflict(first, option)) {
                error = Some(found);
                break;
            }
            match option.value {
                BoardOption::Pattern(pattern) => line.lattice.pattern = pattern,
                BoardOption::Floors => line.lattice.has_floors = true,
                BoardOption::Wrap(wrap) => line.wrap = wrap,
                BoardOption::None => line.is_none = true,
            }
        }
        (line, error)
    }
}

fn conflict(first: &Spanned<BoardOption>, second: &Spanned<BoardOption>) -> Option<Diagnostic> {
    use BoardOption::{Floors, None as NoBoard, Pattern as Of, Wrap};
    let twice = |message: &str| Diagnostic::clash(message.into(), first.span, second.span);
    let odd = |message| Diagnostic::error(Code::BadBoard, first.span.to(second.span), message);
    Some(match (first.value, second.value) {
        (NoBoard, _) | (_, NoBoard) => {
            odd("`none` takes no other option").help("write `board none`")
        }
        (Of(_), Of(_)) => twice("a board has one kind of cell")
            .help("choose one of `square`, `diagonal` and `hex`"),
        (Floors, Floors) => twice("`floors` is named twice").help("name it once"),
        (Wrap(_), Wrap(_)) => {
            twice("`wrap` is named twice").help("`wrap` alone joins all four edges")
        }
        (Of(Pattern::Hex), Wrap(_)) | (Wrap(_), Of(Pattern::Hex)) => {
            odd("a hex board cannot wrap").help("take `wrap` out; join single cells with `link`")
        }
        _ => return None,
    })
}
