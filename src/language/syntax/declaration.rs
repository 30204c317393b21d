//! Builds declarations.

use pest::iterators::Pair;

use super::ast::*;
use super::grammar::{Parts, Rule, first_part, matched};
use super::loose;
use super::reader::{Ahead, Reader};
use super::vocabulary::declaration_keyword;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::model::{Pattern, Wrap};

impl<'t> Reader<'t> {
    pub fn declaration(&mut self, ahead: Ahead<'t>) -> Decl {
        let start = self.at;
        let (word, mut kind) = match self.take(Rule::declaration, ahead).map(first_part) {
            Ok(pair) => {
                let word = first_part(pair.clone()).as_str();
                (word, self.declaration_kind(pair).unwrap_or_else(|| broken(word)))
            }
            Err(failure) => {
                let broken = self.recover(&failure);
                (loose::at(self.text, start).text, self.salvage_tile(start, broken))
            }
        };
        if self.has_given_up() {
            kind = DeclKind::Broken(Broken { kind: None, words: Vec::new() });
        }
        Decl { kind, span: self.span_from(start), keyword: self.span(start..start + word.len()) }
    }

    pub fn declaration_in_level(&mut self, ahead: Ahead<'t>) -> Decl {
        let mut decl = self.declaration(ahead);
        if matches!(decl.kind, DeclKind::Title(_) | DeclKind::Use(_) | DeclKind::Level { .. }) {
            let word = &self.text[decl.keyword.bytes()];
            let message = format!("`{word}` cannot stand inside a level");
            self.diagnostics.push(
                Diagnostic::error(Code::Misplaced, decl.keyword, message)
                    .help("move it out, past the level's `}`"),
            );
            decl.kind = broken(word);
        }
        decl
    }

    /// Keeps the symbols of a `tile` whose mistake comes after them, so that a grid's other
    /// symbols are still checked.
    fn salvage_tile(&mut self, start: usize, broken: Broken) -> DeclKind {
        let written = &self.text[start..self.at.min(self.text.len())];
        let Some(head) = matched(Rule::tile_head, written).filter(|head| {
            let rest = written[head.as_span().end()..].trim_start();
            (rest.starts_with('{') || loose::starts_with_word(rest))
                && !rest.contains(['\'', '"'])
                && !self.has_given_up()
        }) else {
            return DeclKind::Broken(broken);
        };
        let symbols = Parts::of(head)
            .all(Rule::symbols)
            .map(|pair| self.symbols(pair))
            .collect();
        let props =
            vec![Prop { kind: PropKind::Broken(broken.words), span: self.span_from(start) }];
        DeclKind::Tile { symbols, props }
    }

    /// `None` if an error was reported.
    fn declaration_kind(&mut self, pair: Pair<'t, Rule>) -> Option<DeclKind> {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        Some(match rule {
            Rule::title => DeclKind::Title(self.word(parts.one(Rule::string))),
            Rule::use_file => {
                let path = parts.one(Rule::string);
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
                props: self.look_properties(parts),
            },
            Rule::about => DeclKind::About(match parts.maybe(Rule::string) {
                Some(text) => {
                    let quoted = self.bytes_of(&text);
                    self.span(quoted.start + 1..quoted.end - 1)
                }
                None => self.fenced(parts, "text")?[0],
            }),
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
            Rule::start => DeclKind::Start(Start {
                piece: parts.maybe(Rule::name).map(|name| self.word(name)),
                cell: self.expr(parts.one(Rule::expr)),
                heading: (self.clause(&mut parts, Rule::facing).map(StartHeading::Facing))
                    .or_else(|| self.clause(&mut parts, Rule::leaving).map(StartHeading::Leaving)),
            }),
            Rule::expect => DeclKind::Expect(self.expectation(parts)?),
            _ => self.named_declaration(rule, parts),
        })
    }

    fn named_declaration(&mut self, rule: Rule, mut parts: Parts<'t>) -> DeclKind {
        let name = self.word(parts.one(Rule::name));
        let solid = parts.has(Rule::k_solid);
        let joined = parts.has(Rule::k_joined);
        let params = parts
            .maybe(Rule::params)
            .map_or(Vec::new(), |params| self.params(params));
        match rule {
            Rule::piece => {
                let group = parts.maybe(Rule::name).map(|group| self.word(group));
                let facing = self.clause(&mut parts, Rule::facing);
                DeclKind::Piece(Piece { name, group, solid, joined, facing })
            }
            Rule::pieces => {
                let limit = self.clause(&mut parts, Rule::limit);
                DeclKind::Pieces(Pieces { name, solid, joined, limit })
            }
            Rule::var => DeclKind::Var {
                name,
                domain: parts
                    .maybe(Rule::domain)
                    .map(|pair| self.ty(Parts::of(pair), Rule::expr)),
                limit: self.clause(&mut parts, Rule::limit).map(Box::new),
                value: self.expr(parts.one(Rule::expr)),
            },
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
            _ => {
                let cost = parts.maybe(Rule::expr).map(|cost| self.expr(cost));
                DeclKind::Move { name, params, cost, body: self.body(parts) }
            }
        }
    }

    fn params(&mut self, pair: Pair<'t, Rule>) -> Vec<Param> {
        (Parts::of(pair).all(Rule::param).map(Parts::of))
            .map(|mut parts| Param {
                name: self.word(parts.one(Rule::name)),
                ty: self.ty(parts, Rule::inner),
            })
            .collect()
    }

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

    fn expectation(&mut self, mut parts: Parts<'t>) -> Option<Expect> {
        let is_cost = parts.has(Rule::k_cost);
        Some(match parts.maybe(Rule::int) {
            None => Expect::Unsolvable,
            Some(cost) if is_cost => {
                Expect::Cost(Spanned { value: self.int(&cost)? as u64, span: self.span_of(&cost) })
            }
            Some(count) => Expect::Solutions(self.word(count)),
        })
    }
}

/// A declaration that opens with `keyword`, and of which nothing more is known.
fn broken(keyword: &str) -> DeclKind {
    DeclKind::Broken(Broken { kind: declaration_keyword(keyword), words: Vec::new() })
}
