//! The lines of a test that are meant for LLVM's test runner, lit.

use memchr::{memchr_iter, memmem};

use super::Obstacle;
use crate::format::text::Span;

/// The keywords that lit acts on, wherever in a line they stand.
const KEYWORDS: [&str; 7] = ["RUN:", "REQUIRES:", "UNSUPPORTED:", "XFAIL:", "REDEFINE:", "DEFINE:", "END."];

/// The only lit feature that is available, since we report what would make LLVM assert.
const FEATURE: &str = "asserts";

#[derive(Default)]
pub(crate) struct Script {
    /// The first line of each `RUN:`, and its command with continued lines joined.
    pub(crate) commands: Vec<(u32, String)>,
    /// Why none of them can be run.
    pub(super) obstacle: Option<Obstacle>,
}

impl Script {
    pub(crate) fn read(text: &[u8]) -> Self {
        let mut script = Self::default();
        for (number, keyword, rest) in directives(text) {
            let rest = String::from_utf8_lossy(rest);
            let rest = rest.trim();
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
                    script.obstacle.get_or_insert(Obstacle::Unsupported(obstacle));
                }
            }
        }
        script
    }
}

/// Each line with a keyword: its number, the first keyword in it, and what follows that.
fn directives(text: &[u8]) -> impl Iterator<Item = (u32, &'static str, &[u8])> {
    let places = |keyword| memmem::find_iter(text, keyword).map(move |at| (at, keyword));
    let mut found: Vec<(usize, &str)> = KEYWORDS.into_iter().flat_map(places).collect();
    found.sort();
    let (mut number, mut line_end) = (1, 0);
    found.into_iter().filter_map(move |(at, keyword)| {
        number += memchr_iter(b'\n', text.get(line_end..at)?).count() as u32;
        let rest = Span::rest_of_line(text, (at + keyword.len()) as u32).range();
        line_end = rest.end;
        Some((number, keyword, &text[rest]))
    })
}
