//! Our version of LLVM's `opt`. It takes arguments and a text, and gives an output, messages and a status. It
//! touches no files, so the command and the `RUN:` lines of tests share it.

mod flags;

pub(super) use flags::Liberty;
pub use flags::{Invocation, Usage};

use std::io::{self, Write};

use super::command::Status;
use crate::analysis::Analysis;
use crate::analysis::diff::{Diff, Version};
use crate::analysis::verify::{self, Problem};
use crate::format::text::{self, Diagnostic, Numbering, ParseOptions, Severity};
use crate::ir::{Context, Module};
use crate::limits;
use crate::present::abort;
use crate::present::diagnostics::ModuleText;
use crate::present::panes::Layout;
use crate::present::report::DiffReport;
use crate::present::verdict::Maker;
use crate::transform::release::{Behaviour, Fix};
use crate::transform::trace::Trace;

/// All but the output is for standard error, in the order of the fields.
#[derive(Default)]
pub(crate) struct Ran {
    /// Messages about places in the input.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Messages without a place. [`Severity::Unknown`] marks a note.
    pub(crate) messages: Vec<(Severity, String)>,
    /// What passes printed, and the diff of two runs.
    pub(crate) printed: String,
    pub(crate) status: Status,
    pub(crate) output: Option<Product>,
}

pub(crate) enum Product {
    Module(Box<(Context, Module)>),
    Text(String),
}

impl Product {
    pub(crate) fn write_to(&self, sink: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Module(result) => {
                text::print_to(&result.0, &result.1, &Numbering::of(&result.0, &result.1), sink)
            }
            Self::Text(text) => sink.write_all(text.as_bytes()),
        }
    }
}

impl Invocation {
    /// `name` is what the module calls its source, such as `<stdin>`.
    pub(crate) fn run(&self, name: &str, text: &[u8], behaviour: Behaviour) -> Ran {
        let behaviour = behaviour.with_odr(!self.disables_odr);
        let (mut ctx, options) = (Context::default(), ParseOptions::new(name, behaviour));
        let mut parsed = match text::parse(&mut ctx, text, options) {
            Ok(parsed) => parsed,
            Err(diagnostics) => return Ran { diagnostics, status: Status::Refused, ..Ran::default() },
        };
        let (mut trace, mut rejected) = (Trace::default(), Vec::new());
        let outcome =
            self.pipeline.run(&mut ctx, &mut parsed.module, behaviour, &mut trace, &mut |ctx, module| {
                if rejected.is_empty() {
                    rejected = errors(ctx, module);
                }
            });

        let mut ran = Ran { diagnostics: parsed.notes, printed: outcome.printed, ..Ran::default() };
        if self.liberties.contains(&Liberty::SinkingOnly) {
            let note =
                "`instcombine` runs only `instcombine-sink`: sinking, dead instructions and a few casts";
            ran.messages.push((Severity::Unknown, note.into()));
        }
        let limits_met = crate::present::limits::clauses(&trace, &ctx).into_iter();
        ran.messages.extend(limits_met.map(|clause| (Severity::Warning, clause)));
        ran.diagnostics.extend(trace.abort().map(|abort| abort::diagnostic(abort, &ctx, &parsed.source_map)));
        if !rejected.is_empty() {
            ran.blame(&rejected, (&ctx, &parsed.module), text, options);
        }
        if let Some(first) = outcome.differing {
            let names = if behaviour.has(Fix::RunTwiceOnClone) {
                ["original", "clone"]
            } else {
                ["clone", "original"]
            };
            ran.tell_difference(&first, names, (&ctx, &parsed.module), options);
        }
        let mut severities =
            ran.diagnostics.iter().map(|each| each.severity).chain(ran.messages.iter().map(|each| each.0));
        if severities.any(|severity| severity == Severity::Error) {
            ran.status = Status::Found;
        }
        if self.analyzes {
            ran.output = Some(Product::Text(std::mem::take(&mut ran.printed)));
        } else if !self.disables_output {
            ran.output = Some(Product::Module(Box::new((ctx, parsed.module))));
        }
        ran
    }
}

impl Ran {
    /// Reports the verifier's errors: the input's if it has any, and otherwise the result's. Broken debug
    /// info in the input is only a warning, as in LLVM, but it is kept.
    fn blame(
        &mut self,
        rejected: &[Problem],
        (ctx, module): (&Context, &Module),
        text: &[u8],
        options: ParseOptions,
    ) {
        let mut input_ctx = Context::default();
        let Ok(input) = text::parse(&mut input_ctx, text, options) else { return };
        let inherited = errors(&input_ctx, &input.module);
        let source = ModuleText { ctx: &input_ctx, module: &input.module, map: &input.source_map, text };
        self.diagnostics.extend(inherited.iter().take(limits::DIAGNOSTICS).map(|problem| {
            let severity = if problem.rule.is_debug_info() { Severity::Warning } else { Severity::Error };
            Diagnostic { severity, ..source.diagnostic(problem) }
        }));
        if inherited.is_empty() {
            let (text, map) = text::print_with_map(ctx, module, &Numbering::of(ctx, module));
            let result = ModuleText { ctx, module, map: &map, text: &text };
            let tell = |problem| {
                (Severity::Error, format!("the result does not verify: {}", result.message(problem)))
            };
            self.messages.extend(rejected.iter().take(limits::DIAGNOSTICS).map(tell));
        }
    }

    /// Shows the graph diff of the two runs, or where that is empty, the first line that differs.
    fn tell_difference(
        &mut self,
        first: &Module,
        names: [&str; 2],
        (ctx, module): (&Context, &Module),
        options: ParseOptions,
    ) {
        let message =
            format!("the original and its clone give different results; the output is the {}'s", names[1]);
        self.messages.push((Severity::Error, message));
        let texts = [first, module].map(|module| text::print(ctx, module));
        // Uniquing by identifier would hide a duplicated type.
        let [before, after] =
            texts.each_ref().map(|text| Version::read(text, ParseOptions { odr: false, ..options }).ok());
        let diff = before.zip(after).map(|(before, after)| Diff::by_structure(before, after));
        if let Some(diff) = diff.filter(Diff::differs) {
            let (analysis, layout) =
                (Analysis::new(diff, Trace::default()), Layout::new([&texts[0], &texts[1]]));
            let mut report = Vec::new();
            _ = DiffReport::new(&analysis, Maker::Unknown, names, &layout).write_text(&mut report, false);
            self.printed += &String::from_utf8_lossy(&report);
            return;
        }
        let [before, after] = texts.each_ref().map(|text| String::from_utf8_lossy(text));
        if let Some((before, after)) =
            before.lines().zip(after.lines()).find(|(before, after)| before != after)
        {
            self.printed += &format!("{}: {before}\n{}: {after}\n", names[0], names[1]);
        }
    }
}

fn errors(ctx: &Context, module: &Module) -> Vec<Problem> {
    verify::verify(ctx, module).into_iter().filter(Problem::is_error).collect()
}
