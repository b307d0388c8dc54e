//! The diagnosis of a verifier's output that came without its module, and the ways to get that module.

use super::note;
use crate::analysis::causes::narrowing::{PrintedClue, Suspicion, narrow};
use crate::format::complaint::Complaint;
use crate::format::text::Span;
use crate::format::verifier_output::{Objection, PrintedNode, Tool, VerifierOutput};
use crate::hashing::IndexSet;
use crate::ir::Key;
use crate::present::data::{Diagnosis, Prose, Tone, Verdict, counted, marked_up, plain, prose};
use crate::present::names::shortened;
use crate::present::wording::{code, listed, noun, text};
use crate::strings::{cut_to, visible};

/// How many wordings of one diagnosis are repeated, and how many characters of each.
const WORDINGS: usize = 8;
const WORDING_LENGTH: usize = 200;

/// The diagnoses, each with the place of its first complaint. The last one has the commands.
pub(crate) fn of_verifier_output(output: &VerifierOutput) -> Vec<(Span, Diagnosis)> {
    let mut all: Vec<_> =
        narrow(output).iter().map(|each| (each.objections[0].span, diagnosis(each))).collect();
    if let Some((_, last)) = all.last_mut() {
        last.commands = commands(output);
    }
    all
}

fn diagnosis(Suspicion { objections, causes, clue }: &Suspicion) -> Diagnosis {
    let wordings: IndexSet<&[u8]> = objections.iter().map(|objection| objection.wording).collect();
    let doubt = match causes.len() {
        0 => "No cause can be told from these words. Give Clonescope the module, and it will check it.",
        1 => "One known cause fits. Only the module can prove it.",
        _ => "The message fits several causes. Only the module can tell them apart.",
    };
    let evidence = [subjects(objections), clue.map(|clue| marked_up(shown_by(clue))), Some(text(doubt))];
    Diagnosis {
        is_error: true,
        title: marked_up(title(objections[0].complaint)),
        evidence: evidence.into_iter().flatten().collect(),
        causes: causes.iter().map(|&cause| note(cause)).collect(),
        llvm_says: wordings
            .iter()
            .take(WORDINGS)
            .map(|words| cut_to(&visible(words), WORDING_LENGTH))
            .collect(),
        ..Diagnosis::default()
    }
}

fn title(complaint: Option<Complaint>) -> &'static str {
    use Complaint::*;
    let Some(complaint) = complaint else { return "LLVM’s verifier rejected a module." };
    match complaint {
        WrongSubprogram => "A function has code whose location lies in another subprogram than its own.",
        SharedSubprogram => "Two functions have the same subprogram.",
        UnlocatedCall => "A call that could be inlined has no location.",
        MismatchedVariable => "A debug record’s variable and its location lie in different subprograms.",
        MismatchedLabel => "A debug record’s label and its location lie in different subprograms.",
        ForeignRetainedNode => "A subprogram retains a node of another subprogram.",
        UnlistedUnit => "A compile unit is in use, but `!llvm.dbg.cu` does not list it.",
        AssignRecordElsewhere | AssignInstructionElsewhere => "Two functions use the same `DIAssignID`.",
        SecondAttachment => "A function has more than one `!dbg` attachment.",
        AttachedDeclaration => "A function without a body has the subprogram of a definition.",
        UniquedAttachment => "A function with a body has a subprogram that is not distinct.",
        ConflictingArgument => "Two variables claim to be the same argument of a function.",
        ForwardDeclaration | UnresolvedNode => "The module still refers to a temporary node.",
        FragmentOutside | FragmentIsWhole => "A fragment does not fit the size of its variable.",
        NestedDefinition => "A method’s definition lies in its class, and has no declaration there.",
        InvalidVersion => {
            "LLVM dropped a module’s debug info, because its `Debug Info Version` is missing or wrong."
        }
    }
}

/// "The verifier names `@worker` and subprogram “scale” at line 4."
fn subjects(objections: &[&Objection]) -> Option<Prose> {
    let named = |node: &PrintedNode| {
        let line = node.field(Key::Line).map(|line| format!(" at line {}", shortened(&visible(line))));
        let name = shortened(&visible(node.field(Key::Name)?));
        Some(format!("{} “{name}”{}", noun(node.kind), line.unwrap_or_default()))
    };
    let nodes: IndexSet<String> = objections[0].nodes.iter().filter_map(named).collect();
    let function = objections[0].function.map(|name| code(shortened(&visible(name))));
    let all: Vec<Prose> = function.into_iter().chain(nodes.into_iter().map(text)).collect();
    let who = match objections.len() {
        1 => "The complaint".into(),
        count => format!("The first of {}", counted(count, "complaint")),
    };
    (!all.is_empty()).then(|| prose("{} names {}.", [text(who), listed(all.into_iter())]))
}

