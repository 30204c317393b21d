//! What the walk knows at the statement at hand, and how it makes formulas and sites.

use foldhash::{HashMap, HashSet};

use crate::compile::analysis::changes::formula::{
    Formula, FormulaId, Guard, Site, SiteUpdate, Sites, Version,
};
use crate::compile::analysis::changes::holders::{Declared, Holder};
use crate::compile::normal::{LocalId, NormalForm};
use crate::language::model::{Level, Scalar, TileSet, Value};

/// The walk, with all that is known at the statement at hand.
pub struct SiteFinder<'l> {
    pub level: &'l Level,
    pub sites: Sites,
    /// The formulas whose value follows from their operands, so that equal ones can share a number.
    numbers: HashMap<Formula, FormulaId>,
    pub versions: Versions,
    pub guards: Vec<Guard>,
    /// The `Member`s that are in scope, the outermost first.
    pub choices: Vec<FormulaId>,
    pub locals: Vec<KnownLocal>,
    /// The locals that have been assigned, those of the innermost scope last.
    pub assigned: Vec<LocalId>,
}

/// The current version of each part of the state.
#[derive(Default)]
pub struct Versions {
    pub tiles: Version,
    pub angles: Version,
    pub pieces: Version,
    pub variables: Version,
}

#[derive(Clone, Copy, Default)]
pub struct KnownLocal {
    pub value: FormulaId,
    /// Only a `var` that is not a number has one.
    pub holder: Option<Holder>,
}

impl<'l> SiteFinder<'l> {
    pub fn new(level: &'l Level, form: &NormalForm) -> Self {
        let declared = Declared::all(level);
        Self {
            level,
            sites: Sites { holder_count: declared.len(), declared, ..Sites::default() },
            numbers: HashMap::default(),
            versions: Versions::default(),
            guards: Vec::new(),
            choices: Vec::new(),
            locals: vec![KnownLocal::default(); form.local_count],
            assigned: Vec::new(),
        }
    }

    /// A value that is like no other.
    pub fn fresh(&mut self, formula: Formula) -> FormulaId {
        self.sites.formulas.push(formula);
        self.sites.formulas.len() - 1
    }

    /// The value of any equal formula.
    pub fn numbered(&mut self, formula: Formula) -> FormulaId {
        if let Some(&known) = self.numbers.get(&formula) {
            return known;
        }
        let id = self.fresh(formula.clone());
        self.numbers.insert(formula, id);
        id
    }

    pub fn constant(&mut self, value: Scalar) -> FormulaId {
        self.numbered(Formula::Constant(Value::Scalar(value)))
    }

    pub fn tiles(&mut self, set: TileSet) -> FormulaId {
        self.numbered(Formula::Tiles(set, self.versions.tiles))
    }

    pub fn note_membership(&mut self, member: FormulaId, set: FormulaId) {
        let guard = Guard { condition: self.numbered(Formula::In { member, set }), holds: true };
        if !self.guards.contains(&guard) {
            self.guards.push(guard);
        }
    }

    /// Some member of a set or a list.
    pub fn member_of(&mut self, set: FormulaId) -> FormulaId {
        let member = self.fresh(Formula::Member(set));
        self.choices.push(member);
        self.note_membership(member, set);
        member
    }

    /// Keeps just the choices that the update depends on, and the guards that say something of it.
    pub fn add_site(&mut self, update: SiteUpdate) {
        let operands = update.operands();
        let parts = self.parts_of(operands.to_vec());
        let mut choices = self.choices.clone();
        choices.retain(|choice| parts.contains(choice));
        let mut guards = self.guards.clone();
        guards.retain(|guard| {
            let parts = self.parts_of(vec![guard.condition]);
            choices.iter().chain(&operands).any(|id| parts.contains(id))
        });
        self.sites.all.push(Site { update, guards, choices });
    }

    /// Some formulas, and all that they are made of.
    fn parts_of(&self, mut waiting: Vec<FormulaId>) -> HashSet<FormulaId> {
        let mut parts = HashSet::default();
        while let Some(id) = waiting.pop() {
            if parts.insert(id) {
                waiting.extend(self.sites.formulas[id].operands());
            }
        }
        parts
    }
}
