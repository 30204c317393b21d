//! Types each declaration of a level, and puts the blueprint together.

use std::sync::Arc;

use super::node::{placed, poison};
use super::typer::{Global, Stage, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::{
    AtLine, Blueprint, Excused, GoalLine, GridLine, PieceKind, StartLine, VarLine,
};
use crate::language::check::palette::{Palette, TileLine};
use crate::language::check::program::Ranked;
use crate::language::model::{Expr, ExprKind, Goal, Lose, Node, Owner, Symbol, TileSet, Type};
use crate::language::syntax::ast::{self, DeclKeyword, DeclKind, Expect, Grid, StartHeading};

impl<'a> Typer<'a> {
    pub fn blueprint(mut self) -> Blueprint {
        let gathered = self.gathered;
        let mut blueprint = Blueprint::default();
        for def in 0..self.defs.len() {
            self.type_def(def);
        }
        for action in 0..self.actions.len() {
            self.type_action(action);
        }
        for var in 0..self.vars.len() {
            self.var_type(var, Span::default());
        }
        self.rules.moves = gathered
            .moves
            .iter()
            .filter_map(|decl| self.move_rule(decl))
            .collect();
        self.piece_kinds(&mut blueprint);
        let mut tiles = Vec::new();
        for ranked in gathered.additive.iter().chain(&gathered.singles) {
            self.unnamed(*ranked, &mut tiles, &mut blueprint);
        }
        self.clear_pieces_in_play(&blueprint);

        blueprint.palette = Palette::new(tiles);
        for (slot, first, second) in blueprint.palette.clashes() {
            let error = Diagnostic::clash(
                format!("`{}` is set twice for one symbol", slot.name(&self.rules)),
                first,
                second,
            );
            self.report(error.help("say it all in one of them, and remove the other"));
        }
        self.looks(&blueprint.palette);
        blueprint.ats.sort_by_key(|at| at.rank);
        if gathered.gaps.hide_the_board() {
            blueprint.grid = None;
        }
        let may_hold = |kind| gathered.gaps.may_hold(kind);
        blueprint.excused = Excused {
            tile: may_hold(DeclKeyword::Tile),
            at: may_hold(DeclKeyword::At),
            start: self.lost_a_start
                || [DeclKeyword::Start, DeclKeyword::Tile, DeclKeyword::At]
                    .into_iter()
                    .any(may_hold),
            grid: may_hold(DeclKeyword::Grid) || gathered.gaps.hide_the_board(),
            goal: may_hold(DeclKeyword::Goal),
        };
        blueprint.vars = self
            .vars
            .into_iter()
            .filter_map(|var| if let Stage::Done(line) = var.stage { Some(line) } else { None })
            .map(|line| with_walls(line, self.rules.assigns_symbols))
            .collect();
        Blueprint { rules: Arc::new(self.rules), ..blueprint }
    }

    fn piece_kinds(&mut self, blueprint: &mut Blueprint) {
        for decl in &self.gathered.named {
            if let DeclKind::Pieces(group) = &decl.kind {
                let limit = group.limit.as_ref().map(|limit| self.typed(limit, &Type::Int));
                blueprint.groups.push(PieceKind {
                    limit,
                    solid: group.solid,
                    joined: group.joined,
                    ..PieceKind::default()
                });
            }
        }
        for decl in &self.gathered.named {
            let DeclKind::Piece(piece) = &decl.kind else { continue };
            let group = piece.group.as_ref().and_then(|word| match self.global(&word.text) {
                Some((Global::Group(group), _)) => Some(group),
                _ if self.is_excused(&word.text) => None,
                Some(_) => {
                    let error = Diagnostic::error(
                        Code::WrongType,
                        word.span,
                        format!("`{}` is not a group", word.text),
                    );
                    self.report(error.help("name something declared with `pieces`"));
                    None
                }
                None => {
                    self.unknown(
                        &word.text,
                        word.span,
                        &[],
                        format!("declare the group: `pieces {}`", word.text),
                    );
                    None
                }
            });
            let shared = group.map(|group| blueprint.groups[group].clone()).unwrap_or_default();
            blueprint.pieces.push(PieceKind {
                group,
                solid: piece.solid || shared.solid,
                joined: piece.joined || shared.joined,
                facing: piece.facing.as_ref().map(|dir| self.typed(dir, &Type::Dir)),
                limit: None,
            });
        }
    }

    /// A piece plays a part without being named if it is in the way, or in a goal picture.
    fn clear_pieces_in_play(&mut self, blueprint: &Blueprint) {
        let pictured = matches!(blueprint.goal, Some(GoalLine::Picture(..)));
        for (kind, name) in blueprint
            .pieces
            .iter()
            .zip(&self.rules.pieces)
            .chain(blueprint.groups.iter().zip(&self.rules.groups))
        {
            if pictured || kind.solid || kind.group.is_some() {
                self.findings.clear(name.span);
            }
        }
    }

    /// Types a declaration that has no name, and puts it in its place.
    fn unnamed(
        &mut self,
        Ranked { decl, rank }: Ranked<'a>,
        tiles: &mut Vec<TileLine>,
        blueprint: &mut Blueprint,
    ) {
        match &decl.kind {
            DeclKind::Tile { symbols, props } => {
                let symbols = symbols.iter().filter_map(|symbols| self.symbols(symbols)).collect();
                tiles.push(TileLine { symbols, props: self.properties(props), rank });
            }
            DeclKind::At { cells, props } => {
                let cells = cells.iter().map(|cell| self.named_cell(cell)).collect();
                blueprint
                    .ats
                    .push(AtLine { cells, props: self.properties(props), rank });
            }
            DeclKind::Start(start) => blueprint.starts.extend(self.start(start, decl.span, rank)),
            DeclKind::After(block) => {
                let block = self.in_new_frame(|typer| typer.block(block));
                if self.is_within_bounds(decl.keyword, block.iter().map(Node::Stmt)) {
                    self.rules.after.push(block);
                }
            }
            DeclKind::Lose { condition, because } => {
                let condition = self.typed(condition, &Type::Bool);
                let lose =
                    Lose { condition: self.bounded(condition), because: self.reason(because) };
                self.rules.lose.push(lose);
            }
            DeclKind::Link { chains, props } => blueprint.links.push(self.link_line(chains, props)),
            DeclKind::Goal(goal) => blueprint.goal = Some(GoalLine::Rule(self.goal(goal))),
            DeclKind::GoalGrid(picture) => {
                blueprint.goal = Some(GoalLine::Picture(*picture, decl.keyword));
            }
            DeclKind::Grid(Grid::Picture(picture)) => {
                blueprint.grid = Some(GridLine::Picture(*picture, decl.keyword));
            }
            DeclKind::Grid(Grid::Filled { sizes, symbol }) => {
                blueprint.grid = Some(GridLine::Filled {
                    sizes: sizes.iter().map(|size| self.typed(size, &Type::Int)).collect(),
                    symbol: Symbol::new(&symbol.text),
                    span: symbol.span,
                });
            }
            DeclKind::Expect(Expect::Cost(cost)) => {
                blueprint.expected.cost = Some((Some(cost.value), decl.span));
            }
            DeclKind::Expect(Expect::Unsolvable) => {
                blueprint.expected.cost = Some((None, decl.span));
            }
            DeclKind::Expect(Expect::Solutions(count)) => {
                blueprint.expected.solutions =
                    count.text.parse().ok().map(|count| (count, decl.span));
            }
            // These are typed by name.
            DeclKind::Piece(_)
            | DeclKind::Pieces(_)
            | DeclKind::Var { .. }
            | DeclKind::Enum { .. }
            | DeclKind::Def { .. }
            | DeclKind::Action { .. }
            | DeclKind::Move { .. } => {}
            // These are read before and after the rest.
            DeclKind::Board(_) | DeclKind::Look { .. } => {}
            // These hold no rules of their own.
            DeclKind::Title(_)
            | DeclKind::About(_)
            | DeclKind::Use(_)
            | DeclKind::Level { .. }
            | DeclKind::Broken(_) => {}
        }
    }

    /// The expression, unless it is too large to keep.
    fn bounded(&mut self, expr: Expr) -> Expr {
        if self.is_within_bounds(expr.span, [Node::Expr(&expr)]) { expr } else { poison(expr.span) }
    }

    fn named_cell(&mut self, written: &'a ast::Expr) -> Expr {
        let cell = self.singled_out(written);
        self.fit(cell, &Type::Cell)
    }

    fn start(&mut self, start: &'a ast::Start, span: Span, rank: isize) -> Option<StartLine> {
        let cell = self.named_cell(&start.cell);
        let (heading, leaves) = match &start.heading {
            Some(StartHeading::Facing(dir)) => (Some(self.typed(dir, &Type::Dir)), false),
            Some(StartHeading::Leaving(dir)) => (Some(self.step_direction(dir)), true),
            None => (None, false),
        };
        let owner = match &start.piece {
            Some(name) => self.owner(name)?,
            None => self.player(span)?,
        };
        if leaves && owner != Owner::Single(0) {
            let error =
                Diagnostic::error(Code::BadStart, span, "only the player can start `leaving`");
            self.report(error.help("write `facing`; the player is the first `piece` declared"));
        }
        Some(StartLine { owner, cell, heading, leaves, rank, span })
    }

    fn player(&mut self, needed_at: Span) -> Option<Owner> {
        if !self.rules.pieces.is_empty() {
            return Some(Owner::Single(0));
        }
        self.findings.failed = true;
        if !self.gathered.gaps.may_hold(DeclKeyword::Piece)
            && !std::mem::replace(&mut self.lost_a_start, true)
        {
            let error = Diagnostic::error(
                Code::MissingStart,
                needed_at,
                "this is about the player, but no piece is declared",
            );
            self.report(error.help("declare one, as in `piece hero`; the first is the player"));
        }
        None
    }

    fn goal(&mut self, written: &'a ast::Expr) -> Goal {
        let goal = placed(self.singled_out(written));
        let goal = self.bounded(goal);
        match (&goal.ty, goal.ty.member()) {
            (Type::Bool | Type::Never, _) => Goal::Condition(goal),
            (Type::List(_), _) => Goal::Condition(self.fit(goal, &Type::Bool)),
            (_, Type::Cell | Type::Never) if self.player(goal.span).is_some() => {
                self.findings.clear(self.rules.pieces[0].span);
                Goal::Arrive(goal)
            }
            (_, Type::Cell | Type::Never) => Goal::Condition(poison(goal.span)),
            (ty, _) => {
                let help = match ty {
                    Type::Symbol => "tag that tile, `tile 'X' is exit`, and write `goal exit`",
                    _ => "write it like `goal (3, 3)`, `goal exit` or `goal score == 10`",
                };
                let message = format!(
                    "a goal is a condition, a cell or a set of cells, and this is {}",
                    self.describe(ty)
                );
                Goal::Condition(
                    self.fail(Diagnostic::error(Code::WrongType, goal.span, message).help(help)),
                )
            }
        }
    }
}

/// The domain `cell` has walls too in a list, and wherever a wall may open.
fn with_walls(mut line: VarLine, assigns_symbols: bool) -> VarLine {
    if matches!(line.domain.kind, ExprKind::Tiles(TileSet::Open))
        && (assigns_symbols || line.start.ty.is_list())
    {
        let walls = Expr { kind: ExprKind::Tiles(TileSet::Walls), ..line.domain.clone() };
        line.domain.kind = ExprKind::Union(Box::new(line.domain.clone()), Box::new(walls));
    }
    line
}
