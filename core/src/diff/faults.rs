//! The damage that a diff by structure shows, one fault for each function and sort of damage.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::names::shortened;
use super::{Diff, Item, Loss, RootChange, Site, Thing, content};
use crate::check::{self, Culprit, Problem};
use crate::explain::names::{code, listed, noun, sentence, text, worded};
use crate::ir::{InstId, Kind, MdId, Sym};
use crate::protocol::{Fate, Prose, Side, Story, counted, marked_up, prose};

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
    pub(super) fn errors(&self) -> usize {
        if let Self::Broken(problems) = self { problems.len() } else { 0 }
    }
}

/// What several findings blame: a few items of each, and then the rest.
pub fn by_importance(culprits: &[Vec<Item>]) -> Vec<Item> {
    const FEW: usize = 2;
    let rest = culprits.iter().flat_map(|items| items.iter().skip(FEW));
    culprits.iter().flat_map(|items| items.iter().take(FEW)).chain(rest).copied().collect()
}

fn in_result(node: MdId) -> Item {
    Thing::Node(node).on(Side::Result)
}

impl Diff {
    /// The gravest first.
    pub fn faults(&self) -> Vec<Fault> {
        let duplicates = self.after.nodes().filter(|&node| self.fates[node] == Some(Fate::Duplicated));
        let mut faults: Vec<Fault> = duplicates.map(Fault::Duplicated).collect();
        let mut by_rule = IndexMap::<_, Vec<Problem>, RandomState>::default();
        self.new_errors()
            .into_iter()
            .for_each(|problem| by_rule.entry(problem.rule).or_default().push(problem));
        faults.extend(by_rule.into_values().map(Fault::Broken));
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
        check::added(self.before.problems(), errors, |culprit| origin(culprit).unwrap_or(nothing))
    }

