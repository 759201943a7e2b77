//! A whole program as text, with names chosen so that each still means what it should.
//!
//! The user never names a definition that has been shadowed, but an inferred type or the solution
//! of a hole may. Then one of the two has to be primed.

use crate::checked::{Checked, TopTerm};
use crate::global::{FALSE, Meaning, TRUE, UNIVERSE, name_of};
use crate::pretty::{Item, Printer};
use crate::scope::Scope;
use crate::support::diagnostic::Result;
use crate::support::limits::{check_length, check_stack};
use crate::syntax::{Name, WILDCARD};
use crate::term::{GlobalId, Term};
use rustc_hash::{FxHashMap, FxHashSet};

/// The first name that is not predefined.
pub const FIRST_OWN: GlobalId = GlobalId(UNIVERSE.0 + 1);

#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Global(GlobalId),
    Term(&'a TopTerm),
}

/// A program's terms, each in its place among the definitions. Those that were loaded come first.
pub fn entries(program: &Checked) -> Vec<Entry<'_>> {
    let (mut entries, mut next) = (Vec::new(), FIRST_OWN);
    let terms = program.terms.iter().map(|top| (top.horizon, Some(Entry::Term(top))));
    for (horizon, term) in terms.chain([(program.definitions.end, None)]) {
        entries.extend((next.0..horizon.0).map(|id| Entry::Global(GlobalId(id))).chain(term));
        next = horizon;
    }
    entries
}

pub struct Listing<'a> {
    scope: &'a Scope,
    /// Every name to print, by its id. Those past the end of the scope are the listing's own.
    names: Vec<Name>,
    taken: FxHashSet<Name>,
    /// For each name, the globals so far that have it, in order.
    holders: FxHashMap<Name, Vec<GlobalId>>,
    /// Second names, for what is shadowed and yet can be renamed no more than its successor.
    aliases: FxHashMap<GlobalId, GlobalId>,
}

impl<'a> Listing<'a> {
    pub fn new(scope: &'a Scope) -> Self {
        let names: Vec<_> =
            (0..scope.horizon().0).map(|id| scope[GlobalId(id)].name.clone()).collect();
        let (taken, holders, aliases) =
            (names.iter().cloned().collect(), Default::default(), Default::default());
        let mut listing = Listing { scope, names, taken, holders, aliases };
        (0..FIRST_OWN.0).for_each(|id| listing.declare(GlobalId(id)));
        listing
    }

    /// An id for a name that is no part of the scope.
    pub fn add(&mut self, name: Name) -> GlobalId {
        self.taken.insert(name.clone());
        self.names.push(name);
        GlobalId(self.names.len() as u32 - 1)
    }

    /// Each item is a paragraph.
    pub fn print(mut self, items: Vec<Item>, unicode: bool, is_code: bool) -> Result<Vec<String>> {
        let mut settled = Vec::new();
        for item in items {
            settled.push(self.settle(item)?);
        }
        let constructors =
            (0..self.scope.horizon().0).map(GlobalId).filter(|&id| self.is_constructor(id));
        let constructors = constructors.map(|id| self.names[id.0 as usize].clone()).collect();
        let name = |id: GlobalId| self.names[id.0 as usize].clone();
        let aliases_of = |ids: Vec<GlobalId>| ids.into_iter().filter_map(|id| self.alias(id));
        let mut all: Vec<_> = aliases_of((0..FIRST_OWN.0).map(GlobalId).collect()).collect();
        for item in settled {
            let aliases = aliases_of(declared(&item));
            all.extend(std::iter::once(item).chain(aliases));
        }
        let mut length = 0;
        let print = |item: &Item| {
            let mut printer = Printer::new(&name);
            (printer.unicode, printer.constructors) = (unicode, Some(&constructors));
            printer.plain_patterns = is_code;
            let text = printer.print_item(item)?;
            length += text.len();
            check_length(length).map(|()| text)
        };
        all.iter().map(print).collect()
    }

    /// Sees to it that the item can name all that it does, and brings its own names into scope.
    fn settle(&mut self, mut item: Item) -> Result<Item> {
        let mut own = declared(&item).into_iter();
        match &mut item {
            Item::Definition { recursive, annotation, value, .. } => {
                annotation.iter_mut().try_for_each(|term| self.update(term))?;
                own.by_ref().take(usize::from(*recursive)).for_each(|id| self.declare(id));
                self.update(value)?;
            }
            Item::Postulate(_, (_, term)) | Item::Term(term) => self.update(term)?,
            Item::Data { header, constructors, .. } => {
                self.update(&mut header.1)?;
                own.by_ref().take(1).for_each(|id| self.declare(id));
                constructors.iter_mut().try_for_each(|(_, term)| self.update(term))?;
            }
            Item::Free(names) => names.iter().for_each(|(id, _)| self.vacate(*id)),
        }
        own.for_each(|id| self.declare(id));
        Ok(item)
    }

