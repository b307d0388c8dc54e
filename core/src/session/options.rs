//! The parser and printer of settings as options. Commands, `RUN:` lines and lessons are read with it, and
//! the command that the page shows is written with it.

use super::lit::script::Script;
use super::opt::Invocation;
use crate::protocol::{Caller, Operation, Settings};
use crate::strings::did_you_mean;
use crate::transform::clone::Mode;
use crate::transform::passes::Pass;
use crate::transform::release::{Behaviour, Fix, Release};

/// One option of the grammar.
pub struct OptionSpec {
    /// Without its dashes.
    pub name: &'static str,
    /// What its value is called, unless it is a switch.
    pub value: Option<&'static str>,
    pub help: &'static str,
    pub topic: Topic,
    apply: fn(&mut Settings, &str) -> Result<(), String>,
}

/// What an option is about. Each command takes the options of certain topics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Behaviour,
    Clone,
    Passes,
    Log,
    Focus,
}

/// The options that each choose the whole operation.
const OPERATIONS: [&str; 5] = ["module", "only", "function", "passes", "pass"];

/// Options take effect in this order, regardless of the order in which they are written.
pub const OPTIONS: &[OptionSpec] = &[
    OptionSpec {
        name: "llvm",
        value: Some("N"),
        help: "Behave as this release of LLVM, from 5 to 22 [default: 22]",
        topic: Topic::Behaviour,
        apply: |settings, value| {
            (settings.llvm, settings.with, settings.without) =
                (value.parse::<Release>()?.major(), vec![], vec![]);
            Ok(())
        },
    },
    OptionSpec {
        name: "with",
        value: Some("FIX"),
        help: "Switch on a fix that the release lacks (see `clonescope fixes`)",
        topic: Topic::Behaviour,
        apply: |settings, value| checked::<Fix>(value).map(|fixes| settings.with.extend(fixes)),
    },
    OptionSpec {
        name: "without",
        value: Some("FIX"),
        help: "Switch off a fix",
        topic: Topic::Behaviour,
        apply: |settings, value| checked::<Fix>(value).map(|fixes| settings.without.extend(fixes)),
    },
    OptionSpec {
        name: "odr",
        value: None,
        help: "Unique composite types by their identifier, as `opt` does",
        topic: Topic::Behaviour,
        apply: |settings, _| {
            settings.odr = true;
            Ok(())
        },
    },
    OptionSpec {
        name: "module",
        value: None,
        help: "Clone the whole module, which is the default",
        topic: Topic::Clone,
        apply: |settings, _| {
            settings.operation = Operation::default();
            Ok(())
        },
    },
    OptionSpec {
        name: "only",
        value: Some("NAME"),
        help: "Clone only these definitions of the module, and declare the others",
        topic: Topic::Clone,
        apply: |settings, value| {
            let mut only = match std::mem::take(&mut settings.operation) {
                Operation::CloneModule { only } => only.unwrap_or_default(),
                _ => Vec::new(),
            };
            only.extend(list(value).map(name));
            settings.operation = Operation::CloneModule { only: Some(only) };
            Ok(())
        },
    },
    OptionSpec {
        name: "function",
        value: Some("NAME"),
        help: "Clone this function, not the whole module",
        topic: Topic::Clone,
        apply: |settings, value| {
            settings.operation = Operation::CloneFunction {
                function: Some(name(value)),
                mode: None,
                constants: vec![],
                caller: Caller::default(),
            };
            Ok(())
        },
    },
    OptionSpec {
        name: "mode",
        value: Some("MODE"),
        help: "Call CloneFunctionInto in this mode, such as DifferentModule or, up to LLVM 12, same-true",
        topic: Topic::Clone,
        apply: |settings, value| match &mut settings.operation {
            Operation::CloneFunction { mode, .. } => {
                value.parse::<Mode>().map(|_| *mode = Some(value.into()))
            }
            _ => Err("`--mode` needs `--function`".into()),
        },
    },
    OptionSpec {
        name: "arg",
        value: Some("N=CONSTANT"),
        help: "Map the argument at a position, counted from 0, to a constant: `--arg 1=null`",
        topic: Topic::Clone,
        apply: |settings, value| match &mut settings.operation {
            Operation::CloneFunction { mode: None, constants, .. } => {
                let pair = value
                    .split_once('=')
                    .and_then(|(position, text)| Some((position.parse().ok()?, text.into())));
                pair.map(|pair| constants.push(pair))
                    .ok_or("`--arg` takes a position and a constant, as in `0=42`".into())
            }
            _ => Err("`--arg` needs `--function`, and cannot be used with `--mode`".into()),
        },
    },
    OptionSpec {
        name: "no-parent",
        value: None,
        help: "Add the new function to the module only after CloneFunctionInto",
        topic: Topic::Clone,
        apply: |settings, _| caller(settings, "no-parent").map(|caller| caller.no_parent = true),
    },
    OptionSpec {
        name: "pin",
        value: Some("N"),
        help: "First map the node `!N` to itself, as `VMap.MD()[N].reset(N)` does",
        topic: Topic::Clone,
        apply: |settings, value| {
            let pins = &mut caller(settings, "pin")?.pins;
            value.split(',').try_for_each(|member| {
                let number = member.strip_prefix('!').unwrap_or(member).parse();
                number
                    .map(|number| pins.push(number))
                    .or(Err("`--pin` takes the number of a node, as in `--pin 4`".into()))
            })
        },
    },
    OptionSpec {
        name: "remap-named",
        value: None,
        help: "Then map all named metadata through the same value map",
        topic: Topic::Clone,
        apply: |settings, _| caller(settings, "remap-named").map(|caller| caller.remap_named = true),
    },
    OptionSpec {
        name: "block",
        value: Some("NAME"),
        help: "Clone only this block of the function",
        topic: Topic::Clone,
        apply: |settings, value| {
            match std::mem::take(&mut settings.operation) {
            Operation::CloneFunction { function, mode: None, constants, caller } if constants.is_empty() && caller == Caller::default() => {
                settings.operation = Operation::CloneBlock { function, block: Some(name(value)) };
                Ok(())
            }
            _ => Err("`--block` needs `--function`, and cannot be used with `--mode`, `--arg` or the caller’s options".into()),
        }
        },
    },
    OptionSpec {
        name: "passes",
        value: Some("A,B"),
        help: "Run these passes in place of a clone (see `clonescope opt --help`)",
        topic: Topic::Passes,
        apply: |settings, value| {
            checked::<Pass>(value)
                .map(|passes| settings.operation = Operation::Passes { passes, twice: false })
        },
    },
    OptionSpec {
        name: "twice",
        value: None,
        help: "Run the passes on the module and on a clone of it, as `opt -run-twice` does",
        topic: Topic::Passes,
        apply: |settings, _| match &mut settings.operation {
            Operation::Passes { twice, .. } => {
                *twice = true;
                Ok(())
            }
            _ => Err("`--twice` needs `--passes`".into()),
        },
    },
    OptionSpec {
        name: "focus",
        value: Some("NAME"),
        help: "Report only on this function, and on the metadata that it leads to",
        topic: Topic::Focus,
        apply: |settings, value| {
            settings.focus = Some(name(value));
            Ok(())
        },
    },
    OptionSpec {
        name: "pass",
        value: Some("N"),
        help: "Take this one pass of the log, counted from 1",
        topic: Topic::Log,
        apply: |settings, value| {
            let pass = value.parse().ok().and_then(|number: u32| number.checked_sub(1));
            settings.operation =
                Operation::PassLog { pass: pass.ok_or("`--pass` takes a number, counted from 1")? };
            Ok(())
        },
    },
];

