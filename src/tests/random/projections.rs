//! Pattern databases over slots and values. Any pattern must give a consistent bound, and those that
//! are chosen must change no answer.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::any_route::PROBED;
use super::bounds::{Graph, bounds_at_start};
use super::generators::random_rules::{Cast, program};
use super::generators::shapes::Shape;
use super::oracle::Oracle;
use super::packed::hold_ways_against;
use super::*;
use crate::compile::project::{Implications, SlotDetail, SlotPattern};
use crate::compile::task::{Holds, Layout};
use crate::compile::{Horizon, compile};
use crate::prove::{ProjectionTable, TableAllowance};
use crate::search::algorithm::SearchBudget;
use crate::search::{DEAD, Estimator};

const PATTERNS_PER_LEVEL: usize = 6;
const MOST_STATES: usize = 3000;
const TIMED: Thresholds = Thresholds { bits_for_timeline: 0, ..BOUNDED };

/// Keeps some slots whole, some values of others, and takes a few to be as they are at the start.
fn random_pattern(layout: &Layout, start: &[u64], rng: &mut Rng) -> SlotPattern {
    let mut pattern = SlotPattern::default();
    let tenths_kept = rng.u32(3..10);
    for (id, slot) in layout.slots.iter().enumerate() {
        let is_sorted = matches!(slot.holds, Holds::Piece(_)) && !layout.is_alone(id);
        if is_sorted || rng.u32(0..10) >= tenths_kept {
            continue;
        }
        let detail = match rng.u32(0..16) {
            _ if slot.greatest >= 64 => SlotDetail::Whole,
            0 => SlotDetail::Fixed(slot.field.get(start)),
            1..=4 => SlotDetail::Values((0..=slot.greatest).filter(|_| rng.bool()).collect()),
            _ => SlotDetail::Whole,
        };
        pattern.details.insert(id, detail);
    }
    pattern
}

/// The estimates of a level's first states under some random patterns, each seen to be consistent.
fn estimates_by_random_patterns(level: &Level, seed: u64) -> Vec<Vec<u32>> {
    let world = world_of(level);
    let Some(graph) = Graph::new(&world, 300) else { return Vec::new() };
    let limits = Limits::default();
    let rules = compile(&world, &graph.states[0], BOUNDED, Horizon::None, &limits);
    let Some(factored) = rules.factored_task(&world) else { return Vec::new() };
    let task = &factored.task;
    let states: Vec<u64> = graph.states.iter().flat_map(|own| rules.layout.packed(own)).collect();
    let start = &states[..task.layout.words];

    let implications = Implications::new(task);
    let allowance = TableAllowance { effort: 1 << 15, bytes: u64::MAX };
    let mut budget = SearchBudget::new(&limits);
    let mut rng = Rng::with_seed(seed);
    let mut all = Vec::new();
    for _ in 0..PATTERNS_PER_LEVEL {
        let pattern = random_pattern(&task.layout, start, &mut rng);
        let attempt =
            ProjectionTable::attempt(task, &implications, &pattern, start, allowance, &mut budget);
        if let Ok(table) = attempt.unwrap().table {
            let mut estimates = Vec::new();
            table.estimate(&states, &mut estimates);
            graph.assert_consistent(&estimates);
            all.push(estimates);
        }
    }
    all
}

#[test]
fn every_pattern_gives_a_consistent_bound() {
    let mut telling = 0;
    let mut with_dead = 0;
    for seed in cases(900) {
        let text = match seed % 3 {
            0 => program(seed, Shape::for_seed(seed / 3), Cast::Alone),
            1 => program(seed, Shape::for_seed(seed / 3), Cast::Crowd),
            _ => planted(seed / 3),
        };
        let tables = with_level(seed, &text, |level| estimates_by_random_patterns(level, seed));
        for estimates in tables.unwrap_or_default() {
            telling += u64::from(estimates.iter().any(|estimate| (2..DEAD).contains(estimate)));
            with_dead += u64::from(estimates.contains(&DEAD) && estimates.contains(&0));
        }
    }
    assert_coverage(
        telling > 1300 && with_dead > 150,
        &format!("{telling} tell, {with_dead} find dead states"),
    );
}

