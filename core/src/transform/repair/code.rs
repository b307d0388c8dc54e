//! The mends that change the locations, variables and IDs that a function's instructions and records refer
//! to.

use foldhash::HashMap;

use super::{CallSite, Repairer, are_twins};
use crate::ir::{AttachKind, Body, GlobalId, InstId, Key, Kind, Md, MdId, Value};
use crate::limits;

/// What is to change throughout one function.
#[derive(Default)]
pub(super) struct Changes {
    /// Keyed by the subprogram that the code is in before the repair.
    moves: HashMap<MdId, Move>,
    assign_ids: HashMap<MdId, MdId>,
}

#[derive(Clone, Copy)]
enum Move {
    Into(MdId),
    InlinedAt(MdId),
}

/// The images of locations and loop IDs in one function.
type Images = HashMap<MdId, MdId>;

impl Repairer<'_> {
    pub(super) fn rescope(&mut self, function: GlobalId, from: MdId) {
        let Some(own) = self.ctx.subprogram(function) else { return };
        // The locations keep their atom groups, which only such a subprogram may hold.
        let flag = self.ctx.meta.get(from, Key::KeyInstructions);
        if !flag.is_null() && flag != self.ctx.meta.get(own, Key::KeyInstructions) {
            self.change(own, Key::KeyInstructions, flag);
        }
        self.changes.entry(function).or_default().moves.insert(from, Move::Into(own));
    }

    pub(super) fn inline(&mut self, function: GlobalId, callee: MdId, site: CallSite) {
        let Some(own) = self.ctx.subprogram(function) else { return };
        let meta = &mut self.ctx.meta;
        let site = match site {
            CallSite::Known(site) => site,
            CallSite::Beside(model) => {
                let place = [Key::Line, Key::Column, Key::Scope].map(|key| (key, meta.get(model, key)));
                meta.new_distinct(Kind::Location, &location(&place))
            }
            CallSite::Unknown => meta.new_distinct(Kind::Location, &location(&[(Key::Scope, own.into())])),
        };
        self.changes.entry(function).or_default().moves.insert(callee, Move::InlinedAt(site));
    }

    pub(super) fn renew_assign_id(&mut self, function: GlobalId, id: MdId, to: Option<MdId>) {
        let new = to.unwrap_or_else(|| self.like(id, &[]));
        self.changes.entry(function).or_default().assign_ids.insert(id, new);
    }

    pub(super) fn change_code(&mut self, function: GlobalId, changes: &Changes) {
        self.find_twins();
        let mut images = Images::default();
        self.edit(function, |this, body| {
            for id in body.walk().collect::<Vec<_>>() {
                let location = body.insts[id].location.as_node();
                if let Some(old) = location.filter(|&node| this.ctx.meta.kind(node) == Kind::Location) {
                    let new = this.moved_location(old, changes, &mut images);
                    body.insts[id].location = new.into();
                    let [from, to] =
                        [old, new].map(|location| this.enclosing.owner(&this.ctx.meta, location));
                    if from != to {
                        this.follow_location(body, id, from);
                    }
                }
                let renewed = |node| changes.assign_ids.get(&node).copied();
                body.update_operands(id, |value| {
                    value.as_node().and_then(renewed).map_or(value, |new| Value::Meta(new.into()))
                });
                for attachment in body.attachments_mut(id) {
                    let node = attachment.node;
                    attachment.node = match (attachment.kind, images.get(&node)) {
                        (AttachKind::LOOP, Some(&known)) => known,
                        (AttachKind::LOOP, None) => {
                            let new = this
                                .loop_with(node, |this, at| this.moved_location(at, changes, &mut images));
                            *images.entry(node).or_insert(new)
                        }
                        _ => renewed(node).unwrap_or(node),
                    };
                }
            }
        });
    }

    /// The location after the move. Only the outermost frame moves; the others stay in their callees, and
    /// follow their call sites.
    fn moved_location(&mut self, location: MdId, changes: &Changes, images: &mut Images) -> MdId {
        let (mut inlined, mut at) = (Vec::new(), location);
        let mut image = loop {
            if let Some(&known) = images.get(&at) {
                break known;
            }
            // A chain that is a cycle ends here, and stays as it is.
            images.insert(at, at);
            match self.site(at) {
                Some(site) => inlined.push(std::mem::replace(&mut at, site)),
                None => {
                    let home = self.enclosing.owner(&self.ctx.meta, at);
                    let image = match home.and_then(|home| changes.moves.get(&home)) {
                        Some(&Move::Into(own)) => self.moved_to(at, own),
                        Some(&Move::InlinedAt(site)) => self.with(at, Key::InlinedAt, site),
                        None => at,
                    };
                    images.insert(at, image);
                    break image;
                }
            }
        };
        for inner in inlined.into_iter().rev() {
            image =
                if self.site(inner) == Some(image) { inner } else { self.with(inner, Key::InlinedAt, image) };
            images.insert(inner, image);
        }
        image
    }

    fn site(&self, location: MdId) -> Option<MdId> {
        let meta = &self.ctx.meta;
        meta.child(location, Key::InlinedAt).filter(|&site| meta.kind(site) == Kind::Location)
    }

    /// Another function may share the loop ID, so one that changes is a new one.
    fn loop_with(&mut self, id: MdId, mut image: impl FnMut(&mut Self, MdId) -> MdId) -> MdId {
        let mut slots = self.ctx.meta.slots(id).to_vec();
        for slot in &mut slots {
            let location = slot.as_node().filter(|&node| self.ctx.meta.kind(node) == Kind::Location);
            *slot = location.map_or(*slot, |location| image(self, location).into());
        }
        if slots == self.ctx.meta.slots(id) {
            return id;
        }
        let new = self.like(id, &slots);
        if slots[0] == id.into() {
            self.ctx.meta.set_slot(new, 0, new.into());
        }
        new
    }

    pub(super) fn update_loops(&mut self, function: GlobalId) {
        let Some(own) = self.ctx.subprogram(function) else { return };
        self.find_twins();
        let (mut changes, mut images) = (Changes::default(), Images::default());
        self.edit(function, |this, body| {
            for latch in body.walk().collect::<Vec<_>>() {
                let place = body.insts[latch].location.as_node();
                for attachment in
                    body.attachments_mut(latch).iter_mut().filter(|one| one.kind == AttachKind::LOOP)
                {
                    // The latches of one loop must keep one ID.
                    let old = attachment.node;
                    attachment.node = images.get(&old).copied().unwrap_or_else(|| {
                        this.loop_with(old, |this, location| {
                            let home = this.enclosing.home(&this.ctx.meta, location);
                            let Some(home) = home.filter(|&home| home != own) else { return location };
                            changes.moves.insert(home, Move::Into(own));
                            let inlined = place.and_then(|place| this.inlined_like(location, place));
                            inlined.unwrap_or_else(|| this.moved_location(location, &changes, &mut images))
                        })
                    });
                    images.insert(old, attachment.node);
                }
            }
        });
    }

    /// The location at the call site of a frame of `model` that lies in the same subprogram.
    fn inlined_like(&mut self, location: MdId, model: MdId) -> Option<MdId> {
        let frames: Vec<MdId> =
            std::iter::successors(Some(model), |&at| self.site(at)).take(limits::NESTING).collect();
        let mut owner = |node| self.enclosing.owner(&self.ctx.meta, node);
        let wanted = owner(location);
        let site = frames.windows(2).find(|pair| owner(pair[0]) == wanted)?[1];
        Some(self.with(location, Key::InlinedAt, site))
    }

    pub(super) fn locate(&mut self, function: GlobalId, inst: InstId) {
        let Some(own) = self.ctx.subprogram(function) else { return };
        let line_zero = self.ctx.meta.intern(Kind::Location, &location(&[(Key::Scope, own.into())]));
        self.edit(function, |_, body| body.insts[inst].location = line_zero.into());
    }

    pub(super) fn move_variable(&mut self, function: GlobalId, record: InstId) {
        self.find_twins();
        self.edit(function, |this, body| this.follow_location(body, record, None));
    }

    /// Moves a record's variable to where its location is. With `from`, only a variable of that moves.
    fn follow_location(&mut self, body: &mut Body, record: InstId, from: Option<MdId>) {
        let meta = &self.ctx.meta;
        if let Some(debug_use) = self.ctx.debug_use(body, record)
            && let Some(variable) = debug_use.variable()
            && (from.is_none() || self.enclosing.owner(meta, variable) == from)
            && let Some(location) = body.insts[record].location.as_node()
            && let Some(owner) = self.enclosing.owner(meta, location)
        {
            // The location tells which of several blocks that look alike is the variable's.
            if let [Some(old), Some(new)] = [variable, location].map(|node| meta.child(node, Key::Scope))
                && are_twins(meta, old, new)
            {
                self.moved.entry((old, owner)).or_insert(new);
            }
            let position = debug_use.variable_position();
            body.operands_mut(record)[position] = Value::Meta(self.moved_to(variable, owner).into());
        }
    }

    pub(super) fn move_record(&mut self, function: GlobalId, record: InstId, site: Option<MdId>) {
        self.edit(function, |this, body| {
            let variable = this.ctx.debug_use(body, record).and_then(|debug_use| debug_use.variable());
            let Some((variable, old)) = variable.zip(body.insts[record].location.as_node()) else { return };
            let meta = &this.ctx.meta;
            let slots = location(&[
                (Key::Line, meta.get(old, Key::Line)),
                (Key::Column, meta.get(old, Key::Column)),
                (Key::Scope, meta.get(variable, Key::Scope)),
                (Key::InlinedAt, site.map_or(Md::NULL, Md::from)),
            ]);
            body.insts[record].location = this.like(old, &slots).into();
        });
    }

    pub(super) fn drop_fragment(&mut self, function: GlobalId, record: InstId) {
        self.edit(function, |this, body| {
            let Some(debug_use) = this.ctx.debug_use(body, record) else { return };
            let position = debug_use.variable_position() + 1;
            if let Some(whole) = debug_use.expression().map(|expression| this.without_fragment(expression)) {
                body.operands_mut(record)[position] = Value::Meta(whole.into());
            }
        });
    }

    /// Takes a function's body out of the context while `change` edits it.
    fn edit(&mut self, function: GlobalId, change: impl FnOnce(&mut Self, &mut Body)) {
        let Some(mut body) = self.ctx.globals[function].body_mut().map(std::mem::take) else { return };
        change(self, &mut body);
        if let Some(place) = self.ctx.globals[function].body_mut() {
            *place = body;
        }
    }
}

/// The slots of a location with these fields.
fn location(fields: &[(Key, Md)]) -> Vec<Md> {
    super::filled(Kind::Location, Kind::Location.default_slots(), fields)
}
