//! The top level: each item in turn, going on after an error.

use super::Checker;
use crate::checked::{Checked, TopTerm};
use crate::context::Context;
use crate::global::{Global, Meaning, UNIVERSE};
use crate::policy::Folded;
use crate::support::diagnostic::{Diagnostic, Result};
use crate::support::source::Span;
use crate::syntax::{Definition, Item, Name, Shape, Signature, Syntax, WILDCARD};
use crate::term::{GlobalId, HoleId, Level, Mode, Term};
use crate::value::Value;

/// What an earlier error has done to a global, or to an item that uses it. One mistake should give
/// one error, so errors that may only follow from it are held back.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Damage {
    #[default]
    None,
    /// A value is missing, but all the types are right.
    Value,
    /// A type is unknown, so holes may stay open.
    Unknown,
    /// A type may be wrong.
    Type,
}

impl Checker {
    pub fn program(
        &mut self,
        items: impl Iterator<Item = Item>,
    ) -> Result<Checked, Vec<Diagnostic>> {
        self.trace.section("Derivation");
        let (first, start) = (self.scope.horizon(), self.holes.mark());
        let (mut terms, mut errors) = (Vec::new(), Vec::new());
        for item in items {
            let (mark, horizon) = (self.begin(), self.scope.horizon());
            let mut usable_type = None;
            let result =
                self.item(&item, &mut usable_type).and_then(|top| self.end(mark).map(|()| top));
            self.complete_trace();
            match result {
                Ok(top) => terms.extend(top),
                Err(error) if error.is_limit() => {
                    return Err(self.give_up([errors, vec![error]].concat()));
                }
                Err(error) => {
                    errors.extend((!self.follows_from_damage(&error)).then_some(error));
                    self.recover(&item, usable_type, mark, horizon);
                }
            }
        }
        self.begin();
        let holes = self.open_holes(start, errors.is_empty());
        errors.extend(holes.unwrap_or_else(|error| vec![error]));
        if !errors.is_empty() {
            return Err(self.give_up(errors));
        }
        self.holes.retire();
        Ok(Checked {
            definitions: first..self.scope.horizon(),
            terms,
            warnings: std::mem::take(&mut self.warnings),
        })
    }

    /// The two sides of `equal`, at one type. Nothing is run, so they are under the marker.
    pub fn sides(&mut self, left: &Syntax, right: &Syntax) -> Result<[Term; 2], Vec<Diagnostic>> {
        let mark = self.begin();
        self.context.marker = true;
        // A λ is better checked than inferred.
        let (first, second) =
            if let Shape::Lambda(..) = *left.shape { (right, left) } else { (left, right) };
        let sides = self.infer_instance(first).and_then(|(term, value)| {
            let other = self.check(second, &super::Expected { value, origin: first.span })?;
            self.close_holes(mark)?;
            Ok(([term, other], self.open_holes(mark, true)?))
        });
        self.give_up(Vec::new());
        match sides? {
            (sides, errors) if errors.is_empty() => Ok(sides),
            (_, errors) => Err(errors),
        }
    }

    /// A top-level term's type, with its holes filled in and its definitions folded.
    pub fn type_to_print(&mut self, top: &TopTerm) -> Result<Term> {
        self.begin();
        self.machine.quote_folded(self.value(&top.term_type), Level(0), Folded::in_full())
    }

    fn begin(&mut self) -> HoleId {
        self.leave(Context::default());
        self.context.marker = self.all_erased;
        (self.probe, self.suspicions, self.damage) = Default::default();
        self.machine.fuel.ration();
        self.holes.mark()
    }

    fn end(&mut self, mark: HoleId) -> Result<()> {
        self.retry_postponed(HoleId(0))?;
        self.close_holes(mark)?;
        if self.damage >= Damage::Unknown {
            self.holes.abandon(mark);
        } else if self.holes.are_settled()
            && self.holes.open_since(HoleId(0), &self.machine).is_empty()
        {
            self.holes.retire();
        }
        Ok(())
    }

    fn item(&mut self, item: &Item, usable_type: &mut Option<Term>) -> Result<Option<TopTerm>> {
        match item {
            Item::Definition(definition) => {
                self.define(definition, usable_type).map_err(|error| error.at(definition.span))?
            }
            Item::Postulate(signature) => {
                self.postulate(signature).map_err(|error| error.at(signature.span))?
            }
            Item::Data(data) => self.data(data).map_err(|error| error.at(data.span))?,
            Item::Term(syntax) => {
                let (span, value) = (syntax.span, syntax.clone());
                let nameless = Definition {
                    name: WILDCARD,
                    span,
                    mode: Mode::Runtime,
                    recursive: false,
                    annotation: None,
                    value,
                };
                let defined =
                    self.definition(&nameless, None, None).map_err(|error| error.at(span))?;
                return Ok(Some(TopTerm {
                    term: defined.value,
                    term_type: defined.scheme.term,
                    span,
                    horizon: self.scope.horizon(),
                }));
            }
        }
        Ok(None)
    }

