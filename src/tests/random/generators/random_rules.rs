//! Writes random programs from the grammar, for any shape of board.

use fastrand::Rng;

use super::choice::{
    CALLS_DEF, CHANGES_MEMBERS, CHANGES_TILES, Choice, FLOORS, GATES, HEADING, HEXAGONS,
    OTHER_PIECES, POSITION, RISKY, SECOND_GRAMMAR, choices, words,
};
use super::features::{FEATURES, PATTERN_GOAL, PICTURED_GOAL};
use super::grammar::{DECLARATIONS, choices_for};
use super::keyed_and_gated::{MAPS, more_choices_for};
use super::shapes::{Pattern, Shape, Size};

/// So long a row that a piece's place is not stored as its rank in a list of places.
const LONG_ROW: usize = 400;

/// The marks by which programs differ in what they take from the second grammar.
const MIXTURES: [&str; 12] = ["+", "+", "+#", "+#:", "", "", "", "", "", "", "", ""];

/// What a program has besides its player.
#[derive(Clone, Copy, PartialEq)]
pub enum Cast {
    /// Nothing, and the rules do not use the player's position, so planes may run them.
    Relative,
    /// Nothing.
    Alone,
    /// A second piece, `q`, and a group, `g`.
    Crowd,
}

/// A program with no particular feature.
pub fn program(seed: u64, shape: Shape, cast: Cast) -> String {
    ProgramWriter::new(seed, shape, cast).program(String::new(), &[])
}

/// A program with `after` blocks that may well take no notice of the player.
pub fn program_with_weather(seed: u64, shape: Shape) -> String {
    let cast = if seed.is_multiple_of(2) { Cast::Crowd } else { Cast::Alone };
    let mut writer = ProgramWriter::new(seed, shape, cast);
    let weather = writer.expand("<weather>\n<weather>\n", 1);
    writer.program(weather, &[])
}

/// A program whose moves have filters, guards and repeated scans, which bytecode takes shortcuts through.
pub fn program_with_scans(seed: u64, shape: Shape) -> String {
    let mut writer = ProgramWriter::new(seed, shape, Cast::Crowd);
    // What is remembered must be forgotten when it changes, so these have changes more often.
    writer
        .allowed_marks
        .push(if seed.is_multiple_of(2) { CHANGES_TILES } else { CHANGES_MEMBERS });
    let moves = writer.expand("move s1 <scanning>\nmove s2 <scanning>\n", 0);
    writer.program(moves, &[])
}

/// A program that draws on the second grammar, and whose moves are likely to.
pub fn program_with_keys_and_gates(seed: u64, shape: Shape) -> String {
    let cast = if seed.is_multiple_of(5) { Cast::Alone } else { Cast::Crowd };
    let mut writer = ProgramWriter::new(seed, shape, cast);
    writer.allowed_marks.push(SECOND_GRAMMAR);
    if writer.rng.bool() {
        writer.allowed_marks.push(GATES);
    }
    let mut moves = String::new();
    for name in ["a1", "a2"] {
        let body = writer.choose(more_choices_for("stmt").unwrap(), 1);
        moves += &format!("move {name} {{ {body} }}\n");
    }
    writer.program(moves, &[])
}

/// A program with a move named `feature7` for the feature of index 7, and so on.
pub fn program_with(seed: u64, shape: Shape, featured: &[usize]) -> String {
    // The program must allow at least the first move of each feature.
    let needed_marks: String = featured
        .iter()
        .filter_map(|&feature| choices(FEATURES[feature].moves).next())
        .map(|choice| choice.marks)
        .collect();
    let is_crowd = needed_marks.contains([OTHER_PIECES, CHANGES_MEMBERS]) || seed.is_multiple_of(4);
    let cast = if is_crowd { Cast::Crowd } else { Cast::Alone };
    let mut writer = ProgramWriter::new(seed, shape, cast);
    writer.allowed_marks += &needed_marks;
    writer.program(String::new(), featured)
}

/// Writes one program. A `depth` counts the choices that enclose the text being written.
pub(super) struct ProgramWriter {
    pub rng: Rng,
    pub shape: Shape,
    pub size: Size,
    /// The marks of the choices that this program may have.
    allowed_marks: String,
}

