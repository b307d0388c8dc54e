//! What the panels show, as a function of the state.

use super::align::{Folding, Layout, Wish};
use super::{Panel, Room, State};
use clonescope::protocol::{Diagnosis, Side};
use std::borrow::Cow;
use std::rc::Rc;

/// Unless the user says otherwise, a module this short is shown whole.
const UNFOLDED_LINES: usize = 80;
/// Lines that stay visible on each side of the cursor.
const CURSOR_CONTEXT: u32 = 10;

pub struct Pane<'a> {
    pub text: PaneText<'a>,
    /// The outcome's lines are lines of this text.
    pub is_compared: bool,
}

pub enum PaneText<'a> {
    /// The document's own text of that side, which can be edited.
    Typed,
    /// What the engine printed, if anything: the result, or the module before a pass of a log.
    Printed(Option<&'a Rc<Vec<u8>>>),
}

impl State {
    pub fn room(&self, panel: Panel) -> Room {
        match panel {
            // Until a lesson's prediction is made, the input and its source have the workspace to themselves.
            Panel::Input if self.is_veiled() => Room::Normal,
            Panel::Source if self.is_veiled() && self.document.source.is_some() => Room::Normal,
            _ if self.is_veiled() => Room::Hidden,
            _ if !self.offers(panel) => Room::Hidden,
            Panel::Source if self.source().is_none() => Room::Hidden,
            Panel::Result | Panel::Figure if self.has_only_diagnoses() => Room::Hidden,
            _ => self.arrangement.room(panel),
        }
    }

    /// The input is no module, but something can be said of it, as of a verifier's message.
    pub fn has_only_diagnoses(&self) -> bool {
        self.answers.is_stale && !self.answers.diagnoses().is_empty()
    }

    /// Those of the selected finding. Until the user selects something, also those without a finding.
    pub fn selected_diagnoses(&self) -> Vec<&Diagnosis> {
        let selected = self.answers.selection.as_ref().and_then(|selection| selection.finding);
        let is_shown = |diagnosis: &&Diagnosis| match diagnosis.finding {
            Some(finding) => selected == Some(finding),
            None => self.answers.is_stale || self.document.viewpoint.target.is_none(),
        };
        self.answers.diagnoses().iter().filter(is_shown).collect()
    }

    pub fn pane(&self, side: Side) -> Pane<'_> {
        let printed = self.answers.printed[side as usize].as_ref();
        let is_typed = match side {
            Side::Input if self.document.is_log_file => false,
            // An error in a log is to be mended in the log.
            Side::Input => printed.is_none() || self.focus.showing_log || self.answers.is_stale,
            Side::Result => self.document.is_comparing(),
        };
        Pane {
            text: if is_typed { PaneText::Typed } else { PaneText::Printed(printed) },
            is_compared: self.answers.outcome.is_some() && is_typed == printed.is_none(),
        }
    }

    /// Whether unchanged lines are folded. Beside a source, its code is worth seeing whether or not it
    /// changed.
    pub fn is_folding(&self) -> bool {
        self.focus.folding.unwrap_or(
            self.focused_function().is_some()
                || self.document.source.is_none() && self.answers.lines.marked_lines() > UNFOLDED_LINES,
        )
    }

    /// How the panes are aligned, if they show the two sides of an outcome.
    pub fn pane_layout(&self) -> Option<Layout> {
        let near = |(side, line): (Side, u32)| {
            Wish::show(side, line.saturating_sub(CURSOR_CONTEXT)..=line + CURSOR_CONTEXT)
        };
        let focused = self.focused_function();
        let bodies = focused
            .into_iter()
            .flat_map(|function| [Side::Input, Side::Result].into_iter().zip(&function.lines));
        let bodies = bodies.filter_map(|(side, lines)| {
            lines.as_ref().map(|lines| Wish::show(side, lines.start..=lines.end - 1))
        });
        [Side::Input, Side::Result].iter().all(|&side| self.pane(side).is_compared).then(|| Layout {
            lines: self.answers.lines.clone(),
            folding: match focused {
                _ if !self.is_folding() => Folding::Nothing,
                Some(_) => Folding::Everything,
                None => Folding::Unchanged,
            },
            wishes: bodies.chain(self.focus.wishes.iter().cloned()).collect(),
            cursor: self.focus.cursor.map(near),
            columns: self
                .arrangement
                .wraps
                .then(|| self.viewports.each_ref().map(|viewport| viewport.columns)),
        })
    }

    /// The lines of the outcome that each pane has on screen, if any has.
    pub(super) fn lines_in_sight(&self) -> Option<[Vec<u32>; 2]> {
        let lines = [Side::Input, Side::Result].map(|side| match self.pane(side).is_compared {
            true => self.viewports[side as usize].lines.clone(),
            false => Vec::new(),
        });
        lines.iter().any(|lines| !lines.is_empty()).then_some(lines)
    }

    pub fn pane_text(&self, side: Side) -> Cow<'_, str> {
        match self.pane(side).text {
            PaneText::Typed => String::from(self.document.text(side)).into(),
            PaneText::Printed(text) => String::from_utf8_lossy(text.map_or(&[], |text| text)),
        }
    }
}
