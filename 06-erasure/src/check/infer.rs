//! `Γ ⊢ e ⇒ A`: the rules that find a term's type.

use super::{Checker, Expected, Inferred, TYPE};
use crate::global::{BOOLEAN, INTEGER, PAIR, STRING, UNIVERSE};
use crate::neutral::Stuck;
use crate::primitive::{Binary, Unary};
use crate::scope::Place;
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::support::shared::Shared;
use crate::support::source::Span;
use crate::syntax::{Name, Shape, Syntax};
use crate::term::{Passing, Term};
use crate::value::Value;

impl Checker {
    pub(super) fn infer(&mut self, syntax: &Syntax) -> Inferred {
        let result = check_stack().and_then(|()| match self.trace.is_on() {
            true => self.recorded_infer(syntax),
            false => self.infer_by_rule(syntax),
        });
        result.map_err(|error| error.at(syntax.span))
    }

    pub(super) fn infer_by_rule(&mut self, syntax: &Syntax) -> Inferred {
        let span = syntax.span;
        match &*syntax.shape {
            Shape::Integer(integer) => self.infer_integer(*integer),
            Shape::String(text) => self.infer_string(text),
            Shape::Name(name) => self.infer_name(name, span),
            Shape::Unary(Unary::Negate, operand) => self.infer_negation(operand, span),
            Shape::Unary(projection, pair) => self.infer_projection(*projection, pair, span),
            Shape::Binary(operator, left, right) => self.infer_binary(*operator, left, right, span),
            Shape::Let(definition, body) => {
                self.let_in(definition, span, |checker| checker.infer(body))
            }
            Shape::Lambda(..) => self.infer_lambda(syntax),
            Shape::Apply(..) if self.is_type_zero(syntax) => {
                self.infer_place(Place::Global(UNIVERSE), span)
            }
            Shape::Apply(function, arguments) => {
                self.infer_application(function, arguments, None, span)
            }
            Shape::ErasedApply(application) => self.infer_erased_application(application, span),
            Shape::If(condition, then, otherwise) => {
                self.infer_if(condition, then, otherwise, span)
            }
            Shape::Pair(first, second) => self.infer_pair(first, second, span),
            Shape::Annotated(term, annotation) => self.infer_annotated(term, annotation),
            Shape::Arrow(..) | Shape::Forall(..) | Shape::Pi(..) => {
                Ok((self.infer_pi(syntax)?, TYPE))
            }
            Shape::Match(..) | Shape::Hole => self.infer_by_checking(syntax),
        }
    }

    /// ```text
    /// ─────────────── Int
    /// Γ ⊢ n ⇒ Integer
    /// ```
    fn infer_integer(&mut self, integer: i64) -> Inferred {
        self.trace.rule("Int");
        Ok((Term::Integer(integer), Value::Postulate(INTEGER)))
    }

    /// ```text
    /// ──────────────── Str
    /// Γ ⊢ "s" ⇒ String
    /// ```
    fn infer_string(&mut self, text: &str) -> Inferred {
        self.trace.rule("Str");
        Ok((Term::String(Shared::new(text.to_owned())), Value::Postulate(STRING)))
    }

    /// ```text
    /// x : A ∈ Γ    x is a runtime name, or # ∈ Γ
    /// ────────────────────────────────────────── Var
    ///                 Γ ⊢ x ⇒ A
    /// ```
    fn infer_name(&mut self, name: &Name, span: Span) -> Inferred {
        self.trace.rule("Var");
        let place =
            self.scope.lookup(name, span).map_err(|error| self.advise_on_name(error, name))?;
        self.infer_place(place, span)
    }

    fn infer_place(&mut self, place: Place, span: Span) -> Inferred {
        match place {
            Place::Local(index) => {
                let level = index.to_level(self.context.depth);
                self.use_local(level, span)?;
                Ok((Term::Local(index, span), self.context.type_of(&mut self.machine, level)?))
            }
            Place::Global(id) => {
                self.use_global(id, span)?;
                Ok((Term::Global(id, span), self.type_of_global(id, span)))
            }
        }
    }

    /// ```text
    /// Γ ⊢ a ⇐ Integer
    /// ──────────────── Neg
    /// Γ ⊢ -a ⇒ Integer
    /// ```
    fn infer_negation(&mut self, operand: &Syntax, span: Span) -> Inferred {
        self.trace.rule("Neg");
        let integer = Value::Postulate(INTEGER);
        Ok((
            Term::unary(Unary::Negate, self.check(operand, &integer.clone().into())?, span),
            integer,
        ))
    }

