//! What a blueprint says of its symbols and of where pieces start, for tools that redraw a level.

use super::Blueprint;
use super::lines::{GoalLine, StartLine};
use super::property::{Properties, Property, PropertyKind, winning};
use crate::base::diagnostic::Span;
use crate::language::model::{
    Expr, ExprKind, Given, Goal, Node, Owner, Part, Scalar, Symbol, TileSet, TurnList, Value,
};

/// A `start` line that nothing further in replaces.
pub struct PlacedByLine<'b> {
    pub owner: Owner,
    pub cell: &'b Expr,
    pub span: Span,
}

/// A piece or a group that a symbol holds.
#[derive(PartialEq)]
pub struct HeldOwner {
    pub owner: Owner,
    /// Whether the symbol gives it a heading.
    pub has_heading: bool,
}

/// The same as a `HeldOwner`, but one that tells headings and start values apart.
#[derive(Clone, PartialEq)]
pub struct Holding {
    pub owner: Owner,
    /// The heading that the symbol gives it, if that is a constant.
    facing: Option<Value>,
    /// The start value that the symbol gives to each variable that its `with` names, by index.
    with: Vec<(usize, GivenValue)>,
}

impl Holding {
    /// Whether another differs from this one in the start value of a variable, but not in its piece
    /// or its heading.
    pub fn differs_in(&self, other: &Holding, piece_var: usize) -> bool {
        self.owner == other.owner
            && self.facing == other.facing
            && self.given(piece_var) != other.given(piece_var)
    }

    fn given(&self, piece_var: usize) -> Option<&GivenValue> {
        self.with
            .iter()
            .find(|(given, _)| *given == piece_var)
            .map(|(_, value)| value)
    }
}

/// What is known of a value after `with` without a board. Two that are equal have one value.
#[derive(Clone, PartialEq)]
enum GivenValue {
    Constant(Value),
    /// The expression at this place, and the cell's symbol if it reads that.
    Written(Span, Option<Symbol>),
}

