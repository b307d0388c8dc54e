//! Finds the instructions at which the value of each debug record is still the variable's value.
//!
//! Instructions get *positions* in a walk of the dominator tree, so a record holds over one range of
//! positions, minus the ranges of the records that it dominates. A *meeting* is a block at which paths with
//! different values join. There the variable keeps a value only if `phi`s merge those values, since only then
//! are they in one place. Meetings are found from dominance frontiers, as in SSA construction, so the work
//! grows with the number of records and not of blocks.

use std::cell::OnceCell;

use cranelift_entity::SecondaryMap;
use foldhash::{HashMap, HashSet};

use super::Seen;
use super::losses::emptiness;
use crate::hashing::hash;
use crate::ir::{BlockId, Body, Chains, Context, DebugUse, Dominators, InstId, MdId, Opcode, Value};

/// The offset and size in bits, or `None` for a whole variable.
pub(super) type Fragment = Option<(u64, u64)>;

/// From this position on, a variable or a fragment of it has another value or location.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub block: BlockId,
    pub position: u32,
    pub fragment: Fragment,
    pub held: Held,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Held {
    Unset,
    Nothing,
    Memory,
    /// A value and its `DIExpression`.
    Value(Value, Option<MdId>),
    /// A digest of an argument list, and the expression.
    Values(u64, Option<MdId>),
    /// The outcome of the meeting with this number.
    Met(usize),
}

pub(super) struct Flow<'a> {
    body: &'a Body,
    dominators: Dominators,
    /// The reachable blocks, each before those that it dominates.
    blocks: Vec<BlockId>,
    places: SecondaryMap<BlockId, SourcePlace>,
    frontiers: OnceCell<SecondaryMap<BlockId, Vec<BlockId>>>,
    /// For a block with a meeting, the last positions of its predecessors, in ascending order.
    edges: SecondaryMap<BlockId, Vec<u32>>,
    copied_values: Chains<InstId>,
    /// For a `phi` or one of its incoming values, the `phi` that represents all values connected to it
    /// through `phi`s.
    webs: OnceCell<HashMap<InstId, InstId>>,
}

#[derive(Clone, Copy, Default)]
struct SourcePlace {
    start: u32,
    last: u32,
    /// The position at which the blocks that it dominates end.
    reach: u32,
    dominator: Option<BlockId>,
}

/// What the variable holds from each position on, in ascending order. It begins at position 0.
type Course = Vec<(u32, Held)>;

impl<'a> Flow<'a> {
    pub fn of(body: &'a Body) -> Self {
        let dominators = Dominators::of(body);
        let blocks = dominators.preorder(body);
        let (mut places, mut open, mut next) = (SecondaryMap::<_, SourcePlace>::new(), Vec::new(), 0);
        for &block in &blocks {
            while let Some(done) = open.pop_if(|above| !dominators.dominates(*above, block)) {
                places[done].reach = next;
            }
            let last = next + body.blocks[block].insts.len() as u32;
            places[block] =
                SourcePlace { start: next, last, reach: u32::MAX, dominator: open.last().copied() };
            open.push(block);
            next = last + 1;
        }
        Self {
            body,
            dominators,
            blocks,
            places,
            frontiers: OnceCell::new(),
            edges: SecondaryMap::new(),
            copied_values: Chains::default(),
            webs: OnceCell::new(),
        }
    }

    pub fn blocks(&self) -> &[BlockId] {
        &self.blocks
    }

    pub fn start(&self, block: BlockId) -> u32 {
        self.places[block].start
    }

    /// The value that a record gives.
    pub fn held(&mut self, ctx: &Context, debug: DebugUse) -> Held {
        match debug.value().filter(|value| emptiness(ctx, self.body, value).is_none()) {
            None => Held::Nothing,
            Some(list @ Value::ArgList { .. }) => {
                Held::Values(hash(self.body.members(&list)), debug.expression())
            }
            Some(value) => Held::Value(self.source(value), debug.expression()),
        }
    }

    /// A `phi` that has one value on all its edges is that value.
    fn source(&mut self, value: Value) -> Value {
        let body = self.body;
        let sole_value = |inst: InstId| {
            let mut values = body.operands(inst).iter().step_by(2);
            let first = values.next().filter(|_| body.insts[inst].opcode == Opcode::Phi)?;
            values.all(|other| other == first).then_some(*first)
        };
        let sole_local = |inst| match sole_value(inst)? {
            Value::Local(local) => Some(local),
            _ => None,
        };
        match value {
            Value::Local(inst) | Value::Wrapped(inst) => {
                let end = self.copied_values.end(inst, sole_local).unwrap_or(inst);
                sole_value(end).unwrap_or(Value::Local(end))
            }
            Value::Meta(md) => md.as_const().map_or(value, Value::Const),
            _ => value,
        }
    }

