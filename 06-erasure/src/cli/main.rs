//! The binary: reads the arguments and the files, and prints what the library finds.

use erasure as stage;

mod arguments;
mod entry;
mod out;
mod repl;
mod statements;
mod terminal;

use arguments::{Action, Arguments};
use clap::Parser;
use stage::{Limits, Session};
use std::thread::Builder;
use terminal::{Status, Terminal};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Room for a million nested calls. Only the part that is used takes memory.
const STACK: usize = 1536 << 20;
/// For a system that caps a process's address space.
const SMALL_STACK: usize = 128 << 20;
/// What the library's stack budget leaves for everything else.
const STACK_MARGIN: usize = 16 << 20;

fn main() {
    let start = |stack| Builder::new().stack_size(stack).spawn(move || work(stack));
    match start(STACK).or_else(|_| start(SMALL_STACK)) {
        Ok(worker) => drop(worker.join()),
        Err(error) => eprintln!("Limit error: cannot reserve the stack: {error}"),
    }
    std::process::exit(Status::Wrong as i32);
}

fn work(stack: usize) {
    let arguments = Arguments::parse();
    arguments.validate();
    let limits = Limits::with_stack(stack - STACK_MARGIN);
    let limits = Limits { fuel: arguments.fuel, interrupt: Some(&repl::INTERRUPT), ..limits };
    let resident = || memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
    let limits = Limits { resident: Some(resident), ..limits };
    let mut terminal = Terminal::new(Session::new(limits));
    terminal.session.options = arguments.options();
    let status = serve(&mut terminal, arguments);
    // The system frees a large program's memory far sooner than its destructors would.
    terminal.exit(status)
}

fn serve(terminal: &mut Terminal, arguments: Arguments) -> Status {
    if statements::is_wanted(&arguments) {
        return statements::serve(terminal, &arguments).unwrap_or_else(|failure| failure);
    }
    let action = arguments.action.unwrap_or(Action::Repl);
    for path in &arguments.load {
        match terminal.load(path) {
            Status::Success => {}
            failure => return failure,
        }
    }
    match action {
        Action::Repl => repl::start(terminal),
        Action::Compile { input, out: Some(path) } => {
            out::perform(terminal, Action::Compile { input, out: None }, &path)
        }
        action => terminal.perform(action),
    }
}
