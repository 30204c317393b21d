//! The state of the pass: its frame, and the numbers that it has given out.

use foldhash::HashMap;

use crate::compile::normal::tree::{Block, Expr, ExprKind, LocalId, NodeId, Solids};
use crate::language::model::Level;

/// Makes the normal form of one level.
pub(super) struct Normaliser<'l> {
    pub level: &'l Level,
    /// What stands for each local of the def, action or move at hand, by its written index.
    pub frame: Vec<ExprKind>,
    pub local_count: usize,
    pub node_count: usize,
    /// Whether the rules at hand run inside a `together`.
    pub solids: Solids,
    /// The local by which a `break` ends the outer loops, if the loop at hand has several names.
    pub break_flag: Option<LocalId>,
    /// Whether the level has a `wall if`.
    pub has_gates: bool,
    /// The bodies that all calls share that have nothing substituted, by def and by action.
    pub shared_defs: HashMap<(usize, Solids), SharedBody<Expr>>,
    pub shared_actions: HashMap<(usize, Solids), SharedBody<Block>>,
}

/// The body of a def or action, in which every parameter is a local.
pub(super) struct SharedBody<T> {
    pub params: Vec<LocalId>,
    pub body: T,
}

impl<'l> Normaliser<'l> {
    pub fn new(level: &'l Level) -> Self {
        Self {
            level,
            frame: Vec::new(),
            local_count: 0,
            node_count: 0,
            solids: Solids::Block,
            break_flag: None,
            has_gates: level.has_gates(),
            shared_defs: HashMap::default(),
            shared_actions: HashMap::default(),
        }
    }

    pub fn new_id(&mut self) -> NodeId {
        self.node_count += 1;
        self.node_count - 1
    }

    pub fn new_local(&mut self) -> LocalId {
        self.local_count += 1;
        self.local_count - 1
    }

    /// Makes a new local the next of the frame.
    pub fn push_local(&mut self) -> LocalId {
        let local = self.new_local();
        self.frame.push(ExprKind::Local(local));
        local
    }

    pub fn in_frame<T>(&mut self, frame: Vec<ExprKind>, work: impl FnOnce(&mut Self) -> T) -> T {
        let caller = std::mem::replace(&mut self.frame, frame);
        let result = work(self);
        self.frame = caller;
        result
    }
}
