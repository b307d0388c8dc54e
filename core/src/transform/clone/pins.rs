//! Decides which nodes are *pinned*, that is, mapped to themselves before a function's metadata is mapped, so
//! that they are not copied. This is the part of `CloneFunctionInto` that differs most between releases.

use super::{Cloner, Mode};
use crate::ir::{Enclosing, GlobalId, Key, MdId};
use crate::transform::mapper::{Search, is_pinned_if_found};
use crate::transform::release::Fix;
use crate::transform::trace::{Abort, Event, PinReason, Policy, Step};

/// The nodes that one search added to the finder's lists.
#[derive(Default)]
pub(super) struct Found {
    pub(crate) units: Vec<MdId>,
    subprograms: Vec<MdId>,
    types: Vec<MdId>,
    scopes: Vec<MdId>,
}

impl Cloner<'_> {
    /// Pins as LLVM 5 to 12 do, and gives the units found. It also maps the function's attachments, since the
    /// result depends on the order of the two.
    pub(super) fn prepare_by_flag(&mut self, function: GlobalId, clone: GlobalId, mode: Mode) -> Vec<MdId> {
        let subprogram = self.mapper.ctx.subprogram(function);
        let changes_module = matches!(mode, Mode::SameTrue | Mode::FreshTrue);
        self.begin(function, if changes_module { Policy::CopyUnpinned } else { Policy::KeepAll });
        if let Some(subprogram) = subprogram {
            if mode == Mode::SameFalse && self.has_parent {
                self.mapper
                    .trace
                    .announce(Event::Aborted(Abort::SubprogramNotCloned { function, subprogram }));
            }
            for key in [Key::Unit, Key::Type, Key::File] {
                self.pin(self.mapper.ctx.meta.child(subprogram, key), function, PinReason::PartOfSubprogram);
            }
            self.pin(mode.leaves_module().then_some(subprogram), function, PinReason::OwnSubprogram);
            self.pin((!self.has_parent).then_some(subprogram), function, PinReason::NoParent);
        }
        let searches =
            if self.behaviour.has(Fix::SearchEveryFunction) { changes_module } else { subprogram.is_some() };
        self.mapper.search = if searches { Search::Pending } else { Search::Skipped };
        if !self.behaviour.has(Fix::PinBeforeAttachments) {
            self.mapper.attachments(function, clone);
        }
        if !searches && changes_module {
            self.mapper.trace.record(Step::NotSearched { function });
        }
        let found =
            if searches { self.search(function, None, mode.leaves_module()) } else { Found::default() };
        self.pin_found(&found, function, subprogram);
        if self.behaviour.has(Fix::PinBeforeAttachments) {
            self.mapper.attachments(function, clone);
        }
        found.units
    }

    /// Pins as LLVM 13 and later do. Gives the units found, where they are needed.
    pub(super) fn prepare_by_change_type(
        &mut self,
        function: GlobalId,
        clone: GlobalId,
        mode: Mode,
    ) -> Vec<MdId> {
        let subprogram = self.mapper.ctx.subprogram(function);
        let mut units = Vec::new();
        if mode.leaves_module() {
            self.begin(function, Policy::CopyAll);
            if mode == Mode::DifferentModule {
                units = self.search(function, None, false).units;
            }
        } else if self.behaviour.has(Fix::ShareByKind) {
            self.begin(function, Policy::ShareByKind);
        } else {
            let found = self.search(function, subprogram, false);
            let has_debug_info = !found.subprograms.is_empty();
            let maps =
                has_debug_info || mode == Mode::GlobalChanges || self.behaviour.has(Fix::AlwaysMapMetadata);
            self.begin(function, if maps { Policy::CopyUnpinned } else { Policy::KeepAll });
            if has_debug_info {
                self.pin_found(&found, function, subprogram);
            }
        }
        self.mapper.attachments(function, clone);
        units
    }

    pub(super) fn begin(&mut self, function: GlobalId, policy: Policy) {
        self.mapper.policy = policy;
        self.mapper.trace.record(Step::Function { function, policy });
    }

    /// Searches `subprogram`, then the instructions. With `all_gets_pinned`, the result may lack
    /// nodes that an earlier search gave.
    fn search(&mut self, function: GlobalId, subprogram: Option<MdId>, all_gets_pinned: bool) -> Found {
        let (finder, ctx) = (&mut self.finder, &*self.mapper.ctx);
        let mutations = self.mapper.lineage.mutated.len();
        finder.restart(
            std::mem::replace(&mut self.mutations_searched, mutations) != mutations || !all_gets_pinned,
        );
        let reads_body = self.has_parent
            || self.behaviour.has(Fix::CloneChangeTypes) && self.behaviour.has(Fix::SearchWithoutParent);
        if !reads_body {
            self.mapper.trace.record(Step::NoParent { function });
        }
        loop {
            subprogram.inspect(|&subprogram| finder.subprogram(&ctx.meta, subprogram));
            ctx.globals[function].body().filter(|_| reads_body).inspect(|body| finder.body(ctx, body));
            if !finder.must_repeat() {
                break;
            }
        }

        if let Some(import) = finder.unexpected_import {
            self.mapper.trace.announce(Event::Aborted(Abort::UnexpectedImport { function, import }));
        }
        let [units, subprograms, types, scopes] =
            [&mut finder.units, &mut finder.subprograms, &mut finder.types, &mut finder.scopes]
                .map(std::mem::take);
        self.mapper.search = if reads_body { Search::Done } else { Search::NoParent };
        let found = (units.len() + subprograms.len() + types.len() + scopes.len()) as u32;
        self.mapper.trace.record(Step::Searched { function, found });
        Found { units, subprograms, types, scopes }
    }

    /// Pins what the search found, except the function's `own` subprogram and its lexical blocks.
    fn pin_found(&mut self, found: &Found, function: GlobalId, own: Option<MdId>) {
        let is_lazy = self.behaviour.has(Fix::CloneChangeTypes) && self.behaviour.has(Fix::PinOnFirstUse);
        let mut enclosing = Enclosing::default();
        for &node in [&found.subprograms, &found.units, &found.types, &found.scopes].into_iter().flatten() {
            let (meta, kind) = (&self.mapper.ctx.meta, self.mapper.ctx.meta.kind(node));
            if !is_pinned_if_found(kind, self.behaviour)
                || kind.is_local_scope() && enclosing.subprogram(meta, node) == own
            {
                continue;
            } else if is_lazy {
                self.mapper.exempt(node, function);
            } else {
                self.mapper.pin(node, function, PinReason::Found);
            }
        }
    }

    fn pin(&mut self, nodes: impl IntoIterator<Item = MdId>, function: GlobalId, reason: PinReason) {
        nodes.into_iter().for_each(|node| self.mapper.pin(node, function, reason));
    }
}
