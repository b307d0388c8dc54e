//! Keeping the two workers busy with what the state wants, and taking their answers.

use super::App;
use crate::crash;
use crate::drawing::{self, Drawing};
use crate::state::Action;
use clonescope::protocol::{Fate, *};
use clonescope_web::layout::Layout;
use clonescope_web::worker::{NOT_LOADED, Reply};
use std::rc::Rc;

/// Who is waiting for the engine's answer.
pub enum Asked {
    /// The state, at this revision.
    State(u32, Request),
    Tooltip(Side),
}

impl App {
    /// Nothing is being worked out, so the page will stay as it is.
    pub fn is_settled(&self) -> bool {
        let graph = self.state.answers.graph.as_ref().map(Rc::as_ptr);
        self.pending_run.is_none()
            && self.state.wanted().is_none()
            && self.details.is_some()
            && graph == self.laid_out.as_ref().map(Rc::as_ptr)
            && !self.layout.is_busy()
    }

    pub(super) fn ask_engine(&mut self) {
        // Revision 0 is the empty page, before any text has been opened.
        let wanted = self.state.wanted().filter(|_| self.state.revision > 0);
        if wanted.is_some() {
            self.engine.start();
        }
        if !self.engine.is_free() || self.pending_run.is_some() {
            return;
        }
        let is_current = !self.state.is_running() && !self.state.is_dimmed() && !self.state.showing_log;
        if let Some((side, line)) = self.state.hovered.take().filter(|_| is_current) {
            self.engine.ask(Asked::Tooltip(side), &Request::Select(Target::Line(side, line)));
        } else if let Some(wanted) = wanted {
            let mut request = wanted.clone();
            if let Request::Run(job) = &mut request {
                self.editors.complete(job);
                crash::suspect(true);
            }
            self.engine.ask(Asked::State(self.state.revision, wanted), &request);
        }
    }

    pub(super) fn hear_engine(&mut self, reply: Reply<Report>) {
        match self.engine.hear(reply) {
            Ok(Some((asked, report))) => self.receive(asked, report),
            Ok(None) => {}
            Err(reason) if reason.ends_with(NOT_LOADED) => {
                let detail = "Your text is safe. Check the connection, or reload the page.";
                self.halt(Tone::Bad, "The engine could not be loaded.", detail.into());
            }
            Err(reason) => {
                let detail = format!("Your text is safe. This is a fault in Clonescope ({reason}).");
                self.halt(Tone::Bad, "The engine stopped.", detail);
            }
        }
    }

    fn receive(&mut self, asked: Asked, report: Report) {
        if let Report::Run(_) = report {
            crash::suspect(false);
        }
        match (asked, report) {
            (Asked::State(revision, request), report) => self.state.receive(revision, request, report),
            (Asked::Tooltip(side), Report::Select(Some(Selection { title, fate, .. }))) => {
                let fate = fate.map_or("unreachable", Fate::word);
                self.editors.of_outcome(&self.state, side).describe(&format!("{title} · {fate}"));
            }
            (Asked::Tooltip(_), _) => {}
        }
    }

    pub(super) fn halt(&mut self, tone: Tone, headline: &str, detail: String) {
        self.engine.stop();
        self.editors.mark_unsent(Side::Input);
        self.editors.mark_unsent(Side::Result);
        let verdict = Verdict { tone, headline: headline.into(), detail: vec![Span::Text(detail)] };
        self.state.apply(Action::Halt(verdict));
    }

    pub(super) fn ask_layout(&mut self) {
        let Some(graph) = self.state.answers.graph.clone() else { return };
        if self.laid_out.as_ref().is_some_and(|last| Rc::ptr_eq(last, &graph)) {
            return;
        }
        self.layout.start();
        if !self.layout.is_free() {
            return;
        }
        self.laid_out = Some(graph.clone());
        let outline = drawing::outline(&graph);
        match self.drawing.as_ref().filter(|drawing| drawing.outline == outline) {
            Some(same) => {
                self.drawing = Some(Rc::new(Drawing { graph, outline, layout: same.layout.clone() }))
            }
            None => self.layout.ask((graph, outline.clone()), &outline),
        }
    }

    pub(super) fn hear_layout(&mut self, reply: Reply<Result<Layout, String>>) {
        match self.layout.hear(reply) {
            Ok(Some(((graph, outline), Ok(layout)))) if self.laid_out.is_some() => {
                self.drawing = Some(Rc::new(Drawing { graph, outline, layout }));
            }
            Ok(Some((_, Err(reason)))) | Err(reason) => {
                self.drawing = None;
                self.laid_out.clone_from(&self.state.answers.graph);
                self.notice = Some(format!("The graph could not be laid out: {reason}."));
            }
            Ok(_) => {}
        }
    }
}
