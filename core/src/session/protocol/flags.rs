//! An operation as the options of `clonescope clone`, for `RUN:` lines and for showing to users.

use super::Operation;

impl Operation {
    /// Each option with its value. An operation that is no clone has none.
    pub fn clone_options(&self) -> Vec<(&'static str, String)> {
        let each = |flag, value: &Option<String>| {
            value.iter().map(|value| (flag, value.clone())).collect::<Vec<_>>()
        };
        match self {
            Self::CloneModule { only } => {
                only.iter().flatten().map(|name| ("--only", name.clone())).collect()
            }
            Self::CloneFunction { function, mode, constants } => {
                let constants =
                    constants.iter().map(|(position, constant)| ("--arg", format!("{position}={constant}")));
                [each("--function", function), each("--mode", mode), constants.collect()].concat()
            }
            Self::CloneBlock { function, block } => {
                [each("--function", function), each("--block", block)].concat()
            }
            _ => Vec::new(),
        }
    }

    /// The inverse of [`Self::clone_options`]. The error is the word that it has no use for.
    pub fn from_clone_options(words: &[String]) -> Result<Self, &str> {
        let (mut function, mut mode, mut block, mut only, mut constants) =
            (None, None, None, None, Vec::new());
        for option in words.chunks(2) {
            let [flag, value] = option else { return Err(&option[0]) };
            match flag.as_str() {
                "--function" => function = Some(value.clone()),
                "--mode" => mode = Some(value.clone()),
                "--block" => block = Some(value.clone()),
                "--only" => only.get_or_insert_with(Vec::new).push(value.clone()),
                "--arg" => constants.push(argument_constant(value).ok_or(value.as_str())?),
                _ => return Err(flag),
            }
        }
        Ok(Self::clone_of(function, mode, constants, block, only))
    }

    /// The clone that these options of `clonescope clone` ask for.
    pub fn clone_of(
        function: Option<String>,
        mode: Option<String>,
        constants: Vec<(u32, String)>,
        block: Option<String>,
        only: Option<Vec<String>>,
    ) -> Self {
        match (&function, &block) {
            (None, _) => Self::CloneModule { only },
            (_, Some(_)) => Self::CloneBlock { function, block },
            (_, None) => Self::CloneFunction { function, mode, constants },
        }
    }
}

/// `0=42`
pub fn argument_constant(text: &str) -> Option<(u32, String)> {
    let (position, constant) = text.split_once('=')?;
    Some((position.parse().ok()?, constant.to_owned()))
}

/// One word to a shell, and one line in a comment, whatever it holds.
pub fn shell_word(word: &str) -> String {
    shlex::try_quote(&word.replace(char::is_control, "")).unwrap_or_default().into()
}