/// Rules that projections suit. Most have one case that breaks their regularity.
fn planted(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    match seed % 4 {
        0 => stack(&mut rng),
        1 => rings(&mut rng),
        2 => errands(&mut rng),
        _ => robots(&mut rng),
    }
}

fn one_of<'c>(rng: &mut Rng, choices: &[&'c str]) -> &'c str {
    choices[rng.usize(..choices.len())]
}

/// Values that move within a list.
fn stack(rng: &mut Rng) -> String {
    let mut stack = [1, 2, 3, 4, 5];
    rng.shuffle(&mut stack);
    let cost = one_of(rng, &["", "cost n", "cost stack[1] - 1"]);
    let exception = one_of(
        rng,
        &[
            "",
            "move cheat { require stack[1] == 4 and stack[5] == 2; stack = [1, 2, 3, 5, 4] }",
            "move drop { require stack[1] == 5 and stack[2] == 3; stack = stack[2..5] }",
            "move risk { require stack[1] == 2 and 6 / (stack[2] + stack[3] - 4) > 9 }",
            "move blur { require stack[3] == 5 and stack[4] == 4; stack[4] = 5 }",
        ],
    );
    let goal = one_of(rng, &["[1, 2, 3, 4, 5]", "[1, 2, 3, 4, 5] or stack == [1, 2, 3, 4]"]);
    format!(
        "board none; var stack: list of 1..5 = {stack:?}
        move flip(n: 2..5) {cost} {{ stack = reverse(stack[1..n]) + stack[n + 1..5] }}
        {exception}
        goal stack == {goal}"
    )
}

/// Symbols that go round among tiles.
fn rings(rng: &mut Rng) -> String {
    let mut symbols = ['a', 'a', 'b', 'b', 'c', 'd'];
    rng.shuffle(&mut symbols);
    let top = String::from_iter(&symbols[..3]);
    let bottom = String::from_iter(&symbols[3..]);
    let exception = one_of(
        rng,
        &[
            "",
            "move paint { require (1, 1).symbol == 'd' and (2, 3).symbol == 'c'; (1, 2).symbol = 'a' }",
            "move trade cost 0 { require (1, 1).symbol == (2, 1).symbol; swap (1, 3), (2, 2) }",
        ],
    );
    format!(
        "tile 'a'..'d'; grid \"\"\"\n{top}\n{bottom}\n\"\"\"; goal grid \"\"\"\naab\nbcd\n\"\"\"
        move turn(col: 1..2) {{ let c = (1, col); swap c, c + E; swap c, c + E + S; swap c, c + S }}
        {exception}"
    )
}

/// Things that are used up, and a beat that goes on by itself.
fn errands(rng: &mut Rng) -> String {
    let mut cells: Vec<char> = "@Xccck=#....".chars().collect();
    rng.shuffle(&mut cells);
    let rows: Vec<String> = cells.chunks(4).map(String::from_iter).collect();
    let grid = rows.join("\n");
    let beat = one_of(rng, &["(beat + 1) % 3", "min(beat + 1, 7)", "beat + 1", "0"]);
    let exception = one_of(
        rng,
        &[
            "",
            "move leap { require beat == 2 and keys == 1; you = first(c in exit: c != you) }",
            "move sweep cost 2 { require you.col == 4; for c in chip { c.symbol = '.' } }",
            "move risk { require keys == 1 and 1 / (count(chip) + you.row - 1) > 1 }",
        ],
    );
    format!(
        "tile '.'; tile '#' wall; tile 'c' is chip; tile 'k' is key; tile '=' is door
        tile 'X' is exit; tile '@' holds you; piece you; var keys: 0..1 = 0; var beat: 0..20 = 0
        move walk(d: dir) {{ step you d
            if you in key {{ keys += 1 }}; if you in door {{ keys -= 1 }}
            if you in chip + key + door {{ you.symbol = '.' }} }}
        {exception}
        after {{ beat = {beat} }}
        lose you.col == 2 and you.row == beat
        goal you in exit and chip == {{}}
        grid \"\"\"\n{grid}\n\"\"\""
    )
}

