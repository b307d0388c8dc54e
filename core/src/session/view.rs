//! The last run that had an outcome, and the answers about it.

use std::cell::OnceCell;

use super::analysis::Analysis;
use super::reduction::Reducing;
use super::survey::Surveyor;
use super::{Task, diagnostics};
use crate::analysis::diff::{Item, by_importance};
use crate::present::explain::remedy_sentence;
use crate::present::graph::{Emphasis, Overlay};
use crate::present::panes::Layout;
use crate::protocol::{Graph, GraphQuery, Outcome, Pane, Replay, Run, Selection, Side, Survey, Target};

/// The most fields that go to the page.
const FIELDS: usize = 200;

pub struct View {
    task: Task,
    analysis: Analysis,
    layout: Layout,
    /// What each finding blames.
    culprits: Vec<Vec<Item>>,
    overlay: OnceCell<Overlay>,
    surveyor: Option<Surveyor>,
}

impl View {
    /// Also fills in the verdict, the diagnostics and the outcome of `run`.
    pub fn open(task: Task, mut analysis: Analysis, run: &mut Run) -> Self {
        let [input, result] = std::mem::take(&mut analysis.texts);
        let diff = &analysis.diff;
        let texts = [input.as_deref().unwrap_or(&task.input), result.as_deref().unwrap_or(&task.second)];
        let layout = Layout::new(texts);
        for (side, _) in
            [(Side::Input, &input), (Side::Result, &result)].into_iter().filter(|(_, made)| made.is_none())
        {
            diagnostics::add(diff, side, texts[side as usize], layout.lines(side), run);
        }
        let ([input_marks, result_marks], aligned) = layout.compare(diff, texts);
        let (findings, culprits) = analysis.findings().into_iter().unzip();
        run.verdict = analysis.verdict();
        run.outcome = Some(Outcome {
            title: analysis.title.clone(),
            input: Pane { text: input, marks: input_marks },
            result: Pane { text: result, marks: result_marks },
            aligned,
            fates: diff.counts().occurring(),
            findings,
            steps: analysis.cloning().map_or(0, |cloning| cloning.steps()),
        });
        Self { task, analysis, layout, culprits, overlay: OnceCell::new(), surveyor: None }
    }

    pub fn graph(&self, query: &GraphQuery) -> Graph {
        let diff = &self.analysis.diff;
        let explainer = self.analysis.cloning().map(|cloning| cloning.explainer(diff));
        let step = |item: Item| {
            explainer
                .as_ref()
                .zip(item.entity.as_node())
                .map_or(0, |(explainer, node)| explainer.step_of(node))
        };
        let mut culprits = by_importance(&self.culprits);
        if explainer.is_none() {
            // A clone has the input's errors among its findings.
            let errors = diff.before.problems().iter().filter(|problem| problem.is_error());
            culprits.extend(errors.filter_map(|problem| diff.blamed(Side::Input, problem)));
        }
        self.overlay.get_or_init(|| Overlay::new(diff)).graph(
            diff,
            query,
            Emphasis { culprits: &culprits, step: &step },
        )
    }

    pub fn select(&self, target: &Target) -> Option<Selection> {
        let diff = &self.analysis.diff;
        let (item, chosen) = match *target {
            Target::Node(ref key) => (Some(diff.find(key)?), None),
            Target::Line(side, line) => (Some(self.layout.item_at(diff, side, line)?), None),
            Target::Finding(index) => {
                (self.culprits.get(index as usize)?.first().copied(), Some(index as usize))
            }
        };
        let item = item.map(|item| diff.canonical(item));
        let blames =
            |culprits: &Vec<Item>| culprits.iter().any(|&culprit| Some(diff.canonical(culprit)) == item);
        let finding = chosen.or_else(|| self.culprits.iter().position(blames));
        let mut story = match chosen {
            Some(index) => self.analysis.finding_story(index),
            None => self.analysis.story(item?),
        };
        if let Some(remedy) = finding.and_then(|index| self.surveyor.as_ref()?.remedy(index)) {
            story.remark = remedy_sentence(remedy);
        }
        let selection =
            Selection { finding: finding.map(|index| index as u32), story, ..Selection::default() };
        let Some(item) = item else { return Some(selection) };
        let line = |side: Side| self.layout.line(diff, diff.both(item)[side as usize]?.on(side));
        let witness = chosen.and_then(|index| self.analysis.witness(index));
        let [input_line, result_line] = witness
            .map_or([line(Side::Input), line(Side::Result)], |site| self.layout.site_lines(diff, site));
        Some(Selection {
            key: Some(diff.key(item)),
            title: diff.title(item),
            fate: diff.fate(item),
            input_line,
            result_line,
            fields: diff.fields(item).into_iter().take(FIELDS).collect(),
            ..selection
        })
    }

    /// The node, and then its other versions in the result.
    pub fn versions(&self, key: &str) -> Option<Vec<Selection>> {
        let diff = &self.analysis.diff;
        diff.versions(diff.find(key)?).map(|item| self.select(&Target::Node(diff.key(item)))).collect()
    }

    pub fn replay(&self, steps: u32) -> Option<Replay> {
        let diff = &self.analysis.diff;
        let mut replay = self.analysis.cloning()?.explainer(diff).replay(steps);
        replay.node = replay.node.and_then(|key| Some(diff.key(diff.find(&key)?)));
        Some(replay)
    }

    pub fn reduce(&self, finding: usize) -> Option<Reducing> {
        Reducing::start(self.task.clone(), &self.analysis, finding)
    }

    pub fn survey(&mut self) -> Survey {
        let surveyor = self.surveyor.get_or_insert_with(|| Surveyor::new(self.task.clone(), &self.analysis));
        let mut survey = surveyor.advance();
        survey.remedies.truncate(self.culprits.len());
        survey
    }
}
