//! Symbolic `repeat` and `while`. The first rounds are unrolled, since that folds into tables. For
//! the lanes that go on, the body is translated once more, as a loop of the circuit.

use super::translator::{Path, Purpose, Reachable, Scope, Translator, Unreachable};
use super::value::{Point, Val};
use crate::compile::task::interval::Interval;
use crate::compile::task::{Arith, Op, Repeat, Term};
use crate::language::model::{Block, Expr, Node, Stmt, StmtKind, Topology, Type};

/// Unrolling less would not shorten a loop of fewer rounds.
const SHORT: usize = 4;
/// A number that still grows after so many attempts is given all of `WIDE`.
const CAREFUL_ATTEMPTS: usize = 3;
const MOST_ATTEMPTS: usize = 8;
/// The product of two such numbers does not overflow.
const WIDE: Interval = (-(1 << 31), 1 << 31);

/// What a loop asks before each round.
#[derive(Clone, Copy)]
pub enum Head<'h> {
    Times(Term),
    While(&'h Expr),
}

/// One term of a path, and the values that it takes at the start of any round. `None` while it is
/// not known to change.
#[derive(Clone, Copy)]
struct Strand {
    is_flag: bool,
    range: Option<Interval>,
}

/// What one round of a loop of the circuit comes to.
enum Round {
    Closed(Reachable<()>),
    /// Some strand has been widened, and the round must be translated again.
    Widened,
    /// It changes a set, a list or which piece a local is.
    Unfit,
}

