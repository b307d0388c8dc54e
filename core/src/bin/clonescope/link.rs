//! `clonescope link`

use std::path::PathBuf;

use clonescope::link::{View, editable_text};

use crate::input::Input;
use crate::options::CloneOptions;
use crate::output::Output;
use crate::{Found, Status, messages};

#[derive(clap::Args)]
pub struct Link {
    /// Textual IR or bitcode, or `-` for standard input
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
        self.output.spare([&self.file])?;
        let input = Input::read(&self.file)?;
        // The folders on the way to the file are nobody else's business.
        let name = self.file.file_name().filter(|&name| name != "-").unwrap_or_default();
        let view = View {
            name: name.to_string_lossy().into(),
            input: editable_text(&input.text),
            settings: self.options.settings()?.0,
            ..View::default()
        };
        let fragment = view.to_fragment().map_err(|error| messages::refuse(&error.to_string()))?;
        let page = self.base.split('#').next().unwrap_or_default();
        self.output.write(|sink| writeln!(sink, "{page}{fragment}"))?;
        Ok(Found::Nothing)
    }
}
