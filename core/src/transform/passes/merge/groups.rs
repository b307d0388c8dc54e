//! Scores functions of one shape against each other, and picks those that are to be merged.

use std::cmp::Reverse;

use super::MergeOptions;
use super::outline::Outline;
use crate::hashing::grouped;
use crate::ir::GlobalId;
use crate::limits;

/// Long functions may differ in more places than `max_diff`, if they are very alike.
const LONG: Thresholds = Thresholds { more_insts_than: 100, most_differing: 60, more_percent_than: 90 };

#[derive(Clone, Copy)]
struct Thresholds {
    more_insts_than: usize,
    most_differing: usize,
    more_percent_than: usize,
}

impl Thresholds {
    fn allow(self, count: usize, differing: usize) -> bool {
        count > self.more_insts_than
            && differing <= self.most_differing
            && 100 * (count - differing) > self.more_percent_than.saturating_mul(count)
    }
}

/// The classes of equal functions that have several members. Each is in the order of `outlines`.
pub(super) fn identical(outlines: &[Outline]) -> Vec<Vec<&Outline>> {
    let sorted = sorted(outlines);
    let classes =
        sorted.chunk_by(|&a, &b| key(&outlines[a]) == key(&outlines[b])).filter(|class| class.len() > 1);
    classes.map(|class| class.iter().map(|&index| &outlines[index]).collect()).collect()
}

/// The first function of each shape that has too many for each to be compared with all others.
pub(super) fn crowded(outlines: &[Outline], options: MergeOptions) -> Vec<GlobalId> {
    let shortest = options.diff_min_insts.min(LONG.more_insts_than);
    let may_merge = |outline: &&Outline| outline.is_extensible && outline.steps.len() > shortest;
    let shapes = grouped(outlines.iter().filter(may_merge), |outline| outline.shape);
    shapes
        .into_values()
        .filter(|alike| alike.len() > limits::MERGE_NEIGHBOURS + 1)
        .map(|alike| alike[0].function)
        .collect()
}

/// The groups to merge, each with its leader first. The best pair goes first, and the earlier of the two
/// takes every remaining function that has no better match.
pub(super) fn similar(outlines: &[Outline], options: MergeOptions) -> Vec<Vec<&Outline>> {
    let mut pairs = pairs(outlines, options);
    pairs.sort();
    let mut partners = vec![Vec::new(); outlines.len()];
    for &(Reverse(score), first, second) in &pairs {
        partners[first].push((score, second));
        partners[second].push((score, first));
    }
    let mut is_taken = vec![false; outlines.len()];
    let mut groups = Vec::new();
    for (_, first, second) in pairs {
        if is_taken[first] || is_taken[second] {
            continue;
        }
        let best_free = |index: usize| {
            partners[index].iter().find(|partner| !is_taken[partner.1]).map(|partner| partner.0)
        };
        let joins =
            |&&(score, partner): &&(usize, usize)| !is_taken[partner] && best_free(partner) == Some(score);
        let mut group: Vec<usize> = partners[first].iter().filter(joins).map(|partner| partner.1).collect();
        group.sort();
        group.insert(0, first);
        group.iter().for_each(|&member| is_taken[member] = true);
        groups.push(group.into_iter().map(|member| &outlines[member]).collect());
    }
    groups
}

/// For each pair that is similar enough, the number of equal instructions and the two indices. All functions
/// of one shape have the same length, so that number ranks them as a percentage would. Sorting brings similar
/// functions together, so that each need only be compared with its neighbours.
fn pairs(outlines: &[Outline], options: MergeOptions) -> Vec<(Reverse<usize>, usize, usize)> {
    let usual = Thresholds {
        more_insts_than: options.diff_min_insts,
        most_differing: options.max_diff,
        more_percent_than: options.min_similarity,
    };
    let mut sorted = sorted(outlines);
    sorted.retain(|&index| outlines[index].is_extensible);
    let mut pairs = Vec::new();
    for (place, &a) in sorted.iter().enumerate() {
        let neighbours = sorted[place + 1..].iter().take(limits::MERGE_NEIGHBOURS);
        for &b in neighbours.take_while(|&&b| outlines[b].shape == outlines[a].shape) {
            let count = outlines[a].steps.len();
            let differing = outlines[a].steps.iter().zip(&outlines[b].steps).filter(|(x, y)| x != y).count();
            if differing == 0 || usual.allow(count, differing) || LONG.allow(count, differing) {
                pairs.push((Reverse(count - differing), a.min(b), a.max(b)));
            }
        }
    }
    pairs
}

fn sorted(outlines: &[Outline]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..outlines.len()).collect();
    indices.sort_by_key(|&index| key(&outlines[index]));
    indices
}

fn key(outline: &Outline) -> (usize, &[usize]) {
    (outline.shape, &outline.steps)
}
