//! Formats a link for pasting elsewhere.

use clonescope::protocol::{Verdict, plain};

/// Names from the user go in an indented block, where nothing is read as markup.
pub fn markdown(link: &str, commands: Vec<String>, verdict: Option<&Verdict>) -> String {
    let verdict = verdict.map(|verdict| format!("{} {}", verdict.headline, plain(&verdict.detail)));
    let lines = commands.into_iter().chain(verdict);
    let block: String = lines.map(|line| format!("    {}\n", line.replace(char::is_control, " "))).collect();
    format!("[See it in Clonescope](<{link}>):\n\n{block}")
}

pub fn embed(link: &str) -> String {
    let link = link.replace('&', "&amp;").replace('"', "&quot;");
    format!(
        r#"<iframe src="{link}" title="Clonescope" width="100%" height="500" allow="clipboard-write"></iframe>"#
    )
}
