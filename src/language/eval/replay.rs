//! Makes moves one after another, and keeps the route that they form.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::fault::Fault;
use super::machine::Machine;
use super::notation::write_move;
use super::stop::Stop;
use super::world::World;
use crate::language::model::{Cell, Move, Route, Scalar, State, Taken};

/// A state, and the route that has led to it.
pub struct Replay<'w, 'l> {
    pub machine: Machine<'w, 'l>,
    pub state: State,
    pub route: Route,
    /// The place of each different move in `Route::distinct`.
    numbers: HashMap<MoveKey, u32>,
}

/// All that a move's text depends on.
#[derive(PartialEq, Eq, Hash)]
struct MoveKey {
    choice: Move,
    /// Where the pieces among its arguments stand.
    places: SmallVec<[Cell; 1]>,
}

impl<'w, 'l> Replay<'w, 'l> {
    pub fn new(world: &'w World<'l>, state: State) -> Self {
        let mut replay = Self {
            machine: Machine::new(world),
            state,
            route: Route::default(),
            numbers: HashMap::default(),
        };
        replay.note_place();
        replay
    }

    /// Makes room for so many more moves.
    pub fn reserve(&mut self, moves: usize) {
        self.route.steps.reserve(moves);
        self.route.path.reserve(moves);
    }

    /// Makes a move. If it stops, it is still the route's last, and `state` is of no further use.
    pub fn make(&mut self, choice: &Move) -> Result<(), Stop> {
        let step = self.number(choice);
        self.route.steps.push(step);
        let cost = self.machine.make(choice, &mut self.state)?;
        self.route.cost = self.route.cost.checked_add(cost).ok_or_else(|| match choice {
            Move::Rule(rule, _) => {
                Fault::Overflow.at(self.machine.level.rules.moves[*rule].name.span)
            }
            Move::Leave => unreachable!("the first move's cost fits"),
        })?;
        self.note_place();
        Ok(())
    }

    /// The place of a move in `Route::distinct`, which gains it if it is new.
    #[inline]
    fn number(&mut self, choice: &Move) -> u32 {
        // A long route mostly repeats its last move, which is then known without hashing.
        if let Some(&last) = self.route.steps.last()
            && let known = &self.route.distinct[last as usize].choice
            && known.rule() == choice.rule()
            && are_written_alike(known.args(), choice.args())
        {
            return last;
        }
        self.number_by_key(choice)
    }

    #[inline(never)]
    fn number_by_key(&mut self, choice: &Move) -> u32 {
        let distinct = &mut self.route.distinct;
        let places = choice.args().iter().filter_map(|arg| match arg {
            Scalar::Piece(body, _) => Some(self.state.cell(*body)),
            _ => None,
        });
        let key = MoveKey { choice: choice.clone(), places: places.collect() };
        *self.numbers.entry(key).or_insert_with(|| {
            let text = write_move(self.machine.level, &self.state, choice);
            distinct.push(Taken { choice: choice.clone(), text });
            distinct.len() as u32 - 1
        })
    }

    /// Adds the player's cell to the route's path.
    #[inline]
    fn note_place(&mut self) {
        if let Some(player) = self.machine.level.player() {
            self.route.path.push(self.state.cell(player).on_board());
        }
    }
}

/// Whether two lists of one rule's arguments have the same text in every state. That of a piece
/// depends on where it stands.
#[inline]
fn are_written_alike(a: &[Scalar], b: &[Scalar]) -> bool {
    a.iter()
        .zip(b)
        .all(|(a, b)| a == b && !matches!(a, Scalar::Piece(..)))
}
