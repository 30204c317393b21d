//! The parser takes an odd word for a misspelt keyword, as `lit` for `let`. Only the whole program
//! shows whether it is a name after all.

use foldhash::HashSet;

use crate::base::diagnostic::{Code, Diagnostic, Sources};
use crate::language::syntax::ast::{
    Block, Decl, DeclKind, Expr, ExprKind, Param, PropKind, StmtKind, Word,
};
use crate::language::syntax::keywords;

/// Rewords each syntax error that offers a keyword in place of a declared name.
pub fn withdraw<'a>(
    decls: impl Iterator<Item = &'a Decl>,
    sources: &Sources,
    diagnostics: &mut [Diagnostic],
) {
    let offers_keyword = |found: &&mut Diagnostic| {
        let Some(fix) = &found.fix else { return false };
        found.code == Code::Syntax && fix.is_guess && keywords().contains(&fix.replacement)
    };
    let mut suspects = diagnostics.iter_mut().filter(offers_keyword).peekable();
    if suspects.peek().is_none() {
        return;
    }
    let mut names = Names::default();
    for decl in decls {
        names.declaration(decl);
    }
    for found in suspects {
        let span = found.label.span;
        let word = sources.text(found.label.span);
        if names.0.contains(word) {
            *found = Diagnostic::error(Code::Syntax, span, format!("`{word}` cannot stand here"))
                .label("a name that the file declares")
                .help(format!(
                    "in a move, assign it with `{word} = ...`, `+=` or `-=`, \
                     or run an action with `{word}()`"
                ));
        }
    }
}

/// Every name that is declared, wherever it is in sight.
#[derive(Default)]
struct Names<'a>(HashSet<&'a str>);

impl<'a> Names<'a> {
    fn add(&mut self, words: impl IntoIterator<Item = &'a Word>) {
        self.0.extend(words.into_iter().map(|word| word.text.as_str()));
    }

    fn routine(&mut self, name: &'a Word, params: &'a [Param], body: Option<&'a Block>) {
        self.add(params.iter().map(|param| &param.name).chain([name]));
        if let Some(body) = body {
            self.block(body);
        }
    }

    fn declaration(&mut self, decl: &'a Decl) {
        match &decl.kind {
            DeclKind::Level { decls, .. } => decls.iter().for_each(|decl| self.declaration(decl)),
            DeclKind::Piece(piece) => self.add([&piece.name]),
            DeclKind::Pieces(group) => self.add([&group.name]),
            DeclKind::Var { name, .. } => self.add([name]),
            DeclKind::Enum { name, members } => self.add(members.iter().chain([name])),
            DeclKind::Def { name, params, body: Expr { kind: ExprKind::Do(body), .. } }
            | DeclKind::Action { name, params, body }
            | DeclKind::Move { name, params, body, .. } => self.routine(name, params, Some(body)),
            DeclKind::Def { name, params, .. } => self.routine(name, params, None),
            DeclKind::After(body) => self.block(body),
            DeclKind::Tile { props, .. } | DeclKind::At { props, .. } => {
                for prop in props {
                    if let PropKind::Is(names) = &prop.kind {
                        self.add(names);
                    }
                }
            }
            _ => {}
        }
    }

    fn block(&mut self, block: &'a Block) {
        for stmt in block {
            match &stmt.kind {
                StmtKind::Let { name, .. } | StmtKind::Var { name, .. } => self.add([name]),
                StmtKind::For { each, body } => self.routine(&each.name, &[], Some(body)),
                StmtKind::If { then: body, otherwise, .. } | StmtKind::Try { body, otherwise } => {
                    otherwise.iter().chain([body]).for_each(|block| self.block(block));
                }
                StmtKind::Repeat { body, .. } | StmtKind::While { body, .. } => self.block(body),
                _ => {}
            }
        }
    }
}
