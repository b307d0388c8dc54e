//! Each variable instance followed from module to module. A history holds no id of any module, so
//! the modules of a long log can be dropped as it goes by.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::pairing::{Owners, Pairing, Taken, keeps_flow};
use super::{Frame, FunctionVariables, Instance, Presence, ValueState, loss};
use crate::analysis::diff::{Diff, Entity, RootChange, Side, Version};
use crate::format::text::Printer;
use crate::hashing::{IndexMap, IndexSet, hash};
use crate::ir::dwarf::FLAGS;
use crate::ir::{Context, GlobalId, InstId, Key, MdId, Opcode, Sym, Value};

/// How many deleted instructions a step names.
const NAMED: usize = 3;

/// What a subprogram is to be called. Its module will be gone by the time that is shown.
pub(crate) type Naming = fn(&Context, MdId) -> String;

pub(crate) struct Histories {
    naming: Naming,
    /// By the number of the module and the name of the function, and then by [`instance_keys`].
    functions: IndexMap<(u32, Rc<str>), IndexMap<u64, VariableHistory>>,
    /// The variables as the first version of each module had them.
    at_start: Vec<VariableHistory>,
}

#[derive(Clone)]
pub(crate) struct VariableHistory {
    pub declaration: Rc<Declaration>,
    pub symbol: Rc<str>,
    pub key: u64,
    /// A digest of the calls through which it was inlined.
    pub path: u64,
    /// The first is how it began.
    pub steps: Vec<Rc<Step>>,
    /// Nothing once its code is gone.
    pub now: Option<Rc<Presence>>,
    /// An inlined copy carries on its history.
    has_heir: bool,
    /// Its frame lives on, but nothing in the module names it any more.
    is_unnamed: bool,
}

pub(crate) struct Declaration {
    pub name: Rc<str>,
    pub is_argument: bool,
    pub is_own: bool,
    pub place: Place,
}

/// A position in the source, and the call through which its function was inlined.
pub(crate) struct Place {
    /// The subprogram's `name:`, and what the [`Naming`] gives.
    pub function: Rc<str>,
    pub title: Rc<str>,
    pub file: Rc<str>,
    pub line: u32,
    pub column: u32,
    pub inlined_at: Option<Rc<Place>>,
}

/// Who made a change.
#[derive(Clone, Default)]
pub(crate) struct Blame {
    /// Its place in the log.
    pub index: Option<u32>,
    pub pass: Rc<str>,
}

#[derive(Default)]
pub(crate) struct Step {
    pub blame: Blame,
    pub presence: Rc<Presence>,
    pub taken: Taken,
    /// The function that this copy was inlined into.
    pub inlined_into: Option<Rc<str>>,
    /// The instructions that held its value, as IR.
    pub deleted: Vec<String>,
    /// No code of its frame is left.
    pub is_end: bool,
}

/// Each inlined instance counts as a variable, and each line once for every variable in whose scope it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Coverage {
    pub variables: u64,
    /// Those whose state is not [`ValueState::None`].
    pub variables_with_value: u64,
    pub lines: u64,
    pub lines_with_value: u64,
}

impl Coverage {
    pub(crate) fn of<'a>(variables: impl Iterator<Item = &'a Presence>) -> Self {
        let mut sum = Self::default();
        for presence in variables {
            let [with_value, lines] = presence.line_counts().map(u64::from);
            sum.variables += 1;
            sum.variables_with_value += u64::from(presence.state != ValueState::None);
            sum.lines += lines;
            sum.lines_with_value += with_value;
        }
        sum
    }
}

impl Histories {
    pub fn new(naming: Naming) -> Self {
        Self { naming, functions: IndexMap::default(), at_start: Vec::new() }
    }

    pub fn of_module(version: &Version, naming: Naming) -> Self {
        let mut histories = Self::new(naming);
        histories.add_module(0, version);
        histories
    }

    /// The change counts as a first pass that has no name.
    pub fn of_pair(diff: &Diff, naming: Naming) -> Self {
        let mut histories = Self::new(naming);
        histories.begin(0, &diff.before);
        histories.follow(0, diff, &[], |_| Blame { index: Some(0), ..Blame::default() });
        histories
    }

    /// At the start and now, of the variables that `keep` lets through.
    pub fn coverage(&self, keep: impl Fn(&VariableHistory) -> bool) -> [Coverage; 2] {
        let sum = |rows: &mut dyn Iterator<Item = &VariableHistory>| {
            Coverage::of(rows.filter(|row| keep(row)).filter_map(|row| row.now.as_deref()))
        };
        [sum(&mut self.at_start.iter()), sum(&mut self.all())]
    }

