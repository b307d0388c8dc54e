//! The last run that had an outcome, and the answers about it.

use std::cell::OnceCell;

use super::reduction::Reducing;
use super::survey::Surveyor;
use super::task::{Task, Trial};
use super::{diagnostics, equivalent};
use crate::analysis::Analysis;
use crate::analysis::diff::SIDES;
use crate::analysis::finding::Finding;
use crate::present::data::ListedFinding;
use crate::present::graph::Overlay;
use crate::present::panes::Layout;
use crate::present::stories::Narrator;
use crate::present::wording::text;
use crate::present::{cpp, fields, names, verdict};
use crate::protocol::{
    Field, Graph, GraphQuery, Outcome, Pane, Replay, Run, Selection, Side, Survey, Target,
};

/// The most findings, fields or diagnostics that go to the page.
pub(crate) const LISTED: usize = 200;

pub(crate) struct Viewer {
    task: Task,
    analysis: Analysis,
    layout: Layout,
    overlay: OnceCell<Overlay>,
    surveyor: Option<Surveyor>,
}

impl Viewer {
    /// Also fills in the verdict, the diagnostics, the commands and the outcome of `run`.
    pub(crate) fn open(task: Task, trial: Trial, run: &mut Run) -> Self {
        run.verdict = task.verdict(&trial, task.behaviour);
        run.commands = Some(equivalent::commands(&task, &run.choices, verdict::is_of_test(&run.verdict)));
        run.cpp = trial.call.as_ref().map(|call| cpp::equivalent(&trial.analysis.diff, call, task.behaviour));
        let mut made = match trial.dumps.clone() {
            Some(dumps) => dumps.map(|dump| Some(task.input[dump].to_vec())),
            None => [None, trial.result_text()],
        };
        if let Some(result) = &mut made[1] {
            trial.printed.lines().for_each(|line| result.extend(format!("; {line}\n").bytes()));
        }
        let Trial { analysis, title, .. } = trial;
        let (diff, narrator) = (&analysis.diff, Narrator::new(&analysis));
        let texts = [made[0].as_deref().unwrap_or(&task.input), made[1].as_deref().unwrap_or(&task.second)];
        let layout = Layout::new(texts);
        let typed = SIDES.into_iter().filter(|&side| made[side as usize].is_none());
        diagnostics::add(diff, typed.map(|side| (side, texts[side as usize], layout.lines(side))), run);

        let ([input_marks, result_marks], aligned) = layout.compare(diff, texts);
        let list = |finding: &Finding| ListedFinding {
            title: narrator.title(finding),
            node: finding.subjects.first().map(|&item| names::key(diff, item)),
            gravity: finding.gravity,
            inherited: finding.inherited,
        };
        let count = analysis.findings.len();
        if count > LISTED {
            run.verdict
                .detail
                .extend(text(format!(" Only the first {LISTED} of {count} findings are listed.")));
        }
        let [input, result] = made;
        run.outcome = Some(Outcome {
            title,
            input: Pane { text: input, marks: input_marks },
            result: Pane { text: result, marks: result_marks },
            aligned,
            fates: diff.counts().occurring(),
            findings: analysis.findings.iter().take(LISTED).map(list).collect(),
            unlisted_findings: count.saturating_sub(LISTED) as u32,
            steps: analysis.history.step_count(),
        });
        Self { task, analysis, layout, overlay: OnceCell::new(), surveyor: None }
    }

    fn listed(&self) -> &[Finding] {
        &self.analysis.findings[..self.analysis.findings.len().min(LISTED)]
    }

    pub(crate) fn graph(&self, query: &GraphQuery) -> Graph {
        self.overlay.get_or_init(|| Overlay::new(&self.analysis.diff)).graph(&self.analysis, query)
    }

    pub(crate) fn select(&self, target: &Target) -> Option<Selection> {
        let (diff, narrator) = (&self.analysis.diff, Narrator::new(&self.analysis));
        let (item, chosen) = match *target {
            Target::Node(ref key) => (Some(names::find(diff, key)?), None),
            Target::Line(side, line) => (Some(self.layout.item_at(diff, side, line)?), None),
            Target::Finding(index) => {
                (self.listed().get(index as usize)?.subjects.first().copied(), Some(index as usize))
            }
        };
        let item = item.map(|item| diff.canonical(item));
        let blames =
            |finding: &Finding| finding.subjects.iter().any(|&subject| Some(diff.canonical(subject)) == item);
        let index = chosen.or_else(|| self.listed().iter().position(blames));
        let mut story = match chosen {
            Some(index) => narrator.finding_story(&self.listed()[index]),
            None => narrator.story(item?),
        };
        story.remark = index.and_then(|index| narrator.cure(&self.listed()[index])).unwrap_or(story.remark);
        let selection = Selection { finding: index.map(|index| index as u32), story, ..Selection::default() };
        let Some(item) = item else { return Some(selection) };

        let line = |side: Side| self.layout.line(diff, diff.both(item)[side as usize]?.on(side));
        let witness = chosen.and_then(|index| self.listed()[index].evidence.witness);
        let [input_line, result_line] =
            witness.map_or(SIDES.map(line), |site| self.layout.site_lines(diff, site));
        let mut fields = fields::of(diff, item);
        if fields.len() > LISTED {
            let rest = fields.split_off(LISTED);
            let (name, changed) =
                (format!("and {} more", rest.len()), rest.iter().any(|field| field.changed));
            fields.push(Field { name, before: Vec::new(), after: Vec::new(), changed });
        }
        let (key, title) = (Some(names::key(diff, item)), names::title(diff, item));
        let input_number = diff.both(item)[0].and_then(|entity| diff.before.number(entity.as_node()?));
        Some(Selection {
            key,
            title,
            fate: diff.fate(item),
            input_number,
            input_line,
            result_line,
            fields,
            ..selection
        })
    }

    /// The node, and then its other versions in the result.
    pub(crate) fn versions(&self, key: &str) -> Option<Vec<Selection>> {
        let diff = &self.analysis.diff;
        diff.versions(names::find(diff, key)?)
            .map(|item| self.select(&Target::Node(names::key(diff, item))))
            .collect()
    }

    pub(crate) fn replay(&self, steps: u32) -> Replay {
        let (diff, mut replay) = (&self.analysis.diff, Narrator::new(&self.analysis).replay(steps));
        replay.node = replay.node.and_then(|key| Some(names::key(diff, names::find(diff, &key)?)));
        replay
    }

    pub(crate) fn reduce(&self, finding: usize) -> Option<Reducing> {
        Reducing::start(self.task.clone(), &self.analysis, finding)
    }

    pub(crate) fn survey(&mut self) -> Survey {
        let surveyor = self.surveyor.get_or_insert_with(|| Surveyor::new(&self.task, &self.analysis));
        let mut survey = surveyor.advance(&self.task);
        self.analysis.set_cures(&survey.remedies);
        survey.remedies.truncate(LISTED);
        survey
    }
}
