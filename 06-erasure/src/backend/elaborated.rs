//! `elab`: the program with every implicit and hole filled in, in a form that checks again.

use super::listing::{Entry, entries};
use crate::checked::{Checked, TopTerm};
use crate::env::Env;
use crate::global::{Global, Meaning, UNIVERSE};
use crate::machine::Machine;
use crate::pretty::{Item, Signature};
use crate::scope::Scope;
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::support::shared::Shared;
use crate::term::{GlobalId, Lambda, Let, Level, Mode, Term};
use crate::value::Value;

pub fn items(
    machine: &mut Machine,
    scope: &Scope,
    suspects: &[GlobalId],
    program: &Checked,
) -> Result<Vec<Item>> {
    let mut tidier = Tidier { machine, scope, suspects };
    let items = entries(program).into_iter().map(|entry| match entry {
        Entry::Global(id) => tidier.global(id).map_err(|error| error.at(scope[id].span)),
        Entry::Term(top) => tidier.top_term(top).map(Some).map_err(|error| error.at(top.span)),
    });
    items.filter_map(Result::transpose).collect()
}

/// What was inferred is now printed with its type, and so will be checked. That changes a little.
struct Tidier<'a> {
    machine: &'a mut Machine,
    scope: &'a Scope,
    /// In order.
    suspects: &'a [GlobalId],
}

impl Tidier<'_> {
    fn global(&mut self, id: GlobalId) -> Result<Option<Item>> {
        let Global { mode, meaning, .. } = &self.scope[id];
        Ok(Some(match meaning {
            Meaning::Definition(value) | Meaning::Recursive(value, _) => {
                let (annotation, value) = (self.signature(id)?.1, self.closed(value)?);
                let (annotation, value) = self.definition(annotation, value, &Env::default())?;
                let recursive = matches!(meaning, Meaning::Recursive(..));
                Item::Definition { id, mode: *mode, recursive, annotation, value }
            }
            Meaning::Postulate => Item::Postulate(*mode, self.signature(id)?),
            Meaning::Type { parameters, .. } => {
                let constructors =
                    self.scope[id].constructors().iter().map(|each| self.signature(each.id));
                let constructors = constructors.collect::<Result<_>>()?;
                Item::Data { header: self.signature(id)?, parameters: *parameters, constructors }
            }
            Meaning::Constructor(_) | Meaning::Primitive(_) => return Ok(None),
        }))
    }

    /// The λs that generalisation puts round a term have no types, so they need the term's.
    fn top_term(&mut self, top: &TopTerm) -> Result<Item> {
        let term = self.closed(&top.term)?;
        Ok(Item::Term(match &term {
            Term::Lambda(lambda) if lambda.domain.is_none() => {
                Term::annotated(term, self.closed(&top.term_type)?)
            }
            _ => term,
        }))
    }

    fn signature(&mut self, id: GlobalId) -> Result<Signature> {
        Ok((id, self.closed(&self.scope[id].annotation)?))
    }

    fn closed(&mut self, term: &Term) -> Result<Term> {
        let term = self.machine.zonk(term)?;
        self.term(&term, &Env::default(), Level(0))
    }

    fn term(&mut self, term: &Term, env: &Env, depth: Level) -> Result<Term> {
        let term = term.map(|part, position| {
            let variable =
                |(offset, &mode): (usize, &Mode)| Value::Variable(depth.plus(offset), mode);
            let inner =
                position.binders.iter().enumerate().map(variable).fold(env.clone(), Env::push);
            self.term(part, &inner, depth.plus(position.binders.len()))
        })?;
        let Term::Let(binding) = &term else { return Ok(term) };
        let Some(annotation) = binding.annotation.clone() else { return Ok(term) };
        let (annotation, value) = self.definition(annotation, binding.value.clone(), env)?;
        let (name, body) = (binding.name.clone(), binding.body.clone());
        Ok(Term::Let(Shared::new(Let { name, annotation, value, body, ..**binding })))
    }

    /// `let f = g;` may leave `g`'s implicit parameters alone. With an annotation it would not.
    /// And a type that names a suspect can be inferred, but not written.
    fn definition(
        &mut self,
        annotation: Term,
        value: Term,
        env: &Env,
    ) -> Result<(Option<Term>, Term)> {
        let is_suspect = |part: &Term, _| match part {
            Term::Global(id, _) => self.suspects.binary_search(id).is_ok(),
            _ => false,
        };
        if annotation.mentions(Level(0), &is_suspect)? {
            return Ok((None, inferable(&value)?));
        }
        if !matches!(value, Term::Lambda(_) | Term::Fix(_))
            && let Value::Pi(pi) = self.machine.force(self.machine.delay(&annotation, env))?
            && pi.pi.passing.implicit
        {
            return Ok((None, value));
        }
        // Without its own annotation, a variable would be refined by a match on the new name.
        let bare = without_types(&value)?;
        Ok((Some(annotation), if matches!(bare, Term::Local(..)) { value } else { bare }))
    }
}

/// A definition's annotation already gives the types of its parameters and its result.
fn without_types(value: &Term) -> Result<Term> {
    check_stack()?;
    let bare = |lambda: &Lambda| {
        let (name, body) = (lambda.name.clone(), without_types(&lambda.body)?);
        Result::Ok(Shared::new(Lambda { name, domain: None, body, ..*lambda }))
    };
    match value {
        Term::Lambda(lambda) => bare(lambda).map(Term::Lambda),
        Term::Fix(fix) => bare(fix).map(Term::Fix),
        Term::Annotated(annotated) => without_types(&annotated[0]),
        _ => Ok(value.clone()),
    }
}

/// In a value that was inferred, only the λs that generalisation added lack their types.
fn inferable(value: &Term) -> Result<Term> {
    check_stack()?;
    match value {
        Term::Lambda(lambda) if lambda.domain.is_none() => {
            let (domain, body) = (Some(Term::global(UNIVERSE)), inferable(&lambda.body)?);
            Ok(Term::Lambda(Shared::new(Lambda { domain, body, ..(**lambda).clone() })))
        }
        _ => Ok(value.clone()),
    }
}
