//! `check` of every module in some files, and of those modules against each other.

use std::rc::Rc;

use super::{Document, DocumentName, Execution, Format, Refusal, Status};
use crate::analysis::clashes::{self, Summary};
use crate::format::text::{Lines, Span};
use crate::format::{self, Contents};
use crate::limits;
use crate::present::causes::of_clashes;
use crate::present::check::{CheckFinding, SourcePlace};
use crate::present::message::excerpt;
use crate::protocol::{Severity, Side};
use crate::transform::release::Release;

/// What checking has given so far.
#[derive(Default)]
struct Checked {
    findings: Vec<CheckFinding>,
    /// Empty unless there is more than one.
    modules: Vec<LinkedModule>,
    is_any_read: bool,
    status: Status,
}

struct LinkedModule {
    name: String,
    text: Rc<Vec<u8>>,
    summary: Summary,
}

impl Execution<'_> {
    /// A module that cannot be read does not stop the others.
    pub(super) fn check_each(&mut self, format: Format) -> Result<Status, Refusal> {
        let (mut checked, others) = (Checked::default(), std::mem::take(&mut self.others));
        self.check_file(&mut checked, !others.is_empty());
        for Document { name, bytes, member } in others {
            (self.task.input, self.sources[0]) = (bytes.into(), DocumentName { name, member });
            self.check_file(&mut checked, true);
        }
        if !checked.is_any_read {
            return Ok(checked.status);
        }
        checked.findings.extend(clashes(&checked.modules, self.task.behaviour.release));
        Ok(checked.status.max(self.report(checked.findings, format)?))
    }

    /// Takes every module of the input, unless one was named.
    fn check_file(&mut self, checked: &mut Checked, is_linked: bool) {
        if !format::is_binary(&self.task.input) || self.sources[0].member.is_some() {
            let loaded = self.load(Side::Input);
            return self.check_loaded(loaded, checked, is_linked);
        }
        let (file, name) = (std::mem::take(&mut self.task.input), self.sources[0].name.clone());
        let Contents { members, without_bitcode } = match Contents::of(&file) {
            Ok(contents) => contents,
            Err(error) => {
                return self.check_loaded(Err(self.unreadable(Side::Input, &error)), checked, is_linked);
            }
        };
        if without_bitcode > 0 {
            self.say(Severity::Note, format!("{name} has no bitcode in {without_bitcode} of its files"));
        }
        for member in &members {
            if members.len() > 1 {
                self.sources[0].name = format!("{name}({})", member.name);
            }
            let loaded = self.take_in(Side::Input, member.load(&self.sources[0].name));
            self.check_loaded(loaded, checked, is_linked || members.len() > 1);
        }
    }

    fn check_loaded(&mut self, loaded: Result<(), Refusal>, checked: &mut Checked, is_linked: bool) {
        if let Err(refusal) = loaded {
            checked.status = self.status(Err(refusal));
            return;
        }
        checked.is_any_read = true;
        checked.findings.extend(self.check(|ctx, parsed| {
            checked.modules.extend(is_linked.then(|| LinkedModule {
                name: self.sources[0].name.clone(),
                text: self.task.input.clone(),
                summary: Summary::of(ctx, &parsed.module, &parsed.source_map),
            }));
        }));
    }
}

fn clashes(modules: &[LinkedModule], release: Release) -> Vec<CheckFinding> {
    let (names, summaries): (Vec<_>, Vec<_>) =
        modules.iter().map(|module| (&*module.name, &module.summary)).unzip();
    let clashes = clashes::find(&summaries, release);
    let mut lines: Vec<Option<Lines>> = modules.iter().map(|_| None).collect();
    let placed = |(clash, diagnosis): (&clashes::Clash, _)| {
        let (index, named) = clash.place();
        let LinkedModule { name, text, .. } = &modules[index];
        let lines = lines[index].get_or_insert_with(|| Lines::new(text));
        let excerpt = excerpt(text, lines, Span::rest_of_line(text, named.start));
        let mut finding = CheckFinding::new(&diagnosis, name, Some(excerpt));
        finding.source =
            (named.line != 0).then(|| SourcePlace { file: named.file.clone(), line: named.line as u32 });
        finding
    };
    clashes.iter().zip(of_clashes(&clashes, &names, limits::PROBLEMS)).map(placed).collect()
}
