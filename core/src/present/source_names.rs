//! The source names and positions of functions, types and variables. Names are built from debug info, which
//! spells them the same way in every language. A symbol is demangled only where it has none of its own.

use std::iter::successors;

use super::demangle::demangled;
use super::names::shortened;
use crate::ir::dwarf::{FLAGS, TAGS};
use crate::ir::{AttachKind, Context, GlobalId, Key, Kind, MdId};
use crate::limits;
use crate::strings::base_name;

/// Template arguments or parameters of up to this many bytes are not worth folding.
const BRIEF: usize = 12;
/// A folded name that is longer than this loses the scopes in its middle.
const LONG: usize = 56;
/// How many scopes a name has at most, and how many qualifiers a parameter's type.
const DEPTH: usize = 12;

/// Whether template arguments and parameters are spelled out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Length {
    Folded,
    Full,
}

/// `geo::area(…)` for a mangled symbol. Any other symbol is best shown as it is.
pub(crate) fn of_global(ctx: &Context, global: GlobalId, length: Length) -> Option<String> {
    from_debug_info(ctx, global, length).or_else(|| {
        let symbol = ctx.syms.text(ctx.globals[global].name);
        let (name, suffix) = demangled(&symbol)?;
        Some(if length == Length::Folded { folded(&name) } else { name } + suffix)
    })
}

fn from_debug_info(ctx: &Context, global: GlobalId, length: Length) -> Option<String> {
    let (meta, symbol) = (&ctx.meta, ctx.syms.text(ctx.globals[global].name));
    let attached = ctx.globals[global].attachment(AttachKind::DBG)?;
    let node = meta.child(attached, Key::Var).unwrap_or(attached);
    let [name, linkage_name] = [Key::Name, Key::LinkageName].map(|key| ctx.syms.text(meta.string(node, key)));
    if name.is_empty() || name == linkage_name || !symbol.starts_with(['_', '?', '$']) {
        return None;
    }
    // A clone has its original's names, and a suffix that tells the two apart.
    let suffix = match &*linkage_name {
        "" if symbol.starts_with("_Z") && symbol.contains(name.split('<').next()?) => {
            symbol.find('.').map_or("", |dot| &symbol[dot..])
        }
        "" => return None,
        known => symbol.strip_prefix(known)?,
    };
    let parameters = (meta.kind(node) == Kind::Subprogram).then(|| parameters(ctx, node, length));
    Some(qualified(ctx, node, length) + &parameters.unwrap_or_default() + suffix)
}

/// What a sentence calls a global that has a name: `geo::area(…)`, or else `@area`.
pub(crate) fn or_symbol(ctx: &Context, global: GlobalId) -> String {
    let symbol = || format!("@{}", ctx.syms.text(ctx.globals[global].name));
    shortened(&of_global(ctx, global, Length::Folded).unwrap_or_else(symbol))
}

/// `std::vector<…>::push_back`
pub(crate) fn qualified(ctx: &Context, node: MdId, length: Length) -> String {
    let meta = &ctx.meta;
    let is_named_scope =
        |&scope: &MdId| matches!(meta.kind(scope), Kind::Namespace | Kind::CompositeType | Kind::Subprogram);
    let scopes = successors(Some(node), |&inner| meta.child(inner, Key::Scope).filter(is_named_scope));
    let part = |scope: MdId| match ctx.syms.text(meta.string(scope, Key::Name)) {
        name if name.is_empty() => (scope != node).then(|| "(anonymous)".into()),
        name if length == Length::Full => Some(name.into_owned()),
        // Nobody writes the name of an inline namespace.
        _ if meta.number(scope, Key::ExportSymbols) != 0 && scope != node => None,
        name => Some(folded(&name)),
    };
    let mut parts: Vec<String> = scopes.take(DEPTH).filter_map(part).collect();
    parts.reverse();
    if length == Length::Folded && parts.len() > 3 && parts.join("::").len() > LONG {
        parts.splice(1..parts.len() - 2, ["…".into()]);
    }
    parts.join("::")
}

/// A node's own name, without scopes: `push_back`, `vector<…>`.
pub(crate) fn short(ctx: &Context, node: MdId) -> String {
    folded(&ctx.syms.text(ctx.meta.string(node, Key::Name)))
}

/// With `<…>` for each list of template arguments.
pub(crate) fn folded(name: &str) -> String {
    const OPERATORS: [&str; 5] = ["<=>", "<<=", "<<", "<=", "<"];
    let operator = name.strip_prefix("operator").and_then(|rest| {
        OPERATORS.iter().find(|&sign| rest.starts_with(sign)).map(|sign| "operator".len() + sign.len())
    });
    let (mut folded, mut kept, mut opening, mut depth) = (String::new(), 0, 0, 0_usize);
    // A name that starts with a bracket, such as `<vtable>`, is no template.
    for (at, byte) in name.bytes().enumerate().skip(operator.unwrap_or(1)) {
        match byte {
            b'<' if depth == 0 => (opening, depth) = (at, 1),
            b'<' => depth += 1,
            b'>' if depth > 0 && name.as_bytes()[at - 1] != b'-' => {
                depth -= 1;
                if depth == 0 && at - opening > BRIEF {
                    folded.extend([&name[kept..=opening], "…"]);
                    kept = at;
                }
            }
            _ => {}
        }
    }
    folded + &name[kept..]
}

