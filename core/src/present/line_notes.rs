//! The notes beside the lines of a pane: their place in the source, their variable and their changed fields.

use std::iter::successors;
use std::ops::Range;

use foldhash::HashMap;

use super::data::LineNote;
use super::fields;
use super::names::shortened;
use super::panes::Layout;
use super::source_names::{self, Length, position, short, subprogram_of};
use crate::analysis::diff::{Diff, Entity, Fate, Item, SIDES, Side};
use crate::format::text::{Lexer, Span, TokenKind};
use crate::ir::{Context, GlobalId, InstId, Key, Kind, MdId};
use crate::limits;

/// Makes the notes for both panes. It keeps all that it needs from their texts, so that the texts can be
/// moved to the page.
pub(crate) struct Annotator {
    changed: HashMap<(Side, u32), Vec<Range<u32>>>,
}

impl Annotator {
    pub(crate) fn new(diff: &Diff, layout: &Layout, texts: [&[u8]; 2]) -> Self {
        let mut changed = HashMap::<_, Vec<_>>::default();
        for (item, _) in diff.node_fates().filter(|&(_, fate)| fate == Fate::Changed) {
            for (side, entity) in SIDES.into_iter().zip(diff.both(item)) {
                let (text, lines) = (texts[side as usize], layout.lines(side));
                for span in entity.map(|node| changed_spans(diff, node.on(side), text)).unwrap_or_default() {
                    let line = lines.line_of(span.start);
                    let (start, end) =
                        (lines.start(line), Span::rest_of_line(&text[..span.end as usize], span.start).end);
                    changed.entry((side, line as u32 + 1)).or_default().push(span.start - start..end - start);
                }
            }
        }
        Self { changed }
    }

    /// The notes for those of `lines` that have one, in their order in the pane.
    pub(crate) fn notes(
        &self,
        diff: &Diff,
        layout: &Layout,
        side: Side,
        mut lines: Vec<u32>,
    ) -> Vec<LineNote> {
        lines.sort_unstable();
        lines.dedup();
        let ctx = &diff.version(side).ctx;
        let is_wanted = |range: Range<u32>| {
            lines.get(lines.partition_point(|&line| line < range.start)).is_some_and(|&line| line < range.end)
        };
        let code = layout.code_lines(diff, side, &is_wanted).map(|(line, function, inst)| match inst {
            Some(inst) => (line, instruction_note(ctx, function, inst)),
            None => (line, function_note(ctx, function)),
        });
        let mut code: HashMap<u32, Option<String>> = code.collect();
        let note = |&line: &u32| {
            let of_node = || node_note(ctx, layout.node_at(diff, side, line)?);
            let text = code.remove(&line).unwrap_or_else(of_node).unwrap_or_default();
            let changed = self.changed.get(&(side, line)).cloned().unwrap_or_default();
            (!text.is_empty() || !changed.is_empty()).then_some(LineNote { line, text, changed })
        };
        lines.iter().filter_map(note).collect()
    }
}

/// A location and its call sites, as far as is reasonable to follow them.
pub(super) fn inlining_chain(ctx: &Context, location: MdId) -> impl Iterator<Item = MdId> {
    successors(Some(location), |&inner| ctx.meta.child(inner, Key::InlinedAt)).take(limits::NESTING)
}

/// `geo::area(…), shapes.cpp:12`
fn function_note(ctx: &Context, function: GlobalId) -> Option<String> {
    let subprogram = ctx.subprogram(function)?;
    let name =
        source_names::of_global(ctx, function, Length::Folded).unwrap_or_else(|| short(ctx, subprogram));
    let place = source_names::place(ctx, subprogram);
    Some(
        [shortened(&name)]
            .into_iter()
            .filter(|name| !name.is_empty())
            .chain(place)
            .collect::<Vec<_>>()
            .join(", "),
    )
}

