//! Builds declarations.

use pest::iterators::Pair;

use super::reader::{Lookahead, Reader};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::model::{Pattern, Wrap};
use crate::language::syntax::ast::*;
use crate::language::syntax::grammar::{Parts, Rule, first_part, matched};
use crate::language::syntax::loose;
use crate::language::syntax::vocabulary::declaration_keyword;

impl<'t> Reader<'t> {
    /// Reads the next declaration, or steps over a broken one.
    pub fn declaration(&mut self, ahead: Lookahead<'t>) -> Decl {
        let start = self.at;
        let keyword;
        let mut kind = match self.take(Rule::declaration, ahead) {
            Ok(pair) => {
                let pair = first_part(pair);
                keyword = first_part(pair.clone()).as_str();
                self.declaration_kind(pair)
                    .unwrap_or_else(|| broken_declaration(keyword))
            }
            Err(failure) => {
                keyword = loose::at(self.text, start).text;
                let broken = self.recover(&failure);
                self.salvage_tile(start, broken)
            }
        };
        // The text that is left unread might declare anything.
        if self.has_given_up() {
            kind = DeclKind::Broken(Broken { kind: None, words: Vec::new() });
        }
        Decl { kind, span: self.span_from(start), keyword: self.span(start..start + keyword.len()) }
    }

    /// Reads a declaration as `declaration` does, and refuses those that only a file may hold.
    pub fn declaration_in_level(&mut self, ahead: Lookahead<'t>) -> Decl {
        let mut decl = self.declaration(ahead);
        if matches!(decl.kind, DeclKind::Title(_) | DeclKind::Use(_) | DeclKind::Level { .. }) {
            let word = &self.text[decl.keyword.bytes()];
            let message = format!("`{word}` cannot stand inside a level");
            self.diagnostics.push(
                Diagnostic::error(Code::Misplaced, decl.keyword, message)
                    .help("move it out, past the level's `}`"),
            );
            decl.kind = broken_declaration(word);
        }
        decl
    }

    /// Keeps the symbols of a `tile` whose mistake comes after them, so that a grid's other
    /// symbols are still checked.
    fn salvage_tile(&mut self, start: usize, broken: Broken) -> DeclKind {
        let written = self.text_from(start);
        let Some(head) = matched(Rule::tile_head, written) else {
            return DeclKind::Broken(broken);
        };
        // The symbols are known in full only if properties follow them, and no more quotes.
        let rest = written[head.as_span().end()..].trim_start();
        let has_properties = rest.starts_with('{') || loose::starts_with_word(rest);
        if !has_properties || rest.contains(['\'', '"']) || self.has_given_up() {
            return DeclKind::Broken(broken);
        }
        let symbols = Parts::of(head)
            .all(Rule::symbols)
            .map(|pair| self.symbols(pair))
            .collect();
        let prop = Prop { kind: PropKind::Broken(broken.words), span: self.span_from(start) };
        DeclKind::Tile { symbols, props: vec![prop] }
    }

