//! Programs whose types, written out, would be far too large. Each must check on little fuel.

use super::PRELUDE;
use crate::common::execute_in;
use crate::stage::{Command, Limits, Session};
use pretty_assertions::assert_eq;

fn check_cheaply(text: String) -> String {
    cheaply(Command::Check, text)
}

fn cheaply(command: Command, text: String) -> String {
    let check = move || {
        let mut session =
            Session::new(Limits { fuel: Some(1_000_000), ..Limits::with_stack(200 << 20) });
        execute_in(&mut session, command, &format!("{PRELUDE} {text}"))
    };
    std::thread::Builder::new().stack_size(256 << 20).spawn(check).unwrap().join().unwrap()
}

/// `let x1 = step x0; let x2 = step x1; …`, with `x` in `step` standing for the one before.
fn doubling(name: &str, step: &str) -> String {
    (0..40)
        .map(|i| format!("let {name}{} = {};", i + 1, step.replace('x', &format!("{name}{i}"))))
        .collect()
}

#[test]
fn types_that_double_stay_shared() {
    for step in ["dup x", "(x, x)"] {
        let [first, second] = ["a", "b"].map(|name| doubling(name, step));
        let dup = "let dup v = (v, v);";
        assert_eq!(check_cheaply(format!("{dup} let a0 = 1; {first}")), "OK");
        assert_eq!(
            check_cheaply(format!(
                "{dup} let f a0 = {first} a40; let g y = f (f y).1; let h = f 1;"
            )),
            "OK"
        );
        assert_eq!(
            check_cheaply(format!(
                "{dup} let f a0 b0 = {first} {second} if True then a40 else b40;"
            )),
            "OK"
        );
    }
    assert_eq!(check_cheaply(format!("let id v = v; {} 1", "id ".repeat(300))), "OK");
}

#[test]
fn calls_that_share_are_compared_once() {
    let tree = "let 0 Both (A B : U) = A -> B; let 0 a0 = Nat; let 0 b0 : U = _;";
    let grow = "let 0 Grow (A : U) = Both A A;";
    let nest = |leaf: &str| format!("{}{leaf}{}", "Grow (".repeat(60), ")".repeat(60));
    assert_eq!(
        check_cheaply(format!("{tree} {grow} let f (x : {}) : {} = x;", nest("a0"), nest("b0"))),
        "OK"
    );
}

#[test]
fn a_long_list_or_list_pattern_checks_in_linear_time() {
    for item in ["1", "x", "nil"] {
        assert_eq!(check_cheaply(format!("let f x = [{}];", [item; 5000].join(", "))), "OK");
    }
    let pattern = ["_"; 1500].join(", ");
    assert_eq!(
        check_cheaply(format!("let f l = match l with | [{pattern}] => 1 | _ => 0 end;")),
        "OK"
    );
}

#[test]
fn a_long_vector_checks_in_linear_time() {
    assert_eq!(
        check_cheaply(format!("let v = {}none{};", "more 1 (".repeat(2000), ")".repeat(2000))),
        "OK"
    );
}

#[test]
fn run_does_not_write_out_the_types_that_it_erases() {
    assert_eq!(cheaply(Command::Run, format!("let id v = v; {} 1", "id ".repeat(60))), "1");
}

#[test]
fn only_calls_that_were_found_equal_are_remembered_so() {
    let nest = |leaf: &str| format!("({}{leaf}{})", "K Nat (".repeat(30), ")".repeat(30));
    let (nat, string) = (nest("Nat"), nest("String"));
    let deep = |leaf: &str| format!("({}{leaf}{})", "Op (".repeat(30), ")".repeat(30));
    let (hidden, deep) = (["Nat", "String"].map(|leaf| format!("K U {}", deep(leaf))), deep("Nat"));
    let given = "let 0 K (A B : U) = B; let 0 Op (A : U) = A -> A;";
    for (left, right) in [
        (nat, string),
        hidden.into(),
        (format!("{deep} -> Op Nat"), format!("{deep} -> Op String")),
    ] {
        let verdict = check_cheaply(format!("{given} let f (x : {left}) : {right} = x;"));
        assert!(verdict.starts_with("Type error: expected"), "{verdict}");
    }
}

/// A type that cannot be compared even with itself. So a check that ends has not looked at it.
const ENDLESS: &str = "Eq (let rec spin (n : Integer) : Integer = spin n; spin 0) 0";

#[test]
fn a_definition_that_holds_its_argument_is_not_unfolded_to_solve_a_hole() {
    for (parameter, body, argument) in [
        ("A : U", "A", "Nat"),
        ("A : U", "A -> Nat", "Nat"),
        ("A : U", "List A", "Nat"),
        ("A : U", "(P : U -> U) -> P A", "Nat"),
        ("n : Nat", "Vec Nat (succ n)", "zero"),
        ("n : Nat", r"Eq succ (\m. n)", "zero"),
        ("P : U -> U -> U", "(A B : U) -> P B A", "Pair"),
    ] {
        let definition = format!("let 0 F ({parameter}) = Pair ({body}) ({ENDLESS});");
        let uses = format!("let f (x : F {argument}) : F _ = x;").repeat(2);
        assert_eq!(check_cheaply(definition + &uses), "OK", "{body}");
    }
}

#[test]
fn a_definition_that_computes_with_its_argument_is_unfolded() {
    let text = "let rec size (n : Nat) : Nat = match n with | zero => zero | succ k => size k end;
        let 0 F (n : Nat) = Vec Nat (size n); let f (x : F zero) : F (succ zero) = x;";
    assert_eq!(check_cheaply(text.into()), "OK");
    // `K A` gives its argument away, but `K A B` only one of its two.
    let text = "let 0 K (A B : U) = A; data W (F : U -> U) where;
        let f (x : W (K Nat)) : W (K _) = x; let g (x : K Nat Nat) : K Nat U = x;";
    assert_eq!(check_cheaply(text.into()), "OK");
}

#[test]
fn two_names_are_unfolded_only_until_they_meet() {
    let given = format!(
        "let 0 Apply (G : U -> U) (A : U) = G A; let 0 F (A : U) = Pair A ({ENDLESS});
        let 0 Alias (A : U) = F A; let 0 Whole = F Nat; let 0 K (A B : U) = {ENDLESS};
        let 0 Two (A B C : U) = A -> B;"
    );
    for (left, right) in [
        ("F Nat", "Alias Nat"),
        ("F Nat", "Whole"),
        ("F Nat", "Apply F Nat"),
        ("K Nat Nat", "K Nat Nat"),
        ("Two Nat (K Nat Nat) U", "Two _ (K Nat Nat) U"),
    ] {
        let both = [(left, right), (right, left)]
            .map(|(given, goal)| format!("let f (x : List ({given})) : List ({goal}) = x;"))
            .concat();
        assert_eq!(check_cheaply(format!("{given} {both}")), "OK", "{right}");
    }
}

#[test]
fn constructors_that_no_case_names_are_covered_all_at_once() {
    let constructors: String = (0..200).map(|number| format!("| c{number} : T ")).collect();
    let cases = "| (c0, _) => 1 | (_, (c0, _)) => 2 | (_, (_, c0)) => 3 | _ => 4";
    let text = format!("data T where {constructors}; let f t = match t with {cases} end;");
    assert_eq!(check_cheaply(text), "OK");
}
