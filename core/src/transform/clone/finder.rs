//! LLVM's `DebugInfoFinder`: a depth-first search that follows only some fields.

use cranelift_entity::SecondaryMap;
use foldhash::{HashMap, HashSet};

use crate::ir::dwarf::EMISSION_KINDS;
use crate::ir::{Body, COMPILE_UNITS, Context, DebugKind, InstId, Key, Kind, MdId, Metadata, Module};
use crate::transform::release::{Behaviour, Fix};

/// The lists are in the order of discovery.
pub struct Finder {
    pub units: Vec<MdId>,
    pub subprograms: Vec<MdId>,
    /// `DIGlobalVariableExpression`s
    pub globals: Vec<MdId>,
    pub types: Vec<MdId>,
    pub(crate) scopes: Vec<MdId>,
    /// The first import that a search without [`Fix::AcceptAnyImport`] aborts on. The search goes
    /// on, as it does in a build without assertions.
    pub(crate) unexpected_import: Option<MdId>,
    behaviour: Behaviour,
    seen: Seen,
    work: Vec<(Role, MdId)>,
}

/// The role in which the search meets a node, which decides what it does with it.
#[derive(Clone, Copy)]
enum Role {
    /// Any scope, types and subprograms among them.
    Scope,
    Unit,
    Location,
    Variable,
    Global,
    Import,
    /// The list in this field of some node.
    List(Key),
}

impl Finder {
    pub fn new(behaviour: Behaviour) -> Self {
        Self {
            units: Vec::new(),
            subprograms: Vec::new(),
            globals: Vec::new(),
            types: Vec::new(),
            scopes: Vec::new(),
            unexpected_import: None,
            behaviour,
            seen: Seen::default(),
            work: Vec::new(),
        }
    }

    /// `processModule`: the listed units except those marked `NoDebug`, then each function. The
    /// attachments of variables are not searched.
    pub fn module(&mut self, ctx: &Context, module: &Module) {
        module
            .named(ctx, COMPILE_UNITS)
            .iter()
            .filter(|&&unit| {
                ctx.meta.number(unit, Key::EmissionKind) != const { EMISSION_KINDS.known("NoDebug") }
            })
            .for_each(|&unit| self.search(&ctx.meta, Role::Unit, Some(unit)));
        for &function in &module.functions {
            self.search(&ctx.meta, Role::Scope, ctx.subprogram(function));
            let Some(body) = ctx.globals[function].body() else { continue };
            if self.behaviour.has(Fix::SearchEveryFunction) {
                self.body(ctx, body);
            } else {
                body.walk().for_each(|inst| {
                    self.search(&ctx.meta, Role::Location, body.insts[inst].location.as_node())
                });
            }
        }
    }

    /// Begins another search. Unless `afresh` is set, it may leave out what an earlier search listed.
    pub(super) fn restart(&mut self, afresh: bool) {
        self.seen.search += 1;
        if afresh {
            self.seen = Seen {
                first_search: self.seen.search,
                search: self.seen.search,
                last_seen: std::mem::take(&mut self.seen.last_seen),
                ..Seen::default()
            };
        }
        self.seen.awaited = self.seen.contested.len();
    }

    /// If skipping nodes may have changed the search's results, discards them and begins a search that skips
    /// nothing.
    pub(super) fn must_repeat(&mut self) -> bool {
        let must = std::mem::take(&mut self.seen.is_in_doubt);
        if must {
            self.restart(false);
            self.seen.awaited = usize::MAX;
            [&mut self.units, &mut self.subprograms, &mut self.globals, &mut self.types, &mut self.scopes]
                .into_iter()
                .for_each(Vec::clear);
        }
        must
    }

    pub fn subprogram(&mut self, meta: &Metadata, subprogram: MdId) {
        self.search(meta, Role::Scope, Some(subprogram));
    }

    /// The variables and locations of all instructions.
    pub fn body(&mut self, ctx: &Context, body: &Body) {
        for (inst, records) in body.with_records() {
            std::iter::once(&inst).chain(records).for_each(|&each| self.instruction(ctx, body, each));
        }
    }

