//! `clonescope reduce`

use std::path::PathBuf;

use clonescope::ir::Context;
use clonescope::protocol::{Job, Report, Request, plain};
use clonescope::run::Session;

use crate::input::Input;
use crate::options::CloneOptions;
use crate::output::Output;
use crate::progress::Progress;
use crate::{Found, Status, messages};

#[derive(clap::Args)]
pub struct Reduce {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    options: CloneOptions,
    /// Keep this finding, counted from 1 as `explain` lists them
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    finding: u32,
    /// Print an LLVM-style test, with RUN and CHECK lines
    #[arg(long)]
    test: bool,
    #[command(flatten)]
    output: Output,
}

impl Reduce {
    pub fn run(self) -> Status {
        self.output.spare([&self.file])?;
        let (settings, behaviour) = self.options.settings()?;
        let input = Input::read(&self.file)?;
        // A session tells of errors in the page's terms.
        input.parse(&mut Context::default(), behaviour)?;
        let mut session = Session::default();
        if let Report::Run(run) =
            session.answer(Request::Run(Job { input: Some(input.text), second: None, settings }))
            && run.outcome.is_none()
        {
            return Err(messages::refuse(&plain(&run.verdict.detail)));
        }

        let (mut progress, mut start) = (Progress::default(), Some(self.finding - 1));
        while let Report::Reduce(Some(reduction)) = session.answer(Request::Reduce(start.take())) {
            progress.show(&format!("{} lines after {} trials", reduction.lines, reduction.trials));
            if let Some(reduced) = reduction.result {
                drop(progress);
                self.output.write(|sink| {
                    sink.write_all(if self.test { reduced.test } else { reduced.module }.as_bytes())
                })?;
                return Ok(Found::Nothing);
            }
        }
        let which = if self.finding == 1 { String::new() } else { format!(" {}", self.finding) };
        messages::note(&format!("the clone has no finding{which}, so there is nothing to reduce"));
        Ok(Found::Something)
    }
}
