//! The record that `explain` shows.

use crate::common::{execute, session};
use crate::stage::{Command, Explain};
use pretty_assertions::assert_eq;

const LIST: &str = "data List a where | nil : List a | cons : a -> List a -> List a;";

/// The steps of the last item's elaboration.
fn elaboration(text: &str) -> Vec<String> {
    let whole = execute(Command::Explain(Explain::default()), text);
    let last = whole.rsplit("Elaboration:\n").next().unwrap();
    last.lines().map_while(|line| line.strip_prefix("  ")).map(String::from).collect()
}

#[test]
fn a_definition_shows_as_the_term_that_it_stands_for() {
    assert_eq!(
        elaboration("let f (n : Integer) _ : Integer = n;")[..4],
        [
            r"[Def] let f = \(n : Integer) _. (n : Integer) : Integer -> unknown-1 -> Integer",
            r"  [Lam] \(n : Integer) _. (n : Integer) ⇒ Integer -> unknown-1 -> Integer",
            r"    [Lam] n : Integer ⊢ \_. (n : Integer) ⇒ unknown-1 -> Integer",
            r"      [Ann] (n : Integer) ⇒ Integer",
        ]
    );
}

#[test]
fn substitution_shows_each_term_whose_type_has_changed() {
    let whole = execute(Command::Explain(Explain::default()), "let f n = not n;");
    assert!(whole.contains(r"[Term] \n. not n : Boolean -> Boolean"), "{whole}");
}

#[test]
fn each_kind_of_definition_has_its_rule() {
    let steps = elaboration(r"let rec f : forall a. a -> a = \x. let y : a = x; y;");
    let has = |start| steps.iter().any(|step| step.trim_start().starts_with(start));
    assert!(has("[DefRec] let rec f = ") && has("[DefAnn] let y = x : a"), "{steps:#?}");
}

#[test]
fn a_pattern_is_a_step_and_a_list_shows_as_a_list() {
    let steps = elaboration(&format!(r"{LIST} \b. match b with | True => [1, 2] | _ => [] end"));
    for step in [
        "    [Pattern] True ⇐ unknown-1",
        "      [Constraint] Boolean == unknown-1",
        "      [App] [1, 2] ⇒ List unknown-3",
        "        [Var] cons ⇒ unknown-3 -> List unknown-3 -> List unknown-3",
        "        [CheckCon] [2] ⇐ List unknown-3",
        "    [Pattern] _ ⇐ unknown-1",
    ] {
        assert!(steps.contains(&step.into()), "{step} is not in {steps:#?}");
    }
}

#[test]
fn a_step_that_fails_is_marked_and_keeps_what_was_expected() {
    assert_eq!(
        elaboration("not (1 : Oops)"),
        [
            "[App] not (1 : Oops) ⇒ ?  ✗",
            "  [Var] not ⇒ Boolean -> Boolean",
            "  [Switch] (1 : Oops) ⇐ Boolean  ✗",
            "    [Ann] (1 : Oops) ⇒ ?  ✗",
        ]
    );
    assert_eq!(elaboration("Integer -> Integer"), ["[?] Integer -> Integer ⇒ ?  ✗"]);
    assert_eq!(
        elaboration("match 1 with | oops x => 2 end").pop().unwrap(),
        "  [Pattern] oops x ⇐ Integer  ✗"
    );
    let whole = execute(Command::Explain(Explain::default()), "(1 + 1, not 1)");
    assert!(
        whole.contains("\n  [Unify] Integer == Integer\n  [Unify] Integer == Boolean  ✗\n"),
        "{whole}"
    );
}

#[test]
fn every_step_points_at_its_source() {
    let (mut session, text) = (session(), "let f x = match x with | (y, _) => not y end;");
    let program = session.parse("test.rung", text).unwrap();
    let (trace, _) = session.record(&program, Explain::default());
    let steps = trace.sections.iter().flat_map(|section| &section.steps);
    let places: Vec<_> = steps.map(|step| (step.rule, trace.text(step.span))).collect();
    for (rule, source) in [
        ("Def", "f x = match x with | (y, _) => not y end"),
        ("App", "not y"),
        ("Pattern", "(y, _)"),
        ("Constraint", "y"),
        ("Unify", "y"),
        ("Learn", "x"),
        ("Substitute", "f"),
        ("Term", "y"),
    ] {
        assert!(places.contains(&(rule, source.into())), "{rule} is not at {source}: {places:?}");
    }
}

#[test]
fn a_step_knows_its_context_even_where_the_text_leaves_it_out() {
    let mut session = session();
    let program =
        session.parse("test.rung", r"\(n : Integer). let m = n; match m with | k => k end");
    let (trace, _) = session.record(&program.unwrap(), Explain::default());
    let context =
        |rule| &trace.sections[0].steps.iter().find(|step| step.rule == rule).unwrap().context;
    assert_eq!(*context("Def"), ["n : Integer"]);
    assert_eq!(*context("Pattern"), ["n : Integer", "m : Integer"]);
}
