//! What a blueprint says of its symbols and of where pieces start, for tools that redraw a level.

use super::blueprint::{Blueprint, GoalLine};
use super::palette::{Properties, Property, PropertyKind, winning};
use crate::base::diagnostic::Span;
use crate::language::model::{
    Expr, ExprKind, Goal, Node, Owner, Part, Scalar, Symbol, TileSet, Value,
};

/// A `start` line that nothing further in replaces.
pub struct PlacedByLine<'b> {
    pub owner: Owner,
    pub cell: &'b Expr,
    pub span: Span,
    pub is_in_a_level: bool,
}

/// A piece that a symbol holds.
#[derive(Clone, PartialEq)]
pub struct Holding {
    pub owner: Owner,
    /// The heading that the symbol gives it, if that is a constant.
    facing: Option<Value>,
}

impl Blueprint {
    pub fn start_lines(&self) -> impl Iterator<Item = PlacedByLine<'_>> {
        let is_replaced = |owner, rank| {
            matches!(owner, Owner::Single(_))
                && self
                    .starts
                    .iter()
                    .any(|other| other.owner == owner && other.rank > rank)
        };
        let lines = self
            .starts
            .iter()
            .filter(move |line| !is_replaced(line.owner, line.rank));
        lines.map(|line| PlacedByLine {
            owner: line.owner,
            cell: &line.cell,
            span: line.span,
            is_in_a_level: line.rank > 0,
        })
    }

    /// Those that tiles name, perhaps more than once.
    pub fn named_symbols(&self) -> impl Iterator<Item = Symbol> {
        self.palette.named()
    }

    pub fn names(&self, symbol: Symbol) -> bool {
        self.palette.names(symbol)
    }

    pub fn is_joined(&self, owner: Owner) -> bool {
        match owner {
            Owner::Single(piece) => self.pieces[piece].joined,
            Owner::Group(group) => self.groups[group].joined,
        }
    }

    fn properties(&self, symbol: Symbol) -> Properties<'_> {
        let all: Properties = self
            .palette
            .properties(symbol.number())
            .into_iter()
            .flatten()
            .collect();
        winning(&all)
    }

    pub fn is_wall(&self, symbol: Symbol) -> bool {
        self.properties(symbol)
            .iter()
            .any(|prop| matches!(prop.kind, PropertyKind::Wall))
    }

    /// What a symbol holds and is, such as "keeper, target". Doors and turns are left to its picture.
    pub fn symbol_in_words(&self, symbol: Symbol) -> String {
        let mut props = self.properties(symbol);
        props.sort_by_key(|prop| !prop.is_holds());
        let name = |prop: &&Property| match prop.kind {
            PropertyKind::Holds(Owner::Single(piece), _) => {
                Some(&self.rules.pieces[piece].text[..])
            }
            PropertyKind::Holds(Owner::Group(group), _) => Some(&self.rules.groups[group].text[..]),
            PropertyKind::Tag(tag) | PropertyKind::Attribute(tag, _) => {
                Some(&self.rules.tags[tag].text[..])
            }
            PropertyKind::Wall => Some("wall"),
            PropertyKind::Doors(_) | PropertyKind::Turns(..) => None,
        };
        props.iter().filter_map(name).collect::<Vec<_>>().join(", ")
    }

    /// What a symbol holds, each with whether the symbol gives it a heading.
    pub fn held_by(&self, symbol: Symbol) -> Vec<(Owner, bool)> {
        let held = |prop: &Property| match &prop.kind {
            PropertyKind::Holds(owner, facing) => Some((*owner, facing.is_some())),
            _ => None,
        };
        self.properties(symbol).into_iter().filter_map(held).collect()
    }

    pub fn holdings(&self, symbol: Symbol) -> Vec<Holding> {
        let holding = |prop: &Property| match &prop.kind {
            PropertyKind::Holds(owner, facing) => {
                Some(Holding { owner: *owner, facing: facing.as_ref().and_then(constant).cloned() })
            }
            _ => None,
        };
        self.properties(symbol).into_iter().filter_map(holding).collect()
    }

    /// The tags and attributes of a symbol, by their indexes in `Rules::tags`.
    pub fn tags_of(&self, symbol: Symbol) -> Vec<usize> {
        self.properties(symbol)
            .into_iter()
            .filter_map(Property::tag)
            .collect()
    }

    /// Whether the goal asks for the cells of some tag that the symbol has.
    pub fn goal_reads(&self, symbol: Symbol) -> bool {
        let Some(GoalLine::Rule(Goal::Condition(goal) | Goal::Arrive(goal))) = &self.goal else {
            return false;
        };
        let tags = self.tags_of(symbol);
        let is_own_tag = |node: Node| match node {
            Node::Expr(Expr { kind: ExprKind::Tiles(TileSet::Tag(tag)), .. }) => tags.contains(tag),
            _ => false,
        };
        !tags.is_empty() && self.rules.find(Node::Expr(goal), &is_own_tag).is_some()
    }

    /// Whether a `link` line names the symbol, which must then be drawn just once.
    pub fn is_end_of_link(&self, symbol: Symbol) -> bool {
        let wanted = Value::Scalar(Scalar::Symbol(symbol));
        let mut ends = self.links.iter().flat_map(|line| line.ends.iter().flatten());
        ends.any(|end| constant(end) == Some(&wanted))
    }

    /// The cells of all `at` lines.
    pub fn at_cells(&self) -> impl Iterator<Item = &Expr> {
        self.ats.iter().flat_map(|line| &line.cells)
    }

    /// Whether two symbols make the same cell, whatever they hold.
    pub fn have_one_ground(&self, a: Symbol, b: Symbol) -> bool {
        let [a, b] = [a, b].map(|symbol| self.properties(symbol));
        let covers = |some: &Properties, others: &Properties| {
            some.iter()
                .all(|prop| prop.is_holds() || others.iter().any(|other| self.agree(prop, other)))
        };
        covers(&a, &b) && covers(&b, &a)
    }

    fn agree(&self, a: &Property, b: &Property) -> bool {
        use PropertyKind::*;
        match (&a.kind, &b.kind) {
            (Wall, Wall) => true,
            (Doors(a), Doors(b)) => a == b,
            (Turns(a, _), Turns(b, _)) => a == b,
            (Tag(a), Tag(b)) => a == b,
            (Attribute(tag, Some(own)), Attribute(other, Some(others))) if tag == other => {
                match (&own.kind, &others.kind) {
                    (ExprKind::Constant(own), ExprKind::Constant(others)) => own == others,
                    _ => {
                        a.span == b.span
                            && self
                                .rules
                                .find(Node::Expr(own), &|node| node.reads(Part::Locals))
                                .is_none()
                    }
                }
            }
            (Attribute(tag, None), Attribute(other, None)) => tag == other,
            _ => false,
        }
    }
}

fn constant(expr: &Expr) -> Option<&Value> {
    match &expr.kind {
        ExprKind::Constant(value) => Some(value),
        _ => None,
    }
}
