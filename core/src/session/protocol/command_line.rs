//! The commands that do what the page shows. The engine does not know the names of the page's
//! files, so they are filled in afterwards.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Commands {
    /// The command that prints the text of the result, or for two texts their diff.
    pub result: CommandLine,
    /// The command that gives the findings behind the verdict.
    pub verdict: CommandLine,
}

/// The words after `clonescope`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CommandLine(pub(crate) Vec<Word>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Word {
    Text(String),
    Input,
    Second,
}

impl CommandLine {
    /// As it is typed into a shell. A file without a name is `input.ll` or `second.ll`.
    pub fn with_files(&self, input: &str, second: &str) -> String {
        let file = |name: &str, default: &str| match name {
            "" => default.into(),
            // A leading dash would make the name an option.
            _ if name.starts_with('-') => shell_word(&format!("./{name}")),
            _ => shell_word(name),
        };
        let words = self.0.iter().map(|word| match word {
            Word::Text(text) => shell_word(text),
            Word::Input => file(input, "input.ll"),
            Word::Second => file(second, "second.ll"),
        });
        words.fold("clonescope".into(), |line, word| format!("{line} {word}"))
    }
}

/// Quotes a word for a shell. The result is always a single line, so that it can stand in a comment.
pub(crate) fn shell_word(word: &str) -> String {
    // shlex quotes these too, though after a dash no shell reads anything into them.
    if word.starts_with('-')
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-=,".contains(letter))
    {
        return word.into();
    }
    shlex::try_quote(&word.replace(char::is_control, "")).unwrap_or_default().into()
}
