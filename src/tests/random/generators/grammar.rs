//! What random programs are made of. `<name>` stands for any of that name's choices.
//!
//! Choices are parted by ` | `. The first has no `<name>` of its own kind, and ends the recursion.
//! The marks before a choice, such as `@`, say what it needs: `choice.rs` lists them.
//!
//! Locals take the names of variables and defs, and so reach the choices that stand in their scope.

/// The choices for which `<name>` stands.
pub fn choices_for(name: &str) -> Option<&'static str> {
    let (_, choices) = GRAMMAR.iter().find(|(known, _)| *known == name)?;
    Some(choices)
}

/// Each name, and its choices.
const GRAMMAR: &[(&str, &str)] = &[
    (
        "int",
        "n | 1 | 2 | 0 | -3 | n | k | k | (<int> + <int>) | (<int> - <int>) | (<int> * <int>) | (<int> / 2) | (<int> % 3) | (<int> / (n + 1)) \
        | (<int> % (n - 5)) | !(7 / <int>) | abs(<int>) | sign(<int>) | min(<int>, <int>) | max(<int>, <int>) | count(ring) | count(mark) | rows \
        | (if <bool> then <int> else <int>) | (if p in weight then p.weight else 0) | !<near>.weight | twice(<int>) | count(d in dir: can_step(p, d)) \
        | count('a'..<near>.symbol) | first(i in 0..<int>: i > 0) | count(<ints>) | distance(<near>, <near>) | @<cell>.row | @<cell>.col \
        | @distance(<cell>, <cell>) | @count(<cells>) | &<piece>.width | &count(m in g: <member>) | int('7') | ^floors | ^@<cell>.floor \
        | <list>[<index>] | count(<list>) | first(<list>) | first(<ints>) | sum(k in <numbers>: <int>) | min(k in <numbers>: <int>) \
        | max(k in <numbers>: <int>) | =tally(<int>) | int(symbol(<int> % 12)) | @<link>.fare | @count(links(<cell>)) | @count(<path>) \
        | &sum(m in g: m.col) | &max(m in g: distance(m, p)) | @min(here in <cells>: <int>)",
    ),
    ("index", "1 | 2 | n | (n + 1) | count(xs) | <int>"),
    (
        "ints",
        "(0..n) | (0..<int> % 5) | {<int>, <int>} | (1..3) | (<ints> + <ints>) | (<ints> - {n}) | {<int> for k in <numbers>} \
        | {k for k in <numbers> where <bool>}",
    ),
    ("numbers", "xs | <ints> | <list>"),
    (
        "list",
        "xs | xs | [1, 0, 2] | [<int>] | [n, <int>] | (<list> + <list>) | reverse(<list>) | <list>[<index>..<index>] | <list>[2..3] \
        | [<int> for k in <numbers>] | [k for k in <numbers> where <bool>] | (if <bool> then <list> else <list>) | (if <bool> then [] else <list>) \
        | =sifted(<list>) | @[here.col for here in <cells> toward <dir>] | &[m.row for m in g where <member>] | &[m.col for m in g toward <dir>]",
    ),
    (
        "path",
        "route | route | [<cell>, p] | (<path> + [<cell>]) | reverse(<path>) | <path>[<index>..2] | [here for here in <cells> where <bool>] \
        | [<cell> for here in <path> toward <dir>] | &[m for m in g]",
    ),
    (
        "link",
        "ticket | first(links) | first(links(<cell>)) | first(l in links: l.to != <cell>) | (if <bool> then <link> else <link>)",
    ),
    (
        "bool",
        "flag | true | (n > 1) | (<int> < <int>) | (<int> == <int>) | (<int> >= <int>) | (not <bool>) | (<bool> and <bool>) | (<bool> or <bool>) \
        | (<bool> == <bool>) | can_step(p, <dir>) | (<near> in mark) | (<near> in wall) | (<near> not in mark + wall) | (<dir> == <dir>) \
        | (<dir> in <dirs>) | (<sym> in ring) | (<sym> < <sym>) | (<sym> == 'a') | (ring == {}) | (<int> in <ints>) | (mood == calm) | (mood < wild) \
        | any(d in <dirs>: p + d in mark) | all(d in dir: (p + d).symbol != 'b') | (<dirs> == <dirs>) | (if <bool> then <bool> else <bool>) \
        | @(<cell> == <cell>) | @(<cell> in <cells>) | @(<cells> == <cells>) | @any(c in <cells>: c.row == 1) | &(<piece> is <piece>) \
        | &any(m in g: <member>) | &all(m in g: <member>) | &can_step(<piece>, <dir>) | &(<piece>.name == 'x') | (<list> == <list>) \
        | (<list> != []) | (<int> in <list>) | all(k in <list>: <bool>) | (next(mood) == wild) | @(<cell> in <path>) | @(<path> == <path>) \
        | @(<link> == <link>) | @(<link> in links(<cell>)) | ~(here.symbol == <tile>) | ~(here in mark) | ~(here not in wall)",
    ),
    (
        "member",
        "m in mark | m.row == p.row | m == p + <dir> | can_step(m, <dir>) | m.col > <int> | m.name == 'y' | (m + N).symbol == '.' | true \
        | ?m.heading == way",
    ),
    (
        "dir",
        "E | N | S | W | way | way | (<dir> + <turn>) | (if <bool> then <dir> else <dir>) | (if p in flow then p.flow else S) | ?p.heading \
        | first(d in dir: can_step(p, d)) | ^U | ^D | <side> | next(next(<side>)) | !next(<dir>) | first(<dirs>) | [E, way, S][<index>]",
    ),
    ("turn", "R | L | B | (if <bool> then F else L) | %LL | %RR"),
    (
        "dirs",
        "{N, E} | {<dir>, <dir>} | (if p in exits then p.exits else {S, W}) | (<dirs> + {<dir>}) | (<dirs> - <dirs>) \
        | {d + <turn> for d in <dirs>} | {d for d in dir where can_step(p, d)}",
    ),
    (
        "sym",
        "'a' | p.symbol | <near>.symbol | lower(<sym>) | upper(<sym>) | (if <bool> then 'b' else <sym>) | symbol(n) | first(ring)",
    ),
    (
        "tile",
        "'a' | '.' | '#' | 'b' | '-' | '/' | <near>.symbol | here.symbol | (if <bool> then <tile> else <tile>) | symbol(<int> % 2) \
        | ['.', 'b', '#'][<index>] | !<sym>",
    ),
    (
        "near",
        "p.cell | here | here | (p + <dir>) | (p - <dir>) | (p + NE) | (p + <dir> * 2) | (p + (n, -1)) | (if <bool> then <near> else <near>) \
        | (here + <dir>) | =ahead(<dir>)",
    ),
    (
        "cell",
        "<near> | here | <place> | (<floor><int>, <int>) | spot | (<cell> + <dir>) | (<cell> - (1, 0)) | (<cell> * 2 - p) \
        | first(c in <cells>: c != p) | (if <bool> then <cell> else <cell>) | &<piece>.cell | <path>[<index>] | first(<cells>) | <link>.to \
        | <link>.from | &first(g)",
    ),
    (
        "cells",
        "mark | trail | {<cell>, <cell>} | (<cells> + <cells>) | (<cells> - <cells>) | reach(p) | wall | (if <bool> then <cells> else <cells>) \
        | &g | &<piece>.cells | &reach(<piece>) | {<cell> for here in <cells>} | {here for here in cell where <bool>} | {p + d for d in <dirs>} \
        | {l.to for l in links(<cell>)} | &{m for m in g where <member>}",
    ),
    ("piece", "p | q | first(m in g: <member>) | (if <bool> then <piece> else <piece>)"),
    ("pushed", "g | g | g, q | q | g, p"),
    (
        "local",
        "n = (n + 1) % 4 | n = <int> | n += <int> | flag = <bool> | way = <dir> | xs += <int> | xs = <list> | xs[<index>] = <int> | require <bool> \
        | if <bool> { <local> } else { <local> } | for k in <numbers> { <local>; if <bool> { break } } | try { <local>; require <bool> } else { <local> }",
    ),
    (
        "stmt",
        "n = (n + 1) % 4 | step p <dir> | step p <dir> | require <bool> | n = <int> | flag = <bool> | way = <dir> | way += R | mood = wild | p = <near> \
        | p.heading = <side> | !p.heading = <dir> | ring += lower(<sym>) | ring -= <sym> | ring = ring + {'a'} - {<sym>} | rotate all clockwise | rotate mark half \
        | if <bool> { <stmt> } | if <bool> { <stmt>; <stmt> } else { <stmt> } | repeat <int> % 4 { <stmt> } | repeat 2 { <stmt>; if <bool> { break } } \
        | if true { var left = 5; while left > 0 and can_step(p, way) { step p way; left -= 1; if <bool> { break } } } \
        | while n < 3 { n += 1; if <bool> { flag = not flag } } | shove(<dir>) | rotate flow clockwise \
        | for d in <dirs> where <bool> { step p d } | for i in <numbers> { if <bool> { break }; n = abs(n + i) % 4 } \
        | if true { let k = <int>; <stmt>; n = abs(k) % 4 } | @p = <cell> | @spot = <cell> | @trail += <cell> | @trail -= <cells> | @trail = <cells> \
        | @rotate <near> counterclockwise | @rotate {p.cell, spot} clockwise | &step q <dir> | &q = <cell> | &if can_step(q, way) { step q way } \
        | &for m in g where <member> { step m <dir> } | &for m in g { if can_step(m, way) { step m way } } | &for m in g { n = (2 * n + m.row) % 4 } \
        | &if true { let m = <piece>; step m <dir> } | &if true { let m = first(m in g: <member>); m = <cell> } | &for m in {p, q} { step m way } \
        | mood = next(mood) | <edit> | <edit> | <attempt> | <attempt> | <assignable> | <ordered> | require <bool> because \"No.\" \
        | @route = <path> | @route = ([p] + route)[1..2] | @ticket = <link> | @p = <link>.to | &<push> | ~<paint> | ~<paint> | ~<paint> | ~<paint> \
        | ~<swap> | ~<swap> | ~<turning> | *<remove> | *<remove> | *<add> | *<add>",
    ),
    (
        "edit",
        "xs[1] = n % 3 | xs[<index>] = <int> % 3 | xs[<index>] += 1 | xs[<index>] -= 1 | xs = reverse(xs) | xs += <int> % 3 | xs += <list> | xs = <list>",
    ),
    (
        "attempt",
        "try { require flag } | try { <stmt> } | try { <stmt>; <stmt> } else { <stmt> } | try { <stmt>; require <bool> } else { <stmt> } \
        | repeat 2 { try { <stmt>; if <bool> { break }; <stmt> } else { <stmt> } } | for k in 1..2 { try { <stmt>; require <bool> } else { break } }",
    ),
    (
        "assignable",
        "if true { var i = n; i += 1; n = i % 4 } | if true { var n = <int>; <stmt>; <local>; flag = n % 2 == 0 } \
        | if true { var xs: list of int = <list>; <edit>; <local>; n = sum(k in xs: k) % 4 } | if true { var way = <dir>; <local>; <stmt>; flag = way == E } \
        | if true { var seen: set of int = {}; for k in <numbers> { if <bool> { seen += k } else { seen -= <ints> } }; n = count(seen) % 4 } \
        | if true { var here: cell = p; repeat 2 { if <bool> { here += <dir> } }; p = here } \
        | @if true { var trail = <cells>; <stmt>; if <bool> { trail -= <cells> } else { trail += <cell> }; flag = <cell> in trail } \
        | @if true { var here = <cell>; for k in 1..2 { <stmt>; here = <cell> }; n = here.col % 4 }",
    ),
    (
        "ordered",
        "@for here in mark toward E { n = (2 * n + here.col) % 4 } | @for here in <cells> toward <dir> where <bool> { n = (3 * n + here.row + 2 * here.col) % 4 } \
        | @for here in <path> toward <dir> { try { p = here; break } } | &for m in g toward way { try { step m way } } \
        | &for m in g toward <dir> where <member> { n = (3 * n + m.col) % 4; <stmt> } | &for m in {p, q} toward <dir> { try { step m <dir> } }",
    ),
    (
        "push",
        "step p way pushing g | step p <dir> pushing <pushed> | step first(m in g: <member>) <dir> pushing <pushed> | step q <dir> pushing <pushed>",
    ),
    (
        "paint",
        "p.symbol = 'a' | <near>.symbol = <tile> | <cell>.symbol = <tile> | if here in mark { here.symbol = <tile> } \
        | if true { let here = <cell>; if <bool> { here.symbol = <tile> } else { <stmt> } } \
        | if true { let here = <cell>; require here.symbol == <tile>; <stmt>; here.symbol = <tile> } \
        | for here in <cells> where <bool> { <stmt>; here.symbol = <tile> } | for here in mark { (here + <dir>).symbol = <tile> } \
        | if true { let old = <cells>; <paint>; n = count(old) % 4; flag = p in old } | repaint(<cell>, <tile>, <cells>) \
        | if true { var here = <cell>; var s = <tile>; repeat 2 { try { here.symbol = s }; s = <tile>; here += <dir> } } \
        | &for m in g where <member> { m.symbol = <tile> }",
    ),
    (
        "swap",
        "swap p, p + way | swap <near>, <near> | swap <cell>, <cell> | swap <place>, <place> | for here in mark { try { swap here, here + <dir> } } \
        | if true { let here = <cell>; if <bool> { swap here, <place> } }",
    ),
    (
        "turning",
        "rotate p.cell clockwise | rotate <place> clockwise | rotate <cells> - wall half | if <bool> { rotate here clockwise } | rotate flow counterclockwise",
    ),
    (
        "remove",
        "remove first(m in g: not (m is q)) | for m in g where not (m is q) and <member> { remove m } | !remove first(m in g: <member>) \
        | for m in g { for o in g where not (o is m or o is q) and o.row == m.row { remove o } } \
        | if true { let m = first(m in g: not (m is q)); remove m; <add>; flag = any(o in g: o is m) } \
        | !if true { let m = first(m in g: <member>); <stmt>; step m <dir> } | for m in g where not (m is q) { remove m; try { <add> } }",
    ),
    (
        "add",
        "add g at p + way facing E | add g at <cell> facing <side> | add g at <near> facing <side> | add g at <place> facing W \
        | for m in g { try { add g at m + <dir> facing <side> } }",
    ),
    (
        "move",
        "<cost> { <stmt> } | (d: dir) <cost> { step p d; <stmt> } | <cost> { <stmt>; <stmt> } | (d: <dirs>, i: 1..2) <cost> { repeat i { step p d } } \
        | (d: compass) <cost> { require <bool>; p = p + d } | (b: bool, t: {L, R}) <cost> { flag = b; way += t } | (s: ring) { ring -= s; <stmt> } \
        | @(c: <cells>) <cost> { p = c } | &(m: g, d: dir) <cost> { step m d } | &(m: g, d: dir) { repeat 9 { if not can_step(m, d) { break }; step m d } } \
        | &(m: g, c: reach(m)) <cost> { m = c } | &(m: {q, p}, d: <dirs>) { step m d; <stmt> } | &(m: g) { step m (if m.width > 1 then E else S) } \
        | &(d: dir) { let m = first(m in g: m == p + d); step m d; step p d } | (k: <numbers>) <cost> { <stmt> } | ~(here: <cells>) { <paint> } \
        | !(d: dir) { while can_step(p, d) and p + d not in mark and n < 3 { step p d; n += 1 } } | @(l: links(p)) cost l.fare { p = l.to }",
    ),
    (
        "scanning",
        "(d: dir) { step p d; <scan> } | { <scan>; <stmt>; <scan> } | (k: 0..2) { try { <stmt>; <scan>; require <bool> }; <scan> } \
        | (k: 0..2, way: {E, S}) <cost> { require <bool>; require <bool> and <scanned> != k; <stmt> } \
        | (k: <numbers>, here: cell) <cost> { require <cellwise> and <cellwise>; let n = <scanned>; require n >= k; p = here } \
        | (m: g, k: 1..2) { require <memberwise> and <memberwise>; let here = m + <dir>; require <bool>; m = here } \
        | (k: 1..3, m: g) { require m == <near>; <stmt>; <scan> } | !(k: 0..2, i: 0..1) cost k - i { require k > 0; <stmt> } \
        | !(k: 0..2, i: 0..1) { require 2 / i > 0; require k > 0 and k < 0 } | !(k: 0..1, i: 0..2 / k) { require k > 0; n = i }",
    ),
    (
        "scan",
        "n = <scanned> % 4 | n = (n + <scanned> + <scanned>) % 4 | for k in 0..2 { n = (3 * n + <scanned>) % 4; try { <stmt> } } \
        | for m in g where <memberwise> and <memberwise> { try { step m <dir> }; n = (2 * n + m.col) % 4 } \
        | for m in g where <memberwise> { try { <stmt> }; n = (2 * n + m.col) % 4 } \
        | for here in <region> where <cellwise> and <cellwise> { try { <stmt> }; n = (2 * n + here.col) % 4 } \
        | if true { var here: cell = p; for m in g where m == here { here += <dir>; n = (n + 1) % 4 } } \
        | if true { let before = [m.col for m in g]; <stmt>; flag = before == [m.col for m in g] } \
        | if true { var trail = {here for here in <region> where <cellwise>} - wall; <stmt>; trail += <cells>; flag = <cell> in trail } \
        | if true { var xs = [1, 2, 0]; while xs != [] { n = (2 * n + xs[1]) % 4; xs = xs[2..count(xs)]; if n == 3 { xs += xs; break } } } \
        | <flood> | <flood> | <flood> | for here in <path> + [<near>] { if <tilewise> and <tilewise> { n = (n + 1) % 4 }; require <tilewise> and <tilewise> } \
        | if true { var trail = {<cell>}; repeat 3 { trail += {here + <dir> for here in trail where <tilewise>}; trail -= <cell> }; n = count(trail) % 4 } \
        | *if true { let some = {m for m in g where <member>}; <remove>; try { <add> }; n = count(some) % 4; for m in some { <scan> } }",
    ),
    (
        "flood",
        "if true { var todo = [<cell>]; var left = 20; while todo != [] { let here = todo[1]; todo = todo[2..count(todo)]; left -= 1; \
            if left > 0 and <tilewise> and <tilewise> { <visit>; todo += <beside> } }; n = (n + left) % 4 } \
        | if true { var todo = <path> + [<near>]; var left = 9; let s = <tile>; while todo != [] { let here = todo[1]; todo = todo[2..count(todo)]; \
            if <sieve> { left -= 1; if left == 0 { break }; <visit>; todo += <beside> } }; n = (n + left) % 4 } \
        | if true { let s = <tile>; for here in <cells> where <sieve> { <visit> }; n = (n + count(here in <cells>: <sieve>)) % 4 }",
    ),
    (
        "sieve",
        "here in mark | here not in wall and here.symbol == s | here in cell and here not in mark | here not in wall | !here in cell and here.weight == n",
    ),
    (
        "visit",
        "n = (3 * n + here.col) % 4 | ~here.symbol = <tile> | ~try { here.symbol = <tile> } | if <bool> { break }",
    ),
    (
        "beside",
        "[here + d for d in dir] | [here + E, here + <side>] | [here + d for d in <dirs> where <tilewise>] | [here + E, p + E, here - E]",
    ),
    (
        "tilewise",
        "here not in wall | here not in wall | here in mark | here not in mark | here in cell | here.symbol == '.' | here.symbol == <sym> \
        | p.symbol == here.symbol | !here.weight == 2 | (here + E) not in wall",
    ),
    (
        "scanned",
        "count(m in g: <memberwise>) | count(m in g: <memberwise> and <memberwise>) | count(here in <region>: <cellwise> and <cellwise>) \
        | (if all(m in g: not (<memberwise>) or <member>) then 1 else 0) | first(m in g: <memberwise>).col \
        | sum(k in [here.row for here in <region> where <cellwise>]: k) | count(<cells>) | =tally(k) | column(k) | column(<near>.col)",
    ),
    ("region", "cell | mark | mark | wall | {<first>, <place>, <last>} | <cells>"),
    (
        "cellwise",
        "here.col == k | here.row == p.row | here.col == n + 1 | here.row > 1 | distance(here, p) == 1 | here != p | here.col == <int> \
        | here in g | any(m in g: m == here) | <bool>",
    ),
    (
        "memberwise",
        "m == p + <dir> | m == p | <near> == m | m == <cell> | m == <place> | m.name == 'x' | m.name == ['x', 'y', 'z'][n % 3 + 1] \
        | m.width == k | not (m is q) | any(o in g: o == m + <dir> and o.name == m.name) | <member>",
    ),
    ("cost", " |  |  | @cost 0 | @cost 3 | @cost n | @cost abs(<int>) | @cost 70 * (n + 1)"),
    (
        "extra",
        " |  |  | after { try { <stmt> } } | !after { <stmt> } | after { if <bool> { <stmt> } } | !lose n == 3 and <bool> \
        | lose n == 3 and flag because \"Lost.\"",
    ),
    (
        "weather",
        "after { way += R } | after { ring = {'a'} + ring - {first(ring + {'c'})} } | after { <local> } | after { mood = next(mood); <stmt> } \
        | &after { for m in g { try { step m E } else { try { m = <place> } } } } | after { rotate flow clockwise } \
        | &after { for m in g where not (m is q) { try { m = (m + SE) } else { try { m = <place> } } } } \
        | @after { for c in trail + {<place>} { for d in {E, S} where c + d not in wall { trail += c + d } } } \
        | ~after { for c in mark { try { swap c, c + E } } } | after { let k = n; n = (k + 1) % 4 } | after { n += 1 }",
    ),
    (
        "goal",
        "n == 2 and flag | <last> | <last> | <last> | !p == <last> and <bool> | p in mark and n == 2 | not (p == <first> or n < 2) | @p.row == rows \
        | &any(m in g: m.row == 1) and p.col > 1 | &q == <place> | &<first> in g | n == 3 | ~count(mark) == 2 and p != <first> | *count(g) == 1",
    ),
];

