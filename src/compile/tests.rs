//! What rules are compiled to. `tests::random` holds the results against a naive search.

use super::task::{FactoredTask, Op};
use super::{Horizon, Thresholds, compact_world_with, compile};
use crate::base::limits::Limits;
use crate::language::model::CostClaim;
use crate::search::algorithm::{Frontier, SearchBudget, Verdict, search};
use crate::search::{Indexing, Packed};
use crate::tests::fixtures::{architecture_block, level_of};

const ALWAYS: Thresholds =
    Thresholds { area_for_planes: 0, bits_for_kernel: 0, small_set: 0, ..Thresholds::USUAL };

/// A level as `prove` is given it.
pub struct FactoredLevel {
    pub task: FactoredTask,
    /// The packed start.
    pub start: Vec<u64>,
    pub slot_names: Vec<String>,
}

pub fn factored_level(text: &str) -> FactoredLevel {
    let level = level_of(text).expect(text);
    let world = compact_world_with(&level, &ALWAYS);
    let start = world.start();
    let compiled = compile(&world, &start, ALWAYS, Horizon::None, &Limits::default());
    let task = compiled.factored_task(&world).expect(text);
    let slots = 0..task.task.layout.slots.len();
    let slot_names = slots.map(|slot| task.task.layout.slot_name(&level, slot)).collect();
    FactoredLevel { task, start: compiled.layout.packed(&start).to_vec(), slot_names }
}

fn printed_task(text: &str) -> String {
    let level = level_of(text).unwrap();
    let world = compact_world_with(&level, &ALWAYS);
    let start = world.start();
    let compiled = compile(&world, &start, ALWAYS, Horizon::None, &Limits::default());
    compiled.task.as_ref().unwrap().print(&world)
}

#[test]
fn the_architecture_page_shows_the_true_task_of_its_rule() {
    assert_eq!(printed_task(architecture_block("maze")), architecture_block("text task"));
}

#[test]
fn a_move_that_no_state_allows_has_no_operator_and_a_possible_error_falls_back() {
    let printed = printed_task(
        "tile '.'; grid 1 x 1 of '.'
         var n: 0..3 = 3
         move never { require n > 5; n = 0 }
         move share { n = 3 / n }
         goal n == 1",
    );
    let expected = "\
slot n: 0..3
w0 = n
w1 = [1, 0, 0, 0][w0]
w2 = [0, 3, 1, 1][w0]
w3 = [0, 1, 0, 0][w0]
share: when 1, cost 1, n := w2
goal: w3
evaluator takes the moves: w1
";
    assert_eq!(printed, expected);
}

#[test]
fn threads_share_compiled_rules() {
    let level = level_of(include_str!("../../examples/sokoban.maze")).unwrap();
    let world = compact_world_with(&level, &ALWAYS);
    let start = world.start();
    let limits = Limits::default();
    let rules = compile(&world, &start, ALWAYS, Horizon::None, &limits);
    assert!(rules.kernel.is_ok());
    let solve = || {
        let packed = Packed::new(&world, rules.clone(), &start, Indexing::Hashed, &limits);
        search(&mut Frontier::new(packed, None, ALWAYS.search), &mut SearchBudget::new(&limits))
    };
    let verdicts = std::thread::scope(|scope| {
        let first = scope.spawn(solve);
        let second = scope.spawn(solve);
        [first.join().unwrap(), second.join().unwrap()]
    });
    let claim = level.expected.best.unwrap().claim;
    let CostClaim::Between { least: best, .. } = claim else { panic!("it expects a cost") };
    assert_eq!(verdicts, [Ok(Verdict::Won(best)), Ok(Verdict::Won(best))]);
}

#[test]
fn all_jumps_of_a_class_share_one_table_of_places() {
    // The three open rows lie so far apart that a table of their places is long.
    let walls = format!("{}\n", "#".repeat(40)).repeat(20);
    let row = |cells: &str| format!("{cells:#<40}\n");
    let grid = [row("S..B"), walls.clone(), row("...."), walls, row("...X")].concat();
    let level = level_of(&format!(
        "tile '.'; tile '#' wall; tile 'S' holds p; tile 'B' holds boxes; tile 'X' is t
        piece p solid; pieces boxes solid; var k: 0..21 = 1
        move gear(j: 0..21) {{ k = j }}
        move hop(r: -1..1, c: -1..1) {{ p = p + (r * k, c * k) }}
        goal t
        grid \"\"\"\n{grid}\"\"\""
    ))
    .unwrap();
    let world = compact_world_with(&level, &ALWAYS);
    let start = world.start();
    let limits = Limits::default();
    let compiled = compile(&world, &start, ALWAYS, Horizon::None, &limits);
    let factored = compiled.factored_task(&world).unwrap();
    for circuit in [&compiled.task.as_ref().unwrap().circuit, &factored.task.circuit] {
        let long_table = |op: &Op| match op {
            Op::Lookup(_, table) if table.entries.len() > 1500 => Some(table.entries.as_ptr()),
            _ => None,
        };
        let mut tables: Vec<_> = circuit.iter().filter_map(long_table).collect();
        assert!(tables.len() >= 6, "{} lookups", tables.len());
        tables.dedup();
        assert_eq!(tables.len(), 1);
    }

    // Two hops lead down and one across, and each way needs its own gear.
    let packed = Packed::new(&world, compiled, &start, Indexing::Hashed, &limits);
    let mut graph = Frontier::new(packed, None, ALWAYS.search);
    assert_eq!(search(&mut graph, &mut SearchBudget::new(&limits)), Ok(Verdict::Won(5)));
}

#[test]
fn proofs_get_no_task_if_a_region_decides_every_change() {
    let has_task = |other_moves: &str| {
        let text = format!(
            "tile 'a', 'b'; grid 2 x 2 of 'a'; var lit: bool = false; goal (2, 2).symbol == 'b'
             move pour(c: cell, s: 'a'..'b') {{
                 for x in region(c, from -> to: from.symbol == to.symbol) {{ x.symbol = s }}
             }}
             {other_moves}"
        );
        let level = level_of(&text).expect(&text);
        let world = compact_world_with(&level, &ALWAYS);
        let compiled = compile(&world, &world.start(), ALWAYS, Horizon::None, &Limits::default());
        assert!(compiled.kernel.is_ok());
        compiled.factored_task(&world).is_some()
    };
    assert!(!has_task(""));
    assert!(has_task("move flip { lit = not lit }"));
}
