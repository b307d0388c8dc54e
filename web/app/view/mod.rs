//! The markup. Views only read the state, and send actions up; none holds engine logic.

mod camera;
mod challenge;
mod clone_function;
mod compiler;
mod course;
mod diagnosis;
mod drafts;
mod figure;
mod footer;
mod functions;
mod graph;
mod lesson;
mod markdown;
mod menu;
mod note;
mod operation;
mod others;
mod panel;
mod panes;
mod picture;
mod prose;
mod reduce;
mod release;
mod rows;
mod shapes;
mod share;
mod side;
mod source;
mod splitter;
mod tasks;
mod timeline;
mod toolbar;
mod variables;
mod verdict;
mod why;

use crate::state::{Action, Copyable, Room, State};
use clonescope::protocol::with_commas as count;
use clonescope::protocol::{Finding, Gravity, Side, Tone};
use panel::{above, beside};
use web_sys::{Element, File, FileList, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// `editors` are the elements that show the source, the input and the result.
pub fn page(state: &State, root: &NodeRef, editors: [Element; 3], send: &Sender) -> Html {
    let dropped = send.open(Side::Input).reform(|event: DragEvent| dropped_files(&event));
    let notice = state.notice.as_ref().map(|notice| {
        html! {
            <div class="notice" role="alert">
                <span>{ prose::message(notice) }</span>
                <button onclick={send.on(Action::Dismiss)}>{ "Dismiss" }</button>
            </div>
        }
    });
    let onkeydown = state.arrangement.enlarged.map(|panel| {
        let send = send.clone();
        Callback::from(move |event: KeyboardEvent| {
            if event.key() == "Escape" && !event.default_prevented() {
                send.emit(Action::Give(panel, Room::Normal));
            }
        })
    });
    html! {
        <div class={classes!("page", state.is_embedded().then_some("embedded"))} ref={root} tabindex="-1" {onkeydown} ondragover={accept_files} ondrop={dropped}>
            if !state.is_embedded() { { toolbar::toolbar(state, send) } }
            <main>
                { notice }
                { note::note(state, send).unwrap_or_default() }
                { verdict::verdict(state, send) }
                <div class={classes!("desk", state.is_veiled().then_some("veiled"))}>
                    { lesson::lesson(state, send) }
                    { workspace(state, editors, send) }
                </div>
            </main>
            { footer::footer(state, send) }
        </div>
    }
}

fn workspace(state: &State, editors: [Element; 3], send: &Sender) -> Html {
    let (texts, figure) = (panes::panes(state, editors, send), figure::figure(state, send));
    let details = side::side(state, send);
    let (height, width) = ("Height of the text panes", "Width of the graph");
    let part = if state.has_only_diagnoses() {
        beside(width, 50, [above(height, 52, [texts, figure]), details])
    } else if state.document.lesson.is_some() {
        // Beside a lesson, the texts need the whole width.
        above(height, 48, [texts, beside(width, 68, [figure, details])])
    } else {
        beside(width, 73, [above(height, 52, [texts, figure]), details])
    };
    part.into()
}

/// Makes event handlers that send to the app.
#[derive(Clone)]
pub struct Sender {
    pub action: Callback<Action>,
    pub files: Callback<(Side, Vec<File>)>,
}

/// There is only one app to send to.
impl PartialEq for Sender {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Sender {
    fn emit(&self, action: Action) {
        self.action.emit(action);
    }

    fn on<E: 'static>(&self, action: Action) -> Callback<E> {
        self.with(move |_| action.clone())
    }

    fn with<E: 'static>(&self, make: impl Fn(E) -> Action + 'static) -> Callback<E> {
        self.action.reform(make)
    }

    /// Takes files for this pane.
    fn open(&self, side: Side) -> Callback<Vec<File>> {
        self.files.reform(move |files| (side, files))
    }
}

fn input_of(event: &impl TargetCast) -> HtmlInputElement {
    event.target_unchecked_into()
}

fn search_box(
    label: &'static str,
    placeholder: &'static str,
    value: &str,
    onsearch: Callback<String>,
) -> Html {
    let oninput = onsearch.reform(|event: InputEvent| input_of(&event).value());
    html! { <input type="search" aria-label={label} {placeholder} value={value.to_string()} {oninput} /> }
}

/// A drop-down list that reports the position of the chosen option.
#[component]
fn Select(props: &SelectProps) -> Html {
    let list = use_node_ref();
    // Once the user has picked an option, the `selected` attribute no longer moves the choice.
    use_effect({
        let (list, chosen) = (list.clone(), props.chosen);
        move || {
            list.cast::<HtmlSelectElement>()
                .into_iter()
                .for_each(|list| list.set_selected_index(chosen as i32))
        }
    });
    let onchange = props
        .onchoose
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    html! {
        <select ref={list} aria-label={props.label} {onchange}>
            for option in &props.options { <option>{ option }</option> }
        </select>
    }
}

#[derive(PartialEq, Properties)]
struct SelectProps {
    label: &'static str,
    options: Vec<String>,
    chosen: usize,
    onchoose: Callback<usize>,
}

/// A button that opens the browser's file chooser.
fn file_button(label: &'static str, class: &'static str, chosen: Callback<Vec<File>>) -> Html {
    let onchange = chosen.reform(|event: Event| {
        let files = files_of(input_of(&event).files());
        // Otherwise choosing the same file again, after it changed on disk, would do nothing.
        input_of(&event).set_value("");
        files
    });
    html! { <label class={classes!("button", class)}>{ label }<input type="file" multiple=true {onchange} /></label> }
}

fn files_of(list: Option<FileList>) -> Vec<File> {
    list.map_or(Vec::new(), |list| (0..list.length()).filter_map(|index| list.get(index)).collect())
}

fn accept_files(event: DragEvent) {
    if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
    }
}

fn dropped_files(event: &DragEvent) -> Vec<File> {
    accept_files(event.clone());
    files_of(event.data_transfer().and_then(|data| data.files()))
}

fn copy_label(state: &State, what: Copyable, label: &str) -> String {
    if state.copied == Some(what) { "Copied" } else { label }.into()
}

/// Whether a finding is an error or a fault that the operation caused.
fn is_red(finding: &Finding) -> bool {
    !finding.inherited && finding.gravity != Gravity::Loss
}

/// A tone's CSS class, and the sign that shows it without colour.
fn tone_look(tone: Tone) -> (&'static str, &'static str) {
    match tone {
        Tone::Good => ("good", "✓"),
        Tone::Neutral => ("neutral", "•"),
        Tone::Bad => ("bad", "✕"),
    }
}