    /// The state of some bits from each position on, given the assignments to them in ascending order.
    pub fn follow(&mut self, assignments: &[Assignment]) -> Vec<(u32, Seen)> {
        let meetings = self.meetings(assignments);
        let mut changes: Vec<_> = (meetings.iter().enumerate())
            .map(|(number, &block)| (self.start(block), block, Held::Met(number)))
            .chain(assignments.iter().map(|each| (each.position, each.block, each.held)))
            .collect();
        changes.sort_by_key(|change| change.0);
        let course = self.course(&changes);
        let mut values = assignments.iter().map(|each| each.held).filter(|&held| held != Held::Nothing);
        let is_constant = values.next().is_none_or(|first| values.all(|other| other == first));
        let outcomes = self.outcomes(&meetings, &course, is_constant);
        let mut seen: Vec<_> =
            course.iter().map(|&(position, held)| (position, held.seen(&outcomes))).collect();
        seen.dedup_by_key(|change| change.1);
        seen
    }

    /// The blocks at whose start different assignments can arrive. Outside the block that dominates all the
    /// assignments, some path passes none of them, so no meeting there gives a value.
    fn meetings(&self, assignments: &[Assignment]) -> Vec<BlockId> {
        let [first, .., last] = assignments else { return Vec::new() };
        if first.block == last.block {
            return Vec::new();
        }
        let mut above = std::iter::successors(Some(first.block), |&block| self.places[block].dominator);
        let top = above.find(|&block| self.dominators.dominates(block, last.block)).unwrap_or(first.block);
        let frontiers = self.frontiers.get_or_init(|| self.find_frontiers());
        let (mut work, mut met, mut meetings) = (Vec::new(), HashSet::default(), Vec::new());
        for each in assignments {
            if work.last() != Some(&each.block) {
                work.push(each.block);
            }
            if each.position == self.start(each.block) {
                met.insert(each.block);
            }
        }
        while let Some(block) = work.pop() {
            for &next in &frontiers[block] {
                if next != top && self.dominators.dominates(top, next) && met.insert(next) {
                    meetings.push(next);
                    work.push(next);
                }
            }
        }
        meetings
    }

    fn find_frontiers(&self) -> SecondaryMap<BlockId, Vec<BlockId>> {
        let mut frontiers = SecondaryMap::<_, Vec<_>>::new();
        for &block in &self.blocks {
            for from in self.predecessors(block) {
                for runner in std::iter::successors(Some(from), |&runner| self.places[runner].dominator) {
                    if Some(runner) == self.places[block].dominator
                        || frontiers[runner].last() == Some(&block)
                    {
                        break;
                    }
                    frontiers[runner].push(block);
                }
            }
        }
        frontiers
    }

    fn predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.dominators.predecessors(block).iter().copied().filter(|&from| self.dominators.is_reachable(from))
    }

    fn course(&self, changes: &[(u32, BlockId, Held)]) -> Course {
        let (mut course, mut open) = (vec![(0, Held::Unset)], Vec::<(u32, Held)>::new());
        let mut set = |position, held| {
            course.pop_if(|last| last.0 == position);
            course.push((position, held));
        };
        let ranges =
            changes.iter().map(|&(position, block, held)| (position, Some((self.places[block].reach, held))));
        for (position, range) in ranges.chain([(u32::MAX - 1, None)]) {
            while let Some((reach, _)) = open.pop_if(|range| range.0 <= position) {
                set(reach, open.last().map_or(Held::Unset, |range| range.1));
            }
            if let Some(range) = range {
                open.push(range);
                set(position, range.1);
            }
        }
        course
    }

    fn at_end(&self, course: &Course, block: BlockId) -> Held {
        course[course.partition_point(|change| change.0 <= self.places[block].last) - 1].1
    }

    /// The values at the end of a block's predecessors. Thousands can lead to one exit, so those within one
    /// range of the course are handled together.
    fn arriving(&mut self, block: BlockId, course: &Course) -> Vec<Held> {
        if self.edges[block].is_empty() {
            self.edges[block] = self.predecessors(block).map(|from| self.places[from].last).collect();
            self.edges[block].sort_unstable();
        }
        let (mut edges, mut arriving) = (&self.edges[block][..], Vec::new());
        while let Some(&edge) = edges.first() {
            let next = course.partition_point(|change| change.0 <= edge);
            arriving.push(course[next - 1].1);
            edges = &edges
                [edges.partition_point(|&edge| course.get(next).is_none_or(|change| edge < change.0))..];
        }
        arriving
    }

    /// The state after each meeting. With `is_constant`, all assignments that give a value agree.
    fn outcomes(&mut self, meetings: &[BlockId], course: &Course, is_constant: bool) -> Vec<Seen> {
        let inputs: Vec<Vec<Held>> = meetings.iter().map(|&block| self.arriving(block, course)).collect();
        let mut users = vec![Vec::new(); meetings.len()];
        for (user, inputs) in inputs.iter().enumerate() {
            inputs.iter().filter_map(|input| input.meeting()).for_each(|used| users[used].push(user));
        }
        let mut sole = SoleValues::of(&inputs, users.clone());
        let mut outcomes = Vec::with_capacity(meetings.len());
        for (number, inputs) in inputs.iter().enumerate() {
            outcomes.push(if inputs.contains(&Held::Unset) {
                Seen::UNSET
            } else if inputs.contains(&Held::Nothing) {
                Seen::NO_VALUE
            } else if is_constant
                || sole.resolve(Held::Met(number)) != Held::Met(number)
                || self.is_joined(meetings[number], inputs, course, &mut sole)
            {
                Seen::WHOLE
            } else {
                Seen::NO_VALUE
            });
        }
        let mut work: Vec<usize> = (0..meetings.len()).collect();
        while let Some(used) = work.pop() {
            for &user in &users[used] {
                if outcomes[user].bits() < outcomes[used].bits() {
                    outcomes[user] = outcomes[used];
                    work.push(user);
                }
            }
        }
        outcomes
    }

    /// Whether different values end up in one place after a meeting. In doubt the answer is yes, so that no
    /// pass is blamed for a value that the back end may still find.
    fn is_joined(&mut self, block: BlockId, inputs: &[Held], course: &Course, sole: &mut SoleValues) -> bool {
        let inputs: Vec<Held> = inputs.iter().map(|&input| sole.resolve(input)).collect();
        if inputs.contains(&Held::Memory) {
            return true;
        }
        let mut expressions = inputs.iter().filter_map(|input| match *input {
            Held::Value(_, expression) | Held::Values(_, expression) => Some(expression),
            _ => None,
        });
        let body = self.body;
        if !expressions.next().is_none_or(|first| expressions.all(|other| other == first)) {
            return false;
        } else if self.share_register(&inputs) {
            return true;
        }
        let mut phis =
            body.blocks[block].insts.iter().take_while(|&&inst| body.insts[inst].opcode == Opcode::Phi);
        let mut agrees = |edge: &[Value]| {
            let &[value, Value::Block(from)] = edge else { return false };
            match self.dominators.is_reachable(from).then(|| sole.resolve(self.at_end(course, from))) {
                Some(Held::Value(held, _)) => held == self.source(value),
                Some(Held::Met(_)) => {
                    matches!(value, Value::Local(local) if body.insts[local].opcode == Opcode::Phi)
                }
                _ => true,
            }
        };
        phis.any(|&phi| body.operands(phi).chunks(2).all(&mut agrees))
    }

    /// The back end tends to give one register to a `phi` and its values, wherever that `phi` is.
    fn share_register(&self, values: &[Held]) -> bool {
        let webs = self.webs.get_or_init(|| phi_webs(self.body));
        let mut webs = values.iter().filter(|held| held.meeting().is_none()).map(|held| match held {
            Held::Value(Value::Local(inst), _) => webs.get(inst),
            _ => None,
        });
        webs.next().flatten().is_some_and(|first| webs.all(|other| other == Some(first)))
    }
}

