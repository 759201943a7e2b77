//! Environments: the values of the local variables in scope.

use crate::support::shared::Shared;
use crate::term::Index;
use crate::value::Value;

/// A linked list, with the innermost variable first. Extending one leaves it as it was, so any
/// number of longer environments can share it.
#[derive(Clone, Debug, Default)]
pub struct Env(Option<Shared<Entry>>);

#[derive(Debug)]
struct Entry {
    value: Value,
    rest: Env,
}

impl Env {
    #[inline(always)]
    pub fn push(self, value: Value) -> Env {
        Env(Some(Shared::new(Entry { value, rest: self })))
    }

    #[inline(always)]
    pub fn lookup(&self, index: Index) -> &Value {
        let mut env = self;
        for _ in 0..index.0 {
            env = &env.innermost().rest;
        }
        &env.innermost().value
    }

    #[inline(always)]
    fn innermost(&self) -> &Entry {
        self.0.as_ref().expect("every index was checked to be in scope")
    }

    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = &Value> {
        let entries = std::iter::successors(self.0.as_deref(), |entry| entry.rest.0.as_deref());
        entries.map(|entry| &entry.value)
    }
}
