//! Evaluating operators and pairs.

use crate::env::Env;
use crate::eval::Next;
use crate::machine::Machine;
use crate::neutral::Stuck;
use crate::primitive::{Binary, expected};
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::term::{BinaryTerm, Pair, Term, UnaryTerm};
use crate::value::Value;

impl Machine {
    #[inline(never)]
    pub fn unary(&mut self, unary: &UnaryTerm, env: &Env) -> Result<Value> {
        let operand = self.eval(&unary.operand, env)?;
        unary.operator.apply_or_stick(operand).map_err(|error| error.at(unary.span))
    }

    #[inline(never)]
    pub fn binary(&mut self, binary: &BinaryTerm, env: &Env) -> Result<Value> {
        check_stack()?;
        let (left, right) = (self.eval(&binary.left, env)?, self.eval(&binary.right, env)?);
        binary.operator.apply_or_stick(left, right).map_err(|error| error.at(binary.span))
    }

    /// `&&` and `||`. The right operand, if it is needed, is a tail call.
    #[inline(never)]
    pub fn short_circuit<'a>(&mut self, binary: &'a BinaryTerm, env: Env) -> Result<Next<'a>> {
        let BinaryTerm { operator, left, right, span } = binary;
        match self.eval(left, &env)? {
            Value::Boolean(left) if Some(left) == operator.short_circuit() => {
                Ok(Next::Value(Value::Boolean(left)))
            }
            Value::Boolean(_) => Ok(Next::Part(right, env)),
            left if left.is_neutral() => {
                Ok(Next::Value(Stuck::Binary(*operator, left, self.delay(right, &env)).into()))
            }
            left => Err(expected("a boolean", &left).at(*span)),
        }
    }

    #[inline(never)]
    pub fn pair(&mut self, pair: &Pair, env: &Env) -> Result<Value> {
        Ok(Value::pair(self.argument(&pair.first, env)?, self.argument(&pair.second, env)?))
    }
}

/// Half of all operators are like those in `n - 1` and `n == 0`, with two integers that can simply
/// be read. They need no recursion, and no value to be built.
#[inline(always)]
pub fn on_leaves<T>(
    term: &Term,
    env: &Env,
    operate: impl Fn(Binary, i64, i64) -> Option<T>,
) -> Option<T> {
    let Term::Binary(binary) = term else { return None };
    operate(binary.operator, integer_leaf(&binary.left, env)?, integer_leaf(&binary.right, env)?)
}

#[inline(always)]
fn integer_leaf(term: &Term, env: &Env) -> Option<i64> {
    match term {
        Term::Integer(integer) => Some(*integer),
        Term::Local(index, _) if let Value::Integer(integer) = env.lookup(*index) => Some(*integer),
        _ => None,
    }
}
