//! The transform step of a run: a clone or a pipeline of passes, and what it leaves for the judge.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::call;
use super::task::{Refusal, Task, Trial};
use crate::analysis::Analysis;
use crate::analysis::diff::{Diff, Version};
use crate::format::text::SourceMap;
use crate::hashing::BulkDigest;
use crate::ir::{Context, Module};
use crate::present::verdict::Maker;
use crate::transform::clone::{self, CloneCall, Cloned};
use crate::transform::lineage::Lineage;
use crate::transform::passes::Pipeline;
use crate::transform::release::Behaviour;
use crate::transform::trace::Trace;

pub(super) struct Transformed {
    ctx: Rc<Context>,
    module: Module,
    trace: Trace,
    /// "CloneModule, LLVM 6"
    title: String,
    /// What the printing passes wrote.
    printed: String,
    /// For a clone, what was called, and where each new node came from.
    clone: Option<(CloneCall, Lineage)>,
}

impl Task {
    /// Carries out the task's clone or passes on a module that is in `ctx`.
    pub(super) fn transform(
        &self,
        mut ctx: Context,
        module: &Module,
        source_map: &SourceMap,
        behaviour: Behaviour,
    ) -> Result<Transformed, Refusal> {
        if let Some(pipeline) = self.pipeline().map_err(Refusal::Settings)? {
            return Ok(self.run_passes(&pipeline, ctx, module.clone(), behaviour));
        }
        let call = call::resolve(&mut ctx, module, source_map, &self.operation).map_err(Refusal::Settings)?;
        let mut trace = Trace::full();
        let Cloned { module, lineage } = clone::run(&mut ctx, module, &call, behaviour, &mut trace);
        let title = format!("{}, LLVM {}", call.function_name(behaviour), behaviour.release);
        Ok(Transformed {
            ctx: ctx.into(),
            module,
            trace,
            title,
            printed: String::new(),
            clone: Some((call, lineage)),
        })
    }

    fn run_passes(
        &self,
        pipeline: &Pipeline,
        mut ctx: Context,
        mut module: Module,
        behaviour: Behaviour,
    ) -> Transformed {
        let mut trace = Trace::full();
        let byproducts =
            pipeline.run(&mut ctx, &mut module, self.in_effect(behaviour), &mut trace, &mut |_, _| {});
        let mut parts: Vec<&str> = pipeline.passes.iter().map(|pass| pass.word()).collect();
        parts.extend((!self.merge_flags().is_empty()).then_some("options from RUN line"));
        parts.extend(pipeline.twice.then_some("run twice"));
        parts.extend(byproducts.differing.map(|_| "on the clone"));
        let title = if parts.is_empty() { "No passes".into() } else { parts.join(", ") };
        let title = format!("{title}, LLVM {}", behaviour.release);
        Transformed { ctx: ctx.into(), module, trace, title, printed: byproducts.printed, clone: None }
    }
}

impl Transformed {
    /// The context, if the input is still in it unchanged.
    pub(super) fn context_with_input(&self) -> Option<Rc<Context>> {
        let (_, lineage) = self.clone.as_ref()?;
        (lineage.mutated.is_empty() && lineage.block.is_none()).then(|| self.ctx.clone())
    }

    /// Two transforms of one input that have the same digest did the same, and so are judged alike.
    pub(super) fn digest(&self) -> u64 {
        let mut digest = BulkDigest::default();
        (&self.ctx, &self.module, self.trace.events(), &self.printed).hash(&mut digest);
        digest.finish()
    }

    /// `before` is the input as it was read, with the ids that the transform was given.
    pub(super) fn judge(self, before: Rc<Version>) -> Trial {
        let after = Version::made(self.ctx, self.module);
        let (diff, maker) = match &self.clone {
            Some((call, lineage)) => (Diff::of_clone(before, after, call, lineage), Maker::Clone),
            None => (Diff::by_structure(before, after), Maker::Passes),
        };
        let trial = Trial::new(Analysis::new(diff, self.trace), maker, self.title);
        Trial { call: self.clone.map(|(call, _)| call), printed: self.printed, ..trial }
    }
}
