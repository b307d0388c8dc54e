//! Opening the user's files. The engine makes text of a binary one first.

use super::document::{Archive, Document, Origin};
use super::navigation::Arrival;
use super::stream::{Held, LogStream};
use super::{File, Source, State, Task};
use clonescope::link::{OtherModule, editable_text};
use clonescope::protocol::{Opened, Operation, Request, Side, Upload, is_binary};
use std::collections::VecDeque;
use std::rc::Rc;

/// Files that are being opened into a document.
pub struct Opening {
    /// The pane of the first.
    side: Side,
    /// They go into a copy of the open document, and not into a new one.
    is_addition: bool,
    /// All but the first are modules to link with it.
    is_linking: bool,
    /// Each with the member to take from it.
    waiting: VecDeque<(File, Option<String>)>,
    ready: Vec<(Origin, String)>,
    /// The source that came with a module.
    source: Option<Source>,
    notices: Vec<String>,
}

impl Opening {
    /// What to ask the engine about the next file.
    pub fn request(&self) -> Option<Request> {
        let (file, member) = self.waiting.front()?;
        Some(Request::Open(Upload { bytes: file.bytes.to_vec(), member: member.clone() }))
    }

    pub fn next_file(&self) -> Option<&File> {
        self.waiting.front().map(|(file, _)| file)
    }
}

impl State {
    /// One file is cloned with the newest release's behaviour, and two are compared. A file for the right
    /// pane is compared with the input, and in Diagnose any number are linked. `count` is how many the user
    /// chose.
    pub(super) fn open_files(&mut self, side: Side, mut files: Vec<File>, count: usize) {
        if let [file] = &files[..]
            && file.name.ends_with(".md")
        {
            return self.open_lesson_file(file);
        }
        let is_linking = self.task() == Task::Diagnose && count > 1;
        let notice = match &files[..] {
            [first, second] if count > 2 => Some(format!(
                "Two files can be compared, so of {count} only {} and {} were opened. Diagnose takes any number.",
                first.name, second.name
            )),
            _ => None,
        };
        let side = if files.len() == 1 { side } else { Side::Input };
        let is_source = |file: &mut File| Source::is_name_of_one(&file.name) && !is_binary(&file.bytes);
        let sources: Vec<_> = files.extract_if(.., is_source).collect();
        let source = sources
            .first()
            .map(|file| Source::beside_module(file.name.clone(), &String::from_utf8_lossy(&file.bytes)));
        if files.is_empty()
            && let Some(source) = source
        {
            let name = source.options.name.clone();
            self.open_source(source);
            if count > 1 {
                self.notice
                    .get_or_insert(format!("One source is shown at a time, so only {name} was opened."));
            }
            return;
        }
        let waiting = files.into_iter().map(|file| (file, None)).collect();
        let notices = notice.into_iter().collect();
        self.go_on_opening(Opening {
            side,
            is_addition: side == Side::Result,
            is_linking,
            waiting,
            ready: Vec::new(),
            source,
            notices,
        });
    }

    /// How many of the files that the user chooses at once are of use.
    pub fn most_files(&self) -> usize {
        if self.task() == Task::Diagnose { usize::MAX } else { 2 }
    }

    pub(super) fn open_log_file(&mut self, name: String, held: Held) {
        let mut document = Document::default();
        (document.origins[Side::Input as usize].name, document.is_log_file) = (name, true);
        self.open(document, Arrival::Chosen);
        self.stream = Some(LogStream::new(held, true));
        self.begin_log();
    }

    pub(super) fn open_member(&mut self, side: Side, member: String) {
        let Some(archive) = &self.document.origins[side as usize].archive else { return };
        let waiting = [(archive.file.clone(), Some(member))].into();
        let is_addition = self.document.is_comparing();
        self.go_on_opening(Opening {
            side,
            is_addition,
            is_linking: false,
            waiting,
            ready: Vec::new(),
            source: None,
            notices: Vec::new(),
        });
    }

    pub(super) fn receive_opened(&mut self, asked: &File, opened: Opened) {
        let is_awaited = |opening: &mut Opening| {
            opening.next_file().is_some_and(|next| Rc::ptr_eq(&next.bytes, &asked.bytes))
        };
        let Some(mut opening) = self.opening.take_if(is_awaited) else { return };
        let Some((file, asked_member)) = opening.waiting.pop_front() else { return };
        let Opened { text, producer, members, member, note, error, .. } = opened;
        let name = member.as_ref().map_or(file.name.clone(), |member| format!("{}({member})", file.name));
        opening.notices.extend(error.or(note).map(|clause| format!("{name}: {clause}.")));
        if opening.is_linking && asked_member.is_none() {
            let rest = members.iter().filter(|&name| Some(name) != member.as_ref());
            rest.rev().for_each(|name| opening.waiting.push_front((file.clone(), Some(name.clone()))));
        }
        match text {
            None if opening.is_linking => {}
            // Where one member cannot be read, another can still be chosen.
            None if members.is_empty() => return self.notice = opening.notices.pop(),
            _ => {
                let archive =
                    member.filter(|_| !opening.is_linking).map(|chosen| Archive { file, members, chosen });
                let origin = Origin { name, producer: producer.unwrap_or_default(), archive };
                opening.ready.push((origin, editable_text(&text.unwrap_or_default())));
            }
        }
        self.go_on_opening(opening);
    }

    fn go_on_opening(&mut self, mut opening: Opening) {
        while let Some((file, _)) = opening.waiting.pop_front_if(|(file, _)| !is_binary(&file.bytes)) {
            opening.ready.push((Origin { name: file.name, ..Origin::default() }, editable_text(&file.bytes)));
        }
        if !opening.waiting.is_empty() {
            self.opening = Some(opening);
            return;
        }
        let Opening { side, is_addition, is_linking, mut ready, source, notices, .. } = opening;
        let notice = (!notices.is_empty()).then(|| notices.join(" "));
        if ready.is_empty() {
            return self.notice = notice;
        }
        let others = if is_linking { ready.split_off(1) } else { Vec::new() };
        let fill = |document: &mut Document| {
            for (side, (origin, text)) in [side, Side::Result].into_iter().zip(ready) {
                document.set_text(side, &text);
                document.origins[side as usize] = origin;
                if side == Side::Result {
                    document.settings.operation = Operation::Compare;
                }
            }
        };
        if is_addition {
            self.derive(fill);
        } else {
            let mut document = Document::default();
            if self.task() == Task::Diagnose {
                document.settings.operation = Operation::Diagnose;
            }
            fill(&mut document);
            document.source = source;
            document.others = Rc::new(
                others.into_iter().map(|(origin, text)| OtherModule { name: origin.name, text }).collect(),
            );
            document.draft = Some(self.new_draft());
            self.open(document, Arrival::Chosen);
            self.focus.is_new_input = self.task() == Task::Clone;
        }
        self.notice = notice;
    }
}