    /// The item to mark for a problem of one side.
    pub fn blamed(&self, side: Side, problem: &Problem) -> Option<Item> {
        let version = self.version(side);
        let thing = match problem.culprit {
            Culprit::Node(node) => Thing::Node(node),
            Culprit::Global(global) => Thing::Global(global),
            Culprit::Inst(function, _) => {
                problem.related().next().map_or(Thing::Global(function), Thing::Node)
            }
            Culprit::Named(name) => version
                .named()
                .map(Thing::Named)
                .find(|&named| *version.name(named) == version.ctx.syms[name])?,
        };
        Some(thing.on(side))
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
                .map(|lost| Thing::Node(lost.variable).on(Side::Input))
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
            Fault::Broken(problems) => vec![content::hash(problems[0].rule)],
            _ => self
                .culprits(fault)
                .into_iter()
                .map(|item| content::hash((sort, self.both(item)[0])))
                .collect(),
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
    pub(super) fn site(&self, change: &RootChange, (side, inst): (Side, InstId)) -> Option<Site> {
        let Thing::Global(function) = self.both(change.root)[side as usize]? else { return None };
        Some(Site { side, function, inst })
    }

    /// One sentence.
    pub fn fault_title(&self, fault: &Fault) -> Prose {
        let names = || listed(self.culprits(fault).into_iter().map(|item| self.quoted(item)));
        let variables = |count: usize| text(if count == 1 { "variable" } else { "variables" });
        let root = |index: usize| Prose::from(self.mention(self.roots[index].root));
        let its = |count: usize| text(if count == 1 { "its" } else { "their" });
        sentence(match *fault {
            Fault::Duplicated(node) => {
                let item = in_result(node);
                let twin = self.twin(item).unwrap_or(item);
                let kind = text(noun(self.after.ctx.meta.kind(node)));
                prose(
                    "{} {} exists twice, as {} and {}",
                    [kind, self.quoted(twin), self.mention(twin).into(), self.mention(item).into()],
                )
            }
            Fault::Broken(ref problems) => {
                let more = (problems.len() > 1).then(|| format!(", and {} more like it", problems.len() - 1));
                prose("{}{}", [self.problem(&problems[0]), text(more.unwrap_or_default())])
            }
            Fault::SecondDeclares(index) => {
                let count = self.roots[index].second_declares.len();
                prose("{} {} gained a second declare in {}", [variables(count), names(), root(index)])
            }
            Fault::LostVariables(index) => {
                let count = self.roots[index].lost_variables.len();
                prose("{} {} lost {} location in {}", [variables(count), names(), its(count), root(index)])
            }
            Fault::LostLocations(index) => {
                let count = self.roots[index].lost_locations.len();
                prose(
                    "{} lost {} `!dbg` in {}",
                    [text(counted(count, "instruction")), its(count), root(index)],
                )
            }
        })
    }

    pub fn fault_story(&self, fault: &Fault) -> Story {
        /// How many variables or instructions a story names.
        const TOLD: usize = 8;
        let (question, count, mut causes, remark): (_, _, Vec<Prose>, _) = match *fault {
            Fault::Duplicated(node) => return self.story(in_result(node)),
            Fault::Broken(ref problems) => {
                let causes = problems.iter().take(TOLD).map(|problem| sentence(self.problem(problem)));
                (
                    "What does the verifier object to?",
                    problems.len(),
                    causes.collect(),
                    "The input did not have this error.",
                )
            }
            Fault::SecondDeclares(index) => {
                let declares = &self.roots[index].second_declares;
                let cause = |&(variable, inst): &(MdId, InstId)| {
                    prose(
                        "{} is declared again by {}.",
                        [self.quoted(in_result(variable)), self.instruction(index, inst)],
                    )
                };
                let remark =
                    "A variable has one declare, which holds for all its life; a second can contradict it.";
                (
                    "What is declared twice?",
                    declares.len(),
                    declares.iter().take(TOLD).map(cause).collect(),
                    remark,
                )
            }
            Fault::LostVariables(index) => {
                let variables = &self.roots[index].lost_variables;
                let causes = variables.iter().take(TOLD).map(|lost| {
                    let item = Thing::Node(lost.variable).on(Side::Input);
                    let now = match lost.loss {
                        Loss::Gone => marked_up("it has no debug record any more"),
                        loss => prose("all that its debug records give is {}", [code(loss.word())]),
                    };
                    let (name, number) = (self.quoted(item), Prose::from(self.mention(item)));
                    let variable = if name == number { name } else { prose("{} ({})", [name, number]) };
                    prose("{} had a location, and {}.", [variable, now])
                });
                let remark = "A debugger shows such a variable as optimized out, or not at all. That is right if its code was dead.";
                ("Which variables can no longer be found?", variables.len(), causes.collect(), remark)
            }
            Fault::LostLocations(index) => {
                let insts = &self.roots[index].lost_locations;
                let causes = insts.iter().take(TOLD).map(|&inst| {
                    let location = self.lost_location(&self.roots[index], inst);
                    let place = location
                        .map(|item| prose("{} ({})", [text(self.detail(item)), self.mention(item).into()]));
                    prose("{} was at {}.", [self.instruction(index, inst), place.unwrap_or_default()])
                });
                let remark = "Such an instruction has no line of its own in a debugger or a profile. LLVM does this on purpose to code that it hoists.";
                ("Which instructions lost their location?", insts.len(), causes.collect(), remark)
            }
        };
        causes.extend((count > TOLD).then(|| text(format!("The same goes for {} more.", count - TOLD))));
        Story { question: question.into(), causes, remark: marked_up(remark) }
    }

    /// The location that an instruction of a function of the result had in the input.
    pub(super) fn lost_location(&self, change: &RootChange, inst: InstId) -> Option<Item> {
        let Thing::Global(function) = change.root.thing else { return None };
        let location = self.bodies(function)?[0].insts[self.inst_origin(function, inst)?].location;
        Some(Thing::Node(location.as_node()?).on(Side::Input))
    }

    fn instruction(&self, root: usize, inst: InstId) -> Prose {
        let Thing::Global(function) = self.roots[root].root.thing else { return Prose::new() };
        code(shortened(&self.after.snippet(|printer| {
            printer.enter(function);
            printer.instruction(inst);
        })))
    }

    /// “area” if it has a name, and else its number.
    pub fn quoted(&self, item: Item) -> Prose {
        let is_named = !self.version(item.side).name(item.thing).is_empty()
            || self.kind(item) == Some(Kind::CompileUnit);
        match item.thing {
            Thing::Node(_) if is_named => text(format!("“{}”", shortened(&self.detail(item)))),
            _ => self.mention(item).into(),
        }
    }

    /// A clause, in the numbers of the result.
    fn problem(&self, problem: &Problem) -> Prose {
        let mention = |thing: Thing| self.mention(thing.on(Side::Result)).into();
        worded(problem, |node| mention(Thing::Node(node)), |global| mention(Thing::Global(global)))
    }
}
