//! Inserts (*weaves*) the differing instructions of a group into the clone of its leader. A clone keeps the
//! ids of its locals, so the leader's outline describes the clone too.

use cranelift_entity::SecondaryMap;
use foldhash::HashMap;

use super::outline::Outline;
use super::{attachments, locations};
use crate::hashing::grouped;
use crate::ir::{Call, DataLayout, Detail, Flags, Inst, InstId, Md, Opcode, Predicate, TypeId, Value};
use crate::transform::passes::edit::{At, Editor};
use crate::transform::passes::salvage::Salvager;
use crate::transform::release::Fix;
use crate::transform::trace::{Action, Edit, Occasion, PassLimit};

pub(super) fn weave(editor: &mut Editor, layout: &mut DataLayout, group: &[&Outline]) {
    let counterparts = group.iter().map(|member| {
        let params = editor.ctx.globals[member.function].body().map_or(&[][..], |body| &body.params);
        let ours = editor.body.params.iter().chain(&group[0].insts);
        let mut counterparts = SecondaryMap::new();
        params
            .iter()
            .chain(&member.insts)
            .zip(ours)
            .for_each(|(&theirs, &ours)| counterparts[theirs] = Some(ours));
        counterparts
    });
    let counterparts = counterparts.collect();
    let selector = editor.add_param("__merge_arg", TypeId::I32);
    let salvager = Salvager::new(editor, layout);
    let mut weaver = Weaver { editor, salvager, group, selector, counterparts, joined: SecondaryMap::new() };
    weaver.gather_allocas();
    // Going backwards, splitting a block moves each instruction once.
    for (position, &inst) in group[0].insts.iter().enumerate().rev() {
        let versions = weaver.versions(position);
        match weaver.editor.opcode(inst) {
            _ if versions.is_empty() => {}
            Opcode::Phi => weaver.select_phi(inst, &versions),
            opcode if opcode.is_terminator() => weaver.select_operand(inst, &versions),
            _ => weaver.switch(inst, versions),
        }
    }
}

struct Weaver<'a, 'e> {
    editor: &'a mut Editor<'e>,
    salvager: Salvager<'a>,
    group: &'a [&'a Outline],
    selector: Value,
    /// For each member of the group, the leader's local that corresponds to each of its own.
    counterparts: Vec<SecondaryMap<InstId, Option<InstId>>>,
    /// The value that has taken over from each of the leader's differing instructions so far.
    joined: SecondaryMap<InstId, Option<Value>>,
}

/// An instruction as some functions of the group have it, where the leader has a different one.
struct Version {
    /// Their values of the selector.
    numbers: Vec<usize>,
    inst: Inst,
    call: Option<Call>,
    /// Values of the merged function, each with the type that the instruction expects.
    operands: Vec<(Value, TypeId)>,
}

impl Weaver<'_, '_> {
    /// An `alloca` of fixed size must stay in the entry block, however that is split.
    fn gather_allocas(&mut self) {
        let (editor, entry) = (&*self.editor, self.editor.body.layout[0]);
        let is_fixed = |&inst: &InstId| {
            editor.opcode(inst) == Opcode::Alloca
                && editor.body.operands(inst).iter().all(|count| count.as_const().is_some())
        };
        let allocas: Vec<InstId> = editor.insts(entry).filter(is_fixed).collect();
        allocas.into_iter().rev().for_each(|alloca| self.editor.put(alloca, At::Start(entry)));
    }

    /// The differing versions of an instruction. This also removes the attachments of the leader's
    /// instruction on which its sharers disagree.
    fn versions(&mut self, position: usize) -> Vec<Version> {
        let by_step = grouped(0..self.group.len(), |&number| self.group[number].steps[position]);
        let sharers: Vec<&Outline> = match self.editor.opcode(self.group[0].insts[position]).is_terminator() {
            true => self.group.to_vec(),
            false => by_step[0].iter().map(|&number| self.group[number]).collect(),
        };
        attachments::keep_common(self.editor.ctx, &mut self.editor.body, &sharers, position);
        by_step.into_values().skip(1).filter_map(|numbers| self.version(numbers, position)).collect()
    }

    fn version(&self, numbers: Vec<usize>, position: usize) -> Option<Version> {
        let (ctx, member) = (&*self.editor.ctx, self.group[numbers[0]]);
        let (body, inst) = (ctx.globals[member.function].body()?, member.insts[position]);
        let translate = |&operand: &Value| {
            let ours = operand.as_local().and_then(|local| self.counterparts[numbers[0]][local]);
            (
                ours.map_or(operand, |ours| self.joined[ours].unwrap_or(Value::Local(ours))),
                ctx.value_type(body, operand),
            )
        };
        let operands = body.operands(inst).iter().map(translate).collect();
        Some(Version { inst: body.insts[inst].detached(), call: body.call(inst).cloned(), operands, numbers })
    }

