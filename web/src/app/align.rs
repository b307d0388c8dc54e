//! Turns the engine's matching of lines into the spacers and folds of the two panes.

use clonescope::protocol::{Mark, Outcome, Side};
use serde::Serialize;
use std::ops::RangeInclusive;

/// Rows that stay visible on each side of a marked one.
const CONTEXT: usize = 3;
/// A shorter fold would save next to nothing.
const SHORTEST_FOLD: usize = 6;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Blocks {
    spacers: Vec<Spacer>,
    folds: Vec<Fold>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Spacer {
    after: u32,
    rows: u32,
}

#[derive(Debug, PartialEq, Serialize)]
struct Fold {
    first: u32,
    last: u32,
}

/// The line that each pane shows on one row of the screen.
type Row = [Option<u32>; 2];

/// Lines that the user wants in sight, or folded. A later wish overrules an earlier one.
#[derive(Clone, Debug, PartialEq)]
pub struct Wish {
    pub side: Side,
    pub lines: RangeInclusive<u32>,
    pub folded: bool,
}

impl Wish {
    pub fn show(side: Side, lines: RangeInclusive<u32>) -> Self {
        Wish { side, lines, folded: false }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Shown,
    Unchanged,
    Folded,
}

/// The blocks of both panes, which have so many `lines`.
pub fn blocks(outcome: &Outcome, lines: [u32; 2], fold_unchanged: bool, wishes: &[Wish]) -> [Blocks; 2] {
    let rows = rows(outcome, lines);
    let sights = sights(outcome, &rows, fold_unchanged, wishes);
    [0, 1].map(|side| {
        let mut blocks = Blocks::default();
        let (mut rows, mut line) = (rows.iter(), 0);
        for stretch in sights.chunk_by(|a, b| (*a == Sight::Shown) == (*b == Sight::Shown)) {
            let has_line = rows.by_ref().take(stretch.len()).map(|row| row[side].is_some());
            if stretch[0] != Sight::Shown
                && (stretch.len() >= SHORTEST_FOLD || stretch.contains(&Sight::Folded))
            {
                // A fold takes one row, also on a side that has no line in it.
                match has_line.filter(|&has| has).count() as u32 {
                    0 => blocks.pad(line),
                    count => {
                        blocks.folds.push(Fold { first: line + 1, last: line + count });
                        line += count;
                    }
                }
            } else {
                has_line.for_each(|has| if has { line += 1 } else { blocks.pad(line) });
            }
        }
        blocks
    })
}

impl Blocks {
    fn pad(&mut self, after: u32) {
        match self.spacers.last_mut() {
            Some(spacer) if spacer.after == after => spacer.rows += 1,
            _ => self.spacers.push(Spacer { after, rows: 1 }),
        }
    }
}

fn rows(outcome: &Outcome, lines: [u32; 2]) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut next = [1, 1];
    // Between two runs, and within one, the lines of both sides stand level as far as they go.
    let stops = outcome
        .aligned
        .iter()
        .flat_map(|run| [[run.input, run.result], [run.input + run.lines, run.result + run.lines]]);
    for stop in stops.chain([[u32::MAX; 2]]) {
        loop {
            let row = [0, 1].map(|side| Some(next[side]).filter(|&n| n < stop[side] && n <= lines[side]));
            if row == [None, None] {
                break;
            }
            next = [0, 1].map(|side| next[side] + u32::from(row[side].is_some()));
            rows.push(row);
        }
    }
    rows
}

fn sights(outcome: &Outcome, rows: &[Row], fold_unchanged: bool, wishes: &[Wish]) -> Vec<Sight> {
    let row_of_line =
        [0, 1].map(|side| (0..rows.len()).filter(|&row| rows[row][side].is_some()).collect::<Vec<_>>());
    let with_context =
        |first: usize, last: usize| first.saturating_sub(CONTEXT)..rows.len().min(last + CONTEXT + 1);
    let mut marked = [&outcome.input, &outcome.result]
        .into_iter()
        .zip(&row_of_line)
        .flat_map(|(pane, rows)| {
            pane.marks.iter().zip(rows).filter(|(mark, _)| **mark != Mark::None as u8).map(|(_, &row)| row)
        })
        .peekable();

    // Without any mark, folding would leave nothing to look at.
    let rest = if fold_unchanged && marked.peek().is_some() { Sight::Unchanged } else { Sight::Shown };
    let mut sights = vec![rest; rows.len()];
    for row in marked {
        sights[with_context(row, row)].fill(Sight::Shown);
    }
    for wish in wishes {
        let row_of_line = &row_of_line[wish.side as usize];
        let lines =
            wish.lines.start().saturating_sub(1) as usize..row_of_line.len().min(*wish.lines.end() as usize);
        let wished = row_of_line.get(lines).unwrap_or_default();
        match (wished.first(), wished.last()) {
            (Some(&first), Some(&last)) if wish.folded => sights[first..=last].fill(Sight::Folded),
            (Some(&first), Some(&last)) => sights[with_context(first, last)].fill(Sight::Shown),
            _ => {}
        }
    }
    sights
}

#[cfg(test)]
mod tests {
    use super::*;
    use clonescope::protocol::Aligned;

    /// 40 lines, to which the result adds two after line 20.
    fn insertion() -> Outcome {
        let mut outcome = Outcome {
            aligned: vec![
                Aligned { input: 1, result: 1, lines: 20 },
                Aligned { input: 21, result: 23, lines: 20 },
            ],
            ..Outcome::default()
        };
        outcome.result.marks = [vec![0; 20], vec![Mark::Added as u8; 2]].concat();
        outcome
    }

    fn folded(blocks: &Blocks) -> Vec<(u32, u32)> {
        blocks.folds.iter().map(|fold| (fold.first, fold.last)).collect()
    }

    #[test]
    fn a_fold_of_added_lines_faces_one_blank_row() {
        let wish = Wish { side: Side::Result, lines: 21..=22, folded: true };
        let [input, result] = blocks(&insertion(), [40, 42], false, &[wish]);
        assert_eq!(input.spacers, [Spacer { after: 20, rows: 1 }]);
        assert_eq!(folded(&result), [(21, 22)]);
    }

    #[test]
    fn added_lines_face_a_spacer() {
        let [input, result] = blocks(&insertion(), [40, 42], false, &[]);
        assert_eq!(input.spacers, [Spacer { after: 20, rows: 2 }]);
        assert_eq!(result, Blocks::default());
    }

    #[test]
    fn unchanged_stretches_fold_alike_on_both_sides() {
        let [input, result] = blocks(&insertion(), [40, 42], true, &[]);
        assert_eq!(folded(&input), [(1, 17), (24, 40)]);
        assert_eq!(folded(&result), [(1, 17), (26, 42)]);
    }

    #[test]
    fn an_unfolded_line_stays_visible_with_its_context() {
        let [input, _] = blocks(&insertion(), [40, 42], true, &[Wish::show(Side::Input, 10..=10)]);
        assert_eq!(folded(&input), [(1, 6), (24, 40)]);
    }
}
