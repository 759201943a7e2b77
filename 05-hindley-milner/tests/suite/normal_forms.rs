//! Normal forms, and equality of open terms.

use crate::common::{execute_in, session};
use crate::stage::{Command, Session};
use pretty_assertions::assert_eq;

const PRELUDE: &str = "
   val x : Integer; val y : Integer; val b : Boolean; val f : Integer -> Integer;
    let rec power (n : Integer) (x : Integer) : Integer = if n == 0 then 1 else x * power (n - 1) x;
    let rec spin (n : Integer) : Integer = spin n;";

fn with_prelude() -> Session {
    let mut session = session();
    assert_eq!(execute_in(&mut session, Command::Run, PRELUDE), "");
    session
}

fn normal_form(text: &str) -> String {
    execute_in(&mut with_prelude(), Command::Normalise, text)
}

fn equal(left: &str, right: &str) -> bool {
    with_prelude().equal(left, right).unwrap()
}

#[test]
fn what_is_known_is_computed_and_the_rest_stays() {
    assert_eq!(normal_form("x + (1 + 2)"), "x + 3");
    assert_eq!(normal_form("if b then 1 + 1 else (x, y).2"), "if b then 2 else y");
    assert_eq!(normal_form("b && 1 < 2; 1 < 2 && b; not b"), "b && True\nb\nnot b");
}

#[test]
fn only_needed_parentheses_are_printed() {
    for text in [
        "x - y - 1",
        "x - (y - 1)",
        "x ^ y ^ 2",
        "(x ^ y) ^ 2",
        "-x ^ 2",
        "(-2) ^ x",
        "f (-1)",
        "-(-x)",
    ] {
        assert_eq!(normal_form(text), text);
    }
    assert_eq!(normal_form("((x) + ((f y) * 2))"), "x + f y * 2");
}

#[test]
fn a_binder_is_primed_only_to_avoid_capture() {
    let constant = "let constant (a : Integer) (y : Integer) = a;";
    assert_eq!(normal_form(&format!("{constant} constant x; constant y")), "\\y. x\n\\y'. y");
    assert_eq!(normal_form(&format!("{constant} \\(y : Integer). constant y")), "\\y y'. y");
}

#[test]
fn an_argument_is_evaluated_only_if_it_is_needed() {
    assert_eq!(normal_form("(\\(_ : Integer). 1) (spin 0); (2, 1 / 0).1"), "1\n2");
}

#[test]
fn an_argument_is_evaluated_at_most_once() {
    let calls = format!("{}1{}", "double (".repeat(40), ")".repeat(40));
    let program = format!("let double (n : Integer) = n + n; {calls}");
    assert_eq!(normal_form(&program), (1_i64 << 40).to_string());
}

#[test]
fn a_recursive_call_stays_folded_if_its_branch_is_stuck() {
    assert_eq!(normal_form("power 3 x"), "x * (x * (x * 1))");
    assert_eq!(normal_form("power (x + 0 * 1) 2"), "power (x + 0) 2");
    let local = "let rec g (n : Integer) : Integer = if n < 1 then y else g (n - 1);";
    let folded = "let rec g n = if n < 1 then y else g (n - 1); g x";
    assert_eq!(normal_form(&format!("({local} g x); ({local} g 5)")), format!("{folded}\ny"));
}

#[test]
fn equality_is_alpha_beta_eta_and_no_algebra() {
    assert!(equal("\\(a : Integer). a", "\\(c : Integer). c"));
    assert!(equal("(\\(a : Integer). a + 1) x", "x + (3 - 2)"));
    assert!(equal("\\(a : Integer). f a", "f") && equal("not", "\\(a : Boolean). not a"));
    assert!(!equal("\\(a : Integer) (c : Integer). a", "\\(a : Integer) (c : Integer). c"));
    assert!(!equal("x + y", "y + x") && !equal("x + 0", "x"));
}

