//! `clonescope link`

use std::path::PathBuf;

use clonescope::link::{View, editable_text};
use clonescope::protocol::Settings;
use clonescope::release::Fix;

use crate::files::{Input, Output};
use crate::options::{BehaviourOptions, CloneOptions};
use crate::{Found, Refused, Status, messages};

#[derive(clap::Args)]
pub struct Link {
    /// Textual IR, or `-` for standard input
    file: PathBuf,
    /// The address of the playground
    #[arg(long, value_name = "URL")]
    base: String,
    #[command(flatten)]
    options: CloneOptions,
    #[command(flatten)]
    output: Output,
}

impl Link {
    pub fn run(self) -> Status {
        let input = Input::read(&self.file)?;
        // The folders on the way to the file are nobody else's business.
        let name = self.file.file_name().filter(|&name| name != "-").unwrap_or_default();
        let view = View {
            name: name.to_string_lossy().into(),
            input: editable_text(&input.text),
            settings: self.settings()?,
            ..View::default()
        };
        let fragment = view.to_fragment().map_err(|error| messages::refuse(&error.to_string()))?;
        let page = self.base.split('#').next().unwrap_or_default();
        self.output.write(|sink| writeln!(sink, "{page}{fragment}"))?;
        Ok(Found::Nothing)
    }

    fn settings(&self) -> Result<Settings, Refused> {
        let (operation, _) = self.options.resolve()?;
        let BehaviourOptions { llvm, with, without, odr } = &self.options.behaviour;
        let names = |fixes: &[Fix]| fixes.iter().map(|fix| fix.word().into()).collect();
        Ok(Settings { operation, llvm: llvm.major(), with: names(with), without: names(without), odr: *odr })
    }
}
