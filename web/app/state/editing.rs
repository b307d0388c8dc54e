//! Changing the open document, and moving about in it.

use super::align::Wish;
use super::text::Edit;
use super::{EditorEvent, Effect, PassFilter, State, Tab, Task};
use clonescope::protocol::{NodeKey, Operation, Settings, Side, Survey, Target};
use std::mem::discriminant;
use std::rc::Rc;

/// Where the user is in the panes. Neither links nor drafts hold it.
#[derive(Default)]
pub struct Focus {
    /// The user's choice between folding unchanged lines and not; `None` goes by size.
    pub folding: Option<bool>,
    pub wishes: Vec<Wish>,
    pub cursor: Option<(Side, u32)>,
    /// The cursor's line in the source, if that is where the user last pointed or typed.
    pub source_cursor: Option<u32>,
    /// Which of the files that the input embeds is shown, if not the first.
    pub embedded_name: Option<String>,
    /// The line of a node whose tooltip waits to be told its fate.
    pub hovered: Option<(Side, u32)>,
    /// The left pane shows a pass log itself instead of a module from it.
    pub showing_log: bool,
    pub is_editing_note: bool,
    pub pass_search: (String, PassFilter),
    /// The user is working at the current scroll position, so the next answers must not scroll the panes.
    pub is_held: bool,
    /// A log has just been opened, and should go to the first pass that turns out to do damage.
    pub seeks_damage: bool,
    /// Clang has made another log, which should go to the pass that removes the selected variable's value.
    pub seeks_loss: bool,
    /// The input has just been opened or pasted whole, so if it is broken it goes to Diagnose.
    pub is_new_input: bool,
}

impl State {
    pub(super) fn handle_editor(&mut self, side: Side, event: EditorEvent) {
        match event {
            EditorEvent::Edited { edits, cursor } => self.edit(side, edits, cursor),
            EditorEvent::Pointed(line) if self.pane(side).is_compared => {
                (self.focus.cursor, self.focus.is_held) = (Some((side, line)), true);
                self.document.viewpoint.variable = None;
                self.focus.source_cursor = None;
                self.select(Some(Target::Line(side, line)));
            }
            EditorEvent::Hovered(line) if self.pane(side).is_compared => {
                self.focus.hovered = Some((side, line))
            }
            EditorEvent::Pointed(_) | EditorEvent::Hovered(_) => {}
            EditorEvent::Viewed(viewport) => self.viewports[side as usize] = viewport,
            EditorEvent::Folded(first, last) => {
                self.focus.wishes.push(Wish { side, lines: first..=last, folded: true })
            }
            EditorEvent::Unfolded { first, last, cursor } => {
                self.focus.wishes.push(Wish::show(side, first..=last));
                self.effects.extend(cursor.map(|line| Effect::Reveal(side, line)));
            }
        }
    }

    fn edit(&mut self, side: Side, edits: Vec<Edit>, cursor: u32) {
        let units = self.document.text(side).units();
        let is_whole = matches!(edits[..], [Edit { from: 0, to, .. }] if to == units);
        let is_compared = self.pane(side).is_compared;
        for edit in edits {
            let Some(shift) = self.document.edit(side, edit) else { break };
            if is_compared && shift.removed + shift.added > 0 {
                Rc::make_mut(&mut self.answers.lines).follow(side, shift);
                self.focus.wishes.iter_mut().for_each(|wish| wish.follow(side, shift));
            }
        }
        // Lines shift as the user types, but a node keeps its number.
        if let Some(Target::Line(..)) = self.document.viewpoint.target {
            self.document.viewpoint.target = self.selected_key().cloned().map(Target::Node);
        }
        self.document.viewpoint.step = None;
        self.focus.is_held = true;
        if is_whole {
            self.answers.forget_outcome();
            self.look_afresh();
        }
        self.focus.cursor = is_compared.then_some((side, cursor));
        self.changed();
        self.focus.is_new_input =
            is_whole && self.task() == Task::Clone && self.document.applicable_lesson().is_none();
        self.focus.source_cursor = None;
        if self.document.pipeline.is_some() {
            self.await_source_pause();
        }
        self.await_pause(side);
    }

    pub(super) fn configure(&mut self, settings: Settings) {
        if settings != *self.settings() {
            self.adopt(settings);
            self.changed();
        }
    }

    /// Applies new settings, and drops whatever they make meaningless.
    pub(super) fn adopt(&mut self, settings: Settings) {
        let panes = |state: &State| (state.document.is_log(), state.document.is_comparing());
        let (old_panes, old) = (panes(self), std::mem::replace(&mut self.document.settings, settings));
        if !self.document.is_log() && self.document.pipeline.take().is_some() {
            self.stream = None;
        }
        if old_panes != panes(self) {
            self.answers.forget_outcome();
            self.focus.showing_log = false;
        } else if discriminant(&old.operation) != discriminant(&self.settings().operation) {
            self.answers.survey = Survey::default();
        }
        if let Some(reading) = &mut self.document.lesson {
            reading.wants_scroll = true;
        }
        self.focus.source_cursor = None;
        self.look_afresh();
    }

