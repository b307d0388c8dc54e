//! Reads the log that `-print-after-all` or `-print-changed` writes with `-print-module-scope`: which passes
//! ran, their modules, and what the log does not show. A log can have many gigabytes, so it is read as a
//! stream. Only the text since the last banner and each module's last dump are kept.

mod banner;
mod decoding;
mod dump;

pub(crate) use banner::function_of;
pub(crate) use dump::{Dump, DumpExtent};

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashSet;
use memchr::{memchr_iter, memmem, memrchr};

use crate::format::text::Span;
use crate::hashing::hash;
use crate::limits;
use banner::{Banner, Subject, banners};
use decoding::Decoding;

/// How much is taken in at a time, however large a piece is.
const STRIDE: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct LogReader {
    decoding: Decoding,
    /// The text from the line of the current banner on. Before the first banner, it is only the unfinished
    /// line.
    text: Vec<u8>,
    /// How much of that has been searched for banners. It ends a line.
    searched: usize,
    /// The bytes of the file and the lines that came before the text.
    offset: u64,
    lines_above: u64,
    open: Option<Banner>,
    /// For each module, its last dump and whether that was printed before a pass. The latest comes first.
    dumps: VecDeque<(Dump, bool)>,
    module_count: u32,
    /// The passes since the last dump, each with a digest of its function's name.
    undumped: Vec<(String, Option<u64>)>,
    /// Digests of the names of the functions whose passes are shown.
    functions: HashSet<u64>,
    last_was_on_module: bool,
    /// Whether passes that changed nothing have dumps too, as under `-print-after-all`.
    shows_idle_passes: bool,
    has_function_passes: bool,
    has_torn_banner: bool,
    lone_functions: usize,
    pass_count: usize,
    /// The first line of the verifier's message, if the log ends in one.
    pub verifier_message: Option<Vec<u8>>,
}

/// A pass that has a dump of the module.
pub(crate) struct Pass {
    pub name: String,
    /// What it ran on.
    pub unit: String,
    /// The last dump of the same module, if there is one.
    pub before: Option<Dump>,
    pub after: Dump,
    /// The passes that ran between the two, and have no dump of the module.
    pub undumped: Vec<String>,
    /// Whether passes that a print filter hides completely can have run between the two dumps.
    pub may_follow_hidden_passes: bool,
}

/// Why a text gives no list of passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unusable {
    NoDumps,
    /// Its lines end in a carriage return alone.
    NoLineFeeds,
    OnlyFunctions,
    /// Several threads wrote it at once.
    Interleaved,
    DumpTooLarge,
}

/// Whether a text is a pass log. A single dump with its banner still counts as a module.
pub fn is_log(text: &[u8]) -> bool {
    banners(text).filter(|banner| banner.is_intact).nth(1).is_some()
}

/// Whether a large file is a pass log, by the start of its text, which may not get as far as a second dump.
pub fn begins_log(head: &[u8]) -> bool {
    banners(head).any(|banner| banner.is_intact)
}

impl LogReader {
    /// Takes the next bytes of the file, or `None` at its end, and calls `tell` for each pass whose dump is
    /// now complete.
    pub fn read(&mut self, bytes: Option<&[u8]>, tell: &mut dyn FnMut(&Self, Pass)) -> Result<(), Unusable> {
        let Some(bytes) = bytes else { return self.finish(tell) };
        for stride in bytes.chunks(STRIDE) {
            let known = self.text.len();
            self.decoding.push(stride, false, &mut self.text);
            if let Some(newline) = memrchr(b'\n', &self.text[known..]) {
                self.search(known + newline + 1, tell);
            }
            if self.text.len() > limits::INPUT_BYTES {
                return Err(Unusable::DumpTooLarge);
            }
            self.check_threads()?;
        }
        Ok(())
    }

    /// Whether the passes of a function are known to be in the log, as far as it has been read.
    pub fn shows_passes_of(&self, function: &[u8]) -> bool {
        self.functions.contains(&hash(String::from_utf8_lossy(function)))
    }

    pub fn has_several_modules(&self) -> bool {
        self.module_count > 1
    }

    /// The text of some bytes that were cut from the file.
    pub fn text_of(&self, bytes: &[u8]) -> Vec<u8> {
        self.decoding.text_of(bytes)
    }

    fn check_threads(&self) -> Result<(), Unusable> {
        if self.has_several_modules() && self.has_torn_banner { Err(Unusable::Interleaved) } else { Ok(()) }
    }

    fn finish(&mut self, tell: &mut dyn FnMut(&Self, Pass)) -> Result<(), Unusable> {
        self.decoding.push(&[], true, &mut self.text);
        if self.searched == 0 && self.offset == 0 && self.text.contains(&b'\r') {
            return Err(Unusable::NoLineFeeds);
        }
        self.search(self.text.len(), tell);
        let stretch = std::mem::take(&mut self.text);
        if let Some(banner) = self.open.take() {
            let rest = self.close(banner, &stretch, true, tell);
            self.verifier_message = verifier_message(&stretch[rest..]);
        }
        (self.dumps, self.undumped, self.searched) = Default::default();
        self.check_threads()?;
        if self.lone_functions > self.pass_count.min(1) && !self.has_function_passes {
            // A few passes print a lone function even under `-print-module-scope`.
            Err(Unusable::OnlyFunctions)
        } else if self.pass_count == 0 {
            Err(Unusable::NoDumps)
        } else {
            Ok(())
        }
    }

