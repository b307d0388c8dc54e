//! Shrinks a module while a predicate stays true of it, by delta debugging: each kind of [cut](Cut) is tried
//! on all its places at once, then on halves, and so on down to single places. A candidate is printed and
//! parsed again, so whatever is accepted is text that parses.

mod code;
mod cuts;
mod nodes;

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use crate::analysis::verify::{self, Rule};
use crate::format::text::{self, ParseOptions, Parsed};
use crate::hashing::hash;
use crate::ir::{Context, Module};
use cuts::{CUTS, Cut};

/// A search that advances one trial at a time, on one module or on the two of a comparison.
pub(crate) struct Reducer {
    options: ParseOptions<'static>,
    /// The smallest modules so far, and their texts.
    modules: Vec<Candidate>,
    texts: Vec<Vec<u8>>,
    /// The verifier's rules that each input breaks. A candidate may break no others.
    broken: Vec<HashSet<Rule>>,
    cut: usize,
    /// How many places are cut at once, or `None` before the search with this cut has begun.
    chunk: Option<usize>,
    position: usize,
    /// How many cuts in a row have removed nothing.
    fruitless: usize,
    has_gained: bool,
}

impl Reducer {
    pub(crate) fn new(modules: Vec<(Context, Module)>, options: ParseOptions<'static>) -> Self {
        let modules: Vec<Candidate> =
            modules.into_iter().map(|(ctx, module)| Candidate { ctx, module }).collect();
        let texts = modules.iter().map(|each| text::print(&each.ctx, &each.module)).collect();
        let broken = modules.iter().map(|each| broken_rules(&each.ctx, &each.module)).collect();
        Self {
            options,
            modules,
            texts,
            broken,
            cut: 0,
            chunk: None,
            position: 0,
            fruitless: 0,
            has_gained: false,
        }
    }

    pub(crate) fn texts(&self) -> &[Vec<u8>] {
        &self.texts
    }

    pub(crate) fn is_done(&self) -> bool {
        self.fruitless == CUTS.len()
    }

    /// Tries one candidate. `is_interesting` gets its texts, and the module read from the first.
    pub(crate) fn step(&mut self, is_interesting: impl FnOnce(&[Vec<u8>], (Context, Parsed)) -> bool) {
        let size = self.chunk.unwrap_or(usize::MAX);
        let wanted = self.position..self.position.saturating_add(size);
        let (mut places, cut): (_, Cut) =
            (Places { wanted, count: 0, by_name: HashMap::default() }, CUTS[self.cut]);
        let mut candidates = self.modules.clone();
        candidates.iter_mut().for_each(|candidate| cut(candidate, &mut places));
        let size = size.min(places.count);
        self.chunk = Some(size);
        // Each is dropped once it is printed, since reading the text needs as much memory again.
        let texts = candidates.into_iter().map(|each| text::print(&each.ctx, &each.module));
        if self.position < places.count && self.accept(texts.collect(), is_interesting) {
            self.has_gained = true;
            return;
        }
        self.position += size;
        if self.position >= places.count {
            (self.position, self.chunk) = (0, (size > 1).then(|| size.div_ceil(2)));
        }
        if self.chunk.is_none() {
            self.fruitless = if std::mem::take(&mut self.has_gained) { 0 } else { self.fruitless + 1 };
            self.cut = (self.cut + 1) % CUTS.len();
        }
    }

    fn accept(
        &mut self,
        texts: Vec<Vec<u8>>,
        is_interesting: impl FnOnce(&[Vec<u8>], (Context, Parsed)) -> bool,
    ) -> bool {
        let read = |(text, broken): (&Vec<u8>, &HashSet<Rule>)| {
            let mut ctx = Context::default();
            let parsed = text::parse(&mut ctx, text, self.options).ok()?;
            broken_rules(&ctx, &parsed.module).is_subset(broken).then_some((ctx, parsed))
        };
        let all = (texts != self.texts)
            .then(|| texts.iter().zip(&self.broken).map(read).collect::<Option<Vec<_>>>());
        let Some(mut all) = all.flatten() else { return false };
        let modules = all
            .iter()
            .map(|(ctx, parsed)| Candidate { ctx: ctx.clone(), module: parsed.module.clone() })
            .collect();
        let accepted = is_interesting(&texts, all.swap_remove(0));
        if accepted {
            (self.texts, self.modules) = (texts, modules);
        }
        accepted
    }
}

fn broken_rules(ctx: &Context, module: &Module) -> HashSet<Rule> {
    verify::verify(ctx, module).iter().map(|problem| problem.rule).collect()
}

/// A module to cut. It is only ever printed, so uniqued nodes may be changed in place.
#[derive(Clone)]
struct Candidate {
    ctx: Context,
    module: Module,
}

/// Counts the places at which a cut could be made, and tells the cut which of them to take.
struct Places {
    wanted: std::ops::Range<usize>,
    count: usize,
    /// What was decided for each place that has a name.
    by_name: HashMap<u64, bool>,
}

impl Places {
    /// Whether to cut at the next place.
    fn take(&mut self) -> bool {
        self.count += 1;
        self.wanted.contains(&(self.count - 1))
    }

    /// Like [`Self::take`], but places with the same name get the same answer, so two modules are cut alike.
    fn take_named(&mut self, name: impl Hash) -> bool {
        let name = hash(name);
        let is_taken = self.by_name.get(&name).copied().unwrap_or_else(|| self.take());
        self.by_name.insert(name, is_taken);
        is_taken
    }

    fn clear<T: Default + PartialEq>(&mut self, value: &mut T) {
        if *value != T::default() && self.take() {
            *value = T::default();
        }
    }
}