impl ProgramWriter {
    fn new(seed: u64, shape: Shape, cast: Cast) -> Self {
        let mut rng = Rng::with_seed(seed);
        let size = random_size(&mut rng, shape, cast);
        let mut allowed_marks = random_marks(&mut rng, shape, size, cast);
        // These have numbers of their own, so they change no program that lacks them.
        allowed_marks += Rng::with_seed(!seed).choice(MIXTURES).unwrap();
        ProgramWriter { rng, shape, size, allowed_marks }
    }

    pub fn allows(&self, mark: char) -> bool {
        self.allowed_marks.contains(mark)
    }

    /// Completes `text`, with a move for each of the `featured`.
    fn program(mut self, mut text: String, featured: &[usize]) -> String {
        text += &self.moves(featured);

        // Rules that change much have too many states for brute force, unless moves run out.
        let changes_much =
            self.allows(CHANGES_TILES) || self.allows(CHANGES_MEMBERS) || !featured.is_empty();
        if changes_much && self.rng.bool() {
            text += "var fuel: 0..3 = 3\nafter { fuel -= 1 }\n";
        }

        text += &format!("goal {}\n", self.goal(featured));
        if self.allows(SECOND_GRAMMAR) {
            text += &self.expand("<looks>\n", 2);
        }
        if self.allows(GATES) && self.shape.pattern != Pattern::None {
            text += &self.gates();
        }

        // A def that called one with statements might call itself.
        self.allowed_marks.retain(|mark| mark != CALLS_DEF);
        for (name, declaration) in DECLARATIONS.iter().chain(MAPS) {
            if words(&text).any(|word| word == *name) {
                text += &self.choose(declaration, 2);
                text += "\n";
            }
        }

        if self.shape.pattern != Pattern::None {
            text += &self.board(&text);
        }
        if self.shape.pattern == Pattern::Hex {
            text = without_north_and_south(&text);
        }
        format!("{}\n{text}", self.shape.declaration())
    }

    /// Replaces each `<name>` in a template.
    pub fn expand(&mut self, template: &str, depth: u32) -> String {
        let is_name = |name: &str| !name.is_empty() && words(name).next() == Some(name);
        let mut text = String::new();
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('<') {
            text += before;
            match after.split_once('>') {
                Some((name, after_name)) if is_name(name) => {
                    text += &self.expand_name(name, depth);
                    rest = after_name;
                }
                // This `<` is the language's own, as in a comparison.
                _ => {
                    text.push('<');
                    rest = after;
                }
            }
        }
        text + rest
    }

    /// Text for `<name>`. The names that depend on the board are here, and the rest in the grammar.
    fn expand_name(&mut self, name: &str, depth: u32) -> String {
        match name {
            "first" => self.shape.cell(self.size, 0),
            "last" => self.shape.cell(self.size, self.size.area() - 1),
            "place" => self.shape.cell(self.size, self.rng.usize(..self.size.area())),
            // A state with a variable for each cell of a long row is too large for brute force.
            "keys" if self.size.cols == LONG_ROW => {
                self.expand("{<first>, <place>, <last>}", depth)
            }
            "keys" => "cell".to_owned(),
            "floor" if self.shape.has_floors => self.choose("1, | n, ", depth),
            "floor" => String::new(),
            "side" => match self.shape.pattern {
                Pattern::Square | Pattern::None => self.choose("E | S | W | N", 0),
                Pattern::Diagonal | Pattern::Hex => self.choose("E | SE | SW | W | NW | NE", 0),
            },
            _ => {
                let list = self.list_for(name, depth);
                self.choose(list, depth)
            }
        }
    }

