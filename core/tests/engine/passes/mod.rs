//! The passes and `clonescope opt`. The files in `tests/lit` cover more of them.

mod command;
mod history;
mod limits;
mod programs;
mod properties;

use clonescope::format::text::{self, ParseOptions};
use clonescope::ir::{Context, Module};
use clonescope::transform::passes::Pipeline;
use clonescope::transform::release::{Behaviour, Release};
use clonescope::transform::trace::Trace;

fn release(major: u8) -> Behaviour {
    Behaviour::of(Release::new(major).unwrap())
}

#[track_caller]
fn parse(text: &str) -> (Context, Module) {
    let mut ctx = Context::default();
    let parsed = text::parse(&mut ctx, text.as_bytes(), ParseOptions::default());
    let module = parsed.unwrap_or_else(|errors| panic!("{errors:?} in\n{text}")).module;
    (ctx, module)
}

fn print(ctx: &Context, module: &Module) -> String {
    String::from_utf8(text::print(ctx, module)).unwrap()
}

fn pipeline(passes: &[&str]) -> Pipeline {
    Pipeline::from_names(passes, false).unwrap()
}

/// The printed result, and the trace.
fn run(pipeline: &Pipeline, text: &str, behaviour: Behaviour) -> (String, Trace) {
    let (mut ctx, mut module) = parse(text);
    let mut trace = Trace::full();
    pipeline.run(&mut ctx, &mut module, behaviour, &mut trace, &mut |_, _| {});
    (print(&ctx, &module), trace)
}
