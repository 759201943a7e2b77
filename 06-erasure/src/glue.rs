//! Glued evaluation: a top-level definition keeps its name until something needs what is inside.
//!
//! `Nat` is quicker to compare, and easier to read, than the Church encoding that it stands for.
//! A solved hole is treated as one more such name.

use crate::env::Env;
use crate::machine::Machine;
use crate::neutral::Stuck;
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::support::shared::Shared;
use crate::support::source::Span;
use crate::term::{Apply, GlobalId, Passing, Pi, Term};
use crate::value::{PiValue, Value};
use smallvec::SmallVec;
use std::cell::OnceCell;

/// Whether evaluation stops when it comes to a name. Whatever is applied, tested or added is
/// unfolded at once, so full evaluation pays next to nothing for the glue.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Names {
    #[default]
    Keep,
    Unfold,
}

/// A top-level definition and its arguments, glued to what they come to.
#[derive(Debug)]
pub struct Call {
    pub function: GlobalId,
    pub arguments: SmallVec<[(Passing, Value); 2]>,
    result: OnceCell<Value>,
}

impl Machine {
    /// A global, under its name if it has a definition and names are wanted.
    #[inline]
    pub fn name(&self, id: GlobalId) -> Value {
        match &self.globals[id.0 as usize] {
            slot if slot.glued && self.names == Names::Keep => Value::Global(id),
            slot => slot.value.clone().unwrap_or(Value::Postulate(id)),
        }
    }

    /// The definition that an application calls, if it calls one by name.
    #[inline(always)]
    pub fn named_head(&self, apply: &Apply, env: &Env) -> Option<GlobalId> {
        match apply.function {
            Term::Global(id, _) if self.globals[id.0 as usize].glued => Some(id),
            Term::Local(index, _) if let Value::Global(id) = env.lookup(index) => Some(*id),
            _ => None,
        }
    }

    #[inline(never)]
    pub fn glued_call(&self, function: GlobalId, apply: &Apply, env: &Env) -> Value {
        let mut arguments = SmallVec::with_capacity(apply.arguments.len());
        for (passing, term) in &apply.arguments {
            arguments.push((*passing, self.delay(term, env)));
        }
        Value::Call(Shared::new(Call { function, arguments, result: OnceCell::new() }))
    }

    /// Is this a name that can be unfolded, or stuck on a hole that has since been solved?
    #[inline(always)]
    pub fn is_folded(&self, value: &Value) -> bool {
        match value {
            Value::Global(_) | Value::Call(_) => true,
            Value::Hole(id) => self[*id].is_solved(),
            Value::Neutral(neutral) => neutral.waits.on_hole.is_some_and(|id| self[id].is_solved()),
            _ => false,
        }
    }

    /// Takes off one name. The result may yet need to be forced.
    #[inline(never)]
    pub fn unfold(&mut self, value: Value, names: Names) -> Result<Value> {
        match value {
            Value::Global(id) => self.global(id, Span::NOWHERE),
            Value::Call(call) => self.unfold_call(call, names),
            Value::Hole(id) if let Some(solution) = &self[id].solution => {
                Ok(solution.value.clone())
            }
            Value::Neutral(neutral) => self.wake(&neutral.stuck, names),
            other => Ok(other),
        }
    }

    fn unfold_call(&mut self, call: Shared<Call>, names: Names) -> Result<Value> {
        if let Some(result) = call.result.get() {
            return Ok(result.clone());
        }
        let function = self.global(call.function, Span::NOWHERE)?;
        let result = self.call_with(function.settled(), &call.arguments, names)?;
        Ok(call.result.get_or_init(|| result).clone())
    }

