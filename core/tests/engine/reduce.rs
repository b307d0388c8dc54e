//! Reduce, through the command line and through a session.

use std::fmt::Write;

use clonescope::protocol::{Job, Operation, Reduced, Report, Request, Settings, TestStatus};
use clonescope::run::Session;

use crate::support::{clonescope, path, transcript};

fn example(name: &str) -> String {
    std::fs::read_to_string(path(&format!("examples/{name}.ll"))).unwrap()
}

fn command(words: &str, input: &str) -> (String, i32) {
    let output = clonescope(&words.split(' ').collect::<Vec<_>>(), input);
    (String::from_utf8(output.stdout).unwrap(), output.status.code().unwrap())
}

/// The example with one duplicate, among many functions that have nothing to do with it.
fn haystack() -> String {
    let mut text = example("function-without-subprogram");
    text += "@sum = global i32 0\n";
    for index in 1..=60 {
        let [subprogram, location] = [100 + index, 200 + index];
        _ = writeln!(
            text,
            "define i32 @f{index}(i32 %x) nounwind !dbg !{subprogram} {{\n  br label %next\nnext:\n  %y = phi i32 [ %x, %0 ]\n  \
             %z = call i32 @area(i32 %y), !dbg !{location}\n  store i32 %z, ptr @sum\n  ret i32 %z\n}}\n\
             !{subprogram} = distinct !DISubprogram(name: \"f{index}\", file: !1, type: !5, isDefinition: true, unit: !0)\n\
             !{location} = !DILocation(line: {index}, scope: !{subprogram})"
        );
    }
    text
}

#[test]
fn a_large_module_shrinks_to_its_finding() {
    let (small, status) = command("reduce - --llvm 6", &haystack());
    assert!(status == 0 && small.lines().count() < 25 && !small.contains("@sum"), "{small}");
    assert!(
        command("explain - --llvm 6", &small).0.contains("Subprogram “area” and compile unit"),
        "{small}"
    );
    assert_eq!(transcript(&clonescope(&["check", "-"], &small)).matches("error").count(), 0);
}

#[test]
fn without_a_finding_there_is_nothing_to_reduce() {
    assert_eq!(command("reduce -", &haystack()), (String::new(), 1));
    assert_eq!(command("reduce - --llvm 6 --finding 9", &haystack()), (String::new(), 1));
    assert_eq!(command("reduce - --function nowhere", &haystack()).1, 2);
    assert_eq!(command("reduce -", "define").1, 2);
}

#[test]
fn the_exported_test_fails_without_the_fix_and_passes_with_it() {
    for (name, operation, faulty, fix) in [
        ("function-without-subprogram", "", "--llvm 6", "search-every-function"),
        ("inlined-lexical-block", " --function outer", "--llvm 13", "pin-inlined-blocks"),
    ] {
        let test = command(&format!("reduce - --test{operation} {faulty}"), &example(name)).0;
        assert!(test.contains(&format!("; Passes with `clonescope test {faulty} --with {fix}`")), "{test}");
        assert_eq!(command(&format!("test - {faulty}"), &test).1, 1, "{test}");
        assert_eq!(command(&format!("test - {faulty} --with {fix}"), &test).1, 0, "{test}");
    }
}

#[test]
fn a_finding_without_a_fix_is_recorded_and_an_odd_name_stays_one_word() {
    let input = example("local-import-of-global").replace("@get", "@\"a|b %s\"");
    let output = clonescope(&["reduce", "-", "--test", "--function", "a|b %s"], input);
    let test = String::from_utf8(output.stdout).unwrap();
    assert!(test.contains("No fix removes this"), "{test}");
    assert_eq!(command("test -", &test).1, 0, "{test}");
}

#[test]
fn the_damage_of_a_pass_is_reduced_too() {
    let operation = Operation::Passes { passes: vec!["deadargelim".into()], twice: false };
    let job = |input: String, llvm| {
        let settings = Settings { operation: operation.clone(), llvm, ..Settings::default() };
        Request::Run(Job { input: Some(input.into()), second: None, settings })
    };
    let (mut session, mut start) = (Session::default(), Some(0));
    session.answer(job(example("dead-argument"), 6));
    let Reduced { module, test } = loop {
        let Report::Reduce(Some(reduction)) = session.answer(Request::Reduce(start.take())) else {
            panic!("no search")
        };
        if let Some(reduced) = reduction.result {
            break reduced;
        }
    };
    assert!(module.len() < example("dead-argument").len() * 2 / 3, "{module}");

    let Report::Run(run) = session.answer(job(test, 6)) else { panic!("no run") };
    assert_eq!(run.verdict.headline, "A pass damaged debug info.");
    assert_eq!(session.answer(Request::Reduce(None)), Report::Reduce(None));
    let Report::Test(report) = session.answer(Request::Test) else { panic!("no test") };
    assert_eq!(report.runs[0].command.status, TestStatus::Failed);
}
