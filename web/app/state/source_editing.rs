//! What the user does with the source, and how the input follows it.

use super::document::Document;
use super::navigation::Arrival;
use super::source::Source;
use super::{EditorEvent, Effect, State};
use clonescope::link::SourceOptions;
use clonescope::protocol::Side;

#[derive(Clone, Debug)]
pub enum SourceAction {
    /// Opens the example, to write C in.
    Start,
    Editor(EditorEvent),
    Configure(SourceOptions),
    Goto(u32),
    /// Has the input follow the source again.
    Attach,
    FetchCompiler,
    CancelFetch,
}

impl State {
    pub(super) fn act_on_source(&mut self, action: SourceAction) {
        match action {
            SourceAction::Start => self.open(Document::example(), Arrival::Chosen),
            SourceAction::Editor(EditorEvent::Edited { edits, .. }) => {
                self.change_source(|source| {
                    _ = edits.iter().try_for_each(|edit| source.text.apply(edit).map(drop))
                });
                self.document.is_edited = true;
            }
            SourceAction::Editor(_) => {}
            SourceAction::Configure(options) => self.change_source(|source| source.options = options),
            SourceAction::Goto(line) => self.effects.push(Effect::RevealSource(line)),
            // The input may be the user's own work, which stays in the document that they leave.
            SourceAction::Attach => {
                self.derive(|document| document.source.iter_mut().for_each(Source::attach))
            }
            SourceAction::FetchCompiler => self.fetch_compiler(),
            SourceAction::CancelFetch => self.cancel_fetch(),
        }
    }

    /// Opens a file of C or C++, whose IR is yet to be made.
    pub(super) fn open_source(&mut self, mut source: Source) {
        source.attach();
        let mut document = Document::default();
        document.source = Some(source);
        document.draft = Some(self.new_draft());
        self.open(document, Arrival::Chosen);
    }

    /// The input is still empty, so the engine has nothing to say.
    pub fn is_first_compile(&self) -> bool {
        self.is_compiling() && self.document.text(Side::Input).bytes() == 0
    }

    fn change_source(&mut self, change: impl FnOnce(&mut Source)) {
        let Some(source) = &mut self.document.source else { return };
        change(source);
        source.is_changed = true;
        self.keep_change();
        self.await_source_pause();
        if self.halted.is_some() {
            self.revise();
        }
    }

    /// The user's change was kept when they made it, so this one moves nothing in the history.
    pub(super) fn take_compiled(&mut self, module: &str) {
        self.document.set_compiled(module);
        self.link = None;
        self.look_afresh();
        self.focus.cursor = None;
        self.revise();
    }
}
