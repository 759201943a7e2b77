//! Patterns: from left to right, each constructor splits the context.

use super::item::Damage;
use super::suspect::Suspicion;
use super::{Checker, Expected};
use crate::global::{FALSE, Meaning, TRUE};
use crate::refine::Outcome;
use crate::scope::Place;
use crate::split::{Head, Subject};
use crate::support::diagnostic::{Diagnostic, Result};
use crate::support::limits::check_stack;
use crate::support::shared::Shared;
use crate::support::source::Span;
use crate::syntax::{self, Argument, Name, PatternShape, WILDCARD};
use crate::term::{Constructor, Level, Mode, Pattern};

/// What a pattern's outermost layer means in the present scope.
enum Reading<'a> {
    Variable(Name),
    /// `None` is an implicit field that was left out.
    Head(Head, Vec<Option<&'a syntax::Pattern>>),
}

/// What all the parts of one case's pattern have in common.
struct Site<'a> {
    /// The depth before the case.
    depth: Level,
    scrutinee: Span,
    erased_because: &'a [Diagnostic],
}

impl Checker {
    pub(super) fn case_pattern(
        &mut self,
        written: &syntax::Pattern,
        subject: &Subject,
        scrutinee: Span,
        erased_because: &[Diagnostic],
    ) -> Result<Pattern> {
        if let Reading::Variable(name) = self.read(written)? {
            self.scope.push(name.clone());
            self.context.bind_whole(subject, (name, written.span));
        }
        self.pattern(
            written,
            subject,
            &Site { depth: self.context.depth, scrutinee, erased_because },
        )
    }

    fn pattern(
        &mut self,
        written: &syntax::Pattern,
        subject: &Subject,
        site: &Site,
    ) -> Result<Pattern> {
        check_stack()?;
        let Reading::Head(head, parts) = self.read(written)? else { return Ok(Pattern::Any) };
        let (owner, choices) = head.owner(&self.scope);
        let expected = Expected {
            value: subject.current_type(&self.context, &mut self.machine)?,
            origin: site.scrutinee,
        };
        let arguments =
            self.arguments_of(owner, &expected.value, written.span, |checker, built| {
                checker.unify(&expected, built, written.span)
            })?;
        if subject.mode == Mode::Erased && choices != 1 && !self.is_under_marker() {
            return Err(reveals(written.span, site));
        }
        if self.facts(owner).positivity.negative {
            let reason =
                format!("it matches on '{}', which is not positive", self.scope[owner].name);
            self.suspect(Some(Suspicion::new(written.span, reason)));
        }
        // Counted for `infer_if`, whose branches must not come to know more than this one does.
        if matches!(&head, Head::Constructor(built) if built.parameters < arguments.len()) {
            self.indexed_patterns += 1;
        }
        let names = self.name_parts(&parts, site)?;
        let split = self.context.split(
            &mut self.machine,
            &self.scope,
            subject,
            (&head, &arguments),
            &names,
        )?;
        match split.outcome {
            Outcome::Possible => {}
            Outcome::Undecided(equation) => {
                return Err(self.undecided(&equation, &self.context.clone(), written.span));
            }
            Outcome::Impossible => {
                let error = Diagnostic::new(
                    written.span,
                    format!(
                        "Type error: this case is impossible for {}",
                        self.show(&expected.value)
                    ),
                );
                return Err(error.note("its indices rule it out, so leave it out"));
            }
        }
        let patterns = parts.iter().zip(&split.parts).map(|(part, subject)| {
            part.map_or(Ok(Pattern::Any), |part| self.pattern(part, subject, site))
        });
        let patterns = Shared::new(patterns.collect::<Result<_>>()?);
        Ok(match head {
            Head::Boolean(boolean) => Pattern::Boolean(boolean),
            Head::Pair => Pattern::Pair(patterns),
            Head::Constructor(constructor) => Pattern::Constructor(constructor, patterns),
        })
    }

