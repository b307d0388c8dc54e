//! Follows each variable instance from one module to the next. A history holds no id of any module, so the
//! modules of a long log can be dropped while it is read.

use std::rc::Rc;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::declarations::{Declaration, NameCopier, Naming, keys, symbol};
use super::following::Follower;
use super::pairing::{Owners, Taken, keeps_flow};
use super::{Presence, ValueState};
use crate::analysis::diff::{Diff, Entity, RootChange, Side, Version};
use crate::hashing::{IndexMap, IndexSet};
use crate::ir::GlobalId;

/// The variables of one function, by their [keys].
pub(super) type Rows = IndexMap<u64, VariableHistory>;

pub(crate) struct Histories {
    pub(super) naming: Naming,
    /// Keyed by the number of the module and the name of the function.
    functions: IndexMap<(u32, Rc<str>), Rows>,
    /// The variables as they were in the first version of each module.
    at_start: Vec<VariableHistory>,
}

#[derive(Clone)]
pub(crate) struct VariableHistory {
    pub declaration: Rc<Declaration>,
    pub symbol: Rc<str>,
    pub key: u64,
    /// A digest of the calls through which it was inlined.
    pub path: u64,
    /// The first step is the variable's initial state.
    pub steps: Vec<Rc<PassChange>>,
    /// `None` once its code is gone.
    pub now: Option<Rc<Presence>>,
    /// An inlined copy continues its history.
    pub(super) has_heir: bool,
    /// Its frame still has code, but nothing in the module mentions the variable any more.
    pub(super) is_unnamed: bool,
}

/// The pass that made a change.
#[derive(Clone, Default)]
pub(crate) struct Blame {
    /// The pass's index in the log.
    pub index: Option<u32>,
    pub pass: Rc<str>,
}

#[derive(Default)]
pub(crate) struct PassChange {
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

    /// The histories for a pair of modules. The change counts as a single pass without a name.
    pub fn of_pair(diff: &Diff, naming: Naming) -> Self {
        let mut histories = Self::new(naming);
        histories.begin(0, &diff.before);
        histories.follow(0, diff, &[], |_| Blame { index: Some(0), ..Blame::default() });
        histories
    }

    /// The coverage at the start and now, of the variables that `keep` accepts.
    pub fn coverage(&self, keep: impl Fn(&VariableHistory) -> bool) -> [Coverage; 2] {
        let sum = |rows: &mut dyn Iterator<Item = &VariableHistory>| {
            Coverage::of(rows.filter(|row| keep(row)).filter_map(|row| row.now.as_deref()))
        };
        [sum(&mut self.at_start.iter()), sum(&mut self.all())]
    }

    /// All histories, except those whose code is gone because it was inlined.
    pub fn all(&self) -> impl Iterator<Item = &VariableHistory> {
        self.functions.values().flat_map(IndexMap::values).filter(|each| each.now.is_some() || !each.has_heir)
    }

    pub(super) fn rows(&self, module: u32, version: &Version, function: GlobalId) -> Option<&Rows> {
        self.functions.get(&(module, symbol(version, function)))
    }

    /// Starts the histories of a module that has not been seen before.
    pub fn begin(&mut self, module: u32, version: &Version) {
        let known = self.functions.len();
        self.add_module(module, version);
        self.at_start.extend(self.functions[known..].values().flat_map(IndexMap::values).cloned());
    }

    fn add_module(&mut self, module: u32, version: &Version) {
        let mut namer = NameCopier::new(&version.ctx, self.naming);
        for &function in version.module.functions.iter().filter(|&&function| version.defines(function)) {
            let (variables, symbol) = (version.variables(function), symbol(version, function));
            let (places, mut rows) = (namer.places(&variables), IndexMap::default());
            for frame in &variables.frames {
                for (instance, key) in frame.instances.iter().zip(keys(&version.ctx, frame)) {
                    let presence = Rc::new(Presence::of(&version.ctx, instance, &frame.lines, None, &[]));
                    let steps =
                        vec![Rc::new(PassChange { presence: presence.clone(), ..PassChange::default() })];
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

    /// Extends the histories from the input of a diff, which must be the module seen last, to its result.
    /// `taken_out` are changes that have been removed from the diff's roots. `blame` is called with each
    /// function of the result that changed, and with `None` for functions that are gone.
    pub fn follow(
        &mut self,
        module: u32,
        diff: &Diff,
        taken_out: &[RootChange],
        blame: impl Fn(Option<GlobalId>) -> Blame,
    ) {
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
        let mut follower = Follower::new(self, module, diff, &owners);
        let updates: Vec<_> =
            changed.iter().map(|&function| follower.function(function, &blame(Some(function)))).collect();

        let inherited = follower.inherited;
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
                let end = Rc::new(PassChange { blame: blame(image), is_end: true, ..PassChange::default() });
                for row in rows.values_mut().filter(|row| !renewed.contains(&(index, row.key))) {
                    if !(row.is_unnamed && image.is_some()) && row.now.take().is_some() {
                        row.steps.push(end.clone());
                    }
                }
            }
        }
    }
}

impl VariableHistory {
    pub fn has_loss(&self) -> bool {
        self.steps.iter().any(|step| step.taken.is_loss())
    }
}
