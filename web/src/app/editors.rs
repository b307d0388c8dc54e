//! The CodeMirror panes: the texts they hold, and keeping their decorations up with the state.

use crate::align::{self, Wish};
use crate::bridge::{Editor, EditorEvent, Tint, to_js};
use crate::language::Language;
use crate::source::Text;
use crate::state::{Action, State};
use clonescope::protocol::*;

use std::rc::Rc;
use wasm_bindgen::prelude::*;
use yew::Callback;

const SIDES: [Side; 2] = [Side::Input, Side::Result];
/// The class of each [`Mark`].
const MARK_CLASSES: [&str; 7] = ["", "copied", "changed", "added", "removed", "duplicated", "unreachable"];
/// Unless the user says otherwise, a module this short is shown whole.
const UNFOLDED_LINES: usize = 80;
/// Lines that stay visible on each side of the cursor.
const CURSOR_CONTEXT: u32 = 10;

pub struct Editors {
    /// The user's texts: the input, and the second text of a comparison.
    typed: [Editor; 2],
    /// What the engine printed: the module before a logged pass, and the result.
    printed: [Editor; 2],
    /// How each of the user's texts stands with the engine.
    unsent: [Unsent; 2],
    opened: [Option<String>; 2],
    shown: Shown,
}

enum Unsent {
    Nothing,
    Text,
    /// An unedited text. The engine reads a file's very bytes, so it can tell bitcode for what it is.
    Bytes(Vec<u8>),
}

/// What the decorations were last made from.
#[derive(Default)]
struct Shown {
    run: Option<Rc<Run>>,
    outcome: Option<Rc<Outcome>>,
    test: Option<Rc<TestReport>>,
    judgement: Option<Rc<Judgement>>,
    folding: (bool, Vec<Wish>),
    selected: [Option<u32>; 2],
}

impl Editors {
    pub fn new(send: &Callback<Action>) -> Self {
        let editor = |side, editable| {
            let send = send.clone();
            let emit = Closure::<dyn Fn(JsValue)>::new(move |event| {
                let event: EditorEvent = serde_wasm_bindgen::from_value(event).unwrap_throw();
                send.emit(Action::Editor(side, event));
            });
            let label = if side == Side::Input { "Input" } else { "Result" };

            Editor::new(label, editable, Language, emit.into_js_value())
        };
        Editors {
            typed: SIDES.map(|side| editor(side, true)),
            printed: SIDES.map(|side| editor(side, false)),
            unsent: [Unsent::Text, Unsent::Text],
            opened: [None, None],
            shown: Shown::default(),
        }
    }

    pub fn all(&self) -> Vec<Editor> {
        self.typed.iter().chain(&self.printed).cloned().collect()
    }

    pub fn typed(&self, side: Side) -> &Editor {
        &self.typed[side as usize]
    }

    /// The editor whose text the outcome's lines refer to.
    pub fn of_outcome(&self, state: &State, side: Side) -> &Editor {
        let printed = match side {
            Side::Input => state.is_log(),
            Side::Result => !state.is_comparing(),
        };
        &(if printed { &self.printed } else { &self.typed })[side as usize]
    }

    pub fn on_screen(&self, state: &State, side: Side) -> &Editor {
        match side {
            Side::Input if state.showing_log || state.answers.outcome.is_none() => self.typed(side),
            _ => self.of_outcome(state, side),
        }
    }

    /// Starts one side over with a text, which is in its editor once `show_opened` has been called.
    /// The engine can be given it before.
    pub fn open(&mut self, side: Side, Text { string, file }: Text) {
        self.unsent[side as usize] = Unsent::Bytes(file.unwrap_or_else(|| string.clone().into()));
        self.opened[side as usize] = Some(string);
        self.shown = Shown::default();
    }

    pub fn show_opened(&mut self) {
        for side in SIDES {
            if let Some(text) = self.opened[side as usize].take() {
                self.typed(side).open(&text);
                self.printed[side as usize].open("");
            }
        }
    }

    /// Notes that the engine lacks this side's text.
    pub fn mark_unsent(&mut self, side: Side) {
        self.unsent[side as usize] = Unsent::Text;
    }

    /// Adds the texts that the engine lacks.
    pub fn complete(&mut self, job: &mut Job) {
        [job.input, job.second] =
            SIDES.map(|side| match std::mem::replace(&mut self.unsent[side as usize], Unsent::Nothing) {
                Unsent::Nothing => None,
                Unsent::Text => Some(self.typed(side).bytes()),
                Unsent::Bytes(bytes) => Some(bytes),
            });
    }

    pub fn is_folding(state: &State) -> bool {
        let lines = |outcome: &Rc<Outcome>| outcome.input.marks.len().max(outcome.result.marks.len());
        state.folding.unwrap_or(state.answers.outcome.as_ref().map_or(0, lines) > UNFOLDED_LINES)
    }

