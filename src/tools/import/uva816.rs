//! UVa 816, "Abbott's Revenge": named mazes of signs, each ended by `0`.

use super::judge_rules::JudgeRules;
use super::scanner::{InputWord, ScanResult, Scanner};
use super::signs::read_turns;
use crate::base::diagnostic::{Code, Diagnostic, FileId, Sources};
use crate::language::check::Trip;
use crate::language::model::{Board, Cell, Dir, Drawing, Lattice, Level, Route, TurnList};

/// The side of every board in the judge's own tests. Ours grow to fit.
const JUDGES_SIZE: i64 = 9;
/// The side of the largest square board.
const MOST_SIZE: usize = Board::MAX_CELLS.isqrt();
/// How many cells of a route the judge wants on one line.
const CELLS_TO_A_LINE: usize = 10;

/// One whole input.
pub struct Mazes<'t> {
    rules: JudgeRules,
    pub mazes: Vec<Maze<'t>>,
    /// The warning that a maze after `END` is not read.
    pub warning: Option<Diagnostic>,
}

/// One maze, kept small: an input may have very many.
pub struct Maze<'t> {
    pub name: &'t str,
    size: i64,
    ends: RouteEnds,
    /// These are in reading order, with each cell once.
    signs: Vec<Sign>,
}

/// The line after a maze's name.
#[derive(Clone, Copy)]
struct RouteEnds {
    start: Cell,
    /// The direction in which the route leaves the start.
    heading: Dir,
    goal: Cell,
}

/// The turns that are allowed at one cell.
struct Sign {
    row: u16,
    col: u16,
    turns: TurnList,
}

impl Sign {
    fn cell(&self) -> Cell {
        Cell::new(self.row.into(), self.col.into())
    }
}

/// Reads the mazes up to `END`, or to the end of the input.
pub fn read(sources: &Sources, file: FileId) -> ScanResult<Mazes<'_>> {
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
fn maze_after_end(mut scanner: Scanner, end: InputWord) -> Option<Diagnostic> {
    loop {
        let line = scanner.line();
        if line.text.is_empty() {
            return None;
        }
        if read_ends(&mut Scanner::new(line.text, line.span.file)).is_ok() {
            let message = "this maze stands after `END`, so it is not read";
            let warning = Diagnostic::warning(Code::BadJudgeInput, line.span, message)
                .related(end.span, "the input ends here")
                .help("move `END` below the last maze");
            return Some(warning);
        }
    }
}

/// Reads a row and a column, which an error calls by these names.
fn read_cell(scanner: &mut Scanner, row: &str, col: &str) -> ScanResult<Cell> {
    let row = scanner.number(row, MOST_SIZE)?;
    let col = scanner.number(col, MOST_SIZE)?;
    Ok(Cell::new(row as i64, col as i64))
}

fn read_ends(scanner: &mut Scanner) -> ScanResult<RouteEnds> {
    let start = read_cell(scanner, "the row of the start", "the column of the start")?;
    let word = scanner.word();
    let heading = match Dir::from_name(word.text) {
        Some(dir) if Lattice::SQUARE.directions().has(dir) => dir,
        _ => return Err(word.unexpected("the first heading", "write N, E, S or W, as a capital")),
    };
    let goal = read_cell(scanner, "the row of the goal", "the column of the goal")?;
    Ok(RouteEnds { start, heading, goal })
}

fn read_maze<'t>(scanner: &mut Scanner<'t>, name: InputWord<'t>) -> ScanResult<Maze<'t>> {
    let ends = read_ends(scanner)?;
    let mut signs = Vec::with_capacity(JUDGES_SIZE.pow(2) as usize);
    loop {
        let word = scanner.word();
        if word.text == "0" {
            break;
        }
        // What is not even meant as a number is most likely the name of the next maze.
        if !word
            .text
            .starts_with(|char: char| char.is_ascii_digit() || char == '-')
        {
            let help = "end each maze with a line that holds `0`";
            return Err(word.unexpected("a row or the closing `0`", help));
        }
        let row = word.number("a row", MOST_SIZE)? as u16;
        let col = scanner.number("a column", MOST_SIZE)? as u16;
        signs.push(Sign { row, col, turns: read_turns(scanner)? });
    }

    // Signs that are given twice for one cell add up.
    signs.sort_by_key(|sign| (sign.row, sign.col));
    signs.dedup_by(|later, first| {
        let is_repeated = later.cell() == first.cell();
        if is_repeated {
            first.turns = first.turns.union(later.turns);
        }
        is_repeated
    });
    signs.shrink_to_fit();
    let named = signs.iter().map(Sign::cell).chain([ends.start, ends.goal]);
    let size = named.map(|cell| cell.row.max(cell.col)).fold(JUDGES_SIZE, i64::max);
    Ok(Maze { name: name.text, size, ends, signs })
}

impl Mazes<'_> {
    pub fn level(&self, maze: &Maze) -> Level {
        let drawing = Drawing::filled(1, maze.size as usize, maze.size as usize, '.'.into());
        let signs = maze.signs.iter().map(|sign| (sign.cell(), sign.turns));
        let RouteEnds { start, heading, goal } = maze.ends;
        let trip = Trip { start, leaving: Some(heading), goal };
        let level = self.rules.blueprint.build_trip(drawing, signs, trip);
        level.expect("`.` is a tile, and the board has room for every cell that is named")
    }

    /// The whole input as a `.maze` file.
    pub fn to_source(&self) -> String {
        let mut text = self.rules.text.to_owned();
        for Maze { name, size, ends, signs } in &self.mazes {
            let RouteEnds { start, heading, goal } = ends;
            let name = name.replace('"', "'").replace(char::is_control, " ");
            text += &format!("\nlevel \"{name}\" {{\n    grid {size} x {size} of '.'\n");
            text += &format!("    start {start} leaving {heading}\n    goal {goal}\n");
            for sign in signs.iter().filter(|sign| sign.turns != TurnList::NONE) {
                text += &format!("    at {} turns {}\n", sign.cell(), sign.turns);
            }
            text += "}\n";
        }
        text
    }
}

/// Writes what follows a maze's name in the judge's output.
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
