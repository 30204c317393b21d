//! Gathers the level's variables into holders, and gives them their domains afterwards.
//!
//! All the variables of a map share one holder, and so do those of pieces that have one name. A key
//! may choose any of them, and a packed state needs them to count their members alike.

use super::abstract_value::AbstractValue;
use crate::language::model::{Family, Level, Set, Value, VarKind, VarOrigin};

/// Something whose values are gathered: a plain variable, a map or a name of pieces' variables, in
/// that order, or after those a `var` local.
pub type Holder = usize;

/// What the variables of one holder declare.
#[derive(Clone, Default)]
pub struct Declared {
    /// Their different domains.
    domains: Vec<Set>,
    /// The different values that they have before any rule runs, if they are sets.
    starts: Vec<Value>,
    /// Only sets are narrowed. Any other variable may have its whole domain.
    pub is_set: bool,
}

/// The holder of one of `Level::vars`.
pub fn holder_of_var(level: &Level, var: usize) -> Holder {
    match level.vars[var].origin {
        VarOrigin::Plain => var,
        VarOrigin::Map { map, .. } => holder_of_family(level, Family::Map(map)),
        VarOrigin::Piece { piece_var, .. } => holder_of_family(level, Family::PieceVar(piece_var)),
    }
}

pub fn holder_of_family(level: &Level, family: Family) -> Holder {
    let rules = &level.rules;
    match family {
        Family::Map(map) => rules.vars.len() + map,
        Family::PieceVar(piece_var) => rules.vars.len() + rules.maps.len() + piece_var,
    }
}

impl Declared {
    /// One for each holder that stands for variables.
    pub fn all(level: &Level) -> Vec<Declared> {
        let rules = &level.rules;
        let count = rules.vars.len() + rules.maps.len() + rules.piece_vars.len();
        let mut all = vec![Declared::default(); count];
        for (index, var) in level.vars.iter().enumerate() {
            let declared = &mut all[holder_of_var(level, index)];
            declared.is_set = var.kind == VarKind::Set;
            let shares_domain = matches!(var.origin, VarOrigin::Map { .. });
            if declared.domains.is_empty() || !shares_domain && declared.rank(&var.domain).is_none()
            {
                declared.domains.push(var.domain.clone());
            }
            declared.note_start(&var.start);
        }
        // A member that is removed gets these, though perhaps none starts with them.
        for (group, values) in level.fresh_values.iter().enumerate() {
            let Some(member) = level.members(group).next() else { continue };
            for (own, value) in level.bodies[member].vars.iter().zip(values) {
                all[holder_of_var(level, own.var)].note_start(value);
            }
        }
        all
    }

    fn rank(&self, domain: &Set) -> Option<usize> {
        self.domains.iter().position(|known| known == domain)
    }

    fn note_start(&mut self, value: &Value) {
        if self.is_set && self.starts.last() != Some(value) {
            self.starts.push(value.clone());
        }
    }

    /// All that its variables may hold before any rule runs.
    pub fn at_start(&self) -> AbstractValue {
        if !self.is_set {
            return self.everything();
        }
        let starts = self.starts.iter().map(AbstractValue::of_value);
        starts.fold(AbstractValue::NOTHING, AbstractValue::join)
    }

    /// All that its domains have.
    pub fn everything(&self) -> AbstractValue {
        let domains = self.domains.iter().cloned().map(AbstractValue::among);
        domains.fold(AbstractValue::NOTHING, AbstractValue::join)
    }

    /// Those of some values that are in one of its domains.
    pub fn allowed(&self, values: &Set) -> AbstractValue {
        let is_allowed = |&value: &_| self.domains.iter().any(|domain| domain.contains(value));
        AbstractValue::of(values.iter().filter(is_allowed))
    }

    /// What is left of each of its domains, if its variables hold no more than this.
    fn narrowed(&self, held: &AbstractValue) -> Vec<Set> {
        let narrow = |domain: &Set| match held {
            AbstractValue::Among(members) if self.is_set => {
                members.iter().filter(|&member| domain.contains(member)).collect()
            }
            AbstractValue::Among(_) | AbstractValue::Any => domain.clone(),
        };
        self.domains.iter().map(narrow).collect()
    }
}

/// For each of `Level::vars`, the part of its domain that its holder has been given.
pub fn narrowed_domains(level: &Level, declared: &[Declared], held: &[AbstractValue]) -> Vec<Set> {
    let by_holder: Vec<Vec<Set>> = declared
        .iter()
        .zip(held)
        .map(|(own, held)| own.narrowed(held))
        .collect();
    let mut domains = Vec::new();
    for (index, var) in level.vars.iter().enumerate() {
        let holder = holder_of_var(level, index);
        let domain = match &by_holder[holder][..] {
            [only] => only,
            several => declared[holder]
                .rank(&var.domain)
                .map_or(&var.domain, |rank| &several[rank]),
        };
        domains.push(domain.clone());
    }
    domains
}
