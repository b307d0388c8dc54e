//! `clonescope explain`

use std::io::{self, Write};
use std::path::PathBuf;

use clonescope::analysis::verify;
use clonescope::format::text::{self, Lines, Numbering, ParseOptions};
use clonescope::ir::{Context, MdId};
use clonescope::present::explain::{Explainer, Finding, Remedies, Subject, remedy_sentence};
use clonescope::protocol::{self, Remedy, Span, Story, counted, plain};
use clonescope::strings::visible;
use clonescope::transform::clone::{self, CloneCall};
use clonescope::transform::release::{Area, Behaviour, Fix};

use crate::input::{Input, new_context};
use crate::options::CloneOptions;
use crate::output::Output;
use crate::progress::Progress;
use crate::{Found, Status, messages};

#[derive(clap::Args)]
pub struct Explain {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    options: CloneOptions,
    /// Tell the story of the node that has this number in FILE
    #[arg(long, value_name = "N", value_parser = |text: &str| text.trim_start_matches('!').parse::<u32>())]
    node: Option<u32>,
    #[command(flatten)]
    output: Output,
}

impl Explain {
    pub fn run(self) -> Status {
        self.output.spare([&self.file])?;
        let (request, behaviour) = self.options.resolve()?;
        let (ctx, input) = (new_context(), Input::read(&self.file)?);
        let parsed = input.parse(ctx, behaviour)?;
        let operation =
            CloneCall::resolve(ctx, &parsed.module, &request).map_err(|error| messages::refuse(&error))?;
        let missing = |number| messages::refuse(&format!("{} has no node `!{number}`", input.name));
        let node = self
            .node
            .map(|number| parsed.source_map.find_number(number).ok_or_else(|| missing(number)))
            .transpose()?;

        let input_problems = verify::verify(ctx, &parsed.module);
        let mut trace = clonescope::transform::trace::Trace::full();
        let cloned = clone::run(ctx, &parsed.module, &operation, behaviour, &mut trace);
        let subject = Subject {
            ctx,
            input: &parsed.module,
            input_map: &parsed.source_map,
            input_problems: &input_problems,
            operation: &operation,
            behaviour,
            cloned: &cloned,
            trace: &trace,
            result: &Numbering::of(ctx, &cloned.module),
        };
        let explainer = Explainer::new(subject);
        let findings = explainer.findings();
        let has_own = findings.iter().any(|finding| !finding.inherited);
        self.output.write(|out| match node {
            Some(node) => write_story(out, &explainer.node_story(node)),
            None => {
                let remedies =
                    if has_own { remedies(&input, &request, subject, &findings) } else { Vec::new() };
                write_findings(out, &input, subject, &explainer, &findings, &remedies)
            }
        })?;
        Ok(if has_own { Found::Something } else { Found::Nothing })
    }
}

fn remedies(
    input: &Input,
    request: &protocol::Operation,
    subject: Subject,
    findings: &[Finding],
) -> Vec<Remedy> {
    let pristine = pristine(input, request, subject.behaviour);
    let fixes = Fix::ALL.iter().copied().filter(|fix| fix.area() == Area::Cloning).collect();
    let mut remedies = Remedies::new(subject.behaviour, findings.iter().map(Finding::marks).collect(), fixes);
    let (mut progress, mut runs) = (Progress::default(), 0);
    let mut run = |behaviour| {
        runs += 1;
        progress.show(&format!("looking for fixes: run {runs}"));
        subject.marks_under(&pristine, behaviour)
    };
    while !remedies.advance(&mut run) {}
    remedies.known().to_vec()
}

/// The context as it was before the clone. Most clones have no finding, so reading the text again
/// costs less than keeping a copy. It gives the same ids, and cannot fail where it did not before.
fn pristine(input: &Input, request: &protocol::Operation, behaviour: Behaviour) -> Context {
    let mut ctx = Context::default();
    if let Ok(parsed) = text::parse(&mut ctx, &input.text, ParseOptions::new(&input.name, behaviour)) {
        _ = CloneCall::resolve(&mut ctx, &parsed.module, request);
    }
    ctx
}

fn write_findings(
    out: &mut dyn Write,
    input: &Input,
    subject: Subject,
    explainer: &Explainer,
    findings: &[Finding],
    remedies: &[Remedy],
) -> io::Result<()> {
    let own = findings.iter().filter(|finding| !finding.inherited).count();
    let count = if own == 0 { "no findings".into() } else { counted(own, "finding") };
    writeln!(
        out,
        "{}, LLVM {}: {count}.",
        subject.operation.title(subject.behaviour),
        subject.behaviour.release
    )?;
    let lines = (!findings.is_empty()).then(|| Lines::new(&input.text));
    let place = |node: MdId| {
        let original = || subject.input_map.node(subject.cloned.lineage.origin(node)?.node());
        let start = subject.input_map.node(node).or_else(original)?.span.start;
        Some(messages::place(input, lines.as_ref()?, start))
    };
    for (index, finding) in findings.iter().enumerate() {
        let place = finding.node().and_then(place).unwrap_or_else(|| input.name.clone());
        let label = if finding.inherited { "already in the input" } else { "finding" };
        writeln!(out, "\n{}: {label}: {}", visible(place), shown(&explainer.title(finding)))?;
        if !finding.inherited {
            write_causes(out, &explainer.finding_story(finding))?;
            writeln!(out, "  {}", shown(&remedy_sentence(&remedies[index])))?;
        }
    }
    Ok(())
}

fn write_story(out: &mut dyn Write, story: &Story) -> io::Result<()> {
    writeln!(out, "{}", visible(&story.question))?;
    write_causes(out, story)
}

fn write_causes(out: &mut dyn Write, story: &Story) -> io::Result<()> {
    story.causes.iter().zip(1..).try_for_each(|(cause, number)| writeln!(out, "  {number}. {}", shown(cause)))
}

fn shown(prose: &[Span]) -> String {
    visible(plain(prose))
}
