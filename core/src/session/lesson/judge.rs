//! Ruling on claims from what a run shows.

use super::claim::{Claim, Node, Statement};
use crate::protocol::{Fate, *};

/// What one run shows.
pub(crate) struct Observation {
    pub(crate) verdict: Verdict,
    pub(crate) outcome: Outcome,
    /// The texts of the two panes.
    pub(crate) texts: [String; 2],
    pub(crate) test: TestReport,
    /// The nodes that were asked for, as far as the input has them.
    pub(crate) sightings: Vec<Sighting>,
}

/// A node of the input, and every version of it in the result.
pub(crate) struct Sighting {
    pub(crate) asked: NodeKey,
    /// The node itself comes first.
    pub(crate) versions: Vec<Selection>,
}

/// `examine` runs the texts under some settings and looks for some nodes. Where the texts cannot
/// be run, it gives the verdict that says why, and then no claim holds, denied or not.
pub(crate) fn judge(
    exam: &Exam,
    examine: impl Fn(&Settings, &[NodeKey]) -> Result<Observation, Verdict>,
) -> Judgement {
    let rule = |text: &String| {
        let claim = Claim::parse(text, &exam.settings).map_err(|reason| marked_up(&reason))?;
        let mut facts = Prose::new();
        for settings in &claim.settings {
            let evidence = examine(settings, &claim.keys()).map_err(|verdict| say(verdict.headline))?;
            facts.clear();
            for (statement, asserted) in &claim.statements {
                let (holds, mut fact) = evidence.weigh(statement, settings)?;
                if settings.llvm != exam.settings.llvm {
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
    let lines = examine(&exam.settings, &exam.nodes).map(|evidence| evidence.lines(&exam.marks));
    Judgement {
        rulings: exam.claims.iter().map(rule).map(ruling).collect(),
        lines: lines.unwrap_or_default(),
    }
}

impl Observation {
    /// Whether the statement is true, and what was seen. It fails for a node that is not there.
    fn weigh(&self, statement: &Statement, settings: &Settings) -> Result<(bool, Prose), Prose> {
        let code = |text: &str| Span::Code(text.into());
        Ok(match statement {
            Statement::Fate(node, claimed) => {
                // A node that is both kept and copied goes by its copy.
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
            Statement::Verdict(tone) => (self.verdict.tone == *tone, say(self.verdict.headline.clone())),
            Statement::Says(part) => {
                let titles = self.outcome.findings.iter().map(|finding| plain(&finding.title));
                let found = titles.into_iter().find(|title| title.contains(part));
                (found.is_some(), found.map_or(say(self.verdict.headline.clone()), |title| marked_up(&title)))
            }
            Statement::Lines(side, claimed, part) => {
                let count = self.lines_with(*side, part).count();
                let template = if *side == Side::Input {
                    "The input has {} with {}."
                } else {
                    "The result has {} with {}."
                };
                (count == *claimed, prose(template, [Span::Text(counted(count, "line")), code(part)]))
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
        // A comment could otherwise meet a goal, and `CHECK` lines would be counted.
        let has_part = move |line: &str| line.split(';').next().is_some_and(|code| code.contains(part));
        self.texts[side as usize]
            .lines()
            .zip(1..)
            .filter(move |(line, _)| has_part(line))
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

fn say(text: impl Into<String>) -> Prose {
    vec![Span::Text(text.into())]
}
