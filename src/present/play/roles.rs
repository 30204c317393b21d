//! What the parameters of a move point at in the picture.
//!
//! A piece, a cell and a link are plain from their type. A number is a column, a row or a bar if
//! that is where the move always changes something.

use foldhash::HashSet;
use smallvec::{SmallVec, smallvec};

use super::attempt::Attempt;
use super::sample::Sample;
use crate::language::model::{BodyId, Cell, Scalar, State};
use crate::present::scene::{Scene, Stage};

/// No more moves of one rule are compared.
const MOST_EVIDENCE: usize = 200;

/// Something that can be tapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Spot {
    Cell(Cell),
    /// An index into `Stage::gauges`, and one into its list.
    Bar(usize, usize),
}

/// What one parameter points at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Zone {
    pub piece: Option<BodyId>,
    pub spots: SmallVec<[Spot; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Column,
    Row,
    /// Of this gauge.
    Bar(usize),
}

/// An attempt, after the state in which it was made.
type Tried<'s> = (&'s State, &'s Attempt);

/// By rule.
pub struct Roles {
    params: Vec<Vec<Option<Role>>>,
    /// The piece that it steers, where that is not the player and other rules steer the player.
    steered: Vec<Option<BodyId>>,
}

impl Roles {
    pub fn new(stage: &Stage, sample: &Sample) -> Self {
        let mut by_rule: Vec<Vec<Tried>> = vec![Vec::new(); stage.level.rules.moves.len()];
        for (state, attempts) in sample {
            for attempt in attempts {
                if let Some(rule) = attempt.choice.rule() {
                    by_rule[rule].push((state, attempt));
                }
            }
        }
        let mut steered: Vec<_> = by_rule.iter().map(|tried| steered_by(stage, tried)).collect();
        let has_own_rule = steered.contains(&stage.level.player());
        for piece in steered.iter_mut() {
            _ = piece.take_if(|piece| !has_own_rule || stage.level.player() == Some(*piece));
        }
        Self { params: by_rule.iter().map(|tried| of_rule(stage, tried)).collect(), steered }
    }

    pub fn of(&self, attempt: &Attempt, param: usize) -> Option<Role> {
        self.params[attempt.choice.rule()?].get(param).copied()?
    }

    /// In the order of the parameters. A row and a column make one cell.
    pub fn zones(&self, stage: &Stage, state: &State, attempt: &Attempt) -> SmallVec<[Zone; 2]> {
        let level = stage.level;
        let board = &stage.level.board;
        let line = |is_in: &dyn Fn(Cell) -> bool| {
            board
                .cells()
                .map(|(_, cell)| cell)
                .filter(|&cell| is_in(cell))
                .map(Spot::Cell)
                .collect()
        };
        let zone = |(param, &arg): (usize, &Scalar)| {
            let spots = match (arg, self.of(attempt, param)) {
                (Scalar::Piece(body, _), _) => {
                    let spots = level.cells_of(body, state.cell(body)).map(Spot::Cell).collect();
                    return Some(Zone { piece: Some(body), spots });
                }
                (Scalar::Cell(cell), _) if board.contains(cell) => smallvec![Spot::Cell(cell)],
                (Scalar::Link(link), _) => smallvec![Spot::Cell(level.links.all[link].to)],
                (Scalar::Int(col), Some(Role::Column)) => line(&|cell| cell.col == col),
                (Scalar::Int(row), Some(Role::Row)) => line(&|cell| cell.row == row),
                (Scalar::Int(place), Some(Role::Bar(gauge))) => {
                    smallvec![Spot::Bar(gauge, usize::try_from(place.checked_sub(1)?).ok()?)]
                }
                _ => return None,
            };
            Some(Zone { piece: None, spots }).filter(|zone| !zone.spots.is_empty())
        };
        let mut zones: SmallVec<[Zone; 2]> =
            attempt.choice.args().iter().enumerate().filter_map(zone).collect();
        if let Some(piece) = attempt
            .choice
            .rule()
            .and_then(|rule| self.steered[rule])
            .filter(|_| zones.is_empty())
        {
            zones.extend(zone((0, &Scalar::Piece(piece, 0))));
        }
        let has = |role| {
            (0..attempt.choice.args().len()).any(|param| self.of(attempt, param) == Some(role))
        };
        if let ([first, second], true) = (&mut zones[..], has(Role::Row) && has(Role::Column)) {
            first.spots.retain(|spot| second.spots.contains(spot));
            zones.truncate(usize::from(!zones[0].spots.is_empty()));
        }
        zones
    }
}

/// The first single piece that each move of a rule takes in the direction that it names.
fn steered_by(stage: &Stage, tried: &[Tried]) -> Option<BodyId> {
    let made = tried
        .iter()
        .map(|(_, attempt)| attempt)
        .filter(|attempt| attempt.outcome.is_ok());
    let named = made.filter(|attempt| attempt.choice.dir().is_some());
    let mut actors = named.filter_map(|attempt| {
        attempt
            .legs
            .iter()
            .filter(|leg| !leg.is_reaction)
            .map(|leg| leg.body)
            .min()
    });
    let first = actors.next().filter(|&body| stage.level.piece_name(body).is_some())?;
    actors.all(|body| body == first).then_some(first)
}

fn of_rule(stage: &Stage, tried: &[Tried]) -> Vec<Option<Role>> {
    let is_evidence = |(state, attempt): &Tried| attempt.next().is_some_and(|next| next != *state);
    let evidence: Vec<_> = tried
        .iter()
        .copied()
        .filter(is_evidence)
        .take(MOST_EVIDENCE)
        .collect();
    let args = evidence.first().map_or(&[][..], |(_, attempt)| attempt.choice.args());
    if args
        .iter()
        .any(|arg| matches!(arg, Scalar::Piece(..) | Scalar::Cell(_) | Scalar::Link(_)))
    {
        return Vec::new();
    }
    let bars = (0..stage.gauges.len()).filter(|&gauge| stage.gauges[gauge].bars.is_some());
    let all: Vec<Role> = bars.map(Role::Bar).chain([Role::Column, Role::Row]).collect();
    let possible =
        |arg: &Scalar| if matches!(arg, Scalar::Int(_)) { all.clone() } else { Vec::new() };
    let mut roles: Vec<Vec<Role>> = args.iter().map(possible).collect();
    let mut columns = 0;
    let mut rows = 0;
    for (state, attempt) in evidence {
        let Some(next) = attempt.next().filter(|_| roles.iter().any(|left| !left.is_empty()))
        else {
            break;
        };
        let before = Scene::new(stage, state);
        let after = Scene::new(stage, next);
        let changes = before.changes(&after);
        columns += changes.iter().map(|cell| cell.col).collect::<HashSet<_>>().len();
        rows += changes.iter().map(|cell| cell.row).collect::<HashSet<_>>().len();
        for (left, &arg) in roles.iter_mut().zip(attempt.choice.args()) {
            left.retain(|&role| match role {
                Role::Column => changes.iter().any(|cell| cell.col == arg.int()),
                Role::Row => changes.iter().any(|cell| cell.row == arg.int()),
                Role::Bar(gauge) => {
                    usize::try_from(arg.int().saturating_sub(1)).is_ok_and(|place| {
                        before.values[gauge].members().nth(place)
                            != after.values[gauge].members().nth(place)
                    })
                }
            });
        }
    }
    let best = |left: Vec<Role>| match left[..] {
        // A move that changes a whole row touches every column too.
        [Role::Column, Role::Row] if columns > rows => Some(Role::Row),
        _ => left.first().copied(),
    };
    roles.into_iter().map(best).collect()
}
