//! Comdats, variables, aliases, ifuncs, and the headers of functions.

use std::collections::VecDeque;

use super::Reader;
use super::budget::LINE;
use super::fault::{Fault, Step, entry, meaning, narrow, require};
use super::record::{Record, alignment};
use crate::ir::{
    ComdatSelection, ConstId, Definition, DllStorage, Function, FunctionHeader, GlobalId, Linkage,
    Properties, Sanitizer, Sym, ThreadLocal, TypeId, UnnamedAddr, Value, Variable, Visibility,
};

#[derive(Default)]
pub(super) struct GlobalTables {
    pub(crate) sections: Vec<Sym>,
    pub(crate) collectors: Vec<Sym>,
    comdats: Vec<Sym>,
    pub(crate) program_space: u32,
    /// The functions whose bodies are yet to come, in their order.
    pub(crate) bodies: VecDeque<GlobalId>,
    /// A global comes before the constants that it holds. These are their value indices plus one, or zero for
    /// none.
    held: Vec<(GlobalId, [u64; 3])>,
}

impl Reader<'_> {
    pub(super) fn comdat(&mut self, record: &mut Record) -> Step {
        use ComdatSelection::*;
        let selections = [Any, Any, ExactMatch, Largest, self.dialect.no_deduplicate(), SameSize];
        let name = self.global_name(record)?;
        self.module.comdats.insert(name, meaning(&selections, record.next()?, "a kind of comdat")?);
        self.globals.comdats.push(name);
        Ok(())
    }

    pub(super) fn variable(&mut self, record: &mut Record) -> Step {
        const CODE_MODELS: [&str; 6] = ["", "tiny", "small", "kernel", "medium", "large"];
        let (name, ty, bits) = (self.global_name(record)?, self.ty(record)?, record.next()?);
        require(bits & 2 != 0, "a variable lacks its type")?;
        let initializer = record.next()?;
        let mut properties = Properties {
            linkage: linkage(record.next()?)?,
            align: alignment(record.next()?)?,
            section: self.section(record.next()?)?,
            visibility: visibility(record.or_zero())?,
            thread_local: thread_local(record.or_zero())?,
            unnamed_addr: unnamed_addr(record.or_zero())?,
            ..Properties::default()
        };
        let externally_initialized = record.or_zero() != 0;
        properties.dll_storage = dll_storage(record.or_zero())?;
        properties.comdat = self.comdat_name(record.or_zero())?;
        let attrs = self.attrs(record.or_zero())?.function;
        properties.dso_local = record.or_zero() != 0;
        properties.partition = self.global_name(record)?;
        let sanitizers = sanitizers(record.or_zero())?;
        let code_model =
            self.ctx.syms.intern(meaning(&CODE_MODELS, record.or_zero(), "a code model")?.as_bytes());
        let constant = bits & 1 != 0;
        let variable =
            Variable { constant, externally_initialized, initializer: None, code_model, sanitizers, attrs };
        let global = self.add_global(name, ty, bits >> 2, properties, Definition::Variable(variable))?;
        self.globals.held.push((global, [initializer, 0, 0]));
        Ok(())
    }

    pub(super) fn function_header(&mut self, record: &mut Record) -> Step {
        let (name, ty) = (self.global_name(record)?, self.ty(record)?);
        require(self.ctx.types.signature(ty).is_some(), "a function's type is not that of a function")?;
        let convention = self.dialect.convention(narrow(record.next()?)?);
        let (is_declaration, linkage) = (record.flag()?, linkage(record.next()?)?);
        let mut header =
            FunctionHeader { convention, attrs: self.attrs(record.next()?)?, ..Default::default() };
        let mut properties = Properties {
            linkage,
            align: alignment(record.next()?)?,
            section: self.section(record.next()?)?,
            visibility: visibility(record.next()?)?,
            ..Properties::default()
        };
        header.gc =
            self.optional_name(|reader| &reader.globals.collectors, record.or_zero(), "a collector")?;
        properties.unnamed_addr = unnamed_addr(record.or_zero())?;
        let prologue = record.or_zero();
        properties.dll_storage = dll_storage(record.or_zero())?;
        properties.comdat = self.comdat_name(record.or_zero())?;
        let (prefix, personality) = (record.or_zero(), record.or_zero());
        properties.dso_local = record.or_zero() != 0;
        let space = record.optional().unwrap_or(self.globals.program_space.into());
        properties.partition = self.global_name(record)?;
        let param = |reader: &Self, index: usize| reader.ctx.types.parts(ty).nth(index + 1);
        header.attrs.params = self.complete_params(header.attrs.params, param);
        let definition = Definition::Function(Box::new(Function { header, body: None }));
        let global = self.add_global(name, ty, space, properties, definition)?;
        self.globals.held.push((global, [prefix, prologue, personality]));
        self.globals.bodies.extend((!is_declaration).then_some(global));
        Ok(())
    }

    pub(super) fn alias(&mut self, record: &mut Record) -> Step {
        self.indirect_symbol(record, Definition::Alias, |record, properties| {
            properties.dll_storage = dll_storage(record.or_zero())?;
            properties.thread_local = thread_local(record.or_zero())?;
            properties.unnamed_addr = unnamed_addr(record.or_zero())?;
            Ok(())
        })
    }

    pub(super) fn ifunc(&mut self, record: &mut Record) -> Step {
        self.indirect_symbol(record, Definition::IFunc, |_, _| Ok(()))
    }

    fn indirect_symbol(
        &mut self,
        record: &mut Record,
        definition: fn(ConstId) -> Definition,
        own_properties: fn(&mut Record, &mut Properties) -> Step,
    ) -> Step {
        let (name, ty) = (self.global_name(record)?, self.ty(record)?);
        let (space, target) = (record.next()?, record.next()?);
        let (linkage, visibility) = (linkage(record.next()?)?, visibility(record.or_zero())?);
        let mut properties = Properties { linkage, visibility, ..Properties::default() };
        own_properties(record, &mut properties)?;
        properties.dso_local = record.or_zero() != 0;
        properties.partition = self.global_name(record)?;
        let unknown_yet = self.ctx.zero(TypeId::PTR);
        let global = self.add_global(name, ty, space, properties, definition(unknown_yet))?;
        self.globals.held.push((global, [target.saturating_add(1), 0, 0]));
        Ok(())
    }

    fn add_global(
        &mut self,
        name: Sym,
        ty: TypeId,
        space: u64,
        properties: Properties,
        definition: Definition,
    ) -> Step<GlobalId> {
        self.budget.ty(self.ctx, ty)?;
        let address_type = self.module.pointer_to(self.ctx, ty, narrow(space)?);
        let global = self.ctx.new_global(name, ty, address_type);
        self.module.define(self.ctx, global, properties, Vec::new(), definition);
        self.values.push(Value::Const(self.ctx.globals[global].address));
        self.budget.spend(LINE).map(|()| global)
    }

    /// Gives each global the constants that it holds.
    pub(super) fn finish_globals(&mut self) -> Step {
        require(self.globals.bodies.is_empty(), "a function that it defines has no body")?;
        for (id, numbers) in std::mem::take(&mut self.globals.held) {
            let mut held = [None; 3];
            for (place, number) in held.iter_mut().zip(numbers).filter(|(_, number)| *number != 0) {
                let constant = self.constant(number - 1)?;
                self.budget.constant(self.ctx, constant)?;
                *place = Some(constant);
            }
            let fits = |constant| {
                self.ctx.types.agree(self.ctx.const_type(constant), self.ctx.globals[id].value_type)
            };
            let is_variable = matches!(self.ctx.globals[id].definition, Definition::Variable(_));
            require(!is_variable || held[0].is_none_or(fits), "a variable's initializer has another type")?;
            let global = &mut self.ctx.globals[id];
            global.attachments.sort_by_key(|attachment| attachment.kind);
            match &mut global.definition {
                Definition::Variable(variable) => variable.initializer = held[0],
                Definition::Alias(target) | Definition::IFunc(target) => *target = held[0].unwrap_or(*target),
                Definition::Function(function) => {
                    [function.header.prefix, function.header.prologue, function.header.personality] = held;
                }
                Definition::Undeclared => {}
            }
        }
        Ok(())
    }

    /// The constant at a position among the values.
    pub(super) fn constant(&self, position: u64) -> Step<ConstId> {
        let value = entry(&self.values, position, "a constant")?;
        value.as_const().ok_or_else(|| Fault::damaged("a local value stands where a constant is needed"))
    }

    /// Reads an offset and a length in the string table. Older releases write neither for a partition.
    fn global_name(&mut self, record: &mut Record) -> Step<Sym> {
        let (start, len): (usize, usize) = (narrow(record.or_zero())?, narrow(record.or_zero())?);
        let name = self.names.ok_or_else(Fault::cut)?.get(start..).and_then(|rest| rest.get(..len));
        let name = name.ok_or_else(|| Fault::damaged("a name lies outside the table of names"))?;
        self.budget.spend(len).map(|()| self.ctx.syms.intern(name))
    }

    fn section(&mut self, number: u64) -> Step<Sym> {
        self.optional_name(|reader| &reader.globals.sections, number, "a section")
    }

    fn comdat_name(&mut self, number: u64) -> Step<Sym> {
        self.optional_name(|reader| &reader.globals.comdats, number, "a comdat")
    }

    fn optional_name(&mut self, table: fn(&Self) -> &[Sym], number: u64, what: &str) -> Step<Sym> {
        number.checked_sub(1).map_or(Ok(Sym::EMPTY), |index| self.listed_name(table, index, what))
    }
}

