//! The command line that does what the page shows.

use super::State;
use clonescope::protocol::{Choices, Operation, Settings, shell_word};

impl State {
    /// `None` until the engine has said which function or block an operation takes by default.
    pub fn command_line(&self) -> Option<String> {
        command_line(self)
    }
}

fn command_line(state: &State) -> Option<String> {
    let Settings { operation, llvm, with, without, odr } = state.settings();
    let choices = &state.answers.run.as_ref()?.choices;
    let file = match state.document.sources[0].name.as_str() {
        "" => "input.ll".into(),
        // A leading dash would make the name an option.
        name if name.starts_with('-') => shell_word(&format!("./{name}")),
        name => shell_word(name),
    };
    let command = match operation {
        Operation::CloneModule { .. } | Operation::CloneFunction { .. } | Operation::CloneBlock { .. } => {
            let options = with_defaults(operation.clone(), choices)?.clone_options();
            format!(
                "clone {file}{}",
                options.iter().map(|(flag, value)| option(flag, value)).collect::<String>()
            )
        }
        Operation::Passes { passes, twice } => {
            let twice = if *twice { " -run-twice" } else { "" };
            format!(
                "opt {file} -S -passes={}{twice}",
                passes.iter().map(|pass| shell_word(pass)).collect::<Vec<_>>().join(",")
            )
        }
        Operation::Compare => return Some(format!("clonescope diff {file} second.ll")),
        Operation::PassLog { .. } => return Some(format!("clonescope diff --log {file}")),
    };
    let options = |flag, fixes: &[String]| fixes.iter().map(|fix| option(flag, fix)).collect::<String>();
    let (with, without) = (options("--with", with), options("--without", without));
    Some(format!("clonescope {command} --llvm {llvm}{with}{without}{}", if *odr { " --odr" } else { "" }))
}

/// The page takes the first function or block unless told otherwise; a command must name it.
fn with_defaults(mut operation: Operation, choices: &Choices) -> Option<Operation> {
    if let Operation::CloneFunction { function, .. } | Operation::CloneBlock { function, .. } = &mut operation
    {
        function.get_or_insert(choices.functions.first()?.clone());
    }
    if let Operation::CloneBlock { block, .. } = &mut operation {
        block.get_or_insert(choices.blocks.first()?.clone());
    }
    Some(operation)
}

fn option(flag: &str, value: &str) -> String {
    format!(" {flag} {}", shell_word(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_from_the_user_stay_one_word_each() {
        let mut state = State::default();
        state.answers.run = Some(Default::default());
        state.document.sources[0].name = "-a b.ll".into();
        state.document.settings.operation = Operation::CloneModule { only: Some(vec!["f; $(g)\n".into()]) };
        let words = shlex::split(&command_line(&state).unwrap()).unwrap();
        assert_eq!(words, ["clonescope", "clone", "./-a b.ll", "--only", "f; $(g)", "--llvm", "22"]);
    }
}
