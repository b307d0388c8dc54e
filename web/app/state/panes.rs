//! What the two panes show, as a function of the state.

use super::State;
use super::align::{Layout, Wish};
use clonescope::protocol::Side;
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
    /// What the engine printed, if anything: the result, or the module before a logged pass.
    Printed(Option<&'a Rc<Vec<u8>>>),
}

impl State {
    pub fn pane(&self, side: Side) -> Pane<'_> {
        let printed = self.answers.printed[side as usize].as_ref();
        let is_typed = match side {
            // An error in a log is to be mended in the log.
            Side::Input => printed.is_none() || self.focus.showing_log || self.answers.is_stale,
            Side::Result => self.document.is_comparing(),
        };
        Pane {
            text: if is_typed { PaneText::Typed } else { PaneText::Printed(printed) },
            is_compared: self.answers.outcome.is_some() && is_typed == printed.is_none(),
        }
    }

    pub fn is_folding(&self) -> bool {
        self.focus.folding.unwrap_or(self.answers.lines.marked_lines() > UNFOLDED_LINES)
    }

    /// How the panes are kept level, if they show the two sides of an outcome.
    pub fn pane_layout(&self) -> Option<Layout> {
        let near = |(side, line): (Side, u32)| {
            Wish::show(side, line.saturating_sub(CURSOR_CONTEXT)..=line + CURSOR_CONTEXT)
        };
        [Side::Input, Side::Result].iter().all(|&side| self.pane(side).is_compared).then(|| Layout {
            lines: self.answers.lines.clone(),
            folds_unchanged: self.is_folding(),
            wishes: self.focus.wishes.clone(),
            cursor: self.focus.cursor.map(near),
            columns: self.arrangement.wraps.then(|| self.viewports.each_ref().map(|viewport| viewport.columns)),
        })
    }

    pub fn pane_text(&self, side: Side) -> Cow<'_, str> {
        match self.pane(side).text {
            PaneText::Typed => String::from(self.document.text(side)).into(),
            PaneText::Printed(text) => String::from_utf8_lossy(text.map_or(&[], |text| text)),
        }
    }
}
