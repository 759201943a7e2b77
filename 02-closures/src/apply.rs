//! Calling functions.

use crate::env::Env;
use crate::eval::Next;
use crate::machine::Machine;
use crate::primitive::expected;
use crate::support::diagnostic::Result;
use crate::term::Apply;
use crate::value::Value;

impl Machine {
    /// `f a b` is `(f a) b`. Only the last call is a tail call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn application(&mut self, apply: &Apply, env: &Env) -> Result<Next<'static>> {
        let mut function = self.eval(&apply.function, env)?;
        let (last, earlier) = apply.arguments.split_last().expect("an application has an argument");
        for argument in earlier {
            let argument = self.eval(argument, env)?;
            let next = self.apply(function, argument).map_err(|error| error.at(apply.span))?;
            function = self.finish(next).and_then(|result| self.force(result))?;
        }
        let argument = self.eval(last, env)?;
        self.apply(function, argument).map_err(|error| error.at(apply.span))
    }

    #[inline(always)]
    fn apply(&mut self, function: Value, argument: Value) -> Result<Next<'static>> {
        Ok(match function {
            // The body runs in the environment that the λ was made in, not in the caller's.
            Value::Closure(closure) => {
                let env = self.bind(closure.env.clone(), &closure.lambda.name, argument);
                Next::Call(closure.lambda.clone(), env)
            }
            Value::Primitive(operator) => Next::Value(operator.apply(argument)?),
            other => return Err(expected("a function", &other)),
        })
    }
}
