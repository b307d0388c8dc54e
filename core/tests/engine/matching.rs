//! Which instructions and constants a diff takes for the same, after small edits and real passes.

use crate::diff::{diff, edited, report};
use crate::support::path;

fn file(name: &str) -> String {
    std::fs::read_to_string(path(&format!("matching/{name}.ll"))).unwrap()
}

#[test]
fn code_alone_is_no_difference() {
    let before = file("code");
    for edit in [
        ("add i32 %0, 1", "sub i32 %0, 1"),
        ("call void @p()", "call void @q()"),
        ("store i32 1", "store volatile i32 2"),
        ("mul i32 %3, 2", "shl i32 %3, 1"),
    ] {
        let after = edited(&before, &[edit]);
        assert!(!diff(&before, &after).differs(), "{}", report(&before, &after));
    }
}

#[test]
fn an_instruction_that_changes_in_place_can_lose_its_location() {
    let before = file("code");
    let diff = diff(&before, &edited(&before, &[("add i32 %0, 1, !dbg !5", "add nsw i32 %0, 1")]));
    assert_eq!(diff.roots[0].lost_locations.len(), 1);
}

#[test]
fn another_address_is_a_difference() {
    let before = file("address");
    for edit in [("(i8,", "(i32,"), ("(ptr @0,", "(ptr @1,"), ("!{ptr @0}", "!{ptr @1}")] {
        assert!(diff(&before, &edited(&before, &[edit])).differs(), "{edit:?}");
    }
}

#[test]
fn an_unnamed_global_keeps_its_partner_when_its_number_changes() {
    let before = file("address");
    let after = edited(&before, &[("@1 = global i32 0\n", ""), ("@2", "@1")]);
    assert!(!diff(&before, &after).differs());
}

/// The second file is what LLVM 22's `opt -S` made of the first.
#[test]
fn opaque_pointers_are_no_difference() {
    let [before, after] = ["typed", "typed.opaque"].map(file);
    assert!(!diff(&before, &after).differs(), "{}", report(&before, &after));
}

/// The second file is what LLVM 22's `loop-extract` made of the first.
#[test]
fn extracted_code_is_followed_to_its_new_function() {
    let [before, after] = ["loop", "loop.extracted"].map(file);
    let (diff, report) = (diff(&before, &after), report(&before, &after));
    assert!(
        diff.roots.iter().all(|root| root.lost_locations.is_empty() && root.lost_variables.is_empty()),
        "{report}"
    );
    assert!(report.starts_with("Part of “walk” was extracted into @walk.extracted."), "{report}");

    let without_step = edited(&after, &[("#dbg_declare(ptr %2, !46", "#dbg_declare(ptr poison, !46")]);
    assert!(self::report(&before, &without_step).contains("“step”"));
}

#[test]
fn a_long_run_of_instructions_with_one_location_is_lined_up() {
    let module = |with_loads: bool| {
        let mut chance = fastrand::Rng::with_seed(1);
        let step = |_| {
            let load = if with_loads { "  load i32, ptr %p, !dbg !1\n" } else { "" };
            format!("{load}  {} i32 %x, 1, !dbg !1\n", chance.choice(["add", "sub", "xor"]).unwrap())
        };
        let code: String = (0..5000).map(step).collect();
        format!(
            "define void @f(i32 %x, ptr %p) {{\n{code}  ret void\n}}
            !0 = distinct !DISubprogram(name: \"f\")\n!1 = !DILocation(line: 1, scope: !0)"
        )
    };
    let diff = diff(&module(true), &module(false));
    assert_eq!((diff.roots[0].added, diff.roots[0].removed, diff.roots[0].changed), (0, 5000, 0));
}

#[test]
fn a_new_instruction_like_a_deleted_one_has_lost_nothing() {
    let before = file("code");
    let edits =
        [("%3 = add i32 %0, 1, !dbg !5", "%hoisted = add i32 %0, 1"), ("%3", "%hoisted"), ("%4", "%3")];
    assert!(diff(&before, &edited(&before, &edits)).roots[0].lost_locations.is_empty());
}
