//! The normal form as text, for tests and for whoever works on a pass.

use super::tree::{
    Binder, Binding, Domain, Entry, Expr, ExprKind, Goal, NormalForm, Stmt, StmtKind,
};
use super::walk::Node;
use crate::language::model::{Family, Level, TileSet, Value};

/// One line for each statement. A shared node is written at each of its uses.
pub fn print(form: &NormalForm, level: &Level) -> String {
    let printer = Printer { level };
    let mut text = String::new();
    for (rule, written) in form.moves.iter().zip(&level.rules.moves) {
        let params = commas(rule.params.iter().map(|param| printer.binder(param)));
        let cost = printer.clause("cost", rule.cost.as_ref());
        text +=
            &format!("move {}({params}){cost}{}\n", written.name.text, printer.block(&rule.body));
    }
    for stretch in &form.after {
        text += &format!("after{}\n", printer.block(&stretch.body));
    }
    for condition in &form.lose {
        text += &format!("lose {}\n", printer.expr(condition));
    }
    text + &match &form.goal {
        Goal::Condition(expr) | Goal::Arrive(expr) => format!("goal {}\n", printer.expr(expr)),
        Goal::Picture => "goal grid\n".to_owned(),
    }
}

fn commas(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// Writes nodes with the names that a level gives.
struct Printer<'l> {
    level: &'l Level,
}

