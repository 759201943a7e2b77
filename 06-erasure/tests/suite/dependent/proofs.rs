use super::{output, verdicts};
use crate::stage::Command::Run;
use pretty_assertions::assert_eq;

const ENDLESS: &str = "Termination error:";

/// A function on `Nat` whose result is not plainly inhabited, so that it has to be seen to end.
fn erased_function(body: &str) -> String {
    format!("let 0 rec f (m n : Nat) : Eq 1 1 = {body};")
}

#[test]
fn one_argument_must_shrink_in_every_call() {
    for (body, expected) in [
        ("match n with | zero => refl | succ k => f (succ m) k end", "OK"),
        ("match (m, n) with | (succ j, succ k) => f j n | _ => refl end", "OK"),
        ("match n with | succ (succ k) => f m (succ k) | _ => refl end", "OK"),
        ("match n with | succ k => let j = k; f m j | _ => refl end", "OK"),
        (
            "match n with | succ k => match k with | succ j => f m j | i => f m i end | _ => refl end",
            "OK",
        ),
        ("f m n", ENDLESS),
        ("match n with | succ k => f m (succ k) | _ => refl end", ENDLESS),
        ("match n with | succ (succ k) => f m (succ (succ k)) | _ => refl end", ENDLESS),
        ("match n with | succ k => f k m | _ => refl end", ENDLESS),
        ("match n with | k => f m k end", ENDLESS),
        ("match (m, n) with | (j, k) => f j k end", ENDLESS),
        ("match succ n with | succ k => f m k | _ => refl end", ENDLESS),
        (
            "match (m, n) with | (succ j, _) => f j (succ n) | (_, succ k) => f (succ m) k | _ => refl end",
            ENDLESS,
        ),
        ("match n with | succ k => (\\k. f m k) n | _ => refl end", ENDLESS),
        ("let g = f; g m n", ENDLESS),
    ] {
        verdicts(&[(&erased_function(body), expected)]);
    }
}

#[test]
fn a_function_in_a_field_gives_smaller_results() {
    let tree = "data Tree where | leaf : Tree | node : (Nat -> Tree) -> Tree;";
    verdicts(&[(
        &format!(
            "{tree} let 0 rec f (t : Tree) : Eq 1 1 = match t with | leaf => refl | node g => f (g zero) end;"
        ),
        "OK",
    )]);
}

#[test]
fn suspicion_spreads_and_keeps_a_definition_out_of_erased_positions() {
    let spin = "let rec spin (n : Nat) : Empty = spin n;";
    verdicts(&[
        (spin, "OK"),
        (&format!("{spin} let 0 e = spin zero;"), ENDLESS),
        (&format!("{spin} let via n = spin n; let x : Nat = absurd (via zero);"), ENDLESS),
        (&format!("{spin} let x : Nat = let e = spin zero; absurd e;"), ENDLESS),
        (
            &format!(
                "{spin} let f (0 p : Nat -> Eq 1 1) = match (p, spin).1 zero with | refl => 1 end;"
            ),
            ENDLESS,
        ),
        (&format!("{spin} let n : Nat = match spin zero with end; let 0 m = n;"), "OK"),
        ("let rec f (n : Nat) : Empty = absurd (f n);", ENDLESS),
        ("let x : Nat = absurd (let rec f (n : Nat) : Empty = f n; f zero);", ENDLESS),
        ("let 0 e : Empty = fail \"no\";", ENDLESS),
        (
            "let 0 rec count (n : Integer) : Boolean = n == 0 || count (n - 1); let 0 p : Eq (count 3) True = refl;",
            "OK",
        ),
    ]);
}

#[test]
fn unification_cannot_smuggle_in_a_loop() {
    let same = "let same (e : Empty) : Eq e e = refl; let take {0 e : Empty} (p : Eq e e) : Nat = absurd e;";
    verdicts(&[
        (
            &format!(
                "{same} let rec spin (n : Nat) : Empty = spin n; let x = take (same (spin zero));"
            ),
            ENDLESS,
        ),
        (
            "let 0 rec f (n : Nat) : Empty = let h : Empty = _; let p : Eq h (f n) = refl; h;",
            ENDLESS,
        ),
    ]);
}

