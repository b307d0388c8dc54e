//! Reads attributes. A group holds those of a function, its result or one parameter, and a list combines
//! groups.

use foldhash::HashMap;

use super::Reader;
use super::fault::{Fault, Step, at, entry, narrow, require, undefined};
use super::record::Record;
use crate::ir::attribute_words::{self, ACCESSES};
use crate::ir::{AttrArgument, AttrKey, AttrKind, AttrList, AttrSet, Attribute, Type};
use crate::limits;

const WORD: u64 = 0;
const WITH_NUMBER: u64 = 1;
const QUOTED: u64 = 3;
const QUOTED_WITH_VALUE: u64 = 4;
const WITHOUT_ITS_TYPE: u64 = 5;
const WITH_TYPE: u64 = 6;
const WITH_RANGE: u64 = 7;
const WITH_RANGES: u64 = 8;

const RESULT: u64 = 0;
const FUNCTION: u64 = 0xffff_ffff;

/// Indexed by their codes in bitcode, which start at 1.
#[rustfmt::skip]
const KINDS: [AttrKind; 105] = {
    use AttrKind::*;
    [
        Align, AlwaysInline, ByVal, InlineHint, InReg, MinSize, Naked, Nest, NoAlias, NoBuiltin,
        NoCapture, NoDuplicate, NoImplicitFloat, NoInline, NonLazyBind, NoRedZone, NoReturn, NoUnwind,
        OptimizeForSize, ReadNone, ReadOnly, Returned, ReturnsTwice, SignExt, StackAlignment,
        StackProtect, StackProtectReq, StackProtectStrong, StructRet, SanitizeAddress, SanitizeThread,
        SanitizeMemory, UwTable, ZeroExt, Builtin, Cold, OptimizeNone, InAlloca, NonNull, JumpTable,
        Dereferenceable, DereferenceableOrNull, Convergent, SafeStack, ArgMemOnly, SwiftSelf, SwiftError,
        NoRecurse, InaccessibleMemOnly, InaccessibleMemOrArgMemOnly, AllocSize, WriteOnly, Speculatable,
        StrictFp, SanitizeHwAddress, NoCfCheck, OptForFuzzing, ShadowCallStack, SpeculativeLoadHardening,
        ImmArg, WillReturn, NoFree, NoSync, SanitizeMemTag, Preallocated, NoMerge, NullPointerIsValid,
        NoUndef, ByRef, MustProgress, NoCallback, Hot, NoProfile, VScaleRange, SwiftAsync,
        NoSanitizeCoverage, ElementType, DisableSanitizerInstrumentation, NoSanitizeBounds, AllocAlign,
        AllocatedPointer, AllocKind, PresplitCoroutine, FnRetThunkExtern, SkipProfile, Memory, NoFpClass,
        OptimizeForDebugging, Writable, CoroDestroyOnlyWhenComplete, DeadOnUnwind, Range,
        SanitizeNumericalStability, Initializes, HybridPatchable, SanitizeRealtime,
        SanitizeRealtimeBlocking, CoroElideSafe, NoExt, NoDivergenceSource, SanitizeType, Captures,
        DeadOnReturn, SanitizeAllocToken, NoCreateUndefOrPoison,
    ]
};

#[derive(Default)]
pub(super) struct AttributeTables {
    groups: HashMap<u64, Group>,
    /// Each list, with the bytes of text that it takes at each use.
    lists: Vec<(AttrList, usize)>,
}

#[derive(Clone, Copy)]
struct Group {
    /// The function, its result, or one more than the position of a parameter.
    place: u64,
    set: AttrSet,
    bytes: usize,
}

