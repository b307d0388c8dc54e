//! Makes a module small while something stays true of it, by delta debugging: each kind of
//! [cut](Cut) is tried on all its places at once, then on halves, and so on down to single places.
//! A candidate is printed and read again, so whatever is accepted is text that parses.

mod code;
mod cuts;
mod nodes;

use foldhash::HashSet;

use crate::analysis::verify::{self, Rule};
use crate::format::text::{self, ParseOptions, Parsed};
use crate::ir::{Context, Module};
use cuts::{CUTS, Cut};

/// A search that can be done a trial at a time.
pub(crate) struct Reducer {
    options: ParseOptions<'static>,
    /// The smallest module so far.
    text: Vec<u8>,
    ctx: Context,
    module: Module,
    /// The verifier's rules that the input broke. A candidate may break no other.
    broken: HashSet<Rule>,
    cut: usize,
    /// How many places are cut at once, if the search of this cut has begun, and from which.
    chunk: Option<usize>,
    position: usize,
    /// How many cuts in a row have been searched in vain.
    fruitless: usize,
    has_gained: bool,
}

impl Reducer {
    pub(crate) fn new(ctx: Context, module: Module, options: ParseOptions<'static>) -> Self {
        let (text, broken) = (text::print(&ctx, &module), broken_rules(&ctx, &module));
        Self {
            options,
            text,
            ctx,
            module,
            broken,
            cut: 0,
            chunk: None,
            position: 0,
            fruitless: 0,
            has_gained: false,
        }
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(crate) fn is_done(&self) -> bool {
        self.fruitless == CUTS.len()
    }

    /// Tries one candidate. `is_interesting` gets its text, and the module read from that.
    pub(crate) fn step(&mut self, is_interesting: impl FnOnce(&[u8], Context, Parsed) -> bool) {
        let mut candidate = Candidate { ctx: self.ctx.clone(), module: self.module.clone() };
        let size = self.chunk.unwrap_or(usize::MAX);
        let mut places = Places { wanted: self.position..self.position.saturating_add(size), count: 0 };
        let cut: Cut = CUTS[self.cut];
        cut(&mut candidate, &mut places);
        let size = size.min(places.count);
        self.chunk = Some(size);
        let text = (self.position < places.count).then(|| text::print(&candidate.ctx, &candidate.module));
        // Reading the text needs as much memory again.
        drop(candidate);
        if text.is_some_and(|text| self.accept(text, is_interesting)) {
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

    fn accept(&mut self, text: Vec<u8>, is_interesting: impl FnOnce(&[u8], Context, Parsed) -> bool) -> bool {
        let mut ctx = Context::default();
        let parsed = (text != self.text).then(|| text::parse(&mut ctx, &text, self.options).ok()).flatten();
        let Some(parsed) = parsed.filter(|parsed| broken_rules(&ctx, &parsed.module).is_subset(&self.broken))
        else {
            return false;
        };
        let module = parsed.module.clone();
        let accepted = is_interesting(&text, ctx.clone(), parsed);
        if accepted {
            (self.text, self.ctx, self.module) = (text, ctx, module);
        }
        accepted
    }
}

fn broken_rules(ctx: &Context, module: &Module) -> HashSet<Rule> {
    verify::verify(ctx, module).iter().map(|problem| problem.rule).collect()
}

/// A module to cut. It is only ever printed, so uniqued nodes may be changed in place.
struct Candidate {
    ctx: Context,
    module: Module,
}

/// Counts the places at which a cut could be made, and tells it which of them to take.
struct Places {
    wanted: std::ops::Range<usize>,
    count: usize,
}

impl Places {
    /// Whether to cut at the next place.
    fn take(&mut self) -> bool {
        self.count += 1;
        self.wanted.contains(&(self.count - 1))
    }

    fn clear<T: Default + PartialEq>(&mut self, value: &mut T) {
        if *value != T::default() && self.take() {
            *value = T::default();
        }
    }
}
