//! The schema's column for bitcode: where a field is in its node's record, and how it is coded.

use super::{Field, Kind, table};

/// Where a field is in its record. If LLVM has done more than append fields, the record has a former and a
/// present form.
#[derive(Clone, Copy)]
pub(crate) struct RecordPlace {
    now: Option<u8>,
    once: Option<u8>,
    pub(crate) coding: Coding,
}

/// How a field's value is encoded in the record. For a field that refers to metadata, the value is the index
/// of that metadata plus one, or zero for null.
#[derive(Clone, Copy)]
pub(crate) enum Coding {
    Plain,
    /// The index itself.
    NeverNull,
    /// The value plus one, or zero if the field is absent.
    OneMore,
    /// The field is absent if this many of the lowest bits are all set.
    AbsentIfOnes(u8),
    /// Some bits of a number that several fields share. All are absent if it is zero.
    Bits {
        first: u8,
        count: u8,
    },
    /// The top bit says which of two fields it is.
    IfTopBit(bool),
}

impl RecordPlace {
    pub(super) const NONE: Self = Self { now: None, once: None, coding: Coding::Plain };

    #[inline]
    pub(crate) fn position(self, is_former: bool) -> Option<usize> {
        if is_former { self.once } else { self.now }.map(usize::from)
    }
}

impl Coding {
    /// The field's own number, or nothing if it is absent.
    #[inline(always)]
    pub(crate) fn decode(self, number: u64) -> Option<u64> {
        const TOP_BIT: u64 = 1 << 63;
        match self {
            Self::Plain => Some(number),
            Self::NeverNull => Some(number.saturating_add(1)),
            Self::OneMore => number.checked_sub(1),
            Self::AbsentIfOnes(bits) => (number != u64::MAX >> (64 - bits)).then_some(number),
            Self::Bits { first, count } => (number != 0).then_some(number >> first & ((1 << count) - 1)),
            Self::IfTopBit(is_set) => ((number & TOP_BIT != 0) == is_set).then_some(number & !TOP_BIT),
        }
    }
}

impl Field {
    /// In both forms of the record.
    pub(super) const fn at(self, position: u8) -> Self {
        self.now_at(position).once_at(position)
    }

    pub(super) const fn now_at(self, position: u8) -> Self {
        Self { record: RecordPlace { now: Some(position), ..self.record }, ..self }
    }

    pub(super) const fn once_at(self, position: u8) -> Self {
        Self { record: RecordPlace { once: Some(position), ..self.record }, ..self }
    }

    pub(super) const fn coded(self, coding: Coding) -> Self {
        Self { record: RecordPlace { coding, ..self.record }, ..self }
    }

    pub(super) const fn bits(self, first: u8, count: u8) -> Self {
        self.coded(Coding::Bits { first, count })
    }
}

impl Kind {
    /// The kind whose bitcode record has this code.
    #[inline]
    pub(crate) fn of_record(code: u64) -> Option<Self> {
        static BY_CODE: [Option<Kind>; 64] = {
            let (mut kinds, mut index) = ([None; 64], 0);
            while index < table::RECORDS.len() {
                kinds[table::RECORDS[index].0 as usize] = Some(table::RECORDS[index].1);
                index += 1;
            }
            kinds
        };
        *BY_CODE.get(usize::try_from(code).ok()?)?
    }
}