    /// Goes through the banners in the lines up to `end`.
    fn search(&mut self, end: usize, tell: &mut dyn FnMut(&Self, Pass)) {
        let (mut text, searched, mut done) = (std::mem::take(&mut self.text), self.searched, 0);
        for banner in banners(&text[searched..end]) {
            let start = searched + banner.line.start;
            self.has_torn_banner |= !banner.is_intact;
            if let Some(open) = self.open.replace(banner) {
                self.close(open, &text[done..start], false, tell);
            }
            self.pass_over(&text[done..start]);
            done = start;
        }
        if self.open.is_none() {
            self.pass_over(&text[..end]);
            done = end;
        }
        text.drain(..done);
        (self.text, self.searched) = (text, end - done);
    }

    fn pass_over(&mut self, text: &[u8]) {
        self.offset += self.decoding.length_in_file(text);
        self.lines_above += memchr_iter(b'\n', text).count() as u64;
    }

    /// Processes a banner and the text up to the next one, and says where its dump or its line ends. Dumps of
    /// machine code are skipped, and so are a compiler's messages between dumps.
    fn close(
        &mut self,
        banner: Banner,
        stretch: &[u8],
        is_last: bool,
        tell: &mut dyn FnMut(&Self, Pass),
    ) -> usize {
        let holds = |words: &str| memmem::find(stretch, words.as_bytes()).is_some();
        let function = banner::function_of(&banner.unit).map(hash);
        // Up to LLVM 7, a module begins on the line of its banner.
        let extent = DumpExtent::find(stretch, is_last, self.dumps.front().map(|last| &last.0));
        let rest = extent.as_ref().map_or(banner.line.len(), |extent| extent.range.end);
        match (banner.subject, extent) {
            (Subject::Before, Some(extent)) => {
                self.add_dump(stretch, extent, true);
                self.undumped.clear();
            }
            (Subject::After, Some(extent)) => {
                let before = self.add_dump(stretch, extent, false);
                let pass = self.pass(banner, before);
                tell(self, pass);
            }
            (Subject::After, None) if holds("\n# Machine code") => {}
            (Subject::After, None) if holds("\ndefine ") => {
                self.lone_functions += 1;
                self.undumped.push((banner.pass, function));
            }
            (Subject::After, None) if holds("<null> Function") => {}
            (Subject::After | Subject::Undumped, _) => self.undumped.push((banner.pass, function)),
            (Subject::Unchanged, _) => self.functions.extend(banner::functions_in(&banner.unit).map(hash)),
            (Subject::Before | Subject::Idle, _) => {}
        }
        rest
    }

    /// Records a dump, and returns the entry that it replaces.
    fn add_dump(&mut self, stretch: &[u8], extent: DumpExtent, announces_pass: bool) -> Option<(Dump, bool)> {
        let DumpExtent { range: Range { start, end }, ends_log, has_nodes } = extent;
        let (above, text) = (&stretch[..start], &stretch[start..end]);
        let known =
            self.dumps.iter().position(|(dump, _)| dump::module_id(&dump.text) == dump::module_id(text));
        let before = known.and_then(|index| self.dumps.remove(index));
        let earlier = before.as_ref().map(|before| &before.0);
        let same = earlier.filter(|earlier| earlier.text.trim_ascii_end() == text.trim_ascii_end());
        self.module_count += u32::from(earlier.is_none());
        let offset = self.decoding.mark_length() + self.offset + self.decoding.length_in_file(above);
        let dump = Dump {
            text: same.map_or_else(|| Rc::from(text), |same| same.text.clone()),
            module: earlier.map_or(self.module_count, |earlier| earlier.module),
            bytes: offset..offset + self.decoding.length_in_file(text),
            lines_above: self.lines_above + memchr_iter(b'\n', above).count() as u64,
            ends_log,
            has_nodes,
        };
        self.dumps.push_front((dump, announces_pass));
        self.dumps.truncate(limits::LOG_MODULES);
        before
    }

    /// The pass whose dump was added last.
    fn pass(&mut self, banner: Banner, before: Option<(Dump, bool)>) -> Pass {
        let Banner { pass: name, unit, .. } = banner;
        let (function, is_on_module) = (banner::function_of(&unit).map(hash), unit == banner::WHOLE_MODULE);
        self.functions.extend(banner::functions_in(&unit).map(hash));
        self.has_function_passes |= banner::functions_in(&unit).next().is_some();
        // A pass that ran on another function cannot have changed this one.
        let is_rival =
            |other: &(String, Option<u64>)| other.1.zip(function).is_none_or(|(theirs, own)| theirs == own);
        // Between two module passes, the passes of the functions that are shown would have dumps.
        let is_next = self.shows_idle_passes && is_on_module && self.last_was_on_module;
        let has_own_before = before.as_ref().is_some_and(|before| before.1);
        let pass = Pass {
            undumped: self.undumped.drain(..).filter(is_rival).map(|other| other.0).collect(),
            may_follow_hidden_passes: self.has_function_passes && !is_next && !has_own_before,
            before: before.map(|before| before.0),
            after: self.dumps[0].0.clone(),
            name,
            unit,
        };
        self.shows_idle_passes |= pass.is_idle();
        self.last_was_on_module = is_on_module;
        self.pass_count += 1;
        pass
    }
}

impl Pass {
    /// Whether the pass is known to have left the text unchanged.
    pub fn is_idle(&self) -> bool {
        self.before.as_ref().is_some_and(|before| before.is_same(&self.after))
    }

    /// The dumps before and after the pass. For the first dump of a module, both are that dump.
    pub fn dumps(&self) -> [&Dump; 2] {
        [self.before.as_ref().unwrap_or(&self.after), &self.after]
    }
}

/// The verifier's complaints come first, and then the line with which LLVM gives up.
fn verifier_message(text: &[u8]) -> Option<Vec<u8>> {
    memmem::find(text, b"found, compilation aborted")?;
    let text = text.trim_ascii_start();
    Some(text[Span::rest_of_line(text, 0).range()].to_vec())
}
