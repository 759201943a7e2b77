//! Do a match's cases cover every value that its indices allow?
//!
//! As in stage 05, this builds the case tree: split on what the first row tests first, and go on
//! with the rows that agree. What is new is that a split refines the context, and may be impossible.

use crate::context::Context;
use crate::machine::Machine;
use crate::refine::{Equation, Outcome};
use crate::scope::Scope;
use crate::split::{Head, Subject, heads};
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::term::{Case, Pattern};
use crate::value::Value;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Coverage<'a> {
    machine: &'a mut Machine,
    scope: &'a Scope,
    /// For each case, whether some value gets to it.
    pub reached: Vec<bool>,
    /// How many branches have been ruled out so far.
    ruled_out: usize,
    /// Sets of rows that cover with no help from the indices, and so in any context. Many paths may
    /// lead to one, when patterns are wide.
    covering: FxHashSet<Vec<(usize, *const Pattern)>>,
}

/// A value that no case matches.
pub struct Gap {
    /// One pattern for each column.
    pub patterns: Vec<String>,
    /// An equation that might rule it out, but could not be settled, and its context.
    pub doubt: Option<(Equation, Context)>,
}

/// What is left of one case's pattern: a pattern for each column.
#[derive(Clone)]
struct Row<'a> {
    case: usize,
    patterns: Vec<&'a Pattern>,
}

impl<'a> Coverage<'a> {
    pub fn new(machine: &'a mut Machine, scope: &'a Scope) -> Self {
        Coverage {
            machine,
            scope,
            reached: Vec::new(),
            ruled_out: 0,
            covering: FxHashSet::default(),
        }
    }

    pub fn check(
        &mut self,
        context: &Context,
        subject: &Subject,
        cases: &[Case],
    ) -> Result<Option<Gap>> {
        self.reached = vec![false; cases.len()];
        let rows: Vec<_> = cases
            .iter()
            .enumerate()
            .map(|(case, each)| Row { case, patterns: vec![&each.pattern] })
            .collect();
        let columns = std::slice::from_ref(subject);
        match self.cover(context, columns, &rows)? {
            // Splitting once more turns `_` into a constructor, which says more.
            Some(gap) if cases.is_empty() => {
                Ok(self.branches(context, columns, &rows, 0)?.or(Some(gap)))
            }
            gap => Ok(gap),
        }
    }

    fn cover(
        &mut self,
        context: &Context,
        columns: &[Subject],
        rows: &[Row],
    ) -> Result<Option<Gap>> {
        check_stack()?;
        let Some(first) = rows.first() else {
            for column in columns {
                if self.is_empty(context, column)? {
                    self.ruled_out += 1;
                    return Ok(None);
                }
            }
            return Ok(Some(anything(columns)));
        };
        match first.patterns.iter().position(|pattern| !matches!(pattern, Pattern::Any)) {
            Some(column) => self.split(context, columns, rows, column),
            None => {
                self.reached[first.case] = true;
                Ok(None)
            }
        }
    }

    /// The arguments of a subject's type, and the ways to build one.
    fn inspect(
        &mut self,
        context: &Context,
        subject: &Subject,
    ) -> Result<Option<(Vec<Value>, Vec<Head>)>> {
        let subject_type = subject.current_type(context, self.machine)?;
        let subject_type = self.machine.force(subject_type)?;
        Ok(subject_type
            .as_named_type()
            .map(|(_, arguments)| arguments)
            .zip(heads(self.scope, &subject_type)))
    }

