//! The brushes that the page offers for a level, each with its picture.

use serde::Serialize;
use tsify::Tsify;

use crate::ide::Document;
use crate::ide::canvas::{self, DrawGesture, Tool, ToolChoice, Toolset};
use crate::language::check::CheckedLevel;
use crate::language::model::{Level, Owner, Symbol};
use crate::present::render::svg::{BoardGeometry, draft};
use crate::tools::redrawing::Grounds;

/// Each swatch costs a level of its own, so only so many cells are built for them all.
const MOST_CELLS_FOR_SWATCHES: usize = 1 << 18;

/// The tools for one thing. `canvas::Toolset` says what each part means.
#[derive(Serialize, Tsify)]
pub struct Brush {
    name: String,
    hint: &'static str,
    #[tsify(type = r#""cells" | "edges" | "pair" | "path""#)]
    gesture: &'static str,
    /// The page has a picture of each kind, for a choice that has no swatch.
    #[tsify(
        type = r#""symbol" | "wall" | "gate" | "start" | "place" | "turns" | "tag" | "arrow" | "link""#
    )]
    kind: &'static str,
    choices: Vec<BrushChoice>,
    usual: usize,
    colour: Option<String>,
    /// Each is a cell, and perhaps another that it points at.
    marks: Vec<(usize, Option<usize>)>,
}

#[derive(Serialize, Tsify)]
pub struct BrushChoice {
    key: String,
    /// It is empty for a symbol, which is its own key.
    label: String,
    /// How it looks on the board, as SVG.
    swatch: Option<String>,
    /// The symbol or the piece's name by which a `look` would know it, if there is one.
    thing: String,
}

/// Draws things as the rules would.
pub struct SwatchMaker<'d> {
    /// The level that is drawn on or, while that has errors, another.
    model: Option<&'d CheckedLevel>,
    geometry: BoardGeometry,
    cells_left: usize,
    /// The model's plain ground, and its swatch.
    plain: Option<(Symbol, String)>,
}

impl<'d> SwatchMaker<'d> {
    pub fn new(document: &'d Document, level: usize, geometry: BoardGeometry) -> Self {
        let levels = document.levels();
        let is_model = |checked: &&CheckedLevel| {
            checked
                .level
                .as_ref()
                .is_some_and(|level| level.board.lattice() == geometry.lattice())
        };
        let model = levels.get(level).into_iter().chain(levels).find(is_model);
        let mut maker = Self { model, geometry, cells_left: MOST_CELLS_FOR_SWATCHES, plain: None };
        if let Some(model) = model.and_then(|model| model.draft.as_deref()) {
            let plain = Grounds::new(model).plain;
            maker.plain = maker.sampled(plain).map(|swatch| (plain, swatch));
        }
        maker
    }

    pub fn brush(&mut self, toolset: &Toolset) -> Brush {
        Brush {
            name: toolset.name.clone(),
            hint: toolset.hint,
            gesture: match toolset.gesture() {
                DrawGesture::Cells => "cells",
                DrawGesture::Edges => "edges",
                DrawGesture::Pair => "pair",
                DrawGesture::Path => "path",
            },
            kind: match toolset.choices[0].tool {
                Tool::Symbol(_) | Tool::Series(_) => "symbol",
                Tool::Wall(None) => "wall",
                Tool::Wall(Some(_)) => "gate",
                Tool::Start { .. } => "start",
                Tool::Place { .. } => "place",
                Tool::Turns => "turns",
                Tool::Property(_) => "tag",
                Tool::Pointer { .. } => "arrow",
                Tool::Link { .. } => "link",
            },
            choices: toolset.choices.iter().map(|choice| self.choice(choice)).collect(),
            usual: toolset.usual,
            colour: toolset.colour.map(|colour| colour.to_string()),
            marks: toolset.marks.iter().map(|mark| (mark.cell, mark.to)).collect(),
        }
    }

    pub fn choice(&mut self, choice: &ToolChoice) -> BrushChoice {
        let level = self.model.and_then(|model| model.level.as_ref());
        let (swatch, thing) = match &choice.tool {
            Tool::Symbol(symbol) => (Some(self.of_symbol(*symbol)), symbol.to_string()),
            Tool::Series(pool) => (Some(self.of_symbol(pool[0])), pool[0].to_string()),
            Tool::Start { owner, .. } => {
                level.and_then(|level| piece(level, *owner)).unwrap_or_default()
            }
            _ => (None, String::new()),
        };
        BrushChoice { key: choice.key.clone(), label: choice.label.clone(), swatch, thing }
    }

    /// How a cell with this symbol looks. If that is not known, or does not tell it from the plain
    /// ground, it shows the symbol.
    fn of_symbol(&mut self, symbol: Symbol) -> String {
        let swatch = self.sampled(symbol);
        let tells_apart = |swatch: &String| {
            self.plain
                .as_ref()
                .is_none_or(|(plain, look)| *plain == symbol || look != swatch)
        };
        swatch
            .filter(tells_apart)
            .unwrap_or_else(|| draft::plain_swatch(self.geometry, symbol))
    }

    fn sampled(&mut self, symbol: Symbol) -> Option<String> {
        let model = self.model.filter(|_| !symbol.is_gap_in(self.geometry.lattice()))?;
        self.cells_left = self.cells_left.checked_sub(model.draft.as_ref()?.drawing.area())?;
        let (sample, cell) = canvas::sample(model, symbol)?;
        let markup = draft::swatch(&sample, cell);
        (!markup.is_empty()).then_some(markup)
    }
}

/// The swatch of a piece or of a group's member, if the level has one; and its name.
fn piece(level: &Level, owner: Owner) -> Option<(Option<String>, String)> {
    let (name, _) = level.rules.owners().find(|&(_, known)| known == owner)?;
    let body = level.owned_by(owner).find(|&body| level.bodies[body].start.is_some());
    let swatch = body.map(|body| draft::piece_swatch(level, body));
    Some((swatch.filter(|swatch| !swatch.is_empty()), name.into()))
}
