//! Works on a level as someone does who has only a pointer: by the brushes that are offered.

use crate::ide::Document;
use crate::ide::canvas::{
    DrawingChange, DrawingTarget, GoalDrawing, LevelSheet, PointerStroke, Redrawn, Toolset, toolbox,
};
use crate::language::check::{Draft, NoFiles};
use crate::language::model::{Cell, Dir};

pub struct Drafter {
    pub document: Document,
    pub level: usize,
    pub is_goal: bool,
    /// What the last change had to say.
    pub note: String,
}

impl Drafter {
    pub fn new(text: &str, level: usize) -> Self {
        Self { document: Document::of(text), level, is_goal: false, note: String::new() }
    }

    pub fn text(&self) -> &str {
        self.document.text()
    }

    pub fn level_text(&self) -> &str {
        self.document.sources.text(self.document.levels()[self.level].span)
    }

    pub fn draft(&self) -> &Draft {
        self.document.levels()[self.level].draft.as_deref().unwrap()
    }

    pub fn brushes(&self) -> Vec<Toolset> {
        let sheet = LevelSheet::new(&self.document, self.level).unwrap();
        toolbox(&sheet, GoalDrawing::of(&sheet).filter(|_| self.is_goal).as_ref())
    }

    /// The key of a brush as it is first taken up, or of its choice after a `/`.
    pub fn key(&self, brush: &str) -> String {
        let (name, label) = brush.split_once('/').unwrap_or((brush, ""));
        let brushes = self.brushes();
        let set = brushes.iter().find(|set| set.name == name);
        let set = set.unwrap_or_else(|| panic!("no brush is called {name}"));
        let chosen = set
            .choices
            .iter()
            .find(|choice| !label.is_empty() && choice.label == label);
        chosen.unwrap_or(&set.choices[set.usual]).key.clone()
    }

    /// Drags a brush through some cells, each a row and a column.
    #[track_caller]
    pub fn drag(&mut self, brush: &str, cells: &[(i64, i64)]) {
        let topology = self.draft().topology();
        let index = |&(row, col): &(i64, i64)| topology.index(Cell::new(row, col)).unwrap();
        let cells = cells.iter().map(index).collect();
        self.stroke(&self.key(brush), cells, Vec::new()).unwrap();
    }

    /// Gives the key of the tool that is then in hand.
    pub fn stroke(
        &mut self,
        tool: &str,
        cells: Vec<usize>,
        sides: Vec<Dir>,
    ) -> Result<String, String> {
        let redrawn = self
            .target()
            .stroke(&PointerStroke { tool, cells, sides }, &mut NoFiles)?;
        self.keep(&redrawn);
        Ok(redrawn.next_tool.unwrap_or(tool.into()))
    }

    pub fn resize(&mut self, size: [usize; 3]) -> Result<(), String> {
        let redrawn = self.target().change(&DrawingChange::Resize(size), &mut NoFiles)?;
        self.keep(&redrawn);
        Ok(())
    }

    pub fn set_number(&mut self, name: &str, values: &[i32]) {
        let redrawn = self.target().set_number(name, values, &mut NoFiles).unwrap();
        self.keep(&redrawn);
    }

    fn target(&self) -> DrawingTarget<'_> {
        DrawingTarget { document: &self.document, level: self.level, is_goal: self.is_goal }
    }

    fn keep(&mut self, redrawn: &Redrawn) {
        self.document = self.document.edited(&redrawn.edit, &mut NoFiles);
        self.note = redrawn.note.clone();
    }

    #[track_caller]
    pub fn assert_has(&self, part: &str) {
        assert!(self.text().contains(part), "{part:?} is not in:\n{}", self.level_text());
        assert_eq!(self.draft().error, None, "{}", self.level_text());
    }
}
