//! The log that `-print-after-all -print-module-scope` writes, as a timeline of diffs.

use std::ops::Range;
use std::rc::Rc;

use memchr::memmem;

use crate::analysis::diff::{Diff, Version};
use crate::format::text::{Diagnostic, ParseOptions, Span};
use crate::protocol::{LoggedPass, Tone};

const BANNER: &str = "*** IR Dump ";
const MODULE: &str = "; ModuleID = ";

/// Where the modules stand in a log's text.
pub struct Log {
    pub passes: Vec<Pass>,
    /// The module that was read last, as it is often the next to be compared with.
    latest: Option<(Range<usize>, Rc<Version>)>,
}

pub struct Pass {
    pub name: String,
    /// What it ran on.
    pub unit: String,
    /// The module before it and after it. The first dump of a module is both.
    pub dumps: [Range<usize>; 2],
}

/// The lines that head a dump: `; *** IR Dump After SROAPass on main ***`.
fn banners(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    memmem::find_iter(text, BANNER).filter_map(|at| {
        let opening = [&b"; "[..], b"# "].into_iter().find(|opening| text[..at].ends_with(opening));
        let start = at - opening.map_or(0, <[u8]>::len);
        (start == 0 || text[start - 1] == b'\n').then(|| Span::rest_of_line(text, start as u32).range())
    })
}

/// One dump with its banner is still a module.
pub fn is_log(text: &[u8]) -> bool {
    banners(text).nth(1).is_some()
}

impl Log {
    /// Dumps of machine code are passed over, and so are a compiler's messages between dumps.
    pub fn read(text: &[u8]) -> Result<Self, String> {
        let banners: Vec<Range<usize>> = banners(text).collect();
        let ends = banners.iter().skip(1).map(|banner| banner.start).chain([text.len()]);
        let (mut passes, mut previous) = (Vec::new(), None::<Range<usize>>);
        for (banner, end) in banners.iter().zip(ends) {
            let Some(dump) = module_in(text, banner.end..end) else {
                if memmem::find(&text[banner.end..end], b"\ndefine ").is_some() {
                    return Err(
                        "this log has single functions, without their metadata; add `-print-module-scope`"
                            .into(),
                    );
                }
                continue;
            };
            let id = |dump: &Range<usize>| &text[Span::rest_of_line(text, dump.start as u32).range()];
            let before = previous.replace(dump.clone()).filter(|before| id(before) == id(&dump));
            if let Some((name, unit)) = pass_of(&String::from_utf8_lossy(&text[banner.clone()])) {
                passes.push(Pass { name, unit, dumps: [before.unwrap_or(dump.clone()), dump] });
            }
        }
        match passes.is_empty() {
            true => Err("this is no pass log; make one with `-print-after-all -print-module-scope`".into()),
            false => Ok(Self { passes, latest: None }),
        }
    }

    /// What a pass did. The spans of errors are in the log's text.
    pub fn diff(&mut self, text: &[u8], pass: usize, options: ParseOptions) -> Result<Diff, Vec<Diagnostic>> {
        let [before, after] = self.passes[pass].dumps.clone().map(|dump| {
            let known = self.latest.take().filter(|(known, _)| text[known.clone()] == text[dump.clone()]);
            let version =
                known.map_or_else(|| Version::read(&text[dump.clone()], options), |known| Ok(known.1));
            self.latest = version.as_ref().ok().map(|version| (dump.clone(), version.clone()));
            let shift =
                |Span { start, end }| Span { start: start + dump.start as u32, end: end + dump.start as u32 };
            version.map_err(|errors| {
                errors
                    .into_iter()
                    .map(|error| Diagnostic { span: shift(error.span), ..error })
                    .collect::<Vec<_>>()
            })
        });
        Ok(Diff::by_structure(before?, after?))
    }

    /// Whether a pass left the text as it was. Most do, and they need no reading.
    pub fn is_idle(&self, text: &[u8], pass: usize) -> bool {
        let [before, after] = self.passes[pass].dumps.clone();
        text[before] == text[after]
    }

    /// A pass's entry in the timeline.
    pub fn judge(&mut self, text: &[u8], pass: usize, options: ParseOptions) -> LoggedPass {
        let (tone, summary) = match (!self.is_idle(text, pass)).then(|| self.diff(text, pass, options)) {
            None if self.passes[pass].dumps[0] == self.passes[pass].dumps[1] => {
                (Tone::Good, "the first dump; none to compare it with".into())
            }
            None => (Tone::Good, "no change".into()),
            Some(Err(errors)) => (Tone::Bad, format!("a dump cannot be read: {}", errors[0].message)),
            Some(Ok(diff)) => match (diff.damage(&diff.faults()), diff.changes()) {
                (damage, _) if !damage.is_empty() => (Tone::Bad, damage.join("; ")),
                (_, Some(changes)) => (Tone::Neutral, changes),
                (_, None) => (Tone::Good, "no change in metadata".into()),
            },
        };
        let Pass { name, unit, .. } = &self.passes[pass];
        LoggedPass { name: name.clone(), unit: unit.clone(), tone, summary }
    }
}

/// The first module in a stretch of the log, up to its last line of IR.
fn module_in(text: &[u8], stretch: Range<usize>) -> Option<Range<usize>> {
    let mut starts = memmem::find_iter(&text[stretch.clone()], MODULE).map(|at| stretch.start + at);
    let start = starts.next()?;
    let mut end = starts.find(|&next| text[next - 1] == b'\n').unwrap_or(stretch.end);
    const LAST_LINES: [&str; 8] =
        ["!", "attributes #", "}", "declare ", "@", "target ", "source_filename", MODULE];
    loop {
        let line = memchr::memrchr(b'\n', &text[start..end - 1]).map_or(start, |at| start + at + 1);
        if LAST_LINES.iter().any(|opening| text[line..].starts_with(opening.as_bytes())) {
            return Some(start..end);
        }
        end = line;
    }
}

/// The pass and its unit, from `After SROAPass on main ***` or `After SROA *** (function: main)`.
fn pass_of(banner: &str) -> Option<(String, String)> {
    let (title, suffix) = banner.split_once(BANNER)?.1.strip_prefix("After ")?.rsplit_once(" ***")?;
    let (name, unit) = match suffix.split_once(": ") {
        Some((_, unit)) => (title, unit.trim_end_matches(')')),
        None => title.split_once(" on ").unwrap_or((title, "[module]")),
    };
    Some((name.into(), unit.into()))
}
