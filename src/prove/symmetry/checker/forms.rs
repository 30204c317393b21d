//! Functions of some variables, kept so that equal ones tend to get the same number.
//!
//! A function of a few variables is a reduced, ordered *decision diagram*, which is canonical. One
//! of more is an op on other forms, with the operands of an associative op merged and sorted. So
//! two forms with one number are always equal, and two that are equal often have one number.

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::compile::task::{Arith, Compare, LogicGate, Op, Term};
use crate::language::model::TileMap;

/// An index into `Forms::nodes`.
pub type Form = u32;
/// An index into `Forms::functions`.
pub type FunctionId = u32;

/// About the memory that one node, or one remembered result, takes.
const BYTES_PER_ENTRY: u64 = 96;

/// Says that `Forms::steps_left` has run out.
pub struct AttemptExhausted;

#[derive(Clone, PartialEq, Eq, Hash)]
enum FormNode {
    Constant(i64),
    /// It has a branch for each value of the variable. They are diagrams of later variables.
    Decision {
        variable: u32,
        branches: Arc<[Form]>,
    },
    /// A variable with too many values to branch on.
    Unlisted {
        variable: u32,
    },
    Applied {
        function: FunctionId,
        operands: SmallVec<[Form; 3]>,
    },
}

/// An op on diagrams. Operands that it does not have are `Forms::FALSE`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Application {
    function: FunctionId,
    operands: [Form; 3],
}

pub struct Forms {
    tiles: Arc<TileMap>,
    /// Ops whose operands mean nothing.
    functions: Vec<Op>,
    function_ids: HashMap<Op, FunctionId>,
    nodes: Vec<FormNode>,
    numbers: HashMap<FormNode, Form>,
    /// For each node that is a diagram, a bit for each variable that it reads. Variables may share
    /// a bit, since this only decides which form a function is given.
    supports: Vec<Option<u128>>,
    results: HashMap<Application, Form>,
    /// A function of more variables than this is not made a diagram.
    pub most_variables: u32,
    pub steps_left: u64,
}

impl Forms {
    pub const FALSE: Form = 0;
    pub const TRUE: Form = 1;
    pub const AND: FunctionId = 0;
    const AND_NOT: FunctionId = 1;
    pub const EQUAL: FunctionId = 2;

    pub fn new(tiles: Arc<TileMap>) -> Self {
        let mut forms = Self {
            tiles,
            functions: Vec::new(),
            function_ids: HashMap::default(),
            nodes: Vec::new(),
            numbers: HashMap::default(),
            supports: Vec::new(),
            results: HashMap::default(),
            most_variables: 0,
            steps_left: 0,
        };
        forms.function(Op::Gate(LogicGate::And, Term::ZERO, Term::ZERO));
        forms.function(Op::Gate(LogicGate::AndNot, Term::ZERO, Term::ZERO));
        forms.function(Op::Compare(Compare::Equal, Term::ZERO, Term::ZERO));
        forms.forget();
        forms
    }

    /// Frees all forms but the two flags. Functions keep their numbers.
    pub fn forget(&mut self) {
        self.nodes.clear();
        self.numbers.clear();
        self.supports.clear();
        self.results.clear();
        self.constant(0);
        self.constant(1);
    }

    pub fn bytes(&self) -> u64 {
        (self.nodes.len() + self.results.len()) as u64 * BYTES_PER_ENTRY
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), AttemptExhausted> {
        let left = self.steps_left.checked_sub(steps as u64);
        self.steps_left = left.unwrap_or(0);
        left.map(drop).ok_or(AttemptExhausted)
    }

    /// The number of an op whose operands are all `Term::ZERO`.
    pub fn function(&mut self, op: Op) -> FunctionId {
        *self.function_ids.entry(op).or_insert_with_key(|op| {
            self.functions.push(op.clone());
            self.functions.len() as FunctionId - 1
        })
    }