#[test]
fn positivity() {
    let negative = "Positivity error:";
    let family = |field: &str| {
        format!(
            "data Fn a where | fn : (a -> Nat) -> Fn a; data T : Nat -> U where | t : ({field}) -> T zero;"
        )
    };
    for (field, expected) in [
        ("Nat -> T zero", "OK"),
        ("List (Pair Nat (T zero))", "OK"),
        ("Vec (T zero) zero", "OK"),
        ("T zero -> Nat", negative),
        ("(T zero -> Nat) -> Nat", negative),
        ("List (T zero -> Nat)", negative),
        ("Fn (T zero)", negative),
        ("(b : Boolean) -> if b then T zero -> Nat else Nat", negative),
        ("(F : U -> U) -> F (T zero)", negative),
    ] {
        verdicts(&[(&family(field), expected)]);
    }
    let knot = "data D where | d : (D -> Empty) -> D; let untie (x : D) : Empty = match x with | d f => f x end;";
    verdicts(&[(knot, "OK"), (&format!("{knot} let 0 e = untie (d untie);"), ENDLESS)]);
}

#[test]
fn a_structural_function_unfolds_on_a_constructor() {
    let filter = "let rec filter p xs = match xs with | nil => nil | cons x r => if p x then cons x (filter p r) else filter p r end;";
    let claim = "let 0 c (p : Nat -> Boolean) (x : Nat) (r : List Nat) : Eq (filter p (cons x r)) (if p x then cons x (filter p r) else filter p r) = refl;";
    verdicts(&[(&format!("{filter} {claim}"), "OK")]);
}

#[test]
fn a_forged_proof_is_a_runtime_error_and_no_crash() {
    let forged = |from: &str, to: &str, rest: &str| {
        output(Run, &format!("val p : Eq ({from}) ({to}); {rest}"))
    };
    assert_eq!(
        forged("Integer", "Integer -> Integer", "cast p 1 2"),
        "Runtime error: expected a function, got 1"
    );
    for test in ["if cast p 1 then 2 else 3", "cast p 1 && True"] {
        assert_eq!(forged("Integer", "Boolean", test), "Runtime error: expected a boolean, got 1");
    }
    assert_eq!(forged("Integer", "Nat", "add (cast p 1) zero"), "Runtime error: no case matches");
    assert_eq!(
        forged("Nat -> Nat", "Nat", "add (cast p succ) zero"),
        "Runtime error: no case matches"
    );
    assert_eq!(output(Run, "val e : Empty; absurd e + 1"), "Runtime error: no case matches");
}

#[test]
fn a_part_may_be_rebuilt_only_from_its_own_fields() {
    let tree =
        "data T where | leaf : T | node : T -> T -> T | flip : T -> T -> T | hide : {t : T} -> T;";
    for (pattern, argument, expected) in [
        ("node (node a b) _", "node a b", "OK"),
        ("node (node (node a b) c) _", "node (node a b) c", "OK"),
        ("node a _", "(a : T)", "OK"),
        ("hide {hide {a}}", "hide {a}", "OK"),
        ("node (node a b) _", "node b a", ENDLESS),
        ("node (node a b) _", "node a t", ENDLESS),
        ("node (node a b) _", "flip a b", ENDLESS),
        ("hide {hide {a}}", "hide {hide {leaf}}", ENDLESS),
        ("hide {hide {a}}", "hide {other}", ENDLESS),
    ] {
        let body = format!("match t with | {pattern} => f ({argument}) other | _ => refl end");
        verdicts(&[(&format!("{tree} let 0 rec f (t other : T) : Eq 1 1 = {body};"), expected)]);
    }
}

