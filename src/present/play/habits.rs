//! The direction in which a refused move would have gone, to judge by the moves that were made.
//!
//! A move that is refused before anything has moved shows no direction of its own. But it needs
//! one, or else the key that a player presses for it could not be answered with its reason.

use foldhash::HashMap;

use super::gesture::{Gesture, GestureReader};
use super::roles::Roles;
use super::sample::TriedState;
use crate::language::eval::Attempt;
use crate::language::model::{Cell, Dir, Level, Move, Scalar, Sides, State, Turn};
use crate::present::scene::Stage;

/// What the sample shows of where moves go.
pub struct MoveHabits {
    /// For each move that points at nothing and names no direction, an index into `courses`.
    numbers: HashMap<Move, u32>,
    courses: Vec<UsualCourse>,
    /// For each rule, the directions in which it has taken a piece to the cell that it names. It
    /// is `None` once one of its moves has done something else.
    leads: Vec<Option<Sides>>,
}

/// What all the times that one move was made have in common.
#[derive(Clone, Copy)]
struct UsualCourse {
    dir: Option<Dir>,
    /// From the player's heading.
    turn: Option<Turn>,
}

impl MoveHabits {
    pub fn new(stage: &Stage, roles: &Roles, sample: &[TriedState]) -> Self {
        let leads = vec![Some(Sides::default()); stage.level.rules.moves.len()];
        let mut habits = Self { numbers: HashMap::default(), courses: Vec::new(), leads };
        for TriedState { state, attempts } in sample {
            for attempt in attempts.iter().filter(|attempt| attempt.changes(state)) {
                if attempt.choice.dir().is_some() {
                    continue;
                }
                let gesture = GestureReader { stage, state, attempt }.gesture(roles);
                if gesture.is_pointed {
                    habits.learn_lead(stage.level, &attempt.choice, &gesture);
                } else {
                    habits.learn_course(stage.level, state, &attempt.choice, gesture.dir);
                }
            }
        }
        habits
    }

    fn learn_lead(&mut self, level: &Level, choice: &Move, gesture: &Gesture) {
        let Some(rule) = choice.rule() else { return };
        let arrives = gesture
            .carry
            .is_some_and(|carry| Some(carry.to) == target(level, choice));
        let known = self.leads[rule].filter(|_| arrives);
        self.leads[rule] = known.map(|sides| gesture.dir.map_or(sides, |dir| sides.with(dir)));
    }

    fn learn_course(&mut self, level: &Level, state: &State, choice: &Move, dir: Option<Dir>) {
        let lattice = level.board.lattice();
        let turn = heading(level, state).and_then(|heading| {
            lattice
                .turns()
                .find(|&turn| Some(lattice.turned(heading, turn)) == dir)
        });
        if let Some(&number) = self.numbers.get(choice) {
            let course = &mut self.courses[number as usize];
            course.dir = course.dir.filter(|_| course.dir == dir);
            course.turn = course.turn.filter(|_| course.turn == turn);
        } else {
            self.numbers.insert(choice.clone(), self.courses.len() as u32);
            self.courses.push(UsualCourse { dir, turn });
        }
    }

    /// The direction of a refused attempt whose gesture shows none.
    pub fn direction(
        &self,
        stage: &Stage,
        state: &State,
        attempt: &Attempt,
        gesture: &Gesture,
    ) -> Option<Dir> {
        if !gesture.series.is_empty() {
            None
        } else if gesture.is_pointed {
            self.lead(stage, state, &attempt.choice, gesture)
        } else {
            self.course(stage.level, state, &attempt.choice)
        }
    }

    fn lead(&self, stage: &Stage, state: &State, choice: &Move, gesture: &Gesture) -> Option<Dir> {
        let known = self.leads[choice.rule()?]?;
        let from = match &gesture.grip {
            Some(grip) => state.cell(grip.piece?),
            None => stage.focus(state)?,
        };
        let topology = stage.level.board.topology;
        let dir = topology
            .lattice
            .along(topology.between(from, target(stage.level, choice)?))?;
        // A link is a way that the player can see. But a parameter may range over every cell, and
        // those must not add keys that never make a move.
        let starts_here = |arg: &Scalar| matches!(*arg, Scalar::Link(link) if stage.level.links.all[link].from == from);
        (known.has(dir) || choice.args().iter().any(starts_here)).then_some(dir)
    }

    fn course(&self, level: &Level, state: &State, choice: &Move) -> Option<Dir> {
        let course = self.courses[*self.numbers.get(choice)? as usize];
        let turned = heading(level, state)
            .zip(course.turn)
            .map(|(heading, turn)| level.board.lattice().turned(heading, turn));
        // A small sample may fit both, and then the parameter tells which is meant.
        let names_a_turn = matches!(choice.args(), [Scalar::Turn(_)]);
        if names_a_turn { turned.or(course.dir) } else { course.dir.or(turned) }
    }
}

/// The cell that a move's last parameter names, or to which that link leads.
fn target(level: &Level, choice: &Move) -> Option<Cell> {
    match *choice.args().last()? {
        Scalar::Cell(cell) => Some(cell),
        Scalar::Link(link) => Some(level.links.all[link].to),
        _ => None,
    }
}

/// Where the player faces.
fn heading(level: &Level, state: &State) -> Option<Dir> {
    state
        .find(level.player()?)?
        .heading
        .filter(|heading| !heading.is_vertical())
}
