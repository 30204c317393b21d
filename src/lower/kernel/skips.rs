//! Finds the code that a batch can pass over. If no lane can slide a piece by one cell, none can
//! slide it by two.

use crate::graph::kernel::{Gate, Op, Term};

/// How many `and`s apart two moves' conditions may be. It keeps this pass linear.
const DEEPEST: u32 = 4;

/// For each move that the next ones depend on, tells it how many instructions are theirs alone.
/// `last_use` is `None` for a node that will be dropped.
pub fn mark_skips(nodes: &mut [Op], last_use: &[Option<usize>]) {
    let kept: Vec<usize> = (0..nodes.len()).filter(|&node| last_use[node].is_some()).collect();
    for (place, &node) in kept.iter().enumerate() {
        let Op::Emit(first) = &nodes[node] else { continue };
        let (mut condition, mut needed_until, mut skip) = (first.when, 0, 0);
        for (&later, count) in kept[place + 1..].iter().zip(1..=u8::MAX) {
            needed_until = needed_until.max(last_use[later].unwrap_or(later));
            match &nodes[later] {
                Op::Emit(next) if implies(nodes, next.when, condition, DEEPEST) => {
                    condition = next.when
                }
                Op::Emit(_) => break,
                _ => {}
            }
            if needed_until == later {
                skip = count;
            }
        }
        if let Op::Emit(first) = &mut nodes[node] {
            first.dependents = skip;
        }
    }
}

fn implies(nodes: &[Op], flag: Term, other: Term, depth: u32) -> bool {
    let part = |part| depth > 0 && implies(nodes, part, other, depth - 1);
    flag == other
        || match flag {
            Term::Node(node) => match nodes[node as usize] {
                Op::Gate(Gate::And, a, b) => part(a) || part(b),
                Op::Gate(Gate::AndNot, a, _) => part(a),
                _ => false,
            },
            Term::Const(_) => false,
        }
}