impl Translator<'_> {
    pub fn repetition(&mut self, whole: &Stmt, head: Head, body: &Block) -> Reachable<()> {
        let most = match head {
            Head::Times(Term::Const(_)) if !self.may_loop => usize::MAX,
            Head::While(_) if self.purpose != Purpose::Outline => self.likely_rounds(whole),
            _ => self.most_unrolled,
        };
        self.looping(|this| {
            for round in 0.. {
                this.count_round()?;
                this.enter_round(head, Term::Const(round as i64))?;
                this.has_long_loop |= round >= SHORT || round == most;
                if round == most {
                    break;
                }
                this.block(body)?;
            }
            if this.may_loop {
                return this.circuit_loop(head, body, most);
            }
            this.doubt_unless(Term::FALSE)
        })
    }

    fn enter_round(&mut self, head: Head, round: Term) -> Reachable<()> {
        let flag = match head {
            Head::Times(times) => self.circuit.less(round, times),
            Head::While(condition) => self.flag(condition)?,
        };
        self.loop_on(flag)
    }

    /// Most loops are slides, which are no longer than the board. One that keeps a direction of its
    /// own can wind over all of it.
    fn likely_rounds(&self, whole: &Stmt) -> usize {
        let mut winds = false;
        Node::Stmt(whole).walk(&mut |node| {
            winds |= matches!(node, Node::Stmt(Stmt { kind: StmtKind::SetLocal { value, .. }, .. }) if value.ty == Type::Dir);
        });
        let topology @ Topology { floors, rows, cols, .. } = self.level.board.topology;
        let likely = if winds { topology.area() } else { floors.max(rows).max(cols) };
        likely.max(8).min(self.most_unrolled)
    }

    /// For lanes that have entered a round after `done` others. It ends with those that have left.
    fn circuit_loop(&mut self, head: Head, body: &Block, done: usize) -> Reachable<()> {
        let mut entry = self.path.clone();
        entry.locals.push(Val::Number(Term::Const(done as i64)));
        let first = self.strands_of(&entry);
        let mut strands: Vec<_> = first
            .iter()
            .map(|&(_, is_flag)| Strand { is_flag, range: None })
            .collect();
        let outer = std::mem::take(&mut self.exits);
        let fallback = self.fallback;
        let mut attempts = (0..MOST_ATTEMPTS).map(|attempt| {
            self.fallback = Term::FALSE;
            self.round(&entry, (head, body), &mut strands, attempt < CAREFUL_ATTEMPTS)
        });
        let round = attempts.find(|round| !matches!(round, Round::Widened));
        self.exits = outer;
        if let Some(Round::Closed(result)) = round {
            self.fallback = self.circuit.or(fallback, self.fallback);
            self.doubts += 1;
            return result;
        }
        entry.locals.pop();
        self.path = entry;
        self.fallback = fallback;
        self.doubt_unless(Term::FALSE)
    }

    fn round(
        &mut self,
        entry: &Path,
        (head, body): (Head, &Block),
        strands: &mut [Strand],
        is_careful: bool,
    ) -> Round {
        let mut carried = Vec::new();
        let rounds_before = self.rounds;
        let scope = self.scope();
        let mut carry = |this: &mut Self, first, is_flag, range| {
            carried.push(this.circuit.carried(first, is_flag, range));
            carried[carried.len() - 1]
        };
        let [going, left, lost] =
            [entry.live, Term::FALSE, Term::FALSE].map(|first| carry(self, first, true, (0, 1)));
        let first = self.strands_of(entry);
        let at_start = |(&(first, _), strand): (&(Term, bool), &Strand)| {
            strand
                .range
                .map_or(first, |range| carry(self, first, strand.is_flag, range))
        };
        let before: Vec<Term> = first.iter().zip(&*strands).map(at_start).collect();
        let start = Path { live: going, ..self.with_strands(entry, &before, strands) };

        self.path = start.clone();
        let is_through = self
            .block(body)
            .and_then(|()| self.next_round(head, entry.locals.len() - 1))
            .is_ok();
        self.return_to(Scope { assignable: entry.locals.len(), ..scope });
        let goes_on = if is_through { self.path.live } else { Term::FALSE };
        // A lane that is not in the loop keeps what it has.
        let mut paths = std::mem::take(&mut self.exits);
        let mut leaves = left;
        for exit in paths.iter() {
            leaves = self.circuit.or(leaves, exit.live);
        }
        paths.extend(is_through.then(|| self.path.clone()));
        self.path = start;
        for path in paths.iter() {
            self.merge(path, path.live, false);
        }
        let end = self.path.clone();
        if !entry
            .locals
            .iter()
            .zip(&end.locals)
            .all(|(a, b)| is_made_of_terms(a) || is_unchanged(a, b))
        {
            return Round::Unfit;
        }

        let after = self.strands_of(&end);
        let Some(next) = self.fitted(strands, (&before, &after), is_careful) else {
            return Round::Widened;
        };
        let lost_now = self.circuit.or(lost, self.fallback);
        let repeat = Repeat {
            going: goes_on,
            updates: carried
                .iter()
                .copied()
                .zip([goes_on, leaves, lost_now].into_iter().chain(next))
                .collect(),
            rounds: (1 + self.rounds - rounds_before) as u64,
        };
        let repeat = self.circuit.add(Op::Repeat(Box::new(repeat)), (0, 1));
        let mut at_end = |term: Term| {
            if carried.contains(&term) { self.circuit.at_end(term, repeat) } else { term }
        };
        let last = before.iter().map(|&term| at_end(term)).collect::<Vec<_>>();
        let [going, left, lost] = [going, left, lost].map(at_end);
        // Lanes that are still going have gone on for too long to be sure that they may.
        self.fallback = self.circuit.or(lost, going);
        self.path = Path { live: left, ..self.with_strands(entry, &last, strands) };
        self.path.locals.pop();
        Round::Closed(if leaves == carried[1] { Err(Unreachable) } else { Ok(()) })
    }

    /// The local at `counter` has the number of rounds.
    fn next_round(&mut self, head: Head, counter: usize) -> Reachable<()> {
        let mut round = self.path.locals[counter].term();
        if let Head::Times(_) = head {
            round = self.circuit.arith_by(Arith::Add, round, 1);
            self.path.locals[counter] = Val::Number(round);
        }
        self.enter_round(head, round)
    }

    /// The next value of each strand that changes, within its range. `None` if some had to be widened.
    fn fitted(
        &mut self,
        strands: &mut [Strand],
        (before, after): (&[Term], &[(Term, bool)]),
        is_careful: bool,
    ) -> Option<Vec<Term>> {
        let mut next = Vec::new();
        let mut fits = true;
        for (index, (strand, (&before, &(after, _)))) in
            strands.iter_mut().zip(before.iter().zip(after)).enumerate()
        {
            // A part of the state leaves its range only in lanes that are refused.
            let natural = self
                .loaded
                .get(index)
                .filter(|_| index < self.tile_terms().end)
                .map(|&term| self.circuit.interval(term));
            let old = self.circuit.interval(before);
            let (low, high) = self.circuit.interval(after);
            let hull = (old.0.min(low), old.1.max(high));
            let range = match (strand.range, natural) {
                (None, _) if after == before => continue,
                _ if strand.is_flag => (0, 1),
                (_, Some(natural)) => (natural.0.min(old.0), natural.1.max(old.1)),
                _ if is_careful || hull == old => hull,
                _ => (old.0.min(WIDE.0), old.1.max(WIDE.1)),
            };
            fits &= strand.range.replace(range) == Some(range);
            if !strand.is_flag && natural.is_none() {
                let is_within =
                    self.circuit
                        .between(after, Term::Const(range.0), Term::Const(range.1));
                let is_lost = self.circuit.and_not(self.path.live, is_within);
                self.fallback = self.circuit.or(self.fallback, is_lost);
                // A narrower range that a value leaves is widened, and the round translated again.
                if is_lost != Term::FALSE && !is_careful {
                    self.lose_sight_of_pieces();
                }
            }
            next.push(if strand.is_flag {
                after
            } else {
                self.circuit.clamp(after, range.0, range.1)
            });
        }
        fits.then_some(next)
    }

    /// The terms of a path's state and of its plain locals, each with whether it is a flag.
    fn strands_of(&mut self, path: &Path) -> Vec<(Term, bool)> {
        let mut terms: Vec<_> = path.state.iter().map(|&term| (term, false)).collect();
        for local in &path.locals {
            match local {
                Val::Number(term) => terms.push((*term, false)),
                Val::Flag(term) => terms.push((*term, true)),
                Val::Point(cell) => {
                    terms.extend(self.absolute(*cell).parts().map(|term| (term, false)));
                }
                Val::Piece(..) | Val::Set(_) | Val::List(_) => {}
            }
        }
        terms
    }

    /// A path like `like`, with other terms for the strands that change.
    fn with_strands(&self, like: &Path, terms: &[Term], strands: &[Strand]) -> Path {
        let mut next = like.state.len();
        let local = |local: &Val| {
            let first = next;
            let count =
                if let Val::Point(_) = local { 3 } else { usize::from(is_made_of_terms(local)) };
            next += count;
            match local {
                _ if strands[first..next].iter().all(|strand| strand.range.is_none()) => {
                    local.clone()
                }
                Val::Flag(_) => Val::Flag(terms[first]),
                Val::Point(_) => Val::Point(Point::of([0, 1, 2].map(|part| terms[first + part]))),
                _ => Val::Number(terms[first]),
            }
        };
        Path {
            live: like.live,
            state: terms[..like.state.len()].to_vec(),
            locals: like.locals.iter().map(local).collect(),
        }
    }
}

fn is_made_of_terms(local: &Val) -> bool {
    matches!(local, Val::Number(_) | Val::Flag(_) | Val::Point(_))
}

fn is_unchanged(a: &Val, b: &Val) -> bool {
    matches!((a, b), (Val::Piece(a, of_a), Val::Piece(b, of_b)) if (a, of_a) == (b, of_b))
        || a.is(b)
}
