//! The engine's options, as clap takes them. clap lists and collects them; the engine reads them.

use clap::{Arg, ArgAction, ArgMatches, Command};
use clonescope::protocol::Settings;
use clonescope::run::{OPTIONS, OptionSpec, Topic};

use crate::{Refused, messages};

pub type BehaviourOptions = Options<false, false, false>;
pub type CloneOptions = Options<true, false, false>;
pub type OperationOptions = Options<true, true, false>;
pub type AllOptions = Options<true, true, true>;
pub type LogOptions = Options<false, false, true>;
pub type LinkOptions = Options<true, true, true>;

/// The words that were given of the behaviour's options, and of the other topics that are on.
pub struct Options<const CLONE: bool, const PASSES: bool, const LOG: bool>(Vec<String>);

impl<const CLONE: bool, const PASSES: bool, const LOG: bool> Options<CLONE, PASSES, LOG> {
    fn topics() -> Vec<Topic> {
        let topics = [
            (true, Topic::Behaviour),
            (CLONE, Topic::Clone),
            (PASSES, Topic::Passes),
            (LOG, Topic::Log),
            (PASSES || LOG, Topic::Focus),
        ];
        topics.into_iter().filter_map(|(is_on, topic)| is_on.then_some(topic)).collect()
    }

    fn known() -> impl Iterator<Item = &'static OptionSpec> {
        OPTIONS.iter().filter(|option| Self::topics().contains(&option.topic))
    }

    pub fn settings(&self) -> Result<Settings, Refused> {
        Settings::default().with_options(&self.0, &Self::topics()).map_err(|error| messages::refuse(&error))
    }
}

impl<const CLONE: bool, const PASSES: bool, const LOG: bool> clap::Args for Options<CLONE, PASSES, LOG> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::known().map(|option| {
            // Where nothing is cloned, that word is free.
            let alias = (option.topic == Topic::Focus && !CLONE).then_some("function");
            let argument = Arg::new(option.name).long(option.name).visible_aliases(alias).help(option.help);
            match option.value {
                Some(value) if option.repeats() => argument.value_name(value).action(ArgAction::Append),
                Some(value) => argument.value_name(value),
                None => argument.action(ArgAction::SetTrue),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const CLONE: bool, const PASSES: bool, const LOG: bool> clap::FromArgMatches
    for Options<CLONE, PASSES, LOG>
{
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut words = Vec::new();
        for OptionSpec { name, value, .. } in Self::known() {
            match value {
                Some(_) => words.extend(
                    matches
                        .get_many::<String>(name)
                        .into_iter()
                        .flatten()
                        .map(|value| format!("--{name}={value}")),
                ),
                None => words.extend(matches.get_flag(name).then(|| format!("--{name}"))),
            }
        }
        Ok(Self(words))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|options| *self = options)
    }
}
