//! One row for each function of the package: the options that it takes, and the command that it is.

use std::num::NonZeroUsize;
use std::str::FromStr;

use crate::present::variables::Compared;
use crate::protocol::{Settings, VariableQuery};
use crate::session::command::{Command, Format};
use crate::session::opt::{Invocation, Usage};
use crate::session::options::Topic::{self, Behaviour, Clone, Focus, Passes};

pub(super) struct Function {
    pub name: &'static str,
    /// It takes the settings of these topics,
    pub topics: &'static [Topic],
    /// and these options besides.
    pub options: &'static [OwnOption],
    command: fn(&Given) -> Result<Command, String>,
}

/// Its name, what its value is called unless it is a switch, and its help.
pub(super) type OwnOption = (&'static str, Option<&'static str>, &'static str);

pub(super) const FUNCTIONS: &[Function] = &[
    Function { name: "print", topics: &[Behaviour], options: &[], command: |_| Ok(Command::Print) },
    Function {
        name: "clone",
        topics: &[Behaviour, Clone],
        options: &[("provenance", None, "Append comments that say which nodes are shared and which copied")],
        command: |given| Ok(Command::Clone { provenance: given.has("provenance") }),
    },
    Function {
        name: "explain",
        topics: &[Behaviour, Clone, Passes, Focus],
        options: &[("node", Some("N"), "Also tell the story of the node that has this number in the input")],
        command: |given| Ok(Command::Explain { node: given.value("node")?, format: Format::Json }),
    },
    Function {
        name: "check",
        topics: &[Behaviour],
        options: &[],
        command: |_| Ok(Command::Check { format: Format::Json }),
    },
    Function { name: "repair", topics: &[Behaviour], options: &[], command: |_| Ok(Command::Repair) },
    Function {
        name: "variables",
        topics: &[Behaviour],
        options: &[
            ("log", None, "The input is a pass log: tell which pass took each value"),
            ("function", Some("NAME"), "Only the variables of this function, and those inlined into it"),
            ("variable", Some("NAME"), "Only the variables of this name"),
        ],
        command: |given| {
            let of = match (given.inputs, given.has("log")) {
                (1, true) => Compared::Log,
                (1, false) => Compared::Module,
                (2, false) => Compared::Pair,
                _ => return Err("`variables` takes one module, two modules or one log".into()),
            };
            let (function, variable) = (given.value("function")?, given.value("variable")?);
            let query = VariableQuery { function, variable, ..VariableQuery::default() };
            Ok(Command::Variables { of, query, format: Format::Json, all: false })
        },
    },
    Function {
        name: "diff",
        topics: &[Behaviour, Focus],
        options: &[],
        command: |_| Ok(Command::Diff { format: Format::Json, all: false }),
    },
    Function {
        name: "timeline",
        topics: &[Behaviour],
        options: &[],
        command: |_| Ok(Command::Timeline { format: Format::Json, all: false }),
    },
    Function {
        name: "opt",
        topics: &[Behaviour],
        options: &[("flags", Some("FLAGS"), "The flags of LLVM's opt, as in a shell: `-passes=deadargelim`")],
        command: |given| {
            let flags = shlex::split(&given.value::<String>("flags")?.unwrap_or_default());
            let invocation = Invocation::parse(&flags.ok_or("`--flags` has an open quote")?)
                .map_err(|(Usage::Unsupported(reason) | Usage::Wrong(reason))| reason)?;
            match invocation.input.is_some() || invocation.output.is_some() {
                true => Err("`--flags` cannot name a file, as the package reads and writes none".into()),
                false => Ok(Command::Opt(invocation)),
            }
        },
    },
    Function { name: "test", topics: &[Behaviour], options: &[], command: |_| Ok(Command::Test) },
    Function {
        name: "reduce",
        topics: &[Behaviour, Clone, Passes, Focus],
        options: &[
            ("finding", Some("N"), "Keep this finding, counted from 1 as `explain` lists them"),
            ("test", None, "Give an LLVM-style test, with RUN and CHECK lines"),
        ],
        command: |given| {
            let finding = given.value::<NonZeroUsize>("finding")?.map_or(0, |number| number.get() - 1);
            Ok(Command::Reduce { finding, test: given.has("test") })
        },
    },
    Function {
        name: "link",
        topics: &[Behaviour, Clone, Passes, Focus],
        options: &[(
            "base",
            Some("URL"),
            "The address of the playground. Without it, the link is a fragment",
        )],
        command: |given| {
            Ok(Command::Link { base: given.value("base")?.unwrap_or_default(), names: Default::default() })
        },
    },
    Function { name: "fixes", topics: &[], options: &[], command: |_| Ok(Command::Fixes) },
];

/// What one call gives besides settings.
struct Given<'a> {
    inputs: usize,
    /// The function's own, each with its value.
    options: Vec<(&'a str, &'a str)>,
}

impl Function {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        FUNCTIONS
            .iter()
            .find(|function| function.name == name)
            .ok_or(format!("there is no function `{name}`"))
    }

    pub fn read(&self, inputs: usize, words: &[String]) -> Result<(Command, Settings), String> {
        let (mut given, mut others) = (Given { inputs, options: Vec::new() }, Vec::new());
        for word in words {
            let (flag, value) =
                word.split_once('=').map_or((&**word, None), |(flag, value)| (flag, Some(value)));
            match self.options.iter().find(|(name, ..)| flag.strip_prefix("--") == Some(name)) {
                Some(&(name, wanted, _)) if wanted.is_some() == value.is_some() => {
                    given.options.push((name, value.unwrap_or_default()))
                }
                Some((_, Some(_), _)) => return Err(format!("`{flag}` needs a value")),
                Some(_) => return Err(format!("`{flag}` takes no value")),
                None => others.push(word),
            }
        }
        let settings = Settings::default().with_options(&others, self.topics)?;
        Ok(((self.command)(&given)?, settings))
    }
}

impl Given<'_> {
    fn has(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.0 == name)
    }

    fn value<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let value = self.options.iter().rfind(|option| option.0 == name);
        value
            .map(|(_, value)| value.parse().map_err(|_| format!("`--{name}` cannot be `{value}`")))
            .transpose()
    }
}
