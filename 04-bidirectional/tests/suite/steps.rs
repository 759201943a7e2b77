//! The evaluator's shortcuts change no result. What shows that they are taken is the count of steps.

use crate::common::{execute, execute_in};
use crate::stage::{Command, Explain, Limits, Session};

/// Fifty rounds of the loop `go` take no more than so many steps each.
#[track_caller]
fn assert_steps_a_round(most: u64, command: Command, program: &str) {
    let limits = Limits { fuel: Some(50 * most + 20), ..Limits::with_stack(1 << 20) };
    let output = execute_in(&mut Session::new(limits), command, program);
    assert!(!output.contains("error"), "{output}");
}

#[test]
fn leaves_and_sums_take_no_step() {
    let program = "let one = 1; let rec go (n : Integer) (k : Integer) : Integer =
        if n < one then k else go (n - one) 7; go 50 0";
    assert_steps_a_round(2, Command::Run, program);
}

#[test]
fn what_is_quick_to_evaluate_is_not_put_off() {
    let program = r"let rec go (n : Integer) (k : Integer) (f : Integer -> Integer) : Integer =
        if n == 0 then k else go (f n - k) 1 (\m. m); go 50 1 (\m. m)";
    assert_steps_a_round(5, Command::Normalise, program);
    let program = r"\(s : Integer -> Integer). let rec go (n : Integer) : Integer =
        if n == 0 then 0 else (\(m : Integer). m + go (n - 1)) (s (s n)); go 50";
    assert_steps_a_round(12, Command::Normalise, program);
}

#[test]
fn explain_takes_no_shortcut_and_shows_what_is_put_off() {
    let explain = Command::Explain(Explain { evaluation: true, ..Explain::default() });
    let steps =
        execute(explain, r"(\(n : Integer) (m : Integer). if n < 2 then m else 0) 1 (2 * 3)");
    for step in ["m = ⟦(2 * 3)⟧ ⊢", "[Operator] n < 2 ⇓ True", "[Var] n ⇓ 1", "[Literal] 3 ⇓ 3"]
    {
        assert!(steps.contains(step), "{step} is not in\n{steps}");
    }
}