fn instruction_note(ctx: &Context, function: GlobalId, inst: InstId) -> Option<String> {
    let body = ctx.globals[function].body()?;
    let location = body.insts[inst].location.as_node().filter(|&node| ctx.meta.kind(node) == Kind::Location);
    let Some(variable) = ctx.debug_use(body, inst).and_then(|record| record.variable()) else {
        return node_note(ctx, location?);
    };
    let inlining = location.map(|location| inlining(ctx, location)).unwrap_or_default();
    let is_at_home = inlining.is_empty() && subprogram_of(ctx, variable) == ctx.subprogram(function);
    Some(if is_at_home { variable_name(ctx, variable) } else { node_note(ctx, variable)? + &inlining })
}

/// Only for the nodes whose line does not show where they belong.
fn node_note(ctx: &Context, node: MdId) -> Option<String> {
    let function = || Some(shortened(&short(ctx, subprogram_of(ctx, node)?)));
    Some(match ctx.meta.kind(node) {
        Kind::Location => shortened(&position(ctx, node)) + &inlining(ctx, node),
        Kind::LocalVariable | Kind::Label => format!("{} of {}", variable_name(ctx, node), function()?),
        Kind::LexicalBlock | Kind::LexicalBlockFile => format!("block in {}", function()?),
        _ => return None,
    })
}

fn variable_name(ctx: &Context, variable: MdId) -> String {
    match (short(ctx, variable), ctx.meta.number(variable, Key::Arg)) {
        (name, _) if !name.is_empty() => shortened(&name),
        (_, 0) => "an unnamed variable".into(),
        (_, position) => format!("argument {position}"),
    }
}

/// ", inlined in mix 4:13", with the call site in the function that holds the code.
fn inlining(ctx: &Context, location: MdId) -> String {
    match inlining_chain(ctx, location).enumerate().last() {
        None | Some((0, _)) => String::new(),
        Some((_, site)) if ctx.meta.child(site, Key::InlinedAt).is_some() => ", inlined".into(),
        Some((1, site)) => format!(", inlined in {}", shortened(&position(ctx, site))),
        Some((depth, site)) => format!(", inlined {depth} deep in {}", shortened(&position(ctx, site))),
    }
}

/// Where the text of a changed node has the fields or members that differ.
fn changed_spans(diff: &Diff, item: Item, text: &[u8]) -> Vec<Span> {
    let version = diff.version(item.side);
    let (Entity::Node(node), Some(span)) = (item.entity, version.span(item.entity)) else {
        return Vec::new();
    };
    let (kind, parts) = (version.ctx.meta.kind(node), parts(text, span));
    if kind == Kind::Tuple {
        let unmatched = fields::unmatched_members(diff, item);
        return parts
            .into_iter()
            .zip(unmatched)
            .filter_map(|(part, is_new)| is_new.then_some(part))
            .collect();
    }
    let changed = diff.changed_fields(diff.canonical(item));
    let is_changed = |part: &Span| {
        let label = text[part.range()].split(|&byte| byte == b':').next().unwrap_or_default();
        let field = kind.fields().iter().find(|field| field.key.word().as_bytes() == label);
        field.is_some_and(|field| changed.contains(&field.stored_as.word()))
    };
    parts.into_iter().filter(is_changed).collect()
}

/// What stands between the commas of a node's outermost brackets.
fn parts(text: &[u8], node: Span) -> Vec<Span> {
    let mut lexer = Lexer::new(&text[..node.end as usize], node.start as usize);
    let (mut parts, mut part, mut depth) = (Vec::new(), None::<Span>, 0_u32);
    loop {
        let token = lexer.next_token();
        let is_inside = depth > 0;
        match token.kind {
            TokenKind::End => return parts,
            TokenKind::Punct(b'(' | b'{' | b'[' | b'<') => depth += 1,
            TokenKind::Punct(b')' | b'}' | b']' | b'>') => depth = depth.saturating_sub(1),
            _ => {}
        }
        if is_inside && depth > 0 && (depth, token.kind) != (1, TokenKind::Punct(b',')) {
            part.get_or_insert(token.span).end = token.span.end;
        } else {
            parts.extend(part.take());
        }
    }
}
