//! The trace, indexed by node.

use cranelift_entity::SecondaryMap;

use crate::ir::{GlobalId, MdId};
use crate::transform::trace::{Decision, Event, PinReason, Policy, Step, Trace, Via};

/// What the mapper decided when it met a node.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub image: MdId,
    pub decision: Decision,
    pub via: Via,
}

#[derive(Clone, Copy)]
pub(super) struct Pin {
    pub function: GlobalId,
    pub reason: PinReason,
}

/// The cloning of one function's body.
#[derive(Clone, Copy)]
pub(super) struct Episode {
    pub policy: Policy,
}

pub(super) struct History {
    pub steps: Vec<Step>,
    /// For each node, one more than the index of a step.
    met: SecondaryMap<MdId, u32>,
    pinned: SecondaryMap<MdId, u32>,
    /// For a node that the clone made, the step that made it.
    made: SecondaryMap<MdId, u32>,
    episodes: SecondaryMap<GlobalId, Option<Episode>>,
}

impl History {
    pub fn new(trace: &Trace) -> Self {
        let steps: Vec<Step> = trace
            .events()
            .iter()
            .filter_map(|&event| if let Event::Step(step) = event { Some(step) } else { None })
            .collect();
        let (mut met, mut pinned, mut made) = (SecondaryMap::new(), SecondaryMap::new(), SecondaryMap::new());
        let mut episodes = SecondaryMap::<_, Option<Episode>>::new();
        for (step, count) in steps.iter().zip(1..) {
            match *step {
                Step::Mapped { node, image, .. } => {
                    met[node] = count;
                    if image != node {
                        made[image] = count;
                    }
                }
                Step::Pinned { node, .. } => pinned[node] = count,
                Step::Renumbered { image, .. } => made[image] = count,
                Step::Function { function, policy } => episodes[function] = Some(Episode { policy }),
                _ => {}
            }
        }
        Self { steps, met, pinned, made, episodes }
    }

    pub fn meeting(&self, node: MdId) -> Option<Meeting> {
        let step = (self.met[node] as usize).checked_sub(1)?;
        match self.steps[step] {
            Step::Mapped { image, decision, via, .. } => Some(Meeting { image, decision, via }),
            _ => None,
        }
    }

    pub fn pin(&self, node: MdId) -> Option<Pin> {
        match self.steps[(self.pinned[node] as usize).checked_sub(1)?] {
            Step::Pinned { function, reason, .. } => Some(Pin { function, reason }),
            _ => None,
        }
    }

    pub fn episode(&self, function: GlobalId) -> Option<Episode> {
        self.episodes[function]
    }

    /// Whether the clone made no module-level changes.
    pub fn keeps_all(&self) -> bool {
        self.episodes.values().flatten().any(|episode| episode.policy == Policy::KeepAll)
    }

    /// How many steps it takes until nothing more happens to a node; 0 if nothing ever does.
    pub fn settled_after(&self, node: MdId) -> u32 {
        self.met[node].max(self.pinned[node]).max(self.made[node])
    }

    /// The node through which the mapper came to `node`.
    pub fn parent(&self, node: MdId) -> Option<MdId> {
        match self.meeting(node)?.via {
            Via::Slot { parent, .. } => Some(parent),
            _ => None,
        }
    }

    /// The way by which the mapper came to `node`, from a root: each node, and how it was reached.
    pub fn path(&self, node: MdId) -> Vec<(MdId, Via)> {
        let nodes = std::iter::successors(Some(node), |&node| self.parent(node));
        let mut path: Vec<_> = nodes.filter_map(|node| Some((node, self.meeting(node)?.via))).collect();
        path.reverse();
        path
    }
}
