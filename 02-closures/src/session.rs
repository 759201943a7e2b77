//! The library's front door: the passes in order, and the definitions so far.

use crate::checked::Checked;
use crate::env::Env;
use crate::equal::equal;
use crate::machine::Machine;
use crate::resolve::Resolver;
use crate::support::diagnostic::{Diagnostic, Result};
use crate::support::fuel::Fuel;
use crate::support::limits::Limits;
use crate::support::source::Sources;
use crate::syntax::Program;
use crate::term::GlobalId;
use crate::{parse, print};

/// Where a command sends each line of its results.
pub type Print<'a> = &'a mut dyn FnMut(&str);

/// Parses, checks and runs programs. Each one sees the definitions of those before it.
pub struct Session {
    pub(crate) limits: Limits,
    pub(crate) sources: Sources,
    pub(crate) checker: Resolver,
    pub(crate) runner: Machine,
}

impl Session {
    pub fn new(limits: Limits) -> Self {
        Session {
            limits,
            sources: Sources::default(),
            checker: Resolver::new(),
            runner: Machine::default(),
        }
    }

    /// `path` is only what diagnostics call the text.
    pub fn parse(&mut self, path: &str, text: &str) -> Result<Program> {
        self.limits.enter();
        parse::program(self.sources.add(path, text)?)
    }

    /// Checks a program and keeps its definitions. If it has errors, none of them is kept.
    pub fn check(&mut self, program: &Program) -> Result<Checked, Vec<Diagnostic>> {
        self.limits.enter();
        let first = self.checker.scope.horizon();
        Ok(self.checker.program(program).inspect_err(|_| self.forget(first))?)
    }

    /// Prints the value of each top-level term. Definitions that it does not reach are not kept.
    pub fn run(&mut self, program: &Checked, print: Print) -> Result<()> {
        self.limits.enter();
        self.runner.fuel = Fuel::new(self.limits);
        if self.runner.trace.is_on() {
            // A record is printed only at the end, so there has to be one.
            self.runner.fuel.ration();
        }
        let result = self.run_items(program, print);
        result.inspect_err(|_| self.forget(self.runner.horizon().max(program.definitions.start)))
    }

    fn run_items(&mut self, program: &Checked, print: Print) -> Result<()> {
        for top in &program.terms {
            self.catch_up(top.horizon, program.definitions.start)?;
            let value = self.runner.eval(&top.term, &Env::default());
            print(
                &value
                    .and_then(|value| print::value(&value))
                    .map_err(|error| error.at(top.span))?,
            );
        }
        self.catch_up(program.definitions.end, program.definitions.start)
    }

    /// Evaluates the definitions that have only been checked, as far as the first that fails.
    pub fn evaluate_definitions(&mut self) -> Result<()> {
        self.limits.enter();
        self.runner.fuel = Fuel::new(self.limits);
        let horizon = self.checker.scope.horizon();
        self.catch_up(horizon, horizon)
    }

    /// Evaluates the definitions before `horizon`. If one from `own` on fails it is taken back. An
    /// earlier one, which other definitions may name, stays with no value.
    pub(crate) fn catch_up(&mut self, horizon: GlobalId, own: GlobalId) -> Result<()> {
        while self.runner.horizon() < horizon {
            let id = self.runner.horizon();
            let global = &self.checker.scope[id];
            self.runner
                .define(global)
                .inspect_err(|_| self.runner.forget(own.max(id).min(GlobalId(id.0 + 1))))?;
        }
        Ok(())
    }

    /// Are two terms equal?
    pub fn equal(&mut self, left: &str, right: &str) -> Result<bool, Vec<Diagnostic>> {
        self.limits.enter();
        let left = parse::single(self.sources.add("<left>", left)?)?;
        let right = parse::single(self.sources.add("<right>", right)?)?;
        let sides = self.checker.sides(&left, &right)?;
        self.runner.fuel = Fuel::new(self.limits);
        self.catch_up(self.checker.scope.horizon(), self.checker.scope.horizon())?;
        let mut value = |side: usize| self.runner.eval(&sides[side], &Env::default());
        let values = value(0).and_then(|left| Ok((left, value(1)?)));
        self.runner.fuel.ration();
        let verdict = values.and_then(|(left, right)| equal(&left, &right, &mut self.runner.fuel));
        Ok(verdict.map_err(|error| error.at(left.span))?)
    }

    /// Takes back every global from `first` on.
    fn forget(&mut self, first: GlobalId) {
        self.checker.forget(first);
        self.runner.forget(first);
    }
}
