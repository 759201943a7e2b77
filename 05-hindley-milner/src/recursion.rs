//! Recursive functions.
//!
//! Unfolding `fact n` for an unknown `n` would never end, since each unfolding shows another call.
//! So a call is tried, and if its result waits on a stuck branch, the call itself is the result.

use crate::machine::{Machine, Strategy};
use crate::neutral::{Neutral, Stuck, Waits};
use crate::support::diagnostic::Result;
use crate::support::shared::Shared;
use crate::term::Term;
use crate::value::{Closure, Value};

/// A recursive function that may have some of its arguments, seen in two ways.
#[derive(Debug)]
pub struct Recursive {
    /// The call so far, as a neutral value.
    pub folded: Value,
    /// What the call so far comes to.
    pub function: Value,
}

impl Recursive {
    /// How many arguments it is sure to take before it does anything with them.
    pub fn arity(&self) -> usize {
        let Value::Closure(closure) = &self.function else { return 1 };
        let (mut body, mut count) = (&closure.lambda.body, 1);
        while let Term::Lambda(inner) = body {
            (body, count) = (&inner.body, count + 1);
        }
        count
    }

    /// The call so far, with more arguments.
    fn call(&self, arguments: &[Value]) -> Stuck {
        let (last, earlier) = arguments.split_last().expect("a call has an argument");
        let mut function = self.folded.clone();
        for argument in earlier {
            function = Stuck::Apply(function, argument.clone()).into();
        }
        Stuck::Apply(function, last.clone())
    }
}

impl Machine {
    /// Gives a `Fix` to itself. A closure that held itself would be a cycle, and never be freed.
    pub fn unroll(&mut self, fix: Shared<Closure>) -> Result<Value> {
        let env = self.bind(fix.env.clone(), &fix.lambda.name, Value::Fix(fix.clone()));
        let function = self.argument(&fix.lambda.body, &env)?;
        Ok(self.recursive(Stuck::Fix(fix).into(), function))
    }

    /// Under `run` nothing is ever stuck, so there is no call to remember.
    pub fn recursive(&self, folded: Value, function: Value) -> Value {
        match self.strategy {
            Strategy::ByValue => function,
            Strategy::ByNeed => Value::Recursive(Shared::new(Recursive { folded, function })),
        }
    }

    #[inline(never)]
    pub fn call_recursive(&mut self, recursive: &Recursive, arguments: &[Value]) -> Result<Value> {
        let result = self.call_with(&recursive.function, arguments)?;
        let result = self.force(result)?;
        self.fold_or_keep(recursive, arguments, result)
    }

    #[inline(never)]
    fn fold_or_keep(
        &mut self,
        recursive: &Recursive,
        arguments: &[Value],
        result: Value,
    ) -> Result<Value> {
        let call = || recursive.call(arguments);
        Ok(match result {
            Value::Closure(_) => self.recursive(call().into(), result),
            Value::Neutral(neutral) if neutral.waits.on_branch => {
                // The branch is now inside a folded call, where it holds up no other call.
                let waits = Waits { on_branch: false };
                Value::Neutral(Shared::new(Neutral { stuck: call(), waits }))
            }
            _ => result,
        })
    }
}
