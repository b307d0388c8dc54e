//! A pass says when a limit of ours holds it back, and only then.

use clonescope::limits;

use crate::support::{clonescope, transcript};

fn said(flags: &str, module: &str) -> String {
    let arguments: Vec<&str> = ["opt", "-disable-output"].into_iter().chain(flags.split(' ')).collect();
    transcript(&clonescope(&arguments, module))
}

/// `module` makes an input of a given size, of which `most` is the largest within the limit.
#[track_caller]
fn check(flags: &str, most: usize, module: impl Fn(usize) -> String, words: &str) {
    assert_eq!(said(flags, &module(most)), "[status 0]\n");
    let said = said(flags, &module(most + 1));
    assert!(
        said.contains("a limit of Clonescope's") && said.contains(words) && said.ends_with("[status 0]\n"),
        "{said}"
    );
}

#[test]
fn members_of_a_result() {
    let module = |count| {
        format!(
            "define internal [{count} x i8] @f() {{ ret [{count} x i8] zeroinitializer }}
            define i8 @g() {{ %all = call [{count} x i8] @f()\n %one = extractvalue [{count} x i8] %all, 0\n ret i8 %one }}"
        )
    };
    check("-passes=deadargelim", limits::RESULT_MEMBERS as usize, module, "`@f`: a result of more than");
}

#[test]
fn moves_of_an_instruction() {
    // Each instruction follows its user into the next block, time and again.
    let module = |count: usize| {
        let chain: String =
            (0..count).map(|n| format!("%v{} = add i8 %v{n}, 1\nbr label %b{n}\nb{n}:\n", n + 1)).collect();
        format!("define i8 @f(i8 %v0) {{ {chain} ret i8 %v{count} }}")
    };
    check("-passes=instcombine-sink --llvm 10", limits::SINK_MOVES as usize, module, "sinks at most");
}

#[test]
fn elements_of_an_old_salvaged_expression() {
    let module = |count: usize| {
        let chain: String = (0..count).map(|n| format!("%v{} = mul i32 %v{n}, 99\n", n + 1)).collect();
        format!(
            "define void @f(i32 %v0) !dbg !1 {{\n{chain}#dbg_value(i32 %v{count}, !2, !DIExpression(), !DILocation(scope: !1))
            ret void }}
            !llvm.dbg.cu = !{{!0}}
            !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: \"f\", directory: \"\"))
            !1 = distinct !DISubprogram(spFlags: DISPFlagDefinition, unit: !0)
            !2 = !DILocalVariable(name: \"v\", scope: !1)"
        )
    };
    // Each step takes three elements, and `DW_OP_stack_value` one.
    let most = (limits::OLD_SALVAGED_ELEMENTS - 1) / 3;
    check("-passes=instcombine-sink --llvm 13", most, module, "its expression has more than");
    assert_eq!(said("-passes=instcombine-sink --llvm 14", &module(most + 1)), "[status 0]\n");
}

fn similar_functions(count: usize, attributes: &str) -> String {
    let stores = "store volatile i32 0, ptr @g\n".repeat(16);
    let function = |n| {
        format!(
            "define void @f{n}() optsize {attributes} {{\n{stores}store volatile i32 {n}, ptr @g\nret void }}\n"
        )
    };
    (0..count).map(function).chain(["@g = global i32 0".into()]).collect()
}

#[test]
fn functions_of_one_shape() {
    check(
        "-passes=mergesimilarfunc",
        limits::MERGE_NEIGHBOURS + 1,
        |count| similar_functions(count, ""),
        "may stay apart",
    );
}

#[test]
fn an_interrupt_handler_keeps_its_signature() {
    for (attributes, merges) in [("", true), ("\"interrupt\"=\"machine\"", false), ("\"signal\"", false)] {
        let output = clonescope(&["opt", "-passes=mergesimilarfunc"], similar_functions(2, attributes));
        assert_eq!(transcript(&output).contains("__merged"), merges, "{attributes}");
    }
}
