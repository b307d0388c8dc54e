//! `clonescope completions`

use clap::CommandFactory;
use clap_complete::Shell;
use clonescope::run::Status;

use crate::output::Output;
use crate::{Arguments, Exit};

#[derive(clap::Args)]
pub struct Completions {
    shell: Shell,
    #[command(flatten)]
    output: Output,
}

impl Completions {
    pub fn run(self) -> Exit {
        // The generator panics if a write fails, so it gets a sink that cannot.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "clonescope", &mut script);
        self.output.write(|sink| sink.write_all(&script))?;
        Ok(Status::Clean)
    }
}
