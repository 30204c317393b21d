//! Writes random programs from the grammar, for any shape of board.

use fastrand::Rng;

use super::grammar::{DECLARATIONS, FEATURES, GRAMMAR, PICTURED_GOAL, TILES, WORDS_OF_THE_BOARD};
use super::shapes::{Pattern, Shape, Size};

/// What a program has besides its player.
#[derive(Clone, Copy, PartialEq)]
pub enum Cast {
    /// Nothing, and the rules do not use the player's position: planes may run them.
    Relative,
    Alone,
    Crowd,
}

const MARKS: [char; 9] = ['@', '&', '~', '*', '?', '^', '%', '!', '='];

struct Writer {
    rng: Rng,
    shape: Shape,
    size: Size,
    /// The marks of the choices that this program may have.
    marks: String,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|char: char| !char.is_ascii_alphabetic())
}

fn choices(all: &str) -> impl Iterator<Item = &str> {
    all.split('|').map(str::trim)
}

fn marks_of(choice: &str) -> &str {
    &choice[..choice.len() - choice.trim_start_matches(MARKS).len()]
}

/// Those that a shape can have, as indexes into `FEATURES`.
pub fn features_of(shape: Shape) -> Vec<usize> {
    let fits = |choice| shape.pattern != Pattern::None || !needs_a_board(choice);
    (0..FEATURES.len())
        .filter(|&feature| choices(FEATURES[feature].1).any(fits))
        .collect()
}

fn needs_a_board(choice: &str) -> bool {
    marks_of(choice).contains(['@', '&', '~', '*', '?'])
        || words(choice).any(|word| WORDS_OF_THE_BOARD.contains(&word) || word == "last")
}

impl Writer {
    fn new(seed: u64, shape: Shape, cast: Cast) -> Writer {
        let mut rng = Rng::with_seed(seed);
        let (rows, cols) = match (cast, rng.u8(..16)) {
            (Cast::Crowd, 0) => (2, 33),
            // Past some size, a place is no longer a rank in a list.
            (_, 1) => (2, 400),
            (Cast::Relative, _) => (rng.usize(1..12), rng.usize(2..12)),
            _ if shape.has_floors => (rng.usize(1..3), rng.usize(2..4)),
            _ => (rng.usize(2..4), rng.usize(2..5)),
        };
        let floors = if shape.has_floors { rng.usize(2..4) } else { 1 };
        let is_small = cols < 400;
        let marks = [
            ('@', cast != Cast::Relative),
            ('&', cast == Cast::Crowd),
            ('~', cast != Cast::Relative && is_small && rng.u8(..3) == 0),
            ('*', cast == Cast::Crowd && rng.u8(..3) == 0),
            ('?', rng.bool()),
            ('^', shape.has_floors),
            ('%', shape.pattern == Pattern::Hex),
            ('!', rng.u8(..4) == 0),
            ('=', true),
        ];
        let marks = marks.into_iter().filter(|mark| mark.1).map(|mark| mark.0).collect();
        Writer { rng, shape, size: Size([floors, rows, cols]), marks }
    }

    fn has(&self, mark: char) -> bool {
        self.marks.contains(mark)
    }

    fn expand(&mut self, template: &str, depth: u32) -> String {
        let mut text = String::new();
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('<') {
            text += before;
            let is_name = |name: &str| !name.is_empty() && words(name).next() == Some(name);
            match after.split_once('>').filter(|(name, _)| is_name(name)) {
                Some((name, after)) => {
                    text += &self.named(name, depth);
                    rest = after;
                }
                None => {
                    text.push('<');
                    rest = after;
                }
            }
        }
        text + rest
    }

    fn named(&mut self, name: &str, depth: u32) -> String {
        let shape = self.shape;
        let size = self.size;
        match (name, shape.pattern) {
            ("first", _) => shape.cell(size, 0),
            ("last", _) => shape.cell(size, size.area() - 1),
            ("place", _) => shape.cell(size, self.rng.usize(..size.area())),
            ("floor", _) if shape.has_floors => self.choose("1, | n, ", depth),
            ("floor", _) => String::new(),
            ("side", Pattern::Square | Pattern::None) => self.choose("E | S | W | N", 0),
            ("side", _) => self.choose("E | SE | SW | W | NW | NE", 0),
            _ => self.choose(GRAMMAR.iter().find(|rule| rule.0 == name).unwrap().1, depth),
        }
    }

    fn choose(&mut self, all: &str, depth: u32) -> String {
        let fits = |choice: &&str| {
            marks_of(choice).chars().all(|mark| self.has(mark))
                && !(self.shape.pattern == Pattern::None && needs_a_board(choice))
        };
        let fitting: Vec<&str> = choices(all).filter(fits).collect();
        let is_deep = depth > 2 + self.rng.u32(..3);
        match if is_deep { fitting.first() } else { self.rng.choice(&fitting) } {
            Some(choice) => self.expand(choice.trim_start_matches(MARKS), depth + 1),
            None => self.named("stmt", depth),
        }
    }

