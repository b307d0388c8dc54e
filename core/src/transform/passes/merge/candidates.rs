//! Which functions can be merged, that is, have their body replaced by a call.

use super::{Level, MergeOptions};
use crate::ir::{AttrKey, AttrKind, Body, Context, Flags, GlobalId, InstId, Linkage, Value};
use crate::transform::passes::references::References;

pub(super) const SUFFIX: &str = "__merged";

const PINNING_ATTRIBUTES: [AttrKind; 3] =
    [AttrKind::AlwaysInline, AttrKind::Naked, AttrKind::PresplitCoroutine];

/// These attributes make a function an entry point, such as an interrupt handler. Its signature cannot
/// change, and no other code may be called in its place.
const ENTRY_ATTRIBUTES: [&[u8]; 6] =
    [b"interrupt", b"signal", b"cmse_nonsecure_entry", b"wasm-export-name", b"hlsl.shader", b"thunk"];

/// These intrinsics inspect the frame that they are called in, or belong to a coroutine or a garbage
/// collector's stack map.
const FRAME_INTRINSICS: [&[u8]; 8] = [
    b"llvm.returnaddress",
    b"llvm.addressofreturnaddress",
    b"llvm.frameaddress",
    b"llvm.sponentry",
    b"llvm.localescape",
    b"llvm.coro.",
    b"llvm.gcroot",
    b"llvm.experimental.",
];

/// It is experimental in name only, and common in optimised code.
const SCOPE_DECLARATION: &[u8] = b"llvm.experimental.noalias.scope.decl";

pub(super) fn is_candidate(
    ctx: &Context,
    references: &References,
    function: GlobalId,
    options: MergeOptions,
) -> bool {
    let global = &ctx.globals[function];
    let (Some(header), Some(body)) = (global.function().map(|function| function.header), global.body())
    else {
        return false;
    };
    let has = |kind| ctx.function_has(function, kind);
    let is_entry = |key| matches!(key, AttrKey::Quoted(name) if ENTRY_ATTRIBUTES.contains(&&ctx.syms[name]));
    let is_wanted = match options.level {
        Level::None => false,
        Level::Size => has(AttrKind::OptimizeForSize) || has(AttrKind::MinSize),
        Level::All => true,
    };

    is_wanted
        && !PINNING_ATTRIBUTES.into_iter().any(has)
        && !ctx.attrs[header.attrs.function].iter().any(|attribute| is_entry(attribute.key))
        && global.properties.linkage != Linkage::AvailableExternally
        && !ctx.syms[global.name].ends_with(SUFFIX.as_bytes())
        && header.convention.is_ordinary()
        && header.prefix.or(header.prologue).is_none()
        && !ctx.has_fixed_frame(function)
        && !references.block_addressed.contains(function)
        && (body.layout.len() > 1 || code(ctx, body).count() >= options.min_insts)
        && !code(ctx, body).any(|inst| needs_its_frame(ctx, body, inst))
}

/// The instructions that are not debug info.
pub(super) fn code(ctx: &Context, body: &Body) -> impl Iterator<Item = InstId> {
    body.walk().filter(|&inst| ctx.debug_use(body, inst).is_none())
}

fn needs_its_frame(ctx: &Context, body: &Body, inst: InstId) -> bool {
    let callee = ctx.called_global(body, inst).map_or(&[][..], |callee| &ctx.syms[ctx.globals[callee].name]);
    body.insts[inst].flags.contains(Flags::MUSTTAIL)
        || (FRAME_INTRINSICS.iter().any(|prefix| callee.starts_with(prefix)) && callee != SCOPE_DECLARATION)
        || body
            .operands(inst)
            .iter()
            .any(|operand| matches!(operand, Value::Wrapped(_) | Value::ArgList { .. }))
}
