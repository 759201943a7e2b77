//! Zonking: writing every hole's solution into an elaborated term.
//!
//! Checking never does this, since solutions share and a zonked term cannot. The passes that come
//! after it do, and so they need know nothing about holes.

use crate::env::Env;
use crate::machine::Machine;
use crate::policy::Folded;
use crate::support::diagnostic::Result;
use crate::support::limits::check_stack;
use crate::term::{Level, Mode, Term};
use crate::value::Value;

/// What stands in for a part that the caller has no use for.
const LEFT_OUT: Term = Term::Integer(0);

/// Which parts of a term the caller has a use for.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    All,
    Runtime,
    /// The runtime parts, and whatever a `let` says or defines.
    RuntimeAndLets,
}

pub struct Zonk<'a> {
    pub machine: &'a mut Machine,
    pub detail: Detail,
    /// The variables before this level are not the term's own. They are left as they are, and a
    /// hole that sees only them is left out.
    pub outer: Level,
}

/// A place in the term. A `Rebind` makes the depth of the result differ from that of the source.
#[derive(Clone)]
struct Site {
    env: Env,
    source: Level,
    result: Level,
}

impl Machine {
    /// Zonks a top-level term, all of it.
    pub fn zonk(&mut self, term: &Term) -> Result<Term> {
        self.write_out(term, Detail::All)
    }

    pub fn write_out(&mut self, term: &Term, detail: Detail) -> Result<Term> {
        let withheld = self.fuel.begin_writing();
        let mut zonk = Zonk { machine: self, detail, outer: Level(0) };
        let term = zonk.term(term, &Env::default(), Level(0));
        self.fuel.end_writing(withheld).and(term)
    }
}

impl Zonk<'_> {
    pub fn term(&mut self, term: &Term, env: &Env, depth: Level) -> Result<Term> {
        self.visit(term, &Site { env: env.clone(), source: depth, result: depth })
    }

    fn visit(&mut self, term: &Term, site: &Site) -> Result<Term> {
        check_stack()?;
        match term {
            Term::Local(index, span) => {
                match (index.to_level(site.source), site.env.lookup(*index)) {
                    (level, _) if level < self.outer => {
                        Ok(Term::Local(level.to_index(site.result), *span))
                    }
                    (_, Value::Variable(level, _)) => {
                        Ok(Term::Local(level.to_index(site.result), *span))
                    }
                    _ => self.by_evaluation(term, site),
                }
            }
            Term::Hole(id, _) if self.outer > Level(0) && self.machine[*id].scope < self.outer => {
                Ok(LEFT_OUT)
            }
            _ if has_hole_at_head(term) => self.by_evaluation(term, site),
            Term::Rebind(rebind) => {
                let source = Level(site.source.0 - rebind.drop as u32).plus(rebind.bind.len());
                self.visit(
                    &rebind.body,
                    &Site {
                        env: self.machine.rebound(rebind, &site.env),
                        source,
                        result: site.result,
                    },
                )
            }
            _ => term.map(|part, position| {
                let detail = match (self.detail, term) {
                    _ if position.mode == Mode::Runtime => self.detail,
                    (Detail::All, _) | (Detail::RuntimeAndLets, Term::Let(_) | Term::Fix(_)) => {
                        Detail::All
                    }
                    _ => return Ok(LEFT_OUT),
                };
                let mut site = site.clone();
                for &mode in position.binders {
                    let env = site.env.push(Value::Variable(site.result, mode));
                    site = Site { env, source: site.source.plus(1), result: site.result.plus(1) };
                }
                Zonk { machine: self.machine, detail, outer: self.outer }.visit(part, &site)
            }),
        }
    }

    fn by_evaluation(&mut self, term: &Term, site: &Site) -> Result<Term> {
        let value = self.machine.delay(term, &site.env);
        self.machine.quote_folded(value, site.result, Folded::in_full())
    }
}

fn has_hole_at_head(term: &Term) -> bool {
    match term {
        Term::Apply(apply) => has_hole_at_head(&apply.function),
        Term::Rebind(rebind) => matches!(rebind.body, Term::Hole(..)),
        _ => matches!(term, Term::Hole(..)),
    }
}