    fn moves(&mut self, featured: &[usize]) -> String {
        let mut text = self.choose(
            "| move walk(d: dir) { step p d } | move walk(d: dir) { step p d } | move walk(d: {E, S}) { step p d }",
            0,
        );
        for feature in featured {
            text += &format!("\nmove feature{feature} {}", self.choose(FEATURES[*feature].1, 1));
        }
        for number in 0..self.rng.u8(1..if featured.is_empty() { 4 } else { 2 }) {
            text += &format!("\nmove m{number} {}", self.named("move", 0));
        }
        text + &self.expand("\n<extra>\n", 0)
    }

    fn symbols(&mut self) -> Vec<char> {
        let stock = ["...aB#", "..ab-/#"][self.rng.usize(..2)];
        let area = self.size.area();
        let mut cells: Vec<char> = (0..area)
            .map(|_| self.rng.choice(stock.as_bytes()).map_or('.', |&byte| byte.into()))
            .collect();
        (cells[0], cells[area - 1]) = ('.', '.');
        if self.has('&') {
            for symbol in "xxyz".chars().take(self.rng.usize(1..5)) {
                cells[self.rng.usize(2..area)] = symbol;
            }
            cells[1] = 'Q';
        }
        cells
    }

    /// The tiles, the pieces and the grid.
    fn board(&mut self) -> String {
        let symbols = self.symbols();
        let mut text = TILES.to_owned()
            + &self.choose("piece p | piece p solid", 0)
            + &self.expand("\nstart <first> ", 0);
        let facing = if self.has('?') { "facing S" } else { "" };
        if self.has('?') {
            text += &self.choose("facing E | facing <side> | leaving E", 0);
        }
        if self.has('&') {
            let members = symbols.iter().filter(|symbol| "Qxyz".contains(**symbol)).count();
            let limit = format!("limit {}", members + self.rng.usize(..2));
            let [q, q_solid, g_solid, joined] =
                ["| in g", "| solid", "| solid", "| | joined"].map(|all| self.choose(all, 0));
            text += &format!(
                "\npiece q {q} {q_solid} {facing}\npieces g {g_solid} {joined} {limit}\n\
                 tile 'Q' holds q\ntile 'x'..'z' holds g {facing}"
            );
        }
        let at =
            self.choose("| | @at <place> flow = S | at <place> doors E N | at <place> is mark", 0);
        text + &format!("\n{at}\ngrid {}\n", self.shape.picture(self.size, &symbols))
    }

    fn pictured_goal(&mut self) -> String {
        let mut symbols = vec!['?'; self.size.area()];
        let place = self.rng.usize(..symbols.len());
        symbols[place] = 'a';
        if self.has('&') && self.rng.u8(..4) == 0 {
            symbols[1] = 'Q';
        }
        format!("grid {}", self.shape.picture(self.size, &symbols))
    }

    fn program(mut self, mut text: String, featured: &[usize]) -> String {
        text += &self.moves(featured);
        // Rules that change much have too many states for brute force, unless moves run out.
        if (self.has('~') || self.has('*') || !featured.is_empty()) && self.rng.bool() {
            text += "var fuel: 0..3 = 3\nafter { fuel -= 1 }\n";
        }
        let is_pictured = featured.iter().any(|&feature| FEATURES[feature].0 == PICTURED_GOAL);
        let goal = if is_pictured { self.pictured_goal() } else { self.named("goal", 0) };
        text += &format!("goal {goal}\n");
        self.marks.retain(|mark| mark != '=');
        for (name, declaration) in DECLARATIONS {
            if words(&text).any(|word| word == *name) {
                text += &(self.choose(declaration, 2) + "\n");
            }
        }
        if self.shape.pattern != Pattern::None {
            text += &self.board();
        }
        if self.shape.pattern == Pattern::Hex {
            text = without_north_and_south(&text);
        }
        format!("{}\n{text}", self.shape.declaration())
    }
}

fn without_north_and_south(text: &str) -> String {
    let parts = text.split_inclusive(|char: char| !char.is_ascii_alphabetic());
    let part = |part: &str| match words(part).next() {
        Some("N") => part.replace('N', "NW"),
        Some("S") => part.replace('S', "SE"),
        _ => part.to_owned(),
    };
    parts.map(part).collect()
}

pub fn program(seed: u64, shape: Shape, cast: Cast) -> String {
    Writer::new(seed, shape, cast).program(String::new(), &[])
}

/// A program with `after` blocks that may well take no notice of the player.
pub fn program_with_weather(seed: u64, shape: Shape) -> String {
    let mut writer =
        Writer::new(seed, shape, if seed.is_multiple_of(2) { Cast::Crowd } else { Cast::Alone });
    let weather = writer.expand("<weather>\n<weather>\n", 1);
    writer.program(weather, &[])
}

/// A program with a move named `feature7` for the feature of index 7, and so on.
pub fn program_with(seed: u64, shape: Shape, featured: &[usize]) -> String {
    let first_choices = featured
        .iter()
        .filter_map(|&feature| choices(FEATURES[feature].1).next());
    let needed: String = first_choices.map(marks_of).collect();
    let is_crowd = needed.contains(['&', '*']) || seed.is_multiple_of(4);
    let mut writer = Writer::new(seed, shape, if is_crowd { Cast::Crowd } else { Cast::Alone });
    writer.marks += &needed;
    writer.program(String::new(), featured)
}
