//! What the wording and the sample of a rule say of its parameters that are cells or pieces.

use crate::language::eval::Attempt;
use crate::language::model::{BodyId, Domain, Expr, ExprKind, Level, Move, Node, Scalar};

/// Whether a parameter only says where to look for a later one, as `d` does in
/// `strike(d: dir, foe: foes(you + d))`. To point at the member then says it all.
pub fn locates_a_member(level: &Level, choice: &Move, param: usize) -> bool {
    let Some(rule) = choice.rule() else { return false };
    // A piece before it is the one that acts, and so must be taken hold of.
    if !matches!(choice.args()[param], Scalar::Cell(_) | Scalar::Dir(_)) {
        return false;
    }
    let mut is_read = false;
    for domain in &level.rules.moves[rule].params[param + 1..] {
        let Domain::On { cell, .. } = domain else { continue };
        Node::Expr(cell).walk(&mut |node| {
            is_read |= matches!(node, Node::Expr(Expr { kind: ExprKind::Local(local), .. }) if *local == param);
        });
    }
    is_read
}

/// For each parameter of a rule, the single piece that always ends on the cell which it names. It is
/// empty unless there are several such pieces, since one piece is simply dragged. `attempts` are of
/// that rule.
pub fn destinations<'a>(
    level: &Level,
    attempts: impl Iterator<Item = &'a Attempt>,
) -> Vec<Option<BodyId>> {
    let mut candidates: Option<Vec<Vec<BodyId>>> = None;
    for attempt in attempts {
        let Some(next) = attempt.next() else { continue };
        let args = attempt.choice.args();
        let singles = || (0..level.rules.pieces.len()).collect();
        let candidates = candidates.get_or_insert_with(|| args.iter().map(|_| singles()).collect());
        // An `after` block may take the piece on from there.
        let end_of = |body| {
            let last = attempt.direct_legs().filter(|leg| leg.body == body).last();
            last.map_or(next.cell(body), |leg| leg.to)
        };
        for (bodies, &arg) in candidates.iter_mut().zip(args) {
            bodies.retain(|&body| arg == Scalar::Cell(end_of(body)));
        }
    }
    let mut pieces: Vec<Option<BodyId>> = Vec::new();
    for bodies in candidates.unwrap_or_default() {
        pieces.push(bodies.into_iter().find(|&body| !pieces.contains(&Some(body))));
    }
    if pieces.iter().flatten().count() < 2 {
        pieces.clear();
    }
    pieces
}
