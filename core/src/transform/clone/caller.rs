//! What the caller of `CloneFunctionInto` does before and after the call, whether correct or not.

use super::Cloner;
use crate::ir::{GlobalId, MdId, Module};
use crate::transform::trace::{PinReason, Step, Via};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caller {
    /// The new function is added to the module only after the call.
    pub no_parent: bool,
    /// Nodes that are mapped to themselves before the call.
    pub pins: Vec<MdId>,
    /// After the call, all named metadata is mapped through the same value map.
    pub remap_named: bool,
}

impl Cloner<'_> {
    /// Makes `call`, a clone of `function`, with this caller's steps around it, and gives the resulting
    /// module.
    pub(super) fn called_by(
        &mut self,
        caller: &Caller,
        function: GlobalId,
        call: impl FnOnce(&mut Self) -> Module,
    ) -> Module {
        self.has_parent = !caller.no_parent;
        caller.pins.iter().for_each(|&node| self.mapper.pin(node, function, PinReason::Caller));
        let mut result = call(self);
        if caller.remap_named {
            self.mapper.keep_only_the_map();
            for named in &mut result.named_metadata {
                self.mapper.trace.record(Step::Named { name: named.name });
                for node in &mut named.nodes {
                    *node = self.mapper.node(*node, Via::Named(named.name));
                }
            }
        }
        result
    }
}
