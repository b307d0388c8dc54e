//! Findings, stories and remedies, through `clonescope explain`.

use std::fmt::Write;

use crate::support::{clonescope, files, path, snapshot, transcript};

fn explain(arguments: &str, input: &str) -> String {
    transcript(&clonescope(&["explain"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(), input))
}

/// A fix, an operation that needs it, and the fault that it has without.
const FAULTS: &[(&str, &str, &str)] = &[
    (
        "pin-inlined-types",
        "distinct-type-inlined-variable.ll --llvm 5 --function outer",
        "Type “Point” and variable “point” each exist twice",
    ),
    (
        "reuse-odr-types",
        "own-variable-distinct-type.ll --llvm 6 --function f --odr",
        "Type “Point” exists twice",
    ),
    (
        "search-every-function",
        "function-without-subprogram.ll --llvm 7",
        "Subprogram “area” and compile unit “area.c” each exist twice",
    ),
    ("pin-compile-units", "unit-of-inlined-subprogram.ll --llvm 7", "Compile unit “twice.c” exists twice"),
    ("accept-any-import", "imported-global-variable.ll --llvm 7", "LLVM would have aborted"),
    ("copy-source-filename", "plain-graph.ll --llvm 7", "lost the module’s `source_filename`"),
    (
        "list-cloned-units",
        "function-without-subprogram.ll --llvm 10 --function area --mode fresh-true",
        "is not listed in",
    ),
    (
        "pin-before-attachments",
        "own-variable-distinct-type.ll --llvm 12 --function f",
        "Type “Point” exists twice",
    ),
    (
        "keep-variable-declaration-attachments",
        "module-level-attachments.ll --llvm 16",
        "lacks the attachments of @declared",
    ),
    ("clone-change-types", "global-in-template-argument.ll --llvm 13", "The clone changed its original"),
    (
        "keep-function-declaration-attachments",
        "module-level-attachments.ll --llvm 16",
        "lacks the attachments of @elsewhere",
    ),
    (
        "pin-inlined-blocks",
        "inlined-lexical-block.ll --llvm 15 --function outer",
        "Lexical block !9 and variable “n” each exist twice",
    ),
    ("map-prefix-data", "prefix-data.ll --llvm 16", "@tag"),
    ("clone-ifuncs", "module-level-attachments.ll --llvm 16", "lacks the ifunc @chosen"),
    ("compare-string-lengths", "string-type-length.ll --llvm 17", "“greet.f90”"),
    ("share-by-kind", "retained-only-variable.ll --llvm 20 --function f", "Type “Point” exists twice"),
    (
        "search-retained-nodes",
        "retained-type-of-other-unit.ll --llvm 21 --function use --mode DifferentModule",
        "is not listed in",
    ),
];

#[test]
fn each_fix_removes_its_fault_and_is_named_as_the_remedy() {
    for (fix, arguments, fault) in FAULTS {
        let without = explain(&format!("examples/{arguments} --without {fix}"), "");
        assert!(
            without.contains(fault)
                && without.contains(": 1 finding.\n")
                && without.ends_with("[status 1]\n"),
            "{fix}: {without}"
        );
        assert!(without.contains(&format!("The fix `{fix}` ")), "{fix}: {without}");
        let with = explain(&format!("examples/{arguments} --with {fix}"), "");
        assert!(with.ends_with(": no findings.\n[status 0]\n"), "{fix}: {with}");
    }
}

#[test]
fn llvm_22_clones_every_example_module_without_a_finding() {
    for (file, text) in files("examples") {
        assert_eq!(
            explain("-", &text),
            "CloneModule, LLVM 22: no findings.\n[status 0]\n",
            "{}",
            file.display()
        );
    }
}

#[test]
fn explanations_read_as_recorded() {
    let mut told = String::new();
    for arguments in [
        "function-without-subprogram.ll --llvm 6",
        "function-without-subprogram.ll --llvm 6 --node 0",
        "function-without-subprogram.ll --llvm 6 --node 3",
        "function-without-subprogram.ll --llvm 7 --node 4",
        "function-without-subprogram.ll --llvm 7 --node 6",
        "function-without-subprogram.ll --llvm 7 --function area --mode same-false",
        "function-without-subprogram.ll --function area --mode ExtractingFunctions",
        "function-without-subprogram.ll --function area --node 0",
        "function-without-subprogram.ll --function area --node 2",
        "function-without-subprogram.ll --function area --node 4",
        "function-without-subprogram.ll --function tile --mode DifferentModule --node 7",
        "function-without-subprogram.ll --node 99",
        "unit-of-inlined-subprogram.ll --llvm 6 --with copy-source-filename",
        "local-import-of-global.ll --function get",
        "inlined-lexical-block.ll --llvm 9",
        "global-in-template-argument.ll --llvm 9",
        "unlocated-body.ll --function f --mode DifferentModule",
        "odr-member-declaration.ll --node 7",
        "plain-graph.ll --node 0",
        "plain-graph.ll --node 2",
        "plain-graph.ll --node 5",
        "plain-graph.ll --llvm 19 --function f --node 6",
        "inlined-lexical-block.ll --llvm 12 --function outer --mode same-true --no-parent",
        "inlined-lexical-block.ll --llvm 19 --function outer --mode GlobalChanges --no-parent",
        "retained-type-of-other-unit.ll --llvm 22 --function use --remap-named",
        "dead-argument.ll --function callee --pin 3",
        "dead-argument.ll --function callee --pin 3 --node 3",
    ] {
        _ = writeln!(
            told,
            "$ clonescope explain {arguments}\n{}",
            explain(&format!("examples/{arguments}"), "")
        );
    }
    snapshot(&path("clones/explanations.txt"), &told);
}

#[test]
fn many_copied_locations_under_one_duplicate_are_one_finding() {
    let mut text = std::fs::read_to_string(path("examples/function-without-subprogram.ll")).unwrap();
    let calls: String = (100..500)
        .map(|line| format!("  fence seq_cst, !dbg !DILocation(line: {line}, scope: !4)\n"))
        .collect();
    text = text.replace("  ret i32 %a\n", &format!("{calls}  ret i32 %a\n"));
    assert!(explain("- --llvm 7 --without search-every-function", &text).contains(": 1 finding.\n"));
}

#[test]
fn a_fault_of_the_input_is_told_apart_and_does_not_count() {
    let text = std::fs::read_to_string(path("examples/function-without-subprogram.ll")).unwrap();
    let told = explain("-", &text.replace("!llvm.dbg.cu = !{!0}", ""));
    assert!(told.contains("no findings") && told.contains("already in the input: Compile unit !0"), "{told}");
    assert!(told.ends_with("[status 0]\n"));
}

#[test]
fn what_llvm_accepts_is_not_put_in_the_verifiers_mouth() {
    let told = explain("examples/own-variable-distinct-type.ll --function f --block entry", "");
    assert!(told.contains("Clonescope warns") && !told.contains("verifier says"), "{told}");
}

#[test]
fn a_unit_is_said_to_be_in_the_value_map_only_where_it_is() {
    let story = |llvm| {
        explain(
            &format!(
                "examples/inlined-lexical-block.ll --function outer --mode GlobalChanges --node 0 --llvm {llvm}"
            ),
            "",
        )
    };
    assert!(story(18).contains("it to itself"), "{}", story(18));
    assert!(story(20).contains("set of nodes that stay") && !story(20).contains("pins it"), "{}", story(20));
}

#[test]
fn an_empty_unit_list_is_a_finding_a_difference_and_a_warning() {
    let (input, words) =
        ("define void @f() {\n  ret void\n}\n", ["-", "--function", "f", "--mode", "DifferentModule"]);
    assert!(explain(&words.join(" "), input).contains(": 1 finding.\n"));
    let clone = String::from_utf8(clonescope(&[&["clone"][..], &words].concat(), input).stdout).unwrap();
    assert!(
        clone.contains("!llvm.dbg.cu = !{}") && crate::diff::report(input, &clone).contains("1 new warning")
    );
    assert!(transcript(&clonescope(&["check", "-"], clone)).contains("warning: "));
}
