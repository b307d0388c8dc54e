//! `clonescope fixes`

use clonescope::transform::release::Fix;

use crate::output::Output;
use crate::{Found, Status};

#[derive(clap::Args)]
pub struct Fixes {
    #[command(flatten)]
    output: Output,
}

impl Fixes {
    pub fn run(self) -> Status {
        let width = Fix::ALL.iter().map(|fix| fix.word().len()).max().unwrap_or(0);
        self.output.write(|sink| {
            writeln!(sink, "{:width$}  FROM  WHAT IT DOES", "FIX")?;
            Fix::ALL.iter().try_for_each(|fix| {
                let since = fix.since().map_or("none".into(), |release| release.to_string());
                writeln!(sink, "{:width$}  {since:>4}  {}", fix.word(), fix.summary())
            })
        })?;
        Ok(Found::Nothing)
    }
}
