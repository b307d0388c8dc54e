//! Bitcode from a release newer than ours, an older one, or another producer.

use super::said;
use super::writer::{ATTRIBUTE_GROUPS, ATTRIBUTE_LISTS, FUNCTION, METADATA, TYPES, Writer, file, letters};

const NEWER: &str = "LLVM23.1.0";

/// `define void @f()`, with the first list of attributes.
fn function(module: &mut Writer, attribute: u64, instruction: u64) {
    module.records(TYPES, &[(2, &[]), (21, &[0, 0])]);
    module.records(ATTRIBUTE_GROUPS, &[(3, &[1, 0xffff_ffff, 0, attribute])]);
    module.records(ATTRIBUTE_LISTS, &[(2, &[1])]);
    module.record(8, &[0, 1, 1, 0, 0, 0, 1, 0, 0, 0]);
    module.records(FUNCTION, &[(1, &[1]), (instruction, &[])]);
}

/// The records, and `!n` with the first of them.
fn nodes(module: &mut Writer, records: &[(u64, &[u64])]) {
    module.records(TYPES, &[]);
    module.records(METADATA, &[records, &[(4, &letters("n")), (10, &[0])]].concat());
}

#[track_caller]
fn assert_printed(producer: &str, module: impl FnOnce(&mut Writer), expected: &[&str]) {
    let said = said("print", &file(producer, module));
    assert!(expected.iter().all(|part| said.contains(part)), "{said}");
}

#[test]
fn a_newer_module_is_read_with_a_note() {
    let module = |module: &mut Writer| {
        module.records(99, &[(1, &[1])]);
        function(module, 18, 10);
    };
    assert_printed(
        NEWER,
        module,
        &["{ nounwind }", "ret void", "note: LLVM 23.1.0 wrote this", "[status 0]"],
    );
}

#[test]
fn a_newer_attribute_is_kept_under_its_number() {
    assert_printed(
        NEWER,
        |module| function(module, 200, 10),
        &["{ \"unknown-attribute-200\" }", "[status 0]"],
    );
    assert_printed("LLVM22.1.0", |module| function(module, 200, 10), &["is damaged", "[status 2]"]);
}

#[test]
fn a_newer_instruction_is_refused_by_name() {
    let refusal =
        "LLVM 23.1.0 wrote this bitcode, with an instruction (number 90) that no LLVM from 5 to 22 has";
    assert_printed(NEWER, |module| function(module, 18, 90), &[refusal, "`llvm-dis`", "[status 2]"]);
}

#[test]
fn a_newer_field_is_passed_over_only_if_it_is_empty() {
    let basic_type =
        |last| move |module: &mut Writer| nodes(module, &[(15, &[0, 0x24, 0, 8, 0, 0, 0, 0, 0, last])]);
    assert_printed(NEWER, basic_type(0), &["!0 = !DIBasicType(size: 8)", "[status 0]"]);
    assert_printed(
        NEWER,
        basic_type(7),
        &["LLVM 23.1.0 wrote", "a further field of a `DIBasicType`", "[status 2]"],
    );
}

#[test]
fn an_older_module_is_refused_by_name() {
    assert_printed(
        "LLVM4.0.1",
        |module| module.record(1, &[1]),
        &["LLVM 4.0.1 wrote", "`llvm-dis`", "[status 2]"],
    );
}

#[test]
fn another_producer_may_repeat_nodes_and_order_them_freely() {
    let records: [(u64, &[u64]); 5] = [(3, &[2, 3, 5]), (3, &[4]), (3, &[4]), (3, &[]), (1, &[b's'.into()])];
    let expected = "!0 = !{!1, !1, !\"s\"}\n!1 = !{!2}\n!2 = !{}\n[status 0]";
    assert_printed("zig 0.14.0", |module| nodes(module, &records), &[expected]);
}
