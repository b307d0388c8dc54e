//! The command line that does what the page shows.

use super::State;

impl State {
    /// `None` while the texts or the settings give no result.
    pub fn command_line(&self) -> Option<String> {
        let commands = self.answers.run.as_ref()?.commands.as_ref()?;
        let [input, second] = &self.document.sources;
        Some(commands.result.with_files(&input.name, &second.name))
    }
}
