//! Splits a `RUN:` line into the commands of one pipeline. Nothing here starts a process or opens a
//! file: what a pipeline cannot do in memory is unsupported.

use std::iter::Peekable;
use std::str::Chars;

use super::Obstacle;

pub(super) const NULL_DEVICE: &str = "/dev/null";

#[derive(Default)]
pub(super) struct ShellCommand {
    pub(crate) words: Vec<String>,
    /// The file after `<`.
    pub(crate) input: Option<String>,
    /// Whether standard output goes down the pipe, and whether standard error does.
    pub(crate) pipes_output: bool,
    pub(crate) pipes_errors: bool,
}

/// `opt -S < %s 2>&1 | FileCheck %s`, in which `%s` is `name`.
pub(super) fn pipeline(line: &str, name: &str) -> Result<Vec<ShellCommand>, Obstacle> {
    let mut words = Words { rest: line.chars().peekable(), name };
    let fresh = || ShellCommand { pipes_output: true, ..ShellCommand::default() };
    let (mut commands, mut command) = (Vec::new(), fresh());
    while let Some(token) = words.next()? {
        let operator = match token {
            Token::Word(word) => {
                command.words.push(word);
                continue;
            }
            Token::Operator(operator) => operator,
        };
        match &*operator {
            "|" => commands.push(std::mem::replace(&mut command, fresh())),
            "<" => command.input = Some(words.target()?),
            "2>&" if words.target()? == "1" => command.pipes_errors = command.pipes_output,
            ">" if words.target()? == NULL_DEVICE => command.pipes_output = false,
            "2>" if words.target()? == NULL_DEVICE => command.pipes_errors = false,
            ">" | "2>" => return Err(Obstacle::Unsupported("writing to a file is not supported".into())),
            _ => return Err(Obstacle::Unsupported(format!("the shell's `{operator}` is not supported"))),
        }
    }
    commands.push(command);
    Ok(commands)
}

enum Token {
    Word(String),
    Operator(String),
}

struct Words<'a> {
    rest: Peekable<Chars<'a>>,
    name: &'a str,
}

fn is_operator(letter: &char) -> bool {
    "|<>&;".contains(*letter)
}

impl Words<'_> {
    fn next(&mut self) -> Result<Option<Token>, Obstacle> {
        while self.rest.next_if(|letter| letter.is_whitespace()).is_some() {}
        if self.rest.peek().is_none() {
            return Ok(None);
        }
        let mut operator = String::new();
        if self.rest.clone().take(2).eq("2>".chars()) {
            operator.extend(self.rest.next());
        }
        operator.extend(std::iter::from_fn(|| self.rest.next_if(is_operator)));
        Ok(Some(if operator.is_empty() { Token::Word(self.word()?) } else { Token::Operator(operator) }))
    }

    fn target(&mut self) -> Result<String, Obstacle> {
        match self.next()? {
            Some(Token::Word(word)) => Ok(word),
            _ => Err(Obstacle::Malformed("a redirection needs a file".into())),
        }
    }

    fn word(&mut self) -> Result<String, Obstacle> {
        let (mut word, mut quote) = (String::new(), None);
        while let Some(letter) =
            self.rest.next_if(|letter| quote.is_some() || !letter.is_whitespace() && !is_operator(letter))
        {
            match (quote, letter) {
                (_, '%') => self.substitute(&mut word)?,
                (None, '\'' | '"') => quote = Some(letter),
                (Some(open), _) if open == letter => quote = None,
                (None, '\\') => word.push(
                    self.rest
                        .next()
                        .ok_or_else(|| Obstacle::Malformed("no `RUN:` line continues this one".into()))?,
                ),
                (Some('"'), '\\') => {
                    word.push(self.rest.next_if(|next| matches!(next, '"' | '\\')).unwrap_or(letter))
                }
                _ => word.push(letter),
            }
        }
        if quote.is_some() { Err(Obstacle::Malformed("a quote is not closed".into())) } else { Ok(word) }
    }

    /// What follows a `%`.
    fn substitute(&mut self, word: &mut String) -> Result<(), Obstacle> {
        match self.rest.next_if(|letter| "s%tTSp{(/:".contains(*letter)) {
            Some('s') => *word += self.name,
            Some('%') | None => word.push('%'),
            Some(other) => {
                return Err(Obstacle::Unsupported(format!("the substitution `%{other}` is not supported")));
            }
        }
        Ok(())
    }
}