    /// Redoes whichever decorations the state has outdated.
    pub fn show(&mut self, state: &State) {
        let answers = &state.answers;
        if refresh(&mut self.shown.run, &answers.run) {
            for side in SIDES {
                let here: Vec<_> = state.diagnostics().iter().filter(|d| d.side == side).collect();
                self.typed(side).underline(to_js(&here));
            }
        }
        if refresh(&mut self.shown.test, &answers.test) {
            self.typed(Side::Input).tint("test", to_js(&test_tints(answers.test.as_deref())));
        }
        let reading = state.lesson.as_ref().filter(|reading| reading.applies());
        let judgement = reading.and_then(|reading| reading.judgement.clone());
        if refresh(&mut self.shown.judgement, &judgement) {
            for side in SIDES {
                let lines = judgement.iter().flat_map(|judgement| &judgement.lines[side as usize]);
                let tints: Vec<_> =
                    lines.map(|&line| Tint { first: line, last: line, class: "spotlit" }).collect();
                self.of_outcome(state, side).tint("lesson", to_js(&tints));
            }
        }
        let Some(outcome) = &answers.outcome else { return };
        let previous = self.shown.outcome.clone();
        let renewed = refresh(&mut self.shown.outcome, &answers.outcome);
        if renewed {
            self.show_panes(state, outcome, previous.as_deref());
        }
        let folding = (Self::is_folding(state), state.wishes.clone());
        if renewed || folding != self.shown.folding {
            self.shown.folding = folding;
            self.show_alignment(state, outcome);
        }
        let selected = answers.selection.as_ref().map_or([None; 2], |s| [s.input_line, s.result_line]);
        if renewed || selected != self.shown.selected {
            self.shown.selected = selected;
            for (side, line) in SIDES.into_iter().zip(selected) {
                let tint = line.map(|line| Tint { first: line, last: line, class: "selected" });
                self.of_outcome(state, side).tint("selection", to_js(&tint.as_slice()));
            }
        }
    }

    fn show_panes(&self, state: &State, outcome: &Outcome, previous: Option<&Outcome>) {
        for side in SIDES {
            let editor = self.of_outcome(state, side);
            let Pane { text, marks } = pane(outcome, side);
            if let Some(bytes) = text
                && previous.is_none_or(|previous| pane(previous, side).text != *text)
            {
                editor.replace(bytes);
            }
            editor.tint("fate", to_js(&mark_tints(marks)));
        }
    }

    fn show_alignment(&self, state: &State, outcome: &Outcome) {
        let near = |(side, line): (Side, u32)| {
            Wish::show(side, line.saturating_sub(CURSOR_CONTEXT)..=line + CURSOR_CONTEXT)
        };
        let wishes: Vec<_> = state.cursor.map(near).into_iter().chain(state.wishes.clone()).collect();
        let editors = SIDES.map(|side| self.of_outcome(state, side));
        let blocks = align::blocks(outcome, editors.map(Editor::lines), Self::is_folding(state), &wishes);
        for (editor, blocks) in editors.into_iter().zip(blocks) {
            editor.align(to_js(&blocks));
        }
    }
}

fn pane(outcome: &Outcome, side: Side) -> &Pane {
    match side {
        Side::Input => &outcome.input,
        Side::Result => &outcome.result,
    }
}

/// Makes `shown` the same as `latest`, and tells whether it was another.
fn refresh<T>(shown: &mut Option<Rc<T>>, latest: &Option<Rc<T>>) -> bool {
    let differs = shown.as_ref().map(Rc::as_ptr) != latest.as_ref().map(Rc::as_ptr);
    shown.clone_from(latest);
    differs
}

fn mark_tints(marks: &[u8]) -> Vec<Tint> {
    let mut last = 0;
    let runs = marks.chunk_by(u8::eq).map(|run| {
        let first = last + 1;
        last += run.len() as u32;
        Tint { first, last, class: MARK_CLASSES[usize::from(run[0])] }
    });
    runs.filter(|tint| !tint.class.is_empty()).collect()
}

fn test_tints(report: Option<&TestReport>) -> Vec<Tint> {
    let runs = report.iter().flat_map(|report| &report.runs);
    runs.flat_map(|run| run.checks.iter().chain([&run.command]))
        .map(|line| Tint { first: line.line, last: line.line, class: status_name(line.status) })
        .collect()
}

pub fn status_name(status: TestStatus) -> &'static str {
    match status {
        TestStatus::Passed => "passed",
        TestStatus::Failed => "failed",
        TestStatus::Unsupported => "unsupported",
        TestStatus::Skipped => "skipped",
    }
}
