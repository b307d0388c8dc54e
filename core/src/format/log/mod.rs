//! The log that `-print-after-all` or `-print-changed` writes with `-print-module-scope`: which
//! passes ran, where their modules stand in the text, and what the log does not show.

mod banner;
mod dump;

pub(crate) use dump::Dump;

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use memchr::memmem;

use crate::format::text::Span;
use banner::{Banner, Subject, banners};

pub(crate) struct Log {
    /// Those that have a dump of the module.
    pub(crate) passes: Vec<Pass>,
    /// The functions that some pass is said to have run on.
    pub(crate) functions: HashSet<String>,
    pub(crate) has_several_modules: bool,
    /// Whether passes that changed nothing have dumps too, as under `-print-after-all`.
    pub(crate) shows_idle_passes: bool,
    /// The first line of the verifier's message, if the log ends in one.
    pub(crate) verifier_message: Option<Range<usize>>,
}

pub(crate) struct Pass {
    pub(crate) name: String,
    /// What it ran on.
    pub(crate) unit: String,
    /// The last dump of the same module, if there is one.
    pub(crate) before: Option<Dump>,
    /// Whether that was made right before this pass, as `-print-before-all` does.
    pub(crate) has_own_before: bool,
    pub(crate) after: Dump,
    /// The passes that ran between the two, and have no dump of the module.
    pub(crate) undumped: Vec<String>,
}

/// Why a text gives no list of passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unusable {
    NoDumps,
    OnlyFunctions,
    /// Several threads wrote it at once.
    Interleaved,
}

/// One dump with its banner is still a module.
pub fn is_log(text: &[u8]) -> bool {
    banners(text).filter(|banner| banner.is_intact).nth(1).is_some()
}

impl Log {
    /// Dumps of machine code are passed over, and so are a compiler's messages between dumps.
    pub(crate) fn read(text: &[u8]) -> Result<Self, Unusable> {
        let banners: Vec<Banner> = banners(text).collect();
        let ends = banners.iter().skip(1).map(|banner| banner.line.start).chain([text.len()]);
        let (mut passes, mut undumped, mut lone_functions) = (Vec::new(), Vec::<&Banner>::new(), 0);
        // For each module, its latest dump and whether that announces a pass.
        let mut latest = HashMap::<&[u8], (Dump, bool)>::default();
        let mut rest = 0;
        for (banner, end) in banners.iter().zip(ends) {
            // Up to LLVM 7, a module begins on the line of its banner.
            let stretch = banner.line.start..end;
            let holds = |words: &str| memmem::find(&text[stretch.clone()], words.as_bytes()).is_some();
            let dump = Dump::find(text, stretch.clone());
            rest = dump.as_ref().map_or(banner.line.end, |dump| dump.range.end);
            match (banner.subject, dump) {
                (Subject::Before, Some(dump)) => {
                    latest.insert(dump.module_id(text), (dump, true));
                    undumped.clear();
                }
                (Subject::After, Some(after)) => {
                    let before = latest.insert(after.module_id(text), (after.clone(), false));
                    // What ran on another function cannot have done what happened in this one.
                    let is_rival = |other: &&Banner| {
                        let functions =
                            banner::function_of(&other.unit).zip(banner::function_of(&banner.unit));
                        functions.is_none_or(|(theirs, own)| theirs == own)
                    };
                    passes.push(Pass {
                        name: banner.pass.clone(),
                        unit: banner.unit.clone(),
                        has_own_before: before.as_ref().is_some_and(|before| before.1),
                        before: before.map(|before| before.0),
                        after,
                        undumped: undumped
                            .drain(..)
                            .filter(is_rival)
                            .map(|other| other.pass.clone())
                            .collect(),
                    });
                }
                (Subject::After, None) if holds("\n# Machine code") => {}
                (Subject::After, None) if holds("\ndefine ") => {
                    lone_functions += 1;
                    undumped.push(banner);
                }
                (Subject::After, None) if holds("<null> Function") => {}
                (Subject::After | Subject::Undumped, _) => undumped.push(banner),
                (Subject::Before | Subject::Idle, _) => {}
            }
        }
        let functions: HashSet<String> =
            passes.iter().flat_map(|pass| banner::functions_in(&pass.unit)).map(String::from).collect();
        let has_several_modules = latest.len() > 1;
        if has_several_modules && banners.iter().any(|banner| !banner.is_intact) {
            return Err(Unusable::Interleaved);
        } else if lone_functions > passes.len().min(1) && functions.is_empty() {
            // A few passes print a lone function even under `-print-module-scope`.
            return Err(Unusable::OnlyFunctions);
        } else if passes.is_empty() {
            return Err(Unusable::NoDumps);
        }
        let shows_idle_passes = passes.iter().any(|pass| pass.is_idle(text));
        Ok(Self {
            passes,
            functions,
            has_several_modules,
            shows_idle_passes,
            verifier_message: verifier_message(text, rest),
        })
    }
}

impl Pass {
    /// Whether it is known to have left the text as it was.
    pub(crate) fn is_idle(&self, text: &[u8]) -> bool {
        let module = |dump: &Dump| text[dump.range.clone()].trim_ascii_end();
        self.before.as_ref().is_some_and(|before| module(before) == module(&self.after))
    }

    pub(crate) fn is_on_module(&self) -> bool {
        self.unit == banner::WHOLE_MODULE
    }

    /// The one function that it can have changed, if it is such a pass.
    pub(crate) fn function(&self) -> Option<&str> {
        banner::function_of(&self.unit)
    }
}

/// The verifier's complaints come first, and then the line with which LLVM gives up.
fn verifier_message(text: &[u8], start: usize) -> Option<Range<usize>> {
    memmem::find(&text[start..], b"found, compilation aborted")?;
    let first = text.len() - text[start..].trim_ascii_start().len();
    Some(Span::rest_of_line(text, first as u32).range())
}
