//! The passes that move, copy or remove code, and what each release's version of them does to
//! debug info. They edit a module in place: a global, instruction or node that survives keeps its
//! id, so whoever needs the input as it was clones the context first.

mod dead_arguments;
mod dead_debug_info;
mod edit;
mod merge;
mod references;
mod remarks;
mod replace;
mod salvage;
mod sink;
mod strip;
mod summary;

pub use merge::{Level, MergeOptions};
pub(crate) use references::References;
pub use remarks::{Effect, Remark};

use std::str::FromStr;

use crate::analysis::verify::{self, Problem};
use crate::format::text::{self};
use crate::ir::{Context, Module, keywords};
use crate::strings::did_you_mean;
use crate::transform::clone::{self, Abort, CloneCall};
use crate::transform::release::{Area, Behaviour, Fix};
use remarks::Log;

keywords! {
    /// Named as `-passes=` spells them.
    pub enum Pass {
        DeadArguments = b"deadargelim",
        Sink = b"instcombine-sink",
        Merge = b"mergesimilarfunc",
        StripDeadDebugInfo = b"strip-dead-debug-info",
        StripDebug = b"strip-debug",
        PrintDebugInfo = b"print<module-debuginfo>",
        Verify = b"verify",
    }
}

impl FromStr for Pass {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::from_word(name.as_bytes()).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|pass| pass.word()).collect();
            let help = did_you_mean(name.as_bytes(), &names);
            let help = help.unwrap_or_else(|| format!("it has {}", names.join(", ")));
            format!("Clonescope has no pass `{name}`; {help}")
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    pub passes: Vec<Pass>,
    /// `-run-twice`: the passes run on the module and on a clone of it.
    pub twice: bool,
    pub merging: MergeOptions,
}

/// What a run leaves besides the module.
#[derive(Default)]
pub struct Outcome {
    /// Empty unless the run was traced.
    pub remarks: Vec<Remark>,

    /// What the printing passes wrote.
    pub printed: String,
    /// The errors of the first `verify` that found any.
    pub rejected: Vec<Problem>,
    /// The first point at which LLVM would have stopped.
    pub abort: Option<Abort>,
    pub twice: Option<Twice>,
}

/// The other half of `-run-twice`. The module and the rest of the outcome are the second run's.
pub struct Twice {
    /// The result of the first run, in the same context.
    pub first: Module,
    /// Whether the two results print differently.
    pub differs: bool,
    /// Whether the second run was on the clone, and the first on the input.
    pub second_is_clone: bool,
}

/// What every pass works with.
struct Env<'a> {
    ctx: &'a mut Context,
    behaviour: Behaviour,
    log: Log,
}

impl Pipeline {
    pub fn from_names(names: &[impl AsRef<str>], twice: bool) -> Result<Self, String> {
        let passes = names.iter().map(|name| name.as_ref().parse()).collect::<Result<_, _>>()?;
        Ok(Self { passes, twice, merging: MergeOptions::default() })
    }

    /// Whether switching a fix could change what it does.
    pub fn consults(&self, fix: Fix) -> bool {
        let has = |pass| self.passes.contains(&pass);
        match fix.area() {
            // The finder is part of cloning, and so is the copy that merging starts from.
            Area::Cloning => {
                self.twice
                    || [Pass::Merge, Pass::StripDeadDebugInfo, Pass::PrintDebugInfo].into_iter().any(has)
            }
            Area::RunTwice => self.twice,
            Area::DeadArguments => has(Pass::DeadArguments),
            Area::Sinking => has(Pass::Sink),
            Area::Salvaging => has(Pass::Sink) || has(Pass::Merge),
            Area::DeadDebugInfo => has(Pass::StripDeadDebugInfo),
        }
    }

    /// Runs the passes in order. `traced` asks for remarks.
    pub fn run(&self, ctx: &mut Context, module: &mut Module, behaviour: Behaviour, traced: bool) -> Outcome {
        if !self.twice {
            return self.run_once(ctx, module, behaviour, traced);
        }
        let cloned = clone::run(ctx, module, &CloneCall::Module { only: None }, behaviour, false);
        let mut first = cloned.module;
        let second_is_clone = behaviour.has(Fix::RunTwiceOnClone);
        if second_is_clone {
            std::mem::swap(module, &mut first);
        }
        self.run_once(ctx, &mut first, behaviour, false);
        // The second run may change nodes that the two modules share.
        let first_text = text::print(ctx, &first);
        let outcome = self.run_once(ctx, module, behaviour, traced);
        let differs = first_text != text::print(ctx, module);
        let twice = Twice { first, differs, second_is_clone };
        Outcome { abort: cloned.abort.or(outcome.abort), twice: Some(twice), ..outcome }
    }

    fn run_once(
        &self,
        ctx: &mut Context,
        module: &mut Module,
        behaviour: Behaviour,
        traced: bool,
    ) -> Outcome {
        let mut env = Env { ctx, behaviour, log: Log::new(traced) };
        let mut outcome = Outcome::default();
        for &pass in &self.passes {
            env.log.pass = pass;
            match pass {
                Pass::DeadArguments => dead_arguments::run(&mut env, module),
                Pass::Sink => sink::run(&mut env, module),
                Pass::Merge => merge::run(&mut env, module, self.merging, &mut outcome),
                Pass::StripDeadDebugInfo => dead_debug_info::run(&mut env, module),
                Pass::StripDebug => strip::run(&mut env, module),
                Pass::PrintDebugInfo => summary::write(&env, module, &mut outcome.printed),
                Pass::Verify if outcome.rejected.is_empty() => outcome.rejected = errors(env.ctx, module),
                Pass::Verify => {}
            }
        }
        Outcome { remarks: env.log.into_remarks(), ..outcome }
    }
}

pub(crate) fn errors(ctx: &Context, module: &Module) -> Vec<Problem> {
    verify::verify(ctx, module).into_iter().filter(Problem::is_error).collect()
}
