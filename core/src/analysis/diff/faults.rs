//! The damage that a diff by structure shows, one fault for each function and sort of damage.

use super::{Diff, Entity, Fate, Item, RootChange, Side, Site};
use crate::analysis::verify::{self, Culprit, Problem};
use crate::hashing::{grouped, hash};

use crate::ir::{InstId, MdId, Sym};

/// The numbers are positions in [`Diff::roots`].
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// A node of the result.
    Duplicated(MdId),
    /// Errors that the input did not have, all against one rule.
    Broken(Vec<Problem>),
    SecondDeclares(usize),
    LostVariables(usize),
    LostLocations(usize),
}

impl Fault {
    /// How many errors of the verifier it stands for.
    pub(crate) fn errors(&self) -> usize {
        if let Self::Broken(problems) = self { problems.len() } else { 0 }
    }
}

/// What several findings blame: a few items of each, and then the rest.
pub fn by_importance(culprits: &[Vec<Item>]) -> Vec<Item> {
    const FEW: usize = 2;
    let rest = culprits.iter().flat_map(|items| items.iter().skip(FEW));
    culprits.iter().flat_map(|items| items.iter().take(FEW)).chain(rest).copied().collect()
}

pub(crate) fn in_result(node: MdId) -> Item {
    Entity::Node(node).on(Side::Result)
}

impl Diff {
    /// The gravest first.
    pub fn faults(&self) -> Vec<Fault> {
        let duplicates = self.after.nodes().filter(|&node| self.fates[node] == Some(Fate::Duplicated));
        let mut faults: Vec<Fault> = duplicates.map(Fault::Duplicated).collect();
        faults.extend(grouped(self.new_errors(), |problem| problem.rule).into_values().map(Fault::Broken));
        let mut add = |fault: fn(usize) -> Fault, size: fn(&RootChange) -> usize| {
            let mut roots: Vec<usize> =
                (0..self.roots.len()).filter(|&index| size(&self.roots[index]) > 0).collect();
            roots.sort_by_key(|&index| std::cmp::Reverse(size(&self.roots[index])));
            faults.extend(roots.into_iter().map(fault));
        };
        add(Fault::SecondDeclares, |change| change.second_declares.len());
        add(Fault::LostVariables, |change| change.lost_variables.len());
        add(Fault::LostLocations, |change| change.lost_locations.len());
        faults
    }

    fn new_errors(&self) -> Vec<Problem> {
        let errors: Vec<Problem> =
            self.after.problems().iter().filter(|problem| problem.is_error()).cloned().collect();
        if errors.is_empty() {
            return errors;
        }
        // What has no origin gets one that no problem of the input blames.
        let nothing = Culprit::Named(Sym::EMPTY);
        let origin = |culprit| match culprit {
            Culprit::Node(node) => self.nodes.origin(node).map(Culprit::Node),
            Culprit::Global(global) => self.globals.origin(global).map(Culprit::Global),
            Culprit::Inst(function, inst) => {
                Some(Culprit::Inst(self.globals.origin(function)?, self.inst_origin(function, inst)?))
            }
            Culprit::Named(name) => self.before.ctx.syms.find(&self.after.ctx.syms[name]).map(Culprit::Named),
        };
        verify::added(self.before.problems(), errors, |culprit| origin(culprit).unwrap_or(nothing))
    }

    /// The item to mark for a problem of one side.
    pub fn blamed(&self, side: Side, problem: &Problem) -> Option<Item> {
        let version = self.version(side);
        let entity = match problem.culprit {
            Culprit::Node(node) => Entity::Node(node),
            Culprit::Global(global) => Entity::Global(global),
            Culprit::Inst(function, _) => {
                problem.related().next().map_or(Entity::Global(function), Entity::Node)
            }
            Culprit::Named(name) => version
                .named()
                .map(Entity::Named)
                .find(|&named| *version.name(named) == version.ctx.syms[name])?,
        };
        Some(entity.on(side))
    }

    /// What a fault blames, the item at the root of it first.
    pub fn culprits(&self, fault: &Fault) -> Vec<Item> {
        match *fault {
            Fault::Duplicated(node) => vec![in_result(node)],
            Fault::Broken(ref problems) => {
                problems.iter().filter_map(|problem| self.blamed(Side::Result, problem)).collect()
            }
            Fault::SecondDeclares(index) => {
                self.roots[index].second_declares.iter().map(|&(variable, _)| in_result(variable)).collect()
            }
            Fault::LostVariables(index) => self.roots[index]
                .lost_variables
                .iter()
                .map(|lost| Entity::Node(lost.variable).on(Side::Input))
                .collect(),
            Fault::LostLocations(index) => {
                let change = &self.roots[index];
                let locations =
                    change.lost_locations.iter().filter_map(|&inst| self.lost_location(change, inst));
                std::iter::once(change.root).chain(locations).collect()
            }
        }
    }

    /// What a fault consists of, in terms of the input, which hold from one run on it to the next.
    pub fn marks(&self, fault: &Fault) -> Vec<u64> {
        let sort = std::mem::discriminant(fault);
        match fault {
            Fault::Broken(problems) => vec![hash(problems[0].rule)],
            _ => self.culprits(fault).into_iter().map(|item| hash((sort, self.both(item)[0]))).collect(),
        }
    }

    /// The instruction that shows a fault best, if one does.
    pub fn witness(&self, fault: &Fault) -> Option<Site> {
        let (index, record) = match *fault {
            Fault::SecondDeclares(index) => (index, (Side::Result, self.roots[index].second_declares[0].1)),
            Fault::LostLocations(index) => (index, (Side::Result, self.roots[index].lost_locations[0])),
            Fault::LostVariables(index) => (index, self.roots[index].lost_variables[0].record),
            Fault::Broken(ref problems) => {
                let Culprit::Inst(function, inst) = problems[0].culprit else { return None };
                return Some(Site { side: Side::Result, function, inst });
            }
            Fault::Duplicated(_) => return None,
        };
        self.site(&self.roots[index], record)
    }

    /// An instruction of a function that changed.
    pub(crate) fn site(&self, change: &RootChange, (side, inst): (Side, InstId)) -> Option<Site> {
        let Entity::Global(function) = self.both(change.root)[side as usize]? else { return None };
        Some(Site { side, function, inst })
    }

    /// The location that an instruction of a function of the result had in the input.
    pub(crate) fn lost_location(&self, change: &RootChange, inst: InstId) -> Option<Item> {
        let Entity::Global(function) = change.root.entity else { return None };
        let location = self.bodies(function)?[0].insts[self.inst_origin(function, inst)?].location;
        Some(Entity::Node(location.as_node()?).on(Side::Input))
    }
}
