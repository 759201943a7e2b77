//! What the checker says in the less usual cases, and where it gives up.

use crate::common::execute;
use crate::stage::Command::{Check, Normalise, Type};
use pretty_assertions::assert_eq;

const LIST: &str = "data List a where | nil : List a | cons : a -> List a -> List a;";

#[test]
fn fail_has_every_result_type() {
    assert_eq!(execute(Type, "fail"), "forall a. String -> a");
}

#[test]
fn a_lambda_may_be_given_where_the_type_is_not_known_yet() {
    assert_eq!(execute(Type, r"let id x = x; id (\n. n + 1)"), "Integer -> Integer");
}

#[test]
fn only_a_recursive_function_stays_folded() {
    let text = r"let pick b = if b then 1 else 2; \b. pick b";
    assert_eq!(execute(Normalise, text), r"\b. if b then 1 else 2");
}

#[test]
fn what_a_failed_definition_left_unwritten_fits_anywhere() {
    assert_eq!(
        execute(Check, "let f x = oops; (f 1 1, (f 1).1); match f 1 with end"),
        "Unknown name 'oops'"
    );
    assert_eq!(
        execute(Check, "let f : forall a. a -> a = oops; f 1 + 1; not (f 1)"),
        "Unknown name 'oops'\nType error: expected Boolean, got Integer"
    );
}

#[test]
fn two_rigid_variables_of_one_name_are_still_two() {
    let text = r"let f : forall a. a -> a = \x. let a = 1; let g : forall a. a -> a = \_. x; x;";
    assert_eq!(execute(Check, text), "Type error: expected a', got a");
    // Here even the prime does not tell them apart.
    let text = r"let f : forall a a'. a' -> a' = \x. let g : forall a. a -> a = \_. x; x;";
    assert!(execute(Check, text).starts_with("Type error: expected"));
}

#[test]
fn variables_are_named_round_the_alphabet_and_round_again() {
    let parameters: Vec<_> = (0..28).map(|position| format!("x{position}")).collect();
    let its_type = execute(Type, &format!(r"\{}. x27", parameters.join(" ")));
    assert!(
        its_type.starts_with("forall a b c") && its_type.contains(" y z a1 b1. "),
        "{its_type}"
    );
    assert!(its_type.ends_with("z -> a1 -> b1 -> b1"), "{its_type}");
}

#[test]
fn a_message_counts_characters_and_not_bytes() {
    let its_type = ["Дерево"; 19].join(" -> ");
    assert_eq!(
        execute(Check, &format!("data Дерево where; val f : {its_type}; not f")),
        format!("Type error: expected Boolean, got {its_type}")
    );
}

#[test]
fn a_missing_case_names_each_part_in_its_place() {
    let missing = |cases| execute(Check, &format!(r"{LIST} \x. match x with {cases} end"));
    assert_eq!(
        missing("| (_, []) => 0 | (([], _), _) => 1 | ((_, True), _) => 2"),
        "Match error: missing case ((cons _ _, False), cons _ _)"
    );
    assert_eq!(
        missing("| [] => 0 | cons (cons _ _) _ => 1"),
        "Match error: missing case cons nil _"
    );
}

#[test]
fn the_occurs_check_walks_a_shared_part_once() {
    let pairs = format!("{}y{}", "twice (".repeat(60), ")".repeat(60));
    let text = format!(r"let twice x = (x, x); let f y z = if True then z else {pairs};");
    assert_eq!(execute(Check, &text), "OK");
}

#[test]
fn a_type_that_squares_at_each_line_is_a_limit_error() {
    let square = |n| format!("let f{} x = f{n} (f{n} x);", n + 1);
    let cases = |n| format!("let f0 x = (x, x); {}", (0..n).map(square).collect::<String>());
    assert_eq!(execute(Check, &cases(5)), "OK");
    assert!(execute(Check, &cases(40)).starts_with("Limit error:"));
}
