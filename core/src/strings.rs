//! Helpers for quoting the user's words in messages: suggesting a correction, shortening, and escaping.

/// Suggests the candidate nearest to a mistyped word, if one is near.
pub(crate) fn did_you_mean<S: AsRef<str>>(
    word: &[u8],
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    const LONGEST_NAME: usize = 80;
    let word = str::from_utf8(word).ok().filter(|word| word.len() <= LONGEST_NAME)?.to_ascii_lowercase();
    let distance = |candidate: &S| strsim::osa_distance(&word, &candidate.as_ref().to_ascii_lowercase());
    let nearest = candidates.into_iter().min_by_key(distance)?;
    (distance(&nearest) <= (word.len() / 3).clamp(1, 4))
        .then(|| format!("did you mean `{}`?", nearest.as_ref()))
}

/// The first `most` characters, and an ellipsis if there are more.
pub(crate) fn cut_to(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// One line, without the control characters that would act on a terminal.
pub fn visible(text: impl AsRef<[u8]>) -> String {
    String::from_utf8_lossy(text.as_ref()).replace(char::is_control, " ")
}

/// "the input has no block named `x`; did you mean `y`?"
pub(crate) fn missing<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
    subject: &str,
) -> String {
    let help = did_you_mean(name.as_bytes(), known).map(|help| format!("; {help}"));
    format!("{subject} no {what} named `{name}`{}", help.unwrap_or_default())
}

/// A path without its folders.
pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}
