//! Codeforces 676D, "Theseus and labyrinth": a size, a grid, a start and a goal.

use super::judge_rules::JudgeRules;
use super::scanner::{Read, Scanner, Word, bad};
use crate::base::diagnostic::{Diagnostic, FileId, Sources, Span, counted, grouped};
use crate::language::check::Trip;
use crate::language::model::{Board, Cell, Drawing, Level, Pen};

/// What the level is called: the input gives it no name.
pub const NAME: &str = "labyrinth";

/// One whole input.
pub struct Labyrinth<'t> {
    rules: JudgeRules,
    rows: Vec<&'t str>,
    drawing: Drawing,
    start: Cell,
    goal: Cell,
}

pub fn read(sources: &Sources, file: FileId) -> Read<Labyrinth<'_>> {
    let rules = JudgeRules::of("theseus");
    let mut scanner = Scanner::new(&sources.get(file).text, file);
    let height = scanner.number("the number of rows", Board::MAX_CELLS)?;
    let width = scanner.number("the number of columns", Board::MAX_CELLS / height)?;
    let mut pen = Pen::new([1, height, width]);
    let mut rows = Vec::new();
    for number in 1..=height {
        let row = scanner.line();
        let known = pen.symbols().len();
        let is_sound = row.text.len() == width && row.text.is_ascii() && {
            pen.put_ascii(row.text.as_bytes());
            pen.symbols()[known..]
                .iter()
                .all(|&symbol| rules.blueprint.has_tile(symbol))
        };
        if !is_sound {
            return Err(bad_row(&rules, row, number, (height, width)));
        }
        rows.push(row.text);
    }
    let mut cell = |what: &str| -> Read<Cell> {
        let row = scanner.number(&format!("the row of the {what}"), height)?;
        Ok(Cell::new(
            row as i64,
            scanner.number(&format!("the column of the {what}"), width)? as i64,
        ))
    };
    let start = cell("start")?;
    let goal = cell("goal")?;
    match scanner.word() {
        Word { text: "", .. } => Ok(Labyrinth { rules, rows, drawing: pen.finish(), start, goal }),
        extra => Err(bad(
            extra.span,
            "the input goes on after the goal",
            "an input holds one labyrinth; remove the rest",
        )),
    }
}

fn bad_row(
    rules: &JudgeRules,
    row: Word,
    number: usize,
    (height, width): (usize, usize),
) -> Box<Diagnostic> {
    let size =
        format!("the first line promises {} of {}", counted(height, "row"), counted(width, "cell"));
    let is_tile = |char: char| rules.blueprint.has_tile(char.into());
    match row.text.char_indices().find(|&(_, char)| !is_tile(char)) {
        _ if row.text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') => {
            bad(row.span, format!("row {} is missing", grouped(number)), size)
        }
        Some((at, char)) => {
            let start = row.span.start as usize + at;
            let tiles: Vec<String> =
                ('!'..='~').filter(|&char| is_tile(char)).map(String::from).collect();
            let shown = if char.is_ascii_graphic() {
                format!("`{char}`")
            } else {
                format!("U+{:04X}", char as u32)
            };
            let span = Span::new(row.span.file, start..start + char.len_utf8());
            let error = bad(
                span,
                format!("{shown} is not a kind of block"),
                format!("the blocks are {}", tiles.join(" ")),
            );
            Box::new(error.label(format!("row {number}, column {}", at + 1)))
        }
        None => bad(
            row.span,
            format!("row {} has {}", grouped(number), counted(row.text.len(), "cell")),
            size,
        ),
    }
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

    /// As a `.maze` file.
    pub fn to_source(&self) -> String {
        let mut text = format!("{}\nlevel \"{NAME}\" {{\n    grid \"\"\"\n", self.rules.text);
        for row in self.rows.iter() {
            text.extend(["        ", row, "\n"]);
        }
        text + &format!("        \"\"\"\n    start {}\n    goal {}\n}}\n", self.start, self.goal)
    }
}

pub fn write_answer(cost: Option<u64>) -> String {
    cost.map_or("-1\n".into(), |cost| format!("{cost}\n"))
}
