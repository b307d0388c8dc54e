//! Aligns two sequences: instructions, the members of lists, or lines of text.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};

use super::SIDES;
use crate::analysis::diff::Side;

/// Myers' algorithm gets at most this many elements at once, from both sides together. It is
/// quadratic on sequences that have little in common, or are each other in another order.
const LONG: usize = 1000;

/// A hash of what an element looks like. An element without one matches nothing.
pub(crate) type Appearance<'a> = &'a dyn Fn(Side, usize) -> Option<u64>;

/// The pairs of positions that correspond, in ascending order on both sides. Each of `views` is coarser than
/// the one before, and aligns only what that one left unmatched between its pairs.
pub(crate) fn align(before: Range<usize>, after: Range<usize>, views: &[Appearance]) -> Vec<(usize, usize)> {
    align_in_pieces(before, after, views, views)
}

/// Splits long sequences at the elements that each of `cutters` in turn matches for certain, and then into
/// even pieces.
fn align_in_pieces(
    before: Range<usize>,
    after: Range<usize>,
    views: &[Appearance],
    cutters: &[Appearance],
) -> Vec<(usize, usize)> {
    let length = before.len() + after.len();
    if length <= LONG || before.is_empty() || after.is_empty() {
        return align_short(before, after, views);
    }
    let Some((cutter, others)) = cutters.split_first() else {
        let pieces = length.div_ceil(LONG) as u64;
        let piece = |range: &Range<usize>, index: u64| {
            let [start, end] = [index, index + 1].map(|cut| (range.len() as u64 * cut / pieces) as usize);
            range.start + start..range.start + end
        };
        return (0..pieces)
            .flat_map(|index| align_short(piece(&before, index), piece(&after, index), views))
            .collect();
    };
    let ends = equal_ends(before.clone(), after.clone(), cutter);
    fill_gaps(before, after, ends, |before, after| {
        let anchors = longest_rising(equally_many([before.clone(), after.clone()], cutter, usize::MAX));
        fill_gaps(before, after, anchors, |before, after| align_in_pieces(before, after, views, others))
    })
}

fn align_short(before: Range<usize>, after: Range<usize>, views: &[Appearance]) -> Vec<(usize, usize)> {
    let Some((view, coarser)) = views.split_first().filter(|_| !before.is_empty() && !after.is_empty())
    else {
        return Vec::new();
    };
    let ends = equal_ends(before.clone(), after.clone(), view);
    let pairs = fill_gaps(before.clone(), after.clone(), ends, |before, after| common(before, after, view));
    fill_gaps(before, after, pairs, |before, after| align_short(before, after, coarser))
}

/// The pairs with which the two sequences begin alike, and those with which they end alike.
fn equal_ends(before: Range<usize>, after: Range<usize>, view: Appearance) -> Vec<(usize, usize)> {
    let is_alike = |&(left, right): &(usize, usize)| {
        view(Side::Input, left).is_some_and(|token| view(Side::Result, right) == Some(token))
    };
    let mut pairs: Vec<_> = before.clone().zip(after.clone()).take_while(is_alike).collect();
    let opening = pairs.len();
    pairs.extend(before.skip(opening).rev().zip(after.skip(opening).rev()).take_while(is_alike));
    pairs[opening..].reverse();
    pairs
}

/// A long common subsequence, by Myers' algorithm.
fn common(before: Range<usize>, after: Range<usize>, view: Appearance) -> Vec<(usize, usize)> {
    let mut input =
        InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(after.len()) };
    input.update_before(before.clone().map(|index| view(Side::Input, index).ok_or(Side::Input)));
    input.update_after(after.clone().map(|index| view(Side::Result, index).ok_or(Side::Result)));
    let edits = Diff::compute(Algorithm::Myers, &input);
    let kept = before.clone().filter(|index| !edits.is_removed((index - before.start) as u32));
    kept.zip(after.clone().filter(|index| !edits.is_added((index - after.start) as u32))).collect()
}

/// Pairs the occurrences of each token in order, if it occurs equally often on both sides and no more than
/// `most` times.
pub(crate) fn equally_many(ranges: [Range<usize>; 2], view: Appearance, most: usize) -> Vec<(usize, usize)> {
    let [before, after] = SIDES.map(|side| {
        let all = ranges[side as usize].clone().filter_map(|index| Some((view(side, index)?, index)));
        let mut all: Vec<(u64, usize)> = all.collect();
        all.sort_unstable();
        all
    });
    let [mut before, after] = [&before, &after].map(|all| all.chunk_by(|a, b| a.0 == b.0).peekable());
    let mut pairs = Vec::new();
    for right in after.filter(|right| right.len() <= most) {
        while before.next_if(|left| left[0].0 < right[0].0).is_some() {}
        if let Some(left) = before.next_if(|left| left[0].0 == right[0].0 && left.len() == right.len()) {
            pairs.extend(left.iter().zip(right).map(|(left, right)| (left.1, right.1)));
        }
    }
    pairs
}

/// The ascending `pairs`, with what `fill` finds in each gap between them.
pub(crate) fn fill_gaps(
    mut before: Range<usize>,
    mut after: Range<usize>,
    pairs: impl IntoIterator<Item = (usize, usize)>,
    mut fill: impl FnMut(Range<usize>, Range<usize>) -> Vec<(usize, usize)>,
) -> Vec<(usize, usize)> {
    let mut all = Vec::new();
    for (left, right) in pairs {
        if before.start < left && after.start < right {
            all.extend(fill(before.start..left, after.start..right));
        }
        all.push((left, right));
        (before.start, after.start) = (left + 1, right + 1);
    }
    all.extend(fill(before, after));
    all
}

/// The largest subset of `pairs` that ascends on both sides.
pub(crate) fn longest_rising(mut pairs: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    // Of the pairs with one right side, at most one can then rise on the left.
    pairs.sort_by_key(|&(left, right)| (right, std::cmp::Reverse(left)));
    let mut tails: Vec<usize> = Vec::new();
    let mut lengths = Vec::with_capacity(pairs.len());
    for &(left, _) in &pairs {
        let extends_all = tails.last().is_none_or(|&last| last < left);
        let length = if extends_all { tails.len() } else { tails.partition_point(|&tail| tail < left) };
        match tails.get_mut(length) {
            Some(tail) => *tail = left,
            None => tails.push(left),
        }
        lengths.push(length + 1);
    }
    let mut chosen = Vec::with_capacity(tails.len());
    for (&pair, &length) in pairs.iter().zip(&lengths).rev() {
        if length + chosen.len() == tails.len() {
            chosen.push(pair);
        }
    }
    chosen.reverse();
    chosen
}