    /// All but those whose code is gone because it was inlined.
    pub fn all(&self) -> impl Iterator<Item = &VariableHistory> {
        self.functions.values().flat_map(IndexMap::values).filter(|each| each.now.is_some() || !each.has_heir)
    }

    /// Starts on a module that has no known past.
    pub fn begin(&mut self, module: u32, version: &Version) {
        let known = self.functions.len();
        self.add_module(module, version);
        self.at_start.extend(self.functions[known..].values().flat_map(IndexMap::values).cloned());
    }

    fn add_module(&mut self, module: u32, version: &Version) {
        let mut namer = Namer::new(&version.ctx, self.naming);
        for &function in version.module.functions.iter().filter(|&&function| version.defines(function)) {
            let (variables, symbol) = (version.variables(function), symbol(version, function));
            let (places, mut rows) = (namer.places(&variables), IndexMap::default());
            for frame in &variables.frames {
                for (instance, key) in frame.instances.iter().zip(keys(&version.ctx, frame)) {
                    let presence = Rc::new(Presence::of(&version.ctx, instance, &frame.lines, None, &[]));
                    let steps = vec![Rc::new(Step { presence: presence.clone(), ..Step::default() })];
                    let declaration = namer.declaration(instance.variable, frame, &places);
                    let (symbol, now) = (symbol.clone(), Some(presence));
                    rows.insert(
                        key,
                        VariableHistory {
                            declaration,
                            symbol,
                            key,
                            path: frame.key.path,
                            steps,
                            now,
                            has_heir: false,
                            is_unnamed: false,
                        },
                    );
                }
            }
            if !rows.is_empty() {
                self.functions.insert((module, symbol), rows);
            }
        }
    }

    /// Goes on from the input of a diff, which must be the module seen last, to its result.
    /// `taken_out` are changes that have been removed from the diff's roots. `blame` is asked about
    /// each function of the result that changed, and about none for those that are gone.
    /// It gives the names of the variables that lost something, the user's own first.
    pub fn follow(
        &mut self,
        module: u32,
        diff: &Diff,
        taken_out: &[RootChange],
        blame: impl Fn(Option<GlobalId>) -> Blame,
    ) -> Vec<String> {
        let roots: HashSet<_> =
            diff.roots.iter().chain(taken_out).map(|change| diff.canonical(change.root)).collect();
        let is_changed = |&function: &GlobalId| {
            diff.after.defines(function)
                && (roots.contains(&Entity::Global(function).on(Side::Result))
                    || diff.globals.is_extra(function)
                    || !keeps_flow(diff, function))
        };
        let changed: IndexSet<GlobalId> =
            diff.after.module.functions.iter().copied().filter(is_changed).collect();
        let owners = Owners::new();
        let mut follower = Follower {
            histories: self,
            module,
            diff,
            pairing: Pairing::new(diff, &owners),
            namer: Namer::new(&diff.after.ctx, self.naming),
            printer: Printer::new(&diff.before.ctx, &diff.before.module, diff.before.numbering()),
            printed: None,
            inherited: Vec::new(),
            losers: Vec::new(),
        };
        let updates: Vec<_> =
            changed.iter().map(|&function| follower.function(function, &blame(Some(function)))).collect();

        let Follower { inherited, mut losers, .. } = follower;
        let mut renewed = HashSet::default();
        for (&function, rows) in changed.iter().zip(updates).filter(|(_, rows)| !rows.is_empty()) {
            let symbol = symbol(&diff.after, function);
            let known = self.functions.entry((module, symbol));
            renewed.extend(rows.iter().map(|row| (known.index(), row.key)));
            known.or_default().extend(rows.into_iter().map(|row| (row.key, row)));
        }
        for (symbol, key) in inherited {
            self.functions[&(module, symbol)][&key].has_heir = true;
        }
        for &function in
            diff.before.module.functions.iter().filter(|&&function| diff.before.defines(function))
        {
            let image = diff.globals.image(function).filter(|&image| diff.after.defines(image));
            if image.is_none_or(|image| changed.contains(&image))
                && let Some((index, _, rows)) =
                    self.functions.get_full_mut(&(module, symbol(&diff.before, function)))
            {
                let end = Rc::new(Step { blame: blame(image), is_end: true, ..Step::default() });
                for row in rows.values_mut().filter(|row| !renewed.contains(&(index, row.key))) {
                    if !(row.is_unnamed && image.is_some()) && row.now.take().is_some() {
                        row.steps.push(end.clone());
                    }
                }
            }
        }
        losers.sort_by_key(|loser| !loser.is_own);
        let names: IndexSet<&str> = losers.iter().map(|loser| &*loser.name).collect();
        names.into_iter().map(String::from).collect()
    }
}

