//! A second grammar, which some programs mix with the first: variables that a key chooses, several
//! names, ways, gates, and pieces that move together. It is written as `grammar.rs` is.

/// Further choices for a name of the first grammar, or all those of a name that only this one has.
pub fn more_choices_for(name: &str) -> Option<&'static str> {
    let (_, choices) = GRAMMAR.iter().find(|(known, _)| *known == name)?;
    Some(choices)
}

const GRAMMAR: &[(&str, &str)] = &[
    (
        "int",
        "score[1] | score[<key>] | score[n] | last(<list>) | count(bags[<bool>]) | p.hp | &<piece>.hp | &count(g(<cell>)) | &first(g(<near>)).hp \
        | &sum(m in g: m.hp) | count(k in <numbers>, i in 0..k: <bool>) | sum(k in <numbers>, i in <ints>: k * i) \
        | min(i in 0..n, k in i..2: <int>) | max(i in <ints>, k in <numbers>: i - k) | count(around(<near>)) | count(<beam>) | @count(<patch>) \
        | &count(m in g, o in g(m + <dir>): o.hp >= m.hp) | &count(first(m in g: <member>).bag) | !&count(<piece>.bag)",
    ),
    ("key", "0 | 1 | 2 | n | (n % 3) | k | <int>"),
    (
        "ints",
        "bags[flag] | bags[<bool>] | {i + k for i in 0..n, k in <numbers> where <bool>} | &first(m in g: <member>).bag",
    ),
    (
        "list",
        "piles[1] | piles[<index>] | [i * k for i in <ints>, k in <numbers> where i != k] | &[m.hp for m in g] \
        | &[m.hp + 3 * o.hp for m in g toward <dir>, o in g(m)] | &first(m in g: <member>).line",
    ),
    ("path", "<beam> | <beam>[1..2] | [here + d for here in <path>, d in {E, S}]"),
    ("beam", "ray(p, way) | ray(<near>, <side>) | @ray(<cell>, <side>) | !ray(<near>, <dir>)"),
    (
        "bool",
        "(score[<key>] > 0) | any(i in 0..n, k in <numbers>: <bool>) | all(d in <dirs>, i in 1..2: p + d * i not in wall) | @dust[<cell>] \
        | (<near> in around(<near>)) | @(<cell> in <beam>) | @(<cell> in <patch>) | &any(m in g(<cell>): <member>) | &all(m in g, o in g: m.hp <= o.hp + 1) \
        | (<int> in bags[<bool>]) | #(<near> in cell) | #(<near> in wall) | #(<near> in cell - mark) | #@(<cell> in <cells> + wall) | #can_step(p, <dir>)",
    ),
    (
        "member",
        "m.hp > 0 | m.hp == n | m.lit | 1 in m.bag | m.line != [] | m in around(p) | count(g(m)) > 1",
    ),
    ("piece", "first(g(<near>)) | first(m in g(<cell>): <member>)"),
    ("cell", "last(<path>) | first(<beam>)"),
    (
        "cells",
        "around(<cell>) | <patch> | <patch> | {here + d for here in <cells>, d in <dirs>} | #cell | #reach(p)",
    ),
    (
        "patch",
        "region(p, a -> here: a.symbol == here.symbol) | region(<cell>, _a -> here: <bool>) | region(<cells>, a -> here: <way>) \
        | region(p, a -> here: <way> or <way>) | &region(p, a -> here: here == a + way and here in g)",
    ),
    (
        "way",
        "here not in mark | here.col >= a.col | here == a + way | a in mark | here.symbol != <sym> | xs[here.col] > 0 | !here.weight > 0 \
        | &any(m in g(here): <member>) | &any(m in g(a), o in g(here): m.name == o.name) | <bool>",
    ),
    ("tile", "#'G' | #'C'"),
    (
        "gate",
        "flag | not flag | n > 1 | n % 2 == 0 | lower(symbol) in ring | symbol == 'G' and flag | p.col > 1 | p not in mark | score[1] == 0 | p.hp > 0 \
        | way == E | ?p.heading == E | &not any(m in g: m in mark) | !xs[n] > 0 | !2 / n > 1 | ~count(mark) > 1",
    ),
    (
        "pushed",
        "m in g where <member> | m in g | q, m in g where <member> | m in g(p + way), m in {q} where <bool>",
    ),
    ("local", "for i in 0..n, k in <numbers> where <bool> { <local>; if <bool> { break } }"),
    (
        "stmt",
        "<entry> | <entry> | <own> | &<own> | <nested> | <together> | &<together> | &<together> | ~<cycle> | #<passage> | #<passage>",
    ),
    (
        "entry",
        "score[1] = n % 3 | score[<key>] = <int> % 3 | score[<key>] += 1 | score[n % 3] -= 1 | bags[<bool>] += <int> % 3 | bags[flag] -= <int> \
        | bags[<bool>] = <ints> | piles[<index>] += <int> % 3 | piles[<index>] = <list> | piles[<index>][<index>] = n % 3 | @dust[<cell>] = <bool>",
    ),
    (
        "own",
        "p.hp = (p.hp + 1) % 3 | &<piece>.hp = <int> % 3 | &<piece>.hp -= 1 | &for m in g where <member> { m.hp = (m.hp + 1) % 3 } \
        | &for m in g { n = (3 * n + m.hp) % 4; m.hp = n % 3 } | &first(m in g: <member>).bag += <int> % 2 + 1 | &for m in g { m.bag -= n } \
        | &for m in g(<cell>) { m.line = (m.line + [n % 2])[<index>..3] } | &for m in g { m.hp = 0 }",
    ),
    (
        "nested",
        "for i in 0..1, k in <numbers> where <bool> { n = (2 * n + i + k) % 4; if <bool> { break } } | for i in 1..2, k in 0..n { <stmt> } \
        | &for m in g, d in {E, S}, o in g(m + d) where <member> { try { step o d }; n = (2 * n + o.col) % 4 } \
        | &for m in g(<near>) { try { step m <dir> } } | &for m in g toward <dir>, k in 1..2 { try { <stmt> } else { break } } \
        | *for m in g, o in g where not (o is m or m is q) and <member> { remove m; try { <add> } }",
    ),
    (
        "together",
        "together { <stmt> } | together { step p <dir>; <stmt> } | &together { step p <dir>; step q <dir> } \
        | &together { for m in g where <member> { step m way } } | &together { let was = p.cell; p = q; q = was } \
        | &together { for m in g { try { step m <dir> } }; <stmt>; flag = <bool> } | &together { q = <cell>; <own>; <ordered>; try { step q <dir> } } \
        | &repeat 2 { together { step q way; if <bool> { break }; shove(<dir>) } } | &try { together { <push>; <together> } } else { <stmt> } \
        | *together { <remove>; <add>; <stmt> } | *together { <add>; step p <dir> }",
    ),
    (
        "cycle",
        "cycle [<first>, <last>] | cycle [<first>, <place>, <last>] by <int> | cycle [p] + <beam> by n - 1 | cycle [here for here in <cells>] \
        | cycle [here for here in cell where here.row == p.row] by <int> | !cycle <path>",
    ),
    (
        "passage",
        "step p <dir> | step p way; flag = not flag | flag = not flag; step p <dir> | p = <near> | @p = first(reach(p) - {p.cell}) | &<push> \
        | &for m in g { try { step m way } } | &q = <cell> | *<add> | @if true { let old = wall; <stmt>; flag = <cell> in old }",
    ),
    (
        "add",
        "add g at <near> facing E with hp = <int> % 4 | add g at <cell> facing S with lit = <bool>, bag = {1} | add g at p facing W with line = <list>",
    ),
    (
        "move",
        "(k: 0..2) <cost> { score[k] = (score[k] + 1) % 3; <stmt> } | (a: 1..2) { piles[3 - a] += last(piles[a]); piles[a] = piles[a][1..count(piles[a]) - 1] } \
        | &(m: g(<near>), d: dir) <cost> { step m d; <stmt> } | &(m: g) cost m.hp { m.hp = (m.hp + 1) % 3 } | @(c: around(p)) <cost> { p = c } \
        | &(a: around(p) + {p.cell}, c: around(q) + {q.cell}) { together { p = a; q = c } } | @(c: <beam>) { p = c; <stmt> }",
    ),
    (
        "scanned",
        "count(g(<cell>)) | sum(m in g(<near>): m.hp) | count(<patch>) | sum(i in 0..2: score[i]) | sum(m in g: m.hp * m.col) | count(<beam>)",
    ),
    ("memberwise", "m.hp == k | m.lit | any(o in g(m + <dir>): o.hp == m.hp)"),
    (
        "weather",
        "after { score[n % 3] = (score[n % 3] + 1) % 3 } | after { score[1] = (score[1] + 1) % 3 } | after { p.hp = (p.hp + 1) % 3 } \
        | &after { for m in g { m.hp = (m.hp + 1) % 3 } } | ~after { try { cycle [<first>, <last>] } } \
        | &after { try { together { for m in g { step m E } } } }",
    ),
    (
        "goal",
        "score[1] == 2 | score[0] + score[2] > 2 | piles[2] != [] and n > 0 | &all(m in g: m.hp == 0) | &any(m in g: m.hp == 2 and m.row == 1) | p.hp == 0",
    ),
    (
        "looks",
        " | look p when <bool> color \"red\" | @look '.' label <int> | &look g label it.hp | &look g when it.lit shape ring | look piles shape stacks",
    ),
];

