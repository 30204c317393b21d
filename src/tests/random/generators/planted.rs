//! Small puzzles that have an invariant, a count or switches by design, in several wordings. Each
//! also comes with a *flaw*: one rare case that breaks that property, or that is an error.

use fastrand::Rng;

/// What is planted in a puzzle.
#[derive(Clone, Copy, Debug)]
pub enum Planted {
    Sliding,
    Lamps,
    Pegs,
    Counters,
    Pancakes,
    Stroke,
}

/// One puzzle, without its flaw and with it.
pub struct PlantedPuzzle {
    pub sound: String,
    pub flawed: String,
}

/// A puzzle, and what its flaw may be made of.
struct PuzzleParts {
    rules: String,
    /// A condition that few states meet.
    rare: String,
    /// A statement that no move could stand for.
    shortcut: String,
}

pub fn planted_puzzle(planted: Planted, seed: u64) -> PlantedPuzzle {
    let rng = &mut Rng::with_seed(seed);
    let PuzzleParts { rules, rare, shortcut } = match planted {
        Planted::Sliding if seed.is_multiple_of(2) => sliding_on_a_board(rng),
        Planted::Sliding => sliding_in_a_list(rng),
        Planted::Lamps => lamps(rng),
        Planted::Pegs => pegs(rng),
        Planted::Counters => counters(rng),
        Planted::Pancakes => pancakes(rng),
        Planted::Stroke => stroke(rng),
    };
    let flaw = match rng.usize(..5) {
        0 => format!("move flaw {{ require 1 / (if {rare} then 0 else 1) == 2 }}"),
        1 => format!("after {{ if {rare} {{ {shortcut} }} }}"),
        _ => format!("move flaw {{ require {rare}; {shortcut} }}"),
    };
    PlantedPuzzle { flawed: format!("{rules}\n{flaw}"), sound: rules }
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn grid(symbols: &[char], cols: usize) -> String {
    let rows: Vec<String> = symbols.chunks(cols).map(String::from_iter).collect();
    format!("grid \"\"\"\n{}\n\"\"\"", rows.join("\n"))
}

fn random_grid(rng: &mut Rng, symbols: &[u8], rows: usize, cols: usize) -> Vec<char> {
    (0..rows * cols)
        .map(|_| symbols[rng.usize(..symbols.len())].into())
        .collect()
}

fn random_cell(rng: &mut Rng, rows: usize, cols: usize) -> String {
    format!("({}, {})", rng.usize(1..=rows), rng.usize(1..=cols))
}

/// Most moves cost 1.
fn cost(rng: &mut Rng, varied: &str) -> String {
    match rng.usize(..6) {
        0 => "cost 3".into(),
        1 => format!("cost {varied}"),
        _ => String::new(),
    }
}

fn sliding_on_a_board(rng: &mut Rng) -> PuzzleParts {
    let mut symbols: Vec<char> = "12345.".chars().collect();
    let goal = grid(&symbols, 3);
    rng.shuffle(&mut symbols);
    let gap = symbols.iter().position(|&symbol| symbol == '.').unwrap();
    let gap = format!("({}, {})", gap / 3 + 1, gap % 3 + 1);
    let board = format!("{}\ngoal {goal}", grid(&symbols, 3));
    let cell = random_cell(rng, 2, 3);
    if rng.bool() {
        let moves = pick(
            rng,
            &[
                "move slide(c: cell, d: dir) { require c.symbol == '.'; swap c, c + d }",
                "move slide(c: cell, d: {E, S}) { require c.symbol == '.' or (c + d).symbol == '.'; swap c, c + d }",
                "piece gap; start gap at GAP
            move slide(d: dir) { gap.symbol = (gap + d).symbol; step gap d; gap.symbol = '.' }",
            ],
        );
        return PuzzleParts {
            rules: format!("tile '.', '1'..'5'\n{board}\n{}", moves.replace("GAP", &gap)),
            rare: format!("(1, 1).symbol == '4' and {cell}.symbol != '2'"),
            shortcut: pick(rng, &["swap (1, 1), (1, 2)", "swap (1, 1), (2, 2)"]).into(),
        };
    }
    let moves = pick(
        rng,
        &[
            "pieces tiles solid; move slide(t: tiles, d: dir) { step t d }",
            "pieces tiles solid; move slide(d: dir) { step first(t in tiles: can_step(t, d)) d }",
            "pieces tiles; move slide(t: tiles, d: dir) { require t + d not in tiles; step t d }",
            "pieces tiles solid; var gap: cell = GAP
        move slide(t: tiles, d: dir) { require t + d == gap; gap = t.cell; step t d }",
        ],
    );
    let moves = moves.replace("GAP", &gap);
    PuzzleParts {
        rules: format!("tile '.'; tile '1'..'5' holds tiles\n{board}\n{moves}"),
        rare: format!("{cell} in tiles and any(t in tiles: t.name == '4' and t == (1, 1))"),
        shortcut: format!(
            "for t in tiles where t.name == '4' {{ t = {} }}",
            pick(rng, &["(2, 2)", "(1, 3)"])
        ),
    }
}

fn sliding_in_a_list(rng: &mut Rng) -> PuzzleParts {
    let mut values = [1, 2, 3, 4, 5, 0];
    rng.shuffle(&mut values);
    let gap = values.iter().position(|&value| value == 0).unwrap() + 1;
    let moves = pick(
        rng,
        &[
            "move slide(i: 1..6, j: 1..6) { require near(i, j) and b[j] == 0; b[j] = b[i]; b[i] = 0 }",
            "move slide(i: 1..6) { let j = first(j in 1..6: b[j] == 0); require near(i, j); b[j] = b[i]; b[i] = 0 }",
            "var j: 1..6 = GAP; move slide(i: 1..6) { require near(i, j); b[j] = b[i]; b[i] = 0; j = i }",
            "move turn(i: 1..4) { let a = b[i]; b[i] = b[i + 1]; b[i + 1] = b[i + 2]; b[i + 2] = a }",
        ],
    );
    PuzzleParts {
        rules: format!(
            "board none; var b: list of 0..5 = {values:?}; goal b == [1, 2, 3, 4, 5, 0]
            def near(x: int, y: int) = abs((x - 1) / 3 - (y - 1) / 3) + abs((x - 1) % 3 - (y - 1) % 3) == 1
            {}",
            moves.replace("GAP", &gap.to_string())
        ),
        rare: format!("b[1] == 4 and b[2] == {}", rng.usize(..4)),
        shortcut: "let kept = b[1]; b[1] = b[2]; b[2] = kept".into(),
    }
}

fn lamps(rng: &mut Rng) -> PuzzleParts {
    let cols = rng.usize(3..=4);
    let board = grid(&random_grid(rng, b"O.", 2, cols), cols);
    let near = pick(
        rng,
        &["distance(l, c) <= 1", "distance(l, c) == 1", "l.row == c.row or l.col == c.col"],
    );
    let cost = cost(rng, "c.col - 1");
    let cell = random_cell(rng, 2, cols);
    let guard = pick(rng, &["", "", "require c in lit;"]);
    let rare = format!("{cell} in lit and count(lit) == {}", rng.usize(1..=4));
    if rng.bool() {
        let rules = format!(
            "tile 'O' is lit; tile '.'\n{board}\ngoal lit == {{}}
            move press(c: cell) {cost} {{ {guard}
                for l in cell where {near} {{ l.symbol = if l in lit then '.' else 'O' }} }}"
        );
        return PuzzleParts { rules, rare, shortcut: format!("{cell}.symbol = '.'") };
    }
    let rules = format!(
        "tile 'O' is drawn; tile '.'\n{board}\nvar lit: set of cell = drawn; goal count(lit) == 0
        move press(c: cell) {cost} {{ {guard}
            for l in cell where {near} {{ if l in lit {{ lit -= l }} else {{ lit += l }} }} }}"
    );
    PuzzleParts { rules, rare, shortcut: format!("lit -= {cell}") }
}

fn pegs(rng: &mut Rng) -> PuzzleParts {
    let board = grid(&random_grid(rng, b"oo.", 3, 4), 4);
    let cell = random_cell(rng, 3, 4);
    let goal = pick(rng, &["count(peg) == 1", "count(peg) <= 2", "peg == {(2, 2)}"]);
    let rules = format!(
        "tile 'o' is peg; tile '.' is hole\n{board}\ngoal {goal}
        move jump(c: peg, d: dir) {} {{
            require c + d in peg and c + d * 2 in hole; swap c, c + d * 2; (c + d).symbol = '.' }}",
        cost(rng, "c.row")
    );
    let rare = format!("{cell} in peg and count(peg) == {}", rng.usize(2..=5));
    let shortcut = format!("{cell}.symbol = '.'; {}.symbol = '.'", random_cell(rng, 3, 4));
    PuzzleParts { rules, rare, shortcut }
}

/// The domains are small enough for labels, for tables, or too large for either.
fn counters(rng: &mut Rng) -> PuzzleParts {
    let most = pick(rng, &["30", "60", "9000"]);
    let [a, b, c] = [(); 3].map(|()| rng.usize(1..=8));
    let taken = rng.usize(1..=2);
    let given = 2 * taken;
    let total = a + b + c;
    let goal = pick(rng, &["a == ALL or b == ALL", "a + b == 0 or max(b, c) == 0", "a >= ALL - 1"]);
    let rules = format!(
        "board none; var a: 0..{most} = {a}; var b: 0..{most} = {b}; var c: 0..{most} = {c}
        move to_a {{ b -= {taken}; c -= {taken}; a += {given} }}
        move to_b {} {{ a -= {taken}; c -= {taken}; b += {given} }}
        move to_c {{ a -= {taken}; b -= {taken}; c += {given} }}
        goal {}",
        cost(rng, "a % 3"),
        goal.replace("ALL", &total.to_string())
    );
    let shortcut = pick(rng, &["b -= 1; a += 1", "a += c; c = 0", "b = max(0, b - 4)"]).into();
    PuzzleParts { rules, rare: format!("b == {}", rng.usize(1..=5)), shortcut }
}

fn pancakes(rng: &mut Rng) -> PuzzleParts {
    let mut sizes = [1, 2, 3, 4, 5];
    rng.shuffle(&mut sizes);
    let flip = pick(
        rng,
        &[
            "s = reverse(s[1..n]) + s[n + 1..5]",
            "s = s[1..n - 2] + reverse(s[n - 1..5])",
            "s = s[2..n] + [s[1]] + s[n + 1..5]",
        ],
    );
    let goal = pick(rng, &["s == [1, 2, 3, 4, 5]", "s == [1, 2, 3, 4, 5] or s == [2, 4, 1, 5, 3]"]);
    let rules = format!(
        "board none; var s: list of 1..5 = {sizes:?}; goal {goal}; move flip(n: 2..5) {} {{ {flip} }}",
        cost(rng, "n")
    );
    let shortcut = pick(rng, &["s = [1, 2, 3, 4, 5]", "s = [s[2], s[4], s[1], s[5], s[3]]"]).into();
    PuzzleParts { rules, rare: format!("s[1] == {}", rng.usize(1..=5)), shortcut }
}

fn stroke(rng: &mut Rng) -> PuzzleParts {
    let mut symbols = random_grid(rng, b".......#", 3, 4);
    symbols[rng.usize(..12)] = '@';
    let tiles = format!("tile '#' wall; tile '@' holds brush; piece brush\n{}", grid(&symbols, 4));
    let paint = format!("move paint(d: dir) {}", cost(rng, "brush.row - 1"));
    let rules = if rng.bool() {
        format!(
            "tile '.' is bare; tile '*'; {tiles}\ngoal bare == {{}}
            {paint} {{ step brush d; require brush in bare; brush.symbol = '*' }}"
        )
    } else {
        format!(
            "tile '.' is floor; {tiles}\nvar bare: set of cell = floor; goal bare == {{}}
            {paint} {{ step brush d; require brush in bare; bare -= brush.cell }}"
        )
    };
    let rare = format!("count(bare) == {}", rng.usize(1..=5));
    PuzzleParts { rules, rare, shortcut: format!("brush = {}", random_cell(rng, 3, 4)) }
}