    /// ```text
    /// Γ ⊢ p ⇒ Pair A B
    /// ──────────────── Proj
    ///   Γ ⊢ p.1 ⇒ A
    /// ```
    fn infer_projection(&mut self, projection: Unary, pair: &Syntax, span: Span) -> Inferred {
        self.trace.rule("Proj");
        let (term, found) = self.infer_instance(pair)?;
        let parts = self.arguments_of(PAIR, &found, pair.span, |checker, wanted| {
            checker.unify(&wanted.into(), found.clone(), pair.span)
        })?;
        Ok((
            Term::unary(projection, term, span),
            parts[usize::from(projection == Unary::Second)].clone(),
        ))
    }

    /// ```text
    /// op : A, A → B    Γ ⊢ a ⇐ A    Γ ⊢ b ⇐ A
    /// ─────────────────────────────────────── Op
    ///             Γ ⊢ a op b ⇒ B
    /// ```
    fn infer_binary(
        &mut self,
        operator: Binary,
        left: &Syntax,
        right: &Syntax,
        span: Span,
    ) -> Inferred {
        self.trace.rule("Op");
        let [operand, result] = operator.types().map(Value::Postulate);
        let operand = operand.into();
        Ok((
            Term::binary(operator, self.check(left, &operand)?, self.check(right, &operand)?, span),
            result,
        ))
    }

    /// ```text
    /// Γ ⊢ c ⇐ Boolean    Γ ⊢ a ⇒ A    Γ ⊢ b ⇐ A
    /// ───────────────────────────────────────── If
    ///       Γ ⊢ if c then a else b ⇒ A
    /// ```
    fn infer_if(
        &mut self,
        condition: &Syntax,
        then: &Syntax,
        otherwise: &Syntax,
        span: Span,
    ) -> Inferred {
        self.trace.rule("If");
        let mut condition = self.check(condition, &Value::Postulate(BOOLEAN).into())?;
        let before = self.indexed_patterns;
        let (first, value) = self.infer_instance(then)?;
        let expected = Expected { value, origin: then.span };
        let second = self.check(otherwise, &expected)?;
        // Checked again, the branches would know the variable's value, and that might rule out a
        // case that they have. An annotation keeps it from them, as it was kept here.
        if self.indexed_patterns > before && matches!(condition, Term::Local(..)) {
            condition = Term::annotated(condition, Term::global(BOOLEAN));
        }
        Ok((Term::if_then_else(condition, first, second, span), expected.value))
    }

    /// ```text
    /// Γ ⊢ a ⇒ A    Γ ⊢ b ⇒ B
    /// ────────────────────── Pair
    /// Γ ⊢ (a, b) ⇒ Pair A B
    /// ```
    fn infer_pair(&mut self, first: &Syntax, second: &Syntax, span: Span) -> Inferred {
        self.trace.rule("Pair");
        let (first, second) = (self.infer_instance(first)?, self.infer_instance(second)?);
        Ok((Term::pair(first.0, second.0, span), self.pair_type(first.1, second.1, span)?))
    }

    /// The parts go into holes, since a solution is read back only once however often it is used.
    /// Otherwise the type of `(x, x)`, done forty times over, would be too large to write down.
    pub(super) fn pair_type(&mut self, first: Value, second: Value, span: Span) -> Result<Value> {
        let mut pair = Value::Postulate(PAIR);
        for mut part in [first, second] {
            if let Value::Neutral(_) | Value::Thunk(_) | Value::Pi(_) = part {
                let unknown = self.unknown_type(span);
                self.unify(&self.value(&unknown).into(), part, span)?;
                part = self.value(&unknown);
            }
            pair = Stuck::Apply(pair, Passing::PLAIN, part).into();
        }
        Ok(pair)
    }

    /// ```text
    /// Γ ⊢ t ⇐ ?A    ?A fresh
    /// ────────────────────── Guess
    ///      Γ ⊢ t ⇒ ?A
    /// ```
    fn infer_by_checking(&mut self, syntax: &Syntax) -> Inferred {
        self.trace.rule("Guess");
        let unknown = self.unknown_type(syntax.span);
        let value = self.value(&unknown);
        Ok((Term::annotated(self.check(syntax, &value.clone().into())?, unknown), value))
    }

    /// ```text
    /// Γ, # ⊢ A ⇐ U    Γ ⊢ t ⇐ A
    /// ───────────────────────── Ann
    ///      Γ ⊢ (t : A) ⇒ A
    /// ```
    fn infer_annotated(&mut self, term: &Syntax, annotation: &Syntax) -> Inferred {
        self.trace.rule("Ann");
        let written = self.check_type(annotation)?;
        let expected = Expected { value: self.value(&written), origin: annotation.span };
        Ok((Term::annotated(self.check(term, &expected)?, written), expected.value))
    }
}
