//! Input past a limit is refused by name, and a short text costs little whatever it describes.

use std::fs::File;

use clonescope::limits;

use crate::support::{clonescope, scratch, transcript};

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let doubling: String =
        (0..20).map(|n| format!("%t{} = type [2 x {{ %t{n}, %t{n} }}]\n", n + 1)).collect();
    let arguments = vec!["i8 0"; limits::ARG_LIST_VALUES + 1].join(",");
    let inputs = [
        (format!("!0 = {}", "!{".repeat(100_000)), limits::NESTING),
        (format!("@g = global i8{} null", "*".repeat(100_000)), limits::NESTING),
        (format!("@g = global i8 {}", "9".repeat(limits::INTEGER_DIGITS + 1)), limits::INTEGER_DIGITS),
        (format!("%t0 = type i8\n{doubling}"), limits::ALIAS_PARTS),
        (format!("define void @f() {{ #dbg_value(!DIArgList({arguments})"), limits::ARG_LIST_VALUES),
    ];
    for (input, limit) in inputs {
        let said = transcript(&clonescope(&["print", "-"], input));
        assert!(said.contains(&format!("the limit of {limit}")) && said.ends_with("[status 2]\n"), "{said}");
    }
}

#[test]
fn the_other_limits_are_named_too() {
    let large = scratch("limits").join("large.ll");
    File::create(&large).unwrap().set_len(limits::INPUT_BYTES as u64 + 1).unwrap();
    let check = |pattern: String| format!("; RUN: FileCheck %s < %s\n; CHECK: {pattern}");
    let cases: [(&[&str], String, String); 6] = [
        (
            &["print", large.to_str().unwrap()],
            String::new(),
            format!("limit of {} MiB", limits::INPUT_BYTES >> 20),
        ),
        (
            &["print", "-"],
            format!("@g = global i{} 0", limits::INTEGER_BITS + 1),
            format!("to {} bits", limits::INTEGER_BITS),
        ),
        (&["print", "-"], "@g = oops\n".repeat(1000), format!("limit of {} errors", limits::DIAGNOSTICS)),
        (
            &["link", "-", "--base", ""],
            " ".repeat(limits::LINK_BYTES),
            format!("at most {} MiB", limits::LINK_BYTES >> 20),
        ),
        (
            &["test", "-"],
            check(format!("{{{{{}}}}}", "(".repeat(1000))),
            format!("limit of {}", limits::NESTING),
        ),
        (
            &["test", "-"],
            check("{{(a{250}){250}b}}".repeat(2)),
            format!("limit of {} steps", limits::PATTERN_STEPS),
        ),
    ];
    for (arguments, input, limit) in cases {
        let said = transcript(&clonescope(arguments, input));
        assert!(said.contains(&limit) && said.ends_with("[status 2]\n"), "{said}");
    }
    std::fs::remove_file(large).unwrap();
}

/// The cap on memory is far below what writing any of them out would take.
#[test]
#[cfg(target_os = "linux")]
fn a_short_text_that_describes_something_huge_passes() {
    let capped = |arguments: &str, input: &str| {
        let script = format!("ulimit -v 1500000; exec \"$0\" {arguments}");
        crate::support::run("sh", &["-c", &script, env!("CARGO_BIN_EXE_clonescope")], input.as_bytes())
            .unwrap()
    };
    let doubling: String = (0..100).map(|n| format!("%t{} = type {{ %t{n}, %t{n} }}\n", n + 1)).collect();
    let inputs = [
        "@g = global [4000000000 x i8] zeroinitializer".into(),
        "@g = global <4000000000 x i8> splat (i8 1)".into(),
        "!n = !{!4294967295}\n!4294967295 = !{}".into(),
        "@g = global i8388607 -1".into(),
        "define internal [4000000000 x i8] @f() {\n  ret [4000000000 x i8] zeroinitializer\n}".into(),
        format!(
            "%t0 = type {{ i8 }}\n{doubling}define void @f() optsize {{\n  %a = alloca %t100\n  br label %b\nb:\n  store %t100 zeroinitializer, ptr %a\n  ret void\n}}"
        ),
    ];
    for input in inputs {
        for command in [
            "print -",
            "clone -",
            "check -",
            "explain -",
            "opt -passes=deadargelim,instcombine-sink,mergesimilarfunc",
        ] {
            let output = capped(command, &input);
            assert!(
                output.status.success() && output.stdout.len() < 10_000,
                "{command}: {}",
                transcript(&output)
            );
        }
    }
    let patterns = "; RUN: FileCheck %s < %s\n".to_owned() + &"; CHECK: {{(a{250}){250}b}}\n".repeat(600);
    assert!(transcript(&capped("test -", &patterns)).starts_with("FAIL"));
}
