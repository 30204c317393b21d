//! Which of the author's lines and pictures a design changes, and what they become.

use crate::base::diagnostic::{Sources, Span};
use crate::language::check::{Design, Draft, NewConstant, Program};
use crate::language::model::{Drawing, Level, Pen, Value};
use crate::language::syntax::ast::{Decl, DeclKind, Expr};
use crate::tools::redrawing::{Backdrop, Grounds, holds};

/// A declaration that must read otherwise.
pub struct ChangedLine<'a> {
    pub decl: &'a Decl,
    /// What stands in its place. It is empty if the line goes.
    pub text: String,
    /// What a level says to override it, if it is shared.
    pub overriding: String,
}

/// Writes the values of one design into its author's declarations.
pub struct LineChanger<'a> {
    pub sources: &'a Sources,
    pub program: &'a Program,
    /// The whole declaration of the level that the design was made from.
    pub original: Span,
    pub design: &'a Design,
    /// The level that the design gives.
    pub level: &'a Level,
}

impl<'a> LineChanger<'a> {
    /// The shared declarations that change, and then the level's own.
    pub fn changed_lines(&self) -> Vec<ChangedLine<'a>> {
        self.decls().filter_map(|decl| self.changed(decl)).collect()
    }

    fn decls(&self) -> impl Iterator<Item = &'a Decl> + use<'a> {
        let own = self.program.own_decls(self.original).unwrap_or_default();
        let shared = self.program.shared_decls().map(|shared| shared.decl);
        shared
            .filter(|decl| !matches!(decl.kind, DeclKind::Level { .. }))
            .chain(own)
    }

    fn changed(&self, decl: &'a Decl) -> Option<ChangedLine<'a>> {
        let design = self.design;
        let is_within =
            |constant: &&NewConstant| decl.span.contains(constant.span) && constant.differs();
        let changed: Vec<&NewConstant> = design.constants.iter().filter(is_within).collect();
        let omits = design.omitted.iter().any(|&span| decl.span.contains(span));
        let text = match &decl.kind {
            _ if changed.is_empty() && !omits => return None,
            DeclKind::Var { .. } => return Some(self.variable(decl, changed[0].span)),
            DeclKind::At { cells, .. } => match self.cells_of_at(cells) {
                list if list.is_empty() => list,
                list => format!(
                    "at {list}{}",
                    self.sources.text(Span { start: cells.last()?.span.end, ..decl.span })
                ),
            },
            _ if omits => String::new(),
            _ => self.with_values(decl.span),
        };
        Some(ChangedLine { decl, overriding: text.clone(), text })
    }

    /// The cells that an `at` line is left with, as a list.
    pub fn cells_of_at(&self, cells: &[Expr]) -> String {
        let is_kept =
            |cell: &&Expr| !self.design.omitted.iter().any(|&span| cell.span.contains(span));
        let texts: Vec<String> = cells
            .iter()
            .filter(is_kept)
            .map(|cell| self.with_values(cell.span))
            .collect();
        texts.join(", ")
    }

    /// The text of a span, with the design's values in place of those that differ.
    fn with_values(&self, span: Span) -> String {
        let mut text = String::new();
        let mut rest = span;
        loop {
            let later = self
                .design
                .constants
                .iter()
                .filter(|new| rest.contains(new.span) && new.differs());
            let Some(next) = later.min_by_key(|new| new.span.start) else {
                return text + self.sources.text(rest);
            };
            text += self.sources.text(Span { end: next.span.start, ..rest });
            text += &self.literal(&next.value);
            rest.start = next.span.end;
        }
    }

    /// A `var` line whose start value is written at `start`.
    fn variable(&self, decl: &'a Decl, start: Span) -> ChangedLine<'a> {
        let DeclKind::Var { name, value: written, .. } = &decl.kind else {
            unreachable!("only a `var` line has a variable's start")
        };
        let constants: Vec<&NewConstant> = self.design.constants_at(start).collect();
        let value = match constants[0].key {
            Some(_) => self.map_start(&constants),
            None => self.literal(&constants[0].value),
        };
        // Without a `limit`, lists have the room of the longest at the start, which may now be less.
        let longest = constants
            .iter()
            .map(|constant| constant.value.members().count())
            .max();
        if let Some(room) = constants[0].room.filter(|&room| Some(room) != longest)
            && let Some(head) = self.declaration_of(&name.text)
        {
            let text = format!("{head} limit {room} = {value}");
            return ChangedLine { decl, overriding: text.clone(), text };
        }
        let head = self.sources.text(Span { end: written.span.start, ..decl.span });
        let overriding = format!("var {} = {value}", self.sources.text(name.span));
        ChangedLine { decl, text: format!("{head}{value}"), overriding }
    }

    /// The `var` line that declares a name in this level, up to the end of its domain.
    fn declaration_of(&self, wanted: &str) -> Option<&'a str> {
        let head = |decl: &Decl| match &decl.kind {
            DeclKind::Var { name, domain: Some(domain), .. } if name.text == wanted => {
                let rules = &self.level.rules;
                let is_in_force =
                    rules.vars.iter().chain(&rules.maps).any(|var| var.span == name.span);
                is_in_force.then(|| self.sources.text(decl.span.to(domain.span)))
            }
            _ => None,
        };
        self.decls().find_map(head)
    }

    /// `{KEY: VALUE, ...}`, with `other` for a value that most keys have.
    fn map_start(&self, entries: &[&NewConstant]) -> String {
        // This is Boyer and Moore's vote, whose winner is the majority if there is one.
        let mut winner = &entries[0].value;
        let mut lead = 0;
        for entry in entries {
            if lead == 0 {
                winner = &entry.value;
            }
            lead += if entry.value == *winner { 1 } else { -1 };
        }
        let votes = entries.iter().filter(|entry| entry.value == *winner).count();
        let other = (votes > 1 && 2 * votes > entries.len()).then_some(winner);
        let mut parts = Vec::new();
        for entry in entries.iter().filter(|entry| Some(&entry.value) != other) {
            let key = entry.key.map(|key| self.level.write(key)).unwrap_or_default();
            parts.push(format!("{key}: {}", self.literal(&entry.value)));
        }
        match other {
            Some(other) if parts.is_empty() => return self.literal(other),
            Some(other) => parts.push(format!("other: {}", self.literal(other))),
            None => {}
        }
        format!("{{{}}}", parts.join(", "))
    }

    fn literal(&self, value: &Value) -> String {
        let members: Vec<String> = value.members().map(|member| self.level.write(member)).collect();
        let members = members.join(", ");
        match value {
            Value::Scalar(_) => members,
            Value::Set(_) => format!("{{{members}}}"),
            Value::List(_) => format!("[{members}]"),
        }
    }
}

