//! A board as text. Cells stand apart, so that thin walls and the route fit between them and
//! the picture needs no colour.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use unicode_width::UnicodeWidthStr;

use super::box_drawing;
use super::looks::Looks;
use super::style::{Ink, Style, clean};
use crate::eval::World;
use crate::model::{Board, BodyId, Cell, Lattice, Route, State};

/// The largest board that is drawn cell by cell, and the size of the sketch of a larger one.
const MOST_COLS: usize = 64;
const MOST_ROWS: usize = 100;
const SKETCH_COLS: usize = 64;
/// A wider board has narrow gaps between its cells.
const MOST_ROOMY_COLS: usize = 24;

pub const ARROWS: [&str; 8] = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];

/// A state to draw, and what to show on top of it.
#[derive(Clone, Copy)]
pub struct Scene<'s> {
    pub world: &'s World<'s>,
    pub state: &'s State,
    pub route: Option<&'s Route>,
    /// Whether there is room for arrows between rows, and between columns.
    pub gaps: (bool, bool),
    /// Whether tiles that turn are drawn as their doors, and not as their symbols.
    pub shows_doors: bool,
    /// By cell index. These cells are bracketed.
    pub reached: Option<&'s FixedBitSet>,
    pub goals: &'s [Cell],
    /// Whether the player is shown by brackets round its cell, and not drawn over it.
    pub brackets_player: bool,
    pub chosen: Option<BodyId>,
    /// The top left cell and the size of the part to show, in cells. All of it if `None`.
    pub window: Option<(Cell, Cell)>,
}

/// Rows and columns of the picture: cell `(r, c)` is at `(2r, 2c)`, with gaps and corners between.
type Spot = Cell;

