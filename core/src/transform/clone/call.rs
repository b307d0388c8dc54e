//! What is to be cloned, and by which of LLVM's functions.

use foldhash::HashSet;

use super::Caller;
use crate::ir::{BlockId, ConstId, GlobalId, keywords};
use crate::strings::missing;
use crate::transform::release::{Behaviour, Fix};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CloneCall {
    /// `CloneModule`. With `only`, the other definitions become declarations.
    Module { only: Option<HashSet<GlobalId>> },
    /// `CloneFunction`, with the parameters at some positions mapped to constants.
    Function { function: GlobalId, constants: Vec<(u32, ConstId)>, caller: Caller },
    /// `CloneFunctionInto`
    FunctionInto { function: GlobalId, mode: Mode, caller: Caller },
    /// `CloneBasicBlock`
    Block { function: GlobalId, block: BlockId },
}

keywords! {
    /// How `CloneFunctionInto` is called. The first four modes are those of LLVM 5 to 12: they say whether
    /// the target is in the same module or a fresh one, and give the `ModuleLevelChanges` argument. The next
    /// four are the values of `CloneFunctionChangeType`, from LLVM 13 on.
    pub enum Mode {
        SameFalse = b"same-false", SameTrue = b"same-true", FreshFalse = b"fresh-false", FreshTrue = b"fresh-true",
        LocalChangesOnly = b"LocalChangesOnly", GlobalChanges = b"GlobalChanges",
        DifferentModule = b"DifferentModule", ClonedModule = b"ClonedModule",
        /// No release has this mode. No metadata is copied, as the original is about to give up its body.
        ExtractingFunctions = b"ExtractingFunctions",
    }
}

impl Mode {
    /// The modes that exist under `behaviour`.
    pub(crate) fn all_under(behaviour: Behaviour) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |mode| mode.under(behaviour) == *mode)
    }

    /// This mode, or if `behaviour` lacks it, the one that a caller would pass there.
    pub(crate) fn under(self, behaviour: Behaviour) -> Self {
        use Mode::*;
        match (self, behaviour.has(Fix::CloneChangeTypes)) {
            (ExtractingFunctions, _) if behaviour.has(Fix::ExtractingFunctions) => self,
            (ExtractingFunctions | SameFalse, true) => LocalChangesOnly,
            (SameTrue, true) => GlobalChanges,
            (FreshFalse | FreshTrue, true) => DifferentModule,
            (ExtractingFunctions, false) => SameFalse,
            (LocalChangesOnly | GlobalChanges, false) => SameTrue,
            (DifferentModule | ClonedModule, false) => FreshTrue,
            _ => self,
        }
    }

    /// Whether the target is in another module.
    pub(crate) fn leaves_module(self) -> bool {
        matches!(self, Self::FreshFalse | Self::FreshTrue | Self::DifferentModule | Self::ClonedModule)
    }

    pub(super) fn is_change_type(self) -> bool {
        (Self::LocalChangesOnly..=Self::ClonedModule).contains(&self)
    }
}

impl std::str::FromStr for Mode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = || Self::ALL.iter().map(|mode| mode.word());
        Self::from_word(name.as_bytes()).ok_or_else(|| missing("mode", name, names(), "there is"))
    }
}

impl CloneCall {
    /// LLVM's name for it: `CloneModule`, or `CloneFunctionInto (GlobalChanges)`.
    pub(crate) fn function_name(&self, behaviour: Behaviour) -> String {
        match self {
            Self::Module { .. } => "CloneModule".into(),
            Self::Function { .. } => "CloneFunction".into(),
            Self::FunctionInto { mode, .. } => format!("CloneFunctionInto ({})", mode.under(behaviour)),
            Self::Block { .. } => "CloneBasicBlock".into(),
        }
    }
}
