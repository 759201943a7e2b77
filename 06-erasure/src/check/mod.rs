//! The elaborator: it checks [`Syntax`] and fills in what was left unsaid, giving a [`Term`].

mod advice;
mod against;
mod application;
mod definition;
mod explain;
mod family;
mod generalise;
mod implicit;
mod infer;
mod item;
mod lambda;
mod matching;
mod meta;
mod mode;
mod pattern;
mod positivity;
mod predefined;
mod rename;
mod report;
mod suspect;
mod termination;
mod unify;

use crate::context::{Context, Local};
use crate::env::Env;
use crate::global::{Global, UNIVERSE};
use crate::machine::{Machine, Strategy};
use crate::policy::Folded;
use crate::scope::Scope;
use crate::support::diagnostic::{Diagnostic, Result};
use crate::support::source::Span;
use crate::support::trace::Trace;
use crate::syntax::{Name, Syntax};
use crate::term::{GlobalId, Term};
use crate::value::Value;
use item::Damage;
use meta::Holes;
use mode::Probe;
use suspect::Suspicions;

pub const TYPE: Value = Value::Postulate(UNIVERSE);

#[derive(Default)]
pub struct Checker {
    pub scope: Scope,
    pub trace: Trace,
    /// Evaluates types, by need.
    pub machine: Machine,
    /// Whether the whole program is under the erasure marker.
    pub all_erased: bool,
    /// Whether messages have `λ` and `→`.
    pub unicode: bool,
    /// What is known of each global, by its id.
    facts: Vec<Facts>,
    context: Context,
    holes: Holes,
    probe: Option<Probe>,
    suspicions: Suspicions,
    /// How many patterns so far have had indices to settle.
    indexed_patterns: usize,
    /// What earlier errors have done to the item in hand.
    damage: Damage,
    warnings: Vec<Diagnostic>,
    /// Steps of the trace whose types may have holes that are solved later.
    provisional: Vec<explain::Provisional>,
}

struct Facts {
    global_type: Value,
    damage: Damage,
    /// Why a proof must not rely on it, if there is a reason.
    suspect: Option<suspect::Suspicion>,
    /// For a type: whether it is positive, and whether it holds each parameter so.
    positivity: positivity::Positivity,
}

/// What `infer` finds: the elaborated term, and its type.
type Inferred = Result<(Term, Value)>;

/// A type to check against, and the place that calls for it.
#[derive(Clone)]
struct Expected {
    value: Value,
    origin: Span,
}

impl From<Value> for Expected {
    fn from(value: Value) -> Self {
        Expected { value, origin: Span::NOWHERE }
    }
}

impl Expected {
    /// A part of this type, called for by the same place.
    fn part(&self, value: Value) -> Expected {
        Expected { value, origin: self.origin }
    }
}

impl Checker {
    pub fn new() -> Self {
        let mut checker = Checker { machine: Machine::new(Strategy::ByNeed), ..Checker::default() };
        checker.declare_predefined();
        checker
    }

    /// Takes back every global from `first` on.
    pub fn forget(&mut self, first: GlobalId) {
        self.scope.forget(first);
        self.machine.forget(first);
        self.facts.truncate(first.0 as usize);
    }

    fn declare(&mut self, global: Global) -> GlobalId {
        self.machine.define(&global).expect("by need, a definition is not yet evaluated");
        let global_type = self.machine.delay(&global.annotation, &Env::default());
        self.facts.push(Facts {
            global_type,
            damage: self.damage,
            suspect: None,
            positivity: Default::default(),
        });
        self.scope.declare(global)
    }

    fn facts(&self, id: GlobalId) -> &Facts {
        &self.facts[id.0 as usize]
    }

    /// Brings a variable into the context. The user can refer to it as `name`, unless that is `_`.
    fn bind(&mut self, name: &Name, local: Local) -> Value {
        self.scope.push(name.clone());
        self.context.bind(local)
    }

    /// Goes back to a context that the present one extends.
    fn leave(&mut self, outer: Context) {
        self.scope.truncate(outer.depth);
        self.suspicions.leave(outer.depth);
        self.context = outer;
    }

    /// The value of a term in the present context. Nothing is evaluated until it is needed.
    fn value(&self, term: &Term) -> Value {
        self.machine.delay(term, &self.context.env)
    }

    fn quote(&mut self, value: Value) -> Result<Term> {
        self.machine.quote_folded(value, self.context.depth, Folded::sharing())
    }

    /// Types are always erased.
    fn check_type(&mut self, syntax: &Syntax) -> Result<Term> {
        self.erased(|checker| checker.check(syntax, &TYPE.into()))
    }
}
