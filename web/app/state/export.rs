//! Exports what the page shows: the clipboard, downloads, and "Use as input".

use super::{Copyable, Effect, Export, State, embedding, snippets};
use clonescope::protocol::{Operation, Side};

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
