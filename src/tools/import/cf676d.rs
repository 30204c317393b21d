//! Codeforces 676D, "Theseus and labyrinth": a size, a grid, a start and a goal.

use super::judge_rules::JudgeRules;
use super::scanner::{InputWord, ScanResult, Scanner, bad_input};
use crate::base::diagnostic::{Diagnostic, FileId, Sources, counted, grouped};
use crate::language::check::Trip;
use crate::language::model::{Board, Cell, Drawing, Level, Pen};

/// What the level is called: the input gives it no name.
pub const NAME: &str = "labyrinth";

/// One whole input.
pub struct Labyrinth<'t> {
    rules: JudgeRules,
    /// The rows as the input has them.
    rows: Vec<&'t str>,
    drawing: Drawing,
    start: Cell,
    goal: Cell,
}

/// Reads the one labyrinth of an input.
pub fn read(sources: &Sources, file: FileId) -> ScanResult<Labyrinth<'_>> {
    let rules = JudgeRules::of("theseus");
    let mut scanner = Scanner::new(&sources.get(file).text, file);
    let height = scanner.number("the number of rows", Board::MAX_CELLS)?;
    let width = scanner.number("the number of columns", Board::MAX_CELLS / height)?;
    let mut pen = Pen::new(1, height, width);
    let mut rows = Vec::new();
    for number in 1..=height {
        let row = scanner.line();
        if row.text.len() != width || !draw_row(row.text, &rules, &mut pen) {
            return Err(bad_row(&rules, row, number, height, width));
        }
        rows.push(row.text);
    }
    let mut read_cell = |what: &str| -> ScanResult<Cell> {
        let row = scanner.number(&format!("the row of the {what}"), height)?;
        let col = scanner.number(&format!("the column of the {what}"), width)?;
        Ok(Cell::new(row as i64, col as i64))
    };
    let start = read_cell("start")?;
    let goal = read_cell("goal")?;
    let extra = scanner.word();
    if !extra.text.is_empty() {
        let help = "an input holds one labyrinth; remove the rest";
        return Err(bad_input(extra.span, "the input goes on after the goal", help));
    }
    Ok(Labyrinth { rules, rows, drawing: pen.finish(), start, goal })
}

/// Adds a row to the drawing, and says whether all its cells are tiles.
fn draw_row(row: &str, rules: &JudgeRules, pen: &mut Pen) -> bool {
    if !row.is_ascii() {
        return false;
    }
    // A board may have a million cells, so only the symbols that are new are looked up.
    let known = pen.symbols().len();
    pen.put_ascii(row.as_bytes());
    pen.symbols()[known..]
        .iter()
        .all(|&symbol| rules.blueprint.has_tile(symbol))
}

/// The error for the `number`th row, which has a wrong length or a symbol that is no tile.
fn bad_row(
    rules: &JudgeRules,
    row: InputWord,
    number: usize,
    height: usize,
    width: usize,
) -> Box<Diagnostic> {
    let size =
        format!("the first line promises {} of {}", counted(height, "row"), counted(width, "cell"));
    // A line of numbers is the start, so the rows have ended too early.
    if row.text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') {
        return bad_input(row.span, format!("row {} is missing", grouped(number)), size);
    }
    let is_tile = |char: char| rules.blueprint.has_tile(char.into());
    let Some((at, char)) = row.text.char_indices().find(|&(_, char)| !is_tile(char)) else {
        let message = format!("row {} has {}", grouped(number), counted(row.text.len(), "cell"));
        return bad_input(row.span, message, size);
    };
    let shown = if char.is_ascii_graphic() {
        format!("`{char}`")
    } else {
        format!("U+{:04X}", char as u32)
    };
    let tiles: Vec<String> = ('!'..='~').filter(|&char| is_tile(char)).map(String::from).collect();
    let message = format!("{shown} is not a kind of block");
    let help = format!("the blocks are {}", tiles.join(" "));
    let error = bad_input(row.span_of(at, char), message, help);
    Box::new(error.label(format!("row {number}, column {}", at + 1)))
}

impl Labyrinth<'_> {
    pub fn into_level(self) -> Level {
        let trip = Trip { start: self.start, leaving: None, goal: self.goal };
        let level = self
            .rules
            .blueprint
            .build_trip(self.drawing, std::iter::empty(), trip);
        level.expect("every symbol is a tile, and both cells are on the board")
    }

    /// The input as a `.maze` file.
    pub fn to_source(&self) -> String {
        let mut text = format!("{}\nlevel \"{NAME}\" {{\n    grid \"\"\"\n", self.rules.text);
        for row in &self.rows {
            text.extend(["        ", row, "\n"]);
        }
        text + &format!("        \"\"\"\n    start {}\n    goal {}\n}}\n", self.start, self.goal)
    }
}

/// The judge's output for a best cost, or for a labyrinth with no way through.
pub fn write_answer(cost: Option<u64>) -> String {
    match cost {
        Some(cost) => format!("{cost}\n"),
        None => "-1\n".into(),
    }
}