    /// Is every constructor impossible? Only a pair is looked into, so this always ends.
    fn is_empty(&mut self, context: &Context, subject: &Subject) -> Result<bool> {
        check_stack()?;
        self.machine.fuel.burn()?;
        let Some((arguments, heads)) = self.inspect(context, subject)? else { return Ok(false) };
        for head in &heads {
            let mut inner = context.clone();
            let split = inner.split(self.machine, self.scope, subject, (head, &arguments), &[])?;
            let mut empty = matches!(split.outcome, Outcome::Impossible);
            for part in split.parts.iter().filter(|_| *head == Head::Pair) {
                empty = empty || self.is_empty(&inner, part)?;
            }
            if !empty {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn split(
        &mut self,
        context: &Context,
        columns: &[Subject],
        rows: &[Row],
        column: usize,
    ) -> Result<Option<Gap>> {
        let fingerprint = (columns.len() > 1).then(|| fingerprint(rows));
        if fingerprint.as_ref().is_some_and(|rows| self.covering.contains(rows)) {
            return Ok(None);
        }
        let ruled_out = self.ruled_out;
        let gap = self.branches(context, columns, rows, column)?;
        self.covering.extend(fingerprint.filter(|_| gap.is_none() && self.ruled_out == ruled_out));
        Ok(gap)
    }

    fn branches(
        &mut self,
        context: &Context,
        columns: &[Subject],
        rows: &[Row],
        column: usize,
    ) -> Result<Option<Gap>> {
        let Some((arguments, heads)) = self.inspect(context, &columns[column])? else {
            return Ok(Some(anything(columns)));
        };
        let (mut named, mut wild) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for row in rows {
            match Head::of(row.patterns[column]) {
                Some(head) => named.entry(key(&head)).or_default().push(row),
                None => wild.push(row),
            }
        }
        // Constructors that no row names all go the same way, unless the indices had a say.
        let mut others_are_covered = false;
        for head in &heads {
            let mut agreeing = named.remove(&key(head)).unwrap_or_default();
            let (is_named, ruled_out) = (!agreeing.is_empty(), self.ruled_out);
            if is_named || !others_are_covered {
                agreeing.extend(&wild);
                agreeing.sort_by_key(|row| row.case);
                if let Some(first) = agreeing.first()
                    && first.tests_only(column)
                    && columns[column].may_be(context, head, &arguments)
                {
                    // A leaf has no use for a refined context, which takes time to make.
                    self.reached[first.case] = true;
                } else if let Some(gap) =
                    self.branch(context.clone(), columns, &agreeing, (column, &arguments, head))?
                {
                    return Ok(Some(gap));
                }
                others_are_covered |= !is_named && self.ruled_out == ruled_out;
            }
        }
        Ok(None)
    }

    /// One branch of the tree, in which a column is replaced by the parts of `head`.
    fn branch(
        &mut self,
        mut context: Context,
        columns: &[Subject],
        rows: &[&Row],
        (column, arguments, head): (usize, &[Value], &Head),
    ) -> Result<Option<Gap>> {
        let split =
            context.split(self.machine, self.scope, &columns[column], (head, arguments), &[])?;
        if split.excluded || matches!(split.outcome, Outcome::Impossible) {
            self.ruled_out += 1;
            return Ok(None);
        }
        let width = split.parts.len();
        let mut inner_rows = Vec::new();
        for &row in rows {
            (0..=columns.len() / 16).try_for_each(|_| self.machine.fuel.burn())?;
            let parts = row.patterns[column].parts().iter().chain(std::iter::repeat(&Pattern::Any));
            let mut row = row.clone();
            row.patterns.splice(column..=column, parts.take(width));
            inner_rows.push(row);
        }
        let inner_columns = [&columns[..column], &split.parts, &columns[column + 1..]].concat();
        let Some(mut gap) = self.cover(&context, &inner_columns, &inner_rows)? else {
            return Ok(None);
        };
        let parts: Vec<_> = gap.patterns.drain(column..column + width).collect();
        gap.patterns.insert(column, describe(head, &parts));
        if let Outcome::Undecided(equation) = split.outcome {
            gap.doubt = Some((equation, context));
        }
        Ok(Some(gap))
    }
}

impl Row<'_> {
    /// Is nothing left to test, but the head in this column?
    fn tests_only(&self, column: usize) -> bool {
        let (before, after) = (&self.patterns[..column], &self.patterns[column + 1..]);
        let mut rest = before.iter().chain(after).copied().chain(self.patterns[column].parts());
        rest.all(|pattern| matches!(pattern, Pattern::Any))
    }
}

fn anything(columns: &[Subject]) -> Gap {
    Gap { patterns: vec!["_".into(); columns.len()], doubt: None }
}

/// Rows that are waiting on the very same patterns have the same subtree.
fn fingerprint(rows: &[Row]) -> Vec<(usize, *const Pattern)> {
    let mut fingerprint = Vec::new();
    for Row { case, patterns } in rows {
        let tests = patterns.iter().filter(|pattern| !matches!(pattern, Pattern::Any));
        fingerprint.extend(tests.clone().map(|&test| (*case, std::ptr::from_ref(test))));
        if tests.count() == 0 {
            // This row takes all the rest.
            fingerprint.push((*case, std::ptr::null()));
            break;
        }
    }
    fingerprint
}

/// Tells the heads of one type apart.
fn key(head: &Head) -> u32 {
    match head {
        Head::Boolean(boolean) => u32::from(*boolean),
        Head::Pair => 0,
        Head::Constructor(constructor) => constructor.id.0,
    }
}

fn describe(head: &Head, parts: &[String]) -> String {
    let constructor = match head {
        Head::Boolean(boolean) => return if *boolean { "True" } else { "False" }.into(),
        Head::Pair => return format!("({})", parts.join(", ")),
        Head::Constructor(constructor) => constructor,
    };
    let field =
        |(position, part): (usize, &String)| match constructor.is_implicit(position, parts.len()) {
            true if part == "_" => String::new(),
            true => format!(" {{{part}}}"),
            false if part.contains(' ') && !part.starts_with('(') => format!(" ({part})"),
            false => format!(" {part}"),
        };
    format!("{}{}", constructor.name, parts.iter().enumerate().map(field).collect::<String>())
}
