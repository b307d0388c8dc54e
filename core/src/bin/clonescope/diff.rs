//! `clonescope diff`

use std::path::{Path, PathBuf};

use clonescope::analysis::diff::{self, Version};
use clonescope::format::log::Log;
use clonescope::format::text::ParseOptions;
use clonescope::ir::Context;
use clonescope::present::report::{Report, write_timeline};
use clonescope::protocol::Tone;
use clonescope::transform::release::Behaviour;

use crate::input::Input;
use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::progress::Progress;
use crate::{Found, Status, messages};

#[derive(clap::Args)]
pub struct Diff {
    /// The module before, or `-` for standard input
    #[arg(value_name = "A", required_unless_present = "log")]
    before: Option<PathBuf>,
    /// The module after
    #[arg(value_name = "B", required_unless_present = "log")]
    after: Option<PathBuf>,
    /// Read the log of `-print-after-all -print-module-scope`, and list what each pass did
    #[arg(long, value_name = "FILE", conflicts_with_all = ["before", "after"])]
    log: Option<PathBuf>,
    /// Show the diff of this one pass of the log, counted from 1
    #[arg(long, value_name = "N", requires = "log", conflicts_with_all = ["before", "after"])]
    pass: Option<usize>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// List every node or pass, where the text would count them
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    behaviour: BehaviourOptions,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Dot,
}

impl Diff {
    pub fn run(self) -> Status {
        self.output.spare([&self.before, &self.after, &self.log].into_iter().flatten())?;
        let behaviour = self.behaviour.behaviour();
        let Some(paths) = self.before.as_deref().zip(self.after.as_deref()) else {
            return self.run_log(&Input::read(self.log.as_deref().unwrap_or(Path::new("-")))?, behaviour);
        };
        if paths == (Path::new("-"), Path::new("-")) {
            return Err(messages::refuse("only one of the two modules can come from standard input"));
        }
        let inputs = [Input::read(paths.0)?, Input::read(paths.1)?];
        let [before, after] = inputs.each_ref().map(|input| {
            let mut ctx = Context::default();
            input.parse(&mut ctx, behaviour).map(|parsed| Version::parsed(ctx.into(), parsed))
        });
        let diff = diff::Diff::by_structure(before?, after?);
        let (names, texts) =
            (inputs.each_ref().map(|input| &*input.name), inputs.each_ref().map(|input| &*input.text));
        self.write(&diff, &Report::new(&diff, names, texts))
    }

    fn write(&self, diff: &diff::Diff, report: &Report) -> Status {
        self.output.write(|out| match self.format {
            Format::Text => report.write_text(out, self.all),
            Format::Json => report.write_json(out),
            Format::Dot => report.write_dot(out),
        })?;
        Ok(if diff.differs() { Found::Something } else { Found::Nothing })
    }

    fn run_log(&self, input: &Input, behaviour: Behaviour) -> Status {
        let (text, options) = (&input.text, ParseOptions::new("", behaviour));
        let mut log =
            Log::read(text).map_err(|error| messages::refuse(&format!("{}: {error}", input.name)))?;
        let count = log.passes.len();
        if let Some(number) = self.pass {
            let missing = || messages::refuse(&format!("{} has the passes 1 to {count}", input.name));
            let pass = number.checked_sub(1).filter(|&pass| pass < count).ok_or_else(missing)?;
            let diff = log.diff(text, pass, options).map_err(|errors| {
                messages::diagnostics(input, &errors);
                crate::Refused
            })?;
            return self.write(&diff, &Report::of_pass(&diff, &input.name, text, &log.passes[pass]));
        }
        if let Format::Dot = self.format {
            return Err(messages::refuse("a graph shows one pass; choose it with `--pass N`"));
        }
        let mut progress = Progress::default();
        let judge = move |pass| {
            progress.show(&format!("pass {} of {count}", pass + 1));
            log.judge(text, pass, options)
        };
        let passes: Vec<_> = (0..count).map(judge).collect();
        self.output.write(|out| match self.format {
            Format::Json => clonescope::present::report::write_timeline_json(out, &passes),
            _ => write_timeline(out, &passes, self.all),
        })?;
        Ok(if passes.iter().all(|pass| pass.tone == Tone::Good) { Found::Nothing } else { Found::Something })
    }
}
