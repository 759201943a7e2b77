//! Case analysis: what the context looks like if a value was built with a given constructor.
//!
//! Checking a pattern, checking that the patterns cover, and verifying both all come down to this.

use crate::context::{Context, Local};
use crate::env::Env;
use crate::global::{BOOLEAN, Meaning, PAIR};
use crate::machine::Machine;
use crate::refine::{Equation, Outcome};
use crate::scope::Scope;
use crate::support::diagnostic::Result;
use crate::support::shared::Shared;
use crate::support::source::Span;
use crate::syntax::{Name, WILDCARD};
use crate::term::{Constructor, GlobalId, Level, Mode, Pattern, Term};
use crate::value::{Data, Value};

/// Each refinement rebuilds what came before it, so a pattern refines only this many parts.
const MOST_REFINED_PARTS: usize = 400;

/// A name that a pattern binds, and where.
pub type Binder = (Name, Span);

/// A thing that is matched: the scrutinee, or a part of it.
#[derive(Clone, Debug)]
pub struct Subject {
    origin: Origin,
    subject_type: Value,
    /// The environment that the type is up to date with.
    env: Env,
    pub mode: Mode,
    /// The depth of the `match`.
    start: Level,
}

#[derive(Clone, Debug)]
enum Origin {
    /// Nothing is learned about a term that has to be computed. It is not even evaluated.
    Computed,
    Variable(Level),
    /// `(v, w)`, at this depth.
    Pair([Term; 2], Level),
}

/// The outermost layer of a pattern.
#[derive(Clone, Debug, PartialEq)]
pub enum Head {
    Boolean(bool),
    Pair,
    Constructor(Shared<Constructor>),
}

impl Head {
    /// The type that it builds, and how many ways there are to build that.
    pub fn owner(&self, scope: &Scope) -> (GlobalId, usize) {
        match self {
            Head::Boolean(_) => (BOOLEAN, 2),
            Head::Pair => (PAIR, 1),
            Head::Constructor(constructor) => {
                (constructor.owner, scope[constructor.owner].constructors().len())
            }
        }
    }

    pub fn of(pattern: &Pattern) -> Option<Head> {
        match pattern {
            Pattern::Any => None,
            Pattern::Boolean(boolean) => Some(Head::Boolean(*boolean)),
            Pattern::Pair(_) => Some(Head::Pair),
            Pattern::Constructor(constructor, _) => Some(Head::Constructor(constructor.clone())),
        }
    }
}

pub struct Split {
    /// The parts, which are the last variables in the context.
    pub parts: Vec<Subject>,
    /// What the indices say.
    pub outcome: Outcome,
    /// Whether the subject is already known to have another constructor.
    pub excluded: bool,
}

impl Subject {
    pub fn current_type(&self, context: &Context, machine: &mut Machine) -> Result<Value> {
        let stale = !context.refined.is_empty() && !self.env.is(&context.env);
        if stale {
            context.refresh(machine, self.subject_type.clone())
        } else {
            Ok(self.subject_type.clone())
        }
    }

    /// Is it plain that this can be a `head`? It is if there are no indices, and nothing is known.
    pub fn may_be(&self, context: &Context, head: &Head, arguments: &[Value]) -> bool {
        let has_indices = matches!(head, Head::Constructor(it) if it.parameters < arguments.len());
        !has_indices
            && match self.origin {
                Origin::Variable(level) => matches!(context.value(level), Value::Variable(..)),
                Origin::Computed | Origin::Pair(..) => true,
            }
    }
}

/// Every way to build a value of a type, if the type can be matched on.
pub fn heads(scope: &Scope, forced_type: &Value) -> Option<Vec<Head>> {
    match forced_type.as_named_type()?.0 {
        BOOLEAN => Some(vec![Head::Boolean(true), Head::Boolean(false)]),
        PAIR => Some(vec![Head::Pair]),
        id => match &scope[id].meaning {
            Meaning::Type { constructors: Some(all), .. } => {
                Some(all.iter().cloned().map(Head::Constructor).collect())
            }
            _ => None,
        },
    }
}

impl Context {
    pub fn subject(&self, scrutinee: &Term, subject_type: Value) -> Subject {
        self.subject_at(scrutinee, self.depth, subject_type, Mode::Runtime)
    }

    fn subject_at(&self, term: &Term, depth: Level, subject_type: Value, mode: Mode) -> Subject {
        let origin = match term {
            Term::Erased(term) => return self.subject_at(term, depth, subject_type, Mode::Erased),
            Term::Pair(pair) => Origin::Pair([pair.first.clone(), pair.second.clone()], depth),
            Term::Local(index, _) => {
                match (index.to_level(depth), self.value(index.to_level(depth))) {
                    (level, _) if !self.local(level).defined => Origin::Variable(level),
                    (_, Value::Variable(level, _)) => Origin::Variable(level),
                    _ => Origin::Computed,
                }
            }
            _ => Origin::Computed,
        };
        Subject { origin, subject_type, env: self.env.clone(), mode, start: depth }
    }

