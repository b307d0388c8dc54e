//! `clonescope diff`

use std::path::{Path, PathBuf};

use clonescope::analysis::diff::{self, Version};
use clonescope::format::text::{ParseOptions, Severity};
use clonescope::ir::Context;
use clonescope::present::report::Report;
use clonescope::present::timeline;
use clonescope::protocol::PassEffect;
use clonescope::session::timeline::Timeline;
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
            Timeline::read(text).map_err(|error| messages::refuse(&format!("{}: {error}", input.name)))?;
        let count = log.pass_count();
        if let Some(number) = self.pass {
            let missing = || messages::refuse(&format!("{} has the passes 1 to {count}", input.name));
            let pass = number.checked_sub(1).filter(|&pass| pass < count).ok_or_else(missing)?;
            let compared = log.diff(text, pass, options).map_err(|unreadable| {
                messages::diagnostics(input, &unreadable.errors);
                messages::refuse(&unreadable.reason)
            })?;
            match &compared.doubt {
                Some(doubt) if doubt.is_total => return Err(messages::refuse(&doubt.clause)),
                Some(doubt) => messages::headline("clonescope", Severity::Warning, &doubt.clause),
                None => {}
            }
            return self
                .write(&compared.diff, &Report::of_pass(&compared.diff, &input.name, text, &compared.dumps));
        }
        if let Format::Dot = self.format {
            return Err(messages::refuse("a graph shows one pass; choose it with `--pass N`"));
        }
        let (mut progress, ending) = (Progress::default(), log.ending(text));
        let judge = move |pass| {
            progress.show(&format!("pass {} of {count}", pass + 1));
            log.judge(text, pass, options)
        };
        let passes: Vec<_> = (0..count).map(judge).collect();
        self.output.write(|out| match self.format {
            Format::Json => timeline::write_json(out, &passes, ending.as_deref()),
            _ => timeline::write_text(out, &passes, ending.as_deref(), self.all),
        })?;
        if passes
            .iter()
            .any(|pass| pass.follows_gap || matches!(pass.effect, PassEffect::Changed | PassEffect::Damaged))
        {
            Ok(Found::Something)
        } else if passes.iter().any(|pass| pass.is_unreadable) {
            Err(crate::Refused)
        } else {
            Ok(Found::Nothing)
        }
    }
}
