//! `clonescope test`

use std::path::PathBuf;

use clonescope::run::{Command, Session, Status};
use clonescope::strings::visible;

use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Exit, engine, input};

#[derive(clap::Args)]
pub struct Test {
    /// Files with `RUN:` and `CHECK` lines, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    behaviour: BehaviourOptions,
    #[command(flatten)]
    output: Output,
}

impl Test {
    /// A test that could not be run is no success, so it gives the status of unreadable input.
    pub fn run(self) -> Exit {
        self.output.spare(&self.files)?;
        let (settings, mut statuses) = (self.behaviour.settings()?, Vec::new());
        self.output.write(|sink| {
            // A reader that leaves early must not cut the tests short, and with them the status.
            let mut written = Ok(());
            for path in &self.files {
                let reply = input::read(path)
                    .ok()
                    .map(|file| engine::ask(Session::open(file, None), Command::Test, &settings));
                statuses.push(reply.map_or(Status::Refused, |reply| reply.status));
                written = written
                    .and_then(|()| match reply.and_then(|reply| reply.output.as_ref()) {
                        Some(line) => line(sink),
                        None => writeln!(sink, "UNSUPPORTED: {}", visible(input::name_of(path))),
                    })
                    .and_then(|()| sink.flush());
            }
            written
        })?;
        Ok([Status::Found, Status::Refused]
            .into_iter()
            .find(|status| statuses.contains(status))
            .unwrap_or_default())
    }
}
