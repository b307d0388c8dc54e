//! The CodeMirror panes, kept in step with the state.

use super::language::Language;
use crate::bridge::{Editor, Note, Tint, to_js};
use crate::state::{Action, EditorEvent, Effect, PaneLayout, PaneText, State, Text, status_name};
use clonescope::protocol::*;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::Callback;

const SIDES: [Side; 2] = [Side::Input, Side::Result];
/// The class of each [`Mark`].
const MARK_CLASSES: [&str; 7] = ["", "copied", "changed", "added", "removed", "duplicated", "unreachable"];

pub struct Editors {
    /// For the user's texts: the input, and the second text of a comparison.
    typed: [Editor; 2],
    /// For what the engine printed.
    printed: [Editor; 2],
    /// The text that each of the `typed` editors holds.
    typed_texts: [Text; 2],
    printed_texts: [Option<Rc<Vec<u8>>>; 2],
    /// How often the state has replaced each side's text. An event from before a replacement is out of date.
    handed: [Rc<Cell<u32>>; 2],
    openings: u32,
    /// What the decorations were last made from.
    shown: Option<Shown>,
    /// The line that each pane is to scroll to. With only one, the other pane follows.
    revealed: [Option<u32>; 2],
}

struct Shown {
    is_typed: [bool; 2],
    run: Option<Rc<Run>>,
    test: Option<Rc<TestReport>>,
    judgement: Option<Rc<Judgement>>,
    layout: Option<PaneLayout>,
    notes: Option<Rc<[Vec<LineNote>; 2]>>,
    selected: [Option<u32>; 2],
}

impl Editors {
    pub fn new(send: Callback<(Side, u32, EditorEvent)>) -> Self {
        let handed: [Rc<Cell<u32>>; 2] = Default::default();
        let editor = |side, editable| {
            let (send, handed) = (send.clone(), handed[side as usize].clone());
            let emit = Closure::<dyn Fn(JsValue)>::new(move |event| {
                send.emit((side, handed.get(), serde_wasm_bindgen::from_value(event).unwrap_throw()));
            });
            let label = if side == Side::Input { "Input" } else { "Result" };
            Editor::new(label, editable, Language.into(), emit.into_js_value())
        };
        Editors {
            typed: SIDES.map(|side| editor(side, true)),
            printed: SIDES.map(|side| editor(side, false)),
            typed_texts: Default::default(),
            printed_texts: Default::default(),
            handed,
            openings: 0,
            shown: None,
            revealed: [None; 2],
        }
    }

    pub fn on_screen(&self, state: &State, side: Side) -> &Editor {
        &(if is_typed(state, side) { &self.typed } else { &self.printed })[side as usize]
    }

    pub fn elements(&self, state: &State) -> [Element; 2] {
        SIDES.map(|side| self.on_screen(state, side).element())
    }

    /// Passes an event to the state, unless it is about a text that the state has since replaced.
    pub fn deliver(&mut self, side: Side, handed: u32, event: EditorEvent, state: &mut State) -> Vec<Effect> {
        if handed != self.handed[side as usize].get() {
            return Vec::new();
        }
        let effects = state.act(Action::Editor(side, event));
        self.typed_texts[side as usize] = state.document.text(side).clone();
        effects
    }

    /// Gives the editors those of the user's texts that were not typed into them.
    pub fn show_typed(&mut self, state: &State) {
        let is_another = std::mem::replace(&mut self.openings, state.openings) != state.openings;
        for side in SIDES {
            let (index, text) = (side as usize, state.document.text(side));
            if is_another || !text.is(&self.typed_texts[index]) {
                let show = if is_another { Editor::open } else { Editor::replace };
                show(&self.typed[index], &String::from(text));
                self.typed_texts[index] = text.clone();
                self.handed[index].update(|count| count + 1);
                self.shown = None;
            }
        }
    }

    /// Scrolls to a line once the panes have been drawn.
    pub fn reveal(&mut self, side: Side, line: u32) {
        self.revealed = SIDES.map(|other| (other == side).then_some(line));
    }

    pub fn reveal_apart(&mut self, lines: [u32; 2]) {
        self.revealed = lines.map(Some);
    }