fn phi_webs(body: &Body) -> HashMap<InstId, InstId> {
    let phis = || body.walk().filter(|&inst| body.insts[inst].opcode == Opcode::Phi);
    let mut links = HashMap::<InstId, Vec<InstId>>::default();
    for phi in phis() {
        for &value in body.operands(phi) {
            if let Value::Local(value) = value {
                links.entry(phi).or_default().push(value);
                links.entry(value).or_default().push(phi);
            }
        }
    }
    let mut webs = HashMap::default();
    for phi in phis() {
        let mut work = links.remove(&phi).unwrap_or_default();
        while let Some(member) = work.pop() {
            webs.insert(member, phi);
            work.extend(links.remove(&member).unwrap_or_default());
        }
    }
    webs
}

impl Held {
    fn meeting(self) -> Option<usize> {
        if let Self::Met(number) = self { Some(number) } else { None }
    }

    fn seen(self, outcomes: &[Seen]) -> Seen {
        match self {
            Self::Unset => Seen::UNSET,
            Self::Nothing => Seen::NO_VALUE,
            Self::Met(number) => outcomes[number],
            Self::Memory | Self::Value(..) | Self::Values(..) => Seen::WHOLE,
        }
    }
}

/// For each meeting, the one value that arrives on every path, or else the meeting itself.
struct SoleValues(Vec<Held>);

impl SoleValues {
    fn of(inputs: &[Vec<Held>], mut users: Vec<Vec<usize>>) -> Self {
        let mut sole = Self((0..inputs.len()).map(Held::Met).collect());
        let mut work: Vec<usize> = (0..inputs.len()).collect();
        while let Some(number) = work.pop() {
            let own = Held::Met(number);
            if sole.0[number] != own {
                continue;
            }
            let mut others =
                inputs[number].iter().map(|&input| sole.resolve(input)).filter(|&input| input != own);
            let Some(only) = others.next().filter(|&first| others.all(|other| other == first)) else {
                continue;
            };
            sole.0[number] = only;
            let waiting = std::mem::take(&mut users[number]);
            work.extend(&waiting);
            if let Held::Met(heir) = only {
                users[heir].extend(waiting);
            }
        }
        sole
    }

    fn resolve(&mut self, mut held: Held) -> Held {
        while let Some(number) = held.meeting().filter(|&number| self.0[number] != held) {
            // Each step skips a link, which keeps chains short.
            held = self.0[number].meeting().map_or(self.0[number], |next| self.0[next]);
            self.0[number] = held;
        }
        held
    }
}
