//! `opt`'s command line, in the spellings of both of LLVM's pass managers.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap_lex::OsStrExt;

use crate::strings::did_you_mean;
use crate::transform::passes::{Level, Pass, Pipeline};

/// Why the arguments are not a valid invocation. Each holds a clause with code between backticks.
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
    pub input: Option<PathBuf>,
    /// The file to write. `-`, or none, is standard output.
    pub output: Option<PathBuf>,
    pub(crate) pipeline: Pipeline,
    pub(super) disables_output: bool,
    pub(super) disables_verify: bool,
    pub(crate) disables_odr: bool,
    /// What passes print is the output, in place of the module.
    pub(crate) analyzes: bool,
    /// `-S` was given, so LLVM would write text too.
    pub(crate) asks_for_text: bool,
    /// LLVM too would keep debug info that is broken or has no version.
    pub(crate) keeps_debug_info: bool,
    pub(crate) liberties: Vec<Liberty>,
}

/// A way in which Clonescope accepts arguments that LLVM 22's `opt` refuses or interprets differently.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Liberty {
    /// A flag of the old pass manager.
    OldFlag(String),
    /// A pass that `-passes=` has in no release.
    OwnPass(Pass),
    /// All of InstCombine was asked for, and only a part will run.
    SinkingOnly,
    /// A pass over the module stands among those over a function.
    Misplaced(String),
}

/// The switches that change nothing here. A pipeline means the same under either pass manager.
const IGNORED: [&str; 3] = ["f", "enable-new-pm", "bugpoint-enable-legacy-pm"];

/// The switches that LLVM 22 lacks or ignores.
const OLD_SWITCHES: [&str; 3] = ["enable-new-pm", "analyze", "run-twice"];

/// `-passes=function(a,b)` is the same as `-passes=a,b`.
const ADAPTORS: [&str; 2] = ["module", "function"];

impl Invocation {
    /// `words` are those after `opt`. A flag starts with one dash or two, and its value follows
    /// `=` or is the next word.
    pub fn parse(words: &[impl AsRef<OsStr>]) -> Result<Self, Usage> {
        let mut invocation = Self::default();
        let mut words = words.iter().map(AsRef::as_ref);
        let (mut verifies_each, mut strips, mut list) = (false, false, None);
        while let Some(word) = words.next() {
            let Some(flag) =
                word.strip_prefix("--").or(word.strip_prefix("-")).filter(|flag| !flag.is_empty())
            else {
                if let Some(first) = invocation.input.replace(word.into()) {
                    return Err(Usage::Wrong(format!(
                        "there are two inputs, `{}` and `{}`",
                        first.display(),
                        word.display()
                    )));
                }
                continue;
            };
            let (name, raw) = flag.split_once("=").map_or((flag, None), |(name, value)| (name, Some(value)));
            let (name, attached) = (&*name.to_string_lossy(), raw.map(OsStr::to_string_lossy));
            let attached = attached.as_deref();
            let mut raw_value = || {
                raw.or_else(|| words.next()).ok_or_else(|| Usage::Wrong(format!("`-{name}` needs a value")))
            };
            let mut value = || raw_value().map(OsStr::to_string_lossy);
            let merging = &mut invocation.pipeline.merging;
            match name {
                "o" => invocation.output = Some(raw_value()?.into()),
                // As in LLVM, the last one counts.
                "passes" | "p" => list = Some((invocation.pipeline.passes.len(), value()?)),
                "S" => invocation.asks_for_text = switch(name, attached)?,
                "disable-upgrade-debug-info" | "disable-auto-upgrade-debug-info" => {
                    invocation.keeps_debug_info = switch(name, attached)?
                }
                "run-twice" => invocation.pipeline.twice = switch(name, attached)?,
                "disable-output" => invocation.disables_output = switch(name, attached)?,
                "disable-verify" => invocation.disables_verify = switch(name, attached)?,
                "disable-debug-info-type-map" => invocation.disables_odr = switch(name, attached)?,
                "analyze" => invocation.analyzes = switch(name, attached)?,
                "verify-each" => verifies_each = switch(name, attached)?,
                // In LLVM this is not a pass: it acts before all of them.
                "strip-debug" if attached.is_none() => strips = true,
                "mergesimilarfunc-level" => merging.level = level(&value()?)?,
                "mergesimilarfunc-min-insts" => merging.min_insts = number(name, &value()?)?,
                "mergesimilarfunc-diff-min-insts" => merging.diff_min_insts = number(name, &value()?)?,
                "mergesimilarfunc-max-diff" => merging.max_diff = number(name, &value()?)?,
                "mergesimilarfunc-min-similarity" => merging.min_similarity = number(name, &value()?)?,
                "mergesimilarfunc-global-aliases" => merging.global_aliases = switch(name, attached)?,
                _ if IGNORED.contains(&name) => _ = switch(name, attached)?,
                _ => {
                    let pass = invocation
                        .pass_named(&flag.to_string_lossy())
                        .map_err(|_| unknown_flag(name, &word.to_string_lossy()))?;
                    invocation.pipeline.passes.push(pass);
                    invocation.take(Liberty::OldFlag(name.into()));
                }
            }
            if OLD_SWITCHES.contains(&name) {
                invocation.take(Liberty::OldFlag(name.into()));
            }
        }
        if let Some((place, list)) = list {
            let listed = invocation.passes_in(&list)?;
            invocation.pipeline.passes.splice(place..place, listed);
        }
        let passes = &mut invocation.pipeline.passes;
        passes.splice(0..0, strips.then_some(Pass::StripDebug));
        if verifies_each {
            *passes = passes.iter().flat_map(|&pass| [pass, Pass::Verify]).collect();
        } else if !invocation.disables_verify && passes.last() != Some(&Pass::Verify) {
            passes.push(Pass::Verify);
        }
        Ok(invocation)
    }