struct Follower<'a> {
    histories: &'a Histories,
    module: u32,
    diff: &'a Diff,
    pairing: Pairing<'a>,
    namer: Namer<'a>,
    /// Of the input, and the function that it has entered.
    printer: Printer<'a>,
    printed: Option<GlobalId>,
    /// The histories that now go on under another function or key.
    inherited: Vec<(Rc<str>, u64)>,
    losers: Vec<Rc<Declaration>>,
}

impl Follower<'_> {
    fn function(&mut self, function: GlobalId, blame: &Blame) -> Vec<VariableHistory> {
        let (diff, histories) = (self.diff, self.histories);
        let (variables, symbol) = (diff.after.variables(function), symbol(&diff.after, function));
        let (places, mut rows) = (self.namer.places(&variables), Vec::new());
        let own_rows = histories.functions.get(&(self.module, symbol.clone()));
        let images = diff.after.ctx.globals[function].body().into_iter().flat_map(|body| body.walk());
        let images: HashMap<InstId, InstId> =
            images.filter_map(|inst| Some((diff.inst_origin(function, inst)?, inst))).collect();
        for frame in &variables.frames {
            let origin = self.pairing.origin(function, &variables, frame);
            let old_rows = origin.as_ref().and_then(|origin| {
                histories.functions.get(&(self.module, self::symbol(&diff.before, origin.function)))
            });
            let old_keys =
                origin.as_ref().map(|origin| keys(&diff.before.ctx, origin.frame())).unwrap_or_default();
            let new_keys = keys(&diff.after.ctx, frame);
            for pair in self.pairing.pairs(frame, origin.as_ref()) {
                let old =
                    origin.as_ref().zip(pair.before).map(|(origin, index)| &origin.frame().instances[index]);
                let parent = pair.before.and_then(|index| old_rows?.get(&old_keys[index]));
                let earlier = parent.and_then(|parent| parent.now.as_deref());
                let (key, presence) = match (pair.after, old.zip(parent)) {
                    (Some(index), _) => (
                        new_keys[index],
                        Presence::of(
                            &diff.after.ctx,
                            &frame.instances[index],
                            &frame.lines,
                            earlier,
                            &pair.taken.lines,
                        ),
                    ),
                    (None, Some((old, parent))) => {
                        let moved = origin
                            .as_ref()
                            .map_or(0, |origin| frame.key.path.wrapping_sub(origin.frame().key.path));
                        (
                            parent.key.wrapping_add(moved),
                            Presence::of(
                                &diff.before.ctx,
                                &old.emptied(&frame.lines),
                                &frame.lines,
                                earlier,
                                &pair.taken.lines,
                            ),
                        )
                    }
                    (None, None) => continue,
                };
                let declaration = match (parent, pair.after) {
                    (Some(parent), _) if parent.key == key => parent.declaration.clone(),
                    (_, Some(index)) => {
                        self.namer.declaration(frame.instances[index].variable, frame, &places)
                    }
                    (Some(parent), None) => {
                        parent.declaration.inlined_at(frame.call.map(|call| places[call].clone()))
                    }
                    (None, None) => continue,
                };
                if let Some(parent) = parent.filter(|parent| (&parent.symbol, parent.key) != (&symbol, key)) {
                    self.inherited.push((parent.symbol.clone(), parent.key));
                }
                let past = parent.or_else(|| own_rows?.get(&key));
                let mut steps = past.map(|past| past.steps.clone()).unwrap_or_default();
                let is_inlined = parent.is_some() && origin.as_ref().is_some_and(|origin| origin.is_inlined);
                let is_as_before = |last: &Rc<Step>| {
                    (last.presence.state, last.presence.in_slot) == (presence.state, presence.in_slot)
                };
                let is_news = pair.taken.is_loss()
                    || !pair.taken.weakened.is_empty()
                    || is_inlined
                    || !steps.last().is_some_and(|last| !last.is_end && is_as_before(last));
                let presence = Rc::new(presence);
                self.losers.extend(pair.taken.is_loss().then(|| declaration.clone()));
                if is_news {
                    let is_in_place =
                        origin.as_ref().map(|origin| origin.function) == diff.globals.origin(function);
                    let deleted = match old
                        .filter(|_| is_in_place && (pair.taken.is_loss() || !pair.taken.weakened.is_empty()))
                    {
                        Some(old) => self.deleted(
                            function,
                            old,
                            pair.after.map(|index| &frame.instances[index]),
                            &images,
                        ),
                        None => Vec::new(),
                    };
                    let inlined_into = variables
                        .calls_of(frame)
                        .last()
                        .filter(|_| is_inlined)
                        .map(|call| self.namer.title(call.caller));
                    steps.push(Rc::new(Step {
                        blame: blame.clone(),
                        presence: presence.clone(),
                        taken: pair.taken,
                        inlined_into,
                        deleted,
                        is_end: false,
                    }));
                }
                let (has_heir, is_unnamed) = (
                    own_rows.and_then(|rows| rows.get(&key)).is_some_and(|row| row.has_heir),
                    pair.after.is_none(),
                );
                rows.push(VariableHistory {
                    declaration,
                    symbol: symbol.clone(),
                    key,
                    path: frame.key.path,
                    steps,
                    now: Some(presence),
                    has_heir,
                    is_unnamed,
                });
            }
        }
        rows
    }

    /// The instructions that are gone, and whose records went with them or give nothing now.
    fn deleted(
        &mut self,
        function: GlobalId,
        old: &Instance,
        new: Option<&Instance>,
        images: &HashMap<InstId, InstId>,
    ) -> Vec<String> {
        let diff = self.diff;
        let (Some([before, after]), Some(origin)) = (diff.bodies(function), diff.globals.origin(function))
        else {
            return Vec::new();
        };
        let gives_value = |ctx: &Context, body, record| {
            ctx.debug_use(body, record).is_some_and(|debug| loss(ctx, body, debug).is_none())
        };
        let had = old.records.iter().filter(|&&record| gives_value(&diff.before.ctx, before, record));
        let has = new
            .iter()
            .flat_map(|new| &new.records)
            .filter(|&&record| gives_value(&diff.after.ctx, after, record));
        // With as many records as before, one that seems to be gone has only been rewritten.
        let most = had.clone().count().saturating_sub(has.count()).min(NAMED);
        let held = had
            .filter(|record| {
                images.get(record).is_none_or(|&image| !gives_value(&diff.after.ctx, after, image))
            })
            .filter_map(|&record| before.operands(record).first())
            .flat_map(|value| before.members(value));
        let gone = held.filter_map(|value| match *value {
            Value::Wrapped(inst)
                if !images.contains_key(&inst) && before.insts[inst].opcode != Opcode::Argument =>
            {
                Some(inst)
            }
            _ => None,
        });
        let gone: IndexSet<InstId> = gone.collect();
        if !gone.is_empty() && self.printed.replace(origin) != Some(origin) {
            self.printer.enter(origin);
        }
        gone.into_iter()
            .take(most)
            .map(|inst| self.printer.snippet(|printer| printer.instruction(inst)))
            .collect()
    }
}

