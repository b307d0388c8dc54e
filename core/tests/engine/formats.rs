//! The output for programs. `tests/package` holds the same files to the npm package and to SARIF's schema.

use crate::support::{clonescope, path, snapshot, transcript};

fn area() -> Vec<u8> {
    std::fs::read(path("examples/function-without-subprogram.ll")).unwrap()
}

#[track_caller]
fn assert_recorded(name: &str, command: &str, input: impl AsRef<[u8]>, status: i32) {
    let output = clonescope(&command.split(' ').collect::<Vec<_>>(), input);
    assert_eq!(output.status.code(), Some(status), "{}", transcript(&output));
    let written = String::from_utf8(output.stdout).unwrap();
    let version = concat!('"', env!("CARGO_PKG_VERSION"), '"');
    snapshot(&path(&format!("formats/{name}")), &written.replace(version, "\"1.2.3\""));
}

#[test]
fn explain_writes_json() {
    assert_recorded("explain.json", "explain - --llvm 6 --node 0 --format json", area(), 1);
}

#[test]
fn check_writes_sarif() {
    assert_recorded("cause.sarif", "check bitcode/broken.ll --format sarif", "", 1);
    assert_recorded("syntax.sarif", "check - --format sarif", "@a = globl i32 0", 1);
}

#[test]
fn diff_writes_sarif() {
    let command = "diff examples/function-without-subprogram.ll - --format sarif";
    assert_recorded("same.sarif", command, area(), 0);
    assert_recorded("duplicate.sarif", command, clonescope(&["clone", "-", "--llvm", "6"], area()).stdout, 1);
    assert_recorded("losses.sarif", "diff --log diffs/passes.log --pass 3 --format sarif", "", 1);
}

#[test]
fn a_format_that_a_command_lacks_is_refused() {
    let said = transcript(&clonescope(&["explain", "-", "--format", "dot"], ""));
    assert!(said.contains("`text` and `json`") && said.ends_with("[status 2]\n"), "{said}");
}
