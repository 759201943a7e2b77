//! Calling functions.

use crate::env::Env;
use crate::eval::Next;
use crate::machine::Machine;
use crate::neutral::Stuck;
use crate::primitive::expected;
use crate::recursion::Recursive;
use crate::support::diagnostic::Result;
use crate::term::{Apply, Term};
use crate::value::{Closure, Value};

/// An argument is a term, or a value if it has been through here before.
pub trait Argument {
    fn value(&self, machine: &mut Machine, env: &Env) -> Result<Value>;
}

impl Argument for Term {
    #[inline(always)]
    fn value(&self, machine: &mut Machine, env: &Env) -> Result<Value> {
        machine.argument(self, env)
    }
}

impl Argument for Value {
    #[inline(always)]
    fn value(&self, _: &mut Machine, _: &Env) -> Result<Value> {
        Ok(self.clone())
    }
}

impl Machine {
    /// `f a b` is `(f a) b`. Only the last call is a tail call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn application(&mut self, apply: &Apply, env: &Env) -> Result<Next<'static>> {
        let function = self.eval(&apply.function, env)?;
        self.apply_all(function, &apply.arguments, env).map_err(|error| error.at(apply.span))
    }

    /// Calls a function with one argument. The result may yet need to be forced.
    pub fn call(&mut self, function: &Value, argument: Value) -> Result<Value> {
        self.call_with(function, &[argument])
    }

    #[inline(always)]
    pub fn call_with(&mut self, function: &Value, arguments: &[Value]) -> Result<Value> {
        let next = self.start_call(function, arguments)?;
        self.finish(next)
    }

    /// This has a large stack frame, so it is gone before the function's body starts.
    #[inline(never)]
    fn start_call(&mut self, function: &Value, arguments: &[Value]) -> Result<Next<'static>> {
        let function = self.force(function.settled().clone())?;
        self.apply_all(function, arguments, &Env::default())
    }

    #[inline(always)]
    fn apply_all<A: Argument>(
        &mut self,
        mut function: Value,
        mut arguments: &[A],
        env: &Env,
    ) -> Result<Next<'static>> {
        loop {
            let next = self.apply_some(function, &mut arguments, env)?;
            if arguments.is_empty() {
                return Ok(next);
            }
            let result = self.finish(next)?;
            function = self.force(result)?;
        }
    }

    /// Gives a function as many arguments from the front as it can take in one go.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply_some<A: Argument>(
        &mut self,
        function: Value,
        arguments: &mut &[A],
        env: &Env,
    ) -> Result<Next<'static>> {
        match function {
            Value::Closure(closure) => self.enter(&closure, arguments, env),
            Value::Recursive(function) => {
                let values = self.gather(&function, arguments, env)?;
                self.call_recursive(&function, &values).map(Next::Value)
            }
            _ => {
                let first = arguments.split_off_first().expect("there is an argument left");
                self.apply(function, first, env).map(Next::Value)
            }
        }
    }

    /// The body runs in the environment that the λ was made in, not in the caller's.
    #[inline(always)]
    fn enter<A: Argument>(
        &mut self,
        closure: &Closure,
        arguments: &mut &[A],
        env: &Env,
    ) -> Result<Next<'static>> {
        let (mut lambda, mut inner) = (&closure.lambda, closure.env.clone());
        while let Some(argument) = arguments.split_off_first() {
            let argument = argument.value(self, env)?;
            inner = self.bind(inner, &lambda.name, argument);
            // Stepping straight into `\y` of `\x y. body` saves making a closure for it.
            match &lambda.body {
                Term::Lambda(next) if !arguments.is_empty() => lambda = next,
                _ => break,
            }
        }
        Ok(Next::Call(lambda.clone(), inner))
    }

    /// A recursive function gets the values of as many arguments as it has λs in a row.
    #[inline(never)]
    fn gather<A: Argument>(
        &mut self,
        recursive: &Recursive,
        arguments: &mut &[A],
        env: &Env,
    ) -> Result<Vec<Value>> {
        let (now, later) = arguments.split_at(recursive.arity().min(arguments.len()));
        *arguments = later;
        now.iter().map(|argument| argument.value(self, env)).collect()
    }

    #[inline(never)]
    fn apply<A: Argument>(&mut self, function: Value, argument: &A, env: &Env) -> Result<Value> {
        let argument = argument.value(self, env)?;
        match function {
            stuck if stuck.is_neutral() => Ok(Stuck::Apply(stuck, argument).into()),
            Value::Primitive(operator) => operator.apply_or_stick(self.force(argument)?),
            other => Err(expected("a function", &other)),
        }
    }
}
