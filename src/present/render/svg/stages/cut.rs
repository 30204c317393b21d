//! Cuts a route into stages. Each takes as many moves as stay clear, which gives the fewest stages.

use std::iter;
use std::ops::Range;

use super::plan::MarkPlan;
use super::sketch::MoveSketch;
use super::wakes::placed_wakes;
use crate::language::model::{Route, State};
use crate::present::play::Narrator;
use crate::present::render::svg::painter::Painter;
use crate::present::render::svg::point::Vector;

/// A move that only words can tell has a board of its own, unless that would make more boards than
/// this, which is about a page of them.
const BOARDS_FOR_WORDS: usize = 24;
/// Even then, a caption lists no more of them.
const MOST_IN_WORDS: usize = 8;

/// The moves of one stage, and their marks.
pub struct RouteCut<'s> {
    /// Indexes into the route.
    pub moves: Range<usize>,
    pub plan: MarkPlan<'s>,
    pub wakes: Vec<Vec<Vector>>,
}

impl<'s> RouteCut<'s> {
    /// `first` is the index of the first of these moves, which must fit into one stage.
    fn new(painter: &Painter<'s>, start: State, first: usize, moves: &[MoveSketch]) -> Self {
        let mut plan = MarkPlan::new(painter.stage, start);
        for sketch in moves {
            _ = plan.add(sketch);
        }
        // With no lines to go by, nobody could tell which of several moves a wake belongs to.
        let is_in_words = moves.iter().any(MoveSketch::is_unseen);
        let has_wakes = if is_in_words { moves.len() == 1 } else { !plan.is_busy() };
        let wakes = if has_wakes { placed_wakes(&mut plan, moves) } else { Vec::new() };
        Self { moves: first..first + moves.len(), plan, wakes }
    }

    /// A stage of just one move.
    pub fn of_move(painter: &Painter<'s>, start: State, mut sketch: MoveSketch) -> Self {
        opened(painter, &start, &mut sketch);
        Self::new(painter, start, 0, &[sketch])
    }
}

/// The stages in order. The route is played only as far as they are asked for.
pub fn cut<'s>(
    painter: &'s Painter<'s>,
    narrator: &'s Narrator,
    route: &'s Route,
) -> impl Iterator<Item = RouteCut<'s>> {
    let most_in_words = route.steps.len().div_ceil(BOARDS_FOR_WORDS).min(MOST_IN_WORDS);
    let mut waiting = narrator
        .narrate(route)
        .map(|narrated| (MoveSketch::new(painter, &narrated), narrated.before))
        .peekable();
    let mut done = 0;
    iter::from_fn(move || {
        let (mut first, start) = waiting.next()?;
        let mut trial = opened(painter, &start, &mut first);
        let mut in_words = usize::from(first.is_unseen());
        let mut moves = vec![first];
        while let Some((next, _)) = waiting.peek() {
            in_words += usize::from(next.is_unseen());
            let is_full = in_words > most_in_words || in_words == 1 && most_in_words == 1;
            if is_full || trial.add(next).is_err() {
                break;
            }
            moves.extend(waiting.next().map(|(sketch, _)| sketch));
        }
        // The trial holds a part of the move that did not fit, so the plan is made again.
        drop(trial);
        let cut = RouteCut::new(painter, start, done, &moves);
        done = cut.moves.end;
        Some(cut)
    })
}

/// A plan with its first move, which is simplified if it does not fit even there.
fn opened<'s>(painter: &Painter<'s>, start: &State, sketch: &mut MoveSketch) -> MarkPlan<'s> {
    let mut plan = MarkPlan::new(painter.stage, start.clone());
    if plan.add(sketch).is_err() {
        sketch.simplify();
        plan = MarkPlan::new(painter.stage, start.clone());
        // One straight line, or one spot, always fits.
        _ = plan.add(sketch);
    }
    plan
}
