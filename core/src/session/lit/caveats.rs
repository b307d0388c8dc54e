//! Finds where LLVM 22's `opt` would treat a test differently from ours. A difference that we accept on
//! purpose is reported with the passing test; a test with any other difference must not pass.

use super::Obstacle;
use crate::analysis::verify::{self, Rule};
use crate::format::text::{self, ParseOptions};
use crate::ir::{Align, Context, Module, Opcode, Spelling};
use crate::session::opt::{Invocation, Liberty};
use crate::transform::passes::Pass;
use crate::transform::release::Behaviour;

/// A clause for each way in which we accept flags that LLVM 22 would not.
pub(super) fn of_flags(invocation: &Invocation) -> Result<Vec<String>, Obstacle> {
    let has_own_pass = invocation.liberties.iter().any(|liberty| matches!(liberty, Liberty::OwnPass(_)));
    let caveat = |liberty: &Liberty| match liberty {
        Liberty::OldFlag(flag) => Some(Ok(format!("`-{flag}` is not for LLVM 22's pass manager"))),
        Liberty::OwnPass(pass) => Some(Ok(format!("no release of LLVM has the pass `{pass}`"))),
        Liberty::SinkingOnly => Some(Ok("of InstCombine, only sinking ran".into())),
        // LLVM has no say in where our own passes may stand.
        Liberty::Misplaced(_) if has_own_pass => None,
        Liberty::Misplaced(pass) => Some(Err(Obstacle::Unsupported(format!(
            "LLVM refuses `{pass}` in `function(…)`, or in a list that begins with a function pass"
        )))),
    };
    invocation.liberties.iter().filter_map(caveat).collect()
}

/// Makes the invocation drop the debug info that LLVM's `opt` would drop on loading, and says so in
/// `messages`. Gives a clause if LLVM would upgrade the text.
pub(super) fn of_input(
    invocation: &mut Invocation,
    text: &[u8],
    messages: &mut Vec<String>,
) -> Result<Option<String>, Obstacle> {
    let mut ctx = Context::default();
    let options = ParseOptions::new("", Behaviour::default().with_odr(!invocation.disables_odr));
    // `opt` itself tells of a syntax error.
    let Ok(parsed) = text::parse(&mut ctx, text, options) else { return Ok(None) };
    let problems =
        if invocation.keeps_debug_info { Vec::new() } else { verify::verify(&ctx, &parsed.module) };
    if problems.iter().any(|problem| problem.rule == Rule::MissingVersion) {
        invocation.pipeline.passes.insert(0, Pass::StripDebug);
        messages.push("`opt` dropped the debug info, as no module flag gives its version".into());
    } else if problems.iter().any(|problem| problem.is_error() && problem.rule.is_debug_info()) {
        // Whether it would depends on the release, and our verifier is LLVM 22's.
        return Err(Obstacle::Unsupported(
            "the input's debug info is broken, and LLVM's `opt` drops that unless given `-disable-upgrade-debug-info`".into(),
        ));
    }
    Ok(old_spelling(&ctx, &parsed.module).map(|what| format!("LLVM 22 would first upgrade {what}")))
}

fn old_spelling(ctx: &Context, module: &Module) -> Option<&'static str> {
    use Opcode::*;
    let bodies = || module.functions.iter().filter_map(|&function| ctx.globals[function].body());
    let insts = || bodies().flat_map(|body| body.walk().map(move |inst| (body, inst)));
    let lacks_attributes = |&function: &_| {
        let global = &ctx.globals[function];
        ctx.syms[global.name].starts_with(b"llvm.")
            && global.function().is_some_and(|own| own.header.attrs.function.is_empty())
    };
    if insts().any(|(body, inst)| body.insts[inst].opcode == Call && ctx.debug_use(body, inst).is_some()) {
        Some("the calls of `llvm.dbg.*`")
    } else if insts().map(|(body, inst)| &body.insts[inst]).any(|inst| {
        matches!(inst.opcode, Alloca | Load | Store | AtomicRmw | CmpXchg) && inst.align == Align::NONE
    }) {
        Some("the instructions without `align`")
    } else if module.functions.iter().any(lacks_attributes) {
        Some("the intrinsics without attributes")
    } else {
        (module.spelling != Spelling::default()).then_some("the spellings of an older release")
    }
}
