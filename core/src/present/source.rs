//! Ties the lines of the panes to the lines of one source file.

use foldhash::HashMap;

use super::data::{SourceFile, SourceLines};
use super::line_notes::inlining_chain;
use super::panes::Layout;
use super::source_names::filed;
use crate::analysis::diff::{Diff, SIDES, Side, Version};
use crate::hashing::IndexMap;
use crate::ir::{Context, Key, Kind, MdId};

const LISTED_FILES: usize = 1000;

/// The source lines for the file of this name, or else for the first file that the module embeds.
pub(crate) fn lines(diff: &Diff, layout: &Layout, name: Option<&str>) -> SourceLines {
    let mut by_path: IndexMap<String, (&Context, MdId)> = IndexMap::default();
    for version in SIDES.map(|side| diff.version(side)) {
        let (ctx, meta) = (&*version.ctx, &version.ctx.meta);
        let of_units = of_kind(version, Kind::CompileUnit).filter_map(|unit| meta.child(unit, Key::File));
        for file in of_units.chain(of_kind(version, Kind::File)) {
            let known = by_path.entry(path(ctx, file)).or_insert((ctx, file));
            if embedded(known.0, known.1).is_none() {
                *known = (ctx, file);
            }
        }
    }
    by_path.truncate(LISTED_FILES);
    let describe = |&(ctx, file): &(&Context, MdId)| SourceFile {
        name: ctx.syms.text(ctx.meta.string(file, Key::Filename)).into(),
        is_embedded: embedded(ctx, file).is_some(),
    };
    let files: Vec<_> = by_path.values().map(describe).collect();
    let chosen = match name {
        Some(name) => (files.iter().position(|file| file.name == name))
            .or_else(|| files.iter().position(|file| file.is_called(name))),
        None => files.iter().position(|file| file.is_embedded),
    };
    let Some((path, &(ctx, file))) = chosen.and_then(|chosen| by_path.get_index(chosen)) else {
        return SourceLines { files, ..SourceLines::default() };
    };
    let [input, result] = SIDES.map(|side| pane_lines(diff, layout, side, path));
    let text = embedded(ctx, file).map(|text| String::from_utf8_lossy(text).into());
    SourceLines { files, chosen: chosen.map(|chosen| chosen as u32), text, input, result }
}

fn of_kind(version: &Version, kind: Kind) -> impl Iterator<Item = MdId> {
    version.nodes().filter(move |&node| version.ctx.meta.kind(node) == kind)
}

fn embedded(ctx: &Context, file: MdId) -> Option<&[u8]> {
    Some(&ctx.syms[ctx.meta.string(file, Key::Source)]).filter(|text| !text.is_empty())
}

/// A compiler may spell one file in two ways, by splitting its path elsewhere.
fn path(ctx: &Context, file: MdId) -> String {
    let [directory, name] =
        [Key::Directory, Key::Filename].map(|key| ctx.syms.text(ctx.meta.string(file, key)));
    let directory = if name.starts_with('/') { "" } else { &directory };
    let parts = [directory, &name].into_iter().flat_map(|part| part.split(['/', '\\']));
    parts.filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/")
}

fn pane_lines(diff: &Diff, layout: &Layout, side: Side, chosen: &str) -> Vec<u8> {
    let (version, pane) = (diff.version(side), layout.lines(side));
    let (ctx, mut is_chosen) = (&*version.ctx, HashMap::default());
    let numbered = version.source_map().nodes().iter().filter(|source| source.number.is_some());
    let nodes = numbered.map(|source| (pane.line_of(source.span.start), source.node));
    let code = layout.code_lines(diff, side, &|_| true).filter_map(|(line, function, inst)| {
        let node = match inst {
            Some(inst) => ctx.globals[function].body()?.insts[inst].location.as_node(),
            None => ctx.subprogram(function),
        };
        Some((line as usize - 1, node?))
    });
    let mut lines = vec![[0; 4]; pane.count()];
    for (index, node) in nodes.chain(code) {
        let place = inlining_chain(ctx, node).find(|&node| {
            let file = ctx.meta.child(filed(ctx, node), Key::File);
            file.is_some_and(|file| *is_chosen.entry(file).or_insert_with(|| path(ctx, file) == chosen))
        });
        lines[index] = place.map_or(0, |place| ctx.meta.number(place, Key::Line) as u32).to_le_bytes();
    }
    lines.into_flattened()
}