    fn define(&mut self, definition: &Definition, usable_type: &mut Option<Term>) -> Result<()> {
        let mark = self.holes.mark();
        let declared = definition
            .annotation
            .as_ref()
            .map(|annotation| self.check_type(annotation))
            .transpose()?;
        if self.damage == Damage::None && self.holes.open_since(mark, &self.machine).is_empty() {
            usable_type.clone_from(&declared);
        }
        let defined = self.definition(definition, declared, Some(self.scope.horizon()))?;
        let meaning = match definition.recursive {
            true => Meaning::Recursive(defined.value, defined.shrinking),
            false => Meaning::Definition(defined.value),
        };
        let id = self.declare(Global::new(
            definition.name.clone(),
            definition.span,
            definition.mode,
            defined.scheme.term,
            meaning,
        ));
        let facts = &mut self.facts[id.0 as usize];
        (facts.global_type, facts.suspect) = (defined.scheme.value, defined.suspect);
        if usable_type.is_some() {
            facts.damage = facts.damage.min(Damage::Value);
        }
        Ok(())
    }

    /// `val`. One that is a type is erased, as every type is.
    fn postulate(&mut self, Signature { name, span, mode, annotation }: &Signature) -> Result<()> {
        let annotation = self.check_type(annotation)?;
        let is_type =
            matches!(self.result_type(self.value(&annotation))?, Value::Postulate(UNIVERSE));
        let mode = if is_type { Mode::Erased } else { *mode };
        self.declare(Global::new(name.clone(), *span, mode, annotation, Meaning::Postulate));
        Ok(())
    }

    /// A global's type, or a hole if an error has left it with none.
    pub(super) fn type_of_global(&mut self, id: GlobalId, span: Span) -> Value {
        let damage = self.facts(id).damage;
        let effect = match damage {
            Damage::None => damage,
            _ if self.suspicions.erased_positions > 0 => Damage::Type,
            Damage::Value => damage,
            _ => Damage::Unknown,
        };
        self.damage = self.damage.max(effect);
        if damage < Damage::Unknown {
            return self.facts(id).global_type.clone();
        }
        let unknown = self.unknown_type(span);
        self.value(&unknown)
    }

    fn follows_from_damage(&self, error: &Diagnostic) -> bool {
        match self.damage {
            Damage::Type => !error.message.starts_with("Unknown name"),
            Damage::Unknown => ["Unsolved hole", "Erasure error"]
                .iter()
                .any(|prefix| error.message.starts_with(prefix)),
            Damage::None | Damage::Value => false,
        }
    }

    /// An item that is wrong still declares its names.
    fn recover(&mut self, item: &Item, usable_type: Option<Term>, mark: HoleId, horizon: GlobalId) {
        self.begin();
        self.holes.abandon(mark);
        self.forget(horizon);
        self.damage = if usable_type.is_some() { Damage::Value } else { Damage::Type };
        let mut declare = |name: &Name, span, mode| {
            let annotation = usable_type.clone().unwrap_or(Term::global(UNIVERSE));
            self.declare(Global::new(name.clone(), span, mode, annotation, Meaning::Postulate));
        };
        match item {
            Item::Definition(Definition { name, span, mode, .. })
            | Item::Postulate(Signature { name, span, mode, .. }) => declare(name, *span, *mode),
            Item::Data(data) => {
                declare(&data.name, data.span, Mode::Erased);
                data.constructors
                    .iter()
                    .for_each(|each| declare(&each.name, each.span, Mode::Runtime));
            }
            Item::Term(_) => {}
        }
    }

    /// An error for each of the user's holes that is open at the end of a program. Any other hole
    /// is worth an error only if the program is `otherwise_right`.
    fn open_holes(&mut self, start: HoleId, otherwise_right: bool) -> Result<Vec<Diagnostic>> {
        if otherwise_right {
            self.close_holes(start)?;
        }
        let mut open = self.unfinished(start)?;
        if open.is_empty() && otherwise_right {
            open.extend(self.leftover().or(self.holes.open_since(start, &self.machine).pop()));
        }
        // A recursive function's annotations are checked twice, but each hole was written once.
        open.sort_by_key(|&id| self.holes[id].span.start);
        open.dedup_by_key(|id| self.holes[*id].span);
        Ok(open.into_iter().map(|id| self.unsolved(id)).collect())
    }

    fn give_up(&mut self, mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
        self.begin();
        self.holes.abandon(HoleId(0));
        self.holes.retire();
        errors.append(&mut self.warnings);
        errors.sort_by_key(|error| error.span.start);
        errors
    }
}
