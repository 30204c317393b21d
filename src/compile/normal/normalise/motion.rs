//! Steps, jumps and ways, with the tests of the gates that they pass.

use super::normaliser::Normaliser;
use crate::compile::normal::tree::{
    Binder, Domain, Expr, ExprKind, Given, Pick, Pushing, Region, Stmt, StmtKind,
};
use crate::language::model::{self, Binary, Board, Cell, Owner, Scalar, Set, Tile, Type, Value};

impl Normaliser<'_> {
    pub(super) fn step(
        &mut self,
        piece: &model::Expr,
        dir: &model::Expr,
        owners: &[Owner],
        picks: &[model::Pick],
    ) -> StmtKind {
        let solids = self.solids;
        let piece = self.expr(piece);
        let dir = self.expr(dir);
        if !owners.is_empty() || !picks.is_empty() {
            let picks = picks.iter().map(|pick| self.pick(pick)).collect();
            let pushing = Pushing { owners: owners.to_vec(), picks, barrier: self.barrier() };
            return StmtKind::Step { piece, dir, pushing: Some(pushing), solids };
        }
        if !self.has_gates {
            return StmtKind::Step { piece, dir, pushing: None, solids };
        }
        let mut lets = Vec::new();
        let piece = self.named_piece(piece, &mut lets);
        let dir = self.named(dir, &mut lets);
        let is_barred = self.is_piece_barred(&piece, &dir);
        self.unless_barred(lets, is_barred, StmtKind::Step { piece, dir, pushing: None, solids })
    }

    fn pick(&mut self, pick: &model::Pick) -> Pick {
        let each = self.binder(&pick.domain);
        let filter = self.optional(pick.filter.as_ref());
        self.frame.pop();
        Pick { each, filter }
    }

    pub(super) fn can_step(&mut self, piece: &model::Expr, dir: &model::Expr) -> ExprKind {
        let solids = self.solids;
        let piece = self.expr(piece);
        let dir = self.expr(dir);
        if !self.has_gates {
            return ExprKind::CanStep { piece, dir, solids };
        }
        let mut lets = Vec::new();
        let piece = self.named_piece(piece, &mut lets);
        let dir = self.named(dir, &mut lets);
        let is_barred = self.is_piece_barred(&piece, &dir);
        let is_free = self.not(is_barred);
        let has_room = self.node(ExprKind::CanStep { piece, dir, solids }, Type::Bool);
        let can_step = self.and(has_room, is_free);
        self.after_lets(lets, can_step)
    }

    pub(super) fn jump(&mut self, piece: &model::Expr, to: &model::Expr) -> StmtKind {
        let solids = self.solids;
        let piece = self.expr(piece);
        let to = self.expr(to);
        if !self.has_gates {
            return StmtKind::Jump { piece, to, solids };
        }
        let mut lets = Vec::new();
        let piece = self.named_piece(piece, &mut lets);
        let to = self.named(to, &mut lets);
        let is_barred = if self.has_one_cell(&piece) {
            self.is_shut_cell(&to)
        } else {
            self.any_cell_of(&piece, |this, own| {
                let first = this.cell_of(piece.clone());
                let offset = this.node(ExprKind::Binary(Binary::Subtract, own, first), Type::Cell);
                let landing = this.shifted(to.clone(), offset);
                this.is_shut_cell(&landing)
            })
        };
        self.unless_barred(lets, is_barred, StmtKind::Jump { piece, to, solids })
    }

    pub(super) fn add(
        &mut self,
        group: usize,
        cell: &model::Expr,
        facing: Option<&model::Expr>,
        with: &[model::Given],
    ) -> StmtKind {
        let solids = self.solids;
        let cell = self.expr(cell);
        let facing = self.optional(facing);
        let given = |given: &model::Given| Given {
            piece_var: given.piece_var,
            value: self.expr(&given.value),
        };
        let with = with.iter().map(given).collect();
        if !self.has_gates {
            return StmtKind::Add { group, cell, facing, with, solids };
        }
        let mut lets = Vec::new();
        let cell = self.named(cell, &mut lets);
        let is_barred = self.is_shut_cell(&cell);
        self.unless_barred(lets, is_barred, StmtKind::Add { group, cell, facing, with, solids })
    }

    /// As `named`. It also asks where a member is: that it has been removed is an error, which a
    /// refusal in a later operand must not hide.
    fn named_piece(&mut self, piece: Expr, lets: &mut Vec<Stmt>) -> Expr {
        let piece = self.named(piece, lets);
        if !matches!(piece.kind, ExprKind::Piece(_)) {
            let cell = self.cell_of(piece.clone());
            self.named(cell, lets);
        }
        piece
    }

    fn is_piece_barred(&mut self, piece: &Expr, dir: &Expr) -> Expr {
        self.any_cell_of(piece, |this, cell| this.is_barred(&cell, dir))
    }

    /// Reads the gates, then acts, and only then refuses. So no error of the action is hidden.
    fn unless_barred(
        &mut self,
        mut block: Vec<Stmt>,
        is_barred: Expr,
        action: StmtKind,
    ) -> StmtKind {
        let is_free = self.not(is_barred);
        let was_free = self.named(is_free, &mut block);
        block.push(self.stmt(action));
        block.push(self.stmt(StmtKind::Require(was_free)));
        StmtKind::With { args: Vec::new(), body: block.into() }
    }

    /// `around(c)` is the set of `c + d` for each direction in which a way leads.
    pub(super) fn around(&mut self, cell: &model::Expr) -> ExprKind {
        let mut lets = Vec::new();
        let cell = self.expr(cell);
        if let Some(Scalar::Cell(cell)) = cell.as_scalar()
            && self.has_fixed_ways()
        {
            return ExprKind::Constant(Value::Set(drawn_neighbours(&self.level.board, cell)));
        }
        let cell = self.named(cell, &mut lets);
        let directions = self.level.board.lattice().directions().iter().map(Scalar::Dir);
        let directions = self.constant_set(directions.collect(), Type::Dir);
        let each = Binder { local: self.new_local(), domain: Domain::Values(directions) };
        let dir = self.local(each.local, Type::Dir);

        let mut is_open =
            self.node(ExprKind::Way { cell: cell.clone(), dir: dir.clone() }, Type::Bool);
        if self.has_gates {
            let is_barred = self.is_barred(&cell, &dir);
            let is_free = self.not(is_barred);
            is_open = self.and(is_open, is_free);
        }
        let value = self.neighbour(cell, dir);
        let neighbours = self.cells(ExprKind::Collect { each, filter: Some(is_open), value });
        self.after_lets(lets, neighbours)
    }

    /// Whether the ways are the same in every state, as thin walls are all that can bar one.
    fn has_fixed_ways(&self) -> bool {
        let board = &self.level.board;
        let may_bar =
            |tile: &Tile| board.lacks_a_door(tile) || tile.wall && self.level.rules.assigns_symbols;
        !self.has_gates && !board.tiles.iter().any(|tile| !tile.is_gap && may_bar(tile))
    }

    pub(super) fn region(&mut self, seeds: &model::Expr, condition: &model::Expr) -> ExprKind {
        let seeds = self.expr(seeds);
        let outer = self.frame.len();
        let from = self.push_local();
        let to = self.push_local();
        let mut condition = self.expr(condition);
        self.frame.truncate(outer);

        let dir = self.new_local();
        if self.has_gates {
            let start = self.local(from, Type::Cell);
            let toward = self.local(dir, Type::Dir);
            let is_barred = self.is_barred(&start, &toward);
            let is_free = self.not(is_barred);
            condition = self.and(is_free, condition);
        }
        ExprKind::Region(Region { seeds, from, to, dir, condition })
    }
}

/// The cells to which a way leads from a cell, on the board as it is drawn.
fn drawn_neighbours(board: &Board, cell: Cell) -> Set {
    let drawn = |cell| board.tile(cell).map(|tile| board.oriented(tile, 0));
    let mut neighbours = Vec::new();
    for (dir, to) in board.topology.neighbours(cell) {
        if drawn(cell).is_some_and(|here| here.lets_way_leave(dir))
            && drawn(to).is_some_and(|there| there.lets_enter(dir))
        {
            neighbours.push(Scalar::Cell(to));
        }
    }
    neighbours.into_iter().collect()
}
