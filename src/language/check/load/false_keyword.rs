//! The parser takes an odd word for a misspelt keyword, as `lit` for `let`. Only the whole program
//! shows whether it is a name after all.

use foldhash::HashSet;

use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::syntax::ast::{
    Block, Decl, DeclKind, ExprKind, Param, PropKind, StmtKind, Word,
};
use crate::language::syntax::keywords;

/// Rewords each syntax error that offers a keyword in place of a declared name.
pub fn withdraw<'a>(
    decls: impl Iterator<Item = &'a Decl>,
    sources: &Sources,
    diagnostics: &mut [Diagnostic],
) {
    if !diagnostics.iter().any(guesses_keyword) {
        return;
    }
    let mut declared = DeclaredNames::default();
    for decl in decls {
        declared.add_declaration(decl);
    }
    for found in diagnostics {
        if !guesses_keyword(found) {
            continue;
        }
        let word = sources.text(found.label.span);
        if declared.names.contains(word) {
            *found = misplaced_name(word, found.label.span);
        }
    }
}

fn guesses_keyword(found: &Diagnostic) -> bool {
    let Some(fix) = &found.fix else { return false };
    found.code == Code::Syntax && fix.is_guess && keywords().contains(&fix.replacement)
}

fn misplaced_name(word: &str, span: Span) -> Diagnostic {
    let help = format!(
        "in a move, assign it with `{word} = ...`, `+=` or `-=`, or run an action with `{word}()`"
    );
    Diagnostic::error(Code::Syntax, span, format!("`{word}` cannot stand here"))
        .label("a name that the file declares")
        .help(help)
}

/// The names that a program declares, whatever their scopes.
#[derive(Default)]
struct DeclaredNames<'a> {
    names: HashSet<&'a str>,
}

impl<'a> DeclaredNames<'a> {
    fn add(&mut self, word: &'a Word) {
        self.names.insert(&word.text);
    }

    fn add_all(&mut self, words: &'a [Word]) {
        for word in words {
            self.add(word);
        }
    }

    fn add_signature(&mut self, name: &'a Word, params: &'a [Param]) {
        self.add(name);
        for param in params {
            self.add(&param.name);
        }
    }

    fn add_declaration(&mut self, decl: &'a Decl) {
        match &decl.kind {
            DeclKind::Level { decls, .. } => {
                for inner in decls {
                    self.add_declaration(inner);
                }
            }
            DeclKind::Piece(piece) => self.add(&piece.name),
            DeclKind::Pieces(group) => self.add(&group.name),
            DeclKind::Var { name, .. } => self.add(name),
            DeclKind::Enum { name, members } => {
                self.add(name);
                self.add_all(members);
            }
            DeclKind::Def { name, params, body } => {
                self.add_signature(name, params);
                if let ExprKind::Do(block) = &body.kind {
                    self.add_block(block);
                }
            }
            DeclKind::Action { name, params, body } | DeclKind::Move { name, params, body, .. } => {
                self.add_signature(name, params);
                self.add_block(body);
            }
            DeclKind::After(body) => self.add_block(body),
            DeclKind::Tile { props, .. } | DeclKind::At { props, .. } => {
                for prop in props {
                    if let PropKind::Is(tags) = &prop.kind {
                        self.add_all(tags);
                    }
                }
            }
            _ => {}
        }
    }

    fn add_block(&mut self, block: &'a Block) {
        for stmt in block {
            match &stmt.kind {
                StmtKind::Let { name, .. } | StmtKind::Var { name, .. } => self.add(name),
                StmtKind::For { each, body } => {
                    for binder in &each.binders {
                        self.add(&binder.name);
                    }
                    self.add_block(body);
                }
                StmtKind::If { then: body, otherwise, .. } | StmtKind::Try { body, otherwise } => {
                    self.add_block(body);
                    if let Some(otherwise) = otherwise {
                        self.add_block(otherwise);
                    }
                }
                StmtKind::Repeat { body, .. }
                | StmtKind::While { body, .. }
                | StmtKind::Together(body) => {
                    self.add_block(body);
                }
                _ => {}
            }
        }
    }
}