    fn passes_in(&mut self, list: &str) -> Result<Vec<Pass>, Usage> {
        if list.matches('(').count() != list.matches(')').count() {
            return Err(Usage::Wrong(format!("the brackets in `{list}` do not match")));
        }
        // For each open bracket, whether it lies in a function. The first pass decides for the whole list.
        let (mut passes, mut in_function) =
            (Vec::new(), vec![is_instcombine(list.split(',').next().unwrap_or(list))]);
        for piece in list.split_inclusive([',', '(']) {
            let (name, is_inside) =
                (piece.trim_end_matches([',', '(', ')']), in_function.last() == Some(&true));
            let is_adaptor = piece.ends_with('(') && ADAPTORS.contains(&name);
            if is_inside
                && !(is_instcombine(name) || matches!(name, "verify" | "function" | "instcombine-sink"))
            {
                self.take(Liberty::Misplaced(name.into()));
            }
            if is_adaptor {
                in_function.push(name == "function");
            } else {
                passes.push(self.pass_named(name).map_err(Usage::Unsupported)?);
                in_function.truncate(in_function.len().saturating_sub(piece.matches(')').count()));
            }
        }
        for &pass in passes.iter().filter(|&&pass| pass == Pass::StripDebug) {
            self.take(Liberty::OwnPass(pass));
        }
        Ok(passes)
    }

    fn pass_named(&mut self, name: &str) -> Result<Pass, String> {
        if is_instcombine(name) {
            self.take(Liberty::SinkingOnly);
            return Ok(Pass::Sink);
        }
        let pass = if name == "module-debuginfo" { Pass::PrintDebugInfo } else { name.parse()? };
        if matches!(pass, Pass::Sink | Pass::Merge) {
            self.take(Liberty::OwnPass(pass));
        }
        Ok(pass)
    }

    fn take(&mut self, liberty: Liberty) {
        if !self.liberties.contains(&liberty) {
            self.liberties.push(liberty);
        }
    }
}

/// It may have parameters, as in `instcombine<no-verify-fixpoint>`.
fn is_instcombine(name: &str) -> bool {
    name.split('<').next() == Some("instcombine")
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
