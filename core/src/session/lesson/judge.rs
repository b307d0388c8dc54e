//! Decides whether a lesson's claims hold, from what a run shows.

use super::claim::{Claim, Node, Statement};
use crate::protocol::{Fate, *};
use std::collections::HashMap;

/// What one run shows.
pub(crate) struct Observation {
    pub(crate) verdict: Verdict,
    pub(crate) outcome: Outcome,
    /// The texts of the two panes.
    pub(crate) texts: [String; 2],
    pub(crate) test: TestReport,
    pub(crate) diagnoses: Vec<Diagnosis>,
    pub(crate) variables: Vec<VariableRow>,
    /// The nodes that were asked for, as far as the input has them.
    pub(crate) sightings: Vec<Sighting>,
}

/// A node of the input, and every version of it in the result.
pub(crate) struct Sighting {
    pub(crate) asked: NodeKey,
    /// The node itself comes first.
    pub(crate) versions: Vec<Selection>,
}

/// Rules on an exam's claims. `examine` runs a job and looks for some nodes. If the texts cannot be run, it
/// gives the verdict that says why, and then neither a claim nor its denial holds.
pub(crate) fn judge(
    exam: &Exam,
    examine: impl Fn(Job, &[NodeKey]) -> Result<Observation, Verdict>,
) -> Judgement {
    let base = exam.predicted.as_ref().unwrap_or(&exam.settings);
    let [input, second] =
        exam.opening.each_ref().map(|text| exam.predicted.is_some().then(|| text.clone().into_bytes()));
    let rule = |text: &String| {
        let claim = Claim::parse(text, base).map_err(|reason| marked_up(&reason))?;
        let mut facts = Prose::new();
        for settings in &claim.settings {
            let job = Job { input: input.clone(), second: second.clone(), settings: settings.clone() };
            let evidence = examine(job, &claim.keys()).map_err(|verdict| marked_up(&verdict.headline))?;
            facts.clear();
            for (statement, asserted) in &claim.statements {
                let (holds, mut fact) = evidence.weigh(statement, settings, &exam.opening[0])?;
                if settings.llvm != base.llvm && !fact.is_empty() {
                    fact.insert(0, Span::Text(format!("LLVM {}: ", settings.llvm)));
                }
                if holds != *asserted {
                    return Err(fact);
                }
                facts = if facts.is_empty() { fact } else { facts };
            }
        }
        Ok(facts)
    };
    let ruling = |ruled: Result<Prose, Prose>| Ruling {
        holds: ruled.is_ok(),
        fact: ruled.unwrap_or_else(|fact| fact),
    };
    let lines = examine(Job { settings: exam.settings.clone(), ..Job::default() }, &exam.nodes)
        .map(|evidence| evidence.lines(&exam.marks));
    Judgement {
        rulings: exam.claims.iter().map(rule).map(ruling).collect(),
        lines: lines.unwrap_or_default(),
    }
}

