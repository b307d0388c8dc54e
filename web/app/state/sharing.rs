//! Making the link to what the page shows.

use super::lesson::Reading;
use super::{Address, Copyable, Export, State, Tab};
use clonescope::link::{self, LinkError, View};
use clonescope::protocol::Side;
use std::rc::Rc;

/// For a log larger than this, a link holds only the pass on screen.
const LINKED_LOG_BYTES: usize = 1 << 20;
/// A larger view takes long enough to compress that the engine's worker does it. A smaller one does not wait
/// for the worker, since Safari lets a page use the clipboard only while it handles the click.
const QUICK_BYTES: usize = 1 << 18;

pub enum Link {
    /// The view's JSON, which has yet to be compressed.
    Pending(Rc<Vec<u8>>),
    Made(String),
    Refused(LinkError),
}

/// Where a link of some length still works.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Reach {
    Anywhere,
    /// Some chat tools cut it.
    BugReports,
    /// A comment on GitHub holds 65,536 characters.
    Browsers,
    /// Firefox opens an address of up to 1 MiB.
    Chromium,
    /// Chromium opens one of up to 2 MiB.
    Nowhere,
}

impl Reach {
    pub fn of(link: &str) -> Self {
        match link.len() {
            ..=2_000 => Reach::Anywhere,
            2_001..=64_000 => Reach::BugReports,
            64_001..=1_000_000 => Reach::Browsers,
            1_000_001..=2_000_000 => Reach::Chromium,
            _ => Reach::Nowhere,
        }
    }
}

impl State {
    pub(super) fn share(&mut self) {
        // The link is of the open document, so one that is still loading must not take its place.
        self.loading = None;
        self.begin_link();
    }

    /// A log's file has no link while no pass is on screen.
    fn begin_link(&mut self) {
        let is_large =
            self.document.is_log_file || self.document.text(Side::Input).bytes() > LINKED_LOG_BYTES;
        let view = match (is_large && self.document.is_own_log()).then(|| self.pass_as_document()).flatten() {
            Some(pass) => pass.to_link(),
            None if self.document.is_log_file => return self.link = None,
            None => View { log: self.log_to_carry(), ..self.document.to_link() },
        };
        let short = |reading: &Reading| {
            reading.short_link(&view, Tab::named(&reading.view.tab, &view.settings.operation).name())
        };
        match self.document.lesson.as_ref().and_then(short) {
            Some(fragment) => self.receive_fragment(Ok(fragment)),
            None => self.link = Some(Link::Pending(view.to_json().into())),
        }
    }

    pub(super) fn tend_link(&mut self) {
        // An embedded view always has a link, which leads to the whole playground.
        if self.is_embedded() && self.link.is_none() && self.openings > 0 && !self.is_typing() {
            self.begin_link();
        }
        if let Some(json) = self.pending_link()
            && (json.len() <= QUICK_BYTES || self.halted.is_some())
        {
            self.receive_fragment(link::pack(json));
        }
    }

    pub(super) fn pending_link(&self) -> Option<&Rc<Vec<u8>>> {
        if let Some(Link::Pending(json)) = &self.link { Some(json) } else { None }
    }

    pub(super) fn receive_fragment(&mut self, fragment: Result<String, LinkError>) {
        let fragment = match fragment {
            Ok(fragment) => fragment,
            Err(error) => return self.link = Some(Link::Refused(error)),
        };
        self.link = Some(Link::Made(self.visit.page.clone() + &fragment));
        if self.usable_link().is_some() && !self.is_embedded() && self.loading.is_none() {
            if fragment != self.address.fragment {
                self.push_address(Address { fragment, document: self.document.draft_id() });
            }
            self.export(Export::Copy(Copyable::Link));
        }
    }

    /// The link, if it has been made and some browser can open it.
    pub fn usable_link(&self) -> Option<&str> {
        match &self.link {
            Some(Link::Made(link)) if Reach::of(link) != Reach::Nowhere => Some(link),
            _ => None,
        }
    }
}
