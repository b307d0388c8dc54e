//! Everything the page shows except the editors' texts, and the actions that change it.

mod exchange;

use crate::align::Wish;
use crate::bridge::EditorEvent;
use crate::lesson::{self, LessonAction, Progress, Reading};
use clonescope::link::View;
use clonescope::protocol::*;
use std::mem::discriminant;

use std::rc::Rc;

#[derive(Default)]
pub struct State {
    /// The input's file name.
    pub name: String,
    pub settings: Settings,
    pub target: Option<Target>,
    pub query: GraphQuery,
    /// Where the replay stands; `None` is its end.
    pub step: Option<u32>,
    pub tab: Tab,
    pub lesson: Option<Reading>,
    /// The user's choice between folding unchanged lines and not; `None` goes by size.
    pub folding: Option<bool>,
    pub wishes: Vec<Wish>,
    /// The line of a node whose tooltip waits to be told its fate.
    pub hovered: Option<(Side, u32)>,
    pub cursor: Option<(Side, u32)>,
    /// The left pane shows a pass log itself instead of a module from it.
    pub showing_log: bool,
    /// A line for the panes to scroll to, once.
    pub scroll_to: Option<(Side, u32)>,
    /// The next selection to arrive is worth scrolling to.
    follow_selection: bool,
    /// Why the engine was stopped. It stays so until the next change.
    pub halted: Option<Verdict>,
    pub reducing: Option<Reducing>,

    /// Counts changes of text and settings. An answer for an earlier revision is dropped.
    pub revision: u32,
    /// The last request of each kind that was answered for this revision.
    answered: Vec<Request>,
    pub answers: Answers,
}

/// The engine's latest answers. Each stays on screen until the next replaces it.
#[derive(Default)]
pub struct Answers {
    /// The last run, with its outcome moved out.
    pub run: Option<Rc<Run>>,
    /// The last run had no outcome, so what follows is out of date.
    pub stale: bool,
    pub outcome: Option<Rc<Outcome>>,
    pub graph: Option<Rc<Graph>>,
    pub selection: Option<Selection>,
    pub survey: Survey,
    pub replay: Option<Replay>,
    pub test: Option<Rc<TestReport>>,
}

/// The search for a small module with the same finding.
pub enum Reducing {
    /// For the finding with this index.
    Starting(u32),
    Reached(Reduction),
    Refused,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Why,
    Findings,
    Check,
    Map,
    Test,
    Passes,
    Reduce,
}

impl Tab {
    pub const ALL: [Tab; 7] =
        [Tab::Why, Tab::Findings, Tab::Check, Tab::Map, Tab::Test, Tab::Passes, Tab::Reduce];

