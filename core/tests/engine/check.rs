//! The verifier and `clonescope check`.

use std::collections::BTreeSet;

use clonescope::analysis::verify::{self, Problem, Rule};
use clonescope::format::text::{self, ParseOptions};
use clonescope::ir::{BlockId, Body, Context, Dominators, Module, Opcode};
use clonescope::limits;

use crate::support::{clonescope, files, message_cases, message_snapshot, path, recorded, run, transcript};

fn parse(text: &str) -> (Context, Module) {
    let mut ctx = Context::default();
    let parsed = text::parse(&mut ctx, text.as_bytes(), ParseOptions::default()).unwrap();
    (ctx, parsed.module)
}

fn rules(problems: &[Problem]) -> Vec<Rule> {
    problems.iter().map(|problem| problem.rule).collect()
}

#[test]
fn the_examples_and_every_construct_are_sound() {
    for (path, text) in files("examples").into_iter().chain(files("print")) {
        let output = clonescope(&["check", "-"], text);
        assert!(output.status.success(), "{}: {}", path.display(), transcript(&output));
    }
}

#[test]
fn messages() {
    for name in ["errors", "warnings", "unanswered"] {
        message_snapshot(name, &["check"]);
    }
}

#[test]
fn the_errors_are_those_of_llvm() {
    fn verdicts(cases: &[(String, String)], accepts: impl Fn(&str) -> Option<bool>) -> Option<String> {
        let word = |text| Some(if accepts(text)? { "accepted" } else { "refused" });
        cases.iter().map(|(name, text)| Some(format!("{}: {name}\n", word(text)?))).collect()
    }
    let cases: Vec<_> = ["syntax", "errors", "warnings"].into_iter().flat_map(message_cases).collect();
    let ours = verdicts(&cases, |text| Some(clonescope(&["check", "-"], text).status.success()));
    recorded(&path("messages/llvm-22.out"), &ours.unwrap(), || {
        // On broken debug info, `opt` only warns.
        verdicts(&cases, |text| {
            let output =
                run("opt-22", &["-disable-output", "-disable-debug-info-type-map"], text.as_bytes()).ok()?;
            Some(output.status.success() && output.stderr.is_empty())
        })
    });
}

const CALLER: &str = "@g = global i8 0
define i8 @f(i8 %x) {
  %a = load i8, ptr getelementptr (i8, ptr @g, i64 1)
  %b = call i8 @f(i8 %a)
  ret i8 %b
}";

/// The rules that fire once `damage` is done to the only function of [`CALLER`].
fn rules_after(damage: impl FnOnce(&mut Body)) -> Vec<Rule> {
    let (mut ctx, module) = parse(CALLER);
    damage(ctx.globals[module.functions[0]].body_mut().unwrap());
    rules(&verify::verify(&ctx, &module))
}

#[test]
fn what_only_a_pass_can_break_is_found() {
    let entry = |body: &Body| body.layout[0];
    let remove = |position| {
        move |body: &mut Body| {
            let block = entry(body);
            body.blocks[block].insts.remove(position);
        }
    };
    assert_eq!(rules_after(|_| ()), []);
    assert_eq!(rules_after(remove(0)), [Rule::Dominance]);
    assert_eq!(rules_after(remove(2)), [Rule::Terminator]);
    assert_eq!(
        rules_after(|body| body.calls.values_mut().for_each(|call| call.argument_count = 0)),
        [Rule::Type]
    );
    assert_eq!(
        rules_after(|body| body.set_operands(body.terminator(entry(body)).unwrap(), &[])),
        [Rule::Type]
    );
    let end_early = |body: &mut Body| {
        let first = body.walk().next().unwrap();
        body.insts[first].opcode = Opcode::Unreachable;
    };
    assert_eq!(rules_after(end_early), [Rule::Terminator]);

    let (ctx, mut module) = parse(CALLER);
    module.variables.clear();
    assert_eq!(rules(&verify::verify(&ctx, &module)), [Rule::ForeignGlobal]);
}

#[test]
fn every_other_rule_has_a_case() {
    let texts = ["errors", "warnings"].into_iter().flat_map(message_cases).map(|(_, text)| parse(&text));
    let fired: BTreeSet<_> = texts.flat_map(|(ctx, module)| rules(&verify::verify(&ctx, &module))).collect();
    let unfired: Vec<_> = Rule::ALL.iter().copied().filter(|rule| !fired.contains(rule)).collect();
    assert_eq!(unfired, [Rule::ForeignGlobal, Rule::Type, Rule::MissingVersion]);
}

