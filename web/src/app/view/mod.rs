//! The markup. Views take the state down and send messages up; none holds engine logic.

mod camera;
mod graph;
mod lesson;
mod menu;
mod operation;
mod panes;
mod picture;
mod prose;
mod reduce;
mod release;
mod shapes;
mod side;
mod splitter;
mod toolbar;
mod verdict;
mod why;

pub use toolbar::{lessons_menu, share_menu};

use crate::app::{App, Command, Copyable, Message};
use crate::command::command_line;
use clonescope::protocol::Tone;
use splitter::Splitter;

use web_sys::{File, FileList, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

pub fn page(app: &App, send: &Sender) -> Html {
    let dropped = send.with(|event: DragEvent| Command::OpenFiles(dropped_files(&event)));
    let notice = app.notice.as_ref().map(|notice| {
        html! {
            <div class="notice" role="alert">
                <span>{ notice }</span>
                <button onclick={send.on(Command::Dismiss)}>{ "Dismiss" }</button>
            </div>
        }
    });
    html! {
        <div class="page" ref={&app.root} ondragover={accept_files} ondrop={dropped}>
            { toolbar::toolbar(app, send) }
            <main>
                { notice }
                { verdict::verdict(&app.state, send) }
                <div class={classes!("desk", app.state.is_veiled().then_some("veiled"))}>
                    { lesson::lesson(&app.state, send) }
                    <div class="workspace">
                        { panes::panes(app, send) }
                        <Splitter label="Height of the text panes" stacked=true start=48 />
                        <div class={classes!("lower", app.state.is_dimmed().then_some("dimmed"))}>
                            { app.details.map(|details| (details.lower_half)(app, send)) }
                        </div>
                    </div>
                </div>
            </main>
            <footer>
                <span>{ "Runs in your browser. Nothing is uploaded." }</span>
                if let Some(command) = command_line(&app.state) {
                    <button class="quiet command" title="Copy this command" onclick={send.on(Command::Copy(Copyable::Command))}>
                        { copy_label(app, Copyable::Command, &command) }
                    </button>
                }
            </footer>
        </div>
    }
}

pub fn lower_half(app: &App, send: &Sender) -> Html {
    html! {
        <>
            { graph::graph(app, send) }
            <Splitter label="Width of the graph" start=69 />
            { side::side(&app.state, send) }
        </>
    }
}

/// Makes event handlers that send an action or a command to the app.
#[derive(Clone)]
pub struct Sender(pub Callback<Message>);

/// There is only one app to send to.
impl PartialEq for Sender {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Sender {
    fn emit(&self, message: impl Into<Message>) {
        self.0.emit(message.into());
    }

    fn on<E: 'static>(&self, message: impl Into<Message> + Clone + 'static) -> Callback<E> {
        self.with(move |_| message.clone())
    }

    fn with<E: 'static, M: Into<Message>>(&self, make: impl Fn(E) -> M + 'static) -> Callback<E> {
        self.0.reform(move |event| make(event).into())
    }
}

fn input_of(event: &impl TargetCast) -> HtmlInputElement {
    event.target_unchecked_into()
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

fn copy_label(app: &App, what: Copyable, label: &str) -> String {
    if app.copied == Some(what) { "Copied" } else { label }.into()
}

/// A tone's CSS class, and the sign that tells it without colour.
fn tone_look(tone: Tone) -> (&'static str, &'static str) {
    match tone {
        Tone::Good => ("good", "✓"),
        Tone::Neutral => ("neutral", "•"),
        Tone::Bad => ("bad", "✕"),
    }
}

/// `12,345`.
fn count(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
