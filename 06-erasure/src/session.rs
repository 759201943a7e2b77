//! The library's front door: the passes in order, and the definitions so far.

use crate::backend::extract::{self, Purpose};
use crate::check::Checker;
use crate::checked::{Checked, TopTerm};
use crate::env::Env;
use crate::equal::Comparison;
use crate::global::{Global, Meaning};
use crate::glue::Names;
use crate::machine::{Machine, Strategy};
use crate::policy::Normal;
use crate::pretty::Printer;
use crate::quote::Quoter;
use crate::support::diagnostic::{Diagnostic, Result};
use crate::support::fuel::Fuel;
use crate::support::limits::Limits;
use crate::support::source::Sources;
use crate::syntax::{Item, Program};
use crate::term::{GlobalId, Level, Term};
use crate::verify::Verifier;
use crate::{parse, print};

/// Where a command sends each line of its results.
pub type Print<'a> = &'a mut dyn FnMut(&str);

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Check programs under the erasure marker. They cannot then be run.
    pub erased: bool,
    /// Print `λ` and `→`.
    pub unicode: bool,
}

/// Parses, checks and runs programs. Each one sees the definitions of those before it.
pub struct Session {
    pub options: Options,
    pub(crate) limits: Limits,
    pub(crate) sources: Sources,
    pub(crate) checker: Checker,
    pub(crate) runner: Machine,
}

impl Session {
    pub fn new(limits: Limits) -> Self {
        Session {
            options: Options::default(),
            limits,
            sources: Sources::default(),
            checker: Checker::new(),
            runner: Machine::new(Strategy::ByValue),
        }
    }

    /// `path` is only what diagnostics call the text.
    pub fn parse(&mut self, path: &str, text: &str) -> Result<Program> {
        self.limits.enter();
        parse::program(self.sources.add(path, text)?)
    }

    /// Checks a program and keeps its definitions. If it has errors, none of them is kept.
    pub fn check(&mut self, program: &Program) -> Result<Checked, Vec<Diagnostic>> {
        self.check_items(program.items.iter().cloned())
    }

    /// Parses and checks an item at a time, so that only one is in memory.
    pub(crate) fn check_text(
        &mut self,
        path: &str,
        text: &str,
    ) -> Result<Checked, Vec<Diagnostic>> {
        let (source, first) = (self.sources.add(path, text)?.clone(), self.checker.scope.horizon());
        let (mut from, mut parses) = (0, true);
        let next = || parse::next_item(&source, &mut from).inspect_err(|()| parses = false).ok()?;
        let mut items = std::iter::from_fn(next).fuse();
        let checked = self.check_items(items.by_ref());
        // A syntax error comes before all others, even if the checker stopped short of it.
        items.for_each(drop);
        if parses {
            return checked;
        }
        self.forget(first);
        self.check(&parse::program(&source)?)
    }

    fn check_items(
        &mut self,
        items: impl Iterator<Item = Item>,
    ) -> Result<Checked, Vec<Diagnostic>> {
        self.limits.enter();
        self.checker.machine.fuel = Fuel::new(self.limits);
        self.checker.all_erased = self.options.erased;
        self.checker.unicode = self.options.unicode;
        let first = self.checker.scope.horizon();
        self.checker.program(items).inspect_err(|_| self.forget(first))
    }

    /// Prints the value of each top-level term. Definitions that it does not reach are not kept.
    pub fn run(&mut self, program: &Checked, print: Print) -> Result<()> {
        self.limits.enter();
        self.runner.fuel = Fuel::new(self.limits);
        let result = self.run_items(program, print);
        result.inspect_err(|_| self.forget(self.runner.horizon().max(program.definitions.start)))
    }