/// `(int, const char *)`, without `this`.
fn parameters(ctx: &Context, subprogram: MdId, length: Length) -> String {
    let meta = &ctx.meta;
    let list = meta.child(subprogram, Key::Type).and_then(|signature| meta.child(signature, Key::Types));
    // Line tables alone give no signature, not even a result.
    let Some([_, types @ ..]) = list.map(|list| meta.slots(list)) else { return "(…)".into() };
    let is_written = |&ty: &MdId| meta.number(ty, Key::Flags) & const { FLAGS.known("Artificial") } == 0;
    let spelled = types.iter().filter_map(|ty| match ty.as_node() {
        Some(ty) => is_written(&ty).then(|| type_name(ctx, ty)),
        None => Some("...".into()),
    });
    let most = if length == Length::Full { usize::MAX } else { BRIEF };
    match spelled.take(most).collect::<Vec<_>>().join(", ") {
        spelled if spelled.len() > most => "(…)".into(),
        spelled => format!("({spelled})"),
    }
}

fn type_name(ctx: &Context, ty: MdId) -> String {
    let (meta, mut qualifiers) = (&ctx.meta, String::new());
    for ty in successors(Some(ty), |&ty| meta.child(ty, Key::BaseType)).take(DEPTH) {
        let name = ctx.syms.text(meta.string(ty, Key::Name));
        let qualifier = match TAGS.name(meta.number(ty, Key::Tag)) {
            _ if !name.is_empty() => return format!("{name}{qualifiers}"),
            Some("pointer_type") => "*",
            Some("reference_type") => "&",
            Some("rvalue_reference_type") => "&&",
            Some("const_type") => " const",
            Some("volatile_type" | "restrict_type") => "",
            _ => return format!("…{qualifiers}"),
        };
        qualifiers.insert_str(0, qualifier);
    }
    format!("void{qualifiers}")
}

/// The subprogram around a location, variable, label or block.
pub(crate) fn subprogram_of(ctx: &Context, node: MdId) -> Option<MdId> {
    let mut scopes = successors(Some(node), |&inner| ctx.meta.child(inner, Key::Scope)).take(limits::NESTING);
    scopes.find(|&scope| ctx.meta.kind(scope) == Kind::Subprogram)
}

/// The node whose `file:` applies to this one. For a location, that is its scope.
pub(crate) fn filed(ctx: &Context, node: MdId) -> MdId {
    ctx.meta.child(node, Key::Scope).filter(|_| ctx.meta.kind(node) == Kind::Location).unwrap_or(node)
}

/// The `filename` and the line of a node that has a file.
pub(crate) fn file_and_line(ctx: &Context, node: MdId) -> Option<(String, u64)> {
    let meta = &ctx.meta;
    let file =
        meta.child(node, Key::File).or_else(|| meta.child(meta.child(node, Key::Scope)?, Key::File))?;
    Some((ctx.syms.text(meta.string(file, Key::Filename)).into_owned(), meta.number(node, Key::Line)))
}

/// `sum.c:12`, without the folders.
pub(crate) fn place(ctx: &Context, node: MdId) -> Option<String> {
    let (path, line) = file_and_line(ctx, node)?;
    Some(format!("{}:{line}", shortened(base_name(&path))))
}

/// `square 1:36`
pub(crate) fn position(ctx: &Context, location: MdId) -> String {
    let function = subprogram_of(ctx, location).map(|subprogram| short(ctx, subprogram)).unwrap_or_default();
    let place = match [Key::Line, Key::Column].map(|key| ctx.meta.number(location, key)) {
        [0, _] => "line 0".into(),
        [line, 0] => format!("line {line}"),
        [line, column] => format!("{line}:{column}"),
    };
    format!("{function} {place}").trim_start().into()
}

#[cfg(test)]
mod tests {
    use super::folded;

    #[test]
    fn only_long_template_arguments_are_folded() {
        for (name, expected) in [
            ("vector<int, std::allocator<int> >", "vector<…>"),
            ("Regular<6>", "Regular<6>"),
            ("operator<<<std::char_traits<char> >", "operator<<<…>"),
            ("operator< <std::char_traits<char> >", "operator< <…>"),
            ("operator<=>", "operator<=>"),
            ("operator->", "operator->"),
            ("call<fn(u32) -> u32, (u32)>", "call<…>"),
            ("(Box<dyn core::Any, Global>, Vec<u8, Global, Ünï>)", "(Box<…>, Vec<…>)"),
            ("<executor::Task as core::Wake>::{vtable}", "<executor::Task as core::Wake>::{vtable}"),
            ("never<closed, however long it is", "never<closed, however long it is"),
        ] {
            assert_eq!(folded(name), expected);
        }
    }
}
