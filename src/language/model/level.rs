//! One checked level: rules, a board, what stands on it, and what counts as winning.

use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

use super::board::{Board, SymbolKinds};
use super::effects::Use;
use super::expected::Expected;
use super::geometry::{Cell, Dir};
use super::goal::Goal;
use super::link::Links;
use super::look::Words;
use super::rules::{Expr, Family, Owner, Rules};
use super::state::{BodyId, Place};
use super::usage::Usage;
use super::value::{Scalar, Symbol, Value};
use super::variable::{DerivedVar, FrozenConstant, Map, OwnVar, VarOrigin, Variable};
use crate::base::diagnostic::Span;

/// A level that `check` has passed. Anyone may read its parts, but only `check` may put them
/// together or change them: `clippy.toml` forbids the rest of the core `unchecked` and `parts_mut`.
#[derive(Clone, Debug)]
pub struct Level(LevelParts);

impl Deref for Level {
    type Target = LevelParts;

    #[inline]
    fn deref(&self) -> &LevelParts {
        &self.0
    }
}

/// What a `Level` is made of.
#[derive(Clone, Debug)]
pub struct LevelParts {
    pub name: String,
    pub span: Span,
    pub rules: Arc<Rules>,
    pub board: Board,
    /// The single pieces, indexed like `Rules::pieces`, and then the groups' other members.
    pub bodies: Vec<Body>,
    /// For each of `Rules::groups`, those of `bodies` that are in it, ascending.
    pub rosters: Vec<Vec<BodyId>>,
    /// For each of `Rules::groups`, the most members that it may have.
    pub limits: Vec<Option<usize>>,
    pub links: Links,
    /// Those of `Rules::vars`, in that order, then those of each map, then those of each body.
    pub vars: Vec<Variable>,
    /// Those that would be otherwise if something were taken from the level.
    pub derived_vars: Vec<DerivedVar>,
    pub frozen: Vec<FrozenConstant>,
    /// Each tag that a cell has only from an `at` line, with the symbol of that cell.
    pub tags_of_at: Vec<(Symbol, usize)>,
    /// Indexed like `Rules::maps`.
    pub maps: Vec<Map>,
    /// For each of `Rules::groups`, the start values that its block gives, in the block's order.
    /// A member that is off the board has just these, so `add` assigns only its `with`.
    pub fresh_values: Vec<Vec<Value>>,
    /// For each of `Rules::groups`, the name of a member that `add` makes. It is `None` unless the
    /// group can grow.
    pub fresh_names: Vec<Option<Symbol>>,
    pub leaving: Option<ForcedStep>,
    pub goal: Goal,
    pub expected: Expected,
    /// Where the rules use each piece, and how.
    pub usage: Usage,
    pub words: Words,
}

/// The first step that `start ... leaving` forces on the player.
#[derive(Clone, Copy, Debug)]
pub struct ForcedStep {
    pub dir: Dir,
    /// The `start` line.
    pub span: Span,
}

/// A single piece, or one member of a group.
#[derive(Clone, Debug)]
pub struct Body {
    /// An index into `Rules::groups`, if it is in one.
    pub group: Option<usize>,
    /// The symbol that it was drawn with.
    pub name: Symbol,
    pub solid: bool,
    /// Offsets from its first cell, in reading order, so the first is `(0, 0)`.
    pub shape: SmallVec<[Cell; 1]>,
    /// Where it starts, or `None` for a member that only `add` places. With `leaving`, the heading
    /// is that direction.
    pub start: Option<Place>,
    /// Whether it is just like a new member of its group, so that `add` may place it.
    pub is_addable: bool,
    /// Its group's variables in the order of that block, and then its own. One variable of a group
    /// has the same kind and domain in all members.
    pub vars: Vec<OwnVar>,
}

impl LevelParts {
    /// The constants that read the board or the pieces.
    pub fn derived_expressions(&self) -> impl Iterator<Item = &Expr> {
        let of_vars = self.derived_vars.iter().flat_map(DerivedVar::expressions);
        of_vars.chain(self.frozen.iter().map(|constant| &constant.expr))
    }
}

