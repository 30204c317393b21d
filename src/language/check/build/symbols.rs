//! Looks up what a drawn symbol means, and reports one that no tile declares.

use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::Properties;
use crate::language::check::grid::{GridText, invisible};
use crate::language::model::{Cell, Drawing, Symbol};

impl<'a> LevelBuilder<'a> {
    /// The properties of one of a drawing's symbols. `text` is where that drawing is written.
    pub fn props_of(
        &mut self,
        symbol: Symbol,
        drawing: &Drawing,
        text: Option<&GridText>,
    ) -> Properties<'a> {
        let palette = &self.blueprint.palette;
        // A character that cannot be seen is surely a slip, so `other` does not cover it.
        if palette.names(symbol) || (palette.covers(symbol) && invisible_kind(symbol).is_none()) {
            return palette.properties(symbol).collect();
        }
        // In a picture of walls, an empty cell needs no tile.
        if symbol == Symbol::BLANK && !drawing.thin_walls.is_empty() {
            return Properties::new();
        }
        if self.blueprint.excused.tile || self.findings.has_had_enough() {
            self.findings.failed = true;
        } else {
            self.report_first_cell(symbol, drawing, text);
        }
        Properties::new()
    }

    /// Reports a symbol that has no tile, where it is first drawn.
    fn report_first_cell(&mut self, symbol: Symbol, drawing: &Drawing, text: Option<&GridText>) {
        let Some(index) = (0..drawing.area()).find(|&index| drawing.symbol_at(index) == symbol)
        else {
            return;
        };
        let Some((sources, text)) = self.sources.zip(text) else {
            self.report(self.unknown_symbol(symbol, self.span_of(Cell::default())));
            return;
        };
        let line = index / drawing.cols;
        let col = index % drawing.cols;
        let whole = if drawing.floors > 1 {
            format!("floor {}", line / drawing.rows + 1)
        } else {
            "this grid".into()
        };
        let label = format!("row {}, column {} of {whole}", line % drawing.rows + 1, col + 1);
        let error = self.unknown_symbol(symbol, text.span_of(sources, line, col));
        self.report(error.label(label));
    }

    fn unknown_symbol(&self, symbol: Symbol, span: Span) -> Diagnostic {
        if let Some(what) = invisible_kind(symbol) {
            let message = format!("this cell is {what} (U+{:04X})", symbol.number());
            let help = "type an ordinary blank or another symbol in its place";
            return Diagnostic::error(Code::OddCharacter, span, message).help(help);
        }
        let shown = if symbol == Symbol::BLANK { "a blank".into() } else { format!("`{symbol}`") };
        let error = Diagnostic::error(
            Code::UnknownSymbol,
            span,
            format!("no tile is declared for {shown}"),
        );
        let declare =
            format!("declare it, for example `tile {0}` or `tile {0} wall`", symbol.quoted());
        if self.text.is_some()
            && let Some(meant) = self.declared_lookalike(symbol)
        {
            error
                .help(format!("{declare}; or did you mean `{meant}`?"))
                .fix(meant)
        } else if symbol == Symbol::BLANK {
            error.help(format!("{declare}; for cells with blanks between them, write `grid words`"))
        } else {
            error.help(declare)
        }
    }

    /// A symbol that has a tile, and that this one is easily typed for.
    fn declared_lookalike(&self, symbol: Symbol) -> Option<String> {
        let text = symbol.to_string();
        let lookalike = match text.as_str() {
            "0" => "O",
            "O" => "0",
            "l" | "I" => "1",
            "–" | "—" => "-",
            "·" => ".",
            _ => "",
        };
        let candidates = [text.to_uppercase(), text.to_lowercase(), lookalike.to_owned()];
        candidates
            .into_iter()
            .find(|other| !other.is_empty() && self.blueprint.palette.names(Symbol::new(other)))
    }
}

/// What to call a symbol that looks like a blank or like nothing.
fn invisible_kind(symbol: Symbol) -> Option<&'static str> {
    symbol.as_char().and_then(invisible)
}
