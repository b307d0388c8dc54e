//! What `clonescope diff` makes of particular changes, and its three formats.

use clonescope::analysis::diff::{Diff, Version};
use clonescope::format::text::ParseOptions;
use clonescope::protocol::{Fate, Settings};
use clonescope::run::{Command, Document, Format, Session};

use crate::support::{clonescope, path, snapshot, transcript};

pub fn diff(before: &str, after: &str) -> Diff {
    let read = |text: &str| {
        Version::read(text.as_bytes(), ParseOptions::default())
            .unwrap_or_else(|errors| panic!("{errors:?} in\n{text}"))
    };
    Diff::by_structure(read(before), read(after))
}

/// What `diff` prints of two texts, named `a` and `b`.
pub fn report(before: &str, after: &str) -> String {
    let [before, after] = [("a", before), ("b", after)].map(|(name, text)| Document {
        name: name.into(),
        bytes: text.into(),
        member: None,
    });
    let (command, mut out) = (Command::Diff { format: Format::Text, all: false }, Vec::new());
    let reply = Session::open(before, Some(after)).execute(command, &Settings::default(), &mut |_| {});
    reply.output.unwrap_or_else(|| panic!("{:?}", reply.messages))(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

pub fn example(name: &str) -> String {
    std::fs::read_to_string(path(&format!("examples/{name}.ll"))).unwrap()
}

#[track_caller]
pub fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (old, new) in edits {
        assert!(text.contains(old), "no `{old}` to edit");
        text = text.replace(old, new);
    }
    text
}

/// Holds the report's opening lines to `summary`, and finds each of `details` in the rest.
#[track_caller]
fn check(name: &str, edits: &[(&str, &str)], summary: &str, details: &[&str]) {
    let before = example(name);
    let report = report(&before, &edited(&before, edits));
    assert_eq!(report.split("\n\n").next().unwrap().trim_end(), summary, "{report}");
    details.iter().for_each(|detail| assert!(report.contains(detail), "no `{detail}` in\n{report}"));
}

const SAME: &str = "The metadata is the same.";
const LIVE: &str =
    "  call void @llvm.dbg.value(metadata i32 %live, metadata !7, metadata !DIExpression()), !dbg !9\n";

#[test]
fn a_renamed_type_is_one_changed_node() {
    check(
        "dead-argument",
        &[("\"int\"", "\"long\"")],
        "1 node changed.",
        &["b:34: !6 → !6 BasicType “long”", "name: \"int\" → \"long\""],
    );
}

#[test]
fn old_and_new_spellings_are_the_same() {
    let edits = [
        ("isLocal: true, isDefinition: true", "spFlags: DISPFlagLocalToUnit | DISPFlagDefinition"),
        ("i32* @sink", "ptr @sink"),
        ("declare void @llvm.dbg.value(metadata, metadata, metadata)", ""),
        ("call void @llvm.dbg.value(", "#dbg_value("),
        ("metadata ", ""),
        ("()), !dbg !9", "(), !9)"),
        ("()), !dbg !12", "(), !12)"),
        ("size: 32", "size: 32, align: 0"),
    ];
    check("dead-argument", &edits, SAME, &[]);
    check(
        "dead-argument",
        &[("%live, metadata !7", "%live, i64 0, metadata !7"), ("(metadata, metadata, metadata)", "(...)")],
        SAME,
        &[],
    );
    check("inlined-lexical-block", &[("retainedNodes:", "variables:")], SAME, &[]);
}

#[test]
fn atom_groups_count_only_by_their_presence() {
    check("debug-records", &[("atomGroup: 1", "atomGroup: 8"), ("atomGroup: 2", "atomGroup: 9")], SAME, &[]);
    check("debug-records", &[("atomGroup: 2, ", "")], "1 node changed.", &["atomGroup: 2 → 0"]);
    let before = edited(&example("debug-records"), &[("ret i32 %a, !dbg !16", "ret i32 %a, !dbg !11")]);
    let split = edited(
        &before,
        &[("ret i32 %a, !dbg !11", "ret i32 %a, !dbg !16"), ("line: 8, column: 3", "line: 5, column: 7")],
    );
    assert!(!diff(&before, &split).differs() && !diff(&split, &before).differs());
}

#[test]
fn only_the_extra_copy_is_duplicated() {
    let block = "!9 = distinct !DILexicalBlock(scope: !6, file: !1, line: 2, column: 3)";
    let both = format!("{block}\n{}", block.replace("!9", "!20"));
    let before = example("inlined-lexical-block");
    let after = edited(&before, &[(block, &both), ("scope: !9, inlinedAt", "scope: !20, inlinedAt")]);
    let counts = diff(&before, &after).counts();
    assert_eq!(
        [Fate::Duplicated, Fate::Added, Fate::Changed, Fate::Removed].map(|fate| counts.of(fate)),
        [1, 0, 0, 0]
    );
}

#[test]
fn a_printed_clone_shows_the_duplicates_that_its_lineage_does() {
    let input = example("function-without-subprogram");
    for (release, duplicates) in [("6", 2), ("7", 0), ("22", 0)] {
        let clone = String::from_utf8(clonescope(&["clone", "-", "--llvm", release], &input).stdout).unwrap();
        let diff = diff(&input, &clone);
        assert_eq!((diff.counts().of(Fate::Duplicated), diff.differs()), (duplicates, duplicates > 0));
    }
}

#[test]
fn a_renamed_function_keeps_its_partner() {
    check(
        "dead-argument",
        &[("@callee", "@other")],
        "No node differs, but @other does.",
        &["@other: renamed from @callee"],
    );
    check(
        "dead-argument",
        &[("@callee", "@other"), ("\"callee\"", "\"other\"")],
        "1 node changed.",
        &["renamed from @callee"],
    );
}

#[test]
fn a_cloned_function_is_copied_and_not_duplicated() {
    let input = example("debug-records");
    let clone = String::from_utf8(clonescope(&["clone", "-", "--function", "f"], &input).stdout).unwrap();
    let report = report(&input, &clone);
    assert_eq!(
        diff(&input, &clone).counts().occurring().iter().map(|each| each.0).collect::<Vec<_>>(),
        [Fate::Shared, Fate::Copied],
        "{report}"
    );
    assert!(report.contains("@f.1: a clone of @f"), "{report}");
}

#[test]
fn an_instruction_that_loses_its_location_is_found() {
    let summary = "1 instruction lost its !dbg.\n1 instruction changed, but no node.";
    check(
        "dead-argument",
        &[("ret i32 7, !dbg !9", "ret i32 7")],
        summary,
        &["b:13: 1 instruction lost its !dbg in @callee."],
    );
}

#[test]
fn a_variable_that_loses_its_location_is_found() {
    let before = example("dead-argument");
    for (value, word) in [("i32 undef", "undef"), ("i32 poison", "poison"), ("!{}", "!{}")] {
        let diff = diff(&before, &edited(&before, &[("metadata i32 %live", &format!("metadata {value}"))]));
        assert_eq!(
            diff.roots[0].lost_variables.iter().map(|lost| lost.loss.word()).collect::<Vec<_>>(),
            [word]
        );
    }
    check(
        "dead-argument",
        &[(LIVE, "")],
        "1 variable lost its location.\n1 node removed.",
        &["Variable “live” lost its location in @callee."],
    );
    check(
        "dead-argument",
        &[("metadata i32 %live", "metadata i32 3")],
        "1 instruction changed, but no node.",
        &[],
    );
}

#[test]
fn a_function_that_the_inliner_has_emptied_loses_nothing() {
    let before = example("dead-argument");
    let body = &before[before.find(LIVE).unwrap()..before.find('}').unwrap()];
    assert!(!report(&before, &edited(&before, &[(body, "  unreachable\n")])).contains("Damage"));
}

#[test]
fn a_variable_that_moves_with_its_code_is_lost_only_if_it_arrives_without_a_location() {
    let before = example("dead-argument");
    let callee = &before[before.find("define internal").unwrap()..before.find("define void").unwrap()];
    for (value, lost) in [("i32 %n", 0), ("i32 poison", 1)] {
        let inlined = LIVE.replace("i32 %live", value) + "  ret void";
        let diff = diff(
            &before,
            &edited(&before, &[(callee, "declare i32 @callee(i32, i32)\n"), ("  ret void", &inlined)]),
        );
        assert_eq!(diff.roots.iter().map(|root| root.lost_variables.len()).sum::<usize>(), lost);
    }
}

#[test]
fn a_second_declare_is_found() {
    let declare =
        "  call void @llvm.dbg.declare(metadata i32* %n, metadata !8, metadata !DIExpression()), !dbg !11\n";
    let summary = "1 variable gained a second declare.\n1 instruction added, but no node.";
    check(
        "inlined-lexical-block",
        &[(declare, &declare.repeat(2))],
        summary,
        &["“n” gained a second declare in @outer"],
    );
}

#[test]
fn only_new_errors_of_the_verifier_are_damage() {
    let edits = [("!llvm.dbg.cu = !{!0}", "!llvm.dbg.cu = !{}")];
    check(
        "dead-argument",
        &edits,
        "1 new verifier error.\nNo node differs, but !llvm.dbg.cu does.",
        &["members: !0 → none"],
    );
    let broken = edited(&example("dead-argument"), &edits);
    assert_eq!(report(&broken, &broken).trim_end(), SAME);
}

#[test]
fn odr_uniquing_on_one_side_is_no_difference() {
    let plain = "!n = !{!0}\n!0 = !DICompositeType(tag: DW_TAG_class_type, name: \"A\", identifier: \"A\")";
    let uniqued = plain.replace("= !DI", "= distinct !DI");
    for report in [report(plain, &uniqued), report(&uniqued, plain)] {
        assert!(report.starts_with(SAME) && report.contains("ODR type uniquing"), "{report}");
    }
    assert!(!report(plain, &plain.replace("name: \"A", "name: \"B")).contains("ODR"));
    let doubled =
        format!("{}\n{}", uniqued.replace("!{!0}", "!{!0, !1}"), &uniqued[10..].replace("!0", "!1"));
    assert!(report(&uniqued, &doubled).contains("exists twice"));
}

#[test]
fn instructions_in_another_order_keep_their_partners() {
    let module = |order: &[usize]| {
        let calls: String = order.iter().map(|line| format!("  call void @f(), !dbg !{line}\n")).collect();
        let nodes: String =
            (1..=3000).map(|line| format!("!{line} = !DILocation(line: {line}, scope: !0)\n")).collect();
        format!(
            "define void @f() {{\n{calls}  ret void\n}}\n!0 = distinct !DISubprogram(name: \"f\")\n{nodes}"
        )
    };
    let mut order: Vec<usize> = (1..=3000).collect();
    let before = module(&order);
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let diff = diff(&before, &module(&order[1..]));
    assert_eq!((diff.roots[0].added, diff.roots[0].removed, diff.roots[0].changed), (0, 1, 0));
}

#[test]
fn identical_distinct_nodes_are_told_apart_by_their_users() {
    let module = |members: &[usize]| {
        let list: Vec<String> = members.iter().map(|member| format!("!{member}")).collect();
        let nodes: String = (0..50_000).map(|node| format!("!{node} = distinct !{{}}\n")).collect();
        format!("!all = !{{{}}}\n{nodes}", list.join(", "))
    };
    let mut members: Vec<usize> = (0..50_000).collect();
    let before = module(&members);
    members.reverse();
    assert!(!diff(&before, &module(&members)).differs());
    members.remove(20_000);
    assert_eq!(
        diff(&before, &module(&members)).counts().occurring(),
        [(Fate::Shared, 49_999), (Fate::Removed, 1)]
    );
}

#[test]
fn the_formats_are_as_recorded() {
    for (name, options) in [
        ("timeline.txt", &[][..]),
        ("timeline.json", &["--format", "json"]),
        ("sroa.txt", &["--pass", "2"]),
        ("simplifycfg.txt", &["--pass", "3", "--all"]),
        ("simplifycfg.json", &["--pass", "3", "--format", "json"]),
        ("simplifycfg.dot", &["--pass", "3", "--format", "dot"]),
        ("instcombine.txt", &["--pass", "4"]),
    ] {
        let output = clonescope(&[&["diff", "--log", "diffs/passes.log"], options].concat(), "");
        snapshot(&path(&format!("diffs/{name}")), &transcript(&output));
    }
}

#[test]
fn a_log_may_have_other_output_and_any_line_ending() {
    let log = std::fs::read_to_string(path("diffs/passes.log")).unwrap();
    let machine =
        "# *** IR Dump After Machine Code Sinking (machine-sink) ***:\n# Machine code for function f:\n";
    let noisy = format!("{}{machine}", log.replace("; *** IR", "a.c:1:1: warning: unused\n; *** IR"))
        .replace('\n', "\r\n");
    let [plain, noisy] = [log, noisy].map(|log| transcript(&clonescope(&["diff", "--log", "-"], log)));
    assert_eq!(plain, noisy);
}

#[test]
fn the_status_tells_equal_from_different_from_unreadable() {
    let (file, text) = ("examples/dead-argument.ll", example("dead-argument"));
    let status =
        |arguments: &[&str], input: &str| clonescope(&[&["diff"], arguments].concat(), input).status.code();
    assert_eq!(status(&[file, "-"], &text), Some(0));
    assert_eq!(status(&[file, "-"], &edited(&text, &[("line: 3", "line: 4")])), Some(1));
    for arguments in [
        &[file, "-"][..],
        &["-", "-"],
        &[file],
        &["--log", file],
        &["--log", "diffs/passes.log", "--pass", "0"],
    ] {
        assert_eq!(status(arguments, "define"), Some(2), "{arguments:?}");
    }
    let functions_only = "; *** IR Dump After SROAPass on f ***\ndefine void @f() {\n  ret void\n}\n";
    assert!(
        transcript(&clonescope(&["diff", "--log", "-"], functions_only))
            .contains("add `-print-module-scope`")
    );
}

#[test]
fn names_stay_text_in_a_graph() {
    let after = edited(&example("dead-argument"), &[("\"int\"", r#""a\22]; \5Cl &lt;\0A""#)]);
    let output = clonescope(&["diff", "examples/dead-argument.ll", "-", "--format", "dot"], after);
    assert!(transcript(&output).contains(r#"a\"]; \\l &amp;lt;  · changed""#));
}
