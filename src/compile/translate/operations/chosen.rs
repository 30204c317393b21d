//! The variable that a key chooses, which may be another in each lane.

use std::ops::Range;

use crate::compile::task::Term;
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::encoding::EncodingLayer;
use crate::compile::translate::path::{Paths, SymbolicState};
use crate::compile::translate::value::{GuardedBody, Symbolic};
use crate::language::model::Type;

/// All the variables that a key may choose. A piece's may differ in their domains.
pub struct Chosen {
    pub(super) parts: Vec<LikeVariables>,
}

/// Some variables of one kind and domain, whose terms therefore mean the same.
pub(super) struct LikeVariables {
    /// Any one of them.
    pub var: usize,
    /// The lanes in which one of them is chosen.
    pub lanes: Term,
    choice: VariableChoice,
}

enum VariableChoice {
    /// The variables of a map, and the rank of the key.
    ByRank {
        vars: Range<usize>,
        rank: Term,
    },
    Listed(Vec<GuardedVar>),
}

/// A variable, and the lanes in which it is chosen.
#[derive(Clone, Copy)]
struct GuardedVar {
    lanes: Term,
    var: usize,
}

impl Chosen {
    /// The same variable in every lane.
    pub(super) fn always(var: usize) -> Self {
        let choice = VariableChoice::Listed(vec![GuardedVar { lanes: Term::TRUE, var }]);
        Self { parts: vec![LikeVariables { var, lanes: Term::TRUE, choice }] }
    }

    /// A key that the map lacks refuses the move.
    pub(super) fn of_map(
        encoding: &EncodingLayer,
        paths: &mut Paths,
        map: usize,
        key: &Symbolic,
        ty: &Type,
    ) -> Reachable<Self> {
        let map = &encoding.world.level.maps[map];
        let rank = encoding.values.scalars.rank(&map.keys, key, ty);
        paths.require(encoding.values.circuit.is_natural(rank))?;
        if let Term::Const(rank) = rank {
            return Ok(Self::always(map.vars.start + rank as usize));
        }
        let choice = VariableChoice::ByRank { vars: map.vars.clone(), rank };
        Ok(Self { parts: vec![LikeVariables { var: map.vars.start, lanes: Term::TRUE, choice }] })
    }

    /// A piece that lacks the variable is an error.
    pub(super) fn of_piece(
        encoding: &EncodingLayer,
        paths: &mut Paths,
        piece: &[GuardedBody],
        piece_var: usize,
    ) -> Reachable<Self> {
        let EncodingLayer { world, values, pieces, .. } = encoding;
        let var_of = |body: usize| world.level.bodies[body].var(piece_var);
        values.circuit.budget.count_rounds(piece.len())?;
        let has_it = pieces.flag_by_body(piece, |body| Term::Const(var_of(body).is_some().into()));
        paths.error_unless(has_it)?;

        let are_alike = |a: usize, b: usize| {
            world.level.vars[a].kind == world.level.vars[b].kind
                && world.domains[a] == world.domains[b]
        };
        let mut sorts: Vec<Vec<GuardedVar>> = Vec::new();
        for &GuardedBody { lanes, body } in piece {
            let Some(var) = var_of(body) else { continue };
            let lanes = if piece.len() == 1 { Term::TRUE } else { lanes };
            match sorts.iter_mut().find(|sort| are_alike(sort[0].var, var)) {
                Some(sort) => sort.push(GuardedVar { lanes, var }),
                None => sorts.push(vec![GuardedVar { lanes, var }]),
            }
        }
        let is_one_sort = sorts.len() == 1;
        let part = |vars: Vec<GuardedVar>| LikeVariables {
            var: vars[0].var,
            lanes: if is_one_sort {
                Term::TRUE
            } else {
                values.circuit.any(vars.iter().map(|own| own.lanes))
            },
            choice: VariableChoice::Listed(vars),
        };
        Ok(Self { parts: sorts.into_iter().map(part).collect() })
    }
}

impl LikeVariables {
    /// The terms of the variable that is chosen.
    pub fn load(&self, encoding: &EncodingLayer, state: &SymbolicState) -> Reachable<Vec<Term>> {
        let EncodingLayer { layout, values, variables, .. } = encoding;
        let circuit = values.circuit;
        if let VariableChoice::ByRank { vars, rank } = &self.choice
            && layout.vars[vars.start].start == layout.vars[vars.end - 1].end
        {
            return Ok(look_up_constants(encoding, vars, *rank));
        }
        let candidates = self.candidates(circuit)?;
        let first = candidates.first().map_or(self.var, |first| first.var);
        let mut terms = variables.terms(state, first);
        for &GuardedVar { lanes, var } in candidates.iter().skip(1) {
            circuit.budget.count_rounds(terms.len())?;
            for (chosen, own) in terms.iter_mut().zip(variables.terms(state, var)) {
                *chosen = circuit.select(lanes, own, *chosen);
            }
        }
        Ok(terms)
    }

    /// Gives new terms to the variable that is chosen.
    pub fn store(
        &self,
        encoding: &EncodingLayer,
        state: &mut SymbolicState,
        terms: &[Term],
    ) -> Reachable<()> {
        for GuardedVar { lanes, var } in self.candidates(encoding.values.circuit)? {
            encoding.variables.set_terms(state, var, lanes, terms);
        }
        Ok(())
    }

    fn candidates(&self, circuit: &Circuit) -> Reachable<Vec<GuardedVar>> {
        let (vars, rank) = match &self.choice {
            VariableChoice::Listed(vars) => return Ok(vars.clone()),
            VariableChoice::ByRank { vars, rank } => (vars, *rank),
        };
        let mut candidates = Vec::new();
        for value in circuit.possible_values(rank) {
            circuit.budget.count_round()?;
            if (0..vars.len() as i64).contains(&value) {
                let lanes = circuit.equal(rank, Term::Const(value));
                candidates.push(GuardedVar { lanes, var: vars.start + value as usize });
            }
        }
        Ok(candidates)
    }
}

/// The terms of one of a map's variables, none of which ever changes. Each is one table.
fn look_up_constants(encoding: &EncodingLayer, vars: &Range<usize>, rank: Term) -> Vec<Term> {
    let EncodingLayer { world, values, variables, .. } = encoding;
    let term = |index| {
        values.circuit.map(rank, |rank| {
            let var = vars.start + rank.clamp(0, vars.len() as i64 - 1) as usize;
            variables.number_for(var, &world.level.vars[var].start, index)
        })
    };
    (0..variables.term_count(vars.start)).map(term).collect()
}
