//! Structural recursion: some one argument is, in every recursive call, a part of what it was.

use super::Checker;
use super::suspect::Suspicion;
use crate::global::Meaning;
use crate::scope::Scope;
use crate::support::diagnostic::Result;
use crate::support::source::Span;
use crate::term::{Case, GlobalId, Level, Pattern, Term};
use crate::zonk::{Detail, Zonk};
use rustc_hash::FxHashMap;

/// How a variable compares with the function's parameters.
#[derive(Clone, Copy, PartialEq)]
struct Size {
    /// The position of the parameter that it comes from.
    parameter: usize,
    /// Whether it is a proper part of that parameter.
    smaller: bool,
}

struct Calls<'a> {
    scope: &'a Scope,
    function: Level,
    depth: Level,
    sizes: FxHashMap<Level, Size>,
    /// The smaller variables that are known to be a constructor, with the level of its first field.
    /// So `succ k` is seen to be a part of `succ (succ k)`.
    splits: Vec<(Level, GlobalId, Level, usize)>,
    /// For each parameter, whether it has shrunk in every call so far.
    candidates: Vec<bool>,
    /// The first call, and the one that ruled out the last candidate.
    first_call: Option<Span>,
    culprit: Option<Span>,
}

impl Checker {
    /// The position of the argument that shrinks. The function itself is the innermost variable.
    pub(super) fn shrinking_argument(
        &mut self,
        function: &Term,
        span: Span,
    ) -> Result<Option<usize>> {
        let (depth, itself) = (self.context.depth, self.context.last());
        let mut zonk = Zonk { machine: &mut self.machine, detail: Detail::All, outer: depth };
        let whole = zonk.term(function, &self.context.env, depth)?;
        let (sizes, splits, candidates, first_call, culprit) = Default::default();
        let scope = &self.scope;
        let mut calls = Calls {
            scope,
            function: itself,
            depth,
            sizes,
            splits,
            candidates,
            first_call,
            culprit,
        };
        calls.function_body(&whole)?;
        let Calls { candidates, first_call, culprit, .. } = calls;
        if let Some(call) = culprit {
            let call = if call == Span::NOWHERE { span } else { call };
            self.suspect(Some(Suspicion::new(
                call,
                "no one argument gets structurally smaller in every recursive call",
            )));
        }
        Ok(first_call.and(candidates.iter().position(|&shrinks| shrinks)))
    }
}

