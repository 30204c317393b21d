//! Random programs, from a grammar in which `<name>` stands for any of that name's choices.

use fastrand::Rng;

/// What a program has besides its player.
#[derive(Clone, Copy, PartialEq)]
pub enum Cast {
    /// Nothing, and the rules do not use the player's position: planes may run them.
    Relative,
    Alone,
    Crowd,
}

/// Each name's choices are parted by ` | `. The first has no `<name>` of its own kind, and ends
/// the recursion. One that starts with `@` uses a position, and one with `&` needs other pieces.
const GRAMMAR: &[(&str, &str)] = &[
    (
        "int",
        "n | 1 | 2 | 0 | -3 | n | (<int> + <int>) | (<int> - <int>) | (<int> * <int>) | (<int> / 2) | (<int> % 3) | (<int> / (n + 1)) \
        | (<int> % (n - 5)) | (7 / <int>) | abs(<int>) | sign(<int>) | min(<int>, <int>) | max(<int>, <int>) | count(ring) | count(mark) | rows \
        | (if <bool> then <int> else <int>) | (if p in weight then p.weight else 0) | <near>.weight | twice(<int>) | count(d in dir: can_step(p, d)) \
        | count('a'..<near>.symbol) | first(i in 0..<int>: i > 0) | count(<ints>) | distance(<near>, <near>) | @<cell>.row | @<cell>.col \
        | @distance(<cell>, <cell>) | @count(<cells>) | &<piece>.width | &count(m in g: <member>) | int('7')",
    ),
    ("ints", "(0..<int>) | {<int>, <int>} | (1..3) | (<ints> + <ints>) | (<ints> - {n})"),
    (
        "bool",
        "flag | true | (n > 1) | (<int> < <int>) | (<int> == <int>) | (<int> >= <int>) | (not <bool>) | (<bool> and <bool>) | (<bool> or <bool>) \
        | (<bool> == <bool>) | can_step(p, <dir>) | (<near> in mark) | (<near> in wall) | (<near> not in mark + wall) | (<dir> == <dir>) \
        | (<dir> in <dirs>) | (<sym> in ring) | (<sym> < <sym>) | (<sym> == 'a') | (ring == {}) | (<int> in <ints>) | (mood == calm) | (mood < wild) \
        | any(d in <dirs>: p + d in mark) | all(d in dir: (p + d).symbol != 'b') | (<dirs> == <dirs>) | (if <bool> then <bool> else <bool>) \
        | @(<cell> == <cell>) | @(<cell> in <cells>) | @(<cells> == <cells>) | @any(c in <cells>: c.row == 1) | &(<piece> is <piece>) \
        | &any(m in g: <member>) | &all(m in g: <member>) | &can_step(<piece>, <dir>) | &(<piece>.name == 'x')",
    ),
    (
        "member",
        "m in mark | m.row == p.row | m == p + <dir> | can_step(m, <dir>) | m.col > <int> | m.name == 'y' | (m + N).symbol == '.' | true",
    ),
    (
        "dir",
        "E | N | S | W | way | way | (<dir> + <turn>) | (if <bool> then <dir> else <dir>) | (if p in flow then p.flow else S) | <heading> \
        | first(d in dir: can_step(p, d))",
    ),
    ("turn", "R | L | B | (if <bool> then F else L)"),
    (
        "dirs",
        "{N, E} | {<dir>, <dir>} | (if p in exits then p.exits else {S, W}) | (<dirs> + {<dir>}) | (<dirs> - <dirs>)",
    ),
    (
        "sym",
        "'a' | p.symbol | <near>.symbol | lower(<sym>) | upper(<sym>) | (if <bool> then 'b' else <sym>)",
    ),
    (
        "near",
        "p.cell | (p + <dir>) | (p - <dir>) | (p + NE) | (p + <dir> * 2) | (p + (n, -1)) | (if <bool> then <near> else <near>)",
    ),
    (
        "cell",
        "<near> | (2, 2) | (<int>, <int>) | spot | (<cell> + <dir>) | (<cell> - (1, 0)) | (<cell> * 2 - p) | first(c in <cells>: c != p) \
        | (if <bool> then <cell> else <cell>) | &<piece>.cell",
    ),
    (
        "cells",
        "mark | trail | {<cell>, <cell>} | (<cells> + <cells>) | (<cells> - <cells>) | reach(p) | wall | (if <bool> then <cells> else <cells>) \
        | &g | &<piece>.cells | &reach(<piece>)",
    ),
    ("piece", "p | q | first(m in g: <member>) | (if <bool> then <piece> else <piece>)"),
    (
        "stmt",
        "step p <dir> | require <bool> | n = <int> | n = (n + 1) % 4 | flag = <bool> | way = <dir> | way += R | mood = wild | p = <near> \
        | p.heading = <dir> | ring += lower(<sym>) | ring -= <sym> | ring = ring + {'a'} - {<sym>} | rotate all clockwise | rotate mark half \
        | if <bool> { <stmt> } | if <bool> { <stmt>; <stmt> } else { <stmt> } | repeat <int> { <stmt> } | repeat 2 { <stmt>; if <bool> { break } } \
        | while can_step(p, way) { step p way; if <bool> { break } } | while n < 3 { n += 1; if <bool> { flag = not flag } } | shove(<dir>) \
        | for d in <dirs> where <bool> { step p d } | for i in <ints> { if <bool> { break }; n = abs(n + i) % 4 } \
        | if true { let k = <int>; <stmt>; n = abs(k) % 4 } | @p = <cell> | @spot = <cell> | @trail += <cell> | @trail -= <cells> | @trail = <cells> \
        | @rotate <near> counterclockwise | @rotate {p.cell, spot} clockwise | &step q <dir> | &q = <cell> | &if can_step(q, way) { step q way } \
        | &for m in g where <member> { step m <dir> } | &for m in g { if can_step(m, way) { step m way } } | &for m in g { n = (2 * n + m.row) % 4 } \
        | &if true { let m = <piece>; step m <dir> } | &if true { let m = first(m in g: <member>); m = <cell> } | &for m in {p, q} { step m way }",
    ),
    (
        "move",
        "(d: dir) <cost> { step p d; <stmt> } | <cost> { <stmt>; <stmt> } | <cost> { <stmt> } | (d: <dirs>, i: 1..2) <cost> { repeat i { step p d } } \
        | (d: compass) <cost> { require <bool>; p = p + d } | (b: bool, t: {L, R}) <cost> { flag = b; way += t } | (s: ring) { ring -= s; <stmt> } \
        | @(c: <cells>) <cost> { p = c } | &(m: g, d: dir) <cost> { step m d } | &(m: g, d: dir) { while can_step(m, d) { step m d } } \
        | &(m: g, c: reach(m)) <cost> { m = c } | &(m: {q, p}, d: <dirs>) { step m d; <stmt> } | &(m: g) { step m (if m.width > 1 then E else S) } \
        | &(d: dir) { let m = first(m in g: m == p + d); step m d; step p d }",
    ),
    ("cost", " |  |  | @cost 0 | @cost 3 | @cost n | @cost abs(<int>) | @cost 70 * (n + 1)"),
    (
        "extra",
        " |  |  | after { <stmt> } | after { if <bool> { <stmt> } } | lose n == 3 and <bool>",
    ),
    (
        "goal",
        "(rows, cols) | (rows, cols) | p == (rows, cols) and <bool> | p in mark and n == 2 | not (p == (1, 1) or n < 2) | @p.row == rows \
        | &any(m in g: m.row == 1) and p.col > 1 | &q == (1, 2) | &(1, 1) in g",
    ),
];

