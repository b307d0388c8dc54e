//! Reads specialised metadata nodes. The schema says where each field is in its record; this file only tells
//! the versions of a record apart.

use num_bigint::BigInt;

use super::Reader;
use super::fault::{Fault, Step, narrow, require};
use super::record::{Record, complemented, too_short, wide};
use crate::ir::dwarf::ENCODINGS;
use crate::ir::schema::{Field, FieldType};
use crate::ir::{Key, Kind, Md, builder};

/// Which form of its record a node has.
#[derive(Clone, Copy)]
struct Form {
    /// Whether the record has the former layout of its fields.
    is_former: bool,
    /// Whether sizes and offsets refer to metadata, as they do from LLVM 21 on.
    refers_to_sizes: bool,
    /// How many of a subrange's first fields refer to metadata.
    referred_bounds: usize,
}

impl Reader<'_> {
    pub(super) fn specialised_node(&mut self, record: &mut Record) -> Step {
        let kind =
            Kind::of_record(record.code).ok_or_else(|| Fault::unknown("a kind of metadata", record.code))?;
        let (code, numbers) = (record.code, record.take_rest());
        // The first number has the bit for `distinct`, and above it the version of the record.
        let first = *numbers.first().ok_or_else(too_short)?;
        let form = self.form(kind, first >> 1, numbers.len())?;
        let mut rest = Record::new(code, &numbers[self.fields(kind, form, numbers)?..], &[]);
        match kind {
            Kind::Expression => {
                let elements = rest.take_rest().iter().map(|&element| self.ctx.meta.int(element.into()));
                self.metadata.slots.extend(elements);
            }
            Kind::Generic => self.members(rest.take_rest())?,
            Kind::Enumerator => {
                let is_signed = self.slot(kind, Key::IsUnsigned).is_null();
                let value = match form.is_former {
                    true if is_signed => complemented(numbers[1]).into(),
                    true => (complemented(numbers[1]) as u64).into(),
                    false => wide(rest.take_rest(), is_signed.then_some(numbers[1]))?,
                };
                *self.slot(kind, Key::Value) = self.wide_slot(value);
            }
            Kind::FixedPointType => self.fraction(&mut rest)?,
            _ => {}
        }
        rest.finish().map_err(|_| Fault::unknown_thing(format!("a further field of a `{kind}`")))?;
        builder::settle_slots(kind, &mut self.metadata.slots);
        self.add_node(kind, first & 1 != 0)
    }

    /// The location of an instruction: a `DILocation` without the first number, whose scope may be null.
    pub(super) fn location(&mut self, record: &mut Record) -> Step<Md> {
        let kind = Kind::Location;
        self.metadata.slots.clear();
        self.metadata.slots.extend_from_slice(kind.default_slots());
        for (field, &slot) in kind.fields().iter().zip(kind.row_slots()) {
            self.metadata.slots[usize::from(slot)] = match (field.ty, record.or_zero()) {
                (_, 0) => Md::NULL,
                (FieldType::Node, reference) => self.used_node(reference - 1)?.into(),
                (_, number) => self.ctx.meta.int(number.into()),
            };
        }
        Ok(self.ctx.meta.intern(kind, &self.metadata.slots).into())
    }

    fn form(&mut self, kind: Kind, version: u64, len: usize) -> Step<Form> {
        let is_former = match kind {
            Kind::Subprogram => {
                let (spelling, is_former) = (&mut self.module.spelling, version & 2 == 0);
                spelling.separate_subprogram_flags = is_former;
                spelling.variables_field &= is_former;
                is_former
            }
            Kind::Enumerator => version & 2 == 0,
            Kind::GlobalVariable => version < 2,
            Kind::CompileUnit => self.dialect.has_gnu_pubnames(),
            Kind::Module => len < 8,
            Kind::TemplateValueParameter => len < 6,
            Kind::StringType => len < 9,
            _ => false,
        };
        // The bits that releases 5 to 22 may set, or the newest version that they write.
        let newest = match kind {
            Kind::Subprogram | Kind::Enumerator | Kind::CompositeType | Kind::Expression => 3,
            Kind::Subrange | Kind::GlobalVariable => 2,
            _ => 1,
        };
        if version > newest {
            return Err(Fault::unknown(&format!("a form of `{kind}`"), version));
        }
        require(
            kind != Kind::Expression || version == newest,
            "an expression has a form from before LLVM 5",
        )?;
        Ok(Form {
            is_former,
            refers_to_sizes: version & if kind == Kind::CompositeType { 2 } else { 1 } != 0,
            referred_bounds: if kind == Kind::Subrange && version < 2 {
                version as usize
            } else {
                usize::MAX
            },
        })
    }

    /// Fills the slots that the schema names, and gives how many numbers they account for.
    #[inline]
    fn fields(&mut self, kind: Kind, form: Form, numbers: &[u64]) -> Step<usize> {
        self.metadata.slots.extend_from_slice(kind.default_slots());
        let mut used = 1;
        for (field, &slot) in kind.fields().iter().zip(kind.row_slots()) {
            let Some(position) = field.record.position(form.is_former) else { continue };
            let Some(&number) = numbers.get(position) else {
                require(!field.required, "a node lacks a field that it needs")?;
                continue;
            };
            used = used.max(position + 1);
            let slot = usize::from(slot);
            self.metadata.slots[slot] = match field.record.coding.decode(number) {
                Some(number) => self.field(kind, field, form, number, slot)?,
                None => Md::NULL,
            };
        }
        if kind == Kind::Module && form.is_former && self.dialect.has_isysroot() {
            *self.slot(kind, Key::Isysroot) = std::mem::take(self.slot(kind, Key::Sysroot));
        }
        Ok(used)
    }

    #[inline(always)]
    fn field(&mut self, kind: Kind, field: &Field, form: Form, number: u64, slot: usize) -> Step<Md> {
        let value: i128 = match field.ty {
            FieldType::UnsignedOrNode if !form.refers_to_sizes => number.into(),
            FieldType::SignedOrNode if slot >= form.referred_bounds => match field.key {
                Key::Count => (number as i64).into(),
                _ if number == 0 => return Ok(Md::NULL),
                _ => complemented(number).into(),
            },
            FieldType::Node | FieldType::String | FieldType::UnsignedOrNode | FieldType::SignedOrNode => {
                let md = self.reference(number, slot)?;
                return self.referred_slot(kind, field, md);
            }
            FieldType::Bool => (number != 0).into(),
            FieldType::Unsigned(bits) => {
                require(u128::from(number) >> bits == 0, "a number is too large for its field")?;
                number.into()
            }
            FieldType::Signed(_) => (number as i32).into(),
            FieldType::Flags(_) if field.key == Key::Flags => {
                self.dialect.debug_flags(narrow::<u32>(number)?.into()).into()
            }
            FieldType::Flags(_) | FieldType::Enum(_) | FieldType::Wide => narrow::<u32>(number)?.into(),
        };
        let md = self.ctx.meta.number_slot(field, value);
        Ok(self.ctx.meta.with_bits(field, md, self.metadata.slots[slot]))
    }

    /// The numerator and denominator of a fixed-point type, each after its width and its count of words.
    fn fraction(&mut self, rest: &mut Record) -> Step {
        const SIGNED: Md = Md::small_int(ENCODINGS.known("signed_fixed") as u16);
        let kind = Kind::FixedPointType;
        for key in [Key::Numerator, Key::Denominator] {
            let size = rest.next()?;
            let signed_bits = (*self.slot(kind, Key::Encoding) == SIGNED).then_some(size & 0xffff_ffff);
            let value = wide(rest.take(size >> 32)?, signed_bits)?;
            if *self.slot(kind, Key::FixedPointKind) == builder::RATIONAL {
                *self.slot(kind, key) = self.wide_slot(value);
            }
        }
        Ok(())
    }

    fn wide_slot(&mut self, value: BigInt) -> Md {
        match i128::try_from(&value) {
            Ok(0) => Md::NULL,
            Ok(value) => self.ctx.meta.int(value),
            Err(_) => Md::word(self.ctx.syms.intern(value.to_string().as_bytes())),
        }
    }

    fn slot(&mut self, kind: Kind, key: Key) -> &mut Md {
        &mut self.metadata.slots[kind.slot(key).unwrap_or_default()]
    }
}
