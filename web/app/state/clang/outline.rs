//! What clang's arguments need to know of a module, read from the starts of its lines.

use crate::state::text::Text;
use clonescope::format::text::{Lexer, TokenKind};

/// Each dump in a log is the whole module, and each function causes about twenty dumps. So if the module's
/// bytes times its functions exceed this, the log follows one function only.
const WHOLE_LOG_WEIGHT: usize = 2 << 20;

#[derive(Default)]
pub struct Outline {
    pub text: Text,
    pub triple: Option<String>,
    /// The symbols of the defined functions, those that come from headers last.
    pub functions: Vec<String>,
}

impl Outline {
    pub fn of(text: &Text) -> Self {
        let (whole, mut triple, mut functions) = (String::from(text), None, Vec::new());
        for line in whole.lines().map(str::trim_start) {
            if line.starts_with("target triple") {
                triple = line.split('"').nth(1).map(String::from);
            } else if line.starts_with("define ") {
                let is_shared =
                    [" linkonce_odr ", " available_externally "].iter().any(|word| line.contains(word));
                functions.extend(
                    symbol(line).map(|name| ((is_shared, line.contains(" internal "), name != "main"), name)),
                );
            }
        }
        functions.sort_by_key(|&(rank, _)| rank);
        Outline {
            text: text.clone(),
            triple,
            functions: functions.into_iter().map(|(_, name)| name.into()).collect(),
        }
    }

    pub fn is_large(&self) -> bool {
        self.functions.len() > 1 && self.functions.len().saturating_mul(self.text.bytes()) > WHOLE_LOG_WEIGHT
    }
}

fn symbol(line: &str) -> Option<&str> {
    let mut lexer = Lexer::new(line.as_bytes(), 0);
    let mut tokens =
        std::iter::repeat_with(|| lexer.next_token()).take_while(|token| token.kind != TokenKind::End);
    let span = tokens.find(|token| token.kind == TokenKind::Global)?.span;
    Some(line.get(span.start as usize + 1..span.end as usize)?.trim_matches('"'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_own_functions_come_first() {
        let outline = Outline::of(&Text::new(
            "target triple = \"x86_64-pc-linux-gnu\"\ndefine linkonce_odr void @header() {\n\
             define internal void @helper() {\ndeclare void @other()\ndefine %\"a@b\" @\"own one\"() {\ndefine i32 @main() {\n",
        ));
        assert_eq!(outline.triple.as_deref(), Some("x86_64-pc-linux-gnu"));
        assert_eq!(outline.functions, ["main", "own one", "helper", "header"]);
    }
}
