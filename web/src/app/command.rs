//! The command line that does what the page shows.

use crate::state::State;
use clonescope::protocol::{Operation, Settings};

/// `None` until the engine has said which function or block an operation takes by default.
pub fn command_line(state: &State) -> Option<String> {
    let Settings { operation, llvm, with, without, odr } = &state.settings;
    let choices = &state.answers.run.as_ref()?.choices;
    let file = match state.name.as_str() {
        "" => "input.ll".into(),
        // A leading dash would make the name an option.
        name if name.starts_with('-') => quote(&format!("./{name}")),
        name => quote(name),
    };
    let chosen = |flag, name: &Option<String>, names: &[String]| {
        Some(options(flag, [name.as_ref().or(names.first())?]))
    };
    let command = match operation {
        Operation::CloneModule { only } => {
            format!("clone {file}{}", options("--only", only.iter().flatten()))
        }
        Operation::CloneFunction { function, mode, constants } => {
            let function = chosen("--function", function, &choices.functions)?;
            let constants = constants.iter().map(|(position, constant)| format!("{position}={constant}"));
            format!("clone {file}{function}{}{}", options("--mode", mode), options("--arg", constants))
        }
        Operation::CloneBlock { function, block } => {
            let function = chosen("--function", function, &choices.functions)?;
            format!("clone {file}{function}{}", chosen("--block", block, &choices.blocks)?)
        }
        Operation::Passes { passes, twice } => {
            let twice = if *twice { " -run-twice" } else { "" };
            format!(
                "opt {file} -S -passes={}{twice}",
                passes.iter().map(|pass| quote(pass)).collect::<Vec<_>>().join(",")
            )
        }
        Operation::Compare => return Some(format!("clonescope diff {file} second.ll")),
        Operation::PassLog { .. } => return Some(format!("clonescope diff --log {file}")),
    };
    let (with, without) = (options("--with", with), options("--without", without));
    Some(format!("clonescope {command} --llvm {llvm}{with}{without}{}", if *odr { " --odr" } else { "" }))
}

fn options(flag: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    values.into_iter().map(|value| format!(" {flag} {}", quote(value.as_ref()))).collect()
}

/// Quotes cannot make control characters safe to paste into a terminal, so those are left out.
fn quote(word: &str) -> String {
    shlex::try_quote(&word.replace(char::is_control, "")).unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_from_the_user_stay_one_word_each() {
        let mut state = State::default();
        state.answers.run = Some(Default::default());
        state.name = "-a b.ll".into();
        state.settings.operation = Operation::CloneModule { only: Some(vec!["f; $(g)\n".into()]) };
        let words = shlex::split(&command_line(&state).unwrap()).unwrap();
        assert_eq!(words, ["clonescope", "clone", "./-a b.ll", "--only", "f; $(g)", "--llvm", "22"]);
    }
}
