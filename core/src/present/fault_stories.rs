//! A fault in one sentence, and then item by item.

use super::names::shortened;
use crate::analysis::diff::{Diff, Entity, Fault, Side, in_result};
use crate::analysis::variables::Loss;
use crate::analysis::verify::Problem;
use crate::ir::{InstId, MdId};
use crate::present::data::{Prose, Story, counted, marked_up, prose};
use crate::present::wording::{code, listed, noun, sentence, text, worded};

impl Diff {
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
                    let item = Entity::Node(lost.variable).on(Side::Input);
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

    fn instruction(&self, root: usize, inst: InstId) -> Prose {
        let Entity::Global(function) = self.roots[root].root.entity else { return Prose::new() };
        code(shortened(&self.after.snippet(|printer| {
            printer.enter(function);
            printer.instruction(inst);
        })))
    }

    /// A clause, in the numbers of the result.
    fn problem(&self, problem: &Problem) -> Prose {
        let mention = |entity: Entity| self.mention(entity.on(Side::Result)).into();
        worded(problem, |node| mention(Entity::Node(node)), |global| mention(Entity::Global(global)))
    }
}
