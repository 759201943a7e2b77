//! `let`, at the top level and inside a term.

use super::generalise::Scheme;
use super::suspect::{Recursion, Suspicion};
use super::{Checker, Expected};
use crate::context::Local;
use crate::support::diagnostic::Result;
use crate::support::shared::Shared;
use crate::support::source::Span;
use crate::syntax::{Definition, Shape, Syntax};
use crate::term::{GlobalId, Index, Lambda, Let, Mode, Term};
use crate::value::Value;

/// A definition that has been checked.
pub struct Defined {
    pub value: Term,
    pub scheme: Scheme,
    pub shrinking: Option<usize>,
    pub suspect: Option<Suspicion>,
}

/// The body of a definition, before it is generalised and given itself.
struct Body {
    term: Term,
    found: Value,
    shrinking: Option<usize>,
    /// Where it names itself in an erased position.
    erased_use: Option<Span>,
}

impl Checker {
    /// The body sees the definition's value, and not only its type.
    ///
    /// ```text
    /// Γ ⊢ₘ t ⇒ A    Γ, x :ₘ A = t ⊢ u ⇒ B
    /// ─────────────────────────────────── Let
    ///       Γ ⊢ let x = t; u ⇒ B
    /// ```
    pub(super) fn let_in<T>(
        &mut self,
        definition: &Definition,
        span: Span,
        check_body: impl FnOnce(&mut Self) -> Result<(Term, T)>,
    ) -> Result<(Term, T)> {
        self.trace.rule("Let");
        let Definition { ref name, mode, .. } = *definition;
        let declared = definition
            .annotation
            .as_ref()
            .map(|annotation| self.check_type(annotation))
            .transpose()?;
        let Defined { value, scheme, suspect, .. } = self.definition(definition, declared, None)?;
        // A hole may yet become a variable. Checked again, a match on this name must not refine it.
        let value = match *definition.value.shape {
            Shape::Hole => Term::annotated(value, scheme.term.clone()),
            _ => value,
        };
        let outer = self.context.clone();
        self.suspicions.locals.extend(suspect.map(|suspect| (outer.depth, suspect)));
        self.scope.push(name.clone());
        self.context.define(
            Local { span: definition.span, ..Local::new(name.clone(), mode, scheme.value) },
            self.value(&value),
        );
        let (body, result) = check_body(self)?;
        self.leave(outer);
        let annotation = Some(scheme.term);
        Ok((
            Term::Let(Shared::new(Let { name: name.clone(), mode, annotation, value, body, span })),
            result,
        ))
    }

    /// `declared` is its annotation, and `id` its place if it is at the top level.
    pub(super) fn definition(
        &mut self,
        definition: &Definition,
        declared: Option<Term>,
        id: Option<GlobalId>,
    ) -> Result<Defined> {
        self.in_mode(definition.mode, |checker| {
            let (outer, mark) = (checker.context.clone(), checker.holes.mark());
            if declared.is_none() {
                checker.bind_slot();
            }
            let (body, suspect) =
                checker.watching(|checker| checker.body(definition, declared.as_ref()))?;
            let scheme = match declared {
                Some(term) => Scheme { term, value: body.found, variables: None },
                None => checker.generalise(body.found, mark, outer)?,
            };
            let shrinking = body
                .shrinking
                .map(|position| position + scheme.variables.as_ref().map_or(0, Vec::len));
            let suspect = checker.verdict(definition, suspect, &scheme.value, body.erased_use)?;
            Ok(Defined {
                value: assemble(definition, body.term, &scheme, shrinking, id),
                scheme,
                shrinking,
                suspect,
            })
        })
    }