    fn run_items(&mut self, program: &Checked, print: Print) -> Result<()> {
        if self.options.erased {
            let refusal = |top: &TopTerm| {
                Diagnostic::new(
                    top.span,
                    "Erasure error: a program that is checked with --erased cannot be run",
                )
            };
            return program.terms.first().map_or(Ok(()), |top| Err(refusal(top)));
        }
        for top in &program.terms {
            self.catch_up(top.horizon, program.definitions.start)?;
            let term = extract::term(
                &mut self.checker.machine,
                &self.checker.scope,
                &top.term,
                Purpose::Running,
            );
            let value = term.and_then(|term| self.runner.eval(&term, &Env::default()));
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
        if self.options.erased { Ok(()) } else { self.catch_up(horizon, horizon) }
    }

    /// Evaluates the definitions before `horizon`. If one from `own` on fails it is taken back. An
    /// earlier one, which other definitions may name, stays with no value.
    pub(crate) fn catch_up(&mut self, horizon: GlobalId, own: GlobalId) -> Result<()> {
        while self.runner.horizon() < horizon {
            let id = self.runner.horizon();
            let (machine, scope) = (&mut self.checker.machine, &self.checker.scope);
            let defined = match extract::global(machine, scope, id, Purpose::Running) {
                Ok(global) => self.runner.define(&global),
                Err(error) => {
                    let valueless = Global { meaning: Meaning::Postulate, ..scope[id].clone() };
                    self.runner.define(&valueless).and(Err(error))
                }
            };
            defined.inspect_err(|_| self.runner.forget(own.max(id).min(GlobalId(id.0 + 1))))?;
        }
        Ok(())
    }

    /// Prints the normal form of each top-level term.
    pub fn normalise(&mut self, program: &Checked, print: Print) -> Result<()> {
        self.prepare_normaliser()?;
        for top in &program.terms {
            self.checker.machine.names = Names::Unfold;
            let text = self.normal_form(top);
            self.checker.machine.names = Names::Keep;
            print(&text.map_err(|error| error.at(top.span))?);
        }
        Ok(())
    }

    fn normal_form(&mut self, top: &TopTerm) -> Result<String> {
        let machine = self.normaliser();
        machine.fuel.ration();
        machine.trace.section("Evaluation");
        let value = machine.eval(&top.term, &Env::default())?;
        machine.trace.section("Read-back");
        let normal = Quoter { machine, depth: Level(0), policy: Normal }.quote(value)?;
        self.show(normal.without_unused_foralls(&top.term_type)?, top.horizon)
    }

    pub(crate) fn normaliser(&mut self) -> &mut Machine {
        &mut self.checker.machine
    }

    fn prepare_normaliser(&mut self) -> Result<()> {
        self.limits.enter();
        self.normaliser().fuel = Fuel::new(self.limits);
        Ok(())
    }

    /// Prints the type of each top-level term.
    pub fn types(&mut self, program: &Checked, print: Print) -> Result<()> {
        self.limits.enter();
        for top in &program.terms {
            let text =
                self.checker.type_to_print(top).and_then(|term| self.show(&term, top.horizon));
            print(&text.map_err(|error| error.at(top.span))?);
        }
        Ok(())
    }

    /// Checks the elaborated program again, with the verifier.
    pub fn verify(&mut self, program: &Checked) -> Result<()> {
        self.limits.enter();
        Verifier::new(&mut self.checker.machine, &self.checker.scope, self.options.erased)
            .program(program)
    }

    fn show(&self, term: &Term, horizon: GlobalId) -> Result<String> {
        let names = |id| self.checker.scope.display_name(id, horizon);
        let mut printer = Printer::new(&names);
        printer.unicode = self.options.unicode;
        printer.print(term)
    }

    /// Are two terms equal?
    pub fn equal(&mut self, left: &str, right: &str) -> Result<bool, Vec<Diagnostic>> {
        self.limits.enter();
        let left = parse::single(self.sources.add("<left>", left)?)?;
        let right = parse::single(self.sources.add("<right>", right)?)?;
        self.checker.machine.fuel = Fuel::new(self.limits);
        let sides = self.checker.sides(&left, &right)?;
        self.prepare_normaliser()?;
        let machine = self.normaliser();
        machine.fuel.ration();
        let [first, second] = sides.map(|side| machine.delay(&side, &Env::default()));
        let verdict = Comparison::new(machine, Level(0)).equal(first, second);
        Ok(verdict.map_err(|error| error.at(left.span))?)
    }

    /// Takes back every global from `first` on.
    fn forget(&mut self, first: GlobalId) {
        self.checker.forget(first);
        self.runner.forget(first);
    }
}
