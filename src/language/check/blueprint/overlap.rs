//! Finds where two lines set the same thing for overlapping ranges of symbols.

use crate::base::diagnostic::Span;

/// Says that the text at `span` sets `key` for the symbols numbered from `first` to `last`.
/// The fields are in the order that `overlaps` sorts by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim<K> {
    pub key: K,
    pub first: u32,
    pub last: u32,
    pub span: Span,
}

/// Two places that both set `key` for some symbol.
pub struct Overlap<K> {
    pub key: K,
    pub first: Span,
    pub second: Span,
}

/// Sweeps over the claims of each key from the lowest symbol up. A range may hold very many
/// symbols, so they are never listed.
pub fn overlaps<K: Copy + Ord>(mut claims: Vec<Claim<K>>) -> Vec<Overlap<K>> {
    claims.sort();
    let mut overlaps = Vec::new();
    for rivals in claims.chunk_by(|a, b| a.key == b.key) {
        let mut furthest = rivals[0];
        for &claim in &rivals[1..] {
            // One line may name a symbol twice.
            if claim.first <= furthest.last && claim.span != furthest.span {
                overlaps.push(Overlap { key: claim.key, first: furthest.span, second: claim.span });
            }
            if claim.last >= furthest.last {
                furthest = claim;
            }
        }
    }
    overlaps
}
