//! An index of the trace by node, for finding what the mapper did with each node and how it got there.

use cranelift_entity::SecondaryMap;

use crate::ir::{GlobalId, MdId};
use crate::transform::trace::{Decision, Event, Omission, PinReason, Policy, Step, Trace, Via};

/// What the mapper decided when it met a node.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    pub(crate) image: MdId,
    pub(crate) decision: Decision,
    pub(crate) via: Via,
}

#[derive(Clone, Copy)]
pub(crate) struct Pin {
    pub(crate) function: GlobalId,
    pub(crate) reason: PinReason,
}

pub(crate) struct History {
    pub(crate) trace: Trace,
    /// The index in the trace of each step.
    steps: Vec<u32>,
    /// For each node, the number of the step at which the mapper met it, counted from 1.
    met: SecondaryMap<MdId, u32>,
    pinned: SecondaryMap<MdId, u32>,
    /// For a node that a clone made, the step that made it.
    made: SecondaryMap<MdId, u32>,
    omissions: Vec<Omission>,
    keeps_all: bool,
}

impl History {
    pub(crate) fn new(trace: Trace) -> Self {
        let (mut met, mut pinned, mut made) = (SecondaryMap::new(), SecondaryMap::new(), SecondaryMap::new());
        let (mut steps, mut omissions, mut keeps_all) = (Vec::new(), Vec::new(), false);
        for (&event, position) in trace.events().iter().zip(0..) {
            let step = match event {
                Event::Step(step) => step,
                Event::Omitted(omission) => {
                    omissions.push(omission);
                    continue;
                }
                _ => continue,
            };
            steps.push(position);
            let count = steps.len() as u32;
            match step {
                Step::Mapped { node, image, .. } => {
                    met[node] = count;
                    if image != node {
                        made[image] = count;
                    }
                }
                Step::Pinned { node, .. } | Step::Exempted { node, .. } => pinned[node] = count,
                Step::Renumbered { image, .. } => made[image] = count,
                Step::Function { policy, .. } => keeps_all |= policy == Policy::KeepAll,
                _ => {}
            }
        }
        Self { trace, steps, met, pinned, made, omissions, keeps_all }
    }

    /// Whether a transform made the result from the input, so that an id means the same on both sides.
    pub(crate) fn is_known(&self) -> bool {
        self.trace.is_full()
    }

    pub(crate) fn step_count(&self) -> u32 {
        self.steps.len() as u32
    }

    /// The step of that number, counted from 1.
    pub(crate) fn step(&self, number: u32) -> Option<Step> {
        match self.trace.events()[*self.steps.get(number.checked_sub(1)? as usize)? as usize] {
            Event::Step(step) => Some(step),
            _ => None,
        }
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> {
        (1..=self.step_count()).filter_map(|number| self.step(number))
    }

    pub(crate) fn omissions(&self) -> &[Omission] {
        &self.omissions
    }

    pub(crate) fn meeting(&self, node: MdId) -> Option<Meeting> {
        match self.step(self.met[node])? {
            Step::Mapped { image, decision, via, .. } => Some(Meeting { image, decision, via }),
            _ => None,
        }
    }

    pub(crate) fn pin(&self, node: MdId) -> Option<Pin> {
        match self.step(self.pinned[node])? {
            Step::Pinned { function, reason, .. } => Some(Pin { function, reason }),
            _ => None,
        }
    }

    /// The function whose search for debug info exempted this node from copying.
    pub(crate) fn exemption(&self, node: MdId) -> Option<GlobalId> {
        match self.step(self.pinned[node])? {
            Step::Exempted { function, .. } => Some(function),
            _ => None,
        }
    }

    /// The step that made a node.
    pub(crate) fn making(&self, node: MdId) -> Option<Step> {
        self.step(self.made[node])
    }

    /// Whether the clone ran under `RF_NoModuleLevelChanges`, so that every node maps to itself.
    pub(crate) fn keeps_all(&self) -> bool {
        self.keeps_all
    }

    /// The number of the last step that affects a node, or 0 if none does.
    pub(crate) fn settled_after(&self, node: MdId) -> u32 {
        self.met[node].max(self.pinned[node]).max(self.made[node])
    }

    /// The node through which the mapper reached `node`.
    pub(crate) fn parent(&self, node: MdId) -> Option<MdId> {
        match self.meeting(node)?.via {
            Via::Slot { parent, .. } => Some(parent),
            _ => None,
        }
    }

    /// The mapper's path from a root to `node`: each node, and how it was reached.
    pub(crate) fn path(&self, node: MdId) -> Vec<(MdId, Via)> {
        let nodes = std::iter::successors(Some(node), |&node| self.parent(node));
        let mut path: Vec<_> = nodes.filter_map(|node| Some((node, self.meeting(node)?.via))).collect();
        path.reverse();
        path
    }
}
