//! Warnings about rules that are legal, but surely a slip.

use foldhash::{HashMap, HashSet};

use super::blueprint::{Blueprint, GoalLine};
use super::findings::Findings;
use super::palette::{Property, PropertyKind};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::model::{Expr, ExprKind, Goal, Node, Stmt, StmtKind, TileSet, Turn, Type};

pub fn rules(blueprint: &Blueprint, findings: &mut Findings) {
    if !findings.lints || findings.failed {
        return;
    }
    let rules = &*blueprint.rules;
    for rule in &rules.moves {
        let name = &rule.name.text;
        let span = rule.name.span;
        let acts = |stmt| rules.find(Node::Stmt(stmt), &|node| node.writes_state()).is_some();
        if !rules.after.is_empty() || rule.body.iter().any(acts) {
            findings.clear(span)
        } else {
            findings.suspect(span, || {
                let message = format!("the move `{name}` changes nothing, so no solution uses it");
                Diagnostic::warning(Code::IdleMove, span, message).help(
                    "give it a statement such as `step`, or remove it; \
                 waiting needs an `after` block",
                )
            });
        }
    }
    let mut by_turn = HashMap::default();
    rules.walk(&mut |node| {
        let Node::Stmt(Stmt { kind: StmtKind::Rotate { cells, by }, span, .. }) = node else {
            return;
        };
        let turnable = by_turn.entry(*by).or_insert_with(|| Turnable::new(blueprint, *by));
        if turnable.is_any_among(cells.as_ref()) {
            findings.clear(*span)
        } else {
            findings.suspect(*span, || {
                Diagnostic::warning(Code::IdleRotate, *span, "this `rotate` changes nothing")
                    .label("every tile that it turns looks the same afterwards")
                    .help("give a tile some `doors` or `turns` that differ from side to side")
            });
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

/// The tiles that one turn may make different.
///
/// Judged by the tiles that are declared, not by those that are drawn: other boards may follow.
#[derive(Default)]
struct Turnable {
    /// Whether an `at` line gives some cell a property that turns; and whether a `tile` line does.
    by_at: bool,
    by_symbol: bool,
    /// The tags that a cell with such a symbol may have.
    tags: HashSet<usize>,
}

impl Turnable {
    fn new(blueprint: &Blueprint, by: Turn) -> Self {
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
        let of_at_lines = || blueprint.ats.iter().flat_map(|at| &at.props);
        let mut turnable = Self { by_at: of_at_lines().any(changes), ..Self::default() };
        let palette = &blueprint.palette;
        let ranges = palette.lines.iter().flat_map(|line| &line.symbols);
        for symbol in ranges.map(|range| *range.start()).collect::<HashSet<_>>() {
            let of_symbol = || palette.properties(symbol).into_iter().flatten();
            if of_symbol().any(changes) {
                turnable.by_symbol = true;
                turnable.tags.extend(of_symbol().filter_map(Property::tag));
            }
        }
        if turnable.by_symbol {
            turnable.tags.extend(of_at_lines().filter_map(Property::tag));
        }
        turnable
    }

    /// `None` stands for all cells.
    fn is_any_among(&self, cells: Option<&Expr>) -> bool {
        match cells {
            _ if self.by_at => true,
            Some(Expr { kind: ExprKind::Tiles(TileSet::Tag(tag)), .. }) => self.tags.contains(tag),
            _ => self.by_symbol,
        }
    }
}