    /// Redoes whichever printed texts and decorations the state has outdated.
    pub fn decorate(&mut self, state: &State) {
        self.show_printed(state);
        let new = Shown::of(state);
        let old = self.shown.take().filter(|old| old.is_typed == new.is_typed);
        let differs =
            |is_same: fn(&Shown, &Shown) -> bool| old.as_ref().is_none_or(|old| !is_same(old, &new));
        let editors = SIDES.map(|side| self.on_screen(state, side));

        if differs(|old, new| is_same(&old.run, &new.run)) {
            for (side, editor) in SIDES.into_iter().zip(&self.typed) {
                let here: Vec<_> = state.answers.diagnostics().iter().filter(|d| d.side == side).collect();
                editor.underline(to_js(&here));
            }
        }
        if differs(|old, new| is_same(&old.test, &new.test)) {
            self.typed[Side::Input as usize].tint("test", to_js(&test_tints(new.test.as_deref())));
        }
        if differs(|old, new| is_same(&old.judgement, &new.judgement)) {
            for (side, editor) in editors.into_iter().enumerate() {
                let lines = new.judgement.iter().flat_map(|judgement| judgement.lines[side].iter().copied());
                editor.tint("lesson", line_tints(lines, "spotlit"));
            }
        }
        let is_renewed = differs(|old, new| is_same(&old.lines(), &new.lines()));
        if is_renewed {
            for (side, editor) in editors.into_iter().enumerate() {
                let marks = new.layout.as_ref().map_or(&[][..], |layout| &layout.lines.marks[side]);
                editor.tint("fate", to_js(&mark_tints(marks)));
            }
        }
        if is_renewed
            || differs(|old, new| old.layout.iter().zip(&new.layout).all(|(old, new)| old.is_like(new)))
        {
            let blocks = new.layout.as_ref().map(|layout| {
                layout.blocks(editors.map(Editor::lines), || SIDES.map(|side| state.pane_text(side)))
            });
            for (editor, blocks) in editors.into_iter().zip(blocks.unwrap_or_default()) {
                editor.align(to_js(&blocks));
            }
        }
        if is_renewed || differs(|old, new| old.selected == new.selected) {
            for (editor, line) in editors.into_iter().zip(new.selected) {
                editor.tint("selection", line_tints(line, "selected"));
            }
        }
        if is_renewed || differs(|old, new| is_same(&old.notes, &new.notes)) {
            for (side, editor) in editors.into_iter().enumerate() {
                let marks = new.layout.as_ref().map_or(&[][..], |layout| &layout.lines.marks[side]);
                let notes =
                    new.notes.iter().flat_map(|notes| &notes[side]).map(|note| shown_note(note, marks));
                editor.annotate(to_js(&notes.collect::<Vec<_>>()));
            }
        }
        self.shown = Some(new);
        let revealed = std::mem::take(&mut self.revealed);
        for (side, line) in SIDES.into_iter().zip(revealed) {
            line.inspect(|&line| self.on_screen(state, side).reveal(line, !revealed.contains(&None)));
        }
    }

    fn show_printed(&mut self, state: &State) {
        for side in SIDES {
            let PaneText::Printed(text) = state.pane(side).text else { continue };
            let old = std::mem::replace(&mut self.printed_texts[side as usize], text.cloned());
            if old.as_ref() != text {
                self.printed[side as usize].replace(&state.pane_text(side));
            }
        }
    }
}

impl Shown {
    fn of(state: &State) -> Self {
        let (answers, layout) = (&state.answers, state.pane_layout());
        let selection = answers.selection.as_ref().filter(|_| layout.is_some() && !state.is_dimmed());
        let shows_log = state.document.is_log() && is_typed(state, Side::Input);
        let lesson = state.document.applicable_lesson().filter(|_| !shows_log);
        Shown {
            is_typed: SIDES.map(|side| is_typed(state, side)),
            run: answers.run.clone(),
            test: answers.test.clone(),
            judgement: lesson.and_then(|reading| reading.judgement.clone()),
            selected: selection.map_or([None; 2], |selection| [selection.input_line, selection.result_line]),
            notes: answers.notes.clone().filter(|_| layout.is_some() && !state.is_dimmed()),
            layout,
        }
    }

    fn lines(&self) -> Option<Rc<impl Sized + use<>>> {
        self.layout.as_ref().map(|layout| layout.lines.clone())
    }
}

fn is_typed(state: &State, side: Side) -> bool {
    matches!(state.pane(side).text, PaneText::Typed)
}

fn is_same<T>(old: &Option<Rc<T>>, new: &Option<Rc<T>>) -> bool {
    old.as_ref().map(Rc::as_ptr) == new.as_ref().map(Rc::as_ptr)
}

fn line_tints(lines: impl IntoIterator<Item = u32>, class: &'static str) -> JsValue {
    to_js(&lines.into_iter().map(|line| Tint { first: line, last: line, class }).collect::<Vec<_>>())
}

/// It takes the colour of its line's mark.
fn shown_note<'a>(note: &'a LineNote, marks: &[u8]) -> Note<'a> {
    let class = marks.get(note.line as usize - 1).and_then(|&mark| MARK_CLASSES.get(usize::from(mark)));
    Note { line: note.line, text: &note.text, class: class.unwrap_or(&""), stressed: &note.changed }
}

fn mark_tints(marks: &[u8]) -> Vec<Tint> {
    let mut last = 0;
    let runs = marks.chunk_by(u8::eq).map(|run| {
        let first = last + 1;
        last += run.len() as u32;
        Tint { first, last, class: MARK_CLASSES.get(usize::from(run[0])).unwrap_or(&"") }
    });
    runs.filter(|tint| !tint.class.is_empty()).collect()
}

fn test_tints(report: Option<&TestReport>) -> Vec<Tint> {
    let runs = report.iter().flat_map(|report| &report.runs);
    runs.flat_map(|run| run.checks.iter().chain([&run.command]))
        .map(|line| Tint { first: line.line, last: line.line, class: status_name(line.status) })
        .collect()
}
