//! The state of a variable at each line and overall, as it is shown to the user.
//!
//! A line that no record reaches may come before the first assignment, or may have lost its record. An
//! earlier version of the function tells which. Without one, the order of the lines decides.

use serde::{Deserialize, Serialize};

use super::{Instance, Seen, Stretch};
use crate::ir::{Context, Key};

/// How much of its value a variable has, at one line or over all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ValueState {
    All,
    /// At only some of the instructions or lines, or only some of its bits.
    Part,
    #[default]
    None,
    /// It has not been given a value yet, so there is none to lose. Such lines are not counted.
    Unassigned,
}

/// Neighbouring lines with the same state. The first and the last have code, and `count` do in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LineRun {
    pub first: u32,
    pub last: u32,
    pub count: u32,
    pub state: ValueState,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Presence {
    pub state: ValueState,
    pub in_slot: bool,
    pub lacks_bits: bool,
    pub lines: Vec<LineRun>,
}

impl Presence {
    /// `lines` are those of the instance's frame, and `lost` those of them that had a value in `earlier`.
    pub(super) fn of(
        ctx: &Context,
        instance: &Instance,
        lines: &[u32],
        earlier: Option<&Self>,
        lost: &[LineRun],
    ) -> Self {
        let is_argument = ctx.meta.number(instance.variable, Key::Arg) != 0;
        let first_value = instance.stretches.iter().find(|stretch| stretch.seen.has_value());
        let assigned_at =
            first_value.map_or(ctx.meta.number(instance.variable, Key::Line) as u32, |stretch| stretch.first);
        let mut runs = Vec::new();
        for stretch in &instance.stretches {
            let mut add = |first, last, state| add_run(&mut runs, lines, first, last, state);
            let (first, last) = (stretch.first, stretch.last);
            match stretch.state() {
                ValueState::Unassigned if instance.in_slot => add(first, last, ValueState::Unassigned),
                state @ (ValueState::None | ValueState::Unassigned) => {
                    let is_open = state == ValueState::Unassigned;
                    let earlier = earlier.map_or(&[][..], |earlier| &earlier.lines);
                    for (first, last, taken) in overlay(first, last, lost) {
                        for (first, last, was) in overlay(first, last, earlier) {
                            let unassigned_to = match was {
                                _ if taken.is_some() => 0,
                                Some(ValueState::Unassigned) => last,
                                Some(ValueState::All | ValueState::Part) if is_open => last,
                                None if is_open && !is_argument => assigned_at,
                                _ => 0,
                            };
                            add(first, last.min(unassigned_to), ValueState::Unassigned);
                            add(first.max(unassigned_to.saturating_add(1)), last, ValueState::None);
                        }
                    }
                }
                state => add(first, last, state),
            }
        }
        let has = |state| runs.iter().any(|run: &LineRun| run.state == state);
        let lacks_bits = instance.missing_bits > 0;
        let state = match (has(ValueState::All), has(ValueState::Part), has(ValueState::None)) {
            _ if !instance.is_located() => ValueState::None,
            (false, false, true) => ValueState::None,
            (_, false, false) if !lacks_bits => ValueState::All,
            _ => ValueState::Part,
        };
        Self { state, in_slot: instance.in_slot, lacks_bits, lines: runs }
    }

    /// How many lines have some value, and how many lines are counted.
    pub fn line_counts(&self) -> [u32; 2] {
        let count =
            |state| self.lines.iter().filter(|run| run.state == state).map(|run| run.count).sum::<u32>();
        let with_value = count(ValueState::All) + count(ValueState::Part);
        [with_value, with_value + count(ValueState::None)]
    }
}

impl Stretch {
    pub(super) fn state(&self) -> ValueState {
        match (self.seen.has_value(), self.seen.intersects(Seen::SOME_BITS | Seen::NO_VALUE)) {
            (true, false) => ValueState::All,
            (true, true) => ValueState::Part,
            (false, true) => ValueState::None,
            (false, false) => ValueState::Unassigned,
        }
    }
}

/// Splits the lines from `first` to `last` into pieces, each with its state in `runs`.
fn overlay(first: u32, last: u32, runs: &[LineRun]) -> Vec<(u32, u32, Option<ValueState>)> {
    let (mut pieces, mut next) = (Vec::new(), Some(first));
    for run in runs[runs.partition_point(|run| run.last < first)..].iter().take_while(|run| run.first <= last)
    {
        pieces.extend(next.filter(|&next| next < run.first).map(|next| (next, run.first - 1, None)));
        pieces.push((run.first.max(first), run.last.min(last), Some(run.state)));
        next = run.last.checked_add(1);
    }
    pieces.extend(next.map(|next| (next, last, None)));
    pieces
}

/// Adds those of `lines` that lie from `first` to `last`, if there are any.
pub(super) fn add_run(runs: &mut Vec<LineRun>, lines: &[u32], first: u32, last: u32, state: ValueState) {
    let (start, end) =
        (lines.partition_point(|&line| line < first), lines.partition_point(|&line| line <= last));
    if start >= end {
        return;
    }
    let (first, last, count) = (lines[start], lines[end - 1], (end - start) as u32);
    match runs.last_mut().filter(|run| run.state == state && lines[..start].last() == Some(&run.last)) {
        Some(run) => (run.last, run.count) = (last, run.count + count),
        None => runs.push(LineRun { first, last, count, state }),
    }
}
