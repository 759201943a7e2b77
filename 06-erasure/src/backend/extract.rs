//! Extraction: a checked term with its erased parts taken out, as untyped code.

use crate::env::Env;
use crate::global::{Global, Meaning};
use crate::machine::Machine;
use crate::scope::Scope;
use crate::support::diagnostic::{Diagnostic, Result};
use crate::support::fuel::end_ration;
use crate::support::limits::check_stack;
use crate::support::shared::Shared;
use crate::support::source::Span;
use crate::term::{Apply, Case, GlobalId, Lambda, Level, Match, Mode, Passing, Pattern, Term};
use crate::zonk::{Detail, Zonk};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// An erased λ still holds its body back. See suspend.rs.
    Running,
    /// An erased λ is simply gone.
    Reading,
}

/// Extracts a top-level term.
pub fn term(machine: &mut Machine, scope: &Scope, term: &Term, purpose: Purpose) -> Result<Term> {
    machine.fuel.ration();
    let mut zonk = Zonk { machine, detail: Detail::Runtime, outer: Level(0) };
    let term = zonk.term(term, &Env::default(), Level(0))?;
    if purpose == Purpose::Running {
        // Running need not end, and may use all the memory that there is.
        end_ration();
    }
    Extractor { scope, purpose, kept: Vec::new(), depth: Level(0) }.extract(&term)
}

/// Extracts a top-level definition. An erased one is left with no meaning.
pub fn global(
    machine: &mut Machine,
    scope: &Scope,
    id: GlobalId,
    purpose: Purpose,
) -> Result<Global> {
    let global = &scope[id];
    let mut extract =
        |value| term(machine, scope, value, purpose).map_err(|error| error.at(global.span));
    let meaning = match &global.meaning {
        Meaning::Definition(_) | Meaning::Recursive(..) if global.mode == Mode::Erased => {
            Meaning::Postulate
        }
        Meaning::Definition(value) => Meaning::Definition(extract(value)?),
        Meaning::Recursive(value, _) => Meaning::Recursive(extract(value)?, None),
        other => other.clone(),
    };
    Ok(Global { meaning, ..global.clone() })
}

struct Extractor<'a> {
    scope: &'a Scope,
    purpose: Purpose,
    /// For each variable of the source, its level in the result, if it has one.
    kept: Vec<Option<Level>>,
    depth: Level,
}

