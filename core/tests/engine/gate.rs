//! `diff --fail-on`, with its baseline, on two modules and on a log.

use crate::diff::edited;
use crate::support::{clonescope, path, scratch, snapshot, transcript};
use crate::transformations::module;

const KINDS: [&str; 7] = [
    "error",
    "warning",
    "duplicate",
    "lost-subprogram",
    "lost-variable",
    "lost-location",
    "new-without-location",
];
const HOISTED: [&str; 2] = ["transformations/loops.ll", "transformations/loops.hoisted.ll"];
const LOG: [&str; 2] = ["--log", "diffs/passes.log"];

fn gate(files: [&str; 2], kinds: &str, options: &[&str], input: &str) -> String {
    transcript(&clonescope(&[&["diff", files[0], files[1], "--fail-on", kinds], options].concat(), input))
}

#[track_caller]
fn assert_status(transcript: &str, status: u8) {
    assert!(transcript.ends_with(&format!("[status {status}]\n")), "{transcript}");
}

#[test]
fn each_kind_fails_on_its_own_damage_alone() {
    let before = module("calls");
    let line = |opening: &str| before.split_inclusive('\n').find(|line| line.starts_with(opening)).unwrap();
    let (product, subprogram) = (line("  %2 = mul"), line("!20 = "));
    let doubled = format!("{subprogram}{}", subprogram.replace("!20 =", "!99 ="));
    let cases: [(_, &[&str]); 7] = [
        (("\"int\"", "\"long\""), &[]),
        (("#0 !dbg !20 {", "#0 {"), &["lost-subprogram"]),
        (("(i32 %0, !24", "(i32 poison, !24"), &["lost-variable"]),
        ((", !dbg !26", ""), &["lost-location"]),
        ((product, &format!("{product}  store i32 0, ptr null\n")), &["new-without-location"]),
        (("!{!2, !3, ", "!{!2, "), &["lost-subprogram", "lost-variable", "lost-location"]),
        (("!llvm.dbg.cu = !{!0}", "!llvm.dbg.cu = !{}"), &["error"]),
    ];
    let files = ["transformations/calls.ll", "-"];
    for (edit, expected) in cases {
        let after = edited(&before, &[edit]);
        let failing =
            KINDS.into_iter().filter(|kind| !gate(files, kind, &[], &after).ends_with("[status 0]\n"));
        assert_eq!(failing.collect::<Vec<_>>(), expected, "{edit:?}");
    }
    let twice = edited(&before, &[(subprogram, &doubled), ("37, scope: !20", "37, scope: !99")]);
    assert!(gate(files, "duplicate", &[], &twice).contains("\n  duplicate DISubprogram square\n"));
}

#[test]
fn the_reports_are_as_recorded() {
    snapshot(&path("diffs/gate.txt"), &gate(HOISTED, "lost-location,error", &[], ""));
    snapshot(&path("diffs/gate-log.txt"), &gate(LOG, "lost-location", &[], ""));
    let json = gate(HOISTED, "lost-location", &["--format", "json"], "");
    let document: serde_json::Value =
        serde_json::from_str(json.strip_suffix("[status 1]\n").unwrap()).unwrap();
    assert_eq!(document["gate"]["failures"].as_array().unwrap().len(), 2);
}

#[test]
fn a_function_narrows_the_gate() {
    for (files, function, status) in [
        (HOISTED, "fill", 1),
        (HOISTED, "four", 0),
        (HOISTED, "fll", 2),
        (LOG, "is_blank", 1),
        (LOG, "is_blnk", 2),
    ] {
        assert_status(&gate(files, "lost-location", &["--function", function], ""), status);
    }
}

#[test]
fn a_baseline_accepts_just_what_it_lists_whatever_the_numbers_and_lines() {
    let folder = scratch("gate");
    let [baseline, moved] = ["baseline.txt", "moved.ll"].map(|name| folder.join(name).display().to_string());
    for files in [LOG, HOISTED] {
        assert_status(&gate(files, "lost-location", &["--print-baseline", "-o", &baseline], ""), 0);
        assert_status(&gate(files, "lost-location", &["--baseline", &baseline], ""), 0);
    }
    let shifted = |name| {
        let renumbered = module(name).replace("!1", "!9001").replace("!2", "!8002");
        renumbered
            .replace("line: 13,", "line: 113,")
            .replace("line: 14,", "line: 114,")
            .replace("line: 15,", "line: 115,")
    };
    std::fs::write(&moved, shifted("loops")).unwrap();
    let judged =
        || gate([&moved, "-"], "lost-location", &["--baseline", &baseline], &shifted("loops.hoisted"));
    assert_status(&judged(), 0);

    let accepted = std::fs::read_to_string(&baseline).unwrap();
    std::fs::write(&baseline, format!("\u{feff}{}", accepted.replace('\n', "\r\n").replace(' ', "\t")))
        .unwrap();
    assert_status(&judged(), 0);
    std::fs::write(&baseline, accepted.replacen("@fill", "@other", 1)).unwrap();
    assert!(
        judged().contains("no longer found\n  lost-location @other") && judged().contains("FAIL: 1 entry")
    );
    std::fs::write(&baseline, "\nlost-locaton @fill\n").unwrap();
    assert!(
        judged().contains("baseline.txt:2: there is no kind of finding named `lost-locaton`; did you mean")
    );
}

#[test]
fn a_log_that_is_cut_short_does_not_pass() {
    let log = std::fs::read_to_string(path("diffs/passes.log")).unwrap();
    assert_status(&gate(LOG, "error", &[], ""), 0);
    let cut = gate(["--log", "-"], "error", &[], &log[..log.len() - 300]);
    assert!(cut.contains("UNDECIDED") && cut.ends_with("[status 2]\n"), "{cut}");
}
