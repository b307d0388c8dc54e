//! Exports what the page shows: links, the clipboard, downloads, and "Use as input".

use super::lesson::Reading;
use super::{Address, Copyable, Effect, Export, State, Tab, embedding, snippets};
use clonescope::link::{LinkError, View};
use clonescope::protocol::{Operation, Side};

/// For a log larger than this, a link holds only the pass on screen.
const LINKED_LOG_BYTES: usize = 1 << 20;

/// Where a link of some length still works.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Reach {
    Anywhere,
    /// Some chat tools cut it.
    BugReports,
    /// A comment on GitHub holds 65,536 characters.
    Browsers,
    /// Firefox opens an address of up to 1 MiB.
    Chromium,
    /// Chromium opens one of up to 2 MiB.
    Nowhere,
}

impl Reach {
    pub fn of(link: &str) -> Self {
        match link.len() {
            ..=2_000 => Reach::Anywhere,
            2_001..=64_000 => Reach::BugReports,
            64_001..=1_000_000 => Reach::Browsers,
            1_000_001..=2_000_000 => Reach::Chromium,
            _ => Reach::Nowhere,
        }
    }
}

impl State {
    /// The text of the right pane, unless that is left from other texts or settings.
    pub(super) fn result(&self) -> Option<String> {
        if self.document.is_comparing() {
            return Some(self.document.text(Side::Result).into());
        }
        let printed = self.answers.printed[Side::Result as usize].as_ref();
        printed.filter(|_| self.is_current()).map(|text| String::from_utf8_lossy(text).into())
    }

    /// Whether the buttons that take the result are on. While a run is under way they wait for it.
    pub fn offers_result(&self) -> bool {
        self.document.is_comparing() || !self.is_dimmed()
    }

    /// The command that prints the result, and the one that gives the verdict if that is another.
    fn command_lines(&self) -> Vec<String> {
        if let Some(command) = self.pipeline_command() {
            return vec![command];
        }
        let [input, second] = &self.document.origins;
        let commands =
            self.answers.run.iter().filter(|_| self.halted.is_none()).flat_map(|run| &run.commands);
        let commands = commands.flat_map(|commands| [&commands.result, &commands.verdict]);
        let mut lines: Vec<_> =
            commands.map(|command| command.with_files(&input.name, &second.name)).collect();
        lines.dedup();
        lines
    }

    /// `None` while the texts or the settings give no result.
    pub fn command_line(&self) -> Option<String> {
        self.command_lines().into_iter().next()
    }

    /// The calls of LLVM's API that make the same clone.
    pub fn cpp(&self) -> Option<&str> {
        self.answers.run.as_ref().filter(|_| self.halted.is_none() && !self.document.is_log())?.cpp.as_deref()
    }

    /// `None` while a log's file has no pass on screen.
    pub(super) fn fragment_to_share(&self) -> Option<Result<String, LinkError>> {
        let is_large =
            self.document.is_log_file || self.document.text(Side::Input).bytes() > LINKED_LOG_BYTES;
        let view = match (is_large && self.document.is_own_log()).then(|| self.pass_as_document()).flatten() {
            Some(pass) => pass.to_link(),
            None if self.document.is_log_file => return None,
            None => View { log: self.log_to_carry(), ..self.document.to_link() },
        };
        let short = |reading: &Reading| {
            reading.short_link(&view, Tab::named(&reading.view.tab, &view.settings.operation).name())
        };
        Some(self.document.lesson.as_ref().and_then(short).map_or_else(|| view.to_fragment(), Ok))
    }

    pub(super) fn share(&mut self) {
        let Some(fragment) = self.fragment_to_share() else { return self.link = None };
        self.link = Some(fragment.clone().map(|fragment| self.visit.page.clone() + &fragment));
        if let (Ok(fragment), Some(_)) = (fragment, self.usable_link()) {
            self.loading = None;
            if fragment != self.address.fragment {
                self.push_address(Address { fragment, document: self.document.draft_id() });
            }
            self.export(Export::Copy(Copyable::Link));
        }
    }

    pub(super) fn receive_copy(&mut self, what: Copyable, is_done: bool) {
        self.copied = is_done.then_some(what);
        if !is_done {
            let instead = match what {
                Copyable::Link | Copyable::Markdown | Copyable::Embed => "The link is in the address bar.",
                Copyable::Result => "Download the result, or select it and copy it with the keyboard.",
                Copyable::Cpp => "Select the code, and copy it with the keyboard.",
                Copyable::Command => &format!("The command is: {}", self.command_line().unwrap_or_default()),
            };
            self.notice =
                Some(format!("Nothing was copied, since the browser refused the clipboard. {instead}"));
        }
    }

    fn usable_link(&self) -> Option<&str> {
        self.link.as_ref()?.as_deref().ok().filter(|link| Reach::of(link) != Reach::Nowhere)
    }

    pub(super) fn export(&mut self, export: Export) {
        let takes_result = matches!(
            export,
            Export::Copy(Copyable::Result) | Export::Download(Side::Result) | Export::ResultAsInput
        );
        let takes_verdict =
            matches!(export, Export::Copy(Copyable::Markdown | Copyable::Command | Copyable::Cpp));
        if self.is_running() && (takes_verdict || takes_result && !self.document.is_comparing()) {
            self.exchange.deferred = Some(export);
            return;
        }
        let Some(text) = self.exported(export) else {
            if takes_result {
                self.notice = Some("There is no result for the present input and options.".into());
            }
            return;
        };
        let download =
            |ending| Effect::Download { name: self.document.file_name(ending), text: text.clone() };
        self.effects.push(match export {
            Export::Download(Side::Input) => download("ll"),
            Export::Download(Side::Result) => download("result.ll"),
            Export::DownloadReducedTest => download("test.ll"),
            Export::Copy(what) => Effect::Copy(what, text),
            Export::ResultAsInput | Export::ReducedAsInput => {
                let second = self
                    .answers
                    .reduced()
                    .filter(|_| export == Export::ReducedAsInput)
                    .and_then(|reduced| reduced.second.clone());
                return self.derive(|document| {
                    document.set_text(Side::Input, &text);
                    if let Some(second) = second {
                        document.set_text(Side::Result, &second);
                        document.settings.operation = Operation::Compare;
                    }
                    let origin = &mut document.origins[Side::Input as usize];
                    (origin.producer, origin.archive) = Default::default();
                });
            }
        });
    }

    fn exported(&self, export: Export) -> Option<String> {
        match export {
            Export::Download(Side::Input) => Some(self.document.text(Side::Input).into()),
            Export::Copy(Copyable::Result) | Export::Download(Side::Result) | Export::ResultAsInput => {
                self.result()
            }
            Export::DownloadReducedTest => Some(self.answers.reduced()?.test.clone()),
            Export::ReducedAsInput => Some(self.answers.reduced()?.module.clone()),
            Export::Copy(Copyable::Link) => self.usable_link().map(String::from),
            Export::Copy(Copyable::Embed) => {
                Some(snippets::embed(&embedding::address(self.usable_link()?, &self.panels_to_embed())))
            }
            Export::Copy(Copyable::Markdown) => {
                let verdict =
                    self.answers.run.as_ref().filter(|_| self.halted.is_none()).map(|run| &run.verdict);
                Some(snippets::markdown(self.usable_link()?, self.command_lines(), verdict))
            }
            Export::Copy(Copyable::Command) => self.command_line(),
            Export::Copy(Copyable::Cpp) => self.cpp().map(String::from),
        }
    }
}
