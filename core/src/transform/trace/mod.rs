//! The *trace*: the record of what a transform did, in order. Every explanation is built from it.

mod edits;
mod steps;

pub(crate) use edits::{Action, DeadValue, Local, Occasion, Salvage};
pub use edits::{Edit, Effect};
pub(crate) use steps::{Decision, PinReason, Policy, Reuse, Step, Unpinned, Via};

use super::passes::Pass;
use crate::ir::{GlobalId, MdId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    Step(Step),
    Omitted(Omission),
    /// The events that follow are this pass's.
    Began(Pass),
    Edited(Edit),
    Aborted(Abort),
    /// One of our own limits changed what a pass did to this function.
    LimitMet(PassLimit, GlobalId),
    /// Under `-run-twice`, the module and its clone gave different texts.
    RunsDiffered,
}

/// The [limits](crate::limits) on passes that LLVM does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PassLimit {
    ResultMembers,
    SinkMoves,
    LocalUses,
    Salvages,
    SalvagedElements,
    MergeNeighbours,
    CallSites,
}

/// What a clone left undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Omission {
    Ifunc(GlobalId),
    SourceFilename,
    /// The copy of a block was not joined to its function's edges and phis.
    Edges,
    /// The clone got no subprogram of its own, as the original is to give up its body.
    OwnSubprogram,
    /// Some of the clone's compile units may be missing from the target's `!llvm.dbg.cu`.
    Units(UnitLister),
}

/// Who lists the compile units of a function that is cloned into another module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UnitLister {
    /// The cloner, as far as its search finds them.
    Search,
    Caller,
    Nobody,
}

/// A point at which LLVM would have stopped. The transform goes on, as with assertions off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Abort {
    /// The search of `function` met an import of a kind that it has no case for.
    UnexpectedImport { function: GlobalId, import: MdId },
    /// A function with a subprogram was cloned within its module without `ModuleLevelChanges`.
    SubprogramNotCloned { function: GlobalId, subprogram: MdId },
}

impl Abort {
    /// The input's node that it is about.
    pub fn node(self) -> MdId {
        let (Self::UnexpectedImport { import: node, .. }
        | Self::SubprogramNotCloned { subprogram: node, .. }) = self;
        node
    }
}

/// By default a trace keeps only the events that are always reported to the user. Each other event then costs
/// one branch that is never taken.
#[derive(Default)]
pub struct Trace {
    events: Vec<Event>,
    is_full: bool,
}

impl Trace {
    pub fn full() -> Self {
        Self { events: Vec::new(), is_full: true }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.is_full
    }

    #[inline]
    pub(super) fn record(&mut self, event: impl Into<Event>) {
        if self.is_full {
            self.events.push(event.into());
        }
    }

    /// Records an event even if the trace is not full.
    pub(super) fn announce(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(super) fn meet_limit(&mut self, limit: PassLimit, function: GlobalId) {
        let event = Event::LimitMet(limit, function);
        if self.events.last() != Some(&event) {
            self.announce(event);
        }
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    /// The first point at which LLVM would have stopped.
    pub fn abort(&self) -> Option<Abort> {
        self.events
            .iter()
            .find_map(|&event| if let Event::Aborted(abort) = event { Some(abort) } else { None })
    }

    /// What the passes did to debug info, each with its pass.
    pub fn edits(&self) -> impl Iterator<Item = (Pass, Edit)> {
        let mut running = None;
        self.events.iter().filter_map(move |&event| {
            match event {
                Event::Began(pass) => running = Some(pass),
                Event::Edited(edit) => return Some((running?, edit)),
                _ => {}
            }
            None
        })
    }
}

impl From<Step> for Event {
    fn from(step: Step) -> Self {
        Self::Step(step)
    }
}

impl From<Omission> for Event {
    fn from(omission: Omission) -> Self {
        Self::Omitted(omission)
    }
}

impl From<Edit> for Event {
    fn from(edit: Edit) -> Self {
        Self::Edited(edit)
    }
}
