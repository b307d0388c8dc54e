//! What is to be cloned, and how the names that a user gives come to mean that.

use foldhash::{HashMap, HashSet};

use crate::format::text::{self, Numbering, Printer};
use crate::ir::{BlockId, ConstId, Context, GlobalId, Module, keywords};
use crate::protocol;
use crate::strings::did_you_mean;
use crate::transform::release::{Behaviour, Fix};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CloneCall {
    /// `CloneModule`. With `only`, the other definitions become declarations.
    Module { only: Option<HashSet<GlobalId>> },
    /// `CloneFunction`, with the parameters at some positions mapped to constants.
    Function { function: GlobalId, constants: Vec<(u32, ConstId)> },
    /// `CloneFunctionInto`
    FunctionInto { function: GlobalId, mode: Mode },
    /// `CloneBasicBlock`
    Block { function: GlobalId, block: BlockId },
}

keywords! {
    /// How `CloneFunctionInto` is called. The first four are LLVM 5 to 12: the target's module, and
    /// the value of `ModuleLevelChanges`. The next four are the `CloneFunctionChangeType` of 13 on.
    pub enum Mode {
        SameFalse = b"same-false", SameTrue = b"same-true", FreshFalse = b"fresh-false", FreshTrue = b"fresh-true",
        LocalChangesOnly = b"LocalChangesOnly", GlobalChanges = b"GlobalChanges",
        DifferentModule = b"DifferentModule", ClonedModule = b"ClonedModule",
        /// In no release. Nothing is copied, as the original is about to give up its body.
        ExtractingFunctions = b"ExtractingFunctions",
    }
}

impl Mode {
    /// The modes that exist under `behaviour`.
    pub fn all_under(behaviour: Behaviour) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |mode| mode.under(behaviour) == *mode)
    }

    /// This mode, or if `behaviour` lacks it, the one that a caller would pass there.
    pub fn under(self, behaviour: Behaviour) -> Self {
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
    pub fn leaves_module(self) -> bool {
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
    /// Looks up the names in a request. An operation that is no clone is an error too.
    pub fn resolve(
        ctx: &mut Context,
        module: &Module,
        request: &protocol::Operation,
    ) -> Result<Self, String> {
        match request {
            protocol::Operation::CloneModule { only: None } => Ok(Self::Module { only: None }),
            protocol::Operation::CloneModule { only: Some(names) } => {
                let known: HashMap<String, GlobalId> =
                    global_names(ctx, module).map(|(id, name)| (name, id)).collect();
                let global = |name: &String| {
                    known
                        .get(name)
                        .copied()
                        .ok_or_else(|| missing("global", name, known.keys(), "the input has"))
                };
                Ok(Self::Module { only: Some(names.iter().map(global).collect::<Result<_, _>>()?) })
            }
            protocol::Operation::CloneFunction { function, mode, constants } => {
                let function = choose("function definition", function, function_names(ctx, module))?;
                match mode {
                    None => Ok(Self::Function {
                        function,
                        constants: resolve_constants(ctx, module, function, constants)?,
                    }),
                    Some(mode) if constants.is_empty() => {
                        Ok(Self::FunctionInto { function, mode: mode.parse()? })
                    }
                    Some(_) => {
                        Err("arguments can be mapped to constants by CloneFunction only, which takes no mode"
                            .into())
                    }
                }
            }
            protocol::Operation::CloneBlock { function, block } => {
                let function = choose("function definition", function, function_names(ctx, module))?;
                Ok(Self::Block {
                    function,
                    block: choose("block in that function", block, block_names(ctx, module, function))?,
                })
            }
            _ => Err("this operation is not a clone".into()),
        }
    }

    /// LLVM's name for it: `CloneModule`, or `CloneFunctionInto (GlobalChanges)`.
    pub fn title(&self, behaviour: Behaviour) -> String {
        match self {
            Self::Module { .. } => "CloneModule".into(),
            Self::Function { .. } => "CloneFunction".into(),
            Self::FunctionInto { mode, .. } => format!("CloneFunctionInto ({})", mode.under(behaviour)),
            Self::Block { .. } => "CloneBasicBlock".into(),
        }
    }
}

/// The functions that have a body, each with the name that a request calls it by.
pub fn function_names(ctx: &Context, module: &Module) -> Vec<(GlobalId, String)> {
    global_names(ctx, module).filter(|&(global, _)| ctx.globals[global].body().is_some()).collect()
}

/// An unnamed global goes by the number that it is printed with.
fn global_names(ctx: &Context, module: &Module) -> impl Iterator<Item = (GlobalId, String)> {
    let mut numbers = 0_u32..;
    module.globals_as_printed().map(move |global| match ctx.globals[global].name {
        name if name.is_empty() => (global, numbers.next().unwrap_or(0).to_string()),
        name => (global, ctx.syms.text(name).into_owned()),
    })
}

/// The blocks of a function, each with its name, or the number that it is printed with.
pub fn block_names(ctx: &Context, module: &Module, function: GlobalId) -> Vec<(BlockId, String)> {
    let Some(body) = ctx.globals[function].body() else { return Vec::new() };
    let numbering = Numbering::default();
    let mut printer = Printer::new(ctx, module, &numbering);
    printer.enter(function);
    let name = |&block: &BlockId| match body.blocks[block].name {
        name if name.is_empty() => (block, printer.snippet(|printer| printer.block_name(block)).split_off(1)),
        name => (block, ctx.syms.text(name).into_owned()),
    };
    body.layout.iter().map(name).collect()
}

/// The candidate of that name, or without a name the first.
fn choose<T: Copy>(what: &str, name: &Option<String>, candidates: Vec<(T, String)>) -> Result<T, String> {
    let found = candidates.iter().find(|candidate| name.as_ref().is_none_or(|name| *name == candidate.1));
    found.map(|candidate| candidate.0).ok_or_else(|| match name {
        Some(name) => missing(what, name, candidates.iter().map(|candidate| &candidate.1), "the input has"),
        None => format!("the input has no {what}"),
    })
}

fn missing<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
    subject: &str,
) -> String {
    let help = did_you_mean(name.as_bytes(), known).map(|help| format!("; {help}"));
    format!("{subject} no {what} named `{name}`{}", help.unwrap_or_default())
}

fn resolve_constants(
    ctx: &mut Context,
    module: &Module,
    function: GlobalId,
    written: &[(u32, String)],
) -> Result<Vec<(u32, ConstId)>, String> {
    let constant = |(position, text): &(u32, String)| {
        let body = ctx.globals[function].body();
        let ty = body.and_then(|body| Some(body.insts[*body.params.get(*position as usize)?].ty));
        let ty =
            ty.ok_or_else(|| format!("the function has no argument {position}; they are counted from 0"))?;
        let constant = text::parse_constant(ctx, module, ty, text.as_bytes());
        Ok((*position, constant.map_err(|error| format!("argument {position}: {error}"))?))
    };
    written.iter().map(constant).collect()
}
