//! The table of types.

use std::fmt::Write;

use foldhash::HashMap;

use super::Reader;
use super::fault::{Fault, Step, at, entry, narrow, require};
use super::record::Record;
use super::stream::Block;
use crate::ir::{NamedStruct, Primitive, Sym, Type, TypeId};
use crate::limits;

const COUNT: u64 = 1;
const OPAQUE_STRUCT: u64 = 6;
const INTEGER: u64 = 7;
const TYPED_POINTER: u64 = 8;
const ARRAY: u64 = 11;
const VECTOR: u64 = 12;
const STRUCT: u64 = 18;
const NAME: u64 = 19;
const NAMED_STRUCT: u64 = 20;
const FUNCTION: u64 = 21;
const POINTER: u64 = 25;
const TARGET: u64 = 26;

fn primitive(code: u64) -> Option<Primitive> {
    Some(match code {
        2 => Primitive::Void,
        3 => Primitive::Float,
        4 => Primitive::Double,
        5 => Primitive::Label,
        10 => Primitive::Half,
        13 => Primitive::X86Fp80,
        14 => Primitive::Fp128,
        15 => Primitive::PpcFp128,
        16 => Primitive::Metadata,
        17 => Primitive::X86Mmx,
        22 => Primitive::Token,
        23 => Primitive::BFloat,
        24 => Primitive::X86Amx,
        _ => return None,
    })
}

#[derive(Default)]
struct Table {
    types: Vec<TypeId>,
    /// Types that are used before their record. Only a named struct can be.
    awaited: HashMap<u64, TypeId>,
    /// The name of the next named struct or target type.
    name: Sym,
    /// Whether the table has a typed pointer, and whether it has an opaque one.
    pointers: (bool, bool),
}

impl Reader<'_> {
    pub(super) fn type_table(&mut self, block: Block) -> Step {
        require(self.types.is_none(), "it has two tables of types")?;
        let mut table = Table::default();
        self.records(block, |reader, record| {
            match record.code {
                COUNT => _ = record.next()?,
                NAME => table.name = reader.text(record.take_rest()),
                _ => reader.type_record(&mut table, record).map(|ty| table.types.push(ty))?,
            }
            Ok(())
        })?;
        require(table.awaited.is_empty(), "a type that is used before its record is no named struct")?;
        for &ty in &table.types {
            let body =
                if let Type::Named(id) = self.ctx.types[ty] { self.ctx.types.structs[id].body } else { None };
            self.budget.ty(self.ctx, body.unwrap_or(ty))?;
        }
        let (spelling, (has_typed, has_opaque)) = (&mut self.module.spelling, table.pointers);
        spelling.typed_pointers = has_typed || spelling.typed_pointers && !has_opaque;
        self.types = Some(table.types);
        Ok(())
    }

    /// The type that the record's next number names.
    #[inline]
    pub(super) fn ty(&self, record: &mut Record) -> Step<TypeId> {
        entry(self.types.as_deref().unwrap_or_default(), record.next()?, "a type")
    }

    fn type_record(&mut self, table: &mut Table, record: &mut Record) -> Step<TypeId> {
        let ty = match record.code {
            INTEGER => match record.next()? {
                bits @ 1..=limits::INTEGER_BITS => Type::Int(bits as u32),
                _ => return Err(Fault::damaged("an integer type has a width that none can have")),
            },
            TYPED_POINTER => {
                table.pointers.0 = true;
                let pointee = self.part(table, record.next()?);
                return Ok(self.ctx.types.pointer(Some(pointee), narrow(record.or_zero())?));
            }
            POINTER => {
                table.pointers.1 = true;
                Type::Pointer { pointee: None, space: narrow(record.next()?)? }
            }
            ARRAY => Type::Array { len: record.next()?, element: self.part(table, record.next()?) },
            VECTOR => Type::Vector {
                len: narrow(record.next()?)?,
                element: self.part(table, record.next()?),
                scalable: record.or_zero() != 0,
            },
            FUNCTION => {
                let (variadic, result) = (record.flag()?, self.part(table, record.next()?));
                let params = self.parts(table, record.take_rest());
                return Ok(self.ctx.types.function(result, &params, variadic));
            }
            STRUCT => return self.struct_body(table, record),
            NAMED_STRUCT | OPAQUE_STRUCT => {
                let body = Some(self.struct_body(table, record)?).filter(|_| record.code == NAMED_STRUCT);
                let position = table.types.len() as u64;
                let ty = self.part(table, position);
                table.awaited.remove(&position);
                if let Type::Named(id) = self.ctx.types[ty] {
                    self.ctx.types.structs[id] = NamedStruct { name: std::mem::take(&mut table.name), body };
                }
                return Ok(ty);
            }
            TARGET => {
                let (types, mut numbers) = (self.parts(table, record.counted()?), String::new());
                record.take_rest().iter().for_each(|number| _ = write!(numbers, ", {number}"));
                Type::Target {
                    name: std::mem::take(&mut table.name),
                    types: self.ctx.types.lists.intern(&types),
                    numbers: self.ctx.syms.intern(numbers.as_bytes()),
                }
            }
            code => Type::Primitive(primitive(code).ok_or_else(|| Fault::unknown("a type", code))?),
        };
        Ok(self.ctx.types.intern(ty))
    }

    fn struct_body(&mut self, table: &mut Table, record: &mut Record) -> Step<TypeId> {
        let (packed, fields) = (record.flag()?, self.parts(table, record.take_rest()));
        Ok(self.ctx.types.structure(&fields, packed))
    }

    fn parts(&mut self, table: &mut Table, positions: &[u64]) -> Vec<TypeId> {
        positions.iter().map(|&position| self.part(table, position)).collect()
    }

    fn part(&mut self, table: &mut Table, position: u64) -> TypeId {
        at(&table.types, position).unwrap_or_else(|| {
            *table.awaited.entry(position).or_insert_with(|| self.ctx.types.new_struct(Sym::EMPTY))
        })
    }
}
