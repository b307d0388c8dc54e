//! Options that several commands share.

use clonescope::release::{Behaviour, Fix, Release};

use crate::messages;

#[derive(clap::Args)]
pub struct BehaviourOptions {
    /// Behave as this release of LLVM, from 5 to 22
    #[arg(long, value_name = "N", default_value_t)]
    pub llvm: Release,
    /// Switch on a fix that the release lacks (see `clonescope fixes`)
    #[arg(long, value_name = "FIX", value_delimiter = ',')]
    pub with: Vec<Fix>,
    /// Switch off a fix
    #[arg(long, value_name = "FIX", value_delimiter = ',')]
    pub without: Vec<Fix>,
    /// Unique composite types by their identifier, as `opt` does
    #[arg(long)]
    pub odr: bool,
}

impl BehaviourOptions {
    /// Also says so if a switch changes nothing.
    pub fn behaviour(&self) -> Behaviour {
        let behaviour = Behaviour::new(self.llvm, &self.with, &self.without, self.odr);
        for sentence in self.with.iter().chain(&self.without).filter_map(|&fix| behaviour.mootness(fix)) {
            messages::note(&sentence);
        }
        behaviour
    }
}
