//! Turns the engine's matching of lines into the spacers, folds and line breaks of the two panes.

use super::text::Shift;
use super::wrap;
use clonescope::protocol::{Aligned, Mark, Side};
use serde::Serialize;
use std::borrow::Cow;
use std::mem::replace;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// Rows that stay visible on each side of a marked one.
const CONTEXT: usize = 3;
/// A shorter fold would save next to nothing.
const SHORTEST_FOLD: usize = 6;

/// The mark of a line that was typed after the engine's last answer. Such a line is never folded.
const UNSEEN: u8 = u8::MAX;

/// Which lines of the two sides go together, and how each is marked.
#[derive(Clone, Default)]
pub struct Correspondence {
    aligned: Vec<Aligned>,
    /// One [`Mark`] a line. Lines past the end have none.
    pub marks: [Vec<u8>; 2],
}

impl Correspondence {
    pub fn new(aligned: Vec<Aligned>, marks: [Vec<u8>; 2]) -> Self {
        Correspondence { aligned, marks }
    }

    pub fn marked_lines(&self) -> usize {
        self.marks[0].len().max(self.marks[1].len())
    }

    /// Keeps up with an edit of one side.
    pub fn follow(&mut self, side: Side, shift: Shift) {
        let Shift { after, removed, added } = shift;
        let marks = &mut self.marks[side as usize];
        marks.resize(marks.len().max((after + removed) as usize), Mark::None as u8);
        marks.splice(after as usize..(after + removed) as usize, vec![UNSEEN; added as usize]);

        let parts = self.aligned.iter().flat_map(|run| {
            let mut starts = [run.input, run.result];
            let lines_up_to = |line: u32| (line + 1).saturating_sub(starts[side as usize]).min(run.lines);
            let (above, passed) = (lines_up_to(after), lines_up_to(after + removed));
            starts = starts.map(|start| start + passed);
            starts[side as usize] = shift.follow(starts[side as usize]);
            let below = Aligned { input: starts[0], result: starts[1], lines: run.lines - passed };
            [Aligned { lines: above, ..*run }, below]
        });
        self.aligned = parts.filter(|run| run.lines > 0).collect();
    }
}

/// What is folded, unless a [`Wish`] says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Folding {
    Nothing,
    Unchanged,
    Everything,
}

/// All that decides the spacers and folds.
pub struct Layout {
    pub lines: Rc<Correspondence>,
    pub folding: Folding,
    pub wishes: Vec<Wish>,
    /// The lines around the cursor.
    pub cursor: Option<Wish>,
    /// The width of each pane, if long lines are to be broken.
    pub columns: Option<[u32; 2]>,
}

impl Layout {
    /// Whether two layouts differ at most in the cursor. Moving the cursor must not refold, or the text would
    /// jump under each click.
    pub fn is_like(&self, other: &Layout) -> bool {
        Rc::ptr_eq(&self.lines, &other.lines)
            && (self.folding, &self.wishes, self.columns) == (other.folding, &other.wishes, other.columns)
    }

