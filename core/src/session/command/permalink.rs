//! `link`, to one module, to the comparison of two, or to one pass of a log.

use super::{Execution, Refusal, Status};
use crate::protocol::{Operation, Settings};
use crate::session::link::{View, editable_text};
use crate::session::task::Trial;

impl Execution<'_> {
    pub(super) fn link(
        &mut self,
        settings: &Settings,
        base: &str,
        names: [String; 2],
    ) -> Result<Status, Refusal> {
        let (texts, [name, second_name], operation) = match settings.operation {
            // A whole log would not fit, so the link compares the pass's two dumps.
            Operation::PassLog { .. } => {
                let Trial { dumps, title, .. } = self.compared()?;
                let texts =
                    dumps.map(|dumps| dumps.texts.map(|text| editable_text(&text))).unwrap_or_default();
                (texts, [title.replacen("After", "Before", 1), title], Operation::Compare)
            }
            ref operation => (
                [&self.task.input, &self.task.second].map(|text| editable_text(text)),
                names,
                operation.clone(),
            ),
        };
        let ([input, second], settings) = (texts, Settings { operation, ..settings.clone() });
        let view = View { name, input, second, second_name, settings, ..View::default() };
        let fragment = view.to_fragment().map_err(|error| Refusal::Settings(error.to_string()))?;
        let link = format!("{}{fragment}", base.split('#').next().unwrap_or_default());
        self.write(move |out| writeln!(out, "{link}"));
        Ok(Status::Clean)
    }
}
