//! What may come of working out an expression, in any state. Each answer errs on the side of caution.

use foldhash::HashMap;

use crate::compile::bytecode::word::GREATEST_COORDINATE;
use crate::compile::normal::{Binder, Domain, Expr, ExprKind, LocalId, NormalForm};
use crate::language::eval::{MAX_LIST, VALUES_IN_A_ROUND};
use crate::language::model::{
    Binary, Dir, Field, Level, LinkField, ListOp, Quantifier, Scalar, Set, Turn, Type, Unary,
    Value, VarKind,
};

/// Of a larger expression nothing is known. Nested ones are assessed again for each that holds
/// them, so this keeps the work in proportion to the size of the rules.
const LARGEST_ASSESSED: usize = 4096;
/// A constant set of cells with more members is not searched for its greatest coordinate.
const MOST_MEMBERS_MEASURED: u64 = 4096;
/// Arithmetic whose result is no further from 0 cannot overflow.
const SAFE_MAGNITUDE: u64 = 1 << 62;

/// What may happen while an expression is worked out.
#[derive(Clone, Copy, Default)]
pub struct Risks {
    pub may_refuse: bool,
    /// Whether it may be an error, other than by taking too many rounds.
    pub may_fault: bool,
    /// The most rounds that the evaluator counts for it.
    pub rounds: u64,
}

/// What is known of a value, or of the members of a set or a list.
#[derive(Clone, Copy)]
pub struct Extent {
    /// No number, and no coordinate of a cell, is further from 0.
    pub magnitude: u64,
    /// The most members that it has.
    pub members: u64,
    /// Whether no number is negative.
    pub is_natural: bool,
    /// Whether a piece is sure to be on the board.
    pub is_present: bool,
}

#[derive(Clone, Copy)]
pub struct Outlook {
    pub risks: Risks,
    pub extent: Extent,
}

impl Risks {
    const ANY: Risks = Risks { may_refuse: true, may_fault: true, rounds: u64::MAX };

    /// Whether nothing can show that the expression was worked out, or that it was not.
    pub fn are_none(self) -> bool {
        !self.may_refuse && !self.may_fault && self.rounds == 0
    }

    fn include(&mut self, other: Risks) {
        self.may_refuse |= other.may_refuse;
        self.may_fault |= other.may_fault;
        self.rounds = self.rounds.saturating_add(other.rounds);
    }

    /// Those of a loop that has this body.
    fn repeated(self, times: u64) -> Risks {
        Risks { rounds: self.rounds.saturating_add(1).saturating_mul(times), ..self }
    }
}

impl Extent {
    pub const UNKNOWN: Extent =
        Extent { magnitude: u64::MAX, members: u64::MAX, is_natural: false, is_present: false };
    /// That of a collection with no members, which changes nothing that it is joined to.
    const EMPTY: Extent = Extent { magnitude: 0, members: 0, is_natural: true, is_present: true };

    fn natural(magnitude: u64) -> Extent {
        Extent { magnitude, members: 1, ..Extent::EMPTY }
    }

    fn of_scalar(scalar: Scalar) -> Extent {
        match scalar {
            Scalar::Int(number) => {
                Extent { is_natural: number >= 0, ..Extent::natural(number.unsigned_abs()) }
            }
            Scalar::Cell(cell) => {
                let lines = cell.row.unsigned_abs().max(cell.col.unsigned_abs());
                Extent::natural(lines.max(cell.floor.unsigned_abs()))
            }
            _ => Extent::natural(0),
        }
    }

    fn of_value(value: &Value) -> Extent {
        match value {
            Value::Set(set) => Extent::of_set(set),
            _ => Extent::of_all(value.members()),
        }
    }

    fn of_set(set: &Set) -> Extent {
        let of_members = match set.as_ints() {
            Some((low, high)) => Extent::of_all([Scalar::Int(low), Scalar::Int(high)]),
            None if set.len() <= MOST_MEMBERS_MEASURED => Extent::of_all(set.iter()),
            None => Extent::UNKNOWN,
        };
        Extent { members: set.len(), ..of_members }
    }

    fn of_all(members: impl IntoIterator<Item = Scalar>) -> Extent {
        members
            .into_iter()
            .map(Extent::of_scalar)
            .fold(Extent::EMPTY, Extent::joined)
    }

    /// That of a value that is one of the two.
    fn or(self, other: Extent) -> Extent {
        Extent {
            magnitude: self.magnitude.max(other.magnitude),
            members: self.members.max(other.members),
            is_natural: self.is_natural && other.is_natural,
            is_present: self.is_present && other.is_present,
        }
    }

