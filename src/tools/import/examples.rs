//! The puzzles that come with the program, and the names by which `use` finds them.

use std::borrow::Cow;

use crate::base::diagnostic::closest;
use crate::language::check::{Files, Opened};

const ENDING: &str = ".maze";

/// A file of `examples/`, compiled in.
pub struct Example {
    pub name: &'static str,
    /// The heading under which it is listed.
    pub family: &'static str,
    /// The feature of the language that it shows.
    pub shows: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($family:literal { $($name:literal: $shows:literal,)* })*) => {
        /// All the examples, family by family.
        pub const EXAMPLES: &[Example] = &[$($(Example {
            name: $name,
            family: $family,
            shows: $shows,
            text: include_str!(concat!("../../../examples/", $name, ".maze")),
        },)*)*];
    };
}

examples! {
    "Doors and turns" {
        "theseus": "rotating doors (Codeforces 676D)",
        "abbott": "turn lists (UVa 816)",
        "windmills": "doors, turn lists and rotation together",
        "no-left-turn": "one turn list for every heading",
        "turntables": "rotation of single cells",
        "labyrinth": "`swap` and `try`",
    }
    "Jumps and costs" {
        "number-maze": "jumps",
        "alice": "jumps whose length is a variable",
        "reindeer": "moves of different costs",
        "crucible": "costs read from the board",
    }
    "Things to carry and roll" {
        "keys": "a set of symbols, and `wall if`",
        "monocycle": "headings and a counter",
        "die": "variables, and attributes of tiles",
        "bloxorz": "two pieces as one block, actions, a set of cells",
        "strongroom": "a map, and a door that opens",
        "snowman": "a `start grid`, and pieces on one cell",
        "sausages": "joined pieces with variables",
    }
    "Dangers" {
        "minotaur": "an opponent, and thin walls",
        "blizzards": "a world that moves: `after` and `lose`",
        "fire": "a set that spreads",
        "snakebird": "a map of lists of cells, and gravity",
        "tomb": "a gate between two cells",
        "skirmish": "variables of pieces, and `ray`",
    }
    "Pushing" {
        "sokoban": "solid pieces, and `first`",
        "sokoban-pushes": "counting pushes, with `reach`",
        "holes": "pieces that leave the board",
        "shove": "`pushing`, with joined pieces",
        "words": "pushing by a condition, and several names",
    }
    "Sliding" {
        "sliding-tiles": "a goal picture",
        "rush-hour": "parameters that depend on each other",
        "klotski": "joined pieces and `reach`",
        "ricochet": "`while`, and interchangeable pieces",
        "tilt": "`for` over a group",
        "slider": "a `goal pattern`",
        "floes": "ten generated levels, and tests of rules",
    }
    "Moving together" {
        "robots": "`together`, and `around`",
        "molecules": "bonds as variables of pieces",
        "jellies": "regions that fall, and joints",
    }
    "Tiles that change" {
        "lights-out": "assigning a cell's symbol",
        "peg-solitaire": "`swap`, and a goal on a tag",
        "gates": "walls that come and go",
        "lasers": "a `def` with statements",
        "merge": "`toward`, and assignable locals",
        "water-sort": "list comprehensions",
        "spill": "`region`",
        "cube": "`cycle`",
    }
    "Other boards" {
        "hex-slide": "hexagons",
        "tower": "floors",
        "torus": "edges that wrap",
        "transit": "a graph of links",
        "jugs": "no board at all, and a list",
        "hanoi": "a map of lists, drawn as stacks",
    }
}

pub fn example(name: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.name == name)
}

/// The example that a `use` of this name takes if no file has the name. The ending may be left out.
pub fn used_example(name: &str) -> Option<&'static Example> {
    example(name.strip_suffix(ENDING).unwrap_or(name))
}

/// The file that a `use` looks for first: the one that it names, or for an example's bare name, the
/// file that the example would be saved as.
pub fn used_name(name: &str) -> Cow<'_, str> {
    if example(name).is_some() { [name, ENDING].concat().into() } else { name.into() }
}

/// The example that a name, with or without the ending, is most likely a slip for.
pub fn nearest_example(name: &str) -> Option<&'static str> {
    let stem = name.strip_suffix(ENDING).unwrap_or(name);
    closest(stem, EXAMPLES.iter().map(|example| example.name))
}

impl Example {
    /// What diagnostics call it where there are files too. It is no path.
    pub fn source_name(&self) -> String {
        format!("<example {}>", self.name)
    }

    pub fn opened(&self) -> Opened {
        Opened { name: self.source_name(), identity: self.source_name(), bytes: self.text.into() }
    }
}

/// Lets `use` find the examples and nothing else. It is for text that is in no folder.
pub struct BundledFiles;

impl Files for BundledFiles {
    fn open(&mut self, _: &str, path: &str) -> Result<Opened, String> {
        let example = used_example(path);
        let example =
            example.ok_or("this text is not in a folder, and no example has that name")?;
        Ok(example.opened())
    }
}
