//! The variables as text: a line for each, under its function, and then what happened to it.

use std::io::{self, Write};

use super::{Compared, Listing, calls, coverage_line, words};
use crate::analysis::variables::VariableHistory;
use crate::hashing::grouped;
use crate::present::data::{counted, plain};
use crate::present::names::shortened;
use crate::strings::{base_name, visible};

/// Of a longer chain of inlined calls, the innermost and the outermost are shown.
const SHOWN_CALLS: usize = 2;

/// A longer name does not widen the column for the others.
const NAME_WIDTH: usize = 24;

impl Listing<'_> {
    /// A library's variables are only counted, unless they are asked for or there are no others.
    pub fn write_text(&self, out: &mut dyn Write, all: bool) -> io::Result<()> {
        let mut line = |text: &str| writeln!(out, "{}", visible(text.trim_end()));
        let (verdict, (before, after)) = (self.verdict(), self.coverage());
        line(&format!("{} {}", verdict.headline, plain(&verdict.detail)))?;
        if self.rows.is_empty() {
            return Ok(());
        }
        line(&coverage_line(before, after))?;

        let is_asked_for = |row: &VariableHistory| {
            self.query
                .function
                .as_deref()
                .is_some_and(|name| super::is_named(&row.declaration.place.function, name))
        };
        let all = all || self.query.variable.is_some() || !self.rows.iter().any(|row| row.declaration.is_own);
        let shown: Vec<_> = self
            .rows
            .iter()
            .copied()
            .filter(|row| all || row.declaration.is_own || is_asked_for(row))
            .collect();
        let frame = |row: &&VariableHistory| {
            (
                row.symbol.clone(),
                row.path,
                row.declaration.place.title.clone(),
                row.declaration.place.file.clone(),
            )
        };
        for rows in grouped(shown.iter().copied(), frame).values() {
            line("").and_then(|()| line(&heading(rows[0])))?;
            // `this` and other variables that the compiler makes up have no line.
            let place = |row: &VariableHistory| match row.declaration.place.line {
                0 => String::new(),
                line => format!("line {line}"),
            };
            let names =
                rows.iter().map(|row| words::name(row).chars().count()).max().unwrap_or(0).min(NAME_WIDTH);
            let places = rows.iter().map(|row| place(row).len()).max().unwrap_or(0);
            for row in rows {
                line(&format!(
                    "  {:names$}  {:places$}  {}",
                    words::name(row),
                    place(row),
                    self.states(row)
                ))?;
                self.story(row).iter().try_for_each(|sentence| line(&format!("      {sentence}")))?;
            }
        }
        match self.rows.len() - shown.len() {
            0 => Ok(()),
            hidden => line("").and_then(|()| {
                line(&format!(
                    "`--all` also lists {} of libraries and of the compiler.",
                    counted(hidden, "variable")
                ))
            }),
        }
    }

    /// "all → 1 of 2 lines: none at line 5"
    fn states(&self, row: &VariableHistory) -> String {
        let now = row.now.as_deref().map_or("code gone".into(), words::details);
        let is_other = |before: &String| row.now.as_deref().is_none_or(|now| words::summary(now) != *before);
        self.before(row).map(words::summary).filter(is_other).map(|before| before + " → ").unwrap_or_default()
            + &now
    }

    /// The losses, or all that is known of a variable that is asked for by name.
    fn story(&self, row: &VariableHistory) -> Vec<String> {
        let is_whole = self.query.variable.is_some();
        if !is_whole && !row.has_loss() {
            return Vec::new();
        } else if self.of != Compared::Log && is_whole {
            return vec![plain(&words::remark(row, self.of))];
        }
        let told = words::sentences(row).filter(|(step, _)| is_whole || step.taken.is_loss());
        let told = told.map(|(step, sentence)| match step.blame.index.filter(|_| self.of == Compared::Log) {
            Some(index) => format!("Pass {}: {}", index + 1, plain(&sentence)),
            None => plain(&sentence),
        });
        told.chain(is_whole.then(|| plain(&words::remark(row, self.of)))).collect()
    }
}

/// "square (sum.c), inlined into total at sum.c:7:10"
fn heading(row: &VariableHistory) -> String {
    let (place, count) = (&row.declaration.place, calls(row).count());
    let mut heading = format!("{} ({})", place.title, base_name(&place.file));
    for (index, call) in calls(row).enumerate() {
        if index + 1 < SHOWN_CALLS || index + 1 == count {
            let opening = match index {
                0 => ", inlined",
                _ if count > SHOWN_CALLS => ", and through other calls",
                _ => ", and that",
            };
            heading += &format!(
                "{opening} into {} at {}:{}:{}",
                call.title,
                base_name(&call.file),
                call.line,
                call.column
            );
        }
    }
    let outermost = calls(row).last().unwrap_or(place);
    // A mangled symbol says nothing new, unless a suffix marks it as a clone.
    if outermost.function != row.symbol
        && row.symbol.rsplit(['E', '$']).next().is_some_and(|end| end.contains('.'))
    {
        heading += &format!(", in @{}", shortened(&row.symbol));
    }
    heading
}