    fn instruction(&mut self, ctx: &Context, body: &Body, inst: InstId) {
        let debug_use = ctx.debug_use(body, inst).filter(|debug_use| debug_use.kind != DebugKind::Label);
        self.search(&ctx.meta, Role::Variable, debug_use.and_then(|debug_use| debug_use.variable()));
        self.search(&ctx.meta, Role::Location, body.insts[inst].location.as_node());
    }

    fn search(&mut self, meta: &Metadata, role: Role, root: Option<MdId>) {
        let mut next = root.map(|root| (role, root));
        while let Some((role, node)) = next {
            if role.suits(meta.kind(node)) && self.seen.is_new(role, node) {
                let first = self.work.len();
                self.visit(meta, role, node);
                self.work[first..].reverse();
            }
            next = self.work.pop();
        }
    }

    fn follow(&mut self, role: Role, nodes: impl IntoIterator<Item = MdId>) {
        self.work.extend(nodes.into_iter().map(|node| (role, node)));
    }

    fn follow_lists(&mut self, meta: &Metadata, node: MdId, keys: &[Key]) {
        keys.iter().for_each(|&key| self.follow(Role::List(key), meta.child(node, key)));
    }

    /// Visits the next member of a list, and then the rest. Another holder of the same list continues from
    /// there, since the earlier members have been seen.
    fn member(&mut self, meta: &Metadata, key: Key, list: MdId) {
        let Some(member) = meta.slots(list).get(self.seen.advance(key, list)) else { return };
        if let Some(member) = member.as_node() {
            match (key, meta.kind(member)) {
                (Key::Globals, _) => self.follow(Role::Global, [member]),
                (Key::Imports, _) | (Key::RetainedNodes, Kind::ImportedEntity) => {
                    self.follow(Role::Import, [member])
                }
                (Key::RetainedNodes, _) => self.follow(Role::Variable, [member]),
                (Key::TemplateParams, _) => self.follow(Role::Scope, meta.child(member, Key::Type)),
                (Key::Types | Key::Elements, kind) if !is_type_or_subprogram(kind) => {}
                _ => self.follow(Role::Scope, [member]),
            }
        }
        self.follow(Role::List(key), [list]);
    }

    fn visit(&mut self, meta: &Metadata, role: Role, node: MdId) {
        let scope_and_type =
            |node| [Key::Scope, Key::Type].into_iter().filter_map(move |key| meta.child(node, key));
        match role {
            Role::Scope => self.scope(meta, node),
            Role::List(key) => self.member(meta, key, node),
            Role::Unit => {
                self.units.push(node);
                self.seen.meet_unit(node, true);
                self.follow_lists(meta, node, &[Key::Globals, Key::Enums, Key::RetainedTypes, Key::Imports]);
            }
            Role::Location => {
                self.follow(Role::Scope, meta.child(node, Key::Scope));
                self.follow(Role::Location, meta.child(node, Key::InlinedAt));
            }
            Role::Variable => self.follow(Role::Scope, scope_and_type(node)),
            Role::Global => {
                self.globals.push(node);
                self.follow(Role::Scope, meta.child(node, Key::Var).into_iter().flat_map(scope_and_type));
            }
            Role::Import => match meta.child(node, Key::Entity).map(|entity| (entity, meta.kind(entity))) {
                Some((entity, kind)) if is_type_or_subprogram(kind) => self.follow(Role::Scope, [entity]),
                Some((entity, Kind::Namespace | Kind::Module)) => {
                    self.follow(Role::Scope, meta.child(entity, Key::Scope))
                }
                _ if self.behaviour.has(Fix::AcceptAnyImport)
                    || !self.behaviour.has(Fix::PinCompileUnits) => {}
                _ => _ = self.unexpected_import.get_or_insert(node),
            },
        }
    }

