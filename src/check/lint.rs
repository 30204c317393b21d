//! Warnings about rules that are legal, but surely a slip.

use super::blueprint::{Blueprint, GoalLine};
use super::findings::Findings;
use super::palette::{Property, PropertyKind};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Expr, ExprKind, Goal, Node, Stmt, StmtKind, TileSet, Turn, Type};

pub fn rules(blueprint: &Blueprint, findings: &mut Findings) {
    if !findings.lints || findings.failed {
        return;
    }
    let rules = &*blueprint.rules;
    for rule in &rules.moves {
        let (name, span) = (&rule.name.text, rule.name.span);
        let acts = |stmt| rules.find(Node::Stmt(stmt), &|node| node.writes_state()).is_some();
        match !rules.after.is_empty() || rule.body.iter().any(acts) {
            true => findings.clear(span),
            false => findings.suspect(span, || {
                let message = format!("the move `{name}` changes nothing, so no solution uses it");
                Diagnostic::warning(Code::IdleMove, span, message).help(
                    "give it a statement such as `step`, or remove it; \
                     waiting needs an `after` block",
                )
            }),
        }
    }
    rules.walk(&mut |node| {
        let Node::Stmt(Stmt { kind: StmtKind::Rotate { cells, by }, span, .. }) = node else {
            return;
        };
        match may_change(blueprint, cells.as_ref(), *by) {
            true => findings.clear(*span),
            false => findings.suspect(*span, || {
                Diagnostic::warning(Code::IdleRotate, *span, "this `rotate` changes nothing")
                    .label("every tile that it turns looks the same afterwards")
                    .help("give a tile some `doors` or `turns` that differ from side to side")
            }),
        }
    });
}

/// A goal that needs no board, in a file that waits for one.
pub fn set_of_rules(blueprint: &Blueprint, findings: &mut Findings) {
    let Some(GoalLine::Rule(Goal::Condition(goal))) = &blueprint.goal else { return };
    let has_pieces = !(blueprint.pieces.is_empty() && blueprint.groups.is_empty());
    if blueprint.palette.lines.is_empty() && !has_pieces {
        findings.suspect(goal.span, || {
            let message = "this file has a goal but no grid, so it has no level to solve";
            Diagnostic::warning(Code::MissingGrid, goal.span, message)
                .help("if the puzzle has no board, declare `board none`")
        });
    }
}

/// Whether a `rotate` may make some tile different.
///
/// Judged by the tiles that are declared, not by those that are drawn: other boards may follow.
fn may_change(blueprint: &Blueprint, cells: Option<&Expr>, by: Turn) -> bool {
    let lattice = blueprint.rules.lattice;
    let angle = lattice.angle(by);
    let changes = |prop: &Property| match &prop.kind {
        PropertyKind::Doors(doors) => lattice.rotated_sides(*doors, angle) != *doors,
        PropertyKind::Turns(turns, _) => lattice.rotated_turns(*turns, angle) != *turns,
        PropertyKind::Attribute(_, value) => {
            value.as_ref().is_none_or(|value| *value.ty.member() == Type::Dir)
        }
        PropertyKind::Wall | PropertyKind::Tag(_) | PropertyKind::Holds(..) => false,
    };
    let tag = match cells {
        Some(Expr { kind: ExprKind::Tiles(TileSet::Tag(tag)), .. }) => Some(*tag),
        _ => None,
    };
    let is_target = |prop: &Property| match prop.kind {
        PropertyKind::Tag(given) | PropertyKind::Attribute(given, _) => Some(given) == tag,
        _ => false,
    };
    let mut by_at = blueprint.ats.iter().flat_map(|at| &at.props);
    let anywhere = tag.is_none() || by_at.clone().any(is_target);
    let palette = &blueprint.palette;
    let mut symbols =
        palette.lines.iter().flat_map(|line| &line.symbols).map(|range| *range.start());
    let has = |symbol, test: &dyn Fn(&Property) -> bool| {
        palette.properties(symbol).into_iter().flatten().any(test)
    };
    by_at.any(changes)
        || symbols.any(|symbol| has(symbol, &changes) && (anywhere || has(symbol, &is_target)))
}