impl Printer<'_> {
    /// Each statement on a new line, indented.
    fn block(&self, block: &[Stmt]) -> String {
        let lines: String = block.iter().map(|stmt| format!("\n{}", self.stmt(stmt))).collect();
        lines.replace('\n', "\n  ")
    }

    fn clause(&self, word: &str, expr: Option<&Expr>) -> String {
        expr.map_or(String::new(), |expr| format!(" {word} {}", self.expr(expr)))
    }

    fn binder(&self, each: &Binder) -> String {
        format!("l{} in {}", each.local, self.node(Node::Domain(&each.domain)))
    }

    fn binding(&self, binding: &Binding) -> String {
        format!("l{} = {}", binding.local, self.expr(&binding.value))
    }

    fn with(&self, args: &[Binding]) -> String {
        format!("with {}:", commas(args.iter().map(|arg| self.binding(arg))))
    }

    fn entry(&self, entry: &Entry) -> String {
        let rules = &self.level.rules;
        let key = self.expr(&entry.key);
        match entry.family {
            Family::Map(map) => format!("{}[{key}]", rules.maps[map].text),
            Family::PieceVar(piece_var) => format!("{key}.{}", rules.piece_vars[piece_var].text),
        }
    }

    fn inclusion(&self, target: &str, member: &Expr, present: bool) -> String {
        let sign = if present { '+' } else { '-' };
        format!("{target} {sign}= {}", self.expr(member))
    }

    /// A node as its name, with its children in brackets.
    fn applied(&self, name: &str, node: Node) -> String {
        let mut operands = Vec::new();
        node.children(&mut |child| operands.push(self.node(child)));
        format!("{name}({})", operands.join(", "))
    }

    fn node(&self, node: Node) -> String {
        match node {
            Node::Stmt(stmt) => self.stmt(stmt),
            Node::Expr(expr) | Node::Domain(Domain::Values(expr)) => self.expr(expr),
            Node::Domain(Domain::Members(group)) => self.level.rules.groups[*group].text.clone(),
            Node::Domain(Domain::On { group, .. }) => {
                self.applied(&self.level.rules.groups[*group].text, node)
            }
            Node::Domain(Domain::Toward { .. }) => self.applied("Toward", node),
        }
    }

    fn stmt(&self, stmt: &Stmt) -> String {
        use StmtKind::*;
        let rules = &self.level.rules;
        let applied = |name: &str| self.applied(name, Node::Stmt(stmt));
        match &stmt.kind {
            Step { pushing: None, .. } => applied("Step"),
            Step { pushing: Some(pushing), .. } => {
                format!("{} pushing {:?}", applied("Step"), pushing.owners)
            }
            Cycle { .. } => applied("Cycle"),
            AssignEntry { entry, value } => format!("{} = {}", self.entry(entry), self.expr(value)),
            IncludeEntry { entry, member, present } => {
                self.inclusion(&self.entry(entry), member, *present)
            }
            Together(body) => format!("together{}", self.block(body)),
            Jump { .. } => applied("Jump"),
            Face { .. } => applied("Face"),
            Rotate { by, .. } => format!("{} {}", applied("Rotate"), by.name()),
            SetSymbol { .. } => applied("SetSymbol"),
            Swap(..) => applied("Swap"),
            Remove(_) => applied("Remove"),
            Add { group, .. } => format!("{} to {}", applied("Add"), rules.groups[*group].text),
            Assign { var, value } => {
                format!("{} = {}", self.level.var_name(*var), self.expr(value))
            }
            Include { var, member, present } => {
                self.inclusion(&self.level.var_name(*var), member, *present)
            }
            Require(condition) => format!("require {}", self.expr(condition)),
            Let(binding) => format!("let {}", self.binding(binding)),
            Declare(binding) => format!("var {}", self.binding(binding)),
            SetLocal(binding) => self.binding(binding),
            Try { body, otherwise } => {
                format!("try{}\nelse{}", self.block(body), self.block(otherwise))
            }
            If { condition, then, otherwise } => {
                let condition = self.expr(condition);
                format!("if {condition}{}\nelse{}", self.block(then), self.block(otherwise))
            }
            For { each, filter, body } => {
                let filter = self.clause("where", filter.as_ref());
                format!("for {}{filter}{}", self.binder(each), self.block(body))
            }
            Repeat { times, body } => format!("repeat {}{}", self.expr(times), self.block(body)),
            While { condition, body } => {
                format!("while {}{}", self.expr(condition), self.block(body))
            }
            Break => "break".to_owned(),
            With { args, body } => self.with(args) + &self.block(body),
        }
    }

    fn expr(&self, expr: &Expr) -> String {
        use ExprKind::*;
        let rules = &self.level.rules;
        let applied = |name: &str| self.applied(name, Node::Expr(expr));
        match &expr.kind {
            Constant(value) => self.value(value),
            Local(local) => format!("l{local}"),
            Var(var) => self.level.var_name(*var),
            Entry(entry) => self.entry(entry),
            Tiles(TileSet::Gate(condition)) => format!("Gate({condition})"),
            CoveredByName(name) => format!("Covered({})", name.quoted()),
            IsPresent(_) => applied("IsPresent"),
            Strict(_) => applied("Strict"),
            Way { .. } => applied("Way"),
            Ray { .. } => applied("Ray"),
            Region(region) => applied(&format!("Region[l{} -> l{}]", region.from, region.to)),
            Piece(body) => rules.pieces[*body].text.clone(),
            Tiles(TileSet::Tag(tag)) => rules.tags[*tag].text.clone(),
            Tiles(TileSet::Walls) => "wall".to_owned(),
            Tiles(TileSet::Open) => "cell".to_owned(),
            Covered(group) => format!("Covered({})", rules.groups[*group].text),
            With { args, body } => format!("{} {}", self.with(args), self.expr(body)),
            Do { body, result } => format!("do{}\n  {}", self.block(body), self.expr(result)),
            Reduce(how, _) => applied(&format!("{how:?}")),
            Unary(op, _) => applied(&format!("{op:?}")),
            Binary(op, ..) => applied(&format!("{op:?}")),
            And(..) => applied("And"),
            Or(..) => applied("Or"),
            If { .. } => applied("If"),
            Field(field, piece) => format!("{}.{field:?}", self.expr(piece)),
            CellsOf(_) => applied("CellsOf"),
            PlacesOf(_) => applied("PlacesOf"),
            SymbolAt(_) => applied("SymbolAt"),
            Attribute { tag, cell } => format!("{}.{}", self.expr(cell), rules.tags[*tag].text),
            CanStep { .. } => applied("CanStep"),
            Reach { .. } => applied("Reach"),
            SetOf(_) => applied("SetOf"),
            Range(..) => applied("Range"),
            Union(..) => applied("Union"),
            Difference(..) => applied("Difference"),
            In { .. } => applied("In"),
            SameSet(..) => applied("SameSet"),
            Size(_) => applied("Size"),
            Quantify { quantifier, each, body } => {
                format!("{quantifier:?}({}: {})", self.binder(each), self.expr(body))
            }
            Collect { each, filter, value } => {
                let filter = self.clause("where", filter.as_ref());
                format!("Collect({}{filter}: {})", self.binder(each), self.expr(value))
            }
            List(op, _) => applied(&format!("List{op:?}")),
            Links(_) => applied("Links"),
            LinkField(field, link) => format!("{}.{field:?}", self.expr(link)),
        }
    }

    fn value(&self, value: &Value) -> String {
        let members = commas(value.members().map(|member| self.level.write(member)));
        match value {
            Value::Scalar(_) => members,
            Value::Set(_) => format!("{{{members}}}"),
            Value::List(_) => format!("[{members}]"),
        }
    }
}
