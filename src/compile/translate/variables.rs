//! Symbolic variables. A scalar is its rank in its domain; a set is chunks of a bit for each rank;
//! a list is how much longer it is than its shortest, and then the rank of each value.

use super::sets::MOST_MEMBERS;
use super::translator::{Reachable, Translator};
use super::value::{Entry, ListVal, Point, SetVal, Val, decode};
use crate::compile::task::interval;
use crate::compile::task::{Arith, Compare, Term};
use crate::language::model::{Scalar, Set, Type, VarKind};

/// Up to this many members are compared one by one, where a table would be large.
const FEW_MEMBERS: u64 = 16;

impl Translator<'_> {
    pub fn variable(&mut self, var: usize) -> Reachable<Val> {
        let declared = &self.level.vars[var];
        let terms = self.path.state[self.var_terms(var)].to_vec();
        let domain = &self.world.domains[var];
        let shortest = match declared.kind {
            VarKind::Scalar => return self.of_rank(domain, terms[0]),
            VarKind::Set => return Ok(SetVal::Bits(domain.clone(), terms).into()),
            VarKind::List { shortest, .. } => shortest,
        };
        let len = self.circuit.arith_by(Arith::Add, terms[0], shortest as i64);
        let entry = |(&rank, place): (&Term, i64)| {
            let present = self.circuit.less(Term::Const(place - 1), len);
            Ok(Entry { present, place: Term::Const(place), value: self.of_rank(domain, rank)? })
        };
        let ranks = terms[1..].iter().zip(1..).filter(|_| !domain.is_empty());
        let entries = ranks.map(entry).collect::<Reachable<_>>()?;
        self.count_rounds(terms.len())
            .map(|()| ListVal { entries, len }.into())
    }

    fn of_rank(&mut self, domain: &Set, rank: Term) -> Reachable<Val> {
        let padded = &self.layout.padded;
        if let Some((low, _)) = domain.as_ints() {
            return Ok(Val::Number(self.circuit.arith_by(Arith::Add, rank, low)));
        }
        if domain.len() > MOST_MEMBERS {
            return self.give_up();
        }
        let values: Vec<Scalar> = domain.iter().collect();
        if values
            .iter()
            .all(|value| matches!(value, Scalar::Cell(cell) if self.level.board.contains(*cell)))
        {
            let numbers: Vec<_> = values
                .iter()
                .map(|cell| Scalar::Int(padded.number(cell.cell())))
                .collect();
            return Ok(Val::Point(Point::at(self.pick(rank, &numbers).term())));
        }
        Ok(self.pick(rank, &values))
    }

    /// A value's rank in a set, or -1.
    pub fn rank(&mut self, set: &Set, value: &Val, ty: &Type) -> Term {
        let number = |rank: Option<u64>| rank.map_or(-1, |rank| rank as i64);
        let board = &self.level.board;
        match (value, set.as_ints()) {
            (Val::Number(value), Some((low, high))) => {
                let fits = self.circuit.between(*value, Term::Const(low), Term::Const(high));
                let rank = self.circuit.arith_by(Arith::Subtract, *value, low);
                let rank = self.circuit.arith_by(Arith::Min, rank, high.saturating_sub(low));
                let rank = self.circuit.arith_by(Arith::Max, rank, 0);
                return self.circuit.select(fits, rank, Term::Const(-1));
            }
            (Val::Number(value), _)
                if interval::len(self.circuit.interval(*value)) <= MOST_MEMBERS =>
            {
                return self
                    .circuit
                    .map(*value, |value| number(set.rank(decode(&self.symbols, ty, value))));
            }
            (Val::Point(cell), _) if cell.known().is_some() => {
                return Term::Const(number(
                    cell.known().and_then(|cell| set.rank(Scalar::Cell(cell))),
                ));
            }
            (Val::Point(cell), _) if set.iter().all(|member| board.contains(member.cell())) => {
                let at = self.padded_number(*cell);
                let padded = &self.layout.padded;
                if self.circuit.is_foldable(at) || set.len() > FEW_MEMBERS {
                    return self
                        .circuit
                        .map(at, |at| number(set.rank(Scalar::Cell(padded.cell(at)))));
                }
            }
            _ => {}
        }
        if set.len() > MOST_MEMBERS {
            return self.circuit.fail();
        }
        set.iter().zip(0..).fold(Term::Const(-1), |rank, (member, index)| {
            let member = self.constant(member);
            let is_it = self.equal(value, &member);
            self.circuit.select(is_it, Term::Const(index), rank)
        })
    }

    /// The bit of a rank in one chunk of a set. Zero if it is in another.
    fn bit_of(&mut self, word: usize, rank: Term) -> Term {
        let width = self.layout.set_bits;
        let within = |rank: i64| rank.div_euclid(width.into()) == word as i64;
        self.circuit
            .map(rank, |rank| if within(rank) { 1 << (rank % i64::from(width)) } else { 0 })
    }

    pub fn has_rank(&mut self, words: &[Term], rank: Term) -> Term {
        let mut lacks = Term::TRUE;
        for (word, &bits) in words.iter().enumerate() {
            let bit = self.bit_of(word, rank);
            let not_here = self.circuit.compare(Compare::Disjoint, bits, bit);
            lacks = self.circuit.and(lacks, not_here);
        }
        self.circuit.not(lacks)
    }

    pub fn assign(&mut self, var: usize, value: Val, ty: &Type) -> Reachable<()> {
        let domain = &self.world.domains[var];
        let terms = self.var_terms(var);
        if let Val::List(list) = &value {
            return self.assign_list(var, list, ty.member());
        }
        let Val::Set(set) = value else {
            let rank = self.rank(domain, &value, ty);
            let fits = self.circuit.less(Term::Const(-1), rank);
            self.path.state[terms.start] = rank;
            return self.require(fits);
        };
        if let Some(chunks) = self.as_chunks(&set, domain) {
            self.path.state[terms].copy_from_slice(&chunks);
            return Ok(());
        }
        let members = self.listing(&set, ty.member())?;
        self.path.state[terms].fill(Term::ZERO);
        for (lanes, member) in members {
            self.only_where(lanes, |this| this.include(var, &member, ty.member(), true))?;
        }
        Ok(())
    }

    fn assign_list(&mut self, var: usize, list: &ListVal, ty: &Type) -> Reachable<()> {
        let declared = &self.level.vars[var];
        let VarKind::List { shortest, longest } = declared.kind else {
            unreachable!("the checker promised a list")
        };
        let shortest = shortest as i64;
        let longest = longest as i64;
        let fits = self.circuit.less(list.len, Term::Const(longest + 1));
        self.require(fits)?;
        let len = self.circuit.clamp(list.len, shortest, longest);
        let mut terms = vec![Term::ZERO; 1 + longest as usize];
        terms[0] = self.circuit.arith_by(Arith::Subtract, len, shortest);
        for entry in &list.entries {
            let rank = self.rank(&self.world.domains[var], &entry.value, ty);
            let is_outside = self.circuit.less(rank, Term::ZERO);
            let is_outside = self.circuit.and(is_outside, entry.present);
            let fits = self.circuit.not(is_outside);
            self.require(fits)?;
            let (first, last) = self.circuit.interval(entry.place);
            for place in first.max(1)..=last.min(longest) {
                self.count_round()?;
                let is_here = self.is_at(entry, Term::Const(place));
                terms[place as usize] = self.circuit.select(is_here, rank, terms[place as usize]);
            }
        }
        let places = self.var_terms(var);
        self.path.state[places].copy_from_slice(&terms);
        Ok(())
    }

    pub fn include(
        &mut self,
        var: usize,
        member: &Val,
        ty: &Type,
        is_present: bool,
    ) -> Reachable<()> {
        let rank = self.rank(&self.world.domains[var], member, ty);
        for (chunk, term) in self.var_terms(var).enumerate() {
            let bits = self.path.state[term];
            let bit = self.bit_of(chunk, rank);
            self.path.state[term] = if is_present {
                self.circuit.arith(Arith::Or, bits, bit)
            } else {
                self.without(bits, bit)
            };
        }
        let fits = self.circuit.less(Term::Const(-1), rank);
        self.require(if is_present { fits } else { Term::TRUE })
    }

    fn without(&mut self, bits: Term, unwanted: Term) -> Term {
        let wanted = self
            .circuit
            .arith_by(Arith::Xor, unwanted, (1 << self.layout.set_bits) - 1);
        self.circuit.arith(Arith::And, bits, wanted)
    }

    /// A set as the chunks of a variable with this domain, if it surely fits and that is easy.
    pub fn as_chunks(&mut self, set: &SetVal, domain: &Set) -> Option<Vec<Term>> {
        let count = domain.len().div_ceil(self.layout.set_bits.into()) as usize;
        let known = |set: &Set| {
            let mut chunks = vec![0; count];
            for member in set.iter() {
                let rank = domain.rank(member)?;
                chunks[(rank / u64::from(self.layout.set_bits)) as usize] |=
                    1 << (rank % u64::from(self.layout.set_bits));
            }
            Some(chunks)
        };
        Some(match set {
            SetVal::Bits(own, chunks) if own == domain => chunks.clone(),
            SetVal::Known(set) => known(set)?.into_iter().map(Term::Const).collect(),
            SetVal::OneOf(index, sets) => {
                let all = sets.iter().map(known).collect::<Option<Vec<_>>>()?;
                let chunk = |chunk: usize| {
                    self.circuit.map(*index, |index| {
                        all.get(index as usize).map_or(0, |chunks| chunks[chunk])
                    })
                };
                (0..count).map(chunk).collect()
            }
            SetVal::Union(a, b) | SetVal::Difference(a, b) | SetVal::Either(_, a, b) => {
                let pairs = self.as_chunks(a, domain)?.into_iter().zip(self.as_chunks(b, domain)?);
                let combine = |(a, b)| match set {
                    SetVal::Union(..) => self.circuit.arith(Arith::Or, a, b),
                    SetVal::Either(flag, ..) => self.circuit.select(*flag, a, b),
                    _ => self.without(a, b),
                };
                pairs.map(combine).collect()
            }
            _ => return None,
        })
    }
}