    /// Resets what refers to the result. It is numbered afresh, so its keys and lines now mean something
    /// else.
    pub(super) fn look_afresh(&mut self) {
        let viewpoint = &mut self.document.viewpoint;
        (viewpoint.target, viewpoint.step, viewpoint.query.reveal) = (None, None, None);
        viewpoint.query.expand.clear();
        self.focus.wishes.clear();
        self.focus.is_held = false;
    }

    pub(super) fn choose(&mut self, task: Task) {
        if task == self.task() {
            return;
        }
        if self.document.is_own_log() {
            return self.leave_log(task);
        }
        if let Some(pipeline) = self.usual_pipeline().filter(|_| task == Task::Optimise) {
            return self.run_pipeline(Some(pipeline));
        }
        let operation = match task {
            Task::Clone => Operation::default(),
            Task::Diagnose => Operation::Diagnose,
            Task::Compare => {
                // The result is the likeliest thing to compare with, and shows how it works.
                if let Some(result) = self.result().filter(|_| self.document.text(Side::Result).bytes() == 0)
                {
                    self.document.set_text(Side::Result, &result);
                }
                Operation::Compare
            }
            Task::Optimise => self.first_pass(),
        };
        self.configure(Settings { odr: task.has_odr(), ..self.with_operation(operation) });
    }

    pub(super) fn first_pass(&self) -> Operation {
        let passes = self.answers.run.iter().flat_map(|run| run.choices.passes.first());
        Operation::Passes { passes: passes.cloned().collect(), twice: false }
    }

    /// Compare takes both modules of the pass on screen, and another task the module after it.
    fn leave_log(&mut self, task: Task) {
        let Some(mut pass) = self.pass_as_document() else { return };
        if task != Task::Compare {
            pass.swap();
        }
        self.derive(|document| *document = pass);
        self.choose(task);
    }

    /// Selects something from outside the panes, which scroll to it.
    pub(super) fn pick(&mut self, target: Option<Target>) {
        (self.focus.is_held, self.focus.source_cursor, self.document.viewpoint.variable) =
            (false, None, None);
        self.forget_selection();
        if target.is_some() {
            self.document.viewpoint.tab = Tab::Why;
        }
        self.select(target);
    }

    pub(super) fn select(&mut self, target: Option<Target>) {
        self.document.viewpoint.target = target;
        if self.effective_target().is_none() {
            self.answers.selection = None;
            self.forget_selection();
        }
    }

    /// Whether the selected node is pinned, if the operation takes pins.
    pub fn is_pinned(&self) -> Option<bool> {
        let Operation::CloneFunction { caller, .. } = &self.settings().operation else { return None };
        Some(caller.pins.contains(&self.answers.selection.as_ref()?.input_number?))
    }

    pub(super) fn pin(&mut self, is_pinned: bool) {
        let mut settings = self.settings().clone();
        let number = self.answers.selection.as_ref().and_then(|selection| selection.input_number);
        if let (Operation::CloneFunction { caller, .. }, Some(number)) = (&mut settings.operation, number) {
            caller.pins.retain(|&other| other != number);
            caller.pins.extend(is_pinned.then_some(number));
            self.configure(settings);
            self.select(Some(Target::Node(format!("in:{number}"))));
        }
    }

    /// The lines above change their height, so the one that the user is at is brought back into sight.
    pub(super) fn wrap(&mut self, wraps: bool) {
        self.arrangement.wraps = wraps;
        let selected =
            self.answers.selection.as_ref().and_then(|selection| Some((Side::Input, selection.input_line?)));
        self.effects.extend(self.focus.cursor.or(selected).map(|(side, line)| Effect::Reveal(side, line)));
    }

    pub(super) fn goto(&mut self, side: Side, line: u32) {
        self.focus.wishes.push(Wish::show(side, line..=line));
        self.effects.push(Effect::Reveal(side, line));
    }

    /// Until the user picks something, the first finding is selected.
    pub(super) fn effective_target(&self) -> Option<Target> {
        self.document.viewpoint.target.clone().or((!self.findings().is_empty()).then_some(Target::Finding(0)))
    }

    /// The node to outline in the graph: the replay's while it runs, or else the selected one.
    pub fn selected_key(&self) -> Option<&NodeKey> {
        match self.document.viewpoint.step {
            Some(_) => self.answers.replay.as_ref()?.node.as_ref(),
            None => self.answers.selection.as_ref()?.key.as_ref(),
        }
    }
}