    /// Its label, which permalinks hold too.
    pub fn name(self) -> &'static str {
        match self {
            Tab::Why => "Why",
            Tab::Findings => "Findings",
            Tab::Check => "Check",
            Tab::Map => "Value map",
            Tab::Test => "Test",
            Tab::Passes => "Passes",
            Tab::Reduce => "Reduce",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Action {
    Editor(Side, EditorEvent),
    Configure(Settings),
    Select(Option<Target>),
    Query(GraphQuery),
    Step(Option<u32>),
    Show(Tab),
    Fold(bool),
    ShowLog(bool),
    Goto(Side, u32),
    /// Starts reducing a finding, or stops.
    Reduce(Option<u32>),
    Lesson(LessonAction),
    Halt(Verdict),
    Retry,
}

impl State {
    /// Starts over on a view whose texts the editors have taken.
    pub fn open(&mut self, view: View, lesson: Option<Reading>) {
        let is_log = matches!(view.settings.operation, Operation::PassLog { .. });
        let named = Tab::ALL.into_iter().find(|tab| tab.name() == view.tab);
        let tab = named.unwrap_or(if is_log { Tab::Passes } else { Tab::Why });
        *self = State {
            name: view.name,
            settings: view.settings,
            target: view.selection,
            query: view.graph,
            step: view.step,
            tab,
            lesson,
            follow_selection: true,
            revision: self.revision + 1,
            ..State::default()
        };
    }

    pub fn to_view(&self, input: String, second: String) -> View {
        View {
            name: self.name.clone(),
            input,
            second,
            settings: self.settings.clone(),
            selection: self.target.clone(),
            step: self.step,
            graph: self.query.clone(),
            tab: self.tab.name().into(),
        }
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Editor(side, event) => self.handle(side, event),
            Action::Configure(settings) => self.configure(settings),
            Action::Select(target) => {
                self.follow_selection = true;
                self.answered.retain(|request| !matches!(request, Request::Select(_)));
                if target.is_some() {
                    self.tab = Tab::Why;
                }
                self.select(target);
            }
            Action::Query(query) => self.query = query,
            Action::Step(step) => {
                self.step = step.filter(|&step| step < self.steps());
                self.tab = Tab::Map;
            }
            Action::Show(tab) => self.tab = tab,
            Action::Fold(folding) => {
                self.folding = Some(folding);
                self.wishes.clear();
            }
            Action::ShowLog(showing) => self.showing_log = showing,
            Action::Goto(side, line) => self.goto(side, line),
            Action::Lesson(action) => self.study(action),
            Action::Reduce(finding) => {
                (self.reducing, self.tab) = (finding.map(Reducing::Starting), Tab::Reduce)
            }
            Action::Halt(verdict) => (self.halted, self.reducing) = (Some(verdict), None),
            Action::Retry => self.revise(),
        }
    }

    fn handle(&mut self, side: Side, event: EditorEvent) {
        match event {
            EditorEvent::Edited { line, added } => {
                let edited = line.saturating_add_signed(-added.max(0));
                let shift = |at: &u32| if *at > edited { at.saturating_add_signed(added) } else { *at };
                for Wish { lines, .. } in &mut self.wishes {
                    *lines = shift(lines.start())..=shift(lines.end());
                }
                self.cursor = Some((side, line));
                self.follow_selection = false;
                self.step = None;
                if let Some(reading) = &mut self.lesson {
                    reading.edited = true;
                }
                // Lines shift as the user types, but a node keeps its number.
                if let Some(Target::Line(..)) = self.target {
                    self.target = self.selected_key().cloned().map(Target::Node);
                }
                self.revise();
            }
            EditorEvent::Pointed(line) => {
                self.cursor = Some((side, line));
                self.follow_selection = false;
                self.select(Some(Target::Line(side, line)));
            }
            EditorEvent::Hovered(line) => self.hovered = Some((side, line)),
            EditorEvent::Folded(first, last) => {
                self.wishes.push(Wish { side, lines: first..=last, folded: true })
            }
            EditorEvent::Unfolded { first, last, cursor } => {
                self.wishes.push(Wish::show(side, first..=last));
                self.scroll_to = cursor.map(|line| (side, line));
            }
        }
    }

    fn study(&mut self, action: LessonAction) {
        let Some(reading) = &mut self.lesson else { return };
        match action {
            LessonAction::Pick(choice) => return reading.pick(choice),
            LessonAction::Predict => (reading.progress, reading.wants_scroll) = (Progress::Predicted, true),
            LessonAction::Close => self.lesson = None,
        }
        self.revise();
    }

    fn configure(&mut self, settings: Settings) {
        if discriminant(&settings.operation) != discriminant(&self.settings.operation) {
            self.answers.survey = Survey::default();
        }
        self.settings = settings;
        if let Some(reading) = &mut self.lesson {
            reading.wants_scroll = true;
        }
        // The result is numbered afresh, so the keys of its nodes mean something else now.
        self.target = None;
        self.query.expand.clear();
        self.query.reveal = None;
        self.step = None;
        self.wishes.clear();
        self.follow_selection = true;
        self.revise();
    }

    fn select(&mut self, target: Option<Target>) {
        self.target = target;
        if self.effective_target().is_none() {
            self.answers.selection = None;
            self.answered.retain(|request| !matches!(request, Request::Select(_)));
        }
    }

    fn goto(&mut self, side: Side, line: u32) {
        self.wishes.push(Wish::show(side, line..=line));
        self.scroll_to = Some((side, line));
    }

    fn revise(&mut self) {
        self.revision += 1;
        self.answered.clear();
        self.halted = None;
        self.reducing = None;
    }

    fn receive_judgement(&mut self, mut judgement: Judgement) {
        let Some(reading) = &mut self.lesson else { return };
        if reading.step().exam(&self.settings).settings != self.settings {
            // The result that was judged is not the one on screen.
            judgement.lines[Side::Result as usize].clear();
        }
        let mut lines = judgement.lines[Side::Input as usize].clone();
        reading.receive(judgement);
        if std::mem::take(&mut reading.wants_scroll) && !lines.is_empty() {
            lines.iter().for_each(|&line| self.goto(Side::Input, line));
            let middle = (lines.len() - 1) / 2;
            self.scroll_to = Some((Side::Input, *lines.select_nth_unstable(middle).1));
        }
    }

    /// Until the user picks something, the first finding is selected.
    fn effective_target(&self) -> Option<Target> {
        self.target.clone().or((!self.findings().is_empty()).then_some(Target::Finding(0)))
    }

    /// The node to outline in the graph: the replay's while it runs, or else the selected one.
    pub fn selected_key(&self) -> Option<&NodeKey> {
        match self.step {
            Some(_) => self.answers.replay.as_ref()?.node.as_ref(),
            None => self.answers.selection.as_ref()?.key.as_ref(),
        }
    }

    pub fn findings(&self) -> &[Finding] {
        self.answers.outcome.as_ref().map_or(&[], |outcome| &outcome.findings)
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.answers.run.as_ref().map_or(&[], |run| &run.diagnostics)
    }

    pub fn steps(&self) -> u32 {
        self.answers.outcome.as_ref().map_or(0, |outcome| outcome.steps)
    }

    pub fn is_log(&self) -> bool {
        matches!(self.settings.operation, Operation::PassLog { .. })
    }

    pub fn is_comparing(&self) -> bool {
        self.settings.operation == Operation::Compare
    }

    /// The verdict on screen is not yet the one for the texts and settings on screen.
    pub fn is_running(&self) -> bool {
        matches!(self.wanted(), Some(Request::Run(_)))
    }

    pub fn is_veiled(&self) -> bool {
        self.lesson.as_ref().is_some_and(Reading::is_veiled)
    }

    pub fn is_dimmed(&self) -> bool {
        self.answers.stale || self.halted.is_some()
    }

    pub fn has_tab(&self, tab: Tab) -> bool {
        match tab {
            Tab::Why | Tab::Findings | Tab::Check => true,
            Tab::Map => self.steps() > 0,
            Tab::Test => self.answers.run.as_ref().is_some_and(|run| run.is_test),
            Tab::Passes => self.is_log(),
            Tab::Reduce => self.reducing.is_some(),
        }
    }

    pub fn with_operation(&self, operation: Operation) -> Settings {
        Settings { operation, ..self.settings.clone() }
    }

    /// The settings with these fixes switched on or off, naming only those that depart from
    /// the release.
    pub fn with_fixes(&self, names: &[String], on: bool) -> Settings {
        let mut settings = self.settings.clone();
        settings.with.retain(|name| !names.contains(name));
        settings.without.retain(|name| !names.contains(name));
        let fixes = self.answers.run.iter().flat_map(|run| &run.choices.fixes);
        let departing = fixes.filter(|fix| names.contains(&fix.name) && fix.standard != on);
        let switches = if on { &mut settings.with } else { &mut settings.without };
        switches.extend(departing.map(|fix| fix.name.clone()));
        settings
    }

    /// The settings for a release as it shipped.
    pub fn with_release(&self, llvm: u8) -> Settings {
        Settings { llvm, with: Vec::new(), without: Vec::new(), ..self.settings.clone() }
    }
}