    fn number(&mut self, node: FormNode, support: Option<u128>) -> Form {
        *self.numbers.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.supports.push(support);
            self.nodes.len() as Form - 1
        })
    }

    /// `None` unless it is a diagram.
    pub fn support(&self, form: Form) -> Option<u128> {
        self.supports[form as usize]
    }

    pub fn constant(&mut self, value: i64) -> Form {
        self.number(FormNode::Constant(value), Some(0))
    }

    pub fn unlisted(&mut self, variable: u32) -> Form {
        self.number(FormNode::Unlisted { variable }, None)
    }

    /// The branches must be diagrams of later variables.
    pub fn decision(&mut self, variable: u32, branches: &[Form]) -> Form {
        if branches.iter().all(|&branch| branch == branches[0]) {
            return branches[0];
        }
        let below = branches.iter().filter_map(|&branch| self.support(branch));
        let support = below.fold(1 << (variable % u128::BITS), |all, own| all | own);
        self.number(FormNode::Decision { variable, branches: branches.into() }, Some(support))
    }

    /// Flags that all hold just where this one does.
    pub fn conjuncts(&self, flag: Form) -> Vec<Form> {
        match &self.nodes[flag as usize] {
            FormNode::Applied { function: Self::AND, operands } => operands.to_vec(),
            _ => vec![flag],
        }
    }

    fn fit_one_diagram(&self, forms: &[Form]) -> bool {
        let support = forms.iter().try_fold(0, |all, &form| Some(all | self.support(form)?));
        support.is_some_and(|support: u128| support.count_ones() <= self.most_variables)
    }

    pub fn not(&mut self, flag: Form) -> Result<Form, AttemptExhausted> {
        if let FormNode::Applied { function: Self::AND_NOT, operands } = &self.nodes[flag as usize]
        {
            // No other use is made of this function, so its first operand is always true.
            return Ok(operands[1]);
        }
        self.apply(Self::AND_NOT, &[Self::TRUE, flag])
    }

    /// An op on up to three operands.
    pub fn apply(
        &mut self,
        function: FunctionId,
        given: &[Form],
    ) -> Result<Form, AttemptExhausted> {
        self.spend(1)?;
        let mut operands = [Self::FALSE; 3];
        operands[..given.len()].copy_from_slice(given);
        if let Op::Compare(Compare::Equal | Compare::Disjoint, ..) =
            self.functions[function as usize]
        {
            operands[..2].sort_unstable();
        }
        let application = Application { function, operands };
        if self.fit_one_diagram(given) {
            return self.diagram(application);
        }
        let applied = FormNode::Applied { function, operands: operands.into() };
        Ok(self
            .shortcut(application)
            .unwrap_or_else(|| self.number(applied, None)))
    }

    /// An associative and commutative op on any number of operands, of which there is at least one.
    pub fn chain(
        &mut self,
        function: FunctionId,
        parts: &[Form],
    ) -> Result<Form, AttemptExhausted> {
        self.spend(parts.len())?;
        if self.fit_one_diagram(parts) {
            return self.fold(function, parts);
        }
        // The translator merges tables of one slot only where they happen to meet.
        let mut sorted = parts.to_vec();
        sorted.sort_by_key(|&part| self.support(part));
        let first_diagram = sorted.partition_point(|&part| self.support(part).is_none());
        let mut merged: Vec<Form> = Vec::new();
        let mut rest = &sorted[first_diagram..];
        while let Some(&first) = rest.first() {
            let alike = rest.partition_point(|&part| self.support(part) == self.support(first));
            merged.push(self.fold(function, &rest[..alike])?);
            rest = &rest[alike..];
        }
        if function == Self::AND {
            merged = self.absorb(&merged)?;
        }
        merged.extend(&sorted[..first_diagram]);
        merged.sort_unstable();
        if function == Self::AND {
            merged.dedup();
            merged.retain(|&part| part != Self::TRUE);
            match merged[..] {
                [] => return Ok(Self::TRUE),
                [Self::FALSE, ..] => return Ok(Self::FALSE),
                _ => {}
            }
        }
        Ok(match merged[..] {
            [only] => only,
            _ => self.number(FormNode::Applied { function, operands: merged.into() }, None),
        })
    }

    /// Merges each diagram of a conjunction into all those that read its variables and more. What
    /// those give where it is false is often arbitrary, and would hide that two guards are equal.
    fn absorb(&mut self, parts: &[Form]) -> Result<Vec<Form>, AttemptExhausted> {
        self.spend(parts.len() * parts.len() / 16)?;
        let supports: Vec<u128> = parts.iter().filter_map(|&part| self.support(part)).collect();
        let mut widest = Vec::new();
        for &own in &supports {
            if supports.iter().all(|&other| other == own || own & !other != 0) {
                let within = parts.iter().zip(&supports).filter(|&(_, other)| other & !own == 0);
                let within: Vec<Form> = within.map(|(&part, _)| part).collect();
                widest.push(self.fold(Self::AND, &within)?);
            }
        }
        Ok(widest)
    }

    /// The diagram of an op on one diagram after another, whatever its size.
    pub fn fold(&mut self, function: FunctionId, parts: &[Form]) -> Result<Form, AttemptExhausted> {
        let mut result = parts[0];
        for &part in &parts[1..] {
            let operands = [result, part, Self::FALSE];
            result = self.diagram(Application { function, operands })?;
        }
        Ok(result)
    }

    /// The result, if it is plain without a look inside the operands.
    fn shortcut(&self, application: Application) -> Option<Form> {
        match (&self.functions[application.function as usize], application.operands) {
            (Op::Select(..), [Self::TRUE, chosen, _] | [Self::FALSE, _, chosen]) => Some(chosen),
            (Op::Select(..), [_, a, b]) if a == b => Some(a),
            (Op::Gate(LogicGate::And, ..), [Self::TRUE, other, _] | [other, Self::TRUE, _]) => {
                Some(other)
            }
            (
                Op::Gate(LogicGate::And, ..) | Op::Arith(Arith::And | Arith::Multiply, ..),
                [Self::FALSE, _, _] | [_, Self::FALSE, _],
            ) => Some(Self::FALSE),
            (
                Op::Arith(Arith::Add | Arith::Or | Arith::Xor, ..),
                [Self::FALSE, other, _] | [other, Self::FALSE, _],
            ) => Some(other),
            _ => None,
        }
    }

    /// Branches on the first variable of any operand. It recurses once for each variable.
    fn diagram(&mut self, application: Application) -> Result<Form, AttemptExhausted> {
        if let Some(result) = self.shortcut(application) {
            return Ok(result);
        }
        if let Some(&result) = self.results.get(&application) {
            return Ok(result);
        }
        let Application { function, operands } = application;
        let first_decision = operands.iter().filter_map(|&form| match &self.nodes[form as usize] {
            FormNode::Decision { variable, branches } => Some((*variable, branches.len())),
            _ => None,
        });
        let result = if let Some((variable, values)) = first_decision.min() {
            self.spend(values)?;
            let mut branches = SmallVec::<[Form; 16]>::new();
            for value in 0..values {
                let operands = operands.map(|form| self.branch(form, variable, value));
                branches.push(self.diagram(Application { function, operands })?);
            }
            self.decision(variable, &branches)
        } else {
            let values = operands.map(|form| match self.nodes[form as usize] {
                FormNode::Constant(value) => value,
                _ => unreachable!("a diagram ends in constants"),
            });
            self.constant(self.functions[function as usize].apply(values, &self.tiles))
        };
        self.results.insert(application, result);
        Ok(result)
    }

    /// A diagram, given the value of a variable that comes no later than any that it reads.
    fn branch(&self, form: Form, given: u32, value: usize) -> Form {
        match &self.nodes[form as usize] {
            FormNode::Decision { variable, branches } if *variable == given => branches[value],
            _ => form,
        }
    }
}
