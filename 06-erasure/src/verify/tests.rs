//! The verifier is worth something only if it can say no. These tests damage terms that it accepts.

use super::Verifier;
use crate::global::Meaning;
use crate::support::shared::Shared;
use crate::term::{Case, Index, Lambda, Mode, Passing, Pattern, Term};
use crate::{Limits, Session};
use pretty_assertions::assert_eq;

const PRELUDE: &str = "
    data Nat where | zero : Nat | succ : Nat -> Nat;
    data Vec A : Nat -> U where
      | nil : Vec A zero
      | cons : {0 n : Nat} -> A -> Vec A n -> Vec A (succ n);";

/// Applies `damage` wherever it applies in the last definition, and gives the verifier's reason.
fn verdict(definition: &str, damage: impl Fn(&Term) -> Option<Term>) -> String {
    fn everywhere(term: &Term, damage: &impl Fn(&Term) -> Option<Term>) -> Term {
        damage(term).unwrap_or_else(|| term.map(|part, _| Ok(everywhere(part, damage))).unwrap())
    }
    let mut session = Session::new(Limits::default());
    let program = session.parse("test", &format!("{PRELUDE} {definition}")).unwrap();
    let checked = session.check(&program).unwrap();
    assert_eq!(session.verify(&checked), Ok(()));

    let checker = &mut session.checker;
    let last = crate::term::GlobalId(checked.definitions.end.0 - 1);
    let (Meaning::Definition(value) | Meaning::Recursive(value, _)) =
        &mut checker.scope[last].meaning
    else {
        panic!("not a definition")
    };
    *value = everywhere(&checker.machine.zonk(value).unwrap(), &damage);
    let mut verifier = Verifier::new(&mut checker.machine, &checker.scope, false);
    let message = verifier.program(&checked).expect_err("the damage went unseen").message.clone();
    message.rsplit(": ").next().unwrap().to_owned()
}

fn variable(from: u32, to: u32) -> impl Fn(&Term) -> Option<Term> {
    move |term| {
        matches!(term, Term::Local(index, _) if index.0 == from).then(|| Term::local(Index(to)))
    }
}

/// Rewrites the cases of a match.
fn cases(rewrite: impl Fn(&mut Vec<Case>)) -> impl Fn(&Term) -> Option<Term> {
    move |term| {
        let Term::Match(matching) = term else { return None };
        let copy = |case: &Case| Case {
            pattern: case.pattern.clone(),
            names: case.names.clone(),
            modes: case.modes.clone(),
            body: case.body.clone(),
        };
        let mut cases = matching.cases.iter().map(copy).collect();
        rewrite(&mut cases);
        Some(Term::match_with(matching.scrutinee.clone(), cases, matching.span))
    }
}

#[test]
fn a_swapped_variable() {
    let first = r"let f : {0 A B : U} -> A -> B -> A = \x y. x;";
    assert_eq!(verdict(first, variable(1, 0)), "two types differ");
    let erased = r"let f : (0 m : Nat) -> Nat -> Nat = \m n. n;";
    assert_eq!(verdict(erased, variable(0, 1)), "something erased is used at runtime");
}

#[test]
fn a_flipped_mode() {
    let erased = Passing { mode: Mode::Erased, implicit: false };
    let lambda = |term: &Term| match term {
        Term::Lambda(lambda) => {
            Some(Term::Lambda(Shared::new(Lambda { passing: erased, ..(**lambda).clone() })))
        }
        _ => None,
    };
    assert_eq!(
        verdict(r"let f : Nat -> Nat = \n. zero;", lambda),
        "a λ and its Π pass the argument differently"
    );
    let argument = |term: &Term| match term {
        Term::Apply(apply) => Some(Term::apply(
            apply.function.clone(),
            vec![(erased, apply.arguments[0].1.clone())],
            apply.span,
        )),
        _ => None,
    };
    assert_eq!(
        verdict("let one = succ zero;", argument),
        "an application and its Π pass the argument differently"
    );
}

const PREDECESSOR: &str =
    r"let f : Nat -> Nat = \n. match n with | zero => zero | succ k => k end;";

#[test]
fn a_dropped_case() {
    assert_eq!(verdict(PREDECESSOR, cases(|cases| drop(cases.pop()))), "a case is missing");
}

#[test]
fn a_damaged_pattern() {
    assert_eq!(
        verdict(PREDECESSOR, cases(|cases| cases[0].pattern = Pattern::Boolean(true))),
        "a pattern is of another type"
    );
    assert_eq!(
        verdict(PREDECESSOR, cases(|cases| cases[1].modes[0] = Mode::Erased)),
        "a case binds other variables than its pattern"
    );
}

#[test]
fn a_match_that_reveals_an_erased_value() {
    let erase = |term: &Term| {
        matches!(term, Term::Local(..)).then(|| Term::Erased(Shared::new(term.clone())))
    };
    let is_zero = r"let f : Nat -> Boolean = \n. match n with | zero => True | _ => False end;";
    assert_eq!(verdict(is_zero, erase), "a match reveals something erased");
}

#[test]
fn bodies_in_the_wrong_branches() {
    let copy = r"let f : {0 n : Nat} -> Vec Nat n -> Vec Nat n
        = \v. match v with | nil => nil | cons x r => cons x r end;";
    assert_eq!(
        verdict(copy, cases(|cases| cases[1].body = cases[0].body.clone())),
        "two types differ"
    );
}

#[test]
fn a_wrong_literal_wherever_it_stands() {
    let string = |term: &Term| {
        matches!(term, Term::Integer(7)).then(|| Term::String(Shared::new("seven".into())))
    };
    for definition in [
        "let x = 7 + 1;",
        "let x = 1 < 7;",
        "let x = -(7);",
        "let x = (1, 7);",
        "let x = (7, 1).1;",
        "let x = ((7 : Integer), 1).2;",
        "let x = if 7 == 1 then 2 else 3;",
        "let x = if True then 7 else 3;",
        "let x = (if True then 2 else 7, 1).2;",
        "let x = let y = 7; 1;",
        "let x = let y = 1; 7;",
        "let x = cons 7 nil;",
        "let x = match zero with | zero => 1 | _ => 7 end;",
        "let x = let rec f (n : Nat) : Integer = 7; 1;",
        "let rec f (n : Nat) : Integer = 7;",
        "val T : Integer -> U; let 0 x = T 7 -> Nat;",
        "val T : Integer -> U; let 0 x = Nat -> T 7;",
    ] {
        assert_eq!(verdict(definition, string), "two types differ", "{definition}");
    }
}

#[test]
fn a_definition_that_names_itself() {
    let later = |term: &Term| match term {
        Term::Global(id, _) => Some(Term::global(crate::term::GlobalId(id.0 + 1))),
        _ => None,
    };
    assert_eq!(verdict("let a = 1; let b = a;", later), "a definition is used before it is made");
}
