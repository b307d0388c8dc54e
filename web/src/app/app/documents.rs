//! Which text is open: following the address bar, and keeping edits as drafts.

use super::{App, Message, later};
use crate::lesson::{Place, Reading};
use crate::source::{self, Document};
use crate::{address, crash};
use clonescope::lesson::ChallengeKind;
use clonescope::link::View;
use clonescope::protocol::{Side, Tone};
use yew::Context;

/// A draft is saved once typing pauses for a millisecond per so many lines.
const SAVE_PAUSE_LINES: u32 = 100;
/// The lessons' exercises all share this draft, so that they cannot crowd out the user's own.
const EXERCISE_DRAFT: &str = "exercise";

pub enum Origin {
    Link,
    /// What a history entry without a link stands for.
    Resumed,
    Lesson(Place),
    File,
    Draft(String),
}

pub fn load(
    context: &Context<App>,
    origin: Origin,
    document: impl Future<Output = Result<Document, String>> + 'static,
) {
    context.link().send_future(async {
        document.await.map_or_else(Message::Failed, |document| Message::Opened(Box::new(document), origin))
    });
}

impl App {
    pub(super) fn navigate(&mut self, context: &Context<Self>) {
        let link = match address::lesson() {
            Some(Ok(place)) => return load(context, Origin::Link, place.fetch()),
            Some(Err(reason)) => Some(Err(reason)),
            None => address::link(),
        };
        match link {
            Some(Ok(document)) => return self.open(context, document, Origin::Link),
            Some(Err(reason)) => {
                self.notice = Some(reason);
                // A bad link replaces nothing, but a fresh page needs something to show.
                if self.state.revision > 0 {
                    return;
                }
            }
            None => {}
        }
        load(context, Origin::Resumed, address::resume());
    }

    pub(super) fn open(&mut self, context: &Context<Self>, document: Document, origin: Origin) {
        self.save_edits(context);
        if self.state.revision > 0 {
            self.notice = None;
        }
        self.editors.open(Side::Input, document.input);
        self.editors.open(Side::Result, document.second);
        self.state.open(document.view, document.lesson);
        (self.drawing, self.laid_out) = (None, None);
        self.draft = match &origin {
            Origin::Resumed => address::draft(),
            Origin::Draft(id) => Some(id.clone()),
            Origin::Link | Origin::Lesson(_) | Origin::File => None,
        };
        let is_file = matches!(origin, Origin::File);
        match origin {
            Origin::Resumed if crash::happened() => {
                let detail = "Your text is safe, and has not been run yet.";
                self.halt(Tone::Neutral, "The last run never finished.", detail.into());
            }
            Origin::Link | Origin::Resumed | Origin::File => {}
            Origin::Lesson(place) => _ = address::show_link(&place.fragment()),
            Origin::Draft(_) => address::show_draft(self.draft.as_deref()),
        }
        // The engine works while the editors take in a large text.
        self.ask_engine();
        self.editors.show_opened();
        if is_file {
            self.keep_draft(context);
        }
    }

    pub(super) fn leave(&mut self, context: &Context<Self>) {
        self.save_edits(context);
        crash::suspect(self.state.halted.is_some());
    }

    pub(super) fn finish_typing(&mut self, context: &Context<Self>) {
        if self.pending_run.take().is_some() {
            self.keep_draft(context);
        }
    }

    fn save_edits(&mut self, context: &Context<Self>) {
        self.finish_typing(context);
        if self.pending_save.is_some() {
            self.save(context);
        }
    }

    pub(super) fn keep_draft(&mut self, context: &Context<Self>) {
        if let Some(ChallengeKind::Edit(_)) = self.state.lesson.as_ref().and_then(Reading::kind) {
            self.draft = Some(EXERCISE_DRAFT.into());
        }
        let id = self.draft.get_or_insert_with(|| js_sys::Math::random().to_bits().to_string());
        if address::draft().as_ref() != Some(id) {
            address::show_draft(Some(id));
        }
        let pause = self.editors.typed(Side::Input).lines() / SAVE_PAUSE_LINES;
        self.pending_save = Some(later(context, pause, Message::Save));
    }

    pub(super) fn save(&mut self, context: &Context<Self>) {
        self.pending_save = None;
        let Some(id) = self.draft.clone() else { return };
        let view = View { second: self.editors.typed(Side::Result).text(), ..self.to_view() };
        context.link().send_future_batch(async move {
            source::save_draft(&id, &view).await.err().map(Message::Failed)
        });
    }

    /// The second text is left out unless it is on screen, so that a link holds no surprises.
    pub(super) fn to_view(&self) -> View {
        let second = if self.state.is_comparing() { self.text(Side::Result) } else { String::new() };
        self.state.to_view(self.editors.typed(Side::Input).text(), second)
    }

    pub(super) fn forget_drafts(&mut self, context: &Context<Self>) {
        (self.draft, self.pending_save, self.pending_run) = (None, None, None);
        context.link().send_future(async {
            source::forget_drafts().await.map_or_else(Message::Failed, |()| Message::Drafts(Vec::new()))
        });
    }
}
