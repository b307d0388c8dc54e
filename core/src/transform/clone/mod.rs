//! Cloning, as each release of LLVM does it. There is one mapper and one cloner; where releases
//! differ, they ask the [`Behaviour`] for a fix by name.

mod block;
mod call;
mod caller;
mod finder;
mod function;
mod module;
mod pins;

pub use call::{CloneCall, Mode};
pub use caller::Caller;
pub use finder::Finder;

use crate::hashing::IndexSet;
use crate::ir::{Context, MdId, Module};
use crate::transform::lineage::Lineage;
use crate::transform::mapper::Mapper;
use crate::transform::release::{Behaviour, Fix};
use crate::transform::trace::Trace;

pub struct Cloned {
    /// The result. It is in the input's context, so a node that both share has the same id.
    pub module: Module,
    pub lineage: Lineage,
}

/// Clones `module`, or a part of it. Old releases change nodes of the input as they go, and a block is copied
/// into its own function, so a caller that needs the unchanged input must clone `ctx` first.
pub fn run(
    ctx: &mut Context,
    module: &Module,
    operation: &CloneCall,
    behaviour: Behaviour,
    trace: &mut Trace,
) -> Cloned {
    let mut cloner = Cloner::new(ctx, behaviour, trace);
    let module = match *operation {
        CloneCall::Module { ref only } => cloner.module(module, only.as_ref()),
        CloneCall::Function { function, ref constants, ref caller } => {
            cloner.called_by(caller, function, |cloner| cloner.function(module, function, constants))
        }
        CloneCall::FunctionInto { function, mode, ref caller } => {
            cloner.called_by(caller, function, |cloner| {
                cloner.function_into(module, function, mode.under(behaviour))
            })
        }
        CloneCall::Block { function, block } => cloner.block(module, function, block),
    };
    Cloned { module, lineage: cloner.mapper.lineage }
}

/// Whether any clone can abort under `behaviour`.
pub(crate) fn may_abort(behaviour: Behaviour) -> bool {
    !behaviour.has(Fix::AcceptAnyImport) || !behaviour.has(Fix::CloneChangeTypes)
}

/// One value map, and the state of the clones that use it.
pub(crate) struct Cloner<'a> {
    mapper: Mapper<'a>,
    behaviour: Behaviour,
    finder: Finder,
    /// Whether the new function is in a module during the call.
    has_parent: bool,
    /// How many nodes had been changed in place at the last search.
    mutations_searched: usize,
    /// The compile units that cloning has found for the target's `!llvm.dbg.cu`, if it adds that.
    units: Option<IndexSet<MdId>>,
}

impl<'a> Cloner<'a> {
    pub(crate) fn new(ctx: &'a mut Context, behaviour: Behaviour, trace: &'a mut Trace) -> Self {
        let finder = Finder::new(behaviour);
        Self {
            mapper: Mapper::new(ctx, behaviour, trace),
            behaviour,
            finder,
            has_parent: true,
            mutations_searched: 0,
            units: None,
        }
    }

    /// For a pass that edits the module between one clone and the next.
    pub(crate) fn context(&mut self) -> &mut Context {
        self.mapper.ctx
    }
}
