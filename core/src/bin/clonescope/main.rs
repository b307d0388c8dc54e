//! The command line: a thin caller of the engine, with one file for each command.

mod check;
mod clone;
mod completions;
mod diff;
mod engine;
mod explain;
mod fixes;
mod input;
mod link;
mod messages;
mod opt;
mod options;
mod output;
mod print;
mod progress;
mod reduce;
mod repair;
mod test;
mod variables;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use clonescope::run::Status;

/// mimalloc asks for huge pages. With the system's allocator, page faults take a third of a run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  clang -g -O2 -S -emit-llvm main.c                  Make an input
  clonescope clone main.ll --provenance              Which nodes does a clone share?
  clonescope explain main.ll --llvm 9                What does LLVM 9 get wrong, and why?
  clonescope explain main.ll --function main --node 12
  clonescope check broken.ll                         Which mistake made the verifier fail?
  clonescope diff before.ll after.ll                 What did a pass do to the debug info?
  clonescope variables --log passes.log              Which pass made a variable optimized out?
  clonescope opt main.ll -S -passes=deadargelim
  clonescope reduce main.ll --llvm 9 --test          Make a small test of a finding

The status is 1 if the command found something, and 2 for bad usage or unreadable input.";

/// See what LLVM does to debug info, and why.
#[derive(Parser)]
#[command(name = "clonescope", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the module as LLVM would
    Print(print::Print),
    /// Print the clone of the module, or of a function or block in it
    Clone(clone::Clone),
    /// List the findings of a clone or of passes with their causes, or tell the story of one node
    Explain(explain::Explain),
    /// Run passes, with the flags of LLVM's opt
    Opt(opt::Opt),
    /// List the fixes and their releases
    Fixes(fixes::Fixes),
    /// Report errors in the module with their causes and cures, and warn of debug info that LLVM lets through
    Check(check::Check),
    /// Print the module with its debug info repaired
    Repair(repair::Repair),
    /// Say what a pass did to debug info, from two modules or a log, and fail a CI job on it
    Diff(diff::Diff),
    /// Show at which lines each source variable has a value, and which pass took it
    Variables(variables::Variables),
    /// Run the `RUN:` lines of LLVM-style tests against their `CHECK` lines
    Test(test::Test),
    /// Print a small module that has the same finding
    Reduce(reduce::Reduce),
    /// Print a link that opens a module, two modules or a pass of a log in the playground
    Link(link::Link),
    /// Print completions for a shell
    Completions(completions::Completions),
}

/// Bad usage or unreadable input, which is exit status 2. The message has been written.
struct Refused;

type Exit = Result<Status, Refused>;

fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Print(command) => command.run(),
        Command::Clone(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Opt(command) => command.run(),
        Command::Fixes(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Variables(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Repair(command) => command.run(),
        Command::Test(command) => command.run(),
        Command::Reduce(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Link(command) => command.run(),
    };
    ExitCode::from(status.unwrap_or(Status::Refused) as u8)
}
