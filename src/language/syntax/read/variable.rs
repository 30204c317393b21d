//! Builds what declares variables or gives them their start: `var`, a piece's block, and `with`.

use pest::iterators::Pair;

use super::reader::{Lookahead, Reader};
use crate::language::syntax::ast::{
    Broken, DeclKind, Expr, ExprKind, Given, MapEntry, PieceBlock, PieceVar, Spanned, Word,
};
use crate::language::syntax::grammar::{Parts, Rule, first_part};

impl<'t> Reader<'t> {
    /// Builds what follows the name of a `var` that is a declaration.
    pub fn variable(&mut self, name: Word, mut parts: Parts<'t>) -> DeclKind {
        let keys = parts.maybe(Rule::keys).map(|keys| Parts::of(keys).one(Rule::domain));
        DeclKind::Var {
            name,
            keys: keys.map(|pair| Box::new(self.domain(pair))),
            domain: parts.maybe(Rule::domain).map(|pair| self.domain(pair)),
            limit: self.clause(&mut parts, Rule::limit).map(Box::new),
            value: self.start_value(parts),
        }
    }

    /// Builds the value of a `var` or of a setting, which may be the start of a map.
    pub fn start_value(&mut self, mut parts: Parts<'t>) -> Expr {
        let Some(start) = parts.maybe(Rule::map_start) else {
            return self.expr(parts.one(Rule::expr));
        };
        let span = self.span_of(&start);
        let entries = Parts::of(start).all(Rule::map_entry);
        let entries = entries.map(|entry| self.map_entry(entry)).collect();
        Expr { kind: ExprKind::MapStart(entries), span }
    }

    fn map_entry(&mut self, pair: Pair<'t, Rule>) -> MapEntry {
        let key = first_part(pair.clone());
        let span = self.span_of(&key);
        let key = (key.as_rule() != Rule::k_other).then(|| self.expr(key));
        let mut parts = Parts::of(pair);
        parts.one(Rule::colon);
        MapEntry { key: Spanned { value: key, span }, value: self.expr(parts.one(Rule::inner)) }
    }

    /// Reads the block that ends a `piece` or `pieces`, if there is one.
    pub fn piece_block(&mut self, mut parts: Parts<'t>) -> PieceBlock {
        let mut block = PieceBlock::default();
        let Some(pair) = parts.maybe(Rule::piece_block) else { return block };
        for line in self.block(pair, Rule::piece_vars, Self::piece_var) {
            match line {
                Ok(var) => block.vars.push(var),
                Err(broken) => block.broken.extend(broken.words),
            }
        }
        self.finish_item(parts.following());
        block
    }

    /// Reads the next line of a piece's block, or steps over a broken one.
    pub fn piece_var(&mut self, ahead: Lookahead<'t>) -> Result<PieceVar, Broken> {
        let mut parts = match self.take(Rule::piece_var, ahead) {
            Ok(pair) => Parts::of(pair),
            Err(failure) => return Err(self.recover(&failure)),
        };
        Ok(PieceVar {
            name: self.word(parts.one(Rule::name)),
            domain: self.domain(parts.one(Rule::domain)),
            limit: self.clause(&mut parts, Rule::limit),
            value: self.expr(parts.one(Rule::expr)),
        })
    }

    /// The values after `with`, if that is among the parts.
    pub fn given_values(&mut self, parts: &mut Parts<'t>) -> Vec<Given> {
        let mut values = Vec::new();
        let Some(with) = parts.maybe(Rule::with) else { return values };
        for given in Parts::of(with).all(Rule::given) {
            let mut parts = Parts::of(given);
            let name = self.word(parts.one(Rule::name));
            values.push(Given { name, value: self.expr(parts.one(Rule::expr)) });
        }
        values
    }
}