/// Of two codes for one linkage, the lower is from before comdats. LLVM no longer writes it, but other
/// producers do.
fn linkage(number: u64) -> Step<Linkage> {
    Ok(match number {
        0 => Linkage::External,
        2 => Linkage::Appending,
        3 => Linkage::Internal,
        7 => Linkage::ExternWeak,
        8 => Linkage::Common,
        9 => Linkage::Private,
        12 => Linkage::AvailableExternally,
        1 | 16 => Linkage::Weak,
        10 | 17 => Linkage::WeakOdr,
        4 | 18 => Linkage::LinkOnce,
        11 | 19 => Linkage::LinkOnceOdr,
        _ => return Err(Fault::unknown("a linkage", number)),
    })
}

fn visibility(number: u64) -> Step<Visibility> {
    meaning(&[Visibility::Default, Visibility::Hidden, Visibility::Protected], number, "a visibility")
}

fn dll_storage(number: u64) -> Step<Option<DllStorage>> {
    meaning(&[None, Some(DllStorage::Import), Some(DllStorage::Export)], number, "a kind of DLL storage")
}

fn unnamed_addr(number: u64) -> Step<Option<UnnamedAddr>> {
    meaning(&[None, Some(UnnamedAddr::Global), Some(UnnamedAddr::Local)], number, "a kind of `unnamed_addr`")
}

fn thread_local(number: u64) -> Step<Option<ThreadLocal>> {
    use ThreadLocal::*;
    let models = [None, Some(General), Some(LocalDynamic), Some(InitialExec), Some(LocalExec)];
    meaning(&models, number, "a thread-local model")
}

fn sanitizers(bits: u64) -> Step<Vec<Sanitizer>> {
    const BY_BIT: [Sanitizer; 4] =
        [Sanitizer::NoAddress, Sanitizer::NoHwAddress, Sanitizer::Memtag, Sanitizer::DynamicInit];
    let set = (0..u64::from(u64::BITS - bits.leading_zeros())).filter(|bit| bits >> bit & 1 != 0);
    set.map(|bit| meaning(&BY_BIT, bit, "a sanitizer")).collect()
}
