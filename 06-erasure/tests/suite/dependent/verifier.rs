//! The verifier has a rule for every form, wherever it stands. Its refusals are tested beside it.

use super::{output, verdict, verdicts};
use crate::stage::{Command, Target};
use pretty_assertions::assert_eq;

#[test]
fn every_form_can_be_inferred() {
    for term in [
        "(1, \"a\")",
        "(let x = 1; (x, -x))",
        "(if True then (1, 2) else (3, 4))",
        "(match zero with | zero => (1, 2) | succ _ => (3, 4) end)",
        r"(\x. x + 1, not False)",
        r"(let rec f (n : Nat) : Nat = f n; (f, show 1))",
    ] {
        verdicts(&[(&format!("{term}.1"), "OK")]);
    }
}

/// A hole's solution is read back from a value, so it has forms that no user can write.
#[test]
fn every_solution_can_be_verified() {
    let binders = "(b : Boolean) (n : Nat) (i : Integer) (p : Pair Nat Nat)";
    for term in [
        "(1 < 2, \"a\" ++ \"b\")",
        "((-i, not b), (show i, p.2))",
        "(if b then p else p).1",
        "(match n with | zero => p | succ k => (k, k) end).1",
        "(let rec f (m : Nat) : Pair Nat Nat = match m with | zero => p | succ k => f k end; f n).1",
    ] {
        verdicts(&[(&format!("let 0 f {binders} = let x = {term}; (refl : Eq x x);"), "OK")]);
    }
}

/// An `if` that is inferred refines nothing. It must not start to once its type has been written in.
#[test]
fn an_inferred_if_knows_no_more_when_it_is_checked_again() {
    let elaborated = |otherwise| {
        let text = format!("let f (b : Boolean) (p : Eq b True) = if b then 1 else {otherwise};");
        let elaborated = output(Command::Emit(Target::Implicit), &text);
        assert_eq!(verdict(&elaborated), "OK");
        elaborated
    };
    assert!(elaborated("match p with | refl => 2 end").contains("if (b : Boolean) then"));
    assert!(elaborated("match [2] with | [n] => n | _ => 3 end").contains("if b then"));
}

#[test]
fn a_name_that_hid_a_variable_from_a_match_still_does_when_checked_again() {
    for definition in ["k : Nat = _", "k = _", "k : Nat = (n : Nat)"] {
        let text = format!(
            "let f (n : Nat) (v : Vec Nat n) : Integer = let {definition}; let p : Eq k n = refl;
               match k with | zero => match v with | none => 0 | more _ _ => 1 end | _ => 2 end;"
        );
        assert_eq!(verdict(&output(Command::Emit(Target::Implicit), &text)), "OK", "{definition}");
    }
}