const UNIT: &str =
    "!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: \"f\", directory: \"\"))\n";

#[test]
fn odr_uniquing_drops_one_rule_and_adds_another() {
    let (mut ctx, module) = parse(&format!(
        "{UNIT}!nodes = !{{!1}}
        !1 = distinct !DISubprogram(scope: !2, spFlags: DISPFlagDefinition, unit: !0)
        !2 = !DICompositeType(tag: DW_TAG_class_type, identifier: \"C\")"
    ));
    assert_eq!(
        rules(&verify::verify(&ctx, &module)),
        [Rule::OdrDefinition, Rule::UnlistedUnit, Rule::MissingVersion]
    );
    ctx.odr_types = true;
    assert_eq!(rules(&verify::verify(&ctx, &module)), [Rule::Field, Rule::MissingVersion]);
}

/// LLVM 22's `opt` warns of each of these that it ignores debug info with an invalid version.
#[test]
fn debug_info_without_a_unit_needs_a_version_too() {
    let has_warning = |text| {
        let (ctx, module) = parse(text);
        rules(&verify::verify(&ctx, &module)).contains(&Rule::MissingVersion)
    };
    assert!(has_warning("!llvm.dbg.cu = !{}"));
    assert!(has_warning("declare !dbg !0 void @f()\n!0 = !DISubprogram(name: \"f\", spFlags: 0)"));
    assert!(!has_warning(CALLER));
}

#[test]
fn long_chains_need_no_stack() {
    const LENGTH: usize = 30_000;
    let mut text = format!("{UNIT}!1 = distinct !DISubprogram(spFlags: DISPFlagDefinition, unit: !0)\n");
    let mut blocks = String::new();
    for n in 1..LENGTH {
        text += &format!("!{} = distinct !DILexicalBlock(scope: !{n})\n", n + 1);
        blocks += &format!(
            "b{n}: br i1 true, label %b{}, label %b2, !dbg !DILocation(scope: !{})\n",
            n + 1,
            LENGTH - n
        );
    }
    let (ctx, module) = parse(&format!("{text}define void @f() !dbg !1 {{ {blocks}b{LENGTH}: ret void }}"));
    assert_eq!(rules(&verify::verify(&ctx, &module)), [Rule::UnlistedUnit, Rule::MissingVersion]);
}

#[test]
fn a_flood_of_problems_is_cut_short() {
    let uses: String = (0..limits::PROBLEMS + 7).map(|n| format!("%v{n} = add i8 %v{n}, 1\n")).collect();
    let told = transcript(&clonescope(&["check", "-"], format!("define void @f() {{ {uses} ret void }}")));
    let errors: Vec<&str> = told.lines().filter_map(|line| Some(line.split_once(": error: ")?.1)).collect();
    assert_eq!(errors.len(), limits::PROBLEMS + 1);
    assert!(errors[limits::PROBLEMS].starts_with("7 more problems"));
}

/// Whether a path leads from the entry to `target` without passing `avoided`.
fn reaches_without(body: &Body, target: BlockId, avoided: BlockId) -> bool {
    let (mut met, mut work) = (BTreeSet::from([avoided]), vec![body.layout[0]]);
    while let Some(block) = work.pop() {
        if met.insert(block) {
            work.extend(body.successors(block));
        }
    }
    target != avoided && met.contains(&target)
}

#[test]
fn dominance_follows_its_definition_on_random_graphs() {
    let mut chance = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let count = chance.usize(1..16);
        let branch = |n| {
            format!(
                "b{n}: br i1 true, label %b{}, label %b{}\n",
                chance.usize(..count),
                chance.usize(..count)
            )
        };
        let text = format!("define void @f() {{ {} }}", (0..count).map(branch).collect::<String>());
        let (ctx, module) = parse(&text);
        let body = ctx.globals[module.functions[0]].body().unwrap();
        let dominators = Dominators::of(body);
        for (&a, &b) in body.layout.iter().flat_map(|a| body.layout.iter().map(move |b| (a, b))) {
            assert_eq!(dominators.dominates(a, b), !reaches_without(body, b, a), "{a:?} and {b:?} in {text}");
        }
    }
}
