//! Options that several commands share.

use clonescope::protocol::{Operation, Settings, argument_constant};
use clonescope::transform::clone::Mode;
use clonescope::transform::release::{Behaviour, Fix, Release};

use crate::{Refused, messages};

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

/// What to clone, and as which release.
#[derive(clap::Args)]
pub struct CloneOptions {
    /// Clone this function, not the whole module
    #[arg(long, value_name = "NAME", value_parser = without_sign)]
    function: Option<String>,
    /// Call CloneFunctionInto in this mode, such as DifferentModule or, up to LLVM 12, same-true
    #[arg(long, requires = "function")]
    mode: Option<Mode>,
    /// Map the argument at a position, counted from 0, to a constant: `--arg 1=null`
    #[arg(long = "arg", value_name = "N=CONSTANT", requires = "function", conflicts_with = "mode", value_parser = constant)]
    constants: Vec<(u32, String)>,
    /// Clone only this block of the function
    #[arg(long, value_name = "NAME", requires = "function", conflicts_with_all = ["mode", "constants"], value_parser = without_sign)]
    block: Option<String>,
    /// Clone only these definitions of the module, and declare the others
    #[arg(long, value_name = "NAME", value_delimiter = ',', conflicts_with = "function", value_parser = without_sign)]
    only: Option<Vec<String>>,
    #[command(flatten)]
    pub behaviour: BehaviourOptions,
}

impl CloneOptions {
    /// Refuses a mode that the release lacks.
    pub fn resolve(&self) -> Result<(Operation, Behaviour), Refused> {
        let behaviour = self.behaviour.behaviour();
        if let Some(mode) = self.mode.filter(|mode| mode.under(behaviour) != *mode) {
            let modes: Vec<&str> = Mode::all_under(behaviour).map(Mode::word).collect();
            let message = format!(
                "LLVM {} has no mode `{mode}`; its modes are {}",
                behaviour.release,
                modes.join(", ")
            );
            return Err(messages::refuse(&message));
        }
        let mode = self.mode.map(|mode| mode.to_string());
        let operation = Operation::clone_of(
            self.function.clone(),
            mode,
            self.constants.clone(),
            self.block.clone(),
            self.only.clone(),
        );
        Ok((operation, behaviour))
    }

    /// The same, as the page has it.
    pub fn settings(&self) -> Result<(Settings, Behaviour), Refused> {
        let (operation, behaviour) = self.resolve()?;
        let BehaviourOptions { llvm, with, without, odr } = &self.behaviour;
        let names = |fixes: &[Fix]| fixes.iter().map(|fix| fix.word().into()).collect();
        Ok((
            Settings { operation, llvm: llvm.major(), with: names(with), without: names(without), odr: *odr },
            behaviour,
        ))
    }
}

/// A name may be given as it stands in the IR, with its `@` or `%`.
fn without_sign(name: &str) -> Result<String, std::convert::Infallible> {
    Ok(name.strip_prefix(['@', '%']).unwrap_or(name).to_owned())
}

fn constant(text: &str) -> Result<(u32, String), &'static str> {
    argument_constant(text).ok_or("expected a position and a constant, as in `0=42`")
}