fn shown_by(clue: PrintedClue) -> &'static str {
    match clue {
        PrintedClue::LoopLocation => {
            "The location that it prints is not the instruction’s `!dbg`, so it is one in its `!llvm.loop`."
        }
        PrintedClue::TwinSubprograms => {
            "The two subprograms have the same name, line and compile unit, so one looks like a copy of the other."
        }
        PrintedClue::TwinsInTwoUnits => {
            "The two subprograms have the same name and line, but each has its own compile unit."
        }
        PrintedClue::CopiedUnit => {
            "The location lies in a copy of the function’s subprogram, whose compile unit `!llvm.dbg.cu` does not list."
        }
        PrintedClue::OtherFunction => {
            "The two subprograms describe different functions, so neither is a mere copy of the other."
        }
        PrintedClue::OneScope => "Both variables belong to one subprogram.",
        PrintedClue::TwoScopes => "The two variables belong to different subprograms.",
    }
}

/// For each tool, when to use the command, and the command.
const COMMANDS: &[(Tool, &str, &str)] = &[
    (
        Tool::Opt,
        "From `opt`, with the same input and passes. Before LLVM 17, leave out the second flag.",
        "opt -disable-verify -disable-auto-upgrade-debug-info -S -o broken.ll YOUR_ARGUMENTS",
    ),
    (
        Tool::Clang,
        "From `clang`, with the same options.",
        "clang YOUR_ARGUMENTS -S -emit-llvm -Xclang -disable-llvm-verifier -o broken.ll",
    ),
    (
        Tool::Linker,
        "From a link with `lld`, which then leaves a `.bc` file for each stage. `OUTPUT.0.0.preopt.bc` is the merged module.",
        "clang YOUR_ARGUMENTS -fuse-ld=lld -Wl,--save-temps,--disable-verify",
    ),
    (
        Tool::LlvmLink,
        "From `llvm-link`. Before LLVM 17, check its inputs together instead.",
        "llvm-link -disable-verify -disable-auto-upgrade-debug-info -S -o broken.ll YOUR_ARGUMENTS",
    ),
    (
        Tool::Rustc,
        "From `rustc`, which then leaves a `.bc` file for each stage. Give Cargo the same flags in `RUSTFLAGS`.",
        "rustc YOUR_ARGUMENTS -C save-temps -C llvm-args=-disable-auto-upgrade-debug-info",
    ),
    (
        Tool::Julia,
        "From Julia, for the method that fails. With `llvmcall`, the module is the text that you gave it.",
        "using InteractiveUtils; open(io -> code_llvm(io, f, ARGUMENT_TYPES; raw=true, dump_module=true, optimize=false), \"broken.ll\", \"w\")",
    ),
];

/// The commands for the tool that printed the output, or for all tools if it cannot be recognised.
fn commands(output: &VerifierOutput) -> Vec<(Prose, String)> {
    let mut commands = Vec::new();
    if output.was_dropped && output.tool != Some(Tool::Rustc)
        || matches!(output.tool, Some(Tool::Linker | Tool::LlvmLink))
    {
        let when = "If the tool read modules from files, check those. Name them in the order in which they were linked.";
        commands.push((when, "clonescope check FILE…"));
    }
    let fitting = COMMANDS.iter().filter(|row| output.tool.is_none_or(|tool| tool == row.0));
    commands.extend(fitting.map(|&(_, when, command)| (when, command)));
    if output.tool.is_none() {
        commands.push((
            "From your own program, just before it verifies the module.",
            "M.print(llvm::errs(), nullptr);",
        ));
    }
    commands.into_iter().map(|(when, command)| (marked_up(when), command.into())).collect()
}

/// The verdict on a verifier's output, given its `diagnoses`.
pub(crate) fn verdict_on_output(diagnoses: &[Diagnosis]) -> Verdict {
    Verdict {
        tone: Tone::Bad,
        headline: diagnoses.first().map(|first| plain(&first.title)).unwrap_or_default(),
        detail: text(
            "This is the verifier’s message alone. With the module, Clonescope can prove the cause and repair it.",
        ),
    }
}
