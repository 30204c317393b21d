//! Small puzzles with a symmetry planted in them, and the same with one case that breaks it.

use fastrand::Rng;

/// How many kinds of puzzle there are. Seeds take them in turn.
pub const KINDS: u64 = PLANTERS.len() as u64;

const PLANTERS: [fn(&mut Rng) -> PlantedRules; 9] =
    [tubes_of_tiles, tubes_of_lists, pegs, pairs, names, lamps, boxes, jugs, held_counters];

pub struct SymmetricPuzzle {
    pub whole: String,
    pub broken: String,
}

/// A program in which `<cost>` and `<body>` mark the ends of one move's head and body.
struct PlantedRules {
    text: String,
    /// What is true only of one of the like things, and only in a few states.
    exception: String,
    /// A condition that treats the like things alike.
    fair_condition: &'static str,
    goal: String,
}

pub fn symmetric_puzzle(seed: u64) -> SymmetricPuzzle {
    let rng = &mut Rng::with_seed(seed);
    let planter = PLANTERS[(seed % KINDS) as usize];
    let PlantedRules { text, exception, fair_condition, goal } = planter(rng);
    let mut with_twist = |condition: &str, twists: u32| {
        let mut cost = String::new();
        let mut body = String::new();
        let mut goal = format!("goal {goal}");
        match rng.u32(..twists) {
            0 => cost = format!("cost if {condition} then {} else 1", rng.u32(0..2) * 3),
            1 => body = format!("require not ({condition})"),
            2 => body = format!("let quotient = 1 / (if {condition} then 0 else 1)"),
            3 => goal += &format!("\nlose {condition}"),
            4 => goal += &format!(" or ({condition})"),
            _ => {}
        }
        format!("{}\n{goal}\n", text.replace("<cost>", &cost).replace("<body>", &body))
    };
    SymmetricPuzzle { whole: with_twist(fair_condition, 10), broken: with_twist(&exception, 5) }
}

