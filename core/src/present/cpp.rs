//! Writes the C++ that makes a clone, against the API of one release.

use std::fmt::Write;

use super::wording::noun;
use crate::analysis::diff::{Diff, Entity, Version};
use crate::ir::{ConstId, GlobalId, Key, MdId};
use crate::transform::clone::{Caller, CloneCall, Mode};
use crate::transform::release::{Behaviour, Fix};

/// A function `run(Module &M)`. `diff` is that of the clone.
pub(crate) fn equivalent(diff: &Diff, call: &CloneCall, behaviour: Behaviour) -> String {
    let (input, result) = (&*diff.before, &*diff.after);
    let mut source = Source { input, result, behaviour, parameters: Vec::new(), body: String::new() };
    source.line("ValueToValueMapTy VMap;");
    match call {
        CloneCall::Module { only } => {
            let kept = |only: &foldhash::HashSet<GlobalId>| {
                input.module.globals().filter(|global| only.contains(global)).collect()
            };
            source.module(only.as_ref().map(kept));
        }
        CloneCall::Function { function, constants, caller } => {
            source.around(*function, caller, |source| source.function(constants));
        }
        CloneCall::FunctionInto { function, mode, caller } => {
            source.around(*function, caller, |source| source.function_into(mode.under(behaviour), caller));
        }
        &CloneCall::Block { function, block } => {
            let layout = input.ctx.globals[function].body().map_or(&[][..], |body| &body.layout);
            source.find(function);
            source.block(layout.iter().position(|&each| each == block).unwrap_or(0));
        }
    }
    source.finish()
}

struct Source<'a> {
    input: &'a Version,
    /// The result, since only its context is sure to have the constants of the call.
    result: &'a Version,
    behaviour: Behaviour,
    /// The pinned nodes that C++ has no short way to find.
    parameters: Vec<MdId>,
    body: String,
}