impl VariableHistory {
    pub fn has_loss(&self) -> bool {
        self.steps.iter().any(|step| step.taken.is_loss())
    }
}

impl Declaration {
    fn inlined_at(&self, inlined_at: Option<Rc<Place>>) -> Rc<Self> {
        let place = Place {
            function: self.place.function.clone(),
            title: self.place.title.clone(),
            file: self.place.file.clone(),
            inlined_at,
            ..self.place
        };
        Rc::new(Self { name: self.name.clone(), place, ..*self })
    }
}

/// A chain can be too long to drop by recursion.
impl Drop for Place {
    fn drop(&mut self) {
        let mut next = self.inlined_at.take();
        while let Some(mut place) = next.and_then(Rc::into_inner) {
            next = place.inlined_at.take();
        }
    }
}

/// Copies names out of a module, each once.
struct Namer<'a> {
    ctx: &'a Context,
    naming: Naming,
    titles: HashMap<MdId, Rc<str>>,
    texts: HashMap<Sym, Rc<str>>,
    own_files: HashMap<Option<MdId>, bool>,
}

impl<'a> Namer<'a> {
    fn new(ctx: &'a Context, naming: Naming) -> Self {
        Self {
            ctx,
            naming,
            titles: HashMap::default(),
            texts: HashMap::default(),
            own_files: HashMap::default(),
        }
    }

