//! The typing context: the local variables in scope, with their types, modes and values.

use crate::env::Env;
use crate::machine::Machine;
use crate::support::diagnostic::Result;
use crate::support::shared::Shared;
use crate::support::source::Span;
use crate::syntax::Name;
use crate::term::{Level, Mode};
use crate::value::Value;
use std::ops::Range;

/// Copying a context takes constant time, so a hole can keep the one that it was made in.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub depth: Level,
    /// A variable's value is the variable itself, until a `match` finds out more.
    pub env: Env,
    locals: Option<Shared<Link>>,
    /// The erasure marker, `#`. Under it, erased things may be used.
    pub marker: bool,
    /// The variables whose types may mention one that has since been refined.
    pub refined: Range<Level>,
}

#[derive(Debug)]
struct Link {
    local: Local,
    outer: Option<Shared<Link>>,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    pub span: Span,
    pub mode: Mode,
    pub local_type: Value,
    /// Whether it comes with a value, as a `let` does.
    pub defined: bool,
}

impl Local {
    pub fn new(name: Name, mode: Mode, local_type: Value) -> Self {
        Local { name, span: Span::NOWHERE, mode, local_type, defined: false }
    }
}

impl Context {
    /// Adds a variable about which nothing is known, and returns it.
    pub fn bind(&mut self, local: Local) -> Value {
        let variable = Value::Variable(self.depth, local.mode);
        self.push(local, variable.clone());
        variable
    }

    pub fn define(&mut self, local: Local, value: Value) {
        self.push(Local { defined: true, ..local }, value);
    }

    fn push(&mut self, local: Local, value: Value) {
        self.locals = Some(Shared::new(Link { local, outer: self.locals.take() }));
        self.env = self.env.push_apart(value);
        self.depth = self.depth.plus(1);
    }

    /// Innermost first.
    pub fn locals(&self) -> impl Iterator<Item = (Level, &Local)> {
        let links = std::iter::successors(self.locals.as_deref(), |link| link.outer.as_deref());
        (0..self.depth.0).rev().map(Level).zip(links.map(|link| &link.local))
    }

    /// The innermost variable.
    pub fn last(&self) -> Level {
        Level(self.depth.0 - 1)
    }

    pub fn local(&self, level: Level) -> &Local {
        let found = self.locals().nth(level.to_index(self.depth).0 as usize);
        found.expect("every variable was checked to be in scope").1
    }

    pub fn value(&self, level: Level) -> Value {
        self.env.lookup(level.to_index(self.depth)).clone()
    }

    /// A variable's type, with all that the enclosing matches have found out.
    pub fn type_of(&self, machine: &mut Machine, level: Level) -> Result<Value> {
        let written = self.local(level).local_type.clone();
        if self.refined.contains(&level) { self.refresh(machine, written) } else { Ok(written) }
    }

    /// The same for a value that was up to date in `outer`.
    pub fn refresh_since(
        &self,
        machine: &mut Machine,
        value: Value,
        outer: &Context,
    ) -> Result<Value> {
        let unchanged = self.env.skip(self.depth.beyond(outer.depth)).is(&outer.env);
        if unchanged { Ok(value) } else { self.refresh(machine, value) }
    }

    /// The same for any value that was made in an outer context.
    pub fn refresh(&self, machine: &mut Machine, value: Value) -> Result<Value> {
        if self.refined.is_empty() {
            Ok(value)
        } else {
            machine.substitute(value, self.depth, &self.env)
        }
    }
}