    /// That of a collection with the members of both.
    fn joined(self, other: Extent) -> Extent {
        Extent { members: self.members.saturating_add(other.members), ..self.or(other) }
    }

    fn member(self) -> Extent {
        Extent { members: 1, ..self }
    }
}

/// Gives the outlook of expressions, from what is known of the locals that they read.
pub struct Assessor<'l> {
    pub level: &'l Level,
    locals: Vec<Extent>,
    /// By tag, for those that have been asked about.
    attributes: HashMap<usize, Outlook>,
    /// Whether any piece can be off the board.
    pub may_lack_pieces: bool,
}

impl<'l> Assessor<'l> {
    pub fn new(level: &'l Level, form: &NormalForm) -> Self {
        let may_lack_pieces = (0..level.bodies.len()).any(|body| level.may_be_absent(body));
        Self {
            level,
            locals: vec![Extent::UNKNOWN; form.local_count],
            attributes: HashMap::default(),
            may_lack_pieces,
        }
    }

    /// Notes a local whose value the bytecode holds, and which therefore fits its word.
    pub fn note(&mut self, local: LocalId, ty: &Type, mut extent: Extent) {
        if *ty == Type::Cell {
            extent.magnitude = extent.magnitude.min(GREATEST_COORDINATE);
        }
        self.locals[local] = extent;
    }

    /// Assesses the value of a `let`, and notes its local.
    pub(super) fn bind(&mut self, local: LocalId, value: &Expr) -> Risks {
        let Outlook { risks, extent } = self.assess(value);
        self.locals[local] = extent;
        risks
    }

    /// Assesses a domain, and notes the local that takes its members.
    pub fn bind_each(&mut self, each: &Binder) -> Outlook {
        let mut risks = Risks::default();
        let extent = self.domain(&each.domain, &mut risks);
        self.locals[each.local] = extent.member();
        Outlook { risks, extent }
    }

    /// Notes that statements follow, which may remove a piece that the local holds.
    pub fn forget_presence(&mut self, local: LocalId) {
        self.locals[local].is_present = false;
    }

    pub fn assess(&mut self, expr: &Expr) -> Outlook {
        let mut risks = Risks::default();
        let extent = self.expr(expr, &mut risks);
        Outlook { risks, extent }
    }

    /// Whether an expression gives a piece that has not been removed.
    pub fn is_present(&mut self, piece: &Expr) -> bool {
        !self.may_lack_pieces || self.assess(piece).extent.is_present
    }

    fn domain(&mut self, domain: &Domain, risks: &mut Risks) -> Extent {
        match domain {
            Domain::Members(group) => {
                Extent { members: self.level.rosters[*group].len() as u64, ..Extent::EMPTY }
            }
            Domain::Values(values) => {
                let mut extent = self.expr(values, risks);
                extent.members = extent.members.min(self.most_members(&values.ty));
                // No list has pieces, and to go through a set leaves out those that were removed.
                extent.is_present = true;
                extent
            }
            Domain::Toward { domain, dir } => {
                let extent = self.domain(domain, risks);
                self.expr(dir, risks);
                extent
            }
        }
    }

    /// That of any cells of the board.
    fn on_board(&self) -> Extent {
        let topology = self.level.board.topology;
        let last = Extent::of_scalar(Scalar::Cell(topology.last()));
        Extent { members: topology.area() as u64, ..last }
    }

    /// Assesses an expression whose value must not be a piece that has been removed.
    fn present(&mut self, expr: &Expr, risks: &mut Risks) -> Extent {
        let extent = self.expr(expr, risks);
        risks.may_fault |= expr.ty == Type::Piece && self.may_lack_pieces && !extent.is_present;
        extent
    }