    /// Brings a name into scope for each part: the user's, or else `_`.
    fn name_parts(
        &mut self,
        parts: &[Option<&syntax::Pattern>],
        site: &Site,
    ) -> Result<Vec<(Name, Span)>> {
        let mut names = Vec::new();
        for part in parts {
            let (name, span) = match part.map(|part| self.read(part)).transpose()?.zip(*part) {
                Some((Reading::Variable(name), part)) => (name, part.span),
                _ => (WILDCARD, Span::NOWHERE),
            };
            if let Some(Place::Local(index)) = self.scope.find(&name)
                && index.to_level(self.context.depth.plus(names.len())) >= site.depth
            {
                return Err(Diagnostic::new(
                    span,
                    format!("Type error: the variable '{name}' is declared twice"),
                ));
            }
            self.scope.push(name.clone());
            names.push((name, span));
        }
        Ok(names)
    }

    /// A name in a pattern is a constructor if one is in scope.
    fn read<'a>(&mut self, written: &'a syntax::Pattern) -> Result<Reading<'a>> {
        let (name, fields) = match &*written.shape {
            PatternShape::Pair(first, second) => {
                return Ok(Reading::Head(Head::Pair, vec![Some(first), Some(second)]));
            }
            PatternShape::Named(name, fields) | PatternShape::List(name, fields) => (name, fields),
        };
        let may_be_a_variable =
            fields.is_empty() && matches!(*written.shape, PatternShape::Named(..));
        match self.scope.find(name) {
            Some(Place::Global(id @ (TRUE | FALSE))) if fields.is_empty() => {
                return Ok(Reading::Head(Head::Boolean(id == TRUE), Vec::new()));
            }
            Some(Place::Global(id))
                if let Meaning::Constructor(constructor) = &self.scope[id].meaning =>
            {
                return Ok(Reading::Head(
                    Head::Constructor(constructor.clone()),
                    align(constructor, fields, written.span)?,
                ));
            }
            // It may have been meant as a constructor of a type that had an error.
            Some(Place::Global(id)) if self.facts(id).damage == Damage::Type => {
                self.damage = Damage::Type
            }
            _ => {}
        }
        if may_be_a_variable {
            return Ok(Reading::Variable(name.clone()));
        }
        self.scope.lookup(name, written.span)?;
        Err(Diagnostic::new(
            written.span,
            format!("Type error: '{name}' is not a constructor with fields"),
        ))
    }
}

/// Pairs the written fields with the constructor's own.
fn align<'a>(
    constructor: &Constructor,
    written: &'a [Argument<syntax::Pattern>],
    span: Span,
) -> Result<Vec<Option<&'a syntax::Pattern>>> {
    let Constructor { name, parameters, passings, names, .. } = constructor;
    let expected = passings[*parameters..].iter().filter(|passing| !passing.implicit).count();
    let given = written.iter().filter(|field| !field.implicit).count();
    if expected != given {
        let plural = if expected == 1 { "" } else { "s" };
        return Err(Diagnostic::new(
            span,
            format!("Arity error: '{name}' expects {expected} argument{plural}, got {given}"),
        ));
    }
    let mut written = written.iter().peekable();
    let fields = passings.iter().zip(names).skip(*parameters).map(|(passing, name)| {
        let fits = |field: &&Argument<_>| {
            field.implicit == passing.implicit
                && field.label.as_deref().is_none_or(|label| label == name)
        };
        written.next_if(fits).map(|field| &field.value)
    });
    let fields = fields.collect();
    match written.next() {
        None => Ok(fields),
        Some(extra) => Err(Diagnostic::new(
            extra.value.span,
            format!("Type error: '{name}' has no such implicit field here"),
        )
        .note("patterns leave out the type's parameters")),
    }
}

fn reveals(span: Span, site: &Site) -> Diagnostic {
    let error = match site.erased_because.first() {
        Some(reason) => reason.clone().label(span, "this pattern would reveal it"),
        None => Diagnostic::new(
            span,
            "Erasure error: this field is erased and cannot be matched at runtime",
        ),
    };
    error.note(
        "an erased value can be matched only if no case is possible, \
         or its type has one constructor",
    )
}