    /// Adds the parts of `subject` to the context, and all that follows from its being a `head`.
    /// `arguments` are those of the subject's type, and `names` are for the parts, if there are any.
    pub fn split(
        &mut self,
        machine: &mut Machine,
        scope: &Scope,
        subject: &Subject,
        (head, arguments): (&Head, &[Value]),
        names: &[Binder],
    ) -> Result<Split> {
        let name =
            |position: usize| names.get(position).cloned().unwrap_or((WILDCARD, Span::NOWHERE));
        let (parts, value, indices) = match head {
            Head::Boolean(boolean) => (Vec::new(), Value::Boolean(*boolean), Vec::new()),
            Head::Pair => {
                let [first, second] =
                    [0, 1].map(|side| self.pair_part(subject, side, &arguments[side], name(side)));
                (vec![first.0, second.0], Value::pair(first.1, second.1), Vec::new())
            }
            Head::Constructor(constructor) => {
                self.fields(machine, scope, subject, (constructor, arguments), name)?
            }
        };
        let before = self.env.clone();
        let outcome = self.assume(machine, indices)?;
        let mut excluded = false;
        if let (Outcome::Possible, Origin::Variable(level)) = (&outcome, &subject.origin)
            && *level < subject.start.plus(MOST_REFINED_PARTS)
        {
            let value = if before.is(&self.env) { value } else { self.refresh(machine, value)? };
            excluded = matches!(
                self.assume(machine, vec![[self.value(*level), value]])?,
                Outcome::Impossible
            );
        }
        Ok(Split { parts, outcome, excluded })
    }

    fn part(&mut self, local: Local, start: Level) -> (Subject, Value) {
        let (origin, subject_type, mode) =
            (Origin::Variable(self.depth), local.local_type.clone(), local.mode);
        let variable = self.bind(local);
        (Subject { origin, subject_type, env: self.env.clone(), mode, start }, variable)
    }

    fn pair_part(
        &mut self,
        pair: &Subject,
        side: usize,
        part_type: &Value,
        name: Binder,
    ) -> (Subject, Value) {
        let part = match &pair.origin {
            Origin::Pair(terms, depth) => {
                self.subject_at(&terms[side], *depth, part_type.clone(), pair.mode)
            }
            _ => Subject {
                origin: Origin::Computed,
                subject_type: part_type.clone(),
                env: self.env.clone(),
                ..*pair
            },
        };
        self.bind_whole(&part, name)
    }

    /// Gives a name to a subject. If that is a variable, the two are known to be equal.
    pub fn bind_whole(&mut self, subject: &Subject, (name, span): Binder) -> (Subject, Value) {
        let (written, local) = (
            subject.clone(),
            Local { span, ..Local::new(name, subject.mode, subject.subject_type.clone()) },
        );
        match written.origin {
            Origin::Computed => self.part(local, subject.start),
            Origin::Pair(..) => (written, self.bind(local)),
            Origin::Variable(level) => {
                self.define(local, self.value(level));
                (written, self.value(level))
            }
        }
    }

    /// The constructor's fields, its value, and the equations between its indices and the subject's.
    fn fields(
        &mut self,
        machine: &mut Machine,
        scope: &Scope,
        whole: &Subject,
        (constructor, arguments): (&Shared<Constructor>, &[Value]),
        name: impl Fn(usize) -> Binder,
    ) -> Result<(Vec<Subject>, Value, Vec<Equation>)> {
        let (parameters, indices) = arguments.split_at(constructor.parameters);
        let mut data = Data { constructor: constructor.clone(), fields: Default::default() };
        let mut parts = Vec::new();
        let mut rest = machine.eval(&scope[constructor.id].annotation, &Env::default())?;
        while let Value::Pi(pi) = &rest {
            let value = parameters.get(data.fields.len()).cloned().unwrap_or_else(|| {
                let mode = if whole.mode == Mode::Erased { whole.mode } else { pi.pi.passing.mode };
                // A field that the user leaves unnamed goes by the name in its constructor's type.
                let (name, span) = Some(name(parts.len()))
                    .filter(|(name, _)| *name != WILDCARD)
                    .unwrap_or((pi.pi.name.clone(), Span::NOWHERE));
                let (part, variable) = self
                    .part(Local { span, ..Local::new(name, mode, pi.domain.clone()) }, whole.start);
                parts.push(part);
                variable
            });
            data.fields.push(value.clone());
            rest = machine.force(machine.codomain(pi, value))?;
        }
        let own = rest.as_named_type().map(|(_, arguments)| arguments).unwrap_or_default();
        let equations = indices
            .iter()
            .zip(own.into_iter().skip(parameters.len()))
            .map(|(index, own)| [index.clone(), own]);
        Ok((parts, Value::Data(Shared::new(data)), equations.collect()))
    }
}
