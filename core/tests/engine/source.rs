//! The lines of a source file that the panes' lines stand for.

use clonescope::protocol::{Job, Report, Request, Side, SourceLines};
use clonescope::run::Session;

const MODULE: &str = r#"define i32 @f(i32 %n) !dbg !4 {
  %a = add i32 %n, 1, !dbg !6
  %b = mul i32 %a, %a, !dbg !7
  ret i32 %b
}
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "/project/src/main.c", directory: "/project")
!2 = !DIFile(filename: "./src/main.c", directory: "/project", source: "one\0Atw\C3\B6\0A")
!3 = !DIFile(filename: "lib/square.h", directory: "/project")
!4 = distinct !DISubprogram(name: "f", file: !2, line: 3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "square", file: !3, line: 20, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 4, scope: !4)
!7 = !DILocation(line: 21, scope: !5, inlinedAt: !8)
!8 = distinct !DILocation(line: 5, scope: !4)
"#;

fn source_lines(module: &str, name: Option<&str>) -> SourceLines {
    let mut session = Session::default();
    session.answer(Request::Run(Job { input: Some(module.into()), ..Job::default() }));
    let Report::Source(lines) = session.answer(Request::Source(name.map(String::from))) else {
        unreachable!()
    };
    *lines
}

fn of_input(lines: &SourceLines) -> Vec<u32> {
    lines.of(Side::Input).take(15).collect()
}

#[test]
fn the_embedded_file_is_chosen_and_inlined_code_stands_for_its_call() {
    let lines = source_lines(MODULE, None);
    assert_eq!((lines.files.len(), lines.text.as_deref()), (2, Some("one\ntwö\n")));
    assert_eq!(of_input(&lines), [3, 4, 5, 0, 0, 0, 0, 0, 0, 0, 3, 0, 4, 5, 5]);
    assert_eq!(lines.of(Side::Result).filter(|&line| line == 4).count(), 2);
}

#[test]
fn a_file_is_found_without_its_folders() {
    let lines = source_lines(MODULE, Some("square.h"));
    assert_eq!(of_input(&lines), [0, 0, 21, 0, 0, 0, 0, 0, 0, 0, 0, 20, 0, 21, 0]);
    assert_eq!(lines.text, None);
    assert_eq!(source_lines(MODULE, Some("are.h")).file(), None);
}

#[test]
fn a_cycle_of_calls_stands_for_no_line() {
    let cyclic = MODULE.replace("line: 5, scope: !4", "line: 5, scope: !5, inlinedAt: !8");
    assert_eq!(of_input(&source_lines(&cyclic, None))[..3], [3, 4, 0]);
}
