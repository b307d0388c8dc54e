//! `clonescope opt`. The engine reads `opt`'s flags, which clap cannot: they have one dash.

use std::ffi::OsString;

use clap::Parser;
use clonescope::run::{Command, Invocation, OPTIONS, Topic, Usage};

use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Exit, engine, messages};

const FLAGS: &str = "\
Flags of opt:
  -passes=A,B      Run these passes in order; `-A -B` does the same
  -o FILE          Write to this file, not to standard output
  -S               Write text, which is all that Clonescope writes
  -run-twice       Run the passes on the module and on a clone, and compare the results
  -disable-output  Write no module
  -disable-verify  Do not verify the result
  -verify-each     Verify after each pass

Passes:
  deadargelim              Remove arguments and results that nothing needs
  instcombine-sink         Sink instructions and remove dead ones; `instcombine` runs this
  mergesimilarfunc         Merge equal and similar functions; see docs/passes.md for its options
  strip-dead-debug-info    Remove the debug info of globals and units that are gone
  strip-debug              Remove all debug info
  print<module-debuginfo>  List the units, subprograms, global variables and types
  verify                   Run the verifier";

#[derive(clap::Args)]
#[command(disable_help_flag = true, after_help = FLAGS)]
pub struct Opt {
    /// The file, opt's flags, and --llvm, --with or --without
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

/// Run passes, with the flags of LLVM's opt
#[derive(Parser)]
#[command(override_usage = "clonescope opt [FILE] [FLAGS] [OPTIONS]", no_binary_name = true, after_help = FLAGS)]
struct OwnOptions {
    #[command(flatten)]
    behaviour: BehaviourOptions,
}

impl Opt {
    pub fn run(self) -> Exit {
        let (own, flags) = split(self.words);
        let settings = OwnOptions::parse_from(own).behaviour.settings()?;
        let invocation = Invocation::parse(&flags)
            .map_err(|(Usage::Unsupported(message) | Usage::Wrong(message))| messages::refuse(&message))?;
        let file = invocation.input.clone().unwrap_or("-".into());
        let output = Output { output: invocation.output.clone() };
        engine::run(&file, Command::Opt(invocation), &settings, &output)
    }
}

/// Clonescope's own options with their values, and all the other words.
fn split(words: Vec<OsString>) -> (Vec<OsString>, Vec<OsString>) {
    let mut is_value = false;
    words.into_iter().partition(|word| {
        let word = &*word.to_string_lossy();
        let name = word.split('=').next().and_then(|flag| flag.strip_prefix("--"));
        let own = OPTIONS.iter().find(|option| option.topic == Topic::Behaviour && Some(option.name) == name);
        let awaits_value = own.is_some_and(|option| option.value.is_some()) && !word.contains('=');
        std::mem::replace(&mut is_value, awaits_value) || own.is_some() || matches!(word, "--help" | "-h")
    })
}
