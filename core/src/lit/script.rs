//! The lines of a test that are meant for LLVM's test runner, lit.

use super::Refusal;

/// The keywords that lit acts on, wherever in a line they stand.
const KEYWORDS: [&str; 7] = ["RUN:", "REQUIRES:", "UNSUPPORTED:", "XFAIL:", "REDEFINE:", "DEFINE:", "END."];

/// The one feature that holds: we report what would make LLVM assert.
const FEATURE: &str = "asserts";

#[derive(Default)]
pub(crate) struct Script {
    /// The first line of each `RUN:`, and its command with continued lines joined.
    pub commands: Vec<(u32, String)>,
    /// Why none of them can be run.
    pub(super) obstacle: Option<Refusal>,
}

impl Script {
    pub fn read(text: &[u8]) -> Self {
        let mut script = Self::default();
        for (number, line) in (1..).zip(String::from_utf8_lossy(text).lines()) {
            let found = KEYWORDS.into_iter().filter_map(|keyword| Some((line.find(keyword)?, keyword))).min();
            let Some((start, keyword)) = found else { continue };
            let rest = line[start + keyword.len()..].trim();
            match (keyword, script.commands.last_mut()) {
                ("RUN:", Some((_, command))) if command.ends_with('\\') => {
                    command.pop();
                    *command += &format!(" {rest}");
                }
                ("RUN:", _) => script.commands.push((number, rest.into())),
                ("END.", _) if rest.is_empty() => break,
                ("END.", _) => {}
                ("REQUIRES:", _)
                    if rest
                        .split(',')
                        .flat_map(|part| part.split("&&"))
                        .all(|feature| feature.trim() == FEATURE) => {}
                _ => {
                    let obstacle = format!("`{keyword} {rest}` on line {number} is not supported");
                    script.obstacle.get_or_insert(Refusal::Unsupported(obstacle));
                }
            }
        }
        script
    }
}