    /// The blocks of both panes, given their numbers of `lines`. Their texts are read only to break lines.
    pub fn blocks<'a>(&self, lines: [u32; 2], texts: impl FnOnce() -> [Cow<'a, str>; 2]) -> [Blocks; 2] {
        let wishes: Vec<_> = self.cursor.iter().chain(&self.wishes).cloned().collect();
        let texts = self.columns.map(|_| texts()).unwrap_or_default();
        let texts = texts.each_ref().map(|text| text.lines().collect::<Vec<_>>());
        let breaks = |side: usize, line: u32| {
            let line = texts[side].get(line as usize - 1).zip(self.columns);
            line.map_or(Vec::new(), |(line, columns)| wrap::breaks(line, columns[side]))
        };
        blocks(&self.lines, lines, self.folding, &wishes, breaks)
    }
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Blocks {
    spacers: Vec<Spacer>,
    folds: Vec<Fold>,
    /// Each with its line, and its position in that.
    breaks: Vec<(u32, u32)>,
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

/// Lines that the user wants shown or folded. A later wish overrules an earlier one.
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

    pub fn follow(&mut self, side: Side, shift: Shift) {
        if side == self.side {
            self.lines = shift.follow(*self.lines.start())..=shift.follow(*self.lines.end());
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Shown,
    Unchanged,
    Folded,
}

fn blocks(
    matched: &Correspondence,
    lines: [u32; 2],
    folding: Folding,
    wishes: &[Wish],
    breaks: impl Fn(usize, u32) -> Vec<u32>,
) -> [Blocks; 2] {
    let rows = rows(matched, lines);
    let sights = sights(matched, &rows, folding, wishes);
    let mut blocks = [Blocks::default(), Blocks::default()];
    let (mut rows, mut passed) = (&rows[..], [0, 0]);
    for stretch in sights.chunk_by(|a, b| (*a == Sight::Shown) == (*b == Sight::Shown)) {
        let stretch_rows = rows.split_off(..stretch.len()).unwrap_or_default();
        if stretch[0] != Sight::Shown && (stretch.len() >= SHORTEST_FOLD || stretch.contains(&Sight::Folded))
        {
            for side in [0, 1] {
                // A fold takes one row, also on a side that has no line in it.
                match stretch_rows.iter().rev().find_map(|row| row[side]) {
                    None => blocks[side].pad(passed[side], 1),
                    Some(last) => {
                        blocks[side].folds.push(Fold { first: replace(&mut passed[side], last) + 1, last })
                    }
                }
            }
            continue;
        }
        for row in stretch_rows {
            let heights = [0, 1].map(|side| {
                let Some(line) = row[side] else { return 0 };
                let breaks = breaks(side, line);
                passed[side] = line;
                blocks[side].breaks.extend(breaks.iter().map(|&position| (line, position)));
                1 + breaks.len() as u32
            });
            for side in [0, 1] {
                blocks[side].pad(passed[side], heights[1 - side].saturating_sub(heights[side]));
            }
        }
    }
    blocks
}

impl Blocks {
    fn pad(&mut self, after: u32, rows: u32) {
        match self.spacers.last_mut() {
            Some(spacer) if spacer.after == after => spacer.rows += rows,
            _ if rows > 0 => self.spacers.push(Spacer { after, rows }),
            _ => {}
        }
    }
}

fn rows(matched: &Correspondence, lines: [u32; 2]) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut next = [1, 1];
    // Between two runs, and within one, the lines of both sides stand level as far as they go.
    let stops = matched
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

fn sights(matched: &Correspondence, rows: &[Row], folding: Folding, wishes: &[Wish]) -> Vec<Sight> {
    let row_of_line =
        [0, 1].map(|side| (0..rows.len()).filter(|&row| rows[row][side].is_some()).collect::<Vec<_>>());
    let with_context =
        |first: usize, last: usize| first.saturating_sub(CONTEXT)..rows.len().min(last + CONTEXT + 1);
    let mut marked = matched
        .marks
        .iter()
        .zip(&row_of_line)
        .flat_map(|(marks, rows)| {
            marks.iter().zip(rows).filter(|(mark, _)| **mark != Mark::None as u8).map(|(_, &row)| row)
        })
        .peekable();

    // Without any mark, folding would leave nothing to look at.
    let is_folded =
        folding == Folding::Everything || folding == Folding::Unchanged && marked.peek().is_some();
    let mut sights = vec![if is_folded { Sight::Unchanged } else { Sight::Shown }; rows.len()];
    for row in marked.filter(|_| folding == Folding::Unchanged) {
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
    // A browser's selection cannot begin or end in a fold, so Select All would leave that out.
    for rows in &row_of_line {
        rows.first().into_iter().chain(rows.last()).for_each(|&row| sights[row] = Sight::Shown);
    }
    sights
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 40 lines, to which the result adds two after line 20.
    fn insertion() -> Correspondence {
        let aligned =
            vec![Aligned { input: 1, result: 1, lines: 20 }, Aligned { input: 21, result: 23, lines: 20 }];
        Correspondence::new(aligned, [Vec::new(), [vec![0; 20], vec![Mark::Added as u8; 2]].concat()])
    }

    fn unbroken(_: usize, _: u32) -> Vec<u32> {
        Vec::new()
    }

    fn folded(blocks: &Blocks) -> Vec<(u32, u32)> {
        blocks.folds.iter().map(|fold| (fold.first, fold.last)).collect()
    }

    #[test]
    fn a_fold_of_added_lines_faces_one_blank_row() {
        let wish = Wish { side: Side::Result, lines: 21..=22, folded: true };
        let [input, result] = blocks(&insertion(), [40, 42], Folding::Nothing, &[wish], unbroken);
        assert_eq!(input.spacers, [Spacer { after: 20, rows: 1 }]);
        assert_eq!(folded(&result), [(21, 22)]);
    }

    #[test]
    fn a_broken_line_faces_as_many_rows() {
        let breaks =
            |side, line| if side == 1 && [5, 21].contains(&line) { vec![30, 60] } else { Vec::new() };
        let [input, result] = blocks(&insertion(), [40, 42], Folding::Nothing, &[], breaks);
        assert_eq!(input.spacers, [Spacer { after: 5, rows: 2 }, Spacer { after: 20, rows: 4 }]);
        assert_eq!(result.breaks, [(5, 30), (5, 60), (21, 30), (21, 60)]);
    }

    #[test]
    fn added_lines_face_a_spacer() {
        let [input, result] = blocks(&insertion(), [40, 42], Folding::Nothing, &[], unbroken);
        assert_eq!(input.spacers, [Spacer { after: 20, rows: 2 }]);
        assert_eq!(result, Blocks::default());
    }

    #[test]
    fn unchanged_stretches_fold_alike_on_both_sides() {
        let [input, result] = blocks(&insertion(), [40, 42], Folding::Unchanged, &[], unbroken);
        assert_eq!(folded(&input), [(2, 17), (24, 39)]);
        assert_eq!(folded(&result), [(2, 17), (26, 41)]);
    }

    #[test]
    fn an_unfolded_line_stays_visible_with_its_context() {
        let [input, _] =
            blocks(&insertion(), [40, 42], Folding::Unchanged, &[Wish::show(Side::Input, 11..=11)], unbroken);
        assert_eq!(folded(&input), [(2, 7), (24, 39)]);
    }

    #[test]
    fn lines_typed_since_the_answer_stay_in_sight_and_the_rest_stay_level() {
        let mut matched = insertion();
        matched.follow(Side::Input, Shift { after: 11, removed: 1, added: 4 });
        let [input, result] = blocks(&matched, [43, 42], Folding::Unchanged, &[], unbroken);
        assert_eq!(result.spacers, [Spacer { after: 12, rows: 3 }]);
        assert_eq!(input.spacers, [Spacer { after: 23, rows: 2 }]);
        assert_eq!(folded(&input), [(2, 8), (27, 42)]);
    }
}
