//! The games that come with the program, in the order of their gallery.

/// A file of `examples/`, compiled in.
pub struct Example {
    pub name: &'static str,
    /// The kind of game, under which it is listed.
    pub family: &'static str,
    /// One line that tells a player what the game is about.
    pub blurb: &'static str,
    /// The feature of the language that it shows.
    pub shows: &'static str,
    pub text: &'static str,
}

impl Example {
    /// What its `maze` line says. A list of all the games should not have to check each of them.
    pub fn title(&self) -> &'static str {
        let title_in = |line: &'static str| line.strip_prefix("maze \"")?.strip_suffix('"');
        self.text.lines().find_map(title_in).unwrap_or(self.name)
    }

    pub fn count_levels(&self) -> usize {
        self.text.lines().filter(|line| line.starts_with("level \"")).count()
    }
}

macro_rules! examples {
    ($($family:literal { $($name:literal: $blurb:literal shows $shows:literal,)* })*) => {
        /// All the examples, family by family.
        pub const EXAMPLES: &[Example] = &[$($(Example {
            name: $name,
            family: $family,
            blurb: $blurb,
            shows: $shows,
            text: include_str!(concat!("../../../examples/", $name, ".maze")),
        },)*)*];
    };
}

examples! {
    "Labyrinths and dungeons" {
        "theseus": "Turn every room at once, until the doors line up."
            shows "rotating doors (Codeforces 676D)",
        "minotaur": "He is twice as fast as you, and half as clever."
            shows "an opponent, and thin walls",
        "tomb": "Shut the gate on the mummy, and make for the stairs."
            shows "a gate between two cells",
        "strongroom": "Few keys, many locks, and a door that will not stay open."
            shows "a map, and a door that opens",
        "gates": "Each switch opens one gate and shuts another."
            shows "walls that come and go",
        "keys": "Every key opens the way to the next."
            shows "a set of symbols, and `wall if`",
        "skirmish": "One knight against the yard. Choose where to fight."
            shows "variables of pieces, and `ray`",
        "labyrinth": "Shift whole corridors, and walk to the crown."
            shows "`swap` and `try`",
        "tower": "The way up to the bell is sometimes down."
            shows "floors",
    }
    "Push and shove" {
        "sokoban": "Push each box to its place. You can never pull."
            shows "solid pieces, and `first`",
        "snowman": "Roll three snowballs to size, and stack them."
            shows "a `start grid`, and pieces on one cell",
        "sausages": "Roll the supper over the grills, and burn nothing."
            shows "joined pieces with variables",
        "words": "The rules lie on the floor. Push them about."
            shows "pushing by a condition, and several names",
        "holes": "Boxes are bridges, if you can get them there."
            shows "pieces that leave the board",
        "shove": "Move what you cannot reach with what you can."
            shows "`pushing`, with joined pieces",
        "molecules": "Gather atoms until no hand is free."
            shows "bonds as variables of pieces",
        "sokoban-pushes": "Plan the pushes, and the keeper does the walking."
            shows "counting pushes, with `reach`",
    }
    "On the ice" {
        "floes": "A chick that cannot swim rides the ice to its fish."
            shows "ten generated levels, and tests of rules",
        "torus": "Skate off one edge, and come back at the other."
            shows "edges that wrap",
        "ricochet": "Robots with no brakes. Use one to stop another."
            shows "`while`, and interchangeable pieces",
        "hex-slide": "Only a puck can stop a puck."
            shows "hexagons",
        "slider": "Flick atoms across the bench to build a molecule."
            shows "a `goal pattern`",
        "tilt": "One tilt rolls every ball. Bring each to its cup."
            shows "`for` over a group",
    }
    "Rolling and falling" {
        "snakebird": "Eat the fruit, grow longer, and mind the drop."
            shows "a map of lists of cells, and gravity",
        "jellies": "Slide and drop the jellies until each colour is one."
            shows "regions that fall, and joints",
        "bloxorz": "Tumble the block until it stands on the hole."
            shows "two pieces as one block, actions, a set of cells",
        "die": "Tip the die round the board, and home again."
            shows "variables, and attributes of tiles",
    }
    "Traffic jams" {
        "rush-hour": "Clear a lane for the red car."
            shows "parameters that depend on each other",
        "klotski": "Make room for the big block, an inch at a time."
            shows "joined pieces and `reach`",
        "sliding-tiles": "One gap, and every tile in the wrong place."
            shows "a goal picture",
        "robots": "Four robots move at once. Let none of them crash."
            shows "`together`, and `around`",
    }
    "Rules of the road" {
        "no-left-turn": "Drive home through a town that only turns right."
            shows "one turn list for every heading",
        "abbott": "Where you may go depends on where you came from."
            shows "turn lists (UVa 816)",
        "transit": "Bus, then tram, then ferry: can you catch the plane?"
            shows "a graph of links",
        "windmills": "Whistle up the wind to turn the mills."
            shows "doors, turn lists and rotation together",
        "turntables": "Each mirror swings round behind your cart."
            shows "rotation of single cells",
        "monocycle": "Arrive with the right colour on the ground."
            shows "headings and a counter",
        "reindeer": "Steps are cheap, and turns are dear."
            shows "moves of different costs",
        "crucible": "Find the coolest road for a pot that cannot go straight."
            shows "costs read from the board",
    }
    "Run and jump" {
        "fire": "Get out before the flames get in."
            shows "a set that spreads",
        "blizzards": "Slip between the storms to the far side."
            shows "a world that moves: `after` and `lose`",
        "number-maze": "Each square says how far you jump."
            shows "jumps",
        "alice": "Her stride grows and shrinks on the way home."
            shows "jumps whose length is a variable",
    }
    "Colour and light" {
        "water-sort": "Pour until each colour has a tube of its own."
            shows "list comprehensions",
        "lasers": "Flip the mirrors to light every crystal."
            shows "a `def` with statements",
        "lights-out": "Each lamp switches its neighbours. Put them all out."
            shows "assigning a cell's symbol",
        "spill": "Flood the board with one colour, from its corner."
            shows "`region`",
        "cube": "The smallest twisty cube, laid out flat."
            shows "`cycle`",
    }
    "On the table" {
        "peg-solitaire": "Jump pegs until one is left, in the middle."
            shows "`swap`, and a goal on a tag",
        "hanoi": "Move the tower, one disc at a time."
            shows "a map of lists, drawn as stacks",
        "jugs": "Share the water fairly, with no measure."
            shows "no board at all, and a list",
        "merge": "Swipe equal numbers together until one is left."
            shows "`toward`, and assignable locals",
    }
}