impl Source<'_> {
    fn line(&mut self, lines: &str) {
        lines.lines().for_each(|line| _ = writeln!(self.body, "  {line}"));
    }

    fn finish(self) -> String {
        let Behaviour { release, odr, .. } = self.behaviour;
        let mut text = format!("// LLVM {release}");
        if self.behaviour != Behaviour::of(release).with_odr(odr) {
            text += ", as released: no call switches a fix";
        }
        if odr {
            text += ". Call enableDebugTypeODRUniquing() before M is loaded";
        }
        text += ".\n";
        let mut signature = String::from("Module &M");
        for &node in &self.parameters {
            let (number, kind) = (self.input.number(node).unwrap_or(0), noun(self.input.ctx.meta.kind(node)));
            _ = writeln!(text, "// Node{number} is the {kind} !{number}.");
            _ = write!(signature, ", MDNode *Node{number}");
        }
        format!("{text}void run({signature}) {{\n{}}}\n", self.body)
    }

    /// A C++ expression for a global. One without a name is found by its position.
    fn global(&self, global: GlobalId) -> String {
        let module = &self.input.module;
        let (name, is_function) =
            (self.input.name(Entity::Global(global)), self.input.ctx.globals[global].function().is_some());
        if !name.is_empty() {
            return format!(
                "M.{}({})",
                if is_function { "getFunction" } else { "getNamedValue" },
                literal(name)
            );
        }
        let lists = [
            ("begin", &module.functions),
            ("global_begin", &module.variables),
            ("alias_begin", &module.aliases),
            ("ifunc_begin", &module.ifuncs),
        ];
        let place = lists.into_iter().find_map(|(start, list)| {
            Some(format!("&*std::next(M.{start}(), {})", list.iter().position(|&each| each == global)?))
        });
        place.unwrap_or_default()
    }

    fn find(&mut self, function: GlobalId) {
        self.line(&format!("Function *F = {};", self.global(function)));
    }

    fn module(&mut self, only: Option<Vec<GlobalId>>) {
        let module = if self.behaviour.release.clones_modules_by_pointer() { "&M" } else { "M" };
        let Some(only) = only else {
            return self.line(&format!("std::unique_ptr<Module> New = CloneModule({module}, VMap);"));
        };
        let tests: Vec<String> = only.iter().map(|&global| format!("G == {}", self.global(global))).collect();
        let test = if tests.is_empty() { "false".into() } else { tests.join(" ||\n         ") };
        self.line(&format!(
            "std::unique_ptr<Module> New = CloneModule({module}, VMap, [&](const GlobalValue *G) {{\n  return {test};\n}});"
        ));
    }

    fn around(&mut self, function: GlobalId, caller: &Caller, call: impl FnOnce(&mut Self)) {
        self.find(function);
        let ctx = &self.input.ctx;
        let subprogram = ctx.subprogram(function);
        let unit = subprogram.and_then(|subprogram| ctx.meta.child(subprogram, Key::Unit));
        for &node in &caller.pins {
            let name = format!("Node{}", self.input.number(node).unwrap_or(0));
            match Some(node) {
                pinned if pinned == subprogram => self.line(&format!("MDNode *{name} = F->getSubprogram();")),
                pinned if pinned == unit => {
                    self.line(&format!("MDNode *{name} = F->getSubprogram()->getUnit();"));
                }
                _ => self.parameters.push(node),
            }
            self.line(&format!("VMap.MD()[{name}].reset({name});"));
        }
        call(self);
        if caller.remap_named {
            self.line(
                "for (NamedMDNode &Named : M.named_metadata())\n  \
                 for (unsigned I = 0; I < Named.getNumOperands(); ++I)\n    \
                 Named.setOperand(I, MapMetadata(Named.getOperand(I), VMap));",
            );
        }
    }

    fn function(&mut self, constants: &[(u32, ConstId)]) {
        if !constants.is_empty() {
            self.line("SMDiagnostic Error;");
        }
        for &(position, constant) in constants {
            let ty = self.result.snippet(|printer| printer.ty(self.result.ctx.const_type(constant)));
            let written = format!("{ty} {}", self.result.snippet(|printer| printer.constant(constant)));
            let value = format!("parseConstantValue({}, Error, M)", literal(written.as_bytes()));
            self.line(&format!("VMap[F->arg_begin() + {position}] = {value};"));
        }
        self.line("CloneFunction(F, VMap);");
    }

    fn function_into(&mut self, mode: Mode, caller: &Caller) {
        if mode.leaves_module() {
            self.line(FRESH_MODULE);
        } else {
            self.line(&format!(
                "Function *New = Function::Create(F->getFunctionType(), F->getLinkage(),\n{:33}F->getName() + \".clone\", {});",
                "",
                if caller.no_parent { "nullptr" } else { "&M" }
            ));
        }
        let changes = match mode {
            Mode::SameFalse | Mode::FreshFalse => "/*ModuleLevelChanges=*/false".into(),
            Mode::SameTrue | Mode::FreshTrue => "/*ModuleLevelChanges=*/true".into(),
            Mode::ExtractingFunctions => {
                self.line("// No release has this mode; the nearest that compiles stands here.");
                let nearest = mode.under(self.behaviour.switched(Fix::ExtractingFunctions, false));
                if nearest == Mode::SameFalse {
                    "false".into()
                } else {
                    format!("CloneFunctionChangeType::{nearest}")
                }
            }
            _ => format!("CloneFunctionChangeType::{mode}"),
        };
        self.line(&format!(
            "for (Argument &Old : F->args()) {{\n  \
             Argument *Image = New->arg_begin() + Old.getArgNo();\n  \
             Image->setName(Old.getName());\n  \
             VMap[&Old] = Image;\n}}\n\
             SmallVector<ReturnInst *, 4> Returns;\n\
             CloneFunctionInto(New, F, VMap, {changes}, Returns);"
        ));
        if caller.no_parent {
            self.line("M.getFunctionList().push_back(New);");
        }
    }

    fn block(&mut self, position: usize) {
        self.line(&format!(
            "BasicBlock *Old = &*std::next(F->begin(), {position});\n\
             SmallVector<BasicBlock *, 1> New{{CloneBasicBlock(Old, VMap, \".clone\", F)}};\n\
             VMap[Old] = New[0];\n\
             remapInstructionsInBlocks(New, VMap);"
        ));
    }
}

const FRESH_MODULE: &str = r#"auto *Fresh = new Module("fresh", M.getContext());
Fresh->setDataLayout(M.getDataLayout());
Fresh->setTargetTriple(M.getTargetTriple());
if (unsigned Version = getDebugMetadataVersionFromModule(M))
  Fresh->addModuleFlag(Module::Warning, "Debug Info Version", Version);
for (GlobalValue &G : M.global_values())
  if (auto *Type = dyn_cast<FunctionType>(G.getValueType()))
    VMap[&G] = Function::Create(Type, GlobalValue::ExternalLinkage, G.getName(), Fresh);
  else
    VMap[&G] = new GlobalVariable(*Fresh, G.getValueType(), false, GlobalValue::ExternalLinkage,
                                  nullptr, G.getName(), nullptr, G.getThreadLocalMode(),
                                  G.getType()->getAddressSpace());
Function *New = cast<Function>(VMap[F]);
New->setLinkage(F->getLinkage());"#;

/// A string literal. Octal escapes end after three digits, which hexadecimal ones do not.
fn literal(bytes: &[u8]) -> String {
    let spell = |&byte: &u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", bytes.iter().map(spell).collect::<String>())
}
