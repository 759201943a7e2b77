//! Erasing terms. Each is checked as stage 05 would check it, so the result is sure to have a type
//! there. The dependent types play no part: a type argument is dropped, and then inferred again.

use super::code::{Code, Place, Shape};
use super::print_type::describe;
use super::types::{Node, Scheme, Type, Types};
use super::{Eraser, Form, refusal};
use crate::global::{BOOLEAN, FALSE, INTEGER, Meaning, PAIR, STRING, TRUE, name_of};
use crate::primitive::Unary;
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::support::shared::Shared;
use crate::support::source::Span;
use crate::term::{Constructor, GlobalId, Index, Lambda, Mode, Passing, Term, UnaryTerm};

impl Eraser<'_> {
    pub(super) fn check(&mut self, term: &Term, expected: Type) -> Result<Code> {
        check_stack()?;
        self.by_shape(term, expected).map_err(|error| error.at(span_of(term)))
    }

    fn by_shape(&mut self, term: &Term, expected: Type) -> Result<Code> {
        Ok(match term {
            Term::Integer(_) => self.literal(term.clone(), INTEGER, expected)?,
            Term::String(_) => self.literal(term.clone(), STRING, expected)?,
            Term::Boolean(_) => self.literal(term.clone(), BOOLEAN, expected)?,
            Term::Global(id @ (TRUE | FALSE), _) => {
                self.literal(Term::Boolean(*id == TRUE), BOOLEAN, expected)?
            }
            Term::Erased(_) => self.literal(Term::Integer(0), INTEGER, expected)?,
            Term::Annotated(annotated) => self.check(&annotated[0], expected)?,
            Term::Local(index, _) => {
                let variable = self.locals[self.locals.len() - 1 - index.0 as usize];
                let variable = variable.ok_or_else(|| refusal("it uses a type at runtime"))?;
                self.variables[variable.0].is_used = true;
                self.instance(
                    Place::Local(variable),
                    self.variables[variable.0].scheme.clone(),
                    expected,
                )?
            }
            Term::Global(..) => self.application(term, &[], expected)?,
            Term::Apply(apply) => self.application(&apply.function, &apply.arguments, expected)?,
            Term::Unary(unary) => self.unary(unary, expected)?,
            Term::Binary(binary) => {
                let [operand, result] = binary.operator.types().map(|id| self.types.named(id));
                self.require(expected, result)?;
                Shape::Binary(binary.operator)
                    .of([self.check(&binary.left, operand)?, self.check(&binary.right, operand)?])
            }
            Term::If(choice) => {
                let boolean = self.types.named(BOOLEAN);
                let condition = self.check(&choice.condition, boolean)?;
                Shape::If.of([
                    condition,
                    self.check(&choice.then, expected)?,
                    self.check(&choice.otherwise, expected)?,
                ])
            }
            Term::Pair(pair) => {
                let [first, second] = self.pair_parts(expected)?;
                Shape::Pair.of([self.check(&pair.first, first)?, self.check(&pair.second, second)?])
            }
            Term::Lambda(lambda) => self.lambda(lambda, expected)?,
            Term::Let(binding) => self.let_in(binding, expected)?,
            Term::Match(matching) => self.matching(matching, expected)?,
            _ => return Err(refusal("it uses a type at runtime")),
        })
    }

    fn literal(&mut self, literal: Term, of: GlobalId, expected: Type) -> Result<Code> {
        let found = self.types.named(of);
        self.require(expected, found).map(|()| Shape::Literal(literal).of([]))
    }

    fn unary(
        &mut self,
        UnaryTerm { operator, operand, span }: &UnaryTerm,
        expected: Type,
    ) -> Result<Code> {
        if let Some(id) = name_of(*operator) {
            return self.application(
                &Term::Global(id, *span),
                &[(Passing::PLAIN, operand.clone())],
                expected,
            );
        }
        let is_negation = *operator == Unary::Negate;
        let operand_type = if is_negation { Types::INTEGER } else { self.unknown() };
        let operand = self.check(operand, operand_type)?;
        let found = match operator {
            Unary::Negate => Types::INTEGER,
            side => self.pair_parts(operand_type)?[usize::from(*side == Unary::Second)],
        };
        self.require(expected, found).map(|()| Shape::Unary(*operator).of([operand]))
    }

    /// A parameter that is a type goes, even if it was not marked as erased.
    fn lambda(&mut self, lambda: &Lambda, expected: Type) -> Result<Code> {
        if self.is_erased(lambda.passing, expected) {
            let [flag, rest] = self.erased_parts(expected)?;
            let body = self.under(vec![None], None, |eraser| eraser.check(&lambda.body, rest))?;
            if !lambda.over_type {
                self.dummies.hold_back(self.scope, flag, &body);
            }
            return Ok(Shape::Delay { flag, eager: lambda.over_type }.of([body]));
        }
        let [domain, codomain] = self.function_parts(expected)?;
        let variable = self.declare(&lambda.name, domain.into());
        let body =
            self.under(vec![Some(variable)], None, |eraser| eraser.check(&lambda.body, codomain))?;
        Ok(Shape::Lambda(variable).of([body]))
    }

    fn application(
        &mut self,
        function: &Term,
        arguments: &[(Passing, Term)],
        expected: Type,
    ) -> Result<Code> {
        let (mut found, mut arguments) = (self.unknown(), arguments.to_vec());
        let mut code = match function {
            Term::Global(id, span) => match &self.scope[*id].meaning {
                Meaning::Constructor(constructor)
                    if awaits_erased_field(constructor, arguments.len()) =>
                {
                    self.check(&expanded(constructor, *span), found)
                }
                Meaning::Constructor(_) => {
                    arguments.retain(|(passing, _)| passing.mode == Mode::Runtime);
                    self.global(*id, found)
                }
                _ => self.global(*id, found),
            }
            .map_err(|error| error.at(*span))?,
            _ => self.check(function, found)?,
        };
        for (passing, argument) in &arguments {
            if self.is_erased(*passing, found) {
                let [flag, rest] = self.erased_parts(found)?;
                (code, found) = (Shape::Force(flag).of([code]), rest);
            } else {
                let [domain, codomain] = self.function_parts(found)?;
                (code, found) = (Shape::Apply.of([code, self.check(argument, domain)?]), codomain);
            }
        }
        self.require(expected, found).map(|()| code)
    }

    fn is_erased(&self, passing: Passing, function: Type) -> bool {
        passing.mode == Mode::Erased || matches!(self.types.node(function), Node::Erased { .. })
    }

    pub(super) fn global(&mut self, id: GlobalId, expected: Type) -> Result<Code> {
        if self.for_rust && matches!(self.scope[id].meaning, Meaning::Postulate) {
            return Err(refusal(&format!(
                "it needs '{}', which is a val and has no value",
                self.scope[id].name
            )));
        }
        let Some(Form::Value(scheme)) = self.form(id)? else {
            return Err(refusal("it uses a type at runtime"));
        };
        self.instance(Place::Global(id), scheme, expected)
    }

    fn instance(&mut self, place: Place, scheme: Scheme, expected: Type) -> Result<Code> {
        let arguments: Vec<_> = scheme.variables.iter().map(|_| self.unknown()).collect();
        let found = self.types.substitute(scheme.body, &scheme.variables, &arguments)?;
        if !arguments.is_empty() && self.unfinished.contains(&place) {
            self.recursive_uses.extend(scheme.variables.into_iter().zip(arguments.clone()));
        }
        self.require(expected, found).map(|()| Shape::Name(place, arguments).of([]))
    }

    pub(super) fn unknown(&mut self) -> Type {
        self.types.add(Node::Unknown { level: self.level })
    }

    pub(super) fn function_parts(&mut self, of: Type) -> Result<[Type; 2]> {
        // Solving an unknown walks its solution, and at each arrow of a chain that is quadratic.
        if let Node::Function(parts) = *self.types.node(of) {
            return Ok(parts);
        }
        let parts = [self.unknown(), self.unknown()];
        self.take_apart(of, Node::Function(parts)).map(|()| parts)
    }

    pub(super) fn pair_parts(&mut self, of: Type) -> Result<[Type; 2]> {
        if let Node::Named(PAIR, parts) = self.types.node(of) {
            return Ok([parts[0], parts[1]]);
        }
        let parts = [self.unknown(), self.unknown()];
        self.take_apart(of, Node::Named(PAIR, parts.to_vec())).map(|()| parts)
    }

    fn erased_parts(&mut self, of: Type) -> Result<[Type; 2]> {
        if let Node::Erased { flag, rest } = *self.types.node(of) {
            return Ok([flag, rest]);
        }
        let [flag, rest] = [self.types.flag(), self.unknown()];
        self.take_apart(of, Node::Erased { flag, rest }).map(|()| [flag, rest])
    }

    fn take_apart(&mut self, of: Type, shape: Node) -> Result<()> {
        let shape = self.types.add(shape);
        self.require(of, shape)
    }

    pub(super) fn require(&mut self, expected: Type, found: Type) -> Result<()> {
        if self.types.unify(expected, found)? {
            return Ok(());
        }
        let [expected, found] =
            [expected, found].map(|each| describe(self.scope, &self.types, each));
        Err(refusal(&format!("with simple types, it has {} where it needs {}", found?, expected?)))
    }
}

