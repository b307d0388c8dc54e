//! `check` and `repair`.

use super::{Execution, Format, Refusal, Status};
use crate::analysis::causes::{self, Cause, Examination};
use crate::analysis::verify::Problem;
use crate::format::text::{self, Diagnostic, Lines, Numbering, ParseOptions, Parsed, Span};
use crate::format::verifier_output::VerifierOutput;
use crate::ir::Context;
use crate::limits;
use crate::present::causes::{Examiner, of_mark, of_verifier_output};
use crate::present::check::{CheckFinding, CheckReport};
use crate::present::diagnostics::ModuleText;
use crate::present::message::{Message, excerpt, messages};
use crate::present::report::write_json;
use crate::protocol::{Severity, Side};

/// A module that has been read, and what is wrong with it.
struct Examined {
    ctx: Context,
    parsed: Parsed,
    examination: Examination,
}

impl Execution<'_> {
    fn examine(&self) -> Result<Examined, Vec<Diagnostic>> {
        let options = ParseOptions::new(&self.sources[0].name, self.task.behaviour).for_diagnosis(true);
        let mut ctx = Context::default();
        let parsed = text::parse(&mut ctx, &self.task.input, options)?;
        let examination = causes::examine(&ctx, &parsed);
        Ok(Examined { ctx, parsed, examination })
    }

    /// The findings of the input. `inspect` is shown its module, if it has one.
    pub(super) fn check(&self, inspect: impl FnOnce(&Context, &Parsed)) -> Vec<CheckFinding> {
        if let Some(output) = VerifierOutput::read(&self.task.input) {
            let (text, lines) = (&self.task.input, Lines::new(&self.task.input));
            let placed = |(span, diagnosis)| {
                CheckFinding::new(&diagnosis, &self.sources[0].name, Some(excerpt(text, &lines, span)))
            };
            return of_verifier_output(&output).into_iter().map(placed).collect();
        }
        let mut findings = match self.examine() {
            Ok(examined) => {
                inspect(&examined.ctx, &examined.parsed);
                let mut findings = self.diagnosed(&examined);
                findings.extend(self.unexplained(&examined));
                findings.extend(self.strictly(examined.parsed.notes));
                findings
            }
            Err(errors) => self.strictly(errors),
        };
        findings.sort_by_key(|finding| (finding.severity, finding.line, finding.column));
        findings
    }

    pub(super) fn report(&mut self, findings: Vec<CheckFinding>, format: Format) -> Result<Status, Refusal> {
        let status = Status::found_if(findings.iter().any(CheckFinding::is_error));
        let report = CheckReport { findings };
        match format {
            Format::Text => self.reply.messages.extend(report.messages()),
            Format::Sarif => self.write(move |out| report.write_sarif(out)),
            _ => self.write(move |out| write_json(out, &report)),
        }
        Ok(status)
    }

    pub(super) fn repair(&mut self) -> Result<Status, Refusal> {
        if VerifierOutput::read(&self.task.input).is_some() {
            let clause =
                "this is the verifier’s message alone; `clonescope check` tells how to get the module";
            return Err(Refusal::Settings(clause.into()));
        }
        let examined = self.examine().map_err(|errors| Refusal::Syntax(Side::Input, errors))?;
        self.point(Side::Input, &examined.parsed.notes);
        let mut findings = self.diagnosed(&examined);
        findings.sort_by_key(|finding| (finding.line, finding.column));
        self.reply.messages.extend(findings.iter().map(|finding| match &finding.repair {
            Some(repair) => {
                Message { severity: Severity::Note, details: vec![repair.clone()], ..finding.heading() }
            }
            None => finding.heading(),
        }));
        let Examined { ctx, parsed, examination } = examined;
        let errors = examination.remaining.iter().filter(|problem| problem.is_error());
        let errors: Vec<Problem> = errors.map(|problem| examination.in_terms_of_input(problem)).collect();
        let names = examination.repaired.as_ref().map_or(&ctx, |repaired| &*repaired.ctx);
        let diagnostics = self.module_text(names, &parsed).diagnostics(&errors);
        self.point(Side::Input, &diagnostics);
        if !parsed.marks.iter().all(|mark| mark.is_mended()) {
            self.say(
                Severity::Error,
                "the dump lacks parts of the module, so no repaired module can be printed".into(),
            );
            return Ok(Status::Found);
        } else if findings.is_empty() && errors.is_empty() {
            self.say(Severity::Note, "there is nothing to repair".into());
        }
        let (ctx, module) = examination
            .repaired
            .map_or((ctx.into(), parsed.module), |repaired| (repaired.ctx, repaired.module));
        self.write(move |out| text::print_to(&ctx, &module, &Numbering::of(&ctx, &module), out));
        Ok(Status::found_if(!errors.is_empty()))
    }

    fn module_text<'a>(&'a self, ctx: &'a Context, parsed: &'a Parsed) -> ModuleText<'a> {
        ModuleText { ctx, module: &parsed.module, map: &parsed.source_map, text: &self.task.input }
    }

    /// The mistakes and the marks. Past the limit, one finding says what is left out.
    fn diagnosed(&self, Examined { ctx, parsed, examination }: &Examined) -> Vec<CheckFinding> {
        if examination.mistakes.is_empty() && parsed.marks.is_empty() {
            return Vec::new();
        }
        let (input, lines) = (self.module_text(ctx, parsed), Lines::new(&self.task.input));
        let examiner = Examiner::new(input, examination);
        let placed = |diagnosis, span: Span| {
            CheckFinding::new(&diagnosis, &self.sources[0].name, Some(excerpt(input.text, &lines, span)))
        };
        let mistakes = examination.mistakes.iter().map(|mistake| {
            let place = examination.in_input(mistake.place);
            let mut finding = placed(examiner.mistake(mistake), input.span(place));
            finding.source = examiner.source(place);
            finding
        });
        let marks = parsed.marks.iter().filter_map(|&mark| Some(placed(of_mark(mark)?, mark.span)));
        let count =
            examination.mistakes.len() + parsed.marks.iter().filter(|mark| mark.node.is_none()).count();
        let mut findings: Vec<_> =
            marks.take(limits::PROBLEMS).chain(mistakes).take(limits::PROBLEMS + 1).collect();
        if let Some(first) = findings.get_mut(limits::PROBLEMS) {
            let (more, limit) = (count - limits::PROBLEMS, limits::PROBLEMS);
            let text = format!("{more} more mistakes, one of them here, are past the limit of {limit}");
            *first = Message { text, ..first.heading() }.into();
        }
        findings
    }

    fn unexplained(&self, Examined { ctx, parsed, examination }: &Examined) -> Vec<CheckFinding> {
        let input = self.module_text(ctx, parsed);
        let (problems, diagnostics): (Vec<_>, Vec<_>) =
            input.told(&examination.unexplained).into_iter().unzip();
        let examiner = Examiner::new(input, examination);
        let finding = |(problem, mut finding): (&Problem, CheckFinding)| {
            finding.source = examiner.source(problem.culprit);
            finding.rule = Some(problem.rule.word());
            finding.possible_causes = Cause::behind(problem.rule).map(|cause| cause.word().into()).collect();
            let listed = format!("possible causes: {}", finding.possible_causes.join(", "));
            finding.help = (!finding.possible_causes.is_empty()).then_some(listed);
            finding
        };
        problems.into_iter().zip(self.strictly(diagnostics)).map(finding).collect()
    }

    /// Turns notes about unknown words into errors, since such a word may be a typo.
    fn strictly(&self, diagnostics: Vec<Diagnostic>) -> Vec<CheckFinding> {
        let diagnostics: Vec<_> = diagnostics.into_iter().map(Diagnostic::strict).collect();
        messages(&self.sources[0].name, &self.task.input, &diagnostics).into_iter().map(Into::into).collect()
    }
}
