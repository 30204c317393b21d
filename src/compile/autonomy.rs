//! Finds the part of a state that evolves by itself, whatever the player does: what only `after`
//! changes, in statements that read nothing else. It is a function of the number of moves.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use crate::base::limits::Limits;
use crate::compile::task::{End, Layout, Timeline};
use crate::language::eval::{MAX_ROUNDS, Machine, World};
use crate::language::model::{
    Domain, ExprKind, Node, Owner, Part, Rules, State, Stmt, StmtKind, Usage, Use,
};

/// A timeline is given up after so many moves, words or rounds of loops in all.
const MOST_TICKS: usize = 1 << 14;
const MOST_WORDS: usize = 1 << 19;
const MOST_ROUNDS: u64 = 40_000_000;

/// Tests meet the horizon often.
const FIRST_TICKS: usize = if cfg!(test) { 2 } else { 64 };

/// How far a timeline is worked out, at most. Most searches end long before it repeats.
#[derive(Clone, Copy)]
pub enum Horizon<'t> {
    None,
    First,
    /// Twice as far as this one of the same level.
    Past(&'t Timeline),
}

/// Parts of a state, as a bit for each piece, then for each variable, and last for all tiles.
type Things = FixedBitSet;

pub struct Autonomy<'l> {
    things: Things,
    bodies: usize,
    /// The stretches of `after` blocks that change them, in order. Nothing between those reads them.
    pub stretches: Vec<&'l [Stmt]>,
}

/// Each statement of the `after` blocks by itself, but one that binds a local with the rest of its block.
pub fn stretches(rules: &Rules) -> impl Iterator<Item = &[Stmt]> {
    rules.after.iter().flat_map(|block| {
        let binds = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Let(_) | StmtKind::Declare(_));
        let (single, rest) = block.split_at(block.iter().position(binds).unwrap_or(block.len()));
        single.chunks(1).chain((!rest.is_empty()).then_some(rest))
    })
}

/// What some statements may read or write, and what they may write.
fn touched(world: &World, stmts: &[Stmt], usage: &Usage) -> (Things, Things) {
    let level = world.level;
    let bodies = world.level.bodies.len();
    let tiles = bodies + level.vars.len();
    let [mut used, mut written] = [(); 2].map(|()| Things::with_capacity(tiles + 1));
    for (body, own) in level.bodies.iter().enumerate() {
        let owners = [
            (body < level.rules.pieces.len()).then_some(Owner::Single(body)),
            own.group.map(Owner::Group),
        ];
        let changes = [Use::Step, Use::Jump, Use::Face, Use::Remove, Use::Add];
        written.set(body, changes.into_iter().any(|how| usage.find(&owners, how).is_some()));
    }
    let mut note =
        |node: Node| {
            match node {
                Node::Stmt(Stmt {
                    kind: StmtKind::Assign { var, .. } | StmtKind::Include { var, .. },
                    ..
                }) => written.insert(bodies + var),
                // Neither puts a wall under any piece.
                Node::Stmt(Stmt {
                    kind: StmtKind::SetSymbol { .. } | StmtKind::Swap(..), ..
                }) if world.has_changing_walls() => used.insert_range(..bodies),
                Node::Domain(&Domain::Members(group)) => used.extend(level.members(group)),
                Node::Expr(expr) => match expr.kind {
                    ExprKind::Var(var) => used.insert(bodies + var),
                    ExprKind::Piece(body) => used.insert(body),
                    ExprKind::Covered(group) => used.extend(level.members(group)),
                    _ => {}
                },
                _ => {}
            }
            let reads_board = [Part::Tiles, Part::Attributes, Part::Angles]
                .into_iter()
                .any(|part| node.reads(part));
            if reads_board && node.reads(Part::Pieces) && !node.writes(Part::Tiles) {
                used.extend(world.solids.iter().copied());
            }
            if !world.tiling.slots.is_empty() {
                used.set(tiles, used[tiles] || reads_board);
                written.set(
                    tiles,
                    written[tiles] || node.writes(Part::Tiles) || node.writes(Part::Angles),
                );
            }
        };
    for stmt in stmts.iter() {
        level.rules.walk_through(Node::Stmt(stmt), &mut note);
    }
    used.union_with(&written);
    (used, written)
}

