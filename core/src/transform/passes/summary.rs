//! `print<module-debuginfo>`: one line for each node that the finder lists. LLVM's tests match
//! these lines, so their layout is LLVM's.

use super::Env;
use crate::ir::dwarf::{ENCODINGS, LANGUAGE_NAMES, LANGUAGES, TAGS, Vocabulary};
use crate::ir::{Context, Key, Kind, MdId, Module};
use crate::transform::clone::Finder;

pub(super) fn write(env: &Env, module: &Module, out: &mut String) {
    let ctx = &*env.ctx;
    let mut finder = Finder::new(env.behaviour);
    finder.module(ctx, module);
    for unit in finder.units {
        let language = match ctx.meta.get(unit, Key::SourceLanguageName).is_null() {
            true => word(&LANGUAGES, "language", ctx.meta.number(unit, Key::Language)),
            false => word(&LANGUAGE_NAMES, "language", ctx.meta.number(unit, Key::SourceLanguageName)),
        };
        *out += &format!("Compile unit: {language}{}\n", place(ctx, unit));
    }
    let variables = finder.globals.iter().filter_map(|&global| ctx.meta.child(global, Key::Var));
    let subprograms = finder.subprograms.iter().map(|&subprogram| ("Subprogram", subprogram));
    for (label, node) in subprograms.chain(variables.map(|variable| ("Global variable", variable))) {
        let name = ctx.syms.text(ctx.meta.string(node, Key::Name));
        *out += &format!(
            "{label}: {name}{}{}\n",
            place(ctx, node),
            field(ctx, node, Key::LinkageName, " ('", "')")
        );
    }
    for ty in finder.types {
        let class = match ctx.meta.kind(ty) {
            Kind::BasicType | Kind::FixedPointType => {
                word(&ENCODINGS, "encoding", ctx.meta.number(ty, Key::Encoding))
            }
            Kind::SubroutineType => "DW_TAG_subroutine_type".into(),
            Kind::SubrangeType => "DW_TAG_subrange_type".into(),
            _ => word(&TAGS, "tag", ctx.meta.number(ty, Key::Tag)),
        };
        let (name, identifier) =
            (field(ctx, ty, Key::Name, " ", ""), field(ctx, ty, Key::Identifier, " (identifier: '", "')"));
        *out += &format!("Type:{name}{} {class}{identifier}\n", place(ctx, ty));
    }
}

fn word(vocabulary: &Vocabulary, what: &str, value: u64) -> String {
    vocabulary
        .name(value)
        .map_or_else(|| format!("unknown-{what}({value})"), |name| format!("{}{name}", vocabulary.prefix))
}

/// A string field between two texts, or nothing if it is empty.
fn field(ctx: &Context, node: MdId, key: Key, before: &str, after: &str) -> String {
    match ctx.syms.text(ctx.meta.string(node, key)) {
        text if text.is_empty() => String::new(),
        text => format!("{before}{text}{after}"),
    }
}

/// ` from /src/shape.cpp:12`
fn place(ctx: &Context, node: MdId) -> String {
    let file =
        ctx.meta.child(node, Key::File).filter(|&file| !ctx.meta.string(file, Key::Filename).is_empty());
    let Some(file) = file else { return String::new() };
    let (directory, name) =
        (field(ctx, file, Key::Directory, "", "/"), field(ctx, file, Key::Filename, "", ""));
    match ctx.meta.number(node, Key::Line) {
        0 => format!(" from {directory}{name}"),
        line => format!(" from {directory}{name}:{line}"),
    }
}
