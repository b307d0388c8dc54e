//! `CloneFunction` and `CloneFunctionInto`.

use foldhash::HashSet;

use super::{Cloner, Mode};
use crate::ir::{
    AttrSet, COMPILE_UNITS, ConstId, Context, DEBUG_INFO_VERSION, Definition, Function, GlobalId, InstId,
    Kind, MODULE_FLAGS, Md, MdId, Module, Properties, Sym, TypeId, Value,
};
use crate::transform::mapper::{Locals, Search};
use crate::transform::release::Fix;
use crate::transform::trace::{Omission, Policy, Step, UnitLister, Via};

/// The merge behaviour that the fresh module's version flag gets.
const FLAG_WARNING: i64 = 2;

impl Cloner<'_> {
    /// `CloneFunction`. The parameters at the given positions become constants, and are left out.
    pub(super) fn function(
        &mut self,
        module: &Module,
        function: GlobalId,
        constants: &[(u32, ConstId)],
    ) -> Module {
        let has_subprogram = self.mapper.ctx.subprogram(function).is_some();
        let mode = match self.behaviour.has(Fix::CloneChangeTypes) {
            false if has_subprogram => Mode::SameTrue,
            false => Mode::SameFalse,
            true => Mode::LocalChangesOnly,
        };
        let name = unused_name(self.mapper.ctx, module, self.mapper.ctx.globals[function].name);
        let clone = self.copy_function(function, name, mode, constants);
        self.beside(module, function, clone)
    }

    /// `CloneFunctionInto`, with `NAME.clone` or a declaration in a fresh module as its target.
    pub(super) fn function_into(&mut self, module: &Module, function: GlobalId, mode: Mode) -> Module {
        if mode.leaves_module() {
            let mut fresh = self.fresh_module(module);
            let clone = self.mapper.lineage.image(function).unwrap_or(function);
            self.mapper.bodies[function] = clone.into();
            self.body_into(function, clone, mode, &[]);
            self.list_units(&mut fresh);
            self.mapper.trace.record(Omission::Units(match mode {
                Mode::ClonedModule => UnitLister::Caller,
                Mode::DifferentModule | Mode::FreshTrue if self.behaviour.has(Fix::ListClonedUnits) => {
                    UnitLister::Search
                }
                _ => UnitLister::Nobody,
            }));
            return fresh;
        }
        let ctx = &mut *self.mapper.ctx;
        let name = ctx.syms.with_suffix(ctx.globals[function].name, ".clone");
        let name = unused_name(ctx, module, name);
        let clone = self.copy_function(function, name, mode, &[]);
        let space = if self.has_parent { module.address_space(self.mapper.ctx, 'P') } else { 0 };
        self.mapper.ctx.set_address_space(clone, space);
        self.beside(module, function, clone)
    }

    /// A clone of a function, made in one of the modes that stay within the module. It is in no
    /// module's list yet.
    pub(crate) fn copy_function(
        &mut self,
        function: GlobalId,
        name: Sym,
        mode: Mode,
        constants: &[(u32, ConstId)],
    ) -> GlobalId {
        let ctx = &mut *self.mapper.ctx;
        let mut ty = ctx.globals[function].value_type;
        if let Some(signature) = ctx.types.signature(ty) {
            let params = without(&ctx.types.lists[signature.params], constants);
            ty = ctx.types.function(signature.result, &params, signature.variadic);
        }
        let clone = ctx.new_global_like(function, name, ty);
        self.body_into(function, clone, mode, constants);
        clone
    }

    fn beside(&mut self, module: &Module, function: GlobalId, clone: GlobalId) -> Module {
        self.mapper.lineage.within = Some(function);
        let mut result = module.clone();
        result.functions.push(clone);
        result
    }

    /// `CloneFunctionInto` itself: makes `clone` a definition like `function`, in no comdat.
    pub(super) fn body_into(
        &mut self,
        function: GlobalId,
        clone: GlobalId,
        mode: Mode,
        constants: &[(u32, ConstId)],
    ) {
        let original = &self.mapper.ctx.globals[function];
        let Some(Function { mut header, body: Some(mut body) }) = original.function().cloned() else {
            return;
        };
        self.mapper.ctx.globals[clone].properties = Properties { comdat: Sym::EMPTY, ..original.properties };

        let maps_data = self.behaviour.has(Fix::MapPrefixData);
        for (constant, is_mapped) in [
            (&mut header.personality, true),
            (&mut header.prefix, maps_data),
            (&mut header.prologue, maps_data),
        ] {
            *constant =
                constant.map(|constant| if is_mapped { self.mapper.constant(constant) } else { constant });
        }
        let replaced = |&(position, constant): &(u32, ConstId)| {
            (Value::Local(body.params[position as usize]), Value::Const(constant))
        };
        let locals: Locals = constants.iter().map(replaced).collect();
        if !constants.is_empty() {
            let attrs = &mut self.mapper.ctx.attrs;
            let kept: Vec<AttrSet> = without(attrs.params(header.attrs.params), constants);
            header.attrs.params = attrs.intern_params(&kept);
            body.params = without(&body.params, constants);
        }

        self.mapper.own_subprogram = self.mapper.ctx.subprogram(function).filter(|_| !mode.leaves_module());
        self.mapper.search = Search::Skipped;
        let units = match mode {
            Mode::ExtractingFunctions => {
                self.mapper.trace.record(Omission::OwnSubprogram);
                self.begin(function, Policy::KeepAll);
                self.mapper.attachments(function, clone);
                Vec::new()
            }
            _ if mode.is_change_type() => self.prepare_by_change_type(function, clone, mode),
            _ => self.prepare_by_flag(function, clone, mode),
        };
        // Within a module, a block address in the header or an attachment stays the original's.
        self.mapper.bodies[function] = clone.into();
        let insts: Vec<InstId> = body.walk().collect();
        self.mapper.instructions(function, &mut body, &insts, &insts, &locals);
        self.mapper.ctx.globals[clone].definition =
            Definition::Function(Box::new(Function { header, body: Some(body) }));
        self.mapper.lineage.bodies.push((function, clone));

        self.mapper.search = Search::Outside;

        let lists_units = mode == Mode::DifferentModule || (mode.leaves_module() && !units.is_empty());
        if lists_units && self.behaviour.has(Fix::ListClonedUnits) {
            self.note_units(units, mode);
        }
    }

    /// LLVM 10 to 12 list the original units in the target, and later releases list their images.
    fn note_units(&mut self, units: Vec<MdId>, mode: Mode) {
        let via = Via::Named(self.mapper.ctx.syms.intern(COMPILE_UNITS.as_bytes()));
        let listed = self.units.get_or_insert_default();
        for unit in units {
            let image = if mode.is_change_type() { self.mapper.node(unit, via) } else { unit };
            if listed.insert(image) {
                self.mapper.trace.record(Step::Listed { unit, image });
            }
        }
    }

    pub(super) fn list_units(&mut self, target: &mut Module) {
        if let Some(units) = &self.units {
            target.named_mut(self.mapper.ctx.syms.intern(COMPILE_UNITS.as_bytes())).extend(units);
        }
    }

    /// A module such as a JIT starts from. It has the source's target and debug info version, and a bare
    /// declaration of each of its globals.
    fn fresh_module(&mut self, source: &Module) -> Module {
        let ctx = &mut *self.mapper.ctx;
        let id = ctx.syms.intern(b"fresh");
        let Module { data_layout, triple, spelling, .. } = *source;
        let mut fresh =
            Module { id, source_filename: id, data_layout, triple, spelling, ..Module::default() };
        if let Some(version) = source.flag(ctx, DEBUG_INFO_VERSION).filter(|&version| version != 0) {
            let name = Md::string(ctx.syms.intern(DEBUG_INFO_VERSION.as_bytes()));
            let slots =
                [ctx.int(TypeId::I32, FLAG_WARNING).into(), name, ctx.int(TypeId::I32, version).into()];
            let flag = ctx.meta.intern(Kind::Tuple, &slots);
            fresh.named_mut(ctx.syms.intern(MODULE_FLAGS.as_bytes())).push(flag);
        }
        let program_space = source.address_space(ctx, 'P');
        for global in source.globals() {
            let declaration = self.declare(&mut fresh, global);
            let ctx = &mut *self.mapper.ctx;
            if ctx.globals[declaration].function().is_some() {
                ctx.set_address_space(declaration, program_space);
            }
            // LLVM gives an intrinsic its attributes from a table. Ours are those it was written with.
            let is_intrinsic = ctx.syms[ctx.globals[global].name].starts_with(b"llvm.");
            let written =
                ctx.globals[global].function().filter(|_| is_intrinsic).map(|function| function.header.attrs);
            if let Some((attrs, function)) = written.zip(ctx.globals[declaration].function_mut()) {
                function.header.attrs = attrs;
            }
        }
        fresh
    }
}

/// `items`, less those at the positions that `constants` replace.
fn without<T: Copy>(items: &[T], constants: &[(u32, ConstId)]) -> Vec<T> {
    let replaced: HashSet<u32> = constants.iter().map(|constant| constant.0).collect();
    items
        .iter()
        .zip(0..)
        .filter(|(_, position)| !replaced.contains(position))
        .map(|(&item, _)| item)
        .collect()
}

/// `name`, or if a global has it, `name.1` or the next that is free.
fn unused_name(ctx: &mut Context, module: &Module, name: Sym) -> Sym {
    let taken: HashSet<Sym> =
        module.globals().map(|global| ctx.globals[global].name).filter(|name| !name.is_empty()).collect();
    // PTX allows no dot in a name.
    let separator = if ctx.syms[module.triple].starts_with(b"nvptx") { "" } else { "." };
    ctx.syms.first_unused(name, separator, |name| taken.contains(&name))
}
