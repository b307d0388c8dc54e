//! A lesson's options, such as `--llvm 6 --function tile`, as settings.

use crate::protocol::{Operation, Settings};

/// Applies options to `base`. A range such as `--llvm 5-12` gives settings for each release.
pub fn apply(options: &str, base: &Settings) -> Result<Vec<Settings>, String> {
    let mut settings = base.clone();
    let mut releases = base.llvm..=base.llvm;
    let mut words = options.split_whitespace();
    while let Some(option) = words.next() {
        let mut value = || words.next().ok_or(format!("`{option}` needs a value"));
        match (option, &mut settings.operation) {
            ("--llvm", _) => {
                let value = value()?;
                let (first, last) = value.split_once('-').unwrap_or((value, value));
                releases = number(first)?..=number(last)?;
                (settings.with, settings.without) = Default::default();
            }
            ("--with", _) => settings.with.extend(list(value()?)),
            ("--without", _) => settings.without.extend(list(value()?)),
            ("--module", operation) => *operation = Operation::default(),
            ("--function", operation) => {
                let function = Some(value()?.into());
                *operation = Operation::CloneFunction { function, mode: None, constants: Vec::new() };
            }
            ("--mode", Operation::CloneFunction { mode, .. }) => *mode = Some(value()?.into()),
            ("--passes", operation) => {
                *operation = Operation::Passes { passes: list(value()?), twice: false }
            }
            ("--twice", Operation::Passes { twice, .. }) => *twice = true,
            ("--pass", operation) => {
                *operation = Operation::PassLog { pass: number::<u32>(value()?)?.saturating_sub(1) };
            }
            _ => return Err(format!("`{option}` is not an option here")),
        }
    }
    match releases.is_empty() {
        true => Err("a range of releases goes from the older to the newer".into()),
        false => Ok(releases.map(|llvm| Settings { llvm, ..settings.clone() }).collect()),
    }
}

pub fn number<N: std::str::FromStr>(word: &str) -> Result<N, String> {
    word.parse().map_err(|_| format!("`{word}` is not a number that fits here"))
}

fn list(names: &str) -> Vec<String> {
    names.split(',').map(String::from).collect()
}
