//! The part of a random program that is drawn: its tiles, its pieces, its grids and a pictured goal.

use super::choice::{GATES, HEADING, OTHER_PIECES, START_GRID, words};
use super::grammar::TILES;
use super::keyed_and_gated::MEMBER_VARS;
use super::random_rules::ProgramWriter;
use super::shapes::{Pattern, Size, walled_picture};

impl ProgramWriter {
    /// Declares the tiles, the cell and the edges that are gates.
    pub(super) fn gates(&mut self) -> String {
        let of_tiles = self.expand("tile 'G', 'C' wall if <gate>\nedge ':' wall if <gate>\n", 2);
        of_tiles
            + &self.choose("| | at <place> wall if <gate> | at <last> wall if <gate>", 2)
            + "\n"
    }

    /// The grid's symbols, in reading order.
    fn symbols(&mut self) -> Vec<char> {
        let stocks =
            if self.allows(GATES) { ["...aGC#", "..aGb-/#"] } else { ["...aB#", "..ab-/#"] };
        let stock = stocks[self.rng.usize(..stocks.len())].as_bytes();
        let area = self.size.area();
        let mut cells: Vec<char> = (0..area)
            .map(|_| char::from(*self.rng.choice(stock).unwrap()))
            .collect();

        // The player starts on the first cell, and the goal is often the last.
        cells[0] = '.';
        cells[area - 1] = '.';
        if self.allows(OTHER_PIECES) {
            for member in "xxyz".chars().take(self.rng.usize(1..5)) {
                cells[self.rng.usize(2..area)] = member;
            }
            cells[1] = 'Q';
        }
        cells
    }

    /// The tiles, the pieces and the grid, for these rules.
    pub(super) fn board(&mut self, rules: &str) -> String {
        let symbols = self.symbols();
        let mut text = TILES.to_owned();
        text += &self.choose("piece p | piece p solid", 0);
        text += own_block(rules);
        text += &self.expand("\nstart <first> ", 0);
        if self.allows(HEADING) {
            text += &self.choose("facing E | facing <side> | leaving E", 0);
        }
        if self.allows(OTHER_PIECES) {
            text += &self.other_pieces(&symbols, rules);
        }
        let at =
            self.choose("| | @at <place> flow = S | at <place> doors E N | at <place> is mark", 0);
        text + &format!("\n{at}\n{}", self.grids(symbols))
    }

    /// The `grid`, and perhaps a `start grid` that has the pieces in its place.
    fn grids(&mut self, mut symbols: Vec<char>) -> String {
        let mut text = String::new();
        if self.allows(START_GRID) {
            text += &format!("start grid {}\n", self.shape.picture(self.size, &symbols));
            for symbol in symbols.iter_mut().filter(|symbol| "Qxyz".contains(**symbol)) {
                *symbol = self.rng.choice(['.', 'a', 'b']).unwrap();
            }
        }
        let grid = if self.allows(GATES) && self.shape.pattern == Pattern::Square {
            format!("walls {}", walled_picture(self.size, &symbols, &mut self.rng))
        } else {
            self.shape.picture(self.size, &symbols)
        };
        text + &format!("grid {grid}\n")
    }

    /// Declares `q` and `g`, and the tiles that hold them.
    fn other_pieces(&mut self, symbols: &[char], rules: &str) -> String {
        let facing = if self.allows(HEADING) { "facing S" } else { "" };
        let members = symbols.iter().filter(|symbol| "Qxyz".contains(**symbol)).count();
        let limit = members + self.rng.usize(..2);
        let q_group = self.choose("| in g", 0);
        let q_solid = self.choose("| solid", 0);
        let g_solid = self.choose("| solid", 0);
        let joined = self.choose("| | joined", 0);
        let q_block = if q_group.is_empty() { own_block(rules) } else { "" };

        let mut block = String::new();
        let mut with = Vec::new();
        for var in MEMBER_VARS
            .iter()
            .filter(|var| words(rules).any(|word| word == var.name))
        {
            block += &format!("var {}: {}; ", var.name, self.choose(var.declaration, 0));
            if self.rng.bool() {
                with.push(format!("{} = {}", var.name, var.other_start));
            }
        }
        let block = if block.is_empty() { block } else { format!("{{ {block}}}") };
        let with =
            if with.is_empty() { String::new() } else { format!("with {}", with.join(", ")) };
        format!(
            "\npiece q {q_group} {q_solid} {facing}{q_block}\npieces g {g_solid} {joined} limit {limit} {block}\n\
             tile 'Q' holds q\ntile 'x', 'z' holds g {facing}\ntile 'y' holds g {facing} {with}"
        )
    }

    /// A small pattern, which starts with one symbol and may end with any of `stock`.
    pub(super) fn pattern_goal(&mut self, first: char, stock: &str) -> String {
        let mut symbols = vec!['?'; self.rng.usize(1..4)];
        let last = symbols.len() - 1;
        symbols[last] = char::from(*self.rng.choice(stock.as_bytes()).unwrap());
        symbols[0] = first;
        let is_upright = self.size.rows > 1 && self.rng.bool();
        let size = if is_upright {
            Size { floors: 1, rows: last + 1, cols: 1 }
        } else {
            Size { floors: 1, rows: 1, cols: last + 1 }
        };
        format!("pattern {}", self.shape.picture(size, &symbols))
    }

    /// A picture that asks for one tile, and sometimes for `q` to be where it started.
    pub(super) fn pictured_goal(&mut self) -> String {
        let mut symbols = vec!['?'; self.size.area()];
        let place = self.rng.usize(..symbols.len());
        symbols[place] = 'a';
        if self.allows(OTHER_PIECES) && self.rng.u8(..4) == 0 {
            symbols[1] = 'Q';
        }
        format!("grid {}", self.shape.picture(self.size, &symbols))
    }
}

/// The block of a single piece that is in no group.
fn own_block(rules: &str) -> &'static str {
    if words(rules).any(|word| word == "hp") { " { var hp: 0..2 = 1 }" } else { "" }
}
