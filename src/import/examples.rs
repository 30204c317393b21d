//! The puzzles that come with the program.

/// A file of `examples/`, compiled in.
pub struct Example {
    pub name: &'static str,
    /// The feature of the language that it shows.
    pub shows: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($name:literal: $shows:literal,)*) => {
        pub const EXAMPLES: &[Example] = &[$(Example {
            name: $name,
            shows: $shows,
            text: include_str!(concat!("../../examples/", $name, ".maze")),
        },)*];
    };
}

examples! {
    "theseus": "rotating doors (Codeforces 676D)",
    "abbott": "turn lists (UVa 816)",
    "windmills": "doors, turn lists and rotation together",
    "no-left-turn": "one turn list for every heading",
    "alice": "jumps whose length is a variable",
    "blizzards": "a world that moves: `after` and `lose`",
    "bloxorz": "two pieces as one block, actions, a set of cells",
    "crucible": "costs read from the board",
    "die": "variables, and attributes of tiles",
    "fire": "a set that spreads",
    "keys": "a set of symbols",
    "klotski": "joined pieces and `reach`",
    "minotaur": "an opponent, and thin walls",
    "monocycle": "headings and a counter",
    "number-maze": "jumps",
    "reindeer": "moves of different costs",
    "ricochet": "`while`, and interchangeable pieces",
    "rush-hour": "parameters that depend on each other",
    "sliding-tiles": "a goal picture",
    "sokoban": "solid pieces, and `first`",
    "sokoban-pushes": "counting pushes, with `reach`",
    "tilt": "`for` over a group",
    "turntables": "rotation of single cells",
}

pub fn example(name: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.name == name)
}
