//! The colours that a line of the source shares with its lines in the panes.

use crate::bridge::{Editor, Tint, to_js};
use crate::state::State;
use clonescope::protocol::{Side, SourceLines};
use std::collections::BTreeSet;
use std::rc::Rc;

/// Neighbouring lines of the source take these classes in turn.
const HUES: [&str; 6] = ["hue-0", "hue-1", "hue-2", "hue-3", "hue-4", "hue-5"];
const SIDES: [Side; 2] = [Side::Input, Side::Result];

/// What the tints were last made from.
#[derive(Default)]
pub struct SourceTints {
    lines: Option<Rc<SourceLines>>,
    is_compared: [bool; 2],
    selected: Option<u32>,
}

impl SourceTints {
    pub fn show(&mut self, state: &State, source: &Editor, panes: [&Editor; 2]) {
        let new = SourceTints {
            lines: state.source_lines().cloned(),
            is_compared: SIDES.map(|side| state.pane(side).is_compared),
            selected: state.selected_source_line(),
        };
        let is_renewed = self.lines.as_ref().map(Rc::as_ptr) != new.lines.as_ref().map(Rc::as_ptr)
            || self.is_compared != new.is_compared;
        if is_renewed {
            new.tint("hue", source, panes, |line| Some(HUES[line as usize % HUES.len()]));
        }
        if is_renewed || self.selected != new.selected {
            new.tint("tied", source, panes, |line| (Some(line) == new.selected).then_some("tied"));
        }
        *self = new;
    }

    /// Gives each line of the source its class, and the same to the lines that stand for it.
    fn tint(
        &self,
        layer: &str,
        source: &Editor,
        panes: [&Editor; 2],
        class: impl Fn(u32) -> Option<&'static str>,
    ) {
        let mut with_code = BTreeSet::new();
        for (side, pane) in SIDES.into_iter().zip(panes) {
            let lines = self
                .lines
                .iter()
                .filter(|_| self.is_compared[side as usize])
                .flat_map(|lines| lines.of(side));
            let mut tints: Vec<Tint> = Vec::new();
            for (line, at) in lines.zip(1..).filter(|&(line, _)| line > 0) {
                let Some(class) = class(line) else { continue };
                with_code.insert(line);
                match tints.last_mut() {
                    Some(run) if run.last + 1 == at && run.class == class => run.last = at,
                    _ => tints.push(Tint { first: at, last: at, class }),
                }
            }
            pane.tint(layer, to_js(&tints));
        }
        let tints = with_code
            .into_iter()
            .filter_map(|line| Some(Tint { first: line, last: line, class: class(line)? }));
        source.tint(layer, to_js(&tints.collect::<Vec<_>>()));
    }
}
