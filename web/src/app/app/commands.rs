//! The buttons that do more than change the state: opening, saving, copying and sharing.

use super::documents::{Origin, load};
use super::{App, Message};
use crate::lesson::Place;
use crate::state::Action;
use crate::{address, bridge, snippets, source};
use clonescope::protocol::{Operation, Side, Tone};
use web_sys::File;
use yew::Context;

/// What the user can ask for that takes more than a change of state.
#[derive(Clone)]
pub enum Command {
    OpenFiles(Vec<File>),
    OpenSecond(File),
    OpenLesson(Place),
    /// Does the task of the lesson's step.
    Solve,
    OpenDraft(String),
    ListDrafts,
    ForgetDrafts,
    Compare,
    UseResult,
    UseText(String),
    Download(Side),
    /// The ending of the file's name, and its text.
    DownloadText(&'static str, String),
    Copy(Copyable),
    Share,
    Cancel,
    Dismiss,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Copyable {
    Embed,
    Result,
    Link,
    Markdown,
    Command,
}

impl App {
    pub(super) fn obey(&mut self, context: &Context<Self>, command: Command) {
        match command {
            Command::OpenFiles(files) if files.is_empty() => {}
            Command::OpenFiles(files) => {
                load(context, Origin::File, async move { source::read_files(&files[0], files.get(1)).await });
            }
            Command::OpenSecond(file) => context.link().send_future(async move {
                source::read_file(&file).await.map_or_else(Message::Failed, Message::OpenedSecond)
            }),
            Command::OpenLesson(place) => load(context, Origin::Lesson(place), place.fetch()),
            Command::Solve => self.solve(context),
            Command::OpenDraft(id) => {
                load(context, Origin::Draft(id.clone()), async move { source::load_draft(&id).await });
            }
            Command::ForgetDrafts => self.forget_drafts(context),
            Command::ListDrafts => {
                context.link().send_future(async { Message::Drafts(source::list_drafts().await) });
            }
            Command::Compare => {
                // The result is the likeliest thing to compare with, and shows how it works.
                if self.editors.typed(Side::Result).text().is_empty() {
                    let result = self.text(Side::Result);
                    self.editors.open(Side::Result, result.into());
                    self.editors.show_opened();
                }
                self.act(context, Action::Configure(self.state.with_operation(Operation::Compare)));
            }
            Command::UseResult => self.editors.typed(Side::Input).replace(self.text(Side::Result).as_bytes()),
            Command::Download(Side::Input) => {
                bridge::download(&self.file_name("ll"), &self.editors.typed(Side::Input).text())
            }
            Command::Download(Side::Result) => {
                bridge::download(&self.file_name("result.ll"), &self.text(Side::Result));
            }
            Command::UseText(text) => self.editors.typed(Side::Input).replace(text.as_bytes()),
            Command::DownloadText(ending, text) => bridge::download(&self.file_name(ending), &text),
            Command::Copy(what) => self.copy(context, what),
            Command::Share => {
                let Some(details) = self.details else { return self.wants_share = true };
                // Otherwise the last edit would replace the link in the address bar.
                self.finish_typing(context);
                let view = self.to_view();
                let lesson = self.state.lesson.as_ref().filter(|reading| reading.stands_for(&view));
                let fragment = lesson
                    .map_or_else(|| (details.fragment_of)(&view), |reading| Ok(reading.place.fragment()));
                self.link = Some(fragment.map(|fragment| address::show_link(&fragment)));
                self.copied = None;
                self.copy(context, Copyable::Link);
            }
            Command::Cancel => self.halt(Tone::Neutral, "Cancelled.", "Edit the text to run again.".into()),
            Command::Dismiss => self.notice = None,
        }
    }

    fn solve(&mut self, context: &Context<Self>) {
        let Some(reading) = &self.state.lesson else { return };
        let (input, settings) = reading.step().solution(&reading.view.input);
        let editor = self.editors.typed(Side::Input);
        if editor.text() != input {
            editor.replace(input.as_bytes());
        }
        self.act(context, Action::Configure(settings));
    }

    fn copy(&self, context: &Context<Self>, what: Copyable) {
        let link = self.link.clone().and_then(Result::ok);
        let text = match what {
            Copyable::Result => Some(self.text(Side::Result)),
            Copyable::Link => link,
            Copyable::Markdown => link.map(|link| snippets::markdown(&self.state, &link)),
            Copyable::Embed => link.map(|link| snippets::embed(&link)),
            Copyable::Command => crate::command::command_line(&self.state),
        };
        let Some(text) = text else { return };
        // Where the browser refuses, the button simply does not say "Copied".
        context
            .link()
            .send_future_batch(async move { bridge::copy(&text).await.ok().map(|()| Message::Copied(what)) });
    }

    pub(super) fn text(&self, side: Side) -> String {
        self.editors.on_screen(&self.state, side).text()
    }

    /// The input's name with another ending.
    pub fn file_name(&self, ending: &str) -> String {
        let name = &self.state.name;
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        format!("{}.{ending}", if stem.is_empty() { "input" } else { stem })
    }
}
