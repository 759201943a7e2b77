//! What the types promise, tried on random programs. For a long search:
//!
//! ```text
//! PROPTEST_CASES=1000000 PROPTEST_RNG_SEED=7 cargo test --release typing
//! ```

mod coverage;
mod explain;
mod generate;
mod ocaml;
mod reach;
mod reports;

use crate::common::{execute_in, seeded};
use crate::stage::{Command, Limits, Session};
use generate::{bare_term, mutated, typed_term};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(200))]

    /// The checker refuses nothing that the rules allow.
    #[test]
    fn a_well_typed_term_is_accepted_with_its_type((term, its_type) in typed_term()) {
        let annotated = format!("({term} : {its_type})");
        prop_assert_eq!(type_of(&annotated), type_of(&format!("val it : {its_type}; it")));
    }

    /// Soundness: well-typed programs do not go wrong.
    #[test]
    fn a_well_typed_term_does_not_go_wrong((term, _) in typed_term()) {
        prop_assert!(!goes_wrong(&term));
    }

    /// A checker that accepted everything would pass the tests above, but not this one.
    #[test]
    fn a_mutated_term_is_refused_or_still_does_not_go_wrong(term in mutated(typed_term())) {
        prop_assert!(is_error(&type_of(&term)) || !goes_wrong(&term));
    }

    /// Preservation. A normal form may have a more general type, for some code is gone from it.
    #[test]
    fn a_normal_form_keeps_its_type((term, _) in typed_term()) {
        let normal = normal_form(&term);
        prop_assume!(!is_error(&normal));
        let principal = type_of(&term);
        prop_assert_eq!(type_of(&format!("let it : {principal} = {normal}; it")), principal);
    }

    #[test]
    fn a_printed_normal_form_reads_back_as_an_equal_term((term, its_type) in typed_term()) {
        let normal = normal_form(&term);
        let annotated = format!("({normal} : {its_type})");
        prop_assume!(!is_error(&type_of(&annotated)));
        prop_assert_eq!(session().equal(&term, &annotated), Ok(true));
        prop_assert_eq!(normal_form(&annotated), normal);
    }

    #[test]
    fn a_printed_type_reads_back_as_an_annotation((term, _) in typed_term()) {
        let printed = type_of(&term);
        prop_assert_eq!(type_of(&format!("let it : {printed} = {term}; it")), printed);
    }

    /// OCaml infers principal types too, and shares no code with us.
    #[test]
    #[ignore = "needs ocamlc"]
    fn ocaml_gives_the_same_type_or_also_refuses(
        term in prop_oneof![bare_term().prop_map(|(term, _)| term), mutated(bare_term())]
    ) {
        let ours = Some(type_of(&term)).filter(|printed| !is_error(printed));
        prop_assert_eq!(ours.map(|printed| ocaml::our_type(&printed)), ocaml::type_of(&term));
    }
}

/// A session that gives up soon, for a mutated term may loop.
fn session() -> Session {
    let mut session = Session::new(Limits { fuel: Some(100_000), ..Limits::with_stack(1 << 20) });
    let list = "data List a where | nil : List a | cons : a -> List a -> List a;";
    execute_in(&mut session, Command::Load, list);
    session
}

fn type_of(term: &str) -> String {
    execute_in(&mut session(), Command::Type, term)
}

fn normal_form(term: &str) -> String {
    execute_in(&mut session(), Command::Normalise, term)
}

fn is_error(printed: &str) -> bool {
    printed.contains(" error: ") || printed.starts_with("Unknown name")
}

/// `nf` goes under λs, and so reaches code that `run` does not. An overflow is no fault of a type.
fn goes_wrong(term: &str) -> bool {
    let printed = [execute_in(&mut session(), Command::Run, term), normal_form(term)];
    printed.iter().any(|printed| printed.starts_with("Runtime error"))
}