    /// Adds the risks of an expression to `risks`, and gives its extent.
    #[expect(clippy::too_many_lines, reason = "it is one table, with a row for each kind")]
    fn expr(&mut self, expr: &Expr, risks: &mut Risks) -> Extent {
        use ExprKind::*;
        if expr.size > LARGEST_ASSESSED {
            risks.include(Risks::ANY);
            return Extent::UNKNOWN;
        }
        match &expr.kind {
            Constant(value) => Extent::of_value(value),
            Local(local) => self.locals[*local],
            Var(var) => self.variable(*var),
            Piece(_) => Extent::natural(0),
            Tiles(_) | Covered(_) => self.on_board(),
            With { args, body } => {
                let extents: Vec<Extent> =
                    args.iter().map(|arg| self.expr(&arg.value, risks)).collect();
                for (arg, extent) in args.iter().zip(extents) {
                    self.locals[arg.local] = extent;
                }
                self.expr(body, risks)
            }
            Do { .. } => {
                risks.include(Risks::ANY);
                Extent::UNKNOWN
            }
            Reduce(_, cell) => self.expr(cell, risks).or(self.on_board().member()),
            Unary(op, a) => self.unary(*op, a, risks),
            Binary(op, a, b) => self.binary(*op, a, b, risks),
            And(a, b) | Or(a, b) | In { member: a, set: b } | SameSet(a, b) => {
                self.expr(a, risks);
                self.expr(b, risks);
                Extent::natural(1)
            }
            If { condition, then, otherwise } => {
                self.expr(condition, risks);
                self.expr(then, risks).or(self.expr(otherwise, risks))
            }
            Field(field, piece) => {
                self.present(piece, risks);
                risks.may_fault |= *field == self::Field::Heading;
                self.on_board().member()
            }
            CellsOf(piece) | Reach(piece) | PlacesOf(piece) => {
                self.present(piece, risks);
                self.on_board()
            }
            SymbolAt(cell) => {
                self.expr(cell, risks);
                risks.may_refuse = true;
                Extent::natural(0)
            }
            Attribute { tag, cell } => {
                self.expr(cell, risks);
                let attribute = self.attribute(*tag);
                risks.include(attribute.risks);
                attribute.extent
            }
            LinkField(self::LinkField::Attribute(_), link) => {
                self.expr(link, risks);
                risks.may_fault = true;
                Extent::UNKNOWN
            }
            LinkField(_, link) => {
                self.expr(link, risks);
                self.on_board().member()
            }
            Links(from) => {
                if let Some(cell) = from {
                    self.expr(cell, risks);
                }
                Extent { members: self.level.links.all.len() as u64, ..Extent::EMPTY }
            }
            CanStep { piece, dir } => {
                self.present(piece, risks);
                self.expr(dir, risks);
                Extent::natural(1)
            }
            SetOf(members) => {
                let extents = members.iter().map(|member| self.present(member, risks));
                extents.fold(Extent::EMPTY, Extent::joined)
            }
            Range(first, last) => self.range(first, last, risks),
            Union(a, b) | Difference(a, b) => {
                let both = self.expr(a, risks).joined(self.expr(b, risks));
                risks.may_fault |= both.members > Set::MAX_LISTED;
                both
            }
            Size(members) => {
                let count = self.expr(members, risks).members;
                risks.may_fault |= count > SAFE_MAGNITUDE;
                Extent::natural(count)
            }
            Quantify { quantifier, each, body } => self.quantify(*quantifier, each, body, risks),
            Collect { each, filter, value } => self.collect(each, filter.as_ref(), value, risks),
            List(op, operands) => self.list_op(*op, operands, risks),
        }
    }

    /// That of reading an attribute of any cell.
    fn attribute(&mut self, tag: usize) -> Outlook {
        let board = &self.level.board;
        *self.attributes.entry(tag).or_insert_with(|| {
            let mut risks = Risks { may_refuse: true, ..Risks::default() };
            let mut extent = Extent::EMPTY;
            for tile in &board.tiles {
                match board.traits_of(tile).attribute(tag) {
                    Some(value) => extent = extent.or(Extent::of_value(value)),
                    // A wall that lacks it only refuses the move.
                    None => risks.may_fault |= !tile.wall,
                }
            }
            Outlook { risks, extent }
        })
    }

    /// The most members that any set of this type has.
    fn most_members(&self, ty: &Type) -> u64 {
        let count = match ty.member() {
            _ if !ty.is_set() => return u64::MAX,
            Type::Bool => 2,
            Type::Dir => Dir::ALL.len(),
            Type::Turn => Turn::ALL.len(),
            Type::Enum(kind) => self.level.rules.enums[*kind].values.len(),
            Type::Piece => self.level.bodies.len(),
            Type::Link => self.level.links.all.len(),
            _ => return u64::MAX,
        };
        count as u64
    }

    fn variable(&self, var: usize) -> Extent {
        let declared = &self.level.vars[var];
        let domain = Extent::of_set(&declared.domain);
        match declared.kind {
            VarKind::Scalar => domain.member(),
            VarKind::Set => domain,
            VarKind::List { longest, .. } => Extent { members: longest as u64, ..domain },
        }
    }

