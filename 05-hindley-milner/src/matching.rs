//! Evaluating a `match`.

use crate::env::Env;
use crate::eval::Next;
use crate::machine::Machine;
use crate::neutral::Stuck;
use crate::primitive::runtime_error;
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::support::shared::Shared;
use crate::term::{Case, Match, Pattern};
use crate::value::Value;

enum Fit {
    /// With the environment that the parts have been added to.
    Yes(Env),
    No,
    /// It depends on this neutral value.
    Unknown(Value),
}

impl Machine {
    #[inline(never)]
    pub fn select<'a>(&mut self, matching: &'a Shared<Match>, mut env: Env) -> Result<Next<'a>> {
        let scrutinee = self.argument(&matching.scrutinee, &env)?;
        let Some((case, fields)) = flat_case(matching, &scrutinee) else {
            return self.select_case(&scrutinee, matching, env);
        };
        for field in fields {
            env = env.push(field.clone());
        }
        Ok(self.take(case, env))
    }

    #[inline(never)]
    pub fn select_case<'a>(
        &mut self,
        scrutinee: &Value,
        matching: &'a Shared<Match>,
        env: Env,
    ) -> Result<Next<'a>> {
        for case in &matching.cases {
            let fit = match case.pattern {
                Pattern::Any => Fit::Yes(env.clone().push(scrutinee.clone())),
                _ => self.fit(&case.pattern, scrutinee, &env)?,
            };
            match fit {
                Fit::Yes(inner) => return Ok(self.take(case, inner)),
                Fit::No => {}
                Fit::Unknown(blocker) => return self.stick(scrutinee, blocker, matching, env),
            }
        }
        self.stick(scrutinee, scrutinee.clone(), matching, env)
    }

    #[inline(always)]
    fn take<'a>(&mut self, case: &'a Case, env: Env) -> Next<'a> {
        self.record_names(&env, &case.names);
        Next::Part(&case.body, env)
    }

    /// A match that takes no case had better be waiting for a neutral value.
    #[inline(never)]
    fn stick(
        &mut self,
        scrutinee: &Value,
        blocker: Value,
        matching: &Shared<Match>,
        env: Env,
    ) -> Result<Next<'static>> {
        let blocker = self.force(blocker)?;
        if !blocker.is_neutral() {
            return Err(runtime_error("no case matches").at(matching.span));
        }
        let stuck = Stuck::Match(scrutinee.clone(), matching.clone(), env);
        Ok(Next::Value(stuck.into()))
    }

    /// Tests a value against a pattern that is not `Any`.
    #[inline(always)]
    fn fit(&mut self, pattern: &Pattern, value: &Value, env: &Env) -> Result<Fit> {
        let parts = match (pattern, value.settled()) {
            (Pattern::Constructor(wanted, _), Value::Data(data))
                if wanted.id != data.constructor.id =>
            {
                return Ok(Fit::No);
            }
            (Pattern::Constructor(..), Value::Data(data)) => &data.fields[..],
            (Pattern::Boolean(wanted), Value::Boolean(boolean)) if wanted == boolean => &[],
            (Pattern::Pair(_), Value::Pair(pair)) => &pair[..],
            (_, value) if !self.is_finished(value) => {
                return self.force_and_fit(pattern, value, env);
            }
            (_, value) if value.is_neutral() => return Ok(Fit::Unknown(value.clone())),
            _ => return Ok(Fit::No),
        };
        let mut inner = env.clone();
        for part in parts {
            inner = inner.push(part.clone());
        }
        for (pattern, part) in pattern
            .parts()
            .iter()
            .zip(parts)
            .filter(|(pattern, _)| !matches!(pattern, Pattern::Any))
        {
            match self.force_and_fit(pattern, part, &inner)? {
                Fit::Yes(longer) => inner = longer,
                other => return Ok(other),
            }
        }
        Ok(Fit::Yes(inner))
    }

    #[inline(never)]
    fn force_and_fit(&mut self, pattern: &Pattern, value: &Value, env: &Env) -> Result<Fit> {
        check_stack()?;
        let value = self.force(value.clone())?;
        self.fit(pattern, &value, env)
    }
}

/// Most matches look only at a constructor. If this one does, here are the case and its fields.
/// They are sure to fit, so they can go straight into the frame that is there.
#[inline(always)]
fn flat_case<'a, 'v>(matching: &'a Match, value: &'v Value) -> Option<(&'a Case, &'v [Value])> {
    let Value::Data(data) = value else { return None };
    for case in &matching.cases {
        let Pattern::Constructor(wanted, parts) = &case.pattern else { break };
        if wanted.id == data.constructor.id {
            let fields = &data.fields[data.fields.len().checked_sub(parts.len())?..];
            return parts.iter().all(|part| matches!(part, Pattern::Any)).then_some((case, fields));
        }
    }
    None
}