impl OptionSpec {
    /// Whether a second use adds to the first.
    pub fn repeats(&self) -> bool {
        matches!(self.name, "with" | "without" | "only" | "arg" | "pin")
    }
}

impl Settings {
    /// These settings, changed by options such as `--llvm 6 --function=tile`, of the given topics.
    pub fn with_options(mut self, words: &[impl AsRef<str>], topics: &[Topic]) -> Result<Self, String> {
        let known = || OPTIONS.iter().enumerate().filter(|(_, option)| topics.contains(&option.topic));
        let (mut words, mut given) = (words.iter().map(AsRef::as_ref), Vec::new());
        while let Some(word) = words.next() {
            let (flag, attached) =
                word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
            let (index, option) = known()
                .find(|(_, option)| flag.strip_prefix("--") == Some(option.name))
                .ok_or_else(|| {
                    let help = did_you_mean(
                        flag.as_bytes(),
                        known().map(|(_, option)| format!("--{}", option.name)),
                    );
                    format!(
                        "`{flag}` is not an option here{}",
                        help.map(|help| format!("; {help}")).unwrap_or_default()
                    )
                })?;
            let value = match option.value {
                Some(_) => attached.or_else(|| words.next()).ok_or(format!("`{flag}` needs a value"))?,
                None => attached.map_or(Ok(""), |_| Err(format!("`{flag}` takes no value")))?,
            };
            given.push((index, value));
        }
        given.sort_by_key(|&(index, _)| index);
        let mut choosing =
            given.iter().map(|&(index, _)| OPTIONS[index].name).filter(|name| OPERATIONS.contains(name));
        if let Some(first) = choosing.next()
            && let Some(other) = choosing.find(|&other| other != first)
        {
            return Err(format!("`--{first}` cannot be used with `--{other}`"));
        }
        given.into_iter().try_for_each(|(index, value)| (OPTIONS[index].apply)(&mut self, value))?;
        Ok(self)
    }

    pub(super) fn behaviour(&self) -> Result<Behaviour, String> {
        let fixes = |names: &[String]| names.iter().map(|name| name.parse()).collect::<Result<Vec<Fix>, _>>();
        Ok(Behaviour::new(Release::new(self.llvm)?, &fixes(&self.with)?, &fixes(&self.without)?, self.odr))
    }
}

