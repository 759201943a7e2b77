//! Holes, as the evaluator sees them.
//!
//! A hole stands for a term in the context where it was made, and its solution is such a term. So
//! making a hole costs the same in any context, and using a solution is just evaluating it.

use crate::env::Env;
use crate::machine::Machine;
use crate::neutral::Stuck;
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::term::{HoleId, Level, Mode, Rebind, Term};
use crate::value::Value;

/// The value of a variable that nothing can mention.
pub const UNUSED: Value = Value::Integer(0);

#[derive(Debug)]
pub struct Hole {
    /// The solution may mention only the variables before this level. Like the level of an
    /// unknown in stage 05, it only ever goes down.
    pub scope: Level,
    /// The context's environment up to there. An entry is a variable if it stands for itself.
    pub env: Env,
    /// Variables before `scope` that have been pruned away.
    pub hidden: Vec<Level>,
    pub solution: Option<Solution>,
}

#[derive(Debug)]
pub struct Solution {
    pub term: Term,
    /// The depth that `term` was made at.
    pub depth: Level,
    /// Its value in the hole's own environment, which all uses there share.
    pub value: Value,
    /// Whether it is large, or has holes in it. Copying it to every use could be exponential.
    pub worth_sharing: bool,
    /// The holes within it that were open when last looked at.
    pub open: Vec<HoleId>,
    /// Those holes apart, it mentions only variables before this level.
    pub reach: Level,
}

impl Hole {
    pub fn new(depth: Level, env: Env) -> Self {
        let mut hole = Hole { scope: depth, env, hidden: Vec::new(), solution: None };
        hole.narrow(depth);
        hole
    }

    #[inline]
    pub fn is_solved(&self) -> bool {
        self.solution.is_some()
    }

    /// The mode of the entry at `level`, if it is a variable that the solution may mention.
    fn visible(&self, level: Level, entry: &Value) -> Option<Mode> {
        match *entry {
            Value::Variable(own, mode) if own == level && !self.hidden.contains(&level) => {
                Some(mode)
            }
            _ => None,
        }
    }

    pub fn sees(&self, level: Level) -> bool {
        level < self.scope
            && self.visible(level, self.env.lookup(level.to_index(self.scope))).is_some()
    }

    /// Prunes every variable from `scope` on.
    pub fn narrow(&mut self, scope: Level) {
        let levels = (0..self.scope.0).rev().map(Level);
        let unseen = levels
            .zip(self.env.entries())
            .take_while(|&(level, entry)| level >= scope || self.visible(level, entry).is_none());
        let count = unseen.count();
        if count > 0 {
            self.env = self.env.skip(count);
            self.scope.0 -= count as u32;
            self.hidden.retain(|&level| level < self.scope);
        }
    }

    /// Prunes one variable.
    pub fn hide(&mut self, level: Level) {
        if self.sees(level) {
            self.hidden.push(level);
            self.narrow(self.scope);
        }
    }

    /// Each variable that the hole sees, with its value in `env`, outermost first.
    pub fn arguments(&self, env: &Env, depth: Level) -> Vec<((Level, Mode), Value)> {
        let entries = self.env.entries().zip(env.entries().skip(depth.beyond(self.scope)));
        let arguments =
            (0..self.scope.0).rev().map(Level).zip(entries).filter_map(|(level, (own, given))| {
                Some(((level, self.visible(level, own)?), given.clone()))
            });
        let mut arguments: Vec<_> = arguments.collect();
        arguments.reverse();
        arguments
    }

    /// The solution, with its variables taken from `env`.
    pub fn instance(&self, env: &Env, depth: Level) -> (Term, Env) {
        let solution = self.solution.as_ref().expect("only a solved hole is unfolded");
        let env = env.skip(depth.beyond(self.scope));
        let padding = std::iter::repeat_n(UNUSED, solution.depth.beyond(self.scope));
        (solution.term.clone(), padding.fold(env, Env::push))
    }
}

impl Machine {
    /// The value of a hole that stands at `depth`, in an environment of that length.
    pub fn hole(&self, id: HoleId, depth: Level, env: &Env) -> Value {
        let hole = &self[id];
        let env = env.skip(depth.beyond(hole.scope));
        match &hole.solution {
            // Most solutions are a single variable or name, which there is no point in keeping folded.
            Some(Solution { term: Term::Local(index, _), depth, .. }) => {
                env.lookup(Level(depth.0 - index.0 - 1).to_index(hole.scope)).clone()
            }
            Some(Solution { term: Term::Global(id, _), .. }) => self.name(*id),
            _ if env.is(&hole.env) => Value::Hole(id),
            _ => Stuck::Hole(id, env, hole.scope).into(),
        }
    }

    /// Brings a solution's `open` list up to date, and narrows its scope to what it now needs.
    pub fn tighten(&mut self, id: HoleId) -> Result<()> {
        check_stack()?;
        let Some(solution) = &self[id].solution else { return Ok(()) };
        let (mut open, mut reach) = (solution.open.clone(), solution.reach);
        let solved: Vec<_> = open.extract_if(.., |inner| self[*inner].is_solved()).collect();
        for &inner in &solved {
            self.tighten(inner)?;
            if let Some(inner) = &self[inner].solution {
                open.extend(&inner.open);
                reach = reach.max(inner.reach);
            }
        }
        open.sort_unstable();
        open.dedup();
        let scope = open.iter().map(|&inner| self[inner].scope).fold(reach, Level::max);
        let hole = &mut self[id];
        hole.narrow(scope);
        if let Some(solution) = &mut hole.solution {
            (solution.open, solution.reach) = (open, reach.min(hole.scope));
        }
        Ok(())
    }

    /// The holes that are still open in a hole: itself, or those in its solution.
    pub fn open_within(&mut self, id: HoleId) -> Result<Vec<HoleId>> {
        self.tighten(id)?;
        Ok(self[id].solution.as_ref().map_or_else(|| vec![id], |solution| solution.open.clone()))
    }

    pub fn rebound(&self, rebind: &Rebind, env: &Env) -> Env {
        let values = rebind.bind.iter().map(|term| self.delay(term, env));
        values.fold(env.skip(rebind.drop), Env::push)
    }
}

/// A use of a hole: which one, and the environment, unless that is the hole's own.
pub type Use<'a> = (HoleId, Option<(&'a Env, Level)>);

impl Value {
    pub fn as_hole(&self) -> Option<Use<'_>> {
        match self {
            Value::Hole(id) => Some((*id, None)),
            Value::Neutral(neutral) if let Stuck::Hole(id, env, depth) = &neutral.stuck => {
                Some((*id, Some((env, *depth))))
            }
            _ => None,
        }
    }

    /// The hole at the head of this value, which may be applied to arguments.
    pub fn head_hole(&self) -> Option<HoleId> {
        match self {
            Value::Neutral(neutral) if neutral.waits.on_hole.is_none() => None,
            _ => self.spine().0.as_hole().map(|(id, _)| id),
        }
    }
}

impl std::ops::Index<HoleId> for Machine {
    type Output = Hole;

    #[inline]
    fn index(&self, id: HoleId) -> &Hole {
        &self.holes[id.0 as usize]
    }
}

impl std::ops::IndexMut<HoleId> for Machine {
    fn index_mut(&mut self, id: HoleId) -> &mut Hole {
        &mut self.holes[id.0 as usize]
    }
}