/// As `grammar::DECLARATIONS`, after which they come.
pub const MAPS: &[(&str, &str)] = &[
    (
        "score",
        "var score: map of 0..2 to 0..2 = 0 | var score: map of 0..2 to 0..2 = {1: 1, other: 0}",
    ),
    ("bags", "var bags: map of bool to set of 0..2 = {true: {1}, false: {}}"),
    (
        "piles",
        "var piles: map of 1..2 to list of 0..2 = {1: [2, 1], 2: []} | var piles: map of 1..2 to list of 0..2 limit 2 = [1]",
    ),
    (
        "dust",
        "var dust: map of <keys> to bool = false | var dust: map of <keys> to bool = {<last>: true, other: false}",
    ),
];

/// A variable that the members of `g` have, if the program uses it.
pub struct MemberVar {
    pub name: &'static str,
    /// Choices of its domain and its start value.
    pub declaration: &'static str,
    /// Another start value, for some members.
    pub other_start: &'static str,
}

pub const MEMBER_VARS: &[MemberVar] = &[
    MemberVar { name: "lit", declaration: "bool = false", other_start: "true" },
    MemberVar {
        name: "hp",
        declaration: "0..2 = 1 | 0..2 = 1 | 0..4000000000000000000 = 1",
        other_start: "2",
    },
    MemberVar { name: "bag", declaration: "set of 1..2 = {}", other_start: "{2}" },
    MemberVar {
        name: "line",
        declaration: "list of 0..1 limit 2 = [] | list of 0..1 = [0, 1]",
        other_start: "[1]",
    },
];
