//! Call-by-need: an argument is evaluated when it is first needed, and at most once.

use crate::env::Env;
use crate::glue::Names;
use crate::machine::{Machine, Strategy};
use crate::neutral::Stuck;
use crate::support::diagnostic::Result;
use crate::support::shared::Shared;
use crate::term::{Apply, Passing, Term};
use crate::value::Value;
use std::cell::{OnceCell, RefCell};

/// How far `delay` looks into `s (s (s z))`. Any bound keeps it to constant time.
const MOST_EAGER_NESTING: usize = 8;

/// Work put off until later. Once it is done, its result takes its place.
#[derive(Debug)]
pub struct Thunk {
    work: RefCell<Option<Work>>,
    result: OnceCell<Value>,
}

#[derive(Debug)]
enum Work {
    Term(Term, Env),
    /// A function and its arguments, with no environment to keep other values alive.
    Call(Value, Vec<(Passing, Value)>),
}

impl Thunk {
    #[inline(always)]
    pub fn of(term: Term, env: Env) -> Value {
        Thunk::doing(Work::Term(term, env))
    }

    #[inline(always)]
    fn doing(work: Work) -> Value {
        Value::Thunk(Shared::new(Thunk { work: RefCell::new(Some(work)), result: OnceCell::new() }))
    }

    pub fn term(&self) -> Option<Term> {
        let Some(Work::Term(term, _)) = &*self.work.borrow() else { return None };
        Some(term.clone())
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
                Stuck::Apply(
                    function.clone(),
                    argument.0,
                    self.delay_within(nesting - 1, &argument.1, env),
                )
                .into()
            }
            Term::Apply(apply) if self.names == Names::Unfold && is_only_variables(apply) => {
                self.delay_call(apply, env)
            }
            Term::Lambda(lambda) => Value::closure(lambda, env),
            Term::Global(id, _) => self.name(*id),
            Term::Hole(id, depth) => self.hole(*id, *depth, env),
            _ => Thunk::of(term.clone(), env.clone()),
        }
    }

    /// While `a` runs in `a (b x)`, a thunk with the environment would hold all that `a` computes.
    #[inline(never)]
    fn delay_call(&self, apply: &Apply, env: &Env) -> Value {
        let mut arguments = Vec::with_capacity(apply.arguments.len());
        for (passing, term) in &apply.arguments {
            arguments.push((*passing, self.delay(term, env)));
        }
        Thunk::doing(Work::Call(self.delay(&apply.function, env), arguments))
    }

    #[inline(always)]
    pub fn is_finished(&self, value: &Value) -> bool {
        !matches!(value, Value::Fix(_) | Value::Thunk(_) | Value::Refined(_))
            && !self.is_folded(value)
    }

    #[inline(never)]
    pub fn work_on(&mut self, mut value: Value, names: Names) -> Result<Value> {
        loop {
            value = match value {
                Value::Thunk(thunk) => self.open(thunk, names)?,
                Value::Fix(function) => self.unroll(function)?,
                Value::Refined(refinement) => self.catch_up(&refinement)?,
                _ if names == Names::Unfold && self.is_folded(&value) => {
                    self.unfold(value, names)?
                }
                _ => return Ok(value),
            };
        }
    }

    #[inline(always)]
    fn open(&mut self, mut thunk: Shared<Thunk>, names: Names) -> Result<Value> {
        // No one else can ask for this thunk's result, so it need not wait here to keep it. A chain
        // of a million thunks, each of which comes to the next, then takes no stack.
        if let Some(Thunk { work, .. }) = thunk.unique()
            && let Some(work) = work.get_mut()
        {
            return self.perform(work, names);
        }
        match thunk.result() {
            Some(result) => Ok(result.clone()),
            None => self.open_shared(&thunk),
        }
    }

    #[inline(never)]
    fn open_shared(&mut self, thunk: &Thunk) -> Result<Value> {
        let work = thunk.work.take().expect("no thunk depends on itself");
        let result = self.perform(&work, self.names).and_then(|result| self.peek(result));
        match result {
            Ok(result) => Ok(thunk.result.get_or_init(|| result).clone()),
            // After Ctrl-C, say, the work can be started again.
            Err(error) => {
                thunk.work.replace(Some(work));
                Err(error)
            }
        }
    }

    #[inline(always)]
    fn perform(&mut self, work: &Work, names: Names) -> Result<Value> {
        match work {
            Work::Term(term, env) => self.run(term, env.clone(), names),
            Work::Call(function, arguments) => self.call_with(function, arguments, names),
        }
    }
}

fn is_only_variables(apply: &Apply) -> bool {
    let is_variable = |term: &Term| matches!(term, Term::Local(..));
    is_variable(&apply.function) && apply.arguments.iter().all(|(_, term)| is_variable(term))
}

#[cfg(test)]
mod tests {
    use crate::support::shared::live_bytes;
    use crate::{Command, Limits, Session};
    use std::cell::Cell;

    thread_local!(static PEAK: Cell<usize> = const { Cell::new(0) });

    #[test]
    fn folding_a_tree_does_not_keep_it() {
        let program = r"
            let Bool : U = (B : U) -> B -> B -> B;
            let and : Bool -> Bool -> Bool = \a b B t f. a B (b B t f) f;
            let Tree : U = (T : U) -> (T -> T -> T) -> T -> T;
            let grow : Tree -> Tree = \t T node leaf. node (t T node leaf) (t T node leaf);
            let four (f : Tree -> Tree) (t : Tree) : Tree = f (f (f (f t)));
            four (four grow) (\T node leaf. leaf) Bool and (\B t f. t)";
        let watch = || PEAK.replace(PEAK.get().max(live_bytes()));
        let mut session = Session::new(Limits { resident: Some(watch), ..Limits::default() });
        session.options.erased = true;
        let mut result = String::new();
        session.execute(Command::Normalise, "", program, &mut |line| result += line);
        assert_eq!(result, r"\B t f. t");
        assert!((1..100_000).contains(&PEAK.get()), "{} bytes", PEAK.get());
    }
}
