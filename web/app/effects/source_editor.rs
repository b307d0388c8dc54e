//! The Source pane's editor, kept up with the state.

use crate::bridge::{Editor, to_js};
use crate::state::clang::Message;
use crate::state::{Action, EditorEvent, Effect, SourceAction, State, Text};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::Callback;

pub struct SourceEditor {
    editor: Editor,
    text: Option<Text>,
    /// How often the state has handed it another text, which outdates events on their way.
    handed: Rc<Cell<u32>>,
    openings: u32,
    underlined: Vec<Message>,
}

impl SourceEditor {
    pub fn new(send: Callback<(u32, EditorEvent)>) -> Self {
        let handed = Rc::new(Cell::new(0));
        let emit = Closure::<dyn Fn(JsValue)>::new({
            let handed = handed.clone();
            move |event| send.emit((handed.get(), serde_wasm_bindgen::from_value(event).unwrap_throw()))
        });
        let editor = Editor::new("Source", true, JsValue::UNDEFINED, emit.into_js_value());
        SourceEditor { editor, text: None, handed, openings: 0, underlined: Vec::new() }
    }

    pub fn element(&self) -> Element {
        self.editor.element()
    }

    /// Tells the state of an event, unless that is about a text which it has since replaced.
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
            self.underlined.clear();
        }
    }

    pub fn decorate(&mut self, state: &State) {
        if self.underlined != state.source_messages() {
            self.underlined = state.source_messages().to_vec();
            let placed: Vec<_> = self.underlined.iter().filter(|message| message.line.is_some()).collect();
            self.editor.underline(to_js(&placed));
        }
    }

    pub fn reveal(&self, line: u32) {
        self.editor.reveal(line);
    }
}

fn text_of(state: &State) -> Option<&Text> {
    state.document.source.as_ref().map(|source| &source.text)
}
