//! Matches each variable instance of the result with one of the input, and finds what it lost.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::presence::add_run;
use super::{Frame, FrameKey, FunctionVariables, Instance, LineRun, PATH_FACTOR, Seen, Stretch, ValueState};
use crate::analysis::diff::Diff;
use crate::ir::{GlobalId, MdId, Value};

pub(super) struct Pairing<'a> {
    diff: &'a Diff,
    owners: &'a Owners,
}

/// For each subprogram, the function of the input that it is attached to.
pub(super) type Owners = OnceCell<HashMap<MdId, GlobalId>>;

/// The frame of the input that a frame of the result comes from.
pub(super) struct FrameOrigin {
    pub function: GlobalId,
    pub variables: Rc<FunctionVariables>,
    pub frame: usize,
    /// Whether the frame of the result is a copy that has been inlined since.
    pub is_inlined: bool,
}

/// An instance, by its index in the frame of each side that has it.
pub(super) struct Pair {
    pub before: Option<usize>,
    pub after: Option<usize>,
    pub taken: Taken,
}

#[derive(Clone, Default)]
pub(crate) struct Taken {
    /// No record gives it a location any more, in the frame or in one of its copies.
    pub instance: bool,
    pub bits: bool,
    /// The lines at which it had a value and has none.
    pub lines: Vec<LineRun>,
    /// The lines at which it had its whole value and has only a part.
    pub weakened: Vec<LineRun>,
}

impl Taken {
    pub fn is_loss(&self) -> bool {
        self.instance || self.bits || !self.lines.is_empty()
    }
}

impl<'a> Pairing<'a> {
    pub fn new(diff: &'a Diff, owners: &'a Owners) -> Self {
        Self { diff, owners }
    }

    /// The input's frame that was inlined through the same calls, or else through only the inner ones.
    pub fn origin(
        &self,
        function: GlobalId,
        variables: &FunctionVariables,
        frame: &Frame,
    ) -> Option<FrameOrigin> {
        let (diff, before) = (self.diff, &self.diff.before);
        let subprogram = diff.nodes.origin(frame.key.subprogram)?;
        let find = |function: GlobalId, path, is_inlined| {
            let variables = before.variables(function);
            let frame = *variables.by_key.get(&FrameKey { subprogram, path, ..frame.key })?;
            Some(FrameOrigin { function, variables, frame, is_inlined })
        };
        let owner = |subprogram: MdId| {
            let owned = |&function: &GlobalId| Some((before.ctx.subprogram(function)?, function));
            let owners =
                self.owners.get_or_init(|| before.module.functions.iter().filter_map(owned).collect());
            owners.get(&diff.nodes.origin(subprogram)?).copied()
        };
        diff.globals.origin(function).and_then(|origin| find(origin, frame.key.path, false)).or_else(|| {
            let (mut inner, mut weight) = (vec![(frame.key.subprogram, 0u64)], 1u64);
            for call in variables.calls_of(frame) {
                inner.push((
                    call.caller,
                    inner[inner.len() - 1].1.wrapping_add(call.position.wrapping_mul(weight)),
                ));
                weight = weight.wrapping_mul(PATH_FACTOR);
            }
            inner
                .into_iter()
                .rev()
                .find_map(|(holder, path)| find(owner(holder)?, path, path != frame.key.path))
        })
    }

    /// The frame's instances, and then those that only its origin has.
    pub fn pairs(&self, frame: &Frame, origin: Option<&FrameOrigin>) -> Vec<Pair> {
        let earlier = origin.map(FrameOrigin::frame);
        let had = earlier.map_or(&[][..], |earlier| &earlier.instances);
        let is_common = |line: &u32| earlier.is_some_and(|earlier| earlier.lines.binary_search(line).is_ok());
        let common: Vec<u32> = frame.lines.iter().copied().filter(is_common).collect();
        let mut left: HashMap<MdId, usize> =
            had.iter().enumerate().map(|(index, old)| (old.variable, index)).collect();
        let mut pairs = Vec::with_capacity(frame.instances.len());
        for (index, new) in frame.instances.iter().enumerate() {
            let before = self.diff.nodes.origin(new.variable).and_then(|variable| left.remove(&variable));
            let taken = before.map(|old| taken(&had[old], new, &common)).unwrap_or_default();
            pairs.push(Pair { before, after: Some(index), taken });
        }
        for (index, old) in had.iter().enumerate().filter(|(_, old)| left.contains_key(&old.variable)) {
            pairs.push(Pair {
                before: Some(index),
                after: None,
                taken: taken(old, &old.emptied(&common), &common),
            });
        }
        pairs
    }
}

impl FrameOrigin {
    pub fn frame(&self) -> &Frame {
        &self.variables.frames[self.frame]
    }
}

impl Instance {
    /// This instance as it would be without any record, in a frame with these lines.
    pub(super) fn emptied(&self, lines: &[u32]) -> Self {
        let has_code = |old: &&Stretch| {
            lines.get(lines.partition_point(|&line| line < old.first)).is_some_and(|&line| line <= old.last)
        };
        let stretches =
            self.stretches.iter().filter(has_code).map(|&old| Stretch { seen: Seen::NO_VALUE, ..old });
        Self { stretches: stretches.collect(), ..Self::new(self.variable) }
    }
}

/// What an instance lost between `old` and `new`. `lines` are those that have code on both sides.
fn taken(old: &Instance, new: &Instance, lines: &[u32]) -> Taken {
    // With its code and its records gone, a variable is dead and not lost.
    let is_alive = !new.stretches.is_empty() || !new.records.is_empty();
    let loses_copy = new.located_copies < old.located_copies && new.unlocated_copies > old.unlocated_copies;
    let mut taken = Taken {
        instance: old.is_located() && is_alive && (!new.is_located() || loses_copy),
        bits: old.is_located() && new.missing_bits > old.missing_bits,
        ..Taken::default()
    };
    for now in &new.stretches {
        let overlapping = &old.stretches[old.stretches.partition_point(|was| was.last < now.first)..];
        for was in
            overlapping.iter().take_while(|was| was.first <= now.last).filter(|was| was.seen.has_value())
        {
            let (runs, state) = match now.state() {
                // A stack slot can always be read, and the line of a first assignment can end before the
                // assignment does.
                ValueState::Unassigned if new.in_slot || was.seen.contains(Seen::UNSET) => continue,
                // The line has only lost the instructions at which the variable still had a value.
                ValueState::None
                    if was.seen.contains(Seen::NO_VALUE) && new.located_records >= old.located_records =>
                {
                    continue;
                }
                ValueState::Unassigned | ValueState::None => (&mut taken.lines, ValueState::None),
                ValueState::Part if was.state() == ValueState::All => (&mut taken.weakened, ValueState::Part),
                _ => continue,
            };
            add_run(runs, lines, now.first.max(was.first), now.last.min(was.last), state);
        }
    }
    taken
}

/// Whether a function of the result has the same blocks as its origin, and uses values and blocks in the same
/// way. If its use of metadata is the same too, then its variables have the same states.
pub(super) fn keeps_flow(diff: &Diff, function: GlobalId) -> bool {
    let Some([old, new]) = diff.bodies(function) else { return false };
    let is_local = |value: &Value| matches!(value, Value::Local(_) | Value::Wrapped(_) | Value::Block(_));
    let is_kept = |(old, new): (&Value, &Value)| old == new || !(is_local(old) || is_local(new));
    old.layout == new.layout
        && old.walk().eq(new.walk())
        && old.operand_pool.len() == new.operand_pool.len()
        && old.operand_pool.iter().zip(&new.operand_pool).all(is_kept)
}
