//! Functions, booleans, strings and pairs, under `run`.

use crate::common::run;
use pretty_assertions::assert_eq;

#[test]
fn a_function_sees_the_variables_where_it_was_written() {
    assert_eq!(run("let n = 1; let f (x : Integer) = x + n; let n = 100; f n"), "101");
    assert_eq!(run("(let n = 1; let f (x : Integer) = x + n; let n = 100; f n)"), "101");
}

#[test]
fn a_function_takes_its_arguments_one_at_a_time() {
    let minus = "let minus (x : Integer) (y : Integer) = x - y; let from_ten = minus 10;";
    assert_eq!(run(&format!("{minus} from_ten 3; minus 3 10; from_ten")), "7\n-7\n<function>");
}

#[test]
fn extending_an_environment_leaves_it_as_it_was() {
    let names: Vec<_> = (1..=12).map(|number| format!("x{number}")).collect();
    let digits = names.iter().fold("0".to_owned(), |sum, name| format!("({sum}) * 10 + {name}"));
    let parameters: Vec<_> = names.iter().map(|name| format!("({name} : Integer)")).collect();
    let function = format!("let f {} = {digits};", parameters.join(" "));
    for shared in 1..12 {
        let [ones, twos, threes] =
            [" 1".repeat(shared), " 2".repeat(12 - shared), " 3".repeat(12 - shared)];
        let expected = format!("{ones}{twos}\n{ones}{threes}").replace(' ', "");
        assert_eq!(run(&format!("{function} let g = f{ones}; g{twos}; g{threes}")), expected);
    }
}

#[test]
fn a_shortcut_leaves_errors_to_the_long_way() {
    for (sum, error) in
        [("n / 0", "division by zero"), ("n ^ 64", "overflow"), ("2 ^ n", "negative exponent")]
    {
        let program = format!("(let n = -2; let m = {sum}; m)");
        assert_eq!(run(&program), format!("Arithmetic error: {error}"));
    }
}

#[test]
fn a_lambda_has_several_spellings() {
    for lambda in [
        "\\(x : Integer). x",
        "λ(x : Integer) -> x",
        "\\(x : Integer) → x",
        "λ (x : Integer) => x",
        "\\(_ : Integer).1",
    ] {
        assert_eq!(run(&format!("({lambda}) 1")), "1", "{lambda}");
    }
}

#[test]
fn arguments_are_evaluated_before_the_call_from_left_to_right() {
    let ignore = "let ignore (_ : Integer) (_ : Integer) = 0;";
    assert_eq!(
        run(&format!("{ignore} ignore (1 / 0) (2^64)")),
        "Arithmetic error: division by zero"
    );
    assert_eq!(run("(2^64, 1 / 0).2"), "Arithmetic error: overflow");
}

#[test]
fn only_the_branch_that_is_taken_is_evaluated() {
    assert_eq!(run("if 1 < 2 then 1 else 1 / 0; if 2 < 1 then 1 / 0 else 2"), "1\n2");
    assert_eq!(run("False && 1 / 0 == 0; True || 1 / 0 == 0"), "False\nTrue");
    assert_eq!(run("True || False && False; not True || True"), "True\nTrue");
}

#[test]
fn each_comparison_tells_less_equal_and_greater_apart() {
    let table = ["==", "!=", "<", "<=", ">", ">="].map(|sign| {
        run(&format!("1 {sign} 2; 2 {sign} 2; 3 {sign} 2"))
            .replace(char::is_lowercase, "")
            .replace('\n', "")
    });
    assert_eq!(table, ["FTF", "TFT", "TFF", "TTF", "FFT", "FTT"]);
}

#[test]
fn a_string_prints_as_it_is_written() {
    let literal = r#""a\n\t\"\\ é -- b""#;
    assert_eq!(run(literal), literal);
    assert_eq!(run(r#"sameString ("1" ++ show (-2)) "1-2"; sameString "a" "A""#), "True\nFalse");
}

#[test]
fn joining_leaves_its_operands_as_they_were() {
    assert_eq!(run(r#"let a = "a" ++ "b"; (a ++ "c", a)"#), r#"("abc", "ab")"#);
}

#[test]
fn projection_binds_tighter_than_application() {
    assert_eq!(run("let p = (1, (True, 3)); not p.2.1; p"), "False\n(1, (True, 3))");
}

#[test]
fn let_rec_works_at_the_top_and_inside_a_term() {
    let power =
        "let rec power (n : Integer) : Integer = if n == 0 then 1 else base * power (n - 1);";
    assert_eq!(run(&format!("let base = 2; {power} power 10")), "1024");
    assert_eq!(run(&format!("(\\(base : Integer). {power} power 3) 5")), "125");
}

#[test]
fn a_predefined_name_may_be_shadowed() {
    assert_eq!(run("let True = False; let show = 1; (True, show); 1 < 2"), "(False, 1)\nTrue");
}
