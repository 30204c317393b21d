//! Writes random programs whose rules behave one way near the start, and another way late.
//!
//! A clock counts up. Until it is nearly at its end, each *mechanism* keeps some fact: a set keeps
//! its size, say, or two pieces keep apart. After that a *twist* breaks the fact. The goal names no
//! mechanism, only a gate, and the gate's key is a state that the fact would rule out. So whatever
//! trusts the states near the start gets these puzzles wrong.

use fastrand::Rng;

/// A part of the rules that the goal does not mention.
struct Mechanism {
    declarations: &'static str,
    /// The parameters and the body of a move that keeps the fact.
    parameters: &'static str,
    routine: &'static str,
    /// Statements that break the fact. One is chosen.
    twists: &'static [&'static str],
    /// Conditions that open the gate, most of which need a twist. One is chosen.
    keys: &'static [&'static str],
}

const MECHANISMS: &[Mechanism] = &[
    // A set keeps its size.
    Mechanism {
        declarations: "var held: set of 1..4 = {1}",
        parameters: "(a: held, b: 1..4)",
        routine: "require b not in held; held -= a; held += b",
        twists: &["held += 2", "held = held + {3, 4}", "held -= 1", "held = {}"],
        keys: &["1 in held and 2 in held", "3 in held and 4 in held", "count(held) != 1"],
    },
    // A symbol keeps its number.
    Mechanism {
        declarations: "",
        parameters: "(c: crate, d: dir)",
        routine: "require c + d in plain; swap c, c + d",
        twists: &[
            "(1, 1).symbol = 'o'",
            "(2, 3).symbol = 'o'",
            "(1, 2).symbol = '.'",
            "for c in {(1, 1) + N} - wall { (c + S).symbol = 'o' }",
        ],
        keys: &["(1, 1) in crate and (1, 2) in crate", "(2, 3) in crate and (2, 2) in crate"],
    },
    // Two pieces that are not solid keep apart.
    Mechanism {
        declarations: "piece cat; piece dog; start cat at (1, 1); start dog at (2, 3)",
        parameters: "(pet: {cat, dog}, d: dir)",
        routine: "step pet d; require cat != dog",
        twists: &["cat = dog.cell", "step dog W", "dog = (1, 1)"],
        keys: &["cat == dog", "cat == (1, 1) and dog == (1, 1)"],
    },
    // A divisor is not zero.
    Mechanism {
        declarations: "var parts: 0..3 = 1; var share: 0..6 = 6",
        parameters: "(n: 1..3)",
        routine: "share = 6 / parts; parts = n",
        twists: &["parts = 0", "parts -= 1", "share = 6 / (parts - 2)"],
        keys: &["share == 2", "share == 5", "parts == 0"],
    },
    // A piece stays on cells that have an attribute.
    Mechanism {
        declarations: "piece cart; start cart at (1, 1); at (1, 1), (1, 2), (1, 3) toll = 1",
        parameters: "(d: {E, W})",
        routine: "require cart.toll > 0; step cart d",
        twists: &["step cart S", "cart = (2, 2)"],
        keys: &["cart.row == 2", "cart == (1, 3)"],
    },
    // Two pieces keep to their rows.
    Mechanism {
        declarations: "piece red; piece blue; start red at (1, 1); start blue at (2, 1)",
        parameters: "(car: {red, blue}, d: {E, W})",
        routine: "step car d",
        twists: &["step red S", "step blue N", "red = (2, 3)"],
        keys: &["red.row == blue.row", "red == (2, 3)"],
    },
    // A group keeps its size.
    Mechanism {
        declarations: "pieces ants solid limit 2; start ants at (2, 1)",
        parameters: "(ant: ants, d: dir)",
        routine: "step ant d",
        twists: &["add ants at (1, 1)", "remove first(ant in ants: true)"],
        keys: &["(1, 1) in ants and (1, 2) in ants", "count(ants) != 1"],
    },
    // Two tiles turn together.
    Mechanism {
        declarations: "at (2, 1), (2, 2) vane = N",
        parameters: "",
        routine: "rotate vane clockwise",
        twists: &["rotate (2, 1) clockwise", "rotate {c for c in vane where c.col == 2} half"],
        keys: &["(2, 1).vane != (2, 2).vane", "(2, 1).vane == W and (2, 2).vane == E"],
    },
    // Something evolves by itself.
    Mechanism {
        declarations: "var tide: 0..3 = 0; after { tide = (tide + 2) % 4 }",
        parameters: "",
        routine: "require tide < 3",
        twists: &["tide = 1", "tide = (tide + clock) % 4"],
        keys: &["tide % 2 == 1", "tide == 3"],
    },
    // A set has only some members of its domain.
    Mechanism {
        declarations: "var notes: set of 1..9 = {}",
        parameters: "(n: 1..2)",
        routine: "notes = {n}",
        twists: &[
            "notes += clock",
            "notes = {n + 4 for n in notes}",
            "var n = 1; for i in 1..3 { if i == 2 { n = 5; break }; n = 1 }; notes += n",
            "for c in {(1, 1) + N} - wall { notes += c.col + 4 }",
        ],
        keys: &["any(n in notes: n > 2)", "5 in notes"],
    },
];

