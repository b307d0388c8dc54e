//! `clonescope test`, and its FileCheck.

use clonescope::protocol::TestStatus;
use clonescope::session::lit::{self, filecheck};
use clonescope::transform::release::Behaviour;

use crate::support::{cases, clonescope, files, message_snapshot, path, recorded, run, transcript};

#[test]
fn the_files_with_run_lines_pass() {
    for (path, _) in files("lit") {
        let output = clonescope(&["test", path.to_str().unwrap()], "");
        assert!(output.status.success(), "{}", transcript(&output));
    }
}

#[test]
fn messages() {
    message_snapshot("run-lines", &["test"]);
}

#[test]
fn the_release_and_its_fixes_apply_to_a_run() {
    let status =
        |options: &[&str]| clonescope(&[&["test", "lit/run-twice.ll"], options].concat(), "").status.code();
    assert_eq!(status(&["--llvm", "7"]), Some(0));
    assert_eq!(status(&["--llvm", "7", "--without", "search-every-function"]), Some(1));
}

#[test]
fn each_check_line_has_its_own_status() {
    let text = "; RUN: opt -S %s | FileCheck %s
        ; CHECK: @a
        ; CHECK-NEXT: @c
        ; CHECK: @b
        @a = global i8 0\n@b = global i8 0";
    let report = lit::run(text.as_bytes(), "input.ll", Behaviour::default());
    let checks: Vec<_> = report.runs[0].checks.iter().map(|check| (check.line, check.status)).collect();
    assert_eq!(checks, [(2, TestStatus::Passed), (3, TestStatus::Failed), (4, TestStatus::Skipped)]);
    assert_eq!(report.runs[0].checks[0].message, "@a = global i8 0");
    assert_eq!(report.runs[0].command.status, TestStatus::Failed);
}

/// A line for each case, from the `verdict` on its options, directives and output: whether it
/// passes, and the lines that are blamed.
fn verdicts(verdict: impl Fn(&[&str], &str, &str) -> Option<(bool, Vec<u32>)>) -> Option<String> {
    let line = |(name, text): (String, String)| {
        let options: Vec<_> = name.split(' ').skip_while(|word| !word.starts_with('-')).collect();
        let (directives, output) = text.split_once("---\n").unwrap();
        let (passes, blamed) = verdict(&options, directives, output)?;
        Some(if passes { format!("passes: {name}\n") } else { format!("fails at {blamed:?}: {name}\n") })
    };
    cases("filecheck/cases.txt").1.into_iter().map(line).collect()
}

#[test]
fn verdicts_are_those_of_filecheck() {
    let ours = verdicts(|options, directives, output| {
        let options =
            filecheck::Options::parse(&options.iter().map(|&word| word.into()).collect::<Vec<_>>()).unwrap();
        let outcome = filecheck::check(directives.as_bytes(), output.as_bytes(), &options);
        assert_ne!(outcome.status, TestStatus::Unsupported, "{directives}");
        let failed = outcome.checks.iter().filter(|check| check.status == TestStatus::Failed);
        Some((outcome.status == TestStatus::Passed, failed.map(|check| check.line).collect()))
    });
    recorded(&path("filecheck/llvm-22.out"), &ours.unwrap(), || {
        let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/directives");
        verdicts(|options, directives, output| {
            std::fs::write(file, directives).unwrap();
            let answer = run("FileCheck-22", &[&[file], options].concat(), output.as_bytes()).ok()?;
            let said = String::from_utf8_lossy(&answer.stderr);
            let errors = said.lines().filter(|line| line.contains(": error: "));
            let blamed = errors.filter_map(|line| line.strip_prefix(file)?.split(':').nth(1)?.parse().ok());
            Some((answer.status.success(), blamed.collect()))
        })
    });
}

#[test]
fn a_pattern_past_a_limit_is_unsupported() {
    let long_line = "a".repeat(3000);
    for (pattern, output) in [("{{((a{200}){200}){200}x}}", "a"), ("[[A:a*]][[B:a*]][[A]]b", &long_line)] {
        let outcome =
            filecheck::check(format!("CHECK: {pattern}").as_bytes(), output.as_bytes(), &Default::default());
        assert_eq!(outcome.status, TestStatus::Unsupported);
        assert!(outcome.checks[0].message.contains("the limit of"));
    }
}

/// Our verdict may be more lenient than LLVM's only if it says why.
#[test]
fn a_bare_pass_is_a_pass_in_llvm() {
    let cases = cases("messages/run-differences.ll").1;
    let verdicts = |passes: &dyn Fn(&str) -> Option<bool>| -> Option<String> {
        let word = |text| Some(if passes(text)? { "passes" } else { "fails" });
        cases.iter().map(|(name, text)| Some(format!("{}: {name}\n", word(text)?))).collect()
    };
    let ours = verdicts(&|text| Some(clonescope(&["test", "-"], text).stdout == b"PASS: <stdin>\n"));
    recorded(&path("messages/run-differences.llvm-22.out"), &ours.unwrap(), || {
        run("opt-22", &["--version"], b"").ok()?;
        let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/difference.ll");
        verdicts(&|text| {
            std::fs::write(file, text).unwrap();
            let line = text.lines().next()?.strip_prefix("; RUN: ")?;
            let line =
                line.replace("opt ", "opt-22 ").replace("FileCheck", "FileCheck-22").replace("%s", file);
            Some(run("bash", &["-o", "pipefail", "-c", &line], b"").ok()?.status.success())
        })
    });
    message_snapshot("run-differences", &["test"]);
}