impl Extractor<'_> {
    fn extract(&mut self, term: &Term) -> Result<Term> {
        check_stack()?;
        match term {
            Term::Local(index, span) => match self.kept[self.kept.len() - 1 - index.0 as usize] {
                Some(level) => Ok(Term::Local(level.to_index(self.depth), *span)),
                None => Err(not_at_runtime(*span)),
            },
            Term::Pi(_) => Err(not_at_runtime(Span::NOWHERE)),
            Term::Annotated(annotated) => self.extract(&annotated[0]),
            Term::Erased(_) => Ok(Term::Integer(0)),
            Term::Let(binding) if binding.mode == Mode::Erased => {
                self.under(&[Mode::Erased], &binding.body)
            }
            Term::Let(binding) => {
                let (value, body) =
                    (self.extract(&binding.value)?, self.under(&[Mode::Runtime], &binding.body)?);
                Ok(Term::let_in(binding.name.clone(), value, body, binding.span))
            }
            Term::Fix(fix) => {
                Ok(Term::fix(fix.name.clone(), self.under(&[Mode::Runtime], &fix.body)?, fix.span))
            }
            Term::Lambda(lambda) => self.lambda(lambda),
            Term::Apply(apply) => self.application(apply),
            Term::Match(matching) => self.matching(matching),
            _ => term.map(|part, _| self.extract(part)),
        }
    }

    fn under(&mut self, binders: &[Mode], body: &Term) -> Result<Term> {
        let (length, depth) = (self.kept.len(), self.depth);
        for &mode in binders {
            self.kept.push((mode == Mode::Runtime).then_some(self.depth));
            self.depth = self.depth.plus(usize::from(mode == Mode::Runtime));
        }
        let body = self.extract(body);
        self.kept.truncate(length);
        self.depth = depth;
        body
    }

    fn lambda(&mut self, lambda: &Lambda) -> Result<Term> {
        let body = self.under(&[lambda.passing.mode], &lambda.body)?;
        Ok(match (lambda.passing.mode, &body) {
            (Mode::Runtime, _) => Term::lambda(lambda.name.clone(), body, lambda.span),
            (Mode::Erased, Term::Lambda(_)) => body,
            (Mode::Erased, _) if self.purpose == Purpose::Reading => body,
            (Mode::Erased, _) => {
                Term::Suspend(Shared::new(Lambda { body, domain: None, ..lambda.clone() }))
            }
        })
    }

    fn application(&mut self, apply: &Apply) -> Result<Term> {
        let function = self.extract(&apply.function)?;
        let is_constructor = match function {
            Term::Global(id, _) => matches!(self.scope[id].meaning, Meaning::Constructor(_)),
            _ => false,
        };
        let kept = apply.arguments.iter().filter(|(passing, _)| passing.mode == Mode::Runtime);
        let arguments = kept.map(|(_, argument)| Ok((Passing::PLAIN, self.extract(argument)?)));
        let call = Term::extend(function, arguments.collect::<Result<_>>()?, apply.span);
        if self.purpose == Purpose::Reading || is_constructor {
            return Ok(call);
        }
        let trailing =
            apply.arguments.iter().rev().take_while(|(passing, _)| passing.mode == Mode::Erased);
        Ok(trailing.fold(call, |call, _| Term::Resume(Shared::new(call))))
    }

    fn matching(&mut self, matching: &Match) -> Result<Term> {
        // An erased value has only one way to go, and gives nothing that is left.
        if let (Term::Erased(_), Some(case)) = (&matching.scrutinee, matching.cases.first()) {
            return self.under(&case.modes, &case.body);
        }
        let scrutinee = self.extract(&matching.scrutinee)?;
        let cases = matching.cases.iter().map(|case| {
            let mut modes = case.modes.clone();
            let pattern = without_erased_parts(&case.pattern, &mut &mut modes[..])?;
            let names = case.names.iter().zip(&modes).filter(|(_, mode)| **mode == Mode::Runtime);
            let names: Vec<_> = names.map(|(name, _)| name.clone()).collect();
            Ok(Case {
                pattern,
                modes: vec![Mode::Runtime; names.len()],
                names,
                body: self.under(&modes, &case.body)?,
            })
        });
        Ok(Term::match_with(scrutinee, cases.collect::<Result<_>>()?, matching.span))
    }
}

/// Takes the modes of the pattern's parts from the front of `modes`. A pair has room for both its
/// parts, so an erased one is kept, as a dummy, and marked as kept.
fn without_erased_parts(pattern: &Pattern, modes: &mut &mut [Mode]) -> Result<Pattern> {
    check_stack()?;
    let own =
        modes.split_off_mut(..pattern.parts().len()).expect("a case has a mode for every part");
    let mut parts = Vec::new();
    for (part, mode) in pattern.parts().iter().zip(own) {
        if *mode == Mode::Runtime {
            parts.push(without_erased_parts(part, modes)?);
            continue;
        }
        _ = modes.split_off_mut(..part.binders());
        if let Pattern::Pair(_) = pattern {
            parts.push(Pattern::Any);
            *mode = Mode::Runtime;
        }
    }
    Ok(match pattern {
        Pattern::Pair(_) => Pattern::Pair(Shared::new(parts)),
        Pattern::Constructor(constructor, _) => {
            Pattern::Constructor(constructor.clone(), Shared::new(parts))
        }
        Pattern::Any | Pattern::Boolean(_) => pattern.clone(),
    })
}

/// Only a program that was checked under the marker can have one of these.
fn not_at_runtime(span: Span) -> Diagnostic {
    Diagnostic::new(span, "Erasure error: this is erased and cannot be used at runtime")
}