/// What is written at one spot.
#[derive(Clone, Default)]
struct Mark {
    text: String,
    ink: Ink,
    brackets: Option<([&'static str; 2], Ink)>,
}

impl<'s> Scene<'s> {
    pub fn new(world: &'s World<'s>, state: &'s State) -> Self {
        Self {
            world,
            state,
            route: None,
            gaps: (false, false),
            shows_doors: false,
            reached: None,
            goals: &[],
            brackets_player: true,
            chosen: None,
            window: None,
        }
    }

    pub fn with_route(self, route: &'s Route) -> Self {
        let changes =
            |line: usize| route.path.windows(2).any(|ends| ends[0][line] != ends[1][line]);
        Self { route: Some(route), gaps: (changes(0), changes(1)), ..self }
    }

    pub fn is_sketch(&self) -> bool {
        let board = &self.world.level.board;
        self.window.is_none()
            && (board.topology.cols > MOST_COLS || board.topology.rows > MOST_ROWS)
    }

    /// The lines of the picture, all of one width, and that width.
    pub fn draw(&self, style: Style) -> (Vec<String>, usize) {
        if self.is_sketch() {
            return self.sketch(style);
        }
        let board = &self.world.level.board;
        let (corner, size) = self.window.unwrap_or((
            Cell::new(1, 1),
            Cell::new(board.topology.rows as i64, board.topology.cols as i64),
        ));
        let mut marks = self.cell_marks(corner, size);
        let is_walled = board.has_thin_walls();
        if let Some(route) = self.route {
            mark_route(board.lattice(), route, &mut marks);
        }
        let has_gaps = is_walled || self.gaps.0;
        let symbols = marks.values().map(|mark| mark.text.width()).max().unwrap_or(1).max(1);
        let is_narrow = size.col as usize <= MOST_ROOMY_COLS;
        let is_roomy = is_walled || self.gaps.1 && is_narrow;
        let has_brackets =
            is_roomy || is_narrow || !self.gaps.1 && size.col as usize <= 2 * MOST_ROOMY_COLS;
        let width = symbols + 2 * usize::from(has_brackets);
        let has_gutters = is_roomy || !has_brackets;

        let rim = i64::from(is_walled);
        let span = |first: i64, count: i64| 2 * first - rim..=2 * (first + count - 1) + rim;
        let cols = || span(corner.col, size.col).filter(|col| has_gutters || col % 2 == 0);
        let line = |row| {
            let spot = |col| {
                let (spot, room) = (Spot::new(row, col), if col % 2 == 0 { width } else { 1 });
                match (marks.get(&spot), thin_wall(board, spot)) {
                    (Some(mark), _) => mark.paint(room, has_brackets, style),
                    (None, wall) => wall.repeat(room),
                }
            };
            cols().map(spot).collect()
        };
        let lines =
            span(corner.row, size.row).filter(|row| has_gaps || row % 2 == 0).map(line).collect();
        (lines, cols().map(|col| if col % 2 == 0 { width } else { 1 }).sum())
    }

    fn cell_marks(&self, corner: Cell, size: Cell) -> HashMap<Spot, Mark> {
        let (level, mut looks, mut marks) =
            (self.world.level, Looks::new(self.world), HashMap::default());
        let cells = (0..size.row)
            .flat_map(|row| (0..size.col).map(move |col| corner + Cell::new(row, col)));
        for (cell, index) in
            cells.filter_map(|cell| Some((cell, level.board.topology.index(cell)?)))
        {
            let doors = self.shows_doors.then(|| looks.doors(self.state, index)).flatten();
            let text = clean(&doors.unwrap_or_else(|| looks.floor(self.state, index)).to_string())
                .into_owned();
            let ink = if level.board.tile_at(index).wall { Ink::Faint } else { Ink::Plain };
            let brackets = self
                .reached
                .filter(|reached| reached.contains(index))
                .map(|_| (["(", ")"], Ink::Route));
            marks.insert(cell + cell, Mark { text, ink, brackets });
        }
        for goal in self.goals {
            marks
                .entry(*goal + *goal)
                .and_modify(|mark| mark.brackets = Some((["{", "}"], Ink::Good)));
        }
        for (id, place) in self.state.pieces().rev() {
            let body = &level.bodies[id];
            let is_bracketed =
                self.brackets_player && level.player() == Some(id) || self.chosen == Some(id);
            for cell in level.cells_of(id, place.cell) {
                let Some(mark) = marks.get_mut(&(cell + cell)) else { continue };
                if looks.is_holder(body.name) || !(is_bracketed && level.player() == Some(id)) {
                    mark.text = clean(&looks.piece(id, cell).to_string()).into_owned();
                }
                mark.ink = if self.chosen == Some(id) { Ink::Chosen } else { Ink::Strong };
                mark.brackets = is_bracketed.then_some((["[", "]"], Ink::Notice)).or(mark.brackets);
            }
        }
        marks
    }

    /// Each character stands for a patch of cells.
    fn sketch(&self, style: Style) -> (Vec<String>, usize) {
        let board = &self.world.level.board;
        let across = board.topology.cols.div_ceil(SKETCH_COLS);
        let down = board
            .topology
            .rows
            .div_ceil(SKETCH_COLS / 2)
            .max((2 * across).min(board.topology.rows));
        let (rows, cols) =
            (board.topology.rows.div_ceil(down), board.topology.cols.div_ceil(across));
        let mut patches = vec![("·", Ink::Faint); rows * cols];
        let mut put = |cell: Cell, patch| {
            patches[(cell.row as usize - 1) / down * cols + (cell.col as usize - 1) / across] =
                patch
        };
        self.reached
            .iter()
            .flat_map(|reached| reached.ones())
            .for_each(|index| put(board.topology.cell(index), ("█", Ink::Route)));
        self.route
            .iter()
            .flat_map(|route| route.cells())
            .for_each(|cell| put(cell, ("█", Ink::Route)));
        self.goals.iter().for_each(|&goal| put(goal, ("G", Ink::Good)));
        self.world
            .level
            .player()
            .into_iter()
            .for_each(|player| put(self.state.cell(player), ("S", Ink::Notice)));
        let line =
            |row: &[(&str, Ink)]| row.iter().map(|&(text, ink)| style.paint(ink, text)).collect();
        (patches.chunks(cols).map(line).collect(), cols)
    }
}

impl Mark {
    fn paint(&self, room: usize, has_brackets: bool, style: Style) -> String {
        let (text, brackets) =
            (style.paint(self.ink, &self.text), self.brackets.filter(|_| has_brackets && room > 2));
        let spare = room.saturating_sub(self.text.width() + 2 * usize::from(brackets.is_some()));
        let (left, right) = (" ".repeat(spare / 2), " ".repeat(spare - spare / 2));
        match brackets {
            Some(([open, close], ink)) => {
                format!("{}{left}{text}{right}{}", style.paint(ink, open), style.paint(ink, close))
            }
            None => format!("{left}{text}{right}"),
        }
    }
}

/// An arrow in each gap that a straight move crosses, and brackets where a longer move ends.
fn mark_route(lattice: Lattice, route: &Route, marks: &mut HashMap<Spot, Mark>) {
    let mut arrows: HashMap<Spot, [bool; 8]> = HashMap::default();
    for (from, to) in route.cells().zip(route.cells().skip(1)) {
        let by = to - from;
        let (unit, length) =
            (Cell::new(by.row.signum(), by.col.signum()), by.row.abs().max(by.col.abs()));
        let dir = lattice.along(by);
        let gaps = std::iter::successors(Some(from + from + unit), |&gap| Some(gap + unit + unit));
        for (gap, dir) in gaps.take(length as usize).zip(dir.iter().cycle()) {
            arrows.entry(gap).or_default()[*dir as usize] = true;
        }
        if let Some(mark) = marks.get_mut(&(to + to)) {
            mark.ink = Ink::Route;
            mark.brackets = mark.brackets.or((length > 1).then_some((["(", ")"], Ink::Route)));
        }
    }
    for (gap, dirs) in arrows {
        let mut used = (0..8).filter(|&dir| dirs[dir]);
        let text = match (used.next(), used.next()) {
            (Some(only), None) => ARROWS[only],
            (Some(0), _) => "↕",
            (Some(2), _) => "↔",
            _ => "╳",
        };
        marks.insert(gap, Mark { text: text.into(), ink: Ink::Route, brackets: None });
    }
}

fn thin_wall(board: &Board, spot: Spot) -> &'static str {
    let lattice = board.lattice();
    let has_wall = |gap: Spot| {
        lattice.directions().iter().any(|side| {
            let beside = gap - lattice.offset(side);
            let tile = board.tile(Cell::new(beside.row / 2, beside.col / 2));
            beside.row % 2 == 0
                && beside.col % 2 == 0
                && tile.is_some_and(|tile| tile.thin_walls.has(side))
        })
    };
    match (spot.row % 2, spot.col % 2) {
        (1, 1) => {
            let walls =
                lattice.directions().iter().filter(|&side| has_wall(spot + lattice.offset(side)));
            box_drawing::post(lattice, walls.collect())
        }
        (1, _) if has_wall(spot) => "─",
        (_, 1) if has_wall(spot) => "│",
        _ => " ",
    }
}

/// Indented, with no trailing blanks.
pub fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}