/// A constructor's simple type has no trace of its erased fields, so it must be given them all.
fn awaits_erased_field(constructor: &Constructor, given: usize) -> bool {
    constructor.passings.iter().skip(given).any(|passing| passing.mode == Mode::Erased)
}

/// `\{n} x rest. cons {n} x rest`
fn expanded(constructor: &Constructor, span: Span) -> Term {
    let Constructor { id, passings, names, .. } = constructor;
    let variables = (0..passings.len() as u32).rev().map(|index| Term::local(Index(index)));
    let call = Term::apply(
        Term::Global(*id, span),
        passings.iter().copied().zip(variables).collect(),
        span,
    );
    passings.iter().zip(names).rfold(call, |body, (&passing, name)| {
        Term::Lambda(Shared::new(Lambda {
            passing,
            over_type: true,
            ..Lambda::new(name.clone(), body, span)
        }))
    })
}

fn span_of(term: &Term) -> Span {
    match term {
        Term::Local(_, span) | Term::Global(_, span) => *span,
        Term::Unary(unary) => unary.span,
        Term::Binary(binary) => binary.span,
        Term::Lambda(lambda) => lambda.span,
        Term::Apply(apply) => apply.span,
        Term::If(choice) => choice.span,
        Term::Pair(pair) => pair.span,
        Term::Match(matching) => matching.span,
        _ => Span::NOWHERE,
    }
}
