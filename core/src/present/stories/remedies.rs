//! What removes a finding, in a sentence.

use crate::analysis::finding::Remedy;
use crate::present::data::{Prose, marked_up};
use crate::transform::release::{Fix, Release};

pub(super) fn sentence(remedy: &Remedy) -> Prose {
    let named = |name: &String| match Fix::from_word(name.as_bytes()).and_then(Fix::since) {
        Some(release) => format!("`{name}` (LLVM {release})"),
        None => format!("`{name}`"),
    };
    marked_up(&match remedy {
        Remedy::Fixes(fixes) if fixes.len() == 1 => {
            let summary = Fix::from_word(fixes[0].as_bytes()).map_or("", Fix::summary);
            format!("The fix {} removes it. {summary}", named(&fixes[0]))
        }
        Remedy::Fixes(fixes) => format!(
            "The fixes {} remove it together.",
            fixes.iter().map(named).collect::<Vec<_>>().join(" and ")
        ),
        Remedy::Release(release) => format!("No one fix removes it, but LLVM {release} is free of it."),
        Remedy::None => format!("No fix in any release up to {} removes it.", Release::NEWEST),
    })
}
