//! Sets in the form in which a variable holds them: one bit for each rank in its domain, cut into
//! chunks of which each is one term.

use super::symbolic::SymbolicSet;
use crate::compile::task::{Arith, CHUNK_BITS, Term};
use crate::compile::translate::circuit::Circuit;
use crate::language::model::Set;

/// Computes with the chunks of sets.
#[derive(Clone, Copy)]
pub struct BitSets<'c> {
    circuit: &'c Circuit,
}

/// The chunks of two sets over one domain.
pub struct AlignedChunks {
    pub domain: Set,
    pub first: Vec<Term>,
    pub second: Vec<Term>,
}

impl<'c> BitSets<'c> {
    pub fn new(circuit: &'c Circuit) -> Self {
        Self { circuit }
    }

    /// The bit of a rank in the chunk with this index. It is 0 where the rank is in another chunk,
    /// or negative.
    pub fn bit(&self, chunk_index: usize, rank: Term) -> Term {
        let width = i64::from(CHUNK_BITS);
        self.circuit.map(rank, |rank| {
            if rank.div_euclid(width) == chunk_index as i64 { 1 << (rank % width) } else { 0 }
        })
    }

    pub fn has_rank(&self, chunks: &[Term], rank: Term) -> Term {
        let lacks = |(index, &chunk)| self.circuit.disjoint(chunk, self.bit(index, rank));
        self.circuit
            .not(self.circuit.all(chunks.iter().enumerate().map(lacks)))
    }

    /// A chunk with some bits cleared.
    pub fn without(&self, chunk: Term, unwanted: Term) -> Term {
        let wanted = self.circuit.arith_by(Arith::Xor, unwanted, (1 << CHUNK_BITS) - 1);
        self.circuit.arith(Arith::And, chunk, wanted)
    }

    /// Two sets as chunks, if one is in that form already and the other can be put in it.
    pub fn align<'s>(&self, a: &'s SymbolicSet, b: &'s SymbolicSet) -> Option<AlignedChunks> {
        let domain_of = |set: &'s SymbolicSet| {
            if let SymbolicSet::Bits { domain, .. } = set { Some(domain) } else { None }
        };
        let domain = domain_of(a).or(domain_of(b))?;
        let first = self.chunks_of(a, domain);
        let second = self.chunks_of(b, domain);
        Some(AlignedChunks { first: first?, second: second?, domain: domain.clone() })
    }

    /// A set as chunks over a domain. `None` unless it surely lies within the domain, and the
    /// chunks can be had without listing it.
    pub fn chunks_of(&self, set: &SymbolicSet, domain: &Set) -> Option<Vec<Term>> {
        let circuit = self.circuit;
        match set {
            SymbolicSet::Bits { domain: own, chunks } => (own == domain).then(|| chunks.clone()),
            SymbolicSet::Known(set) => {
                Some(self.known_chunks(set, domain)?.into_iter().map(Term::Const).collect())
            }
            SymbolicSet::OneOf { index, sets } => {
                let known = sets.iter().map(|set| self.known_chunks(set, domain));
                let known: Vec<Vec<i64>> = known.collect::<Option<_>>()?;
                let chunk = |chunk: usize| {
                    circuit.map(*index, |set| known.get(set as usize).map_or(0, |set| set[chunk]))
                };
                Some((0..self.chunk_count(domain)).map(chunk).collect())
            }
            SymbolicSet::Union(a, b) => {
                self.combine(a, b, domain, |a, b| circuit.arith(Arith::Or, a, b))
            }
            SymbolicSet::Difference(a, b) => self.combine(a, b, domain, |a, b| self.without(a, b)),
            SymbolicSet::Either { flag, then, otherwise } => {
                self.combine(then, otherwise, domain, |a, b| circuit.select(*flag, a, b))
            }
            SymbolicSet::Tiles { .. }
            | SymbolicSet::Outside
            | SymbolicSet::LinksFrom(_)
            | SymbolicSet::Reached { .. }
            | SymbolicSet::Flooded { .. }
            | SymbolicSet::Listed(_)
            | SymbolicSet::Range { .. } => None,
        }
    }

    fn combine(
        &self,
        a: &SymbolicSet,
        b: &SymbolicSet,
        domain: &Set,
        combine: impl Fn(Term, Term) -> Term,
    ) -> Option<Vec<Term>> {
        let a = self.chunks_of(a, domain)?;
        let b = self.chunks_of(b, domain)?;
        Some(a.into_iter().zip(b).map(|(a, b)| combine(a, b)).collect())
    }

    fn chunk_count(&self, domain: &Set) -> usize {
        domain.len().div_ceil(CHUNK_BITS.into()) as usize
    }

    /// `None` if the set has a member that the domain lacks.
    fn known_chunks(&self, set: &Set, domain: &Set) -> Option<Vec<i64>> {
        let width = u64::from(CHUNK_BITS);
        let mut chunks = vec![0; self.chunk_count(domain)];
        for member in set.iter() {
            let rank = domain.rank(member)?;
            chunks[(rank / width) as usize] |= 1 << (rank % width);
        }
        Some(chunks)
    }
}
