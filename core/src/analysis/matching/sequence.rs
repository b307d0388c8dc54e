//! Lining up two sequences: instructions, the members of lists, and lines of text.

use std::ops::Range;

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, InternedInput, Interner};

use super::SIDES;
use crate::analysis::diff::Side;

/// From this length, sequences are first cut at their unique elements: Myers' algorithm is slow on
/// one that is the other in another order.
const LONG: usize = 2000;

/// What an element looks like. One without a token matches nothing.
pub type Token<'a> = &'a dyn Fn(Side, usize) -> Option<u64>;

/// The positions that correspond, rising on both sides. Each of `views` is coarser than the one
/// before, and lines up only what that one left between its pairs.
pub fn align(before: Range<usize>, after: Range<usize>, views: &[Token]) -> Vec<(usize, usize)> {
    let Some((view, coarser)) = views.split_first().filter(|_| !before.is_empty() && !after.is_empty())
    else {
        return Vec::new();
    };
    let in_step = before.clone().zip(after.clone());
    let is_alike =
        |(left, right)| view(Side::Input, left).is_some_and(|token| view(Side::Result, right) == Some(token));
    if before.len() == after.len() && in_step.clone().all(is_alike) {
        return in_step.collect();
    }
    let anchors = match before.len().min(after.len()) > LONG {
        true => longest_rising(uniques([before.clone(), after.clone()], view).collect()),
        false => Vec::new(),
    };
    let pairs =
        fill_gaps(before.clone(), after.clone(), anchors, |before, after| common(before, after, view));
    fill_gaps(before, after, pairs, |before, after| align(before, after, coarser))
}

/// A long common subsequence, by Myers' algorithm.
fn common(before: Range<usize>, after: Range<usize>, view: Token) -> Vec<(usize, usize)> {
    let mut input =
        InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(after.len()) };
    input.update_before(before.clone().map(|index| view(Side::Input, index).ok_or(Side::Input)));
    input.update_after(after.clone().map(|index| view(Side::Result, index).ok_or(Side::Result)));
    let edits = Diff::compute(Algorithm::Myers, &input);
    let kept = before.clone().filter(|index| !edits.is_removed((index - before.start) as u32));
    kept.zip(after.clone().filter(|index| !edits.is_added((index - after.start) as u32))).collect()
}

/// The pairs whose token occurs once on each side, in no order.
pub fn uniques(ranges: [Range<usize>; 2], view: Token) -> impl Iterator<Item = (usize, usize)> + use<> {
    let mut alike = HashMap::<u64, [(u32, usize); 2]>::default();
    for (side, range) in SIDES.into_iter().zip(ranges) {
        for (index, token) in range.filter_map(|index| Some((index, view(side, index)?))) {
            let entry = &mut alike.entry(token).or_default()[side as usize];
            *entry = (entry.0 + 1, index);
        }
    }
    alike.into_values().filter_map(|[left, right]| (left.0 == 1 && right.0 == 1).then_some((left.1, right.1)))
}

/// The rising `pairs`, with what `fill` finds in each stretch between them.
pub fn fill_gaps(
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

/// As many of `pairs` as can rise on both sides.
pub fn longest_rising(mut pairs: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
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
