//! Choosing clang's arguments.

use super::Outline;
use crate::state::text::Text;
use clonescope::link::{Level, SourceOptions};

/// Textual IR with debug info, on standard output. Values keep their names, and definitions are not
/// `hidden`, as they would be for WebAssembly alone.
const IR_WITH_DEBUG_INFO: [&str; 7] =
    ["-g", "-S", "-emit-llvm", "-o", "-", "-fno-discard-value-names", "-fvisibility=default"];
/// Prints one line for each message, with the source ranges that it is about.
const PLAIN_MESSAGES: [&str; 2] = ["-fno-caret-diagnostics", "-fdiagnostics-print-source-range-info"];
/// The whole module at the start, and after each pass that changes it.
const LOG: [&str; 4] = ["-mllvm", "-print-changed", "-mllvm", "-print-module-scope"];
/// Every pass would skip the functions of a module that was compiled with `-O0`.
const DESPITE_OPTNONE: [&str; 2] = ["-mllvm", "-force-remove-attribute=optnone"];
const MODULE_NAME: &str = "input.ll";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    C,
    Cpp,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::C, Language::Cpp];

    pub fn of_file(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1 {
            "c" | "h" | "i" => Some(Language::C),
            "cpp" | "cc" | "cxx" | "c++" | "C" | "hpp" | "hh" | "hxx" | "ii" => Some(Language::Cpp),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Language::C => "C",
            Language::Cpp => "C++",
        }
    }

    pub fn ending(self) -> &'static str {
        match self {
            Language::C => "c",
            Language::Cpp => "cpp",
        }
    }
}

/// One run of clang, on one file.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub arguments: Vec<String>,
    pub name: String,
    pub text: Text,
    /// Whether the job is run for the log of its passes, and not for its IR.
    pub is_logged: bool,
}

impl Job {
    /// Makes IR of a source. The user's flags come after ours, and so overrule them.
    pub fn compile(options: &SourceOptions, text: &Text) -> Self {
        let language = Language::of_file(&options.name).unwrap_or(Language::C);
        let name = file_name(&options.name, language);
        let level = options.level.flag();
        let ours = IR_WITH_DEBUG_INFO.into_iter().chain(PLAIN_MESSAGES).chain([level]).map(String::from);
        // A quote that is still being typed ends the flags.
        let flags = shlex::Shlex::new(&options.flags);
        let file = ["-x".into(), language.name().to_lowercase(), name.clone()];
        Job { arguments: ours.chain(flags).chain(file).collect(), name, text: text.clone(), is_logged: false }
    }

    /// The job that logs the passes of an optimisation level on a source. Its warnings are already known from
    /// compiling it.
    pub fn optimise_source(options: &SourceOptions, text: &Text, level: Level) -> Self {
        Job::compile(&SourceOptions { level, ..options.clone() }, text).logged(["-w".into()])
    }

    /// Logs the passes of a level on a module, which keeps its target.
    pub fn optimise_module(module: &Outline, level: Level) -> Self {
        let ours = ["-S", "-emit-llvm", "-o", "-", PLAIN_MESSAGES[0], level.flag(), MODULE_NAME];
        let job = Job {
            arguments: ours.map(String::from).into(),
            name: MODULE_NAME.into(),
            text: module.text.clone(),
            is_logged: false,
        };
        let target = module.triple.iter().map(|triple| format!("--target={triple}"));
        job.logged(target.chain(DESPITE_OPTNONE.map(String::from)))
    }

    fn logged(mut self, further: impl IntoIterator<Item = String>) -> Self {
        self.arguments.extend(further.into_iter().chain(LOG.map(String::from)));
        Job { is_logged: true, ..self }
    }

    /// Leaves the passes on other functions out of the log.
    pub fn follow(&mut self, function: &str) {
        self.arguments.extend(["-mllvm".into(), format!("-filter-print-funcs={function}")]);
    }

    pub fn is_on_module(&self) -> bool {
        self.name == MODULE_NAME
    }

    /// The shell command that writes the same log.
    pub fn command_line(&self, log: &str) -> Option<String> {
        let arguments =
            self.arguments.iter().map(String::as_str).filter(|word| !PLAIN_MESSAGES.contains(word));
        Some(format!("clang {} > /dev/null 2> {log}", shlex::try_join(arguments).ok()?))
    }
}

/// A name from a link may be anything, and clang must not take it for a flag or a folder.
fn file_name(name: &str, language: Language) -> String {
    let is_plain = name.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_')
        && !name.contains(|letter: char| letter.is_control() || letter == '/')
        && Language::of_file(name).is_some();
    if is_plain { name.into() } else { format!("source.{}", language.ending()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_arguments(name: &str, flags: &str) -> Vec<String> {
        let options = SourceOptions { name: name.into(), level: Level::O2, flags: flags.into() };
        Job::compile(&options, &Text::default())
            .arguments
            .into_iter()
            .skip_while(|word| word != "-O2")
            .collect()
    }

    #[test]
    fn flags_are_split_as_a_shell_would() {
        assert_eq!(
            last_arguments("a b.hpp", r#"-DA="x y"  -g1 '-DB"#),
            ["-O2", "-DA=x y", "-g1", "-x", "c++", "a b.hpp"]
        );
    }

    #[test]
    fn a_name_is_never_a_flag_or_a_path() {
        for name in ["-E.c", "@a.c", "usr/a.c", "usr", ""] {
            assert_eq!(last_arguments(name, ""), ["-O2", "-x", "c", "source.c"]);
        }
    }
}
