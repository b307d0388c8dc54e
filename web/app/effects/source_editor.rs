//! The Source pane's editor, kept in step with the state.

use super::editors::Editors;
use super::source_tints::SourceTints;
use crate::bridge::{Editor, Note, to_js};
use crate::state::clang::Message;
use crate::state::{Action, EditorEvent, Effect, LossNote, SourceAction, State, Text};
use clonescope::protocol::Side;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::Callback;

pub struct SourceEditor {
    editor: Editor,
    text: Option<Text>,
    /// How often the state has replaced its text. An event from before a replacement is out of date.
    handed: Rc<Cell<u32>>,
    openings: u32,
    underlined: Vec<Message>,
    noted: Vec<LossNote>,
    tints: SourceTints,
    revealed: Option<u32>,
}

impl SourceEditor {
    pub fn new(send: Callback<(u32, EditorEvent)>) -> Self {
        let handed = Rc::new(Cell::new(0));
        let emit = Closure::<dyn Fn(JsValue)>::new({
            let handed = handed.clone();
            move |event| send.emit((handed.get(), serde_wasm_bindgen::from_value(event).unwrap_throw()))
        });
        let editor = Editor::new("Source", true, JsValue::UNDEFINED, emit.into_js_value());
        SourceEditor {
            editor,
            text: None,
            handed,
            openings: 0,
            underlined: Vec::new(),
            noted: Vec::new(),
            tints: SourceTints::default(),
            revealed: None,
        }
    }

    pub fn element(&self) -> Element {
        self.editor.element()
    }

    /// Passes an event to the state, unless it is about a text that the state has since replaced.
    pub fn deliver(&mut self, handed: u32, event: EditorEvent, state: &mut State) -> Vec<Effect> {
        if handed != self.handed.get() {
            return Vec::new();
        }
        let effects = state.act(Action::Source(SourceAction::Editor(event)));
        self.text = text_of(state).cloned();
        effects
    }

    /// Hands the editor a text that did not come from it.
    pub fn show(&mut self, state: &State) {
        let is_another = std::mem::replace(&mut self.openings, state.openings) != state.openings;
        let text = text_of(state);
        if is_another || text != self.text.as_ref() {
            self.editor.open(&text.map(String::from).unwrap_or_default());
            self.text = text.cloned();
            self.handed.update(|count| count + 1);
            (self.underlined, self.noted) = Default::default();
        }
    }

    pub fn decorate(&mut self, state: &State, panes: &Editors) {
        self.tints.show(
            state,
            &self.editor,
            [Side::Input, Side::Result].map(|side| panes.on_screen(state, side)),
        );
        if self.underlined != state.source_messages() {
            self.underlined = state.source_messages().to_vec();
            let placed: Vec<_> = self.underlined.iter().filter(|message| message.line.is_some()).collect();
            self.editor.underline(to_js(&placed));
        }
        let notes = state.loss_notes();
        if self.noted != notes {
            self.editor.annotate(to_js(&notes.iter().map(note).collect::<Vec<_>>()));
            self.noted = notes;
        }
        self.revealed.take().into_iter().for_each(|line| self.editor.reveal(line, false));
    }

    /// Scrolls to a line once the pane has been drawn.
    pub fn reveal(&mut self, line: u32) {
        self.revealed = Some(line);
    }
}

fn note(loss: &LossNote) -> Note<'_> {
    let class = if loss.is_selected { "lost chosen" } else { "lost" };
    Note { line: loss.line, text: &loss.text, class, stressed: &[] }
}

fn text_of(state: &State) -> Option<&Text> {
    state.source().map(|source| &source.text)
}
