//! What `diff` calls the work of real passes, and what it says they cost in lines. The files are
//! what LLVM 22 made of our C files; `tests/transformations/record.sh` records them.

use serde_json::{Value, json};

use crate::diff::{edited, report};
use crate::support::{clonescope, path};

pub fn module(name: &str) -> String {
    std::fs::read_to_string(path(&format!("transformations/{name}.ll"))).unwrap()
}

/// Of `NAME.PASS.ll` against `NAME.ll`.
fn printed(after: &str, format: &str) -> Vec<u8> {
    let [before, after] =
        [after.split('.').next().unwrap(), after].map(|name| format!("transformations/{name}.ll"));
    clonescope(&["diff", &before, &after, "--format", format], "").stdout
}

fn document(after: &str) -> Value {
    serde_json::from_slice(&printed(after, "json")).unwrap()
}

#[track_caller]
fn check(after: &str, kind: &str, sentences: &[&str]) {
    let document = document(after);
    let named = document["transformations"].as_array().unwrap();
    assert_eq!(named.iter().map(|each| each["text"].as_str().unwrap()).collect::<Vec<_>>(), sentences);
    assert!(named.iter().all(|each| each["kind"] == kind));
    assert_eq!([&document["summary"]["duplicated"], &document["summary"]["verifier_errors"]], [0, 0]);
}

#[test]
fn inlining_is_named_and_its_locations_are_copies() {
    let sentences = [
        "“square” was inlined twice into “total”.",
        "“cube” was inlined into “volume”.",
        "“square” was inlined into “volume”.",
    ];
    check("calls.inlined", "inlined", &sentences);
    let document = document("calls.inlined");
    assert_eq!(document["summary"]["added"], 0);
    let first = &document["transformations"][0];
    assert_eq!(json!([first["subject"], first["into"], first["count"]]), json!(["@square", "@total", 2]));
    let graph = String::from_utf8(printed("calls.inlined", "dot")).unwrap();
    assert!(graph.matches("label=\"inlinedAt\"").count() >= 2, "{graph}");
}

#[test]
fn what_was_inlined_before_is_not_named_again() {
    let inlined = module("calls.inlined");
    for edit in [("name: \"square\"", "name: \"other\""), ("line: 4, column: 10", "line: 5, column: 10")] {
        assert!(!report(&inlined, &edited(&inlined, &[edit])).contains("was inlined"), "{edit:?}");
    }
    assert!(!report(&inlined, &module("calls")).contains("was inlined"));
}

#[test]
fn unrolling_is_named_with_its_count() {
    let sentences = [
        "The loop at loops.c:3 in “four” was unrolled 4 times.",
        "The loop at loops.c:7 in “grid” was unrolled twice.",
        "The loop at loops.c:9 in “grid” was unrolled 3 times.",
        "The loop at loops.c:14 in “fill” was unrolled twice.",
    ];
    check("loops.unrolled", "unrolled", &sentences);
}

#[test]
fn other_copies_of_a_loop_are_not_unrolling() {
    ["loops.peeled", "loops.vectorised", "loops.hoisted"].into_iter().for_each(|after| check(after, "", &[]));
}

#[test]
fn merging_and_cloning_are_named() {
    check("twins.merged", "merged", &["“right” was merged into “left”."]);
    check("twins.specialised", "cloned", &["“apply” was cloned as @apply.specialized.2."]);
}

#[test]
fn a_linked_unit_has_types_and_static_functions_of_its_own() {
    check("units.linked", "linked", &["“b.c” was linked in, with 2 functions."]);
}

#[test]
fn a_loss_names_the_move_that_allows_it() {
    for (after, list, moves) in [
        ("loops.hoisted", "lost_locations", json!(["hoisted-from-loop", "hoisted-from-loop"])),
        ("twins.sunk", "line_zero", json!(["merged"])),
    ] {
        let document = document(after);
        let lost = document["roots"][0][list].as_array().unwrap();
        assert_eq!(Value::from_iter(lost.iter().map(|lost| lost["allowed_by"].clone())), moves);
    }
}

#[test]
fn each_loss_is_seen() {
    let (before, square) = (module("calls"), "  %2 = mul nsw i32 %0, %0, !dbg !26\n");
    let copy = "define i32 @square.1(i32 %0) {\n  %2 = mul nsw i32 %0, %0\n  ret i32 %2\n}\n\nattributes #0";
    for (edit, finding) in [
        (("#0 !dbg !20 {", "#0 {"), "@square lost its subprogram."),
        (
            ("!{!2, !3, ", "!{!2, "),
            "The module lost its `Debug Info Version` flag, and so all its debug info.",
        ),
        (("line: 1, column: 37,", "line: 0,"), "1 instruction went to line 0 in @square."),
        ((", !dbg !26", ""), "1 instruction lost its !dbg in @square."),
        (
            (square, &format!("{square}  store i32 0, ptr null\n")),
            "1 new instruction has no !dbg in @square.",
        ),
        (("attributes #0", copy), "@square.1, a copy of @square, has no debug info."),
    ] {
        let arguments = ["diff", "transformations/calls.ll", "-", "--format", "json"];
        let output = clonescope(&arguments, edited(&before, &[edit]));
        let document: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((&document["findings"], output.status.code()), (&json!([finding]), Some(1)));
    }
}

#[test]
fn a_chain_of_call_sites_may_be_long_or_a_cycle() {
    let module = |length: usize, end: usize| {
        let link = |index: usize| {
            let outer = if index == length { end } else { index + 1 };
            format!("!{index} = distinct !DILocation(line: {index}, scope: !0, inlinedAt: !{outer})\n")
        };
        format!(
            "define void @f() !dbg !0 {{\n  call void @f(), !dbg !2\n  ret void\n}}\n{}
            !0 = distinct !DISubprogram(name: \"f\")\n!1 = !DILocation(line: 1, scope: !0)",
            (2..=length).map(link).collect::<String>()
        )
    };
    for after in [module(20_000, 1), module(5, 2)] {
        assert!(!report(&module(2, 1), &after).contains("was inlined"));
    }
}
