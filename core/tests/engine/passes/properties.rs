//! What holds for every pass on every input.

use clonescope::analysis::verify;
use clonescope::format::text::{self, ParseOptions};
use clonescope::ir::{Context, Sym};
use clonescope::transform::passes::{Level, MergeOptions, Pass, Pipeline};
use clonescope::transform::release::Behaviour;
use clonescope::transform::trace::Trace;

use super::programs::program;
use super::{parse, pipeline, print, release, run};
use crate::support::{self, files, path};

const TRANSFORMS: [&str; 4] =
    ["mergesimilarfunc", "deadargelim", "instcombine-sink", "strip-dead-debug-info"];

/// Each transform alone, and all of them in a row.
fn pipelines() -> impl Iterator<Item = &'static [&'static str]> {
    TRANSFORMS.chunks(1).chain([&TRANSFORMS[..]])
}

/// The result without the names of its calls: LLVM keeps a rewritten call's name only if something,
/// debug info included, refers to it.
fn code_after(passes: &[&str], text: &str, behaviour: Behaviour) -> String {
    let (mut ctx, mut module) = parse(text);
    pipeline(passes).run(&mut ctx, &mut module, behaviour, &mut Default::default(), &mut |_, _| {});
    for &function in &module.functions {
        let insts = ctx.globals[function].body_mut().into_iter().flat_map(|body| body.insts.values_mut());
        insts.filter(|inst| inst.opcode.is_call()).for_each(|call| call.name = Sym::EMPTY);
    }
    print(&ctx, &module)
}

#[test]
fn debug_info_never_changes_the_code() {
    let mut changed = [0; TRANSFORMS.len() + 1];
    for seed in 0..36 {
        let (text, behaviour) = (program(seed), release(5 + (seed % 18) as u8));
        let untouched = code_after(&["strip-debug"], &text, behaviour);
        for (passes, changed) in pipelines().zip(&mut changed) {
            let before = code_after(&[&["strip-debug"], passes].concat(), &text, behaviour);
            let after = code_after(&[passes, &["strip-debug"]].concat(), &text, behaviour);
            assert!(before == after, "{passes:?} on program {seed}:\n{before}\n{after}");
            *changed += usize::from(before != untouched);
        }
    }
    assert!(changed[..3].iter().all(|&count| count > 30), "too few programs gave a pass work: {changed:?}");
}

#[test]
fn results_read_back_and_verify() {
    for seed in 100..136 {
        let (text, behaviour) = (program(seed), release(5 + (seed % 18) as u8));
        for passes in pipelines() {
            let (result, trace) = run(&pipeline(passes), &text, behaviour);
            let (ctx, module) = parse(&result);
            let errors: Vec<_> =
                verify::verify(&ctx, &module).into_iter().filter(verify::Problem::is_error).collect();
            assert!(
                errors.is_empty() && trace.abort().is_none(),
                "{passes:?} on program {seed}: {errors:?}\n{result}"
            );
        }
    }
}

#[test]
#[ignore = "needs lli-22"]
fn programs_print_the_same_after_each_pass() {
    let output = |text: &str| {
        let output = support::run("lli-22", &["-O0"], text.as_bytes()).unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{}\n{text}",
            support::transcript(&output)
        );
        output.stdout
    };
    for seed in 0..100 {
        let text = program(seed);
        let expected = output(&text);
        for passes in pipelines().filter(|&passes| passes != ["strip-dead-debug-info"]) {
            let result = run(&pipeline(passes), &text, Behaviour::default()).0;
            assert!(output(&result) == expected, "{passes:?} on program {seed}");
        }
    }
}

/// With a line lost or two swapped, a module that still parses often fails to verify.
#[test]
fn no_pass_panics_on_a_damaged_module() {
    let merging = MergeOptions {
        level: Level::All,
        min_insts: 0,
        diff_min_insts: 0,
        min_similarity: 0,
        ..MergeOptions::default()
    };
    let all = Pipeline { passes: Pass::ALL.to_vec(), twice: true, merging };
    let whole = std::fs::read_to_string(path("passes/whole.ll")).unwrap();
    let mut survived = 0;
    for text in files("examples").into_iter().chain(files("lit")).map(|file| file.1).chain([whole]) {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let inner = (1..lines.len()).filter(|&line| lines[line].starts_with(' '));
        for (line, is_gone) in inner.flat_map(|line| [(line, true), (line, false)]) {
            let mut damaged = lines.clone();
            match is_gone {
                true => _ = damaged.remove(line),
                false => damaged.swap(line - 1, line),
            }
            let (mut ctx, text) = (Context::default(), damaged.concat());
            if let Ok(mut parsed) = text::parse(&mut ctx, text.as_bytes(), ParseOptions::default()) {
                all.run(
                    &mut ctx,
                    &mut parsed.module,
                    release(5 + (line % 18) as u8),
                    &mut Trace::full(),
                    &mut |_, _| {},
                );
                parse(&print(&ctx, &parsed.module));
                survived += 1;
            }
        }
    }
    assert!(survived > 50, "only {survived} damaged modules parsed");
}
