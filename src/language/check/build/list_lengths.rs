//! Finds the lists whose length never changes. No state need say how many values they have.

use foldhash::{HashMap, HashSet};

use crate::language::model::{
    Expr, ExprKind, Family, ListOp, Node, Rules, StmtKind, Value, VarKind, VarName, Variable,
};

/// Gives one length to the lists of each name that all start with it, if no rule can give them
/// another. `variables` are all those of the level, with the plain ones first.
pub fn fix_lengths(rules: &Rules, mut variables: Vec<&mut Variable>) {
    let mut varying = resized_lists(rules);
    let mut lengths = HashMap::default();
    for (index, variable) in variables.iter().enumerate() {
        let name = variable.name(index);
        if let Value::List(values) = &variable.start
            && *lengths.entry(name).or_insert(values.len()) != values.len()
        {
            varying.insert(name);
        }
    }
    for (index, variable) in variables.iter_mut().enumerate() {
        if let Value::List(values) = &variable.start
            && !varying.contains(&variable.name(index))
        {
            variable.kind = VarKind::List { shortest: values.len(), longest: values.len() };
        }
    }
}

/// The names whose lists may be given another number of values.
fn resized_lists(rules: &Rules) -> HashSet<VarName> {
    let mut resized = HashSet::default();
    let mut note = |name, value: &Expr| {
        if !is_as_long(value, name) {
            resized.insert(name);
        }
    };
    rules.walk(&mut |node| {
        let Node::Stmt(stmt) = node else { return };
        match &stmt.kind {
            StmtKind::Assign { var, value } => note(VarName::Plain(*var), value),
            StmtKind::AssignEntry { entry, value } => note(VarName::Keyed(entry.family), value),
            StmtKind::Add { with, .. } => {
                for given in with {
                    note(VarName::Keyed(Family::PieceVar(given.piece_var)), &given.value);
                }
            }
            _ => {}
        }
    });
    resized
}

/// Whether a value is sure to be as long as some list of this name is.
fn is_as_long(value: &Expr, name: VarName) -> bool {
    match &value.kind {
        ExprKind::List(ListOp::Replace | ListOp::Reverse, parts) => is_as_long(&parts[0], name),
        ExprKind::Var(var) => name == VarName::Plain(*var),
        ExprKind::Entry(entry) => name == VarName::Keyed(entry.family),
        _ => false,
    }
}