    /// The choices of one grammar or the other. Only the first is sure to end the recursion.
    fn list_for(&mut self, name: &str, depth: u32) -> &'static str {
        match (choices_for(name), more_choices_for(name)) {
            (Some(first), Some(second)) => {
                let may_mix = self.allows(SECOND_GRAMMAR)
                    && depth < 5
                    && choices(second).any(|choice| self.fits(choice));
                if may_mix && self.rng.u8(..4) == 0 { second } else { first }
            }
            (first, second) => first.or(second).expect("a grammar has this name"),
        }
    }

    fn goal(&mut self, featured: &[usize]) -> String {
        let features = |name| featured.iter().any(|&feature| FEATURES[feature].name == name);
        let may_be_pattern = self.allows(SECOND_GRAMMAR)
            && self.allows(OTHER_PIECES)
            && self.shape.pattern != Pattern::None;
        if features(PICTURED_GOAL) {
            self.pictured_goal()
        } else if features(PATTERN_GOAL) {
            self.pattern_goal('1', "?.")
        } else if may_be_pattern && self.rng.u8(..6) == 0 {
            self.pattern_goal('x', "xyQa")
        } else {
            self.expand_name("goal", 0)
        }
    }

    fn fits(&self, choice: Choice) -> bool {
        let lacks_board = self.shape.pattern == Pattern::None && choice.needs_a_board();
        !lacks_board && choice.marks.chars().all(|mark| self.allows(mark))
    }

    /// Expands one of the choices in `list` that fit this program, or a statement if none does.
    pub fn choose(&mut self, list: &str, depth: u32) -> String {
        let fitting: Vec<Choice> = choices(list).filter(|&choice| self.fits(choice)).collect();
        // The first choice is the one that ends the recursion.
        let is_deep = depth > 2 + self.rng.u32(..3);
        let chosen = if is_deep { fitting.first() } else { self.rng.choice(&fitting) };
        match chosen {
            Some(choice) => self.expand(choice.template, depth + 1),
            None => self.expand_name("stmt", depth),
        }
    }

    /// The moves, and perhaps an `after` block or a `lose` rule.
    fn moves(&mut self, featured: &[usize]) -> String {
        let mut text = self.choose(
            "| move walk(d: dir) { step p d } | move walk(d: dir) { step p d } | move walk(d: {E, S}) { step p d }",
            0,
        );
        for &feature in featured {
            let body = self.choose(FEATURES[feature].moves, 1);
            text += &format!("\nmove feature{feature} {body}");
        }
        let other_moves = if featured.is_empty() { 1..4 } else { 1..2 };
        for number in 0..self.rng.u8(other_moves) {
            let body = self.expand_name("move", 0);
            text += &format!("\nmove m{number} {body}");
        }
        text + &self.expand("\n<extra>\n", 0)
    }
}

/// Most boards are tiny, so that brute force can search them. A few are long.
fn random_size(rng: &mut Rng, shape: Shape, cast: Cast) -> Size {
    let (rows, cols) = match (cast, rng.u8(..16)) {
        // This has more cells than a word has bits.
        (Cast::Crowd, 0) => (2, 33),
        (_, 1) => (2, LONG_ROW),
        (Cast::Relative, _) => (rng.usize(1..12), rng.usize(2..12)),
        _ if shape.has_floors => (rng.usize(1..3), rng.usize(2..4)),
        _ => (rng.usize(2..4), rng.usize(2..5)),
    };
    let floors = if shape.has_floors { rng.usize(2..4) } else { 1 };
    Size { floors, rows, cols }
}

/// The marks of the choices that one program may have.
fn random_marks(rng: &mut Rng, shape: Shape, size: Size, cast: Cast) -> String {
    let is_small = size.cols < LONG_ROW;
    let marks = [
        (POSITION, cast != Cast::Relative),
        (OTHER_PIECES, cast == Cast::Crowd),
        (CHANGES_TILES, cast != Cast::Relative && is_small && rng.u8(..3) == 0),
        (CHANGES_MEMBERS, cast == Cast::Crowd && rng.u8(..3) == 0),
        (HEADING, rng.bool()),
        (FLOORS, shape.has_floors),
        (HEXAGONS, shape.pattern == Pattern::Hex),
        (RISKY, rng.u8(..4) == 0),
        (CALLS_DEF, true),
    ];
    marks
        .into_iter()
        .filter(|&(_, is_allowed)| is_allowed)
        .map(|(mark, _)| mark)
        .collect()
}

/// Hexagons have no `N` or `S`, so this puts two opposite directions that they have in their place.
fn without_north_and_south(text: &str) -> String {
    let replaced = |part: &str| match words(part).next() {
        Some("N") => part.replace('N', "NW"),
        Some("S") => part.replace('S', "SE"),
        _ => part.to_owned(),
    };
    text.split_inclusive(|char: char| !char.is_ascii_alphabetic())
        .map(replaced)
        .collect()
}
