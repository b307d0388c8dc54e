//! A lesson's options, such as `--llvm 6 --function tile`, as settings.

use crate::protocol::Settings;
use crate::session::options::Topic;

/// Applies options to `base`. A range such as `--llvm 5-12` gives settings for each release.
pub(crate) fn apply(options: &str, base: &Settings) -> Result<Vec<Settings>, String> {
    let mut words: Vec<&str> = options.split_whitespace().collect();
    let mut last = None;
    if let Some(flag) = words.iter().position(|&word| word == "--llvm")
        && let Some((first, end)) = words.get(flag + 1).and_then(|value| value.split_once('-'))
    {
        (words[flag + 1], last) = (first, Some(number(end)?));
    }
    let settings =
        base.clone().with_options(&words, &[Topic::Behaviour, Topic::Clone, Topic::Passes, Topic::Log])?;
    let releases = settings.llvm..=last.unwrap_or(settings.llvm);
    match releases.is_empty() {
        true => Err("a range of releases goes from the older to the newer".into()),
        false => Ok(releases.map(|llvm| Settings { llvm, ..settings.clone() }).collect()),
    }
}

pub(crate) fn number<N: std::str::FromStr>(word: &str) -> Result<N, String> {
    word.parse().map_err(|_| format!("`{word}` is not a number that fits here"))
}
