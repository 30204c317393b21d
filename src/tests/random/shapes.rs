//! Every shape of board, and how its cells and its grid are written.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Square,
    Diagonal,
    Hex,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub pattern: Pattern,
    pub has_floors: bool,
    pub wraps_across: bool,
    pub wraps_down: bool,
}

/// Floors, rows, and cells in a row. Among hexagons, every second row is indented.
#[derive(Clone, Copy)]
pub struct Size(pub [usize; 3]);

impl Shape {
    pub const SQUARE: Shape = Shape {
        pattern: Pattern::Square,
        has_floors: false,
        wraps_across: false,
        wraps_down: false,
    };

    /// All that `board` accepts, but for `none`.
    pub fn with_cells() -> Vec<Shape> {
        let variants = |(pattern, count)| {
            (0..count).map(move |bits: u8| {
                let [has_floors, wraps_across, wraps_down] = [1, 2, 4].map(|bit| bits & bit != 0);
                Shape { pattern, has_floors, wraps_across, wraps_down }
            })
        };
        let counts = [(Pattern::Square, 8), (Pattern::Diagonal, 8), (Pattern::Hex, 2)];
        counts.into_iter().flat_map(variants).collect()
    }

    pub fn all() -> Vec<Shape> {
        [Self::with_cells(), vec![Shape { pattern: Pattern::None, ..Self::SQUARE }]].concat()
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
    pub fn cell(self, Size([_, rows, cols]): Size, index: usize) -> String {
        let floor = index / cols / rows;
        let row = index / cols % rows;
        let col = index % cols;
        let col = if self.pattern == Pattern::Hex { 2 * col + row % 2 } else { col };
        let floor = if self.has_floors { format!("{}, ", floor + 1) } else { String::new() };
        format!("({floor}{}, {})", row + 1, col + 1)
    }

    /// Symbols in reading order, between fences.
    pub fn picture(self, Size([_, rows, cols]): Size, symbols: &[char]) -> String {
        let gap = if self.pattern == Pattern::Hex { " " } else { "" };
        let row = |(number, row): (usize, &[char])| {
            let cells: Vec<String> = row.iter().map(char::to_string).collect();
            format!("{}{}\n", gap.repeat(number % 2), cells.join(gap))
        };
        let floor = |floor: &[char]| floor.chunks(cols).enumerate().map(row).collect::<String>();
        let floors: Vec<String> = symbols.chunks(rows * cols).map(floor).collect();
        format!("\"\"\"\n{}\"\"\"", floors.join("\n"))
    }
}

impl Size {
    pub fn area(self) -> usize {
        self.0.iter().product()
    }
}
