//! How the grammar writes its choices: parted by `|`, and each after marks that say what it needs.

/// The choice uses a position.
pub const POSITION: char = '@';
/// It needs pieces other than the player.
pub const OTHER_PIECES: char = '&';
/// It changes tiles.
pub const CHANGES_TILES: char = '~';
/// It adds members to a group, or removes them.
pub const CHANGES_MEMBERS: char = '*';
/// It reads a heading.
pub const HEADING: char = '?';
/// It needs floors.
pub const FLOORS: char = '^';
/// It needs hexagons.
pub const HEXAGONS: char = '%';
/// It may well be an error when it runs.
pub const RISKY: char = '!';
/// It calls a def with statements.
pub const CALLS_DEF: char = '=';

/// It draws on the second grammar, in `keyed_and_gated.rs`.
pub const SECOND_GRAMMAR: char = '+';
/// It needs cells, and if it can edges, that are gates.
pub const GATES: char = '#';
/// It needs the other pieces to be drawn in a `start grid`.
pub const START_GRID: char = ':';

const MARKS: [char; 12] = [
    POSITION,
    OTHER_PIECES,
    CHANGES_TILES,
    CHANGES_MEMBERS,
    HEADING,
    FLOORS,
    HEXAGONS,
    RISKY,
    CALLS_DEF,
    SECOND_GRAMMAR,
    GATES,
    START_GRID,
];

const MARKS_OF_THE_BOARD: [char; 7] =
    [POSITION, OTHER_PIECES, CHANGES_TILES, CHANGES_MEMBERS, HEADING, GATES, START_GRID];

/// A choice that has one of these words needs a board, whatever its marks.
const WORDS_OF_THE_BOARD: &[&str] = &[
    "p", "mark", "wall", "rotate", "shove", "near", "cell", "cells", "path", "links", "link",
    "place", "patch", "hp", "beam",
];

/// One way to go on with a program.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub marks: &'a str,
    /// The text, in which `<name>` stands for any of that name's choices.
    pub template: &'a str,
}

impl<'a> Choice<'a> {
    fn parse(text: &'a str) -> Self {
        let text = text.trim();
        let template = text.trim_start_matches(MARKS);
        Choice { marks: &text[..text.len() - template.len()], template }
    }

    pub fn needs_a_board(self) -> bool {
        // The word `last` alone is also a function of lists.
        self.marks.contains(MARKS_OF_THE_BOARD)
            || self.template.contains("<last>")
            || words(self.template).any(|word| WORDS_OF_THE_BOARD.contains(&word))
    }
}

/// The choices of a list. One that is listed twice is twice as likely to be drawn.
pub fn choices(list: &str) -> impl Iterator<Item = Choice<'_>> {
    list.split('|').map(Choice::parse)
}

/// The runs of letters in a text. Some are empty.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|char: char| !char.is_ascii_alphabetic())
}
