//! Records the evaluator's steps for `explain`.

use crate::env::Env;
use crate::machine::Machine;
use crate::print;
use crate::support::diagnostic::{Result, abbreviate};
use crate::support::source::Span;
use crate::support::trace::{Step, WIDEST_CONTEXT, WIDEST_TEXT};
use crate::syntax::Name;
use crate::term::{Lambda, Term};
use crate::value::Value;

/// An environment holds no names. While `explain` runs they are noted here, by the address of
/// their entries.
pub type Recording = rustc_hash::FxHashMap<*const Value, Name>;

impl Machine {
    /// Adds a variable to an environment.
    #[inline(always)]
    pub fn bind(&mut self, env: Env, name: &Name, value: Value) -> Env {
        let env = env.push(value);
        self.record_names(&env, std::slice::from_ref(name));
        env
    }

    /// Names the innermost entries.
    #[inline(always)]
    pub fn record_names(&mut self, env: &Env, names: &[Name]) {
        if self.trace.is_on() {
            record(&mut self.recording, env, names);
        }
    }

    /// Takes the very step that `run` takes, and notes what went in and what came out.
    #[cold]
    pub fn recorded_step(&mut self, term: &Term, env: &Env) -> Result<Value> {
        let (rule, span) = rule_for(term);
        let (subject, context) = (self.describe_term(term), self.describe_env(env, 2));
        self.trace.begin(Step { rule, span, subject, context, relation: "⇓", ..Step::default() });
        let result = self.step(term, env.clone()).and_then(|next| self.finish(next));
        let result = result.and_then(|value| self.force(value));
        self.trace.end(result.as_ref().ok().map(|value| self.describe(value, 3)));
        result
    }

    /// The source of `let f x y = body` has no λ in it to quote.
    fn describe_lambda(&self, mut lambda: &Lambda) -> String {
        let mut names = vec![lambda.name.as_str()];
        while let Term::Lambda(inner) = &lambda.body {
            lambda = inner;
            names.push(&inner.name);
        }
        abbreviate(
            &format!("\\{}. {}", names.join(" "), self.describe_term(&lambda.body)),
            WIDEST_TEXT,
        )
    }

    fn describe_term(&self, term: &Term) -> String {
        match term {
            Term::Integer(integer) => integer.to_string(),
            Term::Boolean(boolean) => print::briefly(&Value::Boolean(*boolean)),
            Term::String(text) => print::briefly(&Value::String(text.clone())),
            Term::Lambda(lambda) => self.describe_lambda(lambda),
            _ => self.trace.text(rule_for(term).1),
        }
    }

    fn describe_env(&self, env: &Env, detail: usize) -> Vec<String> {
        let describe = |entry: &Value| {
            let name = self.recording.get(&std::ptr::from_ref(entry)).map_or("_", Name::as_str);
            format!("{name} = {}", self.describe(entry, detail))
        };
        let mut entries: Vec<_> = env.entries().take(WIDEST_CONTEXT).map(describe).collect();
        entries.reverse();
        entries
    }

    /// A value as it is now, `detail` levels deep. Nothing is evaluated for this.
    fn describe(&self, value: &Value, detail: usize) -> String {
        let inner = |value: &Value| self.describe(value, detail - 1);
        let with_env = |lambda, env| match self.describe_env(env, detail - 1).join(", ") {
            entries if entries.is_empty() || detail == 1 => {
                format!("<{}>", self.describe_lambda(lambda))
            }
            entries => format!("<{} | {entries}>", self.describe_lambda(lambda)),
        };
        let text = match value {
            Value::Integer(_) | Value::Boolean(_) | Value::String(_) => print::briefly(value),
            _ if detail == 0 => "…".into(),
            Value::Pair(pair) => format!("({}, {})", inner(&pair[0]), inner(&pair[1])),
            Value::Closure(closure) => with_env(&closure.lambda, &closure.env),
            Value::Fix(closure) => format!("<rec {}>", closure.lambda.name),
            _ => print::briefly(value),
        };
        abbreviate(&text, WIDEST_TEXT)
    }
}

#[cold]
fn record(recording: &mut Recording, env: &Env, names: &[Name]) {
    recording.extend(env.entries().map(std::ptr::from_ref).zip(names.iter().rev().cloned()));
}

fn rule_for(term: &Term) -> (&'static str, Span) {
    match term {
        Term::Integer(_) | Term::Boolean(_) | Term::String(_) => ("Literal", Span::NOWHERE),
        Term::Local(_, span) | Term::Global(_, span) => ("Var", *span),
        Term::Unary(unary) => ("Operator", unary.span),
        Term::Binary(binary) => ("Operator", binary.span),
        Term::Let(binding) => ("Let", binding.span),
        Term::Lambda(lambda) => ("Lambda", lambda.span),
        Term::Fix(lambda) => ("Rec", lambda.span),
        Term::Apply(apply) => ("App", apply.span),
        Term::If(choice) => ("If", choice.span),
        Term::Pair(pair) => ("Pair", pair.span),
    }
}
