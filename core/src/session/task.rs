//! Carries out an operation on the user's texts and judges it. Every run takes this path through the engine:
//! load, transform, match and judge.

use std::rc::Rc;

use super::options::merge_flags;
use super::timeline::{Dumps, PassDiff, Timeline, Unreadable};
use super::{TEST_NAME, lit};
use crate::analysis::diff::{Diff, Version};
use crate::analysis::remedies::Remedies;
use crate::analysis::{Analysis, causes};
use crate::format::text::{self, Diagnostic, ParseOptions, Parsed};
use crate::ir::Context;
use crate::limits;
use crate::present::message::Message;
use crate::present::timeline::Doubt;
use crate::present::verdict::{self, Maker};
use crate::protocol::{LoggedPass, Operation, Side, Verdict};
use crate::transform::clone::CloneCall;
use crate::transform::passes::Pipeline;
use crate::transform::release::{Area, Behaviour, Fix};
use crate::transform::trace::Trace;

/// An operation, with the texts to apply it to.
#[derive(Clone, Default)]
pub(crate) struct Task {
    pub(crate) input: Rc<Vec<u8>>,
    pub(crate) second: Rc<Vec<u8>>,
    pub(crate) operation: Operation,
    pub(crate) behaviour: Behaviour,
    /// The function that the findings are narrowed to.
    pub(crate) focus: Option<String>,
}

/// The result of carrying out a task under one behaviour.
pub(crate) struct Trial {
    pub(crate) analysis: Analysis,
    pub(crate) maker: Maker,
    /// "CloneModule, LLVM 6"
    pub(crate) title: String,
    /// For a clone, what was called.
    pub(crate) call: Option<CloneCall>,
    /// What the printing passes wrote.
    pub(crate) printed: String,
    /// For a pass of a log, its two modules, and what the log cannot tell.
    pub(crate) dumps: Option<Dumps>,
    pub(crate) doubt: Option<Doubt>,
}

/// Why there is no result.
pub(crate) enum Refusal {
    /// A clause.
    Settings(String),
    Syntax(Side, Vec<Diagnostic>),
    Dump(Unreadable),
    /// A binary file cannot be read.
    File(Box<Message>),
}

impl Task {
    pub(crate) fn text_mut(&mut self, side: Side) -> &mut Rc<Vec<u8>> {
        if side == Side::Input { &mut self.input } else { &mut self.second }
    }