/// The design's `start grid` as its author would draw it: what holds nothing follows the board.
pub fn start_picture(draft: &Draft, design: &Design) -> Option<Drawing> {
    let old = &draft.start_grid.as_ref()?.drawing;
    let new = design.start_grid.as_ref()?;
    let ground = &design.drawing;
    let blueprint = &draft.blueprint;
    let backdrop = Backdrop::of(draft, &Grounds::new(draft), old);
    let mut pen = Pen::new(new.floors, new.rows, new.cols);
    for cell in 0..new.area() {
        let is_as_before = old.size() == new.size()
            && ground.symbol_at(cell) == draft.drawing.symbol_at(cell)
            && !holds(blueprint, old.symbol_at(cell));
        pen.put(match new.symbol_at(cell) {
            symbol if holds(blueprint, symbol) => symbol,
            _ if is_as_before => old.symbol_at(cell),
            _ => backdrop.over(ground.symbol_at(cell)),
        });
    }
    let repeats_thin_walls =
        !old.thin_walls.is_empty() && old.thin_walls == draft.drawing.thin_walls;
    let thin_walls = if repeats_thin_walls { &ground.thin_walls } else { &new.thin_walls };
    Some(Drawing { thin_walls: thin_walls.clone(), ..pen.finish() })
}