    fn text(&mut self, sym: Sym) -> Rc<str> {
        self.texts.entry(sym).or_insert_with(|| self.ctx.syms.text(sym).into()).clone()
    }

    fn name(&mut self, node: MdId) -> Rc<str> {
        self.text(self.ctx.meta.string(node, Key::Name))
    }

    fn title(&mut self, subprogram: MdId) -> Rc<str> {
        self.titles.entry(subprogram).or_insert_with(|| (self.naming)(self.ctx, subprogram).into()).clone()
    }

    /// Of a variable or location.
    fn place(&mut self, node: MdId, subprogram: MdId, inlined_at: Option<Rc<Place>>) -> Place {
        let meta = &self.ctx.meta;
        let file =
            meta.child(node, Key::File).or_else(|| meta.child(meta.child(node, Key::Scope)?, Key::File));
        let file = self.text(file.map(|file| meta.string(file, Key::Filename)).unwrap_or_default());
        let [line, column] = [Key::Line, Key::Column].map(|key| meta.number(node, key) as u32);
        Place {
            function: self.name(subprogram),
            title: self.title(subprogram),
            file,
            line,
            column,
            inlined_at,
        }
    }

    /// Of each inlined call.
    fn places(&mut self, variables: &FunctionVariables) -> Vec<Rc<Place>> {
        let mut places = Vec::<Rc<Place>>::new();
        for call in &variables.calls {
            places.push(
                self.place(call.location, call.caller, call.outer.map(|outer| places[outer].clone())).into(),
            );
        }
        places
    }

    fn declaration(&mut self, variable: MdId, frame: &Frame, places: &[Rc<Place>]) -> Rc<Declaration> {
        let (ctx, meta) = (self.ctx, &self.ctx.meta);
        let name = self.name(variable);
        // `this` is made up too, but users ask for it.
        let is_made_up = name.is_empty()
            || (meta.number(variable, Key::Flags) & const { FLAGS.known("Artificial") } != 0
                && !matches!(&*name, "this" | "self"));
        let written = if meta.child(variable, Key::File).is_some() { variable } else { frame.key.subprogram };
        let is_own = !is_made_up
            && *self.own_files.entry(meta.child(written, Key::File)).or_insert_with(|| ctx.is_own(written));
        let place = self.place(variable, frame.key.subprogram, frame.call.map(|call| places[call].clone()));
        Rc::new(Declaration { name, is_argument: meta.number(variable, Key::Arg) != 0, is_own, place })
    }
}

fn symbol(version: &Version, function: GlobalId) -> Rc<str> {
    match version.name(Entity::Global(function)) {
        [] => version.snippet(|printer| printer.global_name(function)).into(),
        name => String::from_utf8_lossy(name).into(),
    }
}

/// For each instance of a frame, a digest that is the same in every version of its function.
fn keys(ctx: &Context, frame: &Frame) -> Vec<u64> {
    let meta = &ctx.meta;
    let source = |node: MdId| {
        (
            &ctx.syms[meta.string(node, Key::Name)],
            [Key::Line, Key::Column, Key::Arg].map(|key| meta.number(node, key)),
        )
    };
    let (function, mut taken) =
        (hash((source(frame.key.subprogram), frame.key.file)), HashMap::<u64, u32>::default());
    let key = |instance: &Instance| {
        let scope = meta.child(instance.variable, Key::Scope).filter(|&scope| meta.kind(scope).is_block());
        let digest = hash((function, source(instance.variable), scope.map(source)));
        // A macro can declare several variables that differ in nothing.
        let twins = taken.entry(digest).or_default();
        *twins += 1;
        hash((digest, *twins)).wrapping_add(frame.key.path)
    };
    frame.instances.iter().map(key).collect()
}

/// The node of each variable of a function, by [`VariableHistory::key`].
pub(crate) fn instance_keys(version: &Version, name: &str) -> HashMap<u64, MdId> {
    let function = version
        .module
        .functions
        .iter()
        .find(|&&function| version.name(Entity::Global(function)) == name.as_bytes());
    let variables = function.map(|&function| version.variables(function)).unwrap_or_default();
    let nodes = variables.frames.iter().flat_map(|frame| &frame.instances).map(|instance| instance.variable);
    variables.frames.iter().flat_map(|frame| keys(&version.ctx, frame)).zip(nodes).collect()
}
