//! `clonescope fixes`

use clonescope::protocol::Settings;
use clonescope::run::{Command, Session};

use crate::output::Output;
use crate::{Exit, engine};

#[derive(clap::Args)]
pub struct Fixes {
    #[command(flatten)]
    output: Output,
}

impl Fixes {
    pub fn run(self) -> Exit {
        engine::deliver(engine::ask(Session::default(), Command::Fixes, &Settings::default()), &self.output)
    }
}
