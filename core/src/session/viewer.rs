//! Keeps the last run that had an outcome, and answers the page's requests about it.

use std::cell::OnceCell;

use super::reduction::{self, Reducing};
use super::survey::Surveyor;
use super::task::{Task, Trial};
use super::{diagnostics, equivalent, focus};
use crate::analysis::Analysis;
use crate::analysis::diff::{Diff, Item, SIDES, Site};
use crate::analysis::finding::Finding;
use crate::analysis::variables::Histories;
use crate::present::causes::Examiner;
use crate::present::data::ListedFinding;
use crate::present::graph::Overlay;
use crate::present::line_notes::Annotator;
use crate::present::panes::Layout;
use crate::present::source;
use crate::present::stories::Narrator;
use crate::present::variables::function_title;
use crate::present::wording::text;
use crate::present::{cpp, fields, functions, names, verdict};
use crate::protocol::{
    Field, Graph, GraphQuery, LineNote, Outcome, Pane, Replay, Run, Selection, SourceLines, Survey, Target,
    counted, prose,
};

/// The most findings, fields or diagnostics that go to the page.
pub(crate) const LISTED: usize = 200;

pub(crate) struct Viewer {
    task: Task,
    analysis: Analysis,
    layout: Layout,
    annotator: Annotator,
    overlay: OnceCell<Overlay>,
    histories: OnceCell<Histories>,
    surveyor: Option<Surveyor>,
}

impl Viewer {
    /// Also fills in the verdict, the diagnostics, the commands and the outcome of `run`.
    pub(crate) fn open(task: Task, trial: Trial, run: &mut Run) -> Self {
        run.verdict = task.verdict(&trial, task.behaviour);
        run.commands = Some(equivalent::commands(&task, &run.choices, verdict::is_of_test(&run.verdict)));
        run.cpp = trial.call.as_ref().map(|call| cpp::equivalent(&trial.analysis.diff, call, task.behaviour));
        let mut made = match trial.dumps.clone() {
            Some(dumps) => dumps.texts.map(|text| Some(text.to_vec())),
            None => [None, trial.result_text()],
        };
        if let Some(result) = &mut made[1] {
            trial.printed.lines().for_each(|line| result.extend(format!("; {line}\n").bytes()));
        }
        let Trial { mut analysis, title, .. } = trial;
        let diff = &analysis.diff;
        let texts = [made[0].as_deref().unwrap_or(&task.input), made[1].as_deref().unwrap_or(&task.second)];
        let layout = Layout::new(texts);
        let typed = SIDES.into_iter().filter(|&side| made[side as usize].is_none());
        diagnostics::add(diff, typed.map(|side| (side, texts[side as usize], layout.lines(side))), run);

        let ([input_marks, result_marks], aligned) = layout.compare(diff, texts);
        let annotator = Annotator::new(diff, &layout, texts);
        run.choices.functions = focus::choices(diff, &layout);

        // All that follows is of the function in focus.
        let of_module = analysis.findings.len();
        _ = task.narrow(&mut analysis);
        let function = analysis.diff.focus();
        let (diff, narrator) = (&analysis.diff, Narrator::new(&analysis));
        if let Some(function) = function.filter(|_| of_module > 0) {
            let found = text(if analysis.findings.is_empty() {
                "no finding".into()
            } else {
                counted(analysis.findings.len(), "finding")
            });
            let template = " That is of the whole module; {} has {}.";
            run.verdict.detail.extend(prose(template, [names::mention(diff, function).into(), found]));
        }
        let first = analysis
            .findings
            .first()
            .and_then(|first| lines(diff, &layout, first.subjects.first().copied(), first.evidence.witness));
        let opening =
            first.or_else(|| lines(diff, &layout, functions::first_to_show(diff), None)).unwrap_or_default();
        let list = |finding: &Finding| ListedFinding {
            title: narrator.title(finding),
            node: finding.subjects.first().map(|&item| names::key(diff, item)),
            gravity: finding.gravity,
            inherited: finding.inherited,
        };
        let examiner = Examiner::of(&analysis);
        run.diagnoses =
            examiner.map(|examiner| examiner.diagnoses(&analysis.findings, LISTED)).unwrap_or_default();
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
            is_reducible: reduction::obstacle(&task).is_none(),
            opening,
            focus: function.and(task.focus.clone()),
        });
        Self {
            task,
            analysis,
            layout,
            annotator,
            overlay: OnceCell::new(),
            histories: OnceCell::new(),
            surveyor: None,
        }
    }

    pub(crate) fn diff(&self) -> &Diff {
        &self.analysis.diff
    }

    pub(crate) fn histories(&self) -> &Histories {
        self.histories.get_or_init(|| Histories::of_pair(self.diff(), function_title))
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
        story.remark = index.and_then(|index| narrator.remedy(&self.listed()[index])).unwrap_or(story.remark);
        let selection = Selection { finding: index.map(|index| index as u32), story, ..Selection::default() };
        let Some(item) = item else { return Some(selection) };

        let witness = chosen.and_then(|index| self.listed()[index].evidence.witness);
        let [input_line, result_line] = lines(diff, &self.layout, Some(item), witness).unwrap_or_default();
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
            full_name: names::full_name(diff, item),
            input_number,
            input_line,
            result_line,
            fields,
            ..selection
        })
    }

    pub(crate) fn notes(&self, mut lines: [Vec<u32>; 2]) -> [Vec<LineNote>; 2] {
        SIDES.map(|side| {
            self.annotator.notes(
                &self.analysis.diff,
                &self.layout,
                side,
                std::mem::take(&mut lines[side as usize]),
            )
        })
    }

    /// The node, and then its other versions in the result.
    pub(crate) fn versions(&self, key: &str) -> Option<Vec<Selection>> {
        let diff = &self.analysis.diff;
        diff.versions(names::find(diff, key)?)
            .map(|item| self.select(&Target::Node(names::key(diff, item))))
            .collect()
    }

    pub(crate) fn source(&self, name: Option<&str>) -> SourceLines {
        source::lines(&self.analysis.diff, &self.layout, name)
    }

    pub(crate) fn replay(&self, steps: u32) -> Replay {
        Narrator::new(&self.analysis).replay(steps)
    }

    pub(crate) fn reduce(&self, finding: usize) -> Option<Reducing> {
        Reducing::start(self.task.clone(), &self.analysis, self.listed().get(finding)?).ok()
    }

    pub(crate) fn survey(&mut self) -> Survey {
        let surveyor = self.surveyor.get_or_insert_with(|| Surveyor::new(&self.task, &self.analysis));
        let mut survey = surveyor.advance(&self.task);
        self.analysis.set_remedies(&survey.remedies);
        survey.remedies.truncate(LISTED);
        survey
    }
}

/// The line on each side of an instruction, or else of an item.
fn lines(
    diff: &Diff,
    layout: &Layout,
    item: Option<Item>,
    witness: Option<Site>,
) -> Option<[Option<u32>; 2]> {
    let of_item = |item: Item| SIDES.map(|side| layout.line(diff, diff.both(item)[side as usize]?.on(side)));
    witness.map(|site| layout.site_lines(diff, site)).or(item.map(of_item))
}