/// The ways in which `TWIST` comes to run once `LATE` holds.
const OCCASIONS: &[&str] = &[
    "move twistNUMBER { require LATE; TWIST }",
    "move twistNUMBER cost 0 { if LATE { TWIST } }",
    "move twistNUMBER { try { require not (LATE) } else { TWIST } }",
    "after { if LATE { try { TWIST } } }",
    // No translation unrolls so many rounds, and a list keeps the rest from becoming a loop.
    "move twistNUMBER {
        var round = 0
        var trail: list of int = []
        while LATE and round < 70 { round += 1; trail = [round]; if round == 70 { TWIST } }
    }",
];

const BOARD: &str = "tile '.' is plain
tile 'o' is crate
grid \"\"\"
    .o.
    ...
    \"\"\"";

/// The same puzzle, with its twists and without.
pub struct LatePuzzle {
    pub twisted: String,
    pub straight: String,
}

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

/// A puzzle with one mechanism or two.
pub fn late_puzzle(seed: u64) -> LatePuzzle {
    let mut rng = Rng::with_seed(seed);
    let end = rng.u8(5..9);
    let late = format!("clock >= {}", end - rng.u8(0..2));
    let mut straight = format!(
        "{BOARD}\nvar clock: 0..{end} = 0\nvar open: bool = false\nmove wait {{ clock += 1 }}\n"
    );

    // Each seed has a mechanism of its own, so that all are used equally, and some have a second.
    let first = seed as usize % MECHANISMS.len();
    let second = rng.usize(..2 * MECHANISMS.len());
    let mut twists = String::new();
    let mut keys = Vec::new();
    for (number, mechanism) in MECHANISMS.iter().enumerate() {
        if number != first && number != second {
            continue;
        }
        let Mechanism { declarations, parameters, routine, .. } = mechanism;
        straight += &format!("{declarations}\nmove routine{number}{parameters} {{ {routine} }}\n");
        let occasion = pick(&mut rng, OCCASIONS).replace("NUMBER", &number.to_string());
        let twist = pick(&mut rng, mechanism.twists);
        twists += &occasion.replace("LATE", &late).replace("TWIST", twist);
        twists += "\n";
        keys.push(format!("({})", pick(&mut rng, mechanism.keys)));
    }

    let key = keys.join(pick(&mut rng, &[" and ", " or "]));
    straight += &format!("move unlock {{ require {key}; open = true }}\n");
    // With a dear way round the gate, a lost move shows as a wrong cost and not as "unsolvable".
    straight += pick(&mut rng, &["", "move force cost 40 { open = true }\n"]);
    straight += pick(&mut rng, &["goal open\n", "goal open and clock > 3\n"]);
    LatePuzzle { twisted: format!("{straight}{twists}"), straight }
}