    /// Tries a stuck computation again.
    #[inline(never)]
    fn wake(&mut self, stuck: &Stuck, names: Names) -> Result<Value> {
        check_stack()?;
        match stuck {
            Stuck::Hole(id, env, depth) => {
                let (term, env) = self[*id].instance(env, *depth);
                self.run(&term, env, names)
            }
            Stuck::If(_, choice, env) => {
                self.choose(choice, env.clone()).and_then(|next| self.finish(next, names))
            }
            Stuck::Match(scrutinee, matching, env) => {
                let next = self.select_case(scrutinee, matching, env.clone())?;
                self.finish(next, names)
            }
            Stuck::Fix(fix) => Ok(Value::Fix(fix.clone())),
            Stuck::Unary(operator, operand) => {
                operator.apply_or_stick(self.force(operand.clone())?)
            }
            Stuck::Binary(operator, left, right) => {
                match (self.force(left.clone())?, operator.short_circuit()) {
                    (Value::Boolean(left), Some(decisive)) if left == decisive => {
                        Ok(Value::Boolean(left))
                    }
                    (Value::Boolean(_), Some(_)) => Ok(right.clone()),
                    (left, Some(_)) => Ok(Stuck::Binary(*operator, left, right.clone()).into()),
                    (left, None) => operator.apply_or_stick(left, self.force(right.clone())?),
                }
            }
            Stuck::Apply(..) => {
                let (head, arguments) = stuck.spine();
                // The head of a folded call stands for its recursive function.
                let function = match head.expect("an application has a head") {
                    Value::Postulate(id) => self.name(*id),
                    Value::Neutral(head) if let Stuck::Fix(fix) = &head.stuck => {
                        Value::Fix(fix.clone())
                    }
                    head => head.clone(),
                };
                let arguments: Vec<_> = arguments
                    .into_iter()
                    .map(|(passing, value)| (passing, value.clone()))
                    .collect();
                self.call_with(&function, &arguments, names)
            }
        }
    }

    /// Evaluates a value as far as its first name.
    #[inline(always)]
    pub fn peek(&mut self, value: Value) -> Result<Value> {
        match value {
            Value::Fix(_) | Value::Thunk(_) | Value::Refined(_) => self.work_on(value, Names::Keep),
            _ => Ok(value),
        }
    }

    /// From one name to the next.
    pub fn unfold_once(&mut self, value: Value) -> Result<Value> {
        self.fuel.burn()?;
        let value = self.unfold(value, Names::Keep)?;
        self.peek(value)
    }

    /// Looks through solved holes, but not through definitions.
    pub fn glance(&mut self, value: Value) -> Result<Value> {
        let mut value = self.peek(value)?;
        while self.is_folded(&value) && value.as_call().is_none() {
            value = self.unfold_once(value)?;
        }
        Ok(value)
    }

    pub fn pi(&self, pi: &Shared<Pi>, env: &Env) -> Value {
        let domain = self.delay(&pi.domain, env);
        Value::Pi(Shared::new(PiValue { pi: pi.clone(), domain, env: env.clone() }))
    }

    /// The type of a function's result, given its argument.
    pub fn codomain(&self, pi: &PiValue, argument: Value) -> Value {
        let env = pi.env.clone().push(argument);
        match &pi.pi.codomain {
            Term::Pi(inner) => self.pi(inner, &env),
            codomain => self.delay(codomain, &env),
        }
    }
}

impl Value {
    /// Like `settled`, but it also looks through calls that have been unfolded before.
    #[inline(always)]
    pub fn unfolded(&self) -> &Value {
        let mut value = self;
        loop {
            value = match value {
                Value::Thunk(thunk) if let Some(result) = thunk.result() => result,
                Value::Call(call) if let Some(result) = call.result.get() => result,
                _ => return value,
            };
        }
    }

    /// The definition and the arguments of a value that is still under its name.
    #[inline]
    pub fn as_call(&self) -> Option<(GlobalId, &[(Passing, Value)])> {
        match self {
            Value::Global(id) => Some((*id, &[])),
            Value::Call(call) => Some((call.function, &call.arguments)),
            _ => None,
        }
    }

    /// Reads any value as a head and its arguments, of which there may be none.
    pub fn spine(&self) -> (&Value, Vec<(Passing, &Value)>) {
        let (head, arguments) = match self {
            Value::Neutral(neutral) => neutral.stuck.spine(),
            _ => (None, Vec::new()),
        };
        (head.unwrap_or(self), arguments)
    }

    /// Reads `Vec A n` as the type `Vec` and its arguments.
    pub fn as_named_type(&self) -> Option<(GlobalId, Vec<Value>)> {
        let (Value::Postulate(id), arguments) = self.spine() else { return None };
        Some((*id, arguments.into_iter().map(|(_, argument)| argument.clone()).collect()))
    }
}
