//! Global values: variables, functions, aliases and ifuncs.

use cranelift_entity::entity_impl;

use super::{
    AttachKind, Attachment, AttrList, AttrSet, Body, CallingConvention, ConstId, ConstKind, Context, MdId,
    Sym, Type, TypeId, keywords,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlobalId(u32);
entity_impl!(GlobalId);

keywords! {
    #[derive(Default)]
    pub(crate) enum Linkage {
        #[default]
        External = b"external",
        Private = b"private", Internal = b"internal", AvailableExternally = b"available_externally",
        LinkOnce = b"linkonce", LinkOnceOdr = b"linkonce_odr", Weak = b"weak", WeakOdr = b"weak_odr",
        Common = b"common", Appending = b"appending", ExternWeak = b"extern_weak",
    }
}

impl Linkage {
    pub(crate) fn is_local(self) -> bool {
        matches!(self, Self::Private | Self::Internal)
    }

    pub(crate) fn suits_declaration(self) -> bool {
        matches!(self, Self::External | Self::ExternWeak)
    }
}

keywords! {
    #[derive(Default)]
    pub(crate) enum Visibility { #[default] Default = b"default", Hidden = b"hidden", Protected = b"protected" }
}

keywords! {
    pub(crate) enum DllStorage { Import = b"dllimport", Export = b"dllexport" }
}

keywords! {
    /// The general model is written as a bare `thread_local`.
    pub(crate) enum ThreadLocal {
        General = b"", LocalDynamic = b"localdynamic", InitialExec = b"initialexec", LocalExec = b"localexec",
    }
}

keywords! {
    pub(crate) enum UnnamedAddr { Global = b"unnamed_addr", Local = b"local_unnamed_addr" }
}

keywords! {
    pub(crate) enum Sanitizer {
        NoAddress = b"no_sanitize_address", NoHwAddress = b"no_sanitize_hwaddress",
        Memtag = b"sanitize_memtag", DynamicInit = b"sanitize_address_dyninit",
    }
}

/// A power of two, or none if the text gave none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Align(u8);

impl Align {
    pub(crate) const NONE: Self = Self(0);

    /// `bytes` is a power of two, or zero for none.
    pub(crate) fn new(bytes: u64) -> Self {
        Self(bytes.checked_ilog2().map_or(0, |log| log as u8 + 1))
    }

    pub(crate) fn bytes(self) -> Option<u64> {
        self.0.checked_sub(1).map(|log| 1 << log)
    }
}

/// What may be written between a global's name and its kind, and after its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Properties {
    pub(crate) linkage: Linkage,
    pub(crate) dso_local: bool,
    pub(crate) visibility: Visibility,
    pub(crate) dll_storage: Option<DllStorage>,
    pub(crate) thread_local: Option<ThreadLocal>,
    pub(crate) unnamed_addr: Option<UnnamedAddr>,
    pub(crate) section: Sym,
    pub(crate) partition: Sym,
    /// The name of the comdat, whose selection kind the module has.
    pub(crate) comdat: Sym,
    pub(crate) align: Align,
}

impl Properties {
    /// Whether the linkage or visibility implies `dso_local`.
    pub(crate) fn implies_dso_local(&self) -> bool {
        self.linkage.is_local()
            || (self.visibility != Visibility::Default && self.linkage != Linkage::ExternWeak)
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Global {
    /// Empty for a numbered global.
    pub name: Sym,
    /// The constant that stands for this global, and its pointer type.
    pub(crate) address: ConstId,
    pub(crate) address_type: TypeId,
    pub(crate) value_type: TypeId,
    pub(crate) properties: Properties,
    /// In the order of their kinds. A kind can occur more than once.
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) definition: Definition,
}

#[derive(Clone, Debug, Hash)]
pub(crate) enum Definition {
    /// Used, but in no module's lists. In a module that was read without error, this is an intrinsic.
    Undeclared,
    Variable(Variable),
    Function(Box<Function>),
    Alias(ConstId),
    IFunc(ConstId),
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Variable {
    pub(crate) constant: bool,
    pub(crate) externally_initialized: bool,
    pub(crate) initializer: Option<ConstId>,
    pub(crate) code_model: Sym,
    /// In the order LLVM prints them.
    pub(crate) sanitizers: Vec<Sanitizer>,
    pub(crate) attrs: AttrSet,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Function {
    pub(crate) header: FunctionHeader,
    /// A declaration has none.
    pub(crate) body: Option<Body>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FunctionHeader {
    pub(crate) convention: CallingConvention,
    pub(crate) attrs: AttrList,
    pub(crate) gc: Sym,
    pub(crate) prefix: Option<ConstId>,
    pub(crate) prologue: Option<ConstId>,
    pub(crate) personality: Option<ConstId>,
}

impl Global {
    pub(crate) fn function(&self) -> Option<&Function> {
        match &self.definition {
            Definition::Function(function) => Some(function),
            _ => None,
        }
    }

    pub(crate) fn function_mut(&mut self) -> Option<&mut Function> {
        match &mut self.definition {
            Definition::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn body(&self) -> Option<&Body> {
        self.function()?.body.as_ref()
    }

    pub fn body_mut(&mut self) -> Option<&mut Body> {
        self.function_mut()?.body.as_mut()
    }

    pub(crate) fn is_declaration(&self) -> bool {
        match &self.definition {
            Definition::Undeclared => true,
            Definition::Variable(variable) => variable.initializer.is_none(),
            Definition::Function(function) => function.body.is_none(),
            Definition::Alias(_) | Definition::IFunc(_) => false,
        }
    }

    /// The first node attached as `kind`.
    pub(crate) fn attachment(&self, kind: AttachKind) -> Option<MdId> {
        self.attachments.iter().find(|attachment| attachment.kind == kind).map(|attachment| attachment.node)
    }

    /// The constants it holds outside a body: an initializer, an aliasee, a personality and so on.
    pub(crate) fn operands(&self) -> impl Iterator<Item = ConstId> + use<> {
        let operands = match &self.definition {
            Definition::Undeclared => [None; 3],
            Definition::Variable(variable) => [variable.initializer, None, None],
            Definition::Alias(target) | Definition::IFunc(target) => [Some(*target), None, None],
            Definition::Function(function) => {
                [function.header.personality, function.header.prefix, function.header.prologue]
            }
        };
        operands.into_iter().flatten()
    }
}

impl Context {
    /// An undeclared global with default properties, in no module yet.
    pub(crate) fn new_global(&mut self, name: Sym, value_type: TypeId, address_type: TypeId) -> GlobalId {
        let address = self.consts.intern(TypeId::VOID, ConstKind::Global(self.globals.next_key()), &[]);
        self.globals.push(Global {
            name,
            address,
            address_type,
            value_type,
            properties: Properties::default(),
            attachments: Vec::new(),
            definition: Definition::Undeclared,
        })
    }

    /// Like [`Self::new_global`], in the address space of `model` and with its kind of pointer.
    pub(crate) fn new_global_like(&mut self, model: GlobalId, name: Sym, value_type: TypeId) -> GlobalId {
        let address_type = self.address_type_like(model, value_type);
        self.new_global(name, value_type, address_type)
    }

    /// Moves a global that has no uses yet.
    pub(crate) fn set_address_space(&mut self, global: GlobalId, space: u32) {
        if let Type::Pointer { pointee, .. } = self.types[self.globals[global].address_type] {
            self.globals[global].address_type = self.types.pointer(pointee, space);
        }
    }

    /// A pointer to `value_type`, of the same kind as the address of `model`.
    pub(crate) fn address_type_like(&mut self, model: GlobalId, value_type: TypeId) -> TypeId {
        let is_typed =
            matches!(self.types[self.globals[model].address_type], Type::Pointer { pointee: Some(_), .. });
        self.types.pointer(is_typed.then_some(value_type), self.address_space(model))
    }

    pub(crate) fn address_space(&self, global: GlobalId) -> u32 {
        self.types.pointer_space(self.globals[global].address_type).unwrap_or(0)
    }
}
