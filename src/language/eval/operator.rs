//! The functions of scalars, which read no state.

use super::fault::Fault;
use crate::language::model::{Binary, Cell, Lattice, Scalar, Set, Symbol, Unary};

/// Applies a function of one scalar. The checker has proved the operand's type.
#[inline(always)]
pub fn unary(lattice: Lattice, op: Unary, a: Scalar) -> Result<Scalar, Fault> {
    Ok(match op {
        Unary::Not => Scalar::Bool(!a.bool()),
        Unary::Negate => return binary(lattice, Binary::Multiply, a, Scalar::Int(-1)),
        Unary::Abs => Scalar::Int(a.int().checked_abs().ok_or(Fault::Overflow)?),
        Unary::Sign => Scalar::Int(a.int().signum()),
        Unary::Floor => Scalar::Int(a.cell().floor),
        Unary::Row => Scalar::Int(a.cell().row),
        Unary::Col => Scalar::Int(a.cell().col),
        Unary::Offset => Scalar::Cell(lattice.offset(a.dir())),
        Unary::Number => {
            let number = a.symbol().to_string().parse();
            Scalar::Int(number.map_err(|_| Fault::NotANumber(a.symbol()))?)
        }
        Unary::Spelling => Scalar::Symbol(Symbol::new(&a.int().to_string())),
        Unary::NextDir => Scalar::Dir(lattice.next(a.dir()).ok_or(Fault::NoNext(a.dir()))?),
        Unary::NextValue(count) => match a {
            Scalar::Enum(kind, value) => Scalar::Enum(kind, (value + 1) % count),
            _ => unreachable!("the checker promised an enum's value"),
        },
        Unary::Lower => Scalar::Symbol(Symbol::new(&a.symbol().to_string().to_lowercase())),
        Unary::Upper => Scalar::Symbol(Symbol::new(&a.symbol().to_string().to_uppercase())),
    })
}

/// Applies a function of two scalars. The checker has proved the operands' types.
#[inline(always)]
pub fn binary(lattice: Lattice, op: Binary, a: Scalar, b: Scalar) -> Result<Scalar, Fault> {
    Ok(match op {
        Binary::Add => by_parts(a, b, i64::checked_add)?,
        Binary::Subtract => by_parts(a, b, i64::checked_sub)?,
        Binary::Multiply => by_parts(a, b, i64::checked_mul)?,
        Binary::Divide | Binary::Remainder if b.int() == 0 => return Err(Fault::DivisionByZero),
        Binary::Divide => {
            let a = a.int();
            let b = b.int();
            let toward_zero = a.checked_div(b).ok_or(Fault::Overflow)?;
            // The language rounds down, and Rust rounds toward zero.
            let was_rounded_up = a % b != 0 && (a < 0) != (b < 0);
            Scalar::Int(toward_zero - i64::from(was_rounded_up))
        }
        Binary::Remainder => {
            let rest = a.int().wrapping_rem(b.int());
            let b = b.int();
            // The remainder takes the sign of the divisor.
            Scalar::Int(if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
        }
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        Binary::Distance => {
            let distance = lattice.distance(a.cell(), b.cell());
            Scalar::Int(distance.try_into().map_err(|_| Fault::Overflow)?)
        }
        Binary::MakeCell => Scalar::Cell(Cell::new(a.int(), b.int())),
        Binary::OnFloor => Scalar::Cell(b.cell().on_floor(a.int())),
        Binary::Turned => Scalar::Dir(lattice.turned(a.dir(), b.turn())),
        Binary::Equal => Scalar::Bool(a == b),
        Binary::Less => Scalar::Bool(a < b),
        Binary::Greater => Scalar::Bool(a > b),
    })
}

/// Applies `op` to two numbers, or to each part of two cells. Beside a cell, a number stands for
/// every part.
#[inline(always)]
fn by_parts(a: Scalar, b: Scalar, op: impl Fn(i64, i64) -> Option<i64>) -> Result<Scalar, Fault> {
    let spread = |value| match value {
        Scalar::Int(number) => Cell::new(number, number).on_floor(number),
        cell => cell.cell(),
    };
    if let Scalar::Int(a) = a
        && let Scalar::Int(b) = b
    {
        return op(a, b).map(Scalar::Int).ok_or(Fault::Overflow);
    }
    let a = spread(a);
    let b = spread(b);
    match (op(a.floor, b.floor), op(a.row, b.row), op(a.col, b.col)) {
        (Some(floor), Some(row), Some(col)) => Ok(Scalar::Cell(Cell { floor, row, col })),
        _ => Err(Fault::Overflow),
    }
}

/// The symbols from one character to another, both included.
pub fn symbol_range(first: Symbol, last: Symbol) -> Result<Set, Fault> {
    let char = |symbol: Symbol| symbol.as_char().ok_or(Fault::NotOneCharacter(symbol));
    Ok((char(first)?..=char(last)?)
        .map(|char| Scalar::Symbol(char.into()))
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_rounds_down_and_the_remainder_takes_the_divisors_sign() {
        let int =
            |op, a, b| binary(Lattice::SQUARE, op, Scalar::Int(a), Scalar::Int(b)).map(Scalar::int);
        for (a, b, quotient, remainder) in
            [(7, 2, 3, 1), (-7, 2, -4, 1), (7, -2, -4, -1), (-7, -2, 3, -1)]
        {
            assert_eq!(int(Binary::Divide, a, b), Ok(quotient));
            assert_eq!(int(Binary::Remainder, a, b), Ok(remainder));
        }
        assert_eq!(int(Binary::Divide, i64::MIN, -1), Err(Fault::Overflow));
        assert_eq!(int(Binary::Remainder, i64::MIN, -1), Ok(0));
    }
}
