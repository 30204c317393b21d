//! Reads files of boards as `--grids` does, and looks at the boards and the diagnostics.

mod arrays;
mod images;
mod nothing_is_lost;
mod tables;
mod texts;

use std::num::NonZeroUsize;

use crate::base::diagnostic::Diagnostic;
use crate::language::check::{CheckedLevel, Detail, NoFiles};
use crate::tools::load::{Input, Overrides, load_with};

const BITS: &str = "tile '0'\ntile '1' wall";
const DIGITS: &str = "tile '0'..'9'";
const DOTS: &str = "tile '.', '0'\ntile '#', '1' wall";
const BLANKS: &str = "tile ' ', '.'\ntile '#' wall";
const ANYTHING: &str = "tile '.'\ntile other";
const SOKOBAN: &str = "tile ' ', '.', '@', '+', '$', '*'\ntile '#' wall";

/// What was made of a file.
#[derive(Debug, PartialEq)]
struct Imported {
    names: Vec<String>,
    /// Each as `ab/cd`, with `//` between floors and with words in brackets.
    boards: Vec<String>,
    /// Each as `line:column severity: message`.
    diagnostics: Vec<String>,
}

/// Reads a file under rules of which `tiles` are all that they say of the board.
fn read_with(tiles: &str, name: &str, bytes: &[u8], width: Option<NonZeroUsize>) -> Imported {
    let rules = format!("{tiles}\nvar won: bool = false\nmove win {{ won = true }}\ngoal won\n");
    let overrides =
        Overrides { grids: Some(Input::new(name, bytes)), width, ..Overrides::default() };
    let loaded =
        load_with(Input::new("rules.maze", rules), overrides, &mut NoFiles, Detail::Editing);
    let show = |found: &Diagnostic| {
        let span = found.label.span;
        let source = loaded.sources.get(span.file);
        assert_eq!(source.name, name, "{found:?}");
        assert!(found.help.is_some(), "{found:?}");
        let (line, column) = source.line_and_column(span.start as usize);
        let severity = if found.is_error() { "error" } else { "warning" };
        format!("{line}:{column} {severity}: {}", found.message)
    };
    let levels = &loaded.checked.levels;
    Imported {
        names: levels.iter().map(|level| level.name.clone()).collect(),
        boards: levels.iter().filter_map(board).collect(),
        diagnostics: loaded.checked.diagnostics.iter().map(show).collect(),
    }
}

fn read(tiles: &str, name: &str, bytes: impl AsRef<[u8]>) -> Imported {
    read_with(tiles, name, bytes.as_ref(), None)
}

fn board(level: &CheckedLevel) -> Option<String> {
    level.level.as_ref()?;
    let drawing = &level.draft.as_ref()?.drawing;
    let mut text = String::new();
    for cell in 0..drawing.area() {
        for stride in [drawing.cols, drawing.cols * drawing.rows] {
            if cell > 0 && cell.is_multiple_of(stride) {
                text.push('/');
            }
        }
        let symbol = drawing.symbol_at(cell);
        match symbol.as_char() {
            Some(char) => text.push(char),
            None => text += &format!("({symbol})"),
        }
    }
    Some(text)
}

impl Imported {
    /// Asserts that the boards are these, and that nothing is said.
    #[track_caller]
    fn is(&self, boards: &[&str]) -> &Self {
        assert!(self.diagnostics.is_empty() && self.boards == boards, "not {boards:?}: {self:?}");
        self
    }

    /// Asserts that there is one diagnostic, which starts with `start` and holds `cause`.
    #[track_caller]
    fn says(&self, start: &str, cause: &str) -> &Self {
        let fits = |only: &String| only.starts_with(start) && only.contains(cause);
        assert!(
            matches!(&self.diagnostics[..], [only] if fits(only)),
            "not {start} {cause}: {self:?}"
        );
        self
    }

    /// Asserts that the boards are these, whatever is said.
    #[track_caller]
    fn keeps(&self, boards: &[&str]) -> &Self {
        assert_eq!(self.boards, boards, "{self:?}");
        self
    }

    #[track_caller]
    fn names(&self, names: &[&str]) -> &Self {
        assert_eq!(self.names, names, "{self:?}");
        self
    }
}
