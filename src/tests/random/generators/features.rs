//! The features of the language that a random program can be made to use.

use super::choice::choices;
use super::shapes::{Pattern, Shape};

/// Something in the language, and how to be sure that a program uses it.
pub struct Feature {
    pub name: &'static str,
    /// Choices of a move that cannot be made without the feature, as the grammar writes them.
    pub moves: &'static str,
}

/// The features that a board of this shape can have, as indexes into `FEATURES`.
pub fn features_of(shape: Shape) -> Vec<usize> {
    let has_board = shape.pattern != Pattern::None;
    let fits = |feature: &Feature| {
        has_board || choices(feature.moves).any(|choice| !choice.needs_a_board())
    };
    (0..FEATURES.len()).filter(|&index| fits(&FEATURES[index])).collect()
}

/// The names of the features that are in the goal. Their moves only make that goal reachable.
pub const PICTURED_GOAL: &str = "goal grid";
pub const PATTERN_GOAL: &str = "goal pattern";

pub const FEATURES: &[Feature] = &[
    Feature {
        name: "symbol assignment",
        moves: "~{ <near>.symbol = <tile> } | ~(here: cell) { require here.symbol != 'b'; here.symbol = <tile> }",
    },
    Feature {
        name: "swap",
        moves: "~(d: dir) { require p.symbol != (p + d).symbol; swap p, p + d } | ~(here: mark) { swap here, <cell> }",
    },
    Feature {
        name: PICTURED_GOAL,
        moves: "~(here: cell) { here.symbol = if here in mark then '.' else 'a' }",
    },
    Feature {
        name: "remove",
        moves: "*(m: g) { require not (m is q); remove m } | *{ remove first(m in g: not (m is q)); <stmt> }",
    },
    Feature {
        name: "add",
        moves: "*(d: dir) { add g at p + d facing <side> } | *(here: cell) { add g at here facing E; <stmt> }",
    },
    Feature {
        name: "pushing",
        moves: "&(d: dir) { require p + d in g + {q.cell}; step p d pushing g, q } | &(m: g, d: dir) { require m + d in g + {p.cell, q.cell}; step m d pushing g, p, q }",
    },
    Feature { name: "var", moves: "{ <assignable> }" },
    Feature {
        name: "def with statements",
        moves: "={ n = tally(<int>) % 4 } | ={ n = count(sifted(<list>)) % 4 }",
    },
    Feature { name: "try", moves: "{ <attempt> }" },
    Feature {
        name: "else of try",
        moves: "{ var failed = false; try { <stmt>; require <bool> } else { failed = true }; require failed }",
    },
    Feature { name: "toward", moves: "@{ <ordered> }" },
    Feature {
        name: "because",
        moves: "{ require n != 2 or <bool> because \"Not now.\"; n = (n + 1) % 4 because \"Never.\" }",
    },
    Feature { name: "list literal", moves: "{ xs = [n % 3, <int> % 3] }" },
    Feature { name: "index", moves: "(k: 1..3) { n = <list>[k] % 4 }" },
    Feature {
        name: "slice",
        moves: "{ xs = xs[<index>..<index>] } | { n = sum(k in <list>[<index>..3]: k) % 4 }",
    },
    Feature { name: "join", moves: "{ xs = (xs + <list>)[2..4] } | { n = (<list> + xs)[2] % 4 }" },
    Feature {
        name: "equal lists",
        moves: "{ flag = xs == <list> } | { flag = <list> != reverse(xs) }",
    },
    Feature { name: "in a list", moves: "{ flag = <int> in <list> }" },
    Feature { name: "count of a list", moves: "{ n = count(<list>) % 4 }" },
    Feature { name: "reverse", moves: "{ xs = reverse(xs) } | { n = reverse(<list>)[1] % 4 }" },
    Feature {
        name: "assignment to a place",
        moves: "(k: 1..3) { xs[k] = <int> % 3 } | (k: 1..2) { xs[k] += 1; xs[3 - k] -= 1 }",
    },
    Feature {
        name: "append",
        moves: "{ xs = xs[2..3]; xs += <int> % 3 } | { xs = xs[1..1]; xs += [n % 3, 1] }",
    },
    Feature { name: "list as a domain", moves: "{ for k in <list> { n = (2 * n + k) % 4 } }" },
    Feature { name: "list as a parameter", moves: "(k: <list>) { n = k % 4 }" },
    Feature {
        name: "set comprehension",
        moves: "{ n = count({<int> for k in <numbers> where <bool>}) % 4 }",
    },
    Feature {
        name: "list comprehension",
        moves: "{ xs = [<int> % 3 for k in <numbers> where <bool>][1..3] }",
    },
    Feature { name: "sum", moves: "{ n = sum(k in <numbers>: k + <int>) % 4 }" },
    Feature { name: "min", moves: "{ n = min(k in <numbers>: k * <int>) % 4 }" },
    Feature { name: "max", moves: "{ n = max(k in <numbers>: <int> - k) % 4 }" },
    Feature { name: "first", moves: "{ n = first(<numbers>) % 4 } | { way = first(<dirs>) }" },
    Feature {
        name: "next",
        moves: "{ mood = next(mood) } | { way = next(next(if way in compass then way else E)) }",
    },
    Feature {
        name: "symbol",
        moves: "{ flag = symbol(<int> % 12) < '2' } | ~{ p.symbol = symbol(n % 2) }",
    },
    Feature {
        name: "links",
        moves: "@(l: links(p)) cost l.fare { p = l.to } | @(l: links) { require l != ticket; ticket = l; p = l.from }",
    },
    Feature {
        name: PATTERN_GOAL,
        moves: "~(here: cell) { here.symbol = if here.symbol == '1' then '.' else '1' }",
    },
    Feature { name: "start grid", moves: "&:(m: g, d: dir) { step m d }" },
    Feature {
        name: "variable of a piece",
        moves: "&(m: g) { m.hp = (m.hp + 1) % 3 } | &(m: g) { require m.hp > 0 or m.lit; <own> }",
    },
    Feature {
        name: "set and list of a piece",
        moves: "&(m: g) { m.bag += n % 2 + 1 } | &(m: g) { m.line = (m.line + [n % 2])[2..3] }",
    },
    Feature {
        name: "add with",
        moves: "*(here: cell) { add g at here facing E with hp = n % 3 } | *{ <remove>; add g at <near> facing E with lit = true, bag = {1} }",
    },
    Feature {
        name: "map",
        moves: "(k: 0..2) { score[k] = (score[k] + 1) % 3 } | { score[n % 3] = <int> % 3 }",
    },
    Feature {
        name: "map of sets",
        moves: "{ bags[<bool>] += n % 3 } | { bags[flag] = bags[not flag] - {n} }",
    },
    Feature {
        name: "map of lists",
        moves: "(k: 1..2) { piles[k] = (piles[k] + [n % 3])[2..3] } | { piles[n % 2 + 1] = reverse(piles[1]) }",
    },
    Feature { name: "map of cells", moves: "@(here: cell) { dust[here] = not dust[p] }" },
    Feature { name: "last", moves: "{ n = last(<list>) % 4 } | { n = last(xs) }" },
    Feature {
        name: "members on a cell",
        moves: "&(here: cell, m: g(here)) { m.hp = count(g(here)) % 3 } | &(here: cell) { n = first(g(here)).col % 4 }",
    },
    Feature {
        name: "several names in a for",
        moves: "{ for i in 0..1, k in <numbers> { n = (2 * n + i + k) % 4; if <bool> { break } } } | { <nested> }",
    },
    Feature {
        name: "several names in an expression",
        moves: "{ n = count([i for i in 0..n, k in <numbers> where i < k]) % 4 } | { n = max(i in 0..n, k in 1..2: i * k) % 4 } | { flag = any(i in 0..n, k in <numbers>: i == k) }",
    },
    Feature {
        name: "pushing some",
        moves: "&(d: dir) { require p + d in g + {q.cell}; step p d pushing q, m in g where m.row >= p.row } | &(m: g, d: dir) { step m d pushing o in g where o.name == m.name, p }",
    },
    Feature {
        name: "together",
        moves: "&(d: dir) { together { step p d; try { step q d } } } | &(d: dir) { together { for m in g { try { step m d } } } } | &{ <together> }",
    },
    Feature {
        name: "cycle",
        moves: "~{ cycle [<first>, <last>] by n } | ~{ cycle [here for here in cell where here.row == p.row] }",
    },
    Feature {
        name: "around",
        moves: "@(c: around(p)) { p = c } | @{ n = count(around(<cell>)) % 4 }",
    },
    Feature {
        name: "ray",
        moves: "@(d: dir) { p = last(ray(p, d)) } | @{ n = count(<beam>) % 4 }",
    },
    Feature {
        name: "region",
        moves: "@{ n = count(<patch>) % 4 } | @(c: region(p, a -> here: here not in mark or a in mark)) { p = c }",
    },
    Feature {
        name: "wall if",
        moves: "#(d: dir) { flag = not flag; step p d } | #{ n = (n + 1) % 4; flag = not flag; <passage> }",
    },
];