impl Observation {
    /// Whether the statement is true, and what was seen. It fails for a node that is not there.
    fn weigh(
        &self,
        statement: &Statement,
        settings: &Settings,
        opening: &str,
    ) -> Result<(bool, Prose), Prose> {
        let code = |text: &str| Span::Code(text.into());
        Ok(match statement {
            Statement::Fate(node, claimed) => {
                // If a node is both kept and copied, the fate of its copy counts.
                let fate = self.versions(node)?.iter().filter_map(|version| version.fate).max();
                let word = Span::Text(fate.map_or("not in the result", Fate::word).into());
                (fate == Some(*claimed), prose("{} is {}.", [code(node.name), word]))
            }
            Statement::Same(one, other) => {
                let same = self.versions(one)?[0].key == self.versions(other)?[0].key;
                let template = if same { "{} and {} are one node." } else { "{} and {} are two nodes." };
                (same, prose(template, [code(one.name), code(other.name)]))
            }
            Statement::Count(claimed, fate) => {
                let row = self.outcome.fates.iter().find(|(counted, _)| counted == fate);
                let count = row.map_or(0, |&(_, count)| count);
                (count == *claimed, say(format!("The run has {} {}.", counted(count, "node"), fate.word())))
            }
            Statement::Verdict(tone) => (self.verdict.tone == *tone, marked_up(&self.verdict.headline)),
            Statement::VerdictSays(part) => {
                let Verdict { headline, detail, .. } = &self.verdict;
                (format!("{headline} {}", plain(detail)).contains(part), Prose::new())
            }
            Statement::FindingsSay(part) => (
                self.outcome.findings.iter().any(|finding| plain(&finding.title).contains(part)),
                Prose::new(),
            ),
            Statement::Cause(name) => {
                let proved = self.diagnoses.iter().filter(|diagnosis| diagnosis.is_proved);
                (
                    proved.flat_map(|diagnosis| &diagnosis.causes).any(|cause| cause.name == *name),
                    Prose::new(),
                )
            }
            Statement::Variable(name, claimed) => {
                let row = self.variables.iter().find(|row| row.name == *name);
                let row = row.ok_or_else(|| prose("There is no variable {}.", [code(name)]))?;
                (row.after.as_ref().map(|after| after.state).unwrap_or_default() == *claimed, Prose::new())
            }
            Statement::Edits(most) => {
                (edited_lines(opening, &self.texts[Side::Input as usize]) <= *most, Prose::new())
            }
            Statement::Lines(side, claimed, part) => {
                (self.lines_with(*side, part).count() == *claimed, Prose::new())
            }
            Statement::TestPasses => {
                let all = |status| self.test.runs.iter().all(|run| run.command.status == status);
                match (self.test.runs.is_empty(), all(TestStatus::Passed)) {
                    (true, _) => return Err(marked_up("The input has no `RUN:` line.")),
                    (_, passes) => (passes, say(if passes { "The test passes." } else { "The test fails." })),
                }
            }
            Statement::Release(claimed) => {
                (settings.llvm == *claimed, say(format!("This is LLVM {}.", settings.llvm)))
            }
        })
    }

    fn versions(&self, node: &Node) -> Result<&[Selection], Prose> {
        let sighting = self.sightings.iter().find(|sighting| sighting.asked == node.key);
        let missing = || prose("The input has no {}.", [Span::Code(node.name.into())]);
        sighting.map(|sighting| &sighting.versions[..]).ok_or_else(missing)
    }

    fn lines_with(&self, side: Side, part: &str) -> impl Iterator<Item = u32> {
        self.texts[side as usize]
            .lines()
            .zip(1..)
            .filter(move |(line, _)| without_comment(line).contains(part))
            .map(|(_, number)| number)
    }

    fn lines(&self, marks: &[String]) -> [Vec<u32>; 2] {
        [Side::Input, Side::Result].map(|side| {
            let versions = self.sightings.iter().flat_map(|sighting| &sighting.versions);
            let defining =
                versions.filter_map(|version| [version.input_line, version.result_line][side as usize]);
            defining.chain(marks.iter().flat_map(|mark| self.lines_with(side, mark))).collect()
        })
    }
}

/// The number of added lines or of removed lines, whichever is larger. Comments and order do not count.
fn edited_lines(old: &str, new: &str) -> usize {
    let mut surplus = HashMap::<&str, isize>::new();
    for (text, weight) in [(old, -1), (new, 1)] {
        let lines = text.lines().map(|line| without_comment(line).trim()).filter(|line| !line.is_empty());
        lines.for_each(|line| *surplus.entry(line).or_default() += weight);
    }
    let total = |sign: isize| surplus.values().map(|count| (count * sign).max(0) as usize).sum::<usize>();
    total(1).max(total(-1))
}

/// A comment could otherwise meet a goal, and `CHECK` lines would be counted.
fn without_comment(line: &str) -> &str {
    line.split(';').next().unwrap_or_default()
}

fn say(text: impl Into<String>) -> Prose {
    vec![Span::Text(text.into())]
}