impl Reader<'_> {
    /// The list with this number, of which zero is the empty one.
    pub(super) fn attrs(&mut self, number: u64) -> Step<AttrList> {
        let Some(index) = number.checked_sub(1) else { return Ok(AttrList::default()) };
        let (list, bytes) = entry(&self.attributes.lists, index, "a list of attributes")?;
        self.budget.spend(bytes).map(|()| list)
    }

    pub(super) fn attribute_group(&mut self, record: &mut Record) -> Step {
        let (number, place) = (record.next()?, record.next()?);
        let (mut attributes, mut bytes) = (Vec::new(), 0_usize);
        while record.left() > 0 {
            let (before, attribute) = (record.left(), self.attribute(record)?);
            let spelled = match (attribute.key, attribute.argument) {
                // These are printed once, in their group.
                (AttrKey::Quoted(_), _) if place == FUNCTION => 0,
                (_, AttrArgument::Type(ty)) => self.budget.type_bytes(self.ctx, ty)?,
                _ => 4 * (before - record.left()),
            };
            bytes = bytes.saturating_add(spelled);
            attributes.push(attribute);
        }
        self.complete_group(&mut attributes);
        self.attributes
            .groups
            .insert(number, Group { place, set: self.ctx.attr_set(&mut attributes), bytes });
        Ok(())
    }

    pub(super) fn attribute_list(&mut self, record: &mut Record) -> Step {
        let (mut list, mut params, mut bytes) = (AttrList::default(), Vec::new(), 0_usize);
        for number in record.take_rest() {
            let group =
                *self.attributes.groups.get(number).ok_or_else(|| undefined("a group of attributes"))?;
            let set = match group.place {
                FUNCTION => &mut list.function,
                RESULT => &mut list.result,
                place => {
                    let count: usize = narrow(place)?;
                    self.budget
                        .spend(count.saturating_sub(params.len()).saturating_mul(size_of::<AttrSet>()))?;
                    params.resize(params.len().max(count), AttrSet::default());
                    &mut params[count - 1]
                }
            };
            require(set.is_empty(), "a list of attributes has two groups for one place")?;
            *set = group.set;
            bytes = bytes.saturating_add(group.bytes);
        }
        list.params = self.ctx.attrs.intern_params(&params);
        self.attributes.lists.push((list, bytes));
        Ok(())
    }

    fn attribute(&mut self, record: &mut Record) -> Step<Attribute> {
        let form = record.next()?;
        if let QUOTED | QUOTED_WITH_VALUE = form {
            let key = self.text(record.until_zero()?);
            let value = if form == QUOTED { &[] } else { record.until_zero()? };
            return Ok(Attribute::quoted(key, self.text(value)));
        }
        let number = record.next()?;
        let Some(kind) = at(&KINDS, number.wrapping_sub(1)) else {
            return match form {
                WORD => self.unknown_attribute(number, None),
                WITH_NUMBER => self.unknown_attribute(number, Some(record.next()?)),
                _ => Err(Fault::unknown("an attribute", number)),
            };
        };
        let argument = match form {
            WORD | WITHOUT_ITS_TYPE => AttrArgument::None,
            WITH_NUMBER => {
                let value = record.next()?;
                let Some(argument) = self.numeric_argument(kind, value) else {
                    return self.unknown_attribute(number, Some(value));
                };
                argument
            }
            WITH_TYPE => AttrArgument::Type(self.ty(record)?),
            WITH_RANGE => {
                let bits = record.next()?;
                require((1..=limits::INTEGER_BITS).contains(&bits), "a range has no possible width")?;
                let ty = self.ctx.types.intern(Type::Int(bits as u32));
                let [start, end] = record.bounds(bits)?.map(|bound| self.ctx.wide_int(ty, bound));
                AttrArgument::Range(start, end)
            }
            WITH_RANGES => {
                let (count, bits) = (record.next()?, record.next()?);
                let ranges =
                    (0..count).map(|_| record.bounds(bits).map(|[start, end]| format!("({start}, {end})")));
                self.words(&ranges.collect::<Step<Vec<_>>>()?.join(", "))
            }
            _ => return Err(Fault::unknown("a form of attribute", form)),
        };
        Ok(Attribute { key: AttrKey::Known(kind), argument })
    }

    /// Bitcode does not hold the name of a newer attribute, so it is kept as a quoted attribute named after
    /// its code.
    #[cold]
    fn unknown_attribute(&mut self, number: u64, value: Option<u64>) -> Step<Attribute> {
        if !self.may_be_new {
            return Err(Fault::unknown("an attribute", number));
        }
        let value = value.map(|value| value.to_string()).unwrap_or_default();
        let [key, value] =
            [format!("unknown-attribute-{number}"), value].map(|text| self.ctx.syms.intern(text.as_bytes()));
        Ok(Attribute::quoted(key, value))
    }

    fn numeric_argument(&mut self, kind: AttrKind, number: u64) -> Option<AttrArgument> {
        const NO_COUNT: u32 = u32::MAX;
        let (high, low) = ((number >> 32) as u32, number as u32);
        let words = match kind {
            AttrKind::AllocSize if low == NO_COUNT => return Some(AttrArgument::Int(high.into())),
            AttrKind::AllocSize | AttrKind::VScaleRange => return Some(AttrArgument::Pair(high, low)),
            AttrKind::UwTable if number == 2 => return Some(AttrArgument::None),
            AttrKind::UwTable => (number == 1).then(|| "sync".into()),
            AttrKind::Memory => self.memory_effects(number),
            AttrKind::Captures => (number < 1 << 8).then(|| attribute_words::captures(low >> 4, low & 15)),
            AttrKind::NoFpClass => attribute_words::float_classes(number),
            AttrKind::AllocKind => attribute_words::allocation_kinds(number),
            AttrKind::Align
            | AttrKind::StackAlignment
            | AttrKind::Dereferenceable
            | AttrKind::DereferenceableOrNull => {
                return Some(AttrArgument::Int(number));
            }
            _ => None,
        };
        words.map(|words| self.words(&words))
    }

    /// Two bits for each kind of memory, and in the top byte the version of their order.
    fn memory_effects(&self, number: u64) -> Option<String> {
        // The positions of other memory and of each named kind. One that is lacking counts as other.
        let (other, named) = match number >> 56 {
            0 => (2, [0, 1, 2, 2, 2]),
            1 if !self.dialect.has_target_memory() => (3, [0, 1, 2, 3, 3]),
            1 | 2 => (3, [0, 1, 2, 4, 5]),
            _ => return None,
        };
        let access = |position: u32| ACCESSES[(number >> (2 * position) & 3) as usize];
        Some(attribute_words::memory(access(other), named.map(access)))
    }

    fn words(&mut self, words: &str) -> AttrArgument {
        AttrArgument::Words(self.ctx.syms.intern(words.as_bytes()))
    }
}
