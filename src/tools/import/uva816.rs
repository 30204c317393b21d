//! UVa 816, "Abbott's Revenge": named mazes of signs, each ended by `0`.

use super::judge_rules::JudgeRules;
use super::scanner::{Read, Scanner, Word, bad};
use crate::base::diagnostic::{Code, Diagnostic, FileId, Sources, Span};
use crate::language::check::Trip;
use crate::language::model::{Board, Cell, Dir, Drawing, Lattice, Level, Route, Turn, TurnList};

/// The side of every board in the judge's own tests. Ours grow to fit.
const JUDGES_SIZE: i64 = 9;
const MOST_SIZE: usize = Board::MAX_CELLS.isqrt();
const CELLS_TO_A_LINE: usize = 10;

/// One whole input.
pub struct Mazes<'t> {
    rules: JudgeRules,
    pub mazes: Vec<Maze<'t>>,
    /// That a maze after `END` is not read.
    pub warning: Option<Diagnostic>,
}

/// One maze, kept small: an input may have very many.
pub struct Maze<'t> {
    pub name: &'t str,
    size: i64,
    start: Cell,
    heading: Dir,
    goal: Cell,
    /// In reading order, each cell once.
    signs: Vec<([u16; 2], TurnList)>,
}

pub fn read(sources: &Sources, file: FileId) -> Read<Mazes<'_>> {
    let mut scanner = Scanner::new(&sources.get(file).text, file);
    let mut mazes = Vec::new();
    let mut name = scanner.line();
    while !matches!(name.text, "" | "END") {
        let maze = read_maze(&mut scanner, name);
        mazes.push(maze.map_err(|error| error.related(name.span, "in this maze"))?);
        name = scanner.line();
    }
    let warning = maze_after_end(scanner, name);
    Ok(Mazes { rules: JudgeRules::of("abbott"), mazes, warning })
}

/// Prose may follow `END`, as it does in the judge's own input. A maze there was meant to be read.
fn maze_after_end(mut scanner: Scanner, end: Word) -> Option<Diagnostic> {
    loop {
        let line = scanner.line();
        if line.text.is_empty() {
            return None;
        }
        if read_trip(&mut Scanner::new(line.text, line.span.file)).is_ok() {
            let message = "this maze stands after `END`, so it is not read";
            let warning = Diagnostic::warning(Code::BadJudgeInput, line.span, message)
                .related(end.span, "the input ends here")
                .help("move `END` below the last maze");
            return Some(warning);
        }
    }
}

fn read_cell(scanner: &mut Scanner, row: &str, col: &str) -> Read<Cell> {
    let row = scanner.number(row, MOST_SIZE)?;
    let col = scanner.number(col, MOST_SIZE)?;
    Ok(Cell::new(row as i64, col as i64))
}

/// The start, the first heading and the goal.
fn read_trip(scanner: &mut Scanner) -> Read<(Cell, Dir, Cell)> {
    let start = read_cell(scanner, "the row of the start", "the column of the start")?;
    let word = scanner.word();
    let heading = (Dir::from_name(word.text).filter(|&dir| Lattice::SQUARE.directions().has(dir)))
        .ok_or_else(|| word.unexpected("the first heading", "write N, E, S or W, as a capital"))?;
    let goal = read_cell(scanner, "the row of the goal", "the column of the goal")?;
    Ok((start, heading, goal))
}

fn read_maze<'t>(scanner: &mut Scanner<'t>, name: Word<'t>) -> Read<Maze<'t>> {
    let (start, heading, goal) = read_trip(scanner)?;
    let mut signs = Vec::new();
    loop {
        let row = scanner.word();
        if row.text == "0" {
            break;
        } else if !row
            .text
            .starts_with(|char: char| char.is_ascii_digit() || char == '-')
        {
            return Err(row.unexpected(
                "a row or the closing `0`",
                "end each maze with a line that holds `0`",
            ));
        }
        let cell =
            [row.number("a row", MOST_SIZE)? as u16, scanner.number("a column", MOST_SIZE)? as u16];
        signs.push((cell, read_signs(scanner)?));
    }
    signs.sort_by_key(|&(cell, _)| cell);
    signs.dedup_by(|later, first| {
        later.0 == first.0 && {
            first.1 = first.1.union(later.1);
            true
        }
    });
    let named = signs.iter().flat_map(|(cell, _)| cell.map(i64::from));
    let size = named
        .chain([start.row, start.col, goal.row, goal.col])
        .fold(JUDGES_SIZE, i64::max);
    Ok(Maze { name: name.text, size, start, heading, goal, signs })
}

fn read_signs(scanner: &mut Scanner) -> Read<TurnList> {
    let mut turns = TurnList::NONE;
    loop {
        let word = scanner.word();
        let heading = match word.text.as_bytes() {
            b"*" => return Ok(turns),
            [b'N', ..] => Dir::N,
            [b'E', ..] => Dir::E,
            [b'S', ..] => Dir::S,
            [b'W', ..] => Dir::W,
            _ => {
                let help = "a sign is a heading and its turns in capitals, such as `WLF`; end each cell's signs with `*`";
                return Err(word.unexpected("a sign or the closing `*`", help));
            }
        };
        for (at, letter) in word.text.char_indices().skip(1) {
            let turn = match letter {
                'F' => Turn::F,
                'L' => Turn::L,
                'R' => Turn::R,
                '*' if at + 1 == word.text.len() => return Ok(turns),
                _ => {
                    let start = word.span.start as usize + at;
                    let span = Span::new(word.span.file, start..start + letter.len_utf8());
                    return Err(bad(
                        span,
                        format!("`{letter}` is not a turn"),
                        "write F, L or R, and put an ordinary blank between two signs",
                    ));
                }
            };
            turns = turns.with(heading, turn);
        }
    }
}

fn cell_of([row, col]: [u16; 2]) -> Cell {
    Cell::new(row.into(), col.into())
}

impl Mazes<'_> {
    pub fn level(&self, maze: &Maze) -> Level {
        let drawing = Drawing::filled([1, maze.size as usize, maze.size as usize], '.'.into());
        let signs = maze.signs.iter().map(|&(cell, turns)| (cell_of(cell), turns));
        let trip = Trip { start: maze.start, leaving: Some(maze.heading), goal: maze.goal };
        let level = self.rules.blueprint.build_trip(drawing, signs, trip);
        level.expect("`.` is a tile, and the board has room for every cell that is named")
    }

    /// As a `.maze` file.
    pub fn to_source(&self) -> String {
        let mut text = self.rules.text.to_owned();
        for Maze { name, size, start, heading, goal, signs } in &self.mazes {
            let name = name.replace('"', "'").replace(char::is_control, " ");
            text += &format!("\nlevel \"{name}\" {{\n    grid {size} x {size} of '.'\n");
            text += &format!("    start {start} leaving {heading}\n    goal {goal}\n");
            for &(cell, turns) in signs.iter().filter(|(_, turns)| *turns != TurnList::NONE) {
                text += &format!("    at {} turns {turns}\n", cell_of(cell));
            }
            text += "}\n";
        }
        text
    }
}

/// What follows a maze's name.
pub fn write_answer(route: Option<&Route>, out: &mut String) {
    let Some(route) = route else { return out.push_str("  No Solution Possible\n") };
    for line in route.path.chunks(CELLS_TO_A_LINE) {
        out.push(' ');
        for &[_, row, col] in line {
            out.extend([
                " (",
                itoa::Buffer::new().format(row),
                ",",
                itoa::Buffer::new().format(col),
                ")",
            ]);
        }
        out.push('\n');
    }
}