/// Each name that a program may use, and the choices of its declaration. A name is declared only
/// if it is used, which keeps states few. A declaration may use the names that come after it.
pub const DECLARATIONS: &[(&str, &str)] = &[
    (
        "tally",
        "def tally(k: int) { var n = k; var flag = flag; var way = way; var xs: list of int = [k]; <local>; <local>; return n + <int> }",
    ),
    (
        "sifted",
        "def sifted(all: list of int) { var xs: list of int = []; for k in all where <bool> { xs += k }; return xs }",
    ),
    (
        "ahead",
        "def ahead(d: dir) { var here: cell = p; repeat 2 { if here + d in wall { break }; here += d }; return here }",
    ),
    (
        "repaint",
        "action repaint(here: cell, s: symbol, old: set of cell) { here.symbol = s; if here in old { n = count(old) % 4 } }",
    ),
    ("shove", "action shove(d: dir) { if can_step(p, d) { step p d } }"),
    (
        "column",
        "def column(i: int) = count([c for c in mark where c.col == i]) + count(c in cell: c.col == i and c in g)",
    ),
    ("twice", "def twice(i: int) = 2 * i"),
    ("here", "def here = p.cell"),
    ("k", "def k = 1"),
    ("n", "var n: 0..3 = 0"),
    ("flag", "var flag: bool = false"),
    ("way", "var way: dir = E"),
    ("mood", "enum Mood { calm, wild, tired }\nvar mood: Mood = calm"),
    ("ring", "var ring: set of 'a'..'c' = {'c'}"),
    ("xs", "var xs: list of 0..2 limit 3 = [2, 0] | var xs: list of 0..2 = [1, 2, 0]"),
    ("spot", "var spot: cell = <first>"),
    ("trail", "var trail: set of cell = {} | var trail: set of cell = {<first>}"),
    ("route", "var route: list of cell limit 2 = [<first>]"),
    ("ticket", "var ticket: links = first(links)"),
    (
        "links",
        "link <first> <-> <place> -> <place> { fare = 2 }\nlink <place> -> <last>, <first> -> <place> { fare = 1 }",
    ),
];

/// The tiles of every program that has a board.
pub const TILES: &str = "tile '.'\ntile '#' wall\ntile 'a', 'B' { is mark; weight = 2 }\n\
    tile 'b' { flow = E; exits = {N, E}; weight = -1 }\ntile '-' doors E W S\n\
    tile '/' turns N: R F, E: L, any: F L B\ntile '0', '1' weight = int(symbol)\n";