    fn body(&mut self, definition: &Definition, declared: Option<&Term>) -> Result<Body> {
        let Definition { name, value, annotation, span, .. } = definition;
        let own_type = match declared {
            Some(declared) => self.value(declared),
            None if definition.recursive => self.signature(value)?,
            None => {
                return self.infer(value).map(|(term, found)| Body {
                    term,
                    found,
                    shrinking: None,
                    erased_use: None,
                });
            }
        };
        let expected = Expected {
            value: own_type.clone(),
            origin: annotation.as_ref().map_or(Span::NOWHERE, |written| written.span),
        };
        if !definition.recursive {
            let term = self.check_under_forall(value, annotation.as_ref(), &expected)?;
            return Ok(Body { term, found: own_type, shrinking: None, erased_use: None });
        }
        let (outer, erased_positions) = (self.context.clone(), self.suspicions.erased_positions);
        self.suspicions.recursions.push(Recursion {
            level: outer.depth,
            erased_positions,
            erased_use: None,
        });
        self.bind(
            name,
            Local { span: *span, ..Local::new(name.clone(), Mode::Runtime, own_type.clone()) },
        );
        let mark = self.holes.mark();
        let term = self.check_under_forall(value, annotation.as_ref(), &expected)?;
        // A recursive call may hide in a hole, so those are settled before the calls are looked at.
        self.guess_postponed(mark)?;
        let shrinking = self.shrinking_argument(&term, *span)?;
        self.leave(outer);
        let erased_use =
            self.suspicions.recursions.pop().and_then(|recursion| recursion.erased_use);
        Ok(Body { term, found: own_type, shrinking, erased_use })
    }

    /// The variables of a `forall` at the head of the annotation are in scope in the value.
    fn check_under_forall(
        &mut self,
        value: &Syntax,
        annotation: Option<&Syntax>,
        expected: &Expected,
    ) -> Result<Term> {
        crate::support::limits::check_stack()?;
        let binds_it =
            matches!(&*value.shape, Shape::Lambda(parameter, _) if parameter.passing.implicit);
        if let Some(Shape::Forall(variable, rest)) = annotation.map(|annotation| &*annotation.shape)
            && !binds_it
            && let Value::Pi(pi) = self.machine.force(expected.value.clone())?
        {
            let check_body = |checker: &mut Self, inner: &Expected| {
                checker.check_under_forall(value, Some(rest), inner)
            };
            return self.insert_lambda(&pi, Some(&variable.name), expected, check_body);
        }
        self.check(value, expected)
    }

    /// A recursive function needs a type before its body is checked. This reads one off its
    /// parameters and its result, with holes for whatever is not written.
    fn signature(&mut self, mut value: &Syntax) -> Result<Value> {
        let (outer, mark) = (self.context.clone(), self.holes.mark());
        let mut binders = Vec::new();
        while let Shape::Lambda(parameter, body) = &*value.shape {
            binders.push(self.bind_parameter(parameter)?);
            value = body;
        }
        let result = match &*value.shape {
            Shape::Annotated(_, result) => self.check_type(result)?,
            _ => self.unknown_type(value.span),
        };
        self.make_independent(mark, outer.depth)?;
        self.leave(outer);
        Ok(self.value(&binders.into_iter().rfold(result, |codomain, binder| binder.over(codomain))))
    }

    /// Is the definition suspect, given its type? If so it must not be erased.
    fn verdict(
        &mut self,
        definition: &Definition,
        suspect: Option<Suspicion>,
        of: &Value,
        erased_use: Option<Span>,
    ) -> Result<Option<Suspicion>> {
        let Some(suspect) = suspect else { return Ok(None) };
        if self.is_plainly_inhabited(of.clone())? {
            Ok(None)
        } else if definition.mode == Mode::Erased {
            Err(suspect.error(&format!("the erased definition '{}'", definition.name)))
        } else if let Some(span) = erased_use {
            Err(suspect.misuse(&definition.name, span))
        } else {
            Ok(Some(suspect))
        }
    }
}

/// The body was checked with up to two extra variables in scope: the slot for what is generalised,
/// and the function itself. This puts round it the λs and the bindings that supply them.
fn assemble(
    definition: &Definition,
    body: Term,
    scheme: &Scheme,
    shrinking: Option<usize>,
    id: Option<GlobalId>,
) -> Term {
    let count = scheme.variables.as_ref().map_or(0, Vec::len);
    let needs_fix = definition.recursive && id.is_none();
    let itself = definition
        .recursive
        .then(|| scheme.instantiate(id.map_or(Term::local(Index(count as u32)), Term::global)));
    let bind: Vec<_> = scheme.slot().into_iter().chain(itself).collect();
    let body = match body {
        _ if bind.is_empty() => body,
        // Another name for a variable stays plainly that, so that matching one refines the other.
        Term::Local(Index(index), span) => Term::Local(Index(index - 1), span),
        _ => Term::rebind(count + usize::from(needs_fix), bind, body),
    };
    let function = scheme.abstracted(body);
    if !needs_fix {
        return function;
    }
    let fix = Lambda::new(definition.name.clone(), function, definition.value.span);
    Term::Fix(Shared::new(Lambda { domain: Some(scheme.term.clone()), shrinking, ..fix }))
}
