//! Environments: the values of the local variables in scope.

use crate::support::shared::Shared;
use crate::term::Index;
use crate::value::Value;
use arrayvec::ArrayVec;

/// A linked list, with the innermost variable first. Extending one leaves it as it was, so any
/// number of longer environments can share it.
#[derive(Clone, Debug, Default)]
pub struct Env(Option<Shared<Frame>>);

/// A link holds a few variables, the innermost last, so that most calls need only one.
#[derive(Debug)]
struct Frame {
    values: ArrayVec<Value, 5>,
    rest: Env,
}

impl Env {
    /// A frame that nobody else holds can be added to in place: no one is there to notice.
    #[inline(always)]
    pub fn push(mut self, value: Value) -> Env {
        if let Some(frame) = self.0.as_mut().and_then(Shared::unique)
            && !frame.values.is_full()
        {
            frame.values.push(value);
            return self;
        }
        let mut values = ArrayVec::new();
        values.push(value);
        Env(Some(Shared::new(Frame { values, rest: self })))
    }

    #[inline(always)]
    pub fn lookup(&self, index: Index) -> &Value {
        let (mut env, mut index) = (self, index.0 as usize);
        loop {
            let Frame { values, rest } = env.innermost();
            match values.get(values.len().wrapping_sub(index + 1)) {
                Some(value) => return value,
                None => (env, index) = (rest, index - values.len()),
            }
        }
    }

    #[inline(always)]
    fn innermost(&self) -> &Frame {
        self.0.as_ref().expect("every index was checked to be in scope")
    }

    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = &Value> {
        let frames = std::iter::successors(self.0.as_deref(), |frame| frame.rest.0.as_deref());
        frames.flat_map(|frame| frame.values.iter().rev())
    }
}
