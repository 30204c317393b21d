//! Warnings about rules that are legal, but surely a slip.

use foldhash::{HashMap, HashSet};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::blueprint::{Blueprint, GoalLine, Property, PropertyKind};
use crate::language::check::findings::Findings;
use crate::language::model::{
    Expr, ExprKind, Goal, Lattice, Node, Rules, Stmt, StmtKind, TileSet, Turn, Type,
};

pub fn lint_rules(blueprint: &Blueprint, findings: &mut Findings) {
    if findings.lints && !findings.failed {
        lint_idle_moves(&blueprint.rules, findings);
        lint_idle_rotations(blueprint, findings);
    }
}

/// Warns of a file that is taken for a set of rules, though it seems to be a puzzle with no board.
pub fn lint_set_of_rules(blueprint: &Blueprint, findings: &mut Findings) {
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

fn lint_idle_moves(rules: &Rules, findings: &mut Findings) {
    let acts = |stmt| rules.find(Node::Stmt(stmt), &|node| node.writes_state()).is_some();
    for rule in &rules.moves {
        let name = &rule.name.text;
        let span = rule.name.span;
        if !rules.after.is_empty() || rule.body.iter().any(acts) {
            findings.clear(span);
            continue;
        }
        findings.suspect(span, || {
            let message = format!("the move `{name}` changes nothing, so no solution uses it");
            let help = "give it a statement such as `step`, or remove it; \
                        waiting needs an `after` block";
            Diagnostic::warning(Code::IdleMove, span, message).help(help)
        });
    }
}

fn lint_idle_rotations(blueprint: &Blueprint, findings: &mut Findings) {
    let mut by_turn = HashMap::default();
    blueprint.rules.walk(&mut |node| {
        let Node::Stmt(Stmt { kind: StmtKind::Rotate { cells, by }, span, .. }) = node else {
            return;
        };
        let turnable = by_turn.entry(*by).or_insert_with(|| Turnable::new(blueprint, *by));
        if turnable.is_any_among(cells.as_ref()) {
            findings.clear(*span);
            return;
        }
        findings.suspect(*span, || {
            Diagnostic::warning(Code::IdleRotate, *span, "this `rotate` changes nothing")
                .label("every tile that it turns looks the same afterwards")
                .help("give a tile some `doors` or `turns` that differ from side to side")
        });
    });
}

/// The tiles that one turn may make different.
///
/// It goes by the tiles that are declared, not by those that are drawn: other boards may follow.
#[derive(Default)]
struct Turnable {
    /// Whether an `at` line gives some cell a property that the turn changes.
    by_at: bool,
    /// Whether a `tile` line gives some symbol such a property.
    by_symbol: bool,
    /// The tags that a cell with such a symbol may have.
    tags: HashSet<usize>,
}

impl Turnable {
    fn new(blueprint: &Blueprint, by: Turn) -> Self {
        let changes = |prop: &Property| is_changed_by(prop, by, blueprint.lattice());
        let of_at_lines = || blueprint.ats.iter().flat_map(|at| &at.props);
        let mut turnable = Self { by_at: of_at_lines().any(changes), ..Self::default() };

        // If any symbol is in several ranges, then so is the first symbol of one of them.
        let palette = &blueprint.palette;
        let ranges = palette.lines.iter().flat_map(|line| &line.symbols);
        let first_symbols: HashSet<u32> = ranges.map(|range| *range.start()).collect();
        for symbol in first_symbols {
            let of_symbol = || palette.properties_by_number(symbol);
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

    /// Whether the cells of a `rotate` may have such a tile. `None` stands for all cells.
    fn is_any_among(&self, cells: Option<&Expr>) -> bool {
        match cells {
            _ if self.by_at => true,
            Some(Expr { kind: ExprKind::Tiles(TileSet::Tag(tag)), .. }) => self.tags.contains(tag),
            _ => self.by_symbol,
        }
    }
}

/// Whether a property may be another once its tile has turned.
fn is_changed_by(prop: &Property, turn: Turn, lattice: Lattice) -> bool {
    let angle = lattice.angle(turn);
    match &prop.kind {
        PropertyKind::Doors(doors) => lattice.rotated_sides(*doors, angle) != *doors,
        PropertyKind::Turns { turns, .. } => lattice.rotated_turns(*turns, angle) != *turns,
        PropertyKind::Attribute { value, .. } => {
            value.as_ref().is_none_or(|value| *value.ty.member() == Type::Dir)
        }
        PropertyKind::Wall
        | PropertyKind::WallIf(_)
        | PropertyKind::Tag(_)
        | PropertyKind::Holds { .. } => false,
    }
}
