//! Matches an output against the directives, in FileCheck's order. Labels cut the output into regions, and a
//! failure abandons only its own region.

use std::ops::Range;

use super::directives::{Directive, DirectiveKind};
use super::pattern::Bindings;
use super::{Obstacle, Options};
use crate::format::text::{Lines, Span};
use crate::protocol::TestStatus;
use crate::strings::cut_to;

/// How many characters of a line of output a message shows.
const EXCERPT: usize = 200;

pub(super) type MatchResult = (TestStatus, String);

/// A verdict for each directive, and then for each of the `implicit` `NOT`s.
pub(super) fn verdicts(
    directives: &[&Directive],
    implicit: &[Directive],
    output: &[u8],
    options: &Options,
) -> Vec<MatchResult> {
    let all: Vec<_> = directives.iter().copied().chain(implicit).collect();
    let mut matcher = Matcher {
        verdicts: vec![(TestStatus::Skipped, String::new()); all.len()],
        directives: all,
        written: directives.len(),
        output,
        lines: Lines::new(output),
        variables: options.variables.clone(),
        options,
    };
    _ = matcher.regions();
    matcher.verdicts
}

struct Matcher<'a> {
    directives: Vec<&'a Directive>,
    /// How many of the directives are from the file.
    written: usize,
    output: &'a [u8],
    lines: Lines,
    variables: Bindings,
    options: &'a Options,
    verdicts: Vec<MatchResult>,
}

/// The current region is abandoned. The verdict that says why has been recorded.
struct Stop;

impl Matcher<'_> {
    fn regions(&mut self) -> Result<(), Stop> {
        let (mut first, mut start) = (0, 0);
        loop {
            if first > 0 && self.options.scoped_variables {
                self.variables.retain(|name, _| name.starts_with('$'));
            }
            let Some(label) =
                (first..self.written).find(|&index| self.directives[index].kind == DirectiveKind::Label)
            else {
                let rest = start..self.output.len();
                let (end, nots) = self.region(first..self.written, rest.clone())?;
                return self.exclude(&nots, end..rest.end);
            };
            let end = self.expect(label, start..self.output.len())?.end;
            _ = self.region(first..label + 1, start..end);
            (first, start) = (label + 1, end);
        }
    }

    /// Gives where the last match ends, and the `NOT`s that come after it.
    fn region(
        &mut self,
        indices: Range<usize>,
        Range { mut start, end }: Range<usize>,
    ) -> Result<(usize, Vec<usize>), Stop> {
        let implicit = self.written..self.directives.len();
        let (mut nots, mut index): (Vec<_>, _) = (implicit.clone().collect(), indices.start);
        while index < indices.end {
            let (kind, mut next) = (self.directives[index].kind, index + 1);
            if kind == DirectiveKind::Not {
                nots.push(index);
            } else {
                let found = if kind == DirectiveKind::Dag {
                    next = (index..indices.end)
                        .find(|&other| self.directives[other].kind != kind)
                        .unwrap_or(indices.end);
                    self.unordered(index..next, start..end)?
                } else {
                    self.ordered(index, start..end)?
                };
                self.exclude(&std::mem::take(&mut nots), start..found.start)?;
                nots.extend(implicit.clone().filter(|_| kind.is_ordered()));
                start = found.end;
            }
            index = next;
        }
        Ok((start, nots))
    }

    fn ordered(&mut self, index: usize, range: Range<usize>) -> Result<Range<usize>, Stop> {
        let mut found = self.expect(index, range.clone())?;
        let breaks = self.lines.line_of(found.start as u32) - self.lines.line_of(range.start as u32);
        let fault = match self.directives[index].kind {
            DirectiveKind::Next | DirectiveKind::Empty if breaks != 1 => {
                "is not on the line after the previous match"
            }
            DirectiveKind::Same if breaks != 0 => "is not on the line of the previous match",
            DirectiveKind::Count(count) => {
                for _ in 1..count {
                    let end = self.expect(index, found.end..range.end)?.end;
                    // An empty match would be found again as often as asked.
                    if std::mem::replace(&mut found.end, end) == end {
                        break;
                    }
                }
                return Ok(found);
            }
            _ => return Ok(found),
        };
        Err(self.fail(index, format!("the first match {fault}, but on {}", self.place(found.start))))
    }

    /// Matches a group of `DAG`s without overlap, and gives the stretch that they cover.
    fn unordered(&mut self, indices: Range<usize>, range: Range<usize>) -> Result<Range<usize>, Stop> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        for index in indices {
            let (mut from, mut passed) = (range.start, 0);
            loop {
                let found = self.expect(index, from..range.end)?;
                passed += taken[passed..].partition_point(|other| other.end <= found.start);
                match taken.get(passed).filter(|other| other.start < found.end) {
                    Some(overlapped) => (from, passed) = (overlapped.end, passed + 1),
                    None => break taken.insert(passed, found),
                }
            }
        }
        Ok(taken[0].start..taken[taken.len() - 1].end)
    }

    fn exclude(&mut self, nots: &[usize], range: Range<usize>) -> Result<(), Stop> {
        let mut outcome = Ok(());
        for &index in nots {
            match self.find(index, range.clone()) {
                Ok(Some(found)) => {
                    outcome =
                        Err(self.fail(index, format!("the excluded text is on {}", self.place(found.start))))
                }
                Ok(None) if self.verdicts[index].0 == TestStatus::Skipped => {
                    self.verdicts[index].0 = TestStatus::Passed
                }
                Ok(None) => {}
                Err(stop) => outcome = Err(stop),
            }
        }
        outcome
    }

    fn expect(&mut self, index: usize, range: Range<usize>) -> Result<Range<usize>, Stop> {
        let Some(mut found) = self.find(index, range.clone())? else {
            let mut message = vec![format!("nothing matches from {}", self.place(range.start))];
            message.extend(self.directives[index].pattern.substitutions(&self.variables));
            return Err(self.fail(index, message.join("; ")));
        };
        // The match of an empty line takes in the line feed before it.
        found.start += usize::from(self.directives[index].kind == DirectiveKind::Empty);
        self.verdicts[index] = (TestStatus::Passed, self.excerpt(found.start));
        Ok(found)
    }

    fn find(&mut self, index: usize, range: Range<usize>) -> Result<Option<Range<usize>>, Stop> {
        let pattern = &self.directives[index].pattern;
        match pattern.find(&self.output[range.clone()], &mut self.variables, self.options.ignore_case) {
            Ok(found) => Ok(found.map(|found| range.start + found.start..range.start + found.end)),
            Err(refusal) => {
                self.verdicts[index] = Obstacle::verdict(refusal);
                Err(Stop)
            }
        }
    }

    fn fail(&mut self, index: usize, message: String) -> Stop {
        self.verdicts[index] = (TestStatus::Failed, message);
        Stop
    }

    fn place(&self, at: usize) -> String {
        format!("line {} of the output: `{}`", self.lines.line_of(at as u32) + 1, self.excerpt(at))
    }

    fn excerpt(&self, at: usize) -> String {
        let line = Span::rest_of_line(self.output, self.lines.start(self.lines.line_of(at as u32)));
        cut_to(&String::from_utf8_lossy(self.output[line.range()].trim_ascii_start()), EXCERPT)
    }
}