struct Writer {
    rng: Rng,
    cast: Cast,
    has_heading: bool,
}

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn expand(&mut self, template: &str, depth: u32) -> String {
        let mut text = String::new();
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('<') {
            text += before;
            match after
                .split_once('>')
                .filter(|(name, _)| name.bytes().all(|byte| byte.is_ascii_lowercase()))
            {
                Some((name, after)) => {
                    text += &self.choose(name, depth);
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

    fn choose(&mut self, name: &str, depth: u32) -> String {
        if name == "heading" {
            return if self.has_heading { "p.heading" } else { "way" }.into();
        }
        let all =
            GRAMMAR.iter().find(|(known, _)| *known == name).unwrap().1.split('|').map(str::trim);
        let fits = |choice: &&str| match choice.chars().next() {
            Some('&') => self.cast == Cast::Crowd,
            Some('@') => self.cast != Cast::Relative,
            _ => true,
        };
        let choices: Vec<&str> = all.filter(fits).collect();
        let choice = if depth > 2 + self.rng.u32(..3) { choices[0] } else { self.pick(&choices) };
        self.expand(choice.trim_start_matches(['@', '&']), depth + 1)
    }

    fn grid(&mut self, rows: usize, cols: usize) -> String {
        let floors = [&[".", ".", ".", "a", "B", "#"][..], &[".", ".", "a", "b", "-", "/", "#"]]
            [self.rng.usize(..2)];
        let mut cells: Vec<&str> = (0..rows * cols).map(|_| self.pick(floors)).collect();
        (cells[0], cells[rows * cols - 1]) = (".", ".");
        if self.cast == Cast::Crowd {
            for symbol in ["x", "x", "y", "z"].into_iter().take(self.rng.usize(1..5)) {
                cells[self.rng.usize(2..rows * cols)] = symbol;
            }
            cells[1] = "Q";
        }
        cells.chunks(cols).map(|row| row.concat() + "\n").collect()
    }
}

pub fn program(seed: u64, cast: Cast) -> String {
    let mut rng = Rng::with_seed(seed);
    let (rows, cols) = match (cast, rng.u8(..8)) {
        (Cast::Crowd, 0) => (2, 33),
        (Cast::Crowd, _) => (rng.usize(2..4), rng.usize(2..5)),
        // Past some size, a place is no longer a rank in a list.
        (_, 0) => (2, 400),
        (Cast::Relative, _) => (rng.usize(1..12), rng.usize(2..12)),
        _ => (rng.usize(2..5), rng.usize(2..5)),
    };
    let mut writer = Writer { has_heading: rng.bool(), rng, cast };
    let mut text = String::from(
        "tile '.'\ntile '#' wall\ntile 'a', 'B' { is mark; weight = 2 }\ntile 'b' { flow = E; exits = {N, E}; weight = -1 }\n\
         tile '-' doors E W S\ntile '/' turns N: R F, E: L, any: F L B\nenum Mood { calm, wild }\n\
         var n: 0..3 = 0\nvar flag: bool = false\nvar way: dir = E\nvar mood: Mood = calm\nvar ring: set of 'a'..'c' = {'c'}\n\
         def twice(i: int) = 2 * i\naction shove(d: dir) { if can_step(p, d) { step p d } }\n",
    );
    let [solid, also_solid, group_solid] = [(); 3].map(|()| writer.pick(&["", "solid"]));
    text += &format!(
        "piece p {solid}\nstart (1, 1) {}\n",
        if writer.has_heading { writer.pick(&["facing E", "facing S", "leaving E"]) } else { "" }
    );
    if cast != Cast::Relative {
        text += "var spot: cell = (1, 1)\nvar trail: set of cell = {}\n";
    }
    if cast == Cast::Crowd {
        let (joined, membership) = (writer.pick(&["", "", "joined"]), writer.pick(&["", "in g"]));
        text += &format!(
            "piece q {membership} {also_solid}\npieces g {group_solid} {joined}\ntile 'Q' holds q\ntile 'x'..'z' holds g\n"
        );
    }
    text += writer.pick(&[
        "move walk(d: dir) { step p d }\n",
        "move walk(d: {E, S}) { step p d }\n",
        "",
    ]);
    for number in 0..writer.rng.u8(1..4) {
        let rest = writer.choose("move", 0);
        text += &format!("move m{number}{}{rest}\n", if rest.starts_with('(') { "" } else { " " });
    }
    text + &writer.expand("<extra>\ngoal <goal>\n", 0)
        + &format!("grid \"\"\"\n{}\"\"\"\n", writer.grid(rows, cols))
}