    /// Builds a declaration that the grammar accepted. Returns `None` if an error was reported.
    fn declaration_kind(&mut self, pair: Pair<'t, Rule>) -> Option<DeclKind> {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        Some(match rule {
            Rule::title => DeclKind::Title(self.word(parts.one(Rule::string))),
            Rule::use_file => {
                let path = parts.one(Rule::string);
                // A path is not composed as other words are, since a file system may tell the forms
                // apart.
                let text = path.as_str().trim_matches('"').to_owned();
                DeclKind::Use(Word { text, span: self.span_of(&path) })
            }
            Rule::level => {
                let name = self.word(parts.one(Rule::string));
                let block = parts.one(Rule::declaration_block);
                let decls = self.block(block, Rule::declarations, Self::declaration_in_level);
                self.finish_item(parts.following());
                DeclKind::Level { name, decls }
            }
            Rule::tile => DeclKind::Tile {
                symbols: parts.all(Rule::symbols).map(|pair| self.symbols(pair)).collect(),
                props: self.properties(parts),
            },
            Rule::at => DeclKind::At {
                cells: parts.all(Rule::sum).map(|cell| self.expr(cell)).collect(),
                props: self.properties(parts),
            },
            Rule::after => DeclKind::After(self.body(parts)),
            Rule::lose => DeclKind::Lose {
                condition: self.expr(parts.one(Rule::expr)),
                because: self.because(parts),
            },
            Rule::board => DeclKind::Board(
                parts
                    .all(Rule::board_option)
                    .map(|pair| self.board_option(pair))
                    .collect(),
            ),
            Rule::link => DeclKind::Link {
                chains: parts.all(Rule::chain).map(|pair| self.chain(pair)).collect(),
                props: self.properties(parts),
            },
            Rule::look => DeclKind::Look {
                targets: parts.all(Rule::target).map(|pair| self.look_target(pair)).collect(),
                when: self.clause(&mut parts, Rule::when),
                props: self.look_properties(parts),
            },
            Rule::about => DeclKind::About(self.quoted_or_fenced(parts)?),
            Rule::edge => self.edge(parts)?,
            Rule::goal if parts.has(Rule::k_pattern) => {
                DeclKind::GoalPattern(self.picture(parts.one(Rule::picture))?)
            }
            Rule::goal => match parts.maybe(Rule::picture) {
                Some(picture) => DeclKind::GoalGrid(self.picture(picture)?),
                None => DeclKind::Goal(self.expr(parts.one(Rule::expr))),
            },
            Rule::grid => DeclKind::Grid(match parts.maybe(Rule::picture) {
                Some(picture) => Grid::Picture(self.picture(picture)?),
                None => Grid::Filled {
                    sizes: parts.all(Rule::expr).map(|size| self.expr(size)).collect(),
                    symbol: self.word(parts.one(Rule::symbol)),
                },
            }),
            Rule::start => match parts.maybe(Rule::picture) {
                Some(picture) => DeclKind::StartGrid(self.picture(picture)?),
                None => DeclKind::Start(self.start(parts)),
            },
            Rule::expect => DeclKind::Expect(self.expectation(parts)?),
            _ => self.named_declaration(rule, parts),
        })
    }

    fn start(&mut self, mut parts: Parts<'t>) -> Start {
        let piece = parts.maybe(Rule::name).map(|name| self.word(name));
        let cell = self.expr(parts.one(Rule::expr));
        let heading = match self.clause(&mut parts, Rule::facing) {
            Some(dir) => Some(StartHeading::Facing(dir)),
            None => self.clause(&mut parts, Rule::leaving).map(StartHeading::Leaving),
        };
        Start { piece, cell, heading, with: self.given_values(&mut parts) }
    }

    /// Builds an `edge`. Returns `None` if an error was reported.
    fn edge(&mut self, mut parts: Parts<'t>) -> Option<DeclKind> {
        let mut marks = Vec::new();
        for pair in parts.all(Rule::symbols) {
            let span = self.span_of(&pair);
            let symbols = self.symbols(pair);
            if matches!(symbols, TileSymbols::Other) {
                self.diagnostics.push(
                    Diagnostic::error(Code::Syntax, span, "an `edge` has no `other`")
                        .help("name each mark, as in `edge ':', '=' wall if not open`"),
                );
                return None;
            }
            marks.push(symbols);
        }
        Some(DeclKind::Edge { marks, condition: self.expr(parts.one(Rule::expr)) })
    }

    /// Builds one of the declarations whose keyword is followed by the name that they declare.
    fn named_declaration(&mut self, rule: Rule, mut parts: Parts<'t>) -> DeclKind {
        let name = self.word(parts.one(Rule::name));
        let solid = parts.has(Rule::k_solid);
        let joined = parts.has(Rule::k_joined);
        let params = match parts.maybe(Rule::params) {
            Some(pair) => self.params(pair),
            None => Vec::new(),
        };
        match rule {
            Rule::piece => {
                let group = parts.maybe(Rule::name).map(|group| self.word(group));
                let facing = self.clause(&mut parts, Rule::facing);
                let block = self.piece_block(parts);
                DeclKind::Piece(Piece { name, group, solid, joined, facing, block })
            }
            Rule::pieces => {
                let limit = self.clause(&mut parts, Rule::limit);
                let block = self.piece_block(parts);
                DeclKind::Pieces(Pieces { name, solid, joined, limit, block })
            }
            Rule::var => self.variable(name, parts),
            Rule::enumeration => {
                let members = parts.all(Rule::name).map(|member| self.word(member)).collect();
                DeclKind::Enum { name, members }
            }
            Rule::def if parts.has(Rule::statement_block) => {
                let body = Expr { kind: ExprKind::Do(self.body(parts)), span: name.span };
                DeclKind::Def { name, params, body }
            }
            Rule::def => DeclKind::Def { name, params, body: self.expr(parts.one(Rule::expr)) },
            Rule::action => DeclKind::Action { name, params, body: self.body(parts) },
            // Only `move_rule` is left.
            _ => {
                let cost = parts.maybe(Rule::expr).map(|cost| self.expr(cost));
                DeclKind::Move { name, params, cost, body: self.body(parts) }
            }
        }
    }

    fn params(&mut self, pair: Pair<'t, Rule>) -> Vec<Param> {
        let mut params = Vec::new();
        for param in Parts::of(pair).all(Rule::param) {
            let mut parts = Parts::of(param);
            let name = self.word(parts.one(Rule::name));
            let ty = self.ty(parts, Rule::inner);
            params.push(Param { name, ty });
        }
        params
    }

    /// Builds `'a'`, `'a'..'z'` or `other`.
    fn symbols(&self, pair: Pair<'t, Rule>) -> TileSymbols {
        let mut ends = Parts::of(pair).all(Rule::symbol).map(|symbol| self.word(symbol));
        match (ends.next(), ends.next()) {
            (Some(first), Some(last)) => TileSymbols::Range(first, last),
            (Some(only), None) => TileSymbols::One(only),
            _ => TileSymbols::Other,
        }
    }

    fn look_target(&self, pair: Pair<'t, Rule>) -> LookTarget {
        match Parts::of(pair.clone()).maybe(Rule::name) {
            Some(name) => LookTarget::Name(self.word(name)),
            None => LookTarget::Symbols(self.symbols(pair)),
        }
    }

    fn board_option(&self, pair: Pair<'t, Rule>) -> Spanned<BoardOption> {
        let span = self.span_of(&pair);
        let parts = Parts::of(pair.clone());
        let value = match first_part(pair).as_rule() {
            Rule::k_square => BoardOption::Pattern(Pattern::Square),
            Rule::k_diagonal => BoardOption::Pattern(Pattern::Diagonal),
            Rule::k_hex => BoardOption::Pattern(Pattern::Hex),
            Rule::k_floors => BoardOption::Floors,
            // A bare `wrap` joins both pairs of edges.
            Rule::k_wrap => BoardOption::Wrap(Wrap {
                across: !parts.has(Rule::k_down),
                down: !parts.has(Rule::k_across),
            }),
            _ => BoardOption::None,
        };
        Spanned { value, span }
    }

    fn chain(&mut self, pair: Pair<'t, Rule>) -> Chain {
        let parts = Parts::of(pair);
        Chain {
            ends: parts.all(Rule::link_end).map(|end| self.expr(end)).collect(),
            goes_back: parts.all(Rule::arrow).map(|arrow| arrow.as_str() == "<->").collect(),
        }
    }
}

/// A declaration that opens with `keyword`, and of which nothing more is known.
fn broken_declaration(keyword: &str) -> DeclKind {
    DeclKind::Broken(Broken { kind: declaration_keyword(keyword), words: Vec::new() })
}
