//! What the parameters of a move point at in the picture.
//!
//! A piece, a cell and a link are plain from their type. A number is a column, a row or a bar if
//! that is where the move always changes something.

use foldhash::HashSet;
use smallvec::{SmallVec, smallvec};

use super::pointing::{destinations, locates_a_member};
use super::sample::TriedState;
use crate::language::eval::Attempt;
use crate::language::model::{BodyId, Cell, Scalar, State};
use crate::present::scene::{Scene, Stage};

/// No more moves of one rule are compared. Each takes two scenes to judge, and a wrong role seldom
/// fits so many.
const MOST_EVIDENCE: usize = 200;

/// Something that can be tapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum TapSpot {
    Cell(Cell),
    /// `gauge` is an index into `Stage::gauges`, and `place` one into that gauge's list.
    Bar {
        gauge: usize,
        place: usize,
    },
}

pub type TapSpots = SmallVec<[TapSpot; 2]>;

/// What one parameter points at. It has at least one spot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Zone {
    pub piece: Option<BodyId>,
    pub spots: TapSpots,
}

pub type Zones = SmallVec<[Zone; 2]>;

impl Zone {
    fn of_piece(stage: &Stage, state: &State, body: BodyId) -> Self {
        let cells = stage.level.cells_of(body, state.cell(body));
        Self { piece: Some(body), spots: cells.map(TapSpot::Cell).collect() }
    }

    /// Whether it is just this cell, and not a piece on it.
    pub(super) fn is_cell(&self, cell: Cell) -> bool {
        self.piece.is_none() && self.spots[..] == [TapSpot::Cell(cell)]
    }
}

/// What a parameter that is a number stands for. It counts from 1. Any key of a map may stand for
/// a stack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NumberRole {
    Column,
    Row,
    Bar { gauge: usize },
}

/// What the sample shows of each rule's parameters.
pub struct Roles {
    /// For each rule, the role of each parameter that has one.
    params: Vec<Vec<Option<NumberRole>>>,
    /// For each rule, the piece that must be taken hold of although no parameter names it.
    steered: Vec<Option<BodyId>>,
    /// For each rule that sends several pieces, the piece that each parameter sends.
    sent: Vec<Vec<Option<BodyId>>>,
}

/// An attempt of the sample, and the state in which it was made.
#[derive(Clone, Copy)]
struct SampledAttempt<'s> {
    state: &'s State,
    attempt: &'s Attempt,
}

impl Roles {
    pub fn new(stage: &Stage, sample: &[TriedState]) -> Self {
        let mut by_rule = vec![Vec::new(); stage.level.rules.moves.len()];
        for TriedState { state, attempts } in sample {
            for attempt in attempts {
                if let Some(rule) = attempt.choice.rule() {
                    by_rule[rule].push(SampledAttempt { state, attempt });
                }
            }
        }

        // Plain directions go to the player. So another piece must be taken hold of, but only if
        // some rule does steer the player.
        let player = stage.level.player();
        let mut steered: Vec<_> = by_rule.iter().map(|tried| steered_by(stage, tried)).collect();
        let is_player_steered = steered.contains(&player);
        for piece in &mut steered {
            if !is_player_steered || *piece == player {
                *piece = None;
            }
        }
        let params = by_rule.iter().map(|tried| roles_of_rule(stage, tried)).collect();
        let sent_by = |tried: &Vec<SampledAttempt>| {
            destinations(stage.level, tried.iter().map(|sampled| sampled.attempt))
        };
        Self { params, steered, sent: by_rule.iter().map(sent_by).collect() }
    }

    pub fn of(&self, attempt: &Attempt, param: usize) -> Option<NumberRole> {
        self.params[attempt.choice.rule()?].get(param).copied()?
    }

    /// The piece that a parameter sends to its cell, in a move that sends several.
    pub fn sent_by(&self, attempt: &Attempt, param: usize) -> Option<BodyId> {
        self.sent[attempt.choice.rule()?].get(param).copied()?
    }

    /// What each parameter of a move points at, if it points at anything.
    pub fn zones_by_param(
        &self,
        stage: &Stage,
        state: &State,
        attempt: &Attempt,
    ) -> impl Iterator<Item = (usize, Zone)> {
        let args = attempt.choice.args().iter().enumerate();
        let telling =
            args.filter(|&(param, _)| !locates_a_member(stage.level, &attempt.choice, param));
        telling.filter_map(|(param, &arg)| {
            Some((param, zone_of(stage, state, arg, self.of(attempt, param))?))
        })
    }

    /// Whether a move is asked for by a tap for each thing that it points at.
    pub fn is_series(&self, attempt: &Attempt, zones: &Zones) -> bool {
        let mut params = 0..attempt.choice.args().len();
        zones.len() > 2 || params.any(|param| self.sent_by(attempt, param).is_some())
    }

    /// What a move points at, in the order of its parameters.
    pub fn zones(&self, stage: &Stage, state: &State, attempt: &Attempt) -> Zones {
        let args = attempt.choice.args();
        let mut zones: Zones = self
            .zones_by_param(stage, state, attempt)
            .map(|(_, zone)| zone)
            .collect();
        if zones.is_empty()
            && let Some(rule) = attempt.choice.rule()
            && let Some(piece) = self.steered[rule]
        {
            zones.push(Zone::of_piece(stage, state, piece));
        }

        // A row and a column together point at the cell where they meet.
        let has = |role| (0..args.len()).any(|param| self.of(attempt, param) == Some(role));
        if let [first, second] = &mut zones[..]
            && has(NumberRole::Row)
            && has(NumberRole::Column)
        {
            first.spots.retain(|spot| second.spots.contains(spot));
            zones.pop();
            zones.retain(|zone| !zone.spots.is_empty());
        }
        zones
    }
}

