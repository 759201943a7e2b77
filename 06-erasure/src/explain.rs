//! Records the evaluator's steps for `explain`.

use crate::env::Env;
use crate::glue::Names;
use crate::machine::Machine;
use crate::neutral::Stuck;
use crate::policy::Policy;
use crate::pretty::Printer;
use crate::print;
use crate::quote::Quoter;
use crate::support::diagnostic::{Result, abbreviate};
use crate::support::source::Span;
use crate::support::trace::{Step, WIDEST_CONTEXT, WIDEST_TEXT};
use crate::syntax::Name;
use crate::term::{GlobalId, Lambda, Term};
use crate::value::Value;

/// An environment holds no names. While `explain` runs they are noted here, by the address of
/// their entries.
pub type Recording = rustc_hash::FxHashMap<*const Value, Name>;

const UNWRITTEN: Name = Name::new_inline("");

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
        // No one wrote this term, or the variables that it binds.
        if let Term::Rebind(rebind) = term {
            let inner = self.rebound(rebind, env);
            for entry in inner.entries().take(rebind.bind.len()) {
                self.recording.insert(entry, UNWRITTEN);
            }
            return self.recorded_step(&rebind.body, &inner);
        }
        let (rule, span) = rule_for(term);
        let (subject, context) = (self.describe_term(term), self.describe_env(env, 2));
        self.trace.begin(Step { rule, span, subject, context, relation: "⇓", ..Step::default() });
        let result = self
            .step(term, env.clone(), Names::Unfold)
            .and_then(|next| self.finish(next, Names::Unfold));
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
            (name != UNWRITTEN).then(|| format!("{name} = {}", self.describe(entry, detail)))
        };
        let mut entries: Vec<_> = env.entries().filter_map(describe).take(WIDEST_CONTEXT).collect();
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
            Value::Variable(level, ..) => format!("v{}", level.0),
            Value::Postulate(id) => self.name_of(*id).to_string(),
            Value::Global(id) => self.name_of(*id).to_string(),
            Value::Thunk(thunk) if let Some(value) = thunk.result() => self.describe(value, detail),
            Value::Integer(_) | Value::Boolean(_) | Value::String(_) => print::briefly(value),
            _ if detail == 0 => "…".into(),
            Value::Pair(pair) => format!("({}, {})", inner(&pair[0]), inner(&pair[1])),
            Value::Closure(closure) => with_env(&closure.lambda, &closure.env),
            Value::Fix(closure) => format!("<rec {}>", closure.lambda.name),
            Value::Data(data) if !data.fields.is_empty() => {
                let fields: Vec<_> = data.fields.iter().take(WIDEST_CONTEXT).map(inner).collect();
                format!("({} {})", data.constructor.name, fields.join(" "))
            }
            Value::Recursive(recursive) => self.describe(&recursive.folded, detail),
            Value::Thunk(thunk) if let Some(term) = thunk.term() => {
                format!("⟦{}⟧", self.describe_term(&term))
            }
            Value::Neutral(neutral) => match &neutral.stuck {
                Stuck::Apply(function, .., argument) => {
                    format!("({} {})", inner(function), inner(argument))
                }
                Stuck::Binary(operator, left, right) => {
                    format!("({} {} {})", inner(left), operator.sign(), inner(right))
                }
                Stuck::If(condition, ..) => format!("(if {} …)", inner(condition)),
                Stuck::Fix(closure) => closure.lambda.name.to_string(),
                _ => "(stuck)".into(),
            },
            Value::Pi(_) | Value::Call(_) | Value::Hole(_) | Value::Refined(_) => "…".into(),
            _ => print::briefly(value),
        };
        abbreviate(&text, WIDEST_TEXT)
    }

    fn name_of(&self, id: GlobalId) -> Name {
        self.globals[id.0 as usize].name.clone()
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
        Term::Match(matching) => ("Match", matching.span),
        _ => ("Type", Span::NOWHERE),
    }
}

impl<P: Policy> Quoter<'_, P> {
    /// The same for read-back. The variable of level 0 is shown as `v0`.
    #[cold]
    pub fn recorded_read(&mut self, value: Value) -> Result<Term> {
        let rule = match value {
            Value::Closure(_) | Value::Recursive(_) => "Quote-Lambda",
            Value::Variable(..) | Value::Postulate(_) => "Quote-Var",
            Value::Neutral(_) => "Quote-Neutral",
            _ => "Quote",
        };
        let subject = self.machine.describe(&value, 3);
        self.machine.trace.begin(Step { rule, subject, relation: "↝", ..Step::default() });
        let result = self.read(value);
        let names = |id| self.machine.name_of(id);
        let variables = (0..self.depth.0).map(|level| format!("v{level}").into());
        let printer = Printer::new(&names).inside(variables).at_most(WIDEST_TEXT);
        let text = result.as_ref().ok().and_then(|term| printer.print(term).ok());
        self.machine.trace.end(text);
        result
    }
}
