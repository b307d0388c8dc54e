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

/// The blocks of both panes, which have so many `lines`. With `unfolded`, all other unchanged
/// stretches fold.
pub fn blocks(
    outcome: &Outcome,
    lines: [u32; 2],
    unfolded: Option<&[(Side, RangeInclusive<u32>)]>,
) -> [Blocks; 2] {
    let rows = rows(outcome, lines);
    let folds = unfolded.map(|unfolded| folds(outcome, &rows, unfolded)).unwrap_or_default();
    [0, 1].map(|side| {
        let mut blocks = Blocks::default();
        let mut folds = folds.iter().peekable();
        let (mut index, mut line) = (0, 0);
        while index < rows.len() {
            if let Some(fold) = folds.next_if(|fold| *fold.start() == index) {
                let first = line + 1;
                index = *fold.end();
                line += rows[fold.clone()].iter().filter(|row| row[side].is_some()).count() as u32;
                blocks.folds.push(Fold { first, last: line });
            } else if let Some(shown) = rows[index][side] {
                line = shown;
            } else {
                match blocks.spacers.last_mut() {
                    Some(spacer) if spacer.after == line => spacer.rows += 1,
                    _ => blocks.spacers.push(Spacer { after: line, rows: 1 }),
                }
            }
            index += 1;
        }
        blocks
    })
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

/// The rows to fold. Each fold has lines on both sides, so it stands level too.
fn folds(
    outcome: &Outcome,
    rows: &[Row],
    unfolded: &[(Side, RangeInclusive<u32>)],
) -> Vec<RangeInclusive<usize>> {
    let marks = [&outcome.input.marks, &outcome.result.marks];
    let is_mark = |mark: &u8| *mark != Mark::None as u8;
    if !marks.iter().any(|marks| marks.iter().any(is_mark)) {
        return Vec::new();
    }
    let is_kept = |side: usize, line: u32| {
        marks[side].get(line as usize - 1).is_some_and(is_mark)
            || unfolded.iter().any(|(at, lines)| *at as usize == side && lines.contains(&line))
    };
    let kept = (0..rows.len())
        .filter(|&row| (0..2).any(|side| rows[row][side].is_some_and(|line| is_kept(side, line))));
    let mut folds = Vec::new();
    let mut start = 0;
    for row in kept.chain([rows.len() + CONTEXT]) {
        let end = row.saturating_sub(CONTEXT).max(start);
        let has_lines =
            |side: usize| rows.get(start..end).is_some_and(|rows| rows.iter().any(|row| row[side].is_some()));
        if end - start >= SHORTEST_FOLD && has_lines(0) && has_lines(1) {
            folds.push(start..=end - 1);
        }
        start = row + 1 + CONTEXT;
    }
    folds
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
    fn added_lines_face_a_spacer() {
        let [input, result] = blocks(&insertion(), [40, 42], None);
        assert_eq!(input.spacers, [Spacer { after: 20, rows: 2 }]);
        assert_eq!(result, Blocks::default());
    }

    #[test]
    fn unchanged_stretches_fold_alike_on_both_sides() {
        let [input, result] = blocks(&insertion(), [40, 42], Some(&[]));
        assert_eq!(folded(&input), [(1, 17), (24, 40)]);
        assert_eq!(folded(&result), [(1, 17), (26, 42)]);
    }

    #[test]
    fn an_unfolded_line_stays_visible_with_its_context() {
        let [input, _] = blocks(&insertion(), [40, 42], Some(&[(Side::Input, 10..=10)]));
        assert_eq!(folded(&input), [(1, 6), (24, 40)]);
    }
}
