//! Numbers states as a viewer tells them apart, which may be finer than the rules do.

use foldhash::HashMap;

use crate::language::eval::World;
use crate::language::model::{BodyId, Numbering, Place, State};

/// What a viewer can tell of pieces, beyond what the rules can.
pub struct ViewerLikeness {
    /// For each piece, a number that it shares with those that look the same in every state.
    pub kinds: Vec<usize>,
    /// Whether headings can be seen even where no rule reads them.
    pub shows_headings: bool,
}

/// The states that have been met. Each stands for all that differ from it only in what cannot be seen.
pub struct ShownStates<'w> {
    world: &'w World<'w>,
    shows_headings: bool,
    /// The sets of pieces that neither a rule nor a viewer can tell apart.
    classes: Vec<Vec<BodyId>>,
    /// Each state as it was first met.
    states: Vec<State>,
    /// The index of each, by its canonical form.
    indexes: HashMap<State, usize>,
}

/// The state that stands for one that was met.
pub struct ShownState {
    pub index: usize,
    /// For each of its pieces, which one that is in the state that was met.
    pub originals: Vec<BodyId>,
}

impl<'w> ShownStates<'w> {
    pub fn new(world: &'w World<'w>, likeness: &ViewerLikeness) -> Self {
        let level = world.level;
        let mut numbering = Numbering::default();
        let mut classes: Vec<Vec<BodyId>> = Vec::new();
        for (id, body) in level.bodies.iter().enumerate() {
            let named = level.piece_name(id);
            let observed = world.observed()[id];
            let to_rules = (named, body.group, &body.shape, observed.name, body.is_addable);
            let class = numbering.number((to_rules, likeness.kinds[id]));
            classes.resize(numbering.items.len(), Vec::new());
            classes[class].push(id);
        }
        let shows_headings = likeness.shows_headings;
        Self { world, shows_headings, classes, states: Vec::new(), indexes: HashMap::default() }
    }

    pub fn count(&self) -> usize {
        self.states.len()
    }

    pub fn state(&self, index: usize) -> Option<&State> {
        self.states.get(index)
    }

    /// Finds the state that stands for this one, which is itself if it is new.
    pub fn enter(&mut self, state: State) -> ShownState {
        let order = self.order(&state);
        let canonical = self.canonical(&state, &order);
        let index = *self.indexes.entry(canonical).or_insert(self.states.len());
        if index == self.states.len() {
            self.states.push(state);
        }
        let mut originals = vec![0; order.len()];
        for (there, here) in self.order(&self.states[index]).into_iter().zip(order) {
            originals[there] = here;
        }
        ShownState { index, originals }
    }

    /// A piece's place, without a heading that nothing reads.
    fn place(&self, state: &State, body: BodyId) -> Option<Place> {
        let has_heading = self.shows_headings || self.world.observed()[body].has_heading;
        let Place { cell, heading } = state.find(body)?;
        Some(Place { cell, heading: heading.filter(|_| has_heading) })
    }

    /// All pieces, class by class, and within each by where and how they stand.
    fn order(&self, state: &State) -> Vec<BodyId> {
        let standing = |&body: &BodyId| {
            let place = self.place(state, body).map(|place| (place.cell, place.heading));
            let vars = self.world.level.bodies[body].vars.iter();
            (
                place,
                vars.map(|own| self.world.value(state, own.var).members().collect())
                    .collect::<Vec<Vec<_>>>(),
            )
        };
        let mut order = Vec::new();
        for class in &self.classes {
            let first = order.len();
            order.extend(class);
            order[first..].sort_by_cached_key(standing);
        }
        order
    }

    /// The state in which the pieces of each class stand in that order.
    fn canonical(&self, state: &State, order: &[BodyId]) -> State {
        let world = self.world;
        let bodies = &world.level.bodies;
        let mut canonical = state.clone();
        for (&to, &from) in self.classes.iter().flatten().zip(order) {
            canonical.put(to, self.place(state, from));
            for (ours, theirs) in bodies[to].vars.iter().zip(&bodies[from].vars) {
                let words = state.var(world.var_slot(theirs.var));
                canonical.var_mut(world.var_slot(ours.var)).copy_from_slice(words);
            }
        }
        canonical
    }
}
