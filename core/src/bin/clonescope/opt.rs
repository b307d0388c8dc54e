//! `clonescope opt`. The engine reads `opt`'s flags, which clap cannot: they have one dash.

use std::ffi::OsString;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::Path;

use clap::Parser;
use clonescope::session::opt::{self, Invocation, Usage};
use clonescope::strings::visible;

use crate::input::Input;
use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Found, Refused, Status, messages};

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
    pub fn run(self) -> Status {
        let (own, flags) = split(self.words);
        let behaviour = OwnOptions::parse_from(own).behaviour.behaviour();
        let invocation = Invocation::parse(&flags)
            .map_err(|(Usage::Unsupported(message) | Usage::Wrong(message))| messages::refuse(&message))?;
        let path = invocation.input.as_deref().unwrap_or(Path::new("-"));
        let input = Input::read(path)?;
        // The end of the process frees the module quicker than dropping it would.
        let ran = ManuallyDrop::new(invocation.run(&input.name, &input.text, behaviour));

        messages::diagnostics(&input, &ran.diagnostics);
        ran.messages
            .iter()
            .for_each(|(severity, message)| messages::headline("clonescope", *severity, message));
        for line in ran.printed.lines() {
            _ = writeln!(std::io::stderr(), "{}", visible(line));
        }
        if let Some(result) = &ran.output {
            let output = Output { output: invocation.output.clone() };
            if ran.status != opt::Status::Success || matches!(result, opt::Output::Text(_)) {
                output.spare([path])?;
            }
            output.spare(&input.binary)?;
            output.write(|sink| result.write_to(sink))?;
        }
        match ran.status {
            opt::Status::Success => Ok(Found::Nothing),
            opt::Status::Failure => Ok(Found::Something),
            opt::Status::Unreadable => Err(Refused),
        }
    }
}

/// Clonescope's own options with their values, and all the other words.
fn split(words: Vec<OsString>) -> (Vec<OsString>, Vec<OsString>) {
    let mut is_value = false;
    words.into_iter().partition(|word| {
        let takes_value = |name: &str| matches!(name, "--llvm" | "--with" | "--without");
        let word = &*word.to_string_lossy();
        let name = word.split('=').next().unwrap_or_default();
        std::mem::replace(&mut is_value, takes_value(word))
            || takes_value(name)
            || matches!(name, "--odr" | "--help" | "-h")
    })
}
