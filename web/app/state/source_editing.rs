//! What the user does with the source, and how the input is kept in step with it.

use super::document::Document;
use super::navigation::Arrival;
use super::source::Source;
use super::{EditorEvent, Effect, State, Task};
use clonescope::link::SourceOptions;
use clonescope::protocol::Side;

#[derive(Clone, Debug)]
pub enum SourceAction {
    /// Opens the example, to write C in.
    Start,
    Editor(EditorEvent),
    Configure(SourceOptions),
    Goto(u32),
    /// Shows another of the files that the input embeds.
    ShowEmbedded(String),
    /// Resumes compiling the input from the source.
    Attach,
    FetchCompiler,
    CancelFetch,
}

impl State {
    pub(super) fn act_on_source(&mut self, action: SourceAction) {
        match action {
            SourceAction::Start => self.open(Document::example(), Arrival::Chosen),
            SourceAction::Editor(EditorEvent::Edited { edits, cursor }) => {
                self.change_source(|source| {
                    _ = edits.iter().try_for_each(|edit| source.text.apply(edit).map(drop))
                });
                (self.document.is_edited, self.focus.source_cursor) = (true, Some(cursor));
            }
            SourceAction::Editor(EditorEvent::Pointed(line)) => self.point_at_source(line),
            SourceAction::Editor(_) => {}
            SourceAction::ShowEmbedded(name) => {
                (self.focus.embedded_name, self.focus.source_cursor) = (Some(name), None)
            }
            SourceAction::Configure(options) => self.change_source(|source| source.options = options),
            SourceAction::Goto(line) => self.effects.push(Effect::RevealSource(line)),
            SourceAction::Attach => self.attach_source(),
            SourceAction::FetchCompiler => self.fetch_compiler(),
            SourceAction::CancelFetch => self.cancel_fetch(),
        }
    }

    /// The input may be the user's own work, so it is kept in the document that they leave.
    fn attach_source(&mut self) {
        let mut source = self.source().cloned();
        source.iter_mut().for_each(Source::attach);
        self.derive(|document| document.source = source);
    }

    /// A file that the input names goes beside it. Any other is compiled, in a document of its own.
    pub(super) fn open_source(&mut self, mut source: Source) {
        let name = &source.options.name;
        let mut files = self.answers.source_lines.iter().flat_map(|lines| &lines.files);
        if files.any(|file| file.is_called(name)) && self.document.followed_source().is_none() {
            return self.derive(|document| document.source = Some(source));
        }
        if source.language().is_none() {
            self.notice =
                Some(format!("The input does not name {name}, and only C and C++ can be compiled here."));
            return;
        }
        source.attach();
        let (mut document, task) = (Document::default(), self.task());
        (document.source, document.draft) = (Some(source), Some(self.new_draft()));
        self.open(document, Arrival::Chosen);
        if task == Task::Optimise {
            self.choose(task);
        }
    }

    /// Clang has not yet produced any IR for the engine.
    pub fn is_first_compile(&self) -> bool {
        self.is_compiling()
            && (self.document.text(Side::Input).bytes() == 0 || self.answers.outcome.is_none())
    }

    fn change_source(&mut self, change: impl FnOnce(&mut Source)) {
        self.document.source = self.source().cloned();
        let Some(source) = &mut self.document.source else { return };
        change(source);
        source.is_changed = true;
        self.keep_change();
        self.await_source_pause();
        if self.halted.is_some() {
            self.revise();
        }
    }

    /// Takes clang's output as the input. The user's edit was already saved, so the history does not change.
    pub(super) fn take_compiled(&mut self, module: &str) {
        self.document.set_compiled(module);
        self.link = None;
        self.look_afresh();
        (self.focus.cursor, self.focus.is_held) = (None, self.focus.source_cursor.is_some());
        self.revise();
    }
}