impl Blueprint {
    /// The `start` lines that hold in this level.
    pub fn start_lines(&self) -> impl Iterator<Item = PlacedByLine<'_>> {
        let lines = self.starts.iter().filter(|line| !self.is_replaced(line));
        lines.map(|line| PlacedByLine { owner: line.owner, cell: &line.cell, span: line.span })
    }

    /// Each line for a group adds a member, so only that of a single piece can be replaced.
    pub(super) fn is_replaced(&self, line: &StartLine) -> bool {
        let replaces = |other: &StartLine| other.owner == line.owner && other.rank > line.rank;
        matches!(line.owner, Owner::Single(_)) && self.starts.iter().any(replaces)
    }

    /// The symbols that tiles name, perhaps more than once.
    pub fn named_symbols(&self) -> impl Iterator<Item = Symbol> {
        self.palette.named()
    }

    /// Whether a `tile` names the symbol itself, and not only by `other`.
    pub fn names(&self, symbol: Symbol) -> bool {
        self.palette.names(symbol)
    }

    /// Whether some tile covers the symbol, by its name or by `other`.
    pub fn has_tile(&self, symbol: Symbol) -> bool {
        self.palette.covers(symbol)
    }

    /// The marks that `edge` lines name, perhaps more than once.
    pub fn edge_marks(&self) -> impl Iterator<Item = Symbol> {
        let ranges = self.edges.iter().flat_map(|line| &line.marks);
        ranges.cloned().flatten().filter_map(Symbol::numbered)
    }

    pub fn is_joined(&self, owner: Owner) -> bool {
        self.line_of(owner).joined
    }

    /// The properties of a symbol that nothing further in replaces.
    pub(super) fn properties(&self, symbol: Symbol) -> Properties<'_> {
        let all: Properties = self.palette.properties(symbol).collect();
        winning(&all)
    }

    pub fn is_wall(&self, symbol: Symbol) -> bool {
        self.properties(symbol).into_iter().any(Property::is_wall)
    }

    pub fn has_tag_called(&self, name: &str) -> bool {
        self.rules.tags.iter().any(|tag| tag.text == name)
    }

    /// Whether the symbol has a `wall if`.
    pub fn is_gate(&self, symbol: Symbol) -> bool {
        let props = self.properties(symbol);
        props.iter().any(|prop| matches!(prop.kind, PropertyKind::WallIf(_)))
    }

    /// What a symbol holds and is, such as "keeper, target". Doors and turns are left to its
    /// picture.
    pub fn symbol_in_words(&self, symbol: Symbol) -> String {
        let mut props = self.properties(symbol);
        props.sort_by_key(|prop| !prop.is_holds());
        let mut words = Vec::new();
        for prop in props {
            match prop.kind {
                PropertyKind::Holds { owner, .. } => words.push(self.name_of(owner)),
                PropertyKind::Tag(tag) | PropertyKind::Attribute { tag, .. } => {
                    words.push(&self.rules.tags[tag].text);
                }
                PropertyKind::Wall => words.push("wall"),
                PropertyKind::WallIf(_) => words.push("wall that opens"),
                PropertyKind::Doors(_) | PropertyKind::Turns { .. } => {}
            }
        }
        words.join(", ")
    }

    /// What a symbol holds.
    pub fn held_by(&self, symbol: Symbol) -> Vec<HeldOwner> {
        let held = |prop: &Property| match &prop.kind {
            PropertyKind::Holds { owner, facing, .. } => {
                Some(HeldOwner { owner: *owner, has_heading: facing.is_some() })
            }
            _ => None,
        };
        self.properties(symbol).into_iter().filter_map(held).collect()
    }

    /// What a symbol holds, with the headings and the start values that it gives.
    pub fn holdings(&self, symbol: Symbol) -> Vec<Holding> {
        let holding = |prop: &Property| match &prop.kind {
            PropertyKind::Holds { owner, facing, with } => Some(Holding {
                owner: *owner,
                facing: facing.as_ref().and_then(constant).cloned(),
                with: self.given_values(with, symbol),
            }),
            _ => None,
        };
        self.properties(symbol).into_iter().filter_map(holding).collect()
    }

    fn given_values(&self, with: &[Given], symbol: Symbol) -> Vec<(usize, GivenValue)> {
        let mut values = Vec::new();
        for Given { piece_var, value } in with {
            let known = match constant(value) {
                Some(value) => GivenValue::Constant(value.clone()),
                None => GivenValue::Written(value.span, self.reads_locals(value).then_some(symbol)),
            };
            values.push((*piece_var, known));
        }
        values.sort_by_key(|&(piece_var, _)| piece_var);
        values
    }

    /// The tags and attributes of a symbol, by their indexes in `Rules::tags`.
    pub fn tags_of(&self, symbol: Symbol) -> Vec<usize> {
        self.properties(symbol)
            .into_iter()
            .filter_map(Property::tag)
            .collect()
    }

    /// The turn list that a `tile` gives a symbol.
    pub fn turns_of(&self, symbol: Symbol) -> Option<TurnList> {
        self.properties(symbol).into_iter().find_map(|prop| match prop.kind {
            PropertyKind::Turns { turns, .. } => Some(turns),
            _ => None,
        })
    }

    /// Whether the goal asks for the cells of some tag that the symbol has.
    pub fn goal_reads(&self, symbol: Symbol) -> bool {
        let Some(GoalLine::Rule(Goal::Condition(goal) | Goal::Arrive(goal))) = &self.goal else {
            return false;
        };
        self.reads_tag_of(goal, symbol)
    }

    /// Whether an expression asks for the cells of some tag that the symbol has.
    pub fn reads_tag_of(&self, expr: &Expr, symbol: Symbol) -> bool {
        let tags = self.tags_of(symbol);
        let is_own_tag = |node: Node| match node {
            Node::Expr(Expr { kind: ExprKind::Tiles(TileSet::Tag(tag)), .. }) => tags.contains(tag),
            _ => false,
        };
        !tags.is_empty() && self.rules.find(Node::Expr(expr), &is_own_tag).is_some()
    }

    /// Whether a `link` line names the symbol, which must then be drawn just once.
    pub fn is_end_of_link(&self, symbol: Symbol) -> bool {
        let wanted = Value::Scalar(Scalar::Symbol(symbol));
        let is_wanted = |end| constant(end) == Some(&wanted);
        let mut links = self.links.iter().flat_map(|line| &line.links);
        links.any(|link| is_wanted(&link.from) || is_wanted(&link.to))
    }

    /// The cells of all `at` lines.
    pub fn at_cells(&self) -> impl Iterator<Item = &Expr> {
        self.ats.iter().flat_map(|line| &line.cells)
    }

    /// Whether two symbols make the same cell, whatever they hold.
    pub fn have_one_ground(&self, a: Symbol, b: Symbol) -> bool {
        let of_a = self.properties(a);
        let of_b = self.properties(b);
        self.is_ground_among(&of_a, &of_b) && self.is_ground_among(&of_b, &of_a)
    }

    /// Whether each of `props`, other than a `holds`, has its like among `others`.
    fn is_ground_among(&self, props: &Properties, others: &Properties) -> bool {
        let has_like = |prop| others.iter().any(|other| self.agree(prop, other));
        props.iter().all(|prop| prop.is_holds() || has_like(prop))
    }

    /// Whether two properties are sure to do the same to a cell.
    fn agree(&self, a: &Property, b: &Property) -> bool {
        use PropertyKind::{Attribute, Doors, Tag, Turns, Wall, WallIf};
        match (&a.kind, &b.kind) {
            (Wall, Wall) => true,
            (WallIf(a), WallIf(b)) => a == b && !self.reads_locals(&self.rules.gates[*a]),
            (Doors(a), Doors(b)) => a == b,
            (Turns { turns: a, .. }, Turns { turns: b, .. }) => a == b,
            (Tag(a), Tag(b)) => a == b,
            (
                Attribute { tag, value: Some(value) },
                Attribute { tag: other_tag, value: Some(other) },
            ) if tag == other_tag => {
                match (constant(value), constant(other)) {
                    (Some(value), Some(other)) => value == other,
                    // One expression has one value, unless it depends on the cell's symbol.
                    _ => a.span == b.span && !self.reads_locals(value),
                }
            }
            (Attribute { tag, value: None }, Attribute { tag: other_tag, value: None }) => {
                tag == other_tag
            }
            _ => false,
        }
    }

    fn reads_locals(&self, expr: &Expr) -> bool {
        self.rules
            .find(Node::Expr(expr), &|node| node.reads(Part::Locals))
            .is_some()
    }
}

pub(super) fn constant(expr: &Expr) -> Option<&Value> {
    match &expr.kind {
        ExprKind::Constant(value) => Some(value),
        _ => None,
    }
}
