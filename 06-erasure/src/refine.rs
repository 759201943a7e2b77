//! What a `match` learns: equations between indices, solved by substitution.
//!
//! Matching `cons` against `Vec A m` gives `m = succ n`. Variables and constructors settle such an
//! equation. Anything else, such as `add a b = zero`, is left undecided and never guessed.

use crate::context::Context;
use crate::env::Env;
use crate::equal::Comparison;
use crate::machine::Machine;
use crate::policy::Folded;
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::support::shared::Shared;
use crate::term::{Level, Mode};
use crate::value::Value;
use std::collections::VecDeque;

/// A substitution that has been put off. A `let` must not be evaluated just because of a `match`.
#[derive(Debug)]
pub struct Refinement {
    pub value: Value,
    pub depth: Level,
    pub env: Env,
    pub result: std::cell::OnceCell<Value>,
}

impl Machine {
    #[cold]
    pub fn catch_up(&mut self, refinement: &Refinement) -> Result<Value> {
        let Refinement { value, depth, env, result } = refinement;
        if let Some(result) = result.get() {
            return Ok(result.clone());
        }
        let value = self.substitute(value.clone(), *depth, env)?;
        Ok(result.get_or_init(|| value).clone())
    }
}

pub type Equation = [Value; 2];

#[derive(Debug)]
pub enum Outcome {
    Possible,
    Impossible,
    Undecided(Equation),
}

enum Progress {
    /// The equation holds if these do.
    Reduced(Vec<Equation>),
    Refuted,
    Stuck,
}

impl Context {
    /// Assumes some equations, and refines the context so that they hold by computation.
    pub fn assume(&mut self, machine: &mut Machine, equations: Vec<Equation>) -> Result<Outcome> {
        // Each equation comes with the environment that it is up to date with.
        let mut queue: VecDeque<_> =
            equations.into_iter().map(|equation| (equation, self.env.clone())).collect();
        // One that is stuck goes to the back, since the others may yet free it.
        let mut stuck = 0;
        while let Some((mut equation, env)) = queue.pop_front() {
            machine.fuel.burn()?;
            if !env.is(&self.env) {
                let [left, right] = equation;
                equation = [self.refresh(machine, left)?, self.refresh(machine, right)?];
            }
            match self.simplify(machine, &equation)? {
                Progress::Refuted => return Ok(Outcome::Impossible),
                Progress::Stuck if stuck > queue.len() => return Ok(Outcome::Undecided(equation)),
                Progress::Stuck => {
                    stuck += 1;
                    queue.push_back((equation, self.env.clone()));
                }
                Progress::Reduced(simpler) => {
                    stuck = 0;
                    simpler
                        .into_iter()
                        .rev()
                        .for_each(|equation| queue.push_front((equation, self.env.clone())));
                }
            }
        }
        Ok(Outcome::Possible)
    }

    fn simplify(&mut self, machine: &mut Machine, [first, second]: &Equation) -> Result<Progress> {
        let (left, right) = (machine.force(first.clone())?, machine.force(second.clone())?);
        let pairwise = |left: &[Value], right: &[Value]| {
            Progress::Reduced(
                left.iter().zip(right).map(|(left, right)| [left.clone(), right.clone()]).collect(),
            )
        };
        Ok(match (&left, &right) {
            _ if left.is(&right) => Progress::Reduced(Vec::new()),
            // Keep the variable that exists at runtime, or else the older one.
            (&Value::Variable(one, one_mode), &Value::Variable(other, other_mode)) => {
                match (one_mode == Mode::Erased, one) > (other_mode == Mode::Erased, other) {
                    true => self.solve(machine, one, &right)?,
                    false => self.solve(machine, other, &left)?,
                }
            }
            (Value::Variable(level, _), _) => self.solve(machine, *level, second)?,
            (_, Value::Variable(level, _)) => self.solve(machine, *level, first)?,
            (Value::Pair(left), Value::Pair(right)) => pairwise(&left[..], &right[..]),
            (Value::Data(one), Value::Data(other))
                if is_canonical(&left) && one.constructor.id == other.constructor.id =>
            {
                pairwise(&one.fields, &other.fields)
            }
            _ if Comparison::new(machine, self.depth).equal(first.clone(), second.clone())? => {
                Progress::Reduced(Vec::new())
            }
            _ if is_canonical(&left) && is_canonical(&right) => Progress::Refuted,
            _ => Progress::Stuck,
        })
    }

    /// `variable = value`
    fn solve(&mut self, machine: &mut Machine, variable: Level, value: &Value) -> Result<Progress> {
        let term = machine.quote_folded(value.clone(), self.depth, Folded::sharing())?;
        if term.mentions_any(self.depth, variable..variable.plus(1))? {
            // No number is its own successor. But `n = f n` might hold.
            return Ok(if is_built_from(machine, value, variable)? {
                Progress::Refuted
            } else {
                Progress::Stuck
            });
        }
        self.refine(machine, variable, value)?;
        Ok(Progress::Reduced(Vec::new()))
    }

    /// From here on, `variable` has this value. Types catch up when they are looked at.
    pub fn refine(&mut self, machine: &mut Machine, variable: Level, value: &Value) -> Result<()> {
        // An older entry mentions this variable only if it has been refined since this was bound.
        let first =
            if variable >= self.refined.end { variable } else { variable.min(self.refined.start) };
        let (depth, count) = (self.depth, self.depth.beyond(first));
        let mut entries: Vec<_> = self.env.entries().take(count).cloned().collect();
        entries.reverse();
        entries[variable.beyond(first)] = value.clone();
        let base = self.env.skip(count);
        let substitution = entries.iter().cloned().fold(base.clone(), Env::push);
        self.env = base;
        for (offset, entry) in entries.into_iter().enumerate() {
            machine.fuel.burn()?;
            let entry = match entry {
                Value::Variable(level, _) if level == variable => value.clone(),
                Value::Variable(..) | Value::Integer(_) | Value::Boolean(_) => entry,
                _ if first.plus(offset) == variable => entry,
                _ => Value::Refined(Shared::new(Refinement {
                    value: entry,
                    depth,
                    env: substitution.clone(),
                    result: Default::default(),
                })),
            };
            self.env = self.env.push_apart(entry);
        }
        let start = if self.refined.is_empty() { first } else { first.min(self.refined.start) };
        self.refined = start..depth;
        Ok(())
    }
}

/// Is it a literal or a whole constructor? Two of these that look different are different.
fn is_canonical(value: &Value) -> bool {
    match value {
        Value::Data(data) => data.fields.len() == data.constructor.passings.len(),
        _ => matches!(value, Value::Integer(_) | Value::Boolean(_) | Value::String(_)),
    }
}

/// Does the variable stand in the value under one constructor or more, and nothing else?
fn is_built_from(machine: &mut Machine, value: &Value, variable: Level) -> Result<bool> {
    check_stack()?;
    let Value::Data(data) = machine.force(value.clone())? else { return Ok(false) };
    for field in data.fields.iter().skip(data.constructor.parameters) {
        let field = machine.force(field.clone())?;
        if matches!(field, Value::Variable(level, _) if level == variable)
            || is_built_from(machine, &field, variable)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}
