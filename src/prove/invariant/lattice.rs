//! Elimination over the integers: all the weights under which some vectors come to nothing, exactly
//! or modulo a number. The moduli are not tried one by one, but fall out as the pivots.
//!
//! This only guesses, so weights that grow too large are simply dropped.

use crate::prove::ground::StepBudget;
use crate::prove::weighted_sum::gcd;

/// No weight or modulus is greater. Products of two then fit, with room for their sums.
const GREATEST: i64 = 1 << 24;

/// A vector with few entries that are not zero, each as its index and its value.
pub type SparseRow = Vec<(usize, i64)>;

/// Weights under which every row so far comes to a multiple of `modulus`, which may be 0.
#[derive(Clone)]
pub struct Congruence {
    pub weights: Vec<i64>,
    pub modulus: i64,
}

/// Congruences from which all others follow.
#[derive(Clone)]
pub struct CongruenceBasis {
    pub congruences: Vec<Congruence>,
}

/// A congruence, and what it leaves of a row.
struct BrokenCongruence {
    congruence: Congruence,
    rest: i64,
}

impl Congruence {
    /// What a row comes to, or its remainder if there is a modulus.
    pub fn rest(&self, row: &[(usize, i64)]) -> i64 {
        let products = row.iter().map(|&(at, entry)| self.weights[at].wrapping_mul(entry));
        let sum = products.fold(0, i64::wrapping_add);
        if sum == 0 || self.modulus == 0 { sum } else { sum.rem_euclid(self.modulus) }
    }

    /// In lowest terms. `None` if it says nothing, or is too large.
    pub fn reduced(mut self) -> Option<Self> {
        let mut divisor = self.modulus;
        for weight in self.weights.iter_mut().filter(|weight| **weight != 0) {
            if self.modulus != 0 {
                *weight = weight.rem_euclid(self.modulus);
            }
            if divisor != 1 {
                divisor = gcd(divisor.into(), (*weight).into()) as i64;
            }
        }
        if divisor > 1 {
            self.modulus /= divisor;
            for weight in &mut self.weights {
                *weight /= divisor;
            }
        }
        let largest = self.weights.iter().map(|weight| weight.abs()).max()?;
        (largest != 0 && largest.max(self.modulus) <= GREATEST).then_some(self)
    }

    fn scale(&mut self, factor: i64) {
        if factor != 1 {
            self.modulus *= factor.abs();
            for weight in &mut self.weights {
                *weight *= factor;
            }
        }
    }

    pub fn subtract(&mut self, times: i64, other: &Self) {
        for (weight, other) in self.weights.iter_mut().zip(&other.weights) {
            *weight -= times * other;
        }
    }
}

impl CongruenceBasis {
    /// With no row yet, each of so many weights is free.
    pub fn new(size: usize) -> Self {
        let unit = |index| {
            let mut weights = vec![0; size];
            weights[index] = 1;
            Congruence { weights, modulus: 0 }
        };
        Self { congruences: (0..size).map(unit).collect() }
    }

    /// Keeps the congruences under which a row comes to nothing.
    pub fn add_row(&mut self, row: &[(usize, i64)], budget: &StepBudget) {
        budget.spend(self.congruences.len() * row.len() / 2);
        let mut broken = Vec::new();
        for congruence in self.congruences.extract_if(.., |own| own.rest(row) != 0) {
            budget.spend(congruence.weights.len());
            let rest = congruence.rest(row);
            if rest.unsigned_abs() <= GREATEST as u64 {
                broken.push(BrokenCongruence { congruence, rest });
            }
        }
        let exact = broken
            .iter()
            .enumerate()
            .filter(|(_, own)| own.congruence.modulus == 0);
        let mended = match exact.min_by_key(|(_, own)| own.rest.abs()) {
            Some((index, _)) => mend_by_exact(broken.swap_remove(index), broken),
            None => mend_by_remainders(broken),
        };
        self.congruences
            .extend(mended.into_iter().filter_map(Congruence::reduced));
    }
}

/// An exact pivot cancels the row in all the others. It then holds modulo what it left of the row.
fn mend_by_exact(pivot: BrokenCongruence, others: Vec<BrokenCongruence>) -> Vec<Congruence> {
    let mut mended = Vec::new();
    for BrokenCongruence { mut congruence, rest } in others {
        congruence.scale(pivot.rest);
        congruence.subtract(rest, &pivot.congruence);
        mended.push(congruence);
    }
    mended.push(Congruence { modulus: pivot.rest.abs(), ..pivot.congruence });
    mended
}

/// Euclid's algorithm, under a common modulus, leaves just one congruence broken. That one still
/// holds modulo a divisor.
fn mend_by_remainders(mut broken: Vec<BrokenCongruence>) -> Vec<Congruence> {
    let mut mended = Vec::new();
    let Some(mut pivot) = broken.pop() else { return mended };
    for mut other in broken {
        let own = pivot.congruence.modulus;
        let theirs = other.congruence.modulus;
        let common = own / gcd(own.into(), theirs.into()) as i64 * theirs;
        if common > GREATEST {
            continue;
        }
        for side in [&mut pivot, &mut other] {
            let factor = common / side.congruence.modulus;
            side.congruence.scale(factor);
            side.rest *= factor;
        }
        while other.rest != 0 {
            pivot.congruence.subtract(pivot.rest / other.rest, &other.congruence);
            pivot.rest %= other.rest;
            for weight in &mut pivot.congruence.weights {
                *weight %= common;
            }
            std::mem::swap(&mut pivot, &mut other);
        }
        mended.push(other.congruence);
    }
    let modulus = gcd(pivot.rest.into(), pivot.congruence.modulus.into()) as i64;
    mended.push(Congruence { modulus, ..pivot.congruence });
    mended
}
