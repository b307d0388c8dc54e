//! The Source pane: the editor, clang's options and its messages.

use super::menu::{Menu, Name, Names, item};
use super::panel::{Card, Part};
use super::{Select, Sender, compiler, input_of};
use crate::state::clang::{Language, Message};
use crate::state::{Action, Holdup, Panel, Source, SourceAction, State};
use clonescope::link::{Level, SourceOptions};
use clonescope::protocol::Severity;
use yew::prelude::*;

pub fn source(state: &State, editor: Html, send: &Sender) -> Part {
    let source = state.source();
    let about = source.map(|source| match (&state.document.source, source.is_detached) {
        (None, _) => format!("{} · embedded", source.options.name),
        (_, true) => source.options.name.clone(),
        (_, false) => format!("{} · clang 22", source.options.name),
    });
    let heading = html! {
        <>
            <h2>{ "Source" }</h2>
            if let Some(about) = about { <span class="about" title={about.clone()}>{ about }</span> }
            { embedded_files(state, send) }
        </>
    };
    // The offer is in the verdict while the page waits for it.
    let offers_compiler =
        source.is_some_and(|source| !source.is_detached) && state.holdup() != Some(Holdup::Supply);
    let body = source.map(|source| {
        html! {
            <>
                { options(source, state.document.pipeline.is_none(), send) }
                { editor }
                { messages(state.source_messages(), send) }
                { detachment(source, send) }
                if offers_compiler { { compiler::offer(state, send) } }
            </>
        }
    });
    Card::new(Panel::Source, "Source", classes!("pane"), heading, body.unwrap_or_default()).show(state, send)
}

/// The way to a source, for a document that has none.
pub fn start_button(state: &State, send: &Sender) -> Option<Html> {
    state.source().is_none().then(|| html! {
        <button class="quiet" title="Open a few lines of C or C++ to edit" onclick={send.on(Action::Source(SourceAction::Start))}>
            { "Write C" }
        </button>
    })
}

/// The menu of the files that the input embeds, if there are several.
fn embedded_files(state: &State, send: &Sender) -> Option<Html> {
    let files = &state.answers.source_lines.as_ref().filter(|_| state.document.source.is_none())?.files;
    let names: Vec<_> = files.iter().filter(|file| file.is_embedded).map(|file| file.name.clone()).collect();
    let names = Name::plain(&names, "");
    let send = send.clone();
    let row = Callback::from(move |name: Name| {
        item("embedded", &name.label, "", send.on(Action::Source(SourceAction::ShowEmbedded(name.key))))
    });
    (names.len() > 1)
        .then(|| html! { <Menu id="embedded" label="Files" class="quiet"><Names {names} {row} /></Menu> })
}

/// A pipeline has a level of its own.
fn options(source: &Source, has_level: bool, send: &Sender) -> Option<Html> {
    let language = source.language().filter(|_| !source.is_detached)?;
    let configure = |change: fn(&Source, usize) -> SourceOptions| {
        let source = source.clone();
        send.with(move |index| Action::Source(SourceAction::Configure(change(&source, index))))
    };
    let set_language = configure(|source, index| SourceOptions {
        name: source.file_name(Language::ALL[index].ending()),
        ..source.options.clone()
    });
    let set_level =
        configure(|source, index| SourceOptions { level: Level::ALL[index], ..source.options.clone() });
    let options = source.options.clone();
    let oninput = send.with(move |event: InputEvent| {
        Action::Source(SourceAction::Configure(SourceOptions {
            flags: input_of(&event).value(),
            ..options.clone()
        }))
    });
    Some(html! {
        <div class="clang-options">
            <Select label="Language" options={Language::ALL.map(|language| language.name().into()).to_vec()}
                chosen={language as usize} onchoose={set_language} />
            if has_level {
            <Select label="Optimisation level" options={Level::ALL.map(|level| level.flag().into()).to_vec()}
                chosen={source.options.level as usize} onchoose={set_level} />
            }
            <input class="name" aria-label="Further flags" placeholder="Further flags" spellcheck="false"
                autocapitalize="off" value={source.options.flags.clone()} {oninput} />
        </div>
    })
}

fn messages(messages: &[Message], send: &Sender) -> Option<Html> {
    let row = |Message { severity, line, message, .. }: &Message| {
        let (tone, word) =
            if *severity == Severity::Error { ("bad", "error") } else { ("changed", "warning") };
        html! {
            <li class={tone}>
                if let &Some(line) = line {
                    <button class="quiet" title={format!("Go to line {line}")} onclick={send.on(Action::Source(SourceAction::Goto(line)))}>
                        { line }
                    </button>
                }
                <span><strong>{ word }{ ": " }</strong>{ message }</span>
            </li>
        }
    };
    (!messages.is_empty()).then(|| {
        html! { <ul class="clang-messages" aria-label="Clang’s messages" tabindex="0">{ for messages.iter().map(row) }</ul> }
    })
}

fn detachment(source: &Source, send: &Sender) -> Option<Html> {
    (source.is_detached && source.language().is_some()).then(|| html! {
        <div class="source-note">
            <span>{ "Detached from the input." }</span>
            <button title="The present input stays under Drafts, and one Back away" onclick={send.on(Action::Source(SourceAction::Attach))}>
                { "Compile it" }
            </button>
        </div>
    })
}