fn listed(numbers: impl Iterator<Item = u32>) -> String {
    numbers
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

fn tubes_of_tiles(rng: &mut Rng) -> PlantedRules {
    let mut balls: Vec<char> = "aabbcc".chars().collect();
    rng.shuffle(&mut balls);
    let [top, bottom] = [&balls[..3], &balls[3..]].map(String::from_iter);
    let again = if rng.bool() { "while" } else { "if" };
    PlantedRules {
        text: format!(
            "tile '.'; tile 'a'..'c' is ball
            def tube(t: int) = [c.symbol for c in ball where c.col == t]
            def room(t: int) = rows - count(tube(t))
            move pour(a: 1..cols, b: 1..cols) <cost> {{
                require a != b and room(b) > 0 and room(a) < rows
                let colour = first(tube(a))
                require tube(b) == [] or first(tube(b)) == colour
                {again} room(b) > 0 and room(a) < rows and first(tube(a)) == colour {{
                    swap (room(a) + 1, a), (room(b), b)
                }}
                <body>
            }}
            grid \"\"\"\n{top}.\n{bottom}.\n\"\"\""
        ),
        exception: format!("(1, {}).symbol == 'a' and room(2) == 1", rng.u32(3..=4)),
        fair_condition: "any(t in 1..cols: tube(t) == ['b', 'a'])",
        goal: "all(c in ball: count(s in tube(c.col): s == c.symbol) == rows)".into(),
    }
}

fn tubes_of_lists(rng: &mut Rng) -> PlantedRules {
    let mut balls = [1, 2, 1, 2];
    rng.shuffle(&mut balls[..2]);
    rng.shuffle(&mut balls[2..]);
    let mut text = format!(
        "board none
        var x: list of 1..2 limit 2 = [{}]; var y: list of 1..2 limit 2 = [{}]
        var z: list of 1..2 limit 2 = []\n",
        listed(balls[..2].iter().copied()),
        listed(balls[2..].iter().copied()),
    );
    for [from, to] in [["x", "y"], ["x", "z"], ["y", "x"], ["y", "z"], ["z", "x"], ["z", "y"]] {
        text += &format!(
            "move {from}_to_{to} <cost> {{ {to} += {from}[1]; {from} = {from}[2..count({from})]\n<body> }}\n"
        );
    }
    PlantedRules {
        text,
        exception: format!("z == [{}, 1]", rng.u32(1..=2)),
        fair_condition: "x == [2, 1] or y == [2, 1] or z == [2, 1]",
        goal: "(x == [1, 1] or y == [1, 1] or z == [1, 1]) and (x == [] or y == [] or z == [])"
            .into(),
    }
}

fn pegs(rng: &mut Rng) -> PlantedRules {
    let start = listed((0..3).map(|_| rng.u32(1..=3)));
    PlantedRules {
        text: format!(
            "board none
            var peg: list of 1..4 = [{start}]
            def top(p: int) = first(i in 1..3: peg[i] == p)
            move shift(a: 1..4, b: 1..4) <cost> {{
                require a != b and (b not in peg or top(a) < top(b))
                peg[top(a)] = b
                <body>
            }}"
        ),
        exception: format!("peg[{}] == 2 and peg[3] == 4", rng.u32(1..=2)),
        fair_condition: "peg[1] == peg[2] and peg[3] == 4",
        goal: "all(p in peg: p == 4)".into(),
    }
}

fn pairs(rng: &mut Rng) -> PlantedRules {
    let floors = listed([1, 1, rng.u32(1..=2)].into_iter());
    PlantedRules {
        text: format!(
            "board none
            var at: list of 1..3 = [{floors}, {floors}]
            var lift: 1..3 = 1
            def here = {{i for i in 1..6 where at[i] == lift}}
            move ride(by: {{-1, 1}}, a: here, b: here) <cost> {{
                require a <= b
                lift += by; at[a] = lift; at[b] = lift
                <body>
            }}
            lose any(i in 1..3: at[i + 3] != at[i] and at[i + 3] in at[1..3])"
        ),
        exception: format!("at[{}] == 3 and at[4] == 3 and lift == 2", rng.u32(1..=3)),
        fair_condition: "count(f in at: f == 3) == 4 and lift == 2",
        goal: "all(f in at: f == 3)".into(),
    }
}

fn names(rng: &mut Rng) -> PlantedRules {
    let mut cells: Vec<char> = "abc..".chars().collect();
    rng.shuffle(&mut cells);
    let [top, middle] = [&cells[..3], &cells[3..]].map(String::from_iter);
    PlantedRules {
        text: format!(
            "tile '.'; tile '*' is home
            tile 'a' holds ann; tile 'b' holds bob; tile 'c' holds cat
            piece ann solid; piece bob solid; piece cat solid
            move walk(p: {{ann, bob, cat}}, d: dir) <cost> {{ p = p + d\n<body> }}
            grid \"\"\"\n{top}\n{middle}*\n.**\n\"\"\""
        ),
        exception: format!("bob == (3, {}) and ann in home", rng.u32(1..=3)),
        fair_condition: "any(p in {ann, bob, cat}: p == (2, 2))",
        goal: "all(p in {ann, bob, cat}: p in home)".into(),
    }
}

fn lamps(rng: &mut Rng) -> PlantedRules {
    let mut row = || String::from_iter((0..3).map(|_| if rng.u32(..4) == 0 { '.' } else { 'O' }));
    PlantedRules {
        text: format!(
            "tile 'O' is lit; tile '.'
            move press(c: cell) <cost> {{
                require c in lit
                for lamp in cell where distance(lamp, c) <= 1 {{
                    lamp.symbol = if lamp in lit then '.' else 'O'
                }}
                <body>
            }}
            grid \"\"\"\n{}\n{}\n{}\n\"\"\"",
            row(),
            row(),
            row(),
        ),
        exception: format!("count(lit) == 3 and (1, {}) in lit", rng.u32(1..=2)),
        fair_condition: "count(lit) == 4 and (2, 2) in lit",
        goal: "lit == {}".into(),
    }
}

fn boxes(rng: &mut Rng) -> PlantedRules {
    let middle = [".$@$.", "@$.$.", ".$$@."][rng.usize(..3)];
    PlantedRules {
        text: format!(
            "tile '.'; tile '*' is target; tile '@' holds hero; tile '$' holds crates
            piece hero solid; pieces crates solid
            move walk(d: dir) <cost> {{
                for c in crates where c == hero + d {{ c += d }}
                hero += d
                <body>
            }}
            grid \"\"\"\n.*.*.\n{middle}\n.....\n\"\"\""
        ),
        exception: format!("hero == (3, {}) and (1, 2) in crates", rng.u32(1..=5)),
        fair_condition: "hero == (3, 3) and any(c in crates: c in target)",
        goal: "all(c in crates: c in target)".into(),
    }
}

/// A pour takes more rounds than a first proof covers, and the late rounds may be unfair.
fn jugs(rng: &mut Rng) -> PlantedRules {
    let late_leak = if rng.u32(..3) == 0 { "if poured == 5 and b == 2 { break }" } else { "" };
    PlantedRules {
        text: format!(
            "board none
            var jug: list of 0..7 = [{}, 1, 1]
            move drip(a: 1..3) {{ jug[a] += 1 }}
            move pour(a: 1..3, b: 1..3) <cost> {{
                require a != b
                var poured = 0
                while jug[a] > 0 and jug[b] < 7 {{
                    jug[a] -= 1; jug[b] += 1; poured += 1
                    {late_leak}
                }}
                <body>
            }}",
            rng.u32(0..3),
        ),
        exception: format!("jug[{}] == 4 and 0 in jug", rng.u32(1..=3)),
        fair_condition: "3 in jug and 0 in jug",
        goal: format!("count(j in jug: j == {}) == 2 and 0 in jug", rng.u32(3..=5)),
    }
}

/// A variable names one of the like things.
fn held_counters(rng: &mut Rng) -> PlantedRules {
    let start = listed((0..3).map(|_| rng.u32(0..2)));
    PlantedRules {
        text: format!(
            "board none
            var counter: list of 0..4 = [{start}]
            var held: 1..3 = 1
            move take(n: 1..3) {{ require n != held; held = n }}
            move wind(by: 1..2) <cost> {{ counter[held] += by\n<body> }}"
        ),
        exception: format!("held == {} and counter[2] == 3", rng.u32(1..=3)),
        fair_condition: "counter[held] == 2",
        goal: format!("all(c in counter: c == {})", rng.u32(3..=5)),
    }
}