    fn unary(&mut self, op: Unary, a: &Expr, risks: &mut Risks) -> Extent {
        use Unary::*;
        let operand = self.expr(a, risks);
        match op {
            Negate | Abs => {
                risks.may_fault |= operand.magnitude > SAFE_MAGNITUDE;
                Extent { is_natural: op == Abs, ..operand }
            }
            Sign | Floor | Row | Col => Extent { is_natural: false, ..operand },
            Offset => Extent::natural(self.level.board.lattice().pitch() as u64),
            Not | Spelling | Lower | Upper | NextValue(_) => Extent::natural(1),
            Number | NextDir => {
                risks.may_fault = true;
                Extent::UNKNOWN
            }
        }
    }

    fn binary(&mut self, op: Binary, a: &Expr, b: &Expr, risks: &mut Risks) -> Extent {
        use Binary::*;
        let left = self.expr(a, risks);
        let right = self.expr(b, risks);
        let either = left.or(right);
        let sum = left.magnitude.saturating_add(right.magnitude);
        let result = match op {
            Min | Max | MakeCell | OnFloor => return either,
            Turned | Equal | Less | Greater => return Extent::natural(1),
            Add => Extent { magnitude: sum, ..either },
            Subtract => Extent { magnitude: sum, is_natural: false, ..either },
            Multiply => {
                Extent { magnitude: left.magnitude.saturating_mul(right.magnitude), ..either }
            }
            // A cell has three coordinates.
            Distance => Extent::natural(sum.saturating_mul(3)),
            Divide | Remainder => {
                risks.may_fault |= b.as_scalar().is_none_or(|divisor| divisor == Scalar::Int(0));
                either
            }
        };
        risks.may_fault |= result.magnitude > SAFE_MAGNITUDE;
        result
    }

    fn range(&mut self, first: &Expr, last: &Expr, risks: &mut Risks) -> Extent {
        let low = self.expr(first, risks);
        let high = self.expr(last, risks);
        if first.ty != Type::Int {
            risks.may_fault = true;
            return Extent::UNKNOWN;
        }
        let below_zero = if low.is_natural { 0 } else { low.magnitude };
        let members = high.magnitude.saturating_add(below_zero).saturating_add(1);
        Extent { members, is_natural: low.is_natural, ..low.or(high) }
    }

    fn quantify(
        &mut self,
        quantifier: Quantifier,
        each: &Binder,
        body: &Expr,
        risks: &mut Risks,
    ) -> Extent {
        use Quantifier::*;
        let domain = self.bind_each(each);
        let round = self.assess(body);
        let count = domain.extent.members;
        risks.include(domain.risks);
        risks.include(round.risks.repeated(count));
        risks.may_refuse |= matches!(quantifier, First | Min | Max);
        match quantifier {
            Any | All | Count => Extent::natural(count),
            First => domain.extent.member(),
            Min | Max => round.extent,
            Sum => {
                let magnitude = round.extent.magnitude.saturating_mul(count);
                risks.may_fault |= magnitude > SAFE_MAGNITUDE;
                Extent { magnitude, ..round.extent }
            }
        }
    }

    fn collect(
        &mut self,
        each: &Binder,
        filter: Option<&Expr>,
        value: &Expr,
        risks: &mut Risks,
    ) -> Extent {
        let domain = self.bind_each(each);
        let members = domain.extent.members;
        let mut round = Risks::default();
        if let Some(filter) = filter {
            self.expr(filter, &mut round);
        }
        let extent = self.expr(value, &mut round);
        risks.include(domain.risks);
        risks.include(round.repeated(members));
        risks.may_fault |= members > MAX_LIST as u64;
        Extent { members, ..extent }
    }

    fn list_op(&mut self, op: ListOp, operands: &[Expr], risks: &mut Risks) -> Extent {
        use ListOp::*;
        let extents: Vec<Extent> = operands.iter().map(|own| self.expr(own, risks)).collect();
        risks.may_refuse |= matches!(op, Index | Replace);
        let made = match op {
            Same => return Extent::natural(1),
            Index => return extents[0].member(),
            Distinct => return extents[0],
            Of | Join => extents.into_iter().fold(Extent::EMPTY, Extent::joined),
            Reverse | Slice => extents[0],
            Replace => extents[0].or(extents[2]),
        };
        risks.may_fault |= made.members > MAX_LIST as u64;
        risks.rounds = risks.rounds.saturating_add(made.members / VALUES_IN_A_ROUND);
        made
    }
}
