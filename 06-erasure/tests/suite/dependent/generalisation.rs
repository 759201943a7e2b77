use super::{output, verdicts};
use crate::stage::Command::{Run, Type};
use pretty_assertions::assert_eq;

#[test]
fn unannotated_terms_get_their_principal_types() {
    for (text, expected) in [
        (r"\x y. y", "forall a b. a -> b -> b"),
        (r"\f g x. f x (g x)", "forall a b c. (a -> b -> c) -> (a -> b) -> a -> c"),
        (r"\x. let y = \z. (x, z); (y 1, y x)", "forall a. a -> Pair (Pair a Integer) (Pair a a)"),
        (r"\f. f 1 + f 2", "(Integer -> Integer) -> Integer"),
        (
            r"\xs ys. match xs with | nil => ys | cons x _ => [x] end",
            "forall a. List a -> List a -> List a",
        ),
        (r"\y. let rec f n = if n == 0 then y else f (n - 1); f", "forall a. a -> Integer -> a"),
        (r"\v. more 1 (more 2 none)", "forall a. a -> Vec Integer (succ (succ zero))"),
    ] {
        assert_eq!(output(Type, text), expected);
    }
}

#[test]
fn only_a_lets_own_unknowns_are_generalised() {
    verdicts(&[
        (r"\f. let g = f; (g 1, g True)", "Type error:"),
        (r"\f. let g x = f x; (g 1, g True)", "Type error:"),
        (r"let rec f x = (f 1, f True).1;", "Type error:"),
        (r"let id x = x; let rec f x = if True then x else f x; (id f 1, id f True)", "OK"),
    ]);
}

#[test]
fn an_unknown_type_does_not_depend_on_an_argument() {
    // If it did, reading the type back would evaluate the argument.
    verdicts(&[
        (r"let f = (\x y. y) (1 / 0);", "OK"),
        (r"let rec f (x : Integer) y = f (1 / 0) y;", "OK"),
    ]);
}

#[test]
fn a_match_evaluates_nothing_while_it_is_checked() {
    verdicts(&[(
        r"\b. let e = 1 / 0; match (b, e == 1) with | (True, True) => e | _ => 0 end",
        "OK",
    )]);
}

#[test]
fn a_local_recursive_function_is_generalised_too() {
    let text = "let rec size xs = match xs with | nil => 0 | cons _ r => 1 + size r end; (size [1], size [True, False])";
    assert_eq!(output(Run, &format!("({text})")), "(1, 2)");
}

#[test]
fn an_unknown_that_an_outer_variable_holds_is_left_to_the_outer_let() {
    assert_eq!(output(Type, r"\f. let g x = f x; g"), "forall a b. (a -> b) -> a -> b");
    assert_eq!(
        output(Type, r"\f. let g x y = (f (x, 1), y); (g 1 1, g 1 True).2"),
        "forall a. (Pair Integer Integer -> a) -> Pair a Boolean"
    );
}

#[test]
fn a_let_with_any_other_hole_open_is_not_generalised() {
    let open = "let g x = (x, (_ : Nat)); let 0 p (x : Integer) : Eq (g x).2 zero = refl;";
    assert_eq!(output(Type, &format!("{open} g")), "Integer -> Pair Integer Nat");
}

#[test]
fn variables_are_named_round_the_alphabet_and_round_again() {
    let parameters: Vec<_> = (0..28).map(|position| format!("x{position}")).collect();
    let its_type = output(Type, &format!(r"\{}. x27", parameters.join(" ")));
    assert!(
        its_type.starts_with("forall a b c") && its_type.contains(" y z a1 b1. "),
        "{its_type}"
    );
    assert!(its_type.ends_with("z -> a1 -> b1 -> b1"), "{its_type}");
}

#[test]
fn checking_a_local_function_does_not_evaluate_the_lets_around_it() {
    let inner = "let rec f (n : Nat) : Integer = let first x = (x, e); (first 1).2;";
    verdicts(&[(&format!("let g = let e = 1 / 0; {inner} f;"), "OK")]);
}
