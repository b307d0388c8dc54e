//! `mergesimilarfunc`, a pass that was proposed for LLVM and never released. Equal functions become
//! one. Similar ones become thunks that call `NAME__merged` with a number, on which it switches
//! wherever they differ. Debug info takes no part in any decision.

mod attachments;
mod candidates;
mod groups;
mod identical;
mod locations;
mod outline;
mod similar;
mod thunk;
mod weave;

use foldhash::HashSet;

use super::Env;
use super::references::References;
use crate::ir::{DataLayout, GlobalId, Interposition, Module, Sym, keywords};
use crate::transform::trace::PassLimit;
use outline::{Outline, Outliner};

keywords! {
    /// Which functions may be merged.
    pub enum Level {
        None = b"none",
        /// Those marked `optsize` or `minsize`.
        Size = b"size",
        All = b"all",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct MergeOptions {
    pub level: Level,
    /// A function of one block needs this many instructions.
    pub min_insts: usize,
    /// Functions that differ need more instructions than this.
    pub diff_min_insts: usize,
    /// How many of their instructions may differ.
    pub max_diff: usize,
    /// More than this percentage of their instructions must be equal.
    pub min_similarity: usize,
    /// An equal function whose address does not matter becomes an alias, not a thunk.
    pub global_aliases: bool,
}

impl Default for MergeOptions {
    fn default() -> Self {
        Self {
            level: Level::Size,
            min_insts: 4,
            diff_min_insts: 15,
            max_diff: 8,
            min_similarity: 70,
            global_aliases: false,
        }
    }
}

struct Merger<'a, 'e> {
    env: &'a mut Env<'e>,
    options: MergeOptions,
    layout: DataLayout,
    references: References,
    interposition: Interposition,
    /// The names of the module's globals.
    names: HashSet<Sym>,
}

pub(super) fn run(env: &mut Env, module: &mut Module, options: MergeOptions) {
    let ctx = &*env.ctx;
    let references = References::of(ctx, module);
    let is_candidate = |&function: &GlobalId| candidates::is_candidate(ctx, &references, function, options);
    let mut functions: Vec<GlobalId> = module.functions.iter().copied().filter(is_candidate).collect();
    let mut merger = Merger {
        layout: DataLayout::of(ctx, module),
        interposition: Interposition::of(ctx, module),
        names: module.globals().map(|global| ctx.globals[global].name).collect(),
        references,
        env,
        options,
    };

    let mut outlines = merger.outlines(&functions);
    let folded = merger.fold_identical(module, &outlines);
    if !folded.is_empty() {
        // Calls now name other functions, which can make their callers more alike.
        functions.retain(|&function| !folded.contains(function));
        outlines = merger.outlines(&functions);
    }

    for function in groups::crowded(&outlines, options) {
        merger.env.trace.meet_limit(PassLimit::MergeNeighbours, function);
    }
    let merged_after = merger.merge_groups(&groups::similar(&outlines, options));
    let with_merged = |function: &GlobalId| [Some(*function), merged_after.get(function).copied()];
    module.functions = module.functions.iter().flat_map(with_merged).flatten().collect();
}

impl Merger<'_, '_> {
    fn outlines(&mut self, functions: &[GlobalId]) -> Vec<Outline> {
        let mut outliner = Outliner::new(self.env.ctx, &mut self.layout, self.interposition);
        functions.iter().filter_map(|&function| outliner.outline(function)).collect()
    }
}
