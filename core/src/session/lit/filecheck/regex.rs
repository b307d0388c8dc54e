//! POSIX extended regular expressions, as FileCheck has them. Rust's regex crates lack two things
//! that tests rely on: the longest match wins, and a line can repeat what it has just captured.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashSet;

use super::Obstacle;
use crate::limits;

/// Jumps are relative, so that a stretch of steps can be moved and repeated.
#[derive(Clone, Copy)]
pub(super) enum RegexStep {
    Byte(u8),
    OneOf([u128; 2]),
    /// Any byte outside the set, except a line feed. Where case is ignored, neither case of a letter may be
    /// in the set.
    NoneOf([u128; 2]),
    LineStart,
    LineEnd,
    /// Tries both, the first before the second.
    Fork(isize, isize),
    Jump(isize),
    /// Capture `n` lies between marks `2n` and `2n + 1`.
    Mark(usize),
    /// The text of an earlier capture.
    Again(usize),
}

pub(super) struct Match {
    pub(crate) range: Range<usize>,
    marks: Vec<usize>,
}

impl Match {
    pub(crate) fn capture(&self, index: usize) -> Range<usize> {
        self.marks[2 * index]..self.marks[2 * index + 1]
    }
}

/// The longest of the leftmost matches.
pub(super) fn find(steps: &[RegexStep], text: &[u8], ignore_case: bool) -> Result<Option<Match>, Obstacle> {
    let bytes = steps.iter().filter(|step| !matches!(step, RegexStep::Mark(_)));
    let opening: Vec<u8> =
        bytes.map_while(|step| if let RegexStep::Byte(byte) = *step { Some(byte) } else { None }).collect();
    let opening = memchr::memmem::Finder::new(if ignore_case { &[][..] } else { &opening });
    let mut search = Search {
        steps,
        text,
        ignore_case,
        marks: vec![0; steps.iter().filter(|step| matches!(step, RegexStep::Mark(_))).count()],
        repeats: steps.iter().any(|step| matches!(step, RegexStep::Again(_))),
        tried: HashSet::default(),
        furthest: 0,
        work: Vec::new(),
    };
    let mut start = 0;
    while let Some(skipped) = text.get(start..).and_then(|rest| opening.find(rest)) {
        if let Some(found) = search.longest_from(start + skipped)? {
            return Ok(Some(found));
        }
        start += skipped + 1;
    }
    Ok(None)
}

/// A backtracking search that takes no fork twice in the same state, so it is never exponential.
struct Search<'a> {
    steps: &'a [RegexStep],
    text: &'a [u8],
    ignore_case: bool,
    marks: Vec<usize>,
    /// Whether captures decide what matches, and so are part of a state.
    repeats: bool,
    tried: HashSet<(usize, usize, u64)>,
    furthest: usize,
    work: Vec<Work>,
}

enum Work {
    Resume { step: usize, at: usize },
    Unmark { mark: usize, before: usize },
}

impl Search<'_> {
    fn longest_from(&mut self, start: usize) -> Result<Option<Match>, Obstacle> {
        if start > self.furthest && !self.tried.is_empty() {
            self.tried = HashSet::default();
        }
        let mut best: Option<Match> = None;
        self.work.push(Work::Resume { step: 0, at: start });
        while let Some(work) = self.work.pop() {
            match work {
                Work::Unmark { mark, before } => self.marks[mark] = before,
                Work::Resume { step, at } => {
                    let end = self.advance(step, at);
                    if let Some(end) =
                        end.filter(|&end| best.as_ref().is_none_or(|best| best.range.end < end))
                    {
                        best = Some(Match { range: start..end, marks: self.marks.clone() });
                    }
                }
            }
            if self.tried.len() > limits::PATTERN_STATES {
                let limit = limits::PATTERN_STATES;
                return Err(Obstacle::Unsupported(format!(
                    "matching this takes more than the limit of {limit} states"
                )));
            }
        }
        Ok(best)
    }

    /// Follows the first choice of each fork, to the end of the steps if it can.
    fn advance(&mut self, mut index: usize, mut at: usize) -> Option<usize> {
        while let Some(&step) = self.steps.get(index) {
            let mut jump = 1;
            match step {
                RegexStep::Byte(wanted) => at += self.takes(at, |byte| byte == wanted).then_some(1)?,
                RegexStep::OneOf(set) => at += self.takes(at, |byte| has(set, byte)).then_some(1)?,
                RegexStep::NoneOf(set) => {
                    let is_out = !self.takes(at, |byte| byte == b'\n' || has(set, byte));
                    at += (at < self.text.len() && is_out).then_some(1)?;
                }
                RegexStep::LineStart => (at == 0 || self.text[at - 1] == b'\n').then_some(())?,
                RegexStep::LineEnd => self.text.get(at).is_none_or(|&byte| byte == b'\n').then_some(())?,
                RegexStep::Jump(distance) => jump = distance,
                RegexStep::Fork(first, second) => {
                    let captures = if self.repeats { self.tried.hasher().hash_one(&self.marks) } else { 0 };
                    (self.tried.len() <= limits::PATTERN_STATES && self.tried.insert((index, at, captures)))
                        .then_some(())?;
                    self.furthest = self.furthest.max(at);
                    self.work.push(Work::Resume { step: index.wrapping_add_signed(second), at });
                    jump = first;
                }
                RegexStep::Mark(mark) => self
                    .work
                    .push(Work::Unmark { mark, before: std::mem::replace(&mut self.marks[mark], at) }),
                RegexStep::Again(capture) => {
                    let earlier = &self.text[self.marks[2 * capture]..self.marks[2 * capture + 1]];
                    at += self.text[at..].starts_with(earlier).then_some(earlier.len())?;
                }
            }
            index = index.wrapping_add_signed(jump);
        }
        Some(at)
    }

    fn takes(&self, at: usize, accepts: impl Fn(u8) -> bool) -> bool {
        self.text.get(at).is_some_and(|&byte| {
            accepts(byte)
                || self.ignore_case
                    && (accepts(byte.to_ascii_lowercase()) || accepts(byte.to_ascii_uppercase()))
        })
    }
}

fn has(set: [u128; 2], byte: u8) -> bool {
    set[usize::from(byte >> 7)] >> (byte & 127) & 1 != 0
}
