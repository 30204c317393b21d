//! What may be changed in a level: by the user's words (`named`), or else by default (`usual`),
//! which a form shows as a list (`freedom`).

mod background;
mod freedom;
mod named;
mod statements;
mod usual;

pub(super) use background::{background, is_floor, prevailing_ground};
pub use freedom::DegreeOfFreedom;
pub(super) use statements::has_statement;

use crate::base::diagnostic::Span;
use crate::language::check::Blueprint;
use crate::language::model::{
    Domain, Expr, ExprKind, Family, Level, Node, Owner, Quantifier, Symbol, VarName,
};

/// What the user lets change, and what must hold of the result.
#[derive(Clone, Default)]
pub struct Variety {
    /// The symbols that may take each other's places, in any number.
    pub symbols: Vec<Symbol>,
    /// The symbols that may go elsewhere, but keep their number.
    pub moving: Vec<Symbol>,
    /// Whether the turn lists of cells may change.
    pub turns: bool,
    /// Whether thin walls may come and go.
    pub walls: bool,
    /// The pieces and groups that may start elsewhere.
    pub pieces: Vec<Owner>,
    /// Whether the cell of a `goal` line may change.
    pub goal: bool,
    /// The variables whose start values may change.
    pub variables: Vec<VarName>,
    /// The size that the board is to have. With one, the author's level is only a sketch: members of
    /// groups come and go, and so do the `moving` tiles on which the goal does not depend.
    pub size: Option<BoardSize>,
    /// Whether a wall round the board stays as it is, with all that is outside it.
    pub keeps_outer_wall: bool,
    /// Whether the cells stay as they are that the author seems to have meant: those that a line
    /// names, and a side of the board that is all wall or all sea.
    pub is_cautious: bool,
    /// Whether the user has said what may change, and not left it to what is usual.
    pub is_chosen: bool,
    /// What must hold at the start. What a condition counts may come and go, as with a `size`.
    pub conditions: Vec<Expr>,
    /// Whether the file is one level, all of whose lines will be written anew.
    pub is_whole_file: bool,
}

/// The size of each floor. Among hexagons, `cols` counts the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSize {
    pub rows: usize,
    pub cols: usize,
}

impl Variety {
    /// Whether a piece or a group may start elsewhere. A piece may if its group may.
    pub(super) fn may_move(&self, level: &Level, owner: Owner) -> bool {
        let group = match owner {
            Owner::Single(piece) => level.bodies[piece].group.map(Owner::Group),
            Owner::Group(_) => None,
        };
        self.pieces.contains(&owner) || group.is_some_and(|group| self.pieces.contains(&group))
    }

    /// Whether a condition counts the members of a group.
    pub(super) fn counts_members(&self, level: &Level, group: usize) -> bool {
        let counts = |node: Node| match node {
            Node::Expr(Expr { kind: ExprKind::Size(set), .. }) => {
                matches!(set.kind, ExprKind::Covered(counted) if counted == group)
            }
            Node::Expr(Expr {
                kind: ExprKind::Quantify { quantifier: Quantifier::Count, domains, .. },
                ..
            }) => {
                matches!(domains[..], [Domain::Members(counted)] if counted == group)
            }
            _ => false,
        };
        self.conditions
            .iter()
            .any(|condition| level.rules.find(Node::Expr(condition), &counts).is_some())
    }

    /// Whether the members of a group may come and go, if they may move.
    pub(super) fn resizes(&self, level: &Level, group: usize) -> bool {
        self.size.is_some() || self.counts_members(level, group)
    }

    /// The variables of pieces that may vary, as indexes into `Rules::piece_vars`.
    pub(super) fn piece_vars(&self) -> impl Iterator<Item = usize> {
        self.variables.iter().filter_map(|name| match name {
            VarName::Keyed(Family::PieceVar(piece_var)) => Some(*piece_var),
            _ => None,
        })
    }

    /// Whether the line at this place is written anew for each level. Any other can only be
    /// overridden, which is of no use where lines add up.
    pub(super) fn rewrites(&self, blueprint: &Blueprint, line: Span) -> bool {
        blueprint.owns(line) && (blueprint.is_block() || self.is_whole_file)
    }
}

/// Whether the meaning of winning, or a variable's start, depends on which cells have this symbol.
pub(super) fn is_at_stake(blueprint: &Blueprint, level: &Level, symbol: Symbol) -> bool {
    let reads_symbol =
        |node: Node| matches!(node, Node::Expr(Expr { kind: ExprKind::SymbolAt(_), .. }));
    let is_spelt_out = !blueprint.tags_of(symbol).is_empty() && goal_has(level, &reads_symbol);
    let is_pictured = level
        .goal
        .picture()
        .is_some_and(|picture| picture.tiles.iter().any(|&(_, pictured)| pictured == symbol));
    is_spelt_out
        || is_pictured
        || blueprint.goal_reads(symbol)
        || blueprint.is_end_of_link(symbol)
        || variable_names(level).any(|(_, name)| starts_from(blueprint, name, symbol))
}

/// Whether the goal, or a def that it calls, has such a node.
pub(super) fn goal_has(level: &Level, test: &dyn Fn(Node) -> bool) -> bool {
    let goal = level.goal.expr();
    goal.is_some_and(|goal| level.rules.find(Node::Expr(goal), &test).is_some())
}

/// Whether a variable's start value reads a tag of the symbol.
fn starts_from(blueprint: &Blueprint, name: VarName, symbol: Symbol) -> bool {
    let starts = blueprint.written_starts(name);
    let mut exprs = starts.iter().flat_map(|start| &start.exprs);
    exprs.any(|expr| blueprint.reads_tag_of(expr, symbol))
}

/// The plain variables, the maps and the variables of pieces, by name.
fn variable_names(level: &Level) -> impl Iterator<Item = (&str, VarName)> {
    let rules = &level.rules;
    let plain = rules.vars.iter().zip((0..).map(VarName::Plain));
    let maps = rules.maps.iter().zip((0..).map(Family::Map));
    let of_pieces = rules.piece_vars.iter().zip((0..).map(Family::PieceVar));
    let keyed = maps
        .chain(of_pieces)
        .map(|(name, family)| (name, VarName::Keyed(family)));
    plain
        .chain(keyed)
        .map(|(name, variable)| (name.text.as_str(), variable))
}
