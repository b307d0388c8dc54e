//! Reduce, through the command line and through a session.

use std::fmt::Write;

use clonescope::protocol::*;
use clonescope::run::Session;

use crate::session::{Page, ask, settings};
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
    let Reduced { module, test, .. } = loop {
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

fn findings(page: &mut Page, texts: [&str; 2], settings: &Settings) -> Vec<String> {
    let run = page.run_on_pair(texts, settings.clone());
    run.outcome.unwrap().findings.iter().map(|finding| plain(&finding.title)).collect()
}

fn reduced(page: &mut Page, finding: u32) -> Reduced {
    let mut start = Some(finding);
    std::iter::repeat_with(|| ask!(page, Reduce, start.take()).unwrap()).find_map(|each| each.result).unwrap()
}

#[test]
fn a_reduced_module_has_the_same_remedy() {
    for (name, operation) in [
        ("own-variable-distinct-type", "--function f --llvm 9"),
        ("inlined-lexical-block", "--function outer --llvm 13"),
        ("inlined-lexical-block", "--function outer --llvm 12"),
    ] {
        let remedy = |input: &str| {
            let told = command(&format!("explain - {operation}"), input).0;
            told.lines().find(|line| line.contains(" fix")).unwrap().to_owned()
        };
        assert_eq!(
            remedy(&command(&format!("reduce - {operation}"), &example(name)).0),
            remedy(&example(name))
        );
    }
}

/// Each "Passes with" and "Fails with" of a test is tried.
fn assert_says_the_truth(test: &str) {
    let claims = [("; Passes with `clonescope test", 0), ("; Fails with `clonescope test", 1)];
    for (opening, status) in claims {
        let words =
            test.lines().find_map(|line| line.strip_prefix(opening)).unwrap_or_else(|| panic!("{test}"));
        assert_eq!(command(&format!("test -{}", words.trim_end_matches("`.")), test).1, status, "{test}");
    }
}

#[test]
fn a_test_of_two_runs_passes_and_fails_where_it_says() {
    let words = "reduce - --test --passes deadargelim --twice --llvm 6";
    assert_says_the_truth(&command(words, &example("function-without-subprogram")).0);
}

#[test]
fn a_merging_finding_is_reduced_with_the_flags_that_it_needs() {
    let text = std::fs::read_to_string(path("lit/merge-similar.ll")).unwrap();
    let options = "--passes mergesimilarfunc --llvm 6 --without extracting-functions";
    let small = command(&format!("reduce - {options}"), &text).0;
    assert!(small.len() < text.len() && command(&format!("explain - {options}"), &small).1 == 1, "{small}");
    assert_says_the_truth(&command(&format!("reduce - --test {options}"), &text).0);
}

/// `f7` has a location in the subprogram of `f8`.
fn broken_haystack() -> String {
    haystack().replace("line: 7, scope: !107", "line: 7, scope: !108")
}

#[test]
fn a_verifier_error_keeps_its_place_and_its_cause() {
    let cause = |input: &str| {
        let report: serde_json::Value =
            serde_json::from_str(&command("check - --format json", input).0).unwrap();
        let errors = report["findings"].as_array().unwrap().iter().filter(|each| each["severity"] == "error");
        errors.map(|each| each["cause"].to_string()).collect::<Vec<_>>()
    };
    let (small, status) = command("reduce -", &broken_haystack());
    assert!(status == 0 && small.lines().count() < 25 && small.contains("line: 7,"), "{small}");
    assert_eq!((cause(&small), cause(&small).len()), (cause(&broken_haystack()), 1));
    assert_eq!(command("reduce - --test", &broken_haystack()).1, 2);

    let (mut page, _) = Page::open(&broken_haystack(), 22, Operation::Diagnose);
    assert_eq!(reduced(&mut page, 0).module, small);
}

#[test]
fn the_damage_between_two_texts_is_reduced_on_both_sides() {
    let before = haystack();
    let lost_location = (before.clone(), before.replace(", !dbg !207", ""));
    let variables = std::fs::read_to_string(path("workspace/mix.ll")).unwrap();
    let lost_variable = (variables.clone(), variables.replace("(i32 %sum, !31", "(i32 poison, !31"));
    let duplicate = (before.clone(), command("clone - --llvm 6", &before).0);
    for ((before, after), words) in
        [(lost_location, "its !dbg"), (lost_variable, "“x” lost its location"), (duplicate, "exists twice")]
    {
        let (mut page, settings) = (Page::default(), settings(22, Operation::Compare));
        let all = findings(&mut page, [&before, &after], &settings);
        let Reduced { module, second, test } =
            reduced(&mut page, all.iter().position(|title| title.contains(words)).unwrap() as u32);
        let second = second.unwrap();
        let left = findings(&mut page, [&module, &second], &settings);
        assert!(left.iter().any(|title| title.contains(words)) && left.len() <= all.len(), "{left:?}");
        assert!(
            module.lines().count() + second.lines().count() < 50
                && test.is_empty()
                && module.contains("define "),
            "{module}\n{second}"
        );
    }
}

#[test]
fn two_files_or_a_pass_of_a_log_give_two_modules() {
    let after = std::fs::read_to_string(path("workspace/mix.ll"))
        .unwrap()
        .replace("(i32 %a, !21", "(i32 poison, !21");
    for (words, input) in
        [("reduce workspace/mix.ll -", &*after), ("reduce --log logs/invalidated.log --pass 1", "")]
    {
        let (both, status) = command(words, input);
        let (before, after) =
            both.strip_prefix(";--- before.ll\n").unwrap().split_once(";--- after.ll\n").unwrap();
        assert!(status == 0 && Page::compare(before, after).1.verdict.headline.contains("lost"), "{both}");
    }
    assert_eq!(command("reduce workspace/mix.ll - --function main", &after).1, 2);
    assert_eq!(command("reduce --log logs/invalidated.log", "").1, 2);
}

#[test]
fn a_clone_with_a_pin_is_not_offered_for_reduction() {
    let caller = Caller { pins: vec![3], ..Caller::default() };
    let operation = Operation::CloneFunction {
        function: Some("callee".into()),
        mode: None,
        constants: Vec::new(),
        caller,
    };
    assert!(!Page::open(&example("dead-argument"), 22, operation).1.outcome.unwrap().is_reducible);
    assert_eq!(command("reduce - --function callee --pin 3", &example("dead-argument")).1, 2);
}
