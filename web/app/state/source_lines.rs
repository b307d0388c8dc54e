//! Which source is shown, and what ties its lines to the panes and to the variables.

use super::align::Wish;
use super::{Effect, Source, State};
use clonescope::protocol::{LineRun, Request, Side, SourceLines, Target, ValueState};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A source line can correspond to very many lines of IR. At most this many are unfolded.
const UNFOLDED_LINES: usize = 100;

/// What the Source pane says at the end of a line.
#[derive(Clone, Debug, PartialEq)]
pub struct LossNote {
    pub line: u32,
    pub text: String,
    /// It names the selected variable.
    pub is_selected: bool,
}

impl State {
    /// The document's own, or else one that the input embeds.
    pub fn source(&self) -> Option<&Source> {
        self.document.source.as_ref().or(self.embedded.as_ref())
    }

    pub(super) fn source_request(&self) -> Request {
        let name = self.document.source.as_ref().map(|source| &source.options.name);
        Request::Source(name.or(self.focus.embedded_name.as_ref()).cloned())
    }

    pub(super) fn receive_source_lines(&mut self, mut lines: SourceLines) {
        let name = lines.file().map(|file| file.name.clone());
        self.embedded = name.zip(lines.text.take()).map(|(name, text)| Source::beside_module(name, &text));
        self.focus.embedded_name.take_if(|_| self.embedded.is_none());
        self.answers.source_lines = Some(Rc::new(lines));
        match self.focus.source_cursor {
            Some(line) => _ = self.show_code_of(line),
            None => self.follow_in_source(),
        }
    }

    /// `None` if the source's lines are no longer those that the input was made from.
    pub fn source_lines(&self) -> Option<&Rc<SourceLines>> {
        let is_current = !self.source()?.is_changed || self.is_compiling();
        self.answers.source_lines.as_ref().filter(|_| is_current && !self.is_dimmed())
    }

    /// The line with the cursor while the user is in the source, and else that of what they selected.
    pub fn selected_source_line(&self) -> Option<u32> {
        let lines = self.source_lines().filter(|_| self.source().is_some_and(|source| !source.is_changed))?;
        let of = |side, line: u32| lines.of(side).nth(line.checked_sub(1)? as usize).filter(|&line| line > 0);
        let variable =
            self.selected_variable().filter(|row| lines.file().is_some_and(|file| file.is_called(&row.file)));
        self.focus.source_cursor.or(variable.map(|row| row.line)).or_else(|| {
            match self.effective_target()? {
                Target::Line(side, line) => of(side, line),
                _ => {
                    let selection = self.answers.selection.as_ref()?;
                    let result = || of(Side::Result, selection.result_line?);
                    selection.input_line.and_then(|line| of(Side::Input, line)).or_else(result)
                }
            }
        })
    }

    /// A source that is being typed in scrolls only for what the user has selected themselves.
    pub(super) fn follow_in_source(&mut self) {
        let viewpoint = &self.document.viewpoint;
        let is_asked = viewpoint.target.is_some() || viewpoint.variable.is_some();
        if self.focus.source_cursor.is_none() && (is_asked || self.document.followed_source().is_none()) {
            self.effects.extend(self.selected_source_line().map(Effect::RevealSource));
        }
    }

    pub(super) fn point_at_source(&mut self, line: u32) {
        self.focus.source_cursor = Some(line);
        let target = self.show_code_of(line);
        self.select(target);
    }

    /// Unfolds the IR of a source line, scrolls to the first line of it, and returns that as a target.
    fn show_code_of(&mut self, wanted: u32) -> Option<Target> {
        let lines = self.source_lines()?.clone();
        let of = |side| {
            lines.of(side).zip(1..).filter(move |&(line, _)| line == wanted).map(move |(_, at)| (side, at))
        };
        let sides = [Side::Input, Side::Result].into_iter().filter(|&side| self.pane(side).is_compared);
        let tied: Vec<_> = sides.flat_map(of).take(UNFOLDED_LINES).collect();
        let &(side, first) = tied.first()?;
        self.focus.wishes.extend(tied.iter().map(|&(side, line)| Wish::show(side, line..=line)));
        self.focus.is_held = true;
        self.effects.push(Effect::Reveal(side, first));
        Some(Target::Line(side, first))
    }

    /// Where the source's variables have no value, in the result or at the end of the log.
    pub fn loss_notes(&self) -> Vec<LossNote> {
        let table = self.answers.variables.as_ref().filter(|_| self.variable_query().is_some());
        let Some((table, lines)) = table.zip(self.source_lines()) else { return Vec::new() };
        let Some(file) = lines.file() else { return Vec::new() };
        let selected = self.selected_variable();
        let mut losses: BTreeMap<u32, (BTreeMap<&str, Vec<&str>>, bool)> = BTreeMap::new();
        for row in table.variables.iter().filter(|row| file.is_called(&row.file)) {
            let Some(after) = &row.after else { continue };
            let is_inlined = !row.inlined_at.is_empty();
            let (what, places) = match after.state {
                ValueState::None => (["never", "never, if inlined"], vec![row.line]),
                _ => (
                    ["optimised out", "optimised out, if inlined"],
                    after.lines.iter().flat_map(lost_lines).collect(),
                ),
            };
            for line in places {
                let (names, is_selected) = losses.entry(line).or_default();
                let names = names.entry(what[usize::from(is_inlined)]).or_default();
                names.extend((!names.contains(&&*row.name)).then_some(&*row.name));
                *is_selected |= selected.is_some_and(|selected| std::ptr::eq(selected, row));
            }
        }
        let note = |(line, (names, is_selected)): (u32, (BTreeMap<&str, Vec<&str>>, bool))| {
            let parts: Vec<_> =
                names.iter().map(|(what, names)| format!("{}: {what}", names.join(", "))).collect();
            LossNote { line, text: parts.join("; "), is_selected }
        };
        losses.into_iter().map(note).collect()
    }
}

/// In a run with gaps, only the first and last line are known to have code.
fn lost_lines(&LineRun { first, last, count, state }: &LineRun) -> Vec<u32> {
    match state {
        ValueState::None if count == last - first + 1 => (first..=last).collect(),
        ValueState::None => vec![first, last],
        _ => Vec::new(),
    }
}
