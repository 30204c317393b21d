//! Random boards in every format of text are read as they were written; and after a random slip
//! among their rows, either the boards differ or there is a diagnostic.

use fastrand::Rng;

use super::*;

const ROUNDS: u64 = 24;
const SLIPS_PER_FILE: usize = 12;

/// The cells of a board, row by row.
type Rows = Vec<Vec<char>>;

/// One way to save boards.
struct FileStyle {
    name: &'static str,
    tiles: &'static str,
    /// The first is the commoner. Boards with few of the second have rows that are all alike.
    symbols: [char; 2],
    /// What stands around a board, with `{rows}` and `{cols}` for its size.
    around_board: [&'static str; 2],
    around_row: [&'static str; 2],
    between_cells: &'static str,
}

const PLAIN: FileStyle = FileStyle {
    name: "a.txt",
    tiles: DOTS,
    symbols: ['.', '#'],
    around_board: ["", "\n"],
    around_row: ["", "\n"],
    between_cells: "",
};
const NUMBERS: FileStyle = FileStyle { symbols: ['0', '1'], ..PLAIN };
const SIZES: [&str; 2] = ["{rows} {cols}\n", ""];

const TABLE: FileStyle = FileStyle { around_board: ["A title\n", "\n"], ..NUMBERS };

const FORMATS: [FileStyle; 16] = [
    PLAIN,
    NUMBERS,
    FileStyle { tiles: BLANKS, ..PLAIN },
    FileStyle { around_board: ["A title\n", ""], ..PLAIN },
    FileStyle { between_cells: " ", ..NUMBERS },
    FileStyle { around_board: SIZES, ..PLAIN },
    FileStyle { around_board: SIZES, ..NUMBERS },
    FileStyle { around_board: SIZES, between_cells: " ", ..NUMBERS },
    FileStyle { name: "a.csv", between_cells: ",", ..TABLE },
    FileStyle { between_cells: ";", ..TABLE },
    FileStyle { name: "a.tsv", tiles: BLANKS, symbols: ['.', '#'], between_cells: "\t", ..TABLE },
    FileStyle { name: "a.csv", around_row: ["\"", "\"\n"], between_cells: "\",\"", ..TABLE },
    FileStyle {
        around_board: ["[\n", "]\n"],
        around_row: ["[", "]\n"],
        between_cells: " ",
        ..NUMBERS
    },
    FileStyle { around_board: ["a = {\n", "};\n"], around_row: ["\"", "\",\n"], ..PLAIN },
    FileStyle { name: "a.sok", tiles: SOKOBAN, around_row: ["#", "#\n"], ..PLAIN },
    FileStyle {
        name: "a.slc",
        tiles: SOKOBAN,
        around_board: ["<Level>\n", "</Level>\n"],
        around_row: ["<L>", "</L>\n"],
        ..PLAIN
    },
];

impl FileStyle {
    fn random_board(&self, rng: &mut Rng) -> Rows {
        let cols = rng.usize(3..7);
        let rows = rng.usize(3..6);
        let rarity = rng.u8(2..12);
        let [common, rare] = self.symbols;
        let mut cell = || if rng.u8(..rarity) == 0 { rare } else { common };
        (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect()
    }

    fn row(&self, cells: &[char]) -> String {
        let cells: Vec<String> = cells.iter().map(char::to_string).collect();
        let [before, after] = self.around_row;
        format!("{before}{}{after}", cells.join(self.between_cells))
    }

    /// The sizes are those of `promised`, whatever became of the rows.
    fn write(&self, promised: &[Rows], boards: &[Rows]) -> String {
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

    /// The boards as `Imported::boards` should have them.
    fn expected(&self, boards: &[Rows]) -> Vec<String> {
        let wall = if self.name.ends_with(".sok") { "#" } else { "" };
        let row = |cells: &Vec<char>| format!("{wall}{}{wall}", String::from_iter(cells));
        let board = |rows: &Rows| rows.iter().map(row).collect::<Vec<_>>().join("/");
        boards.iter().map(board).collect()
    }

    /// Changes, adds or removes a cell or a row.
    fn slip(&self, board: &mut Rows, rng: &mut Rng) {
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
            let boards: Vec<Rows> =
                (0..rng.usize(1..4)).map(|_| format.random_board(&mut rng)).collect();
            let text = format.write(&boards, &boards);
            let imported = read(format.tiles, format.name, &text);
            if imported.boards != format.expected(&boards) || !imported.diagnostics.is_empty() {
                faults.push(format!("{}, which is sound:\n{text}{imported:?}", format.name));
            }

            for _ in 0..SLIPS_PER_FILE {
                let mut slipped = boards.clone();
                format.slip(&mut slipped[rng.usize(..boards.len())], &mut rng);
                let text = format.write(&boards, &slipped);
                let imported = read(format.tiles, format.name, &text);
                let is_silent = imported.diagnostics.is_empty();
                if is_silent && !is_faithful(&imported.boards, &format.expected(&slipped)) {
                    faults.push(format!("{}:\n{text}{imported:?}", format.name));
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
