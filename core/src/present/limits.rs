//! Tells the user what passes left undone because of limits that LLVM does not have.

use crate::hashing::{IndexMap, IndexSet};
use crate::ir::Context;
use crate::limits;
use crate::present::data::counted;
use crate::transform::trace::{Event, PassLimit, Trace};

/// One clause for each limit that was met, with code between backticks.
pub(crate) fn clauses(trace: &Trace, ctx: &Context) -> Vec<String> {
    let mut met = IndexMap::<_, IndexSet<_>>::default();
    for &event in trace.events() {
        if let Event::LimitMet(limit, function) = event {
            met.entry(limit).or_default().insert(function);
        }
    }
    let clause = |(limit, functions): (PassLimit, IndexSet<_>)| {
        let first = match ctx.syms.text(ctx.globals[functions[0]].name) {
            name if name.is_empty() => "an unnamed function".into(),
            name => format!("`@{name}`"),
        };
        let place = match functions.len() - 1 {
            0 => first,
            others => format!("{first} and {}", counted(others, "other function")),
        };
        format!("a limit of Clonescope's may have changed the result for {place}: {}", consequence(limit))
    };
    met.into_iter().map(clause).collect()
}

fn consequence(limit: PassLimit) -> String {
    match limit {
        PassLimit::ResultMembers => {
            format!("a result of more than {} members is kept whole", limits::RESULT_MEMBERS)
        }
        PassLimit::SinkMoves => format!("an instruction sinks at most {} times", limits::SINK_MOVES),
        PassLimit::LocalUses => format!(
            "a call does not sink if it writes to an `alloca` with more than {} uses",
            limits::SINK_USES
        ),
        PassLimit::Salvages => format!(
            "after {} salvaged locations, and {} more for each instruction, variables lose their value",
            limits::SALVAGES_IN_ANY_FUNCTION,
            limits::SALVAGES_PER_INST
        ),
        PassLimit::SalvagedElements => format!(
            "a variable loses its value if its expression has more than {} elements",
            limits::OLD_SALVAGED_ELEMENTS
        ),
        PassLimit::MergeNeighbours => format!(
            "each function of that shape is compared with {} others, so similar ones may stay apart",
            limits::MERGE_NEIGHBOURS
        ),
        PassLimit::CallSites => {
            format!("an instruction inlined {} times over takes its partner's location", limits::NESTING)
        }
    }
}
