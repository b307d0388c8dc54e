//! Where variables have a value, what a change takes from them, and their history in a log.
//! `tests/logs/triangle.log` is from clang 22 with `-g -O2 -print-changed -print-module-scope`.

use std::fmt::Write;

use clonescope::protocol::{
    Availability, Gravity, Job, Operation, Report, Request, Settings, ValueState, VariableQuery,
    VariableTable, plain,
};
use clonescope::run::Session;

use crate::support::{clonescope, path, snapshot, transcript};

/// `x` and the struct `pair` belong to `f`, `inner` to a block of it, and `y` to `g`.
const NODES: &str = r#"
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/home")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 1, type: !5)
!7 = !DICompositeType(tag: DW_TAG_structure_type, size: 96, elements: !{!8, !9})
!8 = !DIDerivedType(tag: DW_TAG_member, name: "a", baseType: !5, size: 32)
!9 = !DIDerivedType(tag: DW_TAG_member, name: "b", baseType: !5, size: 32, offset: 64)
!10 = !DILocalVariable(name: "pair", scope: !4, file: !1, line: 1, type: !7)
!11 = distinct !DISubprogram(name: "g", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!12 = !DILocalVariable(name: "y", scope: !11, file: !1, line: 20, type: !5)
!13 = distinct !DILocation(line: 2, scope: !4)
!14 = distinct !DILocation(line: 3, scope: !4)
!15 = distinct !DILexicalBlock(scope: !4, file: !1, line: 2)
!16 = !DILocalVariable(name: "inner", scope: !15, file: !1, line: 2, type: !5)
!17 = distinct !DIAssignID()
!18 = distinct !DIAssignID()
!19 = distinct !DIAssignID()
!20 = !DILocation(line: 0, scope: !4)
"#;

/// A function from statements between `;`. `3: TEXT` is code of line 3, a number alone is a call at
/// that line, and `x = VALUE` is a record. `a` and `b` are the members of `pair`, and `y2` and `y3` are `y`
/// inlined at those lines, where `g2` and `g3` are code.
fn module(statements: &str) -> String {
    let mut text = String::from("declare void @h()\ndefine void @f(i32 %p, i32 %q, i1 %c) !dbg !4 {\n");
    let record = |name: &str, value: &str| {
        let (variable, expression, location) = match name {
            "x" => (6, "", "!20"),
            "a" => (10, "DW_OP_LLVM_fragment, 0, 32", "!20"),
            "b" => (10, "DW_OP_LLVM_fragment, 64, 32", "!20"),
            "inner" => (16, "", "!DILocation(line: 0, scope: !15)"),
            "y2" => (12, "", "!DILocation(line: 0, scope: !11, inlinedAt: !13)"),
            "y3" => (12, "", "!DILocation(line: 0, scope: !11, inlinedAt: !14)"),
            _ => return None,
        };
        Some(format!("#dbg_value(i32 {value}, !{variable}, !DIExpression({expression}), {location})"))
    };
    for statement in statements.split(';').map(str::trim) {
        let (line, code) = statement.split_once(": ").unwrap_or((statement, "call void @h()"));
        let line = match statement.split_once(" = ").and_then(|(name, value)| record(name, value)) {
            Some(record) => record,
            None if line.parse::<u32>().is_ok() => {
                format!("{code}, !dbg !DILocation(line: {line}, scope: !4)")
            }
            None if line == "g2" => format!("{code}, !dbg !DILocation(line: 21, scope: !11, inlinedAt: !13)"),
            None if line == "g3" => format!("{code}, !dbg !DILocation(line: 21, scope: !11, inlinedAt: !14)"),
            None => statement.into(),
        };
        _ = writeln!(text, "{line}");
    }
    text + "}\n" + NODES
}

/// The table, and the titles of the losses.
fn compared(before: &str, after: &str) -> (VariableTable, Vec<String>) {
    let (mut session, settings) =
        (Session::default(), Settings { operation: Operation::Compare, ..Settings::default() });
    let job = Job { input: Some(before.into()), second: Some(after.into()), settings };
    let Report::Run(run) = session.answer(Request::Run(job)) else { unreachable!() };
    let findings = run.outcome.unwrap_or_else(|| panic!("{:?}\n{before}", run.verdict)).findings;
    let losses = findings
        .iter()
        .filter(|finding| finding.gravity == Gravity::Loss)
        .map(|finding| plain(&finding.title));
    let Report::Variables(table) = session.answer(Request::Variables(VariableQuery::default())) else {
        unreachable!()
    };
    (*table, losses.collect())
}

/// A sign for each line with code: `#` all, `+` part, `.` none and `_` unassigned.
fn picture(availability: &Availability) -> String {
    let sign = |state| match state {
        ValueState::All => "#",
        ValueState::Part => "+",
        ValueState::None => ".",
        ValueState::Unassigned => "_",
    };
    availability.lines.iter().map(|run| sign(run.state).repeat(run.count as usize)).collect()
}

fn pictures(table: &VariableTable) -> String {
    let each = table
        .variables
        .iter()
        .map(|row| format!("{} {}", row.name, row.after.as_ref().map_or("gone".into(), picture)));
    each.collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn check(statements: &str, expected: &str) {
    let module = module(statements);
    assert_eq!(pictures(&compared(&module, &module).0), expected);
}

#[track_caller]
fn check_change(before: &str, after: &str, expected: &str, loss: Option<&str>) {
    let (table, losses) = compared(&module(before), &module(after));
    assert_eq!((&*pictures(&table), losses.first().map(String::as_str)), (expected, loss));
}

#[test]
fn a_value_lasts_until_the_next_record() {
    check("1; x = %p; 2; 3; x = poison; 3; 4; x = 7; 5: ret void", "x _#+.#");
}

#[test]
fn different_values_stay_only_where_a_phi_joins_them() {
    let diamond = |phi: &str| {
        format!(
            "1: br i1 %c, label %l, label %r; l:; x = 1; 2: br label %j; r:; x = %q; 3: br label %j; j:; {phi}4: ret void"
        )
    };
    check(&diamond(""), "x _##.");
    check(&diamond("%v = phi i32 [1, %l], [%q, %r];"), "x _###");
    check(&diamond("%v = phi i32 [2, %l], [%q, %r];"), "x _##.");
    check(&diamond("").replace("x = 1", "x = %q"), "x _###");
}

#[test]
fn values_that_a_loop_carries_in_one_register_stay_after_it() {
    check(
        "e:; x = %p; 1: br i1 %c, label %l, label %j; l:; %v = phi i32 [%p, %e], [%w, %l]; 2: %w = add i32 %v, 1; \
         x = %w; 3: br i1 %c, label %l, label %j; j:; 4: ret void",
        "x ####",
    );
}

#[test]
fn a_variable_has_the_lines_of_its_scope_and_of_what_is_inlined_there() {
    let in_block = "call void @h(), !dbg !DILocation(line: 7, scope: !15)";
    check(&format!("x = 1; inner = 2; y2 = 3; g2; {in_block}; 8: ret void"), "x ###, inner #, y #");
}

#[test]
fn padding_is_not_missing_but_a_member_is() {
    check("a = 1; b = 2; 2; b = poison; 3; a = poison; 4: ret void", "pair #+.");
    check("a = 1; 2: ret void", "pair +");
}

#[test]
fn a_stack_slot_has_a_value_once_it_is_used() {
    let declare = "%s = alloca i32; #dbg_declare(ptr %s, !6, !DIExpression(), !20)";
    check(&format!("{declare}; 2; 3: store i32 1, ptr %s; 4; 5: ret void"), "x __##");
}

#[test]
fn a_tracked_assignment_is_in_memory_while_its_store_is_there() {
    let assign =
        |id| format!("#dbg_assign(i32 poison, !6, !DIExpression(), !{id}, ptr %s, !DIExpression(), !20)");
    let [slot, kept, deleted] = [17, 18, 19].map(assign);
    check(
        &format!(
            "%s = alloca i32, !DIAssignID !17; {slot}; 2; store i32 1, ptr %s, !DIAssignID !18; {kept}; 3; {deleted}; 4: ret void"
        ),
        "x _#.",
    );
}

#[test]
fn lines_bits_and_one_inlined_instance_are_losses() {
    let part = |name| format!("Variable “{name}” lost part of its location in @f.");
    let lines = "x = %p; 2; 3; x = %q; 4: ret void";
    check_change(lines, &lines.replace("%q", "poison"), "x ##.", Some(&part("x")));
    check_change(lines, &lines.replace("x = %p;", ""), "x ..#", Some(&part("x")));
    check_change("a = 1; b = 2; 2: ret void", "a = 1; 2: ret void", "pair +", Some(&part("pair")));
    let twice = "y2 = %p; g2; y3 = %q; g3; 4: ret void";
    check_change(twice, &twice.replace("y3 = %q;", ""), "y ., y #", Some(&part("y")));
}

#[test]
fn what_was_never_assigned_or_has_no_code_is_not_lost() {
    let slot = "%s = alloca i32; #dbg_declare(ptr %s, !6, !DIExpression(), !20); 2; 3: store i32 1, ptr %s; 4: ret void";
    check_change(slot, "2; x = 1; 4: ret void", "x _#", None);
    check_change("y2 = %p; g2; y3 = %q; g3; 4: ret void", "y2 = %p; g2; 4: ret void", "y #, y gone", None);
}

#[test]
fn a_variable_that_is_being_assigned_lacks_nothing() {
    let slot = "%s = alloca i32; #dbg_declare(ptr %s, !6, !DIExpression(), !20); 2: call void @h(ptr %s); 4: ret void";
    check_change(slot, "2; x = 1; 4: ret void", "x _#", None);
    check("a = 1; 2; b = 2; 3: ret void", "pair ##");
}

#[test]
fn deleting_code_is_not_blamed_for_a_value_that_was_already_lost_there() {
    check_change("x = 1; 2; 3; x = poison; 3: ret void", "x = 1; 2; x = poison; 3: ret void", "x #.", None);
}

#[test]
fn variables_go_with_a_function_that_is_inlined_and_deleted() {
    let callee = "define internal void @g(i32 %p) !dbg !11 {\n#dbg_value(i32 %p, !12, !DIExpression(), \
                  !DILocation(line: 0, scope: !11))\nret void, !dbg !DILocation(line: 21, scope: !11)\n}\n";
    let lost = ["Variable “y” lost its location in @f."];
    let before = module("2: call void @g(i32 %p); 3: ret void") + callee;
    assert_eq!(compared(&before, &module("g2; 3: ret void")).1, lost);
    assert_eq!(compared(&before, &module("3: ret void")).1, lost);
    assert!(compared(&before, &module("y2 = %p; g2; 3: ret void")).1.is_empty());
    assert!(compared(&(module("3: ret void") + callee), &module("3: ret void")).1.is_empty());
}

#[test]
fn the_users_own_variables_come_first() {
    let module = |text| {
        let header = r#"file: !DIFile(filename: "/usr/include/g.h", directory: ""), line: 20"#;
        module(text).replace("file: !1, line: 20", header)
    };
    let (table, losses) = compared(&module("y2 = 1; x = 1; g2; 3: ret void"), &module("g2; 3: ret void"));
    assert_eq!(losses, ["Variables “x” and “y” lost their location in @f."]);
    assert_eq!(table.variables.iter().map(|row| row.is_own).collect::<Vec<_>>(), [true, false]);
}

/// Each block is a line. It may have a record before its code, and it has two successors or none.
#[test]
fn the_flow_of_values_agrees_with_following_every_path() {
    const VALUES: [&str; 3] = ["poison", "%p", "%q"];
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        // In a loop, two different values are told apart only nearly always.
        let (count, has_loops) = (random.usize(2..14), round % 2 == 0);
        let records: Vec<_> = (0..count)
            .map(|block| {
                (block == 0 || random.u8(..3) == 0)
                    .then(|| random.usize(usize::from(block == 0)..3 - usize::from(has_loops)))
            })
            .collect();
        let targets: Vec<_> =
            (1..count).map(|next| [next, random.usize(if has_loops { 1 } else { next }..count)]).collect();
        let mut statements = String::new();
        for (block, record) in records.iter().enumerate() {
            let record = record.map(|value| format!("x = {};", VALUES[value])).unwrap_or_default();
            let end = targets.get(block).map_or("ret void".into(), |[one, other]| {
                format!("br i1 %c, label %b{one}, label %b{other}")
            });
            _ = write!(statements, "b{block}:; {record} {}: {end};", block + 1);
        }
        let (mut reaching, mut work) = (vec![0u8; count], vec![(0, 0)]);
        while let Some((block, arriving)) = work.pop() {
            let value = records[block].unwrap_or(arriving);
            if reaching[block] & 1 << value == 0 {
                reaching[block] |= 1 << value;
                work.extend(targets.get(block).into_iter().flatten().map(|&next| (next, value)));
            }
        }
        let expected: String =
            reaching.iter().map(|&values| if values == 2 || values == 4 { '#' } else { '.' }).collect();
        check(&statements, &format!("x {expected}"));
    }
}

#[test]
fn more_variables_than_a_word_has_bits_keep_their_own_lines() {
    let variable = |n| format!("!DILocalVariable(name: \"v{n}\", scope: !4, file: !1, line: 1, type: !5)");
    let statements =
        (1..=130).map(|n| format!("#dbg_value(i32 1, {}, !DIExpression(), !20); {n};", variable(n)));
    let expected = (1..=130).map(|n| format!("v{n} {}{}", "_".repeat(n - 1), "#".repeat(131 - n)));
    check(&(statements.collect::<String>() + "ret void"), &expected.collect::<Vec<_>>().join(", "));
}

#[test]
fn chains_that_have_no_end_are_survived() {
    let module = module("x = 1; y2 = 1; inner = 1; g2; 3: ret void")
        .replace("!13 = distinct !DILocation(line: 2,", "!13 = distinct !DILocation(inlinedAt: !13, line: 2,")
        .replace("!DILexicalBlock(scope: !4", "!DILexicalBlock(scope: !15");
    assert_eq!(pictures(&compared(&module, &module).0), "x #");
}

#[test]
fn the_command_tells_which_pass_took_a_value() {
    let commands = [
        "variables --log logs/triangle.log",
        "variables --log logs/triangle.log --function triangle --variable total --format json",
        "variables --log logs/filtered.log",
        "variables --log logs/invalidated.log",
        "variables logs/first-pass-loses.log",
        "variables --log logs/cut-short.log",
        "variables --log logs/triangle.log --variable totl",
        "variables --log logs/triangle.log --function square",
    ];
    let run = |command: &str| transcript(&clonescope(&command.split(' ').collect::<Vec<_>>(), ""));
    let alone =
        transcript(&clonescope(&["variables", "-"], module("x = %p; y2 = 1; g2; x = poison; 3: ret void")));
    snapshot(
        &path("logs/variables.txt"),
        &(commands.map(|command| format!("$ {command}\n{}\n", run(command))).concat() + &alone),
    );

    let example = clonescope(&["variables", "--log", "logs/triangle.log", "--variable", "total"], "").stdout;
    let manual = std::fs::read_to_string(path("../docs/optimise.md")).unwrap();
    assert!(manual.contains(&*String::from_utf8_lossy(&example)));
}
