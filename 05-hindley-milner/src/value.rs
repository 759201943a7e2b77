//! Values: what evaluation gives.
//!
//! A value is a different Rust type from a term, so the compiler sees to it that nothing
//! unfinished, such as `7 + 2`, is ever taken for one.

use crate::env::Env;
use crate::neutral::Neutral;
use crate::primitive::Unary;
use crate::recursion::Recursive;
use crate::support::shared::Shared;
use crate::term::{Constructor, GlobalId, Lambda, Level};
use crate::thunk::Thunk;
use smallvec::SmallVec;

/// Two words: a tag, and an integer or a pointer. Copying one never copies a tree.
/// With a tag a whole word wide, moving one is two moves, and not one for each scrap of padding.
#[derive(Debug)]
#[repr(u64)]
pub enum Value {
    Integer(i64),
    Boolean(bool),
    String(Shared<String>),
    Pair(Shared<[Value; 2]>),
    Data(Shared<Data>),
    Closure(Shared<Closure>),
    /// A predefined function.
    Primitive(Unary),
    /// A recursive function, which remembers the call so far.
    Recursive(Shared<Recursive>),
    /// The unknown argument of a λ that we are looking under.
    Variable(Level),
    /// A top-level name that stands for itself.
    Postulate(GlobalId),
    /// A computation that is stuck on one of those two.
    Neutral(Shared<Neutral>),

    // The rest are not finished. `Machine::force` finishes them.
    /// A local `let rec`: a closure that takes itself as its argument.
    Fix(Shared<Closure>),
    Thunk(Shared<Thunk>),
}

/// A λ, with the values of the variables around it.
#[derive(Clone, Debug)]
pub struct Closure {
    pub lambda: Shared<Lambda>,
    pub env: Env,
}

/// A constructor, with the arguments that it has so far.
#[derive(Debug)]
pub struct Data {
    pub constructor: Shared<Constructor>,
    /// Up to three lie in the node itself, which saves an allocation.
    pub fields: SmallVec<[Value; 3]>,
}

impl Value {
    pub fn closure(lambda: &Shared<Lambda>, env: &Env) -> Value {
        Value::Closure(Shared::new(Closure { lambda: lambda.clone(), env: env.clone() }))
    }

    pub fn pair(first: Value, second: Value) -> Value {
        Value::Pair(Shared::new([first, second]))
    }

    pub fn is_neutral(&self) -> bool {
        matches!(self, Value::Variable(..) | Value::Postulate(_) | Value::Neutral(_))
    }

    /// Are these the same atom, or the very same node? If so they are equal, with no more work.
    #[inline(always)]
    pub fn is(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Integer(left), Value::Integer(right)) => left == right,
            (Value::Boolean(left), Value::Boolean(right)) => left == right,
            (Value::Primitive(left), Value::Primitive(right)) => left == right,
            (Value::Variable(left), Value::Variable(right)) => left == right,
            (Value::Postulate(left), Value::Postulate(right)) => left == right,
            (Value::Pair(left), Value::Pair(right)) => left.address() == right.address(),
            (Value::Data(left), Value::Data(right)) => left.address() == right.address(),
            (Value::Closure(left), Value::Closure(right)) => left.address() == right.address(),
            (Value::Recursive(left), Value::Recursive(right)) => left.address() == right.address(),
            (Value::Neutral(left), Value::Neutral(right)) => left.address() == right.address(),
            (Value::Thunk(left), Value::Thunk(right)) => left.address() == right.address(),
            _ => false,
        }
    }
}

/// This is what `derive` would write, but inlined. A copy then goes straight to where it is wanted.
impl Clone for Value {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn clone(&self) -> Value {
        match self {
            Value::Integer(integer) => Value::Integer(*integer),
            Value::Boolean(boolean) => Value::Boolean(*boolean),
            Value::String(text) => Value::String(text.clone()),
            Value::Pair(pair) => Value::Pair(pair.clone()),
            Value::Data(data) => Value::Data(data.clone()),
            Value::Closure(closure) => Value::Closure(closure.clone()),
            Value::Primitive(operator) => Value::Primitive(*operator),
            Value::Recursive(function) => Value::Recursive(function.clone()),
            Value::Variable(level) => Value::Variable(*level),
            Value::Postulate(id) => Value::Postulate(*id),
            Value::Neutral(neutral) => Value::Neutral(neutral.clone()),
            Value::Fix(closure) => Value::Fix(closure.clone()),
            Value::Thunk(thunk) => Value::Thunk(thunk.clone()),
        }
    }
}
