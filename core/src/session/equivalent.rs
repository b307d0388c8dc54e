//! Builds the command lines that give the same result as the page.

use super::options::{behaviour_words, operation_words, opt_words};
use super::task::Task;
use crate::protocol::{Choices, CommandLine, Commands, Operation, Word};
use crate::transform::clone::Mode;

/// `fails_test` says that the verdict is that of the input's `RUN:` lines.
pub(crate) fn commands(task: &Task, choices: &Choices, fails_test: bool) -> Commands {
    let mut operation = named(&task.operation, choices);
    if let Operation::CloneFunction { mode: Some(mode), .. } = &mut operation {
        *mode = mode.parse::<Mode>().map_or(mode.clone(), |mode| mode.under(task.behaviour).to_string());
    }
    let line = |opening: &[&str], files: &[Word], rest: Vec<String>| {
        let opening = opening.iter().map(|&word| Word::Text(word.into()));
        CommandLine(opening.chain(files.iter().cloned()).chain(rest.into_iter().map(Word::Text)).collect())
    };
    let options = [operation_words(&operation), behaviour_words(task.behaviour)].concat();
    let with_options = |command: &[&str]| line(command, &[Word::Input], options.clone());
    let (result, verdict) = match &operation {
        Operation::Compare => (line(&["diff"], &[Word::Input, Word::Second], options.clone()), None),
        Operation::Diagnose => (with_options(&["repair"]), Some(with_options(&["check"]))),
        Operation::PassLog { .. } | Operation::StreamedPass { .. } => {
            (with_options(&["diff", "--log"]), None)
        }
        Operation::Passes { passes, twice } => {
            let flags = opt_words(passes, *twice, task.behaviour.odr);
            let behaviour = behaviour_words(task.in_effect(task.behaviour).with_odr(false));
            let words = [flags, task.merge_flags(), behaviour].concat();
            (line(&["opt"], &[Word::Input], words), Some(with_options(&["explain"])))
        }
        _ => (with_options(&["clone"]), Some(with_options(&["explain"]))),
    };
    let verdict = match fails_test {
        true => line(&["test"], &[Word::Input], behaviour_words(task.behaviour)),
        false => verdict.unwrap_or_else(|| result.clone()),
    };
    Commands { result, verdict }
}

/// Fills in the function and block. The page takes the first by default, but a command must name them.
pub(crate) fn named(operation: &Operation, choices: &Choices) -> Operation {
    let mut operation = operation.clone();
    if let Operation::CloneFunction { function, .. } | Operation::CloneBlock { function, .. } = &mut operation
    {
        *function = function.take().or_else(|| Some(choices.functions.first()?.symbol.clone()));
    }
    if let Operation::CloneBlock { block, .. } = &mut operation {
        *block = block.take().or_else(|| choices.blocks.first().cloned());
    }
    operation
}
