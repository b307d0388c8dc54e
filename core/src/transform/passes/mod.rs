//! The passes that move, copy or remove code, and what each release's version of them does to debug info.
//! They edit a module in place: a global, instruction or node that survives keeps its id, so a caller that
//! needs the unchanged input must clone the context first.

mod dead_arguments;
mod dead_debug_info;
mod edit;
mod merge;
mod references;
mod replace;
mod salvage;
mod sink;
mod strip;
mod summary;

pub use merge::{Level, MergeOptions};
pub(crate) use references::References;

use std::str::FromStr;

use crate::format::text;
use crate::ir::{Context, Module, keywords};
use crate::strings::did_you_mean;
use crate::transform::clone::{self, CloneCall};
use crate::transform::release::{Area, Behaviour, Fix};
use crate::transform::trace::{Event, Trace};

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

/// What a run leaves besides the module and the trace.
#[derive(Default)]
pub struct Byproducts {
    /// What the printing passes wrote.
    pub printed: String,
    /// If the two runs of `-run-twice` print differently, the result of the first, in the same
    /// context. All else is the second run's.
    pub(crate) differing: Option<Module>,
}

/// What every pass works with.
struct Env<'a> {
    ctx: &'a mut Context,
    behaviour: Behaviour,
    trace: &'a mut Trace,
}

impl Pipeline {
    pub fn from_names(names: &[impl AsRef<str>], twice: bool) -> Result<Self, String> {
        let passes = names.iter().map(|name| name.as_ref().parse()).collect::<Result<_, _>>()?;
        Ok(Self { passes, twice, merging: MergeOptions::default() })
    }

    /// Whether switching a fix could change what the pipeline does.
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

    /// Runs the passes in order. `verify` is called for each [`Pass::Verify`].
    pub fn run(
        &self,
        ctx: &mut Context,
        module: &mut Module,
        behaviour: Behaviour,
        trace: &mut Trace,
        verify: &mut dyn FnMut(&Context, &Module),
    ) -> Byproducts {
        let first = self.twice.then(|| {
            let mut first =
                clone::run(ctx, module, &CloneCall::Module { only: None }, behaviour, trace).module;
            if behaviour.has(Fix::RunTwiceOnClone) {
                std::mem::swap(module, &mut first);
            }
            self.run_once(Env { ctx, behaviour, trace: &mut Trace::default() }, &mut first, &mut |_, _| {});
            // The second run may change nodes that the two modules share.
            (text::print(ctx, &first), first)
        });
        let printed = self.run_once(Env { ctx, behaviour, trace }, module, verify);
        let differing = first.filter(|(text, _)| *text != text::print(ctx, module)).map(|(_, first)| first);
        if differing.is_some() {
            trace.record(Event::RunsDiffered);
        }
        Byproducts { printed, differing }
    }

    fn run_once(
        &self,
        mut env: Env,
        module: &mut Module,
        verify: &mut dyn FnMut(&Context, &Module),
    ) -> String {
        let mut printed = String::new();
        for &pass in &self.passes {
            env.trace.record(Event::Began(pass));
            match pass {
                Pass::DeadArguments => dead_arguments::run(&mut env, module),
                Pass::Sink => sink::run(&mut env, module),
                Pass::Merge => merge::run(&mut env, module, self.merging),
                Pass::StripDeadDebugInfo => dead_debug_info::run(&mut env, module),
                Pass::StripDebug => strip::run(&mut env, module),
                Pass::PrintDebugInfo => summary::write(&env, module, &mut printed),
                Pass::Verify => verify(env.ctx, module),
            }
        }
        printed
    }
}
