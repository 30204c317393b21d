//! What varies if the user names nothing: all that a level's author would choose anew for the next
//! level, and nothing that belongs to the rules.

use super::background::background;
use super::{Variety, has_statement, is_at_stake, starts_from};
use crate::language::check::{Blueprint, CellRole, Draft};
use crate::language::model::{Goal, Level, StmtKind, Symbol, TurnList, VarKind, number_in};
use crate::tools::redrawing::{Grounds, drawable_symbols, holds, is_usual_floor};

/// A special tile that is drawn no more often than this keeps its number. It is likely to be a key,
/// a switch, or one of a pair of portals.
const MOST_RARE: usize = 2;

/// How the cells with one symbol may change.
enum TileFreedom {
    None,
    Moves,
    Multiplies,
}

/// The grounds that a level is drawn with, and how they are used.
struct GroundCensus<'a> {
    blueprint: &'a Blueprint,
    level: &'a Level,
    plain: Symbol,
    /// The symbols that are drawn, each without any piece that it holds.
    drawn: Vec<Symbol>,
    /// How many cells have each of those.
    counts: Vec<usize>,
    /// Whether play only rearranges tiles, which are then the puzzle's real pieces.
    are_tiles_pieces: bool,
}

impl Variety {
    pub fn usual(draft: &Draft, level: &Level) -> Variety {
        let mut variety =
            Variety { keeps_outer_wall: true, is_cautious: true, ..Variety::default() };
        // Where all travel is by links, the board is only a diagram.
        let is_diagram = !level.links.all.is_empty()
            && !has_statement(level, &|kind| matches!(kind, StmtKind::Step { .. }));
        if !level.rules.is_boardless && !is_diagram {
            variety.add_lines(&draft.blueprint, level);
            variety.add_grounds(draft, level);
        }
        let varies_board = variety.symbols.len() + variety.moving.len() > 1
            || variety.turns
            || !variety.pieces.is_empty();
        if !varies_board {
            variety.add_variables(level);
        }
        variety
    }

    /// Adds the pieces, the goal and the turn lists. A line that all levels share is a rule.
    fn add_lines(&mut self, blueprint: &Blueprint, level: &Level) {
        self.pieces = level.rules.owners().map(|(_, owner)| owner).collect();
        for cell in blueprint.written_cells() {
            let is_own = blueprint.owns(cell.expr.span);
            match cell.role {
                CellRole::Start(owner) if !is_own && level.owned_by(owner).count() == 1 => {
                    self.pieces.retain(|&other| other != owner);
                }
                CellRole::Goal => self.goal = is_own && blueprint.is_literal(cell.expr),
                CellRole::Sign => self.turns |= is_own,
                _ => {}
            }
        }
    }

    fn add_grounds(&mut self, draft: &Draft, level: &Level) {
        let blueprint = &draft.blueprint;
        let grounds = Grounds::new(draft);
        let census = GroundCensus::new(draft, level, &grounds);
        for (&symbol, &count) in census.drawn.iter().zip(&census.counts) {
            match census.freedom(symbol, count) {
                TileFreedom::None => {}
                TileFreedom::Moves => self.moving.push(symbol),
                TileFreedom::Multiplies => self.symbols.push(symbol),
            }
        }
        if census.are_tiles_pieces {
            return;
        }
        self.turns |= blueprint.turns_of(census.plain) == Some(TurnList::NONE);
        self.walls = !draft.drawing.thin_walls.is_empty() && !level.bodies.is_empty();

        // A sketch may lack walls, or tiles that differ only in their doors and turns. But where
        // thin walls or turn lists make the maze, solid walls are of no use.
        for symbol in drawable_symbols(draft) {
            let is_bare = !holds(blueprint, symbol) && !census.is_special(symbol);
            let is_needless_wall = blueprint.is_wall(symbol)
                && (self.walls || self.turns || census.is_shape_of_board(symbol));
            let mut known = census.drawn.iter().chain(&self.symbols);
            if is_bare
                && !is_needless_wall
                && !symbol.is_gap_in(blueprint.lattice())
                && !known.any(|&other| blueprint.have_one_ground(symbol, other))
            {
                self.symbols.push(symbol);
            }
        }
    }

