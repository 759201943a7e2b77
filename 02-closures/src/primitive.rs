//! The built-in operators, and what they do to values.

use crate::print;
use crate::support::diagnostic::{Diagnostic, Result};
use crate::support::limits::check_growth;
use crate::support::shared::Shared;
use crate::support::source::Span;
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Negate,
    Not,
    Show,
    First,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
    Join,
    SameString,
}

const SIGNS: &[(Binary, &str)] = &[
    (Binary::Add, "+"),
    (Binary::Subtract, "-"),
    (Binary::Multiply, "*"),
    (Binary::Divide, "/"),
    (Binary::Remainder, "%"),
    (Binary::Power, "^"),
    (Binary::Equal, "=="),
    (Binary::Unequal, "!="),
    (Binary::Less, "<"),
    (Binary::AtMost, "<="),
    (Binary::Greater, ">"),
    (Binary::AtLeast, ">="),
    (Binary::And, "&&"),
    (Binary::Or, "||"),
    (Binary::Join, "++"),
    (Binary::SameString, "sameString"),
];

impl Unary {
    pub fn apply(self, operand: Value) -> Result<Value> {
        match (self, operand) {
            (Unary::Negate, Value::Integer(integer)) => checked(integer.checked_neg()),
            (Unary::Not, Value::Boolean(boolean)) => Ok(Value::Boolean(!boolean)),
            (Unary::Show, Value::Integer(integer)) => {
                Ok(Value::String(Shared::new(integer.to_string())))
            }
            (Unary::First, Value::Pair(pair)) => Ok(pair[0].clone()),
            (Unary::Second, Value::Pair(pair)) => Ok(pair[1].clone()),
            (Unary::Negate | Unary::Show, other) => Err(expected("an integer", &other)),
            (Unary::Not, other) => Err(expected("a boolean", &other)),
            (Unary::First | Unary::Second, other) => Err(expected("a pair", &other)),
        }
    }
}

impl Binary {
    pub fn written(sign: &str) -> Option<Binary> {
        SIGNS.iter().find(|(_, other)| *other == sign).map(|(operator, _)| *operator)
    }

    /// The left operand that makes the right one needless.
    pub fn short_circuit(self) -> Option<bool> {
        match self {
            Binary::And => Some(false),
            Binary::Or => Some(true),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn apply(self, left: Value, right: Value) -> Result<Value> {
        match (left, right) {
            (Value::Integer(left), Value::Integer(right)) => self.on_integers(left, right),
            (left, right) => self.on_strings(left, right),
        }
    }

    #[inline(always)]
    pub fn on_integers(self, left: i64, right: i64) -> Result<Value> {
        if let Some(integer) = self.arithmetic(left, right) {
            return Ok(Value::Integer(integer));
        }
        match self {
            _ if let Some(boolean) = self.comparison(left, right) => Ok(Value::Boolean(boolean)),
            Binary::Divide | Binary::Remainder if right == 0 => {
                Err(arithmetic_error("division by zero"))
            }
            Binary::Power if right < 0 => Err(arithmetic_error("negative exponent")),
            Binary::Join | Binary::SameString => Err(expected("a string", &Value::Integer(left))),
            _ => Err(arithmetic_error("overflow")),
        }
    }

    /// The result, if this operator gives an integer and there is one to give.
    #[inline(always)]
    pub fn arithmetic(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Binary::Add => left.checked_add(right),
            Binary::Subtract => left.checked_sub(right),
            Binary::Multiply => left.checked_mul(right),
            Binary::Divide => left.checked_div(right),
            // The smallest integer over -1 overflows, but the remainder is simply 0.
            Binary::Remainder if right != 0 => Some(left.wrapping_rem(right)),
            Binary::Power if right >= 0 => power(left, right),
            _ => None,
        }
    }

    /// The result, if this operator compares integers.
    #[inline(always)]
    pub fn comparison(self, left: i64, right: i64) -> Option<bool> {
        Some(match self {
            Binary::Equal => left == right,
            Binary::Unequal => left != right,
            Binary::Less => left < right,
            Binary::AtMost => left <= right,
            Binary::Greater => left > right,
            Binary::AtLeast => left >= right,
            _ => return None,
        })
    }

    fn on_strings(self, left: Value, right: Value) -> Result<Value> {
        match (self, left, right) {
            (Binary::Join, Value::String(left), Value::String(right)) => join(left, &right),
            (Binary::SameString, Value::String(left), Value::String(right)) => {
                Ok(Value::Boolean(left == right))
            }
            (Binary::Join | Binary::SameString, Value::String(_), other)
            | (Binary::Join | Binary::SameString, other, _) => Err(expected("a string", &other)),
            (_, Value::Integer(_), other) | (_, other, _) => Err(expected("an integer", &other)),
        }
    }
}

#[inline(never)]
fn power(base: i64, exponent: i64) -> Option<i64> {
    // Past 64 only 0, 1 and -1 do not overflow, and all that matters to them is odd or even.
    let exponent = exponent.min(64 + exponent % 2);
    base.checked_pow(exponent as u32)
}

/// Appends in place when it can, so that a long chain of `++` takes linear time.
fn join(mut left: Shared<String>, right: &str) -> Result<Value> {
    let length = left.len() + right.len();
    check_growth(length, if left.unique().is_some() { right.len() } else { length })?;
    match left.unique() {
        Some(text) => text.push_str(right),
        None => left = Shared::new([&left, right].concat()),
    }
    Ok(Value::String(left))
}

#[inline]
fn checked(result: Option<i64>) -> Result<Value> {
    result.map(Value::Integer).ok_or_else(|| arithmetic_error("overflow"))
}

#[cold]
fn arithmetic_error(reason: &str) -> Diagnostic {
    Diagnostic::new(Span::NOWHERE, format!("Arithmetic error: {reason}"))
}

#[cold]
pub fn runtime_error(reason: &str) -> Diagnostic {
    Diagnostic::new(Span::NOWHERE, format!("Runtime error: {reason}"))
}

#[cold]
pub fn expected(kind: &str, got: &Value) -> Diagnostic {
    runtime_error(&format!("expected {kind}, got {}", print::briefly(got)))
}
