//! Every shape of board, and how its cells and its grid are written.

use fastrand::Rng;

/// Which cells are neighbours. With `None`, the puzzle has no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Square,
    Diagonal,
    Hex,
    None,
}

/// All that a `board` declaration says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub pattern: Pattern,
    pub has_floors: bool,
    pub wraps_across: bool,
    pub wraps_down: bool,
}

/// How large a board is.
#[derive(Clone, Copy)]
pub struct Size {
    pub floors: usize,
    pub rows: usize,
    /// The cells in a row. Among hexagons, every second row is indented.
    pub cols: usize,
}

impl Size {
    pub fn area(self) -> usize {
        self.floors * self.rows * self.cols
    }
}

impl Shape {
    pub const SQUARE: Shape = Shape {
        pattern: Pattern::Square,
        has_floors: false,
        wraps_across: false,
        wraps_down: false,
    };

    /// All that `board` accepts, but for `none`.
    pub fn with_cells() -> Vec<Shape> {
        let mut shapes = Vec::new();
        for pattern in [Pattern::Square, Pattern::Diagonal, Pattern::Hex] {
            for wraps_down in [false, true] {
                for wraps_across in [false, true] {
                    if pattern == Pattern::Hex && (wraps_across || wraps_down) {
                        continue;
                    }
                    for has_floors in [false, true] {
                        shapes.push(Shape { pattern, has_floors, wraps_across, wraps_down });
                    }
                }
            }
        }
        shapes
    }

    pub fn all() -> Vec<Shape> {
        let mut shapes = Self::with_cells();
        shapes.push(Shape { pattern: Pattern::None, ..Self::SQUARE });
        shapes
    }

    /// Each shape with cells in turn.
    pub fn for_seed(seed: u64) -> Shape {
        let shapes = Self::with_cells();
        shapes[seed as usize % shapes.len()]
    }

    pub fn declaration(self) -> String {
        let pattern = format!("{:?}", self.pattern).to_lowercase();
        let floors = if self.has_floors { " floors" } else { "" };
        let wrap = match (self.wraps_across, self.wraps_down) {
            (true, true) => " wrap",
            (true, false) => " wrap across",
            (false, true) => " wrap down",
            (false, false) => "",
        };
        format!("board {pattern}{floors}{wrap}")
    }

    /// The cell at a place in reading order, as a program writes it.
    pub fn cell(self, size: Size, index: usize) -> String {
        let Size { rows, cols, .. } = size;
        let floor = index / cols / rows;
        let row = index / cols % rows;
        let col = index % cols;
        let col = if self.pattern == Pattern::Hex { 2 * col + row % 2 } else { col };
        let floor = if self.has_floors { format!("{}, ", floor + 1) } else { String::new() };
        format!("({floor}{}, {})", row + 1, col + 1)
    }

    /// A grid's text, between fences, from its symbols in reading order.
    pub fn picture(self, size: Size, symbols: &[char]) -> String {
        let floors: Vec<String> = symbols
            .chunks(size.rows * size.cols)
            .map(|floor| self.floor_picture(floor, size.cols))
            .collect();
        format!("\"\"\"\n{}\"\"\"", floors.join("\n"))
    }

    fn floor_picture(self, symbols: &[char], cols: usize) -> String {
        let gap = if self.pattern == Pattern::Hex { " " } else { "" };
        let mut text = String::new();
        for (number, row) in symbols.chunks(cols).enumerate() {
            let indent = gap.repeat(number % 2);
            let cells: Vec<String> = row.iter().map(char::to_string).collect();
            text += &format!("{indent}{}\n", cells.join(gap));
        }
        text
    }
}

/// The text of a `grid walls`, in which a few edges have a thin wall and a few the mark `:`.
pub fn walled_picture(size: Size, symbols: &[char], rng: &mut Rng) -> String {
    let mut edge = |wall: char| rng.choice([' ', ' ', ' ', ' ', ' ', ':', ':', wall]).unwrap();
    let mut floors = Vec::new();
    for floor in symbols.chunks(size.rows * size.cols) {
        let mut lines = String::new();
        let mut rows = floor.chunks(size.cols);
        loop {
            for _ in 0..size.cols {
                lines.extend(['+', edge('-')]);
            }
            lines += "+\n";
            let Some(row) = rows.next() else { break };
            lines.push(edge('|'));
            for &symbol in row {
                lines.extend([symbol, edge('|')]);
            }
            lines.push('\n');
        }
        floors.push(lines);
    }
    format!("\"\"\"\n{}\"\"\"", floors.join("\n"))
}