#[test]
fn only_an_index_may_be_written_another_way() {
    let vector = |case| {
        format!(
            "let 0 rec f {{0 n : Nat}} (v : Vec Nat n) : Eq 1 1 = match v with | {case} | _ => refl end;"
        )
    };
    let nested = |parts: &str| {
        let (old, new) = (parts.replace('?', "x"), parts.replace('?', "t"));
        format!(
            "let 0 K (A : U) (x : A) = Nat; data Box a where | box : {{x : a}} -> Box a
              | tag : {{x : a}} -> K a x -> Box a;
            data T where | leaf : T | node : Box T -> T | wrap : T -> T
              | tie : {{t : T}} -> K T t -> T;
            let 0 rec f (t : T) : Eq 1 1 = match t with | wrap ({old}) => f ({new}) | _ => refl end;"
        )
    };
    verdicts(&[
        (&vector("more _ (more y (more z r)) => f (more y (more z r))"), "OK"),
        (&nested("node (box {x = ?})"), ENDLESS),
        (&nested("tie {?} n"), ENDLESS),
        (&nested("node (tag {x = ?} n)"), ENDLESS),
    ]);
    // The inner match refines `n`, so the call has `succ k` in its place.
    let rose = "data Rose where | rose : {0 n : Nat} -> Vec Nat n -> Rose | wrap : Rose -> Rose;
        let 0 rec f (t : Rose) : Eq 1 1 =
          match t with | wrap (rose (more x r)) => f (rose (more x r)) | _ => refl end;";
    verdicts(&[(rose, "OK")]);
}

#[test]
fn the_argument_that_shrinks_may_be_inferred_or_erased() {
    verdicts(&[
        (
            "let 0 rec f {n : Nat} (p : Eq n n) : Eq 1 1 =
               match n with | zero => refl | succ k => f (refl : Eq k k) end;",
            "OK",
        ),
        (
            "data Loop where | loop : Loop -> Loop;
            let rec f (0 l : Loop) : Empty = match l with | loop k => f k end; let 0 g = f;",
            "OK",
        ),
    ]);
}

#[test]
fn a_loop_is_harmless_only_at_a_plainly_inhabited_type() {
    let types =
        "data Unit where | unit : Unit; data Box where | box : Empty -> Box; val Opaque : U;";
    for (result, expected) in [
        ("String", "OK"),
        ("Unit", "OK"),
        ("Nat -> List Empty", "OK"),
        ("Box", ENDLESS),
        ("Opaque", ENDLESS),
        ("Vec Nat zero", ENDLESS),
        ("Pair Nat Nat", ENDLESS),
        ("A", ENDLESS),
    ] {
        verdicts(&[(&format!("{types} let 0 rec f (A : U) : {result} = f A;"), expected)]);
    }
}

#[test]
fn suspicion_ends_with_the_scope_of_a_local_definition() {
    let local = "let e : Empty = fail \"no\"; 1";
    verdicts(&[(&format!("let x : Integer = ({local}) + (let n = 2; let 0 m = n; n);"), "OK")]);
}

#[test]
fn a_local_structural_function_unfolds_on_a_constructor_too() {
    let text = "let 0 c (b : Boolean) (n : Nat) =
        let rec f (m : Nat) : Nat = match m with | zero => m | succ k => if b then f k else k end;
        (refl : Eq (f (succ n)) (if b then f n else n));";
    verdicts(&[(text, "OK")]);
}

#[test]
fn a_parameter_is_positive_only_if_every_field_holds_it_so() {
    let holders = "data Swap a b where | stop : (a -> Nat) -> Swap a b;
        data Wrap (F : U -> U) where | wrap : F Nat -> Wrap F;
        data Knot a b where | knot : Knot a b -> Swap b a -> Knot a b; val Opaque : U -> U;";
    for (field, expected) in [
        ("Swap Nat (T zero)", "OK"),
        ("Knot (T zero) Nat", "OK"),
        (r"Wrap (\A. A -> T zero)", "OK"),
        ("Swap (T zero) Nat", "Positivity error:"),
        ("Knot Nat (T zero)", "Positivity error:"),
        (r"Wrap (\A. T zero -> A)", "Positivity error:"),
        ("Opaque (T zero)", "Positivity error:"),
    ] {
        verdicts(&[(
            &format!("{holders} data T : Nat -> U where | t : {field} -> T zero;"),
            expected,
        )]);
    }
    verdicts(&[("data D a where | d : (D a -> a) -> D a;", "OK")]);
}

#[test]
fn the_argument_that_shrinks_may_come_after_the_result_type() {
    let text = r"let 0 rec f (m : Nat) : Nat -> Eq 1 1 = \n. match n with | zero => refl | succ k => f m k end;";
    verdicts(&[(text, "OK")]);
}
