//! A link, dressed for pasting elsewhere.

use crate::command::command_line;
use crate::state::State;
use clonescope::protocol::plain;

/// What holds names from the user goes in an indented block, where nothing is markup.
pub fn markdown(state: &State, link: &str) -> String {
    let verdict = state
        .answers
        .run
        .as_ref()
        .map(|run| format!("{} {}", run.verdict.headline, plain(&run.verdict.detail)));
    let lines = command_line(state).into_iter().chain(verdict);
    let block: String = lines.map(|line| format!("    {}\n", line.replace(char::is_control, " "))).collect();
    format!("[See it in Clonescope](<{link}>):\n\n{block}")
}

pub fn embed(link: &str) -> String {
    let link = link.replace('&', "&amp;").replace('"', "&quot;");
    format!(
        r#"<iframe src="{link}" title="Clonescope" width="100%" height="800" allow="clipboard-write"></iframe>"#
    )
}