/// Pieces that all move at once.
fn robots(rng: &mut Rng) -> String {
    let mut cells: Vec<char> = "abcABC".chars().collect();
    rng.shuffle(&mut cells);
    let rows: Vec<String> = cells.chunks(3).map(String::from_iter).collect();
    let grid = rows.join("\n");
    let apart = one_of(
        rng,
        &["all(i in 1..3: all(j in 1..i - 1: now[i] != now[j]))", "a != b or c.row == 1"],
    );
    let goal = one_of(rng, &["all", "all", "not any"]);
    let home = if goal == "all" { "==" } else { "!=" };
    format!(
        "tile 'a' holds a; tile 'b' holds b; tile 'c' holds c; tile 'A'..'C'; piece a; piece b; piece c
        move both(d: dir, e: dir) {{ step a d; step b e; let now = [a, b, c]; require {apart} }}
        move last(d: dir) {{ step c d; if a.row == b.row {{ try {{ step a d }} else {{ step b d }} }} }}
        goal {goal}(r in {{a, b, c}}: r.symbol {home} upper(r.name))
        grid \"\"\"\n{grid}\n\"\"\""
    )
}

#[test]
fn the_tables_that_are_chosen_change_no_answer() {
    let mut kinds_with_tables = BTreeSet::new();
    let mut with_tables = 0;
    for seed in cases(400) {
        let text = planted(seed);
        let hold = |level: &Level| {
            let world = world_of(level);
            let Some(oracle) = Oracle::new(level, MOST_STATES) else { return };
            let truth = hold_ways_against(&oracle, &world, &[PLAIN, BOUNDED, TIMED]);
            let answer = run(&world, PROBED, Request::ROUTE);
            assert_eq!(answer.outcome.route().map(texts), truth.first());
            let parts = answer.stats.bound.map_or(Vec::new(), |bound| bound.parts);
            if parts.iter().any(|part| part.contains("of the state")) {
                kinds_with_tables.insert(seed % 4);
                with_tables += 1;
            }
        };
        with_level(seed, &text, hold).expect(&text);
    }
    assert!(with_tables > 0);
    assert_coverage(
        with_tables > 320 && kinds_with_tables.len() == 4,
        &format!("{with_tables} had tables, of the kinds {kinds_with_tables:?}"),
    );
}

#[test]
fn what_a_door_asks_for_is_found_in_any_wording() {
    // The exit is two steps away, but its door opens only after a walk to each end.
    let level = |more: &str, opens: &str, on_chip: &str| {
        format!(
            "tile '.'; tile '#' wall; tile 'c' is chip; tile '=' is door; tile 'X' is exit
            tile '@' holds you; piece you; var mood: 0..2 = 0; {more}
            move walk(d: dir) {{ step you d; if you in chip {{ {on_chip} }}
                if you in door {{ require {opens}; you.symbol = '.' }} }}
            move muse(m: 0..2) {{ mood = m }}
            goal exit; grid \"\"\"\n####X####\n####=####\nc...@...c\n\"\"\""
        )
    };
    let wordings = [
        level("", "chip == {}", "you.symbol = '.'"),
        level("var left: set of cell = chip", "count(left) == 0", "left -= you.cell"),
        level("var got: list of 0..1 = [0, 0]", "got == [1, 1]", "got[1 + you.col / 5] = 1"),
    ];
    assert_eq!(bounds_at_start(&wordings), [18; 3]);
}