    fn scope(&mut self, meta: &Metadata, node: MdId) {
        let kind = meta.kind(node);
        match kind {
            // A unit that is first met as a scope is listed, but its fields are not searched.
            Kind::CompileUnit => {
                self.units.push(node);
                self.seen.meet_unit(node, false);
            }
            Kind::Subprogram => {
                self.subprograms.push(node);
                self.follow(Role::Scope, meta.child(node, Key::Scope));
                self.follow(
                    Role::Unit,
                    meta.child(node, Key::Unit).filter(|_| self.behaviour.has(Fix::PinCompileUnits)),
                );
                self.follow(Role::Scope, meta.child(node, Key::Type));
                self.follow_lists(meta, node, &[Key::TemplateParams]);
                if self.behaviour.has(Fix::SearchRetainedNodes) {
                    self.follow_lists(meta, node, &[Key::RetainedNodes]);
                }
            }
            _ if kind.is_type() => {
                self.types.push(node);
                self.follow(Role::Scope, meta.child(node, Key::Scope));
                self.follow(
                    Role::Scope,
                    meta.child(node, Key::BaseType).filter(|_| kind != Kind::SubrangeType),
                );
                self.follow_lists(meta, node, &[Key::Types, Key::Elements]);
            }
            _ => {
                self.scopes.push(node);
                self.follow(Role::Scope, meta.child(node, Key::Scope).filter(|_| kind != Kind::CommonBlock));
            }
        }
    }
}

/// Up to LLVM 12, cloning a module searches each function afresh, which takes quadratic time. A pin lasts, so
/// our search can skip what an earlier one saw. The exception is a *contested* unit: one that has been listed
/// but not looked into, although a subprogram refers to it. The path by which a search first reaches such a
/// unit decides whether it looks inside, so nothing is skipped until all of them have been met.
#[derive(Default)]
struct Seen {
    /// One more than the number of the last search that saw each node.
    last_seen: SecondaryMap<MdId, u32>,
    /// The same for each list, and how many of its members that search has taken.
    lists: HashMap<(Key, MdId), (u32, usize)>,
    search: u32,
    /// Searches before this one do not count.
    first_search: u32,
    walked: HashSet<MdId>,
    contested: HashSet<MdId>,
    /// How many of the contested units this search has yet to meet.
    awaited: usize,
    /// This search has found a unit to be contested after it began to skip.
    is_in_doubt: bool,
}

impl Seen {
    /// Whether the node is to be visited.
    fn is_new(&mut self, role: Role, node: MdId) -> bool {
        if let Role::List(_) = role {
            return true;
        }
        let last = std::mem::replace(&mut self.last_seen[node], self.search + 1);
        let is_new = last <= self.horizon();
        if !is_new
            && matches!(role, Role::Unit)
            && !self.walked.contains(&node)
            && self.contested.insert(node)
        {
            self.is_in_doubt |= last <= self.search;
        }
        is_new
    }

    /// What was last seen at or before this mark counts as unseen.
    fn horizon(&self) -> u32 {
        if self.awaited > 0 { self.search } else { self.first_search }
    }

    /// The position of the next member to take from a list.
    fn advance(&mut self, key: Key, list: MdId) -> usize {
        let horizon = self.horizon();
        let (last, taken) = self.lists.entry((key, list)).or_default();
        let position = if *last <= horizon { 0 } else { *taken };
        (*last, *taken) = (self.search + 1, position + 1);
        position
    }

    fn meet_unit(&mut self, unit: MdId, is_walked: bool) {
        self.awaited -= usize::from(self.contested.contains(&unit));
        if is_walked {
            self.contested.remove(&unit);
            self.walked.insert(unit);
        }
    }
}

fn is_type_or_subprogram(kind: Kind) -> bool {
    kind.is_type() || kind == Kind::Subprogram
}

impl Role {
    fn suits(self, kind: Kind) -> bool {
        match self {
            Self::Scope => kind.is_scope(),
            Self::Unit => kind == Kind::CompileUnit,
            Self::Location => kind == Kind::Location,
            Self::Variable => kind == Kind::LocalVariable,
            Self::Global => kind == Kind::GlobalVariableExpression,
            Self::Import => kind == Kind::ImportedEntity,
            Self::List(_) => kind == Kind::Tuple,
        }
    }
}
