//! Random boards in every format of text are read as they were written; and after a random slip
//! among their rows, either the boards differ or there is a diagnostic.

use fastrand::Rng;

use super::*;

const ROUNDS: u64 = 24;
const SLIPS_PER_FILE: usize = 12;

/// Rows of cells.
type Board = Vec<Vec<char>>;

/// One way to save boards.
struct Format {
    name: &'static str,
    tiles: &'static str,
    /// The first is the commoner. Boards with few of the second have rows that are all alike.
    symbols: [char; 2],
    /// What stands around a board, with `{rows}` and `{cols}` for its size.
    around_board: [&'static str; 2],
    around_row: [&'static str; 2],
    between_cells: &'static str,
}

const PLAIN: Format = Format {
    name: "a.txt",
    tiles: DOTS,
    symbols: ['.', '#'],
    around_board: ["", "\n"],
    around_row: ["", "\n"],
    between_cells: "",
};
const NUMBERS: Format = Format { symbols: ['0', '1'], ..PLAIN };
const SIZES: [&str; 2] = ["{rows} {cols}\n", ""];

const TABLE: Format = Format { around_board: ["A title\n", "\n"], ..NUMBERS };

const FORMATS: [Format; 16] = [
    PLAIN,
    NUMBERS,
    Format { tiles: BLANKS, ..PLAIN },
    Format { around_board: ["A title\n", ""], ..PLAIN },
    Format { between_cells: " ", ..NUMBERS },
    Format { around_board: SIZES, ..PLAIN },
    Format { around_board: SIZES, ..NUMBERS },
    Format { around_board: SIZES, between_cells: " ", ..NUMBERS },
    Format { name: "a.csv", between_cells: ",", ..TABLE },
    Format { between_cells: ";", ..TABLE },
    Format { name: "a.tsv", tiles: BLANKS, symbols: ['.', '#'], between_cells: "\t", ..TABLE },
    Format { name: "a.csv", around_row: ["\"", "\"\n"], between_cells: "\",\"", ..TABLE },
    Format {
        around_board: ["[\n", "]\n"],
        around_row: ["[", "]\n"],
        between_cells: " ",
        ..NUMBERS
    },
    Format { around_board: ["a = {\n", "};\n"], around_row: ["\"", "\",\n"], ..PLAIN },
    Format { name: "a.sok", tiles: SOKOBAN, around_row: ["#", "#\n"], ..PLAIN },
    Format {
        name: "a.slc",
        tiles: SOKOBAN,
        around_board: ["<Level>\n", "</Level>\n"],
        around_row: ["<L>", "</L>\n"],
        ..PLAIN
    },
];

impl Format {
    fn random_board(&self, rng: &mut Rng) -> Board {
        let cols = rng.usize(3..7);
        let rows = rng.usize(3..6);
        let rarity = rng.u8(2..12);
        let mut cell = || self.symbols[usize::from(rng.u8(..rarity) == 0)];
        (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect()
    }

    fn row(&self, cells: &[char]) -> String {
        let cells: Vec<String> = cells.iter().map(char::to_string).collect();
        let [before, after] = self.around_row;
        format!("{before}{}{after}", cells.join(self.between_cells))
    }

    /// The sizes are those of `promised`, whatever became of the rows.
    fn write(&self, promised: &[Board], boards: &[Board]) -> String {
        let mut text = String::new();
        for (promised, board) in promised.iter().zip(boards) {
            let [before, after] = self.around_board;
            let before = before.replace("{rows}", &promised.len().to_string());
            text += &before.replace("{cols}", &promised[0].len().to_string());
            text.extend(board.iter().map(|row| self.row(row)));
            text += after;
        }
        if self.name.ends_with(".slc") { format!("<S>\n{text}</S>") } else { text }
    }

    /// As `Reading::boards` has them.
    fn expected(&self, boards: &[Board]) -> Vec<String> {
        let wall = if self.name.ends_with(".sok") { "#" } else { "" };
        let row = |cells: &Vec<char>| format!("{wall}{}{wall}", String::from_iter(cells));
        let board = |rows: &Board| rows.iter().map(row).collect::<Vec<_>>().join("/");
        boards.iter().map(board).collect()
    }

    /// Changes, adds or removes a cell or a row.
    fn slip(&self, board: &mut Board, rng: &mut Rng) {
        let row = rng.usize(..board.len());
        let cols = board[row].len();
        let col = rng.usize(..cols);
        // In Sokoban's formats a digit is a count.
        let strangers = if self.tiles == SOKOBAN { "XY%" } else { "07X%" };
        let symbols: Vec<char> = self.symbols.into_iter().chain(strangers.chars()).collect();
        let symbol = symbols[rng.usize(..symbols.len())];
        match rng.u8(..6) {
            0 => board[row][col] = symbol,
            1 => board[row].insert(rng.usize(..=cols), symbol),
            2 => drop(board[row].remove(col)),
            3 => drop(board.remove(row)),
            4 => board[row] = vec![symbol; cols],
            _ => board.insert(rng.usize(..=board.len()), vec![symbol; cols + rng.usize(..2)]),
        }
    }
}

/// Whether the boards that were read are just those that were written, short rows apart.
fn is_faithful(read: &[String], written: &[String]) -> bool {
    let rows = |board: &String| -> Vec<String> {
        board.split('/').map(|row| row.trim_end().to_owned()).collect()
    };
    read.iter().map(rows).eq(written.iter().map(rows))
}

#[test]
fn a_file_is_read_as_it_is_written_or_gets_a_diagnostic() {
    let mut faults = Vec::new();
    for seed in 0..ROUNDS {
        let mut rng = Rng::with_seed(seed);
        for format in &FORMATS {
            let boards: Vec<Board> =
                (0..rng.usize(1..4)).map(|_| format.random_board(&mut rng)).collect();
            let text = format.write(&boards, &boards);
            let reading = read(format.tiles, format.name, &text);
            if reading.boards != format.expected(&boards) || !reading.diagnostics.is_empty() {
                faults.push(format!("{}, which is sound:\n{text}{reading:?}", format.name));
            }

            for _ in 0..SLIPS_PER_FILE {
                let mut slipped = boards.clone();
                format.slip(&mut slipped[rng.usize(..boards.len())], &mut rng);
                let text = format.write(&boards, &slipped);
                let reading = read(format.tiles, format.name, &text);
                let is_silent = reading.diagnostics.is_empty();
                if is_silent && !is_faithful(&reading.boards, &format.expected(&slipped)) {
                    faults.push(format!("{}:\n{text}{reading:?}", format.name));
                }
            }
        }
    }
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(5)].join("\n\n")
    );
}