impl Level {
    /// Makes a level of parts that the caller has checked.
    pub fn unchecked(parts: LevelParts) -> Self {
        Self(parts)
    }

    /// Opens the level to change, for as long as `check` is building it.
    pub fn parts_mut(&mut self) -> &mut LevelParts {
        &mut self.0
    }

    /// The same level with one move fewer, which needs no new check. `usage` stays as it is: to
    /// know of more uses than there are is safe.
    pub fn without_move(&self, index: usize) -> Level {
        let mut lesser = self.clone();
        Arc::make_mut(&mut lesser.0.rules).moves.remove(index);
        lesser
    }

    pub fn symbol_kinds(&self) -> SymbolKinds {
        SymbolKinds::of(&self.board, &self.tags_of_at)
    }

    /// The first single piece that is declared, if there is any.
    pub fn player(&self) -> Option<BodyId> {
        if self.rules.pieces.is_empty() { None } else { Some(0) }
    }

    /// The player, unless it is one of a group, like the red car among cars.
    pub fn avatar(&self) -> Option<BodyId> {
        self.player().filter(|&player| self.bodies[player].group.is_none())
    }

    /// The name of a single piece.
    pub fn piece_name(&self, body: BodyId) -> Option<&str> {
        self.rules.pieces.get(body).map(|name| name.text.as_str())
    }