/// The options that give an operation, once it names its function and block.
pub(super) fn operation_words(operation: &Operation) -> Vec<String> {
    let named = |flag, name: &Option<String>| {
        name.as_deref().map(|name| option(flag, spelled(name))).unwrap_or_default()
    };
    match operation {
        Operation::CloneModule { only: None } | Operation::Compare | Operation::Diagnose => Vec::new(),
        Operation::CloneModule { only: Some(names) } => {
            option("only", names.iter().map(|name| spelled(name)).collect::<Vec<_>>().join(","))
        }
        Operation::CloneFunction { function, mode, constants, caller } => {
            let constants = constants
                .iter()
                .flat_map(|(position, constant)| option("arg", format!("{position}={constant}")));
            [named("function", function), named("mode", mode), constants.collect(), caller_words(caller)]
                .concat()
        }
        Operation::CloneBlock { function, block } => {
            [named("function", function), named("block", block)].concat()
        }
        Operation::Passes { passes, twice } => {
            option("passes", passes.join(",")).into_iter().chain(twice.then(|| "--twice".into())).collect()
        }
        Operation::PassLog { pass } | Operation::StreamedPass { pass } => {
            option("pass", (u64::from(*pass) + 1).to_string())
        }
    }
}

fn caller<'a>(settings: &'a mut Settings, option: &str) -> Result<&'a mut Caller, String> {
    match &mut settings.operation {
        Operation::CloneFunction { caller, .. } => Ok(caller),
        _ => Err(format!("`--{option}` needs `--function`")),
    }
}

fn caller_words(caller: &Caller) -> Vec<String> {
    let pins = caller.pins.iter().flat_map(|number| option("pin", number.to_string()));
    let switch = |is_on: bool, flag: &str| is_on.then(|| flag.to_owned());
    switch(caller.no_parent, "--no-parent")
        .into_iter()
        .chain(pins)
        .chain(switch(caller.remap_named, "--remap-named"))
        .collect()
}

/// `--llvm 6 --with pin-compile-units`
pub(super) fn behaviour_words(behaviour: Behaviour) -> Vec<String> {
    let switched =
        Fix::ALL.iter().filter(|&&fix| behaviour.has(fix) != fix.is_standard_in(behaviour.release));
    let switches = switched
        .flat_map(|&fix| option(if behaviour.has(fix) { "with" } else { "without" }, fix.to_string()));
    let release = option("llvm", behaviour.release.to_string());
    release.into_iter().chain(switches).chain(behaviour.odr.then(|| "--odr".into())).collect()
}

/// The flags with which `opt` runs the same passes. It has ODR uniquing on unless told otherwise.
pub(super) fn opt_words(passes: &[String], twice: bool, odr: bool) -> Vec<String> {
    let words = [
        Some("-S".into()),
        (!passes.is_empty()).then(|| format!("-passes={}", passes.join(","))),
        twice.then(|| "-run-twice".into()),
        (!odr).then(|| "-disable-debug-info-type-map".into()),
    ];
    words.into_iter().flatten().collect()
}

/// The merging pass's flags in the first `RUN:` line, if the operation runs that pass and they are sound.
pub(super) fn merge_flags(operation: &Operation, input: &[u8]) -> Vec<String> {
    if !matches!(operation, Operation::Passes { passes, .. } if passes.iter().any(|pass| pass == Pass::Merge.word()))
    {
        return Vec::new();
    }
    let script = Script::read(input);
    let mut words = script.commands.first().map_or("", |command| &command.1).split_whitespace().peekable();
    let mut flags = Vec::new();
    while let Some(flag) = words.find(|word| word.starts_with('-') && word.contains("-mergesimilarfunc-")) {
        let value = words.next_if(|next| !flag.contains('=') && next.starts_with(char::is_alphanumeric));
        flags.push(value.map_or(flag.into(), |value| format!("{flag}={value}")));
    }
    if Invocation::parse(&flags).is_ok() { flags } else { Vec::new() }
}

fn option(name: &str, value: String) -> Vec<String> {
    vec![format!("--{name}"), value]
}

fn list(value: &str) -> impl Iterator<Item = &str> {
    value.split(',').filter(|member| !member.is_empty())
}

/// The members of a list, if each is a `T`.
fn checked<T: std::str::FromStr<Err = String>>(value: &str) -> Result<Vec<String>, String> {
    list(value).map(|member| member.parse::<T>().map(|_| member.into())).collect()
}

/// A name may be given as it stands in the IR: with its `@` or `%`, and with `\2C` for a comma.
fn name(word: &str) -> String {
    let mut pieces = word.strip_prefix(['@', '%']).unwrap_or(word).split('\\');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |name, piece| {
        let digits = piece.get(..2).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()).filter(u8::is_ascii) {
            Some(byte) => format!("{name}{}{}", char::from(byte), &piece[2..]),
            None => format!("{name}\\{piece}"),
        }
    })
}

/// The inverse of [`name`]. A leading dash would make the name an option.
fn spelled(name: &str) -> String {
    let spell = |(index, letter): (usize, char)| {
        let is_special =
            letter.is_ascii_control() || ",\\".contains(letter) || index == 0 && "@%-".contains(letter);
        if is_special { format!("\\{:02X}", letter as u8) } else { letter.into() }
    };
    name.char_indices().map(spell).collect()
}
