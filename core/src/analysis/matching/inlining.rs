//! Recognises code that was inlined from a callee into its caller. The sign is an `inlinedAt:` that the
//! caller did not have, at a source position where the input had a call.

use foldhash::{HashMap, HashSet};

use super::{Partners, Positions, Signatures, Version};
use crate::hashing::{IndexMap, hash};
use crate::ir::{Body, GlobalId, InstId, Key, Kind, MdId};

/// One inlined copy of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    /// The callee's subprogram.
    pub callee: MdId,
    /// What its locations have as `inlinedAt`.
    pub site: MdId,
}

/// What was inlined into one function of the result.
#[derive(Default)]
pub(crate) struct Inlining {
    /// The calls that this change inlined. Code that had been inlined into the callee earlier is not listed.
    pub instances: Vec<Instance>,
    /// The instances, and those nested in them, unless the function already had one like them.
    brought: HashSet<Instance>,
    /// The instructions of the `brought` instances.
    pub insts: HashSet<InstId>,
}

/// The calls in the input's functions, and the code that is already inlined in them.
struct Known {
    /// The number of instances, keyed by the function and by the callee at its position.
    counts: HashMap<(GlobalId, u64), usize>,
    /// Callees at their position in the source.
    inlined: HashSet<u64>,
    /// A position, in a function or else in the source, and the callee's name if it has one.
    calls: HashSet<(Option<GlobalId>, u64, Option<u64>)>,
}

/// What was inlined into each function, keyed by its id in the result.
pub(super) fn inlinings(
    [before, after]: [&Version; 2],
    globals: &Partners<GlobalId>,
) -> IndexMap<GlobalId, Inlining> {
    let (mut known, mut finder) = (None, Finder::new(after));
    let mut all = IndexMap::default();
    for &function in &after.module.functions {
        let Some((origin, body)) = globals.origin(function).zip(after.ctx.globals[function].body()) else {
            continue;
        };
        let instances = finder.instances(body);
        if !instances.is_empty() && before.defines(origin) {
            let inlining =
                finder.inlining(known.get_or_insert_with(|| Known::of(before)), origin, instances, body);
            all.extend((!inlining.instances.is_empty()).then_some((function, inlining)));
        }
    }
    all
}

/// Pairs of a location of the callee or of the call, and the copy of it that inlining made.
pub(super) fn copied_locations(
    [before, after]: &[Signatures; 2],
    inlinings: &IndexMap<GlobalId, Inlining>,
) -> Vec<(MdId, MdId)> {
    let brought: HashSet<Instance> =
        inlinings.values().flat_map(|each| each.brought.iter().copied()).collect();
    if brought.is_empty() {
        return Vec::new();
    }
    let sites: HashSet<MdId> = brought.iter().map(|instance| instance.site).collect();
    let mut originals = HashMap::default();
    // The callee's own location is a better original than another inlined copy of it.
    for is_inlined in [false, true] {
        let meta = &before.version.ctx.meta;
        for (place, node) in
            places(before).filter(|&(_, node)| is_inlined == meta.child(node, Key::InlinedAt).is_some())
        {
            originals.entry(place).or_insert(node);
        }
    }
    let meta = &after.version.ctx.meta;
    let is_made = |node| {
        sites.contains(&node) || meta.child(node, Key::InlinedAt).is_some_and(|site| sites.contains(&site))
    };
    let made = places(after).filter(|&(_, node)| is_made(node));
    made.filter_map(|(place, node)| Some((*originals.get(&place)?, node))).collect()
}

/// The locations of one side, each paired with a hash of its scope, line and column.
fn places<'a>(side: &'a Signatures) -> impl Iterator<Item = (u64, MdId)> + 'a {
    let meta = &side.version.ctx.meta;
    side.version.nodes().filter(|&node| meta.kind(node) == Kind::Location).filter_map(move |node| {
        let scope = side.deep[meta.child(node, Key::Scope)?];
        Some((hash((scope, [Key::Line, Key::Column].map(|key| meta.number(node, key)))), node))
    })
}

impl Known {
    fn of(version: &Version) -> Self {
        let (ctx, mut finder) = (&*version.ctx, Finder::new(version));
        let mut known =
            Self { counts: HashMap::default(), inlined: HashSet::default(), calls: HashSet::default() };
        for &function in &version.module.functions {
            let Some(body) = ctx.globals[function].body() else { continue };
            for (key, instances) in finder.instances(body) {
                known.counts.insert((function, key), instances.len());
                known.inlined.insert(finder.in_source(instances[0]));
            }
            for inst in body.walk().filter(|&inst| body.insts[inst].opcode.is_call()) {
                let Some(location) = body.insts[inst].location.as_node() else { continue };
                let callee = ctx.called_global(body, inst);
                let name =
                    callee.and_then(|callee| ctx.subprogram(callee)).map(|callee| finder.source_name(callee));
                let is_intrinsic =
                    callee.is_some_and(|callee| ctx.syms[ctx.globals[callee].name].starts_with(b"llvm."));
                // Merging locations also makes call sites at line 0, so there only the callee's name is
                // proof.
                if !is_intrinsic && (name.is_some() || ctx.meta.number(location, Key::Line) != 0) {
                    known.calls.insert((Some(function), finder.positions.in_function(location), name));
                    known.calls.insert((None, finder.positions.in_source(location), name));
                }
            }
        }
        known
    }
}

