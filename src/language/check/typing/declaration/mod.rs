//! Types each declaration of a level, and puts the blueprint together.

mod attribute;
mod expect;
mod gate;
mod given;
mod goal;
mod link;
mod look;
mod look_fit;
mod look_property;
mod look_sprite;
mod look_target;
mod map;
mod moves;
mod piece;
mod piece_variable;
mod property;
mod routine;
mod sides;
mod variable;

use std::sync::Arc;

use super::typer::Typer;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::language::check::blueprint::{
    AtLine, Blueprint, Excused, GoalLine, GridLine, Palette, PictureLine, TileLine,
};
use crate::language::check::load::Ranked;
use crate::language::model::{Expr, Lose, Node, Symbol, Type};
use crate::language::syntax::ast::{self, DeclKeyword, DeclKind, Grid, Word};

impl<'a> Typer<'a> {
    pub fn into_blueprint(mut self) -> Blueprint {
        let gathered = self.gathered;
        let mut blueprint = Blueprint::default();
        self.type_gates();
        self.type_named_rules();
        blueprint.edges = self.edge_lines();
        blueprint.groups = self.group_lines();
        blueprint.pieces = self.piece_lines(&blueprint.groups);

        let mut tiles = Vec::new();
        for &ranked in gathered.additive.iter().chain(&gathered.singles) {
            self.add_unnamed(ranked, &mut tiles, &mut blueprint);
        }
        self.clear_pieces_in_play(&blueprint);
        blueprint.palette = self.palette(tiles);
        self.looks(&blueprint.palette, &blueprint.edges);
        blueprint.ats.sort_by_key(|at| at.rank);

        // A grid cannot be read without knowing what kind of board it draws.
        if gathered.broken.hide_the_board() {
            blueprint.grid = None;
        }
        blueprint.excused = self.excused();
        blueprint.vars = self.take_var_lines();
        blueprint.maps = self.take_map_lines();
        self.take_piece_var_lines(&mut blueprint);
        Blueprint { rules: Arc::new(self.rules), ..blueprint }
    }

    /// The rules are typed first, in the order of `into_blueprint`, so that all has the same number.
    pub fn into_conditions(mut self, written: &'a [ast::Expr]) -> Vec<Expr> {
        self.type_gates();
        self.type_named_rules();
        written.iter().map(|condition| self.condition(condition)).collect()
    }

    /// Types every def, action, variable and move, so that even one that nothing uses is checked.
    fn type_named_rules(&mut self) {
        for def in 0..self.defs.len() {
            self.type_def(def);
        }
        for action in 0..self.actions.len() {
            self.type_action(action);
        }
        for var in 0..self.vars.len() {
            self.type_var(var);
        }
        for map in 0..self.maps.len() {
            self.type_map(map);
        }
        self.type_piece_vars();
        for decl in &self.gathered.moves {
            if let Some(rule) = self.move_rule(decl) {
                self.rules.moves.push(rule);
            }
        }
    }

    /// Types a declaration that has no name, and puts it in its place.
    fn add_unnamed(
        &mut self,
        ranked: Ranked<'a>,
        tiles: &mut Vec<TileLine>,
        blueprint: &mut Blueprint,
    ) {
        let Ranked { decl, rank } = ranked;
        match &decl.kind {
            DeclKind::Tile { symbols, props } => {
                let symbols = symbols.iter().map(|symbols| self.symbol_numbers(symbols)).collect();
                tiles.push(TileLine { symbols, props: self.properties(props), rank });
            }
            DeclKind::At { cells, props } => {
                let cells = cells.iter().map(|cell| self.declared_cell(cell)).collect();
                let props = self.properties(props);
                blueprint.ats.push(AtLine { cells, props, rank });
            }
            DeclKind::Start(start) => {
                blueprint.starts.extend(self.start_line(start, decl.span, rank));
            }
            DeclKind::After(block) => self.add_after(block, decl.keyword),
            DeclKind::Lose { condition, because } => self.add_lose(condition, because.as_ref()),
            DeclKind::Link { chains, props } => blueprint.links.push(self.link_line(chains, props)),
            DeclKind::Goal(goal) => blueprint.goal = Some(GoalLine::Rule(self.goal(goal))),
            &DeclKind::GoalGrid(picture) => {
                blueprint.goal =
                    Some(GoalLine::Picture(PictureLine { picture, keyword: decl.keyword }));
            }
            &DeclKind::GoalPattern(picture) => {
                blueprint.goal =
                    Some(GoalLine::Pattern(PictureLine { picture, keyword: decl.keyword }));
            }
            &DeclKind::StartGrid(picture) => {
                blueprint.start_grid = Some(PictureLine { picture, keyword: decl.keyword });
            }
            DeclKind::Grid(grid) => blueprint.grid = Some(self.grid_line(grid, decl.keyword)),
            DeclKind::Expect(expect) => {
                self.add_expectation(expect, decl.span, &mut blueprint.expected);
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
            DeclKind::Board(_) | DeclKind::Edge { .. } | DeclKind::Look { .. } => {}
            // These hold no rules of their own.
            DeclKind::Title(_)
            | DeclKind::About(_)
            | DeclKind::Use(_)
            | DeclKind::Level { .. }
            | DeclKind::Broken(_) => {}
        }
    }

    fn add_after(&mut self, block: &'a ast::Block, keyword: Span) {
        let block = self.in_new_frame(|typer| typer.block(block));
        if self.measure(keyword, block.iter().map(Node::Stmt)).is_some() {
            self.rules.after.push(block);
        }
    }

    /// Types a condition that stands by itself, as that of a `lose` does.
    fn condition(&mut self, written: &'a ast::Expr) -> Expr {
        let condition = self.typed(written, &Type::Bool);
        self.bounded(condition)
    }

    fn add_lose(&mut self, condition: &'a ast::Expr, because: Option<&Word>) {
        let condition = self.condition(condition);
        let because = self.reason(because);
        self.rules.lose.push(Lose { condition, because });
    }

    fn grid_line(&mut self, grid: &'a Grid, keyword: Span) -> GridLine {
        match grid {
            &Grid::Picture(picture) => GridLine::Picture(PictureLine { picture, keyword }),
            Grid::Filled { sizes, symbol } => GridLine::Filled {
                sizes: sizes.iter().map(|size| self.typed(size, &Type::Int)).collect(),
                symbol: Symbol::new(&symbol.text),
                span: symbol.span,
            },
        }
    }

    fn palette(&mut self, tiles: Vec<TileLine>) -> Palette {
        let palette = Palette::new(tiles);
        for clash in palette.clashes() {
            let message = format!("`{}` is set twice for one symbol", clash.key.name(&self.rules));
            let error = Diagnostic::clash(message, clash.first, clash.second);
            self.report(error.help("say it all in one of them, and remove the other"));
        }
        palette
    }

    fn excused(&self) -> Excused {
        let broken = &self.gathered.broken;
        let tile = broken.may_hold(DeclKeyword::Tile);
        let at = broken.may_hold(DeclKeyword::At);
        Excused {
            tile,
            at,
            // A `tile` or an `at` may place a piece too, with `holds`.
            start: self.lost_a_start || broken.may_hold(DeclKeyword::Start) || tile || at,
            grid: broken.may_hold(DeclKeyword::Grid) || broken.hide_the_board(),
            goal: broken.may_hold(DeclKeyword::Goal),
        }
    }
}
