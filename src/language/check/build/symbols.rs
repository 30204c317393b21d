//! Looks up what a drawn symbol means, and reports one that no tile declares.

use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::grid::{GridText, invisible};
use crate::language::check::palette::Properties;
use crate::language::model::{Cell, Drawing, Symbol};

impl<'a> LevelBuilder<'a> {
    /// `text` is where the drawing is written, if that is not the level's grid.
    pub fn props_of(
        &mut self,
        symbol: Symbol,
        drawing: &Drawing,
        text: Option<&GridText>,
    ) -> Properties<'a> {
        let palette = &self.blueprint.palette;
        let text = text.or(self.text);
        let odd = symbol
            .as_char()
            .and_then(invisible)
            .filter(|_| !palette.names(symbol));
        match palette.properties(symbol.number()) {
            Some(props) if odd.is_none() => return props.collect(),
            _ if symbol == Symbol::BLANK && (!drawing.thin_walls.is_empty()) => {
                return Properties::new();
            }
            _ if self.blueprint.excused.tile || self.findings.has_had_enough() => {
                self.findings.failed = true;
            }
            _ => {
                let Some(index) =
                    (0..drawing.area()).find(|&index| drawing.symbol_at(index) == symbol)
                else {
                    return Properties::new();
                };
                let row = index / drawing.cols;
                let col = index % drawing.cols;
                let span = match self.sources.zip(text) {
                    Some((sources, text)) => text.span_of(sources, row, col),
                    None => self.span_of(Cell::default()),
                };
                let error = self.unknown_symbol(symbol, odd, span);
                self.report(if text.is_some() {
                    let floor = row / drawing.rows + 1;
                    let row = row % drawing.rows + 1;
                    let whole = if drawing.floors > 1 {
                        format!("floor {floor}")
                    } else {
                        "this grid".into()
                    };
                    error.label(format!("row {row}, column {} of {whole}", col + 1))
                } else {
                    error
                });
            }
        }
        Properties::new()
    }

    fn unknown_symbol(&self, symbol: Symbol, odd: Option<&str>, span: Span) -> Diagnostic {
        if let Some(what) = odd {
            return Diagnostic::error(
                Code::OddCharacter,
                span,
                format!("this cell is {what} (U+{:04X})", symbol.number()),
            )
            .help("type an ordinary blank or another symbol in its place");
        }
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
        let meant = candidates
            .into_iter()
            .find(|other| !other.is_empty() && self.blueprint.palette.names(Symbol::new(other)));
        let shown = if symbol == Symbol::BLANK { "a blank".into() } else { format!("`{text}`") };
        let error = Diagnostic::error(
            Code::UnknownSymbol,
            span,
            format!("no tile is declared for {shown}"),
        );
        let declare =
            format!("declare it, for example `tile {0}` or `tile {0} wall`", symbol.quoted());
        match meant {
            Some(meant) if self.text.is_some() => error
                .help(format!("{declare}; or did you mean `{meant}`?"))
                .fix(meant),
            _ if symbol == Symbol::BLANK => error
                .help(format!("{declare}; for cells with blanks between them, write `grid words`")),
            _ => error.help(declare),
        }
    }
}
