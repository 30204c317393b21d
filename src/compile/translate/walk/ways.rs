//! Walks the expressions that follow the board's ways, and the barriers that shut those.

use std::rc::Rc;

use super::walker::RuleWalker;
use crate::compile::normal::{Barrier, Expr, Region};
use crate::compile::task::Term;
use crate::compile::translate::circuit::Reachable;
use crate::compile::translate::motion::{GuardedExit, IsShut, KnownWay, Seeds};
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::{Guarded, Symbolic, SymbolicSet};
use crate::language::model::{Scalar, Type};

impl<'c> RuleWalker<'c> {
    /// Does some work that is given the means to translate a barrier, if there is one.
    pub(super) fn with_barrier<T>(
        &self,
        barrier: Option<&Barrier>,
        work: impl FnOnce(Option<IsShut<'_, 'c>>) -> T,
    ) -> T {
        match barrier {
            Some(barrier) => work(Some(&|paths, exit| self.is_shut(paths, barrier, exit))),
            None => work(None),
        }
    }

    fn is_shut(
        &self,
        paths: &mut Paths<'c>,
        barrier: &Barrier,
        exit: GuardedExit,
    ) -> Reachable<Term> {
        paths.bind(barrier.cell, Symbolic::Cell(exit.cell));
        paths.bind(barrier.dir, Symbolic::Number(exit.dir));
        // The evaluator may not come to this gate, and then finds no error in it.
        paths.speculatively(|paths| self.holds_in(paths, exit.lanes, &barrier.is_shut))
    }

    pub(super) fn way(&self, paths: &mut Paths<'c>, cell: &Expr, dir: &Expr) -> Reachable<Term> {
        let from = self.encoding.values.geometry.padded_number(self.cell(paths, cell)?);
        let dir = self.term(paths, dir)?;
        Ok(self.motion.steps.has_way(paths.state(), from, dir))
    }

    pub(super) fn ray(
        &self,
        paths: &mut Paths<'c>,
        cell: &Expr,
        dir: &Expr,
        barrier: Option<&Barrier>,
    ) -> Reachable<Symbolic> {
        let cell = self.cell(paths, cell)?;
        let dir = self.term(paths, dir)?;
        paths.error_unless(self.motion.steps.is_direction(dir))?;
        let rays = &self.motion.rays;
        Ok(self
            .with_barrier(barrier, |barrier| rays.ray(paths, cell, dir, barrier))?
            .into())
    }

    pub(super) fn region(&self, paths: &mut Paths<'c>, region: &Region) -> Reachable<Symbolic> {
        let values = self.encoding.values;
        let seeds = self.value(paths, &region.seeds)?.into_set();
        let seeds = if let SymbolicSet::Listed(members) = &*seeds
            && let [Guarded { lanes: Term::TRUE, value }] = &members[..]
        {
            Seeds::One(value.cell())
        } else {
            Seeds::Among(self.collections.listing.list(paths.state(), &seeds, &Type::Cell)?)
        };
        let condition = |paths: &mut Paths<'c>, way: KnownWay| {
            paths.bind(region.from, values.scalars.constant(Scalar::Cell(way.from)));
            paths.bind(region.to, values.scalars.constant(Scalar::Cell(way.to)));
            paths.bind(region.dir, values.scalars.constant(Scalar::Dir(way.dir)));
            self.term(paths, &region.condition)
        };
        let on_board = self.motion.regions.region(paths, &seeds, &condition)?;

        // A seed is in the region even if it is off the board.
        let mut strays = match seeds {
            Seeds::One(cell) => vec![Guarded::always(Symbolic::Cell(cell))],
            Seeds::Among(cells) => cells,
        };
        strays.retain(|seed| !values.geometry.is_on_board(seed.value.cell()));
        if strays.is_empty() {
            return Ok(on_board.into());
        }
        Ok(SymbolicSet::Union(Rc::new(on_board), Rc::new(SymbolicSet::Listed(strays))).into())
    }
}
