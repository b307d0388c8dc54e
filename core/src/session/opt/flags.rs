//! `opt`'s command line, in the spellings of both of LLVM's pass managers.

use crate::strings::did_you_mean;
use crate::transform::passes::{Level, Pass, Pipeline};

/// Why the words make no invocation. Each holds a clause with code between backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Usage {
    /// A flag or pass that Clonescope lacks. LLVM may well have it.
    Unsupported(String),
    /// LLVM would refuse it too.
    Wrong(String),
}

#[derive(Clone, Debug, Default)]
pub struct Invocation {
    /// The file to read. `-`, or none, is standard input.
    pub input: Option<String>,
    /// The file to write. `-`, or none, is standard output.
    pub output: Option<String>,
    pub(crate) pipeline: Pipeline,
    pub(super) disables_output: bool,
    pub(super) disables_verify: bool,
    pub(super) disables_odr: bool,
    /// What passes print is the output, in place of the module.
    pub(super) analyzes: bool,
    /// All of InstCombine was asked for, and only a part will run.
    pub(super) wants_instcombine: bool,
}

/// The switches that change nothing here. The output is always text, and a pipeline means the same
/// under either pass manager.
const IGNORED: [&str; 4] = ["S", "f", "enable-new-pm", "bugpoint-enable-legacy-pm"];

/// `-passes=function(a,b)` is the same as `-passes=a,b`.
const ADAPTORS: [&str; 2] = ["module", "function"];

impl Invocation {
    /// `words` are those after `opt`. A flag starts with one dash or two, and its value follows
    /// `=` or is the next word.
    pub fn parse(words: &[impl AsRef<str>]) -> Result<Self, Usage> {
        let mut invocation = Self::default();
        let mut words = words.iter().map(AsRef::as_ref);
        let mut verifies_each = false;
        while let Some(word) = words.next() {
            let Some(flag) =
                word.strip_prefix("--").or(word.strip_prefix('-')).filter(|flag| !flag.is_empty())
            else {
                if let Some(first) = invocation.input.replace(word.into()) {
                    return Err(Usage::Wrong(format!("there are two inputs, `{first}` and `{word}`")));
                }
                continue;
            };
            let (name, attached) =
                flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let mut value = || {
                attached
                    .or_else(|| words.next())
                    .ok_or_else(|| Usage::Wrong(format!("`-{name}` needs a value")))
            };
            let merging = &mut invocation.pipeline.merging;
            match name {
                "o" => invocation.output = Some(value()?.into()),
                "passes" | "p" => invocation.add_passes(value()?)?,
                "run-twice" => invocation.pipeline.twice = switch(name, attached)?,
                "disable-output" => invocation.disables_output = switch(name, attached)?,
                "disable-verify" => invocation.disables_verify = switch(name, attached)?,
                "disable-debug-info-type-map" => invocation.disables_odr = switch(name, attached)?,
                "analyze" => invocation.analyzes = switch(name, attached)?,
                "verify-each" => verifies_each = switch(name, attached)?,
                // In LLVM this is no pass: it acts before all of them.
                "strip-debug" if attached.is_none() => invocation.pipeline.passes.insert(0, Pass::StripDebug),
                "mergesimilarfunc-level" => merging.level = level(value()?)?,
                "mergesimilarfunc-min-insts" => merging.min_insts = number(name, value()?)?,
                "mergesimilarfunc-diff-min-insts" => merging.diff_min_insts = number(name, value()?)?,
                "mergesimilarfunc-max-diff" => merging.max_diff = number(name, value()?)?,
                "mergesimilarfunc-min-similarity" => merging.min_similarity = number(name, value()?)?,
                "mergesimilarfunc-global-aliases" => merging.global_aliases = switch(name, attached)?,
                _ if IGNORED.contains(&name) => _ = switch(name, attached)?,
                _ => invocation.add_pass(flag).map_err(|_| unknown_flag(name, word))?,
            }
        }
        let passes = &mut invocation.pipeline.passes;
        if verifies_each {
            *passes = passes.iter().flat_map(|&pass| [pass, Pass::Verify]).collect();
        } else if !invocation.disables_verify && passes.last() != Some(&Pass::Verify) {
            passes.push(Pass::Verify);
        }
        Ok(invocation)
    }

    fn add_passes(&mut self, list: &str) -> Result<(), Usage> {
        if list.matches('(').count() != list.matches(')').count() {
            return Err(Usage::Wrong(format!("the brackets in `{list}` do not match")));
        }
        for piece in list.split_inclusive([',', '(']) {
            match piece.strip_suffix('(') {
                Some(adaptor) if ADAPTORS.contains(&adaptor) => {}
                _ => self.add_pass(piece.trim_end_matches([',', '(', ')'])).map_err(Usage::Unsupported)?,
            }
        }
        Ok(())
    }

    fn add_pass(&mut self, name: &str) -> Result<(), String> {
        self.pipeline.passes.push(match name {
            "module-debuginfo" => Pass::PrintDebugInfo,
            // It may have parameters, as in `instcombine<no-verify-fixpoint>`.
            _ if name.split('<').next() == Some("instcombine") => {
                self.wants_instcombine = true;
                Pass::Sink
            }
            _ => name.parse()?,
        });
        Ok(())
    }
}

fn switch(name: &str, value: Option<&str>) -> Result<bool, Usage> {
    match value {
        None | Some("1" | "true") => Ok(true),
        Some("0" | "false") => Ok(false),
        Some(value) => Err(Usage::Wrong(format!("`-{name}` takes `true` or `false`, not `{value}`"))),
    }
}

fn number(name: &str, value: &str) -> Result<usize, Usage> {
    value.parse().map_err(|_| Usage::Wrong(format!("`-{name}` takes a whole number, not `{value}`")))
}

fn level(value: &str) -> Result<Level, Usage> {
    let wrong = || Usage::Wrong(format!("the level of merging is `none`, `size` or `all`, not `{value}`"));
    Level::from_word(value.as_bytes()).ok_or_else(wrong)
}

fn unknown_flag(name: &str, word: &str) -> Usage {
    let known = Pass::ALL.iter().map(|pass| pass.word()).chain(["passes", "run-twice", "disable-output"]);
    let help = did_you_mean(format!("-{name}").as_bytes(), known.map(|name| format!("-{name}")));
    let help = help.unwrap_or_else(|| "`clonescope opt --help` lists what it has".into());
    Usage::Unsupported(format!("Clonescope has no flag or pass `{word}`; {help}"))
}