impl<'l> Autonomy<'l> {
    /// `None` if nothing evolves by itself.
    pub fn of(world: &World<'l>) -> Option<Self> {
        let rules = &*world.level.rules;
        let of_stretch =
            |stmts: &'l [Stmt]| (stmts, touched(world, stmts, &Usage::of_block(rules, stmts)));
        let all: Vec<_> = stretches(rules).map(of_stretch).collect();
        let mut things = all.first()?.1.0.clone();
        things.insert_range(..);
        let by_moves = Usage::of_moves(rules);
        for rule in rules.moves.iter() {
            things.difference_with(&touched(world, &rule.body, &by_moves).1);
        }
        // The step of `start ... leaving` is over before any timeline starts.
        while let Some((_, (_, written))) = all
            .iter()
            .find(|(_, (used, written))| !used.is_subset(&things) && !written.is_disjoint(&things))
        {
            things.difference_with(written);
        }
        let is_own = |(_, (_, written)): &&(_, (Things, Things))| !written.is_disjoint(&things);
        let first = all.iter().position(|own| is_own(&own))?;
        let last = all.iter().rposition(|own| is_own(&own))?;
        let (own, between): (Vec<_>, Vec<_>) = all[first..=last].iter().partition(is_own);
        // Only what is written is timed: the rest never changes, or is no part of it.
        things.clear();
        for (_, (_, written)) in own.iter() {
            things.union_with(written);
        }
        let stretches = own.iter().map(|(stmts, _)| *stmts).collect();
        let is_unwatched = between.iter().all(|(_, (used, _))| used.is_disjoint(&things));
        is_unwatched.then_some(Self { things, bodies: world.level.bodies.len(), stretches })
    }

    pub fn has_body(&self, body: usize) -> bool {
        self.things[body]
    }

    pub fn has_var(&self, var: usize) -> bool {
        self.things[self.bodies + var]
    }

    pub fn has_tiles(&self) -> bool {
        self.things[self.things.len() - 1]
    }

    /// Runs it from the start until it repeats, fails or gets to the horizon. `layout` must have its
    /// slots set apart. `None` if that takes too long.
    pub fn timeline(
        &self,
        (world, limits): (&World, &Limits),
        layout: &Layout,
        (start, horizon): (&State, Horizon),
    ) -> Option<Arc<Timeline>> {
        let (mut rows, mut state, most) = match horizon {
            Horizon::Past(Timeline { rows, end: End::Horizon(last), .. }) => {
                (rows[..rows.len() - 1].to_vec(), last.clone(), 2 * rows.len())
            }
            Horizon::First => (Vec::new(), start.clone(), FIRST_TICKS),
            Horizon::None | Horizon::Past(_) => (Vec::new(), start.clone(), usize::MAX),
        };
        let mut ticks: HashMap<_, _> = rows.iter().cloned().zip(0..).collect();
        let mut machine = Machine::within(world, limits);
        let mut rounds = 0;
        let end = loop {
            let row: Arc<[u64]> = layout.timed_words(&state).into();
            if let Some(&again) = ticks.get(&row) {
                break End::Repeat(again);
            } else if rows.len() >= MOST_TICKS
                || rows.len() * row.len() > MOST_WORDS
                || rounds > MOST_ROUNDS
            {
                return None;
            }
            ticks.insert(row.clone(), rows.len());
            rows.push(row);
            if rows.len() == most {
                break End::Horizon(state);
            }
            let ran = machine.run(&self.stretches, &mut state);
            limits.look().ok()?;
            if ran.is_err() {
                break End::Stop;
            }
            // The rest of a move adds rounds of its own. A compiled one adds far fewer than half
            // the limit, so below this the two together cannot be an endless loop.
            if machine.rounds() > MAX_ROUNDS / 2 {
                return None;
            }
            rounds += machine.rounds();
        };
        Some(Timeline { rows, ticks, end }.into())
    }
}
