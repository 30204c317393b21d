//! Walks the statements that step, add and remove pieces.

use std::collections::BTreeMap;

use super::walker::RuleWalker;
use crate::compile::normal::{Expr, Given, Pushing, Solids, Stmt};
use crate::compile::task::Term;
use crate::compile::translate::circuit::Reachable;
use crate::compile::translate::motion::Push;
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::{Guarded, GuardedBody, dir_of};

/// The operands of an `add`.
pub(super) struct Newcomer<'n> {
    pub group: usize,
    pub cell: &'n Expr,
    pub facing: Option<&'n Expr>,
    pub with: &'n [Given],
}

impl<'c> RuleWalker<'c> {
    pub(super) fn step(
        &self,
        paths: &mut Paths<'c>,
        piece: &Expr,
        dir: &Expr,
        pushing: Option<&Pushing>,
        solids: Solids,
    ) -> Reachable<()> {
        let piece = &self.piece(paths, piece)?;
        let dir = self.term(paths, dir)?;
        let Some(pushing) = pushing else {
            paths.error_unless(self.motion.steps.is_direction(dir))?;
            return self.motion.movement.step(paths, piece, dir, solids);
        };
        let yielding = &self.yielding(paths, pushing)?;
        paths.error_unless(self.motion.steps.is_direction(dir))?;
        self.with_barrier(pushing.barrier.as_ref(), |barrier| {
            self.motion
                .pushes
                .push(paths, &Push { piece, dir, yielding, solids, barrier })
        })
    }

    /// The bodies that a step may push, each with the lanes in which it may.
    fn yielding(&self, paths: &mut Paths<'c>, pushing: &Pushing) -> Reachable<Vec<GuardedBody>> {
        let owned = pushing.owners.iter().flat_map(|&owner| self.level.owned_by(owner));
        let mut by_body: BTreeMap<_, _> = owned.map(|body| (body, Term::TRUE)).collect();
        for pick in &pushing.picks {
            for Guarded { lanes, value } in self.picked(paths, pick)? {
                for own in value.into_bodies() {
                    let yields = by_body.entry(own.body).or_insert(Term::FALSE);
                    *yields = self.circuit.or(*yields, self.circuit.and(lanes, own.lanes));
                }
            }
        }
        Ok(by_body
            .into_iter()
            .map(|(body, lanes)| GuardedBody { lanes, body })
            .collect())
    }

    /// A direction that a piece is to face. Up or down is an error.
    pub(super) fn heading(&self, paths: &mut Paths<'c>, dir: &Expr) -> Reachable<Term> {
        let dir = self.term(paths, dir)?;
        paths.error_unless(self.circuit.test(dir, |dir| !dir_of(dir).is_vertical()))?;
        Ok(dir)
    }

    pub(super) fn add(
        &self,
        paths: &mut Paths<'c>,
        newcomer: &Newcomer,
        solids: Solids,
    ) -> Reachable<()> {
        let Newcomer { group, cell, facing, with } = *newcomer;
        let cell = self.cell(paths, cell)?;
        let heading = facing.map(|dir| self.heading(paths, dir)).transpose()?;
        let values = with.iter().map(|given| self.value(paths, &given.value));
        let values = values.collect::<Reachable<Vec<_>>>()?;
        let piece = self.motion.movement.add(paths, group, cell, heading, solids)?;
        for (given, value) in with.iter().zip(values) {
            let variables = &self.operations.variables;
            variables.give(paths, &piece, given.piece_var, value, &given.value.ty)?;
        }
        Ok(())
    }

    pub(super) fn remove(&self, paths: &mut Paths<'c>, piece: &Expr) -> Reachable<()> {
        let piece = self.piece(paths, piece)?;
        self.motion.movement.remove(paths, &piece)?;
        self.operations.variables.reset(paths.state_mut(), &piece);
        Ok(())
    }

    pub(super) fn together(&self, paths: &mut Paths<'c>, body: &[Stmt]) -> Reachable<()> {
        let before = paths.state().clone();
        paths.together(
            |paths| self.block(paths, body),
            |after| self.motion.collisions.are_avoided(&before, after),
        )
    }
}
