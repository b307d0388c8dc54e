//! Totals of what a module's debug info gives a debugger. They show the overall effect of a pass, which
//! counts of added and removed nodes do not.

use cranelift_entity::EntitySet;

use super::{Diff, Version};
use crate::analysis::variables::loss;
use crate::ir::{DebugKind, Key};

const ROWS: [&str; 9] = [
    "functions with a subprogram",
    "instructions",
    "instructions with a source line",
    "inlined instructions",
    "variables with a location",
    "declare records",
    "value records",
    "assign records",
    "records that give no location",
];

impl Diff {
    /// The totals that differ between the sides: what is counted, and its count on each side.
    pub(crate) fn totals(&self) -> Vec<(&'static str, [u32; 2])> {
        let (before, after) = (census(&self.before), census(&self.after));
        let rows = ROWS.into_iter().enumerate().map(|(row, name)| (name, [before[row], after[row]]));
        rows.filter(|(_, [before, after])| before != after).collect()
    }
}

fn census(version: &Version) -> [u32; ROWS.len()] {
    let (ctx, mut counts, mut located) = (&*version.ctx, [0; ROWS.len()], EntitySet::new());
    let [functions, insts, with_line, inlined, variables, declares, values, assigns, killed] = &mut counts;
    for &function in &version.module.functions {
        let Some(body) = ctx.globals[function].body() else { continue };
        *functions += u32::from(ctx.subprogram(function).is_some());
        for inst in body.walk() {
            let Some(debug) = ctx.debug_use(body, inst) else {
                *insts += 1;
                if let Some(location) = body.insts[inst].location.as_node() {
                    *with_line += u32::from(ctx.meta.number(location, Key::Line) != 0);
                    *inlined += u32::from(ctx.meta.child(location, Key::InlinedAt).is_some());
                }
                continue;
            };
            match debug.kind {
                DebugKind::Label => continue,
                DebugKind::Value => *values += 1,
                DebugKind::Assign => *assigns += 1,
                _ => *declares += 1,
            }
            match loss(ctx, body, debug) {
                Some(_) => *killed += 1,
                None => {
                    *variables += u32::from(debug.variable().is_some_and(|variable| located.insert(variable)))
                }
            }
        }
    }
    counts
}
