//! The top level. An error in one item does not stop the rest from being checked.

use super::Checker;
use super::effort::Effort;
use crate::checked::{Checked, TopTerm};
use crate::global::Meaning;
use crate::support::diagnostic::{Diagnostic, Result};
use crate::syntax::{Definition, Item, Signature, Syntax};
use crate::term::Term;
use crate::types::{Head, Type};

impl Checker {
    pub fn program(
        &mut self,
        items: impl Iterator<Item = Item>,
    ) -> Result<Checked, Vec<Diagnostic>> {
        self.effort = Effort::new();
        let first = self.scope.horizon();
        let (mut terms, mut diagnostics) = (Vec::new(), Vec::new());
        for item in items {
            self.start_item();
            let outcome = match &item {
                Item::Definition(definition) => self.define(definition),
                Item::Postulate(signature) => self.postulate(signature),
                Item::Data(data) => self.data(data),
                Item::Term(syntax) => self.top_term(syntax).map(|top| terms.push(top)),
            };
            let outcome = outcome.and_then(|()| self.cover_matches(&mut diagnostics));
            diagnostics.extend(outcome.err());
            if diagnostics.last().is_some_and(Diagnostic::is_limit) {
                break;
            }
        }
        match diagnostics.iter().all(Diagnostic::is_warning) {
            true => Ok(Checked {
                definitions: first..self.scope.horizon(),
                terms,
                warnings: diagnostics,
            }),
            false => Err(diagnostics),
        }
    }

    /// The two sides of `equal`, which must have one type.
    pub fn sides(&mut self, left: &Syntax, right: &Syntax) -> Result<[Term; 2]> {
        self.effort = Effort::new();
        self.start_item();
        let sides = self.one_let_deeper(|checker| {
            let (left, its_type) = checker.infer(left)?;
            Ok([left, checker.check(right, &its_type)?])
        });
        self.solve()?;
        sides.and_then(|sides| self.cover_matches(&mut Vec::new()).map(|()| sides))
    }

    fn start_item(&mut self) {
        self.trace.section("Elaboration");
        self.unknowns = 0;
        self.matches.clear();
        self.annotated.clear();
        self.effort.earn();
    }

    fn top_term(&mut self, syntax: &Syntax) -> Result<TopTerm> {
        let (term, term_type) = self.generalised(syntax.span, |checker| checker.infer(syntax))?;
        Ok(TopTerm { term, term_type, span: syntax.span, horizon: self.scope.horizon() })
    }

    /// A definition that fails still declares its name, with the type that it promised, if any.
    fn define(&mut self, definition: &Definition) -> Result<()> {
        let Definition { name, span, .. } = definition;
        let id = self.scope.horizon();
        // A top-level function finds itself in the table, as it finds any other.
        let outcome = self.definition(definition, |checker, own| {
            checker.declare(name, *span, Meaning::Postulate, Some(own));
        });
        self.forget(id);
        let (meaning, its_type, outcome) = match outcome {
            Ok((term, found)) if definition.recursive => (Meaning::Recursive(term), found, Ok(())),
            Ok((term, found)) => (Meaning::Definition(term), found, Ok(())),
            Err(error) => (Meaning::Postulate, self.promised_type(definition), Err(error)),
        };
        self.declare(name, *span, meaning, Some(its_type));
        outcome
    }

    fn promised_type(&mut self, definition: &Definition) -> Type {
        let promised = self.one_let_deeper(|checker| {
            let declared = checker.declared_type(definition)?.body;
            checker.copy(&declared, checker.level, &mut |_, variable| match variable.head {
                Head::Unknown(_) => Type::error(),
                _ => Type::generic(variable.origin),
            })
        });
        promised.unwrap_or_else(|_| Type::error())
    }

    fn postulate(&mut self, Signature { name, span, annotation }: &Signature) -> Result<()> {
        let outcome = self.one_let_deeper(|checker| {
            let declared = checker.read_declared(annotation)?.body;
            checker.generalise(&declared).map_err(|error| error.at(*span))
        });
        let its_type = outcome.clone().unwrap_or_else(|_| Type::error());
        self.declare(name, *span, Meaning::Postulate, Some(its_type));
        outcome.map(drop)
    }
}
