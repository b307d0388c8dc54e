//! `CloneModule`. It first creates an empty *shell* for each global, so that anything can refer to anything,
//! and then maps their contents, all through one value map.

use foldhash::HashSet;

use super::{Cloner, Mode};
use crate::ir::{
    COMPILE_UNITS, Definition, Function, FunctionHeader, GlobalId, Linkage, MdId, Module, NamedMetadata,
    Properties, Sym, Variable,
};
use crate::transform::release::Fix;
use crate::transform::trace::{Omission, Step, Via};

impl Cloner<'_> {
    /// With `only`, the other definitions become declarations.
    pub(super) fn module(&mut self, source: &Module, only: Option<&HashSet<GlobalId>>) -> Module {
        let mut clone = Module {
            source_filename: if self.behaviour.has(Fix::CopySourceFilename) {
                source.source_filename
            } else {
                source.id
            },
            assembly: source.assembly.clone(),
            comdats: source.comdats.clone(),
            id: source.id,
            data_layout: source.data_layout,
            triple: source.triple,
            spelling: source.spelling,
            ..Module::default()
        };
        let ifuncs = if self.behaviour.has(Fix::CloneIfuncs) { &source.ifuncs[..] } else { &[] };
        source.ifuncs[ifuncs.len()..]
            .iter()
            .for_each(|&ifunc| self.mapper.trace.record(Omission::Ifunc(ifunc)));
        if clone.source_filename != source.source_filename {
            self.mapper.trace.record(Omission::SourceFilename);
        }
        let shells = |cloner: &mut Self, clone: &mut Module, globals: &[GlobalId]| -> Vec<Shell> {
            globals
                .iter()
                .map(|&global| cloner.shell(clone, global, only.is_none_or(|only| only.contains(&global))))
                .collect()
        };
        let [variables, functions, aliases, ifuncs] =
            [&source.variables[..], &source.functions, &source.aliases, ifuncs]
                .map(|globals| shells(self, &mut clone, globals));

        // With `CloneFunctionChangeType` nothing is pinned here, so it no longer matters that variables came
        // first.
        let is_redesigned = self.behaviour.has(Fix::CloneChangeTypes);
        let (early, late) = if is_redesigned { (&[][..], &variables[..]) } else { (&variables[..], &[][..]) };
        early.iter().for_each(|&shell| self.fill_variable(shell));
        for shell in functions {
            self.fill_function(shell, if is_redesigned { Mode::ClonedModule } else { Mode::FreshTrue });
        }
        for shell in aliases.into_iter().chain(ifuncs) {
            self.map_target(shell.image);
        }
        self.named_metadata(source, &mut clone);
        late.iter().for_each(|&shell| self.fill_variable(shell));
        clone
    }

    /// Adds a global like `global` to `clone`, still without a body, initializer or attachments.
    fn shell(&mut self, clone: &mut Module, global: GlobalId, is_wanted: bool) -> Shell {
        let ctx = &mut *self.mapper.ctx;
        let original = &ctx.globals[global];
        let is_declaration = original.is_declaration();
        // The filter is not asked about ifuncs.
        let is_defined =
            (is_wanted || matches!(original.definition, Definition::IFunc(_))) && !is_declaration;
        let definition = match &original.definition {
            Definition::Variable(variable) => {
                Definition::Variable(Variable { initializer: None, ..variable.clone() })
            }
            Definition::Function(function) => {
                let header = FunctionHeader {
                    personality: function.header.personality.filter(|_| is_declaration),
                    ..function.header
                };
                Definition::Function(Box::new(Function { header, body: None }))
            }
            alias if is_defined => alias.clone(),
            _ => return Shell { global, image: self.declare(clone, global), is_declaration, is_defined },
        };
        let linkage =
            if is_defined || is_declaration { original.properties.linkage } else { Linkage::External };
        let comdat = if is_defined { original.properties.comdat } else { Sym::EMPTY };
        let properties = Properties { linkage, comdat, ..original.properties };

        let image = ctx.new_global_like(global, original.name, original.value_type);
        (ctx.globals[image].properties, ctx.globals[image].definition) = (properties, definition);
        clone.add(ctx, image);
        self.mapper.map_global(global, image);
        if is_defined {
            self.mapper.bodies[global] = image.into();
        }
        Shell { global, image, is_declaration, is_defined }
    }

    /// Adds a bare external declaration of `global` to `target`, as its image.
    pub(super) fn declare(&mut self, target: &mut Module, global: GlobalId) -> GlobalId {
        let ctx = &mut *self.mapper.ctx;
        let original = &ctx.globals[global];
        let (ty, thread_local) = (original.value_type, original.properties.thread_local);
        let image = ctx.new_global_like(global, original.name, ty);
        if ctx.types.signature(ty).is_some() {
            ctx.globals[image].definition = Definition::Function(Box::default());
        } else {
            ctx.globals[image].definition = Definition::Variable(Variable::default());
            ctx.globals[image].properties.thread_local = thread_local;
        }
        target.add(ctx, image);
        self.mapper.map_global(global, image);
        image
    }

    fn fill_variable(&mut self, shell: Shell) {
        if shell.is_defined || self.behaviour.has(Fix::KeepVariableDeclarationAttachments) {
            self.mapper.reuses_distinct = !self.behaviour.has(Fix::CloneChangeTypes);
            self.mapper.attachments(shell.global, shell.image);
            self.mapper.reuses_distinct = false;
        } else {
            self.drop_attachments(shell);
        }
        let initializer =
            self.mapper.ctx.globals[shell.global].operands().next().filter(|_| shell.is_defined);
        let initializer = initializer.map(|initializer| self.mapper.constant(initializer));
        if let Definition::Variable(variable) = &mut self.mapper.ctx.globals[shell.image].definition {
            variable.initializer = initializer;
        }
    }

    fn fill_function(&mut self, shell: Shell, mode: Mode) {
        if shell.is_defined {
            self.body_into(shell.global, shell.image, mode, &[]);
            let globals = &mut self.mapper.ctx.globals;
            globals[shell.image].properties.comdat = globals[shell.global].properties.comdat;
        } else if shell.is_declaration && self.behaviour.has(Fix::KeepFunctionDeclarationAttachments) {
            self.mapper.attachments(shell.global, shell.image);
        } else {
            self.drop_attachments(shell);
        }
    }

    /// A definition that the filter leaves out is meant to lose its attachments.
    fn drop_attachments(&mut self, shell: Shell) {
        if shell.is_declaration && !self.mapper.ctx.globals[shell.global].attachments.is_empty() {
            self.mapper.trace.record(Step::AttachmentsDropped { global: shell.global });
        }
    }

    fn map_target(&mut self, image: GlobalId) {
        let mut definition =
            std::mem::replace(&mut self.mapper.ctx.globals[image].definition, Definition::Undeclared);
        if let Definition::Alias(target) | Definition::IFunc(target) = &mut definition {
            *target = self.mapper.constant(*target);
        }
        self.mapper.ctx.globals[image].definition = definition;
    }

    fn named_metadata(&mut self, source: &Module, clone: &mut Module) {
        self.list_units(clone);
        let merges_units =
            self.behaviour.has(Fix::ListClonedUnits) && !self.behaviour.has(Fix::CloneChangeTypes);
        for &NamedMetadata { name, ref nodes } in &source.named_metadata {
            self.mapper.trace.record(Step::Named { name });
            let mut nodes: Vec<MdId> =
                nodes.iter().map(|&node| self.mapper.node(node, Via::Named(name))).collect();
            if merges_units && self.mapper.ctx.syms[name] == *COMPILE_UNITS.as_bytes() {
                let listed = self.units.get_or_insert_default();
                nodes.retain(|&unit| listed.insert(unit));
                clone.named_mut(name).append(&mut nodes);
            } else {
                clone.named_metadata.push(NamedMetadata { name, nodes });
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Shell {
    global: GlobalId,
    image: GlobalId,
    /// The original is only declared.
    is_declaration: bool,
    /// The image is to be a definition.
    is_defined: bool,
}