struct Finder<'a> {
    version: &'a Version,
    positions: Positions<'a>,
    /// An instance belongs to one function, so each is followed outwards once.
    seen: HashSet<Instance>,
}

impl<'a> Finder<'a> {
    fn new(version: &'a Version) -> Self {
        Self { version, positions: Positions::new(&version.ctx), seen: HashSet::default() }
    }

    /// The inlined instance that a location belongs to.
    fn around(&mut self, location: MdId) -> Option<Instance> {
        let site = self.version.ctx.meta.child(location, Key::InlinedAt)?;
        Some(Instance { callee: self.positions.owner(location)?, site })
    }

    fn key(&mut self, Instance { callee, site }: Instance) -> u64 {
        hash((self.positions.names(callee), self.positions.in_function(site)))
    }

    fn in_source(&mut self, Instance { callee, site }: Instance) -> u64 {
        hash((self.positions.names(callee), self.positions.in_source(site)))
    }

    fn source_name(&self, subprogram: MdId) -> u64 {
        let ctx = &self.version.ctx;
        hash(&ctx.syms[ctx.meta.string(subprogram, Key::Name)])
    }

    /// The instances in a body, grouped by their [key](Self::key).
    fn instances(&mut self, body: &Body) -> IndexMap<u64, Vec<Instance>> {
        let mut all = IndexMap::<u64, Vec<Instance>>::default();
        for mut location in body.walk().filter_map(|inst| body.insts[inst].location.as_node()) {
            while let Some(instance) = self.around(location).filter(|&instance| self.seen.insert(instance)) {
                all.entry(self.key(instance)).or_default().push(instance);
                location = instance.site;
            }
        }
        // The inliner's sites are distinct. A uniqued one beside them comes from merging two locations.
        let is_distinct = |instance: &Instance| self.version.ctx.meta.is_distinct(instance.site);
        for instances in all.values_mut().filter(|instances| instances.iter().any(is_distinct)) {
            instances.retain(is_distinct);
        }
        all
    }

    fn inlining(
        &mut self,
        known: &Known,
        origin: GlobalId,
        instances: IndexMap<u64, Vec<Instance>>,
        body: &Body,
    ) -> Inlining {
        let mut inlining = Inlining::default();
        let count_before = |key| known.counts.get(&(origin, key)).copied().unwrap_or(0);
        let mut fresh = Vec::new();
        for (key, instances) in instances {
            let first = instances[0];
            let names = [Some(self.source_name(first.callee)), None];
            let had_call = |function, position| {
                names.iter().any(|&name| known.calls.contains(&(function, position, name)))
            };
            let is_nested = self.around(first.site).is_some_and(|outer| count_before(self.key(outer)) == 0);
            let was_call = match is_nested {
                true => {
                    had_call(None, self.positions.in_source(first.site))
                        && !known.inlined.contains(&self.in_source(first))
                }
                false => had_call(Some(origin), self.positions.in_function(first.site)),
            };
            if was_call {
                inlining.instances.extend(instances.iter().skip(count_before(key)));
            }
            if count_before(key) == 0 {
                fresh.extend(instances.into_iter().map(|instance| (instance, was_call && !is_nested)));
            }
        }
        inlining.brought = self.with_nested(fresh);
        inlining
            .instances
            .retain(|&instance| count_before(self.key(instance)) > 0 || inlining.brought.contains(&instance));
        for inst in body.walk().filter(|_| !inlining.brought.is_empty()) {
            let instance = body.insts[inst].location.as_node().and_then(|location| self.around(location));
            inlining
                .insts
                .extend(instance.filter(|instance| inlining.brought.contains(instance)).map(|_| inst));
        }
        inlining
    }

    /// The marked instances, and the other instances that are nested in one of them.
    fn with_nested(&mut self, instances: Vec<(Instance, bool)>) -> HashSet<Instance> {
        let (mut work, mut inner) = (Vec::new(), HashMap::<_, Vec<Instance>>::default());
        for (instance, is_marked) in instances {
            match is_marked {
                true => work.push(instance),
                false => inner.entry(self.around(instance.site)).or_default().push(instance),
            }
        }
        let mut all = HashSet::default();
        while let Some(instance) = work.pop() {
            all.insert(instance);
            work.extend(inner.remove(&Some(instance)).into_iter().flatten());
        }
        all
    }
}
