//! The comment lines that say where each node of a clone came from.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::format::text::Numbering;
use crate::ir::Context;
use crate::transform::lineage::{Lineage, Origin};

/// `input` is LLVM's numbering of the input, taken before it was cloned.
pub(crate) fn write_provenance(
    ctx: &Context,
    lineage: &Lineage,
    input: &Numbering,
    result: &Numbering,
    out: &mut dyn Write,
) -> io::Result<()> {
    const WORDS: [&str; 3] = ["shared", "copy", "new"];
    let mut by_kind = BTreeMap::<&str, [usize; 3]>::new();
    writeln!(out, "\n; provenance")?;
    for (number, &node) in result.nodes().iter().enumerate() {
        let copy_of = match lineage.origin(node) {
            Some(Origin::Copy(original)) => input.number(original),
            _ => None,
        };
        let source = [input.number(node), copy_of];
        let column = source.iter().position(Option::is_some).unwrap_or(source.len());
        let (kind, storage) =
            (ctx.meta.kind(node), if ctx.meta.is_distinct(node) { "distinct" } else { "uniqued" });
        by_kind.entry(kind.word()).or_default()[column] += 1;
        write!(out, "; !{number} {kind} {storage} {}", WORDS[column])?;
        source.iter().flatten().take(1).try_for_each(|source| write!(out, " !{source}"))?;
        writeln!(out)?;
    }
    write!(out, "; summary:")?;
    for (column, word) in WORDS.iter().enumerate() {
        write!(out, " {word}={}", by_kind.values().map(|counts| counts[column]).sum::<usize>())?;
    }
    write!(out, " |")?;
    by_kind
        .iter()
        .try_for_each(|(kind, [shared, copy, new])| write!(out, " {kind}={shared}/{copy}/{new}"))?;
    let mut mutated: Vec<u32> = lineage.mutated.iter().filter_map(|&node| input.number(node)).collect();
    mutated.sort();
    write!(out, "\n; mutated:")?;
    mutated.iter().try_for_each(|number| write!(out, " !{number}"))?;
    writeln!(out)
}
