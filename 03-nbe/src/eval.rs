//! Evaluation: a term and an environment in, a value out.

use crate::env::Env;
use crate::machine::Machine;
use crate::neutral::Stuck;
use crate::operate::on_leaves;
use crate::primitive::{Binary, expected};
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::support::shared::Shared;
use crate::term::{If, Lambda, Term};
use crate::value::{Closure, Value};

/// What is left to do after one step. A step hands a tail call back to the loop in `run`, and
/// does not make it, so a tail call takes no stack.
pub enum Next<'a> {
    Value(Value),
    /// A part of the same term, such as a branch of an `if`.
    Part(&'a Term, Env),
    /// The body of a function.
    Call(Shared<Lambda>, Env),
}

impl Machine {
    /// Evaluates far enough to show the value's outermost shape.
    /// Most operands are leaves or sums, and for those the loop is not worth entering.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn eval(&mut self, term: &Term, env: &Env) -> Result<Value> {
        let value = match term {
            _ if self.trace.is_on() => return self.recorded_step(term, env),
            Term::Integer(integer) => return Ok(Value::Integer(*integer)),
            _ if let Some(integer) = on_leaves(term, env, Binary::arithmetic) => {
                return Ok(Value::Integer(integer));
            }
            Term::Binary(binary) if binary.operator.short_circuit().is_none() => {
                return self.binary(binary, env);
            }
            Term::Local(index, _) => env.lookup(*index).settled().clone(),
            Term::Global(id, span) => self.global(*id, *span)?,
            _ => self.run(term, env.clone())?,
        };
        self.force(value)
    }

    /// Finishes a value, if it is not finished.
    #[inline(always)]
    pub fn force(&mut self, value: Value) -> Result<Value> {
        if self.is_finished(&value) { Ok(value) } else { self.work_on(value) }
    }

    /// Takes steps until there is a value. That may yet need to be forced.
    pub fn run(&mut self, term: &Term, env: Env) -> Result<Value> {
        check_stack()?;
        let (mut term, mut env) = (term, env);
        // What `term` borrows from, once the loop has moved on from the caller's.
        let mut function;
        loop {
            if self.trace.is_on() {
                return self.recorded_step(term, &env);
            }
            (term, env) = match self.step(term, env)? {
                Next::Value(value) => return Ok(value),
                Next::Part(part, env) => (part, env),
                Next::Call(lambda, env) => {
                    function = lambda;
                    (&function.body, env)
                }
            };
        }
    }

    /// Does what a step left to do, when that is not a tail call.
    #[inline(always)]
    pub fn finish(&mut self, next: Next) -> Result<Value> {
        match next {
            Next::Value(value) => Ok(value),
            Next::Part(part, env) => self.run(part, env),
            Next::Call(lambda, env) => self.run(&lambda.body, env),
        }
    }

    /// This is part of the loop in `run`, except in a debug build, where that takes too much stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step<'a>(&mut self, term: &'a Term, env: Env) -> Result<Next<'a>> {
        self.fuel.burn()?;
        Ok(match term {
            Term::Integer(integer) => Next::Value(Value::Integer(*integer)),
            Term::Boolean(boolean) => Next::Value(Value::Boolean(*boolean)),
            Term::String(text) => Next::Value(Value::String(text.clone())),
            Term::Local(index, _) => Next::Value(env.lookup(*index).clone()),
            Term::Global(id, span) => Next::Value(self.global(*id, *span)?),
            Term::Unary(unary) => Next::Value(self.unary(unary, &env)?),
            Term::Binary(binary) if binary.operator.short_circuit().is_none() => {
                Next::Value(self.binary(binary, &env)?)
            }
            Term::Binary(binary) => self.short_circuit(binary, env)?,
            Term::Let(binding) => {
                let value = self.argument(&binding.value, &env)?;
                Next::Part(&binding.body, self.bind(env, &binding.name, value))
            }
            Term::Lambda(lambda) => Next::Value(Value::closure(lambda, &env)),
            Term::Fix(lambda) => {
                Next::Value(Value::Fix(Shared::new(Closure { lambda: lambda.clone(), env })))
            }
            Term::Apply(apply) => self.application(apply, &env)?,
            Term::If(choice) => self.choose(choice, env)?,
            Term::Pair(pair) => Next::Value(self.pair(pair, &env)?),
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn choose<'a>(&mut self, choice: &'a Shared<If>, env: Env) -> Result<Next<'a>> {
        let condition = match on_leaves(&choice.condition, &env, Binary::comparison) {
            Some(condition) if !self.trace.is_on() => condition,
            _ => match self.eval(&choice.condition, &env)? {
                Value::Boolean(condition) => condition,
                stuck if stuck.is_neutral() => {
                    return Ok(Next::Value(Stuck::If(stuck, choice.clone(), env).into()));
                }
                other => return Err(expected("a boolean", &other).at(choice.span)),
            },
        };
        Ok(Next::Part(if condition { &choice.then } else { &choice.otherwise }, env))
    }
}
