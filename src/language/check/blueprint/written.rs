//! Where a level's text names cells and gives start values, for tools that put others there.

use super::Blueprint;
use super::lines::{GoalLine, VarLine};
use super::property::PropertyKind;
use crate::base::diagnostic::Span;
use crate::language::model::{Expr, Family, Goal, Node, Owner, Part, Type, VarName};

/// A cell that a line names.
pub struct WrittenCell<'b> {
    pub expr: &'b Expr,
    pub role: CellRole,
}

/// What a line says of the cell that it names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellRole {
    Start(Owner),
    Goal,
    /// An `at` line puts a piece or a tag there.
    Landmark,
    /// An `at` line gives it a turn list, and nothing else.
    Sign,
    /// An `at` line gives it other properties.
    Detail,
    LinkEnd,
}

/// A place where a variable gets its start value.
pub struct WrittenStart<'b> {
    pub span: Span,
    /// The expressions that are written there. Only the start of a map has several.
    pub exprs: Vec<&'b Expr>,
    /// Whether the variable's line has a `limit`.
    pub has_limit: bool,
    /// The piece or the group whose variable it is.
    pub owner: Option<Owner>,
    /// Whether it follows the `with` of a `start` line.
    pub is_given: bool,
}

impl<'b> WrittenStart<'b> {
    fn of(line: &'b VarLine, owner: Option<Owner>) -> Self {
        let has_limit = line.limit.is_some();
        Self { span: line.start.span, exprs: vec![&line.start], has_limit, owner, is_given: false }
    }
}

impl Blueprint {
    /// Whether something is written in the level's block, or anywhere in a file that is one level.
    pub fn owns(&self, span: Span) -> bool {
        self.block
            .map_or(span.file == self.file, |block| block.contains(span))
    }

    /// Whether the level is written as a `level`, and is not a whole file.
    pub fn is_block(&self) -> bool {
        self.block.is_some()
    }

    /// Whether an expression has one value, whatever the board and its pieces.
    pub fn is_literal(&self, expr: &Expr) -> bool {
        let reads_level =
            |node: Node| node.effects().reads.iter().any(|&part| part != Part::Locals);
        self.rules.find(Node::Expr(expr), &reads_level).is_none()
    }

    /// The cells of the `start`, `goal`, `at` and `link` lines that hold in this level. The end of
    /// several links comes once for each.
    pub fn written_cells(&self) -> Vec<WrittenCell<'_>> {
        let mut cells = Vec::new();
        for line in self.start_lines() {
            cells.push(WrittenCell { expr: line.cell, role: CellRole::Start(line.owner) });
        }
        if let Some(GoalLine::Rule(Goal::Arrive(expr))) = &self.goal
            && self.rules.is_fixed(expr)
        {
            cells.push(WrittenCell { expr, role: CellRole::Goal });
        }
        for line in &self.ats {
            let kinds = || line.props.iter().map(|prop| &prop.kind);
            let role = if kinds().all(|kind| matches!(kind, PropertyKind::Turns { .. })) {
                CellRole::Sign
            } else if kinds()
                .any(|kind| matches!(kind, PropertyKind::Holds { .. } | PropertyKind::Tag(_)))
            {
                CellRole::Landmark
            } else {
                CellRole::Detail
            };
            cells.extend(line.cells.iter().map(|expr| WrittenCell { expr, role }));
        }
        for link in self.links.iter().flat_map(|line| &line.links) {
            for expr in [&link.from, &link.to] {
                cells.push(WrittenCell { expr, role: CellRole::LinkEnd });
            }
        }
        cells.retain(|cell| cell.expr.ty == Type::Cell);
        cells
    }

    /// Where the variables of one name get their start values, other than from a `holds`.
    pub fn written_starts(&self, name: VarName) -> Vec<WrittenStart<'_>> {
        match name {
            VarName::Plain(var) => vec![WrittenStart::of(&self.vars[var], None)],
            VarName::Keyed(Family::Map(map)) => {
                let line = &self.maps[map];
                let listed = line.listed.iter().flat_map(|entry| [&entry.key, &entry.value]);
                vec![WrittenStart {
                    span: line.start_span,
                    exprs: listed.chain(&line.other).collect(),
                    has_limit: line.limit.is_some(),
                    owner: None,
                    is_given: false,
                }]
            }
            VarName::Keyed(Family::PieceVar(piece_var)) => self.starts_of_piece_var(piece_var),
        }
    }

    fn starts_of_piece_var(&self, piece_var: usize) -> Vec<WrittenStart<'_>> {
        let mut starts = Vec::new();
        for (_, owner) in self.rules.owners() {
            let block = self.line_of(owner).vars.iter();
            let lines = block.filter(|declared| declared.piece_var == piece_var);
            starts.extend(lines.map(|declared| WrittenStart::of(&declared.line, Some(owner))));
        }
        for line in self.starts.iter().filter(|line| !self.is_replaced(line)) {
            for given in line.with.iter().filter(|given| given.piece_var == piece_var) {
                starts.push(WrittenStart {
                    span: given.value.span,
                    exprs: vec![&given.value],
                    has_limit: false,
                    owner: Some(line.owner),
                    is_given: true,
                });
            }
        }
        starts
    }
}