    fn update(&mut self, term: &mut Term) -> Result<()> {
        *term = self.visit(term)?;
        Ok(())
    }

    fn visit(&mut self, term: &Term) -> Result<Term> {
        check_stack()?;
        match term {
            Term::Global(id, span) => return Ok(Term::Global(self.reach(*id), *span)),
            Term::Boolean(boolean) => {
                return Ok(Term::global(self.reach(if *boolean { TRUE } else { FALSE })));
            }
            Term::Unary(unary) if let Some(id) = name_of(unary.operator) => _ = self.reach(id),
            _ => {}
        }
        term.map(|part, _| self.visit(part))
    }

    fn declare(&mut self, id: GlobalId) {
        self.holders.entry(self.names[id.0 as usize].clone()).or_default().push(id);
    }

    /// An id that stands for this one here.
    fn reach(&mut self, id: GlobalId) -> GlobalId {
        let name = self.names[id.0 as usize].clone();
        let holders = self.holders.get(&name).map_or(&[][..], Vec::as_slice);
        let Ok(position) = holders.binary_search(&id) else { return id };
        let successors = &holders[position + 1..];
        if successors.is_empty() && name != WILDCARD {
            return id;
        } else if !self.is_fixed(id) {
            self.rename(id);
        } else if !successors.iter().any(|&later| self.is_fixed(later)) {
            let successors: Vec<_> = successors.iter().rev().copied().collect();
            successors.into_iter().for_each(|later| self.rename(later));
        } else if !self.aliases.contains_key(&id) {
            let alias = self.unused(&name);
            let alias = self.add(alias);
            self.aliases.insert(id, alias);
        }
        self.aliases.get(&id).copied().unwrap_or(id)
    }

    /// A name is free only if nothing before it has that name.
    fn vacate(&mut self, id: GlobalId) {
        let earlier = self.holders.get(&self.scope[id].name).cloned().unwrap_or_default();
        for earlier in earlier.into_iter().rev() {
            match (self.is_fixed(earlier), self.is_fixed(id)) {
                (false, _) => self.rename(earlier),
                (true, false) => self.rename(id),
                (true, true) => {}
            }
        }
    }

    fn rename(&mut self, id: GlobalId) {
        let old = self.names[id.0 as usize].clone();
        let holders = self.holders.entry(old.clone()).or_default();
        if let Ok(position) = holders.binary_search(&id) {
            holders.remove(position);
        }
        self.names[id.0 as usize] = self.unused(&old);
        self.taken.insert(self.names[id.0 as usize].clone());
    }

    /// `x'`, or failing that `x'` and a number.
    fn unused(&self, name: &Name) -> Name {
        let numbered = (self.taken.len()..).map(|number| format!("{name}'{number}"));
        let mut names = [format!("{name}'"), format!("{name}''")].into_iter().chain(numbered);
        names.find(|name| !self.taken.contains(name.as_str())).unwrap_or_default().into()
    }

    /// We cannot rename what is predefined, and a constructor's name is part of its values.
    fn is_fixed(&self, id: GlobalId) -> bool {
        id < FIRST_OWN || self.is_constructor(id)
    }

    fn is_constructor(&self, id: GlobalId) -> bool {
        matches!(id, TRUE | FALSE) || matches!(self.scope[id].meaning, Meaning::Constructor(_))
    }

    fn alias(&self, of: GlobalId) -> Option<Item> {
        let (id, mode, value) = (*self.aliases.get(&of)?, self.scope[of].mode, Term::global(of));
        Some(Item::Definition { id, mode, recursive: false, annotation: None, value })
    }
}

fn declared(item: &Item) -> Vec<GlobalId> {
    match item {
        Item::Definition { id, .. } | Item::Postulate(_, (id, _)) => vec![*id],
        Item::Data { header, constructors, .. } => {
            std::iter::once(header).chain(constructors).map(|(id, _)| *id).collect()
        }
        Item::Free(names) => names.iter().map(|(id, _)| *id).collect(),
        Item::Term(_) => Vec::new(),
    }
}
