//! Answering the questions of a lesson, and moving between its steps.

use super::course::StepRecord;
use super::lesson::{LessonAction, Place, Reading};
use super::navigation::Arrival;
use super::{Address, File, Panel, State};
use clonescope::lesson::ChallengeKind;
use clonescope::link::{OwnLesson, editable_text};
use clonescope::protocol::{Judgement, Side};
use std::mem::take;
use std::rc::Rc;

impl State {
    pub(super) fn study(&mut self, action: LessonAction) {
        let Some(reading) = &mut self.document.lesson else { return };
        match action {
            LessonAction::Pick(choice) => {
                let is_single = reading.kind() == Some(&ChallengeKind::Choose);
                self.note_progress(|StepRecord { picks, .. }| {
                    let was_picked = picks.contains(&choice);
                    picks.retain(|&other| other != choice && !is_single);
                    picks.extend((is_single || !was_picked).then_some(choice));
                });
            }
            LessonAction::Predict => {
                reading.wants_scroll = true;
                self.note_progress(|record| record.done = true);
                self.revise();
            }
            LessonAction::PredictAgain => {
                self.note_progress(|record| (record.done, record.picks) = Default::default());
                self.answers.forget_outcome();
                self.revise();
            }
            LessonAction::Solve => {
                let (input, settings) = reading.step().solution(&reading.view.input);
                if self.document.text(Side::Input).to_string() != input {
                    self.derive(|document| document.set_text(Side::Input, &input));
                }
                self.configure(settings);
            }
            LessonAction::Go(step) | LessonAction::StartOver(step) => {
                match (reading.place, reading.view.lesson.clone()) {
                    (Some(place), _) if matches!(action, LessonAction::Go(_)) => {
                        self.resume_step(Place { step, ..place })
                    }
                    (Some(place), _) => self.start_step(Place { step, ..place }),
                    (None, own) => _ = own.map(|own| self.open_own_step(OwnLesson { step, ..own })),
                }
            }
            LessonAction::Close => {
                self.document.lesson = None;
                self.changed();
            }
        }
    }

    pub(super) fn open_lesson_file(&mut self, file: &File) {
        if let Err(reason) = self.open_own_step(OwnLesson { markdown: editable_text(&file.bytes), step: 0 }) {
            self.notice = Some(format!("{} is no lesson that can be opened. {reason}", file.name));
        }
    }

    /// Opens a step of the user's own lesson. Its link holds all of it, so it needs no draft until it is
    /// changed.
    fn open_own_step(&mut self, own: OwnLesson) -> Result<(), String> {
        let reading = Reading::own(own)?;
        let fragment = reading.view.to_fragment().map_err(|error| error.to_string())?;
        self.push_address(Address { fragment, document: None });
        self.open(reading.into(), Arrival::Visited);
        self.notice = None;
        Ok(())
    }

    /// The record of the open step.
    pub fn progress(&self) -> StepRecord {
        self.document
            .lesson
            .as_ref()
            .map(|reading| self.course.record(&reading.key(reading.index)))
            .unwrap_or_default()
    }

    /// A prediction is pending, so nothing may show what the run did.
    pub fn is_veiled(&self) -> bool {
        let kind = self.document.lesson.as_ref().and_then(Reading::kind);
        kind.is_some_and(ChallengeKind::is_prediction) && self.offers(Panel::Lesson) && !self.progress().done
    }

    /// What the user has changed that the open step's task did not ask for.
    pub fn objection(&self) -> Option<&'static str> {
        self.document.lesson.as_ref()?.step().objection(self.settings(), self.document.has_left_step())
    }

    /// The open document has just been opened.
    pub(super) fn note_arrival(&mut self) {
        let Some(reading) = &self.document.lesson else { return };
        let is_only_read = reading.kind().is_none();
        self.effects.extend(reading.place.and_then(|place| self.course.keep_last(place)));
        self.note_progress(|record| record.done |= is_only_read);
    }

    fn note_progress(&mut self, change: impl FnOnce(&mut StepRecord)) {
        let Some(reading) = &self.document.lesson else { return };
        let mut record = StepRecord { steps: reading.steps.len(), ..self.progress() };
        change(&mut record);
        self.effects.extend(self.course.keep(reading.key(reading.index), &record));
    }

    pub(super) fn receive_judgement(&mut self, judgement: Judgement) {
        let is_fair = self.objection().is_none();
        let Some(reading) = &mut self.document.lesson else { return };
        let is_task = reading.kind().is_some_and(|kind| !kind.is_prediction());
        let is_solved = is_task && is_fair && judgement.rulings.iter().all(|ruling| ruling.holds);
        let mut lines = judgement.lines[Side::Input as usize].clone();
        (reading.judgement, reading.is_solved) = (Some(Rc::new(judgement)), is_solved);
        if take(&mut reading.wants_scroll) && !lines.is_empty() {
            lines.sort();
            // The panes stop at the last line that is revealed.
            lines.push(lines[(lines.len() - 1) / 2]);
            lines.into_iter().for_each(|line| self.goto(Side::Input, line));
        }
        self.note_progress(|record| record.done |= is_solved);
    }
}