    /// Puts each version in a block of its own, between a `switch` and a phi.
    fn switch(&mut self, inst: InstId, versions: Vec<Version>) {
        let Some(head) = self.editor.block_of(inst) else { return };
        let Inst { ty, location, .. } = self.editor.body.insts[inst];
        let tail = self.editor.split_after(inst, head, b"merge.join");
        let mut block = self.editor.add_block(b"merge.case", head);
        self.editor.put(inst, At::End(block));
        self.editor.add_branch(block, tail, location);
        let mut cases = vec![self.selector, Value::Block(block)];
        let mut incoming = vec![Value::Local(inst), Value::Block(block)];
        let is_used = self.editor.uses.count(inst) > 0;
        let phi = is_used.then(|| self.editor.add(Inst::new(Opcode::Phi, ty), &[], At::Start(tail)));
        match phi {
            Some(phi) => self.hand_on(inst, Value::Local(phi)),
            None => {
                for user in self.editor.debug_users(inst) {
                    self.salvager.salvage(
                        self.editor,
                        user,
                        inst,
                        Occasion::MadeConditional,
                        Fix::ExtractingFunctions,
                    );
                }
            }
        }
        for version in versions {
            block = self.editor.add_block(b"merge.case", block);
            version
                .numbers
                .iter()
                .for_each(|&number| cases.extend([self.number(number), Value::Block(block)]));
            let mut value = self.add_version(version, location, At::End(block));
            if is_used {
                value = self.editor.cast(value, ty, location, At::End(block));
            }
            incoming.extend([value, Value::Block(block)]);
            self.editor.add_branch(block, tail, location);
        }
        phi.into_iter().for_each(|phi| self.editor.set_operands(phi, &incoming));
        self.editor.add(Inst::new(Opcode::Switch, TypeId::VOID).located(location), &cases, At::End(head));
    }

    /// `site` is the location of the leader's instruction.
    fn add_version(
        &mut self,
        Version { mut inst, call, operands, numbers }: Version,
        site: Md,
        at: At,
    ) -> Value {
        let (editor, own) = (&mut *self.editor, inst.location);
        let scope = editor.ctx.subprogram(editor.function).filter(|_| call.is_some());
        let location = locations::inlined_at(&mut editor.ctx.meta, own, site).unwrap_or_else(|| {
            editor.meet_limit(PassLimit::CallSites);
            site
        });
        inst.location = locations::or_line_zero(&mut editor.ctx.meta, location, scope);
        if let Some(call) = call {
            inst.detail = Detail::Call(editor.body.calls.push(call));
        }
        let operands: Vec<Value> =
            operands.into_iter().map(|(value, ty)| editor.cast(value, ty, location, at)).collect();
        let added = editor.add(inst, &operands, at);
        if let Some(own) = own.as_node() {
            let partner = self.group[numbers[0]].function;
            editor.record(added, |_| {
                Edit::new(Action::Woven { partner, keeps_line: !site.is_null() }).about(own)
            });
        }
        Value::Local(added)
    }

    /// Gives each version a phi of its own, and selects among them after the last phi.
    fn select_phi(&mut self, phi: InstId, versions: &[Version]) {
        let ours = self.editor.body.insts[phi].detached();
        let is_leader = |&inst: &InstId| matches!(self.editor.opcode(inst), Opcode::Phi | Opcode::LandingPad);
        let Some(first) = self.editor.onwards(phi).find(|inst| !is_leader(inst)) else { return };
        let own = self.editor.add(ours, &[], At::After(phi));
        let mut phis = Vec::new();
        for version in versions {
            let mut operands = self.editor.body.operands(phi).to_vec();
            // Two edges from one block must bring the very same value.
            let mut by_block = HashMap::default();
            for (edge, theirs) in operands.chunks_exact_mut(2).zip(version.operands.chunks_exact(2)) {
                edge[0] =
                    *by_block.entry(edge[1]).or_insert_with(|| self.incoming(theirs[0].0, ours.ty, edge[1]));
            }
            let mut copy = ours;
            copy.flags = Flags::empty();
            phis.push(Value::Local(self.editor.add(copy, &operands, At::After(own))));
        }
        let selected = self.select(Value::Local(own), versions, &phis, first);
        self.hand_on(phi, selected);
        let operands = self.editor.body.operands(phi).to_vec();
        self.editor.set_operands(own, &operands);
        self.editor.erase(phi);
    }

    /// `value` as a `ty`, for the edge from `block`.
    fn incoming(&mut self, value: Value, ty: TypeId, block: Value) -> Value {
        let end = block.as_block().and_then(|block| self.editor.last(block));
        end.map_or(value, |end| self.editor.cast(value, ty, Md::NULL, At::Before(end)))
    }

    /// A terminator can differ only in its first operand.
    fn select_operand(&mut self, inst: InstId, versions: &[Version]) {
        let mut operands = self.editor.body.operands(inst).to_vec();
        let Some(first) = operands.first_mut() else { return };
        let (ty, location) = (self.editor.type_of(*first), self.editor.body.insts[inst].location);
        let theirs = versions.iter().filter_map(|version| version.operands.first());
        let values: Vec<Value> =
            theirs.map(|&(value, _)| self.editor.cast(value, ty, location, At::Before(inst))).collect();
        *first = self.select(*first, versions, &values, inst);
        self.editor.set_operands(inst, &operands);
    }

    /// The leader's value, or that of the version which the selector names.
    fn select(&mut self, mut chosen: Value, versions: &[Version], values: &[Value], before: InstId) -> Value {
        let mut test = Inst::new(Opcode::ICmp, TypeId::I1);
        test.detail = Detail::Predicate(Predicate::Eq);
        let select = Inst::new(Opcode::Select, self.editor.type_of(chosen));
        for (version, &value) in versions.iter().zip(values) {
            for &number in &version.numbers {
                let number = self.number(number);
                let is_it = Value::Local(self.editor.add(test, &[self.selector, number], At::Before(before)));
                chosen = Value::Local(self.editor.add(select, &[is_it, value, chosen], At::Before(before)));
            }
        }
        chosen
    }

    fn hand_on(&mut self, inst: InstId, joined: Value) {
        self.editor.replace(inst, joined);
        self.joined[inst] = Some(joined);
    }

    fn number(&mut self, number: usize) -> Value {
        Value::Const(self.editor.ctx.int(TypeId::I32, number as i64))
    }
}