    /// The module gets no identifier, so that no finding depends on the name of a file.
    pub(crate) fn parse_options(&self) -> ParseOptions<'static> {
        ParseOptions::new("", self.behaviour).for_diagnosis(self.operation == Operation::Diagnose)
    }

    /// Reading the input gives the same ids each time.
    pub(crate) fn read(&self) -> Result<(Context, Parsed), Refusal> {
        let mut ctx = Context::default();
        let parsed = text::parse(&mut ctx, &self.input, self.parse_options());
        Ok((ctx, parsed.map_err(|errors| Refusal::Syntax(Side::Input, errors))?))
    }

    /// Reads the input, and carries out the task.
    pub(crate) fn run(&self) -> Result<Trial, Refusal> {
        self.run_on(self.read()?)
    }

    /// Carries out the task on what [`Self::read`] gives.
    pub(crate) fn run_on(&self, (ctx, parsed): (Context, Parsed)) -> Result<Trial, Refusal> {
        let copy = match self.operation {
            Operation::Compare => return self.compare((ctx, parsed)),
            Operation::Diagnose => return Ok(diagnose((ctx, parsed))),
            Operation::Passes { .. } => Some(Rc::new(ctx.clone())),
            _ => None,
        };
        let transformed = self.transform(ctx, &parsed.module, &parsed.source_map, self.behaviour)?;
        let original = match copy.or_else(|| transformed.context_with_input()) {
            Some(ctx) => ctx,
            None => self.read()?.0.into(),
        };
        Ok(transformed.judge(Version::parsed(original, parsed)))
    }

    fn compare(&self, (ctx, parsed): (Context, Parsed)) -> Result<Trial, Refusal> {
        let second = Version::read(&self.second, self.parse_options());
        let second = second.map_err(|errors| Refusal::Syntax(Side::Result, errors))?;
        let versions = [Version::parsed(ctx.into(), parsed), second];
        let [before, after] =
            Version::uniqued_alike(versions, [&self.input, &self.second], self.parse_options());
        let diff = Diff::by_structure(before, after);
        Ok(Trial::new(Analysis::new(diff, Trace::default()), Maker::Unknown, "Compare".into()))
    }

    /// Nothing unless the operation runs passes.
    pub(crate) fn pipeline(&self) -> Result<Option<Pipeline>, String> {
        let Operation::Passes { passes, twice } = &self.operation else { return Ok(None) };
        let merging = super::opt::Invocation::parse(&self.merge_flags()).unwrap_or_default().pipeline.merging;
        Ok(Some(Pipeline { merging, ..Pipeline::from_names(passes, *twice)? }))
    }

    /// The merging pass's flags from the first `RUN:` line, since the settings have no options for them.
    pub(crate) fn merge_flags(&self) -> Vec<String> {
        merge_flags(&self.operation, &self.input)
    }

    /// Under `-run-twice`, always show the run on the clone, whichever of the two a release's `opt` writes.
    pub(crate) fn in_effect(&self, behaviour: Behaviour) -> Behaviour {
        match self.operation {
            Operation::Passes { twice: true, .. } => behaviour.switched(Fix::RunTwiceOnClone, true),
            _ => behaviour,
        }
    }

    /// The fixes that can change what the operation does.
    pub(crate) fn fixes(&self) -> Vec<Fix> {
        let pipeline = self.pipeline().unwrap_or_else(|_| Some(Pipeline::default()));
        let matters = |&fix: &Fix| match &pipeline {
            Some(pipeline) => pipeline.consults(fix) && fix != Fix::RunTwiceOnClone,
            None => fix.area() == Area::Cloning && self.operation != Operation::Diagnose,
        };
        Fix::ALL.iter().copied().filter(matters).collect()
    }

    /// A search among the fixes that the operation consults, to be advanced with [reruns](super::reruns).
    pub(crate) fn remedies(&self, analysis: &Analysis) -> Remedies {
        Remedies::new(self.behaviour, analysis.symptoms(), self.fixes())
    }

    /// Narrows an analysis to the function in focus, if the task has one.
    pub(crate) fn narrow(&self, analysis: &mut Analysis) -> Result<(), Refusal> {
        let Some(name) = &self.focus else { return Ok(()) };
        let function = super::focus::find(&analysis.diff, name).map_err(Refusal::Settings)?;
        analysis.narrow(function);
        Ok(())
    }

    /// The verdict on a trial, and on the input as a test if it is one.
    pub(crate) fn verdict(&self, trial: &Trial, behaviour: Behaviour) -> Verdict {
        let mut verdict = verdict::verdict(&trial.analysis, trial.maker);
        if let Some(doubt) = &trial.doubt {
            verdict = doubt.qualify(verdict);
        }
        match self.is_test() {
            true => verdict::with_test(verdict, || lit::run(&self.input, TEST_NAME, behaviour)),
            false => verdict,
        }
    }

    /// Whether the input has `RUN:` lines that bear on the operation.
    pub(crate) fn is_test(&self) -> bool {
        !matches!(
            self.operation,
            Operation::Diagnose
                | Operation::Compare
                | Operation::PassLog { .. }
                | Operation::StreamedPass { .. }
        ) && lit::has_run_lines(&self.input)
    }
}

fn diagnose((ctx, mut parsed): (Context, Parsed)) -> Trial {
    let examination = causes::examine(&ctx, &parsed);
    parsed.notes.extend(parsed.marks.iter().take(limits::DIAGNOSTICS).map(|mark| mark.diagnostic()));
    let before = Version::parsed(ctx.into(), parsed);
    let (after, title) = match &examination.repaired {
        Some(repaired) => (Version::made(repaired.ctx.clone(), repaired.module.clone()), "Repair"),
        None => (Version::made(before.ctx.clone(), before.module.clone()), "No repair"),
    };
    Trial::new(
        Analysis::of_repair(Diff::by_structure(before, after), examination),
        Maker::Passes,
        title.into(),
    )
}

impl Trial {
    pub(super) fn new(analysis: Analysis, maker: Maker, title: String) -> Self {
        Self { analysis, maker, title, call: None, printed: String::new(), dumps: None, doubt: None }
    }

    /// One pass of a log, whose two modules `texts` gives.
    pub(crate) fn of_pass(
        log: &Timeline,
        pass: usize,
        texts: impl FnOnce(&LoggedPass) -> Option<[Rc<[u8]>; 2]>,
    ) -> Result<Self, Refusal> {
        let texts = log.passes().get(pass).and_then(texts);
        let texts = texts.ok_or_else(|| {
            Refusal::Settings(format!("the log has the passes 1 to {}", log.passes().len()))
        })?;
        let PassDiff { diff, dumps, title, doubt } = log.diff(pass, texts).map_err(Refusal::Dump)?;
        Ok(Self {
            dumps: Some(dumps),
            doubt,
            ..Self::new(Analysis::new(diff, Trace::default()), Maker::LoggedPass, title)
        })
    }

    /// The text of the result, if the engine made it.
    pub(crate) fn result_text(&self) -> Option<Vec<u8>> {
        matches!(self.maker, Maker::Clone | Maker::Passes).then(|| self.analysis.diff.after.print())
    }
}