/// What one argument points at, if it is in the picture.
fn zone_of(stage: &Stage, state: &State, arg: Scalar, role: Option<NumberRole>) -> Option<Zone> {
    let board = &stage.level.board;
    let cells = || board.cells().map(|(_, cell)| cell);
    let spots: TapSpots = match (arg, role) {
        (Scalar::Piece(body, _), _) => return Some(Zone::of_piece(stage, state, body)),
        (Scalar::Cell(cell), _) if board.contains(cell) => smallvec![TapSpot::Cell(cell)],
        (Scalar::Link(link), _) => smallvec![TapSpot::Cell(stage.level.links.all[link].to)],
        (Scalar::Int(col), Some(NumberRole::Column)) => {
            cells().filter(|cell| cell.col == col).map(TapSpot::Cell).collect()
        }
        (Scalar::Int(row), Some(NumberRole::Row)) => {
            cells().filter(|cell| cell.row == row).map(TapSpot::Cell).collect()
        }
        (key, Some(NumberRole::Bar { gauge })) => {
            smallvec![TapSpot::Bar {
                gauge,
                place: stage.gauges[gauge].place_of(stage.level, key)?
            }]
        }
        _ => return None,
    };
    if spots.is_empty() { None } else { Some(Zone { piece: None, spots }) }
}

/// The single piece that a rule steers: of those that it moves when it names a direction, always
/// the first to be declared.
fn steered_by(stage: &Stage, tried: &[SampledAttempt]) -> Option<BodyId> {
    let mut actors = tried
        .iter()
        .map(|sampled| sampled.attempt)
        .filter(|attempt| attempt.outcome.is_ok() && attempt.choice.dir().is_some())
        .filter_map(|attempt| attempt.direct_legs().map(|leg| leg.body).min());
    let first = actors.next()?;
    let is_single = stage.level.piece_name(first).is_some();
    (is_single && actors.all(|body| body == first)).then_some(first)
}

/// Each number begins with every role, and loses those that some move of the rule contradicts.
fn roles_of_rule(stage: &Stage, tried: &[SampledAttempt]) -> Vec<Option<NumberRole>> {
    let effective = tried.iter().filter(|sampled| sampled.attempt.changes(sampled.state));
    let evidence: Vec<SampledAttempt> = effective.copied().take(MOST_EVIDENCE).collect();
    let Some(first) = evidence.first() else { return Vec::new() };
    let args = first.attempt.choice.args();
    // Beside a parameter that plainly points at something, a number is just an amount.
    if args
        .iter()
        .any(|arg| matches!(arg, Scalar::Piece(..) | Scalar::Cell(_) | Scalar::Link(_)))
    {
        return Vec::new();
    }

    let mut possible: Vec<Vec<NumberRole>> =
        args.iter().map(|&arg| conceivable_roles(stage, arg)).collect();
    let mut columns_changed = 0;
    let mut rows_changed = 0;
    for SampledAttempt { state, attempt } in evidence {
        if possible.iter().all(Vec::is_empty) {
            break;
        }
        let Some(next) = attempt.next() else { break };
        let before = Scene::new(stage, state);
        let after = Scene::new(stage, next);
        let changes = before.changes(&after);
        let columns: HashSet<i64> = changes.iter().map(|cell| cell.col).collect();
        let rows: HashSet<i64> = changes.iter().map(|cell| cell.row).collect();
        columns_changed += columns.len();
        rows_changed += rows.len();
        for (roles, &arg) in possible.iter_mut().zip(attempt.choice.args()) {
            roles.retain(|&role| match role {
                NumberRole::Column => columns.contains(&arg.int()),
                NumberRole::Row => rows.contains(&arg.int()),
                NumberRole::Bar { gauge } => {
                    let place = stage.gauges[gauge].place_of(stage.level, arg);
                    place.is_some_and(|place| {
                        before.readouts[gauge].pile(place) != after.readouts[gauge].pile(place)
                    })
                }
            });
        }
    }

    let likeliest = |roles: Vec<NumberRole>| match roles[..] {
        // A move that changes a whole row touches every column too.
        [NumberRole::Column, NumberRole::Row] if columns_changed > rows_changed => {
            Some(NumberRole::Row)
        }
        _ => roles.first().copied(),
    };
    possible.into_iter().map(likeliest).collect()
}

/// The roles that an argument could have by its type, the likeliest first.
fn conceivable_roles(stage: &Stage, arg: Scalar) -> Vec<NumberRole> {
    let is_key = |&gauge: &usize| stage.gauges[gauge].place_of(stage.level, arg).is_some();
    let with_key = (0..stage.gauges.len()).filter(is_key);
    let mut roles: Vec<_> = with_key.map(|gauge| NumberRole::Bar { gauge }).collect();
    if matches!(arg, Scalar::Int(_)) {
        roles.extend([NumberRole::Column, NumberRole::Row]);
    }
    roles
}