impl Calls<'_> {
    fn function_body(&mut self, mut term: &Term) -> Result<()> {
        loop {
            term = match term {
                Term::Annotated(annotated) => &annotated[0],
                Term::Lambda(lambda) => {
                    self.sizes.insert(
                        self.depth,
                        Size { parameter: self.candidates.len(), smaller: false },
                    );
                    self.candidates.push(true);
                    self.depth = self.depth.plus(1);
                    &lambda.body
                }
                _ => return self.visit(term),
            };
        }
    }

    fn visit(&mut self, term: &Term) -> Result<()> {
        match term {
            Term::Local(_, span) if self.variable(term) == Some(self.function) => {
                self.call(&[], *span)
            }
            Term::Apply(apply) if self.variable(&apply.function) == Some(self.function) => {
                let arguments: Vec<_> =
                    apply.arguments.iter().map(|(_, argument)| argument).collect();
                self.call(&arguments, apply.span);
                arguments.into_iter().try_for_each(|argument| self.visit(argument))?;
            }
            Term::Match(matching) => {
                self.visit(&matching.scrutinee)?;
                matching.cases.iter().try_for_each(|case| self.case(&matching.scrutinee, case))?;
            }
            Term::Let(binding) => {
                binding
                    .annotation
                    .iter()
                    .chain([&binding.value])
                    .try_for_each(|part| self.visit(part))?;
                self.sizes.extend(self.size(&binding.value).map(|size| (self.depth, size)));
                self.under(1, &binding.body)?;
            }
            _ => drop(term.map(|part, position| {
                self.under(position.binders.len(), part).map(|()| part.clone())
            })?),
        }
        Ok(())
    }

    /// Visits a term under binders, and then forgets what was known of them.
    fn under(&mut self, binders: usize, body: &Term) -> Result<()> {
        crate::support::limits::check_stack()?;
        let depth = self.depth;
        self.depth = depth.plus(binders);
        self.visit(body)?;
        (0..binders).for_each(|offset| _ = self.sizes.remove(&depth.plus(offset)));
        self.depth = depth;
        Ok(())
    }

    fn call(&mut self, arguments: &[&Term], span: Span) {
        self.first_call.get_or_insert(span);
        for parameter in 0..self.candidates.len() {
            let size = arguments.get(parameter).and_then(|argument| self.size(argument));
            self.candidates[parameter] &= size == Some(Size { parameter, smaller: true });
        }
        if !self.candidates.contains(&true) {
            self.culprit.get_or_insert(span);
        }
    }

    fn case(&mut self, scrutinee: &Term, case: &Case) -> Result<()> {
        let (known, mut next) = (self.splits.len(), self.depth);
        if let Pattern::Any = case.pattern {
            self.sizes.extend(self.size(scrutinee).map(|size| (next, size)));
        }
        // Each entry is a pattern, and what it is matched against: a term, or else a variable.
        let mut pending = vec![(&case.pattern, Some(scrutinee), self.variable(scrutinee))];
        while let Some((pattern, term, variable)) = pending.pop() {
            let size =
                term.map_or_else(|| self.sizes.get(&variable?).copied(), |term| self.size(term));
            let first = next;
            next = next.plus(pattern.parts().len());
            if let (Pattern::Constructor(constructor, parts), Some(variable), Some(_)) =
                (pattern, variable, size)
            {
                self.splits.push((variable, constructor.id, first, parts.len()));
            }
            for (offset, part) in pattern.parts().iter().enumerate().rev() {
                let written = if let Some(Term::Pair(pair)) = term {
                    Some([&pair.first, &pair.second][offset])
                } else {
                    None
                };
                let size = written
                    .map_or(size.map(|size| Size { smaller: true, ..size }), |term| {
                        self.size(term)
                    });
                self.sizes.extend(size.map(|size| (first.plus(offset), size)));
                pending.push((
                    part,
                    written,
                    written.and_then(|term| self.variable(term)).or(Some(first.plus(offset))),
                ));
            }
        }
        self.under(case.names.len(), &case.body)?;
        self.splits.truncate(known);
        Ok(())
    }

    fn size(&self, term: &Term) -> Option<Size> {
        match term {
            // The result of a function that is a field is a part of the whole too.
            Term::Apply(apply) if let Some(level) = self.variable(&apply.function) => {
                self.sizes.get(&level).copied().filter(|size| size.smaller)
            }
            _ => self.sizes.get(&self.variable(term).or_else(|| self.rebuilt(term))?).copied(),
        }
    }

    fn variable(&self, mut term: &Term) -> Option<Level> {
        loop {
            term = match term {
                Term::Local(index, _) => return Some(index.to_level(self.depth)),
                Term::Erased(inner) => inner,
                Term::Annotated(annotated) => &annotated[0],
                _ => return None,
            };
        }
    }

    /// The variable that a constructor and its fields were taken from, if they all were.
    fn rebuilt(&self, term: &Term) -> Option<Level> {
        crate::support::limits::check_stack().ok()?;
        let Term::Apply(apply) = term else { return None };
        let Term::Global(id, _) = apply.function else { return None };
        let given: Vec<_> = apply
            .arguments
            .iter()
            .map(|(_, argument)| self.variable(argument).or_else(|| self.rebuilt(argument)))
            .collect();
        let mut splits =
            self.splits.iter().rev().filter(|split| split.1 == id && split.3 <= given.len());
        let found = splits.find(|&&(_, _, first, count)| {
            (0..count).all(|offset| {
                let position = given.len() - count + offset;
                given[position] == Some(first.plus(offset)) || self.is_index(id, position)
            })
        });
        found.map(|split| split.0)
    }

    /// Is this argument of a constructor there only for the rest of its type to mention? Matching
    /// refines such an index, so it may be written another way, and is no larger for that.
    fn is_index(&self, id: GlobalId, position: usize) -> bool {
        let Meaning::Constructor(constructor) = &self.scope[id].meaning else { return false };
        let mut rests = std::iter::successors(Some(&self.scope[id].annotation), |rest| {
            if let Term::Pi(pi) = rest { Some(&pi.codomain) } else { None }
        });
        let Some(Term::Pi(pi)) = rests.nth(position) else { return false };
        let (level, inner) = (Level(0).plus(position), Level(1).plus(position));
        let is_owner =
            |part: &Term, _| matches!(part, Term::Global(id, _) if *id == constructor.owner);
        // A field that can hold the type itself, or a parameter that may be it, adds to the size.
        let parameters = Level(0)..Level(0).plus(constructor.parameters);
        pi.passing.implicit
            && pi.domain.mentions_any(level, parameters) == Ok(false)
            && pi.codomain.mentions_any(inner, level..inner) == Ok(true)
            && pi.domain.mentions(level, &is_owner) == Ok(false)
    }
}