#[test]
fn folded_calls_are_compared_by_function_and_arguments() {
    assert!(equal("power x (1 + 1)", "power x 2") && !equal("power x 2", "power y 2"));
    let local = |base| {
        format!("let rec g (n : Integer) : Integer = if n < 1 then {base} else g (n - 1); g x")
    };
    assert!(equal(&local("2"), &local("1 + 1")) && !equal(&local("2"), &local("3")));
}

#[test]
fn a_comparison_stops_at_the_first_difference() {
    assert!(!equal("(1, spin 0)", "(2, spin 0)"));
}

#[test]
fn stuck_terms_are_equal_only_if_every_part_is() {
    let terms = [
        "x + y",
        "x * y",
        "x + x",
        "y + y",
        "-x",
        "-y",
        "f x",
        "f y",
        "(if b then (x, y) else (y, x)).1",
        "(if b then (x, y) else (y, x)).2",
        "if b then x else y",
        "if b then x else x",
        "if b then y else y",
        "if not b then x else y",
        "if sameString (show x) \"a\" then x else y",
        "if sameString (show x) \"b\" then x else y",
    ];
    assert_all_different(&terms);
}

/// Each term equals itself, and none of the others.
fn assert_all_different(terms: &[&str]) {
    let mut session = with_prelude();
    for left in terms {
        for right in terms {
            assert_eq!(session.equal(left, right), Ok(left == right), "{left} and {right}");
        }
    }
}

#[test]
fn a_recursive_call_is_the_same_however_its_arguments_arrive() {
    assert_eq!(normal_form("(let g = power x; g y); power x y"), "power x y\npower x y");
    assert_eq!(normal_form("(let g = power 2; g y); power 2 y"), "y * (y * 1)\ny * (y * 1)");
}

#[test]
fn a_recursive_function_is_a_function_too() {
    assert_eq!(normal_form("power"), "\\n x. power n x");
    assert!(equal("power", "power") && !equal("power x", "f"));
}

#[test]
fn stuck_matches_are_equal_only_if_every_case_is() {
    assert_all_different(&[
        "match b with | True => x | False => y end",
        "match b with | True => y | False => y end",
        "match b with | True => x | False => x end",
        "match b with | False => x | True => y end",
        "match b with | True => x | _ => y end",
        "match b with | True => x | False => y | _ => x end",
        "match not b with | True => x | False => y end",
        "match (b, x) with | (True, n) => n | (False, n) => y end",
        "match (b, x) with | (True, n) => n | (False, n) => n end",
    ]);
}

#[test]
fn data_is_read_back_and_compared_by_constructor_and_fields() {
    let mut session = with_prelude();
    let data = "data T where | one : Integer -> T | other : Integer -> T;";
    assert_eq!(execute_in(&mut session, Command::Run, data), "");
    assert_eq!(execute_in(&mut session, Command::Normalise, "one (1 + 1)"), "one 2");
    let mut equal = |left, right| session.equal(left, right).unwrap();
    assert!(equal("one (1 + 1)", "one 2") && equal("one", "\\n. one n"));
    assert!(!equal("one x", "other x") && !equal("one x", "one y") && !equal("one", "other"));
}

#[test]
fn strings_and_pairs_are_read_back_and_compared_part_by_part() {
    let terms = [r#"("a", x)"#, r#"("b", x)"#, r#"("a", y)"#, r#"("a" ++ show x, y)"#];
    terms.iter().for_each(|term| assert_eq!(normal_form(term), *term));
    assert_all_different(&terms);
}

#[test]
fn only_a_branch_outside_any_folded_call_keeps_a_call_folded() {
    let call = |body| {
        normal_form(&format!("let rec g (n : Integer) (m : Integer) : Integer = {body}; g x 1"))
    };
    assert_eq!(call("power n m + m"), "power x 1 + 1");
    assert_eq!(call("f n + m"), "f x + 1");
    for body in ["m + (if b then n else m)", "-(if b then n else m)", "(if b then f else f) n"] {
        assert_eq!(call(body), "g x 1", "{body}");
    }
}