    /// Lists, sets and maps are a puzzle's position. Plain values beside them mostly keep count.
    fn add_variables(&mut self, level: &Level) {
        let is_position =
            |var: usize| level.vars[var].kind != VarKind::Scalar || level.family_of(var).is_some();
        let has_position = (0..level.vars.len()).any(is_position);
        for (var, variable) in level.vars.iter().enumerate() {
            if is_position(var) || !has_position {
                number_in(&mut self.variables, variable.name(var));
            }
        }
    }
}

impl<'a> GroundCensus<'a> {
    fn new(draft: &'a Draft, level: &'a Level, grounds: &Grounds) -> Self {
        let blueprint = &draft.blueprint;
        let drawing = &draft.drawing;
        let mut drawn = Vec::new();
        let mut numbers = Vec::new();
        for &symbol in &drawing.symbols {
            let ground = if holds(blueprint, symbol) { grounds.under(symbol) } else { symbol };
            numbers.push(number_in(&mut drawn, ground));
        }
        let mut counts = vec![0; drawn.len()];
        for cell in 0..drawing.area() {
            counts[numbers[drawing.map.get(cell)]] += 1;
        }
        let are_tiles_pieces = level.bodies.is_empty()
            && level.rules.assigns_symbols
            && !has_statement(level, &|kind| matches!(kind, StmtKind::SetSymbol { .. }));
        Self {
            blueprint,
            level,
            plain: background(draft, level, &[]),
            drawn,
            counts,
            are_tiles_pieces,
        }
    }

    /// `count` is the number of cells that have the symbol.
    fn freedom(&self, symbol: Symbol, count: usize) -> TileFreedom {
        let blueprint = self.blueprint;
        if symbol.is_gap_in(blueprint.lattice())
            || holds(blueprint, symbol)
            || self.is_shape_of_board(symbol)
            || self.starts_a_list(symbol)
        {
            return TileFreedom::None;
        }
        if self.are_tiles_pieces {
            let is_empty = is_usual_floor(symbol) && !self.is_special(symbol);
            return if is_empty || blueprint.is_wall(symbol) {
                TileFreedom::None
            } else {
                TileFreedom::Moves
            };
        }
        let multiplies = if symbol == self.plain || !self.is_special(symbol) {
            true
        } else if is_at_stake(blueprint, self.level, symbol) {
            count > 1 && self.is_consumed(symbol)
        } else {
            count > MOST_RARE
        };
        if multiplies { TileFreedom::Multiplies } else { TileFreedom::Moves }
    }

    /// Whether a symbol says more than how its cell may be entered and left.
    fn is_special(&self, symbol: Symbol) -> bool {
        let blueprint = self.blueprint;
        !blueprint.tags_of(symbol).is_empty()
            || blueprint.is_gate(symbol)
            || blueprint.is_end_of_link(symbol)
    }

    /// Whether a symbol is a blank that is no part of the board. It is an obstacle like any other
    /// only if there are pieces, and no other wall to stop them.
    fn is_shape_of_board(&self, symbol: Symbol) -> bool {
        let is_wall = |symbol: Symbol| self.blueprint.is_wall(symbol);
        let has_visible_wall = || self.drawn.iter().any(|&other| other != symbol && is_wall(other));
        symbol == Symbol::BLANK
            && is_wall(symbol)
            && (self.level.bodies.is_empty() || has_visible_wall())
    }

    /// Whether its cells make the start of a list. Such cells must lie in order, as those of a snake.
    fn starts_a_list(&self, symbol: Symbol) -> bool {
        let mut vars = self.level.vars.iter().enumerate();
        vars.any(|(var, variable)| {
            matches!(variable.kind, VarKind::List { .. })
                && starts_from(self.blueprint, variable.name(var), symbol)
        })
    }

    /// Whether the goal is about tiles that play changes, and that are all alike, such as gems or
    /// lamps. Any number of those makes a puzzle.
    fn is_consumed(&self, symbol: Symbol) -> bool {
        let blueprint = self.blueprint;
        let tags = blueprint.tags_of(symbol);
        let shares_a_tag = |&other: &Symbol| {
            other != symbol && blueprint.tags_of(other).iter().any(|tag| tags.contains(tag))
        };
        self.level.rules.assigns_symbols
            && matches!(self.level.goal, Goal::Condition(_))
            && !self.drawn.iter().any(shares_a_tag)
    }
}
