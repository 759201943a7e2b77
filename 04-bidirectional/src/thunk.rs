//! Call-by-need: an argument is evaluated when it is first needed, and at most once.

use crate::env::Env;
use crate::machine::{Machine, Strategy};
use crate::neutral::Stuck;
use crate::support::diagnostic::Result;
use crate::support::shared::Shared;
use crate::term::Term;
use crate::value::Value;
use std::cell::{OnceCell, RefCell};

/// How far `delay` looks into `s (s (s z))`. Any bound keeps it to constant time.
const MOST_EAGER_NESTING: usize = 8;

/// Work put off until later. Once it is done, its result takes its place.
#[derive(Debug)]
pub struct Thunk {
    work: RefCell<Option<(Term, Env)>>,
    result: OnceCell<Value>,
}

impl Thunk {
    #[inline(always)]
    pub fn of(term: Term, env: Env) -> Value {
        Value::Thunk(Shared::new(Thunk {
            work: RefCell::new(Some((term, env))),
            result: OnceCell::new(),
        }))
    }

    pub fn term(&self) -> Option<Term> {
        self.work.borrow().as_ref().map(|(term, _)| term.clone())
    }

    #[inline(always)]
    pub fn result(&self) -> Option<&Value> {
        self.result.get()
    }
}

impl Value {
    /// The result in place of a thunk that has one.
    #[inline(always)]
    pub fn settled(&self) -> &Value {
        match self {
            Value::Thunk(thunk) => thunk.result().unwrap_or(self),
            _ => self,
        }
    }
}

impl Machine {
    /// The value of an argument, a definition or a part of a pair. The strategies differ here.
    #[inline(always)]
    pub fn argument(&mut self, term: &Term, env: &Env) -> Result<Value> {
        match self.strategy {
            Strategy::ByValue => self.eval(term, env),
            Strategy::ByNeed => Ok(self.delay(term, env)),
        }
    }

    /// A value for a term, in constant time. Some terms are quicker to evaluate than to put off.
    #[inline(always)]
    pub fn delay(&self, term: &Term, env: &Env) -> Value {
        match term {
            Term::Local(index, _) => env.lookup(*index).settled().clone(),
            _ => self.delay_within(MOST_EAGER_NESTING, term, env),
        }
    }

    #[inline(never)]
    fn delay_within(&self, nesting: usize, term: &Term, env: &Env) -> Value {
        match term {
            Term::Integer(integer) => Value::Integer(*integer),
            Term::Local(index, _) => env.lookup(*index).settled().clone(),
            // An unknown function applied to something is stuck already.
            Term::Apply(apply)
                if nesting > 0
                    && let [argument] = &apply.arguments[..]
                    && let Term::Local(index, _) = apply.function
                    && let function @ Value::Variable(..) = env.lookup(index) =>
            {
                Stuck::Apply(function.clone(), self.delay_within(nesting - 1, argument, env)).into()
            }
            Term::Lambda(lambda) => Value::closure(lambda, env),
            _ => Thunk::of(term.clone(), env.clone()),
        }
    }

    #[inline(always)]
    pub fn is_finished(&self, value: &Value) -> bool {
        !matches!(value, Value::Fix(_) | Value::Thunk(_))
    }

    #[inline(never)]
    pub fn work_on(&mut self, mut value: Value) -> Result<Value> {
        loop {
            value = match value {
                Value::Thunk(thunk) => self.open(thunk)?,
                Value::Fix(function) => self.unroll(function)?,
                _ => return Ok(value),
            };
        }
    }

    #[inline(always)]
    fn open(&mut self, mut thunk: Shared<Thunk>) -> Result<Value> {
        // No one else can ask for this thunk's result, so it need not wait here to keep it. A chain
        // of a million thunks, each of which comes to the next, then takes no stack.
        if let Some(Thunk { work, .. }) = thunk.unique()
            && let Some((term, env)) = work.get_mut()
        {
            return self.run(term, env.clone());
        }
        match thunk.result() {
            Some(result) => Ok(result.clone()),
            None => self.open_shared(&thunk),
        }
    }

    #[inline(never)]
    fn open_shared(&mut self, thunk: &Thunk) -> Result<Value> {
        let (term, env) = thunk.work.take().expect("no thunk depends on itself");
        let result = self.run(&term, env.clone()).and_then(|result| self.force(result));
        match result {
            Ok(result) => Ok(thunk.result.get_or_init(|| result).clone()),
            // After Ctrl-C, say, the work can be started again.
            Err(error) => {
                thunk.work.replace(Some((term, env)));
                Err(error)
            }
        }
    }
}
