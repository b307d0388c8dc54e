//! The input of the detectors: a module, the verifier's problems, and the facts that several detectors need.

use foldhash::HashMap;

use crate::analysis::verify::{Culprit, Problem, Rule};
use crate::hashing::IndexMap;
use crate::ir::{Body, Context, Enclosing, GlobalId, InstId, Kind, MdId, Metadata, Module};

pub(super) struct Case<'a> {
    pub ctx: &'a Context,
    pub meta: &'a Metadata,
    pub module: &'a Module,
    problems: &'a [Problem],
    enclosing: Enclosing,
    holders: Option<HashMap<MdId, GlobalId>>,
}

impl<'a> Case<'a> {
    pub fn new(ctx: &'a Context, module: &'a Module, problems: &'a [Problem]) -> Self {
        Self { ctx, meta: &ctx.meta, module, problems, enclosing: Enclosing::default(), holders: None }
    }

    pub fn breaking(&self, rules: &'static [Rule]) -> impl Iterator<Item = &'a Problem> + use<'a> {
        self.problems.iter().filter(|problem| rules.contains(&problem.rule))
    }

    /// The problems that break the given rules, grouped by a key. A problem without a key is left out.
    pub fn grouped<K: std::hash::Hash + Eq>(
        &mut self,
        rules: &'static [Rule],
        mut key: impl FnMut(&mut Self, &'a Problem) -> Option<K>,
    ) -> IndexMap<K, Vec<&'a Problem>> {
        let mut groups = IndexMap::<K, Vec<_>>::default();
        for problem in self.breaking(rules) {
            key(self, problem).into_iter().for_each(|key| groups.entry(key).or_default().push(problem));
        }
        groups
    }

    pub fn by_function(&mut self, rules: &'static [Rule]) -> IndexMap<GlobalId, Vec<&'a Problem>> {
        self.grouped(rules, |_, problem| problem.culprit.global())
    }

    /// The instruction that a problem blames, with its function and the function's body.
    pub fn blamed(&self, problem: &Problem) -> Option<(GlobalId, &'a Body, InstId)> {
        let Culprit::Inst(function, inst) = problem.culprit else { return None };
        Some((function, self.ctx.globals[function].body()?, inst))
    }

    pub fn location(&self, body: &Body, inst: InstId) -> Option<MdId> {
        body.insts[inst].location.as_node().filter(|&node| self.meta.kind(node) == Kind::Location)
    }

    /// The subprogram that encloses the scope of a location, variable or label.
    pub fn owner(&mut self, node: MdId) -> Option<MdId> {
        self.enclosing.owner(self.meta, node)
    }

    pub fn outermost_site(&mut self, location: MdId) -> Option<MdId> {
        self.enclosing.outermost_site(self.meta, location).ok()
    }

    /// The subprogram at the outer end of the `inlinedAt:` chain of an instruction's location.
    pub fn home(&mut self, body: &Body, inst: InstId) -> Option<MdId> {
        self.enclosing.home(self.meta, self.location(body, inst)?)
    }

    /// The [home](Self::home) of the function's first instruction that has a location.
    pub fn first_home(&mut self, function: GlobalId) -> Option<MdId> {
        let body = self.ctx.globals[function].body()?;
        body.walk().find_map(|inst| self.home(body, inst))
    }

    /// The first function definition that has this subprogram as its `!dbg`.
    pub fn holder(&mut self, subprogram: MdId) -> Option<GlobalId> {
        let holders = self.holders.get_or_insert_with(|| {
            let defined = self.module.functions.iter().filter(|&&id| self.ctx.globals[id].body().is_some());
            defined.rev().filter_map(|&id| Some((self.ctx.subprogram(id)?, id))).collect()
        });
        holders.get(&subprogram).copied()
    }
}