    /// Every body of a group, whether or not some state has it on the board.
    pub fn members(&self, group: usize) -> impl Iterator<Item = BodyId> + '_ {
        self.rosters[group].iter().copied()
    }

    /// A single piece, or the members of a group.
    pub fn owned_by(&self, owner: Owner) -> impl Iterator<Item = BodyId> + '_ {
        let (single, members) = match owner {
            Owner::Single(single) => (Some(single), &[][..]),
            Owner::Group(group) => (None, &self.rosters[group][..]),
        };
        single.into_iter().chain(members.iter().copied())
    }

    /// The variable that a key chooses, as an index into `vars`, if the family has that key.
    pub fn entry(&self, family: Family, key: Scalar) -> Option<usize> {
        match family {
            Family::Map(map) => {
                let Map { keys, vars } = &self.maps[map];
                Some(vars.start + keys.rank(key)? as usize)
            }
            Family::PieceVar(piece_var) => {
                let Scalar::Piece(body, _) = key else { return None };
                self.bodies[body].var(piece_var)
            }
        }
    }

    /// Every variable that some key chooses, in ascending order.
    pub fn entries(&self, family: Family) -> Vec<usize> {
        match family {
            Family::Map(map) => self.maps[map].vars.clone().collect(),
            Family::PieceVar(piece_var) => {
                self.bodies.iter().filter_map(|body| body.var(piece_var)).collect()
            }
        }
    }

    /// The family of a variable that a key can choose.
    pub fn family_of(&self, var: usize) -> Option<Family> {
        match self.vars[var].origin {
            VarOrigin::Plain => None,
            VarOrigin::Map { map, .. } => Some(Family::Map(map)),
            VarOrigin::Piece { piece_var, .. } => Some(Family::PieceVar(piece_var)),
        }
    }

    /// The variables that a piece has as a member of its group, in the order of that block.
    pub fn group_vars(&self, body: BodyId) -> &[OwnVar] {
        let body = &self.bodies[body];
        &body.vars[..body.group.map_or(0, |group| self.fresh_values[group].len())]
    }

    /// Whether some cell or edge has a `wall if`, or may come to have one.
    pub fn has_gates(&self) -> bool {
        // Most rules have none, which spares a look at every tile.
        !self.rules.gates.is_empty() && self.board.has_gates()
    }

    /// Whether a piece may come to share a cell with one that is like it, if only during a move.
    pub fn may_stack(&self, body: BodyId) -> bool {
        !self.bodies[body].solid || self.usage.has_together
    }

    /// A variable as a program would write it, such as `fuel`, `pegs[2]` or `hero.hp`. That of a
    /// member without a name has its group's.
    pub fn var_name(&self, var: usize) -> String {
        let rules = &self.rules;
        match self.vars[var].origin {
            VarOrigin::Plain => rules.vars[var].text.clone(),
            VarOrigin::Map { map, key } => format!("{}[{}]", rules.maps[map].text, self.write(key)),
            VarOrigin::Piece { body, piece_var } => {
                format!("{}.{}", self.owner_name(body), rules.piece_vars[piece_var].text)
            }
        }
    }

    /// The name of a single piece, or else that of the member's group.
    pub fn owner_name(&self, body: BodyId) -> &str {
        let group = self.bodies[body]
            .group
            .map(|group| self.rules.groups[group].text.as_str());
        self.piece_name(body).or(group).unwrap_or_default()
    }

    /// The cells that a piece covers when its first is `at`.
    #[inline(always)]
    pub fn cells_of(&self, body: BodyId, at: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.bodies[body]
            .shape
            .iter()
            .map(move |&offset| self.board.topology.shifted(at, offset))
    }

    /// Whether a cell is among `cells_of`.
    #[inline(always)]
    pub fn covers(&self, body: BodyId, at: Cell, cell: Cell) -> bool {
        if self.board.topology.wrap.joins_edges() {
            self.cells_of(body, at).any(|own| own == cell)
        } else {
            self.bodies[body].shape.contains(&(cell - at))
        }
    }

    /// The cells that a piece covers at the start.
    pub fn start_cells(&self, body: BodyId) -> impl Iterator<Item = Cell> + '_ {
        let start = self.bodies[body].start;
        start
            .into_iter()
            .flat_map(move |place| self.cells_of(body, place.cell))
    }

    /// Whether some state may lack a piece.
    pub fn may_be_absent(&self, body: BodyId) -> bool {
        // A piece that has a name is never removed.
        self.bodies[body].is_addable
            || self.piece_name(body).is_none() && self.use_of(body, Use::Remove).is_some()
    }

    /// A value as a program or a move would write it. A piece has no text without a state.
    pub fn write(&self, value: Scalar) -> String {
        match value {
            Scalar::Int(number) => number.to_string(),
            Scalar::Bool(truth) => truth.to_string(),
            Scalar::Dir(dir) => dir.name().into(),
            Scalar::Turn(turn) => turn.name().into(),
            Scalar::Cell(cell) => cell.to_string(),
            Scalar::Symbol(symbol) => symbol.quoted(),
            Scalar::Enum(kind, value) => {
                self.rules.enums[kind as usize].values[value as usize].clone()
            }
            Scalar::Piece(..) => "a piece".into(),
            Scalar::Link(link) => self.links.all[link].text.clone(),
        }
    }

    /// The first place where the rules may use a piece in this way.
    pub fn use_of(&self, body: BodyId, how: Use) -> Option<Span> {
        // The rules may name the piece itself, or reach it through its group.
        let owners = [Some(Owner::Single(body)), self.bodies[body].group.map(Owner::Group)];
        self.usage.find(&owners, how)
    }

    /// Whether any rule can observe a piece's heading.
    pub fn heading_matters(&self, body: BodyId) -> bool {
        let uses = |how| self.use_of(body, how).is_some();
        // A step reads the heading only to look it up in a turn list.
        uses(Use::ReadHeading)
            || (uses(Use::Step) || uses(Use::TryStep)) && self.board.has_turn_lists()
    }
}

impl Body {
    /// Its variable of this name, as an index into `Level::vars`.
    pub fn var(&self, piece_var: usize) -> Option<usize> {
        let own = self.vars.iter().find(|own| own.piece_var == piece_var)?;
        Some(own.var)
    }

    /// How many columns it spans.
    pub fn width(&self) -> i64 {
        self.extent(|offset| offset.col)
    }

    /// How many rows it spans.
    pub fn height(&self) -> i64 {
        self.extent(|offset| offset.row)
    }

    /// How many lines it spans, where `line` picks the row or the column of an offset.
    fn extent(&self, line: fn(&Cell) -> i64) -> i64 {
        let lines = || self.shape.iter().map(line);
        lines().max().unwrap_or(0) - lines().min().unwrap_or(0) + 1
    }
}
