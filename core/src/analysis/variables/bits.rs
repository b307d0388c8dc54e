//! Handles variables that are described in fragments: which of their bits hold data, and which of those have
//! a value at each position.

use std::ops::Range;

use foldhash::HashMap;

use super::Seen;
use super::flow::{Assignment, Flow, Held};
use crate::ir::dwarf::{FLAGS, TAGS};
use crate::ir::{Context, Key, Kind, MdId};
use crate::limits;

/// For each type, the bits that are not padding. There are none if its size is unknown.
#[derive(Default)]
pub(super) struct TypeData(HashMap<Option<MdId>, Vec<Range<u64>>>);

/// The state of a whole variable from each position on.
#[derive(Default)]
pub(super) struct Followed {
    pub course: Vec<(u32, Seen)>,
    pub missing_bits: u64,
}

pub(super) fn follow(
    ctx: &Context,
    variable: MdId,
    assignments: &mut [Assignment],
    flow: &mut Flow,
    types: &mut TypeData,
) -> Followed {
    assignments.sort_by_key(|each| each.position);
    if assignments.iter().all(|each| each.fragment.is_none()) {
        return Followed { course: flow.follow(assignments), missing_bits: 0 };
    }
    let ty = ctx.meta.child(variable, Key::Type);
    let data = types.0.entry(ty).or_insert_with(|| ty.map(|ty| data_bits(ctx, ty)).unwrap_or_default());
    let range = |(offset, size): (u64, u64)| offset..offset.saturating_add(size);
    let fragments = assignments.iter().filter_map(|each| each.fragment.map(range));
    let mut bounds: Vec<u64> = fragments.flat_map(|bits| [bits.start, bits.end]).collect();
    bounds.extend(data.last().into_iter().flat_map(|last| [0, last.end]));
    bounds.sort_unstable();
    bounds.dedup();

    // All bits between two neighbouring bounds have the same state.
    let mut parts = vec![Vec::new(); bounds.len() - 1];
    let index = |bit| bounds.partition_point(|&bound| bound < bit);
    for &each in &*assignments {
        let covered =
            each.fragment.map(range).map_or(0..parts.len(), |bits| index(bits.start)..index(bits.end));
        parts[covered].iter_mut().for_each(|part| part.push(each));
    }
    let (mut changes, mut count, mut missing_bits) = (Vec::new(), 0, 0);
    for (part, bits) in parts.iter().zip(bounds.windows(2)) {
        let overlap = |data: &Range<u64>| data.end.min(bits[1]).saturating_sub(data.start.max(bits[0]));
        let size = if data.is_empty() { u64::from(!part.is_empty()) } else { data.iter().map(overlap).sum() };
        if size > 0 {
            missing_bits += if part.iter().all(|each| each.held == Held::Nothing) { size } else { 0 };
            changes.extend(flow.follow(part).into_iter().map(|(position, seen)| (position, count, seen)));
            count += 1;
        }
    }
    match count {
        0 => Followed { course: flow.follow(assignments), missing_bits },
        _ => Followed { course: combined(changes, count, missing_bits > 0), missing_bits },
    }
}

/// Combines the states of `count` parts. A part that is unset is taken to be assigned later, unless some
/// parts are never described.
fn combined(mut changes: Vec<(u32, usize, Seen)>, count: usize, lacks_parts: bool) -> Vec<(u32, Seen)> {
    changes.sort_by_key(|change| change.0);
    let (mut parts, mut whole, mut empty) = (vec![Seen::UNSET; count], 0, 0);
    let after = |changes: &[(u32, usize, Seen)]| {
        for &(_, part, now) in changes {
            let was = std::mem::replace(&mut parts[part], now);
            whole = whole + usize::from(now == Seen::WHOLE) - usize::from(was == Seen::WHOLE);
            empty = empty + usize::from(now == Seen::NO_VALUE) - usize::from(was == Seen::NO_VALUE);
        }
        let seen = match (whole, empty) {
            (0, 0) => Seen::UNSET,
            (0, _) => Seen::NO_VALUE,
            _ if whole == count => Seen::WHOLE,
            (_, 0) if !lacks_parts => Seen::WHOLE | Seen::UNSET,
            _ => Seen::SOME_BITS,
        };
        (changes[0].0, seen)
    };
    changes.chunk_by(|one, next| one.0 == next.0).map(after).collect()
}

/// The bits of a type that hold data, as disjoint ranges in ascending order. A type with too many members to
/// look through counts as having no padding.
fn data_bits(ctx: &Context, ty: MdId) -> Vec<Range<u64>> {
    let meta = &ctx.meta;
    let (mut work, mut ranges, mut whole) = (vec![(ty, 0u64)], Vec::new(), 0);
    for _ in 0..limits::TYPE_MEMBERS {
        let Some((node, offset)) = work.pop() else { break };
        let (offset, size) = (offset.saturating_add(ctx.bits(node, Key::Offset)), ctx.bits(node, Key::Size));
        whole = if whole == 0 { size } else { whole };
        let tag = TAGS.name(meta.number(node, Key::Tag)).unwrap_or_default();
        let base = meta.child(node, Key::BaseType).map(|base| (base, offset));
        match (meta.kind(node), tag) {
            (Kind::CompositeType, "structure_type" | "class_type" | "union_type" | "variant_part") => {
                let is_data = |&member: &MdId| match meta.kind(member) {
                    Kind::DerivedType => {
                        ctx.bits(member, Key::Size) > 0
                            || meta.number(member, Key::Tag) == const { TAGS.known("inheritance") }
                    }
                    kind => {
                        kind == Kind::CompositeType
                            && meta.number(member, Key::Tag) == const { TAGS.known("variant_part") }
                    }
                };
                let members = meta.list(node, Key::Elements).chain(meta.child(node, Key::Discriminator));
                let count = work.len();
                work.extend(
                    members.filter(is_data).take(limits::TYPE_MEMBERS).map(|member| (member, offset)),
                );
                // An empty class has a byte of padding; a larger one without members is only declared.
                ranges.extend((work.len() == count && size > 8).then(|| offset..offset.saturating_add(size)));
            }
            (Kind::DerivedType, "member")
                if meta.number(node, Key::Flags) & const { FLAGS.known("BitField") } == 0 =>
            {
                work.extend(base)
            }
            (Kind::DerivedType, _) if size == 0 => work.extend(base),
            _ => ranges.push(offset..offset.saturating_add(size)),
        }
    }
    if !work.is_empty() {
        ranges.push(0..whole);
    }
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, joined| {
        let touches = next.start <= joined.end;
        joined.end = if touches { joined.end.max(next.end) } else { joined.end };
        touches
    });
    ranges
}
