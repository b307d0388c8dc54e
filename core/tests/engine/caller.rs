//! The caller's side of a clone, as the page sees it. `clone.rs` holds its results against LLVM's.

use std::fmt::Write;

use clonescope::protocol::*;
use clonescope::run::{Session, Topic};

use crate::diff::example;
use crate::support::{path, snapshot};

fn run(session: &mut Session, input: &str, options: &str) -> Run {
    let words: Vec<&str> = options.split(' ').collect();
    let settings = Settings::default().with_options(&words, &[Topic::Behaviour, Topic::Clone]).unwrap();
    match session.answer(Request::Run(Job { input: Some(input.into()), settings, ..Job::default() })) {
        Report::Run(run) => *run,
        other => panic!("the wrong report: {other:?}"),
    }
}

#[test]
fn a_selection_gives_the_number_that_pins_it() {
    // The text's own number, which is not the one that LLVM would print.
    let (mut session, input) = (Session::default(), example("dead-argument").replace("!3", "!300"));
    let mut select = |options: &str, key: &str| {
        run(&mut session, &input, options);
        match session.answer(Request::Select(Target::Node(key.into()))) {
            Report::Select(Some(selection)) => (selection.input_number, selection.fate),
            other => panic!("no selection: {other:?}"),
        }
    };
    assert_eq!(select("--function callee", "out:15"), (Some(300), Some(Fate::Copied)));
    assert_eq!(select("--function callee --pin 300", "in:300"), (Some(300), Some(Fate::Shared)));
    assert_eq!(select("--function callee", "@callee").0, None);
}

#[test]
fn only_what_the_mode_allows_is_offered() {
    for (options, offered) in [
        ("--module", [false, false]),
        ("--function callee", [false, true]),
        ("--function callee --mode GlobalChanges", [true, true]),
        ("--function callee --mode DifferentModule", [false, false]),
    ] {
        let choices = run(&mut Session::default(), &example("dead-argument"), options).choices;
        assert_eq!([choices.no_parent, choices.remap_named], offered, "{options}");
    }
}

#[test]
fn the_cpp_reads_as_recorded() {
    let mut all = String::new();
    for options in [
        "--llvm 6",
        "--only callee,caller --odr",
        "--function callee --arg 1=7 --remap-named",
        "--function callee --mode same-true --llvm 12 --no-parent",
        "--function callee --mode GlobalChanges --pin 3 --pin 0 --pin 7",
        "--function callee --mode DifferentModule --without search-retained-nodes",
        "--function caller --block entry",
    ] {
        let run = run(&mut Session::default(), &example("dead-argument"), options);
        _ = writeln!(all, "// {options}\n{}", run.cpp.unwrap_or_else(|| panic!("{:?}", run.verdict)));
    }
    snapshot(&path("clones/equivalents.txt"), &all);
}

#[test]
fn a_name_stays_inside_its_string_in_the_cpp() {
    let input = "define void @\"a\\22);\\0A1\"() {\n  ret void\n}";
    let cpp = run(&mut Session::default(), input, "--function a\");\\0A1").cpp.unwrap();
    assert!(cpp.contains(r#"M.getFunction("a\");\0121");"#), "{cpp}");
}
